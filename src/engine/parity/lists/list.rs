//! A list of placements, and the filter that a queen applies to it.

use super::code::{CodeRows, Queen, avoiding};
use super::filter::{copy_and_log, copy_chosen};
use crate::engine::parity::memory::{Halt, Scratch};
use crate::simd::{MAX_LANES, Vector};
use std::ops::Range;

/// The number of spare items after the end of a list's arrays. Kernels may read them, but must
/// ignore their values.
pub const PADDING: usize = 2 * MAX_LANES;

/// Some placements on the same rows.
#[derive(Clone, Copy, Default)]
pub struct Placements<'a> {
    /// The codes, followed by [`PADDING`].
    pub padded_codes: &'a [u32],
    pub len: usize,
    pub rows: CodeRows,
}

impl<'a> Placements<'a> {
    #[inline(always)]
    pub fn codes(&self) -> &'a [u32] {
        &self.padded_codes[..self.len]
    }

    #[inline(always)]
    pub fn part(&self, range: Range<usize>) -> Self {
        Self { padded_codes: &self.padded_codes[range.start..], len: range.len(), rows: self.rows }
    }

    /// A copy that leaves out the placements that share a diagonal with `queen`.
    pub fn safe_from<'b, V: Vector>(
        &self,
        queen: Queen,
        scratch: &mut Scratch<'b>,
    ) -> Result<Placements<'b>, Halt> {
        let copy = scratch.peek(self.len + PADDING)?;
        let len = V::enter(
            #[inline(always)]
            || {
                let attacked = self.rows.attacked_by(queen);
                copy_chosen(
                    self.padded_codes,
                    0..self.len,
                    copy,
                    0,
                    #[inline(always)]
                    |codes: &mut V| avoiding(*codes, &attacked),
                )
            },
        );
        Ok(Placements { padded_codes: scratch.take(len + PADDING)?, len, rows: self.rows })
    }
}

/// A list of placements that is divided into *runs*. The placements of a run have the same *key*,
/// which is usually their word: the set of columns that they use. No run is empty.
#[derive(Clone, Copy, Default)]
pub struct RunList<'a> {
    pub placements: Placements<'a>,
    pub runs: usize,
    /// The index at which each run starts, then the index at which the last run ends, and then
    /// padding.
    pub starts: &'a [u32],
    /// Each run's key, and then padding.
    pub keys: &'a [u32],
}

impl RunList<'_> {
    /// The range of the placements that belong to some consecutive runs.
    #[inline(always)]
    pub fn range_of(&self, runs: Range<usize>) -> Range<usize> {
        self.starts[runs.start] as usize..self.starts[runs.end] as usize
    }

    #[inline(always)]
    pub fn run(&self, run: usize) -> Placements<'_> {
        self.placements.part(self.range_of(run..run + 1))
    }

    /// A copy that leaves out the placements that share a diagonal with `queen`.
    ///
    /// It filters all the runs in one pass, and then works out from a log where each run now ends.
    /// A separate loop for each run would cause too many branch mispredictions.
    pub fn safe_from<'b, V: Vector>(
        &self,
        queen: Queen,
        scratch: &mut Scratch<'b>,
    ) -> Result<RunList<'b>, Halt> {
        let index = RunIndex::new(self.runs, scratch)?;
        let Placements { padded_codes, len, rows } = self.placements;
        let vectors = len / V::LANES + 1;
        let (copy, log) = scratch.peek(len + PADDING + 2 * vectors)?.split_at_mut(len + PADDING);
        let (keys, ends) = (&self.keys[..self.runs], &self.starts[1..]);
        let index = V::enter(
            #[inline(always)]
            move || {
                let mut index = index;
                let (attacked, log) = (rows.attacked_by(queen), log.as_chunks_mut().0);
                copy_and_log(
                    padded_codes,
                    copy,
                    log,
                    #[inline(always)]
                    |codes: V| avoiding(codes, &attacked),
                );
                for (&key, &end) in keys.iter().zip(ends) {
                    let [kept_before, chosen] = log[end as usize / V::LANES];
                    let chosen_in_run = chosen & V::within(end as usize % V::LANES);
                    index.end_run(key, (kept_before + chosen_in_run.count_ones()) as usize);
                }
                index
            },
        );
        index.into_list(rows, scratch)
    }

    /// A copy that has only the runs whose keys are `wanted`, and that leaves out the placements
    /// that share a diagonal with `queen`. The closure must be inlined, so that it is compiled for
    /// the vector instructions in use.
    #[inline(always)]
    pub fn some_runs_safe_from<'b, V: Vector>(
        &self,
        queen: Queen,
        wanted: impl Fn(u32) -> bool,
        scratch: &mut Scratch<'b>,
    ) -> Result<RunList<'b>, Halt> {
        let (index, chosen) = (RunIndex::new(self.runs, scratch)?, scratch.take(self.runs)?);
        let Placements { padded_codes, len, rows } = self.placements;
        let copy = scratch.peek(len + PADDING)?;
        let (keys, starts) = (&self.keys[..self.runs], &self.starts[..=self.runs]);
        let index = V::enter(
            #[inline(always)]
            move || {
                let mut index = index;
                // The runs are chosen first, without branching on their keys, since such a branch
                // would often be mispredicted.
                let mut runs = 0;
                for (run, &key) in keys.iter().enumerate() {
                    chosen[runs] = run as u32;
                    runs += usize::from(wanted(key));
                }
                let (attacked, mut len) = (rows.attacked_by(queen), 0);
                for &run in &chosen[..runs] {
                    let run = run as usize;
                    let range = starts[run] as usize..starts[run + 1] as usize;
                    len = copy_chosen(
                        padded_codes,
                        range,
                        copy,
                        len,
                        #[inline(always)]
                        |codes: &mut V| avoiding(*codes, &attacked),
                    );
                    index.end_run(keys[run], len);
                }
                index
            },
        );
        index.into_list(rows, scratch)
    }
}

/// Records where each run starts, and its key, while the placements of a new [`RunList`] are being
/// written.
pub struct RunIndex<'a> {
    starts: &'a mut [u32],
    keys: &'a mut [u32],
    runs: usize,
    /// The number of placements so far.
    len: usize,
}

impl<'a> RunIndex<'a> {
    #[inline(always)]
    pub fn new(most_runs: usize, scratch: &mut Scratch<'a>) -> Result<Self, Halt> {
        let [starts, keys] =
            [scratch.take(most_runs + PADDING)?, scratch.take(most_runs + PADDING)?];
        starts[0] = 0;
        Ok(Self { starts, keys, runs: 0, len: 0 })
    }

    /// Ends a run, now that the list has `len` placements. If the run would be empty, nothing is
    /// added.
    #[inline(always)]
    pub fn end_run(&mut self, key: u32, len: usize) {
        (self.keys[self.runs], self.starts[self.runs + 1]) = (key, len as u32);
        self.runs += usize::from(len > self.len);
        self.len = len;
    }

    /// Makes the finished [`RunList`] from this index. The caller must already have written the
    /// placements' codes to the start of `scratch`, and this allocates that memory.
    #[inline(always)]
    pub fn into_list(self, rows: CodeRows, scratch: &mut Scratch<'a>) -> Result<RunList<'a>, Halt> {
        let Self { starts, keys, runs, len } = self;
        let placements = Placements { padded_codes: scratch.take(len + PADDING)?, len, rows };
        Ok(RunList { placements, runs, starts, keys })
    }
}

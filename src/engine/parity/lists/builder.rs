//! Builds a list of all the placements on some rows, with one run for each of some words.
//!
//! It adds one row at a time, for all the words at once. To get the placements on a word, it takes
//! each column of the word in turn. It then adds a queen in that column to the placements on the
//! other columns, where that is safe.

use super::code::{CodeRows, LINES, Ray, TakenDiagonals, avoiding, lines_of};
use super::filter::copy_chosen;
use super::list::{PADDING, RunIndex, RunList};
use crate::board::sets::{Subsets, subsets};
use crate::engine::parity::memory::{Halt, Scratch};
use crate::runtime::stop::Cancel;
use crate::simd::Vector;
use std::ops::Range;

pub struct Builder<'a> {
    /// For each word (a set of columns), the range of its placements. For a word with k columns,
    /// the range refers to the list that was built for the first k rows.
    runs: Vec<Range<u32>>,
    cancel: &'a Cancel,
}

impl<'a> Builder<'a> {
    pub fn new(cancel: &'a Cancel) -> Self {
        Self { runs: Vec::new(), cancel }
    }

    /// Lists the ways to put a queen in each of `rows`, on each column set in `words`, avoiding the
    /// `taken` diagonals. The placements are grouped by word, in the order given. While it is being
    /// built, a list needs about twice its final memory.
    pub fn build<'b, V: Vector>(
        &mut self,
        rows: CodeRows,
        words: &[u32],
        taken: TakenDiagonals,
        scratch: &mut Scratch<'b>,
    ) -> Result<RunList<'b>, Halt> {
        let mut index = RunIndex::new(words.len(), scratch)?;
        let wanted = Subsets::of(words.iter().copied(), rows.width());
        self.runs.resize(self.runs.len().max(1 << rows.width()), 0..0);

        // Each row reads the placements from one half of the memory, and writes to the other. The
        // last row must write to the first half, where the list stays.
        let half = (scratch.len() / 2).max(2 * PADDING);
        let (mut before, mut after) = scratch.peek(2 * half)?.split_at_mut(half);
        if rows.len() % 2 == 1 {
            std::mem::swap(&mut before, &mut after);
        }
        // With no rows, there is one placement.
        (before[0], self.runs[0]) = (0, 0..1);

        for row in 0..rows.len() {
            let smaller_words: Vec<u32>;
            let words = if row + 1 == rows.len() {
                words
            } else {
                smaller_words =
                    subsets(rows.width(), row + 1).filter(|&word| wanted.contains(word)).collect();
                &smaller_words
            };
            self.add_row::<V>(rows, row, rows.open_lines(row, taken), words, before, after)?;
            std::mem::swap(&mut before, &mut after);
        }
        words.iter().for_each(|&word| index.end_run(word, self.runs[word as usize].end as usize));
        index.into_list(rows, scratch)
    }

    /// Extends the placements in `from` by a queen in one more `row`, on any of its `open_lines`.
    /// For each column set in `words`, it writes a run of the new placements to `to`.
    fn add_row<V: Vector>(
        &mut self,
        rows: CodeRows,
        row: usize,
        open_lines: u32,
        words: &[u32],
        from: &[u32],
        to: &mut [u32],
    ) -> Result<(), Halt> {
        let Self { runs, cancel } = self;
        let mut attacked = [[Ray::default(); 2]; LINES];
        for line in lines_of(open_lines) {
            attacked[line] =
                rows.attacked_by(rows.queen(row, line)).map(|ray| ray.in_first_rows(row));
        }
        V::enter(
            #[inline(always)]
            move || {
                let mut len = 0;
                for &word in words {
                    cancel.check()?;
                    let start = len;
                    for line in lines_of(word & open_lines) {
                        let run = &runs[(word ^ 1 << line) as usize];
                        let run = run.start as usize..run.end as usize;
                        if len + run.len() + PADDING > to.len() {
                            return Err(Halt::NoRoom);
                        }
                        let new_queen = V::splat((line as u32) << (4 * row));
                        len = copy_chosen(
                            from,
                            run,
                            to,
                            len,
                            #[inline(always)]
                            |codes: &mut V| {
                                let chosen = avoiding(*codes, &attacked[line]);
                                *codes = *codes | new_queen;
                                chosen
                            },
                        );
                    }
                    runs[word as usize] = start as u32..len as u32;
                }
                Ok(())
            },
        )
    }
}

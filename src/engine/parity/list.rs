//! One parity's placements in the even or in the odd columns, in a run for each shape.

use super::code::{CODE_WORDS, Diagonal, LINES, nibble_of, words_for};
use super::diagonals;
use super::memory::{Allowance, Halt};
use super::sorting::copy_chosen;
use crate::board::sets::{Subsets, ones, subsets};
use crate::runtime::stop::Cancel;
use crate::simd::{MAX_LANES, Vector};
use std::ops::Range;

#[derive(Default)]
pub struct List {
    /// An array for each word that they need. It is padded, so that any run can be read in whole
    /// vectors.
    pub codes: [Vec<u32>; CODE_WORDS],
    /// By shape: its placements.
    pub lens: Vec<usize>,
    /// Zero, and then for each batch, where each shape's placements end.
    bounds: Vec<usize>,
}

impl List {
    /// A shape's run has a stretch from each batch.
    #[inline(always)]
    pub fn stretches(&self, shape: usize) -> impl Iterator<Item = Range<usize>> {
        let (bounds, shapes) = (&self.bounds[..], self.lens.len());
        let mut place = shape;
        std::iter::from_fn(move || {
            let stretch = *bounds.get(place)?..*bounds.get(place + 1)?;
            place += shapes;
            Some(stretch)
        })
    }
}

/// One for each pair of lines in the first two rows.
const MOST_BATCHES: usize = LINES * LINES;

/// What a list is to have.
#[derive(Clone, Copy)]
pub struct Order<'a> {
    pub rows: u64,
    pub side: usize,
    /// In order.
    pub shapes: &'a [u32],
}

pub struct Builder<'a> {
    /// The placements on the rows so far, and room for those on one row more.
    levels: [[Vec<u32>; CODE_WORDS]; 2],
    /// By word: where its run is, in the level with as many rows.
    runs: Vec<Range<u32>>,
    /// By number of rows: the batches that such a list has needed, to stay within the levels.
    batches: [usize; LINES],
    cancel: &'a Cancel,
}

impl<'a> Builder<'a> {
    /// It takes so many words of memory.
    pub fn new(words: usize, cancel: &'a Cancel) -> Self {
        let room = words / (2 * CODE_WORDS);
        let level = |()| [(); CODE_WORDS].map(|()| vec![0; room + MAX_LANES]);
        Self { levels: [(); 2].map(level), runs: Vec::new(), batches: [1; LINES], cancel }
    }

    pub fn build<V: Vector>(
        &mut self,
        list: &mut List,
        order: Order,
        allowance: &mut Allowance,
    ) -> Result<(), Halt> {
        let queens = order.rows.count_ones() as usize;
        let fill =
            if words_for(queens) == 1 { Self::fill::<V, 1> } else { Self::fill::<V, CODE_WORDS> };
        while !fill(self, list, order, allowance)? {
            if self.batches[queens] == MOST_BATCHES {
                return Err(Halt::NoRoom);
            }
            self.batches[queens] *= 2;
        }
        Ok(())
    }

    /// Builds all shapes at once, since they share their smaller words. Says whether each batch
    /// fitted in the levels.
    fn fill<V: Vector, const N: usize>(
        &mut self,
        list: &mut List,
        order: Order,
        allowance: &mut Allowance,
    ) -> Result<bool, Halt> {
        let Order { rows, shapes, .. } = order;
        list.codes.iter_mut().for_each(Vec::clear);
        list.bounds.clear();
        list.bounds.push(0);
        list.lens.clear();
        list.lens.resize(shapes.len(), 0);
        let lines = shapes.last().map_or(0, |widest| u32::BITS - widest.leading_zeros()) as usize;
        let wanted = Subsets::of(shapes, lines);
        self.runs.resize(self.runs.len().max(1 << lines), 0..0);
        let batches = self.batches[rows.count_ones() as usize];
        for batch in 0..batches {
            match self.fill_batch::<V, N>(order, lines, &wanted, allowed_lines(batch, batches)) {
                Err(Halt::NoRoom) => return Ok(false),
                filled => filled?,
            }
            let runs = shapes.iter().map(|&shape| widen(&self.runs[shape as usize]));
            let len = list.codes[0].len() + runs.clone().map(|run| run.len()).sum::<usize>();
            let codes = &mut list.codes[..N];
            codes.iter_mut().try_for_each(|codes| allowance.reserve(codes, len + MAX_LANES))?;
            for (run, len) in runs.zip(&mut list.lens) {
                *len += run.len();
                codes
                    .iter_mut()
                    .zip(&self.levels[0])
                    .for_each(|(codes, level)| codes.extend(&level[run.clone()]));
                list.bounds.push(codes[0].len());
            }
        }
        list.codes[..N].iter_mut().for_each(|codes| codes.extend([0; MAX_LANES]));
        Ok(true)
    }

    /// Fills the rows one after another. The placements on a word are those on the word less one
    /// line that leave the new row's square in that line free.
    fn fill_batch<V: Vector, const N: usize>(
        &mut self,
        order: Order,
        lines: usize,
        wanted: &Subsets,
        allowed: impl Iterator<Item = u32>,
    ) -> Result<(), Halt> {
        let Self { levels, runs, cancel, .. } = self;
        runs[0] = 0..1;
        levels[0].iter_mut().for_each(|level| level[0] = 0);
        // By direction and number: the squares of the rows so far.
        let mut diagonals = [[Diagonal::NOWHERE; 32]; 2];
        for ((row, on_board), allowed) in ones(order.rows).enumerate().zip(allowed) {
            let through = |line: usize| diagonals::through(on_board, 2 * line + order.side);
            let [before, after] = levels;
            let before: [&[u32]; N] = std::array::from_fn(|word| &before[word][..]);
            let mut after = after
                .first_chunk_mut::<N>()
                .expect("a code has few words")
                .each_mut()
                .map(|level| &mut level[..]);
            V::enter(
                #[inline(always)]
                || {
                    let mut len = 0;
                    for word in subsets(lines, row + 1) {
                        if !wanted.contains(word) {
                            continue;
                        }
                        cancel.check()?;
                        let start = len;
                        for line in ones(word & allowed) {
                            let run = widen(&runs[(word ^ 1 << line) as usize]);
                            if len + run.len() + MAX_LANES > after[0].len() {
                                return Err(Halt::NoRoom);
                            }
                            let [rising, falling] = through(line);
                            let [rising, falling] = [diagonals[0][rising], diagonals[1][falling]];
                            let (queen_word, shift) = nibble_of(row);
                            let mut queen = [V::splat(0); N];
                            for (word, queen) in queen.iter_mut().enumerate() {
                                *queen = V::splat(if word == queen_word {
                                    (line as u32) << shift
                                } else {
                                    0
                                });
                            }
                            len = copy_chosen(
                                before,
                                run,
                                &mut after,
                                len,
                                #[inline(always)]
                                |codes: &mut [V; N]| {
                                    let fitting =
                                        (rising.clashes(codes) | falling.clashes(codes)).zeros();
                                    for (code, queen) in codes.iter_mut().zip(queen) {
                                        *code = *code | queen;
                                    }
                                    fitting
                                },
                            );
                        }
                        runs[word as usize] = start as u32..len as u32;
                    }
                    Ok(())
                },
            )?;
            for line in 0..lines {
                for (diagonals, number) in diagonals.iter_mut().zip(through(line)) {
                    diagonals[number].add_square(row, line);
                }
            }
            levels.swap(0, 1);
        }
        Ok(())
    }
}

/// For each row. Batches share out the lines of the first row, and then of the second, so they repeat
/// no work. Their number is a power of two.
fn allowed_lines(mut batch: usize, mut batches: usize) -> impl Iterator<Item = u32> {
    std::iter::repeat_with(move || {
        let shares = batches.min(LINES);
        let allowed = (batch % shares..LINES).step_by(shares).map(|line| 1 << line).sum();
        (batch, batches) = (batch / shares, batches / shares);
        allowed
    })
}

#[inline(always)]
fn widen(run: &Range<u32>) -> Range<usize> {
    run.start as usize..run.end as usize
}

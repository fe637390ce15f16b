//! One parity's placements in the even or in the odd columns, in a run for each shape.

use super::code::{PACKED_WORDS, packed_step};
use super::diagonals;
use super::layout::{HELD, STREAMED, Side};
use super::memory::Allowance;
use crate::board::sets::{Subsets, ones};
use crate::engine::joins::Halt;
use crate::engine::joins::placements::{MAX_COLUMNS, Order, Placements, Row, Words};
use crate::engine::joins::weld::PADDING;
use crate::runtime::cancel::Cancel;
use crate::simd::Vector;
use std::ops::Range;

#[derive(Default)]
pub struct List {
    /// The rows that it was built for.
    pub rows: Option<u64>,
    /// Rising diagonals, falling diagonals, and if it is to stream, some words of packed code. They
    /// are padded, so that any run can be read in whole vectors.
    pub words: [Vec<u32>; 2 + PACKED_WORDS],
    /// What sliding by one line adds to the codes, if there are any.
    pub code_slide: Option<[u32; PACKED_WORDS]>,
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

/// One for each pair of columns in the first two rows.
const MOST_BATCHES: usize = MAX_COLUMNS * MAX_COLUMNS;

pub struct Builder<'a> {
    placements: Placements,
    spare: Words,
    /// The most placements in each of those.
    room: usize,
    /// By number of rows: the batches that such a list has needed, to stay within the room.
    batches: [usize; MAX_COLUMNS],
    cancel: &'a Cancel,
}

impl<'a> Builder<'a> {
    pub fn new(room: usize, cancel: &'a Cancel) -> Self {
        let (placements, spare) = (Placements::with_room(room), Words::with_room(room));
        Self { placements, spare, room, batches: [1; MAX_COLUMNS], cancel }
    }

    /// `shapes` are in order.
    pub fn build<V: Vector>(
        &mut self,
        list: &mut List,
        rows: u64,
        side: &Side,
        shapes: &[u32],
        allowance: &mut Allowance,
    ) -> Result<(), Halt> {
        let queens = rows.count_ones() as usize;
        let mut slide = [0; PACKED_WORDS];
        for (word, step) in (0..queens).map(|queen| packed_step(side.width.0, queen)) {
            slide[word] += step;
        }
        list.code_slide = (side.parity == STREAMED).then_some(slide);
        list.rows = None;
        let fill = match (side.parity, queens) {
            (HELD, _) => Self::fill::<V, 2>,
            (_, ..=8) => Self::fill::<V, 3>,
            _ => Self::fill::<V, 4>,
        };
        while !fill(self, list, rows, side, shapes, allowance)? {
            if self.batches[queens] == MOST_BATCHES {
                return Err(Halt::NoRoom);
            }
            self.batches[queens] *= 2;
        }
        list.words.iter_mut().for_each(|words| words.extend([0; PADDING]));
        list.rows = Some(rows);
        Ok(())
    }

    /// Builds all shapes at once, since they share their smaller sets. Says whether each batch fitted
    /// in the room.
    fn fill<V: Vector, const N: usize>(
        &mut self,
        list: &mut List,
        rows: u64,
        side: &Side,
        shapes: &[u32],
        allowance: &mut Allowance,
    ) -> Result<bool, Halt> {
        list.words.iter_mut().for_each(Vec::clear);
        list.bounds.clear();
        list.bounds.push(0);
        list.lens.clear();
        list.lens.resize(shapes.len(), 0);
        let columns = shapes.last().map_or(0, |widest| u32::BITS - widest.leading_zeros()) as usize;
        let wanted = Subsets::of(shapes, columns);
        let mut rows = squares::<N>(rows, side);
        let batches = self.batches[rows.len()];
        for batch in 0..batches {
            allow_batch(&mut rows, batch, batches);
            let is_wanted = |set| wanted.contains(set);
            let order = Order { rows: &rows, columns, is_wanted, room: self.room };
            match self.placements.build::<V, N>(order, &mut self.spare, self.cancel) {
                Err(Halt::NoRoom) => return Ok(false),
                built => built?,
            }
            let runs = shapes.iter().map(|&shape| self.placements.on::<N>(shape));
            let len = list.words[0].len() + runs.clone().map(|run| run.len()).sum::<usize>();
            let words = &mut list.words[..N];
            words.iter_mut().try_for_each(|words| allowance.reserve(words, len + PADDING))?;
            for (run, len) in runs.zip(&mut list.lens) {
                *len += run.len();
                words.iter_mut().zip(run.words()).for_each(|(words, run)| words.extend(run));
                list.bounds.push(words[0].len());
            }
        }
        Ok(true)
    }
}

/// Batches share out the columns of the first row, and then of the second, so they repeat no work.
/// Their number is a power of two.
fn allow_batch<const N: usize>(rows: &mut [Row<N>], mut batch: usize, mut batches: usize) {
    for row in rows {
        let shares = batches.min(MAX_COLUMNS);
        row.allowed = (batch % shares..MAX_COLUMNS).step_by(shares).map(|line| 1 << line).sum();
        (batch, batches) = (batch / shares, batches / shares);
    }
}

fn squares<const N: usize>(rows: u64, side: &Side) -> Vec<Row<N>> {
    let row = |(queen, row)| {
        let (word, step) = packed_step(side.width.0, queen);
        let square = |line: usize| {
            let [rising, falling] = diagonals::through(row, 2 * line + side.parity);
            let mut square = [1 << rising, 1 << falling, 0, 0];
            square[2 + word] = step.wrapping_mul(line as u32);
            std::array::from_fn(|word| square[word])
        };
        Row { allowed: 0, squares: std::array::from_fn(square) }
    };
    ones(rows).enumerate().map(row).collect()
}

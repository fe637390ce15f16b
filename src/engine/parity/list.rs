//! One parity's placements in the even or in the odd columns, in a run for each shape.

use super::code::{CODE_WORDS, code_step};
use super::diagonals;
use super::layout::{HELD, STREAMED, Side};
use super::memory::Allowance;
use crate::board::sets::{Subsets, first, ones};
use crate::engine::joins::Halt;
use crate::engine::joins::placements::{MAX_COLUMNS, Order, Placements, Row, Words};
use crate::engine::joins::weld::PADDING;
use crate::runtime::cancel::Cancel;
use crate::simd::Vector;
use std::ops::Range;

#[derive(Default)]
pub struct List {
    /// The rows that it was built for.
    rows: Option<u64>,
    /// Rising diagonals, falling diagonals, and if it is to stream, some words of code. They are
    /// padded, so that any run can be read in whole vectors.
    pub words: [Vec<u32>; 2 + CODE_WORDS],
    /// What sliding by one line adds to the codes, if there are any.
    pub code_slide: Option<[u32; CODE_WORDS]>,
    ends: Vec<usize>,
}

impl List {
    pub fn run(&self, shape: usize) -> Range<usize> {
        shape.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[shape]
    }
}

/// The lists of one side of a table.
#[derive(Default)]
pub struct Shelf {
    lists: Vec<List>,
    current: usize,
    /// Whether rows will come back, so that their lists are worth keeping.
    keeps_lists: bool,
}

impl Shelf {
    pub fn current(&self) -> &List {
        &self.lists[self.current]
    }

    /// For a side with other shapes.
    pub fn clear(&mut self, keeps_lists: bool) {
        self.keeps_lists = keeps_lists;
        self.lists.iter_mut().for_each(|list| list.rows = None);
    }

    /// Makes the list for some rows the current one.
    pub fn select<V: Vector>(
        &mut self,
        rows: u64,
        side: &Side,
        builder: &mut Builder,
        allowance: &mut Allowance,
    ) -> Result<(), Halt> {
        let with_rows = |rows| self.lists.iter().position(|list| list.rows == rows);
        if let Some(found) = with_rows(Some(rows)) {
            self.current = found;
            return Ok(());
        }
        let is_keeping = self.keeps_lists && !allowance.is_half_used();
        self.current = if is_keeping { with_rows(None).unwrap_or(self.lists.len()) } else { 0 };
        self.lists.resize_with(self.lists.len().max(self.current + 1), List::default);
        builder.build::<V>(&mut self.lists[self.current], rows, side, allowance)
    }
}

pub struct Builder<'a> {
    placements: Placements,
    spare: Words,
    cancel: &'a Cancel,
}

impl<'a> Builder<'a> {
    pub fn new(cancel: &'a Cancel) -> Self {
        Self { placements: Placements::default(), spare: Words::default(), cancel }
    }

    fn build<V: Vector>(
        &mut self,
        list: &mut List,
        rows: u64,
        side: &Side,
        allowance: &mut Allowance,
    ) -> Result<(), Halt> {
        let queens = rows.count_ones() as usize;
        let mut slide = [0; CODE_WORDS];
        for (word, step) in (0..queens).map(|queen| code_step::<V>(side.width.0, queen)) {
            slide[word] += step;
        }
        list.code_slide = (side.parity == STREAMED).then_some(slide);
        list.rows = None;
        list.words.iter_mut().for_each(Vec::clear);
        list.ends.clear();
        let append = match (side.parity, queens) {
            (HELD, _) => Self::append::<V, 2>,
            (_, ..=4) => Self::append::<V, 3>,
            (_, 5..=8) => Self::append::<V, 4>,
            _ => Self::append::<V, 5>,
        };
        append(self, list, rows, side, &side.shapes, allowance)?;
        list.words.iter_mut().for_each(|words| words.extend([0; PADDING]));
        list.rows = Some(rows);
        Ok(())
    }

    /// Builds as many shapes at once as the scratch holds, since they share their smaller sets.
    fn append<V: Vector, const N: usize>(
        &mut self,
        list: &mut List,
        rows: u64,
        side: &Side,
        shapes: &[u32],
        allowance: &mut Allowance,
    ) -> Result<(), Halt> {
        let columns = shapes.last().map_or(0, |widest| u32::BITS - widest.leading_zeros()) as usize;
        let wanted = Subsets::of(shapes, columns);
        let order = Order {
            rows: &squares::<V, N>(rows, side),
            columns,
            is_wanted: |set| wanted.contains(set),
            room: allowance.scratch,
        };
        match self.placements.build::<V, N>(order, &mut self.spare, self.cancel) {
            Err(Halt::NoRoom) if shapes.len() > 1 => {
                let mut halves = shapes.chunks(shapes.len().div_ceil(2));
                return halves
                    .try_for_each(|half| self.append::<V, N>(list, rows, side, half, allowance));
            }
            built => built?,
        }
        let runs = shapes.iter().map(|&shape| self.placements.on::<N>(shape));
        let len = list.words[0].len() + runs.clone().map(|run| run.len()).sum::<usize>();
        list.words[..N].iter_mut().try_for_each(|words| allowance.reserve(words, len + PADDING))?;
        for run in runs {
            list.words.iter_mut().zip(run.words()).for_each(|(words, run)| words.extend(run));
            list.ends.push(list.words[0].len());
        }
        Ok(())
    }
}

fn squares<V: Vector, const N: usize>(rows: u64, side: &Side) -> Vec<Row<N>> {
    let row = |(queen, row)| {
        let (word, step) = code_step::<V>(side.width.0, queen);
        let square = |line: usize| {
            let [rising, falling] = diagonals::through(row, 2 * line + side.parity);
            let mut square = [1 << rising, 1 << falling, 0, 0, 0];
            square[2 + word] = step.wrapping_mul(line as u32);
            std::array::from_fn(|word| square[word])
        };
        Row { allowed: first(MAX_COLUMNS), squares: std::array::from_fn(square) }
    };
    ones(rows).enumerate().map(row).collect()
}

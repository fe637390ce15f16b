//! The walk: backtracking over the walked side's central rows.
//!
//! Each queen that it places filters the list of the other side. It also filters the *tails*, which
//! are the placements of the walked side's remaining rows. What is left after the last queen is a
//! *leaf*.

use crate::board::sets::Subsets;
use crate::engine::parity::lists::code::{CodeRows, Queen, TakenDiagonals, avoids, lines_of};
use crate::engine::parity::lists::list::RunList;
use crate::engine::parity::memory::{Halt, Scratch};
use crate::runtime::stop::Cancel;
use crate::simd::Vector;

/// The most tables that one walk can fill together. Such tables have the same listed placements, so
/// the work of filtering those is done only once.
pub const MAX_SHARED: usize = 4;

/// The columns and diagonals of the queens that have been placed so far, on the way to one branch
/// of the walk. These queens are called *settled*.
#[derive(Clone, Copy, Default)]
pub struct Settled {
    pub diagonals: TakenDiagonals,
    /// The columns that the settled queens occupy on the listed side, as a bitset.
    pub listed_lines: u32,
    /// The columns that the settled queens occupy on the walked side, as a bitset.
    pub walked_lines: u32,
}

impl Settled {
    #[inline(always)]
    pub fn with_walked(self, queen: Queen, line: usize) -> Self {
        Self {
            diagonals: self.diagonals.with(queen),
            walked_lines: self.walked_lines | 1 << line,
            ..self
        }
    }

    #[inline(always)]
    pub fn with_listed(self, queen: Queen, line: usize) -> Self {
        Self {
            diagonals: self.diagonals.with(queen),
            listed_lines: self.listed_lines | 1 << line,
            ..self
        }
    }

    /// The squares of a walked row where another queen may still stand, as a bitset.
    #[inline(always)]
    pub fn open_walked_lines(&self, rows: &CodeRows, row: usize) -> u32 {
        rows.open_lines(row, self.diagonals) & !self.walked_lines
    }

    /// The squares of a listed row where another queen may still stand, as a bitset.
    #[inline(always)]
    pub fn open_listed_lines(&self, rows: &CodeRows, row: usize) -> u32 {
        rows.open_lines(row, self.diagonals) & !self.listed_lines
    }
}

/// One node of the backtracking. It has the queens that are placed so far, and the placements of
/// both sides that those queens don't attack.
pub struct Branch<'a> {
    pub settled: Settled,
    pub list: RunList<'a>,
    /// The placements of the walked side's remaining rows, grouped by their columns. There is a
    /// list for each table that shares the walk, and the other entries are empty.
    pub tails: [RunList<'a>; MAX_SHARED],
}

pub struct Walk<'a> {
    /// The rows that the walk fills, in order.
    pub rows: CodeRows,
    /// The squares that the queen of the first row may take, as a bitset. Only a forecast leaves any
    /// out.
    pub first_lines: u32,
    /// Every subset of a walked word, which is a set of columns that the tables ask for. If the
    /// walk's queens are on columns that are no such subset, that branch can't lead to a cell, and
    /// is skipped.
    pub wanted: &'a Subsets,
    /// The rows by whose queens the traced kernel has grouped the list into runs. There are none
    /// for the popcount kernel, whose list is grouped by word.
    pub split_rows: CodeRows,
    pub cancel: &'a Cancel,
}

impl Walk<'_> {
    /// Tries every way to put queens in `self.rows`, from index `row` on. After the last queen, it
    /// calls `join` with the placements that are still safe.
    pub fn run<V: Vector>(
        &self,
        row: usize,
        branch: &Branch,
        mut scratch: Scratch,
        join: &mut dyn FnMut(&Branch, Scratch) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        self.cancel.check()?;
        if branch.list.runs == 0 || branch.tails.iter().all(|tails| tails.runs == 0) {
            return Ok(());
        }
        if row == self.rows.len() {
            #[cfg(test)]
            for _ in 1..super::hooks::REPEATS.get() {
                join(branch, scratch.rest())?;
            }
            return join(branch, scratch);
        }
        let allowed = if row == 0 { self.first_lines } else { u32::MAX };
        for line in lines_of(allowed & branch.settled.open_walked_lines(&self.rows, row)) {
            let queen = self.rows.queen(row, line);
            let (settled, wanted) = (branch.settled.with_walked(queen, line), self.wanted);
            if !wanted.contains(settled.walked_lines) {
                continue;
            }
            let mut scratch = scratch.rest();
            let mut tails = [RunList::default(); MAX_SHARED];
            for (safe, all) in tails.iter_mut().zip(&branch.tails).filter(|(_, all)| all.runs > 0) {
                *safe = all.some_runs_safe_from::<V>(
                    queen,
                    #[inline(always)]
                    move |word| {
                        (word >> line & 1 == 0) & wanted.contains(word | settled.walked_lines)
                    },
                    &mut scratch,
                )?;
            }
            let list = if self.split_rows.len() == 0 {
                branch.list.safe_from::<V>(queen, &mut scratch)?
            } else {
                let attacked = self.split_rows.attacked_by(queen);
                branch.list.some_runs_safe_from::<V>(
                    queen,
                    #[inline(always)]
                    move |key| avoids(key, &attacked),
                    &mut scratch,
                )?
            };
            self.run::<V>(row + 1, &Branch { settled, list, tails }, scratch, join)?;
        }
        Ok(())
    }
}

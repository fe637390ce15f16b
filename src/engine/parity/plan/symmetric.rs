//! Counts the solutions that a half turn or a quarter turn of the board leaves unchanged.
//! `--unique` needs them.
//!
//! They are so few that plain backtracking will do. Only the upper half is searched, and each queen
//! there takes the column and the diagonals of its image as well as its own.

use crate::board::sets::{first, ones};
use crate::engine::plan::Sums;
use crate::runtime::stop::{Cancel, Cancelled};

/// The columns and diagonals that the queens so far occupy, as bitsets.
#[derive(Clone, Copy, Default)]
struct Taken {
    columns: u64,
    rising: u64,
    falling: u64,
}

struct SymmetricSearch<'a> {
    size: usize,
    /// For each row, the columns that the unit allows.
    allowed: Vec<u32>,
    queens: Vec<usize>,
    sums: Sums,
    cancel: &'a Cancel,
}

/// Counts the symmetric solutions whose first two rows have their queens in the `leading` columns.
pub fn count(size: usize, leading: [usize; 2], cancel: &Cancel) -> Result<Sums, Cancelled> {
    let last = size - 1;
    let mut allowed = vec![first(size); size];
    for (row, column) in leading.into_iter().enumerate().take(size) {
        allowed[row] &= 1 << column;
        allowed[last - row] &= 1 << (last - column);
    }
    // A queen on a long diagonal would attack its own image. The exception is the centre of an odd
    // board, which is its own image.
    let centre = (size as u64 % 2) << (size / 2);
    let taken = Taken { columns: centre, rising: 1 << last, falling: 1 << last };
    let mut search = SymmetricSearch {
        size,
        allowed,
        queens: vec![size / 2; size],
        sums: Sums::default(),
        cancel,
    };
    if u64::from(search.allowed[size / 2]) & centre == centre {
        search.fill_from(0, taken)?;
    }
    Ok(search.sums)
}

impl SymmetricSearch<'_> {
    fn fill_from(&mut self, row: usize, taken: Taken) -> Result<(), Cancelled> {
        let last = self.size - 1;
        if row == self.size / 2 {
            let turns_to_itself =
                (0..self.size).all(|row| self.queens[self.queens[row]] == last - row);
            self.sums.half_turn += 1;
            self.sums.quarter_turn += u128::from(turns_to_itself);
            return self.cancel.check();
        }
        let attacked = taken.columns | taken.rising >> row | taken.falling >> (last - row);
        for column in ones(u64::from(self.allowed[row]) & !attacked) {
            let with_image = |line: usize, last: usize| 1 << line | 1 << (last - line);
            self.queens[row] = column;
            self.queens[last - row] = last - column;
            let taken = Taken {
                columns: taken.columns | with_image(column, last),
                rising: taken.rising | with_image(row + column, 2 * last),
                falling: taken.falling | with_image(last - row + column, 2 * last),
            };
            self.fill_from(row + 1, taken)?;
        }
        Ok(())
    }
}

//! Lists the ways to fill the first few rows, in lexicographic order, by ordinary backtracking with
//! bit masks.

use super::frontier::PartialBoard;
use crate::board::Allowed;

/// A placement of queens on the first few rows of a board.
#[derive(Clone, Copy)]
pub struct Prefix {
    columns: [u32; Allowed::MAX_SIZE],
    len: usize,
    pub board: PartialBoard,
}

impl Prefix {
    pub fn empty(allowed: &Allowed) -> Self {
        Self {
            columns: [0; Allowed::MAX_SIZE],
            len: 0,
            board: PartialBoard { untried: allowed.rows()[0], ..PartialBoard::default() },
        }
    }

    pub fn columns(&self) -> &[u32] {
        &self.columns[..self.len]
    }

    /// The prefixes of `len` rows that begin with this one and leave a safe square in the next row,
    /// in lexicographic order. `len` must be less than the size.
    pub fn extensions(self, allowed: &Allowed, len: usize) -> impl Iterator<Item = Self> {
        let mut stack = vec![self];
        std::iter::from_fn(move || {
            loop {
                let mut parent = stack.pop()?;
                if parent.board.untried == 0 {
                    continue;
                }
                if parent.len == len {
                    return Some(parent);
                }
                let child = parent.take_next(allowed);
                stack.extend([parent, child]);
            }
        })
    }

    /// Puts a queen on the lowest untried square, and returns the longer prefix. The queen's
    /// diagonals move one column with each row:
    ///
    /// ```text
    /// queen       . . Q . .
    /// next row    . l c r .     l: leftward, c: columns, r: rightward
    /// ```
    fn take_next(&mut self, allowed: &Allowed) -> Self {
        let column = self.board.untried.trailing_zeros();
        let queen = 1 << column;
        self.board.untried ^= queen;
        let PartialBoard { columns, rightward, leftward, .. } = self.board;
        let (columns, rightward, leftward) =
            (columns | queen, (rightward | queen) << 1, (leftward | queen) >> 1);
        let untried = allowed.rows()[self.len + 1] & !(columns | rightward | leftward);
        let mut child = Self {
            len: self.len + 1,
            board: PartialBoard { columns, rightward, leftward, untried },
            ..*self
        };
        child.columns[self.len] = column;
        child
    }
}

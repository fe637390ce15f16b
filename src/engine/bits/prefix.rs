//! Ordinary bit-mask backtracking over the first rows, in order.

use super::frontier::Partial;
use crate::board::Allowed;

/// Queens on the first rows, which leave a safe square in the next.
#[derive(Clone, Copy)]
pub struct Prefix {
    columns: [u32; Allowed::MAX_SIZE],
    len: usize,
    pub board: Partial,
}

impl Prefix {
    pub fn empty(allowed: &Allowed) -> Self {
        Self {
            columns: [0; Allowed::MAX_SIZE],
            len: 0,
            board: Partial { untried: allowed.rows()[0], ..Partial::default() },
        }
    }

    pub fn columns(&self) -> &[u32] {
        &self.columns[..self.len]
    }

    /// The prefixes of `len` rows that begin with this one, in lexicographic order.
    /// `len` must leave a row.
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

    /// Puts a queen on the lowest untried square. Its diagonals move one column with each row:
    ///
    /// ```text
    /// queen       . . Q . .
    /// next row    . f c r .     f: falling, c: columns, r: rising
    /// ```
    fn take_next(&mut self, allowed: &Allowed) -> Self {
        let column = self.board.untried.trailing_zeros();
        let queen = 1 << column;
        self.board.untried ^= queen;
        let Partial { columns, rising, falling, .. } = self.board;
        let (columns, rising, falling) =
            (columns | queen, (rising | queen) << 1, (falling | queen) >> 1);
        let untried = allowed.rows()[self.len + 1] & !(columns | rising | falling);
        let mut child = Self {
            len: self.len + 1,
            board: Partial { columns, rising, falling, untried },
            ..*self
        };
        child.columns[self.len] = column;
        child
    }
}

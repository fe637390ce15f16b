//! Where the quadrants lie, and which diagonals they share.
//!
//! Within a quadrant, the *lines* (rows and columns) are numbered outwards from the centre of the
//! board. An odd board's middle line gets the last number, and belongs to the north or the west.
//! For size 5:
//!
//! ```text
//! board row   0 1 2 3 4
//! line        1 0 2 0 1
//!             north south
//! ```

use crate::board::sets::first;

/// The largest board that this engine counts. It has 58 diagonals that cross more than one
/// quadrant, and they must fit in a 64-bit mask.
pub const MAX_SIZE: usize = 30;
pub const MAX_LINES: usize = MAX_SIZE / 2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Corner {
    pub south: bool,
    pub east: bool,
}

/// A diagonal, by its direction and its offset from the centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Diagonal {
    /// The diagonal whose squares have this value of `row - column`.
    Down(i32),
    /// The diagonal whose squares have this value of `row + column - (size - 1)`.
    Up(i32),
}

impl Diagonal {
    pub fn through(size: usize, row: usize, column: usize) -> [Self; 2] {
        let (size, row, column) = (size as i32, row as i32, column as i32);
        [Self::Down(row - column), Self::Up(row + column - (size - 1))]
    }

    pub fn offset(self) -> i32 {
        let (Self::Down(offset) | Self::Up(offset)) = self;
        offset
    }

    /// A number for this diagonal, if it passes through more than one quadrant.
    ///
    /// The shortest diagonals get the lowest numbers. The sieve removes the long diagonals from the
    /// masks, and this order leaves the remaining bits close together.
    pub fn shared_number(self, size: usize) -> Option<usize> {
        let from_edge = ((size - 1) / 2).checked_sub(self.offset().unsigned_abs() as usize)?;
        let is_up = matches!(self, Self::Up(_));
        Some(4 * from_edge + 2 * usize::from(self.offset() > 0) + usize::from(is_up))
    }
}

/// The number of rows in the north, which is also the number of columns in the west. If `far` is
/// true, it is the number for the south and the east.
pub fn lines(size: usize, far: bool) -> usize {
    if far { size / 2 } else { size.div_ceil(2) }
}

/// Converts a quadrant's line number to the board's row or column. `far` is true for the south or
/// the east.
pub fn coordinate(size: usize, far: bool, line: usize) -> usize {
    let half = size / 2;
    match far {
        true => size - half + line,
        false if line == half => half,
        false => half - 1 - line,
    }
}

/// Whether a square's row, column or one of its diagonals passes through the board's centre.
pub fn meets_centre(size: usize, row: usize, column: usize) -> bool {
    row == column || [row + column, 2 * row, 2 * column].contains(&(size - 1))
}

/// An order on bonds, which picks one of a solution's eight symmetric images to count.
///
/// A *bond* says how one half of the board divides its queens between its two quadrants. For
/// example, the north bond is the set of northern rows whose queens are in the west.
///
/// A symmetry of the board permutes a solution's four bonds, and may complement them. A bond has
/// the same rank as its complement, so only the order of the four ranks differs between the images.
pub struct Ranks {
    /// The ranks, indexed by the bond as a bitset.
    ranks: Vec<u16>,
}

impl Ranks {
    /// Ranks every set of this many rows or columns. A set ranks low if it is evenly balanced
    /// between the board's centre and its edge, since that order leaves the least work.
    pub fn new(lines: usize) -> Self {
        let lean = |bond: u32| {
            let pull = |line: i32| {
                (2 * line + 1 - lines as i32) * if bond >> line & 1 == 1 { 1 } else { -1 }
            };
            (0..lines as i32).map(pull).sum::<i32>().abs()
        };
        let mut outermost_clear: Vec<u32> = (0..=first(lines) / 2).collect();
        outermost_clear.sort_by_cached_key(|&bond| (lean(bond), bond));
        let mut ranks = vec![0; 1 << lines];
        for (rank, bond) in outermost_clear.into_iter().enumerate() {
            ranks[bond as usize] = rank as u16;
            ranks[(bond ^ first(lines)) as usize] = rank as u16;
        }
        Self { ranks }
    }

    /// The rank of a bond, which is given as a bitset of rows or columns. The bit for an odd
    /// board's middle row or column is ignored.
    #[inline]
    pub fn of(&self, bond: u32) -> u16 {
        self.ranks[bond as usize & (self.ranks.len() - 1)]
    }
}

//! The inner loop of the listing. It adds one queen to many partial boards at once, with one board
//! in each lane of a vector.
#![allow(unsafe_code)]

use crate::simd::{MAX_LANES, Vector};

/// A partly filled board, described by what its queens attack in the next row. Bit `c` of each mask
/// is column `c`.
#[derive(Clone, Copy, Default)]
pub struct PartialBoard {
    /// The columns that have a queen.
    pub columns: u32,
    /// The squares attacked by diagonals that run towards higher columns.
    pub rightward: u32,
    /// The squares attacked by diagonals that run towards lower columns.
    pub leftward: u32,
    /// The safe squares that are still to be tried.
    pub untried: u32,
}

/// A board's link to its parent. Following the links upwards recovers the board's queens.
#[derive(Clone, Copy)]
pub struct Link {
    pub columns: u32,
    /// The index of the board that this one was made from, in the queue of boards with one queen
    /// fewer.
    pub parent: u32,
}

const PARENT: usize = 0;
const COLUMNS: usize = 1;
const FIELDS: usize = 5;

/// The largest board whose masks have 16 bits, so that two of them fit in one lane.
pub const NARROW_SIZE: usize = 16;

/// A queue of partial boards that all have the same number of queens. It is stored as one array for
/// each field of [`PartialBoard`], and one more for the index of each board's parent.
///
/// Storing boards is most of the work, so a `NARROW` frontier packs two fields into each array.
pub struct Frontier<const NARROW: bool> {
    cells: Box<[u32; FIELDS * STRIDE]>,
    next: usize,
    len: usize,
}

/// The number of new boards that one call of `expand` aims for. That is many vectors, but few
/// enough to stay in the cache.
const BATCH: usize = 1024;
/// The length of each array. It has room for a batch in which every board has 32 safe squares,
/// since a board is queued once for each. A little padding keeps the arrays from evicting each
/// other from the cache.
const STRIDE: usize = 32 * (BATCH + MAX_LANES) + 13 * MAX_LANES;

impl<const NARROW: bool> Frontier<NARROW> {
    const ARRAYS: usize = if NARROW { 3 } else { FIELDS };

    pub fn new() -> Self {
        let cells = vec![0; FIELDS * STRIDE].try_into().expect("the lengths agree");
        Self { cells, next: 0, len: 0 }
    }

    pub fn clear(&mut self) {
        (self.next, self.len) = (0, 0);
    }

    /// Makes `board` the only one in the queue. It must have an untried square.
    pub fn start<V: Vector>(
        &mut self,
        PartialBoard { columns, rightward, leftward, untried }: PartialBoard,
    ) {
        let fields = Self::pack([0, columns, rightward, leftward, untried].map(V::splat));
        for (array, lanes) in fields.into_iter().enumerate() {
            self.cells[array * STRIDE] = lanes.lanes().as_ref()[0];
        }
        (self.next, self.len) = (0, 1);
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_exhausted(&self) -> bool {
        self.next == self.len
    }

    #[inline]
    pub fn link(&self, board: usize) -> Link {
        let columns = self.cells[COLUMNS * STRIDE + board];
        Link {
            columns: if NARROW { columns & 0xffff } else { columns },
            parent: self.cells[PARENT * STRIDE + board],
        }
    }

    /// Packs the fields of some boards for storing. If `NARROW` is true, two 16-bit masks share
    /// each lane. Only the first `ARRAYS` vectors of the result need to be stored.
    #[inline(always)]
    fn pack<V: Vector>(fields: [V; FIELDS]) -> [V; FIELDS] {
        let [parent, columns, rightward, leftward, untried] = fields;
        if !NARROW {
            return fields;
        }
        [
            parent,
            columns | untried.shift_left(16),
            leftward | rightward.shift_left(16),
            leftward,
            untried,
        ]
    }

    #[inline(always)]
    fn unpack<V: Vector>(arrays: [V; FIELDS]) -> [V; FIELDS] {
        let [parent, first, second, ..] = arrays;
        let low = V::splat(0xffff);
        if !NARROW {
            return arrays;
        }
        [parent, first & low, second.shift_right(16), second & low, first.shift_right(16)]
    }

    /// Refills `children` with the next batch of boards that have one more queen. A child is kept
    /// only if it has a safe square in each of the next two rows. `below` has the allowed columns
    /// of the rows that are still empty.
    pub fn expand<V: Vector>(&mut self, below: &[u32], children: &mut Self) {
        // If only one row is left, that row is tested twice.
        let further = 1.min(below.len() - 1);
        let [allowed, allowed_further] = [below[0], below[further]];
        let further = further as u32;
        V::enter(
            #[inline(always)]
            move || {
                let Self { mut next, mut len, .. } = *self;
                let mut born = 0;
                let (queue, nursery) = (&mut self.cells[..], &mut children.cells[..]);
                while next < len && born < BATCH {
                    assert!(len + V::LANES <= STRIDE);
                    let taken = V::LANES.min(len - next);
                    let real = (1 << taken) - 1;
                    let mut arrays = [V::splat(0); FIELDS];
                    for (array, lanes) in arrays[..Self::ARRAYS].iter_mut().enumerate() {
                        // SAFETY: `next < len`, and a vector fits after `len`.
                        *lanes = unsafe { V::load(queue, array * STRIDE + next) };
                    }
                    let [parent, columns, rightward, leftward, untried] = Self::unpack(arrays);

                    // `x & (x - 1)` clears the lowest bit.
                    let rest = untried & untried.wrapping_add(V::splat(!0));
                    let queen = untried ^ rest;
                    let filled = columns | queen;
                    let (next_rightward, next_leftward) =
                        ((rightward | queen).shift_left(1), (leftward | queen).shift_right(1));
                    let safe = V::splat(allowed).and_not(filled | next_rightward | next_leftward);
                    let attacked_further = filled
                        | next_rightward.shift_left(further)
                        | next_leftward.shift_right(further);
                    let dead =
                        safe.min(V::splat(allowed_further).and_not(attacked_further)).zeros();
                    let places = V::splat(next as u32).wrapping_add(V::lane_numbers());

                    let alive = real & !dead;
                    let again = real & !rest.zeros();
                    let child = Self::pack([places, filled, next_rightward, next_leftward, safe]);
                    let requeued = Self::pack([parent, columns, rightward, leftward, rest]);
                    for array in 0..Self::ARRAYS {
                        // SAFETY: a vector fits after `len`, and after `born`, which is below
                        // `BATCH`.
                        unsafe {
                            child[array].compress(alive).store(nursery, array * STRIDE + born);
                            requeued[array].compress(again).store(queue, array * STRIDE + len);
                        }
                    }
                    next += taken;
                    len += again.count_ones() as usize;
                    born += alive.count_ones() as usize;
                }
                (self.next, self.len) = (next, len);
                (children.next, children.len) = (0, born);
            },
        );
    }
}

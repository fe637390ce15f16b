//! The kernel of the listing: extends many partial boards by one queen, eight at a time.

use super::{LANES, Vector};

/// A partly filled board, as its next row sees it. Bit `c` of each mask is column `c`.
#[derive(Clone, Copy, Default)]
pub struct Partial {
    /// The columns that have a queen.
    pub columns: u32,
    /// The squares attacked by diagonals that run towards higher columns.
    pub rising: u32,
    /// The squares attacked by diagonals that run towards lower columns.
    pub falling: u32,
    /// The safe squares that are still to be tried.
    pub untried: u32,
}

const COLUMNS: usize = 0;
const PARENT: usize = 4;
const FIELDS: usize = 5;

/// A queue of boards with the same number of queens. It stores each field of [`Partial`] in an
/// array of its own, and beside them each board's place in the frontier of the row above.
pub struct Frontier {
    cells: Box<[u32; FIELDS * Self::STRIDE]>,
    next: usize,
    len: usize,
}

impl Frontier {
    /// New boards that are taken in at once: many vectors, yet few enough to stay in cache.
    const BATCH: usize = 512;
    /// A board is queued once for each of its at most 32 squares. The extra room keeps the
    /// arrays on different cache sets.
    const STRIDE: usize = 32 * (Self::BATCH + LANES) + 26 * LANES;

    pub fn new() -> Self {
        let cells = vec![0; FIELDS * Self::STRIDE].try_into().expect("the lengths agree");
        Self { cells, next: 0, len: 0 }
    }

    pub fn clear(&mut self) {
        (self.next, self.len) = (0, 0);
    }

    /// Makes `board`, which must have an untried square, the only one.
    pub fn start(&mut self, board: Partial) {
        let fields = [board.columns, board.rising, board.falling, board.untried];
        for (field, value) in fields.into_iter().enumerate() {
            self.cells[field * Self::STRIDE] = value;
        }
        (self.next, self.len) = (0, 1);
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_exhausted(&self) -> bool {
        self.next == self.len
    }

    pub fn columns(&self, board: usize) -> u32 {
        self.cells[COLUMNS * Self::STRIDE + board]
    }

    pub fn parent(&self, board: usize) -> usize {
        self.cells[PARENT * Self::STRIDE + board] as usize
    }

    /// Refills `children` with the next batch of boards that have one more queen and a safe
    /// square in the row after it. `all` has a bit for each column.
    pub fn expand<V: Vector>(&mut self, all: u32, children: &mut Self) {
        V::enter(
            #[inline(always)]
            move || {
                let (mut next, mut len, mut born) = (self.next, self.len, 0);
                let (queue, nursery) = (self.cells.as_mut_ptr(), children.cells.as_mut_ptr());
                while next < len && born < Self::BATCH {
                    assert!(len + LANES <= Self::STRIDE);
                    let taken = LANES.min(len - next);
                    let real = (1 << taken) - 1;
                    let [columns, rising, falling, untried, parent] =
                        std::array::from_fn(|field| {
                            // SAFETY: `next < len`, and a vector fits after `len`.
                            unsafe { V::load(queue.add(field * Self::STRIDE + next)) }
                        });

                    // `x & (x - 1)` clears the lowest bit.
                    let rest = untried & untried.wrapping_add(V::splat(!0));
                    let queen = untried ^ rest;
                    let taken_columns = columns | queen;
                    let risen = (rising | queen).shift_left(1);
                    let fallen = (falling | queen).shift_right(1);
                    let safe = V::splat(all).and_not(taken_columns | risen | fallen);
                    let places =
                        V::splat(next as u32).wrapping_add(V::new([0, 1, 2, 3, 4, 5, 6, 7]));

                    let (alive, again) = (real & !safe.zeros(), real & !rest.zeros());
                    let child = [taken_columns, risen, fallen, safe, places];
                    let requeued = [columns, rising, falling, rest, parent];
                    for field in 0..FIELDS {
                        // SAFETY: a vector fits after `len`, and after `born`, which is below `BATCH`.
                        unsafe {
                            child[field]
                                .sort(alive)
                                .store(nursery.add(field * Self::STRIDE + born));
                            requeued[field]
                                .sort(again)
                                .store(queue.add(field * Self::STRIDE + len));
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

//! Estimates what a walk would cost, from the distances between its rows alone.
//!
//! The estimates are good to about a third, and serve only to choose a method.

use super::request::{JoinRequest, LISTED, WALKED};
use crate::board::sets::ones;
use crate::simd::Vector;

// The costs are in nanoseconds. They are rounded from the times of some thousands of tables of sizes
// 18 to 30, which were filled by random methods with AVX2.

/// The nanoseconds that it takes to test one vector of placements against a queen, and to copy the
/// safe ones.
const FILTER: f32 = 2.7;
/// The nanoseconds of bookkeeping for each run of tails, each time that the walk reaches a leaf. A
/// run is the tails that use the same columns.
const TAIL_RUN: f32 = 15.0;
/// The times that the popcount kernel's three main steps take.
const POPCOUNT: KernelCosts = KernelCosts { start: 400.0, block: 300.0, look_up: 0.27 };
/// The times that the traced kernel's three main steps take.
const TRACED: KernelCosts = KernelCosts { start: 200.0, block: 220.0, look_up: 0.18 };
/// The nanoseconds that the popcount kernel takes to add one vector of 8-bit sums to its counters.
const BYTES_ADDED: f32 = 8.0;
/// The nanoseconds that the popcount kernel takes to cut one run of listed placements into
/// segments, as `segments.rs` does.
const LISTED_RUN: f32 = 6.0;
/// The nanoseconds that the traced kernel takes to find one hit's counter and add to it.
const HIT: f32 = 9.0;
/// The nanoseconds of set-up for each run of the traced kernel's list. That list has a run for each
/// way to fill its split rows, and each run is built by a separate call.
const SPLIT_RUN: f32 = 20_000.0;
/// The nanoseconds that it takes to build one tail, which is a placement on the rows that the walk
/// doesn't fill.
const BUILT_TAIL: f32 = 0.7;

/// The highest average that the popcount kernel's 8-bit sums should have. Above this, many sums
/// reach 255 and must be counted again slowly, so the estimate adds a penalty.
const MOST_HITS_IN_BYTE: f32 = 40.0;
/// A correction factor. Real queens attack each other a little more often than they would if they
/// were spread evenly along their rows.
const CROWDING: f32 = 1.04;

/// The nanoseconds that each main step of a kernel takes.
struct KernelCosts {
    /// Starting work on the tails of one table.
    start: f32,
    /// Preparing one block of listed placements, which has a placement for each bit of a vector.
    block: f32,
    /// Looking up two queens of a tail, to find the placements in a block that are safe from them.
    look_up: f32,
}

/// The expected state of one walk after it has placed the queens of some rows. Those rows and
/// queens are called *settled*.
#[derive(Clone, Copy)]
pub struct WalkEstimate {
    /// The number of ways to place all the settled queens.
    branches: f32,
    /// The number of ways to place only those settled queens that are on the walked side. Each way
    /// is one leaf of the walk.
    leaves: f32,
    /// The number of listed placements that are left after one choice of the settled queens.
    listed: f32,
    /// The number of tails (placements of the walked side's unsettled rows) that are left after one
    /// choice of the settled queens. It is summed over the tables that share the walk.
    tails: f32,
    /// The number of different column sets that the tails of one leaf can have. It is summed over
    /// the tables that share the walk.
    tail_words: f32,
    /// The number of placements that all the filters so far have read.
    filtered: f32,
    /// For each side, the bitset of its rows that are settled.
    settled: [u64; 2],
    /// For each side, the bitset of its rows that have no queen yet.
    unsettled: [u64; 2],

    // The fields from here on don't change during a walk.
    listed_words: f32,
    tables: f32,
    hits: f32,
    /// The number of columns on a side.
    width: f32,
}

impl WalkEstimate {
    /// The estimate for a walk that has placed no queen yet. The two numbers say how many words
    /// (sets of columns) the listed side and the walked side have.
    pub fn at_root(request: &JoinRequest, [listed_words, walked_words]: [f32; 2]) -> Self {
        let unsettled @ [listed_rows, walked_rows] =
            [request.listed_rows, request.middle_walked_rows()];
        let (width, tables) = (request.widths[WALKED] as f32, request.walked_rows.len() as f32);
        let listed = listed_words * arrangements(width, listed_rows, 0);
        let tail_words = walked_words * tables;
        Self {
            branches: 1.0,
            leaves: 1.0,
            listed,
            tails: tail_words * arrangements(width, walked_rows, 0),
            tail_words,
            filtered: 0.0,
            settled: [0; 2],
            unsettled,
            listed_words,
            tables,
            hits: listed * tail_words * arrangements(width, walked_rows, listed_rows),
            width,
        }
    }

    /// Places a queen in each of `rows` in turn, on the given side. It yields the estimate before
    /// the first queen, and then the estimate after each one.
    pub fn settling(self, side: usize, rows: &[usize]) -> impl Iterator<Item = Self> {
        let next = move |state: &mut Self, &row: &usize| {
            *state = state.after_settling(side, row);
            Some(*state)
        };
        std::iter::once(self).chain(rows.iter().scan(self, next))
    }

    fn after_settling(mut self, side: usize, row: usize) -> Self {
        let settled = self.settled[LISTED] | self.settled[WALKED];
        let free_lines = self.width - self.settled[side].count_ones() as f32;
        let is_safe = chance_of_safety(self.width, row, settled);
        let children = free_lines * is_safe;
        // Each queen makes a branch for every square that it can take. The placements of its own
        // side are divided among those branches, and those of the other side are filtered.
        let surviving =
            chance_of_safety(self.width, row, settled | self.unsettled[1 - side]) / is_safe;
        self.branches *= children;
        if side == WALKED {
            // This is the share of the walked words that include the queen's column. Only those
            // continue in its branch.
            let taking = self.unsettled[WALKED].count_ones() as f32 / free_lines;
            self.filtered += self.branches * (self.listed + self.tails * taking);
            (self.listed, self.tails) = (self.listed * surviving, self.tails / children);
            (self.leaves, self.tail_words) = (self.branches, self.tail_words * taking);
        } else {
            self.filtered += self.branches * self.tails;
            (self.listed, self.tails) = (self.listed / children, self.tails * surviving);
        }
        self.settled[side] |= 1 << row;
        self.unsettled[side] &= !(1 << row);
        self
    }

    /// The expected nanoseconds of the whole walk, if it places no more queens than it has now, and
    /// then counts the remaining pairs with the popcount kernel.
    pub fn popcount_cost<V: Vector>(&self) -> f32 {
        let (listed_runs, tail_runs) =
            (runs(self.listed_words, self.listed), runs(self.tail_words, self.tails));
        // Each run is padded to a whole byte, and the last stack is seldom full.
        let blocks = (self.listed + 3.5 * listed_runs) / (32 * V::LANES) as f32 + 0.8;
        let bytes = (4 * V::LANES) as f32;
        let vectors_added =
            (tail_runs + self.tables * bytes / 2.0) * (self.listed_words / bytes + 0.5);
        let each_leaf = POPCOUNT.of(self, blocks)
            + TAIL_RUN * tail_runs
            + LISTED_RUN * listed_runs
            + BYTES_ADDED * vectors_added;
        let cost = self.walk_cost::<V>() + self.leaves * each_leaf;
        let hits_in_byte = self.hits / (self.leaves * tail_runs * listed_runs);
        cost * (hits_in_byte / MOST_HITS_IN_BYTE).max(1.0).powi(2)
    }

    /// The expected nanoseconds of the whole walk, if it places no more queens than it has now, and
    /// then counts the remaining pairs with the traced kernel.
    pub fn traced_cost<V: Vector>(&self) -> f32 {
        let blocks = (self.listed / (32 * V::LANES) as f32 + 0.5).max(1.0);
        let split_runs = self.width.powi(self.settled[LISTED].count_ones() as i32);
        self.walk_cost::<V>()
            + self.branches * TRACED.of(self, blocks)
            + self.leaves * TAIL_RUN * self.tail_words
            + HIT * self.hits
            + SPLIT_RUN * split_runs
    }

    /// The expected nanoseconds that the walk takes whichever kernel is used: building its lists of
    /// tails, and filtering lists after each queen.
    fn walk_cost<V: Vector>(&self) -> f32 {
        let tail_rows = self.unsettled[WALKED].count_ones() as i32;
        // The queens of the other rows leave about half of each row's squares free.
        let built_tails = if self.settled[WALKED] == 0 {
            self.tails
        } else {
            self.tables * (0.6 * self.width).powi(tail_rows)
        };
        BUILT_TAIL * built_tails + FILTER * self.filtered / V::LANES as f32
    }
}

impl KernelCosts {
    /// The nanoseconds that the kernel takes for one branch of the walk, if that branch's listed
    /// placements fill this many blocks. A block has one placement for each bit of a vector.
    fn of(&self, branch: &WalkEstimate, blocks: f32) -> f32 {
        // The work after the look-ups takes about as long as one more of them.
        let look_ups = (branch.unsettled[WALKED].count_ones().div_ceil(2) + 1) as f32;
        self.start * branch.tables + blocks * (self.block + self.look_up * look_ups * branch.tails)
    }
}

/// Estimates how many of the `words` get at least one placement, if this many `placements` are
/// spread among them at random. Only those words have a run in a list.
fn runs(words: f32, placements: f32) -> f32 {
    words * placements / (placements + words / 2.0).max(words)
}

/// Estimates the number of ways to put a queen in each of `rows`, using one fixed set of columns.
/// No queen may attack another, or the queens on the `other_rows`. A side has `width` columns.
pub fn arrangements(width: f32, rows: u64, mut other_rows: u64) -> f32 {
    let mut ways = 1.0;
    for (filled, row) in ones(rows).enumerate() {
        ways *= (filled + 1) as f32 * chance_of_safety(width, row, other_rows);
        other_rows |= 1 << row;
    }
    ways
}

/// The chance that a square of a row shares no diagonal with the queens of the `other_rows`.
fn chance_of_safety(width: f32, row: usize, other_rows: u64) -> f32 {
    // Fewer diagonals cross both of two rows, the further apart those rows are.
    let size = 2 * width as usize;
    let crossings: usize =
        ones(other_rows).map(|other| size.saturating_sub(other.abs_diff(row))).sum();
    let taken_in_one_direction = CROWDING * crossings as f32 / (2.0 * width * width);
    (1.0 - taken_in_one_direction).max(0.1).powi(2)
}

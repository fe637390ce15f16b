//! Estimates what a walk would cost, from the distances between its rows alone.
//!
//! The estimates are good to about a third, and serve only to choose a method.

use super::request::{JoinRequest, LISTED, WALKED};
use crate::board::sets::ones;
use crate::simd::Vector;

// The costs are in nanoseconds. They are rounded from the times of some thousands of tables of sizes
// 18 to 30, which were filled by random methods with AVX2.

/// The cost of filtering one vector of placements.
const FILTER: f32 = 2.7;
/// The cost of carrying one run of tails through a leaf.
const TAIL_RUN: f32 = 15.0;
/// The costs of the popcount kernel: starting on one table's tails, loading a block, and one
/// look-up in a pair table.
const POPCOUNT: KernelCosts = KernelCosts { start: 400.0, block: 300.0, look_up: 0.27 };
/// The same three costs for the traced kernel.
const TRACED: KernelCosts = KernelCosts { start: 200.0, block: 220.0, look_up: 0.18 };
/// The popcount kernel's cost of adding one vector of bytes to the counters.
const BYTES_ADDED: f32 = 8.0;
/// The popcount kernel's cost of cutting one listed run into segments.
const LISTED_RUN: f32 = 6.0;
/// The traced kernel's cost of counting one hit.
const HIT: f32 = 9.0;
/// The traced kernel's cost of starting to build one run of the list.
const SPLIT_RUN: f32 = 20_000.0;
/// The cost of building one tail.
const BUILT_TAIL: f32 = 0.7;

/// The most hits that a byte may get on average. With more, too many bytes reach 255 and must be
/// counted again.
const MOST_HITS_IN_BYTE: f32 = 40.0;
/// A correction factor. Real queens attack each other a little more often than they would if they
/// were spread evenly along their rows.
const CROWDING: f32 = 1.04;

struct KernelCosts {
    start: f32,
    block: f32,
    look_up: f32,
}

/// The expected state of one walk after it has placed the queens of some rows. Those rows and
/// queens are called *settled*.
#[derive(Clone, Copy)]
pub struct Estimate {
    /// The number of ways to place all the settled queens.
    branches: f32,
    /// The number of ways to place the settled queens of the walked side alone.
    leaves: f32,
    /// The number of listed placements in one branch.
    listed: f32,
    /// The number of tails in one branch, over all the tables.
    tails: f32,
    /// The number of words that the tails of one leaf can have, over all the tables.
    tail_words: f32,
    /// The number of placements that all the filters so far have read.
    filtered: f32,
    /// For each side, the bitset of its rows that are settled.
    settled: [u64; 2],
    /// For each side, the bitset of its other rows.
    unsettled: [u64; 2],

    // The fields from here on don't change during a walk.
    listed_words: f32,
    tables: f32,
    hits: f32,
    /// The number of columns on a side.
    width: f32,
}

impl Estimate {
    /// The state at the start of a walk that has this many words on each side.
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

    /// This state, and then the state after settling each of some rows of a side in turn.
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

    /// The cost of the whole walk, if it stops here and the popcount kernel joins its leaves.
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

    /// The cost of the whole walk, if it stops here and the traced kernel joins its leaves.
    pub fn traced_cost<V: Vector>(&self) -> f32 {
        let blocks = (self.listed / (32 * V::LANES) as f32 + 0.5).max(1.0);
        let split_runs = self.width.powi(self.settled[LISTED].count_ones() as i32);
        self.walk_cost::<V>()
            + self.branches * TRACED.of(self, blocks)
            + self.leaves * TAIL_RUN * self.tail_words
            + HIT * self.hits
            + SPLIT_RUN * split_runs
    }

    /// The cost of building the tails, and of all the filters.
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
    /// The cost of joining the tails of one branch with this many blocks.
    fn of(&self, branch: &Estimate, blocks: f32) -> f32 {
        // The work after the look-ups takes about as long as one more of them.
        let look_ups = (branch.unsettled[WALKED].count_ones().div_ceil(2) + 1) as f32;
        self.start * branch.tables + blocks * (self.block + self.look_up * look_ups * branch.tails)
    }
}

/// The expected number of runs that aren't empty, if this many placements are spread among this
/// many words.
fn runs(words: f32, placements: f32) -> f32 {
    words * placements / (placements + words / 2.0).max(words)
}

/// Estimates the number of ways to fill some rows with the columns of one word, while avoiding the
/// queens on the `other_rows`.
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

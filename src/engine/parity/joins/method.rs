//! Chooses how to do a join: which kernel to use, and how deep to walk. The choice changes the
//! speed, but never a cell.

use super::cost::{WalkEstimate, arrangements};
use super::request::{JoinRequest, LISTED, ListedWord, WALKED};
use super::stack::MAX_TAIL_ROWS;
use crate::board::sets::ones;
use crate::engine::parity::lists::code::ROWS_IN_CODE;
use crate::simd::Vector;

/// The most *split rows*. These are central rows of the listed side. The traced kernel groups its
/// list by their queens, so that each such queen can filter the tails.
const MOST_SPLIT_ROWS: usize = 4;
/// A join with at most this many listed words is not divided into long and short table rows, as
/// [`portions`] otherwise does.
const FEW_WORDS: usize = 80;
/// The memory that a walk needs for each listed placement, in `u32`s. It covers the placement and
/// its filtered copies.
const ROOM_FOR_PLACEMENT: f32 = 4.0;
/// A time in nanoseconds. If a method is expected to take less, it is chosen at once, since
/// comparing the others would cost more than it could save.
const QUICK: f32 = 60_000.0;

/// The routine that counts the hits among the pairs that a walk has not ruled out. `Popcount` is
/// quicker if hits are common, and `Traced` if they are rare.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kernel {
    Popcount,
    Traced,
}

impl Kernel {
    /// The most listed words that this kernel takes in one walk. Each word needs a column of
    /// counters, and more of them would not stay in the cache.
    fn most_words(self) -> usize {
        match self {
            Self::Popcount => 384,
            Self::Traced => 2048,
        }
    }
}

/// One candidate for how to do a join. [`Method::choose`] estimates the cost of each candidate.
#[derive(Clone, Copy, Debug)]
pub struct Choice {
    pub kernel: Kernel,
    /// The number of rows that the walk fills by backtracking, before the kernel takes over.
    pub depth: usize,
    /// The number of split rows, by whose queens the traced kernel groups its list.
    pub splits: usize,
}

#[cfg(test)]
thread_local! {
    /// Lets a test overrule the estimates. The join takes the possible choice that is nearest to this one.
    pub static FORCED: std::cell::Cell<Option<Choice>> = const { std::cell::Cell::new(None) };
}

pub struct Method {
    pub kernel: Kernel,
    /// The rows of the walked side that are filled by backtracking, in the order of filling.
    pub walk_rows: Vec<usize>,
    /// The rows of the listed side by whose queens the traced kernel groups its list, in order. The
    /// popcount kernel has none.
    pub split_rows: Vec<usize>,
    /// The most listed words that one walk may take. A join with more does several walks.
    pub most_words: usize,
}

impl Method {
    /// Chooses the method that is expected to be quickest for this request. `room` is the scratch
    /// memory that the method may use, in `u32`s.
    pub fn choose<V: Vector>(request: &JoinRequest, room: usize) -> Self {
        let mut walk_rows = most_central_first(request.common_rows(), request.listed_rows);
        let mut split_rows = most_central_first(request.listed_rows, request.middle_walked_rows());
        let walked_len = request.middle_walked_rows().count_ones() as usize;
        // The tails must keep at least one row. Both a tail and a listed placement must fit in a
        // code.
        walk_rows.truncate(walked_len - 1);
        let least_depth = walked_len.saturating_sub(MAX_TAIL_ROWS);
        let least_splits = split_rows.len().saturating_sub(ROWS_IN_CODE);
        let most_splits = MOST_SPLIT_ROWS.min(split_rows.len().saturating_sub(1));

        let run_len = arrangements(request.widths[WALKED] as f32, request.listed_rows, 0);
        let counters = request.walked_words.len() * request.walked_rows.len();
        let words_that_fit =
            (room as f32 / 2.0 / (ROOM_FOR_PLACEMENT * run_len + counters as f32)) as usize;
        let most_words = |kernel: Kernel| words_that_fit.clamp(1, kernel.most_words());

        let mut best: Option<(f32, Choice)> = None;
        for kernel in [Kernel::Popcount, Kernel::Traced] {
            let is_quick = |best: Option<(f32, Choice)>| best.is_some_and(|(cost, _)| cost < QUICK);
            if is_quick(best) {
                break;
            }
            let (walks, root) = average_walk(request, most_words(kernel));
            let split_rows =
                if kernel == Kernel::Traced { &split_rows[..most_splits] } else { &[] };
            for (depth, walked) in root.settling(WALKED, &walk_rows).enumerate().skip(least_depth) {
                for (splits, estimate) in
                    walked.settling(LISTED, split_rows).enumerate().skip(least_splits)
                {
                    let choice = Choice { kernel, depth, splits };
                    let cost = walks * cost_of::<V>(choice, &estimate);
                    if best.is_none_or(|(least, _)| cost < least) {
                        best = Some((cost, choice));
                    }
                }
                if is_quick(best) {
                    break;
                }
            }
        }
        let (_, Choice { kernel, depth, splits }) =
            best.expect("the traced kernel can take any rows");
        walk_rows.truncate(depth);
        split_rows.truncate(splits);
        Self { kernel, walk_rows, split_rows, most_words: most_words(kernel) }
    }
}

fn cost_of<V: Vector>(choice: Choice, estimate: &WalkEstimate) -> f32 {
    #[cfg(test)]
    if let Some(forced) = FORCED.get() {
        let distance = 100 * usize::from(choice.kernel != forced.kernel)
            + choice.depth.abs_diff(forced.depth)
            + choice.splits.abs_diff(forced.splits);
        return QUICK * (1 + distance) as f32;
    }
    match choice.kernel {
        Kernel::Popcount => estimate.popcount_cost::<V>(),
        Kernel::Traced => estimate.traced_cost::<V>(),
    }
}

/// Returns the number of walks that a join needs if each takes up to `most_words` listed words. It
/// also returns the starting estimate for a walk of average size.
fn average_walk(request: &JoinRequest, most_words: usize) -> (f32, WalkEstimate) {
    let (mut walks, mut walked_words) = (0.0, 0.0);
    for portion in portions(request.listed_words, most_words) {
        walks += 1.0;
        walked_words += request.for_portion(portion).walked_words.len() as f32;
    }
    (
        walks,
        WalkEstimate::at_root(
            request,
            [request.listed_words.len() as f32 / walks, walked_words / walks],
        ),
    )
}

/// Divides the listed words into *portions* of up to `most_words`. Each portion is joined by a
/// separate walk.
///
/// Each listed word has a row in the table, and some rows are much shorter than the others. The
/// words with short rows go into separate portions, whose walks can then skip most of the walked
/// words.
pub fn portions(words: &[ListedWord], most_words: usize) -> impl Iterator<Item = &[ListedWord]> {
    let long_rows = if words.len() <= FEW_WORDS {
        words.len()
    } else {
        words.partition_point(|word| word.cells.len == words[0].cells.len)
    };
    let kinds =
        [&words[..long_rows], &words[long_rows..]].into_iter().filter(|words| !words.is_empty());
    kinds.flat_map(move |words| {
        let even_share = words.len().div_ceil(words.len().div_ceil(most_words));
        // The kernels work on 64 or 32 words at a time, so a portion is rounded up to a multiple of
        // 64.
        words.chunks(even_share.next_multiple_of(64).min(most_words))
    })
}

/// Sorts the rows of a bitset by their total distance from the `other_rows`, nearest first. A queen
/// in a near row attacks the most squares of the other rows, so it is the best one to filter by.
fn most_central_first(rows: u64, other_rows: u64) -> Vec<usize> {
    let distance = |row: usize| ones(other_rows).map(|other| other.abs_diff(row)).sum::<usize>();
    let mut rows: Vec<usize> = ones(rows).collect();
    rows.sort_by_cached_key(|&row| distance(row));
    rows
}

//! Chooses how to do a join: which kernel to use, and how deep to walk. The choice changes the
//! speed, but never a cell.

use super::cost::{Estimate, arrangements};
use super::request::{JoinRequest, LISTED, ListedWord, WALKED};
use super::stack::MAX_TAIL_ROWS;
use crate::board::sets::ones;
use crate::engine::parity::lists::code::ROWS_IN_CODE;
use crate::simd::Vector;

/// The most listed rows that the traced kernel splits by.
const MOST_SPLIT_ROWS: usize = 4;
/// Up to this many listed words are always joined in a single walk, even if some of them have only
/// a few cells.
const FEW_WORDS: usize = 80;
/// The memory that a walk needs for each placement of its list, in `u32`s.
const ROOM_FOR_PLACEMENT: f32 = 4.0;
/// A method that takes fewer nanoseconds than this is taken at once, since comparing others would
/// cost more than it could save.
const QUICK: f32 = 60_000.0;

/// How the leaves of a walk are joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kernel {
    Popcount,
    Traced,
}

impl Kernel {
    /// The most listed words in one walk. With more, a leaf's counters would not stay in the cache.
    fn most_words(self) -> usize {
        match self {
            Self::Popcount => 384,
            Self::Traced => 2048,
        }
    }
}

/// The choices that make a method.
#[derive(Clone, Copy, Debug)]
pub struct Choice {
    pub kernel: Kernel,
    /// The number of rows that the walk fills.
    pub depth: usize,
    /// The number of listed rows that the traced kernel splits by.
    pub splits: usize,
}

#[cfg(test)]
thread_local! {
    /// Lets a test overrule the estimates. The join takes the possible choice that is nearest to this one.
    pub static FORCED: std::cell::Cell<Option<Choice>> = const { std::cell::Cell::new(None) };
}

pub struct Method {
    pub kernel: Kernel,
    /// The rows that the walk fills, in order.
    pub walk_rows: Vec<usize>,
    /// The listed rows that the traced kernel splits by, in order.
    pub split_rows: Vec<usize>,
    /// The most listed words in one walk.
    pub most_words: usize,
}

impl Method {
    /// The method that is expected to be quickest, among those whose memory fits in `room` `u32`s.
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

fn cost_of<V: Vector>(choice: Choice, estimate: &Estimate) -> f32 {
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

/// The number of walks that a join needs, and the estimate at the start of an average one.
fn average_walk(request: &JoinRequest, most_words: usize) -> (f32, Estimate) {
    let (mut walks, mut walked_words) = (0.0, 0.0);
    for portion in portions(request.listed_words, most_words) {
        walks += 1.0;
        walked_words += request.for_portion(portion).walked_words.len() as f32;
    }
    (
        walks,
        Estimate::at_root(
            request,
            [request.listed_words.len() as f32 / walks, walked_words / walks],
        ),
    )
}

/// Cuts the listed words into *portions*, each of which gets a walk of its own. The words that have
/// few cells get separate portions, since they need not meet all the walked words.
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

/// The rows of a bitset, sorted by their total distance from the `other_rows`. A queen in the
/// nearest row attacks the most squares of those rows.
fn most_central_first(rows: u64, other_rows: u64) -> Vec<usize> {
    let distance = |row: usize| ones(other_rows).map(|other| other.abs_diff(row)).sum::<usize>();
    let mut rows: Vec<usize> = ones(rows).collect();
    rows.sort_by_cached_key(|&row| distance(row));
    rows
}

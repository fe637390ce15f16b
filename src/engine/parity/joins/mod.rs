//! The *walked join*, which fills tables. For each cell it counts the *hits*: the pairs of an
//! even-column placement and an odd-column placement that share no diagonal.
//!
//! The even columns are *listed*: their placements are built and stored. The odd columns are
//! *walked*, by `walk.rs`, which is the file to read first. Each leaf of the walk is then joined by
//! `popcount.rs` if hits are common, or by `traced.rs` if they are rare. `method.rs` chooses.

mod cost;
mod counts;
mod hits;
#[cfg(test)]
pub mod hooks;
pub mod method;
mod popcount;
pub mod request;
pub mod sample;
mod segments;
mod stack;
mod traced;
mod walk;

pub use walk::MAX_SHARED;

use super::lists::cache::ListCache;
use super::lists::code::{CodeRows, TakenDiagonals, lines_of};
use super::lists::list::{RunIndex, RunList};
use super::memory::{Halt, Scratch};
use crate::board::sets::{Subsets, ones, subsets};
use crate::runtime::stop::Cancel;
use crate::simd::Vector;
use counts::{Counts, WordPlaces};
use method::{Kernel, Method, portions};
use popcount::Popcounter;
use request::{JoinRequest, LISTED, WALKED};
use sample::{Omission, WalkExtent};
use stack::Stack;
use traced::Tracer;
use walk::{Branch, Settled, Walk};

/// Fills tables by counting the pairs of placements that share no diagonal. Each thread has one
/// `WalkedJoin`, which keeps its buffers from table to table.
pub struct WalkedJoin<'a, V> {
    lists: ListCache<'a>,
    places: Box<WordPlaces>,
    stack: Box<Stack<V>>,
    popcounter: Box<Popcounter<V>>,
    cancel: &'a Cancel,
}

impl<'a, V: Vector> WalkedJoin<'a, V> {
    pub fn new(lists: ListCache<'a>, cancel: &'a Cancel) -> Self {
        let places = vec![[0; _]; 2].try_into().expect("the lengths agree");
        Self { lists, places, stack: Stack::new(), popcounter: Popcounter::new(), cancel }
    }

    /// Counts the hits (the pairs of placements that share no diagonal) of each cell in the
    /// request, and adds them to `tables`. The slice has one table for each entry of
    /// `request.walked_rows`.
    pub fn fill(
        &mut self,
        request: JoinRequest,
        method: &Method,
        extent: WalkExtent,
        tables: &mut [&mut [u32]],
        mut scratch: Scratch,
    ) -> Result<Omission, Halt> {
        let mut omission = Omission::NONE;
        // A method that walks no row has no branches to leave out.
        let is_sampled = extent == WalkExtent::OneBranch && !method.walk_rows.is_empty();
        for listed_words in portions(request.listed_words, method.most_words) {
            let portion = request.for_portion(listed_words);
            if !portion.walked_words.is_empty() {
                let omission = is_sampled.then_some(&mut omission);
                self.fill_portion(portion, method, omission, tables, scratch.rest())?;
            }
        }
        Ok(omission)
    }

    /// Fills the cells of one portion of the listed words, with one backtracking walk over the
    /// other side's rows.
    ///
    /// If `omission` is given, a forecast wants only a sample. The walk then tries just one square
    /// for its first queen, and records in `omission` how much work it has skipped.
    fn fill_portion(
        &mut self,
        request: JoinRequest,
        method: &Method,
        omission: Option<&mut Omission>,
        tables: &mut [&mut [u32]],
        mut scratch: Scratch,
    ) -> Result<(), Halt> {
        let Self { lists, places, stack, popcounter, cancel } = self;
        let mut counts = Counts::new::<V>(&request, method.kernel, places, tables, &mut scratch)?;

        let width = request.widths[WALKED];
        let walked_words = request.walked_words.iter().map(|&(lines, _)| lines);
        let wanted = &Subsets::of(walked_words.clone(), width);
        let tail_len = request.walked_rows[0].count_ones() as usize - method.walk_rows.len();
        let tail_words: Vec<u32> = match method.walk_rows.len() {
            0 => walked_words.collect(),
            _ => subsets(width, tail_len).filter(|&lines| wanted.contains(lines)).collect(),
        };
        let mut tails = [RunList::default(); MAX_SHARED];
        for (tails, rows) in tails.iter_mut().zip(request.walked_rows) {
            let rows = request.code_rows(WALKED, ones(rows ^ bitset(&method.walk_rows)));
            *tails = lists.list::<V>(rows, &tail_words, TakenDiagonals::default(), &mut scratch)?;
        }

        let code_rows =
            request.code_rows(LISTED, ones(request.listed_rows ^ bitset(&method.split_rows)));
        let split_rows = request.code_rows(LISTED, method.split_rows.iter().copied());
        let words: Vec<u32> = request.listed_words.iter().map(|word| word.lines).collect();
        let list = match method.kernel {
            Kernel::Popcount => {
                lists.list::<V>(code_rows, &words, TakenDiagonals::default(), &mut scratch)?
            }
            Kernel::Traced => split_list::<V>(lists, split_rows, code_rows, &words, &mut scratch)?,
        };

        let mut join = |leaf: &Branch, scratch: Scratch| match method.kernel {
            Kernel::Popcount => popcounter.join(leaf, stack, &mut counts, scratch),
            Kernel::Traced => {
                Tracer { split_rows, stack, counts: &mut counts, cancel }.join(leaf, scratch)
            }
        };
        let rows = request.code_rows(WALKED, method.walk_rows.iter().copied());
        let root = Branch { settled: Settled::default(), list, tails };
        let walk = |first_lines: u32| {
            let walk = Walk { rows, first_lines, wanted, split_rows, cancel };
            walk.run::<V>(0, &root, scratch, &mut join)
        };
        match omission {
            Some(omission) => omission.walk_one_branch(width, walk)?,
            None => walk(u32::MAX)?,
        }
        counts.finish::<V>();
        Ok(())
    }
}

/// Builds the listed side's placements for the traced kernel, on each of the column sets in
/// `words`.
///
/// The placements that have the same queens in the `split_rows` are stored together, as one run.
/// Those queens are stored once, as the run's key, so each placement's code only has to cover the
/// `other_rows`.
fn split_list<'a, V: Vector>(
    lists: &mut ListCache,
    split_rows: CodeRows,
    other_rows: CodeRows,
    words: &[u32],
    scratch: &mut Scratch<'a>,
) -> Result<RunList<'a>, Halt> {
    let ways = ways_to_fill(split_rows);
    let mut index = RunIndex::new(ways.len(), scratch)?;
    let mut len = 0;
    for (key, Settled { diagonals, listed_lines, .. }) in ways {
        let fitting = words.iter().filter(|&word| word & listed_lines == listed_lines);
        let other_words: Vec<u32> = fitting.map(|word| word ^ listed_lines).collect();
        if other_words.is_empty() {
            continue;
        }
        // Each run is built in the second half of the memory, and gathered in the first.
        let mut second_half = scratch.rest();
        let first_half = second_half.take(second_half.len() / 2)?;
        let run =
            lists.list::<V>(other_rows, &other_words, diagonals, &mut second_half)?.placements;
        first_half.get_mut(len..len + run.len).ok_or(Halt::NoRoom)?.copy_from_slice(run.codes());
        len += run.len;
        index.end_run(key, len);
    }
    index.into_list(other_rows, scratch)
}

fn bitset(rows: &[usize]) -> u64 {
    rows.iter().map(|row| 1 << row).sum()
}

/// Lists every way to put one queen in each of these rows of the listed side, with no attack. Each
/// way comes as a code, and as the columns and diagonals that it takes. Ways that agree in their
/// first rows are next to each other.
fn ways_to_fill(rows: CodeRows) -> Vec<(u32, Settled)> {
    let mut ways = vec![(0, Settled::default())];
    for row in 0..rows.len() {
        let with_one_more = |(code, settled): (u32, Settled)| {
            let lines = lines_of(settled.open_listed_lines(&rows, row));
            lines.map(move |line| {
                (
                    code | (line as u32) << (4 * row),
                    settled.with_listed(rows.queen(row, line), line),
                )
            })
        };
        ways = ways.into_iter().flat_map(with_one_more).collect();
    }
    ways
}

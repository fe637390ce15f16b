//! The `bits` engine: lists a board's solutions in lexicographic order, on all threads.
//!
//! A *prefix* is a placement of queens on the first few rows (`prefix.rs`). Each prefix is a task
//! for a worker, which searches the rows below it with vectors (`lanes.rs`), and sorts what it
//! finds. Read `prefix.rs` first.

mod frontier;
mod lanes;
mod prefix;

use super::sink::{Accumulator, Sink};
use super::{Resources, share_before};
use crate::board::{Allowed, Puzzle, Solution, Square, symmetry};
use crate::runtime::ordered::{Outbox, run_in_order};
use crate::runtime::stop::{Cancelled, Flow};
use crate::simd::{Vector, Vectorized};
use frontier::NARROW_SIZE;
use lanes::{LaneSearch, TooMany};
use prefix::Prefix;

pub const MAX_SIZE: usize = Allowed::MAX_SIZE;
/// The memory that one thread needs for its queues of partial boards, for sorting its solutions,
/// and for the results that wait to be printed.
pub const BYTES_PER_THREAD: u64 = 10 << 20;

pub fn list<A: Accumulator>(
    puzzle: &Puzzle,
    unique: bool,
    resources: Resources,
    sink: &mut Sink<A>,
) -> Flow {
    // With `--unique`, the first queen stays in the left half. Any other solution has a mirror
    // image that comes earlier.
    let allowed =
        &Allowed::by(puzzle).filter(|row, column| !unique || row > 0 || 2 * column < puzzle.size());
    resources.path.run(BitsSearch { allowed, unique, resources, sink })
}

/// The number of rows that one task searches. A task must be large enough to fill the vectors, and
/// small enough that the first solution comes at once. A larger board has fewer branches near its
/// last rows, so its tasks take more rows.
fn task_depth(size: usize) -> usize {
    (8 + size * 3 / 10).min(size).min(lanes::MAX_DEPTH)
}

struct BitsSearch<'a, 'sink, A> {
    allowed: &'a Allowed,
    unique: bool,
    resources: Resources<'a>,
    sink: &'a mut Sink<'sink, A>,
}

impl<A: Accumulator> Vectorized for BitsSearch<'_, '_, A> {
    type Output = Flow;

    fn run<V: Vector>(self) -> Flow {
        if self.allowed.size() <= NARROW_SIZE {
            self.search::<V, true>()
        } else {
            self.search::<V, false>()
        }
    }
}

impl<A: Accumulator> BitsSearch<'_, '_, A> {
    fn search<V: Vector, const NARROW: bool>(self) -> Flow {
        let Self { allowed, unique, resources, sink: Sink { empty, consume } } = self;
        let size = allowed.size();
        let fixed_rows = size - task_depth(size);
        let tasks = Prefix::empty(allowed).extensions(allowed, fixed_rows).inspect(|prefix| {
            let queens = prefix.columns().iter().enumerate();
            let queens = queens.map(|(row, &column)| Square::new(row, column as usize));
            resources.meter.set(share_before(allowed, queens));
        });
        let new_worker = || {
            let mut lanes = LaneSearch::default();
            let mut found = empty.clone();
            move |prefix: Prefix, outbox: &mut Outbox<A>| {
                visit_below::<V, NARROW>(&mut lanes, allowed, prefix, &mut |solution| {
                    if !unique || symmetry::is_least(solution) {
                        found.add(solution);
                    }
                    if found.is_full() { hand_over(&mut found, outbox) } else { Ok(()) }
                })?;
                hand_over(&mut found, outbox)
            }
        };
        let threads = if fixed_rows == 0 { 1 } else { resources.threads };
        run_in_order(threads, resources.cancel, tasks, new_worker, consume)
    }
}

/// Sends a copy of the solutions so far, and empties `found`, which keeps its memory for the next
/// ones.
fn hand_over<A: Accumulator>(found: &mut A, outbox: &mut Outbox<A>) -> Result<(), Cancelled> {
    if !found.is_empty() {
        outbox.send(found.clone(), found.bytes())?;
        found.truncate(0);
    }
    Ok(())
}

fn visit_below<V: Vector, const NARROW: bool>(
    lanes: &mut LaneSearch<NARROW>,
    allowed: &Allowed,
    prefix: Prefix,
    visit: &mut impl FnMut(&Solution) -> Result<(), Cancelled>,
) -> Result<(), Cancelled> {
    match lanes.search::<V>(allowed, &prefix) {
        Ok(()) => lanes.try_for_each(allowed, &prefix, visit),
        Err(TooMany) => prefix
            .extensions(allowed, prefix.columns().len() + 1)
            .try_for_each(|longer| visit_below::<V, NARROW>(lanes, allowed, longer, visit)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simd::VectorPath;

    struct WholeBoardAsOneTask(usize);

    impl Vectorized for WholeBoardAsOneTask {
        type Output = Vec<Vec<u32>>;

        fn run<V: Vector>(self) -> Self::Output {
            let allowed = &Allowed::all(self.0);
            let mut found = Vec::new();
            let mut keep = |solution: &Solution| {
                found.push(solution.to_vec());
                Ok(())
            };
            let whole = Prefix::empty(allowed);
            assert!(LaneSearch::<true>::default().search::<V>(allowed, &whole).is_err());
            visit_below::<V, true>(&mut LaneSearch::default(), allowed, whole, &mut keep).unwrap();
            found
        }
    }

    #[test]
    fn a_subtree_with_too_many_solutions_is_split_in_order() {
        for path in VectorPath::all() {
            let found = path.run(WholeBoardAsOneTask(14));
            assert_eq!(found.len(), 365_596);
            assert!(found.is_sorted_by(|a, b| a < b));
        }
    }
}

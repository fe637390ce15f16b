//! The `bits` engine: lists a board's solutions in lexicographic order, on all threads.
//!
//! Each prefix of the first rows is a task. A worker searches the rows below it in vector lanes,
//! sorts what it finds, and encodes it.

mod lanes;
mod prefix;

use crate::board::{Puzzle, Solution, symmetry};
use crate::runtime::cancel::Cancelled;
use crate::runtime::ordered::{self, Outbox};
use crate::search::{Batch, Resources, Sink};
use crate::simd::frontier::NARROW_SIZE;
use crate::simd::{Vector, Vectorized};
use anyhow::Result;
use lanes::{Lanes, TooMany};
use prefix::{Prefix, Rows};

pub const MAX_SIZE: usize = 32;

pub fn list(puzzle: &Puzzle, unique: bool, resources: Resources, sink: &mut Sink) -> Result<()> {
    resources.path.run(Listing { rows: &Rows::new(puzzle, unique), unique, resources, sink })
}

/// Roughly what share of all solutions comes before those that begin with `columns`.
pub fn share_before(size: usize, columns: &Solution) -> f64 {
    columns.iter().rev().fold(0.0, |share, &column| (share + f64::from(column)) / size as f64)
}

/// The rows that a task searches: enough to fill the lanes and to outweigh handing the task over,
/// few enough that the first solution comes at once. Larger boards have thinner subtrees.
fn task_depth(size: usize) -> usize {
    (8 + size * 3 / 10).min(size).min(lanes::MAX_DEPTH)
}

struct Listing<'a, 'sink> {
    rows: &'a Rows,
    unique: bool,
    resources: Resources<'a>,
    sink: &'a mut Sink<'sink>,
}

impl Vectorized for Listing<'_, '_> {
    type Output = Result<()>;

    fn run<V: Vector>(self) -> Result<()> {
        if self.rows.allowed().len() <= NARROW_SIZE {
            self.search::<V, true>()
        } else {
            self.search::<V, false>()
        }
    }
}

impl Listing<'_, '_> {
    fn search<V: Vector, const NARROW: bool>(self) -> Result<()> {
        let Self { rows, unique, resources, sink } = self;
        let (size, encode) = (rows.allowed().len(), sink.encode);
        let fixed_rows = size - task_depth(size);
        let tasks = Prefix::empty(rows).extensions(rows, fixed_rows).inspect(|prefix| {
            let share = share_before(size, prefix.columns());
            // Only the left half is searched, and most of the classes come early in it.
            resources.meter.set(if unique { 2.0 * share } else { share });
        });
        let new_worker = || {
            let (mut lanes, mut batch) = (Lanes::default(), Batch::default());
            move |prefix: Prefix, outbox: &mut Outbox<Batch>| {
                visit_below::<V, NARROW>(&mut lanes, rows, prefix, &mut |solution| {
                    if !unique || symmetry::is_least(solution) {
                        batch.push(solution, encode);
                    }
                    if batch.is_full() { batch.send(outbox) } else { Ok(()) }
                })?;
                batch.send(outbox)
            }
        };
        let threads = if fixed_rows == 0 { 1 } else { resources.threads };
        ordered::run(threads, tasks, new_worker, &mut sink.consume).map(drop)
    }
}

fn visit_below<V: Vector, const NARROW: bool>(
    lanes: &mut Lanes<NARROW>,
    rows: &Rows,
    prefix: Prefix,
    visit: &mut impl FnMut(&Solution) -> Result<(), Cancelled>,
) -> Result<(), Cancelled> {
    match lanes.search::<V>(rows, &prefix) {
        Ok(()) => lanes.try_for_each(rows, &prefix, visit),
        Err(TooMany) => prefix
            .extensions(rows, prefix.columns().len() + 1)
            .try_for_each(|longer| visit_below::<V, NARROW>(lanes, rows, longer, visit)),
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
            let (rows, mut found) = (Rows::new(&Puzzle::empty(self.0), false), Vec::new());
            let mut keep = |solution: &Solution| {
                found.push(solution.to_vec());
                Ok(())
            };
            assert!(Lanes::<true>::default().search::<V>(&rows, &Prefix::empty(&rows)).is_err());
            visit_below::<V, true>(&mut Lanes::default(), &rows, Prefix::empty(&rows), &mut keep)
                .unwrap();
            found
        }
    }

    #[test]
    fn a_subtree_with_too_many_solutions_is_split_in_order() {
        let found = VectorPath::fastest().run(WholeBoardAsOneTask(14));
        assert_eq!(found.len(), 365_596);
        assert!(found.is_sorted_by(|a, b| a < b));
    }
}

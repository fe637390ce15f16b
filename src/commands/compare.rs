//! Prints the effort of the backtracking strategies, side by side.

use super::Answer;
use crate::board::Puzzle;
use crate::board::step::Step;
use crate::console::output;
use crate::console::progress::Watch;
use crate::display::TableFormat;
use crate::display::comparison::{Comparison, QueensPlaced, SizeResults};
use crate::engine::grid::{BUDGET, Strategy};
use crate::runner::Runner;
use crate::runtime::ordered::{Outbox, run_in_order};
use crate::runtime::stop::{OrStop, Stop, into_result};
use anyhow::Result;
use std::ops::ControlFlow::{Break, Continue};
use std::ops::RangeInclusive;

pub struct Compare {
    pub sizes: RangeInclusive<usize>,
    pub limit: Option<u64>,
    pub table: TableFormat,
}

impl Compare {
    pub fn run(&self, runner: &Runner) -> Result<Answer> {
        let progress = &runner.console.progress;
        let mut comparison = Comparison::new(self.table, self.limit);
        output::print(comparison.start())?;
        let worker = || {
            |size, outbox: &mut Outbox<SizeResults>| {
                let placed = Strategy::BACKTRACKING.map(|strategy| self.placed(size, strategy));
                outbox.send(SizeResults { size, placed }, 0)
            }
        };
        let print_line = |row: SizeResults| {
            let sizes_done = row.size - self.sizes.start() + 1;
            runner.meter().set(sizes_done as f64 / self.sizes.clone().count() as f64);
            let line = comparison.add(row);
            progress.make_way(true, || output::print(line)).or_stop()
        };
        runner.watch("comparing", Watch::ProgressAndReader, || {
            runner.meter().set(0.0);
            let sizes = self.sizes.clone();
            into_result(run_in_order(runner.threads, &progress.cancel, sizes, worker, print_line))
        })?;
        output::print(comparison.finish())?;
        Ok(Answer::Done)
    }

    fn placed(&self, size: usize, strategy: Strategy) -> QueensPlaced {
        let (mut placed, mut solutions) = (0, 0);
        _ = strategy.search(&Puzzle::empty(size), |step| {
            match step {
                Step::Place(_) => placed += 1,
                Step::Solved => solutions += 1,
                _ => {}
            }
            if placed > BUDGET || self.limit == Some(solutions) {
                Break(Stop::Enough)
            } else {
                Continue(())
            }
        });
        if placed > BUDGET { QueensPlaced::OverBudget } else { QueensPlaced::Exactly(placed) }
    }
}

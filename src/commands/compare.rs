//! Prints the effort of the backtracking strategies, side by side.

use super::Answer;
use crate::board::Puzzle;
use crate::board::step::Step;
use crate::console::output;
use crate::console::progress::Watch;
use crate::display::TableFormat;
use crate::display::comparison::{Comparison, QueensPlaced};
use crate::engine::grid::{BUDGET, Strategy};
use crate::runner::Runner;
use crate::runtime::ordered::{Outbox, run_in_order};
use crate::runtime::stop::{Stop, into_result};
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
        let searches =
            self.sizes.clone().flat_map(|size| Strategy::BACKTRACKING.map(|it| (size, it)));
        let (all, mut placed) = (searches.clone().count(), Vec::new());
        runner.watch("comparing", Watch::ProgressAndReader, || {
            let worker = || {
                |(size, strategy), outbox: &mut Outbox<QueensPlaced>| {
                    outbox.send(self.placed(size, strategy), 0)
                }
            };
            runner.meter().set(0.0);
            into_result(run_in_order(
                runner.threads,
                &runner.console.progress.cancel,
                searches,
                worker,
                |queens| {
                    placed.push(queens);
                    runner.meter().set(placed.len() as f64 / all as f64);
                    Continue(())
                },
            ))
        })?;
        let rows = self.sizes.clone().zip(placed.as_chunks().0.iter().copied()).collect();
        output::print(Comparison { rows, limit: self.limit }.write(self.table))
            .map(|()| Answer::Done)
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
        if placed > BUDGET { QueensPlaced::MoreThan(BUDGET) } else { QueensPlaced::Exactly(placed) }
    }
}

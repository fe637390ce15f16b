//! Adds the recursive calls and their returns to the steps of a search, for a trace.
//!
//! The searches don't report these themselves, which keeps them as short as a textbook's. Their steps
//! are enough: a call follows each queen that is placed, and returns just before that queen is removed.

use super::{Report, Strategy};
use crate::board::Puzzle;
use crate::board::step::{ReturnReason, Step};
use crate::runtime::stop::Flow;

/// Runs a search, and reports its calls and returns among its steps. Min-conflicts has none.
pub fn search_with_calls(strategy: Strategy, puzzle: &Puzzle, mut report: impl Report) -> Flow {
    if matches!(strategy, Strategy::MinConflicts { .. }) {
        return strategy.search(puzzle, report);
    }
    let mut stack = Vec::new();
    let mut is_call_due = true;
    // The reason that the running call would have, if it returned now.
    let mut reason = ReturnReason::NoneLeft;
    strategy.search(puzzle, |step| {
        // Pruning still belongs to the caller. The step after it is the new call's first, and shows
        // which row that call fills.
        if is_call_due && !matches!(step, Step::Prune(_)) {
            let row = match strategy {
                Strategy::FewestFirst => step.row().unwrap_or(puzzle.size() as u32),
                _ => stack.len() as u32,
            };
            stack.push(row);
            is_call_due = false;
            report(Step::Call { row })?;
        }
        match step {
            Step::Place(_) => is_call_due = true,
            Step::Solved => reason = ReturnReason::BoardIsFull,
            Step::DeadEnd { .. } | Step::WipeOut { .. } => reason = ReturnReason::DeadEnd,
            Step::Remove(_) => {
                let row = stack.pop().expect("a call follows each queen");
                report(Step::Return { row, reason })?;
                reason = ReturnReason::NoneLeft;
            }
            _ => {}
        }
        report(step)
    })?;
    report(Step::Return { row: stack[0], reason })
}

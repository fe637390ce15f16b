//! The frames of forward checking and of fewest-first. They show the options that each row has left,
//! and the call stack.

use super::{Cell, GONE, Lesson, RAY, Scene};
use crate::board::Square;
use crate::board::step::{ReturnReason, Step};
use crate::console::words::{columns, counted};
use crate::engine::grid::Strategy;

pub struct Pruning<'a>(pub &'a Scene<'a>);

impl Lesson for Pruning<'_> {
    fn heading(&self) -> &'static str {
        "calls, and options (.)"
    }

    fn cell(&self, square: Square) -> Option<Cell> {
        let puzzle = self.0.puzzle;
        let is_wiped_out = self.0.step() == Some(Step::WipeOut { row: square.row });
        if is_wiped_out || self.0.has_queen(square) || puzzle.is_blocked(square) {
            None
        } else if !puzzle.allows(square) {
            Some((' ', GONE))
        } else if self.is_just_pruned(square) {
            Some(('-', RAY))
        } else {
            (!self.is_option(square)).then_some((' ', GONE))
        }
    }

    /// The text beside a row. It names the recursive call that is filling the row, or else gives
    /// the row's number of safe squares.
    fn note(&self, row: u32) -> String {
        let Scene { puzzle, base, now, .. } = self.0;
        let state = match (self.0.step(), now.position.queen_in(row)) {
            (Some(Step::WipeOut { row: dead }), _) if dead == row => return "0 < wiped out".into(),
            (Some(Step::Call { row: called }), _) if called == row => "starts <".into(),
            (Some(Step::Return { row: returning, .. }), _) if returning == row => {
                "returns <".into()
            }
            (Some(Step::Solved), None) => "prints <".into(),
            (Some(Step::Choose { row: chosen }), _) if chosen == row => {
                format!("{} <", counted(self.options(row) as u128, "option"))
            }
            (Some(Step::Place(at) | Step::Remove(at)), _) if at.row == row => {
                format!("column {} <", at.column + base)
            }
            (_, Some(queen)) => format!("column {}", queen.column + base),
            _ if row as usize == puzzle.size() => return String::new(),
            _ => return self.options(row).to_string(),
        };
        format!("{}: {state}", self.call(row))
    }

    /// Lists the waiting calls in the order in which they were made. The board alone doesn't show
    /// that order, since the rows need not be filled from the top down.
    fn footnote(&self) -> String {
        let calls = &self.0.now.position.calls;
        if calls.is_empty() {
            String::new()
        } else {
            format!("stack: {}", columns(calls, self.0.base))
        }
    }

    fn caption(&self, step: Step) -> String {
        let Scene { puzzle, base, now, .. } = self.0;
        match step {
            Step::Call { row } => match now.position.queens.last() {
                Some(queen) => {
                    format!("call {}, while {} waits", self.call(row), self.call(queen.row))
                }
                None => format!("call {}: the search begins", self.call(row)),
            },
            Step::Choose { row } => format!("row {} is next: {}", row + base, self.why_chosen(row)),
            Step::Place(square) => {
                let all = (0..puzzle.size() as u32).flat_map(|row| puzzle.allowed_in(row));
                let pruned =
                    counted(all.filter(|&it| self.is_just_pruned(it)).count() as u128, "option");
                format!("place a queen at {}, and prune {pruned} (-)", self.0.name(square))
            }
            Step::WipeOut { row } if now.position.queens.is_empty() => {
                format!("row {} has no option at all", row + base)
            }
            Step::WipeOut { row } => format!("dead end: row {} is wiped out", row + base),
            Step::Return { row, reason } => {
                let reason = match reason {
                    ReturnReason::BoardIsFull => "the board is full",
                    ReturnReason::DeadEnd => "a dead end, since a row has no option",
                    ReturnReason::NoneLeft => "it has tried every option",
                };
                format!("{} returns: {reason}", self.call(row))
            }
            Step::Remove(square) => {
                format!(
                    "undo: remove the queen at {}, and restore what it pruned",
                    self.0.name(square)
                )
            }
            _ => String::new(),
        }
    }

    fn code(&self, step: Option<Step>) -> (Vec<String>, Option<usize>) {
        let is_fewest_first = self.0.strategy == Strategy::FewestFirst;
        let code = [
            "fill(row):",
            "  if a row has no option:",
            "    return",
            "  if the board is full:",
            "    print it, and return",
            if is_fewest_first {
                "  row is the tightest one"
            } else {
                "  row is the top empty one"
            },
            "  for each of its options:",
            "    place a queen; prune",
            "    fill(the next row)",
            "    remove it; restore",
            "  return",
        ];
        let current = step.map(|step| match step {
            Step::WipeOut { .. } => 1,
            Step::Return { reason: ReturnReason::DeadEnd, .. } => 2,
            Step::Solved | Step::Return { reason: ReturnReason::BoardIsFull, .. } => 4,
            Step::Choose { .. } => 5,
            Step::Place(_) => 7,
            Step::Call { .. } if !self.0.now.position.queens.is_empty() => 8,
            Step::Remove(_) => 9,
            Step::Return { .. } => 10,
            _ => 0,
        });
        (code.map(String::from).into(), current)
    }
}

impl Pruning<'_> {
    /// The name of the call that fills a row.
    fn call(&self, row: u32) -> String {
        format!("fill({})", row + self.0.base)
    }

    fn why_chosen(&self, row: u32) -> String {
        let fewest = self.options(row);
        let mut later_rows = row + 1..self.0.puzzle.size() as u32;
        if self.0.strategy != Strategy::FewestFirst {
            "it is the top empty one".into()
        } else if later_rows.any(|other| self.options(other) == fewest) {
            format!("the top one with the fewest options, {fewest}")
        } else {
            format!("it has the fewest options, {fewest}")
        }
    }

    fn is_option(&self, square: Square) -> bool {
        let position = &self.0.now.position;
        position.queen_in(square.row).is_none() && position.attackers(square).next().is_none()
    }

    fn options(&self, row: u32) -> usize {
        self.0.puzzle.allowed_in(row).filter(|&square| self.is_option(square)).count()
    }

    fn is_just_pruned(&self, square: Square) -> bool {
        let now = &self.0.now;
        now.position.queen_in(square.row).is_none()
            && now
                .position
                .attackers(square)
                .next()
                .is_some_and(|first| self.0.step() == Some(Step::Place(first)))
    }
}

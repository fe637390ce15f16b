//! One frame of the animation: the board, a note beside each row, a caption and the counts. Each
//! kind of cell has its own character, so it all reads without colour.

mod pruning;
mod repair;
mod textbook;

use super::board::paint;
use super::stats;
use crate::backtrack::{BLOCKED, BORDER, QUEEN};
use crate::board::step::{Position, Step};
use crate::board::{Puzzle, Square};
use crate::console::words::{columns, counted, pair};
use crate::engine::grid::Strategy;
use crate::engine::grid::effort::StepCounts;

const TRIED: &str = "\x1b[0;1;38;5;16;48;5;220m";
const PLACED: &str = "\x1b[0;1;38;5;231;48;5;28m";
const RAY: &str = "\x1b[0;1;38;5;24;48;5;153m";
const DEAD: &str = "\x1b[0;1;38;5;124;48;5;217m";

pub struct Scene<'a> {
    pub puzzle: &'a Puzzle,
    pub strategy: Strategy,
    /// What numbers count from.
    pub base: u32,
    pub color: bool,
    pub now: Moment,
}

/// The search, just after some step.
#[derive(Clone, Default)]
pub struct Moment {
    pub position: Position,
    /// `None` at the end.
    pub step: Option<Step>,
    pub counts: StepCounts,
}

/// A character, and its colours.
type Cell = (char, &'static str);

/// What sets a strategy's frames apart.
trait Lesson {
    /// Over the notes.
    fn heading(&self) -> &'static str;

    /// `None` for the usual one.
    fn cell(&self, square: Square) -> Option<Cell>;

    /// Beside a row, or the border below the last.
    fn note(&self, row: u32) -> String;

    /// In 60 columns at most, for any step but `Solved`.
    fn caption(&self, step: Step) -> String;
}

impl Scene<'_> {
    /// The columns and lines that `lines` may take.
    pub fn extent(&self) -> (usize, usize) {
        let size = self.puzzle.size();
        ((2 * size + 40).max(3 * size + 10).max(60), size + 5)
    }

    pub fn lines(&self) -> Vec<String> {
        let lesson: &dyn Lesson = match self.strategy {
            Strategy::Textbook => &textbook::Textbook(self),
            Strategy::ForwardChecking | Strategy::FewestFirst => &pruning::Pruning(self),
            Strategy::MinConflicts { .. } => &repair::Repair(self),
        };
        let (size, counts) = (self.puzzle.size() as u32, &self.now.counts);
        let edge = self.painted(paint::DIM, &format!("{BORDER} "));
        let border = edge.repeat(size as usize + 2);
        let mut lines = vec![format!("   {border}  {}", lesson.heading())];
        for row in 0..size {
            let cells: String =
                (0..size).map(|column| self.cell(lesson, Square { row, column })).collect();
            lines.push(format!("{:>2} {edge}{cells}{edge}  {}", row + self.base, lesson.note(row)));
        }
        let caption = match self.now.step {
            None => format!(
                "the end: {} found {}",
                self.strategy.name(),
                counted(counts.solutions.into(), "solution")
            ),
            Some(Step::Solved) => {
                format!("solution: {}", columns(&self.now.position.solution(), self.base))
            }
            Some(step) => lesson.caption(step),
        };
        let last = format!("   {border}  {}", lesson.note(size));
        lines.extend([last, String::new(), caption, stats::totals(self.strategy, counts)]);
        lines
    }

    fn cell(&self, lesson: &dyn Lesson, square: Square) -> String {
        let has_queen = self.has_queen(square);
        let (mark, code) = lesson.cell(square).unwrap_or_else(|| match self.now.step {
            Some(Step::Place(placed)) if placed == square => (QUEEN, PLACED),
            Some(Step::Remove(left) | Step::Move { from: left, .. }) if left == square => {
                ('o', TRIED)
            }
            Some(Step::DeadEnd { row } | Step::WipeOut { row }) if row == square.row => ('=', DEAD),
            Some(Step::Solved) if has_queen => (QUEEN, PLACED),
            _ if self.puzzle.is_given(square) => (QUEEN, paint::GIVEN),
            _ if has_queen => (QUEEN, paint::QUEEN),
            _ if !self.puzzle.allows(square) => (BLOCKED, paint::BLOCKED),
            _ => ('.', paint::free(square)),
        });
        // A number hides the queen, which moves aside.
        let beside = if has_queen && mark.is_alphanumeric() { QUEEN } else { ' ' };
        self.painted(code, &format!("{mark}{beside}"))
    }

    fn has_queen(&self, square: Square) -> bool {
        self.now.position.queens.contains(&square)
    }

    /// The row that the step is about.
    fn focus(&self) -> Option<u32> {
        self.now.step?.row()
    }

    fn name(&self, square: Square) -> String {
        pair(square, self.base)
    }

    fn painted(&self, code: &str, text: &str) -> String {
        if self.color { format!("{code}{text}{}", paint::RESET) } else { text.to_owned() }
    }
}

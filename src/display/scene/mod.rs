//! Draws one frame of the animation: the board, a note beside each row, the pseudocode, a caption and
//! the counts.
//!
//! This file has what all strategies share, and each strategy's own parts are in a [`Lesson`]. Every
//! kind of cell has a character of its own, so that a frame can be read without colour.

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
const GONE: &str = "\x1b[0;38;5;240;48;5;245m";

/// The width of the notes, and of the pseudocode, in terminal columns. It is chosen so that a frame
/// of size 8 is 80 columns wide.
const NOTE_WIDTH: usize = 27;
const CODE_WIDTH: usize = 28;

pub struct Scene<'a> {
    pub puzzle: &'a Puzzle,
    pub strategy: Strategy,
    /// The number of the first row and column: 0 or 1.
    pub base: u32,
    pub color: bool,
    pub now: Moment,
}

/// The state of the search that one frame shows.
#[derive(Clone, Default)]
pub struct Moment {
    pub position: Position,
    pub phase: Phase,
    pub counts: StepCounts,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Phase {
    #[default]
    Start,
    After(Step),
    End,
}

/// A character, and the escape code of its colours.
type Cell = (char, &'static str);

/// The parts of a frame that differ between the strategies.
trait Lesson {
    /// The heading above the notes.
    fn heading(&self) -> &'static str;

    /// How to draw a square, or `None` to draw it as every strategy does.
    fn cell(&self, square: Square) -> Option<Cell>;

    /// The text to show beside a row of the board. A `row` equal to the size stands for the bottom
    /// border.
    fn note(&self, row: u32) -> String;

    /// A line to go directly under the board.
    fn footnote(&self) -> String {
        String::new()
    }

    /// Says what a step did, in at most 60 columns. It is not called for `Solved`.
    fn caption(&self, step: Step) -> String;

    /// The algorithm as pseudocode, and the index of the line that a step has just run.
    fn code(&self, _step: Option<Step>) -> (Vec<String>, Option<usize>) {
        (Vec::new(), None)
    }
}

impl Scene<'_> {
    /// The columns and lines that a frame needs, without its pseudocode.
    pub fn extent(&self) -> (usize, usize) {
        let size = self.puzzle.size();
        ((2 * size + 40).max(3 * size + 10).max(60), size + 5)
    }

    /// The step that the frame shows. The first and the last frame have none.
    pub fn step(&self) -> Option<Step> {
        match self.now.phase {
            Phase::After(step) => Some(step),
            Phase::Start | Phase::End => None,
        }
    }

    /// The lines of the frame. The pseudocode is left out unless it fits in this many columns and lines.
    pub fn lines(&self, (columns, height): (usize, usize)) -> Vec<String> {
        /// The number of lines below the board: one each for the footnote, the caption and the
        /// counts.
        const LINES_BELOW: usize = 3;
        let lesson: &dyn Lesson = match self.strategy {
            Strategy::Textbook => &textbook::Textbook(self),
            Strategy::ForwardChecking | Strategy::FewestFirst => &pruning::Pruning(self),
            Strategy::MinConflicts { .. } => &repair::Repair(self),
        };
        let mut lines = self.board_and_notes(lesson);
        let code_column = self.board_width() + NOTE_WIDTH;
        let (code, current) = lesson.code(self.step());
        if code_column + CODE_WIDTH <= columns && code.len() + LINES_BELOW <= height {
            lines.resize(lines.len().max(code.len()), " ".repeat(code_column));
            for (index, (line, code)) in lines.iter_mut().zip(code).enumerate() {
                let is_current = current == Some(index);
                *line += &if is_current {
                    self.painted(TRIED, &format!("> {code}"))
                } else {
                    format!("  {code}")
                };
            }
        }
        let counts = stats::totals(self.strategy, &self.now.counts);
        let below: [String; LINES_BELOW] = [lesson.footnote(), self.caption(lesson), counts];
        lines.into_iter().chain(below).map(|line| line.trim_end().to_owned()).collect()
    }

    /// The width of one row of the board, in terminal columns. It includes the row's number, its
    /// border, and the gap before its note.
    fn board_width(&self) -> usize {
        3 + 2 * (self.puzzle.size() + 2) + 2
    }

    fn board_and_notes(&self, lesson: &dyn Lesson) -> Vec<String> {
        let size = self.puzzle.size() as u32;
        let edge = self.painted(paint::DIM, &format!("{BORDER} "));
        let border = format!("   {}", edge.repeat(size as usize + 2));
        let with_note = |board: &str, note: &str| format!("{board}  {note:NOTE_WIDTH$}");
        let mut lines = vec![with_note(&border, lesson.heading())];
        for row in 0..size {
            let cells: String =
                (0..size).map(|column| self.cell(lesson, Square { row, column })).collect();
            lines.push(with_note(
                &format!("{:>2} {edge}{cells}{edge}", row + self.base),
                &lesson.note(row),
            ));
        }
        lines.push(with_note(&border, &lesson.note(size)));
        lines
    }

    fn caption(&self, lesson: &dyn Lesson) -> String {
        let (strategy, Moment { position, phase, counts }) = (self.strategy.name(), &self.now);
        match *phase {
            Phase::Start => format!("the start: {strategy} has placed no queen yet"),
            Phase::After(Step::Solved) => {
                format!("solution: {}", columns(&position.solution(), self.base))
            }
            Phase::After(step) => lesson.caption(step),
            Phase::End => format!(
                "the end: {strategy} found {}",
                counted(counts.solutions.into(), "solution")
            ),
        }
    }

    fn cell(&self, lesson: &dyn Lesson, square: Square) -> String {
        let has_queen = self.has_queen(square);
        let (mark, code) = lesson.cell(square).unwrap_or_else(|| match self.step() {
            Some(Step::Place(placed)) if placed == square => (QUEEN, PLACED),
            Some(Step::Remove(left) | Step::Move { from: left, .. }) if left == square => {
                ('o', TRIED)
            }
            Some(Step::WipeOut { row }) if row == square.row => ('=', DEAD),
            Some(Step::Solved) if has_queen => (QUEEN, PLACED),
            _ if self.puzzle.is_given(square) => (QUEEN, paint::GIVEN),
            _ if has_queen => (QUEEN, paint::QUEEN),
            _ if self.puzzle.is_blocked(square) => (BLOCKED, paint::BLOCKED),
            _ => ('.', paint::free(square)),
        });
        // A number would hide the queen, so the queen is drawn beside it.
        let beside = if has_queen && mark.is_alphanumeric() { QUEEN } else { ' ' };
        self.painted(code, &format!("{mark}{beside}"))
    }

    fn has_queen(&self, square: Square) -> bool {
        self.now.position.queens.contains(&square)
    }

    /// The first given queen that attacks a square which is not blocked.
    fn given_attacker(&self, square: Square) -> Option<Square> {
        let attacker = self.puzzle.queens().iter().copied().find(|queen| queen.attacks(square));
        attacker.filter(|_| !self.puzzle.is_blocked(square))
    }

    fn name(&self, square: Square) -> String {
        pair(square, self.base)
    }

    fn painted(&self, code: &str, text: &str) -> String {
        if self.color { format!("{code}{text}{}", paint::RESET) } else { text.to_owned() }
    }
}

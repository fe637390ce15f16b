//! Draws the picture of min-conflicts. That search has no tree, so the picture has one board for
//! the start, and one after each move.

use super::art::{self, Anchor};
use crate::board::step::{Position, Step};
use crate::board::{Puzzle, attacks};
use crate::console::words::pair;
use std::collections::VecDeque;

/// The number of boards in a row of the picture. Four such rows fit on a slide, and a longer run
/// shows only its last boards.
const ACROSS: usize = 8;
const MOST_BOARDS: usize = 4 * ACROSS;

pub struct Moves<'a> {
    puzzle: &'a Puzzle,
    base: u32,
    /// The boards to draw, each with its label.
    boards: VecDeque<(String, Position)>,
}

impl<'a> Moves<'a> {
    pub fn new(puzzle: &'a Puzzle, base: u32) -> Self {
        Self { puzzle, base, boards: VecDeque::new() }
    }

    /// Adds a board if the step has made a new one. `moves` is the number of moves so far,
    /// including this step.
    pub fn note(&mut self, position: &Position, step: Step, moves: u64) {
        let label = match step {
            Step::Place(_) if position.queens.len() == self.puzzle.size() => "start".into(),
            Step::WipeOut { .. } => "no start".into(),
            Step::Move { to, .. } => {
                format!("{moves}: {}", pair(to, self.base))
            }
            _ => return,
        };
        self.boards.push_back((label, position.clone()));
        self.boards.drain(..self.boards.len().saturating_sub(MOST_BOARDS));
    }

    pub fn draw(&self) -> String {
        let (size, side) = (self.puzzle.size(), self.puzzle.size() as f64);
        let pitch = [1.25 * side, 1.45 * side];
        let board = |(place, (label, position)): (usize, &(String, Position))| {
            let x = 0.25 * side + pitch[0] * (place % ACROSS) as f64;
            let y = 0.4 * side + pitch[1] * (place / ACROSS) as f64;
            let queens = &position.queens;
            format!(
                "<g transform=\"translate({x:.2} {y:.2})\"><title>{label}</title><use xlink:href=\"#board\"/>{}{}</g>\n",
                art::pieces(self.puzzle, queens.iter().copied(), &attacks(size, queens)),
                art::label(label, Anchor::Middle, [side / 2.0, -0.25 * side], 0.11 * side),
            )
        };
        let boards = self.boards.len();
        art::document(
            &format!("The moves of min-conflicts on the {size}-queens puzzle"),
            [
                0.2 * side + pitch[0] * boards.min(ACROSS) as f64,
                0.1 * side + pitch[1] * boards.div_ceil(ACROSS) as f64,
            ],
            (140.0 / side).max(10.0),
            &format!(
                r#"<g id="board">{}{}</g>"#,
                art::board(self.puzzle),
                art::numbers(size, self.base)
            ),
            &self.boards.iter().enumerate().map(board).collect::<String>(),
        )
    }
}

//! The frames of min-conflicts. They show which queens are attacked, and the conflicts along the row
//! that is being repaired.

use super::{Cell, GONE, Lesson, PLACED, RAY, Scene, TRIED};
use crate::board::Square;
use crate::board::step::Step;
use crate::display::board::paint;

pub struct Repair<'a>(pub &'a Scene<'a>);

impl Lesson for Repair<'_> {
    fn heading(&self) -> &'static str {
        "conflicts of each queen"
    }

    fn cell(&self, square: Square) -> Option<Cell> {
        let (scene, conflicts) = (self.0, self.conflicts(square));
        match scene.step() {
            Some(Step::Choose { row } | Step::Stay(Square { row, .. }))
                if row == square.row && scene.puzzle.allows(square) =>
            {
                // The numbers above 9 are drawn as letters.
                let digit = char::from_digit(conflicts as u32, 36)?;
                Some((digit, if conflicts == self.fewest(row) { TRIED } else { RAY }))
            }
            _ if scene.has_queen(square) && conflicts > 0 => Some(('!', paint::ATTACKER)),
            Some(Step::Move { to, .. }) if to == square => Some(('*', PLACED)),
            _ if scene.given_attacker(square).is_some() => Some((' ', GONE)),
            _ => None,
        }
    }

    fn note(&self, row: u32) -> String {
        let Some(queen) = self.0.now.position.queen_in(row) else { return String::new() };
        format!(
            "{}{}",
            self.conflicts(queen),
            if self.0.step().and_then(Step::row) == Some(row) { " <" } else { "" }
        )
    }

    fn caption(&self, step: Step) -> String {
        let (at, base) = (|square| self.0.name(square), self.0.base);
        match step {
            Step::Place(square) => {
                format!("start with a queen anywhere in each row: {}", at(square))
            }
            Step::Choose { row } => {
                format!("repair row {}: each square shows its conflicts", row + base)
            }
            Step::Move { from, to } => {
                format!(
                    "move from {} to {}, with the fewest conflicts: {}",
                    at(from),
                    at(to),
                    self.conflicts(to)
                )
            }
            Step::Stay(square) => format!("{} has the fewest conflicts already: stay", at(square)),
            Step::Remove(_) => "stuck for too long: clear the board, and start again".into(),
            Step::WipeOut { row } => format!("row {} has no free square", row + base),
            Step::GiveUp => "the moves are used up: give up".into(),
            _ => String::new(),
        }
    }
}

impl Repair<'_> {
    fn conflicts(&self, square: Square) -> usize {
        self.0.now.position.attackers(square).count()
    }

    fn fewest(&self, row: u32) -> usize {
        self.0.puzzle.allowed_in(row).map(|square| self.conflicts(square)).min().unwrap_or(0)
    }
}

//! Forward checking and fewest-first: the options that each row has left.

use super::{Cell, Lesson, RAY, Scene};
use crate::board::Square;
use crate::board::step::Step;
use crate::console::words::counted;
use crate::engine::grid::Strategy;

const GONE: &str = "\x1b[0;38;5;240;48;5;245m";

pub struct Pruning<'a>(pub &'a Scene<'a>);

impl Lesson for Pruning<'_> {
    fn heading(&self) -> &'static str {
        "options (.) left"
    }

    fn cell(&self, square: Square) -> Option<Cell> {
        let Scene { puzzle, now, .. } = self.0;
        let is_wiped_out = now.step == Some(Step::WipeOut { row: square.row });
        if is_wiped_out || self.0.has_queen(square) || !puzzle.allows(square) {
            None
        } else if self.is_just_taken(square) {
            Some(('-', RAY))
        } else {
            (!self.is_option(square)).then_some((' ', GONE))
        }
    }

    fn note(&self, row: u32) -> String {
        let Scene { puzzle, now, .. } = self.0;
        if let Some(place) = now.position.queens.iter().position(|queen| queen.row == row) {
            return format!("(queen {})", place + 1);
        }
        match now.step {
            _ if row as usize == puzzle.size() => String::new(),
            Some(Step::WipeOut { row: dead }) if dead == row => "0 < wiped out".into(),
            Some(Step::Choose { row: next }) if next == row => {
                format!("{} < next", self.options(row))
            }
            _ => self.options(row).to_string(),
        }
    }

    fn caption(&self, step: Step) -> String {
        let Scene { puzzle, strategy, base, now, .. } = self.0;
        match step {
            Step::Choose { row } if *strategy == Strategy::FewestFirst => {
                let (fewest, number) = (self.options(row), row + base);
                let later = row + 1..puzzle.size() as u32;
                if later.into_iter().any(|other| self.options(other) == fewest) {
                    format!("row {number} is next: the top one with the fewest options, {fewest}")
                } else {
                    format!("row {number} is next: it has the fewest options, {fewest}")
                }
            }
            Step::Choose { row } => format!("row {} is next: it is the top empty one", row + base),
            Step::Place(square) => {
                let all = (0..puzzle.size() as u32).flat_map(|row| puzzle.allowed_in(row));
                let taken =
                    counted(all.filter(|&it| self.is_just_taken(it)).count() as u128, "option");
                format!("a queen on {} takes {taken} (-) from other rows", self.0.name(square))
            }
            Step::WipeOut { row } if now.position.queens.is_empty() => {
                format!("row {} has no option at all", row + base)
            }
            Step::WipeOut { row } => format!("dead end: row {} is wiped out", row + base),
            Step::Remove(square) => {
                format!("take the queen off {}, and give back what it took", self.0.name(square))
            }
            _ => String::new(),
        }
    }
}

impl Pruning<'_> {
    fn is_option(&self, square: Square) -> bool {
        let position = &self.0.now.position;
        position.queen_in(square.row).is_none() && position.attackers(square).next().is_none()
    }

    fn options(&self, row: u32) -> usize {
        self.0.puzzle.allowed_in(row).filter(|&square| self.is_option(square)).count()
    }

    fn is_just_taken(&self, square: Square) -> bool {
        let now = &self.0.now;
        now.position.queen_in(square.row).is_none()
            && now
                .position
                .attackers(square)
                .next()
                .is_some_and(|first| now.step == Some(Step::Place(first)))
    }
}

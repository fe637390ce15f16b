//! The textbook search: the square under test, its three rays, and the stack of calls.

use super::{Cell, Lesson, RAY, Scene, TRIED};
use crate::board::Square;
use crate::board::step::Step;
use crate::display::board::paint;

pub struct Textbook<'a>(pub &'a Scene<'a>);

impl Lesson for Textbook<'_> {
    fn heading(&self) -> &'static str {
        "call stack"
    }

    fn cell(&self, square: Square) -> Option<Cell> {
        match self.0.now.step? {
            Step::Attacked { by, .. } if by == square => Some(('!', paint::ATTACKER)),
            Step::Attacked { square: tried, .. } | Step::Blocked(tried) if tried == square => {
                Some(('?', TRIED))
            }
            Step::Attacked { square: from, .. } | Step::Place(from) => {
                Some((self.ray(from, square)?, RAY))
            }
            _ => None,
        }
    }

    fn note(&self, row: u32) -> String {
        let Scene { puzzle, base, now, .. } = self.0;
        let state = match (now.step, now.position.queen_in(row)) {
            (Some(Step::Solved), _) if row as usize == puzzle.size() => "the board is full".into(),
            (Some(Step::DeadEnd { row: dead }), _) if dead == row => "no safe square <".into(),
            (
                Some(
                    Step::Place(at)
                    | Step::Remove(at)
                    | Step::Blocked(at)
                    | Step::Attacked { square: at, .. },
                ),
                _,
            ) if at.row == row => format!("at column {} <", at.column + base),
            (_, Some(queen)) => format!("at column {}", queen.column + base),
            (_, None) => return String::new(),
        };
        format!("fill_from({}): {state}", row + base)
    }

    fn caption(&self, step: Step) -> String {
        let at = |square| self.0.name(square);
        match step {
            Step::Place(square) => {
                format!("{} is safe: place a queen, and call the next row", at(square))
            }
            Step::Attacked { square, by } => {
                format!("{} is refused by the queen at {} (!)", at(square), at(by))
            }
            Step::Blocked(square) => format!("{} is blocked", at(square)),
            Step::DeadEnd { row } => {
                format!("dead end: row {} has no safe square", row + self.0.base)
            }
            Step::Remove(square) => format!("the call returned: take the queen off {}", at(square)),
            _ => String::new(),
        }
    }
}

impl Textbook<'_> {
    /// The three rays run up from the tested square, each to the first queen or to the border.
    fn ray(&self, from: Square, square: Square) -> Option<char> {
        let up = from.row.checked_sub(square.row).filter(|&up| up > 0)?;
        let along = |sideways: i32, steps: u32| {
            let column = from.column.checked_add_signed(sideways * steps as i32)?;
            Some(Square { row: from.row - steps, column })
        };
        let rays = [(-1, '\\'), (0, '|'), (1, '/')];
        let (sideways, ray) =
            rays.into_iter().find(|&(sideways, _)| along(sideways, up) == Some(square))?;
        let mut way = (1..=up).filter_map(|steps| along(sideways, steps));
        (!self.0.puzzle.is_given(square) && !way.any(|square| self.0.has_queen(square)))
            .then_some(ray)
    }
}

//! The frames of the textbook search. They show the square under test, the three walks up from it,
//! and the call stack.

use super::{Cell, DEAD, Lesson, RAY, Scene, TRIED};
use crate::board::Square;
use crate::board::step::{ReturnReason, Step};
use crate::display::board::paint;

pub struct Textbook<'a>(pub &'a Scene<'a>);

impl Lesson for Textbook<'_> {
    fn heading(&self) -> &'static str {
        "call stack"
    }

    fn cell(&self, square: Square) -> Option<Cell> {
        match self.0.step()? {
            Step::Attacked { by, .. } if by == square => Some(('!', paint::ATTACKER)),
            Step::Blocked(tried) if self.0.given_attacker(tried) == Some(square) => {
                Some(('!', paint::ATTACKER))
            }
            Step::Attacked { square: tried, .. } | Step::Blocked(tried) if tried == square => {
                Some(('?', TRIED))
            }
            Step::Attacked { square: from, .. } | Step::Place(from) => {
                Some((self.ray(from, square)?, RAY))
            }
            Step::Return { row, reason: ReturnReason::DeadEnd } if row == square.row => {
                Some(('=', DEAD))
            }
            _ => None,
        }
    }

    /// The text beside a row, which names the recursive call that is filling it. The running call
    /// has an arrow.
    fn note(&self, row: u32) -> String {
        let Scene { base, now, .. } = self.0;
        let state = match (self.0.step(), now.position.queen_in(row)) {
            (Some(Step::Call { row: called }), _) if called == row => "starts <".into(),
            (Some(Step::Return { row: returning, .. }), _) if returning == row => {
                "returns <".into()
            }
            (Some(Step::Solved), None) => "prints <".into(),
            (
                Some(
                    Step::Place(at)
                    | Step::Remove(at)
                    | Step::Blocked(at)
                    | Step::Attacked { square: at, .. },
                ),
                _,
            ) if at.row == row => format!("column {} <", at.column + base),
            (_, Some(queen)) => format!("column {}", queen.column + base),
            (_, None) => return String::new(),
        };
        format!("{}: {state}", self.call(row))
    }

    fn caption(&self, step: Step) -> String {
        let at = |square| self.0.name(square);
        match step {
            Step::Call { row: 0 } => {
                format!("call {}: the search begins with the top row", self.call(0))
            }
            Step::Call { row } => {
                format!("call {}, while {} waits", self.call(row), self.call(row - 1))
            }
            Step::Place(square) => format!("{} is safe: place a queen", at(square)),
            Step::Attacked { square, by } => {
                format!("reject {}: the queen at {} (!) attacks it", at(square), at(by))
            }
            Step::Blocked(square) => match self.0.given_attacker(square) {
                Some(by) => {
                    format!("reject {}: the given queen at {} (!) attacks it", at(square), at(by))
                }
                None => format!("reject {}: it is blocked", at(square)),
            },
            Step::Return { row, reason } => {
                let reason = match reason {
                    ReturnReason::BoardIsFull => "the board is full",
                    ReturnReason::DeadEnd => "a dead end, with no safe square",
                    ReturnReason::NoneLeft => "it has tried every column",
                };
                format!("{} returns: {reason}", self.call(row))
            }
            Step::Remove(square) => format!(
                "back in {}, undo: remove the queen at {}",
                self.call(square.row),
                at(square)
            ),
            _ => String::new(),
        }
    }

    fn code(&self, step: Option<Step>) -> (Vec<String>, Option<usize>) {
        let last_row = self.0.puzzle.size() as u32 - 1 + self.0.base;
        let code = [
            "fill_from(row):",
            &format!("  if row > {last_row}:"),
            "    print the board",
            "    return",
            "  for each column:",
            "    if the square is safe:",
            "      place a queen",
            "      fill_from(row + 1)",
            "      remove the queen",
            "  return",
        ];
        let current = step.map(|step| match step {
            Step::Solved => 2,
            Step::Return { reason: ReturnReason::BoardIsFull, .. } => 3,
            Step::Attacked { .. } | Step::Blocked(_) => 5,
            Step::Place(_) => 6,
            Step::Call { row: 1.. } => 7,
            Step::Remove(_) => 8,
            Step::Return { .. } => 9,
            _ => 0,
        });
        (code.map(String::from).into(), current)
    }
}

impl Textbook<'_> {
    /// The name of the call that fills a row.
    fn call(&self, row: u32) -> String {
        format!("fill_from({})", row + self.0.base)
    }

    /// The mark for a square on one of the three walks up from the tested square. Each walk ends at the
    /// first queen, or at the border.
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

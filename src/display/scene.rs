//! One frame of the animation: the board, the stack of calls beside it, and the counts below.

use super::format::paint;
use super::words::columns;
use crate::board::{Puzzle, Square};
use crate::engine::grid::backtrack::{BLOCKED, BORDER, Grid, QUEEN, Step};

const TRIED: &str = "\x1b[0;1;38;5;16;48;5;220m";
const PLACED: &str = "\x1b[0;1;38;5;231;48;5;28m";
const RAY: &str = "\x1b[0;1;38;5;24;48;5;153m";

pub struct Scene<'a> {
    puzzle: &'a Puzzle,
    /// What numbers count from.
    base: u32,
    color: bool,
    pub now: Moment,
}

/// The search, just after some step.
#[derive(Clone, Default)]
pub struct Moment {
    queens: Vec<u32>,
    pub step: Option<Step>,
    tests: u64,
    placements: u64,
    solutions: u64,
}

impl Moment {
    pub fn next(&self, grid: &Grid, step: Step) -> Self {
        Self {
            queens: grid.queens(),
            step: Some(step),
            tests: self.tests + u64::from(!matches!(step, Step::Remove(_) | Step::Solved)),
            placements: self.placements + u64::from(matches!(step, Step::Place(_))),
            solutions: self.solutions + u64::from(step == Step::Solved),
        }
    }
}

impl<'a> Scene<'a> {
    pub fn new(puzzle: &'a Puzzle, base: u32, color: bool) -> Self {
        Self { puzzle, base, color, now: Moment::default() }
    }

    /// The columns and lines that `lines` may take.
    pub fn extent(&self) -> (usize, usize) {
        let size = self.puzzle.size();
        ((2 * size + 40).max(3 * size + 10).max(60), size + 5)
    }

    pub fn lines(&self) -> Vec<String> {
        let size = self.puzzle.size();
        let border = self.painted(paint::DIM, &format!("{BORDER} ").repeat(size + 2));
        let mut lines = vec![format!("   {border}  call stack")];
        for row in 0..size {
            let edge = self.painted(paint::DIM, &format!("{BORDER} "));
            let cells: String =
                (0..size).map(|column| self.cell(Square::new(row, column))).collect();
            lines.push(format!(
                "{:>2} {edge}{cells}{edge}  {}",
                row as u32 + self.base,
                self.call(row as u32)
            ));
        }
        let last_call = format!("fill_from({}): the board is full", size as u32 + self.base);
        lines.push(format!(
            "   {border}  {}",
            if self.now.step == Some(Step::Solved) { &last_call } else { "" }
        ));
        let counts = format!(
            "tests {}   placements {}   solutions {}",
            self.now.tests, self.now.placements, self.now.solutions
        );
        lines.extend([String::new(), self.caption(), counts]);
        lines
    }

    fn focus(&self) -> Option<Square> {
        match self.now.step? {
            Step::Place(square)
            | Step::Attacked { square, .. }
            | Step::Blocked(square)
            | Step::Remove(square) => Some(square),
            Step::Solved => None,
        }
    }

    /// Each kind of cell has its own character too, so the picture works without colour.
    fn cell(&self, square: Square) -> String {
        let has_queen = self.now.queens.get(square.row as usize) == Some(&square.column);
        let (mark, code) = match self.now.step {
            Some(Step::Attacked { by, .. }) if by == square => ('!', paint::ATTACKER),
            Some(Step::Place(placed)) if placed == square => (QUEEN, PLACED),
            Some(Step::Remove(removed)) if removed == square => ('o', TRIED),
            Some(Step::Solved) if has_queen => (QUEEN, PLACED),
            _ if self.focus() == Some(square) => ('?', TRIED),
            _ if self.puzzle.is_given(square) => (QUEEN, paint::GIVEN),
            _ if has_queen => (QUEEN, paint::QUEEN),
            _ => match self.ray_through(square) {
                Some(ray) => (ray, RAY),
                None if !self.puzzle.allows(square) => (BLOCKED, paint::BLOCKED),
                None => ('.', paint::FREE[(square.row + square.column) as usize % 2]),
            },
        };
        self.painted(code, &format!("{mark} "))
    }

    /// The three rays run up from the tested square, each to the first queen or to the border.
    fn ray_through(&self, square: Square) -> Option<char> {
        let (Step::Place(from) | Step::Attacked { square: from, .. }) = self.now.step? else {
            return None;
        };
        let up = i64::from(from.row.checked_sub(square.row).filter(|&up| up > 0)?);
        let across = i64::from(square.column) - i64::from(from.column);
        let (sideways, ray) = [(-1, '\\'), (0, '|'), (1, '/')]
            .into_iter()
            .find(|(sideways, _)| sideways * up == across)?;
        let meets_queen = |steps: i64| {
            i64::from(self.now.queens[from.row as usize - steps as usize])
                == i64::from(from.column) + sideways * steps
        };
        (!(1..up).any(meets_queen)).then_some(ray)
    }

    fn call(&self, row: u32) -> String {
        let state = match (
            self.focus().filter(|focus| focus.row == row),
            self.now.queens.get(row as usize),
        ) {
            (Some(focus), _) => format!("at column {} <", focus.column + self.base),
            (None, Some(column)) => format!("at column {}", column + self.base),
            (None, None) => return String::new(),
        };
        format!("fill_from({}): {state}", row + self.base)
    }

    fn caption(&self) -> String {
        let at =
            |square: Square| format!("{},{}", square.row + self.base, square.column + self.base);
        match self.now.step {
            None => String::new(),
            Some(Step::Place(square)) => {
                format!("{} is safe: place a queen, and call the next row", at(square))
            }
            Some(Step::Attacked { square, by }) => {
                format!("{} is refused by the queen at {} (!)", at(square), at(by))
            }
            Some(Step::Blocked(square)) => format!("{} is blocked", at(square)),
            Some(Step::Remove(square)) => {
                format!("the call returned: take the queen off {}", at(square))
            }
            Some(Step::Solved) => format!("solution: {}", columns(&self.now.queens, self.base)),
        }
    }

    fn painted(&self, code: &str, text: &str) -> String {
        if self.color { format!("{code}{text}{}", paint::RESET) } else { text.to_owned() }
    }
}

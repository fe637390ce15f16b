//! Prints the boards of a file as they are, in any format.

use super::{Answer, Look};
use crate::board::{Clues, Named, Puzzle, Square};
use crate::console::Console;
use crate::console::progress::Watch;
use crate::display::document::Document;
use crate::display::format::{Encoder, Format};
use crate::read::either;
use crate::read::solutions::{self, Claim, Hints, Item};
use crate::read::text::Lines;
use crate::runner::Runner;
use crate::runtime::source::Source;
use crate::runtime::stop::{OrStop, Stop};
use crate::verify;
use anyhow::{Context, Result, bail, ensure};
use std::io::{self, IsTerminal};
use std::ops::ControlFlow::{Break, Continue};

pub struct Show {
    pub shown: Shown,
    pub format: Format,
    pub look: Look,
}

pub enum Shown {
    /// A puzzle that the options have stated in full.
    Puzzle(Clues),
    File(ShownFile),
}

/// A file that may hold a puzzle or solutions, and which of its boards to show.
pub struct ShownFile {
    pub source: Source,
    pub hints: Hints,
    pub only_last: bool,
    pub only_wrong: bool,
    pub limit: Option<u64>,
    /// The given queens and blocked squares from the command line, which are added to each board.
    /// If the input is empty, they are shown by themselves, on a board of size `size_if_empty`.
    pub clues: Named,
    pub size_if_empty: usize,
}

/// Prints one board. It gets the board's clues, and its other queens.
type Print<'a> = &'a mut dyn FnMut(Vec<Square>, Clues) -> Result<()>;

impl Show {
    pub fn run(&self, runner: &Runner) -> Result<Answer> {
        let Self { ref shown, format, look } = *self;
        runner.watch("showing", Watch::Nothing, || {
            let mut document = Document::new(format, &runner.console.progress);
            let print = &mut |queens, puzzle| add(queens, puzzle, format, look, &mut document);
            let printed = match shown {
                Shown::Puzzle(clues) => print(Vec::new(), clues.clone()),
                Shown::File(file) => {
                    file.print(&runner.console, print).with_context(|| file.source.to_string())
                }
            };
            // The boards before an error are printed all the same.
            document.flush().and(printed).and_then(|()| document.finish())
        })?;
        Ok(Answer::Done)
    }
}

impl ShownFile {
    fn print(&self, console: &Console, print: Print) -> Result<()> {
        let mut lines = Lines::new(self.source.open()?);
        if self.only_wrong {
            return self.print_boards(lines, console, print);
        }
        let is_typed = self.source == Source::StandardInput && io::stdin().is_terminal();
        if !self.clues.is_empty() && (is_typed || lines.peek()?.is_none()) {
            let empty = Clues { size: self.size_if_empty, ..Clues::default() };
            return print(Vec::new(), self.clues.added_to(empty)?);
        }
        let Some(mut puzzle) = either::puzzle_in(&mut lines, &self.hints)? else {
            return self.print_boards(lines, console, print);
        };
        // The queens of a full board are drawn as a solution, and not as given queens.
        let is_full = puzzle.queens.len() >= puzzle.size;
        let queens = if is_full { std::mem::take(&mut puzzle.queens) } else { Vec::new() };
        print(queens, self.clues.added_to(puzzle)?)
    }

    fn print_boards(&self, lines: Lines, console: &Console, print: Print) -> Result<()> {
        let (mut found, mut printed) = (0, 0);
        let mut consider = |claim: Result<Claim>| -> Result<u64> {
            let claim = claim?;
            let line = claim.place.line;
            found += 1;
            printed += u64::from(
                self.print_board(claim, console, print).with_context(|| format!("line {line}"))?,
            );
            Ok(printed)
        };
        let mut last = None;
        solutions::read(lines, &self.hints, &mut |item| {
            let claim = match item {
                Item::Total(_) => return Continue(()),
                // An empty board is most often the one before a search.
                Item::Board(claim) if claim.numbers.is_empty() && !self.only_wrong => {
                    return Continue(());
                }
                Item::Board(claim) => Ok(claim),
                Item::Unreadable(error) => Err(error),
            };
            if self.only_last {
                last = Some(claim);
            } else if Some(consider(claim).or_stop()?) == self.limit {
                return Break(Stop::Enough);
            }
            Continue(())
        })?;
        last.map(consider).transpose()?;
        ensure!(found > 0, "there is no board in it; expected solutions or a puzzle");
        if printed == 0 {
            console.note("every board is a solution");
        }
        Ok(())
    }

    /// Prints a board unless `--wrong` leaves it out, and returns whether it did.
    fn print_board(&self, claim: Claim, console: &Console, print: Print) -> Result<bool> {
        let Claim { place, size, mut queens, off_board, mut crosses, .. } = claim;
        // A picture with one `x` for each row uses it for queens. Any other `x` is a blocked square.
        if crosses == queens {
            let are_queens =
                queens.len() == size || self.only_wrong || self.hints.notation.is_some();
            if are_queens { &mut crosses } else { &mut queens }.clear();
        }
        let mut clues = self.clues.added_to(Clues { size, ..Clues::default() })?;
        if self.only_wrong {
            let has_right_size = self.hints.size.is_none_or(|given| given == size);
            let puzzle = Puzzle::new(clues.clone())?;
            if has_right_size
                && off_board.is_none()
                && verify::check(Some(&puzzle), size, &mut queens).is_ok()
            {
                return Ok(false);
            }
            // Whatever can be drawn of a wrong board is worth seeing.
            off_board.inspect(|why| {
                console.note(&format!("line {}: {why}, so it is not drawn", place.line))
            });
            queens.dedup();
        } else if let Some(why) = off_board {
            bail!(why);
        }
        if size <= Puzzle::MAX_SIZE_WITH_BLOCKS {
            clues.blocked.extend(crosses);
        }
        print(queens, clues).map(|()| true)
    }
}

/// Adds one board to a document. `queens` are the queens that its clues don't give.
pub fn add(
    mut queens: Vec<Square>,
    clues: Clues,
    format: Format,
    look: Look,
    document: &mut Document,
) -> Result<()> {
    let (size, len) = (clues.size, queens.len() + clues.queens.len());
    let is_unsolved = queens.is_empty() && len < size;
    // A few queens can claim a huge size, and the output would grow with that size.
    let most = len.max(Puzzle::MAX_SIZE_WITH_QUEENS);
    ensure!(size <= most, "a board with so few queens can be shown up to size {most}, not {size}");
    if let Some(most) = format.max_size().filter(|&most| size > most) {
        bail!(
            "this format can show the board up to size {most}, not {size}; use --format list, or fen"
        );
    } else if is_unsolved
        && !clues.blocked.is_empty()
        && !matches!(format, Format::Board | Format::Svg)
    {
        bail!(
            "this format has no blocked squares, and would show another puzzle; use --format board, or svg"
        );
    }
    queens.sort_unstable();
    if let Some(twice) = queens.windows(2).find(|pair| pair[0] == pair[1]) {
        bail!("two queens stand on {}, which can't be drawn", twice[0]);
    }
    let puzzle = Puzzle::new(clues)?;
    queens.extend(puzzle.queens());
    queens.sort();
    queens.dedup();
    let mut text = Vec::new();
    Encoder::new(format, &puzzle, look.base, look.color).encode_any(&queens, &mut text)?;
    document.add_one(&puzzle, &text)
}

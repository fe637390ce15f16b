//! Prints boards as they are, in any format.

use super::{Answer, Look};
use crate::board::{Clues, Named, Puzzle, Square};
use crate::console::progress::Watch;
use crate::display::document::Document;
use crate::display::format::{Encoder, Format};
use crate::read::either;
use crate::read::solutions::Hints;
use crate::read::text::Lines;
use crate::runner::Runner;
use crate::runtime::source::Source;
use anyhow::{Context as _, Result, bail, ensure};
use std::io::{self, IsTerminal};

pub enum Shown {
    Puzzle(Clues),
    /// The `clues` go on each board. With no input, they are a puzzle of this `size`.
    File {
        source: Source,
        hints: Hints,
        only_last: bool,
        clues: Named,
        size: usize,
    },
}

pub struct Show {
    pub shown: Shown,
    pub format: Format,
    pub look: Look,
}

impl Show {
    pub fn run(&self, runner: &Runner) -> Result<Answer> {
        let Self { ref shown, format, look } = *self;
        runner.watch("showing", Watch::Nothing, || {
            let mut document = Document::new(format, &runner.console.progress);
            let add = &mut |queens, puzzle| add(queens, puzzle, format, look, &mut document);
            let read = match shown {
                Shown::Puzzle(clues) => add(Vec::new(), clues.clone()),
                Shown::File { source, hints, only_last, clues, size } => {
                    let is_typed = *source == Source::StandardInput && io::stdin().is_terminal();
                    let mut read = || {
                        let mut lines = Lines::new(source.open()?);
                        if !clues.is_empty() && (is_typed || lines.peek()?.is_none()) {
                            let empty = Clues { size: *size, ..Clues::default() };
                            return add(Vec::new(), clues.added_to(empty)?);
                        }
                        either::read(lines, hints, *only_last, &mut |queens, puzzle| {
                            add(queens, clues.added_to(puzzle)?)
                        })
                    };
                    read().with_context(|| source.to_string())
                }
            };
            // The boards before a fault are printed all the same.
            document.flush().and(read).and_then(|()| document.finish())
        })?;
        Ok(Answer::Done)
    }
}

/// `queens` are those that the puzzle doesn't give.
pub fn add(
    mut queens: Vec<Square>,
    clues: Clues,
    format: Format,
    look: Look,
    document: &mut Document,
) -> Result<()> {
    let (size, len) = (clues.size, queens.len() + clues.queens.len());
    let is_open = queens.is_empty() && len < size;
    // With few queens, the size is only a claim.
    let most = len.max(Puzzle::MAX_SIZE_WITH_QUEENS);
    ensure!(size <= most, "a board with so few queens can be shown up to size {most}, not {size}");
    if let Some(most) = format.max_size().filter(|&most| size > most) {
        bail!(
            "this format can show the board up to size {most}, not {size}; use --format list, or fen"
        );
    } else if is_open && !clues.blocked.is_empty() && !matches!(format, Format::Board | Format::Svg)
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

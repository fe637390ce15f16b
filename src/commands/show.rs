//! Prints boards as they are, in any format.

use super::{Answer, Context, Look};
use crate::board::{Clues, Puzzle};
use crate::display::document::Document;
use crate::display::format::{Encoder, Format};
use crate::display::progress::{Progress, Watch};
use crate::read::either::{self, Kind};
use crate::read::solutions::Hints;
use crate::read::text::Source;
use crate::remedy::Remedy;
use anyhow::{Context as _, Result, ensure};

pub enum Shown {
    Puzzle(Clues),
    File(Source, Hints),
}

pub struct Show {
    pub shown: Shown,
    pub format: Format,
    pub look: Look,
}

impl Show {
    pub fn run(self, context: &Context) -> Result<Answer> {
        let Self { shown, format, look } = self;
        Progress::during(&context.console, "showing", Watch::Nothing, |progress| {
            let mut document = Document::new(format, progress);
            let add = &mut |board, kind| add(board, kind, format, look, &mut document);
            let read = match shown {
                Shown::Puzzle(clues) => add(clues, Kind::Puzzle),
                Shown::File(source, hints) => (|| either::read(source.lines()?, hints, add))()
                    .with_context(|| source.to_string()),
            };
            // The boards before a fault are printed all the same.
            document.flush().and(read).and_then(|()| document.finish())
        })?;
        Ok(Answer::Done)
    }
}

fn add(
    board: Clues,
    kind: Kind,
    format: Format,
    look: Look,
    document: &mut Document,
) -> Result<()> {
    let Clues { size, mut queens, blocked, .. } = board;
    // With few queens, the size is only a claim.
    let most = format.max_size().unwrap_or(queens.len().max(Puzzle::MAX_SIZE_WITH_QUEENS));
    if size > most {
        return Err(Remedy::ShortFormat
            .cures(format!("this format can show the board up to size {most}, not {size}")));
    }
    queens.sort_unstable();
    if let Some(twice) = queens.windows(2).find(|pair| pair[0] == pair[1]) {
        ensure!(kind == Kind::Puzzle, "two queens stand on {}, which can't be drawn", twice[0]);
    }
    queens.dedup();
    let given = if kind == Kind::Puzzle { queens.clone() } else { Vec::new() };
    let puzzle = Puzzle::new(Clues { blocked, ..Clues::with_queens(size, given) })?;
    let mut text = Vec::new();
    Encoder::new(format, &puzzle, look.base, look.color).encode_any(&queens, &mut text)?;
    document.add_one(&puzzle, &text)
}

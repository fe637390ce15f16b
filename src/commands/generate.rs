//! Prints new puzzles, or their answers.

use super::{Answer, Look, show};
use crate::board::{Puzzle, Square};
use crate::console::output;
use crate::console::progress::Watch;
use crate::console::words::counted;
use crate::display::document::Document;
use crate::display::format::Format;
use crate::display::svg::Worksheet;
use crate::runner::Runner;
use crate::runtime::seed;
use crate::setting::setter::{ClueKind, Exercise, Setter};
use anyhow::Result;

pub struct Generate {
    pub size: usize,
    pub kind: ClueKind,
    pub puzzles: usize,
    pub seed: Option<u64>,
    pub answers: bool,
    pub format: Format,
    pub look: Look,
}

impl Generate {
    pub fn run(&self, runner: &Runner) -> Result<Answer> {
        let Self { size, kind, puzzles, format, look, .. } = *self;
        let seed = self.seed.unwrap_or_else(|| fastrand::u32(..).into());
        let mut sheet = Worksheet::new(size, seed, self.answers);
        let made = runner.watch("setting puzzles", Watch::ProgressAndReader, || {
            let (mut document, mut made) = (Document::new(format, &runner.console.progress), 0);

            runner.meter().set(0.0);
            let made = Setter { size, kind, runner }.set(
                puzzles,
                &mut seed::rng(seed),
                |Exercise { clues, answer }| {
                    made += 1;
                    runner.meter().set(f64::from(made) / puzzles as f64);
                    let clues = kind.stated(size, clues);
                    let is_shown = |square: &Square| {
                        self.answers && square.is_in(answer) && !clues.queens.contains(square)
                    };
                    let queens: Vec<Square> = Square::all(size).filter(is_shown).collect();
                    if format == Format::Svg {
                        return Puzzle::new(clues).map(|puzzle| sheet.add(&puzzle, &queens));
                    }
                    show::add(queens, clues, format, look, &mut document)
                        .and_then(|()| document.flush())
                },
            )?;
            document.finish().map(|()| made)
        })?;
        sheet.draw().map_or(Ok(()), output::print)?;
        if made == 0 {
            return Ok(super::answer(&Puzzle::empty(size), 0, runner));
        }
        if self.seed.is_none() {
            runner
                .console
                .note(&format!("--seed {seed} gives the same again, and with --answers, solved"));
        }
        if made < puzzles {
            let all = counted(made as u128, "such puzzle");
            runner.console.note(&format!(
                "size {size} has only {all}, not {puzzles}; use a larger size for more"
            ));
            return Ok(Answer::No);
        }
        Ok(Answer::Done)
    }
}

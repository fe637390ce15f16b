//! Prints new puzzles, or their answers.

use super::{Answer, Context, Look, show};
use crate::board::{Puzzle, Square};
use crate::display::document::Document;
use crate::display::format::Format;
use crate::display::output;
use crate::display::progress::{Progress, Watch};
use crate::display::svg::Sheet;
use crate::display::words::counted;
use crate::runtime::meter::Meter;
use crate::runtime::seed;
use crate::solve::Solver;
use crate::solve::setter::{ClueKind, Exercise, Setter};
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
    pub fn run(&self, context: &Context) -> Result<Answer> {
        let Self { size, kind, puzzles, format, look, .. } = *self;
        let seed = self.seed.unwrap_or_else(|| fastrand::u32(..).into());
        let mut sheet = Sheet::for_print();
        let made = Progress::during(
            &context.console,
            "setting puzzles",
            Watch::ProgressAndReader,
            |progress| {
                let (mut document, mut made) = (Document::new(format, progress), 0);
                let solver = Solver { meter: &Meter::default(), ..context.solver(progress) };
                progress.meter.set(0.0);
                let made = Setter { size, kind, solver }.set(
                    puzzles,
                    &mut seed::rng(seed),
                    |Exercise { clues, answer }| {
                        made += 1;
                        progress.meter.set(f64::from(made) / puzzles as f64);
                        let clues = kind.stated(size, clues);
                        let is_shown = |square: &Square| {
                            self.answers && square.is_in(answer) && !clues.queens.contains(square)
                        };
                        let queens: Vec<Square> = Square::all(size).filter(is_shown).collect();
                        if format == Format::Svg {
                            return sheet.add_exercise(&Puzzle::new(clues)?, &queens);
                        }
                        show::add(queens, clues, format, look, &mut document)
                            .and_then(|()| document.flush())
                    },
                )?;
                document.finish().map(|()| made)
            },
        )?;
        sheet.draw().map_or(Ok(()), output::print)?;
        if made == 0 {
            return Ok(super::answer(&Puzzle::empty(size), 0, context));
        }
        if self.seed.is_none() {
            context
                .console
                .note(&format!("--seed {seed} gives the same again, and with --answers, solved"));
        }
        if made < puzzles {
            let all = counted(made as u128, "such puzzle");
            context.console.note(&format!(
                "size {size} has only {all}, not {puzzles}; use a larger size for more"
            ));
            return Ok(Answer::No);
        }
        Ok(Answer::Done)
    }
}

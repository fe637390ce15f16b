//! A sheet of numbered chessboards, with their files and ranks.

use super::art::{self, Anchor};
use crate::board::{Puzzle, Square, push_file_name};
use anyhow::{Result, ensure};
use std::fmt::Write;

#[derive(Default)]
pub struct Sheet {
    /// Each size and set of blocked squares is drawn once, and used by the boards that follow.
    backgrounds: Vec<(usize, String)>,
    /// A place among those, and the pieces.
    boards: Vec<(usize, String)>,
    /// In black and white, upright, and with a number even on a single board.
    is_for_print: bool,
}

impl Sheet {
    pub const MAX_BOARDS: usize = 1000;

    pub fn for_print() -> Self {
        Self { is_for_print: true, ..Self::default() }
    }

    pub fn add(&mut self, puzzle: &Puzzle, pieces: &[u8]) -> Result<()> {
        self.push((puzzle.size(), art::board(puzzle)), String::from_utf8_lossy(pieces).into())
    }

    /// Given queens are black, those of the `answer` white, and blocked squares grey and crossed.
    pub fn add_exercise(&mut self, puzzle: &Puzzle, answer: &[Square]) -> Result<()> {
        let plain = Puzzle::empty(puzzle.size());
        let [given, answer] =
            [puzzle.queens(), answer].map(|it| art::pieces(&plain, it.iter().copied(), &[]));
        let pieces = format!(
            r##"<path fill="#ccc" stroke="#777" stroke-width=".02" d="{}"/><path stroke-width=".05" d="{}"/>{given}<g fill="#fff">{answer}</g>"##,
            art::outlines(puzzle.blocked()),
            art::crosses(puzzle.blocked(), 0.6),
        );
        self.push((puzzle.size(), art::rules(puzzle.size())), pieces)
    }

    fn push(&mut self, background: (usize, String), pieces: String) -> Result<()> {
        let most = Self::MAX_BOARDS;
        ensure!(self.boards.len() < most, "svg takes {most} boards at most, and there are more");
        if self.backgrounds.last() != Some(&background) {
            self.backgrounds.push(background);
        }
        self.boards.push((self.backgrounds.len() - 1, pieces));
        Ok(())
    }

    /// `None` if it has no board.
    pub fn draw(&self) -> Option<String> {
        let size = self.backgrounds.iter().map(|&(size, _)| size).max()?;
        let (side, boards) = (size as f64, self.boards.len());
        let across = match boards {
            _ if self.is_for_print => (0.7 * boards as f64).sqrt().round() as usize,
            ..=4 => boards,
            _ => (boards as f64).sqrt().ceil() as usize,
        };
        let is_numbered = boards > 1 || self.is_for_print;
        let margin = side.max(4.0) / 6.0;
        let pitch = [side + margin, side + margin * if is_numbered { 1.7 } else { 1.0 }];
        let id = |background: usize| {
            format!("board{}", if background > 0 { background.to_string() } else { String::new() })
        };
        let mut backgrounds = String::new();
        for (place, (size, squares)) in self.backgrounds.iter().enumerate() {
            let _ = writeln!(
                backgrounds,
                r#"<g id="{}">{squares}{}</g>"#,
                id(place),
                coordinates(*size, if self.is_for_print { "#444" } else { "#6b4f2e" })
            );
        }
        let mut body = String::new();
        for (place, (background, pieces)) in self.boards.iter().enumerate() {
            let [x, y] = [
                margin + pitch[0] * (place % across) as f64,
                0.5 * margin + pitch[1] * (place / across) as f64,
            ];
            let (own_side, number) =
                (self.backgrounds[*background].0 as f64, (place + 1).to_string());
            let label = is_numbered.then(|| {
                art::label(
                    &number,
                    Anchor::Middle,
                    [own_side / 2.0, own_side + 0.95 * margin],
                    0.45 * margin,
                )
            });
            let _ = writeln!(
                body,
                r##"<g transform="translate({x:.2} {y:.2})"><title>Board {number}</title><use xlink:href="#{}"/>{pieces}{}</g>"##,
                id(*background),
                label.unwrap_or_default()
            );
        }
        let extent = [
            margin + pitch[0] * across as f64,
            0.4 * margin + pitch[1] * boards.div_ceil(across) as f64,
        ];
        let pixels = (if boards > 1 { 200.0 } else { 400.0 } / side).max(10.0);
        Some(art::document(
            &format!("Boards of the {size}-queens puzzle"),
            extent,
            pixels,
            &backgrounds,
            &body,
        ))
    }
}

/// On a large board, only every few lines have a name.
fn coordinates(size: usize, colour: &str) -> String {
    let side = size as f64;
    let step = if size <= 26 { 1 } else { size.div_ceil(16) };
    let height = (side.max(5.0) / 26.0).min(0.55 * step as f64);
    let names = (1..=size).step_by(step).map(|line| {
        let mut file = Vec::new();
        push_file_name(line as u64, &mut file);
        let (rank, middle) = (line.to_string(), line as f64 - 0.5);
        art::label(&String::from_utf8_lossy(&file), Anchor::Middle, [middle, side + height], height)
            + &art::label(&rank, Anchor::End, [-0.5 * height, side - middle], height)
    });
    format!(r##"<g class="coordinates" fill="{colour}">{}</g>"##, names.collect::<String>())
}

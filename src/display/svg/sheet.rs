//! A sheet of numbered chessboards, with their files and ranks.

use super::art::{self, Anchor};
use crate::board::Puzzle;
use anyhow::{Result, ensure};
use std::fmt::Write;

#[derive(Default)]
pub struct Sheet {
    /// The size and the drawn squares of each background. Neighbouring boards share a background if
    /// their squares are the same.
    backgrounds: Vec<(usize, String)>,
    /// For each board, the index of its background, and its pieces.
    boards: Vec<(usize, String)>,
}

impl Sheet {
    pub const MAX_BOARDS: usize = 1000;

    pub fn add(&mut self, puzzle: &Puzzle, pieces: &[u8]) -> Result<()> {
        let background = (puzzle.size(), art::board(puzzle));
        let most = Self::MAX_BOARDS;
        ensure!(self.boards.len() < most, "svg takes {most} boards at most, and there are more");
        if self.backgrounds.last() != Some(&background) {
            self.backgrounds.push(background);
        }
        self.boards.push((self.backgrounds.len() - 1, String::from_utf8_lossy(pieces).into()));
        Ok(())
    }

    /// Draws the sheet, or returns `None` if it has no board.
    pub fn draw(&self) -> Option<String> {
        let size = self.backgrounds.iter().map(|&(size, _)| size).max()?;
        let (side, boards) = (size as f64, self.boards.len());
        let across = if boards <= 4 { boards } else { (boards as f64).sqrt().ceil() as usize };
        let is_numbered = boards > 1;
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
                art::coordinates(*size, "#6b4f2e")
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

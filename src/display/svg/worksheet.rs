//! A worksheet of puzzles, or its answers, in black and white and in pages.
//!
//! SVG has no pages, so they stand one below the other. A `@page` rule tells a browser their size, and
//! the browser then prints each on a sheet of its own.

use super::art::{self, Anchor};
use crate::board::{Puzzle, Square};
use std::fmt::Write;

/// A page is as wide as A4 and as high as Letter, so it fits on both. Lengths here are in millimetres.
const PAGE: [f64; 2] = [210.0, 279.4];
const MARGIN: f64 = 18.0;
/// The space between the top of a page and its boards.
const HEAD: f64 = 40.0;
/// The space between the boards and the bottom of the page.
const FOOT: f64 = 20.0;
/// Up to this size, six boards on a page still have squares that are large enough to write in.
const MAX_SIZE_FOR_SIX: usize = 12;

pub struct Worksheet {
    size: usize,
    /// The seed that gives these puzzles again.
    seed: u64,
    has_answers: bool,
    has_blocked_squares: bool,
    /// The clues of each puzzle, and its answer if that is shown.
    boards: Vec<String>,
}

impl Worksheet {
    pub fn new(size: usize, seed: u64, has_answers: bool) -> Self {
        Self { size, seed, has_answers, has_blocked_squares: false, boards: Vec::new() }
    }

    /// Adds a puzzle. Its given queens are drawn in black, and those of its `answer` in white.
    pub fn add(&mut self, puzzle: &Puzzle, answer: &[Square]) {
        self.has_blocked_squares |= puzzle.blocked().next().is_some();
        let plain = Puzzle::empty(self.size);
        let [given, answer] = [puzzle.queens(), answer]
            .map(|queens| art::pieces(&plain, queens.iter().copied(), &[]));
        self.boards.push(format!(
            r##"<path fill="#ccc" stroke="#777" stroke-width=".02" d="{}"/><path stroke-width=".05" d="{}"/>{given}<g fill="#fff">{answer}</g>"##,
            art::outlines(puzzle.blocked()),
            art::crosses(puzzle.blocked(), 0.6),
        ));
    }

    /// Draws all the pages, or returns `None` if there is no puzzle.
    pub fn draw(&self) -> Option<String> {
        self.boards.first()?;
        let [across, down] =
            if self.size <= MAX_SIZE_FOR_SIX && self.boards.len() > 1 { [2, 3] } else { [1, 1] };
        let pages = self.boards.len().div_ceil(across * down);
        let mut body: String = (0..pages).map(|page| self.head_and_foot(page, pages)).collect();

        // Each board has a slot, which also has room for its number, its files and its ranks.
        let slot =
            [(PAGE[0] - 2.0 * MARGIN) / across as f64, (PAGE[1] - HEAD - FOOT) / down as f64];
        let side = (0.86 * slot[0]).min(0.8 * slot[1]);
        for (index, pieces) in self.boards.iter().enumerate() {
            let (page, place) = (index / (across * down), index % (across * down));
            let x = MARGIN + slot[0] * (place % across) as f64 + 0.6 * (slot[0] - side);
            let y = PAGE[1] * page as f64 + HEAD + slot[1] * (place / across) as f64 + 6.0;
            let (number, scale) = (index + 1, side / self.size as f64);
            let _ = writeln!(
                body,
                r##"{}<g transform="translate({x:.2} {y:.2}) scale({scale:.4})"><title>Board {number}</title><use xlink:href="#board"/>{pieces}</g>"##,
                art::label(&format!("Puzzle {number}"), Anchor::Start, [x, y - 3.0], 2.8),
            );
        }
        let board = format!(
            r#"<g id="board">{}{}</g>"#,
            art::rules(self.size),
            art::coordinates(self.size, "#444")
        );
        Some(art::document_in_pages(&self.title(), PAGE, pages, &board, &body))
    }

    fn title(&self) -> String {
        format!(
            "The {}-queens puzzle{}",
            self.size,
            if self.has_answers { ": answers" } else { "" }
        )
    }

    /// The title and the rules at the top of a page, and the seed and the page's number at its bottom.
    fn head_and_foot(&self, page: usize, pages: usize) -> String {
        let rules =
            "Put one queen in each row, so that no two queens share a column or a diagonal.";
        let clues = if self.has_blocked_squares {
            "No queen may stand on a crossed square."
        } else {
            "The black queens are given."
        };
        let promise = if self.has_answers {
            "The white queens are the answer."
        } else {
            "Each puzzle has exactly one solution."
        };
        let top = PAGE[1] * page as f64;
        let foot = top + PAGE[1] - FOOT + 5.0;
        [
            art::label(&self.title(), Anchor::Start, [MARGIN, top + MARGIN], 4.8),
            art::label(rules, Anchor::Start, [MARGIN, top + MARGIN + 9.0], 3.0),
            art::label(
                &format!("{clues} {promise}"),
                Anchor::Start,
                [MARGIN, top + MARGIN + 14.5],
                3.0,
            ),
            art::label(&format!("Seed {}", self.seed), Anchor::Start, [MARGIN, foot], 2.4),
            art::label(
                &format!("Page {} of {pages}", page + 1),
                Anchor::End,
                [PAGE[0] - MARGIN, foot],
                2.4,
            ),
            "\n".into(),
        ]
        .concat()
    }
}

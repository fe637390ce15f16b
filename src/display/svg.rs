//! A sheet of numbered chessboards, drawn with shapes alone so that it needs no font.
//!
//! The unit of length is one square.

use crate::board::{Puzzle, Solution, Square};
use std::fmt::Write;

pub const MAX_BOARDS: usize = 1000;

/// A crown with five points, on a base.
const QUEEN: &str = r#"<g id="q" stroke-width=".035" stroke-linejoin="round"><path d="M.26 .7L.14 .3L.32 .52L.32 .22L.44 .5L.5 .18L.56 .5L.68 .22L.68 .52L.86 .3L.74 .7Z"/><rect x=".23" y=".73" width=".54" height=".11" rx=".04"/><circle cx=".14" cy=".28" r=".045"/><circle cx=".32" cy=".2" r=".045"/><circle cx=".5" cy=".16" r=".045"/><circle cx=".68" cy=".2" r=".045"/><circle cx=".86" cy=".28" r=".045"/></g>"#;

/// The digits as strokes, each in a box 4 wide and 8 high.
const DIGITS: [&str; 10] = [
    "M0 2a2 2 0 0 1 4 0v4a2 2 0 0 1-4 0z",
    "M.8 1.3L2.4 0V8",
    "M0 2a2 2 0 1 1 3.6 1.2L0 8H4",
    "M.2 1.2A1.8 1.8 0 1 1 1.8 3.7A2.15 2.15 0 1 1 0 6.9",
    "M3.2 8V0L0 5.6H4.3",
    "M3.7 0H.6L.3 3.6A2.35 2.35 0 1 1 0 7.2",
    "M3 0L.3 4.8A2.1 2.1 0 1 0 .6 4.4",
    "M0 0H4L1.2 8",
    "M2 3.6a1.8 1.8 0 1 1 .01 0a2.2 2.2 0 1 1-.01 0",
    "M1 8L3.7 3.2A2.1 2.1 0 1 0 3.4 3.6",
];

/// One board's queens. Given ones are red.
pub fn queens(puzzle: &Puzzle, solution: &Solution, out: &mut Vec<u8>) {
    for (row, &column) in solution.iter().enumerate() {
        let given = puzzle.is_given(Square::new(row, column as usize));
        let paint = if given { r##" fill="#d32f2f" stroke="#6d0f0f""## } else { "" };
        out.extend(format!(r##"<use xlink:href="#q" x="{column}" y="{row}"{paint}/>"##).bytes());
    }
}

/// The document, from what `queens` gave for each of at least one board.
pub fn sheet(puzzle: &Puzzle, boards: &[String]) -> String {
    let size = puzzle.size() as f64;
    let across =
        if boards.len() <= 4 { boards.len() } else { (boards.len() as f64).sqrt().ceil() as usize };
    let (gap, label) = (size / 8.0, size / 8.0);
    let (pitch_x, pitch_y) = (size + gap, size + gap + label);
    let (width, height) =
        (gap + pitch_x * across as f64, gap / 2.0 + pitch_y * boards.len().div_ceil(across) as f64);
    let pixels = (200.0 / size).max(8.0);
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{:.0}" height="{:.0}" viewBox="0 0 {width} {height}">
<title>Solutions of the {size}-queens puzzle</title>
<defs>{QUEEN}
{}</defs>
<rect width="{width}" height="{height}" fill="#fff"/>
"##,
        width * pixels,
        height * pixels,
        empty_board(puzzle),
    );
    for (place, queens) in boards.iter().enumerate() {
        let (x, y) =
            (gap + pitch_x * (place % across) as f64, gap + pitch_y * (place / across) as f64);
        let number = number(place + 1, size / 2.0, size + 0.4 * label, 0.6 * label);
        let _ = writeln!(
            svg,
            r##"<g transform="translate({x} {y})" fill="#1c1c24" stroke="#1c1c24"><title>Solution {}</title><use xlink:href="#board"/>{queens}{number}</g>"##,
            place + 1
        );
    }
    svg + "</svg>\n"
}

fn empty_board(puzzle: &Puzzle) -> String {
    let size = puzzle.size();
    let squares = |test: &dyn Fn(usize, usize) -> bool| -> String {
        let all = (0..size).flat_map(|row| (0..size).map(move |column| (row, column)));
        all.filter(|&(row, column)| test(row, column))
            .map(|(row, column)| format!("M{column} {row}h1v1h-1z"))
            .collect()
    };
    // The bottom left square of a chessboard is dark.
    let dark = squares(&|row, column| (size - 1 - row + column).is_multiple_of(2));
    let blocked = squares(&|row, column| puzzle.is_blocked(Square::new(row, column)));
    format!(
        r##"<g id="board" stroke="none"><rect width="{size}" height="{size}" fill="#f0d9b5"/><path fill="#c39a6b" d="{dark}"/><path fill="#3b4252" fill-opacity=".8" d="{blocked}"/><rect width="{size}" height="{size}" fill="none" stroke="#6b4f2e" stroke-width="{}"/></g>"##,
        size as f64 / 200.0
    )
}

fn number(number: usize, centre: f64, top: f64, height: f64) -> String {
    let digits = number.to_string();
    let (scale, width) = (height / 8.0, 6.0 * digits.len() as f64 - 2.0);
    let glyph = |(place, digit): (usize, u8)| {
        format!(
            r#"<path transform="translate({})" d="{}"/>"#,
            6 * place,
            DIGITS[usize::from(digit - b'0')]
        )
    };
    let glyphs: String = digits.bytes().enumerate().map(glyph).collect();
    let left = centre - scale * width / 2.0;
    format!(
        r#"<g transform="translate({left:.3} {top:.3}) scale({scale:.4})" fill="none" stroke-linecap="round" stroke-linejoin="round">{glyphs}</g>"#
    )
}

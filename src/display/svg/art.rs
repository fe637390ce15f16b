//! The parts of any picture: its frame, a board, and the pieces.

use crate::board::{Attack, Puzzle, Square, push_file_name};

const INK: &str = "#111";
pub const GREEN: &str = "#1b8a3a";
pub const RED: &str = "#c62828";
/// The longest side of a picture, in pixels. librsvg refuses more than 32,767, and browsers get
/// slow long before that.
const MOST_PIXELS: f64 = 8192.0;

/// Text is set at this size and then scaled down, since some viewers round tiny font sizes.
const FONT_SIZE: f64 = 12.5;

/// The shape of a queen: a crown with five points, on a base.
const QUEEN: &str = r#"<g id="q" stroke-width=".035" stroke-linejoin="round"><path d="M.26 .7L.14 .3L.32 .52L.32 .22L.44 .5L.5 .18L.56 .5L.68 .22L.68 .52L.86 .3L.74 .7Z"/><rect x=".23" y=".73" width=".54" height=".11" rx=".04"/><circle cx=".14" cy=".28" r=".045"/><circle cx=".32" cy=".2" r=".045"/><circle cx=".5" cy=".16" r=".045"/><circle cx=".68" cy=".2" r=".045"/><circle cx=".86" cy=".28" r=".045"/></g>"#;

/// Wraps a picture's `body` in an SVG document. `boards` defines the shapes that the body uses. A
/// square is `pixels` wide, unless the picture would then be too large.
pub fn document(
    title: &str,
    [width, height]: [f64; 2],
    pixels: f64,
    boards: &str,
    body: &str,
) -> String {
    let pixels = pixels.min(MOST_PIXELS / width.max(height));
    let shown_size = format!(r#"width="{:.0}" height="{:.0}""#, width * pixels, height * pixels);
    frame(title, &shown_size, [width, height], boards, body)
}

/// Wraps some pages in one SVG document, one page below the other. Its unit of length is the
/// millimetre.
pub fn document_in_pages(
    title: &str,
    [width, page_height]: [f64; 2],
    pages: usize,
    boards: &str,
    body: &str,
) -> String {
    let height = page_height * pages as f64;
    let shown_size = format!(r#"width="{width}mm" height="{height:.1}mm""#);
    let style = format!("<style>@page {{ size: {width}mm {page_height}mm; margin: 0 }}</style>");
    frame(title, &shown_size, [width, height], &(style + boards), body)
}

fn frame(
    title: &str,
    shown_size: &str,
    [width, height]: [f64; 2],
    definitions: &str,
    body: &str,
) -> String {
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" {shown_size} viewBox="0 0 {width:.2} {height:.2}">
<title>{title}</title>
<defs>{QUEEN}
{definitions}</defs>
<rect width="{width:.2}" height="{height:.2}" fill="#fff"/>
<g fill="{INK}" stroke="{INK}" font-family="Helvetica, Arial, sans-serif" font-size="{FONT_SIZE}">
{body}</g>
</svg>
"##
    )
}

/// Whether a label starts at its point, is centred on it, or ends there.
#[derive(Clone, Copy)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

/// A label whose digits are about `height` high, and centred on `y`. It takes the fill colour of
/// the group around it. The text is the program's own, so it needs no escaping.
pub fn label(text: &str, anchor: Anchor, [x, y]: [f64; 2], height: f64) -> String {
    let anchor = match anchor {
        Anchor::Start => "start",
        Anchor::Middle => "middle",
        Anchor::End => "end",
    };
    format!(
        r#"<text transform="translate({x:.3} {:.3}) scale({:.4})" text-anchor="{anchor}" stroke="none">{text}</text>"#,
        y + 0.45 * height,
        height / 10.0
    )
}

/// Roughly how wide a label of height 1 is, erring on the wide side, since fonts differ.
pub fn label_width(text: &str) -> f64 {
    0.75 * text.chars().count() as f64
}

/// Draws a puzzle's squares as a chessboard, with the blocked squares shaded.
pub fn board(puzzle: &Puzzle) -> String {
    let size = puzzle.size();
    // Two sets of stripes make the chequers: a square is dark if exactly one stripe covers it. The
    // bottom left square is dark.
    let rows = (size % 2..size).step_by(2).map(|row| format!("M0 {row}h{size}v1H0z"));
    let dark: String = rows
        .chain((0..size).step_by(2).map(|column| format!("M{column} 0h1v{size}h-1z")))
        .collect();
    let blocked = outlines(puzzle.blocked());
    format!(
        r##"<g stroke="none"><rect width="{size}" height="{size}" fill="#f0d9b5"/><path fill="#c39a6b" fill-rule="evenodd" d="{dark}"/><path fill="#3b4252" fill-opacity=".8" d="{blocked}"/><rect width="{size}" height="{size}" fill="none" stroke="#6b4f2e" stroke-width="{}"/></g>"##,
        size as f64 / 200.0
    )
}

/// The outlines of some squares, as the data of an SVG path.
pub fn outlines(squares: impl Iterator<Item = Square>) -> String {
    squares.map(|Square { row, column }| format!("M{column} {row}h1v1h-1z")).collect()
}

/// A cross on each of some squares, as the data of an SVG path. A square's side is 1, and a cross's is `side`.
pub fn crosses(squares: impl Iterator<Item = Square>, side: f64) -> String {
    let cross = |Square { row, column }| {
        format!("M{column}.5 {row}.5m-{0} -{0}l{side} {side}m0 -{side}l-{side} {side}", side / 2.0)
    };
    squares.map(cross).collect()
}

/// Draws the lines between the squares of a board, and around them.
pub fn rules(size: usize) -> String {
    let lines: String =
        (0..=size).map(|line| format!("M0 {line}h{size}M{line} 0v{size}")).collect();
    format!(r##"<path stroke="#777" stroke-width=".02" stroke-linecap="square" d="{lines}"/>"##)
}

/// The numbers of the rows to the left of a board, and of the columns above it. On a large board, only
/// some lines are numbered.
pub fn numbers(size: usize, base: u32) -> String {
    const MOST_NUMBERS: usize = 10;
    let step = size.div_ceil(MOST_NUMBERS);
    let height = (0.45 * step as f64).min(0.085 * size as f64);
    let both = |line: usize| {
        let (number, middle) = ((line as u32 + base).to_string(), line as f64 + 0.5);
        label(&number, Anchor::Middle, [middle, -0.9 * height], height)
            + &label(&number, Anchor::End, [-0.4 * height, middle], height)
    };
    format!(
        r##"<g class="coordinates" fill="#6b4f2e">{}</g>"##,
        (0..size).step_by(step).map(both).collect::<String>()
    )
}

/// Draws some queens. Given queens are red. Queens that attack each other are ringed, and joined by a line.
pub fn pieces(puzzle: &Puzzle, queens: impl Iterator<Item = Square>, attacks: &[Attack]) -> String {
    let mark = |&Attack(a, b): &Attack| {
        let ring = |Square { row, column }| {
            format!(r##"<circle cx="{column}.5" cy="{row}.5" r=".45" fill="#fff"/>"##)
        };
        let line = format!(r#"<path d="M{}.5 {}.5L{}.5 {}.5"/>"#, a.column, a.row, b.column, b.row);
        [line, ring(a) + &ring(b)]
    };
    let (lines, rings): (String, String) = attacks.iter().map(|attack| mark(attack).into()).unzip();
    let marks = (!attacks.is_empty()).then(|| {
        format!(r##"<g class="attacks" stroke="#e00000" stroke-width=".09">{lines}{rings}</g>"##)
    });
    let queen = |square: Square| {
        let paint =
            if puzzle.is_given(square) { r##" fill="#d32f2f" stroke="#6d0f0f""## } else { "" };
        format!(r##"<use xlink:href="#q" x="{}" y="{}"{paint}/>"##, square.column, square.row)
    };
    marks.into_iter().chain(queens.map(queen)).collect()
}

/// The files below a board and the ranks to its left. On a large board, only some lines are named.
pub fn coordinates(size: usize, colour: &str) -> String {
    let side = size as f64;
    let step = if size <= 26 { 1 } else { size.div_ceil(16) };
    let height = (side.max(5.0) / 26.0).min(0.55 * step as f64);
    let names = (1..=size).step_by(step).map(|line| {
        let mut file = Vec::new();
        push_file_name(line as u64, &mut file);
        let (rank, middle) = (line.to_string(), line as f64 - 0.5);
        label(&String::from_utf8_lossy(&file), Anchor::Middle, [middle, side + height], height)
            + &label(&rank, Anchor::End, [-0.5 * height, side - middle], height)
    });
    format!(r##"<g class="coordinates" fill="{colour}">{}</g>"##, names.collect::<String>())
}

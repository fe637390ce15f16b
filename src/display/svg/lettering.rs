//! Digits, small letters and a few marks as strokes, so that a picture needs no font.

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

const LETTERS: [&str; 26] = [
    "M0 5.5a2 2.5 0 1 0 4 0a2 2.5 0 1 0-4 0M4 3V8",
    "M0 5.5a2 2.5 0 1 0 4 0a2 2.5 0 1 0-4 0M0 0V8",
    "M3.6 4A2 2.5 0 1 0 3.6 7",
    "M0 5.5a2 2.5 0 1 0 4 0a2 2.5 0 1 0-4 0M4 0V8",
    "M0 5.5H4A2 2.5 0 1 0 3.6 7",
    "M1.5 8V1.7Q1.5-.3 3.6 .2M0 3H3.4",
    "M0 5.5a2 2.5 0 1 0 4 0a2 2.5 0 1 0-4 0M4 3V8.5Q4 11.2 .5 10",
    "M0 0V8M0 5a2 2 0 0 1 4 0V8",
    "M2 3V8M2 .8V1",
    "M2.5 3V9Q2.5 10.7 .5 10.4M2.5 .8V1",
    "M.3 0V8M3.5 3L.3 6L1.5 4.9L3.8 8",
    "M2 0V8",
    "M-.4 3V8M-.4 4.3a1.2 1.2 0 0 1 2.4 0V8M2 4.3a1.2 1.2 0 0 1 2.4 0V8",
    "M0 3V8M0 5a2 2 0 0 1 4 0V8",
    "M0 5.5a2 2.5 0 1 0 4 0a2 2.5 0 1 0-4 0",
    "M0 5.5a2 2.5 0 1 0 4 0a2 2.5 0 1 0-4 0M0 3V10.5",
    "M0 5.5a2 2.5 0 1 0 4 0a2 2.5 0 1 0-4 0M4 3V10.5",
    "M.8 3V8M.8 5.3Q1.2 2.7 3.6 3.1",
    "M3.5 3.6C0 1.8-1 5 2 5.5S4 9.2 .3 7.4",
    "M1.6 1V6.5Q1.6 8.4 3.5 7.9M0 3H3.4",
    "M4 3V8M4 6a2 2 0 0 1-4 0V3",
    "M0 3L2 8L4 3",
    "M-.5 3L.7 8L2 4L3.3 8L4.5 3",
    "M0 3L4 8M4 3L0 8",
    "M0 3L2 8M4 3L1 10.5",
    "M0 3H4L0 8H4",
];

/// What `text` takes across, for a height of 1.
pub fn width(text: &str) -> f64 {
    (6.0 * text.len() as f64 - 2.0) / 8.0
}

/// Starting at a point.
pub fn write_from(text: &str, [x, y]: [f64; 2], height: f64) -> String {
    write(text, [x + height * width(text) / 2.0, y], height)
}

/// Ending at a point.
pub fn write_to(text: &str, [x, y]: [f64; 2], height: f64) -> String {
    write(text, [x - height * width(text) / 2.0, y], height)
}

/// Centred on a point, in the colour of the strokes around it. Any other character is a space.
pub fn write(text: &str, [x, y]: [f64; 2], height: f64) -> String {
    let glyph = |(place, character): (usize, u8)| {
        let strokes = match character {
            b'0'..=b'9' => DIGITS[usize::from(character - b'0')],
            b'a'..=b'z' => LETTERS[usize::from(character - b'a')],
            b',' => "M1.8 7.6L1 9.6",
            b':' => "M1.5 3.6V3.8M1.5 7.7V7.9",
            b'-' => "M.5 5.3H3.5",
            b'+' => "M0 4.5H4M2 2.5V6.5",
            _ => return None,
        };
        Some(format!(r#"<path transform="translate({})" d="{strokes}"/>"#, 6 * place))
    };
    let glyphs: String = text.bytes().enumerate().filter_map(glyph).collect();
    format!(
        r#"<g transform="translate({:.3} {:.3}) scale({:.4})" fill="none" stroke-width="1" stroke-linecap="round" stroke-linejoin="round">{glyphs}</g>"#,
        x - height * width(text) / 2.0,
        y - height / 2.0,
        height / 8.0
    )
}

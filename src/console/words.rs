//! Numbers and text, as messages show them.

use crate::board::Square;

/// `5,2`, with `base` as what numbers count from.
pub fn pair(square: Square, base: u32) -> String {
    format!("{},{}", square.row + base, square.column + base)
}

/// `2 4 1 3`, with `base` as what numbers count from.
pub fn columns(queens: &[u32], base: u32) -> String {
    queens.iter().map(|column| (column + base).to_string()).collect::<Vec<_>>().join(" ")
}

/// `1 line`, `2 lines`.
pub fn counted(number: u128, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// With enough decimals to show a small share.
pub fn percent(share: f64) -> String {
    let decimals = if share > 0.0 { (-1.0 - share.log10().floor()).clamp(1.0, 8.0) } else { 1.0 };
    format!("{:.*}%", decimals as usize, 100.0 * share)
}

/// In the largest unit that leaves a number of 2 or more.
pub fn duration(seconds: f64) -> String {
    let units =
        [("years", 365.25 * 86_400.0), ("days", 86_400.0), ("hours", 3600.0), ("min", 60.0)];
    let (unit, length) =
        units.into_iter().find(|(_, length)| seconds >= 2.0 * length).unwrap_or(("s", 1.0));
    let amount = seconds / length;
    format!("{amount:.*} {unit}", if amount < 1.0 { 3 } else { usize::from(amount < 100.0) })
}

/// Lines of cells, flush right in their columns, with `gap` between each two.
pub fn aligned(rows: &[Vec<String>], gap: &str) -> String {
    let width = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..rows.first().map_or(0, Vec::len)).map(width).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).map(|(cell, width)| format!("{cell:>width$}"));
        cells.collect::<Vec<_>>().join(gap) + "\n"
    };
    rows.iter().map(line).collect()
}

/// Whether it would steer a terminal, break a line or reorder text.
pub fn steers(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Spells out the characters that steer.
pub fn printable(text: &str) -> String {
    text.chars()
        .map(|c| if steers(c) { c.escape_default().to_string() } else { c.to_string() })
        .collect()
}

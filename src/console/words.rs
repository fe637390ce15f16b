//! Small helpers that put numbers, squares and times into words.

use crate::board::Square;

/// A square as its row and column, such as `5,2`. `base` is the number of the first row and column.
pub fn pair(square: Square, base: u32) -> String {
    format!("{},{}", square.row + base, square.column + base)
}

/// Some columns as a list, such as `2 4 1 3`. `base` is the number of the first column.
pub fn columns(queens: &[u32], base: u32) -> String {
    queens.iter().map(|column| (column + base).to_string()).collect::<Vec<_>>().join(" ")
}

/// A number with its noun in the singular or the plural: `1 line`, or `2 lines`.
pub fn counted(number: u128, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// A share as a percentage. A small share gets enough decimals to be more than zero.
pub fn percent(share: f64) -> String {
    let decimals = if share > 0.0 { (-1.0 - share.log10().floor()).clamp(1.0, 8.0) } else { 1.0 };
    format!("{:.*}%", decimals as usize, 100.0 * share)
}

/// A time in the largest unit of which it is at least 2, such as `3.5 days`.
pub fn duration(seconds: f64) -> String {
    let units =
        [("years", 365.25 * 86_400.0), ("days", 86_400.0), ("hours", 3600.0), ("min", 60.0)];
    let (unit, length) =
        units.into_iter().find(|(_, length)| seconds >= 2.0 * length).unwrap_or(("s", 1.0));
    let amount = seconds / length;
    format!("{amount:.*} {unit}", if amount < 1.0 { 3 } else { usize::from(amount < 100.0) })
}

/// Lays out rows of cells as a table. Each cell is aligned to the right, and `gap` goes between the
/// columns.
pub fn aligned(rows: &[Vec<String>], gap: &str) -> String {
    let width = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..rows.first().map_or(0, Vec::len)).map(width).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).map(|(cell, width)| format!("{cell:>width$}"));
        cells.collect::<Vec<_>>().join(gap) + "\n"
    };
    rows.iter().map(line).collect()
}

/// Whether a character is unsafe to print, because it could control a terminal, break a line or
/// reorder text.
pub fn steers(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Replaces each character that is unsafe to print by its escape sequence.
pub fn printable(text: &str) -> String {
    text.chars()
        .map(|c| if steers(c) { c.escape_default().to_string() } else { c.to_string() })
        .collect()
}

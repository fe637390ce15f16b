//! Cuts a line of a picture into cells.

use super::offset_in;

pub const QUEENS: &str = "*Qq♛♕";

/// A border's top or bottom.
pub fn is_border(line: &str) -> bool {
    line.contains('#') && line.chars().all(|c| c == '#' || c.is_whitespace())
}

/// Each cell's offset in `line` and its character, without any border. Where tabs or bars divide
/// the cells, a blank one reads as `.`.
pub fn cells(line: &str) -> Vec<(usize, char)> {
    let trimmed = line.trim();
    let inside = |edge: char| trimmed.strip_prefix(edge)?.strip_suffix(edge);
    let tabbed = inside('#')
        .and_then(|row| row.strip_prefix('\t')?.strip_suffix('\t'))
        .map(|row| (row, '\t'));
    let barred = ['|', '│'].into_iter().find_map(|bar| Some((inside(bar)?, bar)));
    if let Some((row, divider)) = tabbed.or(barred) {
        let cell = |field: &str| {
            let mut characters = field.trim().chars();
            let cell = (offset_in(line, field.trim()), characters.next().unwrap_or('.'));
            characters.next().is_none().then_some(cell)
        };
        if let Some(cells) = row.split(divider).map(cell).collect() {
            return cells;
        }
    }
    let row = inside('#').unwrap_or(trimmed);
    // U+FE0F asks for a chess piece to be drawn as an emoji.
    let cells =
        row.char_indices().filter(|&(_, c)| !c.is_whitespace() && !"|│,\u{fe0f}".contains(c));
    cells.map(|(at, c)| (offset_in(line, row) + at, c)).collect()
}

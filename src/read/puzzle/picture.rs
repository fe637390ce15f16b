//! A puzzle that is drawn, or saved from a spreadsheet.

use crate::board::{Clues, Puzzle, Square};
use crate::read::{BARS, Mistake, QUEENS, is_border, mistake, offset_in};
use std::collections::BTreeSet;

/// `divider` is that of a sheet.
pub fn parse(text: &str, divider: Option<char>) -> Result<Clues, Mistake> {
    let is_row = |line: &&str| {
        divider.is_some_and(|divider| line.contains(divider))
            || !line.trim().is_empty() && !is_border(line)
    };
    let lines = text.lines().filter(is_row);
    let height = lines.clone().count();
    let cells = |line| {
        let cells = cells(line, divider);
        // A sheet may end each row with its divider.
        let is_spare =
            move |column, cell: &str| divider.is_some() && column == height && cell.is_empty();
        cells.enumerate().filter(move |&(column, cell)| !is_spare(column, cell))
    };
    let size = lines.clone().next().map_or(0, |line| cells(line).count());
    let mut clues = Clues { size, ..Clues::default() };
    for (row, line) in lines.enumerate() {
        let mut width = 0;
        for (column, cell) in cells(line) {
            width += 1;
            let squares = match cell {
                "" | "." | "_" => continue,
                "x" | "X" => {
                    let fits = Puzzle::check_size_with_blocks(size.min(height));
                    fits.or_else(|too_large| {
                        mistake(offset_in(text, cell), too_large.to_string())
                    })?;
                    &mut clues.blocked
                }
                _ if cell == "*" || QUEENS.contains(cell) => &mut clues.queens,
                _ => {
                    return mistake(
                        offset_in(text, cell),
                        unknown_cell(cell, text, size == height),
                    );
                }
            };
            clues.has_stars |= cell == "*";
            // A picture that is not square is about to be refused, so it takes no memory.
            squares.extend((size == height && column < size).then(|| Square::new(row, column)));
        }
        let start = offset_in(text, line);
        if width != size {
            return mistake(
                start,
                format!("this row has {width} squares, but the first has {size}"),
            );
        } else if row == size {
            return mistake(
                start,
                format!("a puzzle is one square board, and this one is full after {size} rows"),
            );
        }
    }
    if height == 0 || height < size {
        let fix = if divider.is_some() { "; put a . in the last row and column" } else { "" };
        return mistake(
            text.trim_end().len(),
            format!(
                "the board ends after {height} rows, but must be square, with {}{fix}",
                size.max(1)
            ),
        );
    }
    Ok(clues)
}

fn unknown_cell(cell: &str, text: &str, is_square: bool) -> String {
    let letters: BTreeSet<char> =
        text.chars().filter(|c| c.is_alphabetic() && !"QqXx".contains(*c)).collect();
    if is_square && letters.len() >= 3 && cell.chars().count() == 1 {
        return "a grid of many letters is the coloured-regions game, which has other rules; nqueens solves only N-queens".into();
    }
    format!("expected * or Q (queen), x (blocked), . or _ (free), found '{cell:.20}'")
}

/// The divider, if `text` is a spreadsheet in which a blank field is a free square.
pub fn sheet_divider(text: &str) -> Option<char> {
    ['\t', ',', ';'].into_iter().find(|&divider| {
        let rows = text.lines().filter(|line| line.contains(divider) || !line.trim().is_empty());
        let height = rows.clone().count();
        let filled = |row: &str| fields(row, divider).filter(|field| !field.is_empty()).count();
        let width = |row: &str| fields(row, divider).count();
        let is_square = rows
            .clone()
            .all(|row| width(row) == height || width(row) == height + 1 && row.ends_with(divider));
        // Cells that make a square without the blanks are a picture with stray dividers.
        let drawn = rows.clone().filter(|row| filled(row) > 0);
        let drawn_height = drawn.clone().count();
        let needs_blanks =
            drawn.clone().any(|row| width(row) > filled(row) + usize::from(row.ends_with(divider)))
                && (drawn_height == 1 || drawn.clone().any(|row| filled(row) != drawn_height));
        text.contains(divider)
            && !text.contains('#')
            && (rows.clone().all(|row| has_cells(row, divider))
                || text.contains(",,,") && divider == ',')
            && (is_square || needs_blanks)
    })
}

fn fields(row: &str, divider: char) -> impl Iterator<Item = &str> {
    row.split(divider).map(|field| field.trim().trim_matches('"').trim())
}

fn has_cells(row: &str, divider: char) -> bool {
    fields(row, divider).all(|field| field.chars().nth(1).is_none())
}

/// Without any border. Where something divides the cells, one may be blank.
fn cells(line: &str, divider: Option<char>) -> Box<dyn Iterator<Item = &str> + '_> {
    let trimmed = line.trim();
    let inside = |edge: char| trimmed.strip_prefix(edge)?.strip_suffix(edge);
    let tabbed =
        inside('#').and_then(|row| Some((row.strip_prefix('\t')?.strip_suffix('\t')?, '\t')));
    let barred = BARS.into_iter().find_map(|bar| Some((inside(bar)?, bar)));
    match divider.map(|divider| (line, divider)).or(tabbed).or(barred) {
        Some((row, mark)) if divider.is_some() || has_cells(row, mark) => {
            Box::new(fields(row, mark))
        }
        _ => Box::new(
            inside('#')
                .unwrap_or(trimmed)
                .matches(|c: char| !c.is_whitespace() && !BARS.contains(&c) && !",;".contains(c)),
        ),
    }
}

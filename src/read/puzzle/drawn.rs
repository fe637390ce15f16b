//! A puzzle that is drawn, or saved from a spreadsheet.

use crate::board::{Clues, Puzzle, Square};
use crate::read::picture::{self, BORDER, FREE, QUEENS, Row, tally, words};
use crate::read::{Mistake, mistake, offset_in};

const SYMBOLS: &str = "write Q for a queen, x for a blocked square, and . for a free one";

/// The size on a line above a picture, and the rest. Ones and zeros above more are a row instead.
pub fn without_size(text: &str) -> (Option<usize>, &str) {
    let line = pattern!(r"^\s*([1-9][0-9]*)([ x]+[1-9][0-9]*)?[ \t,;]*\n");
    let Some(found) = line.captures(text) else { return (None, text) };
    let is_row = pattern!(r"^\s*1[01]{2,}\s+[01]{3}").is_match(text);
    if is_row { (None, text) } else { (found[1].parse().ok(), &text[found[0].len()..]) }
}

pub fn parse(text: &str) -> Result<Clues, Mistake> {
    let (stated, _) = without_size(text);
    // Blank fields at the ends of lines are stray if no others are blank, and they spoil a square.
    let mut rows = rows_of(text, true)?;
    let is_square = rows.iter().all(|(_, row)| row.len() == rows.len());
    let has_blanks = |(line, row): &(&str, Row)| row.contains(&' ') && !line.trim().is_empty();
    if let Some(drawn) = (!is_square).then(|| rows_of(text, false)).transpose()? {
        rows = if drawn.iter().any(has_blanks) { rows } else { drawn };
    }
    let width = rows.first().map_or(0, |(_, row)| row.len());
    let has_spare_column = rows.len() + 1 == width && rows.iter().all(|it| it.1.ends_with(&[' ']));
    let size = width - usize::from(has_spare_column);
    while rows.len() > size && rows.pop_if(|it| it.1.iter().all(|&cell| cell == ' ')).is_some() {}

    let cells: Row = rows.iter().flat_map(|(_, row)| row).copied().take(1 << 20).collect();
    let background = tally(&cells).into_iter().find(|&(_, count)| 2 * count > cells.len());
    let mut clues = Clues { size, has_stars: text.contains('*'), ..Clues::default() };
    for (row, (line, cells)) in rows.iter().enumerate() {
        let (start, len) = (offset_in(text, line), cells.len());
        if len != width {
            return mistake(
                start,
                format!("this row has {len} squares, but the first has {width}"),
            );
        } else if row == size {
            return mistake(
                start,
                format!("a puzzle is one square board, and this is row {}", row + 1),
            );
        }
        for (column, &cell) in cells[..size].iter().enumerate() {
            let squares = match cell {
                'x' | 'X' | BORDER => &mut clues.blocked,
                _ if "*1".contains(cell) || QUEENS.contains(cell) => &mut clues.queens,
                _ if FREE.contains(cell) || background.is_some_and(|it| it.0 == cell) => continue,
                _ => {
                    let message = format!("'{cell}' may be a queen or a block; {SYMBOLS}");
                    return mistake(start + line.find(cell).unwrap_or(0), message);
                }
            };
            // A picture that is about to be refused takes no memory.
            let is_kept =
                rows.len() == size && squares.len() <= Puzzle::MAX_SIZE_WITH_BLOCKS.pow(2);
            squares.extend(is_kept.then(|| Square::new(row, column)));
        }
    }
    let short = format!("it ends after {} rows, but must be square", rows.len());
    match stated {
        _ if rows.len() < size.max(1) => {
            mistake(text.trim_end().len(), format!("{short}; {SYMBOLS}"))
        }
        Some(stated) if stated != size => mistake(0, format!("the picture has size {size}")),
        _ => Ok(clues),
    }
}

/// Each with its line, and without any border.
fn rows_of(text: &str, is_sheet: bool) -> Result<Vec<(&str, Row)>, Mistake> {
    let mut rows = Vec::new();
    let is_blank = |line: &str| line.trim().is_empty() && !(is_sheet && line.contains('\t'));
    for line in without_size(text).1.lines().filter(|it| !is_blank(it) && !picture::is_rule(it)) {
        let found = picture::rows(line, is_sheet);
        if rows.is_empty() && pattern!(r"\A\s*(([A-PR-WYZ][ ,]?){4,}\s*){4,}\z").is_match(text) {
            return mistake(0, "this is the coloured-regions game; nqueens solves only N-queens");
        } else if let Some(word) = words(line).next().filter(|_| found.is_empty()) {
            return mistake(offset_in(text, word), format!("found '{word:.20}'; {SYMBOLS}"));
        } else if rows.len() > Puzzle::MAX_SIZE_WITH_QUEENS {
            break;
        }
        rows.extend(found.into_iter().map(|row| (line, row)));
    }
    if rows.iter().all(|(_, row)| matches!(row[..], [BORDER, _, .., BORDER])) {
        rows.iter_mut().for_each(|(_, row)| *row = row[1..row.len() - 1].into());
    }
    Ok(rows)
}

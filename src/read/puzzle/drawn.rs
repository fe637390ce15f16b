//! Reads a puzzle that is drawn, or saved from a spreadsheet.

use crate::board::{Clues, Puzzle, Square};
use crate::read::picture::{self, BORDER, Cells, FREE, QUEENS, tally, words};
use crate::read::{Mistake, mistake, offset_in};

const SYMBOLS: &str = "write Q for a queen, x for a blocked square, and . for a free one";

patterns! {
    /// A first line that gives the size, as `8` or as `8 8`.
    SIZE_LINE = r"^\s*([1-9][0-9]*)([ x]+[1-9][0-9]*)?[ \t,;]*\n";
    /// Matches the start of a picture that is drawn with 0s and 1s. Its first row, such as `1000`,
    /// must not be taken for the size.
    BINARY_ROWS = r"^\s*1[01]{2,}\s+[01]{3}";
    /// A grid of letters, as in the popular game that has one queen in each coloured region.
    LETTERED_REGIONS = r"\A\s*(([A-PR-WYZ][ ,]?){4,}\s*){4,}\z";
}

/// One row of the picture, with the line that it came from.
struct DrawnRow<'a> {
    line: &'a str,
    cells: Cells,
}

/// Splits some text into the size on its first line, if it has one, and the rest.
pub fn without_size(text: &str) -> (Option<usize>, &str) {
    match SIZE_LINE.captures(text).filter(|_| !BINARY_ROWS.is_match(text)) {
        Some(line) => (line[1].parse().ok(), &text[line[0].len()..]),
        None => (None, text),
    }
}

pub fn parse(text: &str) -> Result<Clues, Mistake> {
    let mut rows = rows_of_sheet_or_picture(text)?;
    let width = rows.first().map_or(0, |row| row.cells.len());
    // A spreadsheet may save a blank column after the board, and blank rows below it.
    let has_spare_column =
        rows.len() + 1 == width && rows.iter().all(|row| row.cells.ends_with(&[' ']));
    let size = width - usize::from(has_spare_column);
    let is_blank = |row: &mut DrawnRow| row.cells.iter().all(|&cell| cell == ' ');
    while rows.len() > size && rows.pop_if(is_blank).is_some() {}

    // A symbol on most squares stands for the free ones. A million cells are enough to find it.
    let sample: Cells = rows.iter().flat_map(|row| &row.cells).copied().take(1 << 20).collect();
    let background =
        tally(&sample).into_iter().find(|it| 2 * it.count > sample.len()).map(|it| it.symbol);
    let mut clues = Clues { size, has_stars: text.contains('*'), ..Clues::default() };
    for (row, DrawnRow { line, cells }) in rows.iter().enumerate() {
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
                _ if FREE.contains(cell) || background == Some(cell) => continue,
                _ => {
                    let message = format!("'{cell}' may be a queen or a block; {SYMBOLS}");
                    return mistake(start + line.find(cell).unwrap_or(0), message);
                }
            };
            // The squares of a picture that will be refused are not kept, which saves memory.
            if rows.len() == size && squares.len() <= Puzzle::MAX_SIZE_WITH_BLOCKS.pow(2) {
                squares.push(Square::new(row, column));
            }
        }
    }
    if rows.len() < size.max(1) {
        let message = format!("it ends after {} rows, but must be square; {SYMBOLS}", rows.len());
        mistake(text.trim_end().len(), message)
    } else if without_size(text).0.is_some_and(|stated| stated != size) {
        mistake(0, format!("the picture has size {size}"))
    } else {
        Ok(clues)
    }
}

/// Reads the rows, and decides whether the text is a spreadsheet or a picture. In a sheet, a blank
/// field at the end of a line is a free square, while in a picture it is only a stray divider. The
/// text is taken for a sheet if that gives a square board, or if other fields are blank too.
fn rows_of_sheet_or_picture(text: &str) -> Result<Vec<DrawnRow<'_>>, Mistake> {
    let as_sheet = rows_of(text, true)?;
    if as_sheet.iter().all(|row| row.cells.len() == as_sheet.len()) {
        return Ok(as_sheet);
    }
    let as_picture = rows_of(text, false)?;
    let has_blanks = |row: &DrawnRow| row.cells.contains(&' ') && !row.line.trim().is_empty();
    Ok(if as_picture.iter().any(has_blanks) { as_sheet } else { as_picture })
}

/// Reads the rows of a picture, leaving out its grid lines and its `#` border.
fn rows_of(text: &str, is_sheet: bool) -> Result<Vec<DrawnRow<'_>>, Mistake> {
    if LETTERED_REGIONS.is_match(text) {
        return mistake(0, "this is the coloured-regions game; nqueens solves only N-queens");
    }
    let is_blank = |line: &str| line.trim().is_empty() && !(is_sheet && line.contains('\t'));
    let has_cells =
        |line: &&str| !is_blank(line) && !picture::is_grid_line(line) && !picture::is_border(line);
    let mut rows = Vec::new();
    for line in without_size(text).1.lines().filter(has_cells) {
        if rows.len() > Puzzle::MAX_SIZE_WITH_QUEENS {
            break;
        }
        let earlier_rows = rows.len();
        rows.extend(picture::rows(line, is_sheet).map(|cells| DrawnRow { line, cells }));
        if let Some(word) = words(line).next().filter(|_| rows.len() == earlier_rows) {
            return mistake(offset_in(text, word), format!("found '{word:.20}'; {SYMBOLS}"));
        }
    }
    if rows.iter().all(|row| matches!(row.cells[..], [BORDER, _, .., BORDER])) {
        for DrawnRow { cells, .. } in &mut rows {
            *cells = cells[1..cells.len() - 1].into();
        }
    }
    Ok(rows)
}

//! Finds the rows of a picture in a line. They may have a label or a number before them, or words
//! after them.

use super::Line;
use crate::read::numbers::Numbers;
use crate::read::offset_in;
use crate::read::picture::{self, BORDER, Cells, Drawn, MOST_SYMBOLS, QUEENS, WIDEST};
use crate::read::picture::{has_word, tally, without_comment, words};
use crate::read::solutions::piece::{Form, Kind, List, Piece, Row};
use std::ops::Range;

patterns! {
    /// The number that may end a label, as in `row 3`.
    LABEL_NUMBER = r"^( *#?\d+\b)?";
    /// A label such as `row 3:`. What follows it is surely a row, even if it has no queen.
    ROW_LABEL = r"(?i)^\s*row *\d+\W*$";
    /// The number or the letter of a row, at the start of its line.
    ROW_NAME = r"^[\s|│]*([0-9]+|[a-nA-N])(?:\. |[):,\t]|\b)";
    /// A row's number with a mark after it, as in `3)` or `3 |`. The mark shows that the number is
    /// not one of the cells.
    SET_OFF_NUMBER = r"^\s*[0-9]+ *[):|│]";
    /// Matches a number between two drawn lines, as in `== 3 ==`. That is a heading, and the number
    /// is not a queen.
    NUMBER_BETWEEN_RULES = r"[-=*#~]{2} \d+ [-=*#~]{2}";
}

pub fn pieces(line: Line) -> Option<Vec<Piece>> {
    if let Some(cells) = plain_cells(line.text) {
        return Some(vec![line.all_board(Kind::row(plausible_row(cells, line.size, false)?))]);
    }
    let text = without_comment(line.text);
    if NUMBER_BETWEEN_RULES.is_match(text) {
        return None;
    }
    // Most rows have their line to themselves, so that is tried before any label is looked for.
    rows_in(line, text, 0..text.len())
        .or_else(|| spans_beside_label(text).find_map(|span| rows_in(line, text, span)))
}

/// A short cut for the commonest rows, which is what makes large pictures quick to read. They have only
/// the usual symbols, with one space between each two or with none at all.
fn plain_cells(text: &str) -> Option<Cells> {
    let text = text.trim().as_bytes();
    let is_symbol = |byte: u8| matches!(byte, b'.' | b'*' | b'Q' | b'#' | b'_');
    let step = if text.get(1) == Some(&b' ') { 2 } else { 1 };
    let is_plain = text
        .chunks(step)
        .all(|cell| is_symbol(cell[0]) && cell[1..].iter().all(|&gap| gap == b' '));
    is_plain.then(|| text.iter().step_by(step).map(|&symbol| symbol.into()).collect())
}

/// Lists the byte ranges of a line that could be rows of a picture, if the rest of the line is a
/// label. The likeliest range comes first.
fn spans_beside_label(text: &str) -> impl Iterator<Item = Range<usize>> {
    let after_mark = text.rfind([':', '?', '=', '>', ')']).map(|mark| mark + 1);
    let after_words = words(text).next_back().map(|word| {
        let end = offset_in(text, word) + word.len();
        end + LABEL_NUMBER.find(&text[end..]).map_or(0, |number| number.end())
    });
    let starts = [after_mark, text.find('['), after_words.max(after_mark)];
    let before_words = words(text).next().map(|word| 0..offset_in(text, word));
    starts.into_iter().flatten().map(|start| start..text.len()).chain(before_words)
}

/// Reads a byte range of a line as rows of a picture. Returns `None` if anything in the range is
/// not a row.
fn rows_in(line: Line, text: &str, span: Range<usize>) -> Option<Vec<Piece>> {
    let label = &text[..span.start];
    let is_labelled = has_word(label) && !ROW_LABEL.is_match(label) || span.end < text.len();
    let (mut pieces, mut rows, mut width) = (Vec::new(), 0, 0);
    for drawn in picture::parse(without_row_name(&text[span.clone()]), false) {
        pieces.push(match drawn {
            Drawn::Closer => Piece::unplaced(Kind::Gap),
            Drawn::Row(cells) => {
                let cells = plausible_row(cells, line.size, is_labelled)?;
                (rows, width) = (rows + 1, cells.len());
                let as_list = list_with_unset_rows(&text[span.clone()], width);
                Piece { place: line.around(span.clone()), kind: Kind::Row(Row { cells, as_list }) }
            }
        });
    }
    match rows {
        0 => return None,
        1 => {}
        _ if rows + 1 < width => {
            return Some(vec![line.all_label(Kind::unclear("it may be boards side by side"))]);
        }
        // A line with whole boards ends the last of them.
        _ => pieces.push(Piece::unplaced(Kind::Gap)),
    }
    Some(pieces)
}

/// Reads a row such as `[0, None, None, None]` as a list too. It could be either a row of a
/// picture, or a list in which only one row has its queen.
fn list_with_unset_rows(text: &str, width: usize) -> Option<List> {
    if !text.contains("None") && !text.contains("null") || text.len() > 8 * (width + 2) {
        return None;
    }
    let form = if text.contains(picture::CLOSERS) { Form::Closed } else { Form::Spaced };
    let values = Numbers::new(text).values;
    // The line may start with its own number.
    (width..=width + 1).contains(&values.len()).then_some(List { values, form })
}

/// Takes the border off some cells, and returns them if they look like a row. Words, times and
/// numbers don't: they have too many symbols, or the wrong ones.
fn plausible_row(mut cells: Cells, size: Option<usize>, is_labelled: bool) -> Option<Cells> {
    let mut shortest = if is_labelled { 4 } else { 3 }.min(size.unwrap_or(4));
    if let [BORDER, inside @ .., BORDER] = &cells[..]
        && !inside.contains(&BORDER)
    {
        (cells, shortest) = (inside.into(), 1);
    }
    let (width, symbols) = (cells.len(), tally(&cells));
    let commonest = *symbols.first()?;
    let has = |test: fn(char) -> bool| symbols.iter().any(|tallied| test(tallied.symbol));
    let digits = cells.iter().filter(|cell| cell.is_ascii_digit()).count();

    // Digits are cells only as the zeros around a queen, or as a queen or two among other cells.
    let has_queen_among_zeros =
        has(|c| "QqXx*".contains(c) || !c.is_ascii()) && !has(|c| matches!(c, '1'..='9'));
    let has_digits_as_queens =
        digits <= 2 && digits + commonest.count == width && 2 * digits < width;
    let are_digits_cells = digits == 0 || has_queen_among_zeros || has_digits_as_queens;

    let has_few_symbols = symbols.len() <= (width / 2 + 1).min(MOST_SYMBOLS);
    let is_decoration = match symbols.len() {
        1 => is_labelled && "-=*~_# ".contains(commonest.symbol),
        _ => has(|c| ":=>".contains(c)),
    };
    let is_row = width >= shortest && has_few_symbols && are_digits_cells && !is_decoration;
    // A plain queen among free squares is a row however short it is, since it may have been cut off.
    let is_cut_row =
        !is_labelled && digits == 0 && symbols.len() <= 2 && has(|c| QUEENS.contains(c));
    (is_row || is_cut_row).then_some(cells)
}

/// Strips a row's number or letter, which may stand at both ends of the row. If all the other
/// symbols are alike, the number or letter may be the row's queen, and is kept.
fn without_row_name(text: &str) -> &str {
    let Some(found) = ROW_NAME.captures(text) else { return text };
    let (name, rest) = (&found[1], &text[found[0].len()..]);
    let cells = rest.trim_end().strip_suffix(name).unwrap_or(rest);
    let marks: Cells = cells.chars().filter(|&c| c > ' ' && c != ',').take(WIDEST).collect();
    let is_like_name = |&mark: &char| mark.is_ascii_digit() || name.contains(mark);
    let is_no_queen = SET_OFF_NUMBER.is_match(text) || tally(&marks).len() > 1;
    if is_no_queen && !marks.iter().any(is_like_name) { cells } else { text }
}

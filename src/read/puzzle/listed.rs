//! Reads a puzzle that lists its queens: as a column for each row, as pairs, or as chess squares.

use super::{Told, second_board};
use crate::board::{Clues, Square, SquareName};
use crate::read::numbers::{Numbers, UNSET, fit};
use crate::read::{Mistake, mistake, offset_in};

patterns! {
    /// One array. In Essence′ it has a name, and may give the range of its index.
    ARRAY = r"(?i)^\s*((letting\s+)?\w+\s*(=|be)\s*)?\[(?<items>[^\[\];]*)(;\s*int.*)?\];?\s*$";
    /// The blank rows that a spreadsheet may save below its content.
    BLANK_ROWS = r"\n[\s,;]*$";
    /// Matches text that is just two numbers, such as `4,6`. That could be one square or the
    /// columns of two rows, so it is refused.
    TWO_NUMBERS = r"^(\d+) *[,;] *(\d+)$";
    /// The mark for a row with no queen in a list, such as `_`. Text with such a mark is a list,
    /// and never a series of pairs.
    EMPTY_ROW = r"[_?.]|(^|\s)-(\s|$)|-1|, *,|; *;";
    BETWEEN_FIELDS = r"\s*[,;]\s*|\s+";
    /// A field of a list: a column, or any of the ways to write an empty row.
    COLUMN = r"^([0-9]{0,18}|-1|[-_.?]|None|null)$";
}

/// The queens that a file lists.
struct Listed<'a> {
    /// Each queen's text, for messages, and the square that the text names.
    names: Vec<(&'a str, SquareName)>,
    /// The number of the first row and column: 0 or 1.
    base: u64,
}

pub fn parse(text: &str, mut told: Told) -> Result<Clues, Mistake> {
    let text = &text[..BLANK_ROWS.find(text).map_or(text.len(), |rows| rows.start())];
    let array = ARRAY.captures(text).and_then(|found| found.name("items"));
    let items = array.map_or(text, |items| items.as_str()).trim();
    let in_text =
        |wrong: Mistake| Mistake { offset: offset_in(text, items) + wrong.offset, ..wrong };
    // Only an array or chess squares may run over several lines, unless each line is a pair.
    let may_wrap = array.is_some() || items.contains(char::is_alphabetic);
    let Listed { names, base } = match pairs(items, array.is_some(), &mut told).map_err(in_text)? {
        Some(pairs) => pairs,
        None => match items.split_once('\n').filter(|_| !may_wrap) {
            Some((_, more)) => return second_board(offset_in(text, more.trim_start())),
            None => list(items, &mut told).map_err(in_text)?,
        },
    };
    let size = told.size.unwrap_or(names.len()).max(1);
    let fix = if size == names.len() { "; for a few queens, give the size too" } else { "" };
    let square = |&(token, name): &(&str, SquareName)| match name.on_board(size, base) {
        Some(square) => Ok(square),
        None => mistake(
            offset_in(text, token),
            format!("{token:.20} is off a board of size {size}{fix}"),
        ),
    };
    let queens: Vec<Square> = names.iter().map(square).collect::<Result<_, _>>()?;
    let has_chess_names = matches!(names.first(), Some((_, SquareName::Chess { .. })));
    Ok(Clues { has_chess_names, ..Clues::with_queens(size, queens) })
}

/// Reads pairs such as `(3,3) (6,4)`, or one pair on each line. A first line with one number gives
/// the number of pairs, or else the size. Returns `None` if the text is not pairs.
fn pairs<'a>(
    text: &'a str,
    is_array: bool,
    told: &mut Told,
) -> Result<Option<Listed<'a>>, Mistake> {
    if let Some(found) = TWO_NUMBERS.captures(text).filter(|_| !is_array) {
        let both = format!("{},{}", &found[1], &found[2]);
        let ways = format!("write ({both}) for the square, or [{both}] for the rows");
        return mistake(0, format!("this may be one square or two rows; {ways}"));
    }
    let numbers = Numbers::new(text);
    let (values, len) = (&numbers.values, numbers.values.len());
    // The pairs start at place 1 if a lone number leads them.
    let (first, count) = (len % 2, len as u64 / 2);
    let gap = |place: usize| numbers.gap(place).trim_matches([' ', '\t', '"']);
    let starts_pair =
        |place: usize| gap(place + 1) == gap(first + 1) && gap(place) != gap(place + 1);
    let is_paired = (len > 2 || len == 2 && text.starts_with(['(', '[']))
        && (first == 0 || gap(1).contains('\n'))
        && ["", ",", ";"].contains(&gap(first + 1))
        && (2 - first..len).step_by(2).all(starts_pair)
        && !text.contains(char::is_alphabetic)
        && (text.contains(['(', '[', '\n']) || !EMPTY_ROW.is_match(text));
    if !is_paired {
        return Ok(None);
    }

    let may_be_size =
        told.size.map_or(fit(&values[1..], values[0] as usize), |size| size as u64 == values[0]);
    let is_first_line_unclear = if first == 1 {
        !may_be_size && values[0] != count
    } else {
        // Two numbers may also be the size and the number of queens, or the height and the width.
        let is_bare_line = numbers.gap(0).is_empty() && numbers.gap(2).contains('\n');
        is_bare_line && may_be_size && [count - 1, values[0]].contains(&values[1])
    };
    if is_first_line_unclear {
        return mistake(0, "this may be a square or a size; write just squares, as (row,column)");
    } else if first == 1 && values[0] != count {
        told.size.get_or_insert(values[0] as usize);
    }
    let name_at = |place: usize| {
        let name = SquareName::Numbers { row: values[place], column: values[place + 1] };
        (&text[numbers.span(place..place + 2)], name)
    };
    let base = u64::from(!told.is_zero_based && !values.contains(&0));
    Ok(Some(Listed { names: (first..len).step_by(2).map(name_at).collect(), base }))
}

/// Reads a list of queens. Its items must all be chess squares, as in `b4 d5`, or all be columns,
/// as in `2 4 1 3`.
fn list<'a>(text: &'a str, told: &mut Told) -> Result<Listed<'a>, Mistake> {
    // A divider at the end is a stray, unless the list has other empty fields too.
    let items = text.strip_suffix([',', ';']).filter(|_| !text.contains(",,")).unwrap_or(text);
    let fields = BETWEEN_FIELDS.split(items.trim_matches(['(', ')']));
    let fields: Vec<&str> = fields.map(|field| field.trim_matches('"')).collect();
    let is_chess = SquareName::chess(fields[0]).is_some();
    let is_valid = |field: &str| {
        if is_chess { SquareName::chess(field).is_some() } else { COLUMN.is_match(field) }
    };
    if let Some(field) = fields.iter().find(|field| !is_valid(field)) {
        let message =
            format!("expected columns like 2 4 1 3, or squares like b4 d5, found `{field:.20}`");
        return mistake(offset_in(text, field), message);
    } else if !is_chess {
        return columns(fields, told);
    }
    let names = fields.into_iter().filter_map(|field| Some((field, SquareName::chess(field)?)));
    Ok(Listed { names: names.collect(), base: 1 })
}

/// Reads the columns of the first few rows, some of which may be empty.
fn columns<'a>(mut fields: Vec<&'a str>, told: &mut Told) -> Result<Listed<'a>, Mistake> {
    let size = *told.size.get_or_insert(fields.len());
    if fields.len() == size + 1 && fields[0].parse() == Ok(size) {
        fields.remove(0);
    }
    let values: Vec<u64> = fields.iter().map(|field| field.parse().unwrap_or(UNSET)).collect();
    let (len, zeros) = (values.len(), values.iter().filter(|&&value| value == 0).count());
    let has_empty_rows = values.contains(&UNSET);
    // A list that has the size as a column must count from 1.
    let has_size = values.contains(&(size as u64));

    let may_start_with_size = zeros == 0
        && !has_empty_rows
        && len > 4
        && values[0] == len as u64 - 1
        && fit(&values, len - 1);
    let is_base_unclear =
        zeros == 1 && len < size && !has_empty_rows || zeros == 0 && fields.contains(&"-1");
    if may_start_with_size {
        let ways = "leave it out if it is the size, or else write each square as (row,column)";
        return mistake(0, format!("the first number may be the size, or a column; {ways}"));
    } else if is_base_unclear && !has_size && !told.is_zero_based {
        let ways = "write _ for an empty row and count from 1, or say that it is zero-based";
        return mistake(0, format!("its columns may count from 0, or from 1; {ways}"));
    }
    let is_zero_empty = !has_empty_rows && (zeros > 1 || has_size);
    let base = u64::from(is_zero_empty || has_size || zeros == 0 && !told.is_zero_based);
    let names = (base..)
        .zip(fields.into_iter().zip(values))
        .filter(|&(_, (_, column))| column != UNSET && !(column == 0 && is_zero_empty))
        .map(|(row, (field, column))| (field, SquareName::Numbers { row, column }));
    Ok(Listed { names: names.collect(), base })
}

//! A puzzle as a list of columns, as pairs, or as chess squares.

use super::{Told, second_board};
use crate::board::{Clues, Square, SquareName};
use crate::read::numbers::{Numbers, UNSET, fit};
use crate::read::{Mistake, mistake, offset_in};

/// Each square as it is written and as it is meant, and what its numbers count from.
type Names<'a> = (Vec<(&'a str, SquareName)>, u64);

pub fn parse(text: &str, mut told: Told) -> Result<Clues, Mistake> {
    // Essence′ names its matrix, and may give the range of its index.
    let matrix =
        pattern!(r"(?i)^\s*((letting\s+)?\w+\s*(=|be)\s*)?\[([^\[\];]*)(;\s*int.*)?\];?\s*$");
    let text = &text[..pattern!(r"\n[\s,;]*$").find(text).map_or(text.len(), |rows| rows.start())];
    let inside = matrix.captures(text).and_then(|found| found.get(4));
    let items = inside.map_or(text, |inside| inside.as_str()).trim();
    let more =
        items.split_once('\n').filter(|_| inside.is_none() && !items.contains(char::is_alphabetic));
    let shift = |wrong: Mistake| Mistake { offset: offset_in(text, items) + wrong.offset, ..wrong };
    let (names, base) = match (pairs(items, inside.is_some(), &mut told).map_err(shift)?, more) {
        (Some(names), _) => names,
        (None, Some((_, more))) => return second_board(offset_in(text, more.trim_start())),
        (None, None) => list(items, &mut told).map_err(shift)?,
    };
    let size = told.size.unwrap_or(names.len()).max(1);
    let fix = if size == names.len() { "; for a few queens, give the size too" } else { "" };
    let square = |&(token, name): &(&str, SquareName)| {
        let off = || format!("{token:.20} is off a board of size {size}{fix}");
        name.on_board(size, base).map_or_else(|| mistake(offset_in(text, token), off()), Ok)
    };
    let queens: Vec<Square> = names.iter().map(square).collect::<Result<_, _>>()?;
    let has_chess_names = matches!(names.first(), Some((_, SquareName::Chess { .. })));
    Ok(Clues { has_chess_names, ..Clues::with_queens(size, queens) })
}

/// `(3,3) (6,4)`, or a pair on each line, perhaps below their number or the size.
fn pairs<'a>(text: &'a str, is_array: bool, told: &mut Told) -> Result<Option<Names<'a>>, Mistake> {
    let numbers = Numbers::new(text);
    let (values, len) = (&numbers.values, numbers.values.len());
    let (first, count) = (len % 2, len as u64 / 2);
    let gap = |place: usize| numbers.gap(place).trim_matches([' ', '\t']);
    let is_pair = |place: usize| gap(place + 1) == gap(first + 1) && gap(place) != gap(place + 1);
    if len == 2 && !is_array && pattern!(r"^\d+ *, *\d+$").is_match(text) {
        let ways = format!("write ({text}) for the square, or [{text}] for the rows");
        return mistake(0, format!("this may be one square or two rows; {ways}"));
    }
    let is_paired = len > 1
        && (len > 2 || text.starts_with(['(', '[']))
        && (first == 0 || gap(1).contains('\n'))
        && (2 - first..len).step_by(2).all(is_pair)
        && ",".contains(gap(first + 1))
        && !text.contains(char::is_alphabetic);
    if !is_paired {
        return Ok(None);
    }
    let may_be_size =
        told.size.map_or(fit(&values[1..], values[0] as usize), |it| it as u64 == values[0]);
    let is_head = first == 0 && numbers.gap(0).is_empty() && numbers.gap(2).contains('\n');
    if is_head && may_be_size && [count - 1, values[0]].contains(&values[1])
        || first == 1 && !may_be_size && values[0] != count
    {
        return mistake(0, "this may be a square or a size; write just squares, as (row,column)");
    }
    told.size = told.size.or((first == 1 && values[0] != count).then_some(values[0] as usize));
    let name = |at: usize| SquareName::Numbers { row: values[at], column: values[at + 1] };
    let names = (first..len).step_by(2).map(|at| (&text[numbers.span(at..at + 2)], name(at)));
    Ok(Some((names.collect(), u64::from(!told.is_zero_based && !values.contains(&0)))))
}

/// The first few rows, with gaps for those that have no queen, or some chess squares.
fn list<'a>(text: &'a str, told: &mut Told) -> Result<Names<'a>, Mistake> {
    let items = text.strip_suffix([',', ';']).filter(|_| !text.contains(",,")).unwrap_or(text);
    let fields = pattern!(r"\s*[,;]\s*|\s+").split(items.trim_matches(['(', ')']));
    let mut fields: Vec<&str> = fields.map(|field| field.trim_matches('"')).collect();
    let is_chess = SquareName::chess(fields[0]).is_some();
    let is_column = |field: &str| pattern!(r"^([0-9]{0,18}|-1|[-_.?]|None|null)$").is_match(field);
    let is_valid =
        |field: &str| if is_chess { SquareName::chess(field).is_some() } else { is_column(field) };
    if let Some(field) = fields.iter().find(|field| !is_valid(field)) {
        let message =
            format!("expected columns like 2 4 1 3, or squares like b4 d5, found `{field:.20}`");
        return mistake(offset_in(text, field), message);
    } else if is_chess {
        return Ok((
            fields.iter().filter_map(|&it| Some((it, SquareName::chess(it)?))).collect(),
            1,
        ));
    }
    let size = *told.size.get_or_insert(fields.len());
    fields.drain(..usize::from(fields.len() == size + 1 && fields[0].parse() == Ok(size)));
    let values: Vec<u64> = fields.iter().map(|field| field.parse().unwrap_or(UNSET)).collect();
    let (len, zeros) = (values.len(), values.iter().filter(|&&value| value == 0).count());
    let (has_gaps, has_last) = (values.contains(&UNSET), values.contains(&(size as u64)));
    let is_gap = |value| value == UNSET || value == 0 && !has_gaps && (zeros > 1 || has_last);
    let is_unclear = zeros == 1 && len < size && !has_gaps || zeros == 0 && text.contains("-1");
    if zeros == 0 && len > 4 && values[0] == len as u64 - 1 && fit(&values, len - 1) {
        let ways = "leave it out if it is the size, or else write each square as (row,column)";
        return mistake(0, format!("the first number may be the size, or a column; {ways}"));
    } else if is_unclear && !has_last && !told.is_zero_based {
        let ways = "write _ for an empty row and count from 1, or say that it is zero-based";
        return mistake(0, format!("its columns may count from 0, or from 1; {ways}"));
    }
    let base = u64::from(is_gap(0) || has_last || zeros == 0 && !told.is_zero_based);
    let rows =
        (base..).zip(fields.into_iter().zip(values)).filter(|(_, (_, value))| !is_gap(*value));
    let names = rows.map(|(row, (field, column))| (field, SquareName::Numbers { row, column }));
    Ok((names.collect(), base))
}

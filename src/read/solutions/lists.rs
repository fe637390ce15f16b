//! Reads the runs of numbers in a line as lists, pairs or squares.

use super::Notation;
use super::boards::{Boards, Ruled, Ruler};
use super::claims::{Place, Trust};
use super::column::Wording;
use super::numbers::{FIGURE, Kind, Numbers, Run, UNSET, is_permutation, off_board};
use anyhow::Result;

/// The runs that could be boards. Among other words, one that is several slips from any is not.
pub fn candidates(mut runs: Vec<Run>, numbers: &Numbers, boards: &Boards) -> Vec<Run> {
    let size = boards.claims.style.size.unwrap_or(0);
    runs.retain(|run| {
        let values = &numbers.values[run.range.clone()];
        let is_far = || matches!(off_board(values, size), off @ 2.. if run.queens() != size || off == values.len());
        has_usual_label(numbers, boards) || !is_far() && 4 * run.queens() >= size
    });
    runs
}

fn has_usual_label(numbers: &Numbers, boards: &Boards) -> bool {
    !numbers.has_words || boards.claims.style.label == Some(numbers.gaps[0].print)
}

fn trust(run: &Run, numbers: &Numbers, boards: &Boards) -> Trust {
    let (values, style) = (&numbers.values[run.range.clone()], boards.claims.style);
    let is_of_size = style.size == Some(run.queens());
    let is_sure = has_usual_label(numbers, boards)
        || style.label.is_none() && (numbers.gaps[run.range.start].is_fence || run.is_paired)
        || is_of_size && off_board(values, 0) == 0;
    // Three numbers may as well be a row of some table.
    let is_short =
        values.len() < 4 && numbers.files.is_empty() && !is_of_size && !is_permutation(values);
    if is_sure && !is_short { Trust::Sure } else { Trust::IfRight }
}

/// `is_inside` is whether a list goes on past this line.
pub fn read(
    line: u64,
    run: Run,
    numbers: &Numbers,
    is_inside: bool,
    boards: &mut Boards,
) -> Result<()> {
    let place = Place { line, label: numbers.gaps[0].print, trust: trust(&run, numbers, boards) };
    let (values, gaps) = (&numbers.values[run.range.clone()], &numbers.gaps[run.range.start..]);
    let (named, size) = (boards.claims.hints.notation, boards.claims.style.size);
    // Rows in order, each with its column, make no list that could be right.
    let are_bare_pairs = || {
        values.len() >= 8
            && size != Some(values.len())
            && is_counting(values, 2)
            && values.iter().all(|&value| value as usize <= values.len() / 2)
    };
    if values.iter().all(|&value| value == UNSET) {
        boards.pass_over()
    } else if values.iter().any(|&value| value >= FIGURE) {
        boards.end()?;
        boards.claims.doubt(line, "some places of this board hold no column")
    } else if !run.is_paired && gaps[1].kind == Kind::File {
        squares(place, &numbers.files[run.range], values, boards)
    } else if run.is_paired
        || values.len().is_multiple_of(2)
            && named.map_or_else(are_bare_pairs, |named| named == Notation::Pairs)
    {
        let wording = Wording { notation: Notation::Pairs, words: None };
        values.chunks(2).try_for_each(|pair| boards.queen(place, wording, pair))?;
        if is_inside && gaps[2].opens { Ok(()) } else { boards.end() }
    } else if is_counting(values, 1) && named != Some(Notation::List) && !gaps[0].opens {
        let is_bare = run.range.start == 0 && numbers.is_indented && !gaps[0].is_fence;
        boards.add_ruler(Ruler {
            place,
            numbers: values.to_vec(),
            indent: if is_bare { numbers.first_at } else { 0 },
        })
    } else {
        list(place, values, Some(numbers.first_at).filter(|_| run.range.start == 0), boards)
    }
}

/// Whether every so many of them count up from 0 or 1.
fn is_counting(values: &[u32], step: usize) -> bool {
    values[0] <= 1
        && values.iter().step_by(step).zip(values[0]..).all(|(&value, next)| value == next)
}

fn squares(place: Place, files: &[u32], ranks: &[u32], boards: &mut Boards) -> Result<()> {
    // Such as `q1,q2,q3,q4`.
    let is_header = is_counting(ranks, 1) && files.iter().all(|&file| file == files[0]);
    if is_header && files[0] as usize > files.len() {
        boards.counters += 1;
        return boards.pass_over();
    }
    boards.end()?;
    let is_odd =
        is_header || files[0] == 0 || off_board(files, boards.claims.style.size.unwrap_or(0)) > 1;
    let place = if is_odd { Place { trust: Trust::IfRight, ..place } } else { place };
    boards.claims.squares(place, files.iter().zip(ranks).map(|(&file, &rank)| [file, rank]))
}

/// `start` is where it stands, if no other number comes before it.
fn list(place: Place, mut values: &[u32], start: Option<usize>, boards: &mut Boards) -> Result<()> {
    let is_next = values[0] <= 1 || boards.last_counter == Some(values[0] - 1);
    let margin = start.filter(|_| boards.claims.style.is_numbered && is_next);
    if margin.is_some() {
        boards.count(values[0]);
        values = &values[1..];
    }
    // One digit among others that are all alike makes a row, whichever they are.
    let usual =
        values[usize::from(values[0] != values[1] && values[0] != values[values.len() - 1])];
    let is_row =
        values.len() >= 4 && values.iter().filter(|&&value| value != usual).nth(1).is_none();
    if is_row
        && boards.claims.hints.notation != Some(Notation::List)
        && values.iter().all(|&value| value <= 9)
    {
        let row: Vec<char> = values.iter().map(|&value| char::from(b'0' + value as u8)).collect();
        return boards.row(place.line, &row, true, margin);
    }
    // As in `Row: 1 2 3 4` over `Column: 2 4 1 3`.
    let is_ruled = margin.is_some()
        || boards.ruler.as_ref().is_some_and(|ruler| ruler.place.label != place.label);
    boards.settle_ruler(is_ruled.then_some(Ruled { width: values.len(), margin }))?;
    boards.end()?;
    boards.claims.list(place, values)
}

//! Reads a line that has no run of numbers. It may have a board in bare digits, or one queen of a board.

use super::Notation;
use super::boards::Boards;
use super::claims::{Place, Trust};
use super::column::Wording;
use super::numbers::{FIGURE, Kind, Numbers, is_permutation, off_board};
use anyhow::Result;

pub fn read(line: u64, text: &str, numbers: &Numbers, boards: &mut Boards) -> Result<()> {
    let &Numbers { ref values, ref gaps, ref files, has_words, .. } = numbers;
    // A list with a word for one of its numbers.
    let fields = || text.split([' ', '\t', ',', ';']).filter(|field| !field.is_empty()).count();
    if values.len() >= 3
        && !gaps[1..].iter().any(|gap| gap.is_fence)
        && boards.claims.style.size.is_some_and(|size| {
            size <= values.len() + 1 && size == fields() && off_board(values, size) == 0
        })
    {
        return boards.doubt(line);
    } else if !(1..=3).contains(&values.len()) || values.iter().any(|&value| value >= FIGURE) {
        return boards.pass_over();
    }
    let (last, size, label) = (values.len() - 1, boards.claims.style.size, gaps[0].print);
    let digits: Vec<u32> =
        text[numbers.last.clone()].chars().map_while(|c| c.to_digit(10)).take(11).collect();
    if let Some(trust) = trust_in_digits(text, numbers, &digits, boards) {
        boards.end()?;
        boards.claims.style.has_bare_digits |= trust == Trust::Sure && digits.len() >= 4;
        boards.claims.passed_over += u64::from(trust == Trust::Aside);
        return boards.claims.list(Place { line, label, trust }, &digits);
    }
    // Bare digits with a letter among them.
    if last == 1 && !has_words && gaps[1].kind > Kind::Marks && size == Some(text.trim().len()) {
        return boards.doubt(line);
    }
    let (notation, mut queen) = match values[..] {
        [rank] if !files.is_empty() && !has_words => (Notation::Algebraic, vec![files[0], rank]),
        [column] => (Notation::List, vec![column]),
        _ => (Notation::Pairs, values[last - 1..].to_vec()),
    };
    let lower = text.to_ascii_lowercase();
    if lower.find("col").zip(lower.find("row")).is_some_and(|(column, row)| column < row) {
        queen.reverse();
    }
    let is_bracketed = last > 0 && gaps[last - 1].opens && gaps[last + 1].closes;
    let is_sure = is_bracketed && (!has_words || text.contains([':', '=']))
        || lower.trim() == "a1" && size.unwrap_or(1) == 1;
    // Marks between two numbers, as in `3/92`, make them as unlike a board as words do.
    let is_worded = has_words || last > 0 && !is_bracketed && gaps[last].kind != Kind::Plain;
    let words = is_worded
        .then(|| gaps[..=last].iter().fold(0, |words, gap| words << 16 | u64::from(gap.print)));
    let trust = if is_sure { Trust::Sure } else { Trust::IfRight };
    boards.queen(Place { line, label, trust }, Wording { notation, words }, &queen)
}

/// `1302` is a solution, and `2680` is a count. What `1303` is depends on the rest of the file.
fn trust_in_digits(
    text: &str,
    numbers: &Numbers,
    digits: &[u32],
    boards: &Boards,
) -> Option<Trust> {
    let (style, len, has_words) = (boards.claims.style, digits.len(), numbers.has_words);
    let before = numbers.gaps[numbers.values.len() - 1];
    if len == 1 {
        let is_wanted =
            boards.claims.hints.size == Some(1) || style.size.is_none() && style.has_no_board;
        let is_listed = before.opens && text.contains('[') && style.size.unwrap_or(1) == 1;
        let is_board = matches!(numbers.values[..], [0 | 1])
            && numbers.files.is_empty()
            && (is_listed || is_wanted && !has_words);
        return (is_board && boards.claims.is_empty()).then_some(Trust::Sure);
    }
    let (fits, is_of_size) = (off_board(digits, 0) == 0, style.size.unwrap_or(len.max(4)) == len);
    let is_announced = !has_words
        || style.has_bare_digits && style.label == Some(numbers.gaps[0].print)
        || text.to_ascii_lowercase().contains("solution ") && (before.is_fence || fits);
    // The counts of boards that are small enough for bare digits have three digits at most.
    let is_long = len >= 4 || len == 3 && style.size == Some(4);
    match () {
        () if len > 10 || boards.column.is_long_list() && !is_of_size => None,
        () if !is_announced => (is_of_size && is_permutation(digits)).then_some(Trust::Aside),
        () if len >= 4 && is_permutation(digits) || style.has_bare_digits && is_long => {
            Some(Trust::Sure)
        }
        () if fits && is_of_size => {
            Some(if style.has_no_board || has_words { Trust::Sure } else { Trust::IfRight })
        }
        () => None,
    }
}

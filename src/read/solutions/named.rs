//! The notations that tell their own name: FEN, answer sets, and our trace.

use super::Notation;
use super::boards::Boards;
use super::claims::Place;
use super::column::Wording;
use crate::board::Clues;
use crate::read::fen;
use anyhow::Result;

/// Returns whether the line is in one of them.
pub fn read(line: u64, text: &str, boards: &mut Boards) -> Result<bool> {
    let place = Place { line, ..Place::default() };
    if is_step(text) {
        return boards.pass_over().map(|()| true);
    }
    let mut is_fen = false;
    for token in text
        .split(|c: char| c.is_whitespace() || matches!(c, '"' | '\'' | ':' | '=' | ','))
        .filter(|token| is_fen_like(token))
    {
        is_fen = true;
        boards.end()?;
        match fen::parse(token) {
            Ok((_, queens)) if queens.is_empty() => boards.pass_over()?,
            Ok((size, queens)) => {
                boards.claims.claim(place, Notation::Fen, Ok(Clues::with_queens(size, queens)))?
            }
            Err(mistake) => boards.claims.doubt(line, &mistake.message)?,
        }
    }
    let mut atoms = atoms(text).peekable();
    let (first, is_whole) = (atoms.next(), atoms.peek().is_some());
    // `Q(8) = 92` is a count.
    if is_fen || first.is_none() || first == Some(None) && !is_whole {
        return Ok(is_fen);
    }
    for atom in first.into_iter().chain(atoms) {
        let Some(pair) = atom else { return boards.doubt(line).map(|()| true) };
        boards.queen(place, Wording { notation: Notation::Pairs, words: None }, &pair)?;
    }
    if is_whole { boards.end().map(|()| true) } else { Ok(true) }
}

/// Any line of a trace but a solution.
fn is_step(text: &str) -> bool {
    let is_number = |word: &str| word.parse::<u32>().is_ok();
    match text.splitn(5, ' ').collect::<Vec<_>>()[..] {
        ["place" | "remove", row, column]
        | ["reject", row, column, "blocked" | "attacked-by", ..] => {
            is_number(row) && is_number(column)
        }
        _ => false,
    }
}

/// A date has two slashes, a path is mostly letters, and pairs or a list have no queen.
fn is_fen_like(token: &str) -> bool {
    let count = |test: fn(char) -> bool| token.chars().filter(|&c| test(c)).count();
    let (rows, queens) = (count(|c| c == '/') + 1, || count(|c| matches!(c, 'Q' | 'q')));
    rows > 1
        && (queens() > count(|c| !matches!(c, '0'..='9' | '/' | 'Q' | 'q'))
            || rows > 3 && fen::parse(token).is_ok())
}

/// The arguments of each `queen(1,2)` or `q(1,2)`, if they are sound. An answer set may hold other
/// atoms too, and a rule has variables.
fn atoms(text: &str) -> impl Iterator<Item = Option<[u32; 2]>> {
    text.match_indices('(').filter_map(|(at, _)| {
        let name = text[..at].rsplit(|c: char| !c.is_alphanumeric() && c != '_').next()?;
        let rest = text[at + 1..].trim_start();
        let is_queen = ["queen", "q"].iter().any(|queen| name.eq_ignore_ascii_case(queen));
        (is_queen && rest.starts_with(|c: char| c.is_ascii_digit())).then(|| {
            let (row, column) =
                rest[..rest.bytes().take(32).position(|byte| byte == b')')?].split_once(',')?;
            Some([row.trim().parse().ok()?, column.trim().parse().ok()?])
        })
    })
}

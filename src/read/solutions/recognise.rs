//! Says what one line of a program's output is.

use super::drawing::is_cell;
use super::picture::{self, QUEENS};
use crate::board::SquareName;
use std::borrow::Cow;

pub enum Shape<'a> {
    Blank,
    /// The top or bottom of a `#` border.
    Border,
    /// A line drawn across, which is a row only in the middle of a picture as wide.
    Rule(Vec<char>),
    Prose,
    /// Numbers, brackets and quoted rows.
    Listing(&'a str),
    /// One number. It is announced if it follows a label like `Solution 3:`.
    Digits {
        digits: &'a str,
        is_announced: bool,
    },
    Row(Vec<char>),
    /// `queen(1,2) queen(2,4) …`
    Atoms(Vec<[u32; 2]>),
    Algebraic(Vec<SquareName>),
    Fen(&'a str),
    /// Too much like a board to pass over.
    Malformed,
}

/// `line` is trimmed, and has no comment.
pub fn shape(line: &str) -> Shape<'_> {
    let line = without_numbering(line);
    if let Some(shape) = unlabelled(line).or_else(|| atoms(line)).or_else(|| trace_step(line)) {
        return shape;
    }
    let after = |at: usize| (&line[..at], line[at + 1..].trim());
    let labelled = [line.rfind([':', '=']), line.find(':')].into_iter().flatten().map(after);
    let bracketed =
        ['[', '('].into_iter().filter_map(|bracket| line.find(bracket)).map(|at| line.split_at(at));
    let board =
        labelled.clone().chain(bracketed).find_map(|(label, rest)| after_label(label, rest));
    let is_malformed =
        || is_nearly_a_board(line) || labelled.map(|(_, rest)| rest).any(is_nearly_a_board);
    board.unwrap_or_else(|| if is_malformed() { Shape::Malformed } else { Shape::Prose })
}

/// The commonest line by far, which needs none of the other tests.
pub fn is_plain_list(line: &str) -> bool {
    line.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b' ' | b','))
        && line.trim().contains([' ', ','])
}

pub fn is_listing(text: &str) -> bool {
    let mut parts = text.split(['"', '\'']);
    let is_outside = |part: &str| {
        part.chars().all(|c| c.is_ascii_digit() || c.is_whitespace() || ",;[](){}".contains(c))
    };
    let is_quoted =
        |part: &str| !part.trim().is_empty() && part.chars().all(|c| c == ' ' || is_cell(c));
    while parts.next().is_some_and(is_outside) {
        match parts.next() {
            None => return true,
            Some(part) if is_quoted(part) => {}
            Some(_) => return false,
        }
    }
    false
}

/// NumPy prints a matrix of floats as `[0. 1. 0. 0.]`.
pub fn without_zero_fractions(line: &str) -> Cow<'_, str> {
    let is_whole = |token: &str| {
        token.split_once('.').is_some_and(|(whole, zeros)| {
            is_number(whole) && zeros.bytes().all(|byte| byte == b'0')
        })
    };
    if tokens(line).nth(2).is_none() || !tokens(line).all(is_whole) {
        return line.into();
    }
    let pieces = line.split('.').enumerate();
    pieces
        .map(|(place, piece)| if place == 0 { piece } else { piece.trim_start_matches('0') })
        .collect()
}

/// Drops a leading `3. `, `3) ` or `[3] `.
fn without_numbering(line: &str) -> &str {
    let Some((first, rest)) = line.split_once(' ') else { return line };
    let number = first
        .strip_prefix('[')
        .map_or(first.strip_suffix(['.', ')']), |first| first.strip_suffix(']'));
    if number.is_some_and(is_number) { rest.trim() } else { line }
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn tokens(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || ",;[](){}|\"'".contains(c))
        .filter(|token| !token.is_empty())
}

fn unlabelled(text: &str) -> Option<Shape<'_>> {
    Some(match text {
        "" => Shape::Blank,
        _ if is_number(text) => Shape::Digits { digits: text, is_announced: false },
        _ if is_listing(text) => Shape::Listing(text),
        _ if picture::is_border(text) => Shape::Border,
        _ if is_fen(text) => Shape::Fen(text),
        _ => return drawn(text).or_else(|| algebraic(text)),
    })
}

fn is_fen(text: &str) -> bool {
    let placement = text.split_whitespace().next().unwrap_or(text);
    let count = |test: fn(char) -> bool| placement.chars().filter(|&c| test(c)).count();
    let (slashes, queens) = (count(|c| c == '/'), count(|c| "Qq".contains(c)));
    let foreign = count(|c| !c.is_ascii_digit() && !"/Qq".contains(c));
    // A date has two slashes, and a path is mostly letters.
    slashes > 0 && (queens > foreign || slashes > 2 && foreign == 0)
}

fn drawn(text: &str) -> Option<Shape<'_>> {
    if text.chars().all(|c| "+-= ".contains(c) || ('\u{2500}'..='\u{257f}').contains(&c))
        && !text.chars().all(|c| "- │".contains(c))
    {
        return Some(Shape::Rule(Vec::new()));
    }
    let row: Vec<char> = picture::cells(text).into_iter().map(|(_, cell)| cell).collect();
    if !row.iter().copied().all(is_cell) || is_decimal(text) {
        return None;
    }
    let all = |mark: char| row.iter().all(|&cell| cell == mark);
    let is_framed = text.starts_with(['#', '|', '│']);
    let is_scribble = row.len() < 4 && !row.iter().any(|&cell| QUEENS.contains(cell));
    let is_rule =
        !is_framed && (is_scribble || all('-') || all('*') || all('_') && !text.contains(' '));
    Some(if is_rule || row.is_empty() { Shape::Rule(row) } else { Shape::Row(row) })
}

fn is_decimal(text: &str) -> bool {
    text.split_once('.').is_some_and(|(whole, fraction)| is_number(whole) && is_number(fraction))
}

fn algebraic(text: &str) -> Option<Shape<'_>> {
    let names: Vec<SquareName> = tokens(text).map(SquareName::chess).collect::<Option<_>>()?;
    (names.len() > 1 || text.eq_ignore_ascii_case("a1")).then_some(Shape::Algebraic(names))
}

/// An answer set may hold other atoms too. A rule, with its variables, is prose.
fn atoms(line: &str) -> Option<Shape<'_>> {
    let lower = line.to_ascii_lowercase();
    let starts = ["queen(", "q("].into_iter().flat_map(|name| lower.match_indices(name));
    let whole_names =
        starts.filter(|&(at, _)| !lower[..at].ends_with(|c: char| c.is_alphanumeric() || c == '_'));
    let arguments = whole_names.map(|(at, name)| lower[at + name.len()..].trim_start());
    let pair = |rest: &str| {
        let (row, column) =
            rest[..rest.bytes().take(32).position(|byte| byte == b')')?].split_once(',')?;
        Some([row.trim().parse().ok()?, column.trim().parse().ok()?])
    };
    let pairs: Vec<_> =
        arguments.filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit())).map(pair).collect();
    match pairs[..] {
        // `Q(8) = 92` is a count.
        [] | [None] => None,
        _ => Some(pairs.into_iter().collect::<Option<_>>().map_or(Shape::Malformed, Shape::Atoms)),
    }
}

/// The lines of `--trace`.
fn trace_step(line: &str) -> Option<Shape<'_>> {
    match line.split_once(' ')? {
        ("place" | "reject" | "remove", _) => Some(Shape::Prose),
        ("solution", columns) if is_plain_list(columns) => Some(Shape::Listing(columns)),
        _ => None,
    }
}

/// A board after a heading or a prompt. It takes more to convince here, as prose has numbers too.
fn after_label<'a>(label: &str, rest: &'a str) -> Option<Shape<'a>> {
    match unlabelled(rest)? {
        Shape::Digits { digits, .. } => {
            let label = label.trim().to_ascii_lowercase();
            let number = label.strip_prefix("solution")?.trim_start_matches([' ', '#']);
            is_number(number).then_some(Shape::Digits { digits, is_announced: true })
        }
        Shape::Listing(list) => {
            let is_assigned =
                list.starts_with(['[', '(']) && !label.ends_with(' ') || list.starts_with('[');
            (tokens(list).count() >= 3 || is_assigned && list != "[]" && !label.is_empty())
                .then_some(Shape::Listing(list))
        }
        Shape::Row(row) => (row.len() >= 4
            && row.iter().any(|&cell| QUEENS.contains(cell) || cell == 'X'))
        .then_some(Shape::Row(row)),
        shape @ (Shape::Algebraic(_) | Shape::Fen(_)) => Some(shape),
        _ => None,
    }
}

/// Mostly numbers, square names or cells, with something else among them.
fn is_nearly_a_board(text: &str) -> bool {
    let count = |test: fn(&str) -> bool| tokens(text).filter(|token| test(token)).count();
    let all = count(|_| true);
    let is_mostly = |kind: usize| kind >= 3 && 2 * kind > all;
    if is_mostly(count(|token| token.parse::<f64>().is_ok()))
        || is_mostly(count(|token| SquareName::chess(token).is_some()))
    {
        return true;
    }
    let has_no_word = count(is_word) == 0;
    let has_cells =
        is_mostly(count(|token| token.chars().count() == 1 && token.chars().all(is_cell)));
    let has_rows = !text.contains([':', '=']) && 2 * count(is_nearly_a_row) > all;
    has_no_word && (has_cells || has_rows || all == 1 && count(is_nearly_digits) == 1)
}

fn is_word(token: &str) -> bool {
    token.chars().filter(|&c| c.is_alphabetic() && !is_cell(c)).count() >= 3
}

/// Like `..Z.`, but not like `0.001s`.
fn is_nearly_a_row(token: &str) -> bool {
    let (len, foreign) =
        (token.chars().count(), token.chars().filter(|&c| !is_cell(c) && c != '#').count());
    len >= 4
        && 4 * foreign <= len
        && token.contains(['.', '_', '0'])
        && !is_decimal(token.trim_end_matches('s'))
}

/// Like `20x1`, but not like `120s`.
fn is_nearly_digits(token: &str) -> bool {
    let has_one_stray = token.chars().filter(|c| !c.is_ascii_digit()).count() == 1;
    token.len() >= 4
        && has_one_stray
        && token.trim_end_matches(['s', 'x']).contains(|c: char| c.is_alphabetic() || c == '?')
}

//! Cuts a line into the cells of a picture, if it has the structure of a row: many cells, few symbols.

use crate::read::{BARS, QUEENS};

/// No picture that fits on a disk is wider, even when it is flattened to one line.
const WIDEST: usize = 1 << 22;
pub const BRACKETS: [char; 6] = ['[', ']', '(', ')', '{', '}'];
const QUOTES: [char; 2] = ['"', '\''];

pub type Row = Vec<char>;

/// The rows in `text`, which may have a label before them.
pub fn parse(text: &str) -> Option<Vec<Row>> {
    let labelled = [text.rfind([':', '=']).map(|at| at + 1), text.find('[')].into_iter().flatten();
    // A lone number after a label is a count.
    let mut rests =
        labelled.map(|at| &text[at..]).filter(|rest| rest.trim().parse::<f64>().is_err());
    unlabelled(text).or_else(|| {
        rests.find_map(|rest| {
            unlabelled(rest).filter(|rows| rows[0].len() >= 4 || rest.contains('['))
        })
    })
}

/// A row's number, and the rest. The number may stand at both ends.
pub fn split_number(text: &str) -> Option<(u32, &str)> {
    let text = text.trim_start_matches(|c: char| c.is_whitespace() || BARS.contains(&c)).trim_end();
    let (digits, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit())?);
    let rest = rest.strip_prefix(". ").unwrap_or(rest.trim_start_matches([')', ':']));
    let inside =
        rest.strip_suffix(digits).filter(|inside| !inside.contains(|c: char| c.is_ascii_digit()));
    Some((digits.parse().ok()?, inside.unwrap_or(rest)))
}

/// Whether this is a line drawn across, perhaps after a label.
pub fn is_rule(text: &str) -> bool {
    let text = text
        .split_once(':')
        .filter(|(label, _)| label.ends_with(char::is_alphabetic))
        .map_or(text, |(_, rest)| rest)
        .trim();
    let is_all = |marks: &str| {
        text.chars().all(|c| marks.contains(c) || ('\u{2500}'..='\u{257f}').contains(&c))
    };
    let is_across = text.contains(|c: char| c != ' ' && !BARS.contains(&c));
    is_across
        && (["-+=~|:", "- ", "= ", "* ", "_"].into_iter().any(is_all)
            || is_all("-+=|: ") && text.contains("--"))
}

fn unlabelled(text: &str) -> Option<Vec<Row>> {
    if text.contains(|c| matches!(c, '2'..='9')) {
        return None;
    } else if let Some(row) = boxed(text.trim()) {
        return is_row(&row).then(|| vec![row]);
    } else if text.contains(BRACKETS)
        && text.split_whitespace().any(|token| ["[]", "()"].contains(&token))
    {
        return from_tokens(text).filter(|rows| rows.iter().all(|row| is_row(row)));
    }
    let mut rows = Vec::new();
    for list in text
        .split(BRACKETS)
        .filter(|list| list.contains(|c: char| !is_divider(c)) || list.len() == text.len())
    {
        let framed = list.trim().strip_prefix('#').and_then(|list| list.strip_suffix('#'));
        let framed = framed.filter(|inside| !inside.contains('#'));
        match divided(framed.unwrap_or(list), framed.is_some()) {
            Some(row) => rows.push(row),
            None => rows.extend(from_tokens(framed.unwrap_or(list))?),
        }
    }
    (!rows.is_empty() && rows.iter().all(|row| is_row(row))).then_some(rows)
}

fn is_divider(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '/') || BARS.contains(&c) || QUOTES.contains(&c)
}

/// A field's one character. A blank field is a cell too.
fn cell(field: &str) -> Option<char> {
    let mut characters = field.trim().trim_matches(QUOTES).trim().chars();
    Some(characters.next().unwrap_or(' ')).filter(|_| characters.next().is_none())
}

/// `[ ][Q][ ][ ]`
fn boxed(text: &str) -> Option<Row> {
    let cells = text.split_terminator(']').map(|field| cell(field.trim_start().strip_prefix('[')?));
    cells.take(WIDEST + 1).collect::<Option<Row>>().filter(|row| row.len() >= 3)
}

/// `| |Q| | |` and `,Q,,`
fn divided(text: &str, is_framed: bool) -> Option<Row> {
    let is_soft = |c: char| matches!(c, '\t' | ',' | ';');
    let divider =
        text.chars().find(|c| BARS.contains(c)).or_else(|| text.chars().find(|&c| is_soft(c)))?;
    let mut row: Row = text.split(divider).take(WIDEST + 1).map(cell).collect::<Option<_>>()?;
    // A divider at either end starts no cell, unless blank cells are the rule.
    let filled = row.iter().filter(|&&cell| cell != ' ').count();
    if is_framed || BARS.contains(&divider) || filled > 1 && filled + 2 >= row.len() {
        row.pop_if(|_| text.trim_end_matches(' ').ends_with(divider));
        row.drain(..usize::from(text.trim_start_matches(' ').starts_with(divider)).min(row.len()));
    }
    Some(row)
}

fn from_tokens(text: &str) -> Option<Vec<Row>> {
    let tokens = text.split(is_divider).filter(|token| !token.is_empty());
    let cells =
        |token: &str| token.chars().filter(|&c| !is_divider(c)).take(WIDEST + 1).collect::<Row>();
    // The usual row is one token, or has a token for each cell.
    let first = tokens.clone().next()?;
    if first.len() == text.len() || tokens.clone().all(|token| token.chars().nth(1).is_none()) {
        return Some(vec![cells(text)]);
    }
    let has_digits = text.contains(|c: char| c.is_ascii_digit());
    let mut others = tokens.clone().filter(|&token| token != first);
    let has_two_kinds = others.next().is_none_or(|second| others.all(|token| token == second));
    Some(match tokens.clone().count() {
        // Words may be cells, as in `False True False False`.
        3.. if has_two_kinds && !has_digits => vec![tokens.take(WIDEST + 1).map(symbol).collect()],
        _ if text.contains(QUOTES) => text.split(QUOTES).skip(1).step_by(2).map(cells).collect(),
        3.. if first.len() >= 3 => tokens.map(cells).collect(),
        2.. if has_digits => return None,
        _ => vec![cells(text)],
    })
}

/// One character that stands for a word.
fn symbol(word: &str) -> char {
    let core = word.trim_matches(|c: char| c.is_ascii_punctuation());
    match cell(core).filter(|&core| core != ' ').or(cell(word)) {
        _ if word.eq_ignore_ascii_case("true") || word.eq_ignore_ascii_case("queen") => 'Q',
        Some(mark) => mark,
        None => char::from_u32(0xf_0000 + crc32fast::hash(word.as_bytes()) % 0xfffe).unwrap_or(' '),
    }
}

/// Words, times and most numbers have too many symbols, or the wrong ones.
pub fn is_row(row: &[char]) -> bool {
    let mut symbols = Vec::new();
    for cell in row {
        if symbols.contains(cell) {
            continue;
        }
        symbols.push(*cell);
        if symbols.len() > 4 || matches!(cell, '2'..='9' | ':' | '=') {
            return false;
        }
    }
    let has_queen = symbols.iter().any(|&cell| QUEENS.contains(cell) || cell == '*');
    let letters =
        symbols.iter().filter(|&&cell| cell.is_alphabetic() && !"xX".contains(cell)).count();
    let digits = row.iter().filter(|cell| cell.is_ascii_digit()).count();
    let is_number = digits > 1
        && symbols
            .iter()
            .any(|&cell| ".-%".contains(cell) || cell.is_ascii_lowercase() && cell != 'q');
    let has_few = row.len() >= 3 && symbols.len() <= row.len() / 2 + 1;
    row.len() <= WIDEST && letters <= 2 && !is_number && (has_few || has_queen && letters <= 1)
}

/// Whether a line that is no row has some rows in it, or a queen among empty squares.
pub fn has_fragment(text: &str, queen: Option<char>) -> bool {
    let is_queen = |c: char| QUEENS.contains(c) || Some(c) == queen && !"*1".contains(c);
    let is_whole_row = |list: &&str| {
        unlabelled(list).is_some_and(|rows| {
            rows[0].len() >= 4 && rows[0].iter().any(|&cell| cell != rows[0][0])
        })
    };
    if text.contains(BRACKETS) && text.split(BRACKETS).filter(is_whole_row).nth(1).is_some() {
        return true;
    }
    let mut window = [' '; 4];
    let mut before = ' ';
    text.chars().any(|c| {
        // A letter beside another is part of a word.
        if c.is_alphabetic() && before.is_alphabetic() {
            window = [' '; 4];
        } else if !is_divider(c) {
            window = [window[1], window[2], window[3], c];
        }
        before = c;
        let mut others = window.into_iter().filter(|&cell| !is_queen(cell));
        let empty =
            others.next().filter(|&cell| cell != ' ' && (cell == '0' || !cell.is_alphanumeric()));
        !is_queen(window[3])
            && others.clone().count() == 2
            && others.all(|cell| Some(cell) == empty)
    }) || text.trim_end().ends_with(is_queen)
        && window[..3].iter().all(|&cell| ".-_0".contains(cell))
}

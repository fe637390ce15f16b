//! Cuts a line of a picture into cells. Each cell becomes one symbol.

pub type Row = Vec<char>;

/// These are queens wherever they stand.
pub const QUEENS: &str = "Qq♛♕👑";
pub const FREE: &str = " ._-0·□⬜";
pub const BORDER: char = '#';
/// A row is cut off here, which leaves it no part of any square.
pub const WIDEST: usize = 1 << 21;
const BARS: [char; 4] = ['|', '│', '┃', '║'];
const QUOTES: [char; 2] = ['"', '\''];

/// The rows in a line, or none if it has words. In a sheet, a blank field at an end is a cell too.
pub fn rows(text: &str, is_sheet: bool) -> Vec<Row> {
    let unbox = |found: &regex::Captures| found.get(1).map_or("□", |cell| cell.as_str()).to_owned();
    let text = pattern!(r"[\[<] *([^\s\[\]<>])? *[\]>]").replace_all(text, unbox);
    let lists = text.split(['[', ']', '(', ')', '{', '}']);
    let lists = lists.filter(|list| list.len() == text.len() || !list.chars().all(is_divider));
    let rows = |list| fields(list, is_sheet).map(|row| vec![row]).or_else(|| tokens(list));
    lists.map(rows).collect::<Option<Vec<_>>>().into_iter().flatten().flatten().collect()
}

fn is_divider(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '/') || BARS.contains(&c) || QUOTES.contains(&c)
}

/// `| |Q| | |` and `,Q,,`
fn fields(text: &str, is_sheet: bool) -> Option<Row> {
    let divider = BARS.into_iter().chain(['\t', ';', ',']).find(|&mark| text.contains(mark))?;
    let cell = |field: &str| match field.trim().trim_matches(QUOTES).trim() {
        "" => Some(' '),
        cell => cell.parse().ok(),
    };
    let mut row: Row = text.split(divider).take(WIDEST).map(cell).collect::<Option<_>>()?;
    let has_blank_cells = is_sheet || row[1..row.len() - 1].contains(&' ');
    if BARS.contains(&divider) || text.starts_with(BORDER) || !has_blank_cells {
        row.pop_if(|_| text.trim_end_matches([' ', '\n']).ends_with(divider));
        row.drain(..usize::from(text.trim_start_matches(' ').starts_with(divider)));
    }
    Some(row)
}

/// A token may be a row, or a cell as in `False True False False`, or just some cells.
fn tokens(text: &str) -> Option<Vec<Row>> {
    let tokens = || text.split(is_divider).filter(|token| !token.is_empty());
    let (len, width) = (tokens().count(), tokens().next()?.chars().count());
    let (has_words, long) = (has_word(text), tokens().filter(|it| it.chars().nth(1).is_some()));
    if len > 1 && (has_words || 2 * long.count() > len) {
        let symbols: Row = tokens().take(WIDEST).map(symbol).collect();
        let kinds = tally(&symbols);
        let are_cells = len > 2 && kinds.len() <= 2 && !QUEENS.contains(kinds[0].0);
        let are_even = !has_words && tokens().all(|token| token.chars().count() == width);
        if are_even && width > 2 && (width == len || !are_cells || text.contains(QUOTES)) {
            return Some(tokens().map(|token| token.chars().collect()).collect());
        } else if are_cells {
            return Some(vec![symbols]);
        }
    }
    (!has_words).then(|| vec![tokens().flat_map(str::chars).take(WIDEST).collect()])
}

fn symbol(token: &str) -> char {
    let core = token.trim_matches(|c: char| c.is_ascii_punctuation() && c != '*');
    let first = core.chars().chain(token.chars()).next().unwrap_or(' ');
    let rest = core.trim_start_matches(first);
    match core.to_lowercase().as_str() {
        "true" | "queen" => 'Q',
        "false" | "none" | "null" | "empty" => '.',
        _ if rest.is_empty() || QUEENS.contains(first) && rest.parse::<u32>().is_ok() => first,
        _ => char::from_u32(0xf_0000 + crc32fast::hash(token.as_bytes()) % 0xfffe).unwrap_or(' '),
    }
}

/// Each symbol and its number, the commonest first. It stops at five, which no picture has.
pub fn tally(cells: &[char]) -> Vec<(char, usize)> {
    let mut counts: Vec<(char, usize)> = Vec::new();
    for &cell in cells {
        match counts.iter().position(|&(symbol, _)| symbol == cell) {
            Some(place) => counts[place].1 += 1,
            None if counts.len() == 5 => break,
            None => counts.push((cell, 1)),
        }
    }
    counts.sort_by_key(|&(symbol, count)| (usize::MAX - count, !FREE.contains(symbol)));
    counts
}

/// A line of a grid, such as `+---+---+`, or a border's top or bottom.
pub fn is_rule(text: &str) -> bool {
    pattern!(r"^\s*(\+[-=+: ]*[-=] ?\+|[-=]+\+[-=+]*\+[-=]+|[─-╿ ]*[─━═][─-╿ ]*|#[#\s]*)\s*$")
        .is_match(text)
}

/// Runs of letters that are more than the cells of a picture, such as `Qxx` or `FFTF`.
pub fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|c: char| !c.is_alphabetic()).filter(|run| run.len() > 1).filter(|run| {
        let letters: Row = run.chars().take(64).collect();
        let are_cells = letters.iter().all(|&letter| "QqXxOo".contains(letter));
        let are_cells = are_cells || ["None", "null"].contains(run);
        letters.len() > 1 && !are_cells && (letters.len() < 4 || tally(&letters).len() > 2)
    })
}

pub fn has_word(text: &str) -> bool {
    words(text).next().is_some()
}

/// `line` without a comment that follows a space, or fills the line. A `#` is also the border of a
/// picture, so it starts one only before a word or a number.
pub fn without_comment(line: &str) -> &str {
    let is_remark = |text: &str| has_word(text) || text.contains(|c| ('2'..='9').contains(&c));
    let starts_one = |&at: &usize| match line[at..].strip_prefix('#') {
        Some(rest) => rest.split('#').next().is_some_and(is_remark),
        None => !line[at..].starts_with('/') || line[at..].starts_with("//"),
    };
    let marks = line.match_indices(['#', '/', '%', '$']).map(|(at, _)| at);
    let mut marks = marks.filter(|&at| at == 0 || line[..at].ends_with([' ', '\t', ';', ']']));
    &line[..marks.find(starts_one).unwrap_or(line.len())]
}

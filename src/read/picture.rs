//! Cuts a line of a picture into *cells*, one for each square. Each cell becomes one symbol.

/// The symbols of one row of a picture.
pub type Cells = Vec<char>;

/// The symbols that are queens in any picture.
pub const QUEENS: &str = "Qq♛♕👑";
/// The symbols that usually stand for a free square.
pub const FREE: &str = " ._-0·□⬜";
pub const BORDER: char = '#';
/// The most cells that are kept of a row. No file has room for a square picture that wide.
pub const WIDEST: usize = 1 << 21;

const BARS: [char; 4] = ['|', '│', '┃', '║'];
const QUOTES: [char; 2] = ['"', '\''];
pub const OPENERS: [char; 3] = ['[', '(', '{'];
pub const CLOSERS: [char; 3] = [']', ')', '}'];

patterns! {
    /// A cell in brackets of its own, such as `[Q]` or `[ ]`.
    BOXED_CELL = r"[\[<] *([^\s\[\]<>])? *[\]>]";
    /// A line of a grid, such as `+---+---+` or `├───┼───┤`.
    GRID_LINE = r"^\s*(\+[-=+: ]*[-=] ?\+|[-=]+\+[-=+]*\+[-=]+|[─-╿ ]*[─━═][─-╿ ]*)\s*$";
    /// A line that has nothing but `#` signs.
    ONLY_HASHES = r"^\s*#[#\s]*$";
    /// The textbook program's row without a queen: blank cells between tabs, inside the border.
    EMPTY_BORDERED_ROW = r"^\s*#(\t *){2,}#\s*$";
}

/// What a line of a picture consists of.
pub enum Drawn {
    Row(Cells),
    /// A closing bracket. In a nested list, the number of these between two rows shows whether a
    /// new board begins.
    Closer,
}

/// Finds the rows of a picture in a line, and the closing brackets among them. A line with words
/// has no rows. If `is_sheet` is true, the line is from a spreadsheet, so a blank field at either
/// end is a cell too.
pub fn parse(text: &str, is_sheet: bool) -> Vec<Drawn> {
    let unbox = |found: &regex::Captures| found.get(1).map_or("□", |cell| cell.as_str()).to_owned();
    let text = BOXED_CELL.replace_all(text, unbox);
    let is_bracket = |c: char| OPENERS.contains(&c) || CLOSERS.contains(&c);
    let mut drawn = Vec::new();
    for with_bracket in text.split_inclusive(is_bracket) {
        let list = with_bracket.strip_suffix(is_bracket).unwrap_or(with_bracket);
        let is_between_lists = list.len() < text.len() && list.chars().all(is_divider);
        if !is_between_lists {
            let rows = row_of_fields(list, is_sheet).map(|row| vec![row]);
            let Some(rows) = rows.or_else(|| rows_of_tokens(list)) else { return Vec::new() };
            drawn.extend(rows.into_iter().map(Drawn::Row));
        }
        if with_bracket.ends_with(CLOSERS) {
            drawn.push(Drawn::Closer);
        }
    }
    drawn
}

/// Finds the rows of a picture in a line, as [`parse`] does, but leaves out the brackets.
pub fn rows(text: &str, is_sheet: bool) -> impl Iterator<Item = Cells> {
    parse(text, is_sheet).into_iter().filter_map(|drawn| match drawn {
        Drawn::Row(cells) => Some(cells),
        Drawn::Closer => None,
    })
}

/// Whether a character only ever stands between cells.
pub fn is_divider(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '/') || BARS.contains(&c) || QUOTES.contains(&c)
}

/// Reads a row whose cells may be blank, such as `| |Q| | |` or `,Q,,`.
fn row_of_fields(text: &str, is_sheet: bool) -> Option<Cells> {
    let divider = BARS.into_iter().chain(['\t', ';', ',']).find(|&mark| text.contains(mark))?;
    let cell = |field: &str| match field.trim().trim_matches(QUOTES).trim() {
        "" => Some(' '),
        cell => cell.parse().ok(),
    };
    let mut row: Cells = text.split(divider).take(WIDEST).map(cell).collect::<Option<_>>()?;
    let has_blank_cells = is_sheet || row[1..row.len() - 1].contains(&' ');
    let dividers_enclose_row =
        BARS.contains(&divider) || text.starts_with(BORDER) || !has_blank_cells;
    if dividers_enclose_row {
        row.pop_if(|_| text.trim_end_matches([' ', '\n']).ends_with(divider));
        if text.trim_start_matches(' ').starts_with(divider) {
            row.remove(0);
        }
    }
    Some(row)
}

/// Reads rows from text that is divided by spaces, commas or the like. Each token may be a whole
/// row, as in `.Q.. ...Q`, or one cell, as in `False True False False`. Otherwise each character is
/// a cell.
fn rows_of_tokens(text: &str) -> Option<Vec<Cells>> {
    let tokens = || text.split(is_divider).filter(|token| !token.is_empty());
    let (len, width) = (tokens().count(), tokens().next()?.chars().count());
    let has_words = has_word(text);
    let long_tokens = tokens().filter(|token| token.chars().nth(1).is_some()).count();
    if len > 1 && (has_words || 2 * long_tokens > len) {
        let symbols: Cells = tokens().take(WIDEST).map(symbol_of_token).collect();
        let kinds = tally(&symbols);
        let may_be_cells = len > 2 && kinds.len() <= 2 && !QUEENS.contains(kinds[0].symbol);
        let may_be_rows =
            !has_words && width > 2 && tokens().all(|token| token.chars().count() == width);
        if may_be_rows && (width == len || !may_be_cells || text.contains(QUOTES)) {
            return Some(tokens().map(|token| token.chars().collect()).collect());
        } else if may_be_cells {
            return Some(vec![symbols]);
        }
    }
    (!has_words).then(|| vec![tokens().flat_map(str::chars).take(WIDEST).collect()])
}

/// One symbol for a cell that takes several characters, such as `True`, `--` or `Q3`.
fn symbol_of_token(token: &str) -> char {
    /// The first of the characters that Unicode leaves to private use. They make safe symbols for
    /// our own cells, since no file means anything by them.
    const PRIVATE_USE: u32 = 0xf_0000;
    let core = token.trim_matches(|c: char| c.is_ascii_punctuation() && c != '*');
    let first = core.chars().chain(token.chars()).next().unwrap_or(' ');
    let rest = core.trim_start_matches(first);
    let is_numbered_queen = QUEENS.contains(first) && rest.parse::<u32>().is_ok();
    match core.to_lowercase().as_str() {
        "true" | "queen" => 'Q',
        "false" | "none" | "null" | "empty" => '.',
        _ if rest.is_empty() || is_numbered_queen => first,
        _ => {
            char::from_u32(PRIVATE_USE + crc32fast::hash(token.as_bytes()) % 0xfffe).unwrap_or(' ')
        }
    }
}

/// A symbol, and the number of cells that have it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Tallied {
    pub symbol: char,
    pub count: usize,
}

/// The most different symbols that a picture can have. Text with more is not read as a picture.
pub const MOST_SYMBOLS: usize = 4;

/// Counts each symbol, and puts the commonest first. It stops counting once the cells have more
/// symbols than a picture could.
pub fn tally(cells: &[char]) -> Vec<Tallied> {
    let mut counts: Vec<Tallied> = Vec::new();
    for &symbol in cells {
        match counts.iter().position(|tallied| tallied.symbol == symbol) {
            Some(place) => counts[place].count += 1,
            None if counts.len() > MOST_SYMBOLS => break,
            None => counts.push(Tallied { symbol, count: 1 }),
        }
    }
    counts.sort_by_key(|it| (std::cmp::Reverse(it.count), !FREE.contains(it.symbol)));
    counts
}

pub fn is_grid_line(text: &str) -> bool {
    GRID_LINE.is_match(text)
}

/// Whether a line could be the top or the bottom of a `#` border.
pub fn is_border(text: &str) -> bool {
    ONLY_HASHES.is_match(text) && !EMPTY_BORDERED_ROW.is_match(text)
}

/// The words in some text. A run of letters that could be cells, such as `Qxx` or `FFTF`, is no word.
pub fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|c: char| !c.is_alphabetic()).filter(|run| run.len() > 1).filter(|run| {
        let letters: Cells = run.chars().take(64).collect();
        let are_usual_symbols = letters.iter().all(|&letter| "QqXxOo".contains(letter));
        let are_two_symbols = letters.len() >= 4 && tally(&letters).len() <= 2;
        let is_cell = ["None", "null"].contains(run);
        letters.len() > 1 && !are_usual_symbols && !are_two_symbols && !is_cell
    })
}

pub fn has_word(text: &str) -> bool {
    words(text).next().is_some()
}

/// A line without its comment, which starts with `#`, `//`, `%` or `$`. Since `#` is also the border
/// of a picture, it starts a comment only before a word or a number.
pub fn without_comment(line: &str) -> &str {
    let is_remark = |text: &str| has_word(text) || text.contains(|c| ('2'..='9').contains(&c));
    let starts_comment = |&at: &usize| match line[at..].strip_prefix('#') {
        Some(rest) => rest.split('#').next().is_some_and(is_remark),
        None => !line[at..].starts_with('/') || line[at..].starts_with("//"),
    };
    let stands_apart = |&at: &usize| at == 0 || line[..at].ends_with([' ', '\t', ';', ']']);
    let marks = line.match_indices(['#', '/', '%', '$']).map(|(at, _)| at);
    &line[..marks.filter(stands_apart).find(starts_comment).unwrap_or(line.len())]
}

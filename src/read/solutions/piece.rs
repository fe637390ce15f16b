//! What the stages hand on.

use crate::read::offset_in;
use crate::read::picture::{Row, has_word, words};

#[derive(Clone, Default)]
pub struct Hints {
    pub notation: Option<Notation>,
    pub size: Option<usize>,
    pub ignored: Vec<regex::bytes::Regex>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Notation {
    List,
    Pairs,
    Picture,
    Algebraic,
    Fen,
}

/// How a board's numbers are laid out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Spaced,
    /// With commas or tabs, as in a table.
    Fields,
    /// In brackets, or with some other clear end.
    Closed,
    /// Beside other numbers, which may belong to it.
    Broken,
    Digits,
    Lines,
}

pub enum Kind {
    /// A blank line, or one with no letter, digit or row.
    Gap,
    Text,
    End,
    Unclear(String),
    /// A whole number alone on its line. It is the label.
    Lone,
    Row(Row),
    /// A column for each row.
    List(Vec<u64>, Form),
    /// Two numbers for each queen, which need not be all of a board.
    Pairs(Vec<u64>, Notation),
    /// With its size, and its list or its pairs.
    Board(Notation, Form, usize, Vec<u64>),
}

pub fn unclear(why: &str) -> Kind {
    Kind::Unclear(why.into())
}

pub type Piece = (Place, Kind);

/// It leaves no piece.
pub type Take<'a> = &'a mut dyn FnMut(&mut Vec<Piece>) -> anyhow::Result<()>;

pub trait Stage {
    fn feed(&mut self, piece: Piece, hints: &Hints, out: &mut Vec<Piece>);
}

/// The fewest numbers that make a list. No smaller board but that of size 1 has a solution.
pub fn shortest(size: Option<usize>) -> usize {
    if size == Some(3) { 3 } else { 4 }
}

/// Where a piece begins, and the text around it. Long text is cut short.
#[derive(Clone, Default)]
pub struct Place {
    pub line: u64,
    /// It ends with `\n` if it is the whole line. In JSON it is a key, and starts with `\n`.
    pub excerpt: String,
    /// What comes before a board on its line, and what after. Other text is all label.
    pub label: String,
    pub trailer: String,
}

impl Place {
    pub fn new(line: u64, text: &str, label: &str, trailer: &str) -> Self {
        let end = |text: &str| (0..=text.len().min(160)).rfind(|&end| text.is_char_boundary(end));
        let cut = |text: &str| text[..end(text).unwrap_or(0)].into();
        Self { line, excerpt: cut(text), label: cut(label), trailer: cut(trailer) }
    }

    /// For so many digits or cells that have turned out to be no board.
    pub fn into_figure(self, len: usize) -> Piece {
        match has_word(&self.label) || has_word(&self.trailer) {
            true => (Self { label: self.excerpt.trim().into(), ..self }, Kind::Text),
            false => (Self { label: "0".repeat(len), ..self }, Kind::Lone),
        }
    }

    /// With a pattern that drops this line, or with `alike` all that start with its words.
    pub fn error(&self, cause: &str, alike: bool) -> anyhow::Error {
        let start = if self.excerpt.starts_with('\n') { "" } else { r"^\s*" };
        let line = self.excerpt.trim_start().lines().next().unwrap_or_default();
        let last = words(line).next_back().filter(|_| alike && !start.is_empty());
        let known = last.map_or(line, |word| &line[..offset_in(line, word) + word.len()]);
        let escaped = regex::escape(known.trim_end());
        let literal = pattern!(r"['\p{Cc}\p{Cf}\p{Zl}\p{Zp}]").replace_all(&escaped, ".");
        let pattern = match (last, self.excerpt.ends_with('\n')) {
            (Some(_), _) => format!("{start}{}", pattern!(r"\d+").replace_all(&literal, r"\d+")),
            (None, is_whole) => format!("{start}{literal}{}", if is_whole { r"\s*$" } else { "" }),
        };
        anyhow::anyhow!("line {}: {cause}; if it is no board, add --ignore '{pattern}'", self.line)
    }
}

/// Its words. Text with a number but no word has its marks instead, with a 0 for each number.
pub fn wording(text: &str) -> String {
    let mut words: Vec<String> = words(text).map(str::to_lowercase).collect();
    words.dedup();
    if !words.is_empty() || !text.contains(char::is_alphanumeric) {
        return words.join(" ");
    }
    pattern!(r#"(0)|[\s\[\](){}"']"#)
        .replace_all(&pattern!(r"\d+").replace_all(text, "0"), "$1")
        .into()
}

/// Whether a wording ends in a word for a board, as `Solution 2:` and `Random start` do.
pub fn names_a_board(wording: &str) -> bool {
    pattern!(r"\b(solution|answer|result|board|start|before|initial|state|placement)$")
        .is_match(wording)
        && !wording.contains(" per ")
}

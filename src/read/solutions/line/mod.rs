//! Cuts one line into pieces, by its shape alone.
//!
//! After a few simple shapes, [`Line::pieces`] tries the notations in turn: FEN and chess squares
//! (`named.rs`), rows of a picture (`drawn.rs`), and numbers (`numeric.rs`).

mod drawn;
mod named;
mod numeric;

use super::piece::{Form, Kind, List, Piece};
use super::place::Place;
use super::wording::{introduces_queens, wording};
use crate::read::numbers::Numbers;
use crate::read::picture::{self, BORDER, has_word};
use std::collections::HashMap;
use std::ops::Range;

patterns! {
    /// Matches a question to the user, such as `Enter N: `. The typed answer and its line end are
    /// not in the program's output, so the program's next line follows the question directly.
    PROMPT = r"^(?i)([ \t]*(enter|input|please|type) [^:?\n]*[:?]|[a-z ]+\?) *";
    /// Matches the rest of a prompt's line if it is empty, or is only the size that the user typed.
    /// The whole line is then ordinary text.
    TYPED_SIZE = r"^\d{0,2}\s*$";
    /// Matches anything that rules out a plain list of numbers: any other character, an empty
    /// field, or empty brackets.
    MORE_THAN_NUMBERS = r"[^0-9 ,()\[\]\n]|, *,|\[ *\]|\( *\)";
    /// The board of size 1, as a list.
    SMALLEST_LIST = r"^[\[ ]*[01][\] ]*$";
    /// Matches a board's number that is printed within a drawn line, as a heading. Examples are
    /// `--- #3 ---`, `== 3 of 92 ==` and `#3 -----`. The number needs a space or a mark beside it,
    /// since `--1--` is a row of a picture.
    NUMBERED_RULE = r"(?x) ^(
          [-=*\#~_─═]{2,} (\s+[\#(\[]?|[\#(\[]) \s* \d+ (\s*(/|of)\s*\d+)? [)\].:]? \s* [-=*\#~_─═]{2,}
        | [-=*~_─═]{2,} \s* \#\d+
        | \#\d+ \s* [-=*~_─═]{2,}
    )$";
    /// One or more empty lists that end a line: `[]`, `List()` or `[[], [], []]`.
    EMPTY_LISTS = r"(?x)
        ( (List|Vector|Seq|Array)? [\[({] \s* )?
        ( (List|Vector|Seq|Array|set)? (\[\s*\]|\(\s*\)|\{\s*\}) \s*,\s* )*
          (List|Vector|Seq|Array|set)? (\[\s*\]|\(\s*\)|\{\s*\})
        [\s\])},;]* $";
    EMPTY_BRACKETS = r"\[\s*\]|\(\s*\)|\{\s*\}";
}

/// Cuts lines into pieces, and caches the result for each line of a picture. A file of pictures has
/// only a few different lines, so the cache saves nearly all the work of reading it.
pub struct LineCutter {
    /// The size of the boards, if that is known.
    pub size: Option<usize>,
    remembered: HashMap<String, Vec<Piece>>,
}

impl LineCutter {
    /// The most lines in the cache, which keeps it to a few megabytes.
    const MOST_REMEMBERED: usize = 1000;
    /// The longest line that is cached.
    const LONGEST_REMEMBERED: usize = 500;

    pub fn new(size: Option<usize>) -> Self {
        Self { size, remembered: HashMap::new() }
    }

    /// Appends the pieces of the line that has this number.
    pub fn cut(&mut self, number: u64, text: &str, out: &mut Vec<Piece>) {
        let is_short = text.len() <= Self::LONGEST_REMEMBERED;
        if is_short && let Some(pieces) = self.remembered.get(text) {
            return out.extend(pieces.iter().cloned().map(|mut piece| {
                piece.place.line = number;
                piece
            }));
        }
        let pieces = Line::new(number, text, self.size).pieces();
        let is_drawn = |piece: &Piece| matches!(piece.kind, Kind::Row(_) | Kind::Rule);
        let has_room = self.remembered.len() < Self::MOST_REMEMBERED;
        if is_short && has_room && pieces.len() <= 2 && pieces.iter().any(is_drawn) {
            self.remembered.insert(text.into(), pieces.clone());
        }
        out.extend(pieces);
    }
}

#[derive(Clone, Copy)]
struct Line<'a> {
    number: u64,
    with_prompt: &'a str,
    /// The line without its prompt.
    text: &'a str,
    size: Option<usize>,
}

impl<'a> Line<'a> {
    fn new(number: u64, with_prompt: &'a str, size: Option<usize>) -> Self {
        let after_prompt = PROMPT.find(with_prompt).map(|prompt| &with_prompt[prompt.end()..]);
        let text = after_prompt.filter(|rest| !TYPED_SIZE.is_match(rest)).unwrap_or(with_prompt);
        Self { number, with_prompt, text, size }
    }

    fn pieces(self) -> Vec<Piece> {
        let trimmed = self.text.trim();
        if trimmed.is_empty() {
            return vec![Piece::unplaced(Kind::Gap)];
        } else if self.size == Some(1) && SMALLEST_LIST.is_match(trimmed) {
            let values = Numbers::new(trimmed).values;
            return vec![self.all_board(Kind::List(List { values, form: Form::Closed }))];
        } else if trimmed.bytes().all(|byte| byte.is_ascii_digit()) {
            return vec![self.only_digits(trimmed)];
        } else if !MORE_THAN_NUMBERS.is_match(self.text) {
            // Most lines of most files are plain lists, and need none of the other tests.
            return numeric::pieces(self);
        }
        self.decoration()
            .map(|piece| vec![piece])
            .or_else(|| self.empty_lists())
            .or_else(|| named::piece(self).map(|piece| vec![piece]))
            .or_else(|| drawn::pieces(self))
            .unwrap_or_else(|| numeric::pieces(self))
    }

    /// The piece for a line that has only digits. They may be a count, a column or a whole board,
    /// so `lone.rs` decides later. The exception is a line of more than ten 0s and 1s, which can
    /// only be a row of a picture.
    fn only_digits(self, digits: &str) -> Piece {
        if digits.len() > 10 && !digits.contains(|digit| digit > '1') {
            self.all_board(Kind::from_digits(digits))
        } else {
            self.all_label(Kind::Lone)
        }
    }

    /// Recognises a line that only frames or separates boards: a grid line, the top or bottom of a
    /// `#` border, or a heading such as `--- 3 ---`.
    fn decoration(self) -> Option<Piece> {
        if picture::is_border(self.text) {
            // The same line is an empty row of a picture whose free squares are drawn with `#`.
            let width = self.text.matches(BORDER).count().min(picture::WIDEST);
            Some(self.all_board(if width < 3 {
                Kind::Rule
            } else {
                Kind::row(vec![BORDER; width])
            }))
        } else if picture::is_grid_line(self.text) {
            Some(Piece::unplaced(Kind::Rule))
        } else {
            NUMBERED_RULE.is_match(self.text.trim()).then(|| self.all_label(Kind::Text))
        }
    }

    /// Recognises boards with no queens, which a program prints if it forgot to copy its list.
    /// Empty brackets after other words, as in `main()` or `errors: []`, are no boards.
    fn empty_lists(self) -> Option<Vec<Piece>> {
        let lists = EMPTY_LISTS.find(self.text)?;
        let label = &self.text[..lists.start()];
        let is_label = if has_word(label) {
            introduces_queens(&wording(label)) && !label.ends_with(char::is_alphabetic)
        } else {
            label.chars().all(|c| c.is_ascii_digit() || " \t#.:)".contains(c))
        };
        let piece = Piece { place: self.around(lists.range()), kind: Kind::empty_list(self.size) };
        let has_no_list_before = Numbers::new(label).values.len() <= 1;
        (is_label && has_no_list_before)
            .then(|| vec![piece; EMPTY_BRACKETS.find_iter(lists.as_str()).count()])
    }

    /// Makes the [`Place`] for a board that occupies this range of the line's bytes. The text
    /// before and after the range is kept as the place's label and trailer.
    fn around(self, board: Range<usize>) -> Place {
        let (label, trailer) = (&self.text[..board.start], &self.text[board.end..]);
        Place::new(self.number, self.with_prompt, label, trailer)
    }

    /// Makes a piece for a line that is all board, with no other text.
    fn all_board(self, kind: Kind) -> Piece {
        Piece { place: self.around(0..self.text.len()), kind }
    }

    /// Makes a piece for a line that has no board. The whole line is kept as its label.
    fn all_label(self, kind: Kind) -> Piece {
        Piece { place: Place::new(self.number, self.with_prompt, self.text.trim(), ""), kind }
    }
}

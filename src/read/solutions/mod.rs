//! Finds the solutions in a program's output, as a stream.
//!
//! `recognise` says what each line is, `brackets` takes lists apart, and `assemble` puts rows and
//! pairs together into boards.

mod assemble;
mod brackets;
mod drawing;
mod recognise;

use super::text::{Line, Lines, without_comment};
use super::{fen, picture};
use crate::board::Square;
use anyhow::{Context, Result, anyhow, bail, ensure};
use assemble::Assembler;
use brackets::Brackets;
use recognise::Shape;

/// The ways to write a solution that could be taken for one another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    List,
    Pairs,
    Picture,
    Algebraic,
    Fen,
}

/// What a file says is a solution.
pub struct Claim {
    /// Where it begins.
    pub line: u64,
    /// The board's size and the queens, all on the board; or why they don't fit one.
    pub board: Result<(usize, Vec<Square>), String>,
}

#[derive(Clone, Copy, Default)]
pub struct Hints {
    pub notation: Option<Notation>,
    pub size: Option<usize>,
}

/// Hands each claim to `take`, and returns how many lines of other text it passed over.
/// A line that is nearly a board is an error.
pub fn read(mut lines: Lines, hints: Hints, take: &mut dyn FnMut(Claim)) -> Result<u64> {
    let mut reader = Reader {
        boards: Assembler::new(hints, take),
        brackets: Brackets::default(),
        lone_numbers: Vec::new(),
        prose: 0,
    };
    while let Some(line) = lines.next()? {
        reader.boards.line = line.number;
        reader.read_line(&line).with_context(|| format!("line {}", line.number))?;
    }
    reader.finish()
}

struct Reader<'a> {
    boards: Assembler<'a>,
    brackets: Brackets,
    /// The lines and digits of the first few numbers that stood alone and may be counts.
    lone_numbers: Vec<(u64, Vec<u32>)>,
    prose: u64,
}

impl Reader<'_> {
    fn read_line(&mut self, line: &Line) -> Result<()> {
        let plain;
        let mut text = line.text;
        if text.contains('\x1b') {
            plain = anstream::adapter::strip_str(text).to_string();
            text = &plain;
        }
        let is_whole = line.is_first_piece && line.is_last_piece;
        if !is_whole
            || self.brackets.is_open() && recognise::is_listing(text)
            || recognise::is_plain_list(text)
        {
            ensure!(
                is_whole || recognise::is_listing(text),
                "a board in it has a character that doesn't belong"
            );
            return self.brackets.read(text, line.is_last_piece, &mut self.boards);
        }
        let code = recognise::without_zero_fractions(without_comment(text).trim());
        match recognise::shape(&code) {
            // The FEN of size 1 is also its picture.
            Shape::Row(row)
                if row == ['Q'] && self.boards.hints.notation == Some(Notation::Fen) =>
            {
                self.boards.whole(Notation::Fen, Ok((1, vec![Square::new(0, 0)])))?;
            }
            Shape::Blank if !text.trim().is_empty() => self.prose += 1,
            Shape::Blank => self.boards.blank_line(),
            Shape::Border => self.boards.end_board(),
            Shape::Rule(row) if self.boards.continues_drawing(row.len()) => {
                self.boards.drawn_row(&row)?
            }
            Shape::Rule(_) => self.prose += 1,
            Shape::Prose => self.pass_over()?,
            Shape::Listing(list) => self.brackets.read(list, true, &mut self.boards)?,
            Shape::Digits { digits, is_announced } => self.lone_number(digits, is_announced)?,
            Shape::Row(row) => self.boards.drawn_row(&row)?,
            Shape::Atoms(pairs) => self.boards.whole_pairs(pairs)?,
            Shape::Algebraic(names) => self.boards.algebraic(&names)?,
            Shape::Fen(text) => {
                let board = fen::parse(text).map_err(|mistake| anyhow!(mistake.message))?;
                self.boards.whole(Notation::Fen, Ok(board))?;
            }
            Shape::Malformed => {
                bail!("`{:.40}` looks like a solution, but is in no known format", text.trim())
            }
        }
        Ok(())
    }

    fn pass_over(&mut self) -> Result<()> {
        ensure!(!self.brackets.has_items(), "the list before this is not closed");
        self.boards.end_board();
        self.prose += 1;
        Ok(())
    }

    /// `1302` is a solution and `2680` is a count. What `1303` is depends on the rest of the file.
    fn lone_number(&mut self, digits: &str, is_announced: bool) -> Result<()> {
        let values: Vec<u32> = digits.bytes().map(|digit| u32::from(digit - b'0')).collect();
        let is_row = values.len() >= 3 && values.iter().all(|&value| value <= 1);
        let is_permutation =
            |base| (base..base + values.len() as u32).all(|value| values.contains(&value));
        let is_board = match values.len() {
            1 => self.boards.hints.size == Some(1) && self.boards.claims == 0 && values[0] <= 1,
            2 | 3 => false,
            len => {
                is_permutation(0)
                    || is_permutation(1)
                    || self.boards.used_digits && self.boards.hints.size == Some(len)
            }
        };
        if is_row || is_board || is_announced {
            self.boards.used_digits |= !is_row;
            return self.boards.numbers(&values, false);
        }
        // The first few are enough to fail a file, and the memory stays bounded.
        if (values.len() >= 4 || matches!(digits, "0" | "1")) && self.lone_numbers.len() < 1000 {
            self.lone_numbers.push((self.boards.line, values));
        }
        self.pass_over()
    }

    fn finish(mut self) -> Result<u64> {
        ensure!(!self.brackets.is_open(), "line {}: the file ends inside a list", self.boards.line);
        self.boards.end_board();
        let (has_no_other, used_digits) = (self.boards.claims == 0, self.boards.used_digits);
        for (line, values) in self.lone_numbers {
            let is_alone = has_no_other && (values.len() > 1 || self.boards.hints.size.is_none());
            if is_alone || used_digits && values.len() > 1 {
                (self.boards.line, self.prose) = (line, self.prose - 1);
                self.boards.list(&values)?;
            }
        }
        Ok(self.prose)
    }
}

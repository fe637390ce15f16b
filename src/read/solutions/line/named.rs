//! Finds a board in a line that uses a notation of chess: FEN, or names of squares such as `b4`.

use super::Line;
use crate::board::SquareName;
use crate::read::fen;
use crate::read::numbers::{INVALID, Numbers, counts_up};
use crate::read::picture::has_word;
use crate::read::solutions::piece::{Form, Kind, Notation, Piece};

patterns! {
    /// Three or more fields with slashes between them, as the rows of FEN have.
    SLASHED_FIELDS = r"(?-u)\b\w+(/\w+){2,}\b";
    QUEEN_AND_DIGIT = "[Qq].*[1-9]|[1-9].*[Qq]";
    /// Names of squares. Fewer than four must have the line to themselves, since prose has words
    /// like `x86` too.
    SQUARE_NAMES = r#"(?ix-u)
          ^ [\ \t"(\[]* ([a-z]{1,4}[1-9]\d* [\ \t,;"')\]]*)+ \n? $
        | \b ([a-z]{1,6}[1-9]\d* [\s,;"'|-]*){4,}"#;
}

pub fn piece(line: Line) -> Option<Piece> {
    line.text.find(|c| matches!(c, '1'..='9'))?;
    fen_board(line).or_else(|| squares(line))
}

fn fen_board(line: Line) -> Option<Piece> {
    let found = SLASHED_FIELDS.find(line.text)?;
    if !QUEEN_AND_DIGIT.is_match(found.as_str()) || has_word(found.as_str()) {
        return None;
    }
    let kind = match fen::parse(found.as_str()) {
        Ok(board) => {
            let numbers = board.queens.iter().flat_map(|queen| [queen.row, queen.column]);
            Kind::board(Notation::Fen, Form::Closed, board.size, numbers.map(u64::from).collect())
        }
        Err(mistake) => Kind::Unclear(mistake.message),
    };
    Some(Piece { place: line.around(found.range()), kind })
}

/// Reads names of squares as pairs, each of a rank and a file.
fn squares(line: Line) -> Option<Piece> {
    let names = SQUARE_NAMES.find(line.text)?;
    let ranks = Numbers::new(names.as_str());
    let file_before = |place: usize| {
        let letters = ranks.gap(place).trim_start_matches(|c: char| !c.is_ascii_alphabetic());
        // A chess move names its piece first, as in `Qb4`.
        let moved = letters.strip_prefix('Q').filter(|file| file.starts_with(char::is_lowercase));
        SquareName::file_number(moved.unwrap_or(letters)).unwrap_or(INVALID)
    };
    let pairs: Vec<u64> =
        (0..).zip(&ranks.values).flat_map(|(place, &rank)| [rank, file_before(place)]).collect();

    // The header of a table, such as `r1,r2,r3,r4`, looks like squares of one file.
    let (first_file, len) = (*pairs.get(1)?, ranks.values.len());
    let has_one_file = len > 1 && pairs.chunks(2).all(|pair| pair[1] == first_file);
    let is_table = first_file > len as u64 || names.as_str().contains([',', ';', '\t']);
    let is_header = has_one_file && is_table && counts_up(ranks.values.iter().copied());
    let kind = if is_header { Kind::Text } else { Kind::Pairs(pairs, Notation::Algebraic) };
    Some(Piece { place: line.around(names.range()), kind })
}

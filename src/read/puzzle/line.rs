//! A puzzle as one line of `list`, `json` or `algebraic`.

use crate::board::{Clues, Square, SquareName};
use crate::read::{Mistake, mistake, offset_in};

/// The first few rows, or a few squares, need `size`.
pub fn parse(line: &str, size: Option<usize>) -> Result<Clues, Mistake> {
    let inside =
        line.trim().strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(line);
    let tokens = inside
        .split(|c: char| c.is_whitespace() || ",;".contains(c))
        .filter(|token| !token.is_empty());
    let (len, zeros) =
        (tokens.clone().count(), tokens.clone().filter(|&token| token == "0").count());
    let (base, is_list) = (u64::from(zeros == 0), !inside.contains(char::is_alphabetic));
    let side = size.unwrap_or(len).max(1);
    if zeros > 1 || zeros == 1 && tokens.clone().any(|token| token.parse() == Ok(side)) {
        return mistake(
            0,
            "a 0 may be the first column, or an empty row; count from 1, or draw the puzzle",
        );
    }
    let queen = |(row, token): (u64, &str)| {
        let number = || Some(SquareName::Numbers { row, column: token.parse().ok()? });
        let at = offset_in(line, token);
        let Some(name) = (if is_list { number() } else { SquareName::chess(token) }) else {
            return mistake(
                at,
                format!(
                    "expected columns like 2 4 1 3, or squares like b4 d5, found `{token:.20}`"
                ),
            );
        };
        let fix = if size.is_none() { "; for a few queens, give the size too" } else { "" };
        name.on_board(side, base)
            .map_or_else(|| mistake(at, format!("{token} is off a board of size {side}{fix}")), Ok)
    };
    let queens: Vec<Square> = (base..).zip(tokens).map(queen).collect::<Result<_, _>>()?;
    if queens.is_empty() {
        mistake(0, "the list is empty")
    } else {
        Ok(Clues::with_queens(side, queens))
    }
}

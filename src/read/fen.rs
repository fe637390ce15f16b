//! The piece placement field of Forsyth–Edwards notation, for boards of any size.

use super::{Mistake, mistake, offset_in};
use crate::board::Square;

/// The size and the queens. Fields after the first are ignored.
pub fn parse(text: &str) -> Result<(usize, Vec<Square>), Mistake> {
    let placement = text.split_whitespace().next().unwrap_or(text);
    let (size, mut queens) = (placement.split('/').count(), Vec::new());
    for (row, rank) in placement.split('/').enumerate() {
        let (mut column, mut run) = (0usize, 0usize);
        for (at, piece) in rank.char_indices() {
            if let Some(digit) = piece.to_digit(10) {
                run = run.saturating_mul(10).saturating_add(digit as usize);
            } else if piece.eq_ignore_ascii_case(&'q') {
                column = column.saturating_add(std::mem::take(&mut run));
                queens.extend((column < size).then(|| Square::new(row, column)));
                column = column.saturating_add(1);
            } else {
                return mistake(
                    offset_in(text, rank) + at,
                    format!("expected Q or a number in FEN, found {piece:?}"),
                );
            }
        }
        let squares = column.saturating_add(run);
        if squares != size {
            return mistake(
                offset_in(text, rank),
                format!(
                    "row {} of the FEN has {squares} squares, but there are {size} rows",
                    row + 1
                ),
            );
        }
    }
    Ok((size, queens))
}

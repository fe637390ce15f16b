//! Reads the piece placement field of Forsyth–Edwards notation, for boards of any size.

use super::{Mistake, mistake, offset_in};
use crate::board::{Clues, Square};

/// Reads the first field of a FEN record. The other fields are about a game, and are ignored.
pub fn parse(text: &str) -> Result<Clues, Mistake> {
    let placement = text.split_whitespace().next().unwrap_or(text);
    let (size, mut queens) = (placement.split('/').count(), Vec::new());
    for (row, rank) in placement.split('/').enumerate() {
        let mut squares = 0usize;
        for (place, free) in rank.split(['Q', 'q']).enumerate() {
            queens.extend((place > 0 && squares < size).then(|| Square::new(row, squares)));
            let Ok(free) = (if free.is_empty() { Ok(0) } else { free.parse::<u32>() }) else {
                let message = format!("expected Q or a number in FEN, found `{free:.20}`");
                return mistake(offset_in(text, free), message);
            };
            squares = squares.saturating_add(free as usize + usize::from(place > 0));
        }
        if squares != size {
            let message = format!("a row of the FEN has {squares} squares, but it has {size} rows");
            return mistake(offset_in(text, rank), message);
        }
    }
    Ok(Clues::with_queens(size, queens))
}

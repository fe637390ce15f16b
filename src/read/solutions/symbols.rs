//! Tells which symbols of a picture are its queens.

use super::piece::{Board, Form, Kind, Notation};
use crate::read::picture::{FREE, MOST_SYMBOLS, QUEENS, Tallied, tally};

/// The mark of a blocked square, which some programs use for a queen.
const CROSS: char = 'x';

/// Makes a board from a picture's cells, which are given row after row. The queens are the usual
/// symbols for a queen, such as `Q`, or else the one symbol that is too rare to stand for the free
/// squares.
pub fn board(cells: &[char], size: usize) -> Kind {
    let symbols = tally(cells);
    // A chequered picture has a symbol for the light squares, and one for the dark squares.
    let is_chequered = symbols.len() > 2 && symbols[0].count <= 2 * symbols[1].count;
    let is_free = |rank: usize, Tallied { symbol, count }| match rank {
        _ if QUEENS.contains(symbol) => false,
        0 => count > size || FREE.contains(symbol),
        _ => FREE.contains(symbol) && symbol != '0' || is_chequered && count > size + 1,
    };
    let (mut free, mut queens) = (Vec::new(), Vec::new());
    for (rank, &tallied) in symbols.iter().enumerate() {
        if is_free(rank, tallied) { &mut free } else { &mut queens }.push(tallied.symbol);
    }
    if queens.iter().any(|&queen| QUEENS.contains(queen) || queen == '*') {
        queens.retain(|&queen| queen != CROSS);
    }
    // Each queen may be drawn with a digit of its own.
    let are_alike = queens.iter().all(|&queen| QUEENS.contains(queen) || queen.is_ascii_digit());
    if queens.len() > 1 && !are_alike || symbols.len() > MOST_SYMBOLS {
        return Kind::unclear("it is not clear which symbols of this picture are queens");
    }

    let squares_with = |wanted: &[char]| -> Vec<u64> {
        let places = (0..cells.len()).filter(|&place| wanted.contains(&cells[place]));
        places.flat_map(|place| [(place / size) as u64, (place % size) as u64]).collect()
    };
    let has_crosses = symbols.iter().any(|tallied| tallied.symbol == CROSS) && free != [CROSS];
    Kind::Board(Board {
        notation: Notation::Picture,
        form: Form::Drawn(free.into_iter().min().unwrap_or(' ')),
        size,
        numbers: squares_with(&queens),
        crosses: if has_crosses { squares_with(&[CROSS]) } else { Vec::new() },
    })
}

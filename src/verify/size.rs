//! Tells whether a file's wrong boards have the right size. If they don't, they may be something else
//! altogether: parts of a wrapped list, a list with a spare column, or a code for squares.

use super::fault::Fault;
use crate::board::first_attack;
use crate::read::numbers::{UNSET, fit, has_repeat, is_number};
use crate::read::solutions::{Claim, Form, Notation};

#[derive(Default)]
pub struct SizeCheck {
    /// The size of the first wrong board.
    size: Option<usize>,
    /// Whether a later wrong board has a different size.
    has_other_size: bool,
    /// Whether some wrong board has enough queens, in a plausible range, to show that it really is
    /// a board of this size.
    is_shown: bool,
    /// The line of the latest board.
    last_line: u64,
    /// The number of boards on consecutive lines, up to and including the latest board.
    block_height: usize,
    /// Whether the boards are known not to be the rows of a grid of numbers. A program may print
    /// such a grid, of attack counts for example, and each of its rows looks like a wrong list.
    are_no_grids: bool,
}

impl SizeCheck {
    pub fn add(&mut self, claim: &Claim, fault: &Fault, given_size: Option<usize>) {
        self.has_other_size |= *self.size.get_or_insert(claim.size) != claim.size;
        self.is_shown = self.is_shown || shows_right_size(claim, fault, given_size);

        let continues_block = claim.place.line == self.last_line + 1 || self.block_height == 0;
        self.are_no_grids = self.are_no_grids
            || claim.notation != Notation::List
            || !continues_block && self.block_height != claim.size
            || claim.queens.is_empty()
            || !has_repeat(claim.numbers.iter().copied());
        self.block_height = if continues_block { self.block_height + 1 } else { 1 };
        self.last_line = claim.place.line;
    }

    pub fn is_right(&self) -> bool {
        let may_be_grids = !self.are_no_grids && Some(self.block_height) == self.size;
        self.is_shown && !self.has_other_size && !may_be_grids
    }
}

fn shows_right_size(claim: &Claim, fault: &Fault, given_size: Option<usize>) -> bool {
    let Claim { notation, form, size, ref numbers, .. } = *claim;
    if let Some(given_size) = given_size
        && solves_another_size(claim, given_size)
    {
        return true;
    } else if matches!(fault, Fault::Size { .. }) || given_size.is_some_and(|given| given != size) {
        return false;
    }
    match notation {
        Notation::Picture | Notation::Fen => true,
        Notation::List => {
            list_suits(numbers, form, size)
                && (given_size.is_some() || tells_own_size(numbers, form))
        }
        Notation::Pairs | Notation::Algebraic => {
            let queens = numbers.len() / 2;
            let is_enough = queens + 1 >= size || form == Form::Closed && given_size.is_some();
            is_enough
                && queens < 2 * size
                && form != Form::Ragged
                && !matches!(fault, Fault::OffBoard(_))
        }
    }
}

/// Whether a list is plausible as a board of this size. It must have about one number for each row,
/// and most of its numbers must be on the board.
fn list_suits(values: &[u64], form: Form, size: usize) -> bool {
    let off_board = values.iter().filter(|&&value| value > size as u64 && value != UNSET).count();
    match form {
        Form::Ragged => values.len() == size && off_board == 0,
        Form::Closed => 4 * off_board <= size,
        _ => values.len() + 1 >= size && 4 * off_board <= size,
    }
}

/// Whether a list's length can be trusted as its size, when the user has given none.
fn tells_own_size(values: &[u64], form: Form) -> bool {
    let len = values.len();
    let largest = values.iter().copied().filter(|&value| is_number(value)).max().unwrap_or(0);
    let may_be_several_boards = len >= 8 && (3..=len as u64 / 2).contains(&largest);
    let is_spare = |end: u64, rest: &[u64]| {
        (form == Form::Lines || end > len as u64) && fit(rest, len - 1) && !rest.contains(&UNSET)
    };
    let has_spare_end = len > 4
        && (is_spare(values[0], &values[1..]) || is_spare(values[len - 1], &values[..len - 1]));
    let may_be_part =
        values.iter().filter(|&&value| value > len as u64 && value != UNSET).count() > 1;
    form != Form::Digits && !may_be_several_boards && !has_spare_end && !may_be_part
}

/// Whether a board is a solution of another size than the given one, which shows that the program
/// meant it as a solution. A list with one spare number, such as an unused slot 0, doesn't count.
fn solves_another_size(claim: &Claim, given_size: usize) -> bool {
    let Claim { queens, numbers, .. } = claim;
    let size = queens.len();
    let has_spare_end = claim.notation == Notation::List
        && size == given_size + 1
        && (fit(&numbers[1..], given_size) || fit(&numbers[..given_size], given_size));
    size != given_size
        && size >= 4
        && !has_spare_end
        && queens.iter().all(|queen| (queen.row.max(queen.column) as usize) < size)
        && first_attack(size, queens.iter().copied()).is_none()
}

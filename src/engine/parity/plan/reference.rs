//! Counts the units of the `parity` plans by plain backtracking, as a check on the fast counter.
//!
//! The only thing that this file shares with the fast counter is the definition of each numbered
//! unit.

use super::{Class, ParityPlan, RowSetPiece, Unit};
use crate::engine::plan::{Plan, StepCounter, Sums, UnitStep, Workspace};
use crate::runtime::stop::{Cancel, Cancelled};

pub struct Reference(pub ParityPlan);

/// The smallest size whose units are cut into steps. A smaller board's units take about a second at
/// most. Checkpoints depend on the steps, so this must not change.
const SMALLEST_IN_STEPS: usize = 23;

impl Plan for Reference {
    fn len(&self) -> u64 {
        self.0.units()
    }

    fn steps(&self, unit: u64) -> u64 {
        match self.0.unit(unit) {
            Unit::Piece(piece) if piece.size >= SMALLEST_IN_STEPS => terms(&piece).max(1),
            _ => 1,
        }
    }

    fn counter<'a>(&'a self, Workspace { cancel, .. }: Workspace<'a>) -> StepCounter<'a> {
        Box::new(move |UnitStep { unit, number, of }| match self.0.unit(unit) {
            Unit::Piece(piece) => {
                let mine = if of > 1 { number..number + 1 } else { 0..terms(&piece) };
                Ok(Sums::of(mine.map(|number| term(&piece, number, cancel)).sum::<Result<_, _>>()?)
                    .into())
            }
            Unit::Symmetric(leading) => {
                Ok(symmetric(self.0.size, leading, &mut Vec::new(), cancel)?.into())
            }
        })
    }
}

/// Lists the column sets that a piece has on one side: 0 for the even columns, and 1 for the odd
/// ones. Each comes with `true` if it is in the class `piece.tie` names, whose solutions are
/// counted once instead of twice.
fn words(piece: &RowSetPiece, side: usize) -> impl Iterator<Item = (u32, bool)> {
    let is_tied = move |class: &Class| Some(class.least) == piece.tie[side];
    let classes = piece.classes[side].iter();
    classes.flat_map(move |class| class.words.iter().map(move |&word| (word, is_tied(class))))
}

/// The number of terms that a piece's sum is divided into. There is one term for each turn with
/// each set of even columns.
pub fn terms(piece: &RowSetPiece) -> u64 {
    (piece.turns.len() * words(piece, 0).count()) as u64
}

/// Computes one term of a piece's sum, which is for one turn and one set of even columns. For each
/// set of odd columns, it multiplies the ways to place the even queens by the ways to place the odd
/// queens.
pub fn term(piece: &RowSetPiece, number: u64, cancel: &Cancel) -> Result<u128, Cancelled> {
    let all = [piece.size.div_ceil(2), piece.size / 2].map(|lines| (1u32 << lines) - 1);
    let (number, even_words) = (number as usize, Vec::from_iter(words(piece, 0)));
    let (turn, (word, is_tied)) =
        (piece.turns[number / even_words.len()], even_words[number % even_words.len()]);
    // Mirroring an odd board keeps each square's parity, so a word and its mirror image have the
    // same term.
    let images = match word.reverse_bits() >> all[0].leading_zeros() {
        mirrored if piece.size.is_multiple_of(2) || mirrored == word => 1,
        mirrored if mirrored > word => 2,
        _ => return Ok(0),
    };
    let even = Rows::new(0, turn.rows[0]).placements([word, all[1]], cancel)?;
    let odd = Rows::new(1, turn.rows[1]).placements([word ^ all[0], all[1]], cancel)?;
    let mut sum = 0;
    for (other, is_other_tied) in words(piece, 1) {
        // The odd queens take the columns that the even queens leave free.
        let product = even[(other ^ all[1]) as usize] * odd[other as usize];
        let weight = turn.weight * images * if is_tied || is_other_tied { 1 } else { 2 };
        sum += u128::from(weight) * u128::from(product);
    }
    Ok(sum)
}

/// A bit for each rising and each falling diagonal of one parity.
type UsedDiagonals = [u64; 2];

/// A row, given as the two diagonals through its first square of one parity. The next such square's
/// diagonals are each one higher.
type RowStart = [usize; 2];

/// The rows of one parity's queens, in two lists: the rows where that parity's squares are in even
/// columns, and the rows where they are in odd columns.
pub struct Rows([Vec<RowStart>; 2]);

impl Rows {
    pub fn new(parity: usize, rows: u64) -> Self {
        let mut sides = [Vec::new(), Vec::new()];
        let mut rows: Vec<usize> = (0..32).filter(|row| rows >> row & 1 == 1).collect();
        // The middle rows are filled first, since their queens attack the most squares.
        let (sum, len) = (rows.iter().sum::<usize>(), rows.len());
        rows.sort_by_key(|row| (row * len).abs_diff(sum));
        for row in rows {
            let column = (row + parity) % 2;
            sides[column].push([(column + row) / 2, (column + 32 - row) / 2]);
        }
        Self(sides)
    }

    /// Counts the ways to put a queen in each row, using only the given even and odd `columns`. The
    /// counts are kept apart by which odd columns are left free, and that bitset is the index into
    /// the result.
    pub fn placements(&self, columns: [u32; 2], cancel: &Cancel) -> Result<Vec<u64>, Cancelled> {
        let mut counts = vec![0; columns[1] as usize + 1];
        backtrack(&self.0[0], columns[0], [0, 0], &mut |_, taken| {
            backtrack(&self.0[1], columns[1], taken, &mut |free, _| {
                counts[free as usize] += 1;
                Ok(())
            })?;
            cancel.check()
        })?;
        Ok(counts)
    }
}

/// Calls `found` for each way to fill `rows`, with the columns that are left free and the diagonals
/// that are used.
fn backtrack(
    rows: &[RowStart],
    free: u32,
    taken: UsedDiagonals,
    found: &mut impl FnMut(u32, UsedDiagonals) -> Result<(), Cancelled>,
) -> Result<(), Cancelled> {
    let Some((&[rising, falling], rest)) = rows.split_first() else { return found(free, taken) };
    let mut safe = u64::from(free) & !(taken[0] >> rising | taken[1] >> falling);
    while safe != 0 {
        let queen = safe & safe.wrapping_neg();
        safe ^= queen;
        let taken = [taken[0] | queen << rising, taken[1] | queen << falling];
        match rest {
            [] => found(free ^ queen as u32, taken)?,
            _ => backtrack(rest, free ^ queen as u32, taken, found)?,
        }
    }
    Ok(())
}

/// Counts the solutions that begin with `queens`, and that a half turn leaves unchanged. Each queen
/// is placed together with its image.
fn symmetric(
    size: usize,
    leading: [usize; 2],
    queens: &mut Vec<[usize; 2]>,
    cancel: &Cancel,
) -> Result<Sums, Cancelled> {
    let (row, last, before) = (queens.len().div_ceil(2), size - 1, queens.len());
    if before == size {
        let has_queen = |row: usize| row > last || queens.contains(&[row, leading[row]]);
        let is_ours = has_queen(0) && has_queen(1);
        let quarter = queens.iter().all(|&[row, column]| queens.contains(&[column, last - row]));
        let [half_turn, quarter_turn] = [is_ours, is_ours && quarter].map(u128::from);
        return Ok(Sums { weighted: 0, half_turn, quarter_turn });
    }
    cancel.check()?;
    let mut sums = Sums::default();
    for column in (0..size).filter(|&column| row >= 2 || column == leading[row]) {
        let [queen, image] = [[row, column], [last - row, last - column]];
        queens.extend((image != queen).then_some(image));
        let attacks = |&[other_row, other_column]: &[usize; 2]| {
            let [down, across] = [row.abs_diff(other_row), column.abs_diff(other_column)];
            down == 0 || across == 0 || down == across
        };
        if !queens.iter().any(attacks) {
            queens.push(queen);
            sums += symmetric(size, leading, queens, cancel)?;
        }
        queens.truncate(before);
    }
    Ok(sums)
}

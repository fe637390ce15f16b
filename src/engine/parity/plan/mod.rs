//! Says what work each numbered unit of a `parity` plan stands for.
//!
//! `docs/record-format.md` defines these plans, and stored files depend on them. Any change to what
//! a unit counts needs a new plan name, and the old plans must stay.

pub mod cuts;
pub mod reference;
pub mod symmetric;
pub mod words;

use crate::board::sets::subsets;
use crate::engine::plan::Shuffle;
use cuts::{Cuts, most_classes};
use std::cmp::Ordering;
use words::Width;

/// The largest board. The diagonals of one parity, in one direction, must fit in 32 bits.
pub const MAX_SIZE: usize = 30;

/// Cuts a slice into this many nearly equal `runs`, and returns one of them.
pub fn run_of<T>(all: &[T], run: usize, runs: usize) -> &[T] {
    &all[all.len() * run / runs..all.len() * (run + 1) / runs]
}

/// Whether a unit of this size takes every combination of a rotation of its even rows with a
/// rotation of its odd rows. Otherwise it takes one round of the even rows only.
///
/// This holds for odd boards up to size 23. Their lists are quick to join, so it pays to use each
/// list about ten times as often.
fn has_whole_cycles(size: usize) -> bool {
    size % 2 == 1 && size <= 23
}

/// A class of words (sets of columns) that rotating and reversing turn into each other. On an even
/// board, complementing counts too. `least` is the smallest such word, and names the class. `words`
/// has only the members with the wanted number of columns.
#[derive(Debug)]
pub struct Class {
    pub least: u32,
    pub words: Vec<u32>,
}

/// One way to divide the rows between the even queens and the odd queens. A unit has several
/// *turns*, each made from the one before by moving the board's top rows to the bottom.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    /// The rows of the even queens and of the odd queens, as bitsets. The board's top row is bit 0
    /// or bit 1, whichever gives each square the right parity.
    pub rows: [u64; 2],
    /// The factor by which this turn's solutions are multiplied. Symmetry gives this many row sets
    /// the same sum, and only this one is counted.
    pub weight: u32,
}

impl Turn {
    /// The parity that has fewer queens: 0 for even, and 1 for odd.
    pub fn light_parity(self) -> usize {
        usize::from(self.rows[1].count_ones() < self.rows[0].count_ones())
    }
}

/// The usual kind of unit. For each of its `turns`, it counts the solutions whose even queens use
/// that turn's rows, and a set of columns from the given `classes`.
#[derive(Clone, Debug)]
pub struct RowSetPiece<'a> {
    pub size: usize,
    pub turns: Vec<Turn>,
    /// The columns that the even queens may use: the classes of even columns, and the classes of
    /// odd columns.
    pub classes: [&'a [Class]; 2],
    /// For each side, the class of columns that *ties* with the rows, by being the same class as
    /// theirs. Transposing the board swaps rows and columns, so most solutions are counted twice,
    /// to stand for their transposes. A solution with a word of columns in a tied class is counted
    /// once.
    pub tie: [Option<u32>; 2],
}

#[derive(Clone, Debug)]
pub enum Unit<'a> {
    Piece(RowSetPiece<'a>),
    /// A unit that counts the solutions that a half turn or a quarter turn leaves unchanged. It
    /// takes those whose first two rows have their queens in these columns.
    Symmetric([usize; 2]),
}

/// Marks the start of a range of pieces that all have even queens in the same even rows. The plan
/// finds a piece by a binary search of these ranges. `first_place` is the range's first position
/// before the units are shuffled.
struct Strip {
    first_place: u64,
    even_rows: u32,
}

pub struct ParityPlan {
    cuts: Cuts,
    pub size: usize,
    /// The classes of column sets, in increasing order. The first index is the side, and the second
    /// is the number of columns in a set.
    classes: [Vec<Vec<Class>>; 2],
    strips: Vec<Strip>,
    pieces: u64,
    units: u64,
    shuffle: Shuffle,
}

impl ParityPlan {
    pub fn new(cuts: Cuts, size: usize, unique: bool) -> Self {
        let class_of = Width::of_board(size).map(|width| width.classes(size.is_multiple_of(2)));
        let mut plan = Self {
            cuts,
            size,
            classes: class_of.each_ref().map(|class_of| group_by_class(class_of)),
            strips: Vec::new(),
            pieces: 0,
            units: 0,
            shuffle: Shuffle::new(1),
        };
        for (even_rows, &class) in (0u32..).zip(&class_of[0]) {
            // On an odd board, the even queens need one more even row than odd rows. So the word of
            // even rows can't be empty.
            if even_rows == u32::from(class) && (even_rows > 0 || size.is_multiple_of(2)) {
                plan.strips.push(Strip { first_place: plan.pieces, even_rows });
                let (classes, [even_runs, odd_runs]) = plan.columns(even_rows);
                plan.pieces += (plan.odd_rows(classes[1]).count() * even_runs * odd_runs) as u64;
            }
        }
        plan.units = plan.pieces + if unique { (size * size) as u64 } else { 0 };
        plan.shuffle = Shuffle::new(plan.units);
        plan
    }

    pub fn units(&self) -> u64 {
        self.units
    }

    /// Finds the columns to count when the even queens use these even rows. For each side, it
    /// returns the classes of columns, and the number of groups that the plan cuts those classes
    /// into.
    fn columns(&self, even_rows: u32) -> ([&[Class]; 2], [usize; 2]) {
        let queens = even_rows.count_ones() as usize;
        let [even, odd] = [&self.classes[0][queens], &self.classes[1][queens - self.size % 2]];
        let lower = |classes: &[Class]| classes.partition_point(|class| class.least < even_rows);
        let odd = if self.size % 2 == 1 { odd } else { &odd[lower(odd)..] };
        let (classes, most) =
            ([&even[lower(even)..], odd], most_classes(self.cuts, self.size, queens));
        (classes, [0, 1].map(|side| classes[side].len().div_ceil(most[side])))
    }

    /// The sets of odd rows that the plan combines with one set of even rows. They are drawn from
    /// `classes`, which are also the classes of the odd columns.
    fn odd_rows(&self, classes: &[Class]) -> impl Iterator<Item = u32> {
        let words = classes.iter().flat_map(|class| &class.words).copied();
        words.filter(|&word| {
            !has_whole_cycles(self.size) || Width(self.size / 2).least_rotation(word) == word
        })
    }

    pub fn unit(&self, number: u64) -> Unit<'_> {
        self.unit_at(self.shuffle.place(number))
    }

    fn unit_at(&self, place: u64) -> Unit<'_> {
        let size = self.size;
        if let Some(columns) = place.checked_sub(self.pieces) {
            return Unit::Symmetric([columns as usize / size, columns as usize % size]);
        }
        let Strip { first_place, even_rows } =
            self.strips[self.strips.partition_point(|strip| strip.first_place <= place) - 1];
        let (all, runs) = self.columns(even_rows);
        let mut rest = (place - first_place) as usize;
        let mut classes = all;
        for (classes, runs) in classes.iter_mut().zip(runs).rev() {
            *classes = run_of(classes, rest % runs, runs);
            rest /= runs;
        }
        let rows = [even_rows, self.odd_rows(all[1]).nth(rest).expect("the strip holds the place")];
        let (turns, odd_tie) = match size % 2 {
            0 => (even_turns(size, rows), Some(even_rows)),
            _ => (odd_turns(size, rows), None),
        };
        Unit::Piece(RowSetPiece { size, turns, classes, tie: [Some(even_rows), odd_tie] })
    }
}

fn group_by_class(class_of: &[u16]) -> Vec<Vec<Class>> {
    let width = class_of.len().ilog2() as usize;
    let class = |word: u32| u32::from(class_of[word as usize]);
    let with_members = |members| {
        let mut words: Vec<u32> = subsets(width, members).collect();
        words.sort_by_key(|&word| class(word));
        let classes = words.chunk_by(|&a, &b| class(a) == class(b));
        classes.map(|words| Class { least: class(words[0]), words: words.to_vec() }).collect()
    };
    (0..=width).map(with_members).collect()
}

/// Makes one turn. Imagine an endless board whose even and odd rows repeat the two `words`. The
/// turn is the `size` rows of it that start at row `top`.
fn turn(size: usize, words: [u32; 2], top: usize, weight: u32) -> Turn {
    let widths = Width::of_board(size);
    let mut rows = [0; 2];
    for row in top..top + size {
        let is_even = words[row % 2] >> (row / 2 % widths[row % 2].0) & 1 == 1;
        rows[usize::from(!is_even)] |= 1 << (row - top / 2 * 2);
    }
    Turn { rows, weight }
}

/// Lists the turns of a row set on an even board. `rows` has its even rows and its odd rows.
///
/// Reversing the rows, or swapping the two parities, doesn't change a sum. So only the least of
/// those images gets any turns, and their weight is the number of images. The units of the other
/// images are empty.
fn even_turns(size: usize, rows: [u32; 2]) -> Vec<Turn> {
    let width = Width(size / 2);
    let rotations = |rows: [u32; 2]| {
        let next = move |&[even, odd]: &[u32; 2]| {
            Some([odd, width.rotate(even)]).filter(|&next| next != rows)
        };
        std::iter::successors(Some(rows), next)
    };
    let reversed = [width.reverse(rows[1]), width.reverse(rows[0])];
    let mut images = [rows, reversed]
        .into_iter()
        .flat_map(|rows| [rows, rows.map(|word| width.complement(word))])
        .filter_map(|rows| rotations(rows).min())
        .collect::<Vec<_>>();
    images.sort_unstable();
    images.dedup();
    let tops = if images[0] == rows { rotations(rows).count() } else { 0 };
    (0..tops).map(|top| turn(size, rows, top, images.len() as u32)).collect()
}

/// Lists the turns of a row set on an odd board, where each turn moves two rows. `rows` has its
/// even rows and its odd rows. Reversing the rows doesn't change a sum, so only the lesser of a
/// turn and its reversal is listed, with a weight of 2.
fn odd_turns(size: usize, rows: [u32; 2]) -> Vec<Turn> {
    let [even, odd] = Width::of_board(size);
    let key = |[a, b]: [u32; 2]| [even.least_rotation(a), odd.least_rotation(b), a, b];
    let laps = if has_whole_cycles(size) { odd.rotations(rows[1]).count() } else { 1 };
    let slid = std::iter::successors(Some(rows), |&[a, b]| Some([even.rotate(a), odd.rotate(b)]));
    let slid = slid.take(laps * even.rotations(rows[0]).count());
    let turns = slid.enumerate().filter_map(|(slides, [a, b])| {
        let weight = match key([a, b]).cmp(&key([even.reverse(a), odd.reverse(b)])) {
            Ordering::Less => 2,
            Ordering::Equal => 1,
            Ordering::Greater => return None,
        };
        Some(turn(size, rows, 2 * slides, weight))
    });
    turns.collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::parity::{PARITY_1, PARITY_2, PARITY_3};

    #[test]
    fn the_pieces_of_a_row_set_have_each_pair_of_classes_once() {
        let pairs = |[even, odd]: [&[Class]; 2]| -> Vec<[u32; 2]> {
            even.iter().flat_map(|even| odd.iter().map(|odd| [even.least, odd.least])).collect()
        };
        let plans = |cuts| [29, 30].map(|size| ParityPlan::new(cuts, size, false));
        for plan in [PARITY_1, PARITY_2, PARITY_3].into_iter().flat_map(plans) {
            for strip in plan.strips.iter().step_by(7) {
                let (all, [even_runs, odd_runs]) = plan.columns(strip.even_rows);
                let pieces = (strip.first_place..).take(even_runs * odd_runs).map(|place| {
                    let Unit::Piece(piece) = plan.unit_at(place) else { panic!("place {place}") };
                    piece
                });
                let pieces: Vec<RowSetPiece> = pieces.collect();
                assert!(pieces.iter().all(|piece| piece.turns == pieces[0].turns));
                let mut found: Vec<_> =
                    pieces.iter().flat_map(|piece| pairs(piece.classes)).collect();
                found.sort_unstable();
                assert!(found == pairs(all), "size {}, strip {}", plan.size, strip.even_rows);
            }
        }
    }
}

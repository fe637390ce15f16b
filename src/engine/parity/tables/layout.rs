//! Decides which cells of one parity's table are computed, and where each cell's value is stored.
//!
//! A cell keeps its value when its columns slide by two, or are mirrored about an even column.
//! Cells that are related in that way make a *family*, and only one of each family is computed. It
//! is the one that is as far left as possible, and whose even word is no greater than its mirror
//! image.
//!
//! ```text
//! column      0 1 2 3 4 5 6 7 8
//! a cell      . . e . . o e o .
//! computed    e . . o e o . . .
//! ```
//!
//! In a computed cell, at least one of the two words includes its side's first column. Such a word
//! is called a *shape*. So a shape is joined with every word of the other side, and any other word
//! only with the shapes. That is half of all the cells.

use super::variance::Moments;
use crate::board::sets::ones;
use crate::engine::parity::joins::request::{LISTED, TableRow, WALKED};
use crate::engine::parity::plan::words::Width;
use crate::simd::MAX_LANES;

/// A word (a set of columns), described as a *shape* that has slid to the right. A shape is a word
/// that includes its side's first column. `shape` is an index into [`Side::shapes`], and `lines` is
/// the distance.
#[derive(Clone, Copy)]
pub struct Slid {
    pub shape: usize,
    pub lines: u32,
}

/// The column sets that a table has on one side, which is either the even columns or the odd
/// columns.
#[derive(Default)]
pub struct Side {
    /// The number of bits in a word. It may be one more than the board needs, to leave room for
    /// mirror images.
    pub width: Width,

    /// This side's words that include its first column, in increasing order.
    pub shapes: Vec<u32>,
    /// The words of this side. The shapes themselves come first, then those that have slid by one,
    /// and so on.
    pub words: Vec<Slid>,
    /// For each word, the sums that give the variance of its columns. They show which cells must be
    /// zero, as `variance.rs` explains.
    moments: Vec<Moments>,
}

impl Side {
    fn new(parity: usize, width: Width, words: impl Iterator<Item = u32>) -> Self {
        let mut shapes: Vec<u32> = words.map(shape_of).collect();
        shapes.sort_unstable();
        shapes.dedup();
        let moved = |lines: u32| {
            let fitting = shapes.partition_point(|&shape| (shape << lines) >> width.0 == 0);
            (0..fitting).map(move |shape| Slid { shape, lines })
        };
        let words: Vec<Slid> = (0..width.0.max(1) as u32).flat_map(moved).collect();
        let columns = |word: &Slid| ones(shapes[word.shape] << word.lines);
        let moments = words.iter().map(|word| columns(word).map(|line| 2 * line + parity));
        let moments = moments.map(Moments::of).collect();
        Self { width, shapes, words, moments }
    }

    fn place_of(&self, word: u32) -> Slid {
        let shape = self.shapes.binary_search(&shape_of(word)).expect("it was asked for");
        Slid { shape, lines: lead(word) }
    }
}

fn lead(word: u32) -> u32 {
    word.trailing_zeros() % 32
}

fn shape_of(word: u32) -> u32 {
    word >> lead(word)
}

/// Whether the mirror image of this set of even columns is the lesser of the two, once both have
/// slid to the left. Only the lesser is computed, so this word's cells are then read from its
/// image's.
fn is_mirrored(width: Width, word: u32) -> bool {
    shape_of(width.reverse(word)) < shape_of(word)
}

#[derive(Default)]
pub struct Layout {
    /// The even columns, and the odd ones.
    pub sides: [Side; 2],
    /// Where each row of the table is stored. There is a row for each set of even columns, and each
    /// is padded to whole vectors.
    pub rows: Vec<TableRow>,
    pub len: usize,
    /// For each of the `even_words` that [`Layout::new`] was given: the position where the rows for
    /// its shape start, and the index of its list in `offsets`.
    origins: Vec<(usize, usize)>,
    /// Lists of distances from such a starting position to a cell, with an entry for each set of
    /// odd columns. A set of even columns that has slid by `lines` uses the list `2 * lines`, or
    /// the next list if it is mirrored.
    offsets: Vec<Vec<u32>>,
}

impl Layout {
    /// Lays out a table that has a cell for each of the `even_words` with each of the `odd_words`.
    pub fn new(size: usize, [even_words, odd_words]: [&[u32]; 2]) -> Self {
        // A mirror image can need one more even column than an even board has.
        let [wide, narrow] = [Width(size / 2 + 1), Width(size / 2)];
        let facing = |word: u32| if is_mirrored(wide, word) { wide.reverse(word) } else { word };
        let mirrored: Vec<u32> = odd_words.iter().map(|&word| narrow.reverse(word)).collect();
        let listed = Side::new(LISTED, wide, even_words.iter().map(|&word| facing(word)));
        let walked = Side::new(WALKED, narrow, odd_words.iter().chain(&mirrored).copied());

        // The rows of one shape lie together, so that one list of offsets serves many even words.
        let [long, short] = [walked.words.len(), walked.shapes.len()];
        let row_offset = |lines: u32| match lines as usize {
            0 => 0,
            lines => {
                long.next_multiple_of(MAX_LANES) + (lines - 1) * short.next_multiple_of(MAX_LANES)
            }
        };
        let mut starts = vec![0; listed.shapes.len() + 1];
        listed.words.iter().for_each(|word| starts[word.shape + 1] = row_offset(word.lines + 1));
        (1..starts.len()).for_each(|shape| starts[shape] += starts[shape - 1]);
        let row = |word: &Slid| TableRow {
            start: starts[word.shape] + row_offset(word.lines),
            len: if word.lines == 0 { long } else { short },
        };
        let firsts: Vec<usize> = (0..wide.0 as u32)
            .map(|lines| walked.words.partition_point(|word| word.lines < lines))
            .collect();

        let partners: [Vec<Slid>; 2] = [odd_words, &mirrored]
            .map(|words| words.iter().map(|&word| walked.place_of(word)).collect());
        let mut offsets = vec![Vec::new(); 2 * wide.0];
        let origin = |&word: &u32| {
            let Slid { shape, lines } = listed.place_of(facing(word));
            let offset = |partner: &Slid| {
                let slack = lines.min(partner.lines);
                (row_offset(lines - slack)
                    + firsts[(partner.lines - slack) as usize]
                    + partner.shape) as u32
            };
            let list = 2 * lines as usize + usize::from(is_mirrored(wide, word));
            if offsets[list].is_empty() {
                offsets[list] = partners[list % 2].iter().map(offset).collect();
            }
            (starts[shape], list)
        };
        let origins = even_words.iter().map(origin).collect();
        let rows = listed.words.iter().map(row).collect();
        Self { rows, len: starts[listed.shapes.len()], sides: [listed, walked], origins, offsets }
    }

    /// The number of columns on each side.
    pub fn widths(&self) -> [usize; 2] {
        self.sides.each_ref().map(|side| side.width.0)
    }

    /// Lists the column sets of one side that the join must fill, each with its index. A set is
    /// left out if its columns are too close together to hold the queens of any of the `row_sets`,
    /// so that all its cells are zero.
    pub fn live_words(&self, side: usize, row_sets: &[u64]) -> Vec<(u32, u16)> {
        let (ours, theirs) = (&self.sides[side], &self.sides[1 - side]);
        let all_rows = row_sets.iter().map(|&rows| Moments::of(ones(rows)));
        let rows = all_rows.max_by_key(|rows| rows.scaled_variance()).unwrap_or_default();
        let suits_any_columns = rows.may_cross(Moments::of(0..rows.lines));
        let is_live = |&(lines, place): &(u32, u16)| {
            let met = if lead(lines) == 0 { theirs.words.len() } else { theirs.shapes.len() };
            let moments = ours.moments[usize::from(place)];
            // The most spread-out words come last, and they are the likeliest to meet the bound.
            theirs.moments[..met].iter().rev().any(|&partner| rows.may_cross(moments.with(partner)))
        };
        let words = ours.words.iter().enumerate();
        let mut words: Vec<_> = words
            .map(|(place, word)| (ours.shapes[word.shape] << word.lines, place as u16))
            .collect();
        if !suits_any_columns {
            words.retain(is_live);
        }
        words
    }

    /// Finds the cells of one set of even columns, and returns `start` and `offsets`. The cell with
    /// a set of odd columns is then at `start + offsets[odd]`. Both `even` and `odd` are indexes
    /// into the lists that were passed to [`Layout::new`].
    pub fn cells_of(&self, even: usize) -> (usize, &[u32]) {
        let (start, list) = self.origins[even];
        (start, &self.offsets[list])
    }
}

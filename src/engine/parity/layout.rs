//! Which cells of one parity's table are computed, and where every cell finds its value.
//!
//! A cell keeps its value when its columns slide by two, or are mirrored about an even column. So
//! only one of each such family is computed: the one whose even word is no greater than its mirror
//! image, pushed as far left as it will go.
//!
//! ```text
//! column      0 1 2 3 4 5 6 7 8
//! a cell      . . e . . o e o .
//! computed    e . . o e o . . .
//! ```
//!
//! Then one of its two words starts at its first line. A word that does meets every word of the
//! other side, and the others meet only those that do. That is half of all the cells.

use super::spread::Moments;
use super::words::Width;
use crate::board::sets::{ones, subsets};
use crate::simd::MAX_LANES;

/// A *shape*, which is a word that starts at its first line, moved right by some lines.
#[derive(Clone, Copy)]
pub struct Slid {
    pub shape: usize,
    pub lines: u32,
}

/// The words of the even or of the odd columns.
#[derive(Default)]
pub struct Side {
    pub parity: usize,
    /// With room for a mirror image.
    pub width: Width,
    on_board: Width,
    /// In order.
    pub shapes: Vec<u32>,
    /// The shapes themselves first, then those that have moved by one line, and so on.
    pub words: Vec<Slid>,
    /// Of each word's columns.
    moments: Vec<Moments>,
}

/// The even columns are held, and the odd ones stream past them.
pub const HELD: usize = 0;
pub const STREAMED: usize = 1;

impl Side {
    fn new(size: usize, parity: usize, width: Width, words: impl Iterator<Item = u32>) -> Self {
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
        Self { parity, width, on_board: Width::of_board(size)[parity], shapes, words, moments }
    }

    /// In order: the shapes that any layout with as many queens may have.
    pub fn every_shape(&self) -> Vec<u32> {
        let words = subsets(self.on_board.0, self.shapes[0].count_ones() as usize);
        let is_facing = |word| self.parity == STREAMED || !is_mirrored(self.width, word);
        words.filter(|&word| lead(word) == 0 && is_facing(word)).collect()
    }

    /// The numbered words, less those whose every cell is bound to be zero on these rows.
    pub fn live_words(&self, other: &Self, rows: u64) -> Vec<(u32, Slid)> {
        let rows = Moments::of(ones(rows));
        let mut words: Vec<_> = (0..).zip(self.words.iter().copied()).collect();
        if rows.may_cross(Moments::of(0..rows.lines)) {
            return words;
        }
        words.retain(|&(place, word)| {
            let met = if word.lines == 0 { other.words.len() } else { other.shapes.len() };
            let ours = self.moments[place as usize];
            // The widest come last.
            other.moments[..met].iter().rev().any(|&theirs| rows.may_cross(ours.with(theirs)))
        });
        words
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

/// Whether an even word's mirror image is the one that is computed.
fn is_mirrored(width: Width, word: u32) -> bool {
    shape_of(width.reverse(word)) < shape_of(word)
}

/// A row of the table, for one of the held side's words.
#[derive(Clone, Copy)]
pub struct TableRow {
    pub start: usize,
    /// It has a cell for so many of the streamed side's words.
    pub cells: usize,
}

#[derive(Default)]
pub struct Layout {
    /// The even columns, and the odd ones.
    pub sides: [Side; 2],
    /// Each has room for whole vectors.
    pub rows: Vec<TableRow>,
    pub len: usize,
    /// For each even word that was asked for: where its shape's rows start, and its list of offsets.
    origins: Vec<(usize, usize)>,
    /// By an even word's lead, and whether it is mirrored: an offset for each odd word.
    offsets: Vec<Vec<u32>>,
}

impl Layout {
    /// For the cells of each even word with each odd word.
    pub fn new(size: usize, [even_words, odd_words]: [&[u32]; 2]) -> Self {
        // Mirroring may add a column to an even board.
        let [wide, narrow] = [Width(size / 2 + 1), Width(size / 2)];
        let facing = |word: u32| if is_mirrored(wide, word) { wide.reverse(word) } else { word };
        let mirrored: Vec<u32> = odd_words.iter().map(|&word| narrow.reverse(word)).collect();
        let held = Side::new(size, HELD, wide, even_words.iter().map(|&word| facing(word)));
        let streamed =
            Side::new(size, STREAMED, narrow, odd_words.iter().chain(&mirrored).copied());

        // The rows of one shape lie together, so that one list of offsets serves many even words.
        let [long, short] = [streamed.words.len(), streamed.shapes.len()];
        let row_offset = |lines: u32| match lines as usize {
            0 => 0,
            lines => {
                long.next_multiple_of(MAX_LANES) + (lines - 1) * short.next_multiple_of(MAX_LANES)
            }
        };
        let mut starts = vec![0; held.shapes.len() + 1];
        held.words.iter().for_each(|word| starts[word.shape + 1] = row_offset(word.lines + 1));
        (1..starts.len()).for_each(|shape| starts[shape] += starts[shape - 1]);
        let row = |word: &Slid| TableRow {
            start: starts[word.shape] + row_offset(word.lines),
            cells: if word.lines == 0 { long } else { short },
        };
        let firsts: Vec<usize> = (0..wide.0 as u32)
            .map(|lines| streamed.words.partition_point(|word| word.lines < lines))
            .collect();

        let partners: [Vec<Slid>; 2] = [odd_words, &mirrored]
            .map(|words| words.iter().map(|&word| streamed.place_of(word)).collect());
        let mut offsets = vec![Vec::new(); 2 * wide.0];
        let origin = |&word: &u32| {
            let Slid { shape, lines } = held.place_of(facing(word));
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
        let rows = held.words.iter().map(row).collect();
        Self { rows, len: starts[held.shapes.len()], sides: [held, streamed], origins, offsets }
    }

    /// Where the cells of an even word are: at `start + offsets[odd]`. Both words go by their
    /// places in the lists that were asked for.
    pub fn cells_of(&self, even: usize) -> (usize, &[u32]) {
        let (start, list) = self.origins[even];
        (start, &self.offsets[list])
    }
}

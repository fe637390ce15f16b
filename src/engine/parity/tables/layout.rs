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

use super::variance::Moments;
use crate::board::sets::ones;
use crate::engine::parity::joins::request::{LISTED, TableRow, WALKED};
use crate::engine::parity::plan::words::Width;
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
    /// With room for a mirror image.
    pub width: Width,

    /// In order.
    pub shapes: Vec<u32>,
    /// The shapes themselves first, then those that have moved by one line, and so on.
    pub words: Vec<Slid>,
    /// Of each word's columns.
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

/// Whether an even word's mirror image is the one that is computed.
fn is_mirrored(width: Width, word: u32) -> bool {
    shape_of(width.reverse(word)) < shape_of(word)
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

    /// The number of lines on each side.
    pub fn widths(&self) -> [usize; 2] {
        self.sides.each_ref().map(|side| side.width.0)
    }

    /// A side's words, each with its place. It leaves out a word if the variance bound makes all
    /// its cells zero, on each of these sets of rows.
    pub fn live_words(&self, side: usize, row_sets: &[u64]) -> Vec<(u32, u16)> {
        let (ours, theirs) = (&self.sides[side], &self.sides[1 - side]);
        let all_rows = row_sets.iter().map(|&rows| Moments::of(ones(rows)));
        let rows = all_rows.max_by_key(|rows| rows.scaled_variance()).unwrap_or_default();
        let suits_any_columns = rows.may_cross(Moments::of(0..rows.lines));
        let is_live = |&(lines, place): &(u32, u16)| {
            let met = if lead(lines) == 0 { theirs.words.len() } else { theirs.shapes.len() };
            let moments = ours.moments[usize::from(place)];
            // The widest words come last, and are the likeliest to pass.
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

    /// Where the cells of an even word are: at `start + offsets[odd]`. Both words go by their
    /// places in the lists that were asked for.
    pub fn cells_of(&self, even: usize) -> (usize, &[u32]) {
        let (start, list) = self.origins[even];
        (start, &self.offsets[list])
    }
}

//! Turns a piece of the plan into a *tile*: the cells that are worth computing, with their weights.

use super::variance::may_hold_queens;
use crate::engine::parity::plan::{RowSetPiece, Turn, words::Width};

/// The work of one unit, or of a part of it, as a rectangle of cells. It pairs each of some sets of
/// even columns with each of some sets of odd columns. The same rectangle is counted for each of
/// the `turns`, which say which rows the even queens use.
#[derive(Clone)]
pub struct Tile {
    pub turns: Vec<Turn>,
    /// The columns that the even queens may take: the words of even columns, and the words of odd
    /// columns.
    pub words: [Vec<u32>; 2],
    /// For each set of even columns, the two factors by which its solutions are multiplied, to
    /// stand for their symmetric images. The first applies to the first `tied` sets of odd columns,
    /// and the second to the rest.
    pub weights: Vec<[u32; 2]>,
    /// The number of sets of odd columns that are in the same class as the rows. Their solutions
    /// are not doubled to stand for their transposes. These sets come first in their list.
    pub tied: usize,
}

impl Tile {
    pub fn new(mut piece: RowSetPiece) -> Self {
        let size = piece.size;

        piece.turns.retain(|turn| turn.rows.iter().all(|&rows| may_hold_queens(size, rows)));
        if size.is_multiple_of(2) && piece.classes[0].len() > piece.classes[1].len() {
            // The join is faster if the side with more words is the walked one. Mirroring the board
            // swaps the two sides, and moving it down by a row gives each square its old parity
            // back.
            piece.classes.reverse();
            piece.tie.reverse();
            piece.turns.iter_mut().for_each(|turn| turn.rows = turn.rows.map(|rows| rows << 1));
        }
        let [mut even, odd]: [Vec<u32>; 2] = piece
            .classes
            .map(|classes| classes.iter().flat_map(|class| &class.words).copied().collect());
        // The classes are sorted, so only the first can tie with the class of the rows.
        let [tied_even, tied] = [0, 1].map(|side| {
            let first = &piece.classes[side][0];
            if Some(first.least) == piece.tie[side] { first.words.len() } else { 0 }
        });
        let mut weights = Vec::new();
        let mut place = 0;
        even.retain(|&word| {
            // Mirroring an odd board keeps each square's parity, so one word can be counted for its
            // mirror image too.
            let image = if size % 2 == 1 { Width(size / 2 + 1).reverse(word) } else { word };
            let images = 1 + u32::from(word != image);
            let untied = if place < tied_even { 1 } else { 2 };
            place += 1;
            weights.extend((word <= image).then_some([images, untied * images]));
            word <= image
        });
        Self { turns: piece.turns, words: [even, odd], weights, tied }
    }

    pub fn is_empty(&self) -> bool {
        self.turns.is_empty() || self.words[0].is_empty()
    }

    /// Cuts the tile in two, by moving half of its longer list of column sets to a new tile.
    /// Returns `None` if the tile is a single cell.
    pub fn split_off(&mut self) -> Option<Self> {
        let side = usize::from(self.words[1].len() >= self.words[0].len());
        let half = Some(self.words[side].len() / 2).filter(|&half| half > 0)?;
        let mut other = self.clone();
        other.words[side] = self.words[side].split_off(half);
        if side == 0 {
            other.weights = self.weights.split_off(half);
        } else {
            other.tied = self.tied.saturating_sub(half);
            self.tied -= other.tied;
        }
        Some(other)
    }
}

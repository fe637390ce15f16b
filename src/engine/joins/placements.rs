//! Builds all the ways to fill some rows, in runs by the set of columns that they take.

use super::Halt;
use super::weld::{PADDING, Run, Welder};
use crate::board::sets::{ones, subsets};
use crate::runtime::cancel::Cancel;
use crate::simd::{MAX_LANES, Vector};
use std::ops::Range;

pub const MAX_COLUMNS: usize = 16;
pub const MAX_WORDS: usize = 4;

/// One row's squares, each as a placement of one queen.
pub struct Row<const N: usize> {
    /// The columns where the queen may stand.
    pub allowed: u32,
    pub squares: [[u32; N]; MAX_COLUMNS],
}

/// An array for each word of a placement. Only the first `N` are in use.
#[derive(Default)]
pub struct Words([Vec<u32>; MAX_WORDS]);

impl Words {
    /// Never has to grow for an order with so much room.
    pub fn with_room(room: usize) -> Self {
        Self(std::array::from_fn(|_| Vec::with_capacity(room + MAX_LANES)))
    }

    #[inline(always)]
    fn view<const N: usize>(&self) -> [&[u32]; N] {
        self.0.first_chunk::<N>().expect("a placement has few words").each_ref().map(Vec::as_slice)
    }

    #[inline(always)]
    fn lists<const N: usize>(&mut self) -> [&mut Vec<u32>; N] {
        self.0.first_chunk_mut::<N>().expect("a placement has few words").each_mut()
    }

    fn resize<const N: usize>(&mut self, len: usize) {
        self.lists::<N>().into_iter().for_each(|words| words.resize(len, 0));
    }
}

#[derive(Default)]
pub struct Placements {
    words: Words,
    /// By column set: where its run is.
    spans: Vec<Range<u32>>,
}

/// What to build.
pub struct Order<'a, const N: usize, Wanted> {
    pub rows: &'a [Row<N>],
    pub columns: usize,
    /// Must hold for every subset of a set that it holds for.
    pub is_wanted: Wanted,
    /// The most placements that any number of rows may have.
    pub room: usize,
}

impl Placements {
    pub fn with_room(room: usize) -> Self {
        Self { words: Words::with_room(room), spans: Vec::new() }
    }

    /// Fills the rows one after another, each time for every column set at once. The placements on
    /// a set are those on the set less one column, welded to that column's square in the new row.
    pub fn build<V: Vector, const N: usize>(
        &mut self,
        order: Order<N, impl Fn(u32) -> bool>,
        spare: &mut Words,
        cancel: &Cancel,
    ) -> Result<(), Halt> {
        self.spans.clear();
        self.spans.resize(1 << order.columns, 0..0);
        self.spans[0] = 0..1;
        self.words.resize::<N>(0);
        self.words.resize::<N>(1 + PADDING);
        for (done, row) in order.rows.iter().enumerate() {
            spare.resize::<N>(0);
            V::enter(
                #[inline(always)]
                || {
                    let placed = self.words.view::<N>();
                    let mut welder = Welder::new(spare.lists::<N>());
                    for columns in subsets(order.columns, done + 1) {
                        if !(order.is_wanted)(columns) {
                            continue;
                        }
                        cancel.check()?;
                        let start = welder.len();
                        for column in ones(columns & row.allowed) {
                            let before = widen(&self.spans[(columns ^ 1 << column) as usize]);
                            if welder.len() + before.len() > order.room {
                                return Err(Halt::NoRoom);
                            }
                            let square = row.squares[column].each_ref().map(std::slice::from_ref);
                            welder.weld::<V>(square, Run::new(placed, before));
                        }
                        self.spans[columns as usize] = start as u32..welder.len() as u32;
                    }
                    Ok(())
                },
            )?;
            spare.resize::<N>(spare.0[0].len() + PADDING);
            std::mem::swap(&mut self.words, spare);
        }
        Ok(())
    }

    /// `columns` must have as many members as there were rows.
    #[inline]
    pub fn on<const N: usize>(&self, columns: u32) -> Run<'_, N> {
        Run::new(self.words.view(), widen(&self.spans[columns as usize]))
    }

    /// The diagonals of every run, end to end.
    pub fn diagonals_mut(&mut self) -> [&mut [u32]; 2] {
        let len = self.words.0[0].len() - PADDING;
        self.words.lists().map(|words| &mut words[..len])
    }
}

#[inline(always)]
fn widen(span: &Range<u32>) -> Range<usize> {
    span.start as usize..span.end as usize
}

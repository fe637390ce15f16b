//! Keeps the lists of one side of a table for as long as their rows may come back.

use super::layout::{Side, Slid};
use super::list::{Builder, List, Order};
use super::memory::{Allowance, Halt};
use crate::simd::Vector;
use std::collections::HashMap;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Keep {
    #[default]
    LastList,
    ForTheTile,
    /// Each list then has every shape, so that it serves any tile.
    ForTheBoard,
}

#[derive(Default)]
pub struct Shelf {
    lists: Vec<List>,
    /// The places of the lists that are of use, which come first.
    by_rows: HashMap<u64, usize>,
    current: usize,
    keep: Keep,
    /// Those that a list has.
    shapes: Vec<u32>,
    /// For each of the side's shapes: its place among them.
    places: Vec<usize>,
}

impl Shelf {
    pub fn current(&self) -> &List {
        &self.lists[self.current]
    }

    /// One of the side's words, as the lists know it.
    pub fn find(&self, word: Slid) -> Slid {
        Slid { shape: self.places[word.shape], ..word }
    }

    /// For the side of a new tile.
    pub fn lay_out(&mut self, side: &Side, keep: Keep) {
        if [self.keep, keep] != [Keep::ForTheBoard; 2] {
            self.by_rows.clear();
        }
        self.keep = keep;
        self.shapes =
            if keep == Keep::ForTheBoard { side.every_shape() } else { side.shapes.clone() };
        let place = |shape| self.shapes.binary_search(shape).expect("the side's are among them");
        self.places = side.shapes.iter().map(place).collect();
    }

    /// Makes the list for some rows the current one.
    pub fn select<V: Vector>(
        &mut self,
        rows: u64,
        side: &Side,
        builder: &mut Builder,
        allowance: &mut Allowance,
    ) -> Result<(), Halt> {
        if let Some(&found) = self.by_rows.get(&rows) {
            self.current = found;
            return Ok(());
        }
        let is_keeping = self.keep != Keep::LastList && !allowance.is_half_used();
        self.current = if is_keeping { self.by_rows.len() } else { 0 };
        self.by_rows.retain(|_, place| *place != self.current);
        self.lists.resize_with(self.lists.len().max(self.current + 1), List::default);
        let order = Order { rows, side: side.parity, shapes: &self.shapes };
        builder.build::<V>(&mut self.lists[self.current], order, allowance)?;
        self.by_rows.insert(rows, self.current);
        Ok(())
    }
}

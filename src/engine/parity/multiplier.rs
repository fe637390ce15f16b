//! Counts a tile: for each turn, the dot product of the two parities' tables.

use super::check::Checker;
use super::layout::Layout;
use super::memory::{Halt, holds_every_list};
use super::pages::Pages;
use super::plan::Turn;
use super::shelf::Keep;
use super::table::{Filler, Table};
use super::tile::Tile;
use super::words::Width;
use crate::runtime::meter::Meter;
use crate::runtime::stop::{Cancel, Cancelled};
use crate::simd::Vector;
use anyhow::{Context, Result};

/// One thread's buffers.
pub struct Multiplier<'a, V> {
    size: usize,
    bytes: u64,
    cancel: &'a Cancel,
    checker: Checker<'a>,
    /// Spoils the tables, to test the self-check.
    pub is_faulty: bool,
    /// For the share of a tile's turns that are done.
    pub meter: Option<&'a Meter>,
    filler: Filler<'a, V>,
    tables: [Table; 2],
    /// For each computed cell of the parity with more queens: what it is to be multiplied by.
    factors: Pages<u32>,
}

impl<'a, V: Vector> Multiplier<'a, V> {
    pub fn new(size: usize, bytes: u64, cancel: &'a Cancel) -> Self {
        Self {
            size,
            bytes,
            cancel,
            checker: Checker::new(size, cancel),
            is_faulty: false,
            meter: None,
            filler: Filler::new(size, bytes, cancel),
            tables: Default::default(),
            factors: Pages::default(),
        }
    }

    fn release_buffers(&mut self) {
        self.tables = Default::default();
        self.factors = Pages::default();
        self.filler = Filler::new(self.size, self.bytes, self.cancel);
    }

    pub fn count(&mut self, mut tile: Tile) -> Result<u128> {
        if tile.turns.is_empty() || tile.words[0].is_empty() {
            return Ok(0);
        }
        // The last tile's buffers may be of the wrong lengths for this one.
        if self.filler.allowance.is_half_used() {
            self.release_buffers();
        }
        self.lay_out(&tile);
        let mut sum = 0;
        for done in 0..tile.turns.len() {
            let turn = tile.turns[done];
            match self.multiply(turn, &tile) {
                Ok(products) => {
                    self.checker.check(&self.tables, &tile, turn)?;
                    sum += u128::from(turn.weight) * u128::from(products);
                    self.meter
                        .inspect(|meter| meter.set((done + 1) as f64 / tile.turns.len() as f64));
                }
                Err(Halt::Cancelled) => return Err(Cancelled.into()),
                Err(Halt::NoRoom) => {
                    self.release_buffers();
                    tile.turns.drain(..done);
                    let other = tile.split_off().context(
                        "a unit needs more memory than was foreseen; allow the count more",
                    )?;
                    return Ok(sum + self.count(tile)? + self.count(other)?);
                }
            }
        }
        Ok(sum)
    }

    fn lay_out(&mut self, tile: &Tile) {
        let keep = if holds_every_list(self.size, self.bytes) {
            Keep::ForTheBoard
        } else if tile.turns.len() > self.size {
            // A list comes back only after a whole round of the board.
            Keep::ForTheTile
        } else {
            Keep::LastList
        };
        let mut words = tile.words.clone();
        for table in &mut self.tables {
            table.lay_out(Layout::new(self.size, [&words[0], &words[1]]), keep);
            for (words, width) in words.iter_mut().zip(Width::of_board(self.size)) {
                words.iter_mut().for_each(|word| *word = width.complement(*word));
            }
        }
    }

    fn multiply(&mut self, turn: Turn, tile: &Tile) -> Result<u64, Halt> {
        // The parity with fewer queens changes less often.
        let light = turn.light_parity();
        for (parity, rows) in turn.rows.into_iter().enumerate() {
            if !self.tables[parity].is_for(rows) {
                self.filler.fill(&mut self.tables[parity], parity, rows)?;
                if cfg!(debug_assertions) && self.is_faulty {
                    self.tables[parity].cells.iter_mut().for_each(|cell| *cell ^= 1);
                }
                if parity == light {
                    self.gather_factors(light, tile)?;
                }
            }
        }
        Ok(dot_product::<V>(&self.tables[1 - light].cells, &self.factors))
    }

    /// A factor adds up the light cells that complete a heavy cell's family. It can't overflow:
    /// seven queens a side make (7!)² placements at most, and a family weighs 72 at most.
    #[inline(never)]
    fn gather_factors(&mut self, light: usize, tile: &Tile) -> Result<(), Halt> {
        let [light, heavy] = [&self.tables[light], &self.tables[1 - light]];
        self.filler.allowance.reset(&mut self.factors, heavy.layout.len)?;
        for (word, weights) in tile.weights.iter().enumerate() {
            let (light_start, from) = light.layout.cells_of(word);
            let (heavy_start, to) = heavy.layout.cells_of(word);
            let cells = &light.cells[light_start..];
            let factors = &mut self.factors[heavy_start..];
            for (words, weight) in [0..tile.tied, tile.tied..from.len()].into_iter().zip(weights) {
                for (&from, &to) in from[words.clone()].iter().zip(&to[words]) {
                    factors[to as usize] += weight * cells[from as usize];
                }
            }
        }
        Ok(())
    }
}

/// This counts solutions on one set of rows, which are far fewer than 2⁶⁴.
fn dot_product<V: Vector>(cells: &[u32], factors: &[u32]) -> u64 {
    let product = |(&cell, &factor): (&u32, &u32)| u64::from(cell) * u64::from(factor);
    V::enter(
        #[inline(always)]
        || cells.iter().zip(factors).map(product).sum(),
    )
}

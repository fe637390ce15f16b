//! Counts a tile. For each of its turns, that is the dot product of the two parities' tables.

use super::check::Checker;
use super::filler::{Filler, Tables};
use super::layout::Layout;
use super::tile::Tile;
use crate::engine::parity::joins::sample::WalkExtent;
use crate::engine::parity::memory::{Halt, Pages};
use crate::engine::parity::plan::words::Width;
use crate::runtime::meter::Meter;
use crate::runtime::stop::{Cancel, Cancelled};
use crate::runtime::system::thread_time;
use crate::simd::Vector;
use anyhow::{Context, Result};
use std::time::Duration;

/// The sum that a whole tile is expected to give, and the time that it is expected to take.
#[derive(Default)]
pub struct Forecast {
    pub sum: u128,
    pub processor_time: Duration,
}

/// Counts the solutions of a [`Tile`], by filling the tables of the two parities and multiplying
/// them. Each thread has one, which keeps its buffers from tile to tile.
pub struct Multiplier<'a, V> {
    size: usize,
    bytes: u64,
    cancel: &'a Cancel,
    checker: Checker<'a>,
    /// Whether to spoil the tables on purpose, to test the self-check.
    pub is_faulty: bool,
    /// The progress meter, which is told what share of the current tile's turns is done.
    pub meter: Option<&'a Meter>,
    filler: Filler<'a, V>,
    tables: [Tables; 2],
    /// The numbers by which the cells of the larger table are multiplied. [`Self::gather_factors`]
    /// makes them from the other parity's table.
    factors: Pages,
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

    /// Counts the solutions of a tile, each multiplied by its weight. If the tile doesn't fit in
    /// memory, it is halved and the halves are counted one after the other.
    pub fn count(&mut self, mut tile: Tile) -> Result<u128> {
        if tile.is_empty() {
            return Ok(0);
        }
        self.lay_out(&tile);
        let mut sum = 0;
        for done in 0..tile.turns.len() {
            let turn = tile.turns[done];
            match self.multiply(done, &tile) {
                Ok(products) => {
                    self.checker.check(&self.tables, &tile, turn, done == 0)?;
                    sum += u128::from(turn.weight) * u128::from(products);
                    self.meter
                        .inspect(|meter| meter.set((done + 1) as f64 / tile.turns.len() as f64));
                }
                Err(halt) => {
                    tile.turns.drain(..done);
                    let other = self.make_smaller(&mut tile, halt)?;
                    return Ok(sum + self.count(tile)? + self.count(other)?);
                }
            }
        }
        Ok(sum)
    }

    /// Counts one random turn of a tile, or a sample of that turn, and scales the result up. A
    /// forecast leaves out the self-check, which is a very small share of a long unit's time.
    pub fn forecast(&mut self, mut tile: Tile, extent: WalkExtent) -> Result<Forecast> {
        if tile.is_empty() {
            return Ok(Forecast::default());
        }
        match self.time_turn(fastrand::usize(..tile.turns.len()), &tile, extent) {
            Ok(forecast) => Ok(forecast),
            Err(halt) => {
                let other = self.make_smaller(&mut tile, halt)?;
                let [first, second] = [self.forecast(tile, extent)?, self.forecast(other, extent)?];
                Ok(Forecast {
                    sum: first.sum + second.sum,
                    processor_time: first.processor_time + second.processor_time,
                })
            }
        }
    }

    /// Forecasts a whole tile from one of its turns. It times each step that `multiply` takes for
    /// that turn, and multiplies the time by how often the whole tile would take the step.
    fn time_turn(
        &mut self,
        turn: usize,
        tile: &Tile,
        extent: WalkExtent,
    ) -> Result<Forecast, Halt> {
        let (turns, light) = (tile.turns.len(), tile.turns[turn].light_parity());
        let (mut processor_time, mut clock) = (Duration::ZERO, thread_time());
        let mut book_step = |omitted: Duration, times: f64| {
            let start = std::mem::replace(&mut clock, thread_time());
            processor_time += (clock - start + omitted).mul_f64(times);
        };
        self.lay_out(tile);
        book_step(Duration::ZERO, 1.0);
        let mut scale = u128::from(tile.turns[turn].weight) * turns as u128;
        for tables in &mut self.tables {
            let omission = self.filler.sample(tables, turn, extent)?;
            scale *= u128::from(omission.scale);
            let turns_served = tables.schedule.batch_of(turn).turns.len();
            book_step(omission.processor_time, turns as f64 / turns_served as f64);
        }
        self.gather_factors(light, tile)?;
        book_step(Duration::ZERO, self.tables[light].schedule.tables() as f64);
        let products = dot_product::<V>(self.tables[1 - light].cells(), &self.factors);
        book_step(Duration::ZERO, turns as f64);
        Ok(Forecast { sum: scale * u128::from(products), processor_time })
    }

    /// Handles a tile that ran out of memory, by moving half of it to a new tile, which is
    /// returned.
    fn make_smaller(&mut self, tile: &mut Tile, halt: Halt) -> Result<Tile> {
        if halt == Halt::Cancelled {
            return Err(Cancelled.into());
        }
        self.release_buffers();
        tile.split_off().context("a unit needs more memory than was foreseen; raise --memory")
    }

    fn lay_out(&mut self, tile: &Tile) {
        // The last tile's buffers may be of the wrong lengths for this one.
        if self.filler.allowance.is_half_used() {
            self.release_buffers();
        }
        let mut words = tile.words.clone();
        for (parity, tables) in self.tables.iter_mut().enumerate() {
            let layout = Layout::new(self.size, [&words[0], &words[1]]);
            self.filler.lay_out(
                tables,
                layout,
                parity,
                tile.turns.iter().map(|turn| turn.rows[parity]),
            );
            // The odd queens take the columns that the even ones leave.
            for (words, width) in words.iter_mut().zip(Width::of_board(self.size)) {
                words.iter_mut().for_each(|word| *word = width.complement(*word));
            }
        }
    }

    /// Counts the solutions of one of the tile's turns, as the dot product of the even queens'
    /// table and the odd queens' table. It fills those tables first, if they aren't in memory.
    fn multiply(&mut self, turn: usize, tile: &Tile) -> Result<u64, Halt> {
        // The table of the parity with fewer queens changes less often, so that one is turned into
        // factors.
        let light = tile.turns[turn].light_parity();
        for parity in 0..2 {
            let has_changed = self.filler.select(&mut self.tables[parity], turn)?;
            if has_changed && cfg!(debug_assertions) && self.is_faulty {
                self.tables[parity].spoil();
            }
            if has_changed && parity == light {
                self.gather_factors(light, tile)?;
            }
        }
        Ok(dot_product::<V>(self.tables[1 - light].cells(), &self.factors))
    }

    /// Prepares the table of the parity with fewer queens, the `light` one, for the dot product. It
    /// makes one factor for each stored cell of the other table.
    ///
    /// A stored cell stands for a whole family of cells that have the same value. Its factor is the
    /// weighted sum of the light table's cells that complete any of them to a full board.
    ///
    /// A factor can't overflow. With seven queens a side there are at most (7!)² placements, and a
    /// family's weights add up to 72 at most.
    #[inline(never)]
    fn gather_factors(&mut self, light: usize, tile: &Tile) -> Result<(), Halt> {
        let [light, heavy] = [&self.tables[light], &self.tables[1 - light]];
        self.filler.allowance.reset(&mut self.factors, heavy.layout.len)?;
        for (word, weights) in tile.weights.iter().enumerate() {
            let (light_start, from) = light.layout.cells_of(word);
            let (heavy_start, to) = heavy.layout.cells_of(word);
            let cells = &light.cells()[light_start..];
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

/// Multiplies each cell by its factor, and adds up the products. The sum can't overflow: it counts
/// solutions for one set of rows, and those are far fewer than 2⁶⁴.
fn dot_product<V: Vector>(cells: &[u32], factors: &[u32]) -> u64 {
    let product = |(&cell, &factor): (&u32, &u32)| u64::from(cell) * u64::from(factor);
    V::enter(
        #[inline(always)]
        || cells.iter().zip(factors).map(product).sum(),
    )
}

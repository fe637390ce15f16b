//! Collects a join's hits in small counters, and at the end adds those to the tables.
//!
//! The counters have a row for each walked word of each table, and a column for each listed word.
//! That is the transpose of a table. One leaf of the walk touches only a few hundred of these rows,
//! so they stay in the cache.

use super::method::Kernel;
use super::request::{JoinRequest, LISTED, ListedWord, WALKED};
use crate::board::sets::first;
use crate::engine::parity::lists::code::LINES;
use crate::engine::parity::memory::{Halt, Scratch};
use crate::simd::{MAX_LANES, Vector, prefetch};

/// Finds a word's place in the grid of counters. Both arrays are indexed by the word, as a number.
/// The first gives a listed word's column, and the second gives a walked word's row within one
/// table.
pub type WordPlaces = [[u16; 1 << LINES]; 2];

pub struct Counts<'a, 'b> {
    /// The grid of counters, with two or four packed into each `u32`. The first counter of a `u32`
    /// is in its lowest bits.
    pub packed: &'a mut [u32],
    /// The bits in a counter: 16 for the popcount kernel, and 8 for the traced one.
    counter_bits: u32,
    /// The distance from one row of counters to the next, in `u32`s.
    pub pitch: usize,
    rows_per_table: usize,
    listed: &'a [ListedWord],
    places: &'a WordPlaces,
    tables: &'a mut [&'b mut [u32]],
    /// The positions of the 8-bit counters that have wrapped round to zero. Each owes 256 hits to a
    /// cell of a table. Those cells are seldom in the cache, so it is quicker to update many of
    /// them at once.
    carries: Vec<u32>,
}

/// The number of counter overflows that are collected before they are added to the tables.
const CARRIES_AT_ONCE: usize = 256;

impl<'a, 'b> Counts<'a, 'b> {
    pub fn new<'s: 'a, V: Vector>(
        request: &JoinRequest<'a>,
        kernel: Kernel,
        places: &'a mut WordPlaces,
        tables: &'a mut [&'b mut [u32]],
        scratch: &mut Scratch<'s>,
    ) -> Result<Self, Halt> {
        let listed = request.listed_words;
        for (word, column) in listed.iter().zip(0..) {
            places[LISTED][word.lines as usize] = column;
        }
        for &(lines, place) in request.walked_words {
            places[WALKED][lines as usize] = place;
        }
        let counter_bits = match kernel {
            Kernel::Popcount => u16::BITS,
            Kernel::Traced => u8::BITS,
        };
        let row_len =
            listed.len().next_multiple_of(4 * V::LANES) / (u32::BITS / counter_bits) as usize;
        // An odd number of cache lines to a row spreads the rows over the cache's sets.
        let pitch = (row_len.div_ceil(MAX_LANES) | 1) * MAX_LANES;
        let last_place = request.walked_words.last().map_or(0, |&(_, place)| usize::from(place));
        let rows_per_table = (last_place + 1).next_multiple_of(V::LANES);
        let packed = scratch.take(pitch * rows_per_table * tables.len())?;
        packed.fill(0);
        let carries = Vec::new();
        Ok(Self { packed, counter_bits, pitch, rows_per_table, listed, places, tables, carries })
    }

    pub fn listed_words(&self) -> usize {
        self.listed.len()
    }

    #[inline(always)]
    pub fn column_of(&self, listed_word: u32) -> u32 {
        self.places[LISTED][usize::from(listed_word as u16)].into()
    }

    #[inline(always)]
    pub fn row_of(&self, table: usize, walked_word: u32) -> u32 {
        (table * self.rows_per_table) as u32
            + u32::from(self.places[WALKED][usize::from(walked_word as u16)])
    }

    /// Adds one to an 8-bit counter for each hit. Hit `i` belongs to the column of
    /// `listed_words[i]`, and to the `i`th of the `rows`. The slice `listed_words` is overwritten.
    pub fn add_hits(&mut self, listed_words: &mut [u32], rows: impl Iterator<Item = u32>) {
        let row_len = size_of::<u32>() * self.pitch;
        // Finding all the counters first lets many of them be fetched from memory at once.
        for (word, row) in listed_words.iter_mut().zip(rows) {
            *word = row * row_len as u32 + self.column_of(*word);
            prefetch(self.packed, *word as usize / size_of::<u32>());
        }
        let counters: &mut [u8] = bytemuck::cast_slice_mut(self.packed);
        for &place in &*listed_words {
            // The earliest counter of four is their lowest byte, whatever the byte order.
            let byte = if cfg!(target_endian = "little") { place } else { place ^ 3 };
            let counter = &mut counters[byte as usize];
            *counter = counter.wrapping_add(1);
            if *counter == 0 {
                self.carries.push(place);
            }
        }
        if self.carries.len() >= CARRIES_AT_ONCE {
            self.add_carries();
        }
    }

    fn add_carries(&mut self) {
        let row_len = size_of::<u32>() * self.pitch;
        while let Some(place) = self.carries.pop() {
            self.spill(place as usize / row_len, place as usize % row_len, 1 << u8::BITS);
        }
    }

    /// Makes sure that some 16-bit counters won't overflow when the next byte is added. If a
    /// counter has reached 32,768, that many hits are moved to its cell in the table. In each of
    /// the `rows`, this covers two vectors of counters from `first_column` on.
    #[cold]
    pub fn make_room<V: Vector>(&mut self, rows: &[u32], first_column: usize) {
        const HALF_FULL: u32 = 1 << 15;
        for &row in rows {
            let start = row as usize * self.pitch + first_column / 2;
            let any_pair =
                self.packed[start..][..2 * V::LANES].iter().fold(0, |any, pair| any | pair);
            if any_pair & (HALF_FULL << 16 | HALF_FULL) == 0 {
                continue;
            }
            for column in 0..4 * V::LANES {
                let (pair, bit) =
                    (&mut self.packed[start + column / 2], HALF_FULL << (16 * (column % 2)));
                if *pair & bit != 0 {
                    *pair ^= bit;
                    self.spill(row as usize, first_column + column, HALF_FULL);
                }
            }
        }
    }

    /// Adds hits straight to the table's cell that the counter at this row and column stands for.
    /// This is for hits that would overflow the counter.
    #[cold]
    pub fn spill(&mut self, row: usize, column: usize, hits: u32) {
        let (table, walked) = (row / self.rows_per_table, row % self.rows_per_table);
        let cells = self.listed[column].cells;
        if walked < cells.len {
            self.tables[table][cells.start + walked] += hits;
        }
    }

    /// Ends the join, by adding every counter to the table's cell that it stands for.
    pub fn finish<V: Vector>(mut self) {
        self.add_carries();
        match self.counter_bits {
            8 => self.add_to_cells::<V, 4>(),
            _ => self.add_to_cells::<V, 2>(),
        }
    }

    /// Adds every counter to its cell in the tables. Each `u32` holds `PACKED` counters.
    ///
    /// A row of counters is a column of its table, so the counters are transposed on the way. That
    /// is done in square blocks, one vector wide.
    fn add_to_cells<V: Vector, const PACKED: usize>(self) {
        let Self { packed, pitch, rows_per_table, listed, tables, .. } = self;
        let counter_bits = 32 / PACKED;
        V::enter(
            #[inline(always)]
            move || {
                for (table, counters) in
                    tables.iter_mut().zip(packed.chunks(pitch * rows_per_table))
                {
                    for (strip, words) in listed.chunks(PACKED * V::LANES).enumerate() {
                        let reach = words[0].cells.len.min(rows_per_table);
                        for first_row in (0..reach).step_by(V::LANES) {
                            let mut square = [V::splat(0); MAX_LANES];
                            for (row, vector) in square[..V::LANES].iter_mut().enumerate() {
                                *vector = V::read(
                                    &counters[(first_row + row) * pitch + strip * V::LANES..],
                                );
                            }
                            V::transpose(&mut square);
                            for (words, &(mut hits)) in words.chunks(PACKED).zip(&square) {
                                for word in words
                                    .iter()
                                    .take(PACKED)
                                    .filter(|word| first_row < word.cells.len)
                                {
                                    let cells = &mut table[word.cells.start + first_row..];
                                    V::read(cells)
                                        .wrapping_add(hits & V::splat(first(counter_bits)))
                                        .write(cells);
                                    hits = hits.shift_right(counter_bits as u32);
                                }
                            }
                        }
                    }
                }
            },
        );
    }
}

//! Finds a tail's *partners*: the listed placements that share no diagonal with it.
//!
//! A *block* has one listed placement for each bit of a vector, and a *stack* is up to four blocks.
//! For each two of the tails' rows, a *pair table* gives the placements that leave any two squares
//! of those rows free. A byte of a tail's code holds two rows, so it is an index into such a table:
//!
//! ```text
//! code    [ rows 5, 6 ][ rows 3, 4 ][ rows 1, 2 ]
//!               |            |            +--> table 0 --> 1101 0111 ...
//!               |            +---------------> table 1 --> 0101 1110 ...
//!               +----------------------------> table 2 --> 1111 0100 ...
//!                                                      AND 0101 0100 ...
//! ```

use super::walk::Settled;
use crate::engine::parity::lists::code::{CodeRows, LINES, Queen, ROWS_IN_CODE, lines_of};
use crate::simd::{MAX_LANES, Vector};

/// The most blocks in a stack. With more blocks, the pair tables would not fit in the first-level
/// cache.
pub const MAX_BLOCKS: usize = 4;
const MAX_TABLES: usize = 4;
pub const MAX_TAIL_ROWS: usize = 2 * MAX_TABLES;
/// The length of a pair table. It has an entry for each choice of columns for two queens. A few
/// spare entries follow, so that the tables don't evict each other from the cache.
const ENTRIES: usize = LINES * LINES + 11;

/// An entry of a pair table: the bitset of the listed placements that are safe from two queens. It
/// fills a cache line, and so covers one block of the widest vectors, or several blocks of narrower
/// ones.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Entry([u32; MAX_LANES]);

/// All the pair tables of a stack. The first index picks a group of 512 placements, which is one
/// cache line of bits. The second picks a pair of rows, and the third the columns of the two queens
/// in those rows.
type PairTableEntries = [[[Entry; ENTRIES]; MAX_TABLES]; MAX_BLOCKS];

/// Up to [`MAX_BLOCKS`] blocks of listed placements, in the forms that lead to their pair tables.
pub struct Stack<V> {
    /// The placements' codes, transposed. `planes[block][bit]` is the bitset of that block's
    /// placements whose codes have that bit set.
    pub planes: [[V; 32]; MAX_BLOCKS],
    /// For each block, the bitset of the positions that hold a placement. The other positions are
    /// padding.
    pub real: [V; MAX_BLOCKS],
    /// `takers[direction][diagonal][block]` is the bitset of that block's placements that have a
    /// queen on the diagonal. Direction 0 is rising, and 1 is falling.
    takers: [[[V; MAX_BLOCKS]; 32]; 2],
    tables: Box<PairTableEntries>,
}

impl<V: Vector> Stack<V> {
    pub fn new() -> Box<Self> {
        let tables = vec![[[Entry([0; _]); _]; _]; MAX_BLOCKS];
        let tables = tables.try_into().ok().expect("the lengths agree");
        let zero = V::splat(0);
        Box::new(Self {
            planes: [[zero; _]; _],
            real: [zero; _],
            takers: [[[zero; _]; _]; _],
            tables,
        })
    }

    /// Fills `takers` from `planes`, by working out which diagonals each placement's queens stand
    /// on. It skips the squares that the `settled` queens attack, since no placement has a queen
    /// there.
    pub fn decode<const BLOCKS: usize>(&mut self, rows: &CodeRows, settled: &Settled) {
        let Self { planes, takers, .. } = self;
        V::enter(
            #[inline(always)]
            move || {
                for takers in takers.as_flattened_mut() {
                    takers[..BLOCKS].fill(V::splat(0));
                }
                for row in 0..rows.len().min(ROWS_IN_CODE) {
                    #[cfg(test)]
                    if row == 0 && super::hooks::IS_FAULTY.get() {
                        continue;
                    }
                    // `low[v]` has the placements in which the low two bits of this row's nibble
                    // are `v`. `high` is the same for the high two bits.
                    let [mut low, mut high] = [[[V::splat(0); 4]; BLOCKS]; 2];
                    for block in 0..BLOCKS {
                        let [ones, twos, fours, eights] = planes[block].as_chunks().0[row];
                        (low[block], high[block]) = (by_value(ones, twos), by_value(fours, eights));
                    }
                    for line in lines_of(settled.open_listed_lines(rows, row)) {
                        let [rising, falling] = rows.queen(row, line).0.map(usize::from);
                        for block in 0..BLOCKS {
                            let queens = low[block][line % 4] & high[block][line / 4];
                            takers[0][rising][block] = takers[0][rising][block] | queens;
                            takers[1][falling][block] = takers[1][falling][block] | queens;
                        }
                    }
                }
            },
        );
    }

    /// Fills the pair tables for tails that lie on these `rows`. It skips the squares that the
    /// `settled` queens attack, since no tail will look those up.
    pub fn fill_tables<const BLOCKS: usize>(&mut self, rows: &CodeRows, settled: &Settled) {
        let Self { real, takers, tables, .. } = self;
        let tables = &mut **tables;
        V::enter(
            #[inline(always)]
            move || {
                // For each line of a pair's first row, the placements that leave its square free.
                let mut free = [[V::splat(0); BLOCKS]; LINES];
                for first_row in (0..rows.len().min(MAX_TAIL_ROWS)).step_by(2) {
                    let (table, second_row) = (first_row / 2, first_row + 1);
                    let firsts = settled.open_walked_lines(rows, first_row);
                    for first in lines_of(firsts) {
                        let attacking =
                            attacking::<V, BLOCKS>(takers, rows.queen(first_row, first));
                        for block in 0..BLOCKS {
                            free[first][block] = real[block].and_not(attacking[block]);
                        }
                    }
                    // If the number of rows is odd, the last pair has no second row. The tails have
                    // a zero in that nibble.
                    let has_second = second_row < rows.len();
                    let seconds =
                        if has_second { settled.open_walked_lines(rows, second_row) } else { 1 };
                    for second in lines_of(seconds) {
                        let (attacking, firsts) = if has_second {
                            // The first queen can't stand where the second attacks it.
                            let queen = rows.queen(second_row, second);
                            (
                                attacking(takers, queen),
                                settled
                                    .with_walked(queen, second)
                                    .open_walked_lines(rows, first_row),
                            )
                        } else {
                            ([V::splat(0); BLOCKS], firsts)
                        };
                        for first in lines_of(firsts) {
                            for block in 0..BLOCKS {
                                let lane = block * V::LANES;
                                let Entry(entry) =
                                    &mut tables[lane / MAX_LANES][table][LINES * second + first];
                                free[first][block]
                                    .and_not(attacking[block])
                                    .write(&mut entry[lane % MAX_LANES..]);
                            }
                        }
                    }
                }
            },
        );
    }

    /// The pair tables, as they were last filled.
    #[inline(always)]
    pub fn tables(&self) -> PairTables<'_> {
        PairTables(&self.tables)
    }
}

#[derive(Clone, Copy)]
pub struct PairTables<'a>(&'a PairTableEntries);

impl<'a> PairTables<'a> {
    /// The bitset of the placements in one block that share no diagonal with a tail. The tail is
    /// given by its `code`. `TABLES` is the number of look-ups, which is one for each two rows of
    /// the tail.
    #[inline(always)]
    pub fn partners<V: Vector, const TABLES: usize>(self, code: &u32, block: usize) -> V {
        let mut partners = V::splat(!0);
        for table in 0..TABLES {
            partners = partners & V::read(self.entry(code, table, block * V::LANES));
        }
        partners
    }

    /// Looks up two queens of a tail in one pair table. Those queens are byte number `table` of the
    /// tail's `code`. Returns the entry's bitset from the given lane on.
    #[inline(always)]
    fn entry(self, code: &u32, table: usize, lane: usize) -> &'a [u32] {
        // Each byte is loaded by itself, which is quicker than shifting the code.
        let byte = bytemuck::bytes_of(code)
            [if cfg!(target_endian = "little") { table } else { 3 - table }];
        &self.0[lane / MAX_LANES][table][usize::from(byte)].0[lane % MAX_LANES..]
    }
}

/// For each block, the bitset of its placements that share a diagonal with the queen.
#[inline(always)]
fn attacking<V: Vector, const BLOCKS: usize>(
    takers: &[[[V; MAX_BLOCKS]; 32]; 2],
    Queen([rising, falling]): Queen,
) -> [V; BLOCKS] {
    let mut attacking = [V::splat(0); BLOCKS];
    for (block, attacking) in attacking.iter_mut().enumerate() {
        *attacking = takers[0][usize::from(rising)][block] | takers[1][usize::from(falling)][block];
    }
    attacking
}

/// Decodes two bits of many codes at once. `ones` and `twos` are the bitsets of the placements that
/// have the lower bit and the higher bit set. Entry `v` of the result has the placements whose two
/// bits make the number `v`.
#[inline(always)]
fn by_value<V: Vector>(ones: V, twos: V) -> [V; 4] {
    [V::splat(!0).and_not(ones | twos), ones.and_not(twos), twos.and_not(ones), ones & twos]
}

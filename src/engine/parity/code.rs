//! A streamed placement's *code* tells its columns. For each two rows it has sixteen bits: the byte
//! offset of a row in a look-up table. A list keeps it *packed*, with a byte for the row's number.

use crate::simd::Vector;

/// A board of size 30 has no room for more than 22 queens of one parity, or 11 in the odd columns.
pub const CODE_WORDS: usize = 3;
pub const PACKED_WORDS: usize = CODE_WORDS.div_ceil(2);
/// In a look-up table: more than enough for two of 15 columns.
pub const ROWS: usize = 256;

/// What one line further right in a placement's `queen`th row adds to which word of its packed code.
pub fn packed_step(columns: usize, queen: usize) -> (usize, u32) {
    let rows = if queen.is_multiple_of(2) { 1 } else { columns as u32 };
    (queen / 8, rows << [0, 16, 8, 24][queen / 2 % 4])
}

/// One word of a code, from the packed word that has it.
#[inline(always)]
pub fn unpack<V: Vector>(packed: V, word: usize) -> V {
    let rows = packed.shift_right(word as u32 % 2 * 8) & V::splat(0x00ff_00ff);
    rows.shift_left(size_of::<V>().ilog2())
}

/// Padding's code. No placement uses a table's last row, so that stays empty.
pub const fn null_code<V: Vector>() -> u32 {
    ((ROWS - 1) * size_of::<V>()) as u32 * 0x1_0001
}

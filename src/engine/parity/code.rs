//! A streamed placement's *code* tells its columns. For each two rows it has sixteen bits: the byte
//! offset of a row in a look-up table.

use crate::simd::Vector;

/// A board of size 30 has no room for more than 22 queens of one parity, or 11 in the odd columns.
pub const CODE_WORDS: usize = 3;
/// In a look-up table: more than enough for two of 15 columns.
pub const ROWS: usize = 256;

/// What one line further right in a placement's `queen`th row adds to which word of its code.
pub fn code_step<V: Vector>(columns: usize, queen: usize) -> (usize, u32) {
    let rows = if queen.is_multiple_of(2) { 1 } else { columns };
    (queen / 4, ((rows * size_of::<V>()) as u32) << (queen / 2 % 2 * 16))
}

/// Padding's code. No placement uses a table's last row, so that stays empty.
pub const fn null_code<V: Vector>() -> u32 {
    ((ROWS - 1) * size_of::<V>()) as u32 * 0x1_0001
}

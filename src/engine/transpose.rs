//! Turns masks of diagonals into a bit for each mask, diagonal by diagonal.

use crate::simd::Vector;

/// In each lane, bit `i` of `out[b]` becomes bit `b` of `row(i)`. `row` must be inlined.
pub fn transpose_bits<V: Vector>(row: impl Fn(usize) -> V, out: &mut [V; 32]) {
    V::enter(
        #[inline(always)]
        move || {
            // A few vectors at a time stay in registers through several of the five rounds.
            for first in 0..8 {
                let mut four = [row(first), row(first + 8), row(first + 16), row(first + 24)];
                exchange::<V, 16, 2>(&mut four);
                exchange::<V, 8, 1>(&mut four);
                for (i, vector) in four.into_iter().enumerate() {
                    out[first + 8 * i] = vector;
                }
            }
            for eight in out.as_chunks_mut::<8>().0 {
                exchange::<V, 4, 4>(eight);
                exchange::<V, 2, 2>(eight);
                exchange::<V, 1, 1>(eight);
            }
        },
    );
}

/// One round of a transposition: in each pair of rows `APART`, the odd groups of `BITS` bits in
/// the first change places with the even groups in the second.
#[inline(always)]
fn exchange<V: Vector, const BITS: u32, const APART: usize>(rows: &mut [V]) {
    let even = V::splat(u32::MAX / ((1 << BITS) + 1));
    for pair in 0..rows.len() / 2 {
        let first = pair + pair / APART * APART;
        let differing = (rows[first].shift_right(BITS) ^ rows[first + APART]) & even;
        rows[first] = rows[first] ^ differing.shift_left(BITS);
        rows[first + APART] = rows[first + APART] ^ differing;
    }
}

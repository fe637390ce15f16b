//! Transposes square matrices of bits and of bytes that are held in vectors.

use crate::simd::{MAX_LANES, Vector};

/// Transposes a 32 × 32 matrix of bits in each lane: bit `i` of `out[b]` becomes bit `b` of
/// `row(i)`. The closure `row` must be inlined, or this is many times slower.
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
                transpose_bits_in_bytes(eight);
            }
        },
    );
}

/// Transposes an 8 × 8 matrix of bits in each byte: bit `i` of `rows[b]` becomes what bit `b` of
/// `rows[i]` was.
#[inline(always)]
pub fn transpose_bits_in_bytes<V: Vector>(rows: &mut [V; 8]) {
    exchange::<V, 4, 4>(rows);
    exchange::<V, 2, 2>(rows);
    exchange::<V, 1, 1>(rows);
}

/// Builds an array of 16 values with no loop. With a loop, the compiler would keep the array in
/// memory rather than in registers.
macro_rules! each_of_16 {
    (|$place:ident| $value:expr) => {
        each_of_16!($place, $value, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)
    };
    ($place:ident, $value:expr, $($number:literal)+) => {
        [$({
            let $place: usize = $number;
            $value
        }),+]
    };
}

/// Room for [`transpose_bytes`] to work in. The caller keeps it, to save clearing it each time.
pub type Halfway<V> = [[V; MAX_LANES / 4]; 16];

/// Transposes a square of bytes, with as many rows as a vector has bytes. `row(i)` gives each row,
/// and `take(j, column)` gets each column. Both must be inlined.
#[inline(always)]
pub fn transpose_bytes<V: Vector>(
    halfway: &mut Halfway<V>,
    row: impl Fn(usize) -> V,
    mut take: impl FnMut(usize, V),
) {
    let sections = V::LANES / 4;
    // First, each 16 rows are transposed within their 16-byte sections. Zipping vector `i` with
    // vector `i + 8` rotates the eight bits of a byte's position by one, so that takes four rounds.
    for first in (0..16 * sections).step_by(16) {
        let sixteen = each_of_16!(|place| row(first + place));
        let sixteen = zip_halves(zip_halves(zip_halves(zip_halves(sixteen))));
        each_of_16!(|place| halfway[place][first / 16] = sixteen[place]);
    }
    for (place, &(mut square)) in halfway.iter().enumerate() {
        V::transpose_sections(&mut square);
        for (section, &column) in square[..sections].iter().enumerate() {
            take(16 * section + place, column);
        }
    }
}

#[inline(always)]
fn zip_halves<V: Vector>(vectors: [V; 16]) -> [V; 16] {
    each_of_16!(|place| vectors[place / 2].zip_bytes(vectors[place / 2 + 8])[place % 2])
}

/// One round of a transposition. It takes the rows in pairs that are `APART` apart, and cuts each
/// row into groups of `BITS` bits. The odd groups of the first row then change places with the even
/// groups of the second.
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

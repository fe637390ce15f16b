//! How either sieve picks a diagonal.

use super::code::CODE_WORDS;
use super::diagonals::Squares;
use crate::simd::Vector;

/// For each central diagonal: about what share of some placements takes it.
pub type Shares = [f32; 32];

/// As many vectors as a counter of four bits can take.
const ROUND: usize = 15;
/// A list gets about one sample for so many placements, within these bounds.
const PER_SAMPLE: usize = 24;
const FEWEST_SAMPLES: usize = 240;
const MOST_SAMPLES: usize = 4000;

/// `codes` has an array for each word that they need, at least a vector long.
pub fn shares<V: Vector>(codes: &[&[u32]], squares: &Squares) -> Shares {
    let (low, high) = (codes[0], codes[codes.len() - 1]);
    let rounds = (low.len() / PER_SAMPLE).clamp(FEWEST_SAMPLES, MOST_SAMPLES) / (ROUND * V::LANES);
    let step = (low.len() - V::LANES) as f32 / (rounds * ROUND) as f32;
    V::enter(
        #[inline(always)]
        move || {
            let mut counts = [0; 32];
            for round in 0..rounds {
                let mut nibbles = [V::splat(0); 4];
                for sample in round * ROUND..(round + 1) * ROUND {
                    let place = ((sample as f32 + 0.5) * step) as u32 as usize;
                    let codes: [V; CODE_WORDS] = [V::read(&low[place..]), V::read(&high[place..])];
                    let masks = squares.central_masks(codes);
                    for (bit, sum) in (0..).zip(&mut nibbles) {
                        *sum = sum.wrapping_add(masks.shift_right(bit) & V::splat(0x1111_1111));
                    }
                }
                for bit in 0..8 {
                    let bytes =
                        nibbles[bit % 4].shift_right(bit as u32 & 4) & V::splat(0x0f0f_0f0f);
                    let sums: u32 = bytes.lanes().as_ref().iter().sum();
                    for (byte, sum) in sums.to_le_bytes().into_iter().enumerate() {
                        counts[8 * byte + bit] += i32::from(sum);
                    }
                }
            }
            let (mut shares, each) = ([0.0; 32], 1.0 / (rounds * ROUND * V::LANES) as f32);
            for (share, count) in shares.iter_mut().zip(counts) {
                *share = count as f32 * each;
            }
            shares
        },
    )
}

/// The untried diagonal that spares the most, if that is more than the cost. No figure is negative.
#[inline(always)]
pub fn best(untried: u32, cost: f32, spared: impl Fn(usize) -> f32) -> Option<usize> {
    // Such floats are in the order of their bits, and the last five make room for the diagonal.
    let key = |bit: u32| (spared(bit as usize).to_bits() & !31 | bit) * (untried >> bit & 1);
    let best = (0..32).map(key).fold(0, u32::max);
    (f32::from_bits(best & !31) > cost).then_some(best as usize % 32)
}

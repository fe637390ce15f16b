//! Samples a list of masks, for the sieve to choose its diagonal.

use crate::simd::EightLanes;

const LANES: usize = 8;

/// How often each bit is set in an evenly spaced sample of a list.
pub struct Frequencies {
    /// By word and `bit % 8`: byte `b` counts the bit in byte `b` of that word.
    counts: [[u32; 8]; 2],
}

impl Frequencies {
    /// As many masks as an 8-bit counter can take, in two rounds of 4-bit counters.
    pub const SAMPLE: usize = 2 * 15 * LANES;

    /// Counts at least `bits`, in the low and the high words of at least [`Self::SAMPLE`] masks.
    pub fn sample<V: EightLanes>([low, high]: [&[u32]; 2], bits: u64) -> Self {
        let count = |words, bits| if bits == 0 { [0; 8] } else { Self::count::<V>(words) };
        Self { counts: [count(low, bits as u32), count(high, (bits >> 32) as u32)] }
    }

    fn count<V: EightLanes>(words: &[u32]) -> [u32; 8] {
        let vectors = words.as_chunks::<LANES>().0;
        let step = vectors.len() / 30;
        V::enter(
            #[inline(always)]
            move || {
                let (ones, low_nibbles) = (V::splat(0x1111_1111), V::splat(0x0f0f_0f0f));
                let mut bytes = [V::splat(0); 8];
                for round in [&vectors[..15 * step], &vectors[vectors.len() - 15 * step..]] {
                    let mut nibbles = [V::splat(0); 4];
                    let mut place = 0;
                    while let Some(&words) = round.get(place) {
                        for (bit, sum) in nibbles.iter_mut().enumerate() {
                            *sum = sum.wrapping_add(V::new(words).shift_right(bit as u32) & ones);
                        }
                        place += step;
                    }
                    for (bit, sum) in nibbles.into_iter().enumerate() {
                        bytes[bit] = bytes[bit].wrapping_add(sum & low_nibbles);
                        bytes[bit + 4] =
                            bytes[bit + 4].wrapping_add(sum.shift_right(4) & low_nibbles);
                    }
                }
                let mut counts = [0; 8];
                for (count, sums) in counts.iter_mut().zip(bytes) {
                    *count = sums.lanes().iter().sum();
                }
                counts
            },
        )
    }

    pub fn of(&self, bit: usize) -> usize {
        usize::from((self.counts[bit / 32 % 2][bit % 8] >> (bit & 24)) as u8)
    }

    /// The bits that were counted at least `least` times, which must be from 1 to 128.
    pub fn at_least(&self, least: usize) -> u64 {
        // Adding to the low seven bits of a byte sets its top bit if they reach `least`.
        let reaching = |counts: u32| {
            (((counts & 0x7f7f_7f7f) + 0x0101_0101 * (128 - least as u32)) | counts) & 0x8080_8080
        };
        let word = |counts: &[u32; 8]| {
            (0..8).fold(0, |bits, bit| bits | reaching(counts[bit]) >> (7 - bit))
        };
        u64::from(word(&self.counts[1])) << 32 | u64::from(word(&self.counts[0]))
    }
}

//! Cuts the two lists down, so that most pairs never meet.
//!
//! Held groups that all take a diagonal need only meet the streamed placements that lack it.

use super::filter;
use super::runs::Runs;
use super::scanner::{Scanner, Target};
use crate::board::sets::ones;
use crate::engine::joins::Halt;
use crate::engine::joins::frequencies::Frequencies;
use crate::runtime::cancel::Cancelled;
use crate::simd::Vector;

// These were tuned on sizes 19 to 28, where the optimum is flat. A cost is in *visits*: the time
// that one streamed placement takes to meet one block.

/// What a split costs for each placement of either list, and for each run.
const PLACEMENT_COST: f32 = 1.0;
const RUN_COST: f32 = 12.0;
/// The placements of each run that take the diagonal but fill no group, on average.
const LEFT_BEHIND: f32 = 1.5;
/// A split aims a little past one block, since shares are only sampled.
const LEAST_BLOCKS: f32 = 1.2;
/// A list gets one sample for so many placements, up to a point.
const PER_SAMPLE: usize = 2000;
const MAX_SAMPLES: usize = 16;

/// About how many times their own words the held list and the stream need, with all their copies.
pub const COPIES: [f32; 2] = [3.5, 4.0];

/// Joins a held list and a stream of `N` arrays.
pub struct Join<'a, 'b, V, const N: usize> {
    pub scanner: &'a mut Scanner<'b, V>,
    pub target: Target<'a>,
}

impl<V: Vector, const N: usize> Join<'_, '_, V, N> {
    const BLOCK: usize = Scanner::<V>::BLOCK;

    /// The copies go in `free`. Where that runs out, the sieve goes no deeper.
    pub fn run(&mut self, held: Runs, stream: &Runs, mut free: &mut [u32]) -> Result<(), Halt> {
        let mut rest = Runs::carve(&mut free, 2, Self::BLOCK).ok_or(Halt::NoRoom)?;
        let held = self.sift(held, stream, u32::MAX, free)?;
        rest.append(&held, held.len() / Self::BLOCK * Self::BLOCK);
        rest.pad(Self::BLOCK);
        Ok(self.scanner.scan(&rest, stream, &mut self.target)?)
    }

    /// Joins whole blocks only. The last held groups of what it returns go back to the level above,
    /// where another diagonal may take them.
    fn sift<'a>(
        &mut self,
        mut held: Runs<'a>,
        stream: &Runs,
        mut untried: u32,
        free: &mut [u32],
    ) -> Result<Runs<'a>, Cancelled> {
        if held.len() >= 2 * Self::BLOCK && stream.len() >= Frequencies::SAMPLE {
            let in_stream = shares::<V>(stream);
            while let Some(bit) = Self::best_diagonal(&held, stream, &in_stream, untried) {
                untried ^= 1 << bit;
                let mut free = &mut *free;
                let Some(mut going) = Runs::carve(&mut free, 2, held.len()) else { break };
                // Copying these back frees their room for the levels below.
                let Some(mut staying) = Runs::carve(&mut &mut *free, 2, held.len()) else { break };
                filter::split::<V>(&held, bit, &mut going, &mut staying);
                if going.len() < Self::BLOCK {
                    continue;
                }
                held.spans.clear();
                held.append(&staying, 0);
                let mut joined = 0;
                if let Some(mut lacking) = Runs::carve(&mut free, N, stream.len()) {
                    filter::copy_without::<V, N>(stream, bit, &mut lacking);
                    going = self.sift(going, &lacking, untried, free)?;
                    joined = going.len() / Self::BLOCK * Self::BLOCK;
                }
                held.append(&going, joined);
            }
        }
        self.scanner.scan(&held, stream, &mut self.target)?;
        Ok(held)
    }

    /// The diagonal that spares the most visits, if that is worth the split.
    fn best_diagonal(
        held: &Runs,
        stream: &Runs,
        in_stream: &[f32; 32],
        untried: u32,
    ) -> Option<u32> {
        if held.len() < 2 * Self::BLOCK {
            return None;
        }
        let in_held = shares::<V>(held);
        let left_behind = LEFT_BEHIND * held.spans.len() as f32;
        let blocks =
            |bit: usize| (in_held[bit] * held.len() as f32 - left_behind) / Self::BLOCK as f32;
        let spared = |bit: usize| blocks(bit) * in_stream[bit] * stream.len() as f32;
        let cost =
            |runs: &Runs| PLACEMENT_COST * runs.len() as f32 + RUN_COST * runs.spans.len() as f32;
        let filling = ones(untried).filter(|&bit| blocks(bit) >= LEAST_BLOCKS);
        let best = filling.max_by_key(|&bit| spared(bit).to_bits())?;
        (spared(best) > cost(held) + cost(stream)).then_some(best as u32)
    }
}

/// For each central diagonal: about what share of the placements takes it.
fn shares<V: Vector>(runs: &Runs) -> [f32; 32] {
    let samples = (runs.len() / PER_SAMPLE).clamp(1, MAX_SAMPLES);
    let mut shares = [0.0; 32];
    for stretch in runs.central().chunks_exact(runs.len() / samples) {
        let counts = Frequencies::sample::<V::Eight>([stretch, &[]], u32::MAX.into());
        for (bit, share) in shares.iter_mut().enumerate() {
            *share += counts.of(bit) as f32 / (samples * Frequencies::SAMPLE) as f32;
        }
    }
    shares
}

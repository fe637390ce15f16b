//! Cuts the two lists down, so that most pairs never meet.
//!
//! Held groups that all take a diagonal need only meet the streamed placements that lack it.

use super::filter;
use super::memory::Allowance;
use super::runs::Runs;
use super::scanner::{Scanner, Target};
use crate::board::sets::ones;
use crate::engine::joins::Halt;
use crate::engine::joins::frequencies::Frequencies;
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
/// Deeper than any sieve has reason to go.
const LEVELS: usize = 16;

/// The lists at one depth.
#[derive(Default)]
pub struct Level {
    pub held: Runs,
    pub stream: Runs,
    /// Where the held groups go that stay at this depth.
    spare: Runs,
}

pub type Levels = [Level; LEVELS];

/// Joins the lists of the first level, whose stream has `N` arrays.
pub struct Join<'a, 'b, V, const N: usize> {
    pub scanner: &'a mut Scanner<'b, V>,
    pub target: Target<'a>,
    pub allowance: &'a mut Allowance,
}

impl<V: Vector, const N: usize> Join<'_, '_, V, N> {
    const BLOCK: usize = Scanner::<V>::BLOCK;

    pub fn run(mut self, levels: &mut Levels) -> Result<(), Halt> {
        self.sift(levels, u32::MAX)?;
        let [top, Level { held: rest, .. }, ..] = levels;
        rest.spans.clear();
        rest.make_room(2, Self::BLOCK, self.allowance)?;
        rest.append(&top.held, top.held.len() / Self::BLOCK * Self::BLOCK);
        rest.pad(Self::BLOCK);
        Ok(self.scanner.scan(rest, &top.stream, &mut self.target)?)
    }

    /// Joins whole blocks only. The last held groups go back to the level above, where another
    /// diagonal may take them.
    fn sift(&mut self, levels: &mut [Level], mut untried: u32) -> Result<(), Halt> {
        let (Level { held, stream, spare }, below) =
            levels.split_first_mut().expect("there is a level");
        if !below.is_empty() && held.len() >= 2 * Self::BLOCK && stream.len() >= Frequencies::SAMPLE
        {
            let in_stream = shares::<V>(stream);
            while let Some(bit) = Self::best_diagonal(held, stream, &in_stream, untried) {
                untried ^= 1 << bit;
                spare.make_room(2, held.len(), self.allowance)?;
                below[0].held.make_room(2, held.len(), self.allowance)?;
                filter::split::<V>(held, bit, &mut below[0].held, spare);
                if below[0].held.len() < Self::BLOCK {
                    continue;
                }
                std::mem::swap(held, spare);
                below[0].stream.make_room(N, stream.len(), self.allowance)?;
                filter::copy_without::<V, N>(stream, bit, &mut below[0].stream);
                self.sift(below, untried)?;
                held.append(&below[0].held, below[0].held.len() / Self::BLOCK * Self::BLOCK);
            }
        }
        Ok(self.scanner.scan(held, stream, &mut self.target)?)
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

//! Cuts the two lists down, so that most pairs never meet.
//!
//! Groups of one list that all take a diagonal need only meet the placements of the other that lack
//! it. The stream is parted so while its runs are long, and then the held list.

use super::runs::{Runs, room};
use super::scanner::Scanner;
use crate::engine::parity::block::block_len;
use crate::engine::parity::memory::Halt;
use crate::engine::parity::shares::{Shares, best};
use crate::engine::parity::source::Target;
use crate::runtime::stop::Cancelled;
use crate::simd::Vector;

// These were tuned on sizes 19 to 30, where the optimum is flat. A cost is in *visits*: the time
// that one streamed placement takes to meet one block.

/// What a split costs for each placement of either list, and for each run.
const PLACEMENT_COST: f32 = 0.5;
const RUN_COST: f32 = 12.0;
/// A split cuts held runs in two, and each part has a row of sums to add: so much for each cell.
const CELL_COST: f32 = 0.1;
/// The placements of each run that take the diagonal but fill no group, on average.
const LEFT_BEHIND: f32 = 1.5;
/// A split aims a little past one block, since shares are only sampled.
const LEAST_BLOCKS: f32 = 1.2;
/// A shorter stream takes less time than choosing a diagonal.
const SHORT_STREAM: usize = 240;
/// The stream is parted while its runs are so long on average, the held list has so many blocks,
/// and a diagonal spares such a share of the pairs. Each part costs a pass over the table.
const LONG_RUN: usize = 1800;
const MANY_BLOCKS: usize = 8;
const LEAST_SPARED: f32 = 0.09;

/// About how many times their own words the held list and the stream need, with all their copies.
pub const COPIES: [usize; 2] = [5, 4];

pub struct Sieve<'a, 'b, 'c, V> {
    pub scanner: &'a mut Scanner<'b, V>,
    pub target: &'a mut Target<'c>,
}

impl<V: Vector> Sieve<'_, '_, '_, V> {
    const BLOCK: usize = block_len::<V>();

    /// The copies go in `free`. Where that runs out, the sieve goes no deeper.
    pub fn part_stream(
        &mut self,
        held: Runs,
        mut stream: Runs,
        mut untried: u32,
        mut free: &mut [u32],
    ) -> Result<(), Halt> {
        let last_block = free.split_off_mut(..room(Self::BLOCK)).ok_or(Halt::NoRoom)?;
        while let Some(bit) = Self::diagonal_for_stream(&held, &stream, untried) {
            let mut free = &mut *free;
            let Some(lacking) = held.copy_without::<V>(bit, &mut free) else { break };
            let Some(going) = stream.move_with::<V>(bit, &mut free) else { break };
            untried ^= 1 << bit;
            self.part_stream(lacking, going, untried, free)?;
        }
        let held = self.part_held(held, &stream, untried, free)?;
        let mut rest = Runs { codes: last_block, spans: Vec::new(), known: held.known };
        rest.append(&held, held.len() / Self::BLOCK * Self::BLOCK);
        rest.pad(Self::BLOCK);
        Ok(self.scanner.scan(&rest, &stream, self.target)?)
    }

    /// Joins whole blocks only. The last held groups of what it returns go back to the level above,
    /// where another diagonal may take them.
    fn part_held<'a>(
        &mut self,
        mut held: Runs<'a>,
        stream: &Runs,
        mut untried: u32,
        free: &mut [u32],
    ) -> Result<Runs<'a>, Cancelled> {
        if held.len() >= 2 * Self::BLOCK && stream.len() >= SHORT_STREAM {
            let in_stream = stream.shares::<V>();
            while let Some(bit) = Self::diagonal_for_held(&held, stream, &in_stream, untried) {
                untried ^= 1 << bit;
                let mut free = &mut *free;
                let Some(mut going) = held.move_with::<V>(bit, &mut free) else { break };
                let mut joined = 0;
                if going.len() >= Self::BLOCK
                    && let Some(lacking) = stream.copy_without::<V>(bit, &mut free)
                {
                    going = self.part_held(going, &lacking, untried, free)?;
                    joined = going.len() / Self::BLOCK * Self::BLOCK;
                }
                held.append(&going, joined);
            }
        }
        self.scanner.scan(&held, stream, self.target)?;
        Ok(held)
    }

    fn diagonal_for_stream(held: &Runs, stream: &Runs, untried: u32) -> Option<usize> {
        if stream.len() <= LONG_RUN * stream.spans.len() || held.len() < MANY_BLOCKS * Self::BLOCK {
            return None;
        }
        let [in_held, in_stream] = [held.shares::<V>(), stream.shares::<V>()];
        best(untried, LEAST_SPARED, |bit| in_held[bit] * in_stream[bit])
    }

    /// The one that spares the most visits, if that is worth the split.
    fn diagonal_for_held(
        held: &Runs,
        stream: &Runs,
        in_stream: &Shares,
        untried: u32,
    ) -> Option<usize> {
        if held.len() < 2 * Self::BLOCK {
            return None;
        }
        let in_held = held.shares::<V>();
        let [held_len, stream_len] = [held.len() as f32, stream.len() as f32];
        let left_behind = LEFT_BEHIND * held.spans.len() as f32;
        let cost =
            |runs: &Runs| PLACEMENT_COST * runs.len() as f32 + RUN_COST * runs.spans.len() as f32;
        let cells = (held.spans.len() * stream.spans.len()) as f32;
        best(untried, cost(held) + cost(stream) + CELL_COST * cells, |bit| {
            let blocks = (in_held[bit] * held_len - left_behind) / Self::BLOCK as f32;
            if blocks >= LEAST_BLOCKS { blocks * in_stream[bit] * stream_len } else { 0.0 }
        })
    }
}

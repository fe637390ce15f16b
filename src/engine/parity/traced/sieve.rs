//! Cuts two bags down: the placements of one that take a diagonal need only meet those of the other
//! that lack it.

use super::bag::{Bag, Stack};
use super::counts::Counts;
use super::scanner::Scanner;
use crate::engine::parity::block::block_len;
use crate::engine::parity::memory::Halt;
use crate::engine::parity::shares::{Shares, best};
use crate::simd::{MAX_LANES, Vector};

/// About how many times their own room two bags need, with all their copies.
pub const COPIES: usize = 3;

// These were tuned on sizes 26 to 30, where the optimum is flat. A cost is in *visits*: the time
// that one streamed placement takes to meet one block.

/// What a split costs for each placement of either bag, and for choosing the next diagonal.
const COPY_COST: f32 = 0.15;
const SPLIT_COST: f32 = 150.0;
/// Below so many blocks, the first bag is only parted, and in whole blocks, so that few are left
/// part empty.
const FEW_BLOCKS: f32 = 3.0;
/// Such a split aims a little past a whole number of blocks, since shares are only sampled.
const MARGIN: f32 = 1.05;
/// The sieve steers the second bag's length towards this share of the first's.
const BALANCE: f32 = 0.75;

pub struct Sieve<'a, 'b, 'c, 'd, V> {
    pub scanner: &'a mut Scanner<'b, V>,
    pub counts: &'a mut Counts<'c, 'd>,
}

/// Those of one bag that take a diagonal are moved out, in a multiple of `group`.
struct Split {
    bit: usize,
    parted: usize,
    group: usize,
}

impl<V: Vector> Sieve<'_, '_, '_, '_, V> {
    const BLOCK: usize = block_len::<V>();

    /// Uses both bags up.
    pub fn run(
        &mut self,
        mut bags: [Bag; 2],
        mut untried: u32,
        mut stack: Stack,
    ) -> Result<(), Halt> {
        let mut sampled: [Option<Shares>; 2] = [None; 2];
        while bags[0].len() > Self::BLOCK && bags[1].len() >= MAX_LANES {
            self.scanner.cancel.check()?;
            let shares =
                [0, 1].map(|side| *sampled[side].get_or_insert_with(|| bags[side].shares::<V>()));
            let lens = bags.each_ref().map(|bag| bag.len() as f32);
            let split = V::enter(
                #[inline(always)]
                || Self::choose(lens, &shares, untried),
            );
            let Some(Split { bit, parted, group }) = split else { break };
            untried ^= 1 << bit;
            let mut top = stack.top();
            let going = top.move_with::<V>(&mut bags[parted], bit, group)?;
            if going.len() > 0 {
                sampled[parted] = None;
                self.scanner.cancel.check()?;
                let lacking = top.copy_without::<V>(&bags[1 - parted], bit)?;
                self.run(
                    if parted == 0 { [going, lacking] } else { [lacking, going] },
                    untried,
                    top,
                )?;
            }
        }
        Ok(self.scanner.scan(bags.each_ref(), self.counts)?)
    }

    /// The split that spares the most visits, if that is worth its cost.
    #[inline(always)]
    fn choose(lens: [f32; 2], shares: &[Shares; 2], untried: u32) -> Option<Split> {
        let blocks = lens[0] / Self::BLOCK as f32;
        let is_small = blocks < FEW_BLOCKS;
        let going = |bit: usize| {
            let going = shares[0][bit] * blocks;
            if is_small { (going / MARGIN).floor() } else { going }
        };
        let cost = SPLIT_COST + COPY_COST * (lens[0] + lens[1]);
        let bit = best(untried, cost, |bit| going(bit) * shares[1][bit] * lens[1])?;
        let lacking = |side: usize| lens[side] * (1.0 - shares[side][bit]);
        let parted = usize::from(!is_small && lacking(1) > BALANCE * lacking(0));
        let in_blocks = parted == 0 && (is_small || going(bit) >= 2.0);
        Some(Split { bit, parted, group: if in_blocks { Self::BLOCK } else { 1 } })
    }
}

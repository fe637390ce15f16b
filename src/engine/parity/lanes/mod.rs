//! The *lane join*, for lists whose placements often fit. It keeps each run together, and so counts
//! many pairs for a cell at once.

mod runs;
mod scanner;
mod sieve;
mod sums;
mod tally;

use super::code::ROWS_PER_WORD;
use super::layout::{HELD, STREAMED};
use super::memory::{Allowance, Halt};
use super::portions;
use super::source::{Source, Target};
use crate::runtime::stop::Cancel;
use crate::simd::Vector;
use runs::{GROUP, Runs};
use scanner::Scanner;
use sieve::{COPIES, Sieve};

/// It takes codes of one word. With more rows, the traced join always wins.
pub const MOST_ROWS: usize = ROWS_PER_WORD;
/// Room for the slack of the shortest lists, and for a last block at each level.
const LEAST_SIEVE: usize = 1 << 14;

pub struct LaneJoin<'a, V>(Scanner<'a, V>);

impl<'a, V: Vector> LaneJoin<'a, V> {
    pub fn new(cancel: &'a Cancel) -> Self {
        Self(Scanner::new(cancel))
    }

    pub fn fill(
        &mut self,
        sources: [Source; 2],
        target: &mut Target,
        allowance: &mut Allowance,
    ) -> Result<(), Halt> {
        let padded = |source: Source| source.len() + GROUP * source.words.len();
        let needs = [HELD, STREAMED].map(|side| padded(sources[side]) * COPIES[side]);
        let portions =
            portions::how_many(needs, allowance.free_words().saturating_sub(LEAST_SIEVE))?;
        let [held, streamed] =
            [HELD, STREAMED].map(|side| portions::cut(sources[side], portions[side]));
        let lent = allowance.lend(LEAST_SIEVE + needs[HELD] + needs[STREAMED])?;
        for &streamed in &streamed {
            // The short rows come last, and may end before this portion.
            let first_word = streamed.words[0].0 as usize;
            for held in &held {
                let [held, _] =
                    held.split(|&(word, _)| target.rows[word as usize].cells > first_word);
                let mut free = &mut *lent;
                let mut sieve = Sieve { scanner: &mut self.0, target };
                let stream = Runs::from_source::<V>(streamed, &mut free).ok_or(Halt::NoRoom)?;
                let held = Runs::from_source::<V>(held, &mut free).ok_or(Halt::NoRoom)?;
                sieve.part_stream(held, stream, u32::MAX, free)?;
            }
        }
        Ok(())
    }
}

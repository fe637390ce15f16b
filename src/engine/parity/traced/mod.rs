//! The *traced join*, for lists whose placements seldom fit. It forgets the runs, which lets the
//! sieve go far deeper, and traces each *hit*, a pair that fits, back to its cell.

mod bag;
mod counts;
mod hits;
mod scanner;
mod sieve;

use super::code::CODE_WORDS;
use super::layout::{HELD, STREAMED};
use super::memory::{Allowance, Halt};
use super::pages::Pages;
use super::source::{Source, Target};
use crate::runtime::stop::Cancel;
use crate::simd::Vector;
use bag::Stack;
use counts::Counts;
use scanner::Scanner;
use sieve::{COPIES, Sieve};

/// More cells at a time make the sieve deeper, but their low bytes no longer stay in the cache.
const MOST_CELLS: usize = 5_000_000;
const _: () = assert!(MOST_CELLS <= hits::MOST_CELLS);
/// Room for the slack of each level of the sieve.
const LEAST_SIEVE: usize = 1 << 14;

#[cfg(test)]
thread_local! {
    /// Plants a fault that leaves every zero as it is: each pair is met twice.
    pub static IS_FAULTY: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}

pub struct TracedJoin<'a, V> {
    scanner: Scanner<'a, V>,
    low_bytes: Pages<u8>,
}

impl<'a, V: Vector> TracedJoin<'a, V> {
    pub fn new(cancel: &'a Cancel) -> Self {
        Self { scanner: Scanner::new(cancel), low_bytes: Pages::default() }
    }

    pub fn fill(
        &mut self,
        [held, streamed]: [Source; 2],
        target: &mut Target,
        allowance: &mut Allowance,
    ) -> Result<(), Halt> {
        // Two words that have both slid have no cell.
        let [[shapes, slid], [streamed_shapes, _]] =
            [held, streamed].map(|source| source.split(|(_, word)| word.lines == 0));
        #[cfg(test)]
        if IS_FAULTY.get() {
            self.fill_rectangle([shapes, streamed], target, allowance)?;
            self.fill_rectangle([slid, streamed_shapes], target, allowance)?;
        }
        self.fill_rectangle([shapes, streamed], target, allowance)?;
        self.fill_rectangle([slid, streamed_shapes], target, allowance)
    }

    /// Halves the longer side until the cells fit in the cache, and the copies in memory.
    fn fill_rectangle(
        &mut self,
        sources: [Source; 2],
        target: &mut Target,
        allowance: &mut Allowance,
    ) -> Result<(), Halt> {
        let lens = sources.map(Source::len);
        if lens.contains(&0) {
            return Ok(());
        }
        let words = sources.map(|source| source.words);
        let cells = words[HELD].len() * words[STREAMED].len();
        let need = LEAST_SIEVE + COPIES * CODE_WORDS * (lens[HELD] + lens[STREAMED]);
        // The low bytes take a little over a quarter of a word each.
        if cells > MOST_CELLS || need + cells / 3 > allowance.free_words() {
            let divisible = [HELD, STREAMED].into_iter().filter(|&side| words[side].len() > 1);
            let side = divisible.max_by_key(|&side| lens[side]).ok_or(Halt::NoRoom)?;
            let (first, second) = words[side].split_at(words[side].len() / 2);
            return [first, second].into_iter().try_for_each(|half| {
                let mut sources = sources;
                sources[side].words = half;
                self.fill_rectangle(sources, target, allowance)
            });
        }
        allowance.reset(&mut self.low_bytes, cells)?;
        let cancel = self.scanner.cancel;
        let mut stack = Stack::new(allowance.lend(need)?);
        let held = stack.pour::<V>(sources[HELD], words[STREAMED].len() as u32, cancel)?;
        let streamed = stack.pour::<V>(sources[STREAMED], 1, cancel)?;
        let mut counts = Counts::new(&mut self.low_bytes, words, target);
        let mut sieve = Sieve { scanner: &mut self.scanner, counts: &mut counts };
        sieve.run([held, streamed], u32::MAX, stack)?;
        counts.finish();
        Ok(())
    }
}

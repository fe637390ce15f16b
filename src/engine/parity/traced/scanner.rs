//! Streams one bag past each block of the other.

use super::bag::Bag;
use super::counts::Counts;
use super::hits::{CHUNK, Code, Hits, WAITING};
use crate::engine::parity::block::{FOR_TWO_ROWS, Looks, MAX_LOOKS, Tables, block_len};
use crate::engine::parity::code::words_for;
use crate::engine::transpose::transpose_bits;
use crate::runtime::stop::{Cancel, Cancelled};
use crate::simd::{MAX_LANES, Vector};
use std::ops::Range;

/// What a block's tables cost, in visits.
const SETUP: usize = 200;

pub struct Scanner<'a, V> {
    tables: Tables<V, MAX_LOOKS, FOR_TWO_ROWS>,
    hits: Box<Hits<V>>,
    pub cancel: &'a Cancel,
}

impl<'a, V: Vector> Scanner<'a, V> {
    const BLOCK: usize = block_len::<V>();

    pub fn new(cancel: &'a Cancel) -> Self {
        Self { tables: Tables::new(), hits: Hits::new(), cancel }
    }

    /// Counts every pair that fits. It holds whichever bag fills its blocks better.
    pub fn scan(&mut self, [a, b]: [&Bag; 2], counts: &mut Counts) -> Result<(), Cancelled> {
        let cost =
            |held: &Bag, stream: &Bag| held.len().div_ceil(Self::BLOCK) * (SETUP + stream.len());
        let (held, stream) = if cost(a, b) <= cost(b, a) { (a, b) } else { (b, a) };
        let looks = Looks::in_pairs(stream.known.squares.rows);
        let stream_past = match looks.pairs {
            1 => Self::stream_past::<1>,
            2 => Self::stream_past::<2>,
            3 => Self::stream_past::<3>,
            4 => Self::stream_past::<4>,
            5 => Self::stream_past::<5>,
            _ => Self::stream_past::<MAX_LOOKS>,
        };
        for first in (0..held.len()).step_by(Self::BLOCK) {
            self.cancel.check()?;
            let block = first..held.len().min(first + Self::BLOCK);
            let real = self.transpose(held, block.clone());
            self.tables.fill(real, held.known, stream.known, looks);
            self.hits.hold(&held.padded()[1][block.clone()], held.step);
            stream_past(self, stream, counts);
        }
        Ok(())
    }

    /// Placement `i` of a block is bit `i / LANES` of lane `i % LANES`. That takes no shuffle, and
    /// parts neighbours, which tend to fit the same partners. Returns the bits that have one.
    fn transpose(&mut self, held: &Bag, block: Range<usize>) -> V {
        let last = (block.len() - 1) / V::LANES;
        let planes = &mut self.tables.planes[..words_for(held.known.squares.rows)];
        for (codes, planes) in held.padded().into_iter().zip(planes) {
            let codes = &codes[block.start..][..(last + 1) * V::LANES];
            transpose_bits(
                #[inline(always)]
                |row| V::read(&codes[row.min(last) * V::LANES..]),
                planes,
            );
        }
        let mut real = [!0 >> (31 - last); MAX_LANES];
        real[block.len() - last * V::LANES..].iter_mut().for_each(|real| *real >>= 1);
        V::read(&real)
    }

    fn stream_past<const LOOKS: usize>(&mut self, stream: &Bag, counts: &mut Counts) {
        let (codes, tables) = (stream.padded(), &self.tables);
        for first in (0..stream.len()).step_by(CHUNK) {
            let len = CHUNK.min(stream.len() - first);
            let chunk = codes.map(|codes| &codes[first..][..len]);
            self.hits.queue(
                chunk,
                stream.step,
                #[inline(always)]
                move |code| tables.partners(LOOKS, |look| two_rows(code, look)),
            );
            self.hits.trace(if first + len < stream.len() { WAITING } else { 0 }, counts);
        }
    }
}

/// A byte of a code, loaded by itself. The compiler would cut a word up in vectors, which is slower.
#[inline(always)]
fn two_rows(code: Code, byte: usize) -> usize {
    let in_word = usize::from(0x0302_0100_u32.to_ne_bytes()[byte % 4]);
    bytemuck::bytes_of(code[byte / 4])[in_word].into()
}

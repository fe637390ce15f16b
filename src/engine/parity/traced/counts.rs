//! Counts hits by cell. Only the low byte of each count changes often, so those are kept together,
//! where more of them stay in the cache, and they carry into the table.

use crate::engine::parity::layout::{HELD, STREAMED};
use crate::engine::parity::source::{Target, Word};

/// Carries wait until there are so many, so that their misses of the cache overlap.
const CARRIES: usize = 1024;

/// For each of some held words with each of some streamed words. The cells are numbered row by row.
pub struct Counts<'a, 'b> {
    low_bytes: &'a mut [u8],
    /// The cells whose low bytes have come round to zero.
    carries: Vec<u32>,
    words: [&'a [Word]; 2],
    target: &'a mut Target<'b>,
}

impl<'a, 'b> Counts<'a, 'b> {
    pub fn new(
        low_bytes: &'a mut [u8],
        words: [&'a [Word]; 2],
        target: &'a mut Target<'b>,
    ) -> Self {
        Self { low_bytes, carries: Vec::new(), words, target }
    }

    #[inline(always)]
    pub fn add(&mut self, hits: &[u32], cell: impl Fn(u32) -> u32) {
        let low_bytes = &mut *self.low_bytes;
        for &hit in hits {
            let cell = cell(hit);
            let low_byte = &mut low_bytes[cell as usize];
            *low_byte = low_byte.wrapping_add(1);
            if *low_byte == 0 {
                note_carry(&mut self.carries, cell);
            }
        }
        if self.carries.len() >= CARRIES {
            self.carry();
        }
    }

    #[inline(never)]
    fn carry(&mut self) {
        let [held, streamed] = [self.words[HELD], self.words[STREAMED]];
        let across = streamed.len() as u32;
        for cell in self.carries.drain(..) {
            let [(row, _), (column, _)] =
                [held[(cell / across) as usize], streamed[(cell % across) as usize]];
            self.target.cells[self.target.rows[row as usize].start + column as usize] +=
                1 << u8::BITS;
        }
    }

    pub fn finish(mut self) {
        self.carry();
        let [held, streamed] = self.words;
        for (&(row, _), low_bytes) in held.iter().zip(self.low_bytes.chunks(streamed.len())) {
            let cells = &mut self.target.cells[self.target.rows[row as usize].start..];
            for (&(column, _), &low_byte) in streamed.iter().zip(low_bytes) {
                cells[column as usize] += u32::from(low_byte);
            }
        }
    }
}

/// Out of the way of the loop over the hits.
#[cold]
#[inline(never)]
fn note_carry(carries: &mut Vec<u32>, cell: u32) {
    carries.push(cell);
}

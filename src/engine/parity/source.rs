//! What a join takes and gives: a list for each side, and a table.

use super::code::{CODE_WORDS, ones_in};
use super::diagonals::Squares;
use super::layout::{Slid, TableRow};
use super::list::List;
use crate::simd::Vector;

/// A word's place in the table, and where the list has its run.
pub type Word = (u32, Slid);

/// The placements of some of one side's words.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub list: &'a List,
    /// In order.
    pub words: &'a [Word],
    pub squares: &'a Squares,
}

/// One table in the making.
pub struct Target<'a> {
    pub cells: &'a mut [u32],
    /// By held word.
    pub rows: &'a [TableRow],
}

impl Source<'_> {
    pub fn len_of(self, (_, word): &Word) -> usize {
        self.list.lens[word.shape]
    }

    pub fn len(self) -> usize {
        self.words.iter().map(|word| self.len_of(word)).sum()
    }

    /// The words that pass a test, which must come first, and the others.
    pub fn split(self, comes_first: impl Fn(&Word) -> bool) -> [Self; 2] {
        let (first, rest) = self.words.split_at(self.words.partition_point(comes_first));
        [first, rest].map(|words| Self { words, ..self })
    }

    /// Writes one word of each code of a word's run, plus `extra`, and up to a vector of anything.
    #[inline(always)]
    pub fn write_run<V: Vector>(
        self,
        word: Slid,
        code_word: usize,
        extra: u32,
        mut out: &mut [u32],
    ) {
        let added = V::splat(ones_in(self.squares.rows)[code_word] * word.lines + extra);
        let codes = &self.list.codes[code_word][..];
        let is_stored = code_word == 0 || !codes.is_empty();
        for stretch in self.list.stretches(word.shape) {
            let mut done = 0;
            while done < stretch.len() {
                let stored =
                    if is_stored { V::read(&codes[stretch.start + done..]) } else { V::splat(0) };
                stored.wrapping_add(added).write(&mut out[done..]);
                done += V::LANES;
            }
            out = &mut out[stretch.len()..];
        }
    }

    /// The diagonals of about `len` evenly spaced placements.
    pub fn sample(self, len: usize) -> Vec<u64> {
        let (step, ones) = (self.len().div_ceil(len), ones_in(self.squares.rows));
        let (mut sample, mut skip) = (Vec::with_capacity(len), 0);
        for (_, word) in self.words {
            for stretch in self.list.stretches(word.shape) {
                while skip < stretch.len() {
                    let stored =
                        |codes: &Vec<u32>| codes.get(stretch.start + skip).map_or(0, |&code| code);
                    let code: [u32; CODE_WORDS] = std::array::from_fn(|code_word| {
                        stored(&self.list.codes[code_word]) + ones[code_word] * word.lines
                    });
                    sample.push(self.squares.mask(code));
                    skip += step;
                }
                skip -= stretch.len();
            }
        }
        sample
    }
}

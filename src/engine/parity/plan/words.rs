//! Operations on words. A *word* is a set of even lines or a set of odd lines, where a line is a
//! row or a column. Bit `i` stands for line `2i` or `2i + 1`.
//!
//! The plans are defined in these terms, so stored files depend on them.

use crate::board::sets::first;

/// The number of bits in a word, with the operations on words of that many bits.
#[derive(Clone, Copy, Default)]
pub struct Width(pub usize);

impl Width {
    /// The widths of a board's even words and of its odd words.
    pub fn of_board(size: usize) -> [Self; 2] {
        [Self(size.div_ceil(2)), Self(size / 2)]
    }

    /// Moves a word's lowest bit to the top.
    pub fn rotate(self, word: u32) -> u32 {
        (word | (word & 1) << self.0) >> 1
    }

    pub fn reverse(self, word: u32) -> u32 {
        word.reverse_bits().unbounded_shr(32 - self.0 as u32)
    }

    pub fn complement(self, word: u32) -> u32 {
        word ^ first(self.0)
    }

    /// The different rotations of a word, starting with the word itself.
    pub fn rotations(self, word: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(word), move |&last| {
            Some(self.rotate(last)).filter(|&next| next != word)
        })
    }

    pub fn least_rotation(self, word: u32) -> u32 {
        self.rotations(word).fold(word, u32::min)
    }

    /// The *class* of every word, indexed by the word. A word's class is the least word that
    /// rotating and reversing can make of it. If `with_complements` is true, complementing is
    /// allowed too.
    pub fn classes(self, with_complements: bool) -> Vec<u16> {
        let mut classes = vec![u16::MAX; 1 << self.0];
        for least in 0..=first(self.0) {
            if classes[least as usize] != u16::MAX {
                continue;
            }
            for word in self.rotations(least).flat_map(|word| [word, self.reverse(word)]) {
                classes[word as usize] = least as u16;
                if with_complements {
                    classes[self.complement(word) as usize] = least as u16;
                }
            }
        }
        classes
    }
}

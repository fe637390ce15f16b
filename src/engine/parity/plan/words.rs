//! *Words*: sets of even lines or of odd lines, with bit `i` for line `2i` or `2i + 1`.
//!
//! Part of the plans, and so of the checkpoint format.

use crate::board::sets::first;

/// The words of one width.
#[derive(Clone, Copy, Default)]
pub struct Width(pub usize);

impl Width {
    /// Of the even lines, and of the odd lines.
    pub fn of_board(size: usize) -> [Self; 2] {
        [Self(size.div_ceil(2)), Self(size / 2)]
    }

    /// The first line moves to the end.
    pub fn rotate(self, word: u32) -> u32 {
        (word | (word & 1) << self.0) >> 1
    }

    pub fn reverse(self, word: u32) -> u32 {
        word.reverse_bits().unbounded_shr(32 - self.0 as u32)
    }

    pub fn complement(self, word: u32) -> u32 {
        word ^ first(self.0)
    }

    /// The distinct rotations, from `word` itself.
    pub fn rotations(self, word: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(word), move |&last| {
            Some(self.rotate(last)).filter(|&next| next != word)
        })
    }

    pub fn least_rotation(self, word: u32) -> u32 {
        self.rotations(word).fold(word, u32::min)
    }

    /// By word: its *class*, the least word that rotating and reversing can make of it, and
    /// complementing too if `with_complements`.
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

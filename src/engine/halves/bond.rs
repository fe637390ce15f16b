//! Ranks of *bonds*: the sets that say which lines of one side go to which quadrant.
//!
//! The symmetries of the board permute a solution's four bonds and complement them, so a rank
//! that complements share picks one solution out of eight.

use crate::board::sets::first;

pub struct Ranks {
    /// By bond.
    ranks: Vec<u16>,
}

impl Ranks {
    /// Bonds that lean neither inwards nor outwards rank lowest, which makes the least work.
    pub fn new(lines: usize) -> Self {
        let lean = |bond: u32| {
            let pull = |line: i32| {
                (2 * line + 1 - lines as i32) * if bond >> line & 1 == 1 { 1 } else { -1 }
            };
            (0..lines as i32).map(pull).sum::<i32>().abs()
        };
        let mut outermost_clear: Vec<u32> = (0..=first(lines) / 2).collect();
        outermost_clear.sort_by_cached_key(|&bond| (lean(bond), bond));
        let mut ranks = vec![0; 1 << lines];
        for (rank, bond) in outermost_clear.into_iter().enumerate() {
            ranks[bond as usize] = rank as u16;
            ranks[(bond ^ first(lines)) as usize] = rank as u16;
        }
        Self { ranks }
    }

    /// An odd board's middle line, which is the bit after the bond's own, is ignored.
    #[inline]
    pub fn of(&self, bond: u32) -> u16 {
        self.ranks[bond as usize & (self.ranks.len() - 1)]
    }
}

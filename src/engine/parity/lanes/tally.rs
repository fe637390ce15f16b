//! Counts the ones in each nibble of many vectors.
//!
//! Counting a vector's ones takes several instructions. So each bit first has a counter of its own,
//! two binary digits wide, and only what those carry out is counted: one vector for every four.

use crate::simd::Vector;

pub struct Tally<V> {
    ones: V,
    twos: V,
    /// What was carried out, by nibble.
    carried: [V; 2],
}

impl<V: Vector> Tally<V> {
    #[inline(always)]
    pub fn new() -> Self {
        Self { ones: V::splat(0), twos: V::splat(0), carried: [V::splat(0); 2] }
    }

    #[inline(always)]
    pub fn add(&mut self, [a, b, c, d]: [V; 4]) {
        let twos = [self.ones.add_two(a, b), self.ones.add_two(c, d)];
        let fours = self.twos.add_two(twos[0], twos[1]);
        self.carried = add_bytes(self.carried, fours.nibble_ones(2));
    }

    /// A byte for each low nibble, and for each high one. They stop at 255.
    #[inline(always)]
    pub fn by_nibble(self) -> [V; 2] {
        add_bytes(self.carried, add_bytes(self.ones.nibble_ones(0), self.twos.nibble_ones(1)))
    }
}

#[inline(always)]
fn add_bytes<V: Vector>(a: [V; 2], b: [V; 2]) -> [V; 2] {
    [a[0].saturating_add_bytes(b[0]), a[1].saturating_add_bytes(b[1])]
}

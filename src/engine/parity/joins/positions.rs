//! Lists the set bits of a sparse array, with no branch on the data.

use crate::engine::parity::lists::list::PADDING;
use crate::engine::parity::memory::{Halt, Scratch};
use crate::simd::Vector;

/// The positions of the set bits in the first `len` of `sets`, in no particular order. Bit `b` of
/// set `i` has position `32 * i + b`. The sets must be followed by padding, and are overwritten.
///
/// This first gathers the sets that aren't empty. Each round then takes one bit from every one of
/// those.
pub fn set_bits<'a, V: Vector>(
    sets: &mut [u32],
    len: usize,
    scratch: &mut Scratch<'a>,
) -> Result<&'a [u32], Halt> {
    // For each set that still has bits, the position of its bit 0.
    let origins = scratch.take(len + PADDING)?;
    let positions = scratch.unused();
    let found = V::enter(
        #[inline(always)]
        move || {
            let mut left = 0;
            for first in (0..len).step_by(V::LANES) {
                let chosen = !V::read(&sets[first..]).zeros() & V::within(len - first);
                let places = V::lane_numbers().wrapping_add(V::splat(first as u32));
                places.compress(chosen).write(&mut origins[left..]);
                left += chosen.count_ones() as usize;
            }
            for (place, origin) in origins[..left].iter_mut().enumerate() {
                sets[place] = sets[*origin as usize];
                *origin *= u32::BITS;
            }
            let mut found = 0;
            while left > 0 {
                let positions =
                    positions.get_mut(found..found + left + PADDING).ok_or(Halt::NoRoom)?;
                found += left;
                left = take_lowest_bits::<V>(sets, origins, left, positions);
            }
            Ok::<_, Halt>(found)
        },
    )?;
    Ok(&scratch.take(found)?[..found])
}

/// Moves the lowest bit of each set to `positions`. It keeps the sets that have more, and returns
/// their number.
#[inline(always)]
fn take_lowest_bits<V: Vector>(
    sets: &mut [u32],
    origins: &mut [u32],
    len: usize,
    positions: &mut [u32],
) -> usize {
    let mut kept = 0;
    for first in (0..len).step_by(V::LANES) {
        let (set, origin) = (V::read(&sets[first..]), V::read(&origins[first..]));
        let rest = set & set.wrapping_sub(V::splat(1));
        (origin | (set ^ rest).bit_number()).write(&mut positions[first..]);
        let chosen = !rest.zeros() & V::within(len - first);
        rest.compress(chosen).write(&mut sets[kept..]);
        origin.compress(chosen).write(&mut origins[kept..]);
        kept += chosen.count_ones() as usize;
    }
    kept
}

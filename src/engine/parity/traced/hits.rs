//! Traces each set bit of a streamed placement's partners to its cell, with no branch on the data.
//!
//! Most vectors of partners are zero, and most lanes of the others. So the lanes that aren't go
//! into a queue, and each round over the queue takes one bit from all of them.
#![allow(unsafe_code)]

use super::bag::TAG_SHIFT;
use super::counts::Counts;
use crate::engine::parity::code::CODE_WORDS;
use crate::simd::{MAX_LANES, Vector};

/// So many streamed placements are looked up at a time.
pub const CHUNK: usize = 128;
/// So many lanes may wait for the next chunk, since short rounds are slow.
pub const WAITING: usize = 2 * CHUNK;
const QUEUE: usize = WAITING + (CHUNK + 1) * MAX_LANES;

/// A hit is what the streamed placement adds to its cell's number, times this, plus the held
/// placement's place in the block.
const MOST_HELD: u32 = 32 * MAX_LANES as u32;
pub const MOST_CELLS: usize = (u32::MAX / MOST_HELD) as usize;

pub type Code<'a> = [&'a u32; CODE_WORDS];
type Chunk<'a> = [&'a [u32]; CODE_WORDS];

/// The partners of each placement of a chunk.
#[repr(C, align(64))]
struct Found<V> {
    partners: [V; CHUNK],
    /// The set of lanes that aren't zero.
    lanes: [u32; CHUNK],
    /// The places of those that have any.
    places: [u32; CHUNK + MAX_LANES],
}

#[repr(C, align(64))]
pub struct Hits<V> {
    found: Found<V>,
    /// The queue: each lane's partners, and the hit that its lowest bit would be.
    partners: [u32; QUEUE],
    origins: [u32; QUEUE],
    /// One round's hits.
    hits: [u32; QUEUE],
    /// What each held placement adds to its cell's number.
    held: [u32; MOST_HELD as usize],
    len: usize,
}

impl<V: Vector> Found<V> {
    /// Returns how many have partners.
    #[inline(always)]
    fn look_up(&mut self, [low, high]: Chunk, partners: impl Fn(Code) -> V) -> usize {
        let len = low.len();
        // Stores to places that depend on the partners would hold up the next look-ups.
        for (place, (low, high)) in (0..CHUNK).zip(low.iter().zip(high)) {
            let partners = partners([low, high]);
            self.partners[place] = partners;
            self.lanes[place] = partners.zeros() ^ V::ALL_LANES;
        }
        let mut kept = 0;
        for first in (0..len).step_by(V::LANES) {
            let chosen = !V::read(&self.lanes[first..]).zeros() & V::within(len - first);
            let places = V::lane_numbers().wrapping_add(V::splat(first as u32));
            places.compress(chosen).write(&mut self.places[kept..]);
            kept += chosen.count_ones() as usize;
        }
        kept
    }
}

impl<V: Vector> Hits<V> {
    pub fn new() -> Box<Self> {
        let found = Found { partners: [V::splat(0); _], lanes: [0; _], places: [0; _] };
        Box::new(Self {
            found,
            partners: [0; _],
            origins: [0; _],
            hits: [0; _],
            held: [0; _],
            len: 0,
        })
    }

    /// Takes the next block, once the queue is empty. `step` is its bag's.
    pub fn hold(&mut self, tagged: &[u32], step: u32) {
        let held = &mut self.held;
        V::enter(
            #[inline(always)]
            move || {
                for (out, tagged) in held.iter_mut().zip(tagged) {
                    *out = (tagged >> TAG_SHIFT) * step;
                }
            },
        );
    }

    /// Takes a chunk of the stream. `partners` must be inlined.
    #[inline(always)]
    pub fn queue(&mut self, chunk: Chunk, step: u32, partners: impl Fn(Code) -> V) {
        V::enter(
            #[inline(always)]
            move || {
                let (found, tagged, mut len) = (&mut self.found, chunk[1], self.len);
                assert!(tagged.len() <= CHUNK && len <= WAITING);
                let kept = found.look_up(chunk, partners);
                let step = step * MOST_HELD;
                for &place in &found.places[..kept] {
                    let place = place as usize;
                    let origins = V::splat((tagged[place] >> TAG_SHIFT) * step) | V::lane_numbers();
                    let lanes = found.lanes[place];
                    // SAFETY: the queue has room for those waiting, a whole chunk and a vector more.
                    unsafe {
                        found.partners[place].compress(lanes).store(&mut self.partners, len);
                        origins.compress(lanes).store(&mut self.origins, len);
                    }
                    len += lanes.count_ones() as usize;
                }
                self.len = len;
            },
        );
    }

    /// Goes on until no more than `left` lanes are queued.
    #[inline(never)]
    pub fn trace(&mut self, left: usize, counts: &mut Counts) {
        while self.len > left {
            let taken = self.len;
            self.len = V::enter(
                #[inline(always)]
                || self.take_lowest_bits(),
            );
            let held = &self.held;
            counts
                .add(&self.hits[..taken], |hit| hit / MOST_HELD + held[(hit % MOST_HELD) as usize]);
        }
    }

    /// Makes a hit of each lane, and returns how many lanes have more.
    #[inline(always)]
    fn take_lowest_bits(&mut self) -> usize {
        let (len, mut place, mut kept) = (self.len, 0, 0);
        assert!(len + V::LANES <= QUEUE);
        while place < len {
            // SAFETY: `kept <= place`, which is a vector short of the end.
            unsafe {
                let (partners, origins) =
                    (V::load(&self.partners, place), V::load(&self.origins, place));
                let rest = partners & partners.wrapping_add(V::splat(!0));
                let bits = (partners ^ rest).bit_number();
                (origins | bits.shift_left(V::LANES.ilog2())).store(&mut self.hits, place);
                let chosen = !rest.zeros() & V::within(len - place);
                rest.compress(chosen).store(&mut self.partners, kept);
                origins.compress(chosen).store(&mut self.origins, kept);
                kept += chosen.count_ones() as usize;
            }
            place += V::LANES;
        }
        kept
    }
}

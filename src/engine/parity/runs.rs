//! Placements as the sieve and the look-up loop take them: a padded run for each column word.

use super::code::{CODE_WORDS, null_code, unpack};
use super::diagonals::Centre;
use super::layout::Slid;
use super::list::List;
use crate::simd::{MAX_LANES, Vector};

/// Runs are padded to whole *groups*. A nibble counts the partners of a held group, and the look-up
/// loop takes a streamed group in each step. Smaller groups would let the sieve go deeper, but each
/// has a row of sums to add up.
pub const GROUP: usize = 4;
/// Padding takes every diagonal. So it has no partner, and the sieve can put it anywhere.
pub const NULL: u32 = !0;
/// A kernel may read and write this far past the last placement.
pub const SLACK: usize = 2 * MAX_LANES;

#[derive(Clone, Copy, Default)]
pub struct Span {
    /// A place among its side's words.
    pub word: u32,
    /// It starts where the one before ends.
    pub end: u32,
}

#[derive(Default)]
pub struct Runs<'a> {
    /// The central diagonals. Then the outer ones, if the placements are held, or else their codes.
    pub arrays: [&'a mut [u32]; 1 + CODE_WORDS],
    /// None is empty.
    pub spans: Vec<Span>,
}

impl<'a> Runs<'a> {
    /// Takes from `free` so many arrays, each with room for `len` placements and their slack.
    pub fn carve(free: &mut &'a mut [u32], arrays: usize, len: usize) -> Option<Self> {
        let mut runs = Self::default();
        for array in &mut runs.arrays[..arrays] {
            *array = free.split_off_mut(..(len + SLACK).next_multiple_of(MAX_LANES))?;
        }
        Some(runs)
    }

    pub fn len(&self) -> usize {
        self.spans.last().map_or(0, |span| span.end as usize)
    }

    pub fn central(&self) -> &[u32] {
        &self.arrays[0][..self.len()]
    }

    /// Each run's word and places.
    pub fn iter(&self) -> impl Iterator<Item = (usize, std::ops::Range<usize>)> {
        let starts = [0].into_iter().chain(self.spans.iter().map(|span| span.end as usize));
        self.spans
            .iter()
            .zip(starts)
            .map(|(span, start)| (span.word as usize, start..span.end as usize))
    }

    /// The first `N` arrays, as far as `len` placements and their slack.
    pub fn room<'b, const N: usize>(
        arrays: &'b mut [&mut [u32]],
        len: usize,
    ) -> [&'b mut [u32]; N] {
        let arrays = arrays.first_chunk_mut().expect("there are enough");
        arrays.each_mut().map(|array| &mut array[..len + SLACK])
    }

    /// Slides each shape's run to where some numbered words stand. A list without codes is to be
    /// held.
    pub fn from_list<V: Vector, const N: usize>(
        list: &List,
        words: &[(u32, Slid)],
        centre: Centre,
        free: &mut &'a mut [u32],
    ) -> Option<Self> {
        let len = words.iter().map(|(_, word)| list.lens[word.shape].next_multiple_of(GROUP)).sum();
        let mut runs = Self::carve(free, N, len)?;
        let mut out = Self::room::<N>(&mut runs.arrays, len);
        let spans = &mut runs.spans;
        let padding = if list.code_slide.is_some() { null_code::<V>() } else { NULL };
        V::enter(
            #[inline(always)]
            move || {
                let mut len = 0;
                for &(word, Slid { shape, lines }) in words {
                    let [rising, falling] = centre.rotations(lines);
                    let start = len;
                    for stretch in list.stretches(shape) {
                        let mut done = 0;
                        while done < stretch.len() {
                            let (from, to) = (stretch.start + done, len + done);
                            let rising = rotate(V::read(&list.words[0][from..]), rising);
                            let falling = rotate(V::read(&list.words[1][from..]), falling);
                            let [central, outer] = Centre::mask(rising, falling);
                            central.write(&mut out[0][to..]);
                            for (word, out) in out[1..].iter_mut().enumerate() {
                                let words = match list.code_slide {
                                    Some(slide) => {
                                        let packed = V::read(&list.words[2 + word / 2][from..]);
                                        let slide = V::splat(slide[word / 2].wrapping_mul(lines));
                                        unpack(packed.wrapping_add(slide), word)
                                    }
                                    None => outer,
                                };
                                words.write(&mut out[to..]);
                            }
                            done += V::LANES;
                        }
                        len += stretch.len();
                    }
                    out[0][len..][..GROUP].fill(NULL);
                    out[1..].iter_mut().for_each(|out| out[len..][..GROUP].fill(padding));
                    len = len.next_multiple_of(GROUP);
                    spans.extend((len > start).then_some(Span { word, end: len as u32 }));
                }
            },
        );
        Some(runs)
    }

    /// Appends the held placements of `other` from `start` on, for which there must be room.
    pub fn append(&mut self, other: &Runs, start: usize) {
        let len = self.len();
        for (ours, theirs) in self.arrays[..2].iter_mut().zip(&other.arrays) {
            ours[len..][..other.len() - start].copy_from_slice(&theirs[start..other.len()]);
        }
        let first = other.spans.partition_point(|span| span.end as usize <= start);
        let moved = |span: &Span| Span { end: span.end + len as u32 - start as u32, ..*span };
        self.spans.extend(other.spans[first..].iter().map(moved));
    }

    /// Pads the last run of held placements to a multiple of `block`, for which there must be room.
    pub fn pad(&mut self, block: usize) {
        let len = self.len();
        let end = len.next_multiple_of(block);
        Self::room::<2>(&mut self.arrays, end)
            .into_iter()
            .for_each(|array| array[len..].fill(NULL));
        self.spans.last_mut().into_iter().for_each(|last| last.end = end as u32);
    }
}

#[inline(always)]
fn rotate<V: Vector>(words: V, bits: u32) -> V {
    words.shift_right(bits) | words.shift_left(1).shift_left(31 - bits)
}

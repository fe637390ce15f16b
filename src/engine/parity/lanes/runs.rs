//! Placements as the lane join takes them: a padded run of codes for each word.

use crate::engine::parity::block::Known;
use crate::engine::parity::shares::{Shares, shares};
use crate::engine::parity::sorting::{copy_chosen, part};
use crate::engine::parity::source::Source;
use crate::simd::{MAX_LANES, Vector};
use std::ops::RangeInclusive;

/// Runs are padded to whole *groups*. A nibble counts the partners of a held group, and the look-up
/// loop takes a streamed group in each step. Smaller groups would let the sieve go deeper, but each
/// has a row of sums to add up.
pub const GROUP: usize = 4;
/// Padding. No placement has two queens in one line, and no streamed one has any in the last. It has
/// no partner, so the sieve can put it anywhere.
pub const NULL: u32 = !0;
/// A kernel may read and write this far past the last placement.
pub const SLACK: usize = 2 * MAX_LANES;
/// A block meets so many streamed words at a time, which keeps their sums in the cache.
const STRETCH: usize = 1024;

#[derive(Clone, Copy, Default)]
pub struct Span {
    /// A place among its side's words.
    pub word: u32,
    /// It starts where the one before ends.
    pub end: u32,
}

pub struct Runs<'a> {
    /// With slack.
    pub codes: &'a mut [u32],
    /// None is empty.
    pub spans: Vec<Span>,
    pub known: Known<'a>,
}

/// Some runs of nearby words. There is one at least.
#[derive(Clone, Copy)]
pub struct Stretch<'a> {
    codes: &'a [u32],
    spans: &'a [Span],
    /// Of the first run.
    start: usize,
}

impl<'a> Stretch<'a> {
    pub fn words(self) -> RangeInclusive<usize> {
        self.spans[0].word as usize..=self.spans[self.spans.len() - 1].word as usize
    }

    #[inline(always)]
    pub fn first_group(self) -> &'a [u32; GROUP] {
        &self.codes.as_chunks().0[self.start / GROUP]
    }

    /// Each run's word, and as many groups as it has, from so many groups `ahead` of its first.
    #[inline(always)]
    pub fn runs(self, ahead: usize) -> impl Iterator<Item = (usize, &'a [[u32; GROUP]])> {
        let (groups, mut start) = (&self.codes.as_chunks().0[ahead..], self.start / GROUP);
        self.spans.iter().map(move |span| {
            let end = span.end as usize / GROUP;
            (span.word as usize, &groups[std::mem::replace(&mut start, end)..end])
        })
    }
}

/// The room for so many placements, in words. Lists are kept as a stack, in words that are `free`.
pub fn room(len: usize) -> usize {
    (len + SLACK).next_multiple_of(MAX_LANES)
}

impl<'a> Runs<'a> {
    /// Takes the words that have just been written for these spans.
    fn push(spans: Vec<Span>, known: Known<'a>, free: &mut &'a mut [u32]) -> Option<Self> {
        let len = spans.last().map_or(0, |span| span.end as usize);
        Some(Self { codes: free.split_off_mut(..room(len))?, spans, known })
    }

    pub fn len(&self) -> usize {
        self.spans.last().map_or(0, |span| span.end as usize)
    }

    /// Cuts up the runs of the words below `reach`.
    pub fn stretches(&self, reach: usize) -> impl Iterator<Item = Stretch<'_>> {
        let (mut rest, mut start) = (&self.spans[..], 0);
        std::iter::from_fn(move || {
            let first_word = rest.first()?.word as usize / MAX_LANES * MAX_LANES;
            let limit = reach.min(first_word + STRETCH);
            let spans =
                rest.split_off(..rest.partition_point(|span| (span.word as usize) < limit))?;
            let start = std::mem::replace(&mut start, spans.last()?.end as usize);
            Some(Stretch { codes: self.codes, spans, start })
        })
    }

    pub fn shares<V: Vector>(&self) -> Shares {
        shares::<V>(&[&self.codes[..self.len()]], self.known.squares)
    }

    pub fn from_source<V: Vector>(source: Source<'a>, free: &mut &'a mut [u32]) -> Option<Self> {
        let out = free.get_mut(..room(source.len() + GROUP * source.words.len()))?;
        let mut spans = Vec::with_capacity(source.words.len());
        V::enter(
            #[inline(always)]
            || {
                let mut start = 0;
                for numbered @ &(word, slid) in source.words {
                    source.write_run::<V>(slid, 0, 0, &mut out[start..]);
                    let end = pad(out, start + source.len_of(numbered));
                    spans.extend((end > start).then_some(Span { word, end: end as u32 }));
                    start = end;
                }
            },
        );
        Self::push(spans, Known::new(source.squares), free)
    }

    /// Copies the placements that lack a central diagonal.
    pub fn copy_without<'b, V: Vector>(
        &self,
        bit: usize,
        free: &mut &'b mut [u32],
    ) -> Option<Runs<'b>>
    where
        'a: 'b,
    {
        let out = free.get_mut(..room(self.len()))?;
        let (codes, diagonal) = (&*self.codes, self.known.squares.diagonal::<V>(bit));
        let mut spans = self.spans.clone();
        let kept_spans = &mut spans[..];
        let runs = V::enter(
            #[inline(always)]
            move || {
                let (mut start, mut kept, mut runs, mut out) = (0, 0, 0, [out]);
                for place in 0..kept_spans.len() {
                    let Span { word, end } = kept_spans[place];
                    let before = kept;
                    kept = copy_chosen(
                        [codes],
                        start..end as usize,
                        &mut out,
                        kept,
                        #[inline(always)]
                        |codes: &mut [V; 1]| {
                            diagonal.clashes(codes).zeros() & !(codes[0] ^ V::splat(NULL)).zeros()
                        },
                    );
                    kept = pad(out[0], kept);
                    kept_spans[runs] = Span { word, end: kept as u32 };
                    runs += usize::from(kept > before);
                    start = end as usize;
                }
                runs
            },
        );
        spans.truncate(runs);
        Runs::push(spans, self.known.without(bit), free)
    }

    /// Moves out as many whole groups as it can of the placements that take a central diagonal.
    pub fn move_with<'b, V: Vector>(
        &mut self,
        bit: usize,
        free: &mut &'b mut [u32],
    ) -> Option<Runs<'b>>
    where
        'a: 'b,
    {
        let (going, staying) = free.get_mut(..2 * room(self.len()))?.split_at_mut(room(self.len()));
        let diagonal = self.known.squares.diagonal::<V>(bit);
        let mut spans = self.spans.clone();
        let (codes, go_spans, stay_spans) = (&mut *self.codes, &mut spans[..], &mut self.spans[..]);
        let (go_runs, stay_runs) = V::enter(
            #[inline(always)]
            move || {
                let (mut codes, mut going, mut staying) = ([codes], [going], [staying]);
                let (mut start, mut gone, mut go_runs, mut stay_runs) = (0, 0, 0, 0);
                for place in 0..stay_spans.len() {
                    let Span { word, end } = stay_spans[place];
                    let (end, before) = (end as usize, gone);
                    let takers = part(
                        &mut codes,
                        start..end,
                        &mut going,
                        Some(&mut staying),
                        gone,
                        #[inline(always)]
                        |codes: &mut [V; 1]| {
                            !diagonal.clashes(codes).zeros() | (codes[0] ^ V::splat(NULL)).zeros()
                        },
                    );
                    // Those that fill no group come back.
                    gone = takers - takers % GROUP;
                    staying[0][end - takers..][..GROUP].copy_from_slice(&going[0][gone..][..GROUP]);
                    go_spans[go_runs] = Span { word, end: gone as u32 };
                    stay_spans[stay_runs] = Span { word, end: (end - gone) as u32 };
                    go_runs += usize::from(gone > before);
                    stay_runs += usize::from(end - gone > start - before);
                    start = end;
                }
                // Copying these back frees their room for the levels below.
                codes[0][..start - gone].copy_from_slice(&staying[0][..start - gone]);
                (go_runs, stay_runs)
            },
        );
        spans.truncate(go_runs);
        self.spans.truncate(stay_runs);
        Runs::push(spans, self.known, free)
    }

    /// Appends the placements of `other` from `start` on, for which there must be room.
    pub fn append(&mut self, other: &Runs, start: usize) {
        let len = self.len();
        self.codes[len..][..other.len() - start].copy_from_slice(&other.codes[start..other.len()]);
        let first = other.spans.partition_point(|span| span.end as usize <= start);
        let moved = |span: &Span| Span { end: span.end + len as u32 - start as u32, ..*span };
        self.spans.extend(other.spans[first..].iter().map(moved));
    }

    /// Pads the last run to a multiple of `block`, for which there must be room.
    pub fn pad(&mut self, block: usize) {
        let len = self.len();
        let end = len.next_multiple_of(block);
        self.codes[len..end].fill(NULL);
        self.spans.last_mut().into_iter().for_each(|last| last.end = end as u32);
    }
}

/// Fills the last group of so many codes, and returns their new length.
#[inline(always)]
fn pad(codes: &mut [u32], len: usize) -> usize {
    codes[len..][..GROUP].fill(NULL);
    len.next_multiple_of(GROUP)
}

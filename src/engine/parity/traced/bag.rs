//! A *bag* has the placements of many words, with no runs. Bags are kept as a stack.

use crate::engine::parity::block::Known;
use crate::engine::parity::code::CODE_WORDS;
use crate::engine::parity::memory::Halt;
use crate::engine::parity::shares::{Shares, shares};
use crate::engine::parity::sorting::{copy_chosen, part};
use crate::engine::parity::source::Source;
use crate::runtime::stop::{Cancel, Cancelled};
use crate::simd::{MAX_LANES, Vector};

/// Above a code's last row is the placement's *tag*: its word's place in the source.
pub const TAG_SHIFT: u32 = 16;

type Arrays<'a> = [&'a mut [u32]; CODE_WORDS];

pub struct Bag<'a> {
    /// Each has room for a vector past the last placement.
    arrays: Arrays<'a>,
    len: usize,
    pub known: Known<'a>,
    /// What one more in a tag adds to the number of a cell.
    pub step: u32,
}

impl Bag<'_> {
    pub fn len(&self) -> usize {
        self.len
    }

    /// With a vector of anything at the end of each.
    #[inline(always)]
    pub fn padded(&self) -> [&[u32]; CODE_WORDS] {
        self.arrays.each_ref().map(|array| &array[..self.len + MAX_LANES])
    }

    pub fn shares<V: Vector>(&self) -> Shares {
        shares::<V>(&self.padded().map(|array| &array[..self.len]), self.known.squares)
    }
}

/// The room above the bags that are in use.
pub struct Stack<'a>(Arrays<'a>);

impl<'a> Stack<'a> {
    pub fn new(words: &'a mut [u32]) -> Self {
        let each = words.len() / CODE_WORDS / MAX_LANES * MAX_LANES;
        let (first, second) = words.split_at_mut(each);
        Self([first, &mut second[..each]])
    }

    /// Whatever is put on this is gone when it is dropped.
    pub fn top(&mut self) -> Stack<'_> {
        Stack(self.0.each_mut().map(|array| &mut **array))
    }

    fn room(&mut self, len: usize) -> Result<Arrays<'_>, Halt> {
        if self.0[0].len() < len + 2 * MAX_LANES {
            return Err(Halt::NoRoom);
        }
        Ok(self.top().0)
    }

    /// The first placements of the room become a bag.
    fn push(&mut self, len: usize, known: Known<'a>, step: u32) -> Bag<'a> {
        let padded = len.next_multiple_of(MAX_LANES) + MAX_LANES;
        let arrays =
            self.0.each_mut().map(|array| array.split_off_mut(..padded).expect("there was room"));
        Bag { arrays, len, known, step }
    }

    pub fn pour<V: Vector>(
        &mut self,
        source: Source<'a>,
        step: u32,
        cancel: &Cancel,
    ) -> Result<Bag<'a>, Halt> {
        let [low, high] = self.room(source.len())?;
        V::enter(
            #[inline(always)]
            move || {
                let mut len = 0;
                for (tag, numbered @ &(_, word)) in (0..).zip(source.words) {
                    source.write_run::<V>(word, 0, 0, &mut low[len..]);
                    source.write_run::<V>(word, 1, tag << TAG_SHIFT, &mut high[len..]);
                    len += source.len_of(numbered);
                    cancel.check()?;
                }
                Ok::<(), Cancelled>(())
            },
        )?;
        Ok(self.push(source.len(), Known::new(source.squares), step))
    }

    /// Copies the placements that lack a central diagonal.
    pub fn copy_without<'b: 'a, V: Vector>(
        &mut self,
        from: &Bag<'b>,
        bit: usize,
    ) -> Result<Bag<'a>, Halt> {
        let (mut to, diagonal) = (self.room(from.len)?, from.known.squares.diagonal::<V>(bit));
        let (codes, len) = (from.padded(), from.len);
        let len = V::enter(
            #[inline(always)]
            move || {
                copy_chosen(
                    codes,
                    0..len,
                    &mut to,
                    0,
                    #[inline(always)]
                    |codes: &mut [V; _]| diagonal.clashes(codes).zeros(),
                )
            },
        );
        Ok(self.push(len, from.known.without(bit), from.step))
    }

    /// Moves out the placements that take a central diagonal, in a multiple of `group`.
    pub fn move_with<'b: 'a, V: Vector>(
        &mut self,
        from: &mut Bag<'b>,
        bit: usize,
        group: usize,
    ) -> Result<Bag<'a>, Halt> {
        let (mut to, diagonal, len, known) =
            (self.room(from.len)?, from.known.squares.diagonal::<V>(bit), from.len, from.known);
        let mut codes = from.arrays.each_mut().map(|array| &mut **array);
        let takers = V::enter(
            #[inline(always)]
            move || {
                part(
                    &mut codes,
                    0..len,
                    &mut to,
                    None,
                    0,
                    #[inline(always)]
                    |codes: &mut [V; _]| !diagonal.clashes(codes).zeros(),
                )
            },
        );
        let gone = takers - takers % group;
        for (staying, going) in from.arrays.iter_mut().zip(&self.0) {
            staying[len - takers..len - gone].copy_from_slice(&going[gone..takers]);
        }
        from.len -= gone;
        if gone == takers {
            from.known = known.without(bit);
        }
        Ok(self.push(gone, known, from.step))
    }
}

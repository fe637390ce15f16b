//! Cuts a join whose copies won't fit in memory into *portions* of each side's words.

use super::layout::{HELD, STREAMED};
use super::memory::Halt;
use super::source::Source;

/// Beyond this the lists leave so little room that it is quicker to cut the tile.
const MOST_JOINS: usize = 24;

/// Another held portion makes the sieve shallower, and costs as much as so many streamed ones.
const HELD_COST: usize = 8;

/// For each side, if the sides need so many words of memory when they are whole.
pub fn how_many(needs: [usize; 2], free: usize) -> Result<[usize; 2], Halt> {
    let with_held = |held: usize| {
        let room = free.checked_sub(needs[HELD] / held).filter(|&room| room > 0)?;
        Some([held, needs[STREAMED].div_ceil(room).max(1)])
    };
    let fitting = (1..=MOST_JOINS).filter_map(with_held);
    let few = fitting.filter(|&[held, streamed]| held.saturating_mul(streamed) <= MOST_JOINS);
    few.min_by_key(|[held, streamed]| HELD_COST * held + streamed).ok_or(Halt::NoRoom)
}

/// Portions of about equal length, and none empty. Neighbouring words stay together: they share
/// diagonals, which helps the sieve, and cache lines of the table.
pub fn cut(source: Source, portions: usize) -> Vec<Source> {
    let len = |word| source.len_of(word) + 1;
    let (mut cut, mut words) = (Vec::new(), source.words);
    for left in (2..=portions).rev() {
        let mut room = words.iter().map(len).sum::<usize>() / left;
        let is_last = |word| {
            room = room.saturating_sub(len(word));
            room == 0
        };
        cut.extend(words.iter().position(is_last).and_then(|last| words.split_off(..=last)));
    }
    cut.extend(Some(words).filter(|rest| !rest.is_empty()));
    cut.into_iter().map(|words| Source { words, ..source }).collect()
}

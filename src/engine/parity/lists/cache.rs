//! Supplies the join with lists, and caches those of a small board. On a small board the same rows
//! come back again and again, and building a list takes about as long as joining it.

use super::builder::Builder;
use super::code::{CodeRows, TakenDiagonals};
use super::list::{PADDING, RunIndex, RunList};
use crate::board::sets::subsets;
use crate::engine::parity::memory::{Halt, Scratch};
use crate::runtime::stop::Cancel;
use crate::simd::Vector;
use std::collections::HashMap;

/// Lists are cached only if a side has at most this many columns. On a wider board, building a list
/// takes little time compared with joining it.
const MOST_LINES: usize = 12;
/// A list is cached only if its number of rows, plus the side's number of columns, is at most this.
/// A longer list takes little time to build compared with joining it.
const MOST_LINES_AND_ROWS: usize = 18;

/// The cached placements for rows that are spaced in one way. Only those that use the side's first
/// column are stored. Any other placement is one of these, moved to the right.
struct StoredList {
    padded_codes: Vec<u32>,
    /// Where the placements of each word (a set of columns) start and end. A stored word always has
    /// its lowest bit set, so the index is the word divided by two.
    runs: Vec<[u32; 2]>,
}

pub struct ListCache<'a> {
    builder: Builder<'a>,
    /// The number of columns on the wider side. A cached list has this many, so that it can serve
    /// both sides.
    width: usize,
    by_pattern: HashMap<u32, StoredList>,
    bytes_left: usize,
}

impl<'a> ListCache<'a> {
    pub fn new(width: usize, bytes: usize, cancel: &'a Cancel) -> Self {
        let bytes_left = if width <= MOST_LINES { bytes } else { 0 };
        Self { builder: Builder::new(cancel), width, by_pattern: HashMap::new(), bytes_left }
    }

    /// Lists the placements on `rows` that avoid the `taken` diagonals, for each column set in
    /// `words` in turn. They are copied from the cache if possible, and otherwise built.
    pub fn list<'b, V: Vector>(
        &mut self,
        rows: CodeRows,
        words: &[u32],
        taken: TakenDiagonals,
        scratch: &mut Scratch<'b>,
    ) -> Result<RunList<'b>, Halt> {
        if taken == TakenDiagonals::default()
            && rows.len() > 0
            && self.width + rows.len() <= MOST_LINES_AND_ROWS
        {
            let pattern = rows.pattern();
            if self.bytes_left > 0 && !self.by_pattern.contains_key(&pattern) {
                match self.store::<V>(rows.with_width(self.width), scratch.rest()) {
                    // There may still be room to build just the words that are asked for.
                    Err(Halt::NoRoom) => self.bytes_left = 0,
                    stored => stored?,
                }
            }
            if let Some(stored) = self.by_pattern.get(&pattern) {
                return stored.copy_runs::<V>(rows, words, scratch);
            }
        }
        self.builder.build::<V>(rows, words, taken, scratch)
    }

    fn store<V: Vector>(&mut self, rows: CodeRows, mut scratch: Scratch) -> Result<(), Halt> {
        let words: Vec<u32> =
            subsets(self.width - 1, rows.len() - 1).map(|rest| 2 * rest + 1).collect();
        let list =
            self.builder.build::<V>(rows, &words, TakenDiagonals::default(), &mut scratch)?;
        let mut runs = vec![[0; 2]; 1 << (self.width - 1)];
        for run in 0..list.runs {
            runs[list.keys[run] as usize / 2] = [list.starts[run], list.starts[run + 1]];
        }
        let padded_codes = list.placements.padded_codes[..list.placements.len + PADDING].to_vec();
        self.bytes_left =
            self.bytes_left.saturating_sub(size_of_val(&padded_codes[..]) + size_of_val(&runs[..]));
        self.by_pattern.insert(rows.pattern(), StoredList { padded_codes, runs });
        Ok(())
    }
}

impl StoredList {
    fn copy_runs<'b, V: Vector>(
        &self,
        rows: CodeRows,
        words: &[u32],
        scratch: &mut Scratch<'b>,
    ) -> Result<RunList<'b>, Halt> {
        let index = RunIndex::new(words.len(), scratch)?;
        let copy = scratch.unused();
        let index = V::enter(
            #[inline(always)]
            move || {
                let (mut index, mut len) = (index, 0);
                for &word in words {
                    let lines_moved = word.trailing_zeros();
                    let [start, end] = self.runs[(word >> lines_moved) as usize / 2];
                    let (from, run_len) =
                        (&self.padded_codes[start as usize..], (end - start) as usize);
                    let to = copy.get_mut(len..len + run_len + PADDING).ok_or(Halt::NoRoom)?;
                    let added = V::splat(lines_moved * rows.one_line_right());
                    // Copying two vectors at a time makes the loop's length easier to predict.
                    for step in (0..run_len).step_by(2 * V::LANES) {
                        let (from, to) =
                            (&from[step..][..2 * V::LANES], &mut to[step..][..2 * V::LANES]);
                        V::read(from).wrapping_add(added).write(to);
                        V::read(&from[V::LANES..]).wrapping_add(added).write(&mut to[V::LANES..]);
                    }
                    len += run_len;
                    index.end_run(word, len);
                }
                Ok::<_, Halt>(index)
            },
        )?;
        index.into_list(rows, scratch)
    }
}

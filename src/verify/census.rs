//! Checks that right solutions are all the solutions, once each.

use crate::board::{Puzzle, Solution, Square, fingerprint, symmetry};
use crate::engine::sink::Kept;
use crate::read::solutions::Notation;
use crate::runner::Query;
use crate::runner::Runner;
use anyhow::{Result, ensure};
use std::collections::BTreeMap;

pub enum Gap {
    Repeated { line: u64, first_line: u64 },
    Missing(Vec<u32>),
}

/// The numbers are for partial credit.
#[derive(Default)]
pub struct Gaps {
    pub first: Option<Gap>,
    pub repeated: Option<u64>,
    pub missing: Option<u64>,
}

/// A larger puzzle may have too many solutions to count, so this many missing ones go unreported.
const SMALL_SIZE: usize = 16;
const MOST_MISSING: u64 = 100_000;

pub struct Census<'a> {
    puzzle: &'a Puzzle,
    unique: bool,
    /// Each solution's key, and its line.
    found: BTreeMap<Notation, Vec<(Key, u64)>>,
}

/// A fingerprint, in words that need no padding beside the line.
type Key = [u64; 2];

fn key(solution: &Solution) -> Key {
    let fingerprint = fingerprint(solution);
    [(fingerprint >> 64) as u64, fingerprint as u64]
}

impl<'a> Census<'a> {
    pub fn new(puzzle: &'a Puzzle, unique: bool) -> Self {
        Self { puzzle, unique, found: BTreeMap::new() }
    }

    /// `queens` is a solution, in the order of its rows.
    pub fn add(&mut self, queens: &[Square], notation: Notation, line: u64) {
        let solution: Vec<u32> = queens.iter().map(|queen| queen.column).collect();
        let key = if self.unique { key(&symmetry::least_image(&solution)) } else { key(&solution) };
        self.found.entry(notation).or_default().push((key, line));
    }

    /// Also gives the number of boards. A file may show solutions in several notations, each
    /// perhaps turned in its own way. The one with the most counts, and none may have repeats. The
    /// first gap is sought only if it `is_decisive` for the verdict.
    pub fn gaps(
        self,
        is_decisive: bool,
        counts_missing: bool,
        runner: &Runner,
    ) -> Result<(u64, Gaps)> {
        let Self { puzzle, unique, found } = self;
        let mut ways: Vec<_> = found.into_values().collect();
        ways.iter_mut().for_each(|way| way.sort_unstable());
        let repeats =
            ways.iter().flat_map(|way| way.windows(2)).filter(|pair| pair[0].0 == pair[1].0);
        let (repeated, first_repeat) =
            (repeats.clone().count() as u64, repeats.map(|pair| (pair[1].1, pair[0].1)).min());
        ways.iter_mut().for_each(|way| way.dedup_by_key(|(key, _)| *key));
        ways.sort_by_key(|way| std::cmp::Reverse(way.len()));
        let distinct = ways.first().map_or(0, Vec::len) as u64;

        let query = |limit| Query { unique, limit, ..Query::all(puzzle) };
        // It stops at the first, so it never lists more than the file does.
        let first_missing = |ways: &[Vec<(Key, u64)>]| -> Result<_> {
            let is_missing = |solution: &Solution| {
                let key = key(solution);
                ways.iter().all(|way| way.binary_search_by_key(&key, |&(key, _)| key).is_err())
            };
            let (mut first, empty) = (None, Kept { test: is_missing, solutions: Vec::new() });
            runner.list(query(Some(1)), empty, |mut missing| {
                first = missing.solutions.pop();
                Ok(())
            })?;
            Ok(first)
        };
        let mut first = first_repeat.map(|(line, first_line)| Gap::Repeated { line, first_line });
        if is_decisive && first.is_none() {
            first = first_missing(&ways)?.map(Gap::Missing);
            ensure!(
                first.is_some() || ways.len() < 2 || first_missing(&ways[..1])?.is_none(),
                "no one notation has every solution, and the others may show the same ones turned; print them all in one"
            );
        }
        let limit = (puzzle.size() > SMALL_SIZE).then_some(distinct + MOST_MISSING);
        let total = match counts_missing {
            true if is_decisive && first.is_none() => Some(distinct),
            true => Some(runner.count(query(limit), |_| Ok(()))?.solutions as u64)
                .filter(|&total| Some(total) != limit),
            false => None,
        };
        Ok((
            distinct + repeated,
            Gaps { first, repeated: Some(repeated), missing: total.map(|total| total - distinct) },
        ))
    }
}

//! Checks that right solutions are all the solutions, once each.

use crate::board::{Puzzle, Solution, Square, fingerprint, symmetry};
use crate::engine::Resources;
use crate::engine::sink::Kept;
use crate::read::solutions::Notation;
use crate::solve::{Goal, Question, Search, choose};
use anyhow::Result;
use std::collections::BTreeMap;

pub enum Gap {
    Repeated { line: u64, first_line: u64 },
    Missing(Vec<u32>),
}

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

    /// A file may show all of its solutions in several ways, each perhaps turned in its own way.
    /// Keeps one of those, and returns how many boards the others had.
    pub fn drop_second_ways(&mut self) -> u64 {
        self.found.values_mut().for_each(|found| found.sort_unstable());
        let mut ways = self.found.values().map(|found| found.iter().map(|(key, _)| key));
        let Some(first) = ways.next().filter(|first| ways.all(|way| way.eq(first.clone()))) else {
            return 0;
        };
        let dropped = first.len() * (self.found.len() - 1);
        self.found = self.found.pop_first().into_iter().collect();
        dropped as u64
    }

    /// Names a solution that is repeated or missing. The search stops at the first that is
    /// missing, so it never lists more than the file does.
    pub fn first_gap(self, resources: Resources) -> Result<Option<Gap>> {
        let Self { puzzle, unique, found } = self;
        let mut ways = found.into_values();
        let mut found = ways.next().unwrap_or_default();
        found.extend(ways.flatten());
        found.sort_unstable();
        let repeats = found.windows(2).filter(|pair| pair[0].0 == pair[1].0);
        if let Some((line, first_line)) = repeats.map(|pair| (pair[1].1, pair[0].1)).min() {
            return Ok(Some(Gap::Repeated { line, first_line }));
        }
        let limit = Some(1);
        let engine =
            choose(Question { goal: Goal::List, puzzle, unique, limit, engine: None, plan: None })
                .engine();
        let is_missing = |solution: &Solution| {
            found.binary_search_by_key(&key(solution), |&(key, _)| key).is_err()
        };
        let mut gap = None;
        let empty = Kept { test: is_missing, solutions: Vec::new() };
        Search { puzzle, unique, limit, engine }.run(resources, empty, |mut missing| {
            gap = missing.solutions.pop().map(Gap::Missing);
            Ok(())
        })?;
        Ok(gap)
    }
}

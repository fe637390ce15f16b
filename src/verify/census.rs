//! Checks that right solutions are all the solutions, once each.

use crate::board::{Puzzle, Solution, Square, fingerprint, symmetry};
use crate::search::{Batch, Method, Resources, Search, Sink};
use anyhow::Result;
use std::ops::ControlFlow;

pub struct Census<'a> {
    puzzle: &'a Puzzle,
    unique: bool,
    /// Each solution's key, and its line.
    found: Vec<(Key, u64)>,
}

/// A fingerprint, in words that need no padding beside the line.
type Key = [u64; 2];

fn key(solution: &Solution) -> Key {
    let fingerprint = fingerprint(solution);
    [(fingerprint >> 64) as u64, fingerprint as u64]
}

impl<'a> Census<'a> {
    pub fn new(puzzle: &'a Puzzle, unique: bool) -> Self {
        Self { puzzle, unique, found: Vec::new() }
    }

    /// `queens` is a solution, in the order of its rows.
    pub fn add(&mut self, queens: &[Square], line: u64) {
        let solution: Vec<u32> = queens.iter().map(|queen| queen.column).collect();
        let key = if self.unique { key(&symmetry::least_image(&solution)) } else { key(&solution) };
        self.found.push((key, line));
    }

    /// Names a solution that is repeated or missing. The search stops at the first that is
    /// missing, so it never lists more than the file does.
    pub fn first_gap(mut self, resources: Resources) -> Result<Option<String>> {
        self.found.sort_unstable();
        let repeats = self.found.windows(2).filter(|pair| pair[0].0 == pair[1].0);
        if let Some((again, first)) = repeats.map(|pair| (pair[1].1, pair[0].1)).min() {
            let turned = if self.unique { ", rotated or reflected if need be" } else { "" };
            return Ok(Some(format!(
                "line {again}: it repeats the solution on line {first}{turned}"
            )));
        }
        let name_if_missing = |solution: &Solution, out: &mut Vec<u8>| {
            if self.found.binary_search_by_key(&key(solution), |&(key, _)| key).is_err() {
                out.extend(crate::display::columns(solution, 1).bytes());
            }
        };
        let mut missing = None;
        let consume = &mut |batch: Batch| {
            missing = batch
                .iter()
                .find(|name| !name.is_empty())
                .map(|name| String::from_utf8_lossy(name).into_owned());
            if missing.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let search = Search {
            puzzle: self.puzzle.clone(),
            unique: self.unique,
            method: Method::best_for(self.puzzle),
        };
        search.run(resources, &mut Sink { encode: &name_if_missing, consume })?;
        let class = if self.unique { "the class of " } else { "" };
        Ok(missing
            .map(|columns| format!("{class}the solution {columns} (columns from 1) is missing")))
    }
}

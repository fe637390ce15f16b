//! Checks that a file's right boards are all the solutions, once each.
//!
//! A file may show each solution in several ways, such as a list and then a picture, and one way may
//! be the other's transpose. So each way is counted by itself. None may have a repeat, and one must
//! have every solution.

use super::Finding;
use super::survey::{Boards, Fact, Shared};
use crate::board::{Puzzle, Solution, Square, fingerprint, symmetry};
use crate::engine::sink::Kept;
use crate::read::numbers::has_repeat;
use crate::read::solutions::{Claim, Form, Notation};
use crate::runner::{Query, Runner};
use anyhow::{Result, ensure};
use std::collections::BTreeMap;

/// The solutions of any puzzle up to this size can be counted in about a second.
const SMALL_SIZE: usize = 16;
/// A limit on the work for a file that lacks many solutions. Missing solutions are not listed
/// beyond this many. For a puzzle larger than [`SMALL_SIZE`], they are not counted beyond it
/// either.
pub const MOST_MISSING: u64 = 100_000;

/// A solution's fingerprint, as two halves. It is stored with a line number, and a `u128` would pad
/// that pair from 24 bytes to 32.
type Key = [u64; 2];

/// The solutions that a file writes in one notation, each with its line number.
type Entries = Vec<(Key, u64)>;

fn key(solution: &Solution) -> Key {
    let fingerprint = fingerprint(solution);
    [(fingerprint >> 64) as u64, fingerprint as u64]
}

/// Collects the solutions while the file is read.
pub struct Census<'a> {
    query: Query<'a>,
    /// The solutions, grouped by the *way* that they are written, since a file may show each
    /// solution twice. A way is a notation, and for a picture also the symbols that it uses.
    by_way: BTreeMap<(Notation, Option<Form>), Entries>,
}

impl<'a> Census<'a> {
    pub fn new(puzzle: &'a Puzzle, is_by_class: bool) -> Self {
        Self { query: Query { unique: is_by_class, ..Query::all(puzzle) }, by_way: BTreeMap::new() }
    }

    /// Adds a board that is a solution. Its queens must be sorted by row.
    pub fn add(&mut self, claim: &Claim) {
        let solution: Vec<u32> = claim.queens.iter().map(|queen| queen.column).collect();
        let key =
            if self.query.unique { key(&symmetry::least_image(&solution)) } else { key(&solution) };
        let way = (claim.notation, (claim.notation == Notation::Picture).then_some(claim.form));
        self.by_way.entry(way).or_default().push((key, claim.place.line));
    }

    pub fn close(self) -> Roll<'a> {
        let (mut ways, mut pictures) = (Vec::new(), Vec::new());
        for ((notation, _), entries) in self.by_way {
            if notation == Notation::Picture { &mut pictures } else { &mut ways }.push(entries);
        }
        // Pictures in different symbols are different ways only if they show some solution twice.
        if pictures.len() > 1 && !has_repeat(pictures.iter().flatten().map(|&(key, _)| key)) {
            pictures = vec![pictures.concat()];
        }
        ways.extend(pictures);
        ways.iter_mut().for_each(|way| way.sort_unstable());
        let repeats =
            ways.iter().flat_map(|way| way.windows(2)).filter(|pair| pair[0].0 == pair[1].0);
        let repeated = repeats.clone().count() as u64;
        let first_repeat = repeats.map(|pair| (pair[1].1, pair[0].1)).min();
        ways.iter_mut().for_each(|way| way.dedup_by_key(|(key, _)| *key));
        ways.sort_by_key(|way| std::cmp::Reverse(way.len()));
        let distinct = ways.first().map_or(0, Vec::len) as u64;
        Roll { query: self.query, ways, distinct, repeated, first_repeat }
    }
}

/// The solutions of a file that has been read, sorted so that they can be looked up.
pub struct Roll<'a> {
    query: Query<'a>,
    /// The solutions, grouped by the way that they are written. The largest group comes first.
    ways: Vec<Entries>,
    /// The number of different solutions in the largest group of `ways`.
    pub distinct: u64,
    pub repeated: u64,
    /// The line of the first repeat, and the line of the solution that it repeats.
    first_repeat: Option<(u64, u64)>,
}

impl Roll<'_> {
    /// The first repeat, or else the first missing solution.
    pub fn first_gap(&self, runner: &Runner) -> Result<Option<Finding>> {
        if let Some((line, first_line)) = self.first_repeat {
            return Ok(Some(Finding::Repeated { line, first_line }));
        } else if let Some(solution) = self.first_missing_from(&self.ways, runner)? {
            return Ok(Some(Finding::Missing(solution)));
        }
        ensure!(
            self.ways.len() < 2 || self.first_missing_from(&self.ways[..1], runner)?.is_none(),
            "no one notation has every solution, and the others may show the same ones turned; print them all in one"
        );
        Ok(None)
    }

    pub fn is_quick_to_count(&self) -> bool {
        self.query.puzzle.size() <= SMALL_SIZE
    }

    /// The number of missing solutions, or `None` if a large puzzle lacks too many to count.
    pub fn count_missing(&self, runner: &Runner) -> Result<Option<u64>> {
        let limit = (!self.is_quick_to_count()).then_some(self.distinct + MOST_MISSING);
        let total = runner.count(Query { limit, ..self.query }, |_| Ok(()))?.solutions as u64;
        Ok((Some(total) != limit).then(|| total - self.distinct))
    }

    /// If the file is to have one solution of each class, the number of solutions in all the classes.
    pub fn total_of_all_classes(&self, runner: &Runner) -> Result<Option<u64>> {
        let count =
            || Ok(runner.count(Query::all(self.query.puzzle), |_| Ok(()))?.solutions as u64);
        self.query.unique.then(count).transpose()
    }

    /// Picks the most useful fact to report about a file's repeated and missing solutions. `wrong`
    /// is the number of its boards that are not solutions.
    pub fn fact(&self, wrong: u64, missing: Option<u64>, runner: &Runner) -> Result<Option<Fact>> {
        let are_all_the_same =
            wrong == 0 && self.distinct == 1 && self.repeated > 0 && self.ways.len() == 1;
        Ok(match missing {
            _ if are_all_the_same && !self.query.unique => {
                Some(Fact::Boards(Boards::All(1 + self.repeated), Shared::AllQueens))
            }
            Some(0) => (self.repeated > 0).then_some(Fact::Repeats(self.repeated)),
            Some(missing @ 2..=MOST_MISSING) if !self.query.unique => {
                Some(Fact::Missing(missing, self.queen_of_all_missing(runner)?))
            }
            missing => missing.map(|missing| Fact::Missing(missing, None)),
        })
    }

    /// A square on which all the missing solutions have a queen, if the puzzle doesn't give it.
    fn queen_of_all_missing(&self, runner: &Runner) -> Result<Option<Square>> {
        let mut common: Option<Vec<Square>> = None;
        self.list_missing(&self.ways[..self.ways.len().min(1)], None, runner, |solution| {
            let queens =
                || (0..).zip(&solution).map(|(row, &column)| Square { row, column }).collect();
            common.get_or_insert_with(queens).retain(|queen| queen.is_in(&solution));
        })?;
        Ok(common.into_iter().flatten().find(|&queen| !self.query.puzzle.is_given(queen)))
    }

    /// Finds the first solution of the puzzle that is in none of these lists of the file's
    /// solutions. The search stops there, so it never goes through more solutions than the file
    /// has.
    fn first_missing_from(&self, ways: &[Entries], runner: &Runner) -> Result<Option<Vec<u32>>> {
        let mut first = None;
        self.list_missing(ways, Some(1), runner, |solution| first = Some(solution))?;
        Ok(first)
    }

    /// Calls `take` with each solution of the puzzle that is in none of these lists of the file's
    /// solutions, up to `limit`.
    fn list_missing(
        &self,
        ways: &[Entries],
        limit: Option<u64>,
        runner: &Runner,
        mut take: impl FnMut(Vec<u32>),
    ) -> Result<()> {
        let is_missing = |solution: &Solution| {
            let key = key(solution);
            ways.iter().all(|way| way.binary_search_by_key(&key, |&(key, _)| key).is_err())
        };
        let empty = Kept { test: is_missing, solutions: Vec::new() };
        runner.list(Query { limit, ..self.query }, empty, |missing| {
            missing.solutions.into_iter().for_each(&mut take);
            Ok(())
        })?;
        Ok(())
    }
}

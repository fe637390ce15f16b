//! Makes puzzles that have exactly one solution, and no spare clue.
//!
//! It takes a random solution, with every clue that is true of that solution. It then tries to drop
//! each clue, in a random order, and keeps the clue only if there would be a second solution
//! without it.

use crate::board::{Clues, Puzzle, Solution, Square};
use crate::runner::{Engine, Query, Runner, Search};
use crate::runtime::seed::shuffle;
use anyhow::Result;
use fastrand::Rng;
use std::collections::HashSet;

/// If this many random puzzles in a row are repeats, few new ones can be left. The setter then
/// lists all the puzzles instead.
const MOST_REPEATS: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClueKind {
    Queens,
    Blocks,
}

impl ClueKind {
    /// The largest size for this kind of clue. Above it, proving that a clue is spare can take
    /// minutes, or a worksheet has no room for the board.
    pub fn max_size(self) -> usize {
        match self {
            Self::Queens => 200,
            Self::Blocks => 30,
        }
    }

    fn is_true_of(self, clue: Square, solution: &Solution) -> bool {
        clue.is_in(solution) == (self == Self::Queens)
    }

    pub fn stated(self, size: usize, squares: &[Square]) -> Clues {
        match self {
            Self::Queens => Clues::with_queens(size, squares.to_vec()),
            Self::Blocks => Clues { size, blocked: squares.to_vec(), ..Clues::default() },
        }
    }
}

pub struct Exercise {
    /// The squares of the clues, sorted by row.
    pub clues: Vec<Square>,
    pub answer: Vec<u32>,
}

#[derive(Clone, Copy)]
pub struct Setter<'a> {
    pub size: usize,
    pub kind: ClueKind,
    pub runner: &'a Runner,
}

impl Setter<'_> {
    /// Hands different puzzles to `take`, and returns their number. That is `wanted`, unless the
    /// size has fewer.
    pub fn set(
        self,
        wanted: usize,
        rng: &mut Rng,
        mut take: impl FnMut(&Exercise) -> Result<()>,
    ) -> Result<usize> {
        let (mut seen, mut repeats) = (HashSet::new(), 0);
        while seen.len() < wanted && repeats < MOST_REPEATS {
            let Some(exercise) = self.draw(rng)? else { return Ok(0) };
            repeats += 1;
            if seen.insert(exercise.clues.clone()) {
                repeats = 0;
                take(&exercise)?;
            }
        }
        let mut rest = if seen.len() < wanted { self.all()? } else { Vec::new() };
        rest.retain(|exercise| !seen.contains(&exercise.clues));
        shuffle(&mut rest, rng);
        rest.truncate(wanted - seen.len());
        rest.iter().try_for_each(take).map(|()| seen.len() + rest.len())
    }

    fn draw(self, rng: &mut Rng) -> Result<Option<Exercise>> {
        let (empty, random) = (Puzzle::empty(self.size), Search::Random { seed: rng.u64(..) });
        let query =
            Query { limit: Some(1), engine: Some(Engine::Search(random)), ..Query::all(&empty) };
        let Some(answer) = self.runner.solutions(query)?.pop() else { return Ok(None) };
        let mut clues = self.true_of(&answer);
        shuffle(&mut clues, rng);
        for place in (0..clues.len()).rev() {
            let clue = clues.swap_remove(place);
            if self.can_be_false(clue, &clues)? {
                clues.push(clue);
            }
        }
        clues.sort_unstable();
        Ok(Some(Exercise { clues, answer }))
    }

    fn true_of(self, answer: &Solution) -> Vec<Square> {
        Square::all(self.size).filter(|&clue| self.kind.is_true_of(clue, answer)).collect()
    }

    /// Whether some solution satisfies the `others` but not this clue. If so, the clue is needed.
    fn can_be_false(self, clue: Square, others: &[Square]) -> Result<bool> {
        let mut clues = self.kind.stated(self.size, others);
        if self.kind == ClueKind::Queens {
            clues.blocked.push(clue)
        } else {
            clues.queens.push(clue)
        }
        let puzzle = &Puzzle::new(clues)?;
        let query = Query { limit: Some(1), ..Query::all(puzzle) };
        Ok(!self.runner.solutions(query)?.is_empty())
    }

    /// Lists every puzzle of this size. That is only practical for a small board.
    fn all(self) -> Result<Vec<Exercise>> {
        let solutions = self.runner.solutions(Query::all(&Puzzle::empty(self.size)))?;
        let mut all = Vec::new();
        for answer in &solutions {
            let mut found = |clues: &[Square]| {
                all.push(Exercise { clues: clues.to_vec(), answer: answer.clone() })
            };
            let rivals: Vec<&Solution> =
                solutions.iter().filter(|&it| it != answer).map(Vec::as_slice).collect();
            self.extend(&mut Vec::new(), self.true_of(answer), &rivals, &mut found);
        }
        all.iter_mut().for_each(|exercise| exercise.clues.sort_unstable());
        Ok(all)
    }

    /// Finds each way to add `unused` clues to `clues` so that no clue is spare, and all the
    /// `rivals` are ruled out. The rivals are the board's other solutions.
    fn extend(
        self,
        clues: &mut Vec<Square>,
        mut unused: Vec<Square>,
        rivals: &[&Solution],
        found: &mut impl FnMut(&[Square]),
    ) {
        let against = |rival| clues.iter().filter(move |&&clue| !self.kind.is_true_of(clue, rival));
        if !clues.iter().all(|clue| rivals.iter().any(|&rival| against(rival).eq([clue]))) {
            return;
        }
        let Some(&rival) = rivals.iter().find(|&&rival| against(rival).next().is_none()) else {
            return found(clues);
        };
        while let Some(place) = unused.iter().position(|&clue| !self.kind.is_true_of(clue, rival)) {
            clues.push(unused.remove(place));
            self.extend(clues, unused.clone(), rivals, found);
            clues.pop();
        }
    }
}

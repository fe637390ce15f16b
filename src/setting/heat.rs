//! Computes a heat map, which is the number of solutions that have a queen on each square.
//!
//! Usually it lists the solutions once. If they are very many, it runs a count for each square
//! instead. Both ways use whatever symmetry the puzzle has.

use crate::board::{Puzzle, Solution, Square, symmetry};
use crate::engine::completion;
use crate::engine::sink::Accumulator;
use crate::runner::{Engine, MAX_ORDERED_SIZE, Query, Runner, choose};
use anyhow::{Result, ensure};
use std::collections::HashMap;

/// From this size on, a board with few clues is quicker to count square by square than to list.
const LEAST_COUNTED_SIZE: usize = 19;
/// The most solutions to list above size 32. There a listing must remember each solution, and a
/// board with few clues has practically endless ones.
const MOST_REMEMBERED: u64 = 1_000_000;
/// The amount that one solution adds to each of its queens' squares. Every number from 1 to 8
/// divides it, so it can be shared evenly among a solution's symmetric images.
const WHOLE: u32 = 840;

#[derive(Debug, PartialEq, Eq)]
pub struct Heat {
    pub rows: Vec<Vec<u128>>,
}

impl Heat {
    pub fn of(puzzle: &Puzzle, runner: &Runner) -> Result<Self> {
        match choose::engine_to_count(Query::all(puzzle)) {
            Engine::Counter(_) if puzzle.size() >= LEAST_COUNTED_SIZE => {
                Self::counted(puzzle, runner)
            }
            Engine::Counter(_) => Self::listed(puzzle, Engine::BITS, runner),
            search => Self::listed(puzzle, search, runner),
        }
    }

    pub fn total(&self) -> u128 {
        self.rows[0].iter().sum()
    }

    pub fn at(&self, square: Square) -> u128 {
        self.rows[square.row as usize][square.column as usize]
    }

    fn from_fn(size: usize, count: impl Fn(Square) -> u128) -> Self {
        let row = |row| (0..size).map(|column| count(Square::new(row, column))).collect();
        Self { rows: (0..size).map(row).collect() }
    }

    /// Makes the heat map by listing solutions.
    ///
    /// Symmetry saves most of the work. Among a solution's images, only those whose top queen is
    /// furthest left are listed, and they share the weight of the whole class. So one puzzle is
    /// solved for each column of the top row. It blocks every square that a symmetry maps to an
    /// earlier square of that row.
    fn listed(puzzle: &Puzzle, engine: Engine, runner: &Runner) -> Result<Self> {
        let size = puzzle.size();
        if size > MAX_ORDERED_SIZE {
            // Listing up to the limit can take minutes, so a sample refuses the clear cases first.
            let path = runner.path.unwrap_or_else(|| engine.fastest_path());
            let is_loose = completion::has_far_more_solutions_than(MOST_REMEMBERED, puzzle, path);
            ensure!(!is_loose, too_many_solutions());
        }
        let images = if size <= MAX_ORDERED_SIZE { symmetry::of_puzzle(puzzle) } else { vec![0] };
        let images_of = |square| images.iter().map(move |&it| symmetry::image_of(square, it, size));
        let (mut parts, mut earlier) = (Vec::new(), Vec::new());
        if images.len() == 1 {
            parts.push((puzzle.clone(), Vec::new()));
        }
        for top in puzzle.allowed_in(0).filter(|_| images.len() > 1) {
            if !earlier.contains(&top) {
                parts.push((puzzle.with(&[top], &earlier)?, images_of(top).collect()));
                earlier.extend(images_of(top));
            }
        }

        let (mut weights, mut listed) = (vec![0u128; size * size], 0);
        for (stage, (part, tops)) in parts.iter().enumerate() {
            runner.meter().enter(stage, parts.len());
            let empty = Weights { tops, solutions: 0, squares: Vec::new() };
            runner.list(Query { engine: Some(engine), ..Query::all(part) }, empty, |found| {
                weights
                    .iter_mut()
                    .zip(found.squares)
                    .for_each(|(all, more)| *all += u128::from(more));
                listed += found.solutions as u64;
                ensure!(
                    size <= MAX_ORDERED_SIZE || listed <= MOST_REMEMBERED,
                    too_many_solutions()
                );
                Ok(())
            })?;
        }
        let weight = |square: Square| weights[square.row as usize * size + square.column as usize];
        Ok(Self::from_fn(size, |square| {
            images_of(square).map(weight).sum::<u128>() / u128::from(WHOLE)
        }))
    }

    /// Makes the heat map by counting the solutions through each square. Squares that are images of
    /// each other share one count. The last square of each row needs none, since it has the rest of
    /// the total.
    fn counted(puzzle: &Puzzle, runner: &Runner) -> Result<Self> {
        let (size, images) = (puzzle.size(), symmetry::of_puzzle(puzzle));
        let class = |square: Square| {
            images.iter().fold(square, |least, &it| least.min(symmetry::image_of(square, it, size)))
        };
        let classes = Square::all(size).filter(|&it| class(it) == it && puzzle.allows(it));
        let stages = classes.count() + 1;
        runner.meter().enter(0, stages);
        let count = |puzzle: &Puzzle| {
            runner.count(Query::all(puzzle), |_| Ok(())).map(|found| found.solutions)
        };
        let total = count(puzzle)?;
        let mut known: HashMap<Square, u128> = HashMap::new();
        for row in 0..size as u32 {
            let squares: Vec<Square> = puzzle.allowed_in(row).map(class).collect();
            while let Some(&next) = squares.iter().find(|it| !known.contains_key(it)) {
                runner.meter().enter(known.len() + 1, stages);
                let open = squares.iter().filter(|it| !known.contains_key(it));
                let solutions = if open.clone().all(|&it| it == next) {
                    (total - squares.iter().filter_map(|it| known.get(it)).sum::<u128>())
                        / open.count() as u128
                } else {
                    count(&puzzle.with(&[next], &[])?)?
                };
                known.insert(next, solutions);
            }
        }
        Ok(Self::from_fn(size, |square| known.get(&class(square)).copied().unwrap_or(0)))
    }
}

fn too_many_solutions() -> String {
    format!(
        "above size {MAX_ORDERED_SIZE}, a heat map takes {MOST_REMEMBERED} solutions at most; add more clues"
    )
}

/// Adds up the weights that some solutions put on each square.
#[derive(Clone)]
struct Weights<'a> {
    /// The squares that symmetries map to the top queen's square. If a solution has queens on k of
    /// them, it is listed in k of its images, so each gets 1 / k of the weight.
    tops: &'a [Square],
    solutions: usize,
    /// The weight on each square, row after row. The vector is empty until a solution is added.
    squares: Vec<u32>,
}

impl Accumulator for Weights<'_> {
    fn add(&mut self, solution: &Solution) {
        let size = solution.len();
        let weight =
            WHOLE / self.tops.iter().filter(|top| top.is_in(solution)).count().max(1) as u32;
        self.squares.resize(size * size, 0);
        for (row, &column) in solution.iter().enumerate() {
            self.squares[row * size + column as usize] += weight;
        }
        self.solutions += 1;
    }

    fn len(&self) -> usize {
        self.solutions
    }

    fn truncate(&mut self, solutions: usize) {
        assert_eq!(solutions, 0, "a heat map has no limit");
        self.solutions = 0;
        self.squares.clear();
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.squares[..])
    }

    /// The weights are handed over long before one of them could overflow.
    fn is_full(&self) -> bool {
        self.solutions >= 1 << 16
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runner::Search;
    use crate::simd::VectorPath;
    use crate::testing::{puzzles, reference, runner, seeded};
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(seeded(150))]

        #[test]
        fn both_ways_agree_with_the_grid(puzzle in puzzles(1..=9), image in 0..symmetry::IMAGES, is_empty in prop::bool::weighted(0.1)) {
            // A few blocked squares and their images make a symmetric puzzle.
            let size = puzzle.size();
            let turns = |square| std::iter::successors(Some(square), |&it| Some(symmetry::image_of(it, image, size))).take(4);
            let blocked: Vec<Square> = puzzle.blocked().take(if is_empty { 0 } else { 2 }).flat_map(turns).collect();
            let runner = &runner(2, VectorPath::fastest());
            for puzzle in [&Puzzle::empty(size).with(&[], &blocked).unwrap(), &puzzle] {
                let solutions = reference(puzzle);
                let expected = Heat::from_fn(size, |square| solutions.iter().filter(|it| square.is_in(it)).count() as u128);
                prop_assert_eq!(&Heat::counted(puzzle, runner).unwrap(), &expected);
                for engine in [Search::Bits, Search::Completion].map(Engine::Search) {
                    prop_assert_eq!(&Heat::listed(puzzle, engine, runner).unwrap(), &expected);
                }
            }
        }
    }
}

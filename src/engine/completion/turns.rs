//! Gives each kind of search its turn at a puzzle, and passes on every solution exactly once.

use super::network::Network;
use super::open::Open;
use super::pattern;
use super::pricing::{LAST_ROWS, Pricing, dive_cost};
use super::round::{Round, Task, TaskOutcome};
use super::tree::ExactSearch;
use crate::board::{Puzzle, fingerprint, symmetry};
use crate::engine::Resources;
use crate::engine::sink::{Accumulator, Sink};
use crate::runtime::seed;
use crate::runtime::seed::pick;
use crate::runtime::stop::{Flow, OrStop};
use fastrand::Rng;
use std::collections::HashSet;
use std::ops::ControlFlow::Continue;

/// Once the exhaustive search has met this many solutions, it finds them easily, and the other
/// searches stop.
const FLOWING: u64 = 1000;
/// If more than this many rows lack a given queen, local search finds solutions faster than
/// backtracking does.
const MANY_ROWS: usize = 64;
/// Local search keeps its turn for as long as at least one attempt in this many gives a new
/// solution.
const ATTEMPTS_PER_SOLUTION: usize = 4;
/// The most attempts in one round of local search, which doubles in size while it succeeds. This
/// many keep any machine busy.
const MAX_ATTEMPTS: usize = 1024;
/// A cap on the memory of one round of local search. Its attempts may have this many queens in all.
const MAX_QUEENS_PER_ROUND: usize = 1 << 24;
/// The fewest trades that an attempt at local search gets. A *trade* swaps the columns of two rows.
const LEAST_TRADES: usize = 4096;
/// The number of column swaps that an attempt at local search gets for each row to fill, on top of
/// [`LEAST_TRADES`]. That is more than enough to fill an empty board.
const TRADES_PER_ROW: usize = 16;
/// Sets how time is shared between two searches. Local search may swap columns once for every this
/// many queens that backtracking has placed.
const QUEENS_PER_TRADE: usize = 64;
/// A round has one task of random restarts for every this many tasks of the exhaustive search.
const RESTART_EVERY: usize = 16;
/// Converts between two measures of work. While local search tries one swap of columns, the proof
/// by prices can look at this many squares.
const SQUARES_PER_TRADE: u64 = 32;
/// The number of extra rounds that local search gets first, on a puzzle that has too many free
/// squares for a [`Network`]. Each of those rounds is also this many times as long.
const HUGE_ATTEMPTS: usize = 4;
/// The most rounds of exhaustive search that `shuffle_if_few` runs, to see whether a puzzle has
/// only a few solutions. They take a few milliseconds.
const SHORT_ROUNDS: usize = 2;
/// The most solutions that are remembered in order to avoid repeats. After that only the exhaustive
/// search goes on, since it never repeats itself. [`remembers_all`] says which puzzles are exempt.
pub const MOST_REMEMBERED: usize = 14_000_000;

pub struct Turns<'a, 'sink, A> {
    open: &'a Open<'a>,
    resources: Resources<'a>,
    sink: &'a mut Sink<'sink, A>,
    is_random: bool,
    rng: Rng,
    /// The fingerprints of the solutions that have been sent, and that another search might find
    /// again.
    seen: HashSet<u128>,
    /// The number of solutions that the exhaustive search has met.
    explored: u64,
    /// The work that has been granted to [`Task::Dive`] and not yet spent, in squares looked at.
    dive_credit: u64,
    /// The symmetries of the puzzle. A random solution is moved by one of them, chosen at random.
    images: Vec<usize>,
}

/// Whether local search may be the only search that finds anything. If so, every solution must be
/// remembered, to keep them distinct.
pub fn remembers_all(puzzle: &Puzzle) -> bool {
    let open = puzzle.size().saturating_sub(puzzle.queens().len());
    open > if puzzle.is_empty() { MANY_ROWS } else { Network::MAX_SQUARES.isqrt() }
}

impl<'a, 'sink, A: Accumulator> Turns<'a, 'sink, A> {
    /// Sets up the searches of a puzzle, which must have an open row. `sent` is the fingerprint of
    /// a solution that has been sent already.
    pub fn new(
        open: &'a Open<'a>,
        seed: Option<u64>,
        sent: Option<u128>,
        resources: Resources<'a>,
        sink: &'a mut Sink<'sink, A>,
    ) -> Self {
        Self {
            open,
            resources,
            sink,
            is_random: seed.is_some(),
            rng: seed.map_or(Rng::with_seed(0), seed::rng),
            seen: sent.into_iter().collect(),
            explored: 0,
            dive_credit: 0,
            images: seed.map(|_| symmetry::of_puzzle(open.puzzle)).unwrap_or_default(),
        }
    }

    pub fn run(&mut self) -> Flow {
        let (open, cancel) = (self.open, self.resources.cancel);
        if self.shuffle_if_few()? {
            return Continue(());
        }
        let least_trades = LEAST_TRADES + TRADES_PER_ROW * open.len();
        self.search_locally(least_trades)?;
        if open.dead_line().is_some() || open.too_few_diagonals().is_some() {
            return Continue(());
        }
        if !self.is_random {
            self.send_new(pattern::fitting_staircase(open), true)?;
        }
        let tree = ExactSearch::new(open, self.resources.path);
        // Setting up the exhaustive search of a huge puzzle takes longer than a few more turns of
        // local search.
        for _ in 0..if tree.is_none() { HUGE_ATTEMPTS } else { 0 } {
            self.search_locally(HUGE_ATTEMPTS * least_trades)?;
        }
        let mut pricing = Pricing::new(open);
        let Some(mut tree) = tree.or_else(|| ExactSearch::huge(open)) else {
            let mut trades = least_trades;
            while !pricing.refute(SQUARES_PER_TRADE * trades as u64, cancel).or_stop()? {
                trades += trades / 2;
                self.search_locally(trades)?;
            }
            return Continue(());
        };
        while !tree.is_exhausted() {
            let tasks = self.backtrack(&mut tree)?;
            if self.is_flowing(&tree) || tree.is_exhausted() {
                continue;
            }
            self.search_locally(least_trades.max(tasks * tree.effort() / QUEENS_PER_TRADE))?;
            let squares = tasks as u64 * tree.squares_for_prices();
            if pricing.refute(squares, cancel).or_stop()? {
                break;
            }
            self.dive(&mut tree, &pricing, squares)?;
        }
        Continue(())
    }

    /// Whether the exhaustive search now goes on alone. It never repeats itself, so no more
    /// solutions need to be remembered.
    fn is_flowing(&self, tree: &ExactSearch) -> bool {
        !self.is_random && tree.is_exact() && (self.explored >= FLOWING || self.is_full())
    }

    fn is_full(&self) -> bool {
        self.seen.len() >= MOST_REMEMBERED && !remembers_all(self.open.puzzle) && !self.is_random
    }

    /// Runs a very short exhaustive search. If that finds all the solutions, this sends them in a
    /// uniformly random order, and returns true.
    fn shuffle_if_few(&mut self) -> Flow<bool> {
        let may_have_few =
            self.is_random && !self.open.puzzle.is_empty() && self.open.len() <= 2 * MANY_ROWS;
        let tree = may_have_few.then(|| ExactSearch::new(self.open, self.resources.path));
        let Some(mut tree) = tree.flatten() else { return Continue(false) };
        let mut all = Vec::new();
        let mut keep = |mut outcome: TaskOutcome| {
            all.append(&mut outcome.solutions);
            Continue(())
        };
        for _ in 0..SHORT_ROUNDS {
            let tasks = tree.take_tasks(|| None);
            tree.run_round(self.open, tasks, None, false, self.resources, &mut keep)?;
        }
        if tree.is_exhausted() {
            (1..all.len()).for_each(|place| all.swap(place, pick(&mut self.rng, place + 1)));
            self.send_new(all, true)?;
        }
        Continue(tree.is_exhausted())
    }

    /// Grants more work, measured in squares looked at, to the search that is guided by prices. It
    /// then runs as many [`Task::Dive`]s as the unspent work pays for.
    fn dive(&mut self, tree: &mut ExactSearch, pricing: &Pricing, squares: u64) -> Flow {
        if self.open.len() <= LAST_ROWS || !pricing.can_guide() {
            return Continue(());
        }
        let (credit, cost) =
            (self.dive_credit + squares, dive_cost(&pricing.prices) + tree.squares_per_task());
        self.dive_credit = credit % cost;
        let dives: Vec<Task> =
            (0..credit / cost).map(|_| Task::Dive { seed: self.rng.u64(..) }).collect();
        if dives.is_empty() {
            return Continue(());
        }
        tree.run_round(self.open, dives, Some(&pricing.prices), false, self.resources, |outcome| {
            self.take(outcome, true)
        })
    }

    /// Runs larger and larger rounds of local search, for as long as they keep finding new
    /// solutions.
    fn search_locally(&mut self, trades: usize) -> Flow {
        let round = Round {
            open: self.open,
            space: None,
            prices: None,
            failures: &[],
            effort: 0,
            only_counts: false,
        };
        let most = (MAX_QUEENS_PER_ROUND / self.open.len()).clamp(1, MAX_ATTEMPTS);
        let is_best_search = self.is_random || self.open.len() > MANY_ROWS;
        let mut attempts = 1;
        loop {
            let before = self.seen.len();
            let tasks = (0..attempts).map(|_| Task::Local { seed: self.rng.u64(..), trades });
            round.run(tasks.collect(), self.resources, |found| self.take(found, true))?;
            let fresh = self.seen.len() - before;
            if !is_best_search || fresh * ATTEMPTS_PER_SOLUTION < attempts || self.is_full() {
                return Continue(());
            }
            attempts = most.min(2 * attempts);
        }
    }

    /// Runs a round of restarts and exhaustive search, and returns the number of its tasks.
    fn backtrack(&mut self, tree: &mut ExactSearch) -> Flow<usize> {
        self.resources.meter.set(tree.share_done());
        let branches = tree.take_tasks(|| self.is_random.then(|| self.rng.u64(..)));
        let is_helped = !self.is_flowing(tree);
        let restarts = if is_helped { branches.len().div_ceil(RESTART_EVERY) } else { 0 };
        let restarts = (0..restarts).map(|_| Task::Restarts { seed: self.rng.u64(..) });
        let tasks: Vec<Task> = restarts.chain(branches).collect();
        let len = tasks.len();
        tree.run_round(self.open, tasks, None, false, self.resources, |outcome| {
            self.take(outcome, is_helped)
        })?;
        Continue(len)
    }

    /// Sends the new solutions of a task. Each search favours some direction, so a solution found
    /// at random is first turned or mirrored at random. A solution from the exhaustive search is
    /// left as it is, because that search must send every solution.
    fn take(
        &mut self,
        TaskOutcome { mut solutions, counted, is_exhaustive, .. }: TaskOutcome,
        remember: bool,
    ) -> Flow {
        self.explored += counted;
        if self.images.len() > 1 && !is_exhaustive {
            for placed in &mut solutions {
                let image = self.images[pick(&mut self.rng, self.images.len())];
                *placed = self.open.image(std::mem::take(placed), image);
            }
        }
        self.send_new(solutions, remember)
    }

    /// Sends those of `solutions` that have not been sent before. Each has only the columns of the
    /// open rows' queens.
    fn send_new(&mut self, solutions: impl IntoIterator<Item = Vec<u32>>, remember: bool) -> Flow {
        let mut found = self.sink.empty.clone();
        for placed in solutions {
            let fingerprint = fingerprint(&placed);
            let is_new = if remember {
                self.seen.insert(fingerprint)
            } else {
                !self.seen.contains(&fingerprint)
            };
            if is_new {
                found.add(&self.open.solution(placed));
            }
            if found.is_full() {
                self.sink.send(&mut found)?;
            }
        }
        self.sink.send(&mut found)
    }
}

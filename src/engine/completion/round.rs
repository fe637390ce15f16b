//! One round of a puzzle's search: some tasks of bounded effort, run in parallel.
//!
//! What a task does depends only on the state at the start of its round, and results are taken in
//! the order of the tasks. So the output is the same on any number of threads.

use super::exact::{Explorer, OpenBranch};
use super::local;
use super::open::Open;
use super::position::Space;
use super::prices::Prices;
use super::pricing;
use crate::board::Square;
use crate::engine::Resources;
use crate::runtime::ordered::{Outbox, run_in_order};
use crate::runtime::stop::{Cancelled, Flow};
use fastrand::Rng;

pub enum Task {
    Local {
        seed: u64,
        trades: usize,
    },
    /// Many short attempts at backtracking, each from the empty board and in a new random order.
    Restarts {
        seed: u64,
    },
    /// Places most of the queens on the squares that [`pricing::dive`] finds likely, and backtracks
    /// over the rest.
    Dive {
        seed: u64,
    },
    /// A bounded piece of the exhaustive search.
    Explore {
        branch: OpenBranch,
        shuffle: Option<u64>,
    },
}

#[derive(Default)]
pub struct TaskOutcome {
    /// The solutions that the task found, each as the columns of the open rows' queens. This stays
    /// empty if the round only counts.
    pub solutions: Vec<Vec<u32>>,
    /// The number of solutions that the exhaustive search met. That search meets each solution only
    /// once.
    pub counted: u64,
    /// Whether the task was part of the exhaustive search.
    pub is_exhaustive: bool,
    /// The branches that the task did not get to.
    pub rest: Vec<OpenBranch>,
    /// Whether the task dropped some branches for lack of memory, so that `rest` is incomplete.
    pub has_dropped: bool,
    /// For each row and column, the number of dead ends that it caused during this task.
    pub failures: Vec<f32>,
}

pub struct Round<'a> {
    pub open: &'a Open<'a>,
    /// The puzzle's free squares. Every kind of task needs them, except local search.
    pub space: Option<&'a Space<'a>>,
    /// The squares' weights, which only [`Task::Dive`] needs.
    pub prices: Option<&'a Prices<'a>>,
    pub failures: &'a [f32],
    /// The number of queens that each task may place. Unlike a time limit, this gives the same
    /// result on every machine.
    pub effort: usize,
    pub only_counts: bool,
}

impl Round<'_> {
    /// A cap on the memory of one task's results. The task stops once its solutions have this many
    /// queens in all.
    const MAX_QUEENS: usize = 1 << 16;

    pub fn run(
        &self,
        tasks: Vec<Task>,
        resources: Resources,
        consume: impl FnMut(TaskOutcome) -> Flow,
    ) -> Flow {
        let new_worker = || {
            let mut explorer = None;
            move |task, outbox: &mut Outbox<TaskOutcome>| {
                let outcome = self.run_task(task, &mut explorer, outbox)?;
                let bytes_each = self.open.len() * size_of::<u32>() + size_of::<Vec<u32>>();
                let bytes = outcome.solutions.len() * bytes_each;
                outbox.send(outcome, bytes)
            }
        };
        let threads = resources.threads.min(tasks.len());
        run_in_order(threads, resources.cancel, tasks.into_iter(), new_worker, consume)
    }

    fn run_task<'a>(
        &'a self,
        task: Task,
        explorer: &mut Option<Explorer<'a>>,
        outbox: &Outbox<TaskOutcome>,
    ) -> Result<TaskOutcome, Cancelled> {
        Ok(match task {
            Task::Local { seed, trades } => {
                let solutions =
                    local::search(self.open, seed, trades, outbox.cancel)?.into_iter().collect();
                TaskOutcome { solutions, ..TaskOutcome::default() }
            }
            Task::Restarts { seed } => self.backtrack(explorer, |explorer| {
                self.restart(explorer, &[], &mut Rng::with_seed(seed))
            }),
            Task::Dive { seed } => {
                let rng = &mut Rng::with_seed(seed);
                let prices = self.prices.expect("a round with dives has prices");
                let queens = pricing::dive(prices.clone(), rng, outbox.cancel)?;
                let place = |lines: &[u32], line| lines.partition_point(|&other| other < line);
                let number = |queen: &Square| {
                    self.space().square_at((
                        place(&self.open.rows, queen.row),
                        place(&self.open.columns, queen.column),
                    ))
                };
                let queens: Vec<u32> = queens.iter().map(number).collect();
                self.backtrack(explorer, |explorer| self.restart(explorer, &queens, rng))
            }
            Task::Explore { branch, shuffle } => {
                self.backtrack(explorer, |explorer| self.explore(explorer, branch, shuffle))
            }
        })
    }

    fn space(&self) -> &Space<'_> {
        self.space.expect("only local tasks run without a space")
    }

    /// Runs `work` on this thread's backtracking search, which is created if need be. The search
    /// starts from the earlier rounds' counts of dead ends, which decide the order of filling. The
    /// new dead ends are added to the outcome.
    fn backtrack<'a>(
        &'a self,
        explorer: &mut Option<Explorer<'a>>,
        work: impl FnOnce(&mut Explorer) -> TaskOutcome,
    ) -> TaskOutcome {
        let explorer = explorer.get_or_insert_with(|| Explorer::new(self.space()));
        explorer.position.set_failures(self.failures);
        let outcome = work(explorer);
        let added = explorer
            .position
            .failures()
            .iter()
            .zip(self.failures)
            .map(|(after, before)| after - before);
        TaskOutcome { failures: added.collect(), ..outcome }
    }

    fn explore(
        &self,
        explorer: &mut Explorer,
        branch: OpenBranch,
        shuffle: Option<u64>,
    ) -> TaskOutcome {
        let mut outcome = TaskOutcome { is_exhaustive: true, ..TaskOutcome::default() };
        explorer.has_dropped = false;
        outcome.rest =
            explorer.explore(branch, self.effort, shuffle.map(Rng::with_seed).as_mut(), |queens| {
                outcome.counted += 1;
                if !self.only_counts {
                    outcome.solutions.push(self.columns(queens));
                }
                outcome.solutions.len() * queens.len() < Self::MAX_QUEENS
            });
        TaskOutcome { has_dropped: explorer.has_dropped, ..outcome }
    }

    /// Backtracks in a random order again and again, until it finds a solution or its effort is
    /// spent. The best length for an attempt is not known, so the lengths follow the sequence 1, 2,
    /// 1, 4, 1, 2, 1, 8 and so on. The first attempt starts from the queens of `first`, and each
    /// later one keeps one fewer of them.
    fn restart(&self, explorer: &mut Explorer, first: &[u32], rng: &mut Rng) -> TaskOutcome {
        let mut outcome = TaskOutcome::default();
        let mut spent = 0;
        let descent = 2 * self.open.len();
        for attempt in 1u32.. {
            let root = explorer.below(&first[..(first.len() + 1).saturating_sub(attempt as usize)]);
            let allowed = descent << attempt.trailing_zeros();
            explorer.explore(root, allowed, Some(rng), |queens| {
                outcome.solutions.push(self.columns(queens));
                false
            });
            spent += allowed;
            if spent >= self.effort || !outcome.solutions.is_empty() {
                break;
            }
        }
        outcome
    }

    fn columns(&self, queens: &[u32]) -> Vec<u32> {
        let mut columns = vec![0; queens.len()];
        for &queen in queens {
            let (row, column) = self.space().place_of(queen);
            columns[row] = self.open.columns[column];
        }
        columns
    }
}

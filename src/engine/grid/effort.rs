//! Counts the steps that a strategy takes, in all and in each row.

use crate::board::step::Step;

#[derive(Clone, Copy, Default)]
pub struct StepCounts {
    /// The squares that the textbook search tested and did not use.
    pub rejected: u64,
    pub pruned: u64,
    pub placed: u64,
    /// The number of dead ends. Each is counted for the row that had no safe square.
    pub dead_ends: u64,
    /// The repairs of min-conflicts. A repair counts even if the queen stays where it is.
    pub moves: u64,
    pub solutions: u64,
}

impl StepCounts {
    #[inline]
    pub fn note(&mut self, step: Step) {
        match step {
            Step::Attacked { .. } | Step::Blocked(_) => self.rejected += 1,
            Step::Prune(_) => self.pruned += 1,
            Step::Place(_) => self.placed += 1,
            Step::DeadEnd { .. } | Step::WipeOut { .. } => self.dead_ends += 1,
            Step::Move { .. } | Step::Stay(_) => self.moves += 1,
            Step::Solved => self.solutions += 1,
            Step::Remove(_)
            | Step::Choose { .. }
            | Step::GiveUp
            | Step::Call { .. }
            | Step::Return { .. } => {}
        }
    }

    pub fn tested(&self) -> u64 {
        self.rejected + self.placed
    }
}

#[derive(Clone)]
pub struct Effort {
    pub rows: Vec<StepCounts>,
    pub total: StepCounts,
}

impl Effort {
    pub fn new(size: usize) -> Self {
        Self { rows: vec![StepCounts::default(); size], total: StepCounts::default() }
    }

    pub fn note(&mut self, step: Step) {
        self.total.note(step);
        if let Some(row) = step.row() {
            self.rows[row as usize].note(step);
        }
    }
}

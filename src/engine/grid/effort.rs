//! What a strategy spends, in all and on each row.

use crate::board::step::Step;

#[derive(Clone, Copy, Default)]
pub struct StepCounts {
    /// By the textbook search, which tests each square that it places a queen on, too.
    pub refused: u64,
    pub pruned: u64,
    pub placed: u64,
    /// They count for the row that had no safe square.
    pub dead_ends: u64,
    /// With those in which the queen stayed.
    pub moves: u64,
    pub solutions: u64,
}

impl StepCounts {
    #[inline]
    pub fn note(&mut self, step: Step) {
        match step {
            Step::Attacked { .. } | Step::Blocked(_) => self.refused += 1,
            Step::Prune(_) => self.pruned += 1,
            Step::Place(_) => self.placed += 1,
            Step::DeadEnd { .. } | Step::WipeOut { .. } => self.dead_ends += 1,
            Step::Move { .. } | Step::Stay(_) => self.moves += 1,
            Step::Solved => self.solutions += 1,
            Step::Remove(_) | Step::Choose { .. } | Step::GiveUp => {}
        }
    }

    pub fn tested(&self) -> u64 {
        self.refused + self.placed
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

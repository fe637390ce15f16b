//! What the textbook search spends on each row.

use super::backtrack::Step;

#[derive(Clone, Copy, Default)]
pub struct Row {
    pub tested: u64,
    pub placed: u64,
    /// The calls that found no safe square.
    pub dead_ends: u64,
}

#[derive(Clone, Default)]
pub struct Effort {
    pub rows: Vec<Row>,
    /// The squares that have been refused since a queen last moved.
    refused: usize,
}

impl Effort {
    pub fn new(size: usize) -> Self {
        Self { rows: vec![Row::default(); size], refused: 0 }
    }

    pub fn note(&mut self, step: Step) {
        let size = self.rows.len();
        let refused = std::mem::take(&mut self.refused);
        match step {
            Step::Place(square) => {
                let row = &mut self.rows[square.row as usize];
                row.tested += 1;
                row.placed += 1;
            }
            Step::Attacked { square, .. } | Step::Blocked(square) => {
                self.refused = refused + 1;
                let row = &mut self.rows[square.row as usize];
                row.tested += 1;
                row.dead_ends += u64::from(self.refused == size);
            }
            Step::Remove(_) | Step::Solved => {}
        }
    }

    pub fn total(&self) -> Row {
        let sum = |count: fn(&Row) -> u64| self.rows.iter().map(count).sum();
        Row {
            tested: sum(|row| row.tested),
            placed: sum(|row| row.placed),
            dead_ends: sum(|row| row.dead_ends),
        }
    }
}

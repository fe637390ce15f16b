//! Plain answers, for work that asks many questions and stores nothing.

use super::{Budget, Engine, Goal, Question, Search, choose, plan_for};
use crate::board::{Puzzle, Solution};
use crate::engine::Resources;
use crate::engine::sink::Kept;
use crate::job::record::Record;
use crate::job::supervisor;
use crate::job::workers::Workers;
use crate::runtime::meter::Meter;
use crate::runtime::stop::Cancel;
use crate::simd::VectorPath;
use anyhow::Result;

#[derive(Clone, Copy)]
pub struct Solver<'a> {
    pub threads: usize,
    /// `None` leaves it to the engine.
    pub path: Option<VectorPath>,
    pub meter: &'a Meter,
    pub cancel: &'a Cancel,
}

impl<'a> Solver<'a> {
    pub fn resources(self, engine: Engine) -> Resources<'a> {
        let Self { threads, path, meter, cancel } = self;
        Resources { threads, path: engine.path(path), meter, cancel }
    }

    pub fn count(self, puzzle: &Puzzle) -> Result<u128> {
        let choice = choose(Question::plain(Goal::Count, puzzle));
        let Budget { threads, bytes_each } =
            Budget::new(choice.engine(), puzzle, None, self.threads, None)?;
        let resources = Self { threads, ..self }.resources(choice.engine());
        let Some(job) = choice.job(puzzle.size()) else {
            return Search::new(puzzle, choice.engine()).count(resources);
        };
        let plan = &*plan_for(job, puzzle);
        let mut record = Record::new(job, plan.len());
        supervisor::run(Workers { plan, resources, bytes_each }, &mut record, None, |_| Ok(()))?;
        job.quotient(record.ledger.sums)
    }

    pub fn solutions(self, search: Search) -> Result<Vec<Vec<u32>>> {
        self.cancel.check()?;
        let resources = self.resources(search.engine);
        let mut all = Vec::new();
        let empty = Kept { test: |_: &Solution| true, solutions: Vec::new() };
        search.run(resources, empty, |mut found| {
            all.append(&mut found.solutions);
            Ok(())
        })?;
        Ok(all)
    }
}

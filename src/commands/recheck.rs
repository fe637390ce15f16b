//! Counts drawn slices of a finished count again, by the reference search.

use super::saver::{Saver, Saving};
use super::{Answer, merge};
use crate::console::output;
use crate::console::progress::Watch;
use crate::console::words::{counted, percent};
use crate::job::merge::{Campaign, Slice};
use crate::job::record::Record;
use crate::job::{Counter, Job, Part, draws, sums_text};
use crate::runner::Runner;
use crate::runtime::source::Source;
use anyhow::{Result, ensure};
use std::collections::HashMap;
use std::path::Path;

pub struct Recheck {
    pub sources: Vec<Source>,
    pub draws: usize,
    /// Or else the total.
    pub seed: Option<String>,
    /// Of the draws.
    pub share: Part,
    pub saving: Option<Saving>,
}

impl Recheck {
    pub const DEFAULT_DRAWS: usize = 10;

    pub fn run(&self, runner: &Runner) -> Result<Answer> {
        let count = self.finished_count(runner)?;
        let (numerator, denominator) = count.job.share(count.sums());
        let seed = self.seed.clone().unwrap_or_else(|| numerator.div_ceil(denominator).to_string());
        let all = count.slices().count();
        let drawn = draws::draw(&seed, self.draws, all);
        let mine = self.share.units(drawn.len() as u64);
        let order: HashMap<usize, u64> = mine.map(|draw| (drawn[draw as usize], draw)).collect();
        let mut slices: Vec<_> =
            count.slices().enumerate().filter(|(it, _)| order.contains_key(it)).collect();
        slices.sort_by_key(|(place, _)| order[place]);
        let slices: Vec<Slice> = slices.into_iter().map(|(_, slice)| slice).collect();

        let differing = if slices.is_empty() { 0 } else { self.count_again(&slices, runner)? };
        let checked = counted(slices.len() as u128, "slice");
        if differing > 0 {
            runner.console.note(&format!("the records are wrong in {differing} of {checked}"));
            return Ok(Answer::No);
        }
        let total = count.total()?;
        let caught = draws::fewest_caught(drawn.len(), all);
        let worth = match drawn.len() {
            len if len == all => "the draws take in all of them".into(),
            len => format!(
                "if {} of them ({caught}) or more were bad, {} would catch one 19 times in 20",
                percent(caught as f64 / all as f64),
                counted(len as u128, "draw")
            ),
        };
        runner
            .console
            .note(&format!("no difference in {checked} of the {all} behind {total}; {worth}"));
        Ok(Answer::Done)
    }

    fn finished_count(&self, runner: &Runner) -> Result<Campaign> {
        let is_among =
            |saving: &Saving| self.sources.iter().any(|source| holds(source, &saving.path));
        ensure!(
            !self.saving.as_ref().is_some_and(is_among),
            "the checkpoint is among the records, so their publisher could have written it; keep it in a folder of your own"
        );
        let (count, faults) = merge::gather(&self.sources, None, runner)?;
        let (missing, plan) = (count.missing(), count.job.plan);
        ensure!(faults == 0, "no recheck, for {} in the records", counted(faults, "fault"));
        ensure!(
            missing.len() == 0,
            "the count is not finished; these parts are missing: {missing}"
        );
        ensure!(
            Counter::Reference.can_count(plan),
            "the plan {} has no reference search; count again by another plan",
            plan.as_str()
        );
        Ok(count)
    }

    /// Prints a line for each, and returns how many differ.
    fn count_again(&self, slices: &[Slice], runner: &Runner) -> Result<usize> {
        let by_reference = |slice: &Slice| Job { counter: Counter::Reference, ..slice.job };
        let plan = &*by_reference(&slices[0]).build_plan();
        let mut records =
            slices.iter().map(|slice| Record::new(by_reference(slice), plan.len())).collect();
        let open = |saving| Saver::open(saving, &mut records, runner);
        let mut saver = self.saving.as_ref().map(open).transpose()?;
        let mut differing = 0;
        for (place, (slice, mut record)) in slices.iter().zip(records).enumerate() {
            let label = format!("rechecking slice {} of {}", place + 1, slices.len());
            runner.watch(&label, Watch::Progress, || {
                runner.count_record(plan, &mut record, |record| {
                    saver.as_mut().map_or(Ok(()), |saver| saver.attend(place, record, runner))
                })
            })?;
            let (Job { part, .. }, units, sums) =
                (slice.job, record.ledger.units, record.ledger.sums);
            let name = format!(
                "part {} slice {} (units {} to {})",
                part.number,
                slice.number,
                units.start,
                units.end - 1
            );
            let verdict = match sums == slice.sums {
                true => format!("agrees\t{}", sums_text(sums)),
                false => format!(
                    "differs\t{}, but the record has {}",
                    sums_text(sums),
                    sums_text(slice.sums)
                ),
            };
            differing += usize::from(sums != slice.sums);
            output::print_verdict(format!("{name}\t{verdict}\n"))?;
        }
        saver.map_or(Ok(()), Saver::close).map(|()| differing)
    }
}

/// Whether a file, which need not exist, is the source or in it.
fn holds(source: &Source, file: &Path) -> bool {
    let Source::File(source) = source else { return false };
    let Ok((source, file)) =
        source.canonicalize().and_then(|it| Ok((it, std::path::absolute(file)?)))
    else {
        return false;
    };
    file.ancestors()
        .take(2)
        .any(|path| path.canonicalize().is_ok_and(|path| path.starts_with(&source)))
}

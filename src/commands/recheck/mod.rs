//! `nqueens recheck`: counts some slices of a count again with the reference search, and compares
//! the sums with those in the records.
//!
//! The records may come from someone who wants to deceive. So this file picks the units without
//! looking at them, `recount.rs` counts the slices afresh, and `trust.rs` refuses a checkpoint that
//! the publisher could have written.

mod recount;
mod trust;

use super::Answer;
use super::merge::{self, Conflicts};
use super::saver::Saving;
use crate::console::output;
use crate::console::words::{counted, percent, printable};
use crate::engine::plan::{Plan, Sums};
use crate::job::campaign::{Campaign, Witness};
use crate::job::claim::ClaimedSums;
use crate::job::record::Record;
use crate::job::{Job, Part, draws, own_run_id, sums_text};
use crate::runner::Runner;
use crate::runtime::source::Source;
use anyhow::{Context, Result, ensure};
use recount::{Recount, Slice};
use std::collections::HashSet;

pub struct Recheck {
    pub sources: Vec<Source>,
    pub selection: Selection,
    pub saving: Option<Saving>,
}

/// How the units to recheck are chosen.
pub enum Selection {
    Drawn(Draws),
    /// The values of `--unit`.
    Named(Vec<u64>),
}

pub struct Draws {
    /// The number of units to draw.
    pub count: usize,
    /// The text that the draws are made from. `None` asks for a random one.
    pub seed: Option<String>,
    /// The share of the draws that this process counts.
    pub share: Part,
}

impl Recheck {
    pub const DEFAULT_DRAWS: usize = 10;

    pub fn run(&self, runner: &Runner) -> Result<Answer> {
        if let Some(saving) = &self.saving {
            trust::ensure_apart(&saving.path, &self.sources)?;
        }
        let conflicts = match self.selection {
            Selection::Drawn(_) => Conflicts::AreFaults,
            Selection::Named(_) => Conflicts::AreExpected,
        };
        let (count, faults) = merge::gather(&self.sources, None, conflicts, runner)?;
        ensure!(faults == 0, "no recheck, for {} in the records", counted(faults, "fault"));
        let job = Job { part: Part::WHOLE, ..count.job }.by_reference().with_context(|| {
            let plan = count.job.plan.as_str();
            format!("the plan {plan} has no reference search; count again by another plan")
        })?;
        let plan = &*job.build_plan();
        let recount = Recount { job, plan, saving: self.saving.as_ref(), runner };
        match &self.selection {
            Selection::Drawn(draws) => check_draws(draws, &count, &recount),
            Selection::Named(units) => check_units(units, &count, &recount),
        }
    }
}

/// Rechecks the slices that hold the drawn units, and says how much that proves.
fn check_draws(draws: &Draws, count: &Campaign, recount: &Recount) -> Result<Answer> {
    let Recount { plan, runner, .. } = *recount;
    let missing = count.missing();
    ensure!(missing.len() == 0, "the count is not finished; these parts are missing: {missing}");
    let stored = recount.stored()?;
    let seed = draws.seed.as_deref().unwrap_or_else(|| default_seed(&stored));
    let all_units = draws::draw(seed, draws.count, plan.len());
    let share = draws.share.units(all_units.len() as u64);
    let units = &all_units[share.start as usize..share.end as usize];
    if units.is_empty() {
        runner.console.note("this share has none of the draws, so it has checked nothing");
        return Ok(Answer::Done);
    }
    if draws.seed.is_none() {
        runner.console.note(&format!("to repeat these draws, add --seed {seed}"));
    }

    let claim_of = |part| count.agreed_claim(part).expect("no part is missing");
    let drawn = units.iter().map(|&unit| {
        let part = Part::holding(unit, plan.len(), count.job.part.of);
        let claim = claim_of(part);
        Slice { part, units: claim.units_of_slice(claim.slice_holding(unit)) }
    });
    // Work that the checkpoint holds for other draws is evidence too, so it is finished and compared.
    let begun = stored.iter().filter(|record| record.ledger.done() > 0.0).map(Slice::of);
    let is_in_records = |slice: &Slice| {
        slice.part.of == count.job.part.of && claim_of(slice.part).sums_of(&slice.units).is_some()
    };
    let slices = distinct(drawn.chain(begun.filter(is_in_records)));

    let mut differing = 0;
    recount.count(&slices, |slice, sums| {
        let claim = claim_of(slice.part);
        differing += u128::from(claim.sums_of(&slice.units) != Some(sums));
        output::print_verdict(verdict_line(slice, claim, sums) + "\n")
    })?;
    let checked = counted(slices.len() as u128, "slice");
    if differing > 0 {
        runner.console.note(&format!("the records are wrong in {differing} of {checked}"));
        return Ok(Answer::No);
    }
    let what = if count.job.unique { "classes" } else { "solutions" };
    runner.console.note(&format!(
        "no difference in {checked} of the count of size {}, whose total is {} {what}; {}",
        count.job.size,
        count.total()?,
        confidence(units.len() as u64, &slices, plan)
    ));
    Ok(Answer::Done)
}

/// A seed that nobody could know beforehand: the random id of the first run that worked on the
/// checkpoint, or else of this run. So the same command makes the same draws when it resumes.
fn default_seed(stored: &[Record]) -> &str {
    let first_run = stored.iter().find_map(|record| record.provenance.runs.first());
    first_run.map_or(own_run_id(), |run| &run.id)
}

/// Writes the sentence that says how much of the count could be wrong without this many draws
/// noticing. `slices` are those that were counted again.
fn confidence(draws: u64, slices: &[Slice], plan: &dyn Plan) -> String {
    let mut runs: Vec<_> = slices.iter().map(|slice| &slice.units).collect();
    runs.sort_by_key(|run| run.start);
    let covered_up_to =
        runs.iter().fold(0, |end, run| if run.start <= end { end.max(run.end) } else { end });
    if covered_up_to == plan.len() {
        return "those slices hold every unit".into();
    }
    let caught = draws::fewest_caught(draws, plan.len());
    format!(
        "if wrong slices held {} of the units ({caught} of {}) or more, {} would catch one 19 times in 20",
        percent(caught as f64 / plan.len() as f64),
        plan.len(),
        counted(draws.into(), "draw")
    )
}

/// Rechecks the slices that hold the named units, and says for each record whether it is right there.
fn check_units(units: &[u64], count: &Campaign, recount: &Recount) -> Result<Answer> {
    let slices = units.iter().map(|&unit| slice_to_settle(unit, count, recount.plan.len()));
    let slices = distinct(slices.collect::<Result<Vec<Slice>>>()?.into_iter());
    let mut answer = Answer::Done;
    recount.count(&slices, |slice, sums| {
        for Witness { claim, origins } in count.witnesses(slice.part) {
            let Some(claimed) = claim.sums_of(&slice.units) else { continue };
            let judgement = if claimed == sums { "right" } else { "wrong" };
            if claimed != sums {
                answer = Answer::No;
            }
            for origin in origins {
                let (line, origin) = (verdict_line(slice, claim, sums), origin.to_string());
                let origin = printable(&origin);
                output::print_verdict(format!("{line}\t{origin} is {judgement} here\n"))?;
            }
        }
        Ok(())
    })?;
    Ok(answer)
}

/// Picks the range of units that `--unit` counts again. It is the shortest range around `unit` for
/// which two records give different sums. If there is none, it is the shortest finished slice that
/// holds `unit`.
fn slice_to_settle(unit: u64, count: &Campaign, plan_len: u64) -> Result<Slice> {
    ensure!(unit < plan_len, "there is no unit {unit}; use one from 0 to {}", plan_len - 1);
    let part = Part::holding(unit, plan_len, count.job.part.of);
    let claims = || count.witnesses(part).iter().map(|witness| &witness.claim);
    let disputed = claims()
        .flat_map(|ours| claims().flat_map(|theirs| ours.differences(theirs)))
        .filter(|run| run.contains(&unit));
    let finished = claims().filter_map(|claim| {
        let run = claim.units_of_slice(claim.slice_holding(unit));
        claim.sums_of(&run).map(|_| run)
    });
    let len = |run: &std::ops::Range<u64>| run.end - run.start;
    let units =
        disputed.min_by_key(len).or_else(|| finished.min_by_key(len)).with_context(|| {
            format!(
                "no record has finished the slice that holds unit {unit}; add a record of part {}",
                part.number
            )
        })?;
    Ok(Slice { part, units })
}

/// Drops the repeats, and keeps the order.
fn distinct(slices: impl Iterator<Item = Slice>) -> Vec<Slice> {
    let mut seen = HashSet::new();
    slices.filter(|slice| seen.insert(slice.clone())).collect()
}

/// Writes the line of output for one slice. It says whether the sums in the record agree with the
/// `sums` that the recheck counted.
fn verdict_line(Slice { part, units }: &Slice, claim: &ClaimedSums, sums: Sums) -> String {
    let (first, last) = (units.start, units.end - 1);
    let name = match [first, last].map(|unit| claim.slice_holding(unit) + 1) {
        [from, to] if from == to => format!("slice {from}"),
        [from, to] => format!("slices {from} to {to}"),
    };
    let verdict = match claim.sums_of(units).expect("the claim has these units") {
        claimed if claimed == sums => format!("agrees\t{}", sums_text(sums)),
        claimed => {
            format!("differs\t{}, but the record has {}", sums_text(sums), sums_text(claimed))
        }
    };
    format!("part {} {name} (units {first} to {last})\t{verdict}", part.number)
}

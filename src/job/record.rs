//! A *record* holds a job's progress. This file writes records as JSON, and reads and checks them.

use super::fields::{Begun, FORMAT, LATEST_VERSION, RecordFields, parse_sums, sums_text};
use super::provenance::{Provenance, seconds};
use super::{Job, Ledger, Part, PlanName};
use crate::engine::plan::Sums;
use anyhow::{Context, Result, anyhow};
use serde::Deserialize;
use serde_json::Deserializer;
use std::collections::HashMap;
use std::ops::Range;
use std::time::Duration;

#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub job: Job,
    pub ledger: Ledger,
    pub provenance: Provenance,
}

/// The fields that every version of the format has.
#[derive(Deserialize)]
struct Header {
    format: String,
    version: u64,
}

impl Record {
    /// The record of a job that has not begun.
    pub fn new(job: Job, plan_len: u64) -> Self {
        let ledger = Ledger::new(job.units(plan_len), job.slices(plan_len));
        Self { job, ledger, provenance: Provenance::default() }
    }

    pub fn is_finished(&self) -> bool {
        self.ledger.remaining() == 0
    }

    /// The record as one line of JSON, with its newline.
    pub fn to_json(&self) -> String {
        let Self { job, ledger, provenance } = self;
        let begun = |(&unit, steps): (&u64, &Ledger)| Begun {
            unit,
            steps: steps.len(),
            next_step: steps.next,
            unfinished_steps: steps.unfinished.iter().copied().collect(),
            sum: sums_text(steps.sums),
        };
        let mut fields = RecordFields {
            format: FORMAT.into(),
            version: LATEST_VERSION,
            plan: job.plan.as_str().into(),
            size: job.size,
            unique: job.unique,
            part: job.part.number,
            parts: job.part.of,
            finished: self.is_finished(),
            next_unit: ledger.next,
            unfinished_units: ledger.unfinished.iter().copied().collect(),
            undivided_sum: ledger.sums.weighted.to_string(),
            half_turn_sum: ledger.sums.half_turn.to_string(),
            quarter_turn_sum: ledger.sums.quarter_turn.to_string(),
            reference: Some(job.is_by_reference()),
            program_versions: Some(provenance.versions.iter().cloned().collect()),
            vector_paths: Some(provenance.paths.iter().cloned().collect()),
            core_seconds: Some(seconds(provenance.core_time)),
            runs: Some(provenance.runs.clone()),
            slices: Some(ledger.slices.iter().copied().map(sums_text).collect()),
            begun_units: ledger.begun.iter().map(begun).collect(),
            rechecked_units: job.rechecked,
            checksum: String::new(),
        };
        fields.checksum = fields.checksum();
        serde_json::to_string(&fields).expect("the fields are plain data") + "\n"
    }
}

/// The error for text that doesn't even begin as a record.
#[derive(Debug)]
pub struct NotARecord;

impl std::fmt::Display for NotARecord {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("this is not a checkpoint or a part's record")
    }
}

fn damaged(why: impl std::fmt::Display) -> anyhow::Error {
    anyhow!("the record is damaged ({why}); restore it from a copy, or count it again")
}

/// Explains why `text` doesn't start with a record of a version that we know. Returns `None` if the
/// text ends too soon to tell.
fn refusal(text: &str, error: Option<serde_json::Error>) -> Option<anyhow::Error> {
    Some(match (Deserializer::from_str(text).into_iter().next()?, error) {
        (Err(error), _) if error.is_eof() => return None,
        (Ok(Header { format, version }), _)
            if format == FORMAT && version > LATEST_VERSION.into() =>
        {
            anyhow!(
                "the record is in format version {version}, from a newer nqueens; upgrade to read it"
            )
        }
        (_, Some(error)) if text.contains(FORMAT) => damaged(error),
        _ => anyhow!(NotARecord),
    })
}

/// Parses and checks records. It remembers the number of units in each plan that it meets, since
/// building a plan is slow.
#[derive(Default)]
pub struct Parser {
    plan_lens: HashMap<Job, u64>,
}

impl Parser {
    /// Parses the record at the start of `text`, and returns it with its length in bytes. Returns
    /// `None` if the text ends inside the record.
    pub fn parse(&mut self, text: &str) -> Result<Option<(Record, usize)>> {
        let mut stream = Deserializer::from_str(text).into_iter::<RecordFields>();
        match stream.next().transpose() {
            Ok(Some(fields)) if fields.format == FORMAT && fields.version <= LATEST_VERSION => {
                Ok(Some((self.check(fields)?, stream.byte_offset())))
            }
            other => refusal(text, other.err()).map_or(Ok(None), Err),
        }
    }

    fn check(&mut self, fields: RecordFields) -> Result<Record> {
        let plan = PlanName::parse(&fields.plan).with_context(|| {
            format!(
                "the record follows the plan {:?}, which this nqueens doesn't know; upgrade to read it",
                fields.plan
            )
        })?;
        if !fields.checksum.eq_ignore_ascii_case(&fields.checksum()) {
            return Err(damaged("its checksum doesn't match"));
        }
        self.interpret(plan, fields).ok_or_else(|| damaged("its values are impossible"))
    }

    fn interpret(&mut self, plan: PlanName, fields: RecordFields) -> Option<Record> {
        let RecordFields { version, size, unique, part, parts, rechecked_units: rechecked, .. } =
            fields;
        let is_known = (plan.first_record_version()..=LATEST_VERSION).contains(&version);
        let is_part = (1..=parts).contains(&part) && parts <= Part::MAX;
        (is_known && fields.suits_version() && plan.sizes().contains(&size) && is_part)
            .then_some(())?;
        let (reference, .., seconds) = fields.since_version_2().unwrap_or_default();
        let fast = Job {
            plan,
            size,
            unique,
            part: Part::WHOLE,
            counter: plan.fast_counter(),
            rechecked: None,
        };
        let whole = if reference { fast.by_reference()? } else { fast };
        let plan_len = *self.plan_lens.entry(whole).or_insert_with(|| whole.build_plan().len());
        let job = Job { part: Part { number: part, of: parts }, rechecked, ..whole };
        let units = Some(job.units(plan_len)).filter(|units| units.end <= plan_len)?;

        let sums = [&fields.undivided_sum, &fields.half_turn_sum, &fields.quarter_turn_sum];
        let sums = parse_sums(sums.into_iter().map(String::as_str))?;
        let mut ledger = ledger(units, fields.next_unit, &fields.unfinished_units, sums)?;
        if let Some(slices) = &fields.slices {
            (slices.len() <= Ledger::MOST_SLICES.min(ledger.len().max(1) as usize)).then_some(())?;
            ledger.slices =
                slices.iter().map(|text| parse_sums(text.split(' '))).collect::<Option<_>>()?;
            (!slices.is_empty() && ledger.slices.iter().copied().sum::<Sums>() == sums)
                .then_some(())?;
        }
        for Begun { unit, steps, next_step, unfinished_steps, sum } in &fields.begun_units {
            let steps =
                self::ledger(0..*steps, *next_step, unfinished_steps, parse_sums(sum.split(' '))?)?;
            (ledger.is_to_do(*unit) && steps.remaining() > 0).then_some(())?;
            ledger.begun.insert(*unit, steps);
        }
        let provenance = Provenance {
            versions: fields.program_versions.into_iter().flatten().collect(),
            paths: fields.vector_paths.into_iter().flatten().collect(),
            core_time: Duration::from_millis((1000.0 * seconds).round() as u64),
            runs: fields.runs.unwrap_or_default(),
        };
        Some(Record { job, ledger, provenance })
            .filter(|record| record.is_finished() == fields.finished)
    }
}

/// Builds a ledger with one slice, or returns `None` if the values contradict each other. A sum
/// with no finished unit is refused, since no recheck could ever draw it.
fn ledger(units: Range<u64>, next: u64, unfinished: &[u64], sums: Sums) -> Option<Ledger> {
    let is_started = |unit: &u64| (units.start..next).contains(unit);
    let is_possible =
        (units.start..=units.end).contains(&next) && unfinished.iter().all(is_started);
    (is_possible && (next > units.start || sums == Sums::default())).then_some(())?;
    let unfinished = unfinished.iter().copied().collect();
    Some(Ledger { next, unfinished, sums, slices: vec![sums], ..Ledger::new(units, 0) })
}

//! The JSON that a checkpoint holds and a part prints. See `docs/checkpoints.md`.
//!
//! Users keep these files, so every later release must read every version of the format.

use super::{Effort, Job, Ledger, Part, PlanName};
use crate::engine::plan::Sums;
use anyhow::{Context, Result, anyhow};
use serde::{Deserialize, Serialize};
use serde_json::Deserializer;
use std::collections::{BTreeSet, HashMap};
use std::time::Duration;

const FORMAT: &str = "nqueens-count";
const LATEST_VERSION: u32 = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub job: Job,
    pub ledger: Ledger,
    /// Version 1 has no place for this.
    pub effort: Effort,
}

/// What every version has.
#[derive(Deserialize)]
struct Header {
    format: String,
    version: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Fields {
    format: String,
    version: u32,
    plan: String,
    size: usize,
    unique: bool,
    part: u32,
    parts: u32,
    finished: bool,
    next_unit: u64,
    unfinished_units: Vec<u64>,
    // Strings, since many readers of JSON lose digits above 2^53.
    undivided_sum: String,
    half_turn_sum: String,
    quarter_turn_sum: String,
    // Later versions have all of these, and version 1 none.
    #[serde(skip_serializing_if = "Option::is_none")]
    reference: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    program_versions: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    vector_paths: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    core_seconds: Option<f64>,
    checksum: String,
}

impl Fields {
    fn since_version_2(&self) -> Option<(bool, &[String], &[String], f64)> {
        Some((
            self.reference?,
            self.program_versions.as_ref()?,
            self.vector_paths.as_ref()?,
            self.core_seconds?,
        ))
    }

    /// Of the values and not of the text, so that the layout is free.
    fn checksum(&self) -> String {
        let Self { format, version, plan, size, unique, part, parts, finished, next_unit, .. } =
            self;
        let unfinished: Vec<String> = self.unfinished_units.iter().map(u64::to_string).collect();
        let mut values = format!(
            "{format} {version} {plan} {size} {unique} {part} {parts} {finished} {next_unit} [{}] {} {} {}",
            unfinished.join(","),
            self.undivided_sum,
            self.half_turn_sum,
            self.quarter_turn_sum,
        );
        if let Some((reference, versions, paths, seconds)) = self.since_version_2() {
            values += &format!(
                " {reference} [{}] [{}] {seconds:.3}",
                versions.join(","),
                paths.join(",")
            );
        }
        format!("{:08x}", crc32fast::hash(values.as_bytes()))
    }
}

impl Record {
    /// Of a job that has not begun.
    pub fn new(job: Job, plan_len: u64) -> Self {
        Self { job, ledger: Ledger::new(job.part.units(plan_len)), effort: Effort::default() }
    }

    pub fn is_finished(&self) -> bool {
        self.ledger.remaining() == 0
    }

    /// One line, with its newline.
    pub fn to_json(&self) -> String {
        let Self { job, ledger, effort } = self;
        let version = job.plan.record_version();
        let is_newer = version >= 2;
        let list = |names: &BTreeSet<String>| is_newer.then(|| names.iter().cloned().collect());
        let mut fields = Fields {
            format: FORMAT.into(),
            version,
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
            reference: is_newer.then_some(job.reference),
            program_versions: list(&effort.versions),
            vector_paths: list(&effort.paths),
            core_seconds: is_newer.then_some(effort.core_time.as_millis() as f64 / 1000.0),
            checksum: String::new(),
        };
        fields.checksum = fields.checksum();
        serde_json::to_string(&fields).expect("the fields are plain data") + "\n"
    }
}

pub const NOT_A_RECORD: &str = "this is not a checkpoint or a part's record";

fn damaged(why: impl std::fmt::Display) -> anyhow::Error {
    anyhow!("the record is damaged ({why}); restore it from a copy, or count it again")
}

/// Says why `text` starts with no record of a version that we know, unless it ends too soon to tell.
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
        _ => anyhow!(NOT_A_RECORD),
    })
}

/// Checks records, and remembers the length of each plan that it has met.
#[derive(Default)]
pub struct Parser {
    plan_lens: HashMap<Job, u64>,
}

impl Parser {
    /// The record that `text` starts with, and its length; or `None` if the text ends inside it.
    pub fn parse(&mut self, text: &str) -> Result<Option<(Record, usize)>> {
        let mut stream = Deserializer::from_str(text).into_iter::<Fields>();
        match stream.next().transpose() {
            Ok(Some(fields)) if fields.format == FORMAT && fields.version <= LATEST_VERSION => {
                Ok(Some((self.check(&fields)?, stream.byte_offset())))
            }
            other => refusal(text, other.err()).map_or(Ok(None), Err),
        }
    }

    fn check(&mut self, fields: &Fields) -> Result<Record> {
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

    fn interpret(&mut self, plan: PlanName, fields: &Fields) -> Option<Record> {
        let &Fields { size, unique, part, parts, next_unit: next, .. } = fields;
        let known = fields.version == plan.record_version()
            && fields.since_version_2().is_some() == (fields.version >= 2);
        (known
            && plan.sizes().contains(&size)
            && (1..=parts).contains(&part)
            && parts <= Part::MAX)
            .then_some(())?;
        let (reference, versions, paths, seconds) = fields.since_version_2().unwrap_or_default();
        let job = Job { plan, size, unique, part: Part { number: part, of: parts }, reference };
        let whole = Job { part: Part::WHOLE, ..job };
        let plan_len = *self.plan_lens.entry(whole).or_insert_with(|| job.build_plan().len());
        let units = job.part.units(plan_len);
        let started = |unit: &u64| (units.start..next).contains(unit);
        ((units.start..=units.end).contains(&next) && fields.unfinished_units.iter().all(started))
            .then_some(())?;
        let sum = |digits: &str| digits.parse().ok().filter(|&sum| sum <= Sums::MAX);
        let sums = Sums {
            weighted: sum(&fields.undivided_sum)?,
            half_turn: sum(&fields.half_turn_sum)?,
            quarter_turn: sum(&fields.quarter_turn_sum)?,
        };
        let unfinished = fields.unfinished_units.iter().copied().collect();
        let effort = Effort {
            versions: versions.iter().cloned().collect(),
            paths: paths.iter().cloned().collect(),
            core_time: Duration::from_millis((1000.0 * seconds).round() as u64),
        };
        Some(Record { job, ledger: Ledger { units, next, unfinished, sums }, effort })
            .filter(|record| record.is_finished() == fields.finished)
    }
}

//! The JSON that a checkpoint holds and a part prints. See `docs/checkpoints.md`.
//!
//! Users keep these files, so every later release must read this version of the format.

use super::{Job, Ledger, Part, PlanName};
use crate::engine::plan::Sums;
use anyhow::{Context, Result, anyhow};
use serde::{Deserialize, Serialize};
use serde_json::Deserializer;
use std::collections::HashMap;

const FORMAT: &str = "nqueens-count";
const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub job: Job,
    pub ledger: Ledger,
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
    checksum: String,
}

impl Fields {
    /// Of the values and not of the text, so that the layout is free.
    fn checksum(&self) -> String {
        let Self { format, version, plan, size, unique, part, parts, finished, next_unit, .. } =
            self;
        let unfinished: Vec<String> = self.unfinished_units.iter().map(u64::to_string).collect();
        let values = format!(
            "{format} {version} {plan} {size} {unique} {part} {parts} {finished} {next_unit} [{}] {} {} {}",
            unfinished.join(","),
            self.undivided_sum,
            self.half_turn_sum,
            self.quarter_turn_sum,
        );
        format!("{:08x}", crc32fast::hash(values.as_bytes()))
    }
}

impl Record {
    /// Of a job that has not begun.
    pub fn new(job: Job, plan_len: u64) -> Self {
        Self { job, ledger: Ledger::new(job.part.units(plan_len)) }
    }

    pub fn is_finished(&self) -> bool {
        self.ledger.remaining() == 0
    }

    /// One line, with its newline.
    pub fn to_json(&self) -> String {
        let Self { job, ledger } = self;
        let mut fields = Fields {
            format: FORMAT.into(),
            version: VERSION,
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
        (Ok(Header { format, version }), _) if format == FORMAT && version > VERSION.into() => {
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
            Ok(Some(fields)) if fields.format == FORMAT && fields.version <= VERSION => {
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
        let known = fields.version == VERSION;
        (known
            && (1..=plan.max_size()).contains(&size)
            && (1..=parts).contains(&part)
            && parts <= Part::MAX)
            .then_some(())?;
        let job = Job { plan, size, unique, part: Part { number: part, of: parts } };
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
        Some(Record { job, ledger: Ledger { units, next, unfinished, sums } })
            .filter(|record| record.is_finished() == fields.finished)
    }
}

//! The JSON that a checkpoint holds and a part prints. See `docs/checkpoints.md`.
//!
//! Users keep these files, so every later release must read this version of the format.

use super::{Job, Ledger, Part};
use crate::count::{MAX_SIZE, PLAN_NAME, Plan, Sums};
use crate::read::text::Lines;
use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;

const FORMAT: &str = "nqueens-count";
const VERSION: u32 = 1;
pub const MAX_BYTES: usize = 64 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub job: Job,
    pub ledger: Ledger,
}

/// What every version has, and so is read first.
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
    pub fn is_finished(&self) -> bool {
        self.ledger.remaining() == 0
    }

    /// One line, with its newline.
    pub fn to_json(&self) -> String {
        let Self { job, ledger } = self;
        let mut fields = Fields {
            format: FORMAT.into(),
            version: VERSION,
            plan: PLAN_NAME.into(),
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

/// Reads records, and remembers the length of each plan that it has met.
#[derive(Default)]
pub struct Reader {
    plan_lens: HashMap<(usize, bool), u64>,
}

impl Reader {
    /// Hands each record of a file to `take`, with the line where it starts. Records may be laid
    /// out in any way, with blank lines and comments around them.
    pub fn read(
        &mut self,
        mut lines: Lines,
        mut take: impl FnMut(Record, u64) -> Result<()>,
    ) -> Result<()> {
        let (mut json, mut start) = (String::new(), 0);
        while let Some(line) = lines.next()? {
            let text = line.text.trim();
            if line.is_first_piece && (text.starts_with('#') || text.starts_with("//")) {
                continue;
            }
            // A record holds no other object, so the first closing brace ends it.
            for piece in text.split_inclusive('}') {
                if json.is_empty() {
                    start = line.number;
                    ensure!(
                        piece.trim_start().starts_with('{'),
                        "line {start}: this is not a checkpoint or a part's record"
                    );
                }
                json.push_str(piece);
                ensure!(
                    json.len() <= MAX_BYTES,
                    "line {start}: a record has 64 MiB at most, so this is not one"
                );
                if piece.ends_with('}') {
                    self.parse(&json)
                        .and_then(|record| take(record, start))
                        .with_context(|| format!("line {start}"))?;
                    json.clear();
                } else {
                    json.push('\n');
                }
            }
        }
        ensure!(
            json.is_empty(),
            "line {start}: the record is cut short; restore it from a copy, or count it again"
        );
        Ok(())
    }

    fn parse(&mut self, json: &str) -> Result<Record> {
        let damaged = |why: &dyn std::fmt::Display| {
            anyhow!("the record is damaged ({why}); restore it from a copy, or count it again")
        };
        // A later version may nest objects, so that `json` is only its beginning.
        let closed = json.to_owned() + &"}".repeat(json.matches('{').count().saturating_sub(1));
        match serde_json::from_str::<Header>(&closed) {
            Ok(Header { format, version }) if format == FORMAT && version > VERSION.into() => {
                bail!(
                    "the record is in format version {version}, from a newer nqueens; upgrade to read it"
                )
            }
            _ => ensure!(json.contains(FORMAT), "this is not a checkpoint or a part's record"),
        }
        let fields: Fields = serde_json::from_str(json).map_err(|error| damaged(&error))?;
        ensure!(
            fields.plan == PLAN_NAME,
            "the record follows the plan {:?}, which this nqueens doesn't know; upgrade to read it",
            fields.plan
        );
        if !fields.checksum.eq_ignore_ascii_case(&fields.checksum()) {
            return Err(damaged(&"its checksum doesn't match"));
        }
        self.interpret(&fields).ok_or_else(|| damaged(&"its values are impossible"))
    }

    fn interpret(&mut self, fields: &Fields) -> Option<Record> {
        let &Fields { size, unique, part, parts, next_unit: next, .. } = fields;
        let known = fields.format == FORMAT && fields.version == VERSION;
        (known
            && (1..=MAX_SIZE).contains(&size)
            && (1..=parts).contains(&part)
            && parts <= Part::MAX)
            .then_some(())?;
        let job = Job { size, unique, part: Part { number: part, of: parts } };
        let plan_len = *self
            .plan_lens
            .entry((size, unique))
            .or_insert_with(|| Plan::empty_board(size, unique).len());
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

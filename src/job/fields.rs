//! The fields of a record, as they stand in its JSON. `docs/record-format.md` defines them.
//!
//! Users keep these files, so every later release must read every version of the format.

use super::provenance::Run;
use crate::engine::plan::Sums;
use serde::{Deserialize, Serialize};
use std::fmt::{self, Display, Formatter, Write};

pub const FORMAT: &str = "nqueens-count";
pub const LATEST_VERSION: u32 = 3;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RecordFields {
    pub format: String,
    pub version: u32,
    pub plan: String,
    pub size: usize,
    pub unique: bool,
    pub part: u32,
    pub parts: u32,
    pub finished: bool,
    pub next_unit: u64,
    pub unfinished_units: Vec<u64>,
    // The sums are strings, since many JSON readers lose digits above 2^53.
    pub undivided_sum: String,
    pub half_turn_sum: String,
    pub quarter_turn_sum: String,
    // These fields were added in version 2.
    pub reference: Option<bool>,
    pub program_versions: Option<Vec<String>>,
    pub vector_paths: Option<Vec<String>>,
    pub core_seconds: Option<f64>,
    // These fields were added in version 3.
    pub runs: Option<Vec<Run>>,
    pub slices: Option<Vec<String>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub begun_units: Vec<Begun>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rechecked_units: Option<[u64; 2]>,
    pub checksum: String,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Begun {
    pub unit: u64,
    pub steps: u64,
    pub next_step: u64,
    pub unfinished_steps: Vec<u64>,
    pub sum: String,
}

impl RecordFields {
    pub fn since_version_2(&self) -> Option<(bool, &[String], &[String], f64)> {
        Some((
            self.reference?,
            self.program_versions.as_ref()?,
            self.vector_paths.as_ref()?,
            self.core_seconds?,
        ))
    }

    pub fn since_version_3(&self) -> Option<(&[Run], &[String])> {
        Some((self.runs.as_ref()?, self.slices.as_ref()?))
    }

    /// Whether the record has all the fields of its version, and no others.
    pub fn suits_version(&self) -> bool {
        let has_extras = !self.begun_units.is_empty() || self.rechecked_units.is_some();
        self.since_version_2().is_some() == (self.version >= 2)
            && self.since_version_3().is_some() == (self.version >= 3)
            && (self.version >= 3 || !has_extras)
    }

    /// The record's checksum. It covers the values and not the JSON text, so a record may be
    /// reformatted.
    pub fn checksum(&self) -> String {
        let Self { format, version, plan, size, unique, part, parts, finished, next_unit, .. } =
            self;
        // `merge` spends much of its time here, so all the values go straight into one string.
        let mut values = String::with_capacity(512);
        let _ = write!(
            values,
            "{format} {version} {plan} {size} {unique} {part} {parts} {finished} {next_unit} {} {} {} {}",
            Bracketed(&self.unfinished_units),
            self.undivided_sum,
            self.half_turn_sum,
            self.quarter_turn_sum,
        );
        if let Some((reference, versions, paths, seconds)) = self.since_version_2() {
            let _ = write!(
                values,
                " {reference} {} {} {seconds:.3}",
                Bracketed(versions),
                Bracketed(paths)
            );
        }
        if let Some((runs, slices)) = self.since_version_3() {
            let rechecked = Bracketed(self.rechecked_units.as_slice().as_flattened());
            let _ = write!(
                values,
                " {} {} {} {rechecked}",
                Bracketed(runs),
                Bracketed(slices),
                Bracketed(&self.begun_units)
            );
        }
        format!("{:08x}", crc32fast::hash(values.as_bytes()))
    }
}

/// Displays a list in the form that the checksum uses. The other two `Display` types in this file
/// do the same for their values.
struct Bracketed<'a, T>(&'a [T]);

impl<T: Display> Display for Bracketed<'_, T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_char('[')?;
        for (place, item) in self.0.iter().enumerate() {
            f.write_str(if place > 0 { "," } else { "" })?;
            item.fmt(f)?;
        }
        f.write_char(']')
    }
}

impl Display for Run {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { id, date, processor, vector_path, version, processor_seconds, units } = self;
        write!(f, "{id} {date} {processor} {vector_path} {version} {processor_seconds:.3} {units}")
    }
}

impl Display for Begun {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { unit, steps, next_step, unfinished_steps, sum } = self;
        write!(f, "{unit} {steps} {next_step} {} {sum}", Bracketed(unfinished_steps))
    }
}

/// Writes the sums of a slice: the weighted sum, and then the two symmetric sums unless both are
/// zero.
pub fn sums_text(Sums { weighted, half_turn, quarter_turn }: Sums) -> String {
    match half_turn + quarter_turn {
        0 => weighted.to_string(),
        _ => format!("{weighted} {half_turn} {quarter_turn}"),
    }
}

pub fn parse_sums<'a>(mut texts: impl Iterator<Item = &'a str>) -> Option<Sums> {
    let mut next = || {
        texts.next().map_or(Some(0), |digits| digits.parse().ok().filter(|&sum| sum <= Sums::MAX))
    };
    Some(Sums { weighted: next()?, half_turn: next()?, quarter_turn: next()? })
}

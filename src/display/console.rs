//! Standard error: messages for the person at the keyboard.

use super::words::printable;
use crate::engine::grid::effort::{Effort, Row};
use crate::remedy::Spell;
use std::io::{self, Write};
use std::time::Instant;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum When {
    #[default]
    Auto,
    Always,
    Never,
}

#[derive(Clone, Copy)]
pub struct Console {
    pub quiet: bool,
    pub stats: bool,
    pub progress: When,
    pub spell: Spell,
}

/// What `--stats` reports.
pub struct Stats {
    pub engine: &'static str,
    /// `None` for an engine that uses no vectors.
    pub path: Option<crate::simd::VectorPath>,
    pub threads: usize,
    pub start: Instant,
    /// Such as the solutions found, and the seed.
    pub results: Vec<(&'static str, String)>,
    pub effort: Option<Effort>,
}

/// Messages may quote files and arguments, so nothing in them may steer the terminal, or start a line.
pub fn say(message: &str) {
    let safe = printable(message) + "\n";
    // There is nowhere left to report a failure to.
    let _ = io::stderr().write_all(safe.as_bytes());
}

impl Console {
    pub fn note(&self, message: &str) {
        if !self.quiet {
            say(message);
        }
    }

    pub fn report(&self, Stats { engine, path, threads, start, results, effort }: Stats) {
        if !self.stats {
            return;
        }
        let path = path.map_or("none".into(), |path| path.to_string());
        let mut lines = vec![
            ("engine", engine.into()),
            ("vector path", path),
            ("threads", threads.to_string()),
        ];
        lines.extend(results);
        lines.push(("time", format!("{:.3} s", start.elapsed().as_secs_f64())));
        lines.extend(crate::runtime::memory::peak().map(|peak| ("peak memory", peak.to_string())));
        self.table(lines);
        let Some(effort) = effort else { return };
        self.note("row  squares tested  queens placed  dead ends");
        let rows = (1..).map(|row: u32| row.to_string()).zip(effort.rows.iter().copied());
        for (name, Row { tested, placed, dead_ends }) in
            rows.chain([("all".into(), effort.total())])
        {
            self.note(&format!("{name:>3}  {tested:>14}  {placed:>13}  {dead_ends:>9}"));
        }
    }

    pub fn table(&self, lines: Vec<(&str, String)>) {
        lines.iter().for_each(|(name, value)| self.note(&format!("{name}: {value}")));
    }
}

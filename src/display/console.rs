//! Standard error: messages for the person at the keyboard.

use super::effort;
use super::words::printable;
use crate::engine::grid::Strategy;
use crate::engine::grid::effort::Effort;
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
    pub effort: Option<(Strategy, Effort)>,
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
        if let Some((strategy, effort)) = effort {
            effort::by_row(strategy, &effort).lines().for_each(|line| self.note(line));
        }
    }

    pub fn table(&self, lines: Vec<(&str, String)>) {
        lines.iter().for_each(|(name, value)| self.note(&format!("{name}: {value}")));
    }
}

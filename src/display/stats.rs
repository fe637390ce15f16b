//! What `--stats` reports: how a run went, a strategy's effort, and what merged records claim.

use crate::console::Console;
use crate::console::words::{aligned, counted, duration};
use crate::engine::grid::Strategy;
use crate::engine::grid::effort::{Effort, StepCounts};
use crate::job::Job;
use crate::job::audit::Audit;
use crate::job::campaign::PartNumbers;
use crate::runner::{Engine, Search, Stats};
use crate::runtime::memory;
use std::collections::BTreeSet;

/// Reports how a run went, if the user gave `--stats`. `result` is one more line, such as
/// `("solutions", "92")`.
pub fn report(console: &Console, stats: &Stats, result: (&str, String)) {
    if !console.wants_stats {
        return;
    }
    let mut lines = vec![
        ("engine", stats.engine.name().into()),
        ("vector path", stats.path.map_or("none".into(), |path| path.to_string())),
        ("threads", stats.threads.to_string()),
        result,
    ];
    let strategy = match stats.engine {
        Engine::Search(Search::Grid(strategy)) => Some(strategy),
        _ => None,
    };
    if let Engine::Search(Search::Random { seed } | Search::Grid(Strategy::MinConflicts { seed })) =
        stats.engine
    {
        lines.push(("seed", seed.to_string()));
    }
    lines.extend(strategy.map(|strategy| ("strategy", strategy.name().into())));
    lines.push(("time", format!("{:.3} s", stats.start.elapsed().as_secs_f64())));
    lines.extend(memory::peak().map(|peak| ("peak memory", peak.to_string())));
    note_each(console, lines);
    if let Some((strategy, effort)) = strategy.zip(stats.effort.as_ref()) {
        by_row(strategy, effort).lines().for_each(|line| console.note(line));
    }
}

fn note_each(console: &Console, lines: Vec<(&str, String)>) {
    lines.iter().for_each(|(name, value)| console.note(&format!("{name}: {value}")));
}

/// A table of a strategy's effort in each row, in the terms that suit that strategy.
fn by_row(strategy: Strategy, effort: &Effort) -> String {
    let figures = |counts: &StepCounts| {
        let (placed, dead_ends) =
            (("queens placed", counts.placed), ("dead ends", counts.dead_ends));
        match strategy {
            Strategy::Textbook => vec![("squares tested", counts.tested()), placed, dead_ends],
            Strategy::MinConflicts { .. } => vec![placed, ("moves", counts.moves)],
            _ => vec![("squares pruned", counts.pruned), placed, dead_ends],
        }
        .into_iter()
    };
    let line = |name: String, counts| {
        [name].into_iter().chain(figures(counts).map(|(_, figure)| figure.to_string())).collect()
    };
    let headings = ["row"].into_iter().chain(figures(&effort.total).map(|(heading, _)| heading));
    let mut lines = vec![headings.map(String::from).collect()];
    lines.extend((1u32..).zip(&effort.rows).map(|(row, counts)| line(row.to_string(), counts)));
    lines.push(line("all".into(), &effort.total));
    aligned(&lines, "  ")
}

/// A strategy's counts so far, on one short line for the animation.
pub fn totals(strategy: Strategy, counts: &StepCounts) -> String {
    let StepCounts { placed, dead_ends, moves, solutions, .. } = counts;
    match strategy {
        Strategy::Textbook => {
            format!("tests {}   placements {placed}   solutions {solutions}", counts.tested())
        }
        Strategy::MinConflicts { .. } => {
            format!("placements {placed}   moves {moves}   solutions {solutions}")
        }
        _ => format!("placements {placed}   wipe-outs {dead_ends}   solutions {solutions}"),
    }
}

/// The most parts that are listed by number. A longer list would drown the rest of the report.
const MOST_NAMED: usize = 50;

/// Reports what the records of a merged count claim about who counted them.
pub fn report_audit(console: &Console, job: Job, audit: &Audit) {
    // Records of format version 1 don't say which program or processor made them.
    let recorded =
        |text: String| if audit.versions.is_empty() { "not recorded".into() } else { text };
    let names = |names: &BTreeSet<String>| {
        let names: Vec<&str> = names.iter().map(String::as_str).collect();
        recorded(if names.is_empty() { "none".into() } else { names.join(", ") })
    };
    let units = counted(audit.units_counted_twice.into(), "unit");
    let parts = |numbers: &[u32]| {
        let parts = counted(numbers.len() as u128, "part");
        match numbers.len() {
            1..=MOST_NAMED => {
                format!("{parts} ({})", numbers.iter().copied().collect::<PartNumbers>())
            }
            _ => parts,
        }
    };
    let lines = vec![
        ("size", format!("{}{}", job.size, if job.unique { ", unique" } else { "" })),
        ("plan", job.plan.as_str().into()),
        ("parts finished", format!("{} of {}", audit.finished, job.part.of)),
        ("claimed program versions", names(&audit.versions)),
        ("claimed processors", names(&audit.processors)),
        ("claimed vector paths", names(&audit.paths)),
        ("claimed core time", recorded(duration(audit.core_time.as_secs_f64()))),
        (
            "claimed to be counted twice",
            format!("{}, and {units} in all", parts(&audit.counted_twice)),
        ),
        ("claimed to be counted by the reference too", parts(&audit.confirmed)),
        ("claimed to be counted by the reference alone", parts(&audit.reference_only)),
        ("repeated records that may be mere copies", audit.copies.to_string()),
        ("note", "anyone can write a record; `nqueens recheck` tests their sums".into()),
    ];
    note_each(console, lines);
}

//! A strategy's effort, in the terms that suit it.

use super::words::aligned;
use crate::engine::grid::Strategy;
use crate::engine::grid::effort::{Counts, Effort};

pub fn by_row(strategy: Strategy, effort: &Effort) -> String {
    let figures = |counts: &Counts| {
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

/// On one short line.
pub fn totals(strategy: Strategy, counts: &Counts) -> String {
    let Counts { placed, dead_ends, moves, solutions, .. } = counts;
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

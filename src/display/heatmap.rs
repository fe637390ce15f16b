//! Writes a heat map in each of its formats.

use super::board::paint;
use super::{TableFormat, svg};
use crate::board::{Naming, Puzzle, Square};
use crate::console::words::counted;
use crate::setting::heat::Heat;

pub fn write(puzzle: &Puzzle, heat: &Heat, table: TableFormat, color: bool) -> String {
    let total = heat.total();
    let lines = |gap: &str, cell: &dyn Fn(&u128) -> String| -> Vec<String> {
        heat.rows.iter().map(|row| row.iter().map(cell).collect::<Vec<_>>().join(gap)).collect()
    };
    let width = heat.rows.iter().flatten().max().map_or(0, |most| most.to_string().len());
    let aligned = |&count: &u128| match count {
        0 if color => format!("{}{count:width$}{}", paint::DIM, paint::RESET),
        _ if color && count == total => format!("{}{count:width$}{}", paint::QUEEN, paint::RESET),
        _ => format!("{count:width$}"),
    };
    match table {
        TableFormat::Text => lines(" ", &aligned).join("\n") + "\n",
        TableFormat::Csv => lines(",", &u128::to_string).join("\n") + "\n",
        TableFormat::Json => format!(
            "{{\"total\":{total},\"squares\":[[{}]]}}\n",
            lines(",", &u128::to_string).join("],[")
        ),
        TableFormat::Svg => svg::heat(puzzle, heat),
    }
}

/// A line of hints for a puzzle: the squares that every solution uses, and how many no solution uses.
pub fn hints(puzzle: &Puzzle, heat: &Heat) -> String {
    let total = heat.total();
    let open =
        || Square::all(puzzle.size()).filter(|&it| !puzzle.is_given(it) && puzzle.allows(it));
    let name = |square| Naming::Chess.square(square, puzzle.size());
    let forced: Vec<String> = open().filter(|&it| heat.at(it) == total).map(name).collect();
    format!(
        "{}; forced: {}; impossible, though free: {}",
        counted(total, "solution"),
        if forced.is_empty() { "none".into() } else { forced.join(" ") },
        counted(open().filter(|&it| heat.at(it) == 0).count() as u128, "square"),
    )
}

//! The formats of a heat map.

use super::board::paint;
use super::{TableFormat, svg};
use crate::board::{Puzzle, Square};
use crate::console::words::{counted, pair};
use crate::setting::heat::Heat;

/// `base` is what numbers count from.
pub fn write(puzzle: &Puzzle, heat: &Heat, table: TableFormat, base: u32, color: bool) -> String {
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
        TableFormat::Svg => svg::heat(puzzle, heat, base),
    }
}

/// What follows from the clues, beyond what they say themselves.
pub fn hints(puzzle: &Puzzle, heat: &Heat, base: u32) -> String {
    let total = heat.total();
    let open =
        || Square::all(puzzle.size()).filter(|&it| !puzzle.is_given(it) && puzzle.allows(it));
    let name = |square| pair(square, base);
    let forced: Vec<String> = open().filter(|&it| heat.at(it) == total).map(name).collect();
    format!(
        "{}; forced: {}; impossible, though free: {}",
        counted(total, "solution"),
        if forced.is_empty() { "none".into() } else { forced.join(" ") },
        counted(open().filter(|&it| heat.at(it) == 0).count() as u128, "square"),
    )
}

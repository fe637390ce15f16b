//! Draws a heat map: a board that is darker where more solutions have a queen.

use super::art::{self, Anchor};
use crate::board::{Puzzle, Square};
use crate::console::words::counted;
use crate::setting::heat::Heat;

const KEY: &str = "green: forced; red: given; cross: impossible";

pub fn draw(puzzle: &Puzzle, heat: &Heat) -> String {
    let (size, side, total) = (puzzle.size(), puzzle.size() as f64, heat.total());
    let squares = || Square::all(size).filter(|&square| !puzzle.is_blocked(square));
    let forced = || squares().filter(|&square| heat.at(square) == total);
    let possible = || squares().filter(|&square| (1..total).contains(&heat.at(square)));
    let most = possible().map(|square| heat.at(square)).max().unwrap_or(1);
    let height = (0.8 / art::label_width(&most.to_string())).min(0.3);
    let shaded = |square @ Square { row, column }| {
        let (count, centre) = (heat.at(square), [column, row].map(|line| f64::from(line) + 0.5));
        let shade = 0.08 + 0.92 * count as f64 / most as f64;
        format!(
            "<g fill=\"{}\"><title>{count}</title><path stroke=\"none\" fill=\"#0d47a1\" fill-opacity=\"{shade:.3}\" d=\"{}\"/>{}</g>\n",
            if shade > 0.6 { "#fff" } else { "#000" },
            art::outlines([square].into_iter()),
            art::label(&count.to_string(), Anchor::Middle, centre, height),
        )
    };
    let board = format!(
        r##"{}<path stroke="none" fill="#3b4252" d="{}"/><path class="impossible" stroke="#8a8a94" stroke-width=".04" d="{}"/><path class="forced" stroke="none" fill="#8fdba2" d="{}"/>{}{}{}"##,
        possible().map(shaded).collect::<String>(),
        art::outlines(puzzle.blocked()),
        art::crosses(squares().filter(|&square| heat.at(square) == 0), 0.24),
        art::outlines(forced().filter(|&square| !puzzle.is_given(square))),
        art::pieces(puzzle, forced(), &[]),
        art::rules(size),
        art::coordinates(size, "#444"),
    );
    let title = format!("size {size}: {}", counted(total, "solution"));
    let line = |text: &str, y: f64, height: f64| {
        art::label(text, Anchor::Start, [0.15 * side, y * side], height * side)
    };
    let heading =
        line(&title, 0.06, (1.0 / art::label_width(&title)).min(0.045)) + &line(KEY, 0.135, 0.029);
    let body = format!(
        r#"{heading}<g transform="translate({:.2} {:.2})">{board}</g>"#,
        0.15 * side,
        0.2 * side
    );
    art::document(&title, [1.22 * side, 1.34 * side], (480.0 / side).max(48.0), "", &body)
}

//! Draws the search tree, with a small board for each node.
//!
//! Each leaf has a column of its own, and a parent stands over the middle of its children. A wide tree
//! is cut into *bands*, one below the other. Where a band needs a node that an earlier band has drawn,
//! it repeats only that node's label.

use super::art::{self, Anchor, GREEN, RED};
use crate::board::{Puzzle, Square};
use crate::console::words::{counted, pair};
use crate::engine::grid::Strategy;
use crate::engine::grid::tree::{Node, Tree};
use std::collections::BTreeMap;
use std::fmt::Write;

/// The number of leaves that fit across a screen. A wider tree is cut into *bands* of about this
/// many leaves, which are drawn one below the other.
const BAND: usize = 15;
const GREY: &str = "#8a8a94";
/// The height that is kept free above a board for its label, as a share of the board's side.
const HEAD: f64 = 0.36;

struct Drawer<'a> {
    puzzle: &'a Puzzle,
    strategy: Strategy,
    tree: &'a Tree,
    /// The number of the first row and column: 0 or 1.
    base: u32,
    leads_to_solution: Vec<bool>,
    /// For each node, its position in the order of the search, from 1. The nodes that are too deep
    /// to be drawn use up numbers too.
    numbers: Vec<u64>,
    /// The side of a board.
    side: f64,
    /// The distance from one node to the next, across and down.
    pitch: [f64; 2],
    edges: String,
    nodes: String,
}

pub fn draw(puzzle: &Puzzle, strategy: Strategy, tree: &Tree, base: u32) -> String {
    let (size, side) = (puzzle.size(), puzzle.size() as f64);
    let leaves: Vec<usize> = tree.leaves().collect();
    let mut leads_to_solution = vec![false; tree.nodes.len()];
    let solved = leaves.iter().filter(|&&leaf| tree.nodes[leaf].solutions > 0);
    solved.flat_map(|&leaf| tree.path(leaf)).for_each(|node| leads_to_solution[node] = true);
    let mut visited = 0;
    let number = |node: &Node| {
        visited += 1 + node.folded;
        visited - node.folded
    };
    let numbers = tree.nodes.iter().map(number).collect();
    let (pitch, edges, nodes) = ([1.3 * side, 1.65 * side], String::new(), String::new());
    let mut drawer = Drawer {
        puzzle,
        strategy,
        tree,
        base,
        leads_to_solution,
        numbers,
        side,
        pitch,
        edges,
        nodes,
    };
    let bands = bands(tree, &leaves);
    let legend = drawer.legend(bands.len() > 1);
    let legend_line = |index: usize| (0.6 + 0.22 * index as f64) * side;
    let (mut width, mut top, mut drawn) = (0, legend_line(legend.len()) + 0.45 * side, 0);
    for band in bands {
        top = drawer.band(band, drawn, top);
        (width, drawn) = (width.max(band.len()), band[band.len() - 1] + 1);
    }
    let solutions =
        counted(tree.nodes.iter().map(|node| u128::from(node.solutions)).sum(), "solution");
    let title = format!(
        "{}, size {size}: {} placed, {solutions}",
        strategy.name(),
        counted((visited - 1).into(), "queen")
    );
    let mut heading = art::label(&title, Anchor::Start, [0.25 * side, 0.3 * side], 0.15 * side);
    let mut text_width = 0.15 * art::label_width(&title);
    for (index, line) in legend.iter().enumerate() {
        heading += &art::label(line, Anchor::Start, [0.25 * side, legend_line(index)], 0.11 * side);
        text_width = text_width.max(0.11 * art::label_width(line));
    }
    let least = side * (text_width + 0.25);
    let board = format!(r#"<g id="board">{}{}</g>"#, art::board(puzzle), art::numbers(size, base));
    let extent = [(pitch[0] * width as f64).max(least) + 0.25 * side, top - 0.4 * side];
    art::document(
        &title,
        extent,
        (96.0 / side).max(10.0),
        &board,
        &(heading + &drawer.edges + &drawer.nodes),
    )
}

/// Cuts the leaves into bands of nearly equal length. Each cut is made where two branches part as near
/// to the root as possible.
fn bands<'a>(tree: &Tree, mut leaves: &'a [usize]) -> Vec<&'a [usize]> {
    let mut bands = Vec::new();
    while leaves.len() > BAND + 3 {
        let even = leaves.len().div_ceil(leaves.len().div_ceil(BAND));
        // The node after a leaf is the first of a new branch.
        let depth = |&cut: &usize| (tree.nodes[leaves[cut - 1] + 1].depth(), cut.abs_diff(even));
        let (band, rest) = leaves.split_at((even - 3..=even + 3).min_by_key(depth).unwrap_or(even));
        bands.push(band);
        leaves = rest;
    }
    bands.into_iter().chain([leaves]).collect()
}

impl Drawer<'_> {
    /// The word for a square that this strategy rules out.
    fn ruled_out(&self) -> &'static str {
        if self.strategy == Strategy::Textbook { "rejected" } else { "pruned" }
    }

    /// Explains the labels and the colours, with examples from this tree.
    fn legend(&self, has_bands: bool) -> Vec<String> {
        let nodes = &self.tree.nodes;
        let label = nodes.get(1).map(|second| {
            let queen = second.position.queens[0];
            let (row, column) = (queen.row + self.base, queen.column + self.base);
            format!("“2: {row},{column}” is board 2 of the search, whose new queen is in row {row}, column {column}.")
        });
        let folded = nodes.iter().find(|node| node.folded > 0).map(|Node { folded, .. }| {
            format!("“+{folded}” is the number of boards below that are not drawn. Their solutions stand under it.")
        });
        let colours = format!(
            "Grey squares are {}. A red cross is a dead end, and a green tick is a solution.",
            self.ruled_out()
        );
        let repeated = has_bands
            .then(|| "A label with no board stands for a board that is drawn further up.".into());
        [label, folded, Some(colours), repeated].into_iter().flatten().collect()
    }

    /// Draws one *band*, which is the part of a wide tree that leads to these `leaves`. It starts
    /// at the height `top`, and returns the height at which the next band starts. The nodes before
    /// `drawn` already have their boards in an earlier band.
    fn band(&mut self, leaves: &[usize], drawn: usize, top: f64) -> f64 {
        let Self { tree, side, pitch, .. } = *self;
        // For each node that waits to be positioned, the columns of its first and its last child.
        // Children have higher indexes than their parents, so they are positioned first.
        let mut waiting: BTreeMap<usize, [f64; 2]> =
            (0..).zip(leaves).map(|(column, &leaf)| (leaf, [f64::from(column); 2])).collect();
        let mut corners = BTreeMap::new();
        // A level that has only a label needs little room.
        let thin_levels =
            tree.path(leaves[leaves.len() - 1]).filter(|&node| node < drawn).count() as f64;
        while let Some((node, [first, last])) = waiting.pop_last() {
            let (column, depth) = ((first + last) / 2.0, tree.nodes[node].depth() as f64);
            let level = depth - 0.7 * depth.min(thin_levels);
            corners.insert(node, [0.25 * side + pitch[0] * column, top + pitch[1] * level]);
            if let Some(parent) = tree.parent(node) {
                waiting.entry(parent).or_insert([column; 2])[0] = column;
            }
        }
        for (&node, &corner) in &corners {
            if let Some(parent) = tree.parent(node) {
                let [x, y] = corners[&parent];
                self.edge(node, [x, y + if parent < drawn { -0.14 * side } else { side }], corner);
            }
            self.node(node, corner, node < drawn);
        }
        corners.values().fold(top, |bottom, &[_, y]| bottom.max(y)) + 1.95 * side
    }

    fn edge(&mut self, child: usize, from: [f64; 2], to: [f64; 2]) {
        let (colour, width) =
            if self.leads_to_solution[child] { (GREEN, 0.05) } else { (GREY, 0.015) };
        let half = self.side / 2.0;
        let _ = writeln!(
            self.edges,
            r#"<path stroke="{colour}" stroke-width="{:.3}" stroke-linecap="round" d="M{:.2} {:.2}L{:.2} {:.2}"/>"#,
            width * self.side,
            from[0] + half,
            from[1],
            to[0] + half,
            to[1] - HEAD * self.side
        );
    }

    /// Draws a node. Its label has its number and the square of its latest queen.
    fn node(&mut self, node: usize, [x, y]: [f64; 2], is_repeated: bool) {
        let (side, base, number) = (self.side, self.base, self.numbers[node]);
        let text = match self.tree.nodes[node].position.queens.last() {
            Some(&queen) => format!("{number}: {}", pair(queen, base)),
            None => number.to_string(),
        };
        let label = art::label(&text, Anchor::Middle, [side / 2.0, -0.26 * side], 0.12 * side);
        let board = if is_repeated { String::new() } else { self.board(node) };
        let _ =
            writeln!(self.nodes, r#"<g transform="translate({x:.2} {y:.2})">{label}{board}</g>"#);
    }

    /// Draws a node's board. Under a leaf goes a tick for a solution, a cross for a dead end, or
    /// the number of boards below it that are not drawn.
    fn board(&self, place: usize) -> String {
        let (side, node) = (self.side, &self.tree.nodes[place]);
        let Node { ref position, dead_row, folded, solutions } = *node;
        let given =
            self.puzzle.queens().iter().filter(|queen| position.queen_in(queen.row).is_none());
        let pieces = art::pieces(self.puzzle, position.queens.iter().chain(given).copied(), &[]);
        let mark = |colour: &str, strokes: &str| {
            format!(
                r#"<path transform="scale({side})" fill="none" stroke="{colour}" stroke-width=".04" stroke-linecap="round" stroke-linejoin="round" d="{strokes}"/>"#
            )
        };
        let line = |text: &str, y: f64| {
            art::label(text, Anchor::Middle, [side / 2.0, y * side], 0.115 * side)
        };
        let (verdict, marks) = if folded > 0 {
            let (more, solved) = (format!("+{folded}"), counted(solutions.into(), "solution"));
            let colour = if solutions > 0 { GREEN } else { GREY };
            (
                format!(": {more}, {solved}"),
                format!(r#"{}<g fill="{colour}">{}</g>"#, line(&more, 1.14), line(&solved, 1.33)),
            )
        } else if let Some(row) = dead_row {
            let frame = format!("M0 {:.3}h1v{:.3}H0z", f64::from(row) / side, 1.0 / side);
            (": dead end".into(), mark(RED, &(frame + "M.41 1.1l.18 .18m0-.18l-.18 .18")))
        } else if solutions > 0 {
            (": solution".into(), mark(GREEN, "M0 0H1V1H0zM.38 1.2l.09 .1l.17-.19"))
        } else {
            Default::default()
        };
        format!(
            r##"<title>{}{verdict}</title><use xlink:href="#board"/><path class="{}" stroke="none" fill="#6c7480" fill-opacity=".8" d="{}"/>{pieces}{marks}"##,
            self.numbers[place],
            self.ruled_out(),
            art::outlines(self.squares_ruled_out(node)),
        )
    }

    /// The squares of the empty rows that a placed or a given queen rules out. For the textbook
    /// search these are only the squares of the next row, since it looks no further.
    fn squares_ruled_out(&self, node: &Node) -> impl Iterator<Item = Square> {
        let (size, position) = (self.puzzle.size(), &node.position);
        let empty = (0..size as u32).filter(|&row| position.queen_in(row).is_none());
        let seen = empty.take(if self.strategy == Strategy::Textbook { 1 } else { size });
        let is_out = |square: &Square| {
            !self.puzzle.is_blocked(*square)
                && (!self.puzzle.allows(*square) || position.attackers(*square).next().is_some())
        };
        seen.flat_map(move |row| (0..size as u32).map(move |column| Square { row, column }))
            .filter(is_out)
    }
}

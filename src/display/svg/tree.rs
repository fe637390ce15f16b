//! The search tree, with a small board for each node.
//!
//! Each leaf has a column of its own, and a parent stands over the middle of its children. A wide
//! tree goes on in further *bands*, where the nodes above the first leaf are only labels.

use super::art::{self, Anchor, GREEN, RED};
use crate::board::{Puzzle, Square};
use crate::console::words::{counted, pair};
use crate::engine::grid::Strategy;
use crate::engine::grid::tree::{Node, Tree};
use std::collections::BTreeMap;
use std::fmt::Write;

/// About so many leaves fit across a screen.
const BAND: usize = 15;
const GREY: &str = "#8a8a94";
/// The room over a board for its label, as a share of its side.
const HEAD: f64 = 0.36;

struct Drawer<'a> {
    puzzle: &'a Puzzle,
    strategy: Strategy,
    tree: &'a Tree,
    /// What rows and columns count from.
    base: u32,
    leads_to_solution: Vec<bool>,
    /// Each node's place in the order of the visit, from 1, counting those that are folded too.
    numbers: Vec<u64>,
    /// Of a board, and from one node's corner to the next, across and down.
    side: f64,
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
    let (mut width, mut top, mut drawn) = (0, 1.3 * side, 0);
    for band in bands(tree, &leaves) {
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
    let key = "grey: pruned squares; red: a row with none left";
    let heading = art::label(&title, Anchor::Start, [0.25 * side, 0.3 * side], 0.15 * side)
        + &art::label(key, Anchor::Start, [0.25 * side, 0.6 * side], 0.12 * side);
    let least =
        side * (0.15 * art::label_width(&title)).max(0.12 * art::label_width(key)) + 0.25 * side;
    let board =
        format!(r#"<g id="board">{}{}</g>"#, art::board(puzzle), art::numbers(size, base, 10));
    let extent = [(pitch[0] * width as f64).max(least) + 0.25 * side, top - 0.4 * side];
    art::document(
        &title,
        extent,
        (96.0 / side).max(10.0),
        &board,
        &(heading + &drawer.edges + &drawer.nodes),
    )
}

/// Cuts the leaves into nearly equal runs, where the branches part nearest to the root.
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
    /// The nodes before `drawn` have their boards in an earlier band. Returns where the next starts.
    fn band(&mut self, leaves: &[usize], drawn: usize, top: f64) -> f64 {
        let Self { tree, side, pitch, .. } = *self;
        // For each node: the columns of its first and its last child. Children come after parents.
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

    /// Its label is its number, and the square of its latest queen.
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

    /// Under a leaf stands a tick, a cross, or what is folded into it.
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
            r##"<title>{}{verdict}</title><use xlink:href="#board"/><path class="pruned" stroke="none" fill="#6c7480" fill-opacity=".8" d="{}"/>{pieces}{marks}"##,
            self.numbers[place],
            art::outlines(self.pruned(node)),
        )
    }

    /// The squares that a placed or a given queen rules out. The textbook search sees only the next row.
    fn pruned(&self, node: &Node) -> impl Iterator<Item = Square> {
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

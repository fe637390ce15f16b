//! The search tree, with a small board for each node.
//!
//! Each leaf has a column of its own, and a parent stands over the middle of its children. A wide
//! tree goes on in further *bands*, where the nodes above the first leaf are only numbers.

use super::{art, lettering};
use crate::board::{Puzzle, Square};
use crate::engine::grid::tree::Tree;
use std::collections::BTreeMap;
use std::fmt::Write;

/// The whole tree of size 7 has 552.
pub const MAX_NODES: usize = 600;
/// About so many leaves fit across a screen.
const BAND: usize = 20;
const GREEN: &str = "#1b8a3a";
const RED: &str = "#c62828";
const GREY: &str = "#8a8a94";

struct Drawer<'a> {
    puzzle: &'a Puzzle,
    tree: &'a Tree,
    leads_to_solution: Vec<bool>,
    /// Of a board, and from one node's corner to the next, across and down.
    side: f64,
    pitch: [f64; 2],
    edges: String,
    nodes: String,
}

pub fn draw(puzzle: &Puzzle, tree: &Tree) -> String {
    let side = puzzle.size() as f64;
    let leaves: Vec<usize> = (0..tree.nodes.len()).filter(|&node| tree.is_leaf(node)).collect();
    let mut leads_to_solution = vec![false; tree.nodes.len()];
    let solutions = leaves.iter().filter(|&&leaf| tree.nodes[leaf].is_solution);
    solutions.flat_map(|&leaf| tree.path(leaf)).for_each(|node| leads_to_solution[node] = true);
    let pitch = [1.25 * side, 1.6 * side];
    let mut drawer = Drawer {
        puzzle,
        tree,
        leads_to_solution,
        side,
        pitch,
        edges: String::new(),
        nodes: String::new(),
    };
    let (mut width, mut top, mut drawn) = (0, 0.45 * side, 0);
    for band in bands(tree, &leaves) {
        top = drawer.band(band, drawn, top);
        (width, drawn) = (width.max(band.len()), band[band.len() - 1] + 1);
    }
    let title = format!("The search tree of the {side}-queens puzzle");
    let board = format!(r#"<g id="board">{}</g>"#, art::board(puzzle));
    let extent = [pitch[0] * width as f64 + 0.25 * side, top - 0.4 * side];
    art::document(&title, extent, (88.0 / side).max(10.0), &board, &(drawer.edges + &drawer.nodes))
}

/// Cuts the leaves into nearly equal runs, where the branches part nearest to the root.
fn bands<'a>(tree: &Tree, mut leaves: &'a [usize]) -> Vec<&'a [usize]> {
    let mut bands = Vec::new();
    while leaves.len() > BAND + BAND / 5 {
        let even = leaves.len().div_ceil(leaves.len().div_ceil(BAND));
        // The node after a leaf is the first of a new branch.
        let depth =
            |&cut: &usize| (tree.nodes[leaves[cut - 1] + 1].queens.len(), cut.abs_diff(even));
        let (band, rest) = leaves.split_at((even - 4..=even + 5).min_by_key(depth).unwrap_or(even));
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
        // A level that has only a number needs little room.
        let thin_levels =
            tree.path(leaves[leaves.len() - 1]).filter(|&node| node < drawn).count() as f64;
        while let Some((node, [first, last])) = waiting.pop_last() {
            let (column, depth) = ((first + last) / 2.0, tree.nodes[node].queens.len() as f64);
            let level = depth - 0.6 * depth.min(thin_levels);
            corners.insert(node, [0.25 * side + pitch[0] * column, top + pitch[1] * level]);
            if node > 0 {
                waiting.entry(tree.nodes[node].parent).or_insert([column; 2])[0] = column;
            }
        }
        for (&node, &corner) in &corners {
            let parent = tree.nodes[node].parent;
            if node > 0 {
                let [x, y] = corners[&parent];
                self.edge(
                    node,
                    [x, y + if parent < drawn { 0.0 } else { side }],
                    corner,
                    node < drawn,
                );
            }
            self.node(node, corner, node < drawn);
        }
        corners.values().fold(top, |bottom, &[_, y]| bottom.max(y)) + 2.0 * side
    }

    fn edge(&mut self, child: usize, from: [f64; 2], to: [f64; 2], is_repeated: bool) {
        let (colour, width) =
            if self.leads_to_solution[child] { (GREEN, 0.05) } else { (GREY, 0.015) };
        let (half, short) = (self.side / 2.0, if is_repeated { 0.3 * self.side } else { 0.0 });
        let _ = writeln!(
            self.edges,
            r#"<path stroke="{colour}" stroke-width="{:.3}" stroke-linecap="round" d="M{:.2} {:.2}L{:.2} {:.2}"/>"#,
            width * self.side,
            from[0] + half,
            from[1],
            to[0] + half,
            to[1] - short
        );
    }

    fn node(&mut self, node: usize, [x, y]: [f64; 2], is_repeated: bool) {
        let (side, number) = (self.side, (node + 1).to_string());
        let height = 0.16 * side;
        let width = height * (lettering::width(&number) + 0.5);
        let centre = [if is_repeated { side / 2.0 } else { width / 2.0 }, -height];
        let label = format!(
            r##"<rect x="{:.2}" y="{:.2}" width="{width:.2}" height="{:.2}" fill="#fff" stroke="none"/>{}"##,
            centre[0] - width / 2.0,
            -1.7 * height,
            1.4 * height,
            lettering::write(&number, centre, height)
        );
        let board = if is_repeated { String::new() } else { self.board(node) };
        let _ =
            writeln!(self.nodes, r#"<g transform="translate({x:.2} {y:.2})">{label}{board}</g>"#);
    }

    /// A solution has a green frame and a tick. A dead end is faded, and has a red cross.
    fn board(&self, node: usize) -> String {
        let (side, placed) = (self.side, &self.tree.nodes[node].queens);
        let given =
            self.puzzle.queens().iter().copied().filter(|queen| queen.row as usize >= placed.len());
        let queens = (0..).zip(placed).map(|(row, &column)| Square { row, column }).chain(given);
        let board =
            format!(r##"<use xlink:href="#board"/>{}"##, art::pieces(self.puzzle, queens, &[]));
        let mark = |colour: &str, strokes: &str| {
            format!(
                r#"<path transform="scale({side})" fill="none" stroke="{colour}" stroke-width=".05" stroke-linecap="round" stroke-linejoin="round" d="{strokes}"/>"#
            )
        };
        let number = node + 1;
        match (self.tree.is_leaf(node), self.leads_to_solution[node]) {
            (true, true) => format!(
                "<title>{number}: solution</title>{board}{}",
                mark(GREEN, "M0 0H1V1H0zM.38 1.2l.09 .1l.17-.19")
            ),
            (true, false) => format!(
                r#"<title>{number}: dead end</title><g opacity=".55">{board}</g>{}"#,
                mark(RED, "M.41 1.1l.18 .18m0-.18l-.18 .18")
            ),
            (false, _) => format!("<title>{number}</title>{board}"),
        }
    }
}

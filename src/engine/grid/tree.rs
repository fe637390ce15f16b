//! The tree of a search. It has a node for the empty board, and one for each queen that is placed.
//!
//! A tree can be cut off at some depth. The nodes below the cut are then *folded* into the node above
//! them, which only keeps their number.

use crate::board::step::{Position, Step};

/// The most nodes that a whole tree can have and still be read. The tree of size 6 has 153.
const MOST_NODES: usize = 200;
/// The most leaves that fit on a slide, when a tree is cut off at some depth. Size 8 has 42 at
/// depth 2.
const MOST_FOLDED_LEAVES: usize = 48;

#[derive(Default)]
pub struct Node {
    pub position: Position,
    /// If the node is a dead end, the row that has no safe square.
    pub dead_row: Option<u32>,
    /// The number of nodes below this one that are *folded*: they are counted, but not drawn.
    pub folded: u64,
    /// The number of solutions at this node, and among the nodes below it that are not drawn.
    pub solutions: u64,
}

pub struct Tree {
    /// The nodes that are drawn, in the order of their visits. So each step of the search is about
    /// the last node, or about an undrawn node below it.
    pub nodes: Vec<Node>,
    /// The depth below which nodes are folded, if any are.
    fold_depth: Option<usize>,
    /// Whether the user chose `fold_depth`. If not, the tree is cut off at a smaller depth whenever
    /// it grows too large.
    is_depth_fixed: bool,
}

impl Tree {
    pub fn new(depth: Option<usize>) -> Self {
        Self { nodes: vec![Node::default()], fold_depth: depth, is_depth_fixed: depth.is_some() }
    }

    /// Adds a step of the search. `position` is the one after the step.
    pub fn note(&mut self, position: &Position, step: Step) {
        let is_folded = self.fold_depth.is_some_and(|depth| position.queens.len() > depth);
        let last = self.nodes.last_mut().expect("the root stays");
        match step {
            Step::Solved => last.solutions += 1,
            Step::Place(_) if is_folded => last.folded += 1,
            Step::DeadEnd { row } | Step::WipeOut { row } if !is_folded => {
                last.dead_row = Some(row)
            }
            Step::Place(_) => {
                self.nodes.push(Node { position: position.clone(), ..Node::default() });
                while !self.is_depth_fixed && self.is_too_large() {
                    self.fold_deepest();
                }
            }
            _ => {}
        }
    }

    fn is_too_large(&self) -> bool {
        self.nodes.len() > MOST_NODES
            || self.fold_depth.is_some() && self.leaves().count() > MOST_FOLDED_LEAVES
    }

    fn fold_deepest(&mut self) {
        let deepest = self.nodes.iter().map(Node::depth).max().unwrap_or(0);
        self.fold_depth = Some(deepest - 1);
        self.nodes.dedup_by(|node, kept| {
            let is_folded = node.depth() == deepest;
            if is_folded {
                kept.folded += 1 + node.folded;
                kept.solutions += node.solutions;
            }
            is_folded
        });
    }

    pub fn leaves(&self) -> impl Iterator<Item = usize> {
        let is_leaf = |&node: &usize| {
            self.nodes.get(node + 1).is_none_or(|next| next.depth() <= self.nodes[node].depth())
        };
        (0..self.nodes.len()).filter(is_leaf)
    }

    pub fn parent(&self, node: usize) -> Option<usize> {
        self.nodes[..node].iter().rposition(|it| it.depth() < self.nodes[node].depth())
    }

    /// The nodes from this one up to the root.
    pub fn path(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&node| self.parent(node))
    }
}

impl Node {
    pub fn depth(&self) -> usize {
        self.position.queens.len()
    }
}

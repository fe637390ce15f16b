//! The tree of a search: a node for the empty board, and one for each queen placed. A large one is
//! cut off at some depth, and what lies deeper is *folded* into counts.

use crate::board::step::{Position, Step};

/// A whole tree of so many can still be read. That of size 6 has 153.
const MOST_NODES: usize = 200;
/// A folded one with so many fits on a slide. Size 8 has 42 at depth 2.
const MOST_FOLDED_LEAVES: usize = 48;

#[derive(Default)]
pub struct Node {
    pub position: Position,
    /// The row that it leaves with no safe square.
    pub dead_row: Option<u32>,
    /// The nodes that are folded into it.
    pub folded: u64,
    /// Among it and those.
    pub solutions: u64,
}

pub struct Tree {
    /// In the order of the visit, so a step is always about the last, or what is folded into it.
    pub nodes: Vec<Node>,
    fold_depth: Option<usize>,
}

impl Tree {
    pub fn new() -> Self {
        Self { nodes: vec![Node::default()], fold_depth: None }
    }

    /// `position` is the one after the step.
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
                while self.is_too_large() {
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

    /// From a node up to the root.
    pub fn path(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&node| self.parent(node))
    }
}

impl Node {
    pub fn depth(&self) -> usize {
        self.position.queens.len()
    }
}

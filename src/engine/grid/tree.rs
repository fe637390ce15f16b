//! The tree of the textbook search: a node for the empty board, and one for each queen placed.

use super::backtrack::Step;

pub struct Node {
    /// The root is its own parent.
    pub parent: usize,
    /// The columns of the queens so far.
    pub queens: Vec<u32>,
    pub is_solution: bool,
}

pub struct Tree {
    /// In the order of the visit.
    pub nodes: Vec<Node>,
    current: usize,
}

impl Tree {
    pub fn new() -> Self {
        Self { nodes: vec![Node { parent: 0, queens: Vec::new(), is_solution: false }], current: 0 }
    }

    pub fn note(&mut self, step: Step) {
        match step {
            Step::Place(square) => {
                let queens = [&self.nodes[self.current].queens[..], &[square.column]].concat();
                self.nodes.push(Node { parent: self.current, queens, is_solution: false });
                self.current = self.nodes.len() - 1;
            }
            Step::Remove(_) => self.current = self.nodes[self.current].parent,
            Step::Solved => self.nodes[self.current].is_solution = true,
            Step::Attacked { .. } | Step::Blocked(_) => {}
        }
    }

    pub fn is_leaf(&self, node: usize) -> bool {
        self.nodes.get(node + 1).is_none_or(|next| next.parent != node)
    }

    /// From a node up to the root.
    pub fn path(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&node| (node > 0).then(|| self.nodes[node].parent))
    }
}

//! The exhaustive search. It backtracks on whichever row or column has the least choice.
//!
//! The search runs in pieces of bounded effort. When a piece has spent its effort, it hands back
//! the branches that it has not entered. That lets threads share the search, and lets other
//! searches take turns with it.

use super::network::Network;
use super::position::{PuzzleState, Space};
use crate::runtime::seed::pick;
use fastrand::Rng;
use std::sync::Arc;

/// A part of the search tree that is still to be searched: some placed queens, and the squares to
/// try for the next one.
pub struct OpenBranch {
    /// The placed queens. Neighbouring branches share this list, and only its first `depth` queens
    /// belong to this branch.
    queens: Arc<[u32]>,
    depth: usize,
    choices: Vec<u32>,
    /// The fraction of the whole search tree that lies below each of the `choices`, if every node
    /// is taken to divide evenly. The progress display uses it.
    share_each: f64,
}

impl OpenBranch {
    pub fn share(&self) -> f64 {
        self.share_each * self.choices.len() as f64
    }
}

/// One level of the search's stack. The squares that it has still to try are stored in
/// `Explorer::choices`, from the index `first_choice` on.
struct Frame {
    depth: usize,
    first_choice: usize,
    share_each: f64,
}

pub struct Explorer<'a> {
    pub position: PuzzleState<'a>,
    choices: Vec<u32>,
    frames: Vec<Frame>,
    /// Whether the search has dropped some choices for lack of memory. If so, finding no solution
    /// proves nothing.
    pub has_dropped: bool,
}

impl<'a> Explorer<'a> {
    pub fn new(space: &'a Space<'a>) -> Self {
        Self {
            position: PuzzleState::new(space),
            choices: Vec::new(),
            frames: Vec::new(),
            has_dropped: false,
        }
    }

    /// Makes the [`OpenBranch`] that covers every way to go on from these queens. No two of them may
    /// attack each other.
    pub fn below(&mut self, queens: &[u32]) -> OpenBranch {
        self.position.back_to(0);
        queens.iter().for_each(|&queen| self.position.place(queen));
        let mut choices = Vec::new();
        self.position.push_choices(&mut choices);
        OpenBranch {
            queens: queens.into(),
            depth: queens.len(),
            share_each: 1.0 / choices.len().max(1) as f64,
            choices,
        }
    }

    /// Searches a branch until it has placed `effort` queens, or until `found` returns false. With
    /// `shuffle`, it tries the squares in a random order. Returns the branches that are left, with
    /// the deepest last.
    pub fn explore(
        &mut self,
        branch: OpenBranch,
        mut effort: usize,
        mut shuffle: Option<&mut Rng>,
        mut found: impl FnMut(&[u32]) -> bool,
    ) -> Vec<OpenBranch> {
        let Self { position, choices, frames, has_dropped } = self;
        position.back_to(0);
        for &queen in &branch.queens[..branch.depth] {
            position.place(queen);
        }
        *choices = branch.choices;
        frames.push(Frame { depth: branch.depth, first_choice: 0, share_each: branch.share_each });
        while let Some(&Frame { depth, first_choice, share_each }) = frames.last() {
            if effort == 0 {
                break;
            }
            let untried = choices.len() - first_choice;
            if untried == 0 {
                frames.pop();
                continue;
            }
            let turn = shuffle.as_mut().map_or(untried - 1, |rng| pick(rng, untried));
            position.back_to(depth);
            position.place(choices.swap_remove(first_choice + turn));
            let first_choice = choices.len();
            let mut options = position.push_choices(choices);
            if options > 1 && choices.len() > Network::MAX_SQUARES {
                let turn = shuffle.as_mut().map_or(options - 1, |rng| pick(rng, options));
                choices.swap(first_choice, first_choice + turn);
                choices.truncate(first_choice + 1);
                (options, *has_dropped) = (1, true);
            }
            // Most moves are forced. They have no alternative to come back to, so they need no
            // frame.
            while options == 1 {
                position.place(choices.swap_remove(first_choice));
                options = position.push_choices(choices);
            }
            effort = effort.saturating_sub(position.queens.len() - depth);
            if options > 0 {
                frames.push(Frame {
                    depth: position.queens.len(),
                    first_choice,
                    share_each: share_each / options as f64,
                });
            } else if position.is_solved() && !found(&position.queens) {
                break;
            }
        }
        let queens: Arc<[u32]> = position.queens.as_slice().into();
        let rest =
            frames.drain(..).rev().map(|Frame { depth, first_choice, share_each }| OpenBranch {
                queens: queens.clone(),
                depth,
                choices: choices.split_off(first_choice),
                share_each,
            });
        let mut rest: Vec<OpenBranch> = rest.filter(|branch| !branch.choices.is_empty()).collect();
        rest.reverse();
        rest
    }

    /// Estimates the number of nodes in the tree by Knuth's method, which multiplies the numbers of
    /// choices along random paths.
    pub fn estimate_nodes(&mut self) -> f64 {
        const PATHS: u32 = 200;
        let position = &mut self.position;
        let mut rng = Rng::with_seed(0);
        let mut nodes = 0.0;
        for _ in 0..PATHS {
            position.back_to(0);
            let mut width = 1.0;
            let mut choices = Vec::new();
            while position.push_choices(&mut choices) > 0 {
                width *= choices.len() as f64;
                nodes += width;
                position.place(choices[pick(&mut rng, choices.len())]);
                choices.clear();
            }
        }
        nodes / f64::from(PATHS)
    }

    /// Knuth's estimate of the number of solutions, from one random path. It stops early once it
    /// passes `enough`, so on average the estimate is right or too low.
    pub fn estimate_solutions(&mut self, enough: f64, rng: &mut Rng) -> f64 {
        /// The most queens that the search of the last rows may place.
        const EFFORT: usize = 10_000;
        self.position.back_to(0);
        // The last rows are searched, since most single paths through them are dead ends. On a
        // large board the earlier queens leave those rows fewer squares, so more are needed.
        let searched_rows = (self.position.empty_rows() / 4).clamp(16, 64);
        let mut choices = Vec::new();
        let mut width = 1.0;
        while self.position.empty_rows() > searched_rows {
            if self.position.push_choices(&mut choices) == 0 {
                return 0.0;
            }
            // The cap keeps the estimate finite on a huge board.
            width = f64::min(width * choices.len() as f64, 1e100);
            self.position.place(choices[pick(rng, choices.len())]);
            choices.clear();
        }
        let (queens, mut solutions) = (self.position.queens.clone(), 0.0);
        let branch = self.below(&queens);
        self.explore(branch, EFFORT, None, |_| {
            solutions += 1.0;
            width * solutions <= enough
        });
        width * solutions
    }
}

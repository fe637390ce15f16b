//! Shows the grid engine at work.

use super::{Answer, Context, Look, list};
use crate::board::Puzzle;
use crate::display::animation::Animation;
use crate::display::{is_dumb_terminal, output, steps, svg};
use crate::engine::grid::backtrack::{self, Grid, Step};
use crate::engine::grid::effort::Effort;
use crate::engine::grid::tree::Tree;
use crate::remedy::Remedy;
use crate::solve::Engine;
use anyhow::Result;
use std::io::{BufWriter, Write};
use std::ops::ControlFlow::{self, Continue};
use std::time::{Duration, Instant};

pub struct Trace {
    pub puzzle: Puzzle,
    pub limit: Option<u64>,
    pub view: View,
    pub look: Look,
}

pub enum View {
    /// On a terminal, animated with this delay.
    Steps(Duration),
    Tree,
}

/// How far a search went.
#[derive(Default)]
struct Followed {
    solutions: u64,
    is_cut_short: bool,
    effort: Option<Effort>,
}

impl Trace {
    pub fn run(&self, context: &Context) -> Result<Answer> {
        let (start, Look { base, color }) = (Instant::now(), self.look);
        let followed = match self.view {
            _ if self.puzzle.contradiction().is_some() => Followed::default(),
            View::Tree => self.draw_tree()?,
            View::Steps(delay) if output::is_terminal() && !is_dumb_terminal() => {
                let mut animation =
                    Animation::start(&self.puzzle, base, color, delay, &context.signals)?;
                let followed = self.follow(|grid, step| animation.show(grid, step))?;
                animation.finish().map(|()| followed)?
            }
            View::Steps(_) => {
                let mut out = BufWriter::new(output::Stdout);
                let followed = self.follow(|grid, step| {
                    output::explain(steps::write_step(&mut out, grid, step, base)).map(Continue)
                })?;
                output::explain(out.flush()).map(|()| followed)?
            }
        };
        let Followed { solutions, is_cut_short, effort } = followed;
        let answer = if is_cut_short {
            Answer::Done
        } else {
            list::answer(&self.puzzle, solutions, context)
        };
        context.report(Engine::Grid, 1, start, ("solutions", solutions.to_string()), effort);
        Ok(answer)
    }

    fn draw_tree(&self) -> Result<Followed> {
        let mut tree = Tree::new();
        let followed = self.follow(|_, step| {
            tree.note(step);
            if tree.nodes.len() <= svg::MAX_NODES {
                return Ok(Continue(()));
            }
            let solutions = tree.nodes.iter().filter(|node| node.is_solution).count();
            let remedy =
                if solutions > 0 { Remedy::Limit(Some(solutions)) } else { Remedy::SmallerTree };
            Err(remedy.cures(format!(
                "the tree has over {} boards, which is too many to read",
                svg::MAX_NODES
            )))
        })?;
        output::print(svg::tree(&self.puzzle, &tree)).map(|()| followed)
    }

    fn follow(
        &self,
        mut show: impl FnMut(&Grid, Step) -> Result<ControlFlow<()>>,
    ) -> Result<Followed> {
        let (mut solutions, mut effort) = (0, Effort::new(self.puzzle.size()));
        let end = backtrack::search(&self.puzzle, |grid, step| {
            effort.note(step);
            solutions += u64::from(step == Step::Solved);
            match show(grid, step) {
                Ok(Continue(())) if self.limit != Some(solutions) => Ok(()),
                stop => Err(stop),
            }
        });
        Ok(Followed {
            solutions,
            is_cut_short: end.err().transpose()?.is_some(),
            effort: Some(effort),
        })
    }
}

//! Runs `--trace`, which shows a strategy at work.

use super::{Answer, Look};
use crate::board::Puzzle;
use crate::board::step::{Position, Step};
use crate::console::output;
use crate::display::animation::{Animation, Playback};
use crate::display::scene::{Moment, Scene};
use crate::display::steps::StepWriter;
use crate::display::{is_dumb_terminal, stats, svg};
use crate::engine::grid::calls::search_with_calls;
use crate::engine::grid::effort::{Effort, StepCounts};
use crate::engine::grid::tree::Tree;
use crate::engine::grid::{self, BUDGET, Strategy};
use crate::runner::Runner;
use crate::runner::{Engine, Search};
use crate::runtime::stop::{Stop, into_result};
use anyhow::{Result, ensure};
use std::io::{BufWriter, Write};
use std::ops::ControlFlow::{self, Break, Continue};

pub struct Trace {
    pub puzzle: Puzzle,
    pub strategy: Strategy,
    pub limit: Option<u64>,
    pub view: View,
    pub look: Look,
}

pub enum View {
    /// An animation on a terminal, and a line for each step anywhere else.
    Steps { playback: Playback, shows_calls: bool },
    /// An SVG picture. A tree is cut off below `depth` queens, if that is given.
    Picture { depth: Option<usize> },
}

/// How far a search went, and how it ended.
struct Followed {
    effort: Effort,
    is_cut_short: bool,
    has_given_up: bool,
}

impl Trace {
    pub fn run(&self, runner: &Runner) -> Result<Answer> {
        let Self { ref puzzle, strategy, look: Look { base, color }, .. } = *self;
        if puzzle.contradiction().is_some() {
            return Ok(super::answer(puzzle, 0, runner));
        }
        let (_, mut stats) = runner.grant(Engine::Search(Search::Grid(strategy)), puzzle, None)?;
        let Followed { effort, is_cut_short, has_given_up } = match self.view {
            View::Picture { .. } if matches!(strategy, Strategy::MinConflicts { .. }) => {
                self.draw_moves()?
            }
            View::Picture { depth } => self.draw_tree(depth)?,
            View::Steps { playback, .. } if output::is_terminal() && !is_dumb_terminal() => {
                let scene = Scene { puzzle, strategy, base, color, now: Moment::default() };
                let mut animation = Animation::start(scene, playback, &runner.signals)?;
                let followed =
                    self.follow(|position, step, counts| animation.show(position, step, *counts))?;
                animation.finish().map(|()| followed)?
            }
            View::Steps { shows_calls, .. } => {
                let writer = StepWriter { base, shows_calls };
                let mut out = BufWriter::new(output::Stdout);
                let followed = self.follow(|position, step, _| {
                    output::explain(writer.write(&mut out, position, step)).map(Continue)
                })?;
                output::explain(out.flush()).map(|()| followed)?
            }
        };
        let solutions = effort.total.solutions;
        let answer = match (has_given_up, is_cut_short) {
            (true, _) => Err(grid::gave_up()),
            (false, true) => Ok(Answer::Done),
            (false, false) => Ok(super::answer(puzzle, solutions.into(), runner)),
        };
        stats.effort = Some(effort);
        stats::report(&runner.console, &stats, ("solutions", solutions.to_string()));
        answer
    }

    fn draw_tree(&self, depth: Option<usize>) -> Result<Followed> {
        let mut tree = Tree::new(depth);
        let followed = self.follow(|position, step, counts| {
            tree.note(position, step);
let most = svg::Sheet::MAX_BOARDS;
ensure!(tree.nodes.len() <= most, "svg takes {most} boards at most, and this tree has more; use a smaller --depth");
            ensure!(counts.placed <= BUDGET, "the tree has more than {BUDGET} boards; use a smaller size, or add --limit or --queen");
            Ok(Continue(()))
        })?;
        output::print(svg::tree(&self.puzzle, self.strategy, &tree, self.look.base))
            .map(|()| followed)
    }

    fn draw_moves(&self) -> Result<Followed> {
        let mut moves = svg::Moves::new(&self.puzzle, self.look.base);
        let followed = self.follow(|position, step, counts| {
            moves.note(position, step, counts.moves);
            Ok(Continue(()))
        })?;
        output::print(moves.draw()).map(|()| followed)
    }

    /// Runs the search, and calls `show` after each step. The search stops early if `show` asks it
    /// to, or if it reaches the limit on solutions.
    fn follow(
        &self,
        mut show: impl FnMut(&Position, Step, &StepCounts) -> Result<ControlFlow<()>>,
    ) -> Result<Followed> {
        let (mut position, mut effort) = (Position::default(), Effort::new(self.puzzle.size()));
        let mut has_given_up = false;
        let end = search_with_calls(self.strategy, &self.puzzle, |step| {
            position.take(step);
            effort.note(step);
            has_given_up = step == Step::GiveUp;
            match show(&position, step, &effort.total) {
                Ok(Continue(())) if self.limit != Some(effort.total.solutions) => Continue(()),
                Ok(_) => Break(Stop::Enough),
                Err(error) => Break(Stop::Failed(error)),
            }
        });
        let is_cut_short = end.is_break();
        into_result(end).map(|()| Followed { effort, is_cut_short, has_given_up })
    }
}

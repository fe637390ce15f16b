//! Plays the trace on a terminal. It draws each step in place, and obeys the keys.

use super::raw_terminal::RawTerminal;
use super::scene::{Moment, Phase, Scene};
use crate::board::step::{Position, Step};
use crate::console::output;
use crate::engine::grid::effort::StepCounts;
use crate::runtime::signals::{Interrupted, Signals};
use anyhow::{Result, bail, ensure};
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{cursor, queue, style::Print};
use std::collections::VecDeque;
use std::io;
use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

const KEYS: &str = "space pause  ←/→ step  n next solution  +/- speed  q quit";
/// The number of lines under the scene: one for the state, and one for the keys.
const FOOTER: usize = 2;
/// The shortest time between two frames. The keys and signals are also checked at least this often.
const FRAME: Duration = Duration::from_millis(30);
/// The most steps that the viewer can go back.
const HISTORY: usize = 100_000;
pub const LONGEST_DELAY: Duration = Duration::from_secs(60);

/// How the animation begins.
#[derive(Clone, Copy)]
pub struct Playback {
    /// The time for which each step is shown.
    pub delay: Duration,
    pub starts_paused: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Playing,
    Paused,
    /// The animation takes one step, and then pauses.
    Stepping,
    ToNextSolution,
    Quitting,
}

pub struct Animation<'a> {
    raw_terminal: RawTerminal,
    events: Receiver<Event>,
    scene: Scene<'a>,
    /// The frames before the one on screen, to which the viewer can step back.
    past: VecDeque<Moment>,
    /// The frames after the one on screen. There are some only if the viewer has stepped back.
    future: Vec<Moment>,
    signals: &'a Signals,
    delay: Duration,
    mode: Mode,
    drawn: Option<Instant>,
}

impl<'a> Animation<'a> {
    /// Takes over the terminal, and shows the empty board until it is time for the first step.
    pub fn start(scene: Scene<'a>, playback: Playback, signals: &'a Signals) -> Result<Self> {
        check_window(&scene)?;
        signals.defer_all()?;
        let raw_terminal = RawTerminal::enter()?;
        let mut animation = Self {
            raw_terminal,
            events: listen()?,
            scene,
            past: VecDeque::new(),
            future: Vec::new(),
            signals,
            delay: playback.delay,
            mode: if playback.starts_paused { Mode::Paused } else { Mode::Playing },
            drawn: None,
        };
        animation.linger().map(|_| animation)
    }

    /// Shows a step. Returns when it is time for the search's next step, or breaks if the viewer quits.
    pub fn show(
        &mut self,
        position: &Position,
        step: Step,
        counts: StepCounts,
    ) -> Result<ControlFlow<()>> {
        match step {
            _ if self.mode == Mode::Quitting => Ok(ControlFlow::Break(())),
            // A queen's own frame shows all that it prunes, and a return's frame shows its dead end.
            Step::Prune(_) | Step::DeadEnd { .. } => Ok(ControlFlow::Continue(())),
            _ => {
                self.play(Moment { position: position.clone(), phase: Phase::After(step), counts })
            }
        }
    }

    fn play(&mut self, moment: Moment) -> Result<ControlFlow<()>> {
        self.future.push(moment);
        while let Some(next) = self.future.pop() {
            self.past.drain(..self.past.len().saturating_sub(HISTORY));
            let before = std::mem::replace(&mut self.scene.now, next);
            self.past.push_back(before);
            if self.linger()?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Keeps the current frame on screen, and obeys the keys, until it is time for the next frame.
    fn linger(&mut self) -> Result<ControlFlow<()>> {
        let is_solved = self.scene.step() == Some(Step::Solved);
        if self.mode == Mode::Stepping || self.mode == Mode::ToNextSolution && is_solved {
            self.mode = Mode::Paused;
        }
        let shown = Instant::now();
        let mut is_stale = true;
        let is_hurrying =
            self.mode == Mode::ToNextSolution || self.mode == Mode::Playing && self.delay.is_zero();
        if is_hurrying && !self.is_at_end() && self.drawn.is_some_and(|drawn| shown - drawn < FRAME)
        {
            return Ok(ControlFlow::Continue(()));
        }
        loop {
            self.signals.check()?;
            if self.is_at_end() && self.mode != Mode::Quitting {
                self.mode = Mode::Paused;
            }
            if std::mem::take(&mut is_stale) {
                self.draw()?;
            }
            let wait = match self.mode {
                Mode::Quitting => return Ok(ControlFlow::Break(())),
                Mode::Stepping => return Ok(ControlFlow::Continue(())),
                Mode::Paused => FRAME,
                Mode::Playing => self.delay.saturating_sub(shown.elapsed()).min(FRAME),
                Mode::ToNextSolution => Duration::ZERO,
            };
            match self.events.recv_timeout(wait) {
                Ok(Event::Key(key)) => self.obey(key)?,
                Ok(_) => {}
                Err(RecvTimeoutError::Timeout) if wait.is_zero() => {
                    return Ok(ControlFlow::Continue(()));
                }
                Err(RecvTimeoutError::Timeout) if output::is_terminal() => continue,
                Err(_) => bail!("the terminal has gone"),
            }
            is_stale = true;
        }
    }

    fn is_at_end(&self) -> bool {
        self.scene.now.phase == Phase::End
    }

    /// Shows the end until the viewer quits, and leaves the last frame on the ordinary screen.
    pub fn finish(mut self) -> Result<()> {
        if self.mode != Mode::Quitting {
            _ = self.play(Moment { phase: Phase::End, ..self.scene.now.clone() })?;
        }
        drop(self.raw_terminal);
        output::print(self.scene.lines(room_for_scene()).join("\n") + "\n")
    }

    fn obey(&mut self, key: KeyEvent) -> Result<()> {
        const MILLISECOND: Duration = Duration::from_millis(1);
        match key.code {
            _ if key.is_release() => {}
            KeyCode::Char('c') if key.modifiers.contains(KeyModifiers::CONTROL) => {
                return Err(Interrupted::CtrlC.into());
            }
            #[cfg(unix)]
            KeyCode::Char('z') if key.modifiers.contains(KeyModifiers::CONTROL) => {
                self.raw_terminal.suspend()?
            }
            KeyCode::Left => {
                self.mode = Mode::Paused;
                self.future.extend(
                    self.past
                        .pop_back()
                        .map(|before| std::mem::replace(&mut self.scene.now, before)),
                );
            }
            KeyCode::Char('q' | 'Q') | KeyCode::Esc => self.mode = Mode::Quitting,
            KeyCode::Char(' ') => {
                self.mode = if self.mode == Mode::Paused { Mode::Playing } else { Mode::Paused }
            }
            KeyCode::Char('s' | 'S') | KeyCode::Right => self.mode = Mode::Stepping,
            KeyCode::Char('n' | 'N') => self.mode = Mode::ToNextSolution,
            KeyCode::Char('+' | '=') => {
                self.delay = MILLISECOND * (self.delay.as_millis() / 2) as u32
            }
            KeyCode::Char('-' | '_') => {
                self.delay = (2 * self.delay).clamp(MILLISECOND, LONGEST_DELAY)
            }
            _ => {}
        }
        Ok(())
    }

    fn draw(&mut self) -> Result<()> {
        let lines = if check_window(&self.scene).is_ok() {
            let state = match self.mode {
                _ if self.is_at_end() => "finished",
                Mode::Paused | Mode::Stepping => "paused",
                Mode::ToNextSolution => "running to the next solution",
                Mode::Playing | Mode::Quitting => "playing",
            };
            let footer: [String; FOOTER] =
                [format!("{state}, {} ms a step", self.delay.as_millis()), KEYS.into()];
            self.scene.lines(room_for_scene()).into_iter().chain(footer).collect()
        } else {
            self.mode = if self.mode == Mode::Quitting { self.mode } else { Mode::Paused };
            vec!["The window is too small.".into(), "Enlarge it, or press q.".into()]
        };
        // Drawing over the last frame, rather than clearing it first, avoids flicker.
        let mut frame = Vec::new();
        for (row, line) in (0..).zip(lines) {
            queue!(frame, cursor::MoveTo(0, row), Print(line), Clear(ClearType::UntilNewLine))?;
        }
        queue!(frame, Clear(ClearType::FromCursorDown))?;
        self.drawn = Some(Instant::now());
        output::print(frame)
    }
}

/// Starts listening for keys and resizes. A thread of its own reads them, since a read hangs once the
/// terminal has hung up.
fn listen() -> io::Result<Receiver<Event>> {
    let (sender, events) = mpsc::channel();
    let forward = move || while event::read().is_ok_and(|event| sender.send(event).is_ok()) {};
    std::thread::Builder::new().spawn(forward).map(|_| events)
}

/// The columns and lines of the terminal. A terminal that doesn't report its size is taken to be 80
/// by 24.
fn window() -> (usize, usize) {
    let (columns, lines) = terminal::size().ok().filter(|&size| size != (0, 0)).unwrap_or((80, 24));
    (columns.into(), lines.into())
}

fn room_for_scene() -> (usize, usize) {
    let (columns, lines) = window();
    (columns, lines.saturating_sub(FOOTER))
}

fn check_window(scene: &Scene) -> Result<()> {
    let (width, height) = (scene.extent().0, scene.extent().1 + FOOTER);
    let (columns, lines) = window();
    ensure!(
        columns >= width && lines >= height,
        "the window is too small: this board needs {width} columns and {height} lines, and it has {columns} and {lines}; \
         enlarge it, use a smaller size, or pipe the trace to get its steps as lines"
    );
    Ok(())
}

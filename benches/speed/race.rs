//! Runs commands in turn, and reports their medians.

use anyhow::{Context, Result};
use std::fs::{self, File};
use std::process::{Command, Stdio};
use std::time::Instant;

pub const NQUEENS: &str = env!("CARGO_BIN_EXE_nqueens");

pub struct Runner {
    pub name: String,
    program: String,
    arguments: Vec<String>,
    /// For `NQUEENS_SIMD`.
    path: &'static str,
}

pub struct Run {
    pub seconds: f64,
    pub code: Option<i32>,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

impl Runner {
    pub fn new<S: ToString>(
        name: &str,
        program: &str,
        arguments: impl IntoIterator<Item = S>,
    ) -> Self {
        let arguments = arguments.into_iter().map(|argument| argument.to_string()).collect();
        Self { name: name.into(), program: program.into(), arguments, path: "" }
    }

    pub fn ours(name: &str, arguments: &str) -> Self {
        Self::new(name, NQUEENS, arguments.split(' '))
    }

    pub fn on(self, path: &'static str) -> Self {
        Self { path, ..self }
    }

    pub fn with(mut self, argument: impl AsRef<std::path::Path>) -> Self {
        self.arguments.push(argument.as_ref().to_string_lossy().into());
        self
    }

    /// `values` fills the `{placeholders}` of the command.
    pub fn peer((name, command): (&str, &str), values: &[(&str, String)]) -> Self {
        let filled = values
            .iter()
            .fold(command.to_owned(), |command, (key, value)| command.replace(key, value));
        Self::new(name, "sh", ["-c", &filled])
    }

    /// Output goes to a file, so that no reader competes for the cores.
    pub fn run(&self) -> Result<Run> {
        let file = tempfile::NamedTempFile::new()?;
        let run = self.run_into(File::create(&file)?.into())?;
        Ok(Run { stdout: fs::read(&file)?, ..run })
    }

    pub fn run_into(&self, stdout: Stdio) -> Result<Run> {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments).stdout(stdout).env("NQUEENS_SIMD", self.path);
        let start = Instant::now();
        let output = command.output().with_context(|| format!("can't run {}", self.name))?;
        let seconds = start.elapsed().as_secs_f64();
        Ok(Run {
            seconds,
            code: output.status.code(),
            stdout: Vec::new(),
            stderr: String::from_utf8_lossy(&output.stderr).into(),
        })
    }
}

impl Run {
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.stdout).into()
    }

    /// The peak memory that `--stats` reports.
    pub fn mebibytes(&self) -> Result<f64> {
        let peak = self
            .stderr
            .lines()
            .find_map(|line| line.strip_prefix("peak memory: ")?.strip_suffix('M'));
        Ok(peak.context("this system doesn't tell the peak memory")?.parse()?)
    }
}

/// Each runner's median. `measure` runs one, checks its answer, and gives its seconds.
pub fn race(
    runners: &[Runner],
    runs: u32,
    mut measure: impl FnMut(&Runner) -> Result<f64>,
) -> Result<Vec<f64>> {
    let mut times = vec![Vec::new(); runners.len()];
    for _ in 0..runs {
        for (runner, times) in runners.iter().zip(&mut times) {
            times.push(measure(runner).with_context(|| runner.name.clone())?);
        }
    }
    Ok(times.into_iter().map(median).collect())
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    (values[(values.len() - 1) / 2] + values[values.len() / 2]) / 2.0
}

/// Prints each median, and its ratio to the first.
pub fn report(title: &str, runners: &[Runner], medians: &[f64]) {
    println!("{title}");
    for (runner, seconds) in runners.iter().zip(medians) {
        println!("  {:<16} {seconds:>12.4} s {:>8.2}x", runner.name, seconds / medians[0]);
    }
}

/// Prints whether a figure is within its goal.
pub fn goal(what: &str, figure: f64, wanted: impl std::ops::RangeBounds<f64> + std::fmt::Debug) {
    println!(
        "  {what}: {figure:.3}, goal {wanted:?}: {}",
        if wanted.contains(&figure) { "met" } else { "MISSED" }
    );
}

/// The goal for the first runner against the one called `rival`, if that ran.
pub fn goal_against(rival: &str, runners: &[Runner], medians: &[f64], least: f64) {
    if let Some(place) = runners.iter().position(|runner| runner.name == rival) {
        let what = format!("{} against {rival}", runners[0].name);
        goal(&what, medians[place] / medians[0], least..);
    }
}

//! Runs the program as a user would.
#![allow(dead_code, reason = "each test crate uses its own share")]

mod records;

#[allow(unused_imports, reason = "each test crate uses its own share")]
pub use records::{forged, parsed, signed};
use std::io::Read;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

pub const NQUEENS: &str = env!("CARGO_BIN_EXE_nqueens");
/// Only a hang takes this long. No test measures speed.
pub const PATIENCE: Duration = Duration::from_secs(120);

#[derive(Debug, PartialEq, Eq)]
pub struct Outcome {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    /// The output of a run that succeeded in silence.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!((self.code, self.stderr.as_str()), (Some(0), ""), "{self:?}");
        self.stdout
    }

    /// Checks for this exit code, no output, and a message that says `what`.
    #[track_caller]
    pub fn fails(self, code: i32, what: &str) {
        assert_eq!((self.code, self.stdout.as_str()), (Some(code), ""), "{self:?}");
        assert!(self.stderr.contains(what), "expected {what:?} in {self:?}");
    }
}

/// `arguments` are split at spaces.
pub fn nqueens(arguments: &str) -> Command {
    with_arguments(Command::new(NQUEENS), arguments)
}

fn with_arguments(mut command: Command, arguments: &str) -> Command {
    command.args(arguments.split_whitespace());
    for name in ["NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE", "NQUEENS_SIMD"] {
        command.env_remove(name);
    }
    command
}

pub fn finish(command: Command, input: impl Into<Vec<u8>>) -> Outcome {
    let output = assert_cmd::Command::from_std(command)
        .write_stdin(input)
        .timeout(PATIENCE)
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Outcome { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

pub fn run(arguments: &str) -> Outcome {
    feed(arguments, "")
}

pub fn feed(arguments: &str, input: impl Into<Vec<u8>>) -> Outcome {
    finish(nqueens(arguments), input)
}

pub fn run_in(folder: impl AsRef<Path>, arguments: &str) -> Outcome {
    let mut command = nqueens(arguments);
    command.current_dir(folder);
    finish(command, "")
}

pub fn run_with(variable: &str, value: &str, arguments: &str) -> Outcome {
    let mut command = nqueens(arguments);
    command.env(variable, value);
    finish(command, "")
}

pub fn run_on(path: &str, arguments: &str) -> Outcome {
    run_with("NQUEENS_SIMD", path, arguments)
}

/// The vector paths that this processor has, the fastest last.
pub fn vector_paths() -> Vec<&'static str> {
    let paths = [
        ("portable", true),
        #[cfg(target_arch = "x86_64")]
        ("avx2", is_x86_feature_detected!("avx2")),
        #[cfg(target_arch = "x86_64")]
        ("avx512", is_x86_feature_detected!("avx512bw")),
    ];
    paths.into_iter().filter_map(|(name, is_there)| is_there.then_some(name)).collect()
}

/// The search path, with the program under test first.
pub fn path() -> String {
    format!("{}:{}", Path::new(NQUEENS).parent().unwrap().display(), std::env::var("PATH").unwrap())
}

/// Runs a script with bash. Only a login sets `SHELL`, so the script is not given that variable.
pub fn shell(folder: impl AsRef<Path>, script: &str) -> Outcome {
    let mut command = Command::new("bash");
    command.args(["-c", script]).current_dir(folder).env("PATH", path()).env_remove("SHELL");
    finish(command, "")
}

/// A run in the background, which ends with the test.
pub struct Running(pub Child);

impl Running {
    pub fn start(folder: impl AsRef<Path>, arguments: &str) -> Self {
        // Whatever runs the tests may ignore SIGINT, and the program would then do so too.
        let mut command = Command::new(if cfg!(target_os = "linux") { "env" } else { NQUEENS });
        #[cfg(target_os = "linux")]
        command.args(["--default-signal", NQUEENS]);
        Self(
            with_arguments(command, arguments)
                .current_dir(folder)
                .stdin(Stdio::null())
                .stdout(Stdio::piped())
                .stderr(Stdio::piped())
                .spawn()
                .unwrap(),
        )
    }

    #[cfg(unix)]
    pub fn signal(&self, signal: rustix::process::Signal) {
        rustix::process::kill_process(rustix::process::Pid::from_child(&self.0), signal).unwrap();
    }

    /// What is left in the pipes must fit in them.
    pub fn wait(mut self) -> Outcome {
        wait_until("the program ends", || self.0.try_wait().unwrap().is_some());
        let rest = |pipe: Option<&mut dyn Read>| {
            pipe.map(|pipe| std::io::read_to_string(pipe).unwrap()).unwrap_or_default()
        };
        let stdout = rest(self.0.stdout.as_mut().map(|pipe| pipe as _));
        let stderr = rest(self.0.stderr.as_mut().map(|pipe| pipe as _));
        Outcome { code: self.0.wait().unwrap().code(), stdout, stderr }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[track_caller]
pub fn wait_until(what: &str, mut is_so: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_so() {
        assert!(start.elapsed() < PATIENCE, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// The contents of a page's fenced blocks of one language.
pub fn blocks(page: &str, language: &str) -> Vec<String> {
    let text = std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(page)).unwrap();
    let fenced = text.split("```").skip(1).step_by(2);
    fenced
        .filter_map(|block| Some(block.strip_prefix(language)?.strip_prefix('\n')?.to_owned()))
        .collect()
}

/// Checks a `list` line, with none of the program's own code, and returns its columns.
#[track_caller]
pub fn valid(line: &str, size: usize) -> Vec<usize> {
    let columns: Vec<usize> = line.split(' ').map(|column| column.parse().unwrap()).collect();
    assert!(
        columns.len() == size && columns.iter().all(|column| (1..=size).contains(column)),
        "{line:.80}"
    );
    for slope in 0..3 {
        let lines: std::collections::HashSet<usize> =
            (0..size).map(|row| columns[row] + size + slope * row - row).collect();
        assert_eq!(lines.len(), size, "two queens share a line in {line:.80}");
    }
    columns
}

/// The arguments for a size, with some given queens and blocked squares, which may clash.
pub fn random_puzzle(size: usize, rng: &mut fastrand::Rng) -> String {
    let clues = [["queen"].repeat(rng.usize(..2)), ["block"].repeat(rng.usize(..size))].concat();
    let clue = |name| format!(" --{name} {},{}", rng.usize(1..=size), rng.usize(1..=size));
    size.to_string() + &clues.into_iter().map(clue).collect::<String>()
}

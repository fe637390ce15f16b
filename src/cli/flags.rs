//! The main options. This one definition gives the parser, `--help`, the completions and the man
//! page. The subcommands are in `tools.rs`.

use super::names::{Asked, engines};
use super::tools::{PuzzleFlags, Tool};
use super::values::{self, Sizes};
use crate::console::When;
use crate::display::format::Format;
use crate::engine::grid::Strategy;
use crate::job::{Part, PlanName};
use crate::runtime::memory::Bytes;
use clap::{Args, Parser, ValueHint};
use std::path::PathBuf;
use std::time::Duration;

const EXAMPLES: &str = "\
Examples:
  nqueens --size 8                 show all 92 solutions
  nqueens 6 --trace                watch the backtracking
  nqueens 12 -f list | head        print each solution on one line
  nqueens 18 --count               count the solutions
  nqueens --queen b4 --queen d5    complete a puzzle
  nqueens 1e6 --random -f list     place a million queens
  nqueens generate 8               set a puzzle with one solution
  nqueens verify -n 8 --all out    check another program's output";

const EXIT_CODES: &str = "\
Exit codes:
  0         done
  1         the answer is no: no solution, a wrong one, or parts missing
  2         bad arguments, bad input, or a failed read or write
  130, 143  stopped by SIGINT, SIGTERM; 128 plus its number for any other signal

Environment:
  NO_COLOR, CLICOLOR=0  turn off automatic colour
  CLICOLOR_FORCE=1      turns it on, in a pipe too
  NQUEENS_SIMD          picks the vector path: portable, avx2 or avx512";

const FIND: &str = "What to find";
const SHOW: &str = "How to show it";
const RUN: &str = "How to run it (advanced)";

#[derive(Parser)]
#[command(version, about, before_help = EXAMPLES, after_help = EXIT_CODES, max_term_width = 100)]
#[command(args_conflicts_with_subcommands = true, allow_negative_numbers = true)]
pub struct Flags {
    #[command(subcommand)]
    pub subcommand: Option<Tool>,
    #[command(flatten)]
    pub solve: SolveFlags,
    /// Print only errors on standard error
    #[arg(short, long, global = true, help_heading = SHOW, display_order = 100)]
    pub quiet: bool,
}

#[derive(Args)]
pub struct SolveFlags {
    /// The size of the board, as for --size
    #[arg(value_name = "N", value_parser = values::sizes, conflicts_with = "size")]
    pub bare_size: Option<Sizes>,
    /// The size of the board, such as 8; with --count, also a range such as 4..12 [default: 8]
    #[arg(short = 'n', long, value_name = "N", value_parser = values::sizes, help_heading = FIND)]
    pub size: Option<Sizes>,
    /// Print only the number of solutions
    #[arg(short, long, help_heading = FIND)]
    pub count: bool,
    /// Leave out solutions that are only rotations or reflections of another
    #[arg(short, long, help_heading = FIND)]
    pub unique: bool,
    /// Stop after K solutions
    #[arg(short, long, value_name = "K", value_parser = values::limit, help_heading = FIND)]
    pub limit: Option<u64>,
    /// Find a random solution, or with --limit, several different ones
    #[arg(long, help_heading = FIND)]
    pub random: bool,
    /// Use one of the searches that courses teach
    #[arg(long, value_name = "NAME", ignore_case = true, help_heading = FIND)]
    pub strategy: Option<Strategy>,
    /// Get the same result again from --random or min-conflicts; --stats shows a run's seed
    #[arg(long, value_name = "S", value_parser = values::seed, help_heading = FIND)]
    pub seed: Option<u64>,
    #[command(flatten, next_help_heading = FIND)]
    pub clues: PuzzleFlags,

    /// How to write each solution; a count takes csv or json [default: board]
    #[arg(short, long, value_name = "NAME", ignore_case = true, help_heading = SHOW)]
    pub format: Option<Format>,
    /// Number rows and columns from 0 instead of 1
    #[arg(long, help_heading = SHOW)]
    pub zero_based: bool,
    /// When to colour the boards
    #[arg(long, value_name = "WHEN", default_value = "auto", help_heading = SHOW)]
    pub color: When,
    /// Watch the search: an animation on a terminal, lines in a pipe, or a tree with -f svg
    #[arg(long, help_heading = SHOW)]
    pub trace: bool,
    /// As --trace, but in a pipe also print each call and return, indented
    #[arg(long, help_heading = SHOW)]
    pub calls: bool,
    /// With --trace -f svg, draw the tree only down to D queens
    #[arg(long, value_name = "D", value_parser = values::depth, help_heading = SHOW)]
    pub depth: Option<usize>,
    /// Start the animation paused
    #[arg(long, help_heading = SHOW)]
    pub paused: bool,
    /// Milliseconds for each step of the animation [default: 200]
    #[arg(long, value_name = "MS", value_parser = values::delay, help_heading = SHOW)]
    pub delay: Option<Duration>,
    /// Report the time taken, and other figures about the run, on standard error
    #[arg(long, help_heading = SHOW)]
    pub stats: bool,
    /// When to show the progress of long work on standard error
    #[arg(long, value_name = "WHEN", default_value = "auto", help_heading = SHOW)]
    pub progress: When,

    /// The number of threads [default: the cores that the process may use]
    #[arg(short = 'j', long, value_name = "T", value_parser = values::threads, help_heading = RUN)]
    pub threads: Option<usize>,
    /// The method to use: grid is the textbook's, bits is faster, and halves and parity only count
    #[arg(long, value_name = "NAME", default_value = "auto", value_parser = engines(), help_heading = RUN)]
    pub engine: Asked,
    /// How to divide a long count into units of work; name one so that an upgrade can't change it
    /// [default: the fastest]
    #[arg(long, value_name = "NAME", ignore_case = true, help_heading = RUN)]
    pub plan: Option<PlanName>,
    /// Count by a slow and simple method, to check a result of the parity engine
    #[arg(long, help_heading = RUN)]
    pub reference: bool,
    /// The most memory that a count may use, such as 512M or 4G [default: half of what is
    /// available]
    #[arg(long, value_name = "SIZE", value_parser = values::memory, help_heading = RUN)]
    pub memory: Option<Bytes>,
    /// Save a count's progress to FILE; the same command resumes from it
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = RUN)]
    pub checkpoint: Option<PathBuf>,
    /// How often to save the checkpoint [default: 30]
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds, help_heading = RUN)]
    pub checkpoint_every: Option<Duration>,
    /// Count only part K of M, and print a record of it for `nqueens merge`
    #[arg(long, value_name = "K/M", value_parser = values::part, help_heading = RUN)]
    pub part: Option<Part>,
    /// Forecast the result and the time of a count, from a small sample
    #[arg(long, help_heading = RUN)]
    pub estimate: bool,
}

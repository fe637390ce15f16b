//! The one definition behind parsing, `--help`, the completions and the man page.

use super::names::{Asked, engines};
use super::values::{self, Sizes};
use crate::board::SquareName;
use crate::display::Table;
use crate::display::console::When;
use crate::display::format::Format;
use crate::display::verdict::Layout;
use crate::engine::grid::Strategy;
use crate::job::{Part, PlanName};
use crate::read::solutions::Notation;
use crate::runtime::memory::Bytes;
use clap::{Args, Parser, Subcommand, ValueHint};
use regex::bytes::Regex;
use std::path::PathBuf;
use std::time::Duration;

const EXAMPLES: &str = "\
Examples:
  nqueens --size 8                 show all 92 solutions
  nqueens 12 -f list | head        pipe them, a line each
  nqueens 18 --count               count them
  nqueens 6 --trace                watch the backtracking
  nqueens --queen b4 --queen d5    complete a puzzle
  nqueens 1e6 --random -f list     place a million queens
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

const INSTALLING: &str = "\
Installing completions:
  bash        add to ~/.bashrc:   source <(nqueens completions bash)
  zsh         add to ~/.zshrc, after compinit:   source <(nqueens completions zsh)
  fish        run:   nqueens completions fish > ~/.config/fish/completions/nqueens.fish
  elvish      add to rc.elv:   eval (nqueens completions elvish | slurp)
  powershell  add to $PROFILE:   nqueens completions powershell | Out-String | Invoke-Expression";

const FIND: &str = "What to find";
const SHOW: &str = "How to show it";
const RUN: &str = "How to run it";

#[derive(Parser)]
#[command(version, about, before_help = EXAMPLES, after_help = EXIT_CODES, max_term_width = 100)]
#[command(args_conflicts_with_subcommands = true, allow_negative_numbers = true)]
pub struct Flags {
    #[command(subcommand)]
    pub subcommand: Option<Tool>,
    #[command(flatten)]
    pub solve: SolveFlags,
    /// Print nothing on standard error but errors
    #[arg(short, long, global = true, help_heading = SHOW, display_order = 100)]
    pub quiet: bool,
}

#[derive(Args)]
pub struct SolveFlags {
    /// The size of the board, as for --size
    #[arg(value_name = "N", value_parser = values::sizes, conflicts_with = "size")]
    pub bare_size: Option<Sizes>,
    /// The size of the board, such as 8 or 1e6; with --count, also a range A..B [default: 8]
    #[arg(short = 'n', long, value_name = "N", value_parser = values::sizes, help_heading = FIND)]
    pub size: Option<Sizes>,
    /// Print only the number of solutions
    #[arg(short, long, help_heading = FIND)]
    pub count: bool,
    /// Take one solution from each class under rotation and reflection
    #[arg(short, long, help_heading = FIND)]
    pub unique: bool,
    /// Stop after K solutions
    #[arg(short, long, value_name = "K", value_parser = values::limit, help_heading = FIND)]
    pub limit: Option<u64>,
    /// Find distinct random solutions: one, unless --limit says more
    #[arg(long, help_heading = FIND)]
    pub random: bool,
    /// Search as courses teach it; `textbook` is the grid engine
    #[arg(long, value_name = "NAME", ignore_case = true, help_heading = FIND)]
    pub strategy: Option<Strategy>,
    /// Make --random or min-conflicts repeatable; --stats shows the seed of any run
    #[arg(long, value_name = "S", value_parser = values::seed, help_heading = FIND)]
    pub seed: Option<u64>,
    #[command(flatten, next_help_heading = FIND)]
    pub clues: PuzzleFlags,

    /// How to write each solution [default: board]
    #[arg(short, long, value_name = "NAME", ignore_case = true, help_heading = SHOW)]
    pub format: Option<Format>,
    /// Count rows and columns from 0, in list, json, --trace and a numeric SQUARE
    #[arg(long, help_heading = SHOW)]
    pub zero_based: bool,
    /// When to colour the boards
    #[arg(long, value_name = "WHEN", default_value = "auto", help_heading = SHOW)]
    pub color: When,
    /// Show the search: animated on a terminal, as lines in a pipe, as a tree with -f svg
    #[arg(long, help_heading = SHOW)]
    pub trace: bool,
    /// Milliseconds for each step of the animation [default: 200]
    #[arg(long, value_name = "MS", value_parser = values::delay, help_heading = SHOW)]
    pub delay: Option<Duration>,
    /// Report the engine, vector path, threads, solutions and time on standard error
    #[arg(long, help_heading = SHOW)]
    pub stats: bool,
    /// When to show the progress of long work on standard error
    #[arg(long, value_name = "WHEN", default_value = "auto", help_heading = SHOW)]
    pub progress: When,

    /// The number of threads [default: the cores that the process may use]
    #[arg(short = 'j', long, value_name = "T", value_parser = values::threads, help_heading = RUN)]
    pub threads: Option<usize>,
    /// grid: the textbook algorithm; bits: bit masks; halves, parity: counting only
    #[arg(long, value_name = "NAME", default_value = "auto", value_parser = engines(), help_heading = RUN)]
    pub engine: Asked,
    /// Cut a count into units by this plan, so that an upgrade can't change it [default: the fastest]
    #[arg(long, value_name = "NAME", ignore_case = true, help_heading = RUN)]
    pub plan: Option<PlanName>,
    /// Count as the parity engine does, but by plain backtracking, to check a result
    #[arg(long, help_heading = RUN)]
    pub reference: bool,
    /// Cap a count's memory, such as 512M or 4G [default: half of what the process may use]
    #[arg(long, value_name = "SIZE", value_parser = values::memory, help_heading = RUN)]
    pub memory: Option<Bytes>,
    /// Save a count's progress to FILE; the same command resumes from it
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = RUN)]
    pub checkpoint: Option<PathBuf>,
    /// How often to save [default: 30]
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds, help_heading = RUN)]
    pub checkpoint_every: Option<Duration>,
    /// Count part K of M, and print its record for `nqueens merge`
    #[arg(long, value_name = "K/M", value_parser = values::part, help_heading = RUN)]
    pub part: Option<Part>,
    /// Time a sample of a count, and forecast the whole, a part and a recheck
    #[arg(long, help_heading = RUN)]
    pub estimate: bool,
}

#[derive(Args)]
pub struct PuzzleFlags {
    /// A queen that must stand, as b4 or as row,column from the top left; repeatable
    #[arg(long, value_name = "SQUARE")]
    pub queen: Vec<SquareName>,
    /// A square that must stay empty; repeatable
    #[arg(long, value_name = "SQUARE")]
    pub block: Vec<SquareName>,
    /// Take the size, queens and blocked squares from a picture, sheet, list, FEN or CSPLib file
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub puzzle: Option<PathBuf>,
    /// Use only the first D excluded diagonals of the puzzle file
    #[arg(long, value_name = "D", value_parser = values::diagonals)]
    pub diagonals: Option<usize>,
}

#[derive(Subcommand)]
pub enum Tool {
    /// Check solutions, and print a verdict for each file
    #[command(allow_negative_numbers = true)]
    Verify(VerifyFlags),
    /// Draw or convert the boards of a solution file or a puzzle file, as they are
    #[command(allow_negative_numbers = true)]
    Show(ShowFlags),
    /// Add up the parts of a count
    Merge {
        /// Records and checkpoints, or folders of them [default: standard input]
        #[arg(value_name = "FILE", value_hint = ValueHint::AnyPath)]
        files: Vec<PathBuf>,
        /// Print only the parts still to do, as Slurm's --array takes them
        #[arg(long)]
        missing: bool,
        /// Refuse records of any other size
        #[arg(short = 'n', long, value_name = "N", value_parser = values::size)]
        size: Option<usize>,
        /// Report what the records claim about who counted them, on standard error
        #[arg(long)]
        stats: bool,
    },
    /// Count drawn slices of a finished count again, by plain backtracking
    Recheck(RecheckFlags),
    /// Compare the queens that the backtracking strategies place
    #[command(allow_negative_numbers = true)]
    Compare(CompareFlags),
    /// Print shell completions
    #[command(after_help = INSTALLING)]
    Completions {
        /// The shell to print them for
        shell: clap_complete::Shell,
    },
    /// Print the man page
    Man,
}

#[derive(Args)]
pub struct RecheckFlags {
    /// Records and checkpoints, or folders of them [default: standard input]
    #[arg(value_name = "FILE", value_hint = ValueHint::AnyPath)]
    pub files: Vec<PathBuf>,
    /// How many slices to draw [default: 10]
    #[arg(long, value_name = "K", value_parser = values::draws)]
    pub draws: Option<usize>,
    /// Draw from this text [default: the total]
    #[arg(long, value_name = "TEXT")]
    pub seed: Option<String>,
    /// Count only share K of M of the draws
    #[arg(long, value_name = "K/M", value_parser = values::part)]
    pub part: Option<Part>,
    /// Save the progress to FILE, away from the records; the same command resumes from it
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub checkpoint: Option<PathBuf>,
    /// How often to save [default: 30]
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds, requires = "checkpoint")]
    pub checkpoint_every: Option<Duration>,
    #[command(flatten)]
    pub running: RunningFlags,
}

#[derive(Args)]
pub struct CompareFlags {
    /// The sizes, or one size
    #[arg(value_name = "A..B", value_parser = values::sizes, default_value = "4..12")]
    pub sizes: Sizes,
    /// Stop each search after K solutions
    #[arg(short, long, value_name = "K", value_parser = values::limit)]
    pub limit: Option<u64>,
    /// How to write the table; svg is a chart
    #[arg(short, long, value_name = "NAME", ignore_case = true, default_value = "text")]
    pub format: Table,
    #[command(flatten)]
    pub running: RunningFlags,
}

#[derive(Args, Clone, Copy)]
pub struct RunningFlags {
    /// The number of threads [default: the cores that the process may use]
    #[arg(short = 'j', long, value_name = "T", value_parser = values::threads)]
    pub threads: Option<usize>,
    /// When to show the progress of long work on standard error
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    pub progress: When,
}

#[derive(Args)]
pub struct VerifyFlags {
    /// Files of solutions, or folders of them, at any depth [default: standard input]
    #[arg(value_name = "FILE", value_hint = ValueHint::AnyPath)]
    pub files: Vec<PathBuf>,
    /// The size that the solutions must have
    #[arg(short = 'n', long, value_name = "N", value_parser = values::size)]
    pub size: Option<usize>,
    #[command(flatten)]
    pub clues: PuzzleFlags,
    /// Require every solution, exactly once; needs --size or --puzzle
    #[arg(long)]
    pub all: bool,
    /// With --all, require any one solution of each class
    #[arg(short, long)]
    pub unique: bool,
    /// How to write each verdict
    #[arg(short, long, value_name = "NAME", ignore_case = true, default_value = "text")]
    pub format: Layout,
    #[command(flatten)]
    pub reading: ReadingFlags,
}

#[derive(Args)]
pub struct ShowFlags {
    /// Solutions, or a puzzle [default: standard input]
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath, conflicts_with_all = ["puzzle", "diagonals"])]
    pub source: Option<PathBuf>,
    /// How to write each board
    #[arg(short, long, value_name = "NAME", ignore_case = true, default_value = "board")]
    pub format: Format,
    /// Count from 0, in list, json and a numeric SQUARE
    #[arg(long)]
    pub zero_based: bool,
    /// When to colour the boards
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    pub color: When,
    /// The size of boards that don't tell it, such as a few squares
    #[arg(short = 'n', long, value_name = "N", value_parser = values::size)]
    pub size: Option<usize>,
    #[command(flatten)]
    pub clues: PuzzleFlags,
    #[command(flatten)]
    pub reading: ReadingFlags,
}

#[derive(Args)]
pub struct ReadingFlags {
    /// Read this format, rather than recognise it
    #[arg(long, value_name = "NAME", ignore_case = true)]
    pub input_format: Option<Notation>,
    /// Take only a file's last board, for programs that print their steps
    #[arg(long)]
    pub last: bool,
    /// Drop the lines that match a regular expression before reading; repeatable
    #[arg(long, value_name = "REGEX", value_parser = values::pattern, allow_hyphen_values = true)]
    pub ignore: Vec<Regex>,
}

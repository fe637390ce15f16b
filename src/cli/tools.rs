//! The subcommands, and their flags.

use super::values::{self, Sizes};
use crate::board::SquareName;
use crate::console::When;
use crate::display::TableFormat;
use crate::display::format::Format;
use crate::display::verdict::VerdictFormat;
use crate::job::Part;
use crate::read::solutions::Notation;
use crate::setting::setter::ClueKind;
use clap::{Args, Subcommand, ValueHint};
use regex::bytes::Regex;
use std::path::PathBuf;
use std::time::Duration;

const INSTALLING: &str = "\
Installing completions:
  bash        add to ~/.bashrc:   source <(nqueens completions bash)
  zsh         add to ~/.zshrc, after compinit:   source <(nqueens completions zsh)
  fish        run:   nqueens completions fish > ~/.config/fish/completions/nqueens.fish
  elvish      add to rc.elv:   eval (nqueens completions elvish | slurp)
  powershell  add to $PROFILE:   nqueens completions powershell | Out-String | Invoke-Expression";

#[derive(Subcommand)]
pub enum Tool {
    /// Check solutions, and print a verdict for each file
    #[command(allow_negative_numbers = true)]
    Verify(VerifyFlags),
    /// Draw or convert the boards of a solution file or a puzzle file, as they are
    #[command(allow_negative_numbers = true)]
    Show(ShowFlags),
    /// Add up the parts of a count that was spread over several runs
    Merge {
        /// Records and checkpoints, or folders of them [default: standard input]
        #[arg(value_name = "FILE", value_hint = ValueHint::AnyPath)]
        files: Vec<PathBuf>,
        /// Print only the numbers of the unfinished parts, in the form of Slurm's --array
        #[arg(long)]
        missing: bool,
        /// Refuse records of any other size
        #[arg(short = 'n', long, value_name = "N", value_parser = values::size)]
        size: Option<usize>,
        /// Report what the records claim about who counted them, on standard error
        #[arg(long)]
        stats: bool,
    },
    /// Check a finished count, by counting random samples of it again
    Recheck(RecheckFlags),
    /// Compare how many queens each backtracking strategy places
    #[command(allow_negative_numbers = true)]
    Compare(CompareFlags),
    /// Count the solutions that have a queen on each square
    #[command(allow_negative_numbers = true)]
    Heatmap(HeatmapFlags),
    /// Make puzzles that have exactly one solution
    #[command(allow_negative_numbers = true)]
    Generate(GenerateFlags),
    /// Print shell completions
    #[command(after_help = INSTALLING)]
    Completions {
        /// The shell to print them for
        #[arg(value_name = "SHELL")]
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
    /// How many units of work to pick at random; each is counted with its slice of neighbours
    /// [default: 10]
    #[arg(long, value_name = "K", value_parser = values::draws)]
    pub draws: Option<usize>,
    /// Make the random picks from this text [default: a random text, which is shown]
    #[arg(long, value_name = "TEXT")]
    pub seed: Option<String>,
    /// Do only share K of M of the picks, to spread a recheck over machines
    #[arg(long, value_name = "K/M", value_parser = values::part)]
    pub part: Option<Part>,
    /// Recount the slice that holds unit U, and say which records are right; repeatable
    #[arg(long, value_name = "U", value_parser = values::unit, conflicts_with_all = ["draws", "seed", "part"])]
    pub unit: Vec<u64>,
    /// Save the progress to FILE, outside the records' folder; the same command resumes from it
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub checkpoint: Option<PathBuf>,
    /// How often to save the checkpoint [default: 30]
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds, requires = "checkpoint")]
    pub checkpoint_every: Option<Duration>,
    #[command(flatten)]
    pub running: RunningFlags,
}

#[derive(Args)]
pub struct CompareFlags {
    /// A range of sizes, or one size
    #[arg(value_name = "A..B", value_parser = values::sizes, default_value = "4..12")]
    pub sizes: Sizes,
    /// Stop each search after K solutions
    #[arg(short, long, value_name = "K", value_parser = values::limit)]
    pub limit: Option<u64>,
    /// How to write the table; svg is a chart
    #[arg(short, long, value_name = "NAME", ignore_case = true, default_value = "text")]
    pub format: TableFormat,
    #[command(flatten)]
    pub running: RunningFlags,
}

#[derive(Args)]
pub struct HeatmapFlags {
    #[command(flatten)]
    pub board: BoardFlags,
    #[command(flatten)]
    pub clues: PuzzleFlags,
    /// How to write the counts; svg is a shaded board
    #[arg(short, long, value_name = "NAME", ignore_case = true, default_value = "text")]
    pub format: TableFormat,
    #[command(flatten)]
    pub running: RunningFlags,
}

#[derive(Args)]
pub struct GenerateFlags {
    #[command(flatten)]
    pub board: BoardFlags,
    /// The kind of clue: given queens, or blocked squares
    #[arg(long, value_name = "KIND", ignore_case = true, default_value = "queens")]
    pub clues: ClueKind,
    /// How many different puzzles to make
    #[arg(short, long, value_name = "K", value_parser = values::puzzles, default_value = "1")]
    pub limit: usize,
    /// The same seed gives the same puzzles [default: a random one, which is shown]
    #[arg(long, value_name = "S", value_parser = values::seed)]
    pub seed: Option<u64>,
    /// Print the answers instead of the puzzles
    #[arg(long)]
    pub answers: bool,
    /// How to write each puzzle; svg is a worksheet
    #[arg(short, long, value_name = "NAME", ignore_case = true, default_value = "board")]
    pub format: Format,
    #[command(flatten)]
    pub running: RunningFlags,
}

#[derive(Args)]
pub struct BoardFlags {
    /// The size of the board, as for --size
    #[arg(value_name = "N", value_parser = values::size, conflicts_with = "size")]
    pub bare_size: Option<usize>,
    /// The size of the board [default: 8]
    #[arg(short = 'n', long, value_name = "N", value_parser = values::size)]
    pub size: Option<usize>,
    /// Number rows and columns from 0 instead of 1
    #[arg(long)]
    pub zero_based: bool,
    /// When to use colour
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    pub color: When,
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
    /// With --all, require just one of any solutions that are rotations or reflections of each
    /// other
    #[arg(short, long)]
    pub unique: bool,
    /// How to write each verdict
    #[arg(short, long, value_name = "NAME", ignore_case = true, default_value = "text")]
    pub format: VerdictFormat,
    /// Say how many lines of other text were passed over, even in a file that is ok
    #[arg(long)]
    pub stats: bool,
    #[command(flatten)]
    pub reading: ReadingFlags,
}

#[derive(Args)]
pub struct ShowFlags {
    /// A file of solutions, or a puzzle [default: standard input]
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath, conflicts_with_all = ["puzzle", "diagonals"])]
    pub source: Option<PathBuf>,
    /// How to write each board
    #[arg(short, long, value_name = "NAME", ignore_case = true, default_value = "board")]
    pub format: Format,
    /// Number rows and columns from 0 instead of 1
    #[arg(long)]
    pub zero_based: bool,
    /// When to colour the boards
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    pub color: When,
    /// Show only the boards that are no solution
    #[arg(long)]
    pub wrong: bool,
    /// Show only the first K boards
    #[arg(short, long, value_name = "K", value_parser = values::limit)]
    pub limit: Option<u64>,
    /// The size of the board, if the file doesn't show it
    #[arg(short = 'n', long, value_name = "N", value_parser = values::size)]
    pub size: Option<usize>,
    #[command(flatten)]
    pub clues: PuzzleFlags,
    #[command(flatten)]
    pub reading: ReadingFlags,
}

#[derive(Args)]
pub struct ReadingFlags {
    /// Take every board to be a solution in this notation
    #[arg(long, value_name = "NAME", ignore_case = true)]
    pub input_format: Option<Notation>,
    /// Take only a file's last board, for programs that print their steps
    #[arg(long)]
    pub last: bool,
    /// Drop the lines that match a regular expression before reading; repeatable
    #[arg(long, value_name = "REGEX", allow_hyphen_values = true)]
    pub ignore: Vec<Regex>,
}

#[derive(Args)]
pub struct PuzzleFlags {
    /// Start with a queen on this square, such as b4, or 5,2 for row 5 and column 2; repeatable
    #[arg(long, value_name = "SQUARE")]
    pub queen: Vec<SquareName>,
    /// Keep this square empty; repeatable
    #[arg(long, value_name = "SQUARE")]
    pub block: Vec<SquareName>,
    /// Take the size, queens and blocked squares from a picture, sheet, list, FEN or CSPLib file
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub puzzle: Option<PathBuf>,
    /// Use only the first D excluded diagonals of the puzzle file
    #[arg(long, value_name = "D", value_parser = values::diagonals)]
    pub diagonals: Option<usize>,
}

//! The help and the man page.

use super::flags::Flags;
use crate::console::When;
use crate::console::output;
use clap::{Arg, ArgAction, Command, CommandFactory};
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, italic, roman};
use std::io::{self, Write};

/// This text and `TOPICS` are on the man page, but not in the help.
const DESCRIPTION: &str = "\
Description:
Places N queens on an N by N board so that no two share a row, a column
or a diagonal. With no subcommand it lists the solutions, or counts
them, for an empty board or for a puzzle. Results go to standard output,
and nothing else does. A FILE of - is standard input.";

const TOPICS: &str = "\
Formats:
board      a picture with a # border: * is a queen, x blocked, . empty
classic    the textbook C program's grid, with tabs
list       2 4 1 3: the column of each row's queen
csv        2,4,1,3
json       [2,4,1,3], a line for each solution
leetcode   one list of all the boards, each as a list of strings
algebraic  b4 d3 a2 c1
fen        1Q2/3Q/Q3/2Q1
svg        one sheet of numbered boards

Puzzles:
A SQUARE is row,column from 1 at the top left, or a chess name with
rank 1 at the bottom: at size 8, b4 is 5,2. A file for --puzzle may be
a picture  . Q x .   * or Q is a queen, x or # is blocked, . is free
a sheet    ,Q,,      the same, with commas, semicolons or tabs
a list     2 _ 1 _   a column for each row, and _ for an empty row
squares    b4 d5     or pairs such as (5,2) (4,4); they need --size
FEN        1Q2/4/4/4
CSPLib     completion, blocked queens or excluded diagonals

Strategies:
textbook          test each square of the top empty row, by looking up
forward-checking  prune what a queen attacks; turn back if a row has none left
fewest-first      the same, on the row with the fewest options
min-conflicts     fill every row, then move the attacked queens

Trace keys:
space        pause or play
right, s     take one step
left         step back
n            run to the next solution
+, -         faster, slower
Ctrl-Z       suspend
q            quit";

pub fn help(help: &clap::Error) -> Vec<u8> {
    let text = help.render();
    if output::takes_color() { text.ansi().to_string() } else { text.to_string() }.into()
}

/// The `--color` that was given with `--help`. clap stops reading at `--help`, so
/// this reads the arguments again with that as a plain flag.
pub fn color_beside_help() -> When {
    let help = Arg::new("help").short('h').long("help").action(ArgAction::Count).global(true);
    let lenient = Flags::command().disable_help_flag(true).arg(help).ignore_errors(true);
    let color = lenient.try_get_matches().ok().and_then(|flags| flags.get_one("color").copied());
    color.unwrap_or_default()
}

/// The man page. It covers the subcommands too, so that there is only one file to install.
pub fn man_page() -> io::Result<Vec<u8>> {
    // `--help` and `--quiet` are listed once, among the main options.
    let mut command = Flags::command()
        .disable_help_subcommand(true)
        .mut_arg("quiet", |quiet| quiet.global(false))
        .mut_subcommands(|tool| tool.disable_help_flag(true));
    command.build();
    let (man, mut page) = (Man::new(command.clone()), Vec::new());
    // The generator leaves an empty date out, which moves the version into its place.
    writeln!(page, r#".TH NQUEENS 1 "" "nqueens {}" "User Commands""#, env!("CARGO_PKG_VERSION"))?;
    man.render_name_section(&mut page)?;
    Roff::new().control("SH", ["SYNOPSIS"]).to_writer(&mut page)?;
    synopsis("nqueens", &command).to_writer(&mut page)?;
    Roff::new()
        .control("PP", [])
        .text([bold("nqueens "), italic("COMMAND"), roman(" ...")])
        .to_writer(&mut page)?;
    write_sections(DESCRIPTION, &mut page)?;
    man.render_options_section(&mut page)?;
    write_sections(TOPICS, &mut page)?;
    for tool in command.get_subcommands() {
        let (man, mut sections) = (Man::new(tool.clone()), Vec::new());
        synopsis(&format!("nqueens {}", tool.get_name()), tool).to_writer(&mut sections)?;
        man.render_description_section(&mut sections)?;
        man.render_options_section(&mut sections)?;
        Roff::new()
            .control("SH", [format!("NQUEENS {}", tool.get_name().to_uppercase()).as_str()])
            .to_writer(&mut page)?;
        for line in String::from_utf8_lossy(&sections).lines() {
            page.extend(if line.starts_with(".SH") { ".PP" } else { line }.bytes().chain([b'\n']));
        }
    }
    let installing = command.get_subcommands().filter_map(Command::get_after_help);
    for text in installing.chain(command.get_before_help()).chain(command.get_after_help()) {
        write_sections(&text.to_string(), &mut page)?;
    }
    Ok(page)
}

/// A command with all its arguments. clap_mangen's own synopsis leaves out the options' values.
fn synopsis(name: &str, command: &Command) -> Roff {
    let mut words = vec![bold(name)];
    for argument in command.get_arguments() {
        let value = argument.get_value_names().filter(|_| argument.get_action().takes_values());
        let (open, close) = if argument.is_required_set() { (" ", "") } else { (" [", "]") };
        words.push(roman(open));
        words.extend(argument.get_long().map(|long| bold(format!("--{long}"))));
        words.extend(argument.get_long().and(value).map(|_| roman(" ")));
        words.extend(value.map(|names| italic(names[0].as_str())));
        words.push(roman(close));
        words.extend(matches!(argument.get_action(), ArgAction::Append).then(|| roman("...")));
    }
    let mut roff = Roff::new();
    // Without hyphenation and justification, the options stay as they must be typed.
    roff.control("nh", []).control("na", []).text(words).control("ad", []);
    roff
}

/// Writes text that is laid out by hand. Each paragraph is a heading with a colon, and some lines.
fn write_sections(text: &str, page: &mut Vec<u8>) -> io::Result<()> {
    for (heading, lines) in text.split("\n\n").filter_map(|paragraph| paragraph.split_once(":\n")) {
        let mut section = Roff::new();
        section.control("SH", [heading.to_uppercase().as_str()]).control("nf", []);
        lines.lines().for_each(|line| _ = section.text([roman(line.trim())]));
        section.control("fi", []).to_writer(page)?;
    }
    Ok(())
}

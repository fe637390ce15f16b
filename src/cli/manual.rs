//! The help and the man page.

use super::flags::Flags;
use crate::display::console::When;
use crate::display::output;
use clap::{Arg, ArgAction, CommandFactory};
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};
use std::io::{self, Write};

pub fn help(help: &clap::Error) -> Vec<u8> {
    let text = help.render();
    if output::takes_color() { text.ansi().to_string() } else { text.to_string() }.into()
}

/// clap stops reading at `--help`, so this reads the arguments again with that as a plain flag.
pub fn color_beside_help() -> When {
    let help = Arg::new("help").short('h').long("help").action(ArgAction::Count).global(true);
    let lenient = Flags::command().disable_help_flag(true).arg(help).ignore_errors(true);
    let color = lenient.try_get_matches().ok().and_then(|flags| flags.get_one("color").copied());
    color.unwrap_or_default()
}

/// One page, with the subcommands on it too, since only one is installed.
pub fn man_page() -> io::Result<Vec<u8>> {
    let mut command = Flags::command().disable_help_subcommand(true);
    command.build();
    let (man, mut page) = (Man::new(command.clone()), Vec::new());
    // The generator leaves an empty date out, which moves the version into its place.
    writeln!(page, r#".TH NQUEENS 1 "" "nqueens {}" "User Commands""#, env!("CARGO_PKG_VERSION"))?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_options_section(&mut page)?;
    for tool in command.get_subcommands() {
        let (man, mut sections) = (Man::new(tool.clone()), Vec::new());
        man.render_synopsis_section(&mut sections)?;
        man.render_description_section(&mut sections)?;
        man.render_options_section(&mut sections)?;
        Roff::new()
            .control("SH", [format!("NQUEENS {}", tool.get_name().to_uppercase()).as_str()])
            .to_writer(&mut page)?;
        for line in String::from_utf8_lossy(&sections).lines() {
            page.extend(if line.starts_with(".SH") { ".PP" } else { line }.bytes().chain([b'\n']));
        }
    }
    // Each paragraph around the help is a heading and some lines, laid out by hand.
    let around: Vec<String> = [command.get_before_help(), command.get_after_help()]
        .into_iter()
        .flatten()
        .map(ToString::to_string)
        .collect();
    for (heading, lines) in around
        .iter()
        .flat_map(|text| text.split("\n\n"))
        .filter_map(|paragraph| paragraph.split_once(":\n"))
    {
        let mut section = Roff::new();
        section.control("SH", [heading.to_uppercase().as_str()]).control("nf", []);
        lines.lines().for_each(|line| _ = section.text([roman(line.trim())]));
        section.control("fi", []).to_writer(&mut page)?;
    }
    Ok(page)
}

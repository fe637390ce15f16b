//! What to say when clap refuses the arguments.

use super::flags::Flags;
use crate::board::SquareName;
use crate::console::words::printable;
use clap::error::{ContextKind, ContextValue};
use clap::{CommandFactory, Parser};
use std::fmt;

/// A message whose line breaks are all its own.
#[derive(Debug)]
pub struct Usage(String);

impl Usage {
    /// clap quotes arguments, so its message is made again from harmless spellings of them.
    pub fn of(error: &clap::Error) -> Self {
        let arguments: Vec<String> =
            std::env::args_os().map(|argument| printable(&argument.to_string_lossy())).collect();
        Self(match Flags::try_parse_from(&arguments) {
            Err(error) => {
                stray_word(&error, &arguments).unwrap_or_else(|| error.render().to_string())
            }
            Ok(_) => printable(error.render().to_string().trim_end()),
        })
    }
}

/// clap takes a word that belongs to no option for the size, or else for a subcommand.
fn stray_word(error: &clap::Error, arguments: &[String]) -> Option<String> {
    let context = |kind| match error.get(kind) {
        Some(ContextValue::String(text)) => Some(text),
        _ => None,
    };
    let as_size = context(ContextKind::InvalidValue)
        .filter(|_| context(ContextKind::InvalidArg).is_some_and(|name| name == "[N]"));
    let word = as_size.or(context(ContextKind::InvalidSubcommand))?;
    let before = arguments.iter().rev().skip_while(|&argument| argument != word);
    let flag = before
        .filter_map(|argument| argument.split('=').next())
        .find(|argument| argument.starts_with('-'));
    let fix = match flag {
        Some(flag @ ("--queen" | "--block")) if word.parse::<SquareName>().is_ok() => {
            format!("each square needs its own option, so write {flag} {word}")
        }
        _ if arguments.get(1).is_some_and(|first| first == "help") => return None,
        _ if Flags::command().find_subcommand(word).is_some() => {
            format!(
                "a subcommand comes first, and has its own options: see `nqueens {word} --help`"
            )
        }
        _ if as_size.is_some() => return None,
        _ => "give one size, and an option before each other value".into(),
    };
    Some(format!("error: unexpected argument '{word}'; {fix}"))
}

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Usage {}

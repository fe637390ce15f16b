//! What to say when clap refuses the arguments.

use super::flags::Flags;
use crate::board::SquareName;
use crate::console::words::printable;
use clap::error::{ContextKind, ContextValue};
use clap::{CommandFactory, Parser};
use std::fmt;

/// An error message about the arguments. It may have several lines, but no argument can add one.
#[derive(Debug)]
pub struct Usage(String);

impl Usage {
    /// clap's messages quote arguments, which may hold control characters. So the arguments are parsed
    /// again with those characters spelt out, and that second error is the one to show.
    pub fn of(error: &clap::Error) -> Self {
        let arguments: Vec<String> =
            std::env::args_os().map(|argument| printable(&argument.to_string_lossy())).collect();
        Self(match Flags::try_parse_from(&arguments) {
            Err(mut error) => {
                // This is clap's tip to pass a mistyped option after `--`, which never helps here.
                error.remove(ContextKind::Suggested);
                stray_word(&error, &arguments).unwrap_or_else(|| error.render().to_string())
            }
            Ok(_) => printable(error.render().to_string().trim_end()),
        })
    }
}

/// A better message for a word that belongs to no option. clap takes such a word for the size, or else
/// for a subcommand, and its own message would say that.
fn stray_word(error: &clap::Error, arguments: &[String]) -> Option<String> {
    let context = |kind| match error.get(kind) {
        Some(ContextValue::String(text)) => Some(text),
        _ => None,
    };
    let as_size = context(ContextKind::InvalidValue)
        .filter(|_| context(ContextKind::InvalidArg).is_some_and(|name| name == "[N]"));
    let word = as_size.or(context(ContextKind::InvalidSubcommand))?;
    // In `nqueens count 8`, clap has taken `count` for the size, and so blames the `8`.
    let command = Flags::command();
    let is_option =
        |word: &&String| command.get_arguments().any(|option| option.get_long() == Some(word));
    if let Some(option) = arguments.get(1).into_iter().chain([word]).find(is_option) {
        return Some(format!(
            "error: unexpected argument '{option}'; it is an option, so write --{option}"
        ));
    }
    let before = arguments.iter().rev().skip_while(|&argument| argument != word);
    let flag = before
        .filter_map(|argument| argument.split('=').next())
        .find(|argument| argument.starts_with('-'));
    let fix = match flag {
        Some(flag @ ("--queen" | "--block")) if word.parse::<SquareName>().is_ok() => {
            format!("each square needs its own option, so write {flag} {word}")
        }
        _ if arguments.get(1).is_some_and(|first| first == "help") => return None,
        _ if command.find_subcommand(word).is_some() => {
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

//! Says what to type, for the remedies that the rest of the program proposes.

use crate::remedy::Remedy;
use crate::runtime::memory::Bytes;

pub fn spell(remedy: &Remedy) -> String {
    match *remedy {
        Remedy::Memory(least) => format!("use at least --memory {}", Bytes(least)),
        Remedy::Limit(Some(most)) => format!("add --limit {most}"),
        Remedy::Limit(None) => "add --limit, or more clues".into(),
        Remedy::NoDiagonals => "leave out --diagonals".into(),
        Remedy::Checkpoint => "with --checkpoint FILE, such a count can stop and resume".into(),
        Remedy::Job { size, unique, part, parts } => {
            let unique = if unique { " --unique" } else { "" };
            let part = if parts > 1 { format!(" --part {part}/{parts}") } else { String::new() };
            format!("use `--size {size}{unique}{part}`, or another name")
        }
        Remedy::Parts => "give the output of --part, or checkpoints".into(),
        Remedy::AnyNotation => "change --input-format, or leave it out".into(),
    }
}

//! Says what to type, for the remedies that the rest of the program proposes.

use crate::remedy::{JobOptions, Remedy};
use crate::runtime::memory::Bytes;

pub fn spell(remedy: &Remedy) -> String {
    match *remedy {
        Remedy::Memory(least) => format!("use at least --memory {}", Bytes(least)),
        Remedy::Limit(Some(most)) => format!("add --limit {most}, or less"),
        Remedy::Limit(None) => "add --limit, or more clues".into(),
        Remedy::NoDiagonals => "leave out --diagonals".into(),
        Remedy::Checkpoint => "with --checkpoint FILE, such a count can stop and resume".into(),
        Remedy::Resume(ref job) => format!("use `{}`, or another name", options(job)),
        Remedy::Recount(ref job) => {
            format!("remove their records, and count each again with `{}`", options(job))
        }
        Remedy::Arbitrate(ref job) => format!(
            "see which is right with `{}` on another machine, and remove the other",
            options(job)
        ),
        Remedy::OtherPath => {
            "use another machine, or NQUEENS_SIMD=portable; if it fails there too, report a bug"
                .into()
        }
        Remedy::Parts => "give the output of --part, or checkpoints".into(),
        Remedy::Ignore(ref pattern) => format!("if it is no board, add --ignore '{pattern}'"),
        Remedy::PuzzleOrPicture => {
            "use --puzzle FILE for the one, or --input-format picture for the other".into()
        }
        Remedy::SmallerTree => "use a smaller size, or add --limit or --queen".into(),
        Remedy::Seed(seed) => {
            format!("--seed {seed} gives the same again, and with --answers, solved")
        }
        Remedy::OtherStrategy => "try another --seed, or --strategy fewest-first".into(),
        Remedy::DrawnFormat => "use --format board, fen or svg".into(),
        Remedy::ShortFormat => "use --format list, or fen".into(),
        Remedy::BlockingFormat => "use --format board, or svg".into(),
        Remedy::AnyNotation => "change --input-format, or leave it out".into(),
    }
}

fn options(JobOptions { size, unique, plan, reference, part }: &JobOptions) -> String {
    let unique = if *unique { " --unique" } else { "" };
    let part = part.as_ref().map(|part| format!(" --part {part}")).unwrap_or_default();
    let reference = if *reference { " --reference" } else { "" };
    format!("--size {size}{unique}{part} --plan {plan}{reference}")
}

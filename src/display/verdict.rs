//! Puts the findings of `verify` into words.

use crate::board::{Attack, Direction, Naming, Square};
use crate::console::words::{columns, counted, printable, steers};
use crate::verify::{Boards, Coverage, Fact, Fault, Finding, Grade, Shared, Verdict};
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VerdictFormat {
    Text,
    Json,
}

/// The verdict on a file, or the reason why the file is unreadable.
type Judged = Result<Verdict, String>;

/// The JSON object for one file. A field that is not known is `null`.
#[derive(Serialize)]
struct VerdictFields<'a> {
    file: &'a str,
    verdict: &'a str,
    solutions: Option<u64>,
    right: Option<u64>,
    wrong: Option<u64>,
    repeated: Option<u64>,
    missing: Option<u64>,
    detail: &'a str,
    fact: Option<String>,
    fact_kind: Option<&'static str>,
}

pub fn grade(judged: &Judged) -> Grade {
    judged.as_ref().map_or(Grade::Unreadable, Verdict::grade)
}

/// The line of output for one file. It stays one line whatever the file's name and its text hold.
pub fn line(layout: VerdictFormat, file: &str, judged: &Judged, wants_stats: bool) -> String {
    let word = match grade(judged) {
        Grade::Ok => "ok",
        Grade::Wrong => "wrong",
        Grade::Unreadable => "unreadable",
    };
    let detail =
        &judged.as_ref().map_or_else(String::clone, |verdict| detail(verdict, wants_stats));
    if layout == VerdictFormat::Text {
        return format!("{}\t{word}\t{}\n", printable(file), printable(detail));
    }
    let verdict = judged.as_ref().ok();
    let repeated = verdict.and_then(|verdict| verdict.repeated);
    let fields = VerdictFields {
        file,
        verdict: word,
        solutions: verdict.map(|verdict| verdict.right + verdict.wrong),
        right: verdict.map(|verdict| verdict.right - repeated.unwrap_or(0)),
        wrong: verdict.map(|verdict| verdict.wrong),
        repeated,
        missing: verdict.and_then(|verdict| verdict.missing),
        detail,
        fact: verdict.and_then(describe_fact),
        fact_kind: verdict.and_then(|verdict| verdict.fact.as_ref()).map(fact_kind),
    };
    let json = serde_json::to_string(&fields).expect("its keys are strings");
    let escaped = |c: char| if steers(c) { format!("\\u{:04x}", u32::from(c)) } else { c.into() };
    json.chars().map(escaped).chain(["\n".into()]).collect()
}

/// The finding, then any fact about the whole file, and then how many boards there were.
fn detail(verdict: &Verdict, wants_stats: bool) -> String {
    let solutions = counted((verdict.right + verdict.wrong).into(), "solution");
    let is_by_class = verdict.coverage == Coverage::OneOfEachClass;
    let finding = match &verdict.finding {
        Finding::Right => None,
        Finding::WrongBoard { line, fault } => {
            Some(format!("line {line}: {}", describe_fault(fault, verdict)))
        }
        Finding::Repeated { line, first_line } => {
            let turned = if is_by_class { ", rotated or reflected if need be" } else { "" };
            Some(format!("line {line}: it repeats the solution on line {first_line}{turned}"))
        }
        Finding::Missing(solution) => {
            let class = if is_by_class { "the class of " } else { "" };
            Some(format!(
                "{class}the solution {} is missing",
                name_solution(solution, verdict.naming)
            ))
        }
        Finding::WrongTotal { line, stated, actual } => {
            let actual = match actual {
                Some(1) => "is 1".into(),
                Some(actual) => format!("are {actual}"),
                None => "are more".into(),
            };
            Some(format!(
                "line {line}: it says {}, and there {actual}",
                counted((*stated).into(), "solution")
            ))
        }
    };
    let tally = match verdict.finding {
        Finding::Right if verdict.coverage == Coverage::Any => solutions,
        Finding::Right => format!("{solutions}, none missing or repeated"),
        Finding::WrongBoard { .. } => format!("{} of {solutions} wrong", verdict.wrong),
        _ => format!("{solutions} found"),
    };
    let passed_over =
        (verdict.harmless_lines > 0 && (wants_stats || finding.is_some())).then(|| {
            format!("passed over {} of other text", counted(verdict.harmless_lines.into(), "line"))
        });
    let parts = [finding, describe_fact(verdict), Some(tally), passed_over];
    parts.into_iter().flatten().collect::<Vec<_>>().join("; ")
}

fn name_solution(solution: &[u32], naming: Naming) -> String {
    match naming {
        Naming::Numbers { base } => format!("{} (columns from {base})", columns(solution, base)),
        Naming::Chess => {
            let name = |(row, &column)| naming.square(Square { row, column }, solution.len());
            (0..).zip(solution).map(name).collect::<Vec<_>>().join(" ")
        }
    }
}

fn describe_fault(fault: &Fault, &Verdict { naming, size, .. }: &Verdict) -> String {
    let square = |square| naming.square(square, size);
    let base = if naming == (Naming::Numbers { base: 0 }) { " (counting from 0)" } else { "" };
    let hint =
        |fits| if fits { ", but its transpose fits, with rows and columns swapped" } else { "" };
    match *fault {
        Fault::OffBoard(ref why) => why.clone(),
        Fault::Size { found, wanted } => format!("the board has size {found}, not {wanted}"),
        Fault::NoQueens => "the board has no queen".into(),
        Fault::EmptyRow(row) => format!("{} has no queen{base}", naming.row(row, size)),
        Fault::Attack(Attack(one, other)) => {
            format!("the queens at {} and {} attack each other{base}", square(one), square(other))
        }
        Fault::GivenQueenMissing { ref name, transpose_fits } => {
            format!("the given queen at {name} is missing{}", hint(transpose_fits))
        }
        Fault::OnBlockedSquare { queen, transpose_fits } => {
            format!(
                "the queen at {} stands on a blocked square{base}{}",
                square(queen),
                hint(transpose_fits)
            )
        }
    }
}

fn describe_fact(&Verdict { ref fact, naming, size, .. }: &Verdict) -> Option<String> {
    Some(match *fact.as_ref()? {
        Fact::Boards(boards, ref shared) => {
            let boards = match boards {
                Boards::All(boards) => format!("all {boards} boards"),
                Boards::Wrong(boards) => format!("all {boards} wrong boards"),
            };
            match *shared {
                Shared::NoQueens => format!("{boards} are empty"),
                Shared::AllQueens => format!("{boards} are the same"),
                Shared::EmptyRow(row) => format!("{} is empty on {boards}", naming.row(row, size)),
                Shared::Queen(queen) => {
                    format!("{boards} have a queen on {}", naming.square(queen, size))
                }
                Shared::Attacks(ref directions) => {
                    let line = match directions[..] {
                        [Direction::Row] => "a row",
                        [Direction::Column] => "a column",
                        [Direction::Rising] => "a diagonal that rises to the right (/)",
                        [Direction::Falling] => "a diagonal that falls to the right (\\)",
                        _ => "a diagonal",
                    };
                    format!("every attack runs along {line}")
                }
            }
        }
        Fact::Missing(1, _) => "1 solution is missing".into(),
        Fact::Missing(missing, None) => format!("{missing} solutions are missing"),
        Fact::Missing(missing, Some(queen)) => {
            format!(
                "the {missing} missing solutions all have a queen on {}",
                naming.square(queen, size)
            )
        }
        Fact::Repeats(repeats) => {
            format!("no solution is missing, but it has {}", counted(repeats.into(), "repeat"))
        }
    })
}

/// A name for each kind of fact, by which a script can group a class's files.
fn fact_kind(fact: &Fact) -> &'static str {
    match fact {
        Fact::Boards(_, Shared::NoQueens) => "all-empty",
        Fact::Boards(_, Shared::AllQueens) => "all-same",
        Fact::Boards(_, Shared::EmptyRow(_)) => "empty-row",
        Fact::Boards(_, Shared::Attacks(_)) => "attack-direction",
        Fact::Boards(_, Shared::Queen(_)) => "common-queen",
        Fact::Missing(_, Some(_)) => "missing-share-queen",
        Fact::Missing(_, None) => "missing",
        Fact::Repeats(_) => "repeats",
    }
}

//! Puts `verify`'s findings into words.

use super::words::{columns, counted, printable};
use crate::verify::{Coverage, Fault, Finding, Gap, Grade, Verdict};

/// One line, whatever the name and the detail hold.
pub fn line(name: &str, grade: Grade, detail: &str) -> String {
    let word = match grade {
        Grade::Ok => "ok",
        Grade::Wrong => "wrong",
        Grade::Unreadable => "unreadable",
    };
    format!("{}\t{word}\t{}\n", printable(name), printable(detail))
}

pub fn detail(verdict: &Verdict) -> String {
    let solutions = counted(verdict.boards.into(), "solution");
    let by_class = verdict.coverage == Coverage::OneOfEachClass;
    let finding = match &verdict.finding {
        Finding::Right if verdict.coverage == Coverage::Any => solutions,
        Finding::Right => format!("{solutions}, none missing or repeated"),
        Finding::Wrong { line, fault, count } => {
            format!("line {line}: {}; {count} of {solutions} wrong", describe(fault))
        }
        Finding::Gap(Gap::Repeated { line, first_line }) => {
            let turned = if by_class { ", rotated or reflected if need be" } else { "" };
            format!(
                "line {line}: it repeats the solution on line {first_line}{turned}; {solutions} found"
            )
        }
        Finding::Gap(Gap::Missing(solution)) => {
            let class = if by_class { "the class of " } else { "" };
            let columns = columns(solution, 1);
            format!("{class}the solution {columns} (columns from 1) is missing; {solutions} found")
        }
        Finding::NoSolution => "no solution found".into(),
    };
    match verdict.lines_passed_over {
        0 => finding,
        lines => format!("{finding}; passed over {} of other text", counted(lines.into(), "line")),
    }
}

fn describe(fault: &Fault) -> String {
    match fault {
        Fault::OffBoard(why) => why.clone(),
        Fault::Size { found, wanted } => format!("the board has size {found}, not {wanted}"),
        Fault::EmptyRow(row) => format!("row {} has no queen", row + 1),
        Fault::Attack(attack) => attack.to_string(),
        Fault::GivenQueenMissing(given) => format!("the given queen at {given} is missing"),
        Fault::OnBlockedSquare(queen) => format!("the queen at {queen} stands on a blocked square"),
    }
}

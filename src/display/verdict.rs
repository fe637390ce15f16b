//! Puts `verify`'s findings into words.

use crate::console::words::{columns, counted, printable, steers};
use crate::verify::{Coverage, Fault, Finding, Gap, Grade, Verdict};
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VerdictFormat {
    Text,
    Json,
}

/// Or why the file is unreadable.
type Judged = Result<Verdict, String>;

/// What is not known is null.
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
}

pub fn grade(judged: &Judged) -> Grade {
    judged.as_ref().map_or(Grade::Unreadable, Verdict::grade)
}

/// One line, whatever the name and the detail hold.
pub fn line(layout: VerdictFormat, file: &str, judged: &Judged) -> String {
    let word = match grade(judged) {
        Grade::Ok => "ok",
        Grade::Wrong => "wrong",
        Grade::Unreadable => "unreadable",
    };
    let detail = &judged.as_ref().map_or_else(String::clone, detail);
    if layout == VerdictFormat::Text {
        return format!("{}\t{word}\t{}\n", printable(file), printable(detail));
    }
    let verdict = judged.as_ref().ok();
    let repeated = verdict.and_then(|verdict| verdict.gaps.repeated);
    let fields = VerdictFields {
        file,
        verdict: word,
        solutions: verdict.map(|verdict| verdict.right + verdict.wrong),
        right: verdict.map(|verdict| verdict.right - repeated.unwrap_or(0)),
        wrong: verdict.map(|verdict| verdict.wrong),
        repeated,
        missing: verdict.and_then(|verdict| verdict.gaps.missing),
        detail,
    };
    let json = serde_json::to_string(&fields).expect("its keys are strings");
    let escaped = |c: char| if steers(c) { format!("\\u{:04x}", u32::from(c)) } else { c.into() };
    json.chars().map(escaped).chain(["\n".into()]).collect()
}

fn detail(verdict: &Verdict) -> String {
    let solutions = counted((verdict.right + verdict.wrong).into(), "solution");
    let by_class = verdict.coverage == Coverage::OneOfEachClass;
    let finding = match &verdict.finding {
        Finding::Right if verdict.coverage == Coverage::Any => solutions,
        Finding::Right => format!("{solutions}, none missing or repeated"),
        Finding::Wrong { line, fault } => {
            format!("line {line}: {}; {} of {solutions} wrong", describe(fault), verdict.wrong)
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
    let hint = |fits: &bool| {
        if *fits { ", but its transpose fits, with rows and columns swapped" } else { "" }
    };
    match fault {
        Fault::OffBoard(why) => why.clone(),
        Fault::Size { found, wanted } => format!("the board has size {found}, not {wanted}"),
        Fault::EmptyRow(row) => format!("row {} has no queen", row + 1),
        Fault::Attack(attack) => attack.to_string(),
        Fault::GivenQueenMissing(given, fits) => {
            format!("the given queen at {given} is missing{}", hint(fits))
        }
        Fault::OnBlockedSquare(queen, fits) => {
            format!("the queen at {queen} stands on a blocked square{}", hint(fits))
        }
    }
}

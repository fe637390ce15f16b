//! Checks against reference data that is not part of the project. `.ci/run` runs these.

mod common;

use common::*;
use std::fs;

const SHARED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared");

fn table(file: &str) -> Vec<Vec<String>> {
    let text = fs::read_to_string(format!("{SHARED}/{file}")).unwrap();
    let rows: Vec<_> =
        text.lines().skip(1).map(|row| row.split('\t').map(String::from).collect()).collect();
    assert!(rows.len() > 5);
    rows
}

#[test]
#[ignore = "needs ../shared"]
fn classic_is_the_textbook_programs_output() {
    assert_eq!(
        run("--size 8 --format classic").ok(),
        fs::read_to_string(format!("{SHARED}/reference/classic-8.txt")).unwrap()
    );
}

#[test]
#[ignore = "needs ../shared"]
fn counts_and_first_solutions_match_the_reference() {
    for row in &table("reference/counts.tsv")[..18] {
        assert_eq!(
            [
                run(&format!("{} -c", row[0])).ok().trim(),
                run(&format!("{} -cu", row[0])).ok().trim()
            ],
            row[1..3]
        );
    }
    for row in &table("reference/first.tsv")[..32] {
        assert_eq!(run(&format!("{} -l1 -f list", row[0])).stdout.trim(), row[1]);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_strategies_place_as_many_queens_as_the_reference() {
    for row in table("reference/strategies.tsv") {
        for (limit, placed) in
            ["-l1", ""].into_iter().zip(&row[2..]).filter(|(_, placed)| !placed.is_empty())
        {
            let stats = run(&format!("{} --strategy {} {limit} -c --stats", row[0], row[1])).stderr;
            assert_eq!(stats.split_whitespace().nth_back(1), Some(placed.as_str()), "{row:?}");
        }
    }
}

fn check_parts(is_wanted: impl Fn(&str) -> bool) {
    let mut rows = table("reference/parts.tsv");
    rows.retain(|row| is_wanted(&row[1]));
    assert!(!rows.is_empty());
    for row in rows {
        // These take longer than `run` would wait.
        let output = nqueens(&format!("{} --plan parity-1 --part {}", row[0], row[1])).output();
        let record = String::from_utf8(output.unwrap().stdout).unwrap();
        assert!(record.contains(&format!(r#""undivided_sum":"{}""#, row[2])), "{row:?}: {record}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn a_large_part_keeps_its_sum() {
    check_parts(|part| part == "4/426289");
}

#[test]
#[ignore = "needs ../shared, and takes minutes"]
fn more_of_the_large_parts_keep_their_sums() {
    check_parts(|_| true);
}

#[track_caller]
fn check_answer(puzzle: &str, is_solvable: bool) {
    let folder = format!("{SHARED}/instances");
    let first = run_in(&folder, &format!("--puzzle {puzzle} -l1 -f list -j1"));
    assert_eq!(first.code, Some((!is_solvable).into()), "{puzzle}");
    assert_eq!(run_in(&folder, &format!("--puzzle {puzzle} -l1 -f list -j3")), first);
    let mut verify = nqueens(&format!("verify --puzzle {puzzle}"));
    verify.current_dir(folder);
    assert_eq!(finish(verify, first.stdout).code == Some(0), is_solvable, "{puzzle}");
}

#[test]
#[ignore = "needs ../shared"]
fn public_instances_have_their_published_answers() {
    for row in table("instances/answers.tsv") {
        let [file, _, solvable, count, _, diagonals] = &row[..] else { panic!("{row:?}") };
        let puzzle = if diagonals.is_empty() {
            file.clone()
        } else {
            format!("{file} --diagonals {diagonals}")
        };
        check_answer(&puzzle, solvable == "yes");
        if !count.is_empty() {
            assert_eq!(
                run_in(format!("{SHARED}/instances"), &format!("--puzzle {puzzle} -cq"))
                    .ok()
                    .trim(),
                count,
                "{puzzle}"
            );
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn traps_are_answered() {
    check_answer("traps/band-n30.param", true);
    check_answer("traps/random-n100-14free.param", true);
    check_answer("traps/pigeonhole-n40-20rows-19cols.param", false);
}

#[test]
#[ignore = "needs ../shared"]
fn other_programs_output_gets_its_verdict() {
    for row in ["expected", "harder", "classroom"]
        .map(|name| table(&format!("outputs/{name}.tsv")))
        .concat()
    {
        let outcome = run_in(format!("{SHARED}/outputs"), &format!("verify {} {}", row[1], row[0]));
        let verdict = outcome.stdout.split('\t').nth(1).unwrap();
        assert!(row[2].split('|').any(|wanted| wanted == verdict), "{row:?}: {outcome:?}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn puzzles_as_people_type_them_are_read_or_refused() {
    for row in table("puzzles/expected.tsv") {
        let outcome =
            run_in(format!("{SHARED}/puzzles"), &format!("-c --puzzle {} {}", row[0], row[1]));
        let result = if outcome.code == Some(2) { "refused" } else { outcome.stdout.trim() };
        assert!(row[2].split('|').any(|wanted| wanted == result), "{row:?}: {outcome:?}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn structured_puzzles_are_answered() {
    check_answer("prices/centre-fifth-n200.param", true);
    for name in [
        "band-n24",
        "centre-third-n100",
        "corner-solution-n100",
        "diamond-n40",
        "one-colour-n40",
        "two-quadrants-n40",
    ] {
        check_answer(&format!("prices/{name}.param"), false);
        assert_eq!(
            run_in(SHARED, &format!("-cq --puzzle instances/prices/{name}.param")).ok(),
            "0\n"
        );
    }
}

use crate::common::*;
use crate::parts::{SAMPLES, records};
use serde_json::Value;
use std::fs;

fn sums(record: &str) -> [Value; 3] {
    let record: Value = serde_json::from_str(record).unwrap();
    ["undivided_sum", "half_turn_sum", "quarter_turn_sum"].map(|field| record[field].clone())
}

#[test]
fn the_reference_agrees_part_by_part_and_says_that_it_counted() {
    for job in ["12 -u", "13 -u", "14", "15"] {
        let [fast, plain] =
            ["--engine parity", "--reference -j3"].map(|how| records(&format!("{job} {how}"), 7));
        for (fast, plain) in fast.iter().zip(&plain) {
            assert_eq!(sums(fast), sums(plain), "{job}");
            assert!(fast.contains(r#""reference":false"#) && plain.contains(r#""reference":true"#));
        }
    }
    assert_eq!(run("4..5 --reference").ok(), "4 2\n5 10\n");
    assert!(run("9 --reference --stats").stderr.contains("reference search\nvector path: none"));
}

#[test]
fn a_checkpoint_never_passes_for_the_other_searchs() {
    let [fast, plain] = ["--plan parity-1", "--plan parity-1 --reference"];
    for (first, second) in [(plain, fast), (fast, plain)] {
        let folder = tempfile::tempdir().unwrap();
        for _ in 0..2 {
            assert_eq!(run_in(&folder, &format!("10 --checkpoint saved {first}")).ok(), "724\n");
        }
        run_in(&folder, &format!("10 --checkpoint saved {second}"))
            .fails(2, &format!("use `--size 10 {first}`"));
    }
}

#[test]
#[cfg(debug_assertions)]
fn a_miscounted_unit_stops_the_count_and_is_not_saved() {
    for path in vector_paths() {
        let folder = tempfile::tempdir().unwrap();
        let count = format!(
            "NQUEENS_SIMD={path} nqueens 17 -j2 --checkpoint saved --checkpoint-every 0.0001"
        );
        shell(&folder, &format!("NQUEENS_SPOIL_UNIT=41 {count}"))
            .fails(2, &format!("unit 41, on the {path} vector path: the self-check failed"));
        let saved: Value =
            serde_json::from_slice(&fs::read(folder.path().join("saved")).unwrap()).unwrap();
        let is_left = saved["unfinished_units"].as_array().unwrap().contains(&41.into());
        assert!(is_left || (1..=41).contains(&saved["next_unit"].as_u64().unwrap()), "{saved}");
        assert_eq!(shell(&folder, &count).ok(), "95815104\n");
    }
}

#[test]
fn a_total_that_cannot_be_right_is_not_printed() {
    let folder = tempfile::tempdir().unwrap();
    for (job, field, sum, message) in [
        ("8 --engine parity", "undivided_sum", "94", "not divisible by 4"),
        ("8 --engine halves", "undivided_sum", "282", "not divisible by 4"),
        ("8 -u --engine parity", "undivided_sum", "96", "don't divide evenly"),
        ("8 -u --engine parity", "half_turn_sum", "6", "don't divide evenly"),
    ] {
        let record = forged(&run(&format!("{job} --part 1/1")).ok(), field, sum.into());
        fs::write(folder.path().join("saved"), record).unwrap();
        run_in(&folder, "merge saved").fails(2, message);
        run_in(&folder, &format!("{job} --checkpoint saved")).fails(2, message);
    }
    // Neither a puzzle nor a limit gives a total.
    assert_eq!(run("8 -c --queen 1,4 --engine halves").ok(), "18\n");
    assert_eq!(run("8 -c -l 7").ok(), "7\n");
}

#[test]
fn only_units_that_distinct_runs_counted_are_counted_twice() {
    let [fast, plain] = ["", "--reference"].map(|how| records(&format!("12 {how}"), 4));
    let again = run_on("portable", "12 --part 2/4").ok();
    let outcome = feed(
        "merge --stats",
        [&plain[0], &fast[0], &fast[1], &fast[1], &again, &fast[2], &plain[3]]
            .map(String::as_str)
            .concat(),
    );
    assert_eq!((outcome.code, outcome.stdout.as_str()), (Some(0), "14200\n"));
    for line in [
        "plan: parity-1\n",
        concat!("claimed program versions: ", env!("CARGO_PKG_VERSION"), "\n"),
        "portable\nclaimed core time: ",
        "claimed to be counted twice: 1 part (2)",
        "reference too: 1 part (1)\n",
        "reference alone: 1 part (4)\n",
        "copies: 1\n",
    ] {
        assert!(outcome.stderr.contains(line), "{line} in {outcome:?}");
    }
    assert_eq!(feed("merge --stats -q", fast.concat()).ok(), "14200\n");

    // Two copies of a checkpoint share all that it had done.
    let folder = tempfile::tempdir().unwrap();
    let stored = fs::read_to_string(format!("{SAMPLES}/version-2/unfinished-18.json")).unwrap();
    for copy in ["a", "b"] {
        fs::write(folder.path().join(copy), &stored).unwrap();
        run_in(&folder, &format!("18 --checkpoint {copy}")).ok();
    }
    let units = &parsed(&fs::read_to_string(folder.path().join("a")).unwrap())["runs"][0]["units"];
    let stats = run_in(&folder, "merge --stats .").stderr;
    assert!(
        stats.contains(&format!("counted twice: 0 parts, and {units} units in all")),
        "{stats}"
    );
}

#[test]
fn records_that_disagree_are_named_with_their_files() {
    let folder = tempfile::tempdir().unwrap();
    let record = run("12 --part 1/2 --reference").ok();
    fs::write(folder.path().join("a"), forged(&record, "undivided_sum", "8".into())).unwrap();
    fs::write(folder.path().join("b"), format!("\n{record}")).unwrap();
    run_in(&folder, "merge --stats a b").fails(2, "b: line 2: part 1 has other sums in a line 1");
    for missing in ["", "--missing"] {
        run_in(&folder, &format!("merge --size 13 {missing} b")).fails(2, "not size 13");
    }
}

//! `recheck` against publishers who cheat, and records that disagree.

use crate::common::*;
use crate::parts::{SAMPLES, records};
use serde_json::{Value, json};
use std::fs;
use std::ops::RangeInclusive;
use tempfile::TempDir;

fn slice_sums(record: &str) -> Vec<u64> {
    let slices = parsed(record)["slices"].as_array().unwrap().clone();
    slices.iter().map(|sum| sum.as_str().unwrap().parse().unwrap()).collect()
}

fn with_slices(record: &str, sums: &[u64]) -> String {
    let record = forged(record, "undivided_sum", sums.iter().sum::<u64>().to_string().into());
    forged(&record, "slices", sums.iter().map(u64::to_string).collect())
}

/// The record with the sums of some slices raised by 4, which keeps the total plausible.
fn raised(record: &str, is_raised: impl Fn(usize) -> bool) -> String {
    let raise = |(index, sum): (usize, u64)| sum + 4 * u64::from(is_raised(index));
    with_slices(record, &slice_sums(record).into_iter().enumerate().map(raise).collect::<Vec<_>>())
}

fn as_one_slice(record: &str) -> String {
    with_slices(record, &[slice_sums(record).iter().sum()])
}

/// A folder with an empty folder `q` in it, and then these files.
fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("q")).unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    folder
}

/// The units that a line of `recheck` or a message of `merge` names.
fn units_in(text: &str) -> RangeInclusive<u64> {
    let words: Vec<&str> = text.split_once("units ").unwrap().1.split([' ', ')', ';']).collect();
    words[0].parse().unwrap()..=words[2].parse().unwrap()
}

#[test]
fn no_field_of_a_record_can_keep_a_unit_from_being_drawn() {
    // With a part for each unit, the lines name the drawn units themselves.
    let recheck = |records: String| feed("recheck -q --draws 6 --seed sceptic", records);
    let len = parsed(&run("10 --part 1/1").ok())["next_unit"].as_u64().unwrap() as u32;
    let lines = recheck(records("10", len).concat()).ok();
    let drawn: Vec<u64> = lines.lines().map(|line| *units_in(line).start()).collect();
    assert_eq!(drawn.len(), 6);

    let changes = [
        ("reference", json!(true)),
        ("runs", json!([])),
        ("core_seconds", json!(0.0)),
        ("program_versions", json!(["9.9"])),
        ("vector_paths", json!([])),
        ("undivided_sum", json!("4000")),
        ("half_turn_sum", json!("8")),
    ];
    // The last number of parts leaves most of them without a unit.
    for parts in [1, 3, 2 * len] {
        let honest = records("10", parts);
        let has_units = |record: &str| !parsed(record)["runs"].as_array().unwrap().is_empty();
        for (field, value) in &changes {
            let forge = |record: &String| match has_units(record) {
                true => forged(&raised(record, |_| true), field, value.clone()),
                false => record.clone(),
            };
            let outcome = recheck(honest.iter().rev().map(forge).collect());
            let is_caught = |unit| {
                let mut lines = outcome.stdout.lines();
                lines.any(|line| units_in(line).contains(unit) && line.contains("\tdiffers\t"))
            };
            assert!(outcome.code == Some(1) && drawn.iter().all(is_caught), "{field}: {outcome:?}");
        }
    }
}

#[test]
fn a_record_that_leaves_units_out_of_its_slices_gives_no_recheck() {
    let [first, second] = &records("14", 2)[..] else { panic!() };
    let next = parsed(second)["next_unit"].as_u64().unwrap();
    for (field, value) in [
        ("slices", json!([])),
        ("slices", json!(["4", "4", "4", "4"])),
        ("next_unit", json!(next - 1)),
        ("unfinished_units", json!([next - 1])),
        ("rechecked_units", json!([next - 1, next])),
        ("finished", json!(false)),
        ("part", json!(1)),
        ("parts", json!(3)),
        ("size", json!(13)),
        ("unique", json!(true)),
        ("plan", json!("halves-1")),
        ("version", json!(1)),
    ] {
        let outcome = feed("recheck", first.clone() + &forged(second, field, value));
        assert_eq!((outcome.code, outcome.stdout.as_str()), (Some(2), ""), "{field}");
    }
    let without_units = run("6 --part 1/1000").ok();
    feed("merge", forged(&without_units, "undivided_sum", "4".into())).fails(2, "impossible");
    feed("recheck", first.clone()).fails(2, "missing: 2");
    feed("recheck", run("12 --part 1/1 --plan halves-1").ok()).fails(2, "no reference");
}

#[test]
fn an_invented_half_in_one_slice_gets_half_of_the_draws() {
    let [honest, other] = &records("15", 2)[..] else { panic!() };
    let published = honest.clone() + &raised(&as_one_slice(other), |_| true);
    let is_caught = |seed: &u32| {
        feed(&format!("recheck --draws 1 --seed {seed}"), published.clone()).code == Some(1)
    };
    // Draws over the nine slices would catch it about four times.
    assert!((13..=27).contains(&(0..40).filter(is_caught).count()));
}

#[test]
fn the_default_seed_is_new_each_time_and_is_shown() {
    let published = records("14", 5).concat();
    let [first, second] = [(); 2].map(|()| feed("recheck", published.clone()));
    assert_ne!(first.stdout, second.stdout);
    let option = first.stderr.lines().next().unwrap().split_once("add ").unwrap().1;
    assert_eq!(feed(&format!("recheck -q {option}"), published).ok(), first.stdout);
}

#[test]
fn a_share_claims_only_the_confidence_of_its_own_draws() {
    let published = records("14", 5).concat();
    let share = |part: &str| feed(&format!("recheck --seed s --part {part}"), published.clone());
    // Ten draws from 134 units miss 34 bad ones with a chance of 4.8%, and 33 with 5.3%.
    let whole = share("1/1");
    assert!(whole.stderr.contains("25.4% of the units (34 of 134) or more, 10 draws"), "{whole:?}");
    assert!(share("1/10").stderr.contains("(128 of 134) or more, 1 draw "));
    share("1/11").fails(0, "checked nothing");
    let shares = ["1/3", "2/3", "3/3"].map(|part| share(part).stdout).concat();
    let set =
        |text: &str| text.lines().map(String::from).collect::<std::collections::BTreeSet<_>>();
    assert_eq!(set(&shares), set(&whole.stdout));
    assert!(feed("recheck --draws 500", published).stderr.contains("hold every unit"));
}

#[test]
fn a_checkpoint_repeats_its_draws_and_never_passes_for_a_fresh_count() {
    let honest = records("14", 5);
    let folder = folder_with(&[("q/all.json", &honest.concat())]);
    let [first, second] =
        ["", "-q"].map(|how| run_in(&folder, &format!("recheck q --checkpoint mine {how}")));
    let slices = first.stdout.lines().count();
    assert_eq!((first.code, &second.stdout), (Some(0), &first.stdout));
    assert!(first.stderr.contains(&format!("\n0 of {slices} results taken from the checkpoint")));
    assert_eq!(
        second.stderr,
        format!("{slices} of {slices} results taken from the checkpoint mine\n")
    );
    run_in(&folder, "14 --checkpoint mine").fails(2, "the file is for a recheck");
    shell(&folder, "nqueens 13 --part 1/1 | nqueens recheck --checkpoint mine").fails(2, "size 14");

    let forgeries: String = honest.iter().map(|record| raised(record, |_| true)).collect();
    fs::write(folder.path().join("q/all.json"), forgeries).unwrap();
    let outcome = run_in(&folder, "recheck q --checkpoint mine");
    assert_eq!((outcome.code, outcome.stdout.matches("\tdiffers\t").count()), (Some(1), slices));
}

#[test]
fn a_checkpoint_that_the_publisher_could_have_written_is_refused() {
    let [first, second] = &records("12", 2)[..] else { panic!() };
    let folder = folder_with(&[("q/1.json", first), ("q/2.json", second)]);
    let links =
        "mkdir q/deep own; ln -s q alias; ln -s q/x link; ln -s ../own q/out; cat q/*.json >q/all";
    shell(&folder, links).ok();
    for command in [
        "nqueens recheck q --checkpoint q/x",
        "nqueens recheck q/*.json --checkpoint q/x",
        "nqueens recheck q/*.json --checkpoint q/deep/x",
        "nqueens recheck q/*.json --checkpoint q/out/x",
        "nqueens recheck q/*.json --checkpoint own/../q/x",
        "nqueens recheck q/*.json --checkpoint alias/x",
        "nqueens recheck alias/*.json --checkpoint link",
        "nqueens recheck --checkpoint q/x <q/all",
        "cd q; nqueens recheck *.json --checkpoint x",
    ] {
        shell(&folder, command).fails(2, "among the records");
    }
    shell(&folder, "cd q; nqueens recheck -q *.json --checkpoint ../own/x").ok();
}

#[test]
fn a_stored_recheck_opens_and_keeps_its_results() {
    let sample = |name| fs::read_to_string(format!("{SAMPLES}/version-3/{name}")).unwrap();
    let stored = sample("recheck-15-unique.jsonl");
    let folder = folder_with(&[("q/all", &sample("parts-15-unique.jsonl")), ("mine", &stored)]);
    let outcome = run_in(&folder, "recheck q --draws 3 --checkpoint mine");
    assert!(outcome.code == Some(0) && outcome.stderr.contains("\n3 of "), "{outcome:?}");
    let saved = fs::read_to_string(folder.path().join("mine")).unwrap();
    assert!(saved.starts_with(&stored) && saved.len() > stored.len());

    let older = fs::read_to_string(format!("{SAMPLES}/version-2/parts-18-unique.jsonl")).unwrap();
    assert!(feed("recheck -q --draws 1", older).ok().contains(" slice 1 (units "));
}

/// Follows `merge`'s advice on the files `a` and `b`. Returns the units that it names, and the last
/// field of each line that `recheck` then prints.
fn settle(a: &str, b: &str) -> (RangeInclusive<u64>, Vec<String>) {
    let folder = folder_with(&[("a", a), ("b", b)]);
    let merged = run_in(&folder, "merge a b");
    assert_eq!(merged.code, Some(2));
    let advice = merged.stderr.split('`').nth(1).unwrap();
    let settled = shell(&folder, &format!("{advice} a b"));
    let units = units_in(&merged.stderr);
    assert!(settled.code == Some(1) && settled.stdout.lines().all(|line| units_in(line) == units));
    (units, settled.stdout.lines().map(|line| line.rsplit('\t').next().unwrap().into()).collect())
}

#[test]
fn one_slice_settles_which_of_two_records_is_right() {
    let right = run("15 --part 2/3").ok();
    let wrong = raised(&right, |slice| slice == 2);
    let (slice, verdicts) = settle(&right, &wrong);
    assert_eq!(verdicts, ["a line 1 is right here", "b line 1 is wrong here"]);

    // A record that has only just finished the bad slice is compared too.
    let mut unfinished =
        parsed(&with_slices(&wrong, &[&slice_sums(&wrong)[..3], &[0; 5]].concat()));
    unfinished["next_unit"] = Value::from(slice.end() + 1);
    let unfinished = forged(&unfinished.to_string(), "finished", false.into());
    let b_is_right = vec!["a line 1 is wrong here".to_owned(), "b line 1 is right here".into()];
    assert_eq!(settle(&unfinished, &right), (slice.clone(), b_is_right.clone()));
    let within_the_slice = forged(&unfinished, "next_unit", (*slice.end()).into());
    assert_eq!(feed("merge --missing", within_the_slice + &right).ok(), "1,3\n");

    let (part, verdicts) = settle(&as_one_slice(&wrong), &right);
    assert!(verdicts == b_is_right && part.count() >= 7 * slice.count());
}

#[test]
fn named_units_need_a_record_and_no_draws() {
    let first = run("14 --part 1/2").ok();
    let lines = feed("recheck --unit 0 --unit 1 --unit 66", first.clone()).ok();
    assert_eq!(lines.lines().map(units_in).collect::<Vec<_>>(), [0..=15, 50..=66]);
    feed("recheck --unit 67", first.clone()).fails(2, "add a record of part 2");
    feed("recheck --unit 134", first.clone()).fails(2, "from 0 to 133");
    feed("recheck --unit 1 --draws 3", first).fails(2, "cannot be used with");
    let halves = run("12 --part 1/1 --plan halves-1").ok();
    feed("merge", raised(&halves, |_| true) + &halves)
        .fails(2, "`nqueens --size 12 --plan halves-1`");
}

use crate::common::*;
use serde_json::Value;
use std::fs;

pub const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/version-1");

fn records(job: &str, parts: u32) -> Vec<String> {
    (1..=parts).map(|part| run(&format!("{job} --part {part}/{parts}")).ok()).collect()
}

/// Changes a field, and signs the record again as docs/checkpoints.md describes.
pub fn forged(record: &str, field: &str, value: Value) -> String {
    let mut record: Value = serde_json::from_str(record).unwrap();
    record[field] = value;
    let fields = "format version plan size unique part parts finished next_unit unfinished_units undivided_sum half_turn_sum quarter_turn_sum";
    let values: Vec<String> =
        fields.split(' ').map(|field| record[field].to_string().replace('"', "")).collect();
    record["checksum"] = format!("{:08x}", crc32fast::hash(values.join(" ").as_bytes())).into();
    record.to_string()
}

#[test]
fn parts_add_up_in_any_order_and_count_once() {
    let mut rng = fastrand::Rng::with_seed(3);
    for (job, parts, total) in [
        ("1", 3, 1),
        ("1 -u", 2, 1),
        ("3", 2, 0),
        ("6", 40, 4),
        ("13", 7, 73_712),
        ("13 -u", 5, 9233),
        ("14", 1, 365_596),
    ] {
        let mut lines = records(job, parts);
        lines.extend_from_within(..lines.len() / 2 + 1);
        rng.shuffle(&mut lines);
        assert_eq!(feed("merge", lines.concat()).ok(), format!("{total}\n"), "{job}");
        assert_eq!(feed("merge --missing -", lines.concat()).ok(), "");
    }
}

#[test]
fn missing_parts_give_no_total() {
    let lines = records("12", 10);
    let some = [0, 1, 3, 4, 5, 9].map(|place| lines[place].as_str()).concat();
    feed("merge", some.clone()).fails(1, "3,7-9");
    assert_eq!(feed("merge --missing", some).ok(), "3,7-9\n");
    feed("merge", "").fails(2, "no record");
}

#[test]
fn records_that_disagree_are_an_error() {
    let first = run("12 --part 1/2").ok();
    for other in ["13 --part 2/2", "12 -u --part 2/2", "12 --part 2/3"] {
        feed("merge", first.clone() + &run(other).ok()).fails(2, "one count only");
    }
    feed("merge", first.clone() + &forged(&first, "undivided_sum", "24".into()))
        .fails(2, "other sums");
    feed("merge", first.clone() + &forged(&first, "plan", "halves-2".into()))
        .fails(2, "plan \"halves-2\"");
    feed("merge", first + "slurmstepd: error: JOB CANCELLED\n").fails(2, "line 2");
}

#[test]
fn sums_keep_every_digit() {
    let record = forged(&run("4 --part 1/1").ok(), "undivided_sum", "704723901462367584".into());
    assert_eq!(feed("merge", record).ok(), "234907967154122528\n");
}

#[test]
fn a_folder_is_read_without_our_side_files_and_a_finished_record_wins() {
    let folder = tempfile::tempdir().unwrap();
    let first = run_in(&folder, "12 --part 1/2 --checkpoint one.json").ok();
    assert_eq!(fs::read_to_string(folder.path().join("one.json")).unwrap(), first);
    let mut unfinished: Value = serde_json::from_str(&run("12 --part 2/2").ok()).unwrap();
    unfinished["unfinished_units"] = vec![unfinished["next_unit"].as_u64().unwrap() - 1].into();
    fs::write(
        folder.path().join("z.json"),
        forged(&unfinished.to_string(), "finished", false.into()),
    )
    .unwrap();
    fs::write(folder.path().join(".one.json.abcdefgh.nqueens-tmp"), "{\"form").unwrap();
    run_in(&folder, "merge .").fails(1, "to do: 2");
    fs::write(
        folder.path().join("two.out"),
        format!("# from another machine\r\n\r\n{}", run("12 --part 2/2").ok()),
    )
    .unwrap();
    assert_eq!(run_in(&folder, "merge .").ok(), "14200\n");
    assert_eq!(
        run_in(
            &folder,
            "merge z.json two.out one.json one.json.lock .one.json.abcdefgh.nqueens-tmp"
        )
        .ok(),
        "14200\n"
    );
}

/// A failure here means that what users have stored would change its meaning.
#[test]
fn stored_parts_still_mean_the_same() {
    for line in fs::read_to_string(format!("{SAMPLES}/parts.jsonl")).unwrap().lines() {
        let stored: Value = serde_json::from_str(line).unwrap();
        let unique = if stored["unique"] == true { "-u" } else { "" };
        let counted = run(&format!(
            "{} {unique} --part {}/{} -q",
            stored["size"], stored["part"], stored["parts"]
        ))
        .ok();
        assert_eq!(counted.trim(), line);
    }
    let folder = tempfile::tempdir().unwrap();
    fs::copy(format!("{SAMPLES}/unfinished-17-unique.json"), folder.path().join("saved")).unwrap();
    assert_eq!(run_in(&folder, "17 -u --checkpoint saved").ok(), "11977939\n");
}

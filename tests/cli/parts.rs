use crate::common::*;
use rustix::process::Signal;
use serde_json::Value;
use std::fs;

pub const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples");

pub fn records(job: &str, parts: u32) -> Vec<String> {
    (1..=parts).map(|part| run(&format!("{job} --part {part}/{parts}")).ok()).collect()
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
        for engine in ["", "--engine halves"] {
            let mut lines = records(&format!("{job} {engine}"), parts);
            lines.extend_from_within(..lines.len() / 2 + 1);
            rng.shuffle(&mut lines);
            assert_eq!(feed("merge", lines.concat()).ok(), format!("{total}\n"), "{job}");
            assert_eq!(feed("merge --missing -", lines.concat()).ok(), "");
        }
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
fn every_fault_is_reported_in_one_run_and_its_part_is_missing() {
    let (folder, parts) = (tempfile::tempdir().unwrap(), records("12", 6));
    fs::create_dir_all(folder.path().join("more/logs")).unwrap();
    for (name, text) in [
        ("1.json", String::new() + &parts[0][..90]),
        ("2.json", parts[1].clone()),
        ("more/2.json", forged(&parts[1], "undivided_sum", "4".into())),
        (
            "more/all.jsonl",
            [
                &parts[2][..200],
                "\n",
                &parts[3],
                &parts[4].replace("\"part\":5", "\"part\":6"),
                &parts[5],
            ]
            .concat(),
        ),
        ("more/logs/1.log", "counting size 12: 3.0%\n".into()),
        ("README.md", format!("A record looks like this:\n{}", run("8 --part 1/2").ok())),
        ("chart.png", "\0\0".into()),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let [total, missing] = ["merge .", "merge --missing ."].map(|command| run_in(&folder, command));
    assert_eq!((missing.code, missing.stdout.as_str()), (Some(0), "1-3,5\n"));
    assert!(total.stderr.starts_with(&missing.stderr));
    for message in [
        "./1.json: line 1: the record is cut short",
        "more/2.json: line 1: part 2 has other sums",
        "all.jsonl: line 1",
        "all.jsonl: line 3",
        "no record in 3 files",
        "for 4 faults",
    ] {
        assert!(total.stderr.contains(message), "{message}: {total:?}");
    }
    total.fails(2, "no total");
}

#[test]
fn a_mix_of_plans_is_refused_with_the_parts_to_count_again() {
    let [halves, parity] = ["12 --plan halves-1", "12"].map(|job| records(job, 5));
    let mixed =
        [&halves[1], &parity[0], &parity[3], &halves[2], &parity[4]].map(String::as_str).concat();
    for command in ["merge", "merge --missing"] {
        feed(command, mixed.clone()).fails(2, "follow halves-1: 2-3");
        feed(command, mixed.clone()).fails(2, "`--size 12 --part K/5 --plan parity-1`");
    }
}

/// The plan that a job's checkpoint names, and its format version, from before any unit is done.
fn plan_of(folder: &tempfile::TempDir, job: &str) -> String {
    let running = Running::start(folder, &format!("{job} -j1 --part 1/2 --checkpoint saved"));
    let path = folder.path().join("saved");
    wait_until("it has saved", || path.exists());
    running.signal(Signal::KILL);
    running.wait();
    let record: Value = serde_json::from_slice(&fs::read(path).unwrap()).unwrap();
    format!("{} {}", record["plan"].as_str().unwrap(), record["version"])
}

#[test]
fn a_new_count_takes_the_fastest_plan_unless_one_is_named() {
    for (job, plan) in [
        ("28", "parity-1 3"),
        ("29", "parity-3 3"),
        ("30", "parity-3 3"),
        ("30 --engine parity", "parity-3 3"),
        ("30 --reference", "parity-3 3"),
        ("24 --engine halves", "halves-1 3"),
        ("24 --plan halves-1", "halves-1 3"),
        ("30 --plan parity-1", "parity-1 3"),
        ("30 --plan parity-1 --reference", "parity-1 3"),
    ] {
        assert_eq!(plan_of(&tempfile::tempdir().unwrap(), job), plan, "{job}");
    }
}

#[test]
fn a_stored_count_of_size_30_keeps_the_older_plan() {
    let job = "30 --part 7/1000000 -j1 --checkpoint saved";
    for engine in ["", "--engine parity"] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("saved");
        fs::copy(format!("{SAMPLES}/version-2/unfinished-30.json"), &path).unwrap();
        run_in(&folder, &format!("{job} --plan parity-2")).fails(2, "--plan parity-1`");
        let running = Running::start(&folder, format!("{job} {engine}").trim_end());
        wait_until("it has the lock", || folder.path().join("saved.lock").exists());
        running.signal(Signal::TERM);
        running.wait().fails(143, "resume");
        assert!(fs::read_to_string(path).unwrap().contains(r#""version":3,"plan":"parity-1""#));
    }
}

#[test]
fn stored_records_of_size_30_still_mean_the_same() {
    for (suffix, part, parts) in [("", 121_195, 7_078_293), ("-parity-3", 819_714, 4_627_914)] {
        let folder = tempfile::tempdir().unwrap();
        fs::copy(
            format!("{SAMPLES}/version-3/unfinished-30{suffix}.json"),
            folder.path().join("saved"),
        )
        .unwrap();
        let counted = run_in(&folder, &format!("30 --part {part}/{parts} --checkpoint saved")).ok();
        let stored =
            fs::read_to_string(format!("{SAMPLES}/version-3/part-30{suffix}.json")).unwrap();
        assert_eq!(
            counted.split("program_versions").next(),
            stored.split("program_versions").next()
        );
        let missing = format!("1-{},{}-{parts}\n", part - 1, part + 1);
        assert_eq!(feed("merge --missing", stored + &counted).ok(), missing);
    }

    let small = run("12 --part 1/2").ok();
    feed("merge", forged(&small, "plan", "parity-2".into())).fails(2, "impossible");
}

#[test]
fn a_parity_record_says_what_counted_it() {
    let record: Value =
        serde_json::from_str(&run_on("portable", "17 --part 1/2 --engine parity").ok()).unwrap();
    assert_eq!((&record["version"], &record["plan"]), (&3.into(), &"parity-1".into()));
    assert_eq!(record["program_versions"], serde_json::json!([env!("CARGO_PKG_VERSION")]));
    assert_eq!(record["vector_paths"], serde_json::json!(["portable"]));
    assert!(record["core_seconds"].as_f64().unwrap() > 0.0);
    let run = &record["runs"][0];
    assert_eq!((&run["vector_path"], &run["units"]), (&"portable".into(), &record["next_unit"]));
    assert_eq!(
        (&run["processor_seconds"], run["date"].as_str().unwrap().len()),
        (&record["core_seconds"], 10)
    );
    let signed = forged(&record.to_string(), "core_seconds", 7.5.into());
    assert_eq!(feed("merge --missing", signed.clone()).ok(), "2\n");
    feed("merge", signed.replace(":7.5,", ":8.5,")).fails(2, "checksum");
}

#[test]
fn sums_keep_every_digit() {
    let record = forged(
        &run("4 --part 1/1 --plan halves-1").ok(),
        "undivided_sum",
        "704723901462367584".into(),
    );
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
    for line in fs::read_to_string(format!("{SAMPLES}/version-1/parts.jsonl")).unwrap().lines() {
        let stored: Value = serde_json::from_str(line).unwrap();
        let unique = if stored["unique"] == true { "-u" } else { "" };
        let counted = run(&format!(
            "{} {unique} --part {}/{} --plan halves-1",
            stored["size"], stored["part"], stored["parts"]
        ))
        .ok();
        let same = |record: &str| {
            record.split_once("\"plan").unwrap().1.split(",\"").take(11).collect::<String>()
        };
        assert_eq!(same(&counted), same(line));
    }
    let folder = tempfile::tempdir().unwrap();
    fs::copy(format!("{SAMPLES}/version-1/unfinished-17-unique.json"), folder.path().join("saved"))
        .unwrap();
    assert_eq!(run_in(&folder, "17 -u --checkpoint saved").ok(), "11977939\n");
}

#[test]
fn stored_records_of_version_3_keep_their_slices_and_their_steps() {
    let stored = fs::read_to_string(format!("{SAMPLES}/version-3/parts-15-unique.jsonl")).unwrap();
    assert_eq!(feed("merge", stored.clone() + &records("15 -u", 2).concat()).ok(), "285053\n");
    assert_eq!(feed("recheck -q --draws 1000", stored).ok().matches("\tagrees\t").count(), 16);

    let folder = tempfile::tempdir().unwrap();
    fs::copy(format!("{SAMPLES}/version-3/within-a-unit-23.json"), folder.path().join("saved"))
        .unwrap();
    let [resumed, fast] = ["--reference --checkpoint saved", ""]
        .map(|how| parsed(&run_in(&folder, &format!("23 --part 9/6420 {how}")).ok()));
    assert_eq!(
        (&resumed["slices"], resumed["runs"].as_array().unwrap().len()),
        (&fast["slices"], 2)
    );
}

#[test]
fn stored_parts_of_size_24_open_whole() {
    let stored = fs::read_to_string(format!("{SAMPLES}/version-2/parts-24.jsonl")).unwrap();
    assert_eq!(feed("merge", stored).ok(), "227514171973736\n");
}

#[test]
fn stored_parity_records_still_mean_the_same() {
    let stored = fs::read_to_string(format!("{SAMPLES}/version-2/parts-18-unique.jsonl")).unwrap();
    assert_eq!(feed("merge", stored.clone()).ok(), "83263591\n");
    // Counting a part again must agree with it.
    let again = run("18 -u --part 2/3 --engine parity").ok();
    assert_eq!(feed("merge", stored + &again).ok(), "83263591\n");
    let folder = tempfile::tempdir().unwrap();
    fs::copy(format!("{SAMPLES}/version-2/unfinished-18.json"), folder.path().join("saved"))
        .unwrap();
    assert_eq!(run_in(&folder, "18 --checkpoint saved").ok(), "666090624\n");
}

#[test]
fn each_plan_is_read_in_every_record_version_from_its_first() {
    let latest = parsed(&run("5 --part 1/1").ok())["version"].as_u64().unwrap();
    for (plan, first) in [("halves-1", 1), ("parity-1", 2), ("parity-2", 3), ("parity-3", 3)] {
        for version in first..=latest {
            let files = fs::read_dir(format!("{SAMPLES}/version-{version}")).unwrap();
            let texts = files.map(|file| fs::read_to_string(file.unwrap().path()).unwrap());
            let mut records = texts.map(|text| text.lines().next().unwrap().to_owned());
            let is_sample = |record: &String| {
                let record = parsed(record);
                record["plan"] == plan
                    && record["version"] == version
                    && record["rechecked_units"].is_null()
            };
            let sample = records
                .find(is_sample)
                .unwrap_or_else(|| panic!("add a sample of {plan} in version {version}"));
            feed("merge --missing", sample).ok();
        }
    }
    for version in [2, 3] {
        let stored = fs::read(format!("{SAMPLES}/version-{version}/parts-13-halves.jsonl"));
        assert_eq!(feed("merge", stored.unwrap()).ok(), "73712\n");
    }
}

#[test]
fn a_hidden_link_to_nowhere_is_skipped_and_a_visible_one_is_reported() {
    let folder = tempfile::tempdir().unwrap();
    let setup = "mkdir q out; nqueens 8 --part 1/1 >q/1.json; nqueens 4 >out/a; \
                 ln -s nowhere q/.#1.json; ln -s . q/.loop; ln -s nowhere out/.#a";
    shell(&folder, setup).ok();
    assert_eq!(run_in(&folder, "merge q").ok(), "92\n");
    run_in(&folder, "recheck -q q").ok();
    assert_eq!(run_in(&folder, "verify out").ok(), "out/a\tok\t2 solutions\n");
    shell(&folder, "ln -s nowhere q/2.json; nqueens merge q").fails(2, "q/2.json");
}

#[test]
#[cfg(target_os = "linux")]
fn a_merge_of_size_30_fits_in_little_memory_or_says_so() {
    const PARTS: u64 = 1000;
    const UNITS: u64 = 4_627_914;
    const SLICE_SUM: u64 = 80_000_000_000_000;
    let sample = fs::read_to_string(format!("{SAMPLES}/version-3/part-30-parity-3.json")).unwrap();
    let mut record = parsed(&sample);
    record["parts"] = PARTS.into();
    record["undivided_sum"] = (4096 * SLICE_SUM).to_string().into();
    record["slices"] = vec![SLICE_SUM.to_string(); 4096].into();
    let part = |number: u64| {
        record["next_unit"] = (UNITS * number / PARTS).into();
        record["part"] = number.into();
        signed(&mut record)
    };
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("all"), (1..=PARTS).map(part).collect::<String>()).unwrap();
    let capped = |limit: u32| shell(&folder, &format!("ulimit -v {limit}; nqueens merge all"));
    assert_eq!(
        capped(80_000).ok(),
        format!("{}\n", u128::from(PARTS) * u128::from(4096 * SLICE_SUM))
    );
    capped(40_000).fails(2, "allow it more memory");
}

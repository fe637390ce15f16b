use crate::common::*;
use crate::parts::SAMPLES;
use rustix::process::Signal;
use serde_json::Value;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::time::Duration;
use std::{fs, thread};
use tempfile::tempdir;

/// The units that a checkpoint has done. It must be whole, if it is there.
fn done(file: impl AsRef<Path>) -> Option<usize> {
    let record: Value = serde_json::from_str(&fs::read_to_string(file).ok()?).unwrap();
    Some(record["next_unit"].as_u64()? as usize - record["unfinished_units"].as_array()?.len())
}

#[test]
fn a_count_that_is_killed_again_and_again_is_still_exact() {
    ["halves", "parity"].into_iter().for_each(kill_again_and_again);
}

fn kill_again_and_again(engine: &str) {
    let (folder, mut rng) = (tempdir().unwrap(), fastrand::Rng::with_seed(4));
    let (file, mut kills) = (folder.path().join("saved"), 0);
    let total = loop {
        let before = done(&file);
        let options = format!("-j{} --memory {}", rng.u8(1..5), ["40M", "1G"][rng.usize(..2)]);
        let running = Running::start(
            &folder,
            &format!(
                "18 -uq --checkpoint saved --checkpoint-every 0.001 --engine {engine} {options}"
            ),
        );
        // The waits grow, so that a slow machine gets to the end too.
        thread::sleep(Duration::from_millis(rng.u64(..40 + 2 * kills)));
        running.signal(Signal::KILL);
        let outcome = running.wait();
        assert!(done(&file) >= before && outcome.stderr.is_empty(), "{outcome:?}");
        if outcome.code == Some(0) {
            break outcome.stdout;
        }
        kills += 1;
    };
    assert_eq!(total, "83263591\n");
    assert!(kills >= 5, "only {kills} kills");
    assert_eq!(run_in(&folder, "merge .").ok(), total);
}

#[test]
fn signals_save_however_often_they_come_and_progress_goes_on() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("saved");
    let mut reached = 0.0;
    for (signal, code) in
        [Signal::INT, Signal::TERM, Signal::HUP, Signal::USR1, Signal::USR2, Signal::XCPU]
            .map(|it| (it, 128 + it.as_raw()))
    {
        let mut running = Running::start(&folder, "21 --checkpoint saved --progress always");
        let mut log = BufReader::new(running.0.stderr.take().unwrap()).lines().map(Result::unwrap);
        let percent = |line: &str| {
            line.split('%').next().unwrap().rsplit(' ').next().unwrap().parse::<f64>().unwrap()
        };
        assert!(percent(&log.next().unwrap()) >= reached);
        log.find(|line| percent(line) > reached).unwrap();
        let before = done(&file);
        (0..3).for_each(|_| running.signal(signal));
        assert_eq!(running.wait().code, Some(code));
        let last = log.last().unwrap();
        assert!(last.contains("run the same command to resume") && done(&file) > before, "{last}");
        reached = percent(&last);
    }
}

#[test]
fn a_signal_interrupts_a_long_unit_and_a_file_in_use_is_refused() {
    ["--engine halves", "--engine parity", "--reference"]
        .into_iter()
        .for_each(interrupt_a_long_unit);
}

fn interrupt_a_long_unit(engine: &str) {
    let folder = tempdir().unwrap();
    let running =
        Running::start(&folder, &format!("28 -j1 --part 2/2 --checkpoint saved {engine}"));
    wait_until("it has saved", || folder.path().join("saved").exists());
    std::os::unix::fs::symlink("saved", folder.path().join("link")).unwrap();
    for name in ["saved", "link"] {
        run_in(&folder, &format!("28 --part 2/2 --checkpoint {name} {engine}"))
            .fails(2, "another nqueens is using it");
    }
    running.signal(Signal::TERM);
    running.wait().fails(143, "resume");
    assert!(fs::metadata(folder.path().join("saved")).unwrap().len() < 20_000);
}

#[test]
fn a_file_that_is_not_this_jobs_sound_checkpoint_is_left_untouched() {
    let good =
        fs::read_to_string(format!("{SAMPLES}/version-1/unfinished-17-unique.json")).unwrap();
    for (text, message) in [
        (good.replace("\"undivided_sum\":\"", "\"undivided_sum\":\"1"), "checksum"),
        (good[..good.len() / 2].to_owned(), "cut short"),
        (good.replace("\"size\":17,", ""), "damaged"),
        (good.repeat(2), "one record"),
        (forged(&good, "next_unit", 1_000_000.into()), "impossible"),
        (forged(&good, "unfinished_units", vec![999_999].into()), "impossible"),
        (forged(&good, "finished", true.into()), "impossible"),
        (forged(&good, "undivided_sum", u128::MAX.to_string().into()), "impossible"),
        (good.replace("\"version\":1", "\"version\":4,\"more\":{\"of\":1}"), "newer nqueens"),
        (run("17 --part 1/1").ok(), "use `--size 17 --plan parity-1`"),
        (run("12 -u --part 1/2").ok(), "use `--size 12 --unique --part 1/2 --plan parity-1`"),
        ("{\"name\": \"other\"}".into(), "not a checkpoint"),
        ("Dear diary".into(), "not a checkpoint"),
        ("\0\0\0".into(), "not a checkpoint"),
        (String::new(), "empty"),
    ] {
        let folder = tempdir().unwrap();
        fs::write(folder.path().join("saved"), &text).unwrap();
        run_in(&folder, "17 -u --checkpoint saved").fails(2, message);
        assert_eq!(fs::read_to_string(folder.path().join("saved")).unwrap(), text);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}

#[test]
fn a_checkpoint_opens_after_an_editor_and_on_another_processor() {
    let folder = tempdir().unwrap();
    let record: Value = serde_json::from_str(
        &fs::read_to_string(format!("{SAMPLES}/version-1/unfinished-17-unique.json")).unwrap(),
    )
    .unwrap();
    fs::write(folder.path().join("saved"), format!("\u{feff}{record:#}\n\n").replace('\n', "\r\n"))
        .unwrap();
    assert_eq!(
        shell(&folder, "NQUEENS_SIMD=portable nqueens 17 -u --checkpoint saved").ok(),
        "11977939\n"
    );
}

#[test]
fn a_checkpoint_goes_on_with_its_own_plan() {
    for (engine, other) in [("halves", "parity"), ("parity", "halves")] {
        for job in ["16 --checkpoint saved", "16 --part 1/2 --checkpoint saved"] {
            let folder = tempdir().unwrap();
            let result = run_in(&folder, &format!("{job} --engine {engine}")).ok();
            let again = run_in(&folder, &format!("{job} --stats"));
            assert!(again.stdout == result && again.stderr.contains(&format!("engine: {engine}")));
            run_in(&folder, &format!("{job} --engine {other}"))
                .fails(2, &format!("--plan {engine}-1`"));
        }
    }
}

#[test]
fn a_finished_checkpoint_prints_its_result_without_counting() {
    let folder = tempdir().unwrap();
    let mut record: Value =
        serde_json::from_str(&run("8 --part 1/1 --plan halves-1").ok()).unwrap();
    (record["size"], record["next_unit"]) = (24.into(), 677_294.into());
    fs::write(
        folder.path().join("saved"),
        forged(&record.to_string(), "undivided_sum", "682542515921208".into()),
    )
    .unwrap();
    assert_eq!(run_in(&folder, "24 --checkpoint saved").ok(), "227514171973736\n");
}

#[test]
fn a_path_that_cannot_be_written_fails_before_any_work() {
    let folder = tempdir().unwrap();
    for path in ["missing/saved", ".", "new/", "-", "/dev/null"] {
        run_in(&folder, &format!("26 --checkpoint {path}")).fails(2, "checkpoint");
    }
}

#[test]
fn a_later_save_that_fails_warns_and_the_last_one_is_fatal() {
    for (job, is_stopped) in [("24", true), ("18 -j1", false)] {
        let folder = tempdir().unwrap();
        let (there, moved) = (folder.path().join("there"), folder.path().join("moved"));
        fs::create_dir(&there).unwrap();
        let mut running = Running::start(
            &folder,
            &format!("{job} --checkpoint there/saved --checkpoint-every 0.01"),
        );
        wait_until("it has saved some work", || done(there.join("saved")) > Some(0));
        fs::rename(&there, &moved).unwrap();
        let mut log = BufReader::new(running.0.stderr.take().unwrap()).lines().map(Result::unwrap);
        assert!(log.next().unwrap().starts_with("warning: can't save"));
        if is_stopped {
            running.signal(Signal::TERM);
            assert_eq!(running.wait().code, Some(2));
            assert!(log.next().unwrap().contains("since its last save is lost"));
        } else {
            let outcome = running.wait();
            assert_eq!((outcome.code, outcome.stdout.as_str()), (Some(2), "666090624\n"));
            assert!(log.next().unwrap().contains("can't save the result"));
        }
        assert!(done(moved.join("saved")) > Some(0));
    }
}

#[test]
fn the_reference_saves_within_a_unit_of_size_30() {
    let folder = tempdir().unwrap();
    let job = "30 --reference --part 1/1000000 -j2 --checkpoint saved --checkpoint-every 0.01";
    let steps = || {
        let record: Value =
            serde_json::from_slice(&fs::read(folder.path().join("saved")).ok()?).unwrap();
        record["begun_units"][0]["next_step"].as_u64()
    };
    for _ in 0..2 {
        let (before, running) = (steps(), Running::start(&folder, job));
        wait_until("it has saved more steps", || steps() > before);
        running.signal(Signal::KILL);
        running.wait();
    }
}

#[test]
#[cfg(target_os = "linux")]
fn nohup_still_works_and_a_record_may_be_discarded() {
    let folder = tempdir().unwrap();
    let script = "nohup nqueens 19 -j1 --checkpoint saved & until [ -e saved ]; do sleep 0.01; done; kill -HUP $!; wait $!";
    assert_eq!(shell(&folder, script).ok(), "4968057848\n");
    // This is how Python opens `subprocess.DEVNULL`.
    shell(&folder, "nqueens 12 --part 1/2 1<>/dev/null").ok();
    shell(&folder, "nqueens 12 --part 1/2 >/dev/null").ok();
}

#[test]
#[cfg(target_os = "linux")]
fn limits_on_the_process_are_kept_to_and_fewer_threads_are_announced() {
    for limit in ["-v 1000000", "-v 150000", "-d 100000"] {
        let capped = |job: &str| shell(".", &format!("ulimit {limit}; nqueens {job} -j 16 -q"));
        assert_eq!(capped("17 -c").ok(), "95815104\n");
        assert_eq!(capped("13 -f list").ok().lines().count(), 73_712);
    }
    shell(".", "ulimit -d 100000; nqueens 28 -c").fails(2, "may use only 98M");
    let note = run("16 -c -j 16 --memory 40M").stderr;
    assert_eq!(
        note,
        "memory allows 3 of 16 threads; for all of them, use at least --memory 140M\n"
    );
    run("16 -c -j 16 --memory 140M").ok();
}

#[test]
fn progress_moves_within_a_unit_and_an_interrupted_estimate_has_its_say() {
    let lines = |running: &mut Running| {
        BufReader::new(running.0.stderr.take().unwrap()).lines().map(Result::unwrap)
    };
    let mut running = Running::start(".", "28 --part 1/1000 -j1 --progress always");
    let moved = lines(&mut running).find(|line| !line.contains(": 0.0%")).unwrap();
    assert!(moved.contains(": 0.") && !moved.contains("left"), "{moved}");

    let mut running = Running::start(".", "21 --estimate -j1 --progress always");
    let mut log = lines(&mut running);
    log.nth(1).unwrap();
    running.signal(Signal::INT);
    let outcome = running.wait();
    assert!(
        outcome.code == Some(130) && outcome.stdout.contains("core time: about"),
        "{outcome:?}"
    );
}

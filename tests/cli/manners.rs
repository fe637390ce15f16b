use crate::common::*;
use rustix::process::Signal;
use std::io::{BufRead, BufReader};
use std::{fs, thread, time::Duration};

#[test]
fn a_closed_pipe_ends_the_program_silently() {
    for arguments in [
        "20",
        "32 -f list",
        "1000 -f list",
        "14 --trace",
        "14 --engine grid",
        "4..26 -c -q",
        "compare 1..32 -f json",
    ] {
        let mut running = Running::start(".", arguments);
        assert!(BufReader::new(running.0.stdout.take().unwrap()).lines().next().is_some());
        assert_eq!(running.wait().ok(), "", "{arguments}");
    }
    // This one would write nothing for days.
    assert_eq!(shell(".", "set -o pipefail; nqueens 24 -c -q | true").ok(), "");
}

#[test]
fn a_closed_pipe_changes_no_verdict_and_loses_no_record_quietly() {
    let closed = |command: &str| shell(".", &format!("exec > >(true); wait $!; {command}"));
    assert_eq!(closed("echo 1 2 3 4 | nqueens verify").code, Some(1));
    assert_eq!(closed("nqueens 3 -f leetcode").code, Some(1));
    closed("nqueens 10 --part 1/2").fails(2, "not delivered");
}

#[test]
fn a_result_that_cannot_be_written_is_an_error() {
    for arguments in [
        "8",
        "14",
        "8 -c",
        "8 -f svg",
        "4 --trace",
        "8 --part 1/2",
        "--help",
        "man",
        "completions bash",
        "verify </dev/null",
        "show <<<'2 4 1 3'",
    ] {
        shell(".", &format!("nqueens {arguments} >/dev/full")).fails(2, "No space left");
        shell(".", &format!("nqueens {arguments} 1</dev/null")).fails(2, "Bad file descriptor");
    }
}

#[test]
fn a_stalled_reader_stalls_the_listing() {
    for arguments in ["17 --color always", "32", "2000"] {
        let running = Running::start(".", &format!("{arguments} -j2"));
        let read =
            |file: &str| fs::read_to_string(format!("/proc/{}/{file}", running.0.id())).unwrap();
        let processor_time = || read("stat").split(' ').skip(13).take(2).collect::<String>();
        wait_until("it stalls", || {
            let before = processor_time();
            thread::sleep(Duration::from_millis(400));
            processor_time() == before
        });
        let status = read("status");
        let peak: u32 = status
            .split("VmHWM:")
            .nth(1)
            .unwrap()
            .split_whitespace()
            .next()
            .unwrap()
            .parse()
            .unwrap();
        assert!(peak < 60_000, "{arguments} took {peak} KiB");
    }
}

#[test]
fn a_long_count_logs_when_asked_suggests_a_checkpoint_once_and_obeys_signals() {
    for (signal, code) in [(Signal::INT, 130), (Signal::TERM, 143)] {
        let mut running = Running::start(".", "25 -c -j1 --progress always");
        let mut log = BufReader::new(running.0.stderr.take().unwrap()).lines().map(Result::unwrap);
        let lines: Vec<String> = log.by_ref().take(4).collect();
        running.signal(signal);
        assert_eq!(running.wait().code, Some(code));
        assert_eq!(
            lines.iter().filter(|line| line.contains("--checkpoint")).count(),
            1,
            "{lines:?}"
        );
        assert_eq!(
            lines.iter().filter(|line| line.starts_with("counting size 25: 0.")).count(),
            3,
            "{lines:?}"
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_signal_that_was_ignored_stays_ignored() {
    for checkpoint in ["", "--checkpoint saved"] {
        let script = format!(
            "trap '' INT TERM; nqueens 24 -c -j1 --progress always {checkpoint} 2>log & \
             lines() {{ until [ $(grep -c counting log) -ge $1 ] || ! kill -0 $!; do sleep 0.05; done; }}; \
             touch log; lines 1; kill -INT $!; kill -TERM $!; lines 2; kill -KILL $!; wait $!"
        );
        let folder = tempfile::tempdir().unwrap();
        assert_eq!(shell(&folder, &script).code, Some(128 + 9));
    }
}

#[test]
fn no_name_or_content_can_steer_the_terminal() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a\x1b[31m\tb"), "1 2 \x07 4\n").unwrap();
    for command in [
        "nqueens verify a*",
        "nqueens --puzzle a*",
        "nqueens merge a*",
        "nqueens 9 --checkpoint a*",
        "nqueens a*",
    ] {
        let Outcome { code, stdout, stderr } = shell(&folder, command);
        assert_eq!(code, Some(2));
        assert!(
            !(stdout.clone() + &stderr).contains(['\x1b', '\x07'])
                && stdout.matches('\t').count() <= 2,
            "{stdout}{stderr}"
        );
    }
}

#[test]
fn no_name_or_content_can_start_a_line() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("a\nforged\u{2028}forged"),
        r#"{"format":"nqueens-count","x\nforged":1}"#,
    )
    .unwrap();
    for command in [
        "verify a*",
        "show a*",
        "merge a*",
        "--puzzle a*",
        "9 --checkpoint a*",
        "a*",
        "--format a*",
        "--queen a*",
    ] {
        let Outcome { stdout, stderr, .. } = shell(&folder, &format!("nqueens {command}"));
        let text = stdout + &stderr;
        assert!(
            text.contains("\\nforged") && !text.contains("\nforged") && !text.contains('\u{2028}'),
            "{text}"
        );
    }
}

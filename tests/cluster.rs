//! Runs the commands of docs/clusters.md as they stand, at a small size. `.ci/run` runs these.

mod common;

use common::*;
use std::fs;
use std::process::Command;
use tempfile::TempDir;

/// The one block of the page that has `word` in it.
fn block_with(word: &str) -> String {
    let mut blocks = blocks("docs/clusters.md", "sh");
    blocks.retain(|block| block.contains(word));
    assert_eq!(blocks.len(), 1, "{word}");
    blocks.remove(0)
}

/// A folder where parallel runs on this machine, which it calls `:`.
fn folder_for_parallel() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("machines"), ":\n").unwrap();
    folder
}

fn run_block(folder: &TempDir, size: u32, parts: u32, word: &str) -> Outcome {
    shell(
        folder,
        &format!(
            "export PATH=$PWD:$PATH SIZE={size} PARTS={parts} PLAN=parity-1\n{}",
            block_with(word)
        ),
    )
}

/// Puts a script where `run_block` finds it before the real program.
fn mock(folder: &TempDir, name: &str, script: &str) {
    shell(folder, &format!("printf '#!/bin/sh\n{script}\n' >{name}; chmod +x {name}")).ok();
}

#[test]
#[ignore = "needs GNU parallel"]
fn gnu_parallel_counts_just_the_parts_that_have_no_record() {
    let folder = folder_for_parallel();
    let records = || shell(&folder, "wc -l <q14-7/records.jsonl").ok();
    for spoil in ["", "", "sed -i '2d;4,5d' q14-7/records.jsonl"] {
        shell(&folder, spoil).ok();
        assert_eq!(run_block(&folder, 14, 7, "parallel -j1").stdout, "365596\n");
        assert_eq!(records(), "7\n");
    }
    assert_eq!(run_block(&folder, 13, 7, "parallel -j1").stdout, "73712\n");
    assert_eq!(run_block(&folder, 14, 3, "parallel -j1").stdout, "365596\n");
    shell(&folder, "cp q14-7/records.jsonl q13-7/").ok();
    run_block(&folder, 13, 7, "parallel -j1").fails(2, "not size 13");
}

#[test]
#[ignore = "needs GNU parallel"]
fn dead_machines_lose_no_part() {
    let folder = folder_for_parallel();
    mock(&folder, "ssh", "echo >>tries; exit 255");
    fs::write(folder.path().join("machines"), "dead\ngone\n:\n").unwrap();
    assert_eq!(run_block(&folder, 14, 12, "parallel -j1").stdout, "365596\n");
    assert!(folder.path().join("tries").exists());
}

#[test]
fn nothing_is_submitted_unless_merge_knows_what_is_missing() {
    let folder = tempfile::tempdir().unwrap();
    mock(&folder, "sbatch", "echo submitted $1");
    let resubmit = || run_block(&folder, 12, 3, "--array=\"$missing\"");
    shell(&folder, "mkdir q12-3").ok();
    resubmit().fails(2, "no record");
    shell(&folder, "nqueens 12 --engine parity --part 2/3 >q12-3/2.json; echo notes >q12-3/stray")
        .ok();
    resubmit().fails(2, "stray");
    shell(&folder, "nqueens 11 --engine parity --part 1/3 >q12-3/stray").ok();
    resubmit().fails(2, "not size 12");
    shell(&folder, "rm q12-3/stray").ok();
    assert_eq!(resubmit().ok(), "submitted --array=1,3\n");
}

#[test]
#[ignore = "needs sha256sum"]
fn the_recheck_confirms_the_parts_that_the_total_picks() {
    let folder = tempfile::tempdir().unwrap();
    run_block(&folder, 14, 40, "sha256sum").fails(2, "q14-40");
    shell(&folder, "mkdir q14-40; for k in $(seq 40); do nqueens 14 --engine parity --part $k/40; done >q14-40/all").ok();
    let outcome = run_block(&folder, 14, 40, "sha256sum");
    assert_eq!(outcome.stdout, "365596\n");
    assert!(
        outcome.stderr.contains("confirmed by the reference: 8 parts (11,17-19,21,28,34,36)\n"),
        "{outcome:?}"
    );
}

#[test]
#[ignore = "needs root, Slurm and ../shared"]
fn a_slurm_array_survives_a_time_limit_and_pre_emption() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("count.sbatch"), block_with("#SBATCH")).unwrap();
    // Part 1 gets the warning that comes before a time limit, and part 2 is pre-empted. A
    // requeued job would wait two minutes to start again, so the script brings that forward,
    // once the node has forgotten the first runs.
    // Then another size runs in the same folder.
    let submit =
        block_with("--array=\"1-").trim_end().replace("--cpus-per-task=16", "--cpus-per-task=1");
    let collect = block_with("--array=\"$missing\"");
    let script = format!(
        r#"set -e
        export SIZE=20 PARTS=2 PLAN=parity-1
        {submit}
        until [ -e q20-2/1.json ] && [ -e q20-2/2.json ]; do sleep 0.1; done
        job=$(squeue -h -o %F | head -1)
        scancel --batch --signal=USR1 ${{job}}_1
        scontrol requeue ${{job}}_2
        until [ $(squeue -h -r -t pending | wc -l) = 2 ]; do sleep 1; done
        sleep 5
        scontrol update JobId=$job StartTime=now
        while [ -n "$(squeue -h)" ]; do sleep 1; done
        scontrol show job $job | grep -o 'Restarts=[0-9]*'
        {collect}
        SIZE=12
        {submit} >/dev/null
        while [ -n "$(squeue -h)" ]; do sleep 1; done
        {collect}"#,
    );
    let mut command = Command::new("timeout");
    command.args([
        "400",
        concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/tools/with-slurm"),
        "bash",
        "-c",
        &script,
    ]);
    let output = command.current_dir(&folder).env("PATH", path()).output().unwrap();
    let (printed, logs) =
        (String::from_utf8_lossy(&output.stdout), shell(&folder, "cat q20-2/logs/*").stdout);
    assert!(
        printed.ends_with("Restarts=1\nRestarts=1\n39029188884\n14200\n"),
        "{output:?}\n{logs}"
    );
    assert_eq!(logs.matches("run the same command to resume").count(), 2, "{logs}");
}

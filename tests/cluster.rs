//! Runs the commands of docs/clusters.md as they stand, at a small size. `.ci/run` runs these.

mod common;

use common::*;
use std::fs;
use std::process::Command;

/// The one block of the page that has `word` in it.
fn block_with(word: &str) -> String {
    let mut blocks = blocks("docs/clusters.md", "sh");
    blocks.retain(|block| block.contains(word));
    assert_eq!(blocks.len(), 1, "{word}");
    blocks.remove(0)
}

#[test]
#[ignore = "needs GNU parallel"]
fn gnu_parallel_spreads_the_parts() {
    let folder = tempfile::tempdir().unwrap();
    // A colon is parallel's name for this machine.
    fs::write(folder.path().join("machines"), ":\n").unwrap();
    let script = format!("SIZE=14 PARTS=7\n{}", block_with("parallel -j1"));
    assert_eq!(shell(&folder, &script).stdout, "365596\n");
    // Running it again finds nothing left to do.
    assert_eq!(shell(&folder, &script).stdout, "365596\n");
    assert_eq!(fs::read_to_string(folder.path().join("records.jsonl")).unwrap().lines().count(), 7);
}

#[test]
#[ignore = "needs root, Slurm and ../shared"]
fn a_slurm_array_survives_a_time_limit_and_pre_emption() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("count.sbatch"), block_with("#SBATCH")).unwrap();
    // Part 1 gets the warning that comes before a time limit, and part 2 is pre-empted. A
    // requeued job would wait two minutes to start again, so the script brings that forward,
    // once the node has forgotten the first runs.
    let script = format!(
        r#"set -e
        export SIZE=19 PARTS=2
        {}
        until [ -e parts/1.json ] && [ -e parts/2.json ]; do sleep 0.1; done
        job=$(squeue -h -o %F | head -1)
        scancel --batch --signal=USR1 ${{job}}_1
        scontrol requeue ${{job}}_2
        until [ $(squeue -h -r -t pending | wc -l) = 2 ]; do sleep 1; done
        sleep 5
        scontrol update JobId=$job StartTime=now
        while [ -n "$(squeue -h)" ]; do sleep 1; done
        scontrol show job $job | grep -o 'Restarts=[0-9]*'
        {}"#,
        block_with("mkdir -p").replace("--cpus-per-task=16", "--cpus-per-task=1"),
        block_with("--missing"),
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
        (String::from_utf8_lossy(&output.stdout), shell(&folder, "cat logs/*").stdout);
    assert!(printed.ends_with("Restarts=1\nRestarts=1\n4968057848\n"), "{output:?}\n{logs}");
    assert_eq!(logs.matches("run the same command to resume").count(), 2, "{logs}");
}

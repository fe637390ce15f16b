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
#[ignore = "needs GNU parallel"]
fn an_interrupted_part_resumes_on_the_machine_that_began_it() {
    let folder = folder_for_parallel();
    // Like a real login, the mock gives each machine a home of its own, and sets `SHELL`.
    // GNU parallel runs a remote job with that shell, and silently runs nothing without one.
    let login = r#"[ "$1" = -l ] && shift 2; cd "$1"; shift 2; SHELL=/bin/sh exec sh -c "$*""#;
    mock(&folder, "ssh", login);
    fs::write(folder.path().join("machines"), "one\nme@two\n").unwrap();
    let saved = "two/saved-q18-1-parity-1";
    let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/version-2/unfinished-18.json");
    shell(&folder, &format!("mkdir -p one {saved}; cp '{sample}' {saved}/1.json")).ok();
    let count = run_block(&folder, 18, 1, "parallel -j1");
    assert_eq!(count.stdout, "666090624\n", "{count:?}");
    let record = parsed(&fs::read_to_string(folder.path().join("q18-1/records.jsonl")).unwrap());
    assert!(record["runs"][0]["units"].as_u64() < record["next_unit"].as_u64(), "{record}");
}

#[test]
#[ignore = "needs GNU parallel"]
fn a_second_count_gives_the_total_only_if_it_is_whole_and_agrees() {
    let folder = folder_for_parallel();
    let count = |name: &str| {
        let settings = format!("export NAME={name} SIZE=12 PARTS=3 PLAN=parity-1");
        shell(&folder, &format!("{settings}\n{}", block_with("parallel -j1"))).stdout
    };
    assert_eq!([count("q"), count("again")], ["14200\n"; 2]);
    let compare = || run_block(&folder, 12, 3, "--stats");
    let both = compare();
    assert!(both.stdout == "14200\n" && both.stderr.contains("twice: 3 parts"), "{both:?}");
    shell(&folder, "sed -i /part.:2/d again12-3/records.jsonl").ok();
    compare().fails(1, "still to do: 2");
    fs::write(folder.path().join("again12-3/forged.json"), forged_part()).unwrap();
    compare().fails(2, "recheck --unit");
}

#[test]
fn the_verdict_fails_unless_every_draw_is_there_and_agrees() {
    let folder = tempfile::tempdir().unwrap();
    let verdict = |change: &str| {
        let script = format!("{change}\nSIZE=12 PARTS=1 DRAWS=4\n{}", block_with("draws agree"));
        let Outcome { code, stdout, .. } = shell(&folder, &script);
        (code.unwrap(), stdout)
    };
    let tasks = "mkdir recheck12-1; for task in 1 2 3 4; do nqueens 12 --part 1/1 | \
                 nqueens recheck --draws 4 --seed s --part $task/4 >recheck12-1/$task.txt; done";
    assert_eq!(verdict(tasks), (0, "all 4 draws agree\n".into()));
    let spoil = "(cd recheck12-1; rm 1.txt; : >2.txt; sed -i s/agrees/differs/ 4.txt)";
    assert_eq!(verdict(spoil), (1, "FAILED: these draws are missing or differ: 1 2 4\n".into()));
}

#[test]
fn nothing_is_submitted_unless_merge_knows_what_is_missing() {
    let folder = tempfile::tempdir().unwrap();
    mock(&folder, "sbatch", "echo submitted $1");
    let resubmit = || run_block(&folder, 12, 3, "--array=\"$missing\"");
    shell(&folder, "mkdir q12-3").ok();
    resubmit().fails(2, "no record");
    shell(&folder, "nqueens 12 --engine parity --part 2/3 >q12-3/2.json; ").ok();
    shell(&folder, "nqueens 11 --engine parity --part 1/3 >q12-3/stray").ok();
    resubmit().fails(2, "not size 12");
    shell(&folder, "rm q12-3/stray").ok();
    assert_eq!(resubmit().ok(), "submitted --array=1,3\n");
}

#[test]
#[ignore = "needs sha256sum and jq"]
fn anyone_can_repeat_the_draws() {
    // With a part for each unit, a line names the drawn unit itself.
    let script = r#"units=$(nqueens 10 --part 1/1 | jq .next_unit)
        for k in $(seq $units); do nqueens 10 --part $k/$units; done |
            nqueens recheck -q --draws 2 --seed 'a b' | cut -d' ' -f6
        for i in 1 2; do echo $((0x$(echo "a b $i" | sha256sum | cut -c1-12) % units)); done"#;
    let printed = shell(".", script).ok();
    let (ours, theirs) = printed.split_at(printed.len() / 2);
    assert_eq!(ours, theirs);
}

#[test]
#[ignore = "needs root, Slurm and ../shared"]
fn a_campaign_survives_a_time_limit_a_killed_part_and_a_lost_file_and_finds_a_forged_one() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("nqueens.sbatch"), block_with("#SBATCH")).unwrap();
    fs::write(folder.path().join("forged"), forged_part()).unwrap();
    let small =
        |word| block_with(word).trim_end().replace("sbatch --", "sbatch --cpus-per-task=1 --");
    let [submit, collect, recheck, tally] =
        ["\"1-$PARTS\" --job-name=\"q", "--array=\"$missing\"", "\"1-$DRAWS\"", "draws agree"]
            .map(small);
    let forecast = block_with("--estimate").replace(
        "SIZE=30 PARTS=1000 PLAN=parity-3 DRAWS=100",
        "SIZE=12 PARTS=3 PLAN=parity-1 DRAWS=3",
    );
    // The node is given some memory to ask for. Part 1 gets the warning that comes before a time
    // limit, and part 2 is pre-empted. A requeued job would wait two minutes to start again, so the
    // script brings that forward, once the node has forgotten the first runs. Part 2 is then killed.
    let script = format!(
        r#"set -e
        sed -i 's/ CPUs=/ RealMemory=8192 CPUs=/' "$SLURM_CONF"
        scontrol reconfigure
        drain() {{ while [ -n "$(squeue -h)" ]; do sleep 0.5; done; }}
        export SIZE=20 PARTS=2 PLAN=parity-1
        {submit} >/dev/null
        until [ -e q20-2/1.json ] && [ -e q20-2/2.json ]; do sleep 0.1; done
        job=$(squeue -h -o %F | head -1)
        scancel --batch --signal=USR1 ${{job}}_1
        scontrol requeue ${{job}}_2
        until [ $(squeue -h -r -t pending | wc -l) = 2 ]; do sleep 1; done
        sleep 5
        scontrol update JobId=$job StartTime=now
        until [ $(squeue -h -r -t running | wc -l) = 2 ]; do sleep 0.1; done
        scontrol show job $job | grep -o 'Restarts=[0-9]*'
        until pkill -KILL -f '^nqueens .* q20-2/2.json'; do sleep 0.1; done
        drain
        {{ {collect}; }} | cut -c1-9
        drain
        {collect}
        {{ {forecast} }} | grep -c about
        export SIZE=12 PARTS=3 PLAN=parity-1 DRAWS=3
        {submit} >/dev/null
        drain
        rm q12-3/1.json
        {{ {collect}; }} | cut -c1-9
        drain
        {collect}
        cp forged q12-3/2.json
        {recheck} >/dev/null
        drain
        {{ {tally}; }} | cut -d: -f1
        cat recheck12-3/*.txt | wc -l"#,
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
    let expected =
        "Restarts=1\nRestarts=1\nSubmitted\n39029188884\n4\nSubmitted\n14200\nFAILED\n3\n";
    assert!(printed.ends_with(expected), "{output:?}\n{logs}");
    assert_eq!(logs.matches("run the same command to resume").count(), 2, "{logs}");
}

/// Part 2 of 3 of size 12, with a sum that keeps the total divisible by 4.
fn forged_part() -> String {
    let record = run("12 --part 2/3").ok();
    let sum: u64 = parsed(&record)["undivided_sum"].as_str().unwrap().parse().unwrap();
    forged(&record, "undivided_sum", (sum + 4).to_string().into())
}

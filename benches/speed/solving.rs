//! The benchmarks that find solutions, with their goals.

use crate::race::{Run, Runner, goal, goal_against, race, report};
use crate::{Options, Peers, baseline};
use anyhow::{Context, Result, ensure};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use tempfile::NamedTempFile;

/// Checks a run's solutions with `nqueens verify`, which runs no search unless it is given `--all`.
fn verified(run: &Run, verify: Runner) -> Result<()> {
    let file = NamedTempFile::new()?;
    fs::write(&file, &run.stdout)?;
    let verdict = verify.with(&file).run()?;
    ensure!(verdict.code == Some(0), "{}", verdict.text());
    Ok(())
}

pub fn list(options: &Options, peers: Peers) -> Result<()> {
    let mut runners = vec![
        Runner::ours("nqueens -j1", "15 -f list -j1"),
        Runner::ours("nqueens -j2", "15 -f list -j2"),
        baseline::runner(15, true)?,
    ];
    runners.extend(peers.iter().map(|&peer| Runner::peer(peer, &[("{n}", "15".into())])));
    let expected = runners[2].run()?.stdout;
    let checked = |runner: &Runner| -> Result<f64> {
        let run = runner.run()?;
        ensure!(run.stdout == expected, "its list differs from the baseline's");
        Ok(run.seconds)
    };
    report("list size 15 to a file", &runners, &race(&runners, 3 * options.runs, checked)?);
    // The same commands, whose bytes were just checked, without the cost of storing 82 MB.
    let medians =
        race(&runners, 3 * options.runs, |runner| Ok(runner.run_into(Stdio::null())?.seconds))?;
    report("list size 15, output discarded", &runners, &medians);
    goal_against("baseline", &runners, &medians, 4.5);
    goal("two threads against one", medians[0] / medians[1], 1.7..);
    Ok(())
}

pub fn read(options: &Options, peers: Peers) -> Result<()> {
    for boards in ["13", "13 -f classic", "13 -f leetcode", "2000 --random --seed 1"] {
        let file = NamedTempFile::new()?;
        Runner::ours("the boards", boards).run_into(file.reopen()?.into())?;
        let path = [("{file}", file.path().display().to_string())];
        let mut runners = vec![Runner::ours("nqueens", "verify").with(&file)];
        runners.extend(peers.iter().map(|&peer| Runner::peer(peer, &path)));
        let medians = race(&runners, options.runs, |runner| {
            let run = runner.run()?;
            ensure!(run.code == Some(0), "{}", run.text());
            Ok(run.seconds)
        })?;
        report(&format!("verify the output of `nqueens {boards}`"), &runners, &medians);
        let megabytes = file.as_file().metadata()?.len() as f64 / 1e6;
        goal("megabytes a second", megabytes / medians[0], 21.0..);
        goal_against("96347da", &runners, &medians, 3.0);
    }
    Ok(())
}

/// Boards in the default format, as `list` would have them.
fn as_lists(boards: &str) -> String {
    let list = |board: &str| {
        let columns = board.lines().filter_map(|row| Some((row.find('*')? / 2).to_string()));
        columns.collect::<Vec<_>>().join(" ") + "\n"
    };
    boards.split("\n\n").map(list).collect()
}

pub fn latency(options: &Options) -> Result<()> {
    let time = |arguments: &str, verify: &str, runs: u32| -> Result<f64> {
        let medians = race(&[Runner::ours(arguments, arguments)], runs, |runner| {
            let run = runner.run()?;
            verified(&run, Runner::ours("verify", verify)).map(|()| run.seconds)
        });
        Ok(medians?[0])
    };
    println!("seconds for small jobs and huge boards");
    let expected = baseline::runner(8, true)?.run()?.text();
    let medians = race(&[Runner::ours("size 8", "--size 8")], 10 * options.runs, |runner| {
        let run = runner.run()?;
        ensure!(as_lists(&run.text()) == expected, "its boards differ from the baseline's");
        Ok(run.seconds)
    })?;
    goal("size 8", medians[0], ..0.005);
    let firsts = (4..=32).map(|size| {
        time(&format!("{size} -l1 -f list -j1"), &format!("verify -n {size}"), options.runs)
    });
    goal(
        "slowest first solution up to size 32",
        firsts.collect::<Result<Vec<_>>>()?.into_iter().fold(0.0, f64::max),
        ..1.0,
    );
    goal(
        "a million queens at random",
        time("1e6 --random -f list", "verify -n 1e6", options.runs)?,
        ..1.0,
    );
    goal("ten million", time("1e7 --random -f list", "verify -n 1e7", options.runs)?, ..10.0);
    goal(
        "ten million, peak MiB",
        Runner::ours("ten million", "1e7 --random -f list --stats").run()?.mebibytes()?,
        ..380.0,
    );

    let solution = Runner::ours("whole", "1e5 --random -f list --zero-based").run()?.text();
    let given: Vec<String> = solution
        .split_whitespace()
        .enumerate()
        .take(50_000)
        .map(|(row, column)| format!("[{row},{column}]"))
        .collect();
    let puzzle = NamedTempFile::new()?;
    fs::write(&puzzle, format!("letting n = 100000\nletting init = [{}]", given.join(",")))?;
    let solver = [Runner::ours("half given", "-l1 -f list --puzzle").with(&puzzle)];
    let medians = race(&solver, options.runs, |runner| {
        let run = runner.run()?;
        verified(&run, Runner::ours("verify", "verify --puzzle").with(&puzzle))
            .map(|()| run.seconds)
    })?;
    goal("size 100,000 with half its queens given", medians[0], ..5.0);
    Ok(())
}

pub fn puzzles(options: &Options, peers: Peers) -> Result<()> {
    let folder = options.puzzles.as_ref().context("add --puzzles FOLDER")?;
    let files: Vec<PathBuf> =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<_>>()?;
    let runners_for = |file: &Path| {
        let ours = ["-j1", "-j2"].map(|threads| {
            Runner::ours(&format!("nqueens {threads}"), &format!("{threads} -l1 -f list --puzzle"))
                .with(file)
        });
        let theirs =
            peers.iter().map(|&peer| Runner::peer(peer, &[("{file}", file.display().to_string())]));
        ours.into_iter().chain(theirs).collect::<Vec<_>>()
    };
    let runners = runners_for(folder);
    let (mut all, mut unsolvable) = (vec![0.0; runners.len()], vec![0.0; runners.len()]);
    for file in &files {
        let first = runners_for(file)[0].run()?;
        if first.code != Some(1) {
            verified(&first, Runner::ours("verify", "verify --puzzle").with(file))?;
        }
        let medians = race(&runners_for(file), options.runs, |runner| {
            let run = runner.run()?;
            if run.code == Some(124) {
                println!("    {} gave up on {}", runner.name, file.display());
            }
            ensure!(
                run.code == first.code || run.code == Some(124),
                "the answers differ on {}",
                file.display()
            );
            ensure!(
                !runner.name.starts_with("nqueens") || run.stdout == first.stdout,
                "the output changed on {}",
                file.display()
            );
            Ok(run.seconds)
        })?;
        for (place, seconds) in medians.into_iter().enumerate() {
            all[place] += seconds;
            unsolvable[place] += if first.code == Some(1) { seconds } else { 0.0 };
        }
    }
    report(&format!("{} puzzles, first solution or proof", files.len()), &runners, &all);
    goal_against("clingo", &runners, &all, 20.0);
    goal("two threads against one, on the unsolvable ones", unsolvable[0] / unsolvable[1], 1.6..);
    Ok(())
}

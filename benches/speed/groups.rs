//! The benchmarks, with their goals and the right answers.

use crate::race::{Run, Runner, goal, goal_against_yardstick, race, report};
use crate::{Options, chart};
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::{env, fs};
use tempfile::NamedTempFile;

type Peers<'a> = &'a [(&'a str, &'a str)];

/// OEIS A000170, from size 14.
const TOTALS: [u64; 11] = [
    365_596,
    2_279_184,
    14_772_512,
    95_815_104,
    666_090_624,
    4_968_057_848,
    39_029_188_884,
    314_666_222_712,
    2_691_008_701_644,
    24_233_937_684_440,
    227_514_171_973_736,
];
/// Above this the baseline takes minutes.
const BASELINE_SIZE: usize = 16;

fn total(size: usize) -> Result<u64> {
    size.checked_sub(14)
        .and_then(|place| TOTALS.get(place).copied())
        .context("use sizes from 14 to 24")
}

fn baseline(size: usize, list: bool) -> Result<Runner> {
    let arguments = ["--baseline".to_owned(), size.to_string()]
        .into_iter()
        .chain(list.then(|| "--list".into()));
    Ok(Runner::new("baseline", &env::current_exe()?.to_string_lossy(), arguments))
}

fn counted(runner: &Runner, size: usize) -> Result<Run> {
    let (run, total) = (runner.run()?, total(size)?.to_string());
    ensure!(
        run.text().split_whitespace().any(|word| word == total),
        "expected {total}, got {}",
        run.text()
    );
    Ok(run)
}

/// Checks a run's solutions with `nqueens verify`, which runs no search unless it is given `--all`.
fn verified(run: &Run, verify: Runner) -> Result<()> {
    let file = NamedTempFile::new()?;
    fs::write(&file, &run.stdout)?;
    let verdict = verify.with(&file).run()?;
    ensure!(verdict.code == Some(0), "{}", verdict.text());
    Ok(())
}

pub fn count(options: &Options, peers: Peers) -> Result<()> {
    let mut points = Vec::new();
    for &size in &options.sizes {
        let mut runners = vec![Runner::ours("nqueens", &format!("{size} --count -j1"))];
        runners.extend(peers.iter().map(|&peer| Runner::peer(peer, &[("{n}", size.to_string())])));
        runners.extend((size <= BASELINE_SIZE).then(|| baseline(size, false)).transpose()?);
        let medians = race(&runners, options.runs, |runner| Ok(counted(runner, size)?.seconds))?;
        report(&format!("count size {size}, one thread"), &runners, &medians);
        if size >= 18 {
            goal_against_yardstick(&runners, &medians, 0, 1.3);
        }
        points.extend(
            runners.into_iter().zip(medians).map(|(runner, seconds)| (runner.name, size, seconds)),
        );
    }
    Ok(options.chart.iter().try_for_each(|path| fs::write(path, chart::draw(&points)))?)
}

pub fn sample(options: &Options, peers: Peers) -> Result<()> {
    for (size, parts) in [(22, 250), (24, 4000)] {
        let mut runners = vec![Runner::ours("nqueens", &format!("{size} --part 1/{parts} -j1"))];
        runners.extend(peers.iter().map(|&peer| {
            Runner::peer(peer, &[("{n}", size.to_string()), ("{m}", parts.to_string())])
        }));
        let medians = race(&runners, options.runs, |runner| {
            let (run, parts) = (runner.run()?, f64::from(parts));
            let text = run.text();
            let (count, seconds) = match serde_json::from_str::<serde_json::Value>(&text) {
                Ok(record) => (
                    record["undivided_sum"].as_str().context("no sum")?.parse::<f64>()? / 3.0
                        * parts,
                    run.seconds * parts,
                ),
                Err(_) => {
                    let words: Vec<&str> = text.split_whitespace().collect();
                    let seconds =
                        words.windows(2).find(|pair| pair[1] == "s").context("no forecast")?[0]
                            .parse()?;
                    (words.iter().find_map(|word| word.parse().ok()).context("no count")?, seconds)
                }
            };
            let ratio = count / total(size)? as f64;
            println!("    {}'s sample holds {ratio:.3} of its share of the solutions", runner.name);
            ensure!(
                (0.75..1.25).contains(&ratio),
                "the sample is wrong, or too uneven to forecast from"
            );
            Ok(seconds)
        })?;
        report(&format!("forecast for size {size} from 1/{parts}, one thread"), &runners, &medians);
        goal_against_yardstick(&runners, &medians, 0, 1.3);
    }
    Ok(())
}

pub fn scaling(options: &Options) -> Result<()> {
    let compare = |title: &str, size: usize, runners: [Runner; 2]| -> Result<f64> {
        let medians = race(&runners, options.runs, |runner| Ok(counted(runner, size)?.seconds))?;
        report(title, &runners, &medians);
        Ok(medians[1] / medians[0])
    };
    let threads = [
        Runner::ours("two threads", "19 --count -j2"),
        Runner::ours("one thread", "19 --count -j1"),
    ];
    goal("speed-up", compare("count size 19", 19, threads)?, 1.7..);
    let mut paths =
        [Runner::ours("fastest", "18 --count -j1"), Runner::ours("portable", "18 --count -j1")];
    paths[1].is_portable = true;
    goal("slow-down", compare("count size 18", 18, paths)?, ..3.0);

    println!("count size 20, two threads");
    let whole = counted(&Runner::ours("nqueens", "20 --count -j2 --stats"), 20)?;
    goal("peak MiB", whole.mebibytes()?, ..128.0);
    let given = Runner::ours("one queen given", "20 --count -j2 --queen 3,5").run()?;
    let mirrored = Runner::ours("its image", "20 --count -j2 --queen 16,18").run()?;
    ensure!(
        given.code == Some(0) && given.stdout == mirrored.stdout,
        "a puzzle and its image differ"
    );
    goal("one given queen against the empty board", given.seconds / whole.seconds, ..10.0);

    println!("size 18 in 16 parts");
    let parts: Vec<Runner> =
        (1..=16).map(|part| Runner::ours("part", &format!("18 --part {part}/16 -j1"))).collect();
    let records = NamedTempFile::new()?;
    let times = race(&parts, 5 * options.runs, |part| {
        Ok(part.run_into(fs::File::options().append(true).open(&records)?.into())?.seconds)
    })?;
    counted(&Runner::ours("merge", "merge").with(&records), 18)?;
    goal(
        "slowest against the mean",
        times.iter().copied().fold(0.0, f64::max) * 16.0 / times.iter().sum::<f64>(),
        ..1.3,
    );
    Ok(())
}

pub fn list(options: &Options, peers: Peers) -> Result<()> {
    let mut runners = vec![
        Runner::ours("nqueens -j1", "15 -f list -j1"),
        Runner::ours("nqueens -j2", "15 -f list -j2"),
        baseline(15, true)?,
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
    goal_against_yardstick(&runners, &medians, 0, 4.0);
    goal_against_yardstick(&runners, &medians, 1, 7.0);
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
    let expected = baseline(8, true)?.run()?.text();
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
    goal_against_yardstick(&runners, &all, 0, 1.5);
    goal("two threads against one, on the unsolvable ones", unsolvable[0] / unsolvable[1], 1.6..);
    Ok(())
}

//! The benchmarks that count, with their goals and the right answers.

use crate::race::{Run, Runner, goal, goal_against, race, report};
use crate::{Options, Peers, baseline, chart};
use anyhow::{Context, Result, ensure};
use std::fs;
use tempfile::NamedTempFile;

/// OEIS A000170, from size 14.
const TOTALS: [u64; 13] = [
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
    2_207_893_435_808_352,
    22_317_699_616_364_044,
];
/// Above these, each takes minutes.
const BASELINE_SIZE: usize = 16;
const HALVES_SIZE: usize = 20;

fn total(size: usize) -> Result<u64> {
    size.checked_sub(14)
        .and_then(|place| TOTALS.get(place).copied())
        .context("use sizes from 14 to 26")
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

fn one_thread(name: &str, size: usize, options: &str) -> Runner {
    Runner::ours(name, format!("{size} --count -j1 {options}").trim_end())
}

/// Reports the median times of some whole counts, and returns them.
fn compare(title: &str, size: usize, runners: &[Runner], runs: u32) -> Result<Vec<f64>> {
    let medians = race(runners, runs, |runner| Ok(counted(runner, size)?.seconds))?;
    report(&format!("count size {size}, {title}"), runners, &medians);
    Ok(medians)
}

pub fn count(options: &Options, peers: Peers) -> Result<()> {
    let mut points = Vec::new();
    for size in options.sizes_or(15..=18) {
        let mut runners = vec![one_thread("nqueens", size, "")];
        runners
            .extend((size <= HALVES_SIZE).then(|| one_thread("halves", size, "--engine halves")));
        runners.extend(peers.iter().map(|&peer| Runner::peer(peer, &[("{n}", size.to_string())])));
        runners.extend((size <= BASELINE_SIZE).then(|| baseline::runner(size, false)).transpose()?);
        let medians = compare("one thread", size, &runners, options.runs)?;
        goal_against("halves", &runners, &medians, if size >= 19 { 2.0 } else { 0.95 });
        if size >= 18 {
            goal_against("Kluev", &runners, &medians, 10.0);
            goal_against("ColorSplit", &runners, &medians, 5.0);
        }
        points.extend(
            runners.into_iter().zip(medians).map(|(runner, seconds)| (runner.name, size, seconds)),
        );
    }
    Ok(options.chart.iter().try_for_each(|path| fs::write(path, chart::draw(&points)))?)
}

/// The count and the seconds that a sample of one part in `parts` foretells.
fn forecast(run: &Run, parts: f64) -> Option<(f64, f64)> {
    let text = run.text();
    if let Ok(record) = serde_json::from_str::<serde_json::Value>(&text) {
        let sum: f64 = record["undivided_sum"].as_str()?.parse().ok()?;
        return Some((sum * parts, run.seconds * parts));
    }
    let words: Vec<&str> = text.split_whitespace().collect();
    let seconds = words.windows(2).find(|pair| pair[1] == "s")?[0].parse().ok()?;
    Some((words.iter().find_map(|word| word.parse().ok())?, seconds))
}

pub fn sample(options: &Options, peers: Peers) -> Result<()> {
    for (size, parts) in [(24, 199), (25, 1499), (26, 4999)] {
        let mut runners = vec![one_thread("nqueens", size, &format!("--part 1/{parts}"))];
        runners.extend(peers.iter().map(|&peer| {
            Runner::peer(peer, &[("{n}", size.to_string()), ("{m}", parts.to_string())])
        }));
        let medians = race(&runners, options.runs, |runner| {
            let (count, seconds) = forecast(&runner.run()?, parts.into()).context("no forecast")?;
            let ratio = count / total(size)? as f64;
            println!("    {}'s sample holds {ratio:.3} of its share of the solutions", runner.name);
            ensure!(
                (0.5..1.5).contains(&ratio),
                "the sample is wrong, or too uneven to forecast from"
            );
            Ok(seconds)
        })?;
        report(&format!("forecast for size {size} from 1/{parts}, one thread"), &runners, &medians);
    }
    Ok(())
}

pub fn scaling(options: &Options) -> Result<()> {
    let threads = [Runner::ours("two threads", "21 --count -j2"), one_thread("one thread", 21, "")];
    let medians = compare("by threads", 21, &threads, options.runs)?;
    goal("speed-up", medians[1] / medians[0], 1.8..);

    let paths = [
        one_thread("avx2", 20, "").on("avx2"),
        one_thread("portable", 20, "").on("portable"),
        one_thread("portable halves", 20, "--engine halves").on("portable"),
    ];
    let medians = compare("by vector path", 20, &paths, options.runs)?;
    goal("slow-down", medians[1] / medians[0], ..3.0);
    goal("portable against portable halves", medians[2] / medians[1], 1.0..);

    println!("a sample of size 24, one thread");
    let sample = one_thread("nqueens", 24, "--part 1/499 --stats").run()?;
    goal("peak MiB", sample.mebibytes()?, ..122.0);

    println!("size 20 with one queen given, two threads");
    let given = Runner::ours("one queen given", "20 --count -j2 --queen 3,5").run()?;
    let mirrored = Runner::ours("its image", "20 --count -j2 --queen 16,18").run()?;
    ensure!(
        given.code == Some(0) && given.stdout == mirrored.stdout,
        "a puzzle and its image differ"
    );
    goal("against an empty board on one thread", given.seconds / medians[0], ..10.0);

    println!("size 20 in 16 parts");
    let parts: Vec<Runner> =
        (1..=16).map(|part| one_thread("part", 20, &format!("--part {part}/16"))).collect();
    let records = NamedTempFile::new()?;
    let times = race(&parts, options.runs, |part| {
        Ok(part.run_into(fs::File::options().append(true).open(&records)?.into())?.seconds)
    })?;
    counted(&Runner::ours("merge", "merge").with(&records), 20)?;
    goal(
        "slowest against the mean",
        times.iter().copied().fold(0.0, f64::max) * 16.0 / times.iter().sum::<f64>(),
        ..1.3,
    );
    Ok(())
}

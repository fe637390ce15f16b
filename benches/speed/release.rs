//! This build against the release `f129f4e`, which had only the lane join and its one-way sieve.

use crate::race::{NQUEENS, Run, Runner, goal, median};
use crate::{Options, Peers};
use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;
use std::thread;

/// Some parts of the plan `parity-1`, and the least speed-up on them. The smallest sizes are counted
/// again and again, since the clock ticks in hundredths. The parts of sizes 28 and 30 spend their time
/// on row sets of each kind in about the shares that a whole count does.
fn work(size: usize) -> Result<(&'static [&'static str], Option<f64>)> {
    Ok(match size {
        17 | 18 => (&["1/1"; 8], Some(1.0)),
        19 | 20 => (&["1/1"], Some(1.0)),
        21 => (&["1/8"], Some(1.0)),
        22 => (&["1/24"], Some(1.0)),
        23 => (&["1/200"], Some(1.0)),
        24 => (&["1/600"], Some(1.0)),
        25 => (&["1/4001"], Some(1.1)),
        26 => (&["1/4001"], Some(1.6)),
        27 => (&["1/60000"], None),
        28 => (&["2/426289", "4/426289", "5/426289", "8/426289"], Some(1.8)),
        29 => (&["1/2500000"], None),
        30 => (&["2/10000000", "3/10000000", "14/10000000"], Some(2.0)),
        _ => bail!("use sizes from 17 to 30"),
    })
}

/// From the last line of the shell's `times`, such as `0m1.25s 0m0.01s`.
fn processor_seconds(run: &Run) -> Option<f64> {
    let seconds = |time: &str| {
        let (minutes, seconds) = time.strip_suffix('s')?.split_once('m')?;
        Some(60.0 * minutes.parse::<f64>().ok()? + seconds.parse::<f64>().ok()?)
    };
    run.stderr.lines().last()?.split_whitespace().map(seconds).sum()
}

/// A part's sum, and its processor time.
fn count((name, command): (&str, &str), size: usize, part: &str) -> Result<(Value, f64)> {
    let values = [("{n}", size.to_string()), ("{part}", part.into())];
    let run = Runner::peer((name, &format!("{command}; times >&2")), &values).run()?;
    let record: Value = serde_json::from_slice(&run.stdout)
        .with_context(|| format!("{name} gave no record: {}", run.stderr))?;
    ensure!(record["plan"] == "parity-1", "{name} counted by another plan");
    Ok((
        record["undivided_sum"].clone(),
        processor_seconds(&run).context("the shell gave no times")?,
    ))
}

pub fn compare(options: &Options, peers: Peers) -> Result<()> {
    let &[peer] = peers else { bail!("give one peer, as release:NAME=COMMAND") };
    let ours = format!("'{NQUEENS}' {{n}} --plan parity-1 --part {{part}} -j1");
    for size in options.sizes_or(17..=30) {
        let (parts, floor) = work(size)?;
        println!("size {size}, one thread");
        let mut ratios = Vec::new();
        for _ in 0..options.runs {
            let mut seconds = [0.0; 2];
            for part in parts {
                let (ours, theirs) = thread::scope(|scope| {
                    let theirs = scope.spawn(|| count(peer, size, part));
                    (
                        count(("nqueens", &ours), size, part),
                        theirs.join().expect("it doesn't panic"),
                    )
                });
                let (ours, theirs) = (ours?, theirs?);
                ensure!(ours.0 == theirs.0, "part {part} has the sums {} and {}", ours.0, theirs.0);
                seconds = [seconds[0] + ours.1, seconds[1] + theirs.1];
            }
            let ratio = seconds[1] / seconds[0];
            println!("  nqueens {:.2} s, {} {:.2} s: {ratio:.2}x", seconds[0], peer.0, seconds[1]);
            ratios.push(ratio);
        }
        if let Some(floor) = floor {
            goal("speed-up", median(ratios), floor..);
        }
    }
    Ok(())
}

//! This build against a build of the release `96347da`, on the same parts of the same plans.

use crate::race::{NQUEENS, Run, Runner, goal, median};
use crate::{Options, Peers};
use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;
use std::thread;

/// Some parts of one size to count.
struct Work {
    plan: &'static str,
    parts: &'static [&'static str],
    /// The least speed-up that is expected on them.
    floor: Option<f64>,
}

/// The smallest sizes are counted again and again, since the clock ticks in hundredths. The parts of
/// size 28 spend their time on row sets of each kind in about the shares that a whole count does.
/// Those of size 30 have 16 queens on one parity.
fn work(size: usize) -> Result<Work> {
    const WITHIN_A_TENTH: Option<f64> = Some(0.91);
    let (parts, floor): (&[&str], _) = match size {
        17 | 18 => (&["1/1"; 8], WITHIN_A_TENTH),
        19 | 20 => (&["1/1"], WITHIN_A_TENTH),
        21 => (&["1/8"], WITHIN_A_TENTH),
        22 => (&["1/24"], WITHIN_A_TENTH),
        23 => (&["1/200"], None),
        24 => (&["1/600"], Some(1.1)),
        25 => (&["1/4001"], None),
        26 => (&["1/4001"], Some(1.25)),
        27 => (&["1/60000"], None),
        28 => (&["2/426289", "4/426289", "5/426289", "8/426289"], Some(1.25)),
        29 => (&["1/2500000"], None),
        30 => (&["2/7078293", "4/7078293"], Some(1.8)),
        _ => bail!("use sizes from 17 to 30"),
    };
    Ok(Work { plan: if size < 29 { "parity-1" } else { "parity-2" }, parts, floor })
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
fn count(
    (name, command): (&str, &str),
    size: usize,
    plan: &str,
    part: &str,
) -> Result<(Value, f64)> {
    let values = [("{n}", size.to_string()), ("{plan}", plan.into()), ("{part}", part.into())];
    let run = Runner::peer((name, &format!("{command}; times >&2")), &values).run()?;
    let record: Value = serde_json::from_slice(&run.stdout)
        .with_context(|| format!("{name} gave no record: {}", run.stderr))?;
    ensure!(record["plan"] == plan, "{name} counted by another plan");
    Ok((
        record["undivided_sum"].clone(),
        processor_seconds(&run).context("the shell gave no times")?,
    ))
}

pub fn compare(options: &Options, peers: Peers) -> Result<()> {
    let &[peer] = peers else { bail!("give one peer, as release:NAME=COMMAND") };
    let ours = format!("'{NQUEENS}' {{n}} --plan {{plan}} --part {{part}} -j1");
    for size in options.sizes_or(17..=30) {
        let Work { plan, parts, floor } = work(size)?;
        println!("size {size}, one thread");
        let mut ratios = Vec::new();
        for _ in 0..options.runs {
            let mut seconds = [0.0; 2];
            for part in parts {
                let (ours, theirs) = thread::scope(|scope| {
                    let theirs = scope.spawn(|| count(peer, size, plan, part));
                    (
                        count(("nqueens", &ours), size, plan, part),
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

//! Times the release binary beside a plain bit-mask baseline and any peers. The programs take
//! turns, and every answer is checked. See `docs/performance.md`.

mod baseline;
mod chart;
mod counting;
mod race;
mod release;
mod setting;
mod solving;

use anyhow::{Context, Result};
use clap::{Parser, ValueEnum};
use std::ops::RangeInclusive;
use std::path::PathBuf;

/// The names and commands of a group's peers.
type Peers<'a> = &'a [(&'a str, &'a str)];

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Group {
    /// Whole counts on one thread. A peer gets {n}, and prints the count as a word.
    Count,
    /// Forecasts from 1/{m} of a large count. A peer gets {n} and {m}, and prints its
    /// forecasts as `COUNT ... SECONDS s`.
    Sample,
    /// The same parts by an older build, at the same time, in processor time. A peer gets {n}, {plan}
    /// and {part}, and prints the record. Pin the run to one core, so that both meet the same machine.
    Release,
    /// Two threads against one, the portable path against the fastest, and peak memory.
    Scaling,
    /// Size 15 as `list`. A peer gets {n}, and prints the same bytes.
    List,
    /// Small jobs, first solutions and huge boards.
    Latency,
    /// The files in --puzzles. A peer gets {file}, and exits with 0 if it has a solution, 1 if it
    /// has none, and 124 if it gave up.
    Puzzles,
    /// `verify` on files of pictures. A peer gets {file}, and exits with 0 if the file is ok.
    Read,
    /// A heat map, against counting one square of each class.
    Heatmap,
    /// New puzzles, up to the largest sizes.
    Generate,
}

#[derive(Parser)]
struct Options {
    /// [default: count, list and latency]
    groups: Vec<Group>,
    /// GROUP:NAME=COMMAND, for `sh -c`; repeatable
    #[arg(long)]
    peer: Vec<String>,
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// The sizes to count [default: 15 to 18; for heatmap, 16 to 18; for release, 17 to 30]
    #[arg(long, value_delimiter = ',')]
    sizes: Vec<usize>,
    /// A folder of puzzle files
    #[arg(long)]
    puzzles: Option<PathBuf>,
    /// Draw the count group's times as SVG
    #[arg(long)]
    chart: Option<PathBuf>,
    /// Act as the baseline for this size
    #[arg(long, hide = true)]
    baseline: Option<usize>,
    #[arg(long, hide = true)]
    list: bool,
    /// `cargo bench` passes this
    #[arg(long, hide = true)]
    bench: bool,
}

impl Options {
    fn sizes_or(&self, usual: RangeInclusive<usize>) -> Vec<usize> {
        if self.sizes.is_empty() { usual.collect() } else { self.sizes.clone() }
    }

    fn peers(&self, group: Group) -> Result<Vec<(&str, &str)>> {
        let mut peers = Vec::new();
        for peer in &self.peer {
            let parts = peer.split_once(':').and_then(|(group, rest)| {
                Some((Group::from_str(group, true).ok()?, rest.split_once('=')?))
            });
            let (its_group, peer) =
                parts.with_context(|| format!("write {peer:?} as GROUP:NAME=COMMAND"))?;
            peers.extend((its_group == group).then_some(peer));
        }
        Ok(peers)
    }
}

fn main() -> Result<()> {
    let options = Options::parse();
    if let Some(size) = options.baseline {
        return Ok(baseline::run(size, options.list)?);
    }
    if !options.bench {
        println!("run this with `cargo bench`, which builds it for speed");
        return Ok(());
    }
    let usual = [Group::Count, Group::List, Group::Latency];
    for &group in if options.groups.is_empty() { &usual[..] } else { &options.groups } {
        let peers = options.peers(group)?;
        match group {
            Group::Count => counting::count(&options, &peers)?,
            Group::Sample => counting::sample(&options, &peers)?,
            Group::Release => release::compare(&options, &peers)?,
            Group::Scaling => counting::scaling(&options)?,
            Group::List => solving::list(&options, &peers)?,
            Group::Latency => solving::latency(&options)?,
            Group::Puzzles => solving::puzzles(&options, &peers)?,
            Group::Read => solving::read(&options, &peers)?,
            Group::Heatmap => setting::heat_maps(&options)?,
            Group::Generate => setting::puzzles(&options)?,
        }
    }
    Ok(())
}

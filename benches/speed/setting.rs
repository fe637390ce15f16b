//! The benchmarks of `heatmap` and `generate`, with their goals.

use crate::Options;
use crate::race::{Runner, goal, median};
use anyhow::{Result, ensure};

pub fn heat_maps(options: &Options) -> Result<()> {
    for size in options.sizes_or(16..=18) {
        let mut ratios = Vec::new();
        for _ in 0..options.runs {
            let heat = Runner::ours("heatmap", &format!("heatmap {size} -f csv -j1")).run()?;
            let mut seconds = 0.0;
            for (row, line) in (1..=size.div_ceil(2)).zip(heat.text().lines()) {
                for (column, cell) in (1..=size.div_ceil(2)).zip(line.split(',')).skip(row - 1) {
                    let count =
                        Runner::ours("count", &format!("{size} -c -j1 --queen {row},{column}"))
                            .run()?;
                    ensure!(count.text().trim() == cell, "they differ on {row},{column}");
                    seconds += count.seconds;
                }
            }
            println!(
                "size {size}, one thread: heatmap {:.2} s, a count for each class {seconds:.2} s",
                heat.seconds
            );
            ratios.push(seconds / heat.seconds);
        }
        goal("speed-up", median(ratios), 1.0..);
    }
    Ok(())
}

pub fn puzzles(options: &Options) -> Result<()> {
    println!("seconds for the slowest puzzle of {} seeds, on one thread", 10 * options.runs);
    for (board, most) in
        [("30", 1.0), ("200", 10.0), ("12 --clues blocks", 1.0), ("30 --clues blocks", 10.0)]
    {
        let mut slowest: f64 = 0.0;
        for seed in 1..=10 * options.runs {
            let run =
                Runner::ours("generate", &format!("generate {board} --seed {seed} -j1")).run()?;
            let puzzle = tempfile::NamedTempFile::new()?;
            std::fs::write(&puzzle, &run.stdout)?;
            let count = Runner::ours("count", "-c -l2 --puzzle").with(&puzzle).run()?;
            ensure!(count.text() == "1\n", "seed {seed} gives no single solution");
            slowest = slowest.max(run.seconds);
        }
        goal(board, slowest, ..most);
    }
    Ok(())
}

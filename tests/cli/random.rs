use crate::common::*;
use std::collections::HashMap;

/// How often each board comes first.
fn firsts(board: &str, seeds: usize) -> HashMap<String, usize> {
    let mut counts = HashMap::new();
    for seed in 1..=seeds {
        *counts
            .entry(run(&format!("{board} --random --seed {seed} -f list -j1")).ok())
            .or_default() += 1;
    }
    counts
}

#[test]
fn no_solution_is_a_favourite() {
    assert!(firsts("12", 300).values().all(|&count| count <= 3));
    assert!(firsts("17", 60).values().all(|&count| count == 1));
    let tight = "17 --queen 1,1 --queen 2,3 --queen 3,5 --queen 4,2 --queen 5,8";
    for board in ["7", "12 --queen 1,2 --queen 2,4 --queen 3,6", tight] {
        let solutions = run(&format!("{board} -c")).ok().trim().parse::<f64>().unwrap();
        let (counts, mean) = (firsts(board, 200), 200.0 / solutions);
        let squares: f64 = counts.values().map(|&count| (count * count) as f64).sum();
        // Pearson's statistic, within four of its standard deviations.
        let statistic = squares / mean - 200.0;
        assert!(
            (statistic - solutions).abs() < 4.0 * (2.0 * solutions).sqrt(),
            "{board}: {statistic} for {solutions}"
        );
    }
}

#[test]
fn every_limit_gives_distinct_solutions_in_no_order() {
    for (limit, expected) in [(30, 30), (33, 33), (20_000, 14_200)] {
        let listed = run(&format!("12 --random --seed 2 -l {limit} -f list")).ok();
        let mut solutions: Vec<Vec<usize>> = listed.lines().map(|line| valid(line, 12)).collect();
        let rises = solutions.windows(2).filter(|pair| pair[0] < pair[1]).count() as f64;
        assert!((rises - expected as f64 / 2.0).abs() < (2.0 * expected as f64).sqrt());
        solutions.sort();
        solutions.dedup();
        assert_eq!(solutions.len(), expected);
    }
}

#[test]
fn large_boards_face_every_way() {
    // Local search goes row by row, so without a random turn the top edge would differ from the left.
    let listed = run("40 --random --seed 3 -l 8000 -f list").ok();
    let solutions: Vec<Vec<usize>> = listed.lines().map(|line| valid(line, 40)).collect();
    let share = |test: &dyn Fn(&Vec<usize>) -> bool| {
        solutions.iter().filter(|solution| test(solution)).count() as f64
    };
    let [top, left] = [
        share(&|solution| (11..=30).contains(&solution[0])),
        share(&|solution| solution[10..30].contains(&1)),
    ];
    assert!((top - left).abs() < 200.0, "{top} against {left}");
}

#[test]
fn seeds_that_are_near_each_other_are_unrelated() {
    let boards: Vec<String> =
        (0..700).map(|seed| run(&format!("5 --random --seed {seed} -f list -j1")).ok()).collect();
    for gap in [1, 2, 3, 4, 7, 10, 16, 64, 100] {
        // One pair in ten should agree, give or take 7.3 in 600.
        let same = (0..600).filter(|&seed| boards[seed] == boards[seed + gap]).count();
        assert!((35..=85).contains(&same), "{same} at a gap of {gap}");
    }
}

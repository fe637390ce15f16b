use crate::common::*;
use std::collections::BTreeSet;

type Square = (usize, usize);

fn attacks(a: Square, b: Square) -> bool {
    a.0 != b.0 && (a.1 == b.1 || a.0.abs_diff(b.0) == a.1.abs_diff(b.1))
}

/// Each line's first word, and its numbers.
fn steps(trace: &str) -> impl Iterator<Item = (&str, Vec<usize>)> {
    trace.lines().map(|line| {
        (line.split(' ').next().unwrap(), line.split(' ').flat_map(str::parse).collect())
    })
}

#[test]
fn the_searches_find_the_same_solutions_of_random_puzzles() {
    let mut rng = fastrand::Rng::with_seed(21);
    let mut solvable = 0;
    for _ in 0..25 {
        let board = random_puzzle(rng.usize(4..=9), &mut rng);
        let listed = |how: &str| run(&format!("{board} -q -f list {how}"));
        let expected = listed("--engine bits");
        let set = |text: &str| text.lines().map(String::from).collect::<BTreeSet<_>>();
        for strategy in
            ["textbook", "forward-checking", "fewest-first"].map(|it| format!("--strategy {it}"))
        {
            let found = listed(&strategy);
            assert_eq!(
                (found.code, set(&found.stdout)),
                (expected.code, set(&expected.stdout)),
                "{board}"
            );
            assert_eq!(
                run(&format!("{board} -qc {strategy}")).ok(),
                format!("{}\n", expected.stdout.lines().count())
            );
        }
        let repaired = listed("--strategy min-conflicts --seed 1");
        assert_eq!(repaired.code == Some(0), expected.code == Some(0), "{board}");
        assert!(set(&repaired.stdout).is_subset(&set(&expected.stdout)), "{board}");
        solvable += usize::from(expected.code == Some(0));
    }
    assert!((10..25).contains(&solvable));
    assert_eq!(run("8 -cu --strategy fewest-first").ok(), "12\n");
}

#[test]
fn a_trace_prunes_just_what_each_queen_takes_and_picks_its_rows_by_the_rule() {
    for (strategy, placed) in [("forward-checking", 130), ("fewest-first", 118)] {
        let trace = run(&format!("6 --trace --strategy {strategy}")).ok();
        let board = (1..=6).flat_map(|row| (1..=6).map(move |column| (row, column)));
        let mut stack: Vec<(Square, BTreeSet<Square>)> = vec![((0, 0), board.collect())];
        for (word, numbers) in steps(&trace) {
            let (queen, options) = stack.last().unwrap().clone();
            let left_in = |row: &usize| options.iter().filter(|square| square.0 == *row).count();
            let mut empty = (1..=6).filter(|&row| stack.iter().all(|(queen, _)| queen.0 != row));
            assert!(
                word == "prune"
                    || stack.len() == 1
                    || options.iter().all(|&it| !attacks(queen, it))
            );
            match (word, &numbers[..]) {
                ("place", &[row, column]) => {
                    assert!(
                        options.contains(&(row, column))
                            && empty.clone().all(|row| left_in(&row) > 0)
                    );
                    let next = if strategy == "fewest-first" {
                        empty.min_by_key(left_in)
                    } else {
                        empty.next()
                    };
                    assert_eq!(next, Some(row));
                    stack.push((
                        (row, column),
                        options.into_iter().filter(|it| it.0 != row).collect(),
                    ));
                }
                ("prune", &[row, column]) => {
                    assert!(
                        attacks(queen, (row, column))
                            && stack.last_mut().unwrap().1.remove(&(row, column))
                    );
                }
                ("wipe-out", &[row]) => assert_eq!(empty.find(|row| left_in(row) == 0), Some(row)),
                ("remove", &[row, column]) => assert_eq!(stack.pop().unwrap().0, (row, column)),
                _ => assert_eq!((word, empty.count()), ("solution", 0)),
            }
        }
        assert_eq!(trace.matches("place").count(), placed);
        let stats = run(&format!("6 -c --stats --strategy {strategy}")).stderr;
        let [pruned, dead_ends] = ["prune", "wipe-out"].map(|word| trace.matches(word).count());
        assert!(
            stats.ends_with(&format!("all  {pruned:14}  {placed:13}  {dead_ends:9}\n")),
            "{stats}"
        );
    }
}

#[test]
fn min_conflicts_moves_an_attacked_queen_to_a_best_square_until_it_is_solved() {
    for (size, seed) in [1, 4, 6, 6, 6, 8, 20, 32].into_iter().zip(1..) {
        let job = format!("{size} --strategy min-conflicts --seed {seed}");
        let (trace, mut queens) = (run(&format!("{job} --trace")).ok(), Vec::new());
        for (word, numbers) in steps(&trace) {
            let conflicts =
                |square: Square| queens.iter().filter(|&&queen| attacks(queen, square)).count();
            match (word, &numbers[..]) {
                ("place", &[row, column]) => queens.push((row, column)),
                ("remove", &[row, column]) => assert_eq!(queens.pop(), Some((row, column))),
                ("move", &[row, from, to]) => {
                    assert!(
                        queens[row - 1] == (row, from) && from != to && conflicts((row, from)) > 0
                    );
                    assert_eq!(
                        (1..=size).map(|column| conflicts((row, column))).min(),
                        Some(conflicts((row, to)))
                    );
                    queens[row - 1].1 = to;
                }
                _ => assert!(word == "solution" && queens.iter().map(|queen| queen.1).eq(numbers)),
            }
        }
        let listed = run(&format!("{job} -f list")).ok();
        valid(listed.trim(), size);
        assert!(trace.ends_with(&format!("solution {listed}")));
        let boards = run(&format!("{job} --trace -f svg")).ok().matches("\"#board\"").count();
        assert_eq!(
            boards,
            (trace.matches("move ").count() - trace.matches("remove ").count()
                + trace.matches("place 1 ").count())
            .min(32)
        );
    }
    run("3 --strategy min-conflicts").fails(2, "gave up after 10000 moves");
    assert_eq!(run("3 --strategy min-conflicts --trace").code, Some(2));
    run("2 --strategy min-conflicts --block 1,1 --block 1,2").fails(1, "row 1 has no free square");
}

#[test]
fn compare_writes_a_table_csv_json_and_a_chart() {
    assert_eq!(
        run("compare 5..6 -f csv -j3").ok(),
        "size,textbook,forward-checking,fewest-first\n5,53,53,53\n6,152,130,118\n"
    );
    assert_eq!(
        run("compare 8 -l1 -f json").ok(),
        "{\"size\":8,\"textbook\":113,\"forward-checking\":88,\"fewest-first\":75}\n"
    );
    assert_eq!(run("compare 1..8 -f svg").ok().matches("<circle cx").count() - 5, 3 * 8);
}

#[test]
fn a_search_that_passes_the_budget_shows_as_more_than_that() {
    assert!(
        run("compare 30 -l1")
            .ok()
            .ends_with("  30  more than 2000000  more than 2000000                147\n")
    );
    assert!(run("compare 30 -l1 -f csv").ok().ends_with("\n30,,,147\n"));
    assert!(parsed(&run("compare 30 -l1 -f json").ok())["textbook"].is_null());
}

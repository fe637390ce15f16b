use crate::common::*;
use std::collections::HashSet;

fn puzzles(job: &str) -> Vec<String> {
    run(&format!("generate {job}"))
        .stdout
        .split("\n\n")
        .map(|board| board.trim().to_owned())
        .collect()
}

/// By the bordered grid, where it is quick.
fn solutions(puzzle: &str) -> String {
    let engine = if puzzle.lines().count() < 20 { "grid" } else { "auto" };
    feed(&format!("--puzzle - --engine {engine} -c -l2"), puzzle).ok()
}

#[test]
fn a_puzzle_has_one_solution_and_would_have_more_without_any_clue() {
    for (clues, sizes) in [("queens", [1, 4, 5, 8, 13, 30]), ("blocks", [1, 4, 5, 6, 8, 12])] {
        for size in sizes {
            let job = format!("{size} --clues {clues} --seed {size} -l2");
            for (puzzle, answer) in puzzles(&job).iter().zip(puzzles(&format!("{job} --answers"))) {
                assert_eq!(solutions(puzzle), "1\n", "{puzzle}");
                assert_eq!(feed("--puzzle -", puzzle.as_str()).ok().trim(), answer);
                assert!(!puzzle.contains(if clues == "queens" { 'x' } else { '*' }));
                for (place, _) in puzzle.match_indices(['*', 'x']) {
                    assert_eq!(
                        solutions(&[&puzzle[..place], ".", &puzzle[place + 1..]].concat()),
                        "2\n",
                        "{puzzle}"
                    );
                }
            }
        }
    }
}

#[test]
fn clues_are_spread_over_the_board_and_a_seed_repeats_them() {
    for clues in ["queens", "blocks"] {
        let job = format!("10 --clues {clues} --seed 7");
        let many = puzzles(&format!("{job} -l 200 -j1"));
        assert_eq!(many.iter().collect::<HashSet<_>>().len(), 200);
        assert_eq!(puzzles(&format!("{job} -l 3 -j3")), many[..3]);
        let mut quarters = [0.0; 4];
        for (row, line) in many.iter().flat_map(|puzzle| puzzle.lines().enumerate()) {
            line.match_indices(['*', 'x'])
                .for_each(|(place, _)| quarters[row / 6 * 2 + place / 12] += 1.0);
        }
        let mean = quarters.iter().sum::<f64>() / 4.0;
        assert!(
            quarters.iter().all(|count| (count - mean).abs() < 4.0 * mean.sqrt()),
            "{quarters:?}"
        );
    }
    let first = run("generate 12");
    assert_eq!(
        run(&format!("generate 12 --seed {}", first.stderr.split(' ').nth(1).unwrap())).ok(),
        first.stdout
    );
}

#[test]
fn a_size_with_too_few_puzzles_gives_them_all_and_says_so() {
    // Sizes 4 and 6 have 2 and 4 solutions, which share no square. So one queen is a puzzle, and so
    // is a blocked square from each of the other solutions. In size 5, two solutions share each square.
    for (job, all) in [
        ("1", 1),
        ("4", 8),
        ("5", 100),
        ("6", 24),
        ("4 --clues blocks", 8),
        ("6 --clues blocks", 4 * 216),
    ] {
        let job = format!("{job} --seed 1 --limit");
        assert_eq!(
            puzzles(&format!("{job} 1000")).iter().collect::<HashSet<_>>().len(),
            all,
            "{job}"
        );
        let [enough, more] = [all, all + 1].map(|limit| run(&format!("generate {job} {limit}")));
        assert!(
            more.code == Some(1) && more.stderr.contains(&format!("has only {all} such")),
            "{more:?}"
        );
        assert_eq!(enough.ok(), more.stdout);
    }
    run("generate 3").fails(1, "no solution for size 3");
    run("generate 2 --clues blocks -f svg").fails(1, "no solution for size 2");
    run("generate 1000").fails(2, "up to size");
    run("generate -l 1001").fails(2, "to 1000");
}

#[test]
fn a_worksheet_has_no_colour_and_its_answers_have_the_same_numbers() {
    for job in ["8 -l1", "8 -l6", "6 -l3 --clues blocks"] {
        let [sheet, answers] =
            ["", "--answers"].map(|it| run(&format!("generate {job} --seed 1 -f svg {it}")).ok());
        let boards = |svg: &str| -> Vec<String> {
            svg.lines().filter(|line| line.contains("<title>Board ")).map(String::from).collect()
        };
        let without_answer = |board: String| {
            let (before, rest) = board.split_once(r##"<g fill="#fff">"##).unwrap();
            [before, rest.split_once("</g>").unwrap().1].concat()
        };
        assert_ne!(sheet, answers);
        assert_eq!(boards(&sheet).len().to_string(), job[4..5]);
        assert!(
            boards(&sheet)
                .into_iter()
                .map(without_answer)
                .eq(boards(&answers).into_iter().map(without_answer))
        );
        for colour in answers.split("\"#").skip(1).map(|rest| rest.split('"').next().unwrap()) {
            let is_grey = colour.bytes().all(|digit| digit == colour.as_bytes()[0]);
            assert!(is_grey || colour == "board", "{colour}");
        }
    }
}

#[test]
fn a_puzzle_as_a_list_reads_back() {
    for (format, options) in [
        ("list", ""),
        ("csv", ""),
        ("json", ""),
        ("list", "--zero-based"),
        ("json", "--zero-based"),
    ] {
        for size in [1, 5, 9, 14] {
            let job = format!("generate {size} --seed 3 -l4 -q -f {format} {options}");
            let [puzzles, answers] = ["", "--answers"].map(|it| run(&format!("{job} {it}")).stdout);
            assert_eq!(puzzles.lines().count(), if size == 1 { 1 } else { 4 });
            for (puzzle, answer) in puzzles.lines().zip(answers.lines()) {
                assert_eq!(
                    feed(&format!("--puzzle - -f {format} {options}"), puzzle).ok().trim(),
                    answer,
                    "{puzzle}"
                );
            }
        }
    }
    assert_eq!(feed("--puzzle - -c", "1 3 _ 2 4").ok(), "1\n");
}

#[test]
fn a_worksheet_has_rules_and_its_seed_on_pages_that_cut_no_board() {
    for (size, puzzles, pages) in [(8, 1, 1), (8, 6, 1), (8, 13, 3), (20, 2, 2)] {
        let sheet = run(&format!("generate {size} -l{puzzles} --seed 77 -f svg")).ok();
        assert!(
            sheet.contains("size: 210mm 279.4mm")
                && sheet.contains(&format!("height=\"{:.1}mm\"", 279.4 * pages as f64))
        );
        assert_eq!(
            ["one queen in each row", "Seed 77"].map(|text| sheet.matches(text).count()),
            [pages; 2]
        );
        for board in sheet.lines().filter(|line| line.contains("<title>Board ")) {
            let transform =
                board.split("<g transform=\"").nth(1).unwrap().split('"').next().unwrap();
            let numbers: Vec<f64> = transform.split(['(', ' ', ')']).flat_map(str::parse).collect();
            let (left, top, side) = (numbers[0], numbers[1] % 279.4, numbers[2] * f64::from(size));
            assert!(
                left > 15.0 && left + side < 195.0 && top > 15.0 && top + side < 264.0,
                "{transform}"
            );
        }
    }
}

#[test]
fn worksheets_answers_and_heat_maps_all_have_files_and_ranks() {
    for picture in
        ["generate 8 -q -f svg", "generate 8 -q --answers -f svg", "heatmap 8 --queen b4 -f svg"]
    {
        let svg = run(picture).ok();
        let coordinates =
            svg.split("class=\"coordinates\"").nth(1).unwrap().split("</g>").next().unwrap();
        let names: String =
            coordinates.split("</text>").filter_map(|text| text.rsplit('>').next()).collect();
        assert_eq!(names, "a1b2c3d4e5f6g7h8", "{picture}");
    }
}

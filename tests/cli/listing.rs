use crate::common::*;
use std::collections::HashSet;

#[test]
fn each_format_writes_its_exact_bytes() {
    let board = "# # # # # #\n# . * . . #\n# . . . * #\n# * . . . #\n# . . * . #\n# # # # # #\n\n\
                 # # # # # #\n# . . * . #\n# * . . . #\n# . . . * #\n# . * . . #\n# # # # # #\n";
    for (arguments, expected) in [
        ("4", board),
        ("1 -f classic", "#\t#\t#\t\n#\t*\t#\t\n#\t#\t#\t\n"),
        ("4 -f list", "2 4 1 3\n3 1 4 2\n"),
        ("4 -f list --zero-based", "1 3 0 2\n2 0 3 1\n"),
        ("4 -f json", "[2,4,1,3]\n[3,1,4,2]\n"),
        (
            "4 -f leetcode",
            "[[\".Q..\",\"...Q\",\"Q...\",\"..Q.\"],[\"..Q.\",\"Q...\",\"...Q\",\".Q..\"]]\n",
        ),
        ("4 -f algebraic", "b4 d3 a2 c1\nc4 a3 d2 b1\n"),
        ("4 -f fen", "1Q2/3Q/Q3/2Q1\n2Q1/Q3/3Q/1Q2\n"),
        ("12 -l1 -f fen", "Q11/2Q9/4Q7/7Q4/9Q2/11Q/5Q6/10Q1/1Q10/6Q5/8Q3/3Q8\n"),
    ] {
        assert_eq!(run(arguments).ok(), expected, "{arguments}");
    }
    assert!(run("28 -l1 -f algebraic").ok().contains(" ab15 z14 x13 aa12 "));
}

#[test]
fn size_8_runs_the_bordered_grid() {
    let outcome = run("--size 8 --stats");
    assert!(
        outcome.stderr.contains("engine: grid\n") && outcome.stderr.contains("solutions: 92\n"),
        "{outcome:?}"
    );
    assert_eq!(outcome.stdout, run("").ok());
}

#[test]
fn engines_threads_and_vector_paths_give_the_same_bytes() {
    for (size, unique) in (1..=12).flat_map(|size| [(size, ""), (size, "--unique")]) {
        let board = format!("{size} {unique} -q -f {}", ["list", "board", "leetcode"][size % 3]);
        let expected = run(&format!("{board} --engine grid"));
        for threads in [1, 3, 64] {
            assert_eq!(run(&format!("{board} --engine bits -j{threads}")), expected);
        }
        for path in vector_paths() {
            assert_eq!(run_on(path, &format!("{board} --engine bits")), expected);
        }
    }
    for size in [16, 17, 20] {
        let board = format!("{size} -l 300 -f json");
        assert_eq!(run(&format!("{board} -j3")).ok(), run(&format!("{board} --engine grid")).ok());
    }
    assert!(run("14 -f list -j1").ok() == run_on("portable", "14 -f list -j5").ok());
}

#[test]
fn the_largest_ordered_board_starts_with_its_least_solution() {
    let first =
        "1 3 5 2 4 9 11 13 15 6 18 24 26 30 25 31 28 32 27 29 16 19 10 8 17 12 21 7 14 23 20 22\n";
    assert_eq!(run("32 -l1 -f list").ok(), first);
}

#[test]
fn unique_gives_the_least_of_each_class() {
    assert_eq!(run("5 -u -f list").ok(), "1 3 5 2 4\n2 5 3 1 4\n");
    assert_eq!(run("12 -u -f list").ok().lines().count(), 1787);
}

#[test]
fn a_limit_cuts_the_list_and_never_pads_it() {
    assert_eq!(run("6 -l 100 -f list").ok().lines().count(), 4);
    let (all, some) = (run("13 -f list").ok(), run("13 -l 5000 -f list").ok());
    assert!(all.starts_with(&some) && some.lines().count() == 5000);
    assert_eq!(run("4 -l1 -f leetcode").ok(), "[[\".Q..\",\"...Q\",\"Q...\",\"..Q.\"]]\n");
}

#[test]
fn sizes_2_and_3_have_no_solution() {
    for arguments in ["2", "3", "2 --random", "3 --random", "3 -f svg", "3 --engine bits"] {
        run(arguments).fails(1, "no solution");
    }
    assert_eq!(
        run("3 -f leetcode -q"),
        Outcome { code: Some(1), stdout: "[]\n".into(), stderr: String::new() }
    );
}

#[test]
fn colour_changes_no_character() {
    let colored = run("8 --queen b4 --block a1 --color always").ok();
    assert!(colored.contains('\x1b'));
    assert_eq!(
        anstream::adapter::strip_str(&colored).to_string(),
        run("8 --queen b4 --block a1").ok()
    );
}

#[test]
fn the_flag_outranks_the_environment_for_boards_and_help() {
    for command in ["4", "--help"] {
        for (variable, flag, is_colored) in [
            ("CLICOLOR_FORCE", "", true),
            ("CLICOLOR_FORCE", "--color never", false),
            ("CLICOLOR", "", false),
            ("NO_COLOR", "--color always", true),
        ] {
            for arguments in [format!("{command} {flag}"), format!("{flag} {command}")] {
                let text = run_with(variable, "1", &arguments).ok();
                assert_eq!(text.contains('\x1b'), is_colored, "{variable}=1 {arguments}");
            }
        }
    }
}

#[track_caller]
fn distinct_solutions(arguments: &str, size: usize) -> usize {
    let listed = run(&format!("{size} -f list {arguments}")).ok();
    let distinct: HashSet<Vec<usize>> = listed.lines().map(|line| valid(line, size)).collect();
    assert_eq!(distinct.len(), listed.lines().count());
    distinct.len()
}

#[test]
fn large_boards_give_valid_and_distinct_solutions() {
    for size in (33..=45).chain([500, 100_000]) {
        assert_eq!(distinct_solutions("-l 5", size), 5);
    }
    assert_eq!(run("100 -l 3000 -f list -j1").ok(), run("100 -l 3000 -f list -j4").ok());
}

#[test]
fn random_solutions_are_valid_varied_and_repeatable() {
    for size in 4..=200 {
        assert_eq!(distinct_solutions(&format!("--random --seed {size} -l2"), size), 2);
    }
    let firsts: HashSet<String> =
        (0..60).map(|seed| run(&format!("--random --seed {seed} -f list")).ok()).collect();
    assert!(firsts.len() > 30, "{firsts:?}");
    let told = run("50 --random -l 9 -f list --stats -j1");
    let seed = told.stderr.lines().find_map(|line| line.strip_prefix("seed: ")).unwrap();
    assert_eq!(run(&format!("50 --random -l 9 -f list -j3 --seed {seed}")).ok(), told.stdout);
}

#[test]
fn random_stops_when_a_small_board_has_no_more() {
    assert_eq!(
        [1, 6, 8, 11].map(|size| distinct_solutions("--random -l 1e6", size)),
        [1, 4, 92, 2680]
    );
}

#[test]
fn svg_is_one_sheet_whose_labels_are_text() {
    let sheet = run("8 -u -f svg").ok();
    assert!(
        sheet.starts_with("<svg ") && sheet.ends_with("</svg>\n") && sheet.contains(">12</text>")
    );
    assert_eq!((sheet.matches("\"#board\"").count(), sheet.matches("\"#q\"").count()), (12, 96));
    let puzzle = run("4 --queen 1,2 --block 4,4 -f svg").ok();
    assert!(
        puzzle.contains(r##"x="1" y="0" fill="#d32f2f""##)
            && puzzle.contains(r#"d="M3 3h1v1h-1z""#)
    );
    run("12 -f svg").fails(2, "--limit 1000");
}

#[test]
fn the_largest_sheet_is_within_librsvgs_limits() {
    let sheet = run("200 -l1000 -f svg").ok();
    for side in [" width=\"", " height=\""] {
        assert!(
            sheet.split(side).nth(1).unwrap().split('"').next().unwrap().parse::<u32>().unwrap()
                <= 32_767
        );
    }
    assert!(sheet.matches("<use ").count() < 500_000);
}

#[test]
#[ignore = "needs librsvg"]
fn pictures_render_at_their_own_size() {
    for picture in ["30 -l4", "6 --trace"] {
        let rendered = shell(
            ".",
            &format!("set -o pipefail; nqueens {picture} -f svg | rsvg-convert | wc -c"),
        )
        .ok();
        assert!(rendered.trim().parse::<u32>().unwrap() > 20_000);
    }
}

#[test]
fn csv_is_a_list_with_commas_and_is_read_back() {
    for size in [1, 4, 5, 10, 40] {
        for base in ["", "--zero-based"] {
            let [csv, list] =
                ["csv", "list"].map(|it| run(&format!("{size} -l3 -f {it} {base}")).ok());
            assert_eq!(csv, list.replace(' ', ","));
            for options in [format!("-n {size}"), "--input-format csv".into()] {
                assert!(
                    feed(&format!("verify {options}"), csv.as_str()).ok().contains("\tok\t"),
                    "{csv}"
                );
            }
            let first = csv.lines().next().unwrap();
            assert_eq!(feed(&format!("--puzzle - -f csv {base}"), first).ok().trim(), first);
            let saved = format!("{first}\r\n{}\r\n", ",".repeat(size - 1));
            assert_eq!(feed(&format!("--puzzle - -f csv {base}"), saved).ok().trim(), first);
        }
    }
}

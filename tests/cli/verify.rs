use crate::common::*;

/// The exit code, and what follows the file's name.
fn verdict(options: &str, text: &str) -> (i32, String) {
    let outcome = feed(&format!("verify {options}"), text);
    assert_eq!(outcome.stderr, "");
    (outcome.code.unwrap(), outcome.stdout.strip_prefix("-\t").unwrap().trim_end().to_owned())
}

#[test]
fn everything_that_we_print_reads_back() {
    for (size, count) in [(1, "1 solution"), (6, "4 solutions"), (11, "2680 solutions")] {
        for format in [
            "board",
            "classic",
            "list",
            "list --zero-based",
            "json",
            "leetcode",
            "algebraic",
            "fen",
            "board --color always",
        ] {
            let printed = run(&format!("{size} -f {format}")).ok();
            assert_eq!(verdict("", &printed), (0, format!("ok\t{count}")), "{format}");
            let name = format.split(' ').next().unwrap();
            assert_eq!(
                verdict(&format!("-n {size} --all --input-format {name}"), &printed).0,
                0,
                "{format}"
            );
        }
    }
    assert_eq!(verdict("-n 6 --all", &run("6 --trace").ok()).0, 0);
    assert_eq!(verdict("", &run("6 --block a1 --block c3").ok()).0, 0);
}

const PICTURES: [&str; 2] =
    [". Q . .\n. . . Q\nQ . . .\n. . Q .\n", ". . Q .\nQ . . .\n. . . Q\n. Q . .\n"];

#[track_caller]
fn check_both_solutions(text: &str) {
    for options in ["", "-n 4 --all"] {
        let (_, detail) = verdict(options, text);
        assert!(detail.starts_with("ok\t2 solutions"), "{text}{detail}");
    }
}

#[test]
fn other_tools_output_reads_too() {
    for text in [
        "1302\n2031\n",
        "4\n2413\r\n3142\r\n2\r\n",
        "\u{feff}1, 3, 0, 2\n\n\u{feff}(2,0,3,1)\n",
        "Found 2 solutions: [[1, 3, 0, 2], [2, 0, 3, 1]]",
        "[\n  [\n    2,\n    4,\n    1,\n    3\n  ],\n  [3, 1,\n 4, 2]\n]\n",
        "(1, 2) (2, 4) (3, 1) (4, 3)\n(4, 2), (3, 4), (2, 1), (1, 3)\n",
        "[[0, 1], [1, 3], [2, 0], [3, 2]]\n[(0, 2), (1, 0), (2, 3), (3, 1)]\n",
        "Size? (1,2)\n(2,4)\n(3,1)\n(4,3)\nSolution 2:\n(1,3)\n(2,1)\n(3,4)\n(4,2)\n",
        "Enter n: 0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0\n0010\n1000\n0001\n0100\nTotal: 2680\n",
        "[[0. 1. 0. 0.]\n [0. 0. 0. 1.]\n [1. 0. 0. 0.]\n [0. 0. 1. 0.]]\n[0, 0, 1, 0]\n[1, 0, 0, 0]\n[0, 0, 0, 1]\n[0, 1, 0, 0]\n",
        "*** Solution 1 ***\n- X - -\n- - - X\nX - - -\n- - X -\n-------\nSolution 2:\n..*.\n\n*...\n\n...*\n\n.*..\nDone in 0.001 s...\n",
        "X Q X X\nX X X Q\nQ X X X\nX X Q X\n[['.', '.', 'Q', '.'], ['Q', '.', '.', '.'], ['.', '.', '.', 'Q'], ['.', 'Q', '.', '.']]\n",
        "q = [2, 4, 1, 3];\n----------\nq = array1d(1..4, [3, 1, 4, 2]);\n----------\n==========\n",
        "clingo version 5.4.1\nSolving...\nAnswer: 1\nrow(1) queen(1,2) queen(2,4) queen(3,1) queen(4,3)\nAnswer: 2\n\
          queen(2,1) queen(1,3) queen(4,2) queen(3,4)\nSATISFIABLE\nTime : 0.003s (Solving: 0.00s 1st Model: 0.00s Unsat: 0.00s)\n",
        "Solution 0, time = 0.004 s\n_ _ Q _ \nQ _ _ _ \n_ _ _ Q \n_ Q _ _ \n\nSolution 1, time = 0.005 s\n_ Q _ _ \n_ _ _ Q \nQ _ _ _ \n_ _ Q _ \n\n\
          Statistics\n  branches       : 1302\n  wall time      : 0.01 s\n",
        "1. 2 4 1 3  # the first\nSolution 2: 3142\n",
        "id,q1,q2,q3,q4\n1,2,4,1,3\n2,3,1,4,2\n",
        "Title,,,\n,,,\n2.00E+00,4,1,3\n,,,\n3,1,4,2\n,,,\n,,,\n,,,\n",
        "Row 1;Row 2;Row 3;Row 4\n2;4;1;3\n3;1;4;2\n",
        "A . Q . .\nB . . . Q\nC Q . . .\nD . . Q .\nn = ..Q.\nQ...\n...Q\n.Q..\n",
        ",0,1,2,3\n0,2,4,1,3\n1,3,1,4,2\n",
        "Q1=2 Q2=4 Q3=1 Q4=3\n{'Q1': 3, 'Q2': 1, 'Q3': 4, 'Q4': 2}\n",
        "{\"1\":2,\"2\":4,\"3\":1,\"4\":3}\n{\"1\":3,\"2\":1,\"3\":4,\"4\":2}\n",
        "Solution 1: A2 B4 C1 D3\nSolution 1 took 3 ms\nSolution 2: Qa3 Qb1 Qc4 Qd2\nNone\n1.2e-05\n",
        "2 4 1 3\n3 1 4 2\nNodes: 1,234,567 at 0:00:01 on a 4 x 4 board\n100%|####| 4/4 [00:00<00:01, 9.5it/s]\n",
    ] {
        check_both_solutions(text);
    }
    assert_eq!(verdict("", "0257948136\n").0, 0);
}

#[test]
fn a_picture_may_have_any_two_symbols_and_follow_any_prompt() {
    let both = PICTURES.join("\n");
    for [queen, free] in [
        ["X", "_"],
        ["1", "."],
        ["Q", "0"],
        ["#", "."],
        ["Q", "#"],
        ["D", "*"],
        ["👑", "⬜"],
        ["[Q]", "[ ]"],
    ] {
        for prompt in [
            "",
            "Size? ",
            "Enter N (4-10) ",
            "Board size: ",
            "Initial board\n. . . .\n. . . .\n. . . .\n. . . .\nAnswers\n",
        ] {
            check_both_solutions(&format!("{prompt}{both}").replace('Q', queen).replace('.', free));
        }
    }
    let numbered = |picture: &str| -> String {
        (0..).zip(picture.lines()).map(|(row, cells)| format!("{row} {cells} {row}\n")).collect()
    };
    check_both_solutions(
        &PICTURES.map(|picture| format!("  0 1 2 3\n{}  a b c d\n", numbered(picture))).concat(),
    );
}

#[test]
fn a_wrong_solution_is_named_by_its_line() {
    for (options, text, fault) in [
        (
            "",
            "1 2 3 4",
            "line 1: the queens at row 1 column 1 and row 2 column 2 attack each other",
        ),
        ("", "2 4 1 3\n4 3 2 1", "line 2: the queens at row 1 column 4 and row 2 column 3"),
        ("", "1 1 1 1", "row 1 column 1 and row 2 column 1"),
        ("", "heading\n.Q..\n....\nQ...\n..Q.", "line 2: row 2 has no queen"),
        ("", ".Q.Q\n...Q\nQ...\n..Q.", "row 1 column 2 and row 1 column 4"),
        ("", "queen(1,2) queen(2,4) queen(4,3)", "row 3 has no queen"),
        (
            "",
            "2 4 1 3\n2 0 3 1",
            "line 2: column 0 in row 2 is off a board of size 4 (counting from 1, as line 1 shows)",
        ),
        (
            "",
            "1302\n2033",
            "line 2: the queens at row 2 column 3 and row 3 column 3 attack each other (counting from 0)",
        ),
        ("", "h5 f3 a8 b7 c1 d2 e4 g6", "the queens at a8 and b7"),
        ("-n 4 --all", "b4 d3 a2 c1", "the solution c4 a3 d2 b1 is missing"),
        ("-n 4 --all", "1 3 0 2", "the solution 2 0 3 1 (columns from 0) is missing"),
        ("", "99999999999 1 2 3", "column 99999999999 in row 1 is off"),
        ("--queen c4 -n 4", "2 4 1 3", "the given queen at c4 is missing, but its transpose fits"),
        ("--block 1,2 --block 1,3 -n 4", "2 4 1 3", "row 1 column 2 stands on a blocked square;"),
        ("-n 8", "1 5 8 6 3 7 2", "row 8 has no queen"),
        ("-n 4", "1 3 5 2 4", "size 5, not 4"),
        ("-n 4 --all", "2 4 1 3", "the solution 3 1 4 2 (columns from 1) is missing"),
        ("-n 4 --all", "2 4 1 3\n3 1 4 2\n2 4 1 3", "line 3: it repeats the solution on line 1"),
        ("-n 4 --all -u", "2 4 1 3\n3 1 4 2", "line 2: it repeats"),
        ("-n 5 --all -u", "5 3 1 4 2", "the class of the solution 2 5 3 1 4"),
    ] {
        let (code, detail) = verdict(options, text);
        assert!(
            code == 1 && detail.starts_with("wrong\t") && detail.contains(fault),
            "{text}: {detail}"
        );
    }
}

#[test]
fn a_malformed_board_is_never_passed_over() {
    for bad in [
        "3 1 x 2",
        "3 1 -4 2",
        "3,#N/A,4,2",
        "#VALUE!,1,4,2",
        "3 1 4.5 2",
        "3.5 1.5 4.5 2.5",
        "Solution 2: 3 1 ? 2",
        "[3, 1, 4",
        "[3, 1, 4\n[3, 1, 4, 2]",
        "3 1 4 2]",
        "20x1",
        "..Z.",
        ". . Z .",
        "..Q.\nQ..\n...Q\n.Q..",
        "[\"..Q.\",\"Z...\",\"...Q\",\".Q..\"]",
        "2Q1/K3/3Q/1Q2",
        "2Q1/Q2/3Q/1Q2",
        "c4 a3 d2 ??",
        ".Q.X\n...Q\nQ...\n..Q.",
        "Solution 2: 3",
        "Solution 2: []",
        "Solution 2: None",
        "[-1,-1,-1,-1]",
        "[0, 0, 0, 0]",
        "{}",
        "3\n3 1 4 2",
        "....\n....\n....\n....",
        "Nodes per row: 4 6 4 2",
        "()",
        "List()",
        "# # # #\n# # # #\n# # # #\n# # # #",
        "Q1\t-\t-\t-\n-\tQ2\t-\t-\n-\t-\tQ3\t-\n-\t-\t-\tQ4",
    ] {
        let (code, detail) = verdict("", &format!("2 4 1 3\n{bad}\n"));
        assert!(code == 2 && detail.starts_with("unreadable\tline "), "{bad}: {detail}");
    }
    assert_eq!(verdict("--input-format fen", "2 4 1 3").0, 2);
}

#[test]
fn input_with_no_solution_is_right_only_for_a_board_with_none() {
    for text in ["", "No solutions.\n", "[]\n"] {
        assert_eq!(
            ["", "-n 4 --all", "-n 3", "-n 3 --all"].map(|options| verdict(options, text).0),
            [2, if text.is_empty() { 2 } else { 1 }, 2, 0]
        );
    }
    for (text, code) in [
        ("Ways found: 6", 1),
        ("Total: 0", 0),
        ("None", 0),
        ("Solution does not exist", 0),
        ("Segmentation fault", 2),
        ("Enter n: 3", 2),
    ] {
        assert_eq!(verdict("-n 3 --all", text).0, code, "{text}");
    }
    assert_eq!(verdict("", &"[".repeat(1_000_000)).0, 2);
}

#[test]
fn a_class_is_graded_file_by_file_against_a_puzzle() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("puzzle", ".....\n..Q..\n.....\n.....\n....x"),
        ("a", "5 3 1 4 2\n1 3 5 2 4\n"),
        ("b", "1 4 2 5 3\n"),
        ("c", "1 3 5 2 4\n"),
    ] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let outcome = run_in(&folder, "verify --puzzle puzzle --all a lost b c");
    let grades: Vec<Vec<&str>> =
        outcome.stdout.lines().map(|line| line.split('\t').take(2).collect()).collect();
    assert_eq!(grades, [["a", "ok"], ["lost", "unreadable"], ["b", "wrong"], ["c", "wrong"]]);
    assert!(outcome.stdout.contains("the given queen at row 2 column 3 is missing"));
    assert_eq!(
        (outcome.code, run_in(&folder, "verify --puzzle puzzle b a").code),
        (Some(2), Some(1))
    );
}

#[test]
fn a_solution_may_be_shown_in_two_notations() {
    let [first, second] = PICTURES;
    // These pairs are column first, so each picture is the other solution.
    for lists in [["2 4 1 3", "3 1 4 2"], ["(0,2) (1,0) (2,3) (3,1)", "(0,1) (1,3) (2,0) (3,2)"]] {
        let (_, detail) =
            verdict("-n 4 --all", &format!("{}\n{first}{}\n{second}", lists[0], lists[1]));
        assert_eq!(detail, "ok\t2 solutions, none missing or repeated");
    }
    assert_eq!(verdict("-n 4 --all", &format!("2 4 1 3\n{second}")).0, 2);
    assert_eq!(verdict("-n 4 --all", &format!("2 4 1 3\n{first}")).0, 1);
}

#[test]
fn no_verdict_depends_on_how_large_the_numbers_are_or_how_late_they_come() {
    let column = run("1000 --random --seed 1 -f list").ok().replace(' ', "\n");
    let mut lines: Vec<&str> = column.lines().collect();
    assert_eq!(verdict("", &column).1, "ok\t1 solution");
    lines[4] = "7";
    assert_eq!(verdict("", &lines.join("\n")).0, 1);

    let columns = valid(run("1500 --random --seed 1 -f list").ok().trim(), 1500);
    let pairs: String =
        (1..).zip(columns).map(|(row, column)| format!("({row}, {column})\n")).collect();
    assert_eq!(["", "-n 1500"].map(|size| verdict(size, &pairs).1), ["ok\t1 solution"; 2]);

    let wrong = run("11 -f list --zero-based").ok().replace('\n', " 11\n").replace(" 5 ", " 6 ");
    assert_eq!((verdict("", &wrong).0, verdict("", &wrong)), (1, verdict("-n 12", &wrong)));

    let all = run("11 -f list").ok();
    for heading in ["", "Solution ", "Answer: "] {
        let headed: String = (1..)
            .zip(all.lines())
            .map(|(number, list)| format!("{heading}{number}\n{list}\n"))
            .collect();
        assert_eq!(
            verdict("--stats", &headed).1,
            "ok\t2680 solutions; passed over 2680 lines of other text"
        );
        assert_eq!(verdict("", &headed).1, "ok\t2680 solutions");
    }
    let log: String =
        (1..=3000).map(|step| format!("Generation {step}: best {}\n", 3 - step / 1000)).collect();
    assert_eq!(verdict("", &format!("{log}2 4 1 3\n")).0, 0);
}

#[test]
fn a_file_is_not_wrong_while_another_reading_is_plausible() {
    for (options, text) in [
        ("-n 4 --all", "r1,r2,r3,r4,nodes\n2,4,1,3,26\n3,1,4,2,38\n"),
        ("", "2,4,1,3,26\n"),
        ("", "1,2,3,4\n2,4,1,3\n"),
        ("", "1 2 3 4\n. Q . .\n. . . Q\nQ . . .\n. . Q .\n"),
        ("", "2 4 1 3 3 1 4 2\n"),
        ("", "6\n2\n4\n6\n1\n3\n5\n"),
        ("-n 8", "1 5 8 6\n3 7 2 4\n"),
        ("", "0 1 1 2\n1 2 0 1\n2 1 1 0\n1 1 9 2\n"),
        ("", "(0,2) (1,4) (2,1) (3,3)\n"),
        ("", "1 5 8 6 3 7 2 and 4\n"),
        ("", "2 4 1 3 5\n2 4 1 3\n5 3 1 4 2\n"),
    ] {
        assert_eq!(verdict(options, text).0, 2, "{text}");
    }
}

#[test]
fn the_classic_bugs_are_named_by_a_fact_about_the_whole_file() {
    let all = |format: &str| run(&format!("8 -f {format}")).ok();
    let without_last_row = |format: &str, row: &str| -> String {
        let empty = |(number, line): (usize, &str)| {
            let is_last_row = number % if format == "board" { 11 } else { 10 } == 8;
            if is_last_row { line.replace('*', row) } else { line.into() }.to_owned() + "\n"
        };
        all(format).lines().enumerate().map(empty).collect()
    };
    let from_second_column: String =
        all("list").lines().skip(4).map(|line| format!("{line}\n")).collect();
    for (text, fact, kind) in [
        (without_last_row("classic", " "), "row 8 is empty on all 92 boards", "empty-row"),
        (without_last_row("board", "."), "row 8 is empty on all 92 boards", "empty-row"),
        (all("board").replace('*', "."), "all 92 boards are empty", "all-empty"),
        ("[-1, -1, -1, -1, -1, -1, -1, -1]\n".repeat(92), "all 92 boards are empty", "all-empty"),
        (format!("[{}[]]", "[], ".repeat(91)), "all 92 boards are empty", "all-empty"),
        ("0 0 0 0 0 0 0 0\n".repeat(92), "all 92 boards are the same", "all-same"),
        ("8 4 1 3 6 2 7 5\n".repeat(92), "all 92 boards are the same", "all-same"),
        (
            "1 2 3 4 5 6 7 8\n2 3 4 5 6 7 8 1\n".into(),
            "every attack runs along a diagonal",
            "attack-direction",
        ),
        (
            from_second_column,
            "the 4 missing solutions all have a queen on row 1 column 1",
            "missing-share-queen",
        ),
        (run("8 -l1").ok(), "91 solutions are missing", "missing"),
        (all("list").repeat(2), "no solution is missing, but it has 92 repeats", "repeats"),
    ] {
        let (code, detail) = verdict("-n 8 --all", &text);
        assert!(code == 1 && detail.contains(&format!("; {fact}; ")), "{fact}: {detail}");
        let json = parsed(&feed("verify -n 8 --all -f json", &*text).stdout);
        assert_eq!([&json["fact"], &json["fact_kind"]], [fact, kind]);
    }
}

#[test]
fn a_plainly_worded_total_is_judged_and_other_figures_are_not() {
    let all = run("5 -f list").ok();
    for total in [
        "Total solutions: N",
        "Found N solutions in 0.25 s",
        "N solutions (2 unique)",
        "There are N solutions to the 5-queens problem.",
        "Number of solutions for n = 5 is N",
        "Ways found: N",
        "{\"num_solutions\": N, \"nodes\": 54}",
    ] {
        let with = |stated: &str| {
            format!(
                "{all}{}\n",
                total.replacen(" N", &format!(" {stated}"), 1).replacen(
                    "N s",
                    &format!("{stated} s"),
                    1
                )
            )
        };
        assert_eq!(verdict("-n 5 --all", &with("10")).0, 0, "{total}");
        assert_eq!(verdict("-n 5", &with("11")).0, 0, "{total}");
        let (code, detail) = verdict("-n 5 --all", &with("11"));
        assert!(
            code == 1 && detail.contains("line 11: it says 11 solutions, and there are 10"),
            "{total}: {detail}"
        );
    }
    for figure in [
        "2 unique solutions",
        "2 solutions, up to symmetry",
        "Total nodes: 54",
        "Total: 54",
        "Solutions per second: 900",
        "N = 4: 2 solutions",
        "No more solutions",
        "Solutions found: 1\nSolutions found: 2",
    ] {
        assert_eq!(verdict("-n 5 --all", &format!("{all}{figure}\n")).0, 0, "{figure}");
    }
    assert!(
        verdict("-n 8 --all", "Found 0 solutions")
            .1
            .contains("it says 0 solutions, and there are 92")
    );
    assert_eq!(verdict("-n 8 --all", "Found 92 solutions").0, 2);
    let classes = run("5 -u -f list").ok();
    assert_eq!(
        [2, 10, 3].map(|total| verdict("-n 5 --all -u", &format!("{classes}{total} solutions")).0),
        [0, 0, 1]
    );
}

#[test]
fn a_board_is_wrong_only_if_it_was_offered_as_a_solution() {
    let (right, wrong) = (PICTURES[0], "Q . . .\nQ . . .\n. . . Q\n. Q . .\n");
    let moves = [(0, 0), (1, 2), (1, 3), (2, 1), (0, 1), (1, 3), (2, 0), (3, 2)];
    let trace = moves.map(|(row, column)| format!("Trying ({row}, {column})\n")).concat();
    for text in [
        format!("Shuffled:\n{wrong}Fixed:\n{right}"),
        "Shuffled:\n1 1 4 2\nFixed:\n2 4 1 3\n".into(),
        format!("{trace}{right}"),
    ] {
        let (code, detail) = verdict("-n 4", &text);
        assert!(code == 2 && !detail.contains("--size"), "{text}{detail}");
        assert_eq!(verdict("-n 4 --last", &text).0, 0, "{text}");
    }
    assert!(verdict("", &format!("Start:\n{wrong}End:\n{right}")).1.ends_with("add --last"));
    for (options, text) in [
        ("", format!("Board 1:\n{wrong}Board 2:\n{right}")),
        ("", format!("Solving for 4 queens\n{wrong}\n{right}\n{right}")),
        ("", format!("Solutions:\n{wrong}\n{wrong}")),
        ("--input-format picture", format!("Shuffled:\n{wrong}Fixed:\n{right}")),
        ("-n 8", run("6").ok()),
        ("-n 8", run("6 -f list").ok()),
    ] {
        assert_eq!(verdict(options, &text).0, 1, "{text}");
    }
}

#[test]
fn rows_are_never_joined_across_the_edge_of_a_board() {
    // Three rows of each board are printed, and any four rows in a row would be a solution.
    let rows = [".Q..", "...Q", "Q...", "..Q."];
    for between in ["", "######", "+----+", "--------"] {
        let board = |first: usize| {
            (first..first + 3).map(|row| format!("{}\n", rows[row % 4])).collect::<String>()
        };
        let text = [0, 3, 6, 9].map(board).join(&format!("{between}\n"));
        assert!(verdict("-n 4", &text).1.contains("row 4 is empty on all 4 boards"), "{text}");
        assert_eq!(verdict("", &text).0, 2, "{text}");
    }
}

#[test]
fn the_pattern_that_a_refusal_names_drops_that_line_and_no_board() {
    let folder = tempfile::tempdir().unwrap();
    for line in [
        "Nodes per row: 4 6 4 2",
        "Solution 2: 3",
        "[-1,\t-1, -1, -1]",
        "it's 1 2 3 $(4)",
        "Size? 3 1",
        "3 1",
    ] {
        let text = format!("Solution 1: 2 4 1 3\n{line}\nSolution 2: 3 1 4 2\n");
        let (code, detail) = verdict("", &text);
        assert!(code == 2 && detail.contains("line 2: "), "{detail}");
        std::fs::write(folder.path().join("out"), text).unwrap();
        let option = detail.split_once(", add ").unwrap().1;
        assert_eq!(
            shell(&folder, &format!("nqueens verify out {option}")).ok(),
            "out\tok\t2 solutions\n"
        );
    }
    assert_eq!(verdict("--ignore ^a --ignore b$", "a 1 2 3 4\n2 4 1 3\n1 1 1 1 b\r\n").0, 0);
    run("verify --ignore (").fails(2, "unclosed group");
    let look_ahead = run("verify --ignore (?=a)");
    assert!(!look_ahead.stderr.contains("bracket"));
    look_ahead.fails(2, "look-around");
}

#[test]
fn only_the_last_board_may_count() {
    for (text, code) in [
        ("[1, 3, None, None]\n[1, 3, 0, 2]\n", 0),
        ("2 4 1 3\n1 2 3 4\n", 1),
        ("2 4 1 3\n3 1 ? 2\n", 2),
        ("2 4 1 3\nNodes: 4 6 4 2\n", 2),
    ] {
        assert_eq!(verdict("--last", text).0, code, "{text}");
    }
    run("verify --last --all -n 4").fails(2, "leave one");
}

#[test]
fn json_has_what_partial_credit_needs() {
    let fields = |options: &str, text: &str| {
        let json: serde_json::Value =
            serde_json::from_str(&feed(&format!("verify -f json {options}"), text).stdout).unwrap();
        ["file", "verdict", "solutions", "right", "wrong", "repeated", "missing"]
            .map(|key| json[key].to_string())
            .join(" ")
    };
    let some = "2 4 6 1 3 5\n1 2 3 4 5 6\n2 4 6 1 3 5\n3 6 2 5 1 4\n";
    assert_eq!(fields("-n 6 --all", some), r#""-" "wrong" 4 2 1 1 2"#);
    assert_eq!(fields("", some), r#""-" "wrong" 4 3 1 null null"#);
    assert_eq!(fields("-n 8 --all -u", &run("8 -u -l 5").ok()), r#""-" "wrong" 5 5 0 0 7"#);
    assert_eq!(fields("--all --queen b4", &run("--queen b4").ok()), r#""-" "ok" 8 8 0 0 0"#);
    // Size 12 is the smallest whose listing starts threads. Finding the first missing solution
    // stops one listing early, and that must not stop the next, which counts them.
    let all_but_one = run("12 -f list").ok().split_once('\n').unwrap().1.to_owned();
    assert_eq!(fields("-n 12 --all", &all_but_one), r#""-" "wrong" 14199 14199 0 0 1"#);
    assert_eq!(fields("", "3 1"), r#""-" "unreadable" null null null null null"#);
}

#[test]
fn a_folder_stands_for_its_files_at_any_depth() {
    let folder = tempfile::tempdir().unwrap();
    let made = "mkdir -p class/{ann/src,bo,.git}; echo 2 4 1 3 >class/cy; echo 1 2 3 4 >class/ann/src/out; echo 1 2 | tee class/.hidden >class/.git/x";
    let graded = shell(&folder, &format!("{made}; nqueens verify class | cut -f1,2")).ok();
    assert_eq!(graded, "class/ann/src/out\twrong\nclass/bo\tunreadable\nclass/cy\tok\n");
    let looped = shell(&folder, "ln -s .. class/bo/up; nqueens verify class | cut -f1,2").ok();
    assert_eq!(looped, graded.replace("bo", "bo/up"));
}

#[test]
#[cfg(target_os = "linux")]
fn junk_is_refused_within_little_memory() {
    for command in ["verify", "show", "--puzzle", "merge"] {
        let refusal = |cap: u32, input: &str| {
            let outcome =
                shell(".", &format!("{input} | (ulimit -d {cap}000; nqueens {command} -)"));
            assert_eq!(outcome.code, Some(2), "{command}: {outcome:?}");
            outcome.stdout + &outcome.stderr
        };
        assert!(refusal(20, "cat /dev/zero").contains("line 1: this is not text"));
        assert!(refusal(300, "tr '\\0' x </dev/zero").contains("64 MiB"));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn memory_is_a_small_multiple_of_one_board() {
    let folder = tempfile::tempdir().unwrap();
    let capped = |make: &str, read: &str| {
        shell(&folder, &format!("({make}) >file; ulimit -d 50000; nqueens {read} file"))
    };
    for format in ["list", "json", "algebraic", "fen"] {
        assert_eq!(
            capped(&format!("nqueens 3e5 -l1 -f {format}"), "verify").ok(),
            "file\tok\t1 solution\n"
        );
    }
    let document = "printf '{\"all\": '; nqueens 12 -f leetcode | tr -d '\\n'; echo }";
    assert_eq!(capped(document, "verify").ok(), "file\tok\t14200 solutions\n");
    let wide = "head -c 8000000 /dev/zero | tr '\\0' x";
    capped(wide, "--puzzle").fails(2, "must be square");
    assert_eq!(capped(wide, "verify").code, Some(2));
}

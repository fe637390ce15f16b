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

#[test]
fn other_tools_output_reads_too() {
    for (text, prose) in [
        ("1302\n2031\n", 0),
        ("2413\r\n3142\r\n2\r\n", 1),
        ("\u{feff}1, 3, 0, 2\n\n(2,0,3,1)\n", 0),
        ("[[1, 3, 0, 2], [2, 0, 3, 1]]", 0),
        ("[\n  [\n    2,\n    4,\n    1,\n    3\n  ],\n  [3, 1,\n 4, 2]\n]\n", 0),
        ("(1, 2) (2, 4) (3, 1) (4, 3)\n(4, 2), (3, 4), (2, 1), (1, 3)\n", 0),
        ("[[0, 1], [1, 3], [2, 0], [3, 2]]\n[(0, 2), (1, 0), (2, 3), (3, 1)]\n", 0),
        ("(1,2)\n(2,4)\n(3,1)\n(4,3)\n\n(1,3)\n(2,1)\n(3,4)\n(4,2)\n", 0),
        ("Enter n: 0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0\n0010\n1000\n0001\n0100\nTotal: 2680\n", 1),
        (
            "[[0 1 0 0]\n [0 0 0 1]\n [1 0 0 0]\n [0 0 1 0]]\n[0, 0, 1, 0]\n[1, 0, 0, 0]\n[0, 0, 0, 1]\n[0, 1, 0, 0]\n",
            0,
        ),
        (
            "*** Solution 1 ***\n- X - -\n- - - X\nX - - -\n- - X -\n-------\nSolution 2:\n..*.\n\n*...\n\n...*\n\n.*..\nDone in 0.001 s...\n",
            4,
        ),
        (
            "X Q X X\nX X X Q\nQ X X X\nX X Q X\n[['.', '.', 'Q', '.'], ['Q', '.', '.', '.'], ['.', '.', '.', 'Q'], ['.', 'Q', '.', '.']]\n",
            0,
        ),
        (
            "+-+-+-+-+\n| |Q| | |\n| | | |Q|\n+-+-+-+-+\n|Q| | | |\n| | |Q| |\nSolution #2: 3 1 4 2  # the mirror image\n",
            2,
        ),
        (
            "q = [2, 4, 1, 3];\n----------\nq = array1d(1..4, [3, 1, 4, 2]);\n----------\n==========\n",
            3,
        ),
        (
            "clingo version 5.4.1\nReading from q.lp\nSolving...\nAnswer: 1\nrow(1) queen(1,2) queen(2,4) queen(3,1) queen(4,3)\nAnswer: 2\n\
          queen(2,1) queen(1,3) queen(4,2) queen(3,4)\nSATISFIABLE\n\nModels       : 2\nTime         : 0.003s (Solving: 0.00s 1st Model: 0.00s Unsat: 0.00s)\n",
            8,
        ),
        (
            "Solution 0, time = 0.004 s\n_ _ Q _ \nQ _ _ _ \n_ _ _ Q \n_ Q _ _ \n\nSolution 1, time = 0.005 s\n_ Q _ _ \n_ _ _ Q \nQ _ _ _ \n_ _ Q _ \n\n\
          Statistics\n  branches       : 1302\n  wall time      : 0.01 s\n",
            5,
        ),
        (
            "[[0. 1. 0. 0.]\n [0. 0. 0. 1.]\n [1. 0. 0. 0.]\n [0. 0. 1. 0.]]\n[3.0, 1.0, 4.0, 2.0]\n",
            0,
        ),
        ("1. 2 4 1 3\nSolution 2: 3142\n", 0),
    ] {
        let (code, detail) = verdict("-n 4 --all", text);
        let passed_over = detail
            .split("passed over ")
            .nth(1)
            .map_or(0, |rest| rest.split(' ').next().unwrap().parse().unwrap());
        assert_eq!((code, passed_over), (0, prose), "{text}{detail}");
        assert!(verdict("", text).1.starts_with("ok\t2 solutions"), "{text}");
    }
    assert_eq!(verdict("", "0257948136\n").0, 0);
    assert_eq!(verdict("--input-format pairs", "0 1\n1 3\n2 0\n3 2\n").0, 0);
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
        ("", ".Q..\n...Q\nQ...\n\n..Q.\nQ...\n...Q\n.Q..", "line 1: row 4 has no queen"),
        ("", ".Q.X\n...Q\nQ...\n..Q.", "row 1 column 2 and row 1 column 4"),
        ("", "queen(1,2) queen(2,4) queen(4,3)", "row 3 has no queen"),
        (
            "",
            "2 4 1 3\n2 0 3 1",
            "line 2: column 0 in row 2 is off a board of size 4 (counting from 1, as line 1 shows)",
        ),
        ("", "1302\n2033", "line 2: the queens"),
        ("", "(1,1) (99999999999,2)", "row 2 has no queen"),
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
        "queen(1,3) queen(2,)",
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
            [2, 2, 2, 0]
        );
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
fn labels_and_a_second_way_to_show_each_solution_are_no_faults() {
    for text in [
        "  1 2 3 4\n1 . Q . .\n2 . . . Q\n3 Q . . .\n4 . . Q .\n  1 2 3 4\n\n3 1 4 2\n",
        "id,q1,q2,q3,q4\n1,2,4,1,3\n2,3,1,4,2\n",
        "2 4 1 3\n.Q..\n...Q\nQ...\n..Q.\n3 1 4 2\n..Q.\nQ...\n...Q\n.Q..\n",
        // These pairs are column first, so each picture is the other solution.
        "(0,1) (1,3) (2,0) (3,2)\n..Q.\nQ...\n...Q\n.Q..\n(0,2) (1,0) (2,3) (3,1)\n.Q..\n...Q\nQ...\n..Q.\n",
        "....\n....\n....\n....\n\n[None, None, None, None]\n4/4/4/4\n2 4 1 3\n3 1 4 2\n",
        "\u{feff}2 4 1 3\n\u{feff}3 1 4 2\nNodes: 1,234,567 at 0:00:01 on a 4 x 4 board\n",
    ] {
        let (code, detail) = verdict("-n 4 --all", text);
        assert!(code == 0 && detail.starts_with("ok\t2 solutions"), "{text}{detail}");
    }
}

#[test]
fn logs_are_passed_over_and_labelled_wrong_boards_are_not() {
    let log: String =
        (1..=3000).map(|step| format!("Generation {step}: best {}\n", 3 - step / 1000)).collect();
    assert_eq!(verdict("", &format!("{log}100%|####| 4/4 [00:00<00:01, 9.5it/s]\n2 4 1 3\n")).0, 0);
    assert_eq!(verdict("", "[0, 1, 2, 3]\nQ...\n.Q..\n..Q.\n...Q\n").0, 1);
    assert_eq!(
        verdict("-n 4", "Queen 1: (0, 0)\nQueen 2: (1, 1)\nQueen 3: (2, 2)\nQueen 4: (3, 3)\n").0,
        1
    );
}

#[test]
fn doubt_names_the_line_and_the_option_that_settles_it() {
    for (text, line, option, settled) in [
        ("1 2 3 4\n. Q . .\n. . . Q\nQ . . .\n. . Q .\n", 1, "--input-format picture", 0),
        ("0 0\n1 1\n2 2\n3 3\n", 1, "--input-format pairs", 1),
        ("[1, 3, None, None]\n[1, 3, 0, 2]\n", 1, "--last", 0),
        (" Q\n   Q\nQ\n  Q\n", 2, "--size 4", 1),
    ] {
        let (code, detail) = verdict("", text);
        assert!(
            code == 2
                && detail.contains(&format!("line {line}: "))
                && detail.contains(option.split(' ').next().unwrap()),
            "{detail}"
        );
        assert_eq!(verdict(option, text).0, settled, "{text}");
    }
    assert_eq!(verdict("--last", "2 4 1 3\n1 2 3 4\n").0, 1);
    assert_eq!(verdict("--last", "2 4 1 3\n3 1 ? 2\n").0, 2);
    run("verify --last --all -n 4").fails(2, "leave one");
}

#[test]
fn a_folder_stands_for_its_files() {
    let folder = tempfile::tempdir().unwrap();
    let made =
        "mkdir class empty; echo 2 4 1 3 >class/b; echo 1 2 3 4 >class/a; echo 1 2 >class/.hidden";
    let graded = shell(&folder, &format!("{made}; nqueens verify class empty | cut -f1,2")).ok();
    assert_eq!(graded, "class/a\twrong\nclass/b\tok\nempty\tunreadable\n");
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

use crate::common::*;

const NAUCK: &str = "4 8 1 3 6 2 7 5\n";

fn sorted(text: String) -> Vec<String> {
    let mut lines: Vec<String> = text.lines().map(String::from).collect();
    lines.sort();
    lines
}

#[test]
fn every_answer_to_a_puzzle_is_found() {
    for engine in ["auto", "grid", "bits", "halves"] {
        assert_eq!(
            run(&format!("--queen 2,2 --queen 4,1 --queen 8,6 -c --engine {engine}")).ok(),
            "3\n"
        );
    }
    assert_eq!(run("--queen B4 -f list").ok(), run("--queen 5,2 --queen 5,2 -f list").ok());
    assert_eq!(run("--queen 4,1 --zero-based -f fen").ok(), run("--queen b4 -f fen").ok());
    assert!(run("4 --block a4 -l1").ok().contains("# x * . . #"));
}

#[test]
fn the_searches_agree_beyond_the_grids_reach() {
    for board in [
        "17 --queen 3,5 --queen 9,9",
        "18 --queen 1,2 --queen 7,7 --queen 18,4 --block 2,9",
        "22 --queen a1 --queen c2 --queen e3 --queen g4 --queen b5 --queen d6 --queen f12 --queen h9",
    ] {
        let listed = run(&format!("{board} -f list --engine bits -q")).stdout;
        assert!(
            sorted(run(&format!("{board} -f list -q")).stdout) == sorted(listed.clone()),
            "{board}"
        );
        assert_eq!(run(&format!("{board} -c -q")).ok(), format!("{}\n", listed.lines().count()));
    }
}

#[test]
fn clues_that_clash_make_the_answer_no() {
    run("--queen 1,1 --queen 3,3").fails(1, "row 1 column 1 and row 3 column 3");
    run("--queen a1 --block a1 --random").fails(1, "blocked");
    let count = run("20 -c --queen 1,1 --queen 1,9");
    assert_eq!((count.code, count.stdout.as_str()), (Some(0), "0\n"));
    assert!(count.stderr.contains("attack each other"));
}

#[test]
fn files_read_the_same_however_they_were_saved() {
    let picture =
        "...Q....\n.......Q\nQ.......\n........\n........\n........\n........\n........\n";
    let bordered: String =
        picture.lines().map(|row| format!("#{}#\n", row.replace('Q', " * "))).collect();
    let texts = [
        picture.to_owned(),
        picture.replace('Q', "♛").replace('.', "_ "),
        format!("# three queens\n##########\n{bordered}##########\n\n// the end"),
        "3Q4/7Q/Q7/8/8/8/8/8 w - - 0 1".into(),
        "$ from 0\nLetting N =  8\n\nletting init=[[0,3],\n [1, 7], [2,0],\n] % done".into(),
    ];
    let expected = run("--queen 1,4 --queen 2,8 --queen 3,1 -f list").ok();
    assert!(expected.contains(NAUCK));
    for text in texts {
        let utf16: Vec<u8> =
            format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [
            format!("\u{feff}{}", text.replace('\n', " \r\n")).into(),
            text.replace('\n', "\r").into(),
            utf16,
            text.clone().into(),
        ] {
            assert_eq!(feed("--puzzle - -f list", bytes).ok(), expected, "{text}");
        }
    }
}

#[test]
fn the_blank_cells_of_a_sheet_are_free_squares() {
    for (divider, comment) in
        [("\t", ""), (",", "# 8x8\n"), (";", "# N=4 is too small\n"), (",", "#N=8\n")]
    {
        let row = |queen: &str| ["", "", queen, "", "", "", "", ""].join(divider) + "\r\n";
        assert_eq!(
            feed("--puzzle - -c", comment.to_owned() + &row("Q") + &row("").repeat(7)).ok(),
            "16\n"
        );
    }
    assert_eq!(
        feed("--puzzle - -c", "\t.\tQ\t.\t.\n".to_owned() + &"\t.\t.\t.\t.\n".repeat(3)).ok(),
        "1\n"
    );
}

#[test]
fn our_own_lines_are_puzzles_too() {
    for format in ["list", "list --zero-based", "json", "algebraic"] {
        let line = feed(&format!("show -f {format}"), NAUCK).ok();
        assert_eq!(feed("--puzzle - -f list", line).ok(), NAUCK);
    }
    assert_eq!(feed("4 --puzzle - -f list", "[\n  2,\n  4\n]\n").ok(), "2 4 1 3\n");
    assert_eq!(feed("8 --puzzle - -c", "b4 d5\n").ok(), "2\n");
    assert_eq!(feed("8 --puzzle - -f list", "4 8 1 3\n").ok(), NAUCK);
}

#[test]
fn what_judges_and_courses_hand_out_is_read() {
    let shown = |options: &str, text: &str| feed(&format!("show --puzzle - {options}"), text).ok();
    let expected = shown("", ".Q..\n....\nQ...\n....");
    for (options, text) in [
        ("", "4\n.Q..\n....\nQ...\n...."),
        ("", "4 4\n0100\n0000\n1000\n0000"),
        ("", "- Q - -\n- - - -\nQ - - -\n- - - -"),
        ("", "o♛oo\noooo\n♛ooo\noooo"),
        ("", ";Q;;\r\n;;;\r\nQ;;;\r\n;;;\r\n;;;\r\n;;;\r\n"),
        ("", "2 0 1 0"),
        ("", "2 _ 1 _"),
        ("", "2,,1,"),
        ("", "[1, -1, 0, -1]"),
        ("", "letting q be [2, 0, 1, 0; int(1..4)]"),
        ("", "4\n1 2\n3 1"),
        ("-n 4", "2\n1 2\n3 1"),
        ("-n 4", "(1,2) (3,1)"),
        ("-n 4", "[[0, 1], [2, 0]]"),
        ("-n 4 --zero-based", "1 _ 0"),
        ("", "letting n be 4\nletting init be [[0, 1; int(1..2)], [2, 0; int(1..2)]; int(1..2)]"),
    ] {
        assert_eq!(shown(options, text), expected, "{text}");
    }
    assert_eq!(shown("", ".#..\n....\n....\n...."), shown("", ".x..\n....\n....\n...."));
    assert_eq!(feed("--puzzle - -f list", "[1, 3, 0, 2; int(0..3)]").ok(), "2 4 1 3\n");
}

#[test]
fn a_reason_names_squares_as_the_user_did() {
    run("--queen a1 --queen c3").fails(1, "the queens at c3 and a1 attack");
    feed("8 --puzzle -", "a1 c3").fails(1, "the queens at c3 and a1 attack");
    run("4 --queen a4 --queen c3").fails(1, "rank 2 has no free square");
    let count = run("4 -c --block b1 --block b2 --block b3 --block b4");
    assert_eq!([count.stdout, count.stderr], ["0\n", "no solution: file b has no free square\n"]);
}

#[test]
fn a_clash_of_stars_says_how_to_block_a_square() {
    let picture = "........\n.**.....\n".to_owned() + &"........\n".repeat(6);
    feed("--puzzle -", picture.clone())
        .fails(1, "attack each other; * is a queen, and a blocked square is x");
    feed("--puzzle -", picture.replace('*', "Q")).fails(1, "attack each other\n");
}

#[test]
fn each_csplib_list_has_its_own_base() {
    assert_eq!(
        feed("--puzzle - -f list", "letting n = 4\nletting blocks = [[1,2],\n]").ok(),
        "3 1 4 2\n"
    );
    assert_eq!(
        feed("--puzzle - -f list", "letting n = 4\nletting init = [[0, 1]]").ok(),
        "2 4 1 3\n"
    );
    let diagonals = "n = 5\nnumdiags = 2\ndiags = [[0, 1], [0, 0]]";
    assert_eq!(
        [0, 1, 2].map(|first| feed(&format!("--puzzle - -c --diagonals {first}"), diagonals).ok()),
        ["10\n", "8\n", "6\n"]
    );
    assert!(feed("--puzzle - -l1", diagonals).ok().contains("# x * . . x #"));
    feed("--puzzle - --diagonals 3", diagonals).fails(2, "lists 2");
}

#[test]
fn a_mistake_is_named_by_line_and_column() {
    for (text, message) in [
        ("letting n = 8\nletting init = [[1, 2] [3, 4]]", "line 2, column 24: expected `,` or `]`"),
        ("letting n = 8\nletting init = [[1, 8]]", "line 2, column 17: [1, 8] is off the board"),
        ("letting n = 8\nletting blocks = [[0, 1]]", "counts from 1 to 8"),
        ("letting n = 8\nletting init = [[1, 2],", "but the file ends"),
        ("letting n = 99999999999", "line 1, column 13"),
        ("n = 4\nn = 5", "set twice"),
        ("n = 99999\ndiags = [[1, 1]]", "1000 at most"),
        ("n = 4\nnumdiags = 2\ndiags = [[1, 1]]", "numdiags is 2"),
        ("....\n♛.K.\n", "line 2, column 3"),
        ("....\n...\n", "line 2, column 1: this row has 3"),
        ("....\n....\n", "ends after 2 rows"),
        ("4/4/5/4", "line 1, column 5"),
        ("\n\n", "no puzzle"),
        ("AABB\nACBB\nCCDD\nCDDD", "coloured-regions game"),
        ("\t\tQ\t\t\t\t\t\n\n\n", "must be square"),
        (",Q,,\nNote,,,\n,,,\n,,,\n,,,", "found 'Note'"),
        (",,Q\n", "must be square"),
        ("2 4 1 3\n3 1 4 2", "line 2, column 1: a puzzle is one board"),
        ("4 1 2 4 3", "may be the size, or a column"),
        ("[1, -1, -1, -1]", "from 0, or from 1"),
        ("8 2\n3 3\n6 4", "a square or a size"),
        ("5\n.x..\n....\n....\n....", "the picture has size 4"),
        (".@..\n....\n....\n....", "may be a queen or a block"),
        ("b4 d5", "give the size too"),
    ] {
        feed("--puzzle -", text).fails(2, message);
    }
    feed("--puzzle -", format!("n = 4 init = {}", "[".repeat(1_000_000)))
        .fails(2, "expected a number");
    feed("--puzzle -", "         \n".repeat(7_000_000)).fails(2, "64 MiB");
    feed("8 --puzzle -", "4,6").fails(2, "write (4,6) for the square, or [4,6] for the rows");
    feed("8 --puzzle -", "2 0 4").fails(2, "from 0, or from 1");
    feed("5 --puzzle -", "4/4/4/4").fails(2, "has size 4");
    run("--puzzle nowhere").fails(2, "puzzle nowhere");
}

#[test]
fn large_boards_are_completed_from_any_half() {
    for whole in ["--random --seed 1", "-l1"] {
        let solution = valid(run(&format!("20000 -f list {whole}")).ok().trim(), 20_000);
        for rows in [0..10_000, 5000..15_000, 100..20_000] {
            let given: Vec<String> =
                rows.clone().map(|row| format!("[{row},{}]", solution[row] - 1)).collect();
            let completed =
                feed("--puzzle - -l1 -f list", format!("n = 20000 init = [{}]", given.join(",")))
                    .ok();
            assert_eq!(valid(completed.trim(), 20_000)[rows.clone()], solution[rows]);
        }
    }
}

#[test]
fn too_few_columns_for_some_rows_is_proved_without_search() {
    let picture: String = (0..60)
        .map(|row| if row < 30 { ".".repeat(29) + &"x".repeat(31) } else { ".".repeat(60) } + "\n")
        .collect();
    feed("--puzzle -", picture.clone()).fails(1, "no solution");
    assert_eq!(feed("--puzzle - -cq", picture).ok(), "0\n");
}

#[test]
fn a_board_that_is_already_full_is_its_only_solution() {
    for size in [1, 8, 14, 20, 30, 100] {
        let board = run(&format!("{size} --random -f fen")).ok();
        for options in ["-f fen", "-f fen --random -l 2"] {
            assert_eq!(feed(&format!("--puzzle - {options}"), board.clone()).ok(), board);
        }
        for options in ["-c", "-c -l 5"] {
            assert_eq!(feed(&format!("--puzzle - {options}"), board.clone()).ok(), "1\n");
        }
    }
}

fn blocking(size: usize, is_free: impl Fn(usize, usize) -> bool) -> String {
    (0..size)
        .map(|row| {
            (0..size)
                .map(|column| if is_free(row, column) { '.' } else { 'x' })
                .chain(['\n'])
                .collect::<String>()
        })
        .collect()
}

fn giving(size: usize, queens: impl Iterator<Item = (usize, usize)>) -> String {
    format!(
        "n = {size} init = [{}]",
        queens.map(|(row, column)| format!("[{row},{column}],")).collect::<String>()
    )
}

/// With a smaller solution in its centre.
fn centred(size: usize, inner: usize) -> String {
    let solution = valid(run(&format!("{inner} --random --seed 1 -f list")).ok().trim(), inner);
    let margin = (size - inner) / 2;
    giving(size, (margin..).zip(solution.into_iter().map(|column| margin + column - 1)))
}

#[test]
fn puzzles_that_need_an_argument_get_one() {
    for (puzzle, reason) in [
        (
            blocking(26, |row, column| row.abs_diff(column) <= 11),
            ": 26 queens to place, but only 23 usable diagonals",
        ),
        (
            blocking(60, |row, column| row >= 30 || column < 29),
            ": 30 rows have their free squares in only 29 of the columns",
        ),
        (blocking(40, |_, column| column != 6), ": column 7 has no free square"),
        (blocking(45, |row, column| (row + column) % 2 == 0), " for this puzzle"),
        (
            blocking(29, |row, column| row.abs_diff(14) + column.abs_diff(14) <= 16),
            " for this puzzle",
        ),
        (centred(150, 50), " for this puzzle"),
    ] {
        feed("--puzzle -", puzzle.clone()).fails(1, &format!("no solution{reason}"));
        feed("--puzzle - --random -j3", puzzle.clone()).fails(1, "no solution");
        let count = feed("--puzzle - -c", puzzle);
        assert_eq!((count.code, count.stdout.as_str()), (Some(0), "0\n"));
        assert_eq!(count.stderr.contains(reason), reason.starts_with(':'));
    }
}

#[test]
fn prices_guide_the_search_alike_on_any_threads() {
    let puzzle = centred(120, 24);
    let first = feed("--puzzle - -l2 -f list -j1", puzzle.clone()).ok();
    assert_eq!(first.lines().flat_map(|line| valid(line, 120)).count() / 120, 2);
    let mut other = nqueens("--puzzle - -l2 -f list -j3");
    other.env("NQUEENS_SIMD", "portable");
    assert_eq!(finish(other, puzzle).ok(), first);
}

#[test]
fn millions_of_free_squares_stop_neither_the_search_nor_the_proof() {
    let tight = giving(10_007, (0..5003).map(|row| (row, (2 * row + 7) % 10_007)));
    assert_eq!(valid(feed("--puzzle - -l1 -f list", tight).ok().trim(), 10_007)[5002], 5);
    assert_eq!(feed("--puzzle - -c", centred(4500, 1500)).ok(), "0\n");
    run("100000 --queen a1 -c").fails(2, "too many free squares");
}

use crate::common::*;

const FORMATS: [&str; 8] =
    ["board", "classic", "list", "json", "leetcode", "algebraic", "fen", "svg"];

#[test]
fn any_format_converts_to_any_other() {
    for (from, to) in FORMATS[..7].iter().flat_map(|from| FORMATS.map(|to| (from, to))) {
        for board in ["6", "9 -l1"] {
            let [printed, expected] =
                [from, to].map(|format| run(&format!("{board} -f {format}")).ok());
            assert_eq!(feed(&format!("show -f {to}"), printed).ok(), expected, "{from} to {to}");
        }
    }
    assert_eq!(feed("show -f json --zero-based --last", "1 2 3 4\n2 4 1 3").ok(), "[1,3,0,2]\n");
}

#[test]
fn a_puzzle_is_shown_unsolved() {
    let drawn = "# # # # # #\n# . * . . #\n# . . . . #\n# . . . . #\n# x . . . #\n# # # # # #\n";
    for puzzle in [drawn, "n = 4 init = [[0, 1]] blocks = [[4, 1]]", ",Q,,\n,,,\n,,,\nx,,,\n"] {
        assert_eq!(feed("show", puzzle).ok(), drawn);
        for format in ["fen", "algebraic", "leetcode", "classic", "list"] {
            feed(&format!("show -f {format}"), puzzle).fails(2, "use --format board, or svg");
        }
        assert!(feed("show -f svg", puzzle).ok().contains(r##"x="1" y="0" fill="#d32f2f""##));
    }
    assert_eq!(run("show -n 4 --queen b4 --block a1").ok(), drawn);
    assert_eq!(feed("show --block 3,0 --zero-based", "1Q2/4/4/4").ok(), drawn);
    assert_eq!(feed("show -f list", run("4 --block a1 -l1").ok()).ok(), "2 4 1 3\n");
    assert_eq!(feed("show -f fen -n 8", "b4 d5").ok(), "8/8/8/3Q4/1Q6/8/8/8\n");
    assert_eq!(feed("show -f leetcode", "..\n..").ok(), "[[\"..\",\"..\"]]\n");
}

#[test]
fn a_wrong_board_is_shown_as_it_is_with_its_attacks() {
    assert_eq!(
        feed("show -f algebraic", "2 4 1 3\nQQ..\n....\n..Q.\n...Q").ok(),
        "b4 d3 a2 c1\na4 b4 c2 d1\n"
    );
    let marks = |board: &str| {
        let drawn = feed("show -f svg", board).ok();
        drawn
            .split("class=\"attacks\"")
            .nth(1)
            .map(|rest| rest.split("</g>").next().unwrap().to_owned())
    };
    let marked = marks("1 3 5 2 2").unwrap();
    assert!(marked.contains("M1.5 3.5L1.5 4.5") && !marked.contains(r#"cx="0.5""#), "{marked}");
    assert_eq!(marks("2 4 1 3"), None);
    assert_eq!(feed("show --color always", "2 4 1 1").ok().matches("48;5;196m").count(), 2);
}

#[test]
fn what_a_format_cannot_express_is_refused() {
    for (arguments, text, message) in [
        ("-f list", "QQ..\n....\n..Q.\n...Q", "row 1 has 2; use --format board"),
        ("-f algebraic", "4/4/4/4", "no queens"),
        ("", "2 4 1 9", "line 1: column 9 in row 4 is off"),
        ("", "(1,1) (1,1) (2,3)", "two queens stand on row 1 column 1"),
        ("-f fen", "(1,1) (99999999,2)", "up to size"),
        ("-f fen -n 200000", "a1", "up to size 100000, not 200000\n"),
        ("-f svg", "letting n = 201", "up to size 200"),
        ("", "letting n = 4 letting init = [[0, 1], [1, 3]", "line 1, column"),
        ("", ".X..\n...X\nX...\n..X.", "--input-format picture"),
        ("", "Dear diary", "no board"),
    ] {
        feed(&format!("show {arguments}"), text).fails(2, message);
    }
    assert_eq!(
        feed("show -f list --input-format picture", ".X..\n...X\nX...\n..X.").ok(),
        "2 4 1 3\n"
    );
    feed("show -f svg", run("11 -f list").ok()).fails(2, "1000 boards at most");
}

#[test]
fn wrong_shows_whatever_can_be_drawn_of_the_boards_that_are_no_solution() {
    let text = "[1, 3, 0, 2]\n[1, 3, 0, -1]\n[]\n[2, 0, 3, 1]\n[0, 0, 1, 2]\n[1, 3, 0, 9]\nFound 6 solutions\n";
    let shown = feed("show -n 4 --wrong -f fen", text);
    assert_eq!(shown.stdout, "1Q2/3Q/Q3/4\n4/4/4/4\nQ3/Q3/1Q2/2Q1\n1Q2/3Q/Q3/4\n");
    assert!(
        shown.stderr.contains("line 6: column 9 in row 3 is off a board of size 4"),
        "{shown:?}"
    );
    assert_eq!(feed("show --wrong --limit 1 -f json", text).ok(), "[2,4,1,null]\n");
    assert_eq!(feed("show --wrong --block b4 -f list", run("4").ok()).ok(), "2 4 1 3\n");
    assert_eq!(feed("show --wrong -q", run("6").ok()).ok(), "");
    assert_eq!(
        feed("show --limit 3 -f svg", run("11 -f list").ok()).ok(),
        run("11 -l3 -f svg").ok()
    );
}

#[test]
fn blocked_squares_survive_a_title_or_a_sheets_first_line() {
    for rows in [",Q,,\n,,,\n,,,\nx,,,\n", "x,,,\n,,,\n,,,\nx,,,\n"] {
        for first_line in ["Puzzle 3 for Monday", "sep=,", "Monday,,,"] {
            let titled = format!("{first_line}\n{rows}");
            assert_eq!(feed("show", &*titled).ok(), feed("show", rows).ok(), "{titled}");
            assert_eq!(feed("-c --puzzle -", &*titled), feed("-c --puzzle -", rows), "{titled}");
        }
    }
    for several in
        [run("6 --block a1 --block c3").ok(), run("generate 6 --clues blocks -l2 --seed 1").ok()]
    {
        assert_eq!(feed("show", &*several).ok(), several);
    }
}

#[test]
fn a_puzzle_may_be_pairs_from_a_sheet() {
    let expected = run("6 --queen 1,2 --queen 3,6").ok();
    for sheet in ["1;2\n3;6\n", "sep=;\r\n\"1\";\"2\"\r\n\"3\";\"6\"\r\n", "row;column\n1;2\n3;6\n"]
    {
        assert_eq!(feed("6 --puzzle -", sheet).ok(), expected, "{sheet}");
    }
    feed("6 --puzzle -", "1;2\n").fails(2, "write (1,2) for the square");
}

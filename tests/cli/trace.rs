use crate::common::*;

#[test]
fn size_8_takes_the_textbook_number_of_steps() {
    for (arguments, tests, placements) in
        [("--trace -l1", 876, 113), ("--trace --delay 5000", 15_720, 2056)]
    {
        let steps = run(arguments).ok();
        let count = |word| steps.lines().filter(|line| line.starts_with(word)).count();
        assert_eq!((count("place") + count("reject"), count("place")), (tests, placements));
    }
    assert!(run("--trace -l1").ok().ends_with("place 8 4\nsolution 1 5 8 6 3 7 2 4\n"));
}

#[test]
fn the_attacker_is_the_first_met_from_the_left() {
    let steps = run("4 --trace").ok();
    let expected = "place 1 1\nreject 2 1 attacked-by 1 1\nreject 2 2 attacked-by 1 1\nplace 2 3\nreject 3 1 attacked-by 1 1\n\
                    reject 3 2 attacked-by 2 3\nreject 3 3 attacked-by 1 1\nreject 3 4 attacked-by 2 3\nremove 2 3\nplace 2 4\n";
    assert!(steps.starts_with(expected), "{steps}");
    assert!(
        run("4 --trace --zero-based").ok().starts_with("place 0 0\nreject 1 0 attacked-by 0 0\n")
    );
}

#[test]
fn blocked_squares_and_those_that_a_given_queen_attacks_are_blocked() {
    let steps = run("4 --trace --queen 2,4 --block 1,1 -l1").ok();
    assert!(steps.starts_with("reject 1 1 blocked\nplace 1 2\nreject 2 1 blocked\nreject 2 2 blocked\nreject 2 3 blocked\nplace 2 4\n"), "{steps}");
    assert!(steps.ends_with("solution 2 4 1 3\n"));
    assert_eq!(run("3 --trace").code, Some(1));
}

#[test]
fn the_tree_has_a_numbered_board_for_each_queen_placed() {
    for (board, solutions, dead_ends) in [
        ("4", 2, 4),
        ("6", 4, 46),
        ("8 -l1", 1, 42),
        ("5 --queen 2,3 --block 1,1", 1, 0),
        ("3", 0, 3),
        ("4 --strategy forward-checking", 2, 4),
        ("3 --strategy fewest-first", 0, 3),
    ] {
        let [steps, tree] =
            ["", "-f svg"].map(|format| run(&format!("{board} --trace -q {format}")));
        let nodes = 1 + steps.stdout.matches("place").count();
        let count = |text: &str| tree.stdout.matches(text).count();
        assert_eq!(
            (tree.code, count("\"#board\""), count(": solution<"), count(": dead end<")),
            (steps.code, nodes, solutions, dead_ends),
            "{board}"
        );
        assert!((1..=nodes).all(|number| count(&format!("<title>{number}<"))
            + count(&format!("<title>{number}:"))
            == 1));
    }
    // The root shows what the given queen takes: its row, its column and three diagonal squares.
    let tree = run("4 --queen 1,2 --trace -f svg --strategy fewest-first").ok();
    let pruned = tree.split(r#"class="pruned""#).nth(1).unwrap().split("/>").next().unwrap();
    assert_eq!(pruned.matches('M').count(), 3 + 3 + 3);
    run("30 --trace -f svg").fails(2, "use a smaller size");
    run("4 --trace -f list").fails(2, "only svg");
}

#[test]
fn a_large_tree_is_folded_to_fit_a_slide_and_loses_no_count() {
    for strategy in ["textbook", "forward-checking", "fewest-first"] {
        for board in ["7", "8", "8 -l16", "10"] {
            let job = format!("{board} --trace --strategy {strategy}");
            let (steps, tree) = (run(&job).ok(), run(&format!("{job} -f svg")).ok());
            let (mut nodes, mut solutions) = (0, 0);
            for title in tree.split("<title>").skip(2).map(|rest| rest.split('<').next().unwrap()) {
                let figures: Vec<usize> =
                    title.split([' ', ':', ',']).flat_map(str::parse).collect();
                assert_eq!(figures[0], nodes + 1);
                nodes += 1 + figures.get(1).unwrap_or(&0);
                solutions +=
                    figures.get(2).copied().unwrap_or(title.ends_with(": solution").into());
            }
            assert_eq!(
                [nodes - 1, solutions],
                ["place", "solution"].map(|word| steps.matches(word).count()),
                "{job}"
            );
            let pixels = |side: &str| {
                tree.split(side).nth(1).unwrap().split('"').next().unwrap().parse::<u32>().unwrap()
            };
            assert!(pixels("width=\"") < 2400 && pixels("height=\"") < 2400, "{job}");
        }
    }
}

#[test]
fn stats_show_the_grids_effort_in_each_row() {
    let table = |arguments: &str| -> Vec<Vec<String>> {
        let stats = run(&format!("{arguments} --stats")).stderr;
        stats
            .lines()
            .skip_while(|line| !line.starts_with("row"))
            .skip(1)
            .map(|line| line.split_whitespace().map(String::from).collect())
            .collect()
    };
    let whole = table("8");
    assert!(
        whole
            .iter()
            .map(|row| &row[2])
            .eq(["8", "42", "140", "344", "568", "550", "312", "92", "2056"])
    );
    assert_eq!(whole[8], ["all", "15720", "2056", "644"]);
    assert_eq!([table("8 -c"), table("8 --trace")], [whole.clone(), whole]);
    assert_eq!(table("8 -l1")[8], ["all", "876", "113", "42"]);
    assert!(table("9").is_empty());
}

#[test]
fn calls_are_indented_among_the_lines_of_the_plain_trace() {
    let start = "call 1\n  place 1 1\n  call 2\n    reject 2 1 attacked-by 1 1\n    reject 2 2 attacked-by 1 1\n    place 2 3\n    call 3\n";
    assert!(run("4 --calls").ok().starts_with(start));
    assert_eq!(
        run("1 --calls --zero-based").ok(),
        "call 0\n  place 0 0\n  call 1\n    solution 0\n  return 1\n  remove 0 0\nreturn 0\n"
    );
    for strategy in ["textbook", "forward-checking", "fewest-first"] {
        for (board, size) in
            [("6", 6), ("3", 3), ("5 --queen 2,3 --block 1,1", 5), ("2 --block 2,1 --block 2,2", 2)]
        {
            let job = format!("{board} --strategy {strategy} -q");
            let (mut stack, mut plain, mut calls) = (Vec::new(), String::new(), 0);
            for line in run(&format!("{job} --calls")).stdout.lines() {
                let text = line.trim_start();
                let words: Vec<&str> = text.split(' ').collect();
                let number: usize = words[1].parse().unwrap();
                if words[0] == "return" {
                    assert_eq!(stack.pop(), Some(number), "{job}");
                }
                assert_eq!(line.len() - text.len(), 2 * stack.len(), "{job}: {line}");
                match words[0] {
                    "call" => (_, calls) = (stack.push(number), calls + 1),
                    "place" | "remove" | "reject" => {
                        assert_eq!(stack.last(), Some(&number), "{job}")
                    }
                    "solution" => assert_eq!(stack.last(), Some(&(size + 1)), "{job}"),
                    _ => {}
                }
                if !["call", "return"].contains(&words[0]) {
                    plain += &format!("{text}\n");
                }
            }
            assert_eq!((stack.len(), calls), (0, 1 + plain.matches("place").count()), "{job}");
            assert_eq!(plain, run(&format!("{job} --trace")).stdout, "{job}");
        }
    }
    run("4 --calls --strategy min-conflicts").fails(2, "no recursive calls");
}

#[test]
fn depth_cuts_the_tree_and_the_legend_explains_what_is_left() {
    for (depth, boards) in [(0, 1), (1, 9), (2, 51), (3, 191)] {
        let tree = run(&format!("8 --trace -f svg --depth {depth}")).ok();
        let titles = tree.split("<title>").skip(2).map(|rest| rest.split('<').next().unwrap());
        let figures: Vec<Vec<u32>> = titles
            .map(|title| title.split([' ', ':', ',']).flat_map(str::parse).collect())
            .collect();
        let sum =
            |index: usize| figures.iter().filter_map(|figures| figures.get(index)).sum::<u32>();
        assert_eq!((figures.len() as u32, boards + sum(1), sum(2)), (boards, 2057, 92));
        assert!(tree.contains("not drawn") && tree.contains("“2: 1,1”") == (depth > 0));
    }
    let [textbook, pruning] = ["textbook", "forward-checking"]
        .map(|it| run(&format!("4 --trace -f svg --strategy {it}")).ok());
    assert!(
        textbook.contains("rejected") && !textbook.contains("prune") && pruning.contains("pruned")
    );
    run("8 --trace -f svg --depth 8").fails(2, "smaller --depth");
    run("8 --trace --depth 2").fails(2, "--trace -f svg");
}

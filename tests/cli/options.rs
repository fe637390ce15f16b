use crate::common::*;

#[test]
fn bad_arguments_get_one_message_that_says_what_to_type() {
    for (arguments, fix) in [
        ("0", "from 1 to 100000000"),
        ("-5", "from 1 to"),
        ("--size -5", "from 1 to"),
        ("abc", "whole number"),
        ("1e9 -f list", "from 1 to"),
        ("8 --size 9", "cannot be used with"),
        ("--count --size 99", "up to size 30"),
        ("4..31 -c", "up to size 30"),
        ("9..4 -c", "use 4..9"),
        ("4..8", "add --count"),
        ("-c -f list", "leave one"),
        ("-u --random", "leave one"),
        ("-u --queen a1", "leave one"),
        ("33 -u -l1", "up to size 32"),
        ("33 --engine bits", "up to size 32"),
        ("--engine halves", "--count"),
        ("--engine parity -c --queen a1", "only empty boards"),
        ("--reference --engine halves", "checks the parity engine"),
        ("--plan parity-1", "--count"),
        ("-c --plan parity-4", "parity-3"),
        ("28 --part 1/2 --plan parity-2", "for sizes 29 to 30, not 28"),
        ("28..30 -c --plan parity-2", "for sizes 29 to 30, not 28"),
        ("31 -c -l 3 --plan parity-1", "for sizes 1 to 30, not 31"),
        ("-c --plan halves-1 --engine parity", "another engine"),
        ("--plan halves-1 --reference", "another engine"),
        ("-c --plan halves-1 --queen a1", "only empty boards"),
        ("31 --reference -l 3", "--reference goes up to size 30"),
        ("8 --queen b4 d5", "write --queen d5"),
        ("--block=1,1 2,2", "write --block 2,2"),
        ("8 9", "give one size"),
        ("-c verify", "a subcommand comes first"),
        ("8 merge", "a subcommand comes first"),
        ("33 --strategy fewest-first", "--strategy goes up to size 32"),
        ("--strategy min-conflicts -c", "finds only one solution"),
        ("--strategy min-conflicts -l2", "finds only one solution"),
        ("--strategy textbook --seed 1", "min-conflicts"),
        ("compare 4..33", "up to size 32"),
        ("2001", "--format list"),
        ("201 -f svg -l1", "up to size 200"),
        ("-l 0", "from 1 to"),
        ("-j 1025", "to 1024"),
        ("--part 3/2", "from 1 to 2"),
        ("--part 1/10000001", "to 10000000"),
        ("--part 1/2 -l 3", "leave one"),
        ("--seed 1", "--random"),
        ("--queen i1", "off a board"),
        ("--queen 0,1", "from 1 to 8"),
        ("--queen 1", "like b4"),
        ("1001 --block a1", "1000 at most"),
        ("100001 --queen a1 -f list", "100000 at most"),
        ("verify --all", "--size or --puzzle"),
        ("verify --all -n 17", "up to size 16"),
        ("verify -u", "add --all"),
        ("verify --puzzle -", "only once"),
    ] {
        let outcome = run(arguments);
        assert_eq!(outcome.stderr.matches("error:").count(), 1, "{arguments}: {outcome:?}");
        outcome.fails(2, fix);
    }
}

#[test]
fn every_pair_of_options_works_or_is_refused_with_a_reason() {
    const OPTIONS: [&str; 38] = [
        "--count",
        "--unique",
        "--limit 2",
        "--random",
        "--seed 1",
        "--strategy fewest-first",
        "--strategy min-conflicts",
        "--queen 2,3",
        "--block 1,1",
        "--puzzle puzzle",
        "--diagonals 0",
        "--format list",
        "--format csv",
        "--format svg",
        "--zero-based",
        "--color always",
        "--trace",
        "--calls",
        "--depth 1",
        "--paused",
        "--delay 0",
        "--stats",
        "--progress always",
        "--quiet",
        "--threads 3",
        "--engine grid",
        "--engine bits",
        "--engine halves",
        "--engine parity",
        "--plan halves-1",
        "--plan parity-1",
        "--reference",
        "--memory 1G",
        "--checkpoint saved",
        "--checkpoint-every 1",
        "--part 1/2",
        "--estimate",
        "--size 7..8",
    ];
    let name = |option: &'static str| option.split(' ').next().unwrap();
    let offered: Vec<String> = run("--help")
        .ok()
        .split([' ', ',', '\n', ';'])
        .filter(|word| word.starts_with("--"))
        .map(String::from)
        .collect();
    let elsewhere = ["--help", "--version", "--all"];
    assert!(
        offered
            .iter()
            .all(|flag| OPTIONS.map(name).contains(&flag.as_str())
                || elsewhere.contains(&flag.as_str())),
        "{offered:?}"
    );

    for (place, first) in OPTIONS.into_iter().enumerate() {
        for second in
            OPTIONS.into_iter().skip(place + 1).filter(|&second| name(second) != name(first))
        {
            let folder = tempfile::tempdir().unwrap();
            std::fs::write(folder.path().join("puzzle"), "n = 8\ndiags = [[0, 1]]").unwrap();
            let pair = format!("{first} {second}");
            let outcome = run_in(&folder, &pair);
            if outcome.code == Some(2) {
                let is_named =
                    [first, second].iter().any(|option| outcome.stderr.contains(name(option)))
                        || ["range", "tree"].iter().any(|word| outcome.stderr.contains(word));
                assert!(is_named && outcome.stdout.is_empty(), "{pair}: {outcome:?}");
                outcome.fails(2, "; ");
            } else {
                assert!(
                    outcome.code == Some(0) && !outcome.stdout.is_empty(),
                    "{pair}: {outcome:?}"
                );
                assert_eq!(
                    !outcome.stderr.is_empty(),
                    pair.contains("--stats") && !pair.contains("--quiet"),
                    "{pair}: {outcome:?}"
                );
            }
        }
    }
}

#[test]
fn help_completions_and_the_man_page_share_one_definition() {
    assert!(run("--help").ok().starts_with("Examples:"));
    assert_eq!(run("--version").ok(), format!("nqueens {}\n", env!("CARGO_PKG_VERSION")));
    assert!(
        run("man")
            .ok()
            .starts_with(concat!(".TH NQUEENS 1 \"\" \"nqueens ", env!("CARGO_PKG_VERSION")))
    );
    let page = run("man").ok().replace("\\-", "-");
    assert_eq!(page.matches("Print help").count(), 1);
    assert!(page.contains(r"[\fB--size\fR \fIN\fR]") && page.contains(r"[\fB--draws\fR \fIK\fR]"));
    for heading in ["DESCRIPTION", "FORMATS", "PUZZLES", "STRATEGIES", "\"TRACE KEYS\""] {
        assert!(page.contains(&format!(".SH {heading}\n")), "{heading}");
    }
    for flag in ["--format", "--strategy"] {
        let refusal = run(&format!("{flag} none")).stderr;
        let names = refusal.split("possible values: ").nth(1).unwrap().split(']').next().unwrap();
        names.split(", ").for_each(|name| assert!(page.contains(&format!("\n{name}  ")), "{name}"));
    }
    for text in ["completions bash", "completions zsh", "completions fish", "man"] {
        let text = run(text).ok().replace("\\-", "-");
        assert!(
            ["checkpoint-every", "input-format", "missing", "leetcode"]
                .iter()
                .all(|word| text.contains(word))
        );
    }
}

#[test]
fn an_option_without_its_dashes_or_with_a_typo_gets_a_tip_that_helps() {
    for arguments in ["count 8", "8 count", "count"] {
        run(arguments).fails(2, "write --count");
    }
    for arguments in ["--xyz", "verify --xyz"] {
        let refusal = run(arguments);
        assert!(refusal.code == Some(2) && !refusal.stderr.contains("-- --"), "{refusal:?}");
    }
    run("--cuont").fails(2, "'--count'");
}

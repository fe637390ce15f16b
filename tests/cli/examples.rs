use crate::common::*;

#[test]
fn the_examples_in_the_docs_print_what_they_show() {
    run_examples("README.md");
    for page in ["usage", "verify", "backtracking", "checkpoints", "clusters", "setting"] {
        run_examples(&format!("docs/{page}.md"));
    }
    let record = blocks("docs/record-format.md", "json").concat();
    let counted = run("14 --part 2/40").ok();
    assert_eq!(feed("merge --missing", record + &counted).ok(), "1,3-40\n");
}

#[test]
#[ignore = "needs jq and Python"]
fn the_recipes_print_what_they_show() {
    run_examples("docs/recipes.md");
}

/// In a `console` block, `$ ` starts a command, `> ` goes on with it, and the lines after it are all
/// that it prints.
fn run_examples(page: &str) {
    let folder = tempfile::tempdir().unwrap();
    let examples = format!("\n{}", blocks(page, "console").concat()).replace("\n> ", "\r");
    assert!(examples.contains("\n$ "), "{page} has no examples");
    for example in examples.split("\n$ ").skip(1) {
        let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
        let printed = shell(&folder, &format!("exec 2>&1; {}", command.replace('\r', "\n"))).stdout;
        assert_eq!(printed.trim_end(), shown.trim_end(), "{page}: {command}");
    }
}

#[test]
fn the_pictures_in_the_docs_are_what_their_commands_draw() {
    for (command, picture) in [
        ("8 --unique", include_str!("../../docs/eight-queens.svg")),
        ("4 --trace", include_str!("../../docs/tree-4.svg")),
        (
            "6 --trace --limit 1 --strategy forward-checking",
            include_str!("../../docs/pruning-6.svg"),
        ),
        ("8 --trace --strategy min-conflicts --seed 1", include_str!("../../docs/repair-8.svg")),
        ("compare 4..20 --limit 1", include_str!("../../docs/compare.svg")),
    ] {
        assert!(run(&format!("{command} -f svg")).ok() == picture, "{command}");
    }
}

#[test]
fn the_students_page_quotes_the_real_code() {
    let code = concat!(
        include_str!("../../src/backtrack.rs"),
        include_str!("../../src/engine/grid/forward_checking.rs"),
        include_str!("../../src/engine/grid/fewest_first.rs"),
    );
    let unindented = |text: &str| text.lines().map(str::trim).collect::<Vec<_>>().join("\n");
    let quotes = blocks("docs/backtracking.md", "rust");
    assert!(!quotes.is_empty());
    quotes
        .iter()
        .for_each(|quote| assert!(unindented(code).contains(&unindented(quote)), "{quote}"));
}

use crate::common::*;

/// In a `console` block, `$ ` starts a command, and the lines after it are all that it prints.
#[test]
fn the_examples_in_the_docs_print_what_they_show() {
    for page in [
        "README.md",
        "docs/usage.md",
        "docs/verify.md",
        "docs/backtracking.md",
        "docs/checkpoints.md",
    ] {
        let (folder, examples) =
            (tempfile::tempdir().unwrap(), format!("\n{}", blocks(page, "console").concat()));
        assert!(examples.contains("\n$ "), "{page} has no examples");
        for example in examples.split("\n$ ").skip(1) {
            let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
            assert_eq!(
                shell(&folder, &format!("exec 2>&1; {command}")).stdout.trim_end(),
                shown.trim_end(),
                "{page}: {command}"
            );
        }
    }
}

#[test]
fn the_picture_in_the_readme_is_what_its_command_draws() {
    assert_eq!(run("8 --unique -f svg").ok(), include_str!("../../docs/eight-queens.svg"));
}

#[test]
fn the_students_page_quotes_the_real_code() {
    let code = include_str!("../../src/engine/grid/backtrack.rs");
    let unindented = |text: &str| text.lines().map(str::trim).collect::<Vec<_>>().join("\n");
    let quotes = blocks("docs/backtracking.md", "rust");
    assert!(!quotes.is_empty());
    quotes
        .iter()
        .for_each(|quote| assert!(unindented(code).contains(&unindented(quote)), "{quote}"));
}

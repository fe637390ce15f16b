//! Holds the source to the rules of docs/architecture.md.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

/// Each row may use only the rows below it.
const LAYERS: [&[&str]; 9] = [
    &["cli"],
    &["commands"],
    &["display"],
    &["verify", "setting"],
    &["runner"],
    &["job"],
    &["engine", "read"],
    &["backtrack", "console"],
    &["board", "simd", "runtime"],
];

/// The code of each file, by its path under `src`, without tests and comments.
fn sources() -> BTreeMap<PathBuf, String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut sources = BTreeMap::new();
    let mut paths = vec![root.clone()];
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            paths.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else if !["main.rs", "testing.rs", "tests.rs"].iter().any(|name| path.ends_with(name)) {
            let text = fs::read_to_string(&path).unwrap();
            let lines = text.lines().take_while(|line| *line != "mod tests {");
            let code: Vec<&str> = lines.filter(|line| !line.trim().starts_with("//")).collect();
            sources.insert(path.strip_prefix(&root).unwrap().with_extension(""), code.join("\n"));
        }
    }
    sources
}

/// The names that follow `prefix`, one by one or in braces.
fn names_after<'a>(code: &'a str, prefix: &'a str) -> impl Iterator<Item = &'a str> {
    let name = |text: &'a str| text.trim().split(|c: char| !c.is_alphanumeric() && c != '_').next();
    code.split(prefix).skip(1).flat_map(move |rest| match rest.strip_prefix('{') {
        Some(list) => list.split(';').next().unwrap().split(',').filter_map(name).collect(),
        None => Vec::from_iter(name(rest)),
    })
}

#[test]
fn imports_run_downwards_and_nothing_in_engine_uses_another_engine() {
    let layer = |name: &str| LAYERS.iter().position(|row| row.contains(&name)).expect(name);
    let sources = sources();
    let is_engine = |name: &str| sources.contains_key(&Path::new("engine").join(name).join("mod"));
    for (path, code) in &sources {
        let folders: Vec<&str> = path.iter().map(|name| name.to_str().unwrap()).collect();
        for used in names_after(code, "crate::").filter(|&used| used != folders[0]) {
            assert!(layer(used) > layer(folders[0]), "{path:?} uses {used}");
        }
        if folders[0] == "engine" {
            // A file that the engines share, such as `mod.rs`, is no engine, and so may use none.
            let mut used = ["engine::", "super::", "self::", "use "]
                .into_iter()
                .flat_map(|it| names_after(code, it));
            assert!(used.all(|name| name == folders[1] || !is_engine(name)), "{path:?}");
        }
    }
}

#[test]
fn no_files_of_one_folder_use_each_other() {
    // A `mod.rs` stands for its folder, among that folder's neighbours.
    let place =
        |path: PathBuf| if path.ends_with("mod") { path.parent().unwrap().into() } else { path };
    let mut sources: BTreeMap<PathBuf, String> =
        sources().into_iter().map(|(path, code)| (place(path), code)).collect();
    while !sources.is_empty() {
        let uses_none = |(path, code): &(&PathBuf, &String)| {
            names_after(code, "super::")
                .all(|name| !sources.contains_key(&path.with_file_name(name)))
        };
        let leaf = sources.iter().find(uses_none).map(|(path, _)| path.clone());
        sources.remove(&leaf.unwrap_or_else(|| panic!("a cycle among {:?}", sources.keys())));
    }
}

#[test]
fn the_readers_cannot_tell_whether_a_board_is_a_solution() {
    for (path, code) in sources().iter().filter(|(path, _)| path.starts_with("read")) {
        let checks = ["attack", "Attack", "Diagonals::", "contradiction", "allows", "Puzzle::new"];
        assert!(!checks.iter().any(|name| code.contains(name)), "{path:?}");
    }
}

#[test]
fn only_main_ends_the_process() {
    let ends_process = |code: &str| ["exit(", "abort("].iter().any(|call| code.contains(call));
    assert!(ends_process(include_str!("../src/main.rs")), "this test no longer knows the call");
    for (path, code) in sources() {
        assert!(!ends_process(&code), "{path:?}");
    }
}

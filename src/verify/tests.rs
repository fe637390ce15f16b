//! The promises of `verify`, over many ways in which people print a board.

use super::{Coverage, Grade, Judge};
use crate::board::{Puzzle, push_file_name};
use crate::read::solutions::{self, Hints, Item};
use crate::read::text::Lines;
use crate::simd::VectorPath;
use crate::testing::{random_solution, runner};
use fastrand::Rng;
use std::io::Cursor;
use std::ops::ControlFlow::Continue;

/// A way to print a board, as four templates: the text before the rows, each row, the text between
/// rows, and the text after them.
///
/// `K` is the board's number. `R` and `C` are a queen's row and column, and `F` and `V` its file
/// and rank. `<q|e|d>` is a row of cells, with the symbols for a queen and an empty square, and the
/// divider. `%` is a row of FEN.
type Way = [&'static str; 4];

#[rustfmt::skip]
const WAYS: &[Way] = &[
    ["", "C", " ", "\n"], ["[", "C", ", ", "]\n"], ["", "C", "-", "\n"], ["\"", "C", "\";\"", "\"\n"],
    ["| ", "C", " | ", " |\n"], ["K,", "C", ",", "\n"], ["K ", "C", " ", "\n"], ["#K (", "C", " ", ")\n"],
    ["", "C", "\n", "\n\n"], ["", "C", "", "\n"], ["", "C", "\t", "\t\n"], ["Solution K:\n", "C", " ", "\n"],
    ["Solution K: ", "C", " ", " (0.5 s)\n"], ["found a board ", "C", " ", " at last\n"],
    ["2026-01-02 10:15:30 [", "np.int64(C)", ", ", "]\n"], ["[\n", "  C", ",\n", "\n]\n"],
    ["letting q be [", "C", ", ", "; int(1..8)]\n"], ["{\"id\": K, \"solution\": [", "C", ",", "]}\n"],
    ["", "(R, C)", "", "\n"], ["{", "R: C", ", ", "}\n"], ["[", "R/C", ",", "]\n"], ["", "R,C", " ", "\n"],
    ["Answer: K\n", "queen(R,C)", " ", "\n"], ["Answer: K\n", "queen(R,C)", "\n", "\n"], ["", "R C", "\n", "\n"],
    ["", "x[R] = C", ", ", "\n"], ["", "row R has its queen in column C", "\n", "\n\n"],
    ["", "FV", " ", "\n"], ["K. ", "FV", "", "\n"], ["", "FV", "\n", "\n\n"], ["", "%", "/", "\n"],
    ["{\"id\": K, \"queens\": [", "{\"row\": R, \"col\": C}", ", ", "], \"ms\": [120, 450, 7.5]}\n"],
    ["[{\n\"board\": [\n", "\"<Q|.|>\"", ",\n", "]}]\n"], ["{\"board\": \"", "<♛|·| >", "\\n", "\"}\n"],
    ["", "<Q|.| >", "\n", "\n"], ["--- K ---\n", "<●|□|>", "\n", "\n"], ["", "<O|-|\t>", "\n\n", "\n\n"],
    ["", "<1|0| >", "\n", "\n\n"], ["", "<7|0| >", "\n", "\n\n"], ["", "<1|0| >", " ", "\n"], ["", "<1|0|>", "\n", "\n\n"],
    ["", "<Q||,>", "\n", "\n"], ["[", "[<True|False|, >]", ", ", "]\n"], ["", "<[Q]|[ ]|>", "\n", "\n"],
    ["", "<Q|[]| >", "\n", "\n"], ["+---+---+\n", "R| <X| | ! > |", "\n+---+---+\n", "\n"],
    ["", "<Q|.|>", "/", "\n"], ["", "row R: <Q|_| >", "\n", "\n"], ["Board K\n", "<X|_| >", "\n", "\n\n"],
    ["", "<Q|#| >", "\n", "\n\n"], ["--------\n", "<Q|-|>", "\n", "\n"], ["=== #K ===\n", "C", " ", "\n"],
    ["#\t#\t#\n", "#\t<*| |\t>\t#\t", "\n", "\n#\t#\t#\n"],
];

const PROMPTS: [&str; 5] = ["", "", "Size? ", "Enter the number of queens: ", "N = 8\n"];
const NOISE: [&str; 12] = [
    "",
    "",
    "",
    "\n",
    "Searching...\n",
    "Time: 0.004 s\n",
    "Total solutions: 14200\n",
    "Elapsed 1234 ms, 1,234,567 nodes\n",
    "Finished at 2026-01-02 10:15:30\n",
    "// made by hand\n",
    "==========================================\n",
    "Checked an 8 x 8 grid\n",
];

/// The row and the column of each queen as they are printed. The column is `None` if it is unset.
type TestBoard = Vec<(i64, Option<i64>)>;

fn write(
    [before, row, between, after]: Way,
    number: usize,
    board: &TestBoard,
    size: i64,
    base: i64,
) -> String {
    let name = |&(place, column): &(i64, Option<i64>)| {
        let mut file = Vec::new();
        push_file_name(column.map_or(0, |column| column + 1) as u64, &mut file);
        let unset = if before.starts_with("{\"") { "null" } else { "None" };
        let column = column.map_or(unset.into(), |column| (column + base).to_string());
        let numbered = row.replace('R', &(place + base).to_string()).replace('C', &column);
        numbered.replace("FV", &format!("{}{}", String::from_utf8_lossy(&file), size - place))
    };
    let drawn = |place: i64| {
        let columns: Vec<i64> =
            board.iter().filter(|queen| queen.0 == place).flat_map(|queen| queen.1).collect();
        let cells = |marks: &[&str]| {
            let cell = |column| marks[usize::from(!columns.contains(&column))];
            (0..size).map(cell).collect::<Vec<_>>().join(&marks[2].replace('!', "|"))
        };
        let Some((start, rest)) = row.split_once('<') else {
            let free = |cells: &str| {
                if cells.is_empty() { String::new() } else { cells.len().to_string() }
            };
            return cells(&["Q", ".", ""]).split('Q').map(free).collect::<Vec<_>>().join("Q");
        };
        let (marks, end) = rest.split_once('>').unwrap();
        let start = start.replace('R', &(place + base).to_string());
        [&start, &cells(&marks.split('|').collect::<Vec<_>>()), end].concat()
    };
    let rows: Vec<String> = if is_drawn(row) {
        (0..size).map(drawn).collect()
    } else {
        board.iter().map(name).collect()
    };
    [&before.replace('K', &number.to_string()), &rows.join(between), after].concat()
}

fn is_drawn(row: &str) -> bool {
    row.contains(['<', '%'])
}

/// A file of right boards.
struct TestFile {
    way: Way,
    size: usize,
    base: i64,
    boards: Vec<TestBoard>,
    /// The other text before each board, and after the last.
    noise: Vec<String>,
    given_size: Option<usize>,
}

impl TestFile {
    fn new(seed: u64) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let way = WAYS[seed as usize % WAYS.len()];
        let size = match rng.u8(..20) {
            _ if way[1..3] == ["C", ""] => rng.usize(4..=9),
            0 if seed < 250 || !is_drawn(way[1]) => rng.usize(990..1100),
            0..3 => rng.usize(14..120),
            _ => rng.usize(4..14),
        };
        let board = |_| {
            (0..)
                .zip(random_solution(size, rng.u64(..)))
                .map(|(row, column)| (row, Some(column.into())))
                .collect()
        };
        let boards: Vec<TestBoard> =
            (0..if size > 900 { 2 } else { 2 + seed as usize / 7 % 3 }).map(board).collect();
        // The same noise may follow each board, except in a table.
        let is_table = ["K,", "K "].contains(&way[0]);
        let between = if is_table { "" } else { rng.choice(NOISE).unwrap() };
        let mut noise = vec![between.to_owned(); boards.len() + 1];
        noise[0] = [rng.choice(NOISE), rng.choice(PROMPTS)].map(Option::unwrap).concat();
        noise[boards.len()] += rng.choice(NOISE).unwrap();
        // A prompt on the same line can't be told from the first cell of a column, a table or a
        // sheet.
        if way[0].is_empty() && way[2].contains('\n') && !way[1].contains("| >")
            || way[0].starts_with('K')
        {
            noise[0] += "\n";
        }
        Self {
            way,
            size,
            base: rng.i64(0..2),
            boards,
            noise,
            given_size: rng.bool().then_some(size),
        }
    }

    fn texts(&self) -> Vec<String> {
        let write = |(number, board)| write(self.way, number, board, self.size as i64, self.base);
        (1..).zip(&self.boards).map(write).collect()
    }

    fn join(&self, texts: &[String]) -> String {
        let texts = texts.iter().map(String::as_str).chain([""]);
        self.noise.iter().zip(texts).flat_map(|(noise, text)| [noise, text]).collect()
    }

    fn hints(&self) -> Hints {
        Hints { size: self.given_size, ..Hints::default() }
    }

    /// The verdict on some text, and the number of right boards in it.
    fn grade(&self, text: &str) -> (Grade, u64) {
        let (puzzle, hints) = (self.given_size.map(Puzzle::empty), self.hints());
        let judge = Judge {
            puzzle,
            coverage: Coverage::Any,
            hints,
            only_last: false,
            always_counts_missing: false,
        };
        let verdict = judge.judge(lines(text), &runner(1, VectorPath::PORTABLE));
        verdict.map_or((Grade::Unreadable, 0), |verdict| (verdict.grade(), verdict.right))
    }

    /// The line and the size of each board that the reader finds, or `None` for a line that is
    /// unreadable.
    fn shapes(&self) -> Vec<Option<(u64, usize)>> {
        let mut shapes = Vec::new();
        solutions::read(lines(&self.join(&self.texts())), &self.hints(), &mut |item| {
            match item {
                Item::Board(claim) => shapes.push(Some((claim.place.line, claim.size))),
                Item::Unreadable(_) => shapes.push(None),
                Item::Total(_) => {}
            }
            Continue(())
        })
        .unwrap();
        shapes
    }

    /// Moves a random queen of one board along its row.
    fn move_queen(&mut self, board: usize, rng: &mut Rng) {
        let size = self.size as i64;
        let (_, column) = &mut self.boards[board][rng.usize(..self.size)];
        *column = column.map(|column| (column + rng.i64(1..size)) % size);
    }

    /// The text of each board, after one board has been spoilt in one of seven ways. It is `None`
    /// if that kind of damage would leave no trace.
    fn spoilt(&mut self, kind: u8, rng: &mut Rng) -> Option<Vec<String>> {
        let (place, queen) = (rng.usize(..self.boards.len()), rng.usize(..self.size));
        let [before, row, between, _] = self.way;
        let (size, board) = (self.size as i64, &mut self.boards[place]);
        match kind {
            0 => self.move_queen(place, rng),
            1 => drop(board.remove(queen)),
            2 => board.insert(queen, (queen as i64, board[(queen + 1) % self.size].1)),
            3 => board[queen].1 = None,
            4 => board[queen].1 = Some(rng.choice([-1, size, size + 1]).unwrap()),
            5 if is_drawn(row)
                || before.len() > 2 && !before.starts_with("| ")
                || before.contains(['[', '{']) =>
            {
                board.clear()
            }
            // Bare digits that are cut any shorter are a count.
            6 if row == "C" && between.is_empty() => return None,
            6 if !is_drawn(row) => board.truncate(queen.max(2)),
            6 => {
                // Half of a row is cut off.
                let mut texts = self.texts();
                let rows: Vec<usize> =
                    texts[place].match_indices(between).map(|(at, _)| at).collect();
                let end = rows[rows.len() / 2];
                let start = texts[place][..end].char_indices().nth_back(2)?.0;
                texts[place].replace_range(start..end, "");
                return Some(texts).filter(|_| !row.contains("| ! "));
            }
            _ => return None,
        }
        Some(self.texts())
    }
}

fn lines(text: &str) -> Lines {
    Lines::new(Cursor::new(text.to_owned()))
}

const SAMPLES: u64 = 1500;

#[test]
fn no_right_file_is_wrong_and_nearly_all_are_ok() {
    let mut unreadable = Vec::new();
    for seed in 0..SAMPLES {
        let sample = TestFile::new(seed);
        let text = sample.join(&sample.texts());
        match sample.grade(&text) {
            (Grade::Unreadable, _) => unreadable.push(format!("{seed}: {text:.200}")),
            graded => {
                assert_eq!(graded, (Grade::Ok, sample.boards.len() as u64), "{seed}: {text:.900}")
            }
        }
    }
    assert!(unreadable.len() as u64 <= SAMPLES / 100, "{}", unreadable.join("\n"));
}

#[test]
fn no_spoilt_file_is_ok() {
    for (seed, kind) in (0..SAMPLES).flat_map(|seed| (0..7).map(move |kind| (seed, kind))) {
        let mut sample = TestFile::new(seed);
        if sample.size > 900 && u64::from(kind) != seed % 7 {
            continue;
        }
        let Some(texts) = sample.spoilt(kind, &mut Rng::with_seed(seed)) else { continue };
        let text = sample.join(&texts);
        assert_ne!(sample.grade(&text).0, Grade::Ok, "{seed}, {kind}: {text:.900}");
    }
}

#[test]
fn moving_a_queen_changes_nothing_about_how_a_file_is_read() {
    for seed in 0..SAMPLES {
        let (mut sample, rng) = (TestFile::new(seed), &mut Rng::with_seed(seed));
        let shapes = sample.shapes();
        sample.move_queen(rng.usize(..sample.boards.len()), rng);
        assert_eq!(sample.shapes(), shapes, "{seed}: {:.900}", sample.join(&sample.texts()));
    }
}

/// A mistake that students make in a backtracking program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Bug {
    /// The search stops a row early, and the last row keeps its first value.
    StopsEarly,
    /// The search stops a row early, in a program that appends each queen to a list.
    StopsEarlyWithShortList,
    /// The board is stored without a copy, so all are printed as the search left the one board.
    NoCopyOfUnsetBoard,
    NoCopyOfZeroedBoard,
    NoCopyOfList,
    NoCopyOfLastSolution,
    NoUndo,
    NoColumnCheck,
    NoRisingCheck,
    NoFallingCheck,
    NoDiagonalCheck,
    SkipsLastColumnOfFirstRow,
    ReturnsAtFirstSolution,
    CountsFromOne,
}

/// A small backtracking program with one bug.
struct Student {
    bug: Bug,
    size: i64,
    columns: Vec<i64>,
    /// The queens that a square is tested against.
    marked: Vec<(i64, i64)>,
    found: Vec<Vec<i64>>,
}

impl Student {
    fn search(&mut self, row: i64) {
        let stops_early = matches!(self.bug, Bug::StopsEarly | Bug::StopsEarlyWithShortList);
        if row == self.size - i64::from(stops_early) {
            return self.found.push(self.columns.clone());
        }
        let skips_last = self.bug == Bug::SkipsLastColumnOfFirstRow && row == 0;
        for column in 0..self.size - i64::from(skips_last) {
            if self.marked.iter().any(|&queen| self.sees_attack(queen, (row, column))) {
                continue;
            }
            self.columns.push(column);
            self.marked.push((row, column));
            self.search(row + 1);
            self.columns.pop();
            if self.bug != Bug::NoUndo {
                self.marked.pop();
            }
        }
    }

    fn sees_attack(
        &self,
        (row, column): (i64, i64),
        (other_row, other_column): (i64, i64),
    ) -> bool {
        let checks = |missing| self.bug != missing && self.bug != Bug::NoDiagonalCheck;
        column == other_column && self.bug != Bug::NoColumnCheck
            || row + column == other_row + other_column && checks(Bug::NoRisingCheck)
            || row - column == other_row - other_column && checks(Bug::NoFallingCheck)
    }

    /// The boards that the program prints.
    fn run(bug: Bug, size: i64) -> Vec<TestBoard> {
        let mut student = Self { bug, size, columns: vec![], marked: vec![], found: vec![] };
        student.search(0);
        let mut found = student.found;
        found.truncate(if bug == Bug::ReturnsAtFirstSolution { 1 } else { usize::MAX });
        let printed = |columns: &Vec<i64>| -> TestBoard {
            let columns =
                if bug == Bug::NoCopyOfLastSolution { &found[found.len() - 1] } else { columns };
            let rows = match bug {
                Bug::NoCopyOfList => 0,
                Bug::StopsEarlyWithShortList => size - 1,
                _ => size,
            };
            let column = |row: i64| match bug {
                Bug::NoCopyOfUnsetBoard => None,
                Bug::NoCopyOfZeroedBoard => Some(0),
                _ => columns.get(row as usize).copied(),
            };
            (0..rows).map(|row| (row, column(row))).collect()
        };
        found.iter().map(printed).collect()
    }
}

/// Whether a program that prints in this way could have this bug, and would show a board for it.
fn can_show(bug: Bug, [before, row, between, _]: Way) -> bool {
    let has_unset_rows = matches!(bug, Bug::StopsEarly | Bug::NoCopyOfUnsetBoard);
    match bug {
        _ if is_drawn(row) => true,
        Bug::NoCopyOfList => before.ends_with(['[', '(', '{']) && !before.starts_with(['2', 'l']),
        // Chess squares and bare digits have no way to write an unset row.
        _ => !has_unset_rows || row != "FV" && (row, between) != ("C", ""),
    }
}

#[test]
fn a_whole_run_with_a_classic_bug_is_wrong_in_every_style() {
    use Bug::*;
    #[rustfmt::skip]
    const BUGS: [Bug; 14] = [
        StopsEarly, StopsEarlyWithShortList, NoCopyOfUnsetBoard, NoCopyOfZeroedBoard, NoCopyOfList,
        NoCopyOfLastSolution, NoUndo, NoColumnCheck, NoRisingCheck, NoFallingCheck, NoDiagonalCheck,
        SkipsLastColumnOfFirstRow, ReturnsAtFirstSolution, CountsFromOne,
    ];
    let mut failures = Vec::new();
    for (bug, size) in BUGS.into_iter().flat_map(|bug| [5, 7].map(|size| (bug, size))) {
        let boards = Student::run(bug, size);
        // The larger runs would only make the test slow.
        let ways = WAYS.iter().filter(|&&way| can_show(bug, way) && boards.len() < 200);
        // It takes two lines to show that a table's first column numbers them.
        let ways = ways.filter(|way| boards.len() != 1 || !["K,", "K "].contains(&way[0]));
        for (&way, base) in ways.flat_map(|way| [(way, 0), (way, 1)]) {
            let printed =
                (1..).zip(&boards).map(|(number, board)| write(way, number, board, size, base));
            let total = boards.len() + usize::from(bug == CountsFromOne);
            let text =
                format!("Solving...\n\n{}Found {total} solutions\n", printed.collect::<String>());
            let judge = Judge {
                puzzle: Some(Puzzle::empty(size as usize)),
                coverage: Coverage::Every,
                hints: Hints { size: Some(size as usize), ..Hints::default() },
                only_last: false,
                always_counts_missing: false,
            };
            let verdict = judge.judge(lines(&text), &runner(1, VectorPath::PORTABLE));
            let graded = verdict.map(|verdict| (verdict.grade(), verdict.right + verdict.wrong));
            if graded.as_ref().ok() != Some(&(Grade::Wrong, boards.len() as u64)) {
                let graded = graded.map_err(|error| error.to_string());
                failures.push(format!(
                    "{bug:?} {size} {base} {way:?}, {} boards: {graded:?}",
                    boards.len()
                ));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

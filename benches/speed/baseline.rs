//! Plain bit-mask backtracking on one thread, with no symmetry.

use crate::race::Runner;
use std::env;
use std::io::{self, Write};

struct Search {
    all: u32,
    columns: Vec<u8>,
    found: u64,
    lines: Option<Vec<u8>>,
}

/// This very program, acting as the baseline.
pub fn runner(size: usize, list: bool) -> io::Result<Runner> {
    let arguments = ["--baseline".to_owned(), size.to_string()]
        .into_iter()
        .chain(list.then(|| "--list".into()));
    Ok(Runner::new("baseline", &env::current_exe()?.to_string_lossy(), arguments))
}

pub fn run(size: usize, list: bool) -> io::Result<()> {
    let mut search = Search {
        all: (1 << size) - 1,
        columns: vec![0; size],
        found: 0,
        lines: list.then(Vec::new),
    };
    search.place(0, 0, 0, 0);
    io::stdout().write_all(&search.lines.unwrap_or(format!("{}\n", search.found).into()))
}

impl Search {
    fn place(&mut self, row: usize, columns: u32, rising: u32, falling: u32) {
        if columns == self.all {
            return self.record();
        }
        let mut safe = self.all & !(columns | rising | falling);
        while safe != 0 {
            let queen = safe & safe.wrapping_neg();
            safe ^= queen;
            self.columns[row] = queen.trailing_zeros() as u8 + 1;
            self.place(row + 1, columns | queen, (rising | queen) << 1, (falling | queen) >> 1);
        }
    }

    fn record(&mut self) {
        self.found += 1;
        let Some(lines) = &mut self.lines else { return };
        for &column in &self.columns {
            lines.extend((column > 9).then_some(b'0' + column / 10));
            lines.extend([b'0' + column % 10, b' ']);
        }
        lines.pop();
        lines.push(b'\n');
    }
}

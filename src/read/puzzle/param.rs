//! CSPLib's parameter files for problems 79 and 80.
//!
//! ```text
//! letting n = 8    letting init = [[4, 1], [3, 3]]      given queens, from 0
//! letting n = 8    letting blocks = [[1, 1], [1, 2]]    blocked squares, from 1
//! n = 8    numdiags = 1    diags = [[4, 1]]             excluded diagonals, from 0
//! ```

use crate::board::{Clues, MAX_SIZE, Puzzle, Square};
use crate::read::{Mistake, mistake, offset_in};

pub fn recognises(first_line: &str) -> bool {
    let first_word = first_line.split_whitespace().next().unwrap_or_default();
    first_line.contains('=')
        || ["letting", "language", "n"].iter().any(|word| first_word.eq_ignore_ascii_case(word))
}

/// A value, and the offset where it stands.
type At<T> = (usize, T);
type Pairs = Vec<At<[u32; 2]>>;

#[derive(Default)]
struct Parameters {
    n: Option<At<u32>>,
    numdiags: Option<At<u32>>,
    init: Option<At<Pairs>>,
    blocks: Option<At<Pairs>>,
    diags: Option<At<Pairs>>,
}

pub fn parse(text: &str, diagonals: Option<usize>) -> Result<Clues, Mistake> {
    let Parameters { n, numdiags, init, blocks, diags } =
        Scanner { text, rest: text }.parameters()?;
    let Some((size_at, size)) = n.map(|(at, n)| (at, n as usize)) else {
        return mistake(0, "the size is missing; add a line such as `letting n = 8`");
    };
    if !(1..=MAX_SIZE).contains(&size) {
        return mistake(size_at, format!("the size must be from 1 to {MAX_SIZE}"));
    }
    let (diags_at, diags) = diags.unwrap_or_default();
    if let Some((at, stated)) = numdiags.filter(|&(_, stated)| stated as usize != diags.len()) {
        return mistake(at, format!("numdiags is {stated}, but diags lists {}", diags.len()));
    }
    let Some(diags) = diags.get(..diagonals.unwrap_or(diags.len())) else {
        return mistake(
            diags_at,
            format!("the file lists {} excluded diagonals; ask for no more than that", diags.len()),
        );
    };
    let mut blocked = squares(blocks, size, 1)?;
    if !diags.is_empty() {
        Puzzle::check_size_with_blocks(size)
            .or_else(|too_large| mistake(size_at, too_large.to_string()))?;
        blocked.extend(squares_on(diags, size)?);
    }
    Ok(Clues { blocked, ..Clues::with_queens(size, squares(init, size, 0)?) })
}

fn squares(pairs: Option<At<Pairs>>, size: usize, base: u64) -> Result<Vec<Square>, Mistake> {
    let square = |(at, [row, column]): At<[u32; 2]>| match Square::on_board(
        size,
        base,
        row.into(),
        column.into(),
    ) {
        Some(square) => Ok(square),
        None => mistake(
            at,
            format!(
                "[{row}, {column}] is off the board; this list counts from {base} to {}",
                size as u64 + base - 1
            ),
        ),
    };
    pairs.unwrap_or_default().1.into_iter().map(square).collect()
}

/// `[v, 1]` is the squares with `row + column = v`, and `[v, 0]` those with
/// `row - column + size - 1 = v`.
fn squares_on(diagonals: &[At<[u32; 2]>], size: usize) -> Result<Vec<Square>, Mistake> {
    let mut excluded = vec![[false; 2]; 2 * size - 1];
    for &(at, [value, kind]) in diagonals {
        match excluded.get_mut(value as usize).and_then(|kinds| kinds.get_mut(kind as usize)) {
            Some(excluded) => *excluded = true,
            None => {
                return mistake(
                    at,
                    format!(
                        "[{value}, {kind}] is off the board; a diagonal is [0 to {}, 0 or 1]",
                        2 * size - 2
                    ),
                );
            }
        }
    }
    let all = (0..size).flat_map(|row| (0..size).map(move |column| (row, column)));
    let on_one = all
        .filter(|&(row, column)| excluded[row + column][1] || excluded[row + size - 1 - column][0]);
    Ok(on_one.map(|(row, column)| Square::new(row, column)).collect())
}

struct Scanner<'a> {
    text: &'a str,
    rest: &'a str,
}

impl<'a> Scanner<'a> {
    fn parameters(mut self) -> Result<Parameters, Mistake> {
        fn set<T>(place: &mut Option<T>, name_at: usize, value: T) -> Result<(), Mistake> {
            place.replace(value).map_or(Ok(()), |_| mistake(name_at, "this is set twice; keep one"))
        }
        let mut found = Parameters::default();
        while !self.peek().is_empty() {
            if self.take("language") {
                self.rest = &self.rest[self.rest.find('\n').unwrap_or(self.rest.len())..];
                continue;
            }
            self.take("letting");
            let at = self.offset();
            let Some(name) = ["n", "numdiags", "init", "blocks", "diags"]
                .into_iter()
                .find(|name| self.take(name))
            else {
                return self.expected("n, init, blocks, numdiags or diags");
            };
            if !self.take("be") {
                self.expect("=")?;
            }
            match name {
                "n" => set(&mut found.n, at, self.number()?)?,
                "numdiags" => set(&mut found.numdiags, at, self.number()?)?,
                "init" => set(&mut found.init, at, self.pairs()?)?,
                "blocks" => set(&mut found.blocks, at, self.pairs()?)?,
                _ => set(&mut found.diags, at, self.pairs()?)?,
            }
            self.take(";");
        }
        Ok(found)
    }

    fn pairs(&mut self) -> Result<At<Pairs>, Mistake> {
        let (start, mut pairs) = (self.offset(), Vec::new());
        self.expect("[")?;
        while !self.take("]") {
            let at = self.offset();
            self.expect("[")?;
            let first = self.number()?.1;
            self.expect(",")?;
            pairs.push((at, [first, self.number()?.1]));
            self.expect("]")?;
            if !self.take(",") && self.peek() != "]" {
                return self.expected("`,` or `]`");
            }
        }
        Ok((start, pairs))
    }

    fn number(&mut self) -> Result<At<u32>, Mistake> {
        let (at, token) = (self.offset(), self.peek());
        match token.parse() {
            Ok(number) if self.take(token) => Ok((at, number)),
            _ => self.expected(&format!("a number up to {MAX_SIZE}")),
        }
    }

    /// A word, a number or one other character. At the end of the text it is empty.
    fn peek(&mut self) -> &'a str {
        self.rest = self.rest.trim_start();
        let word = self.rest.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(self.rest.len());
        &self.rest[..word.max(self.rest.chars().next().map_or(0, char::len_utf8))]
    }

    fn offset(&mut self) -> usize {
        offset_in(self.text, self.peek())
    }

    fn take(&mut self, token: &str) -> bool {
        let is_next = self.peek().eq_ignore_ascii_case(token);
        if is_next {
            self.rest = &self.rest[token.len()..];
        }
        is_next
    }

    fn expect(&mut self, token: &str) -> Result<(), Mistake> {
        if self.take(token) { Ok(()) } else { self.expected(&format!("`{token}`")) }
    }

    fn expected<T>(&mut self, wanted: &str) -> Result<T, Mistake> {
        match self.peek() {
            "" => {
                mistake(self.text.trim_end().len(), format!("expected {wanted}, but the file ends"))
            }
            token => mistake(self.offset(), format!("expected {wanted}, found `{token:.20}`")),
        }
    }
}

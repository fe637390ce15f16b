//! Reads CSPLib's parameter files for problems 79 and 80.
//!
//! ```text
//! letting n = 8    letting init = [[4, 1], [3, 3]]      given queens, from 0
//! letting n = 8    letting blocks = [[1, 1], [1, 2]]    blocked squares, from 1
//! n = 8    numdiags = 1    diags = [[4, 1]]             excluded diagonals, from 0
//! ```

use crate::board::{Clues, MAX_SIZE, Puzzle, Square};
use crate::read::{Mistake, mistake, offset_in};
use regex::Regex;
use std::collections::HashMap;

patterns! {
    LANGUAGE = r"(?i)^language\b.*";
    LETTING = r"(?i)^letting\b";
    NAME = r"(?i)^(n|numdiags|init|blocks|diags)\b";
    EQUALS = r"(?i)^(=|be\b)";
    NUMBER = r"^[0-9]{1,18}(?-u:\b)";
    OPENER = r"^\[";
    /// The bracket that closes a matrix. The range of its index may come first, as in `;
    /// int(1..8)]`.
    CLOSER = r"(?i)^(;\s*int\s*(\([^()]*\)\s*)?)?\]";
    COMMA = "^,";
    SEMICOLON = "^;";
    ANY_TOKEN = r"^(\w+|.)";
}

/// A byte offset in the file, and the two numbers that are written there. For a parameter that is a
/// single number, both are that number.
type Pair = (usize, [u64; 2]);

pub fn parse(text: &str, diagonals: Option<usize>) -> Result<Clues, Mistake> {
    let values = Scanner { text, rest: text }.parameters()?;
    let get = |name: &str| values.get(name).map_or(&[][..], Vec::as_slice);
    let size = match *get("n") {
        [(_, [size, _])] if (1..=MAX_SIZE as u64).contains(&size) => size as usize,
        [(at, _)] => return mistake(at, format!("the size must be from 1 to {MAX_SIZE}")),
        _ => return mistake(0, "the size is missing; add a line such as `letting n = 8`"),
    };
    let len = get("diags").len();
    if let Some(&(at, [stated, _])) = get("numdiags").first().filter(|it| it.1[0] != len as u64) {
        return mistake(at, format!("numdiags is {stated}, but diags lists {len}"));
    }
    let Some(diags) = get("diags").get(..diagonals.unwrap_or(len)) else {
        return mistake(0, format!("the file lists {len} excluded diagonals; ask for no more"));
    };
    let squares = |name, base: u64| -> Result<Vec<Square>, Mistake> {
        let off =
            format!("off the board; this list counts from {base} to {}", size as u64 + base - 1);
        let square = |&(at, [row, column]): &Pair| {
            let square = Square::on_board(size, base, row, column);
            square.map_or_else(|| mistake(at, format!("[{row}, {column}] is {off}")), Ok)
        };
        get(name).iter().map(square).collect()
    };
    let blocked = [squares("blocks", 1)?, squares_on(diags, size)?].concat();
    Ok(Clues { blocked, ..Clues::with_queens(size, squares("init", 0)?) })
}

/// The squares on some excluded diagonals. The diagonal `[v, 1]` has the squares with
/// `row + column = v`, and `[v, 0]` has those with `row - column + size - 1 = v`.
fn squares_on(diagonals: &[Pair], size: usize) -> Result<Vec<Square>, Mistake> {
    let Some(&(at, _)) = diagonals.first() else { return Ok(Vec::new()) };
    Puzzle::check_size_with_blocks(size).or_else(|error| mistake(at, error.to_string()))?;
    let (last, mut excluded) = (2 * size - 2, vec![[false; 2]; 2 * size - 1]);
    for &(at, [value, kind]) in diagonals {
        if value > last as u64 || kind > 1 {
            return mistake(at, format!("this is off the board; use [0 to {last}, 0 or 1]"));
        }
        excluded[value as usize][kind as usize] = true;
    }
    let is_on = |row: usize, at: usize| excluded[row + at][1] || excluded[row + size - 1 - at][0];
    let places = (0..size * size).filter(|place| is_on(place / size, place % size));
    Ok(places.map(|place| Square::new(place / size, place % size)).collect())
}

/// Takes the tokens of `text` one by one. `rest` is the part that it has not taken yet.
struct Scanner<'a> {
    text: &'a str,
    rest: &'a str,
}

impl<'a> Scanner<'a> {
    fn parameters(mut self) -> Result<HashMap<String, Vec<Pair>>, Mistake> {
        let mut values = HashMap::new();
        self.take(&LANGUAGE);
        while !self.rest.trim_start().is_empty() {
            self.take(&LETTING);
            let (at, name) = self.expect(&NAME, "n, init, blocks, numdiags or diags")?;
            self.expect(&EQUALS, "`=`")?;
            let value = match name.starts_with(['n', 'N']) {
                true => self.number().map(|(at, number)| vec![(at, [number; 2])])?,
                false => self.pairs()?,
            };
            if values.insert(name.to_lowercase(), value).is_some() {
                return mistake(at, "this is set twice; keep one");
            }
            self.take(&SEMICOLON);
        }
        Ok(values)
    }

    fn pairs(&mut self) -> Result<Vec<Pair>, Mistake> {
        self.expect(&OPENER, "`[`")?;
        let mut pairs = Vec::new();
        while self.take(&CLOSER).is_none() {
            let ((at, _), (_, row)) = (self.expect(&OPENER, "`[`")?, self.number()?);
            self.expect(&COMMA, "`,`")?;
            pairs.push((at, [row, self.number()?.1]));
            self.expect(&CLOSER, "`]`")?;
            if self.take(&COMMA).is_none() {
                return self.expect(&CLOSER, "`,` or `]`").map(|_| pairs);
            }
        }
        Ok(pairs)
    }

    fn number(&mut self) -> Result<(usize, u64), Mistake> {
        let (at, digits) = self.expect(&NUMBER, "a number")?;
        Ok((at, digits.parse().unwrap_or_default()))
    }

    /// Takes the next token if it matches a pattern, and returns its byte offset and its text.
    fn take(&mut self, pattern: &Regex) -> Option<(usize, &'a str)> {
        self.rest = self.rest.trim_start();
        let (token, rest) = self.rest.split_at(pattern.find(self.rest)?.end());
        self.rest = rest;
        Some((offset_in(self.text, token), token))
    }

    /// Takes the next token, which must match a pattern. Any other token is a mistake, and `wanted`
    /// describes the pattern in its message.
    fn expect(&mut self, pattern: &Regex, wanted: &str) -> Result<(usize, &'a str), Mistake> {
        self.take(pattern).map(Ok).unwrap_or_else(|| match self.take(&ANY_TOKEN) {
            Some((at, token)) => mistake(at, format!("expected {wanted}, found `{token:.20}`")),
            None => {
                mistake(self.text.trim_end().len(), format!("expected {wanted}, but the file ends"))
            }
        })
    }
}

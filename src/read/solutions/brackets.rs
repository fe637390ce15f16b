//! Takes apart numbers, brackets and quoted rows, which may run over many lines.
//!
//! Only the innermost lists hold anything, so a depth is all that nesting needs.

use super::assemble::Assembler;
use anyhow::{Result, ensure};

#[derive(Default)]
pub struct Brackets {
    depth: usize,
    numbers: Vec<u32>,
    /// Quoted cells, as in `['.', 'Q']`.
    cells: Vec<char>,
    pairs_on_line: usize,
}

impl Brackets {
    pub fn is_open(&self) -> bool {
        self.depth > 0
    }

    pub fn has_items(&self) -> bool {
        !self.numbers.is_empty() || !self.cells.is_empty()
    }

    /// `text` must be a listing, as `recognise` tells.
    pub fn read(&mut self, text: &str, ends_line: bool, boards: &mut Assembler) -> Result<()> {
        let (bytes, mut at) = (text.as_bytes(), 0);
        while let Some(&byte) = bytes.get(at) {
            at += 1;
            match byte {
                b'0'..=b'9' => {
                    let mut number = u32::from(byte - b'0');
                    while let Some(digit @ b'0'..=b'9') = bytes.get(at) {
                        number = number.saturating_mul(10).saturating_add((digit - b'0').into());
                        at += 1;
                    }
                    self.numbers.push(number);
                }
                b'[' | b'(' | b'{' => {
                    ensure!(!self.has_items(), "a list opens before the last one is closed");
                    self.depth += 1;
                }
                b']' | b')' | b'}' => self.close(boards)?,
                b'"' | b'\'' => {
                    let quoted = text[at..].split(['"', '\'']).next().unwrap_or_default();
                    at += quoted.len() + 1;
                    match quoted.chars().filter(|&c| c != ' ').collect::<Vec<_>>()[..] {
                        [cell] => self.cells.push(cell),
                        ref row => boards.drawn_row(row)?,
                    }
                }
                _ => {}
            }
        }
        // Several pairs on a line are a whole solution. One on each line is not.
        if ends_line && self.depth == 0 {
            self.hand_over(false, boards)?;
            if std::mem::take(&mut self.pairs_on_line) > 1 {
                boards.end_pairs();
            }
        }
        Ok(())
    }

    fn close(&mut self, boards: &mut Assembler) -> Result<()> {
        let was_open = self.is_open();
        self.depth = self.depth.saturating_sub(1);
        if self.has_items() {
            ensure!(was_open, "a list closes that was never opened");
            self.pairs_on_line += usize::from(self.numbers.len() == 2);
            return self.hand_over(true, boards);
        }
        if was_open {
            boards.end_board();
        }
        Ok(())
    }

    fn hand_over(&mut self, is_bracketed: bool, boards: &mut Assembler) -> Result<()> {
        ensure!(
            self.numbers.is_empty() || self.cells.is_empty(),
            "a list has both numbers and cells"
        );
        if !self.cells.is_empty() {
            boards.drawn_row(&self.cells)?;
        } else if !self.numbers.is_empty() {
            boards.numbers(&self.numbers, is_bracketed)?;
        }
        self.numbers.clear();
        self.cells.clear();
        Ok(())
    }
}

//! Where a piece stands in its file, and the errors that point there.

use crate::read::offset_in;
use crate::read::picture::words;
use anyhow::{Error, anyhow};
use std::ops::Deref;
use std::rc::Rc;

/// The most bytes that are kept of any text, so that a huge line takes no more memory here.
const LONGEST_TEXT: usize = 160;

patterns! {
    /// A character that can't stand as it is in a quoted argument, or in a message.
    UNQUOTABLE = r"['\p{Cc}\p{Cf}\p{Zl}\p{Zp}]";
    NUMBER = r"\d+";
}

/// The line on which a piece begins, and the text around the piece.
#[derive(Clone, Default)]
pub struct Place {
    /// Lines count from 1.
    pub line: u64,
    pub is_in_json: bool,
    /// Equal lines share their text, so that a place is cheap to copy.
    pub text: Rc<LineText>,
}

#[derive(Default)]
pub struct LineText {
    /// The start of the line, with its `\n` if nothing was cut off. In JSON it is the value's key.
    pub excerpt: String,
    /// The text before a board on its line. A line with no board is all label.
    pub label: String,
    /// The text after a board on its line.
    pub trailer: String,
}

impl Deref for Place {
    type Target = LineText;

    fn deref(&self) -> &LineText {
        &self.text
    }
}

impl Place {
    pub fn new(line: u64, text: &str, label: &str, trailer: &str) -> Self {
        let [excerpt, label, trailer] = [text, label, trailer].map(shortened);
        Self { line, is_in_json: false, text: Rc::new(LineText { excerpt, label, trailer }) }
    }

    pub fn with_label(&self, label: &str) -> Self {
        Self {
            is_in_json: self.is_in_json,
            ..Self::new(self.line, &self.excerpt, label, &self.trailer)
        }
    }

    /// Makes an error about this line. The message suggests an `--ignore` option that drops just
    /// this line.
    pub fn error(&self, cause: &str) -> Error {
        let is_whole_line = self.excerpt.ends_with('\n');
        let end = if is_whole_line { r"\s*$" } else { "" };
        self.error_with_pattern(cause, &format!("{}{end}", literal(self.first_line())))
    }

    /// Makes an error about this line. The message suggests an `--ignore` option that drops every
    /// line that starts with the same words, whatever its numbers are.
    pub fn error_for_its_like(&self, cause: &str) -> Error {
        let line = self.first_line();
        let Some(last_word) = words(line).next_back().filter(|_| !self.is_in_json) else {
            return self.error(cause);
        };
        let start = literal(&line[..offset_in(line, last_word) + last_word.len()]);
        self.error_with_pattern(cause, &NUMBER.replace_all(&start, r"\d+"))
    }

    fn first_line(&self) -> &str {
        self.excerpt.trim_start().lines().next().unwrap_or_default().trim_end()
    }

    fn error_with_pattern(&self, cause: &str, pattern: &str) -> Error {
        let start = if self.is_in_json { "" } else { r"^\s*" };
        anyhow!("line {}: {cause}; if it is no board, add --ignore '{start}{pattern}'", self.line)
    }
}

fn shortened(text: &str) -> String {
    let end = (0..=text.len().min(LONGEST_TEXT)).rfind(|&end| text.is_char_boundary(end));
    text[..end.unwrap_or(0)].into()
}

/// A regular expression that matches this text.
fn literal(text: &str) -> String {
    UNQUOTABLE.replace_all(&regex::escape(text), ".").into()
}

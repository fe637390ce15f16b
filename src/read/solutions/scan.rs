//! Goes through a file's lines. It hands JSON to `json.rs`, and other lines to `line/`. A list that
//! runs over several lines is joined into one line first.

use super::json;
use super::line::LineCutter;
use super::piece::{Kind, Piece, TakePieces};
use crate::read::picture::{CLOSERS, OPENERS, has_word};
use crate::read::text::{Lines, MAX_LIST_BYTES};
use crate::runtime::stop::{Flow, OrStop};
use anyhow::{Result, ensure};
use regex::bytes::Regex;
use std::sync::LazyLock;

/// The start of a JSON object, up to its first key or the end of the line. The pattern is for bytes,
/// since a part of a long line may end within a character.
static OBJECT_START: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"(\[ *)?\{ *("[^"]*" *:|\n)"#).expect("the pattern is valid"));

pub fn scan(lines: &mut Lines, size: Option<usize>, take: TakePieces) -> Flow {
    let mut joiner =
        ListJoiner { cutter: LineCutter::new(size), open_list: String::new(), first_line: 0 };
    let pieces = &mut Vec::new();
    loop {
        if let Some(start) = find_json(lines).or_stop()? {
            let number = lines.number;
            let before = str::from_utf8(&lines.piece().or_stop()?[..start]).or_stop()?;
            if !before.trim_matches([' ', ',']).is_empty() {
                joiner.add(number, before, pieces).or_stop()?;
            }
            joiner.cut_open_list(pieces);
            take(pieces)?;
            lines.used += start;
            json::walk(lines, &mut joiner.cutter, take)?;
            // The comma and the line end after a value must not count as a blank line.
            let rest = &lines.line[lines.used..];
            lines.used += rest.iter().take_while(|byte| b", \n".contains(byte)).count();
        } else if let Some((number, text)) = lines.next().or_stop()? {
            joiner.add(number, text, pieces).or_stop()?;
            take(pieces)?;
        } else {
            joiner.cut_open_list(pieces);
            pieces.push(Piece::unplaced(Kind::End));
            return take(pieces);
        }
    }
}

struct ListJoiner {
    cutter: LineCutter,
    /// The lines of a list whose innermost bracket has not been closed yet.
    open_list: String,
    /// The number of the line on which `open_list` begins.
    first_line: u64,
}

impl ListJoiner {
    fn add(&mut self, number: u64, text: &str, pieces: &mut Vec<Piece>) -> Result<()> {
        let is_bracket = |c: char| OPENERS.contains(&c) || CLOSERS.contains(&c);
        let has_items = !self.open_list.is_empty() && !self.open_list.trim_end().ends_with(OPENERS);
        if has_items {
            let breaks_list_off = match text.find(is_bracket) {
                Some(first_bracket) => text[first_bracket..].starts_with(OPENERS),
                None => !may_be_items(text),
            };
            if breaks_list_off {
                self.cut_open_list(pieces);
            }
        }
        let ends_open = match text.rfind(is_bracket) {
            Some(last_bracket) => opens_list(&text[last_bracket..]),
            None => !self.open_list.is_empty(),
        };
        if self.open_list.is_empty() {
            if !ends_open {
                self.cutter.cut(number, text, pieces);
                return Ok(());
            }
            self.first_line = number;
        }
        let len = self.open_list.len() + text.len();
        ensure!(len <= MAX_LIST_BYTES, "line {}: a list never ends", self.first_line);
        self.open_list.push_str(text);
        if !ends_open {
            self.cut_open_list(pieces);
        }
        Ok(())
    }

    fn cut_open_list(&mut self, pieces: &mut Vec<Piece>) {
        if !self.open_list.is_empty() {
            self.cutter.cut(self.first_line, &std::mem::take(&mut self.open_list), pieces);
        }
    }
}

/// Whether some text could be items of a list, and not a sentence.
fn may_be_items(text: &str) -> bool {
    !has_word(text) || text.contains(',') || !text.trim().contains(' ')
}

/// Whether the end of a line, from its last bracket on, starts a list that the next line continues.
/// Prose often leaves a round bracket open, so that kind needs a comma at the end of the line.
fn opens_list(rest: &str) -> bool {
    if rest.starts_with('(') {
        rest.trim_end().ends_with(',') && !has_word(rest)
    } else {
        rest.starts_with(OPENERS) && may_be_items(rest)
    }
}

/// The offset in the current line at which JSON starts, if any does. An object always counts as
/// JSON. Nested arrays count only on a line that is too long to hold whole.
fn find_json(lines: &mut Lines) -> Result<Option<usize>> {
    let text = lines.piece()?;
    if !text.ends_with(b"\n") && text.starts_with(b"[[") && text.contains(&b',') {
        let is_python = text.iter().any(|byte| b"'(TF".contains(byte));
        return Ok((!is_python).then_some(0));
    }
    let Some(found) = OBJECT_START.find(text) else { return Ok(None) };
    let (start, has_key) = (found.start(), found.as_bytes().ends_with(b":"));
    Ok((has_key || lines.peek()?.is_none_or(|next| next == b'"')).then_some(start))
}

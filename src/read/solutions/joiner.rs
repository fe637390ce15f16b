//! Joins the lines that one list runs over, sets comments aside, and hands JSON objects to `json`.

use super::json;
use super::reader::Reader;
use super::rows::BRACKETS;
use crate::read::text::{INVISIBLE, Line, Lines, has_word, without_comment};
use anyhow::{Result, ensure};
use std::borrow::Cow;

const OPENERS: [char; 3] = ['[', '(', '{'];

pub fn read(lines: &mut Lines, reader: &mut Reader) -> Result<()> {
    let mut open = OpenList::default();
    while let Some(Line { number, text }) = lines.next()? {
        // The commonest line by far needs none of the rest.
        if open.text.is_empty()
            && text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b' ' | b','))
        {
            reader.line(number, text)?;
            continue;
        }
        let brace = text
            .match_indices('{')
            .map(|(at, _)| at)
            .find(|&at| json::starts_with_key(&text[at + 1..]));
        let goes_on = open.text.trim_end().ends_with('{') && json::starts_with_key(text);
        if let Some(end) = goes_on.then_some(0).or(brace) {
            if goes_on {
                open.text.truncate(open.text.trim_end().len() - 1);
            }
            open.text.push_str(&text[..end]);
            let unread = text.len() - end - usize::from(!goes_on);
            open.line = number;
            open.flush(reader)?;
            lines.give_back(unread);
            json::read_object(lines, reader)?;
            continue;
        }
        let text = visible(text);
        let code = if text.contains(['#', '/', '%', '$']) {
            without_comment(&text, has_word)
        } else {
            &text
        };
        if code.len() == text.len() || !code.trim().is_empty() {
            open.add(number, code, reader)?;
        } else {
            reader.boards.claims.passed_over += 1;
        }
        if code.len() < text.len() {
            reader.comment(number, &text[code.len()..])?;
        }
    }
    open.flush(reader)?;
    reader.finish()
}

fn visible(text: &str) -> Cow<'_, str> {
    let unescaped =
        || serde_json::from_str::<serde_json::Value>(text).ok().map(|json| json.to_string());
    match text.is_ascii() {
        true if text.contains("\\u") => unescaped().map_or(text.into(), Cow::from),
        _ if text.contains('\x1b') => {
            anstream::adapter::strip_str(text).to_string().replace(INVISIBLE, "").into()
        }
        false if text.contains(INVISIBLE) => text.replace(INVISIBLE, "").into(),
        _ => text.into(),
    }
}

/// Lines whose innermost list is not closed yet.
#[derive(Default)]
struct OpenList {
    line: u64,
    text: String,
}

impl OpenList {
    fn add(&mut self, line: u64, text: &str, reader: &mut Reader) -> Result<()> {
        let last_bracket = text.rfind(BRACKETS).map(|at| &text[at..]);
        let opens_another =
            || text.matches(BRACKETS).next().is_some_and(|first| first.starts_with(OPENERS));
        if !self.text.is_empty() && opens_another() && !self.text.trim_end().ends_with(OPENERS) {
            self.flush(reader)?;
        }
        // A bracket that prose leaves open starts no list.
        let is_open = last_bracket.map_or(!self.text.is_empty(), |rest| {
            rest.starts_with(OPENERS)
                && (!has_word(rest) || rest.starts_with('[') && rest.contains(','))
        });
        if self.text.is_empty() {
            self.line = line;
            if !is_open {
                return reader.line(line, text);
            }
        }
        ensure!(
            self.text.len() + text.len() < Lines::LONGEST,
            "line {}: this list never ends",
            self.line
        );
        self.text.extend([text, " "]);
        if is_open { Ok(()) } else { self.flush(reader) }
    }

    fn flush(&mut self, reader: &mut Reader) -> Result<()> {
        let text = std::mem::take(&mut self.text);
        if text.trim().is_empty() { Ok(()) } else { reader.line(self.line, &text) }
    }
}

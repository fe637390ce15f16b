//! Finds the records in a file. They may be laid out in any way, among blank lines and comments.

use super::record::{NotARecord, Parser, Record};
use crate::read::text::Lines;
use anyhow::{Context, Result, ensure};

pub const MAX_BYTES: usize = 64 << 20;

#[derive(Default)]
pub struct Reader(Parser);

impl Reader {
    /// Hands each record to `take`, with the line on which it starts. A damaged record is handed
    /// over as an error. Unless `take` fails, reading then goes on at the next line that starts a
    /// record.
    pub fn read(
        &mut self,
        lines: Lines,
        mut take: impl FnMut(Result<Record>, u64) -> Result<()>,
    ) -> Result<()> {
        let mut text = Uncommented::new(lines);
        while text.skip_space()? {
            let start = text.line;
            let record = text.take_record(&mut self.0);
            let is_damaged = record.is_err();
            take(record, start).with_context(|| format!("line {start}"))?;
            if is_damaged {
                text.skip_to_record()?;
            }
        }
        Ok(())
    }
}

/// A buffer that holds part of a file's text, with its comments replaced by blank lines.
struct Uncommented {
    lines: Lines,
    window: String,
    /// The number of bytes of the buffer that have been parsed.
    used: usize,
    /// The number of the line that parsing has reached.
    line: u64,
}

impl Uncommented {
    fn new(mut lines: Lines) -> Self {
        lines.longest = MAX_BYTES;
        Self { lines, window: String::new(), used: 0, line: 1 }
    }

    fn rest(&self) -> &str {
        &self.window[self.used..]
    }

    fn advance(&mut self, bytes: usize) {
        self.line += self.rest()[..bytes].matches('\n').count() as u64;
        self.used += bytes;
    }

    /// Reads more text, until the unparsed part of the buffer has doubled. Parsing a long record
    /// again after each call then takes linear time in all. Returns false at the end of the file.
    fn widen(&mut self) -> Result<bool> {
        self.window.drain(..std::mem::take(&mut self.used));
        let before = self.window.len();
        while self.window.len() <= 2 * before {
            let Some((number, line)) = self.lines.next().context(NotARecord)? else { break };
            let text = line.trim();
            let is_comment = text.starts_with('#') || text.starts_with("//");
            // The line break goes before each line and not after it. A record that is cut off
            // inside a string then ends with the text, and is reported as cut short.
            let start = if number > 1 { "\n" } else { "" };
            self.window.extend([start, if is_comment { "" } else { text }]);
        }
        Ok(self.window.len() > before)
    }

    /// Skips white space, and returns whether any text follows.
    fn skip_space(&mut self) -> Result<bool> {
        loop {
            self.advance(self.rest().len() - self.rest().trim_start().len());
            if !self.rest().is_empty() || !self.widen()? {
                return Ok(!self.rest().is_empty());
            }
        }
    }

    fn skip_to_record(&mut self) -> Result<()> {
        loop {
            // A record contains objects too, but those start with other keys.
            let is_start = |&(at, _): &(usize, &str)| {
                let rest = self.rest()[at + 2..].trim_start();
                rest.is_empty() || rest.starts_with("\"format") || rest.starts_with("\"checksum")
            };
            let start = self.rest().match_indices("\n{").find(is_start).map(|(at, _)| at);
            self.advance(start.unwrap_or(self.rest().len()));
            if start.is_some() || !self.widen()? {
                return Ok(());
            }
        }
    }

    fn take_record(&mut self, parser: &mut Parser) -> Result<Record> {
        ensure!(self.rest().starts_with('{'), NotARecord);
        loop {
            if let Some((record, len)) = parser.parse(self.rest())? {
                self.advance(len);
                return Ok(record);
            }
            ensure!(
                self.rest().len() <= MAX_BYTES,
                "a record has 64 MiB at most, so this is not one"
            );
            ensure!(
                self.widen()?,
                "the record is cut short; restore it from a copy, or count it again"
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::seeded;
    use proptest::prelude::*;
    use std::io::Cursor;

    const STORED: &str = include_str!("../../tests/samples/version-1/unfinished-17-unique.json");

    fn records(bytes: Vec<u8>) -> Result<Vec<Record>> {
        let mut found = Vec::new();
        let keep = |record: Result<Record>, _| {
            found.push(record?);
            Ok(())
        };
        Reader::default().read(Lines::new(Cursor::new(bytes)), keep).map(|()| found)
    }

    #[test]
    fn records_may_share_a_line_or_spread_over_many() {
        let (line, spread) = (STORED.trim(), STORED.replace(",\"", ",\n// why\n  \""));
        let text = format!("# four\n{line}{line} {spread}\n\n{line}");
        assert_eq!(
            records(text.into()).unwrap(),
            vec![records(STORED.into()).unwrap().remove(0); 4]
        );
    }

    proptest! {
        #![proptest_config(seeded(5000))]

        #[test]
        fn a_damaged_record_is_refused_or_means_the_same(
            place in 1..STORED.len() - 3,
            removed in 0..3usize,
            inserted in "[0-9a-f \",:{}\\[\\]\n]{0,2}",
        ) {
            let mut text = STORED.to_owned();
            text.replace_range(place..place + removed, &inserted);
            if let Ok(found) = records(text.into()) {
                prop_assert_eq!(found, records(STORED.into()).unwrap());
            }
        }
    }
}

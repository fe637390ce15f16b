//! Finds the records in a file. They may be laid out in any way, among blank lines and comments.

use super::record::{NOT_A_RECORD, Parser, Record, damaged};
use crate::read::text::Lines;
use anyhow::{Context, Result, anyhow, ensure};
use serde::Deserialize;
use serde_json::value::RawValue;
use std::io::{self, Read};

pub const MAX_BYTES: usize = 64 << 20;

#[derive(Default)]
pub struct Reader(Parser);

impl Reader {
    /// Hands each record to `take`, with the line where it starts.
    pub fn read(
        &mut self,
        lines: Lines,
        mut take: impl FnMut(Record, u64) -> Result<()>,
    ) -> Result<()> {
        let lines = lines.with_longest(MAX_BYTES);
        let mut text = Uncommented { lines, line: String::new(), number: 0, used: 0 };
        while let Some(first) = text.peek_past_space()? {
            let start = text.number;
            let mut read = || {
                ensure!(first == b'{', NOT_A_RECORD);
                take(self.0.parse(next_object(&mut text)?.get())?, start)
            };
            read().with_context(|| format!("line {start}"))?;
        }
        Ok(())
    }
}

/// serde_json reads no further than the closing brace.
fn next_object(text: &mut Uncommented) -> Result<Box<RawValue>> {
    let mut limited = text.take(MAX_BYTES as u64);
    let object = Deserialize::deserialize(&mut serde_json::Deserializer::from_reader(&mut limited));
    object.map_err(|error| match error {
        _ if limited.limit() == 0 => anyhow!("a record has 64 MiB at most, so this is not one"),
        _ if error.is_eof() => {
            anyhow!("the record is cut short; restore it from a copy, or count it again")
        }
        _ if error.is_io() => error.into(),
        _ => damaged(error),
    })
}

/// A file's text, without the lines that are comments.
struct Uncommented {
    lines: Lines,
    line: String,
    number: u64,
    used: usize,
}

impl Uncommented {
    /// What is left of the line, which is nothing only at the end of the file.
    #[inline]
    fn rest(&mut self) -> Result<&[u8]> {
        while self.used == self.line.len() {
            let Some(line) = self.lines.next()? else { break };
            let text = line.text.trim();
            if !text.starts_with('#') && !text.starts_with("//") {
                self.line = format!("{text}\n");
                self.number = line.number;
                self.used = 0;
            }
        }
        Ok(&self.line.as_bytes()[self.used..])
    }

    fn peek_past_space(&mut self) -> Result<Option<u8>> {
        while self.rest()?.first().is_some_and(u8::is_ascii_whitespace) {
            self.used += 1;
        }
        Ok(self.rest()?.first().copied())
    }
}

impl Read for Uncommented {
    #[inline]
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let read = self.rest().map_err(io::Error::other)?.read(out)?;
        self.used += read;
        Ok(read)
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
        let keep = |record, _| {
            found.push(record);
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

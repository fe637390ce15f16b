//! Walks a JSON object as it streams by, and hands over what it holds as lines of text.

use super::reader::Reader;
use crate::read::text::Lines;
use anyhow::Result;
use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use std::cell::Cell;
use std::fmt;
use std::io::{self, Read};

/// Whether `text` starts as the inside of an object does.
pub fn starts_with_key(text: &str) -> bool {
    let key_and_rest = text.trim_start().strip_prefix('"').and_then(|rest| rest.split_once('"'));
    key_and_rest.is_some_and(|(_, rest)| rest.trim_start().starts_with(':'))
}

/// Reads the rest of an object whose brace has been taken from `lines`.
pub fn read_object(lines: &mut Lines, reader: &mut Reader) -> Result<()> {
    let line = &Cell::new(0);
    let mut failure = None;
    let mut json = serde_json::Deserializer::from_reader(b"{".chain(Bytes { lines, line }));
    let walked = Walk { key: "", line, reader, failure: &mut failure }.deserialize(&mut json);
    match (failure, walked) {
        (Some(failure), _) => Err(failure),
        (None, Ok(_)) => Ok(()),
        (None, Err(error)) => {
            let error = error.to_string();
            let cause = error.split(" at line ").next().unwrap_or_default();
            reader.boards.claims.doubt(line.get(), &format!("this is not valid JSON ({cause})"))
        }
    }
}

struct Bytes<'a> {
    lines: &'a mut Lines,
    line: &'a Cell<u64>,
}

impl Read for Bytes<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let Some((byte, line)) = self.lines.next_byte().map_err(io::Error::other)? else {
            return Ok(0);
        };
        self.line.set(line);
        out[0] = byte;
        Ok(1)
    }
}

/// Gives a plain value back as text, for its array or object to put on one line with the others.
struct Walk<'a, 'claims> {
    key: &'a str,
    line: &'a Cell<u64>,
    reader: &'a mut Reader<'claims>,
    failure: &'a mut Option<anyhow::Error>,
}

impl<'claims> Walk<'_, 'claims> {
    fn inside<'a>(&'a mut self, key: &'a str) -> Walk<'a, 'claims> {
        Walk { key, line: self.line, reader: self.reader, failure: self.failure }
    }

    fn hand_over<E: de::Error>(&mut self, line: u64, text: &str) -> Result<Option<String>, E> {
        *self.failure = text.lines().try_for_each(|text| self.reader.line(line, text)).err();
        if self.failure.is_some() { Err(E::custom("stopped")) } else { Ok(None) }
    }
}

impl<'de> DeserializeSeed<'de> for Walk<'_, '_> {
    type Value = Option<String>;

    fn deserialize<D: de::Deserializer<'de>>(self, json: D) -> Result<Self::Value, D::Error> {
        json.deserialize_any(self)
    }
}

macro_rules! visit_plain {
    ($($visit:ident: $type:ty),+) => {
        $(fn $visit<E>(self, value: $type) -> Result<Self::Value, E> {
            Ok(Some(value.to_string()))
        })+
    };
}

impl<'de> Visitor<'de> for Walk<'_, '_> {
    type Value = Option<String>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any value")
    }

    visit_plain!(visit_bool: bool, visit_u64: u64, visit_i64: i64, visit_f64: f64);

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(Some("null".into()))
    }

    /// A word or a cell stays with its neighbours. Anything longer may be a board by itself.
    fn visit_str<E: de::Error>(mut self, text: &str) -> Result<Self::Value, E> {
        if text.chars().nth(1).is_none()
            || text.len() < 4 && text.chars().all(char::is_alphanumeric)
        {
            return Ok(Some(format!("\"{text}\"")));
        }
        let label = if self.key.is_empty() { String::new() } else { format!("{}: ", self.key) };
        self.hand_over(self.line.get(), &(label + text))
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Self::Value, A::Error> {
        let (line, mut plain) = (self.line.get(), String::new());
        while let Some(item) = items.next_element_seed(self.inside(""))? {
            plain.extend(item.iter().flat_map(|item| [item, ","]));
        }
        let label = if self.key.is_empty() { String::new() } else { format!("{}: ", self.key) };
        match plain.strip_suffix(',') {
            Some(plain) => self.hand_over(line, &format!("{label}[{plain}]")),
            None => self.hand_over(line, "[]"),
        }
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut fields: A) -> Result<Self::Value, A::Error> {
        let (mut line, mut plain) = (None, String::new());
        while let Some(key) = fields.next_key::<String>()? {
            line.get_or_insert(self.line.get());
            if let Some(value) = fields.next_value_seed(self.inside(&key))? {
                plain.extend([&key, ": ", &value, ", "]);
            }
        }
        self.hand_over(line.unwrap_or(0), &plain)
    }
}

//! Cuts a JSON value into pieces as it streams by, so that a huge document takes little memory.
//!
//! An array of plain values is a list, a row or a pair. An object may be a square, or map rows to
//! columns. A string is cut as a line of text would be. Each piece has its key as its label.

use super::line::LineCutter;
use super::piece::{Form, Kind, List, Notation, Piece, TakePieces, shortest_list};
use super::place::Place;
use super::wording::{introduces_queens, wording};
use crate::read::numbers::{INVALID, UNSET, fit, is_number};
use crate::read::text::Lines;
use crate::runtime::stop::{Flow, Stop};
use anyhow::anyhow;
use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use std::cell::Cell;
use std::ops::ControlFlow::{Break, Continue};
use std::{fmt, io};

/// Reads the one JSON value that starts at the current position of `lines`.
pub fn walk(lines: &mut Lines, cutter: &mut LineCutter, take: TakePieces) -> Flow {
    let line = &Cell::new(lines.number);
    let mut parser = serde_json::Deserializer::from_reader(LineTracker { lines, line });
    // The parser can only be stopped by an error of its own type, so the real reason waits here.
    let mut stop = None;
    let take_or_stop =
        &mut |pieces: &mut _| take(pieces).map_break(|reason| stop = Some(reason)).is_continue();
    let parsed = JsonVisitor { key: "", cutter, line, take: take_or_stop }.deserialize(&mut parser);
    if let Some(reason) = stop {
        return Break(reason);
    }
    let Err(error) = parsed else { return Continue(()) };
    // The parser counts lines from where it began, so its own position would mislead.
    let cause = error.to_string().split(" at line ").next().unwrap_or_default().to_owned();
    if error.is_io() {
        return Break(Stop::Failed(anyhow!(cause)));
    }
    let place = Place::new(lines.number, &String::from_utf8_lossy(&lines.line), "", "");
    take(&mut vec![Piece { place, kind: Kind::Unclear(format!("bad JSON: {cause}")) }])
}

/// Gives the parser its bytes, and notes which line they came from.
struct LineTracker<'a> {
    lines: &'a mut Lines,
    line: &'a Cell<u64>,
}

impl io::Read for LineTracker<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        self.lines.read(out).inspect(|_| self.line.set(self.lines.number))
    }
}

/// A serde visitor that cuts one JSON value into pieces, and hands them to `take`.
struct JsonVisitor<'a> {
    /// The key of the innermost JSON field that holds this value.
    key: &'a str,
    cutter: &'a mut LineCutter,
    /// The line that the parser has reached.
    line: &'a Cell<u64>,
    /// Receives pieces, and returns whether to go on.
    take: &'a mut dyn FnMut(&mut Vec<Piece>) -> bool,
}

/// A JSON number, constant or one-character string. It only means something together with its
/// neighbours, so it is returned to the array or object that holds it. A larger value is handed on
/// as pieces instead, and returns no `Scalar`.
#[derive(Clone, Copy)]
struct Scalar {
    /// The value as a number of a list, if it can be one.
    number: Option<u64>,
    /// The value as a cell of a picture.
    cell: char,
}

impl Scalar {
    fn number(value: u64) -> Option<Self> {
        let cell = if value == 0 || !is_number(value) { '.' } else { '1' };
        Some(Self { number: Some(value), cell })
    }

    fn cell(cell: char) -> Option<Self> {
        Some(Self { number: None, cell })
    }
}

impl JsonVisitor<'_> {
    /// The visitor for a value within this one.
    fn inner<'a>(&'a mut self, key: &'a str) -> JsonVisitor<'a> {
        JsonVisitor { key, cutter: self.cutter, line: self.line, take: self.take }
    }

    /// Labels the pieces of this value with its key and its first line, and hands them on.
    fn hand_over<E: de::Error>(
        &mut self,
        line: u64,
        mut pieces: Vec<Piece>,
    ) -> Result<Option<Scalar>, E> {
        for Piece { place, kind } in &mut pieces {
            (place.line, place.is_in_json) = (line, true);
            if self.key.is_empty() {
                continue;
            }
            let key = if matches!(kind, Kind::Lone) { "" } else { self.key };
            let (excerpt, label) = (format!("\"{}\"", self.key), format!("{key} {}", place.label));
            *place = Place {
                is_in_json: true,
                ..Place::new(line, &excerpt, label.trim(), &place.trailer)
            };
        }
        if (self.take)(&mut pieces) { Ok(None) } else { Err(E::custom("stopped")) }
    }

    /// Decides what kind of piece a JSON array is, such as a list or a row of a picture. The array
    /// has `len` items, and the arguments give those that are scalars.
    fn kind_of_array(&self, len: usize, numbers: Vec<u64>, cells: Vec<char>) -> Kind {
        let is_long_enough = numbers.len() >= shortest_list(None)
            || numbers.len() == shortest_list(self.cutter.size)
                && fit(&numbers, self.cutter.size.unwrap_or(0));
        match numbers.len() {
            _ if len == 0 && introduces_queens(&wording(self.key)) => {
                Kind::empty_list(self.cutter.size)
            }
            _ if len > 0 && cells.is_empty() => Kind::Gap,
            _ if numbers.len() < cells.len() && cells.len() > 2 => Kind::row(cells),
            _ if is_long_enough => Kind::list_or_row(numbers, Form::Closed),
            2 => Kind::Pairs(numbers, Notation::Pairs),
            1 if self.cutter.size == Some(1) => {
                Kind::List(List { values: numbers, form: Form::Closed })
            }
            _ => Kind::Text,
        }
    }
}

fn labelled(label: &str, kind: Kind) -> Vec<Piece> {
    vec![Piece { place: Place::new(0, "[", label, ""), kind }]
}

impl<'de> DeserializeSeed<'de> for JsonVisitor<'_> {
    type Value = Option<Scalar>;

    fn deserialize<D: de::Deserializer<'de>>(self, parser: D) -> Result<Self::Value, D::Error> {
        parser.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for JsonVisitor<'_> {
    type Value = Option<Scalar>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_u64<E>(self, value: u64) -> Result<Self::Value, E> {
        Ok(Scalar::number(value.min(INVALID)))
    }

    fn visit_i64<E>(self, negative: i64) -> Result<Self::Value, E> {
        Ok(Scalar::number(if negative == -1 { UNSET } else { INVALID }))
    }

    fn visit_f64<E>(self, real: f64) -> Result<Self::Value, E> {
        let is_whole = real >= 0.0 && real.fract() == 0.0;
        Ok(Scalar::number(if is_whole { (real as u64).min(INVALID) } else { INVALID }))
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(Scalar::number(UNSET))
    }

    fn visit_bool<E>(self, has_queen: bool) -> Result<Self::Value, E> {
        Ok(Scalar::cell(if has_queen { 'Q' } else { '.' }))
    }

    fn visit_str<E: de::Error>(mut self, text: &str) -> Result<Self::Value, E> {
        // Four digits or more may be a whole board, or a row of one.
        if let Some(number) = text.parse().ok().filter(|_| text.len() < 4) {
            return Ok(Scalar::number(number));
        } else if text.chars().nth(1).is_none() {
            return Ok(Scalar::cell(text.chars().next().unwrap_or(' ')));
        }
        let mut pieces = Vec::new();
        text.lines().for_each(|text| self.cutter.cut(0, text, &mut pieces));
        if text.contains('\n') {
            pieces.push(Piece::unplaced(Kind::Gap));
        }
        self.hand_over(self.line.get(), pieces)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Self::Value, A::Error> {
        let (line, key) = (self.line.get(), self.key);
        let (mut len, mut numbers, mut cells) = (0, Vec::new(), Vec::new());
        while let Some(item) = items.next_element_seed(self.inner(key))? {
            len += 1;
            numbers.extend(item.and_then(|scalar| scalar.number));
            cells.extend(item.map(|scalar| scalar.cell));
        }
        let kind = self.kind_of_array(len, numbers, cells);
        self.hand_over(line, labelled("", kind))
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut fields: A) -> Result<Self::Value, A::Error> {
        let line = self.line.get();
        let (mut pairs, mut other_fields) = (Vec::new(), Vec::new());
        let (mut row, mut column) = (None, None);
        while let Some(key) = fields.next_key::<String>()? {
            let Some(Scalar { number, .. }) = fields.next_value_seed(self.inner(&key))? else {
                continue;
            };
            match (key.parse::<u64>().ok().zip(number), &*key.to_lowercase()) {
                (Some((row, column)), _) => pairs.extend([row.min(INVALID), column]),
                (None, "row" | "r" | "y") => row = number,
                (None, "column" | "col" | "c" | "x") => column = number,
                (None, _) => other_fields.push((key, number.filter(|&number| is_number(number)))),
            }
        }
        if row.or(column).is_some() {
            pairs.extend([row, column].map(|number| number.unwrap_or(INVALID)));
        }
        if !pairs.is_empty() {
            // This label tells `pairs.rs` that one pair is a square, as its keys have shown.
            let label = if pairs.len() == 2 { "(0,0)" } else { "" };
            return self.hand_over(line, labelled(label, Kind::Pairs(pairs, Notation::Pairs)));
        }
        for (key, number) in other_fields {
            // The number stays in the text, since the field may be a total.
            let value = number.map(|number| format!("= {number}")).unwrap_or_default();
            self.inner(&key).hand_over(line, labelled(&value, Kind::Text))?;
        }
        Ok(None)
    }
}

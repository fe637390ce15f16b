//! Walks a JSON value as it streams by. An array of plain values is a list, a row or a pair, and a
//! string is text.

use super::line::{self, list_or_row};
use super::piece::{Form, Kind, Notation, Piece, Place, Take, shortest};
use crate::read::numbers::UNSET;
use crate::read::text::Lines;
use anyhow::Result;
use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use std::cell::Cell;
use std::{fmt, io};

pub fn walk(lines: &mut Lines, size: Option<usize>, take: Take) -> Result<()> {
    let (line, mut failure) = (&Cell::new(lines.number), None);
    let mut json = serde_json::Deserializer::from_reader(Numbered(lines, line));
    let go_on = &mut |pieces: &mut _| take(pieces).map_err(|error| failure = Some(error)).is_ok();
    let Err(error) = (Walk { key: "", size, line, go_on }).deserialize(&mut json) else {
        return Ok(());
    };
    // The parser counts lines from where it began.
    let cause = error.to_string().split(" at line ").next().unwrap_or_default().to_owned();
    let place = Place::new(lines.number, &String::from_utf8_lossy(&lines.line), "", "");
    anyhow::ensure!(!error.is_io(), cause);
    failure
        .map_or_else(|| take(&mut vec![(place, Kind::Unclear(format!("bad JSON: {cause}")))]), Err)
}

/// Tells which line has been reached.
struct Numbered<'a>(&'a mut Lines, &'a Cell<u64>);

impl io::Read for Numbered<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        self.0.read(out).inspect(|_| self.1.set(self.0.number))
    }
}

struct Walk<'a> {
    key: &'a str,
    size: Option<usize>,
    line: &'a Cell<u64>,
    go_on: &'a mut dyn FnMut(&mut Vec<Piece>) -> bool,
}

/// What a value leaves for its array or object: a number if it is one, and what it is as a cell.
type Plain = Option<(Option<u64>, char)>;

fn number<E>(value: u64) -> Result<Plain, E> {
    Ok(Some((Some(value), if value == 0 || value == UNSET { '.' } else { '1' })))
}

impl Walk<'_> {
    fn under<'a>(&'a mut self, key: &'a str) -> Walk<'a> {
        Walk { key, size: self.size, line: self.line, go_on: self.go_on }
    }

    fn hand_over<E: de::Error>(&mut self, line: u64, mut pieces: Vec<Piece>) -> Result<Plain, E> {
        let key = if self.key.is_empty() { "\n[".into() } else { format!("\n\"{}\"", self.key) };
        for (place, kind) in &mut pieces {
            let label = if matches!(kind, Kind::Lone) { "" } else { self.key };
            *place = Place::new(line, &key, [label, &place.label].join(" ").trim(), &place.trailer);
        }
        if (self.go_on)(&mut pieces) { Ok(None) } else { Err(E::custom("stopped")) }
    }
}

impl<'de> DeserializeSeed<'de> for Walk<'_> {
    type Value = Plain;

    fn deserialize<D: de::Deserializer<'de>>(self, json: D) -> Result<Plain, D::Error> {
        json.deserialize_any(self)
    }
}

macro_rules! visit {
    ($($name:ident($($value:ident: $type:ty)?) $plain:expr;)+) => {
        $(fn $name<E>(self $(, $value: $type)?) -> Result<Plain, E> { $plain })+
    };
}

impl<'de> Visitor<'de> for Walk<'_> {
    type Value = Plain;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any value")
    }

    visit! {
        visit_u64(value: u64) number(value);
        visit_i64(_negative: i64) number(UNSET);
        visit_f64(it: f64) number(if it as u64 as f64 == it { it as u64 } else { UNSET });
        visit_unit() number(UNSET);
        visit_bool(value: bool) Ok(Some((None, if value { 'Q' } else { '.' })));
    }

    fn visit_str<E: de::Error>(mut self, text: &str) -> Result<Plain, E> {
        let mut pieces = Vec::new();
        match (text.parse(), text.chars().nth(1)) {
            (Ok(value), _) if text.len() < 4 => return number(value),
            (_, None) => return Ok(Some((None, text.chars().next().unwrap_or(' ')))),
            _ => text.lines().for_each(|text| line::cut(0, text, self.size, &mut pieces)),
        }
        self.hand_over(self.line.get(), pieces)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Plain, A::Error> {
        let (line, key, mut len) = (self.line.get(), self.key, 0);
        let (mut numbers, mut cells) = (Vec::new(), Vec::new());
        while let Some(item) = items.next_element_seed(self.under(key))? {
            numbers.extend(item.and_then(|(number, _)| number));
            cells.extend(item.map(|(_, cell)| cell));
            len += 1;
        }
        let kind = match numbers.len() {
            _ if cells.is_empty() && len > 0 => Kind::Gap,
            plain if plain < cells.len() && cells.len() > 2 => Kind::Row(cells),
            2 => Kind::Pairs(numbers, Notation::Pairs),
            len if len >= shortest(self.size) => list_or_row(numbers, Form::Closed),
            1 if self.size == Some(1) => Kind::List(numbers, Form::Closed),
            _ => Kind::Text,
        };
        self.hand_over(line, vec![(Place::default(), kind)])
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut fields: A) -> Result<Plain, A::Error> {
        let (line, mut pairs, mut others) = (self.line.get(), Vec::new(), Vec::new());
        let mut square = [None; 2];
        while let Some(key) = fields.next_key::<String>()? {
            match (fields.next_value_seed(self.under(&key))?, key.parse(), &*key.to_lowercase()) {
                (Some((Some(column), _)), Ok(row), _) => pairs.extend([row, column]),
                (Some((row, _)), _, "row" | "r" | "y") => square[0] = row,
                (Some((column, _)), _, "column" | "col" | "c" | "x") => square[1] = column,
                (plain, ..) => others.extend(plain.map(|_| key)),
            }
        }
        pairs.extend(square.iter().filter(|_| square != [None; 2]).map(|it| it.unwrap_or(UNSET)));
        if !pairs.is_empty() {
            // Its keys make it a square, as brackets would.
            let place = Place::new(line, "", if pairs.len() == 2 { "(0,0)" } else { "" }, "");
            return self.hand_over(line, vec![(place, Kind::Pairs(pairs, Notation::Pairs))]);
        }
        let text = || vec![(Place::default(), Kind::Text)];
        others.iter().try_fold(None, |_, key| self.under(key).hand_over(line, text()))
    }
}

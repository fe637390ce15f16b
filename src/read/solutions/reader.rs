//! Tells the structure of each line, and sends it where it belongs.

use super::boards::Boards;
use super::claims::{Claims, Place, Trust};
use super::numbers::{Numbers, off_board};
use super::rows::{self, Row};
use super::{Notation, lists, lone, named};
use crate::read::{BARS, is_border};
use anyhow::Result;

pub struct Reader<'a> {
    pub boards: Boards<'a>,
    /// The square brackets that are open, and the line that last had one.
    open: (usize, u64),
    numbers: Numbers,
}

impl<'a> Reader<'a> {
    pub fn new(claims: Claims<'a>) -> Self {
        Self { boards: Boards::new(claims), open: (0, 0), numbers: Numbers::default() }
    }

    /// Where one list closes right after another, a board ends.
    pub fn line(&mut self, line: u64, text: &str) -> Result<()> {
        let mut start = 0;
        for (at, _) in text.match_indices(']') {
            if text[start..at].trim_end_matches([' ', ',']).ends_with([']', ')']) {
                self.part(line, &text[start..=at])?;
                self.boards.end()?;
                start = at + 1;
            }
        }
        if start == 0 || start < text.trim_end().len() {
            self.part(line, &text[start..])
        } else {
            Ok(())
        }
    }

    /// A solution in a comment doesn't count, but a wrong board there casts doubt.
    pub fn comment(&mut self, line: u64, text: &str) -> Result<()> {
        let Self { numbers, boards: Boards { claims, .. }, .. } = self;
        numbers.scan(text);
        let mut lists = numbers
            .runs()
            .into_iter()
            .filter(|run| !run.is_paired)
            .map(|run| &numbers.values[run.range]);
        let board = lists.find(|list| {
            claims.style.size.is_some_and(|size| {
                (size - 1..=size).contains(&list.len()) && off_board(list, size) <= 1
            })
        });
        board
            .map_or(Ok(()), |list| claims.list(Place { line, label: 0, trust: Trust::Aside }, list))
    }

    pub fn finish(&mut self) -> Result<()> {
        self.boards.end()?;
        if self.open.0 > 0 {
            self.boards.claims.doubt(self.open.1, "the file ends inside a list")
        } else {
            Ok(())
        }
    }

    fn part(&mut self, line: u64, text: &str) -> Result<()> {
        let Self { boards, numbers, open } = self;
        if text.trim().is_empty() {
            boards.drawing.blank_line(line, &mut boards.claims)?;
            return boards.column.blank_line(line, &mut boards.claims);
        }
        if text.contains(['[', ']']) {
            let [opened, closed] = ['[', ']'].map(|bracket| text.matches(bracket).count());
            *open = ((open.0 + opened).saturating_sub(closed), line);
        }
        if text.chars().all(|c| "[](){},; ".contains(c)) && !text.contains("[ ][") {
            return if text.contains([']', ')', '}']) { boards.end() } else { Ok(()) };
        }
        // The commonest line by far needs none of the other tests.
        let is_list =
            text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b' ' | b',' | b'[' | b']'))
                && (text.contains(|c| matches!(c, '2'..='9')) && !boards.claims.style.is_numbered
                    || boards.claims.hints.notation == Some(Notation::List)
                    || boards.column.is_long_list());
        if !is_list && (picture(line, text, boards)? || named::read(line, text, boards)?) {
            return Ok(());
        }
        numbers.scan(text);
        let runs = numbers.runs();
        let has_strays = numbers.has_strays(&runs, boards.claims.style.size.unwrap_or(0))
            || runs.is_empty() && rows::has_fragment(text, boards.drawing.queen);
        let runs = lists::candidates(runs, numbers, boards);
        if has_strays || !runs.iter().all(|run| numbers.is_whole(run)) {
            return boards.doubt(line);
        } else if runs.is_empty() {
            return lone::read(line, text, numbers, boards);
        }
        runs.into_iter().try_for_each(|run| lists::read(line, run, numbers, open.0 > 0, boards))
    }
}

/// Returns whether the line is part of a picture.
fn picture(line: u64, text: &str, boards: &mut Boards) -> Result<bool> {
    let style = boards.claims.style;
    // Where the file numbers no rows, a number before one is still no reason to pass it over.
    let is_labelled = |&(label, cells): &(u32, &str)| {
        style.is_numbered || label > 1 && !cells.contains(|c: char| c.is_ascii_digit())
    };
    let (label, cells) = rows::split_number(text).filter(is_labelled).unzip();
    let cells = cells.unwrap_or(text);
    let rows = match style.has_blank_cells {
        true => Some(vec![text.chars().take(1 << 12).collect::<Row>()])
            .filter(|rows| rows::is_row(&rows[0])),
        false => rows::parse(cells),
    };
    let is_empty_row = rows.as_ref().is_some_and(|rows| boards.drawing.takes_rule(&rows[0]));
    if is_border(text) && !is_empty_row {
        return boards
            .drawing
            .end(&mut boards.claims)
            .and_then(|()| boards.column.end(&mut boards.claims))
            .map(|()| true);
    } else if rows::is_rule(text) && !is_empty_row {
        boards.claims.passed_over += 1;
        return boards.column.end(&mut boards.claims).map(|()| true);
    }
    let Some(rows) = rows else { return Ok(false) };
    label.inspect(|&label| boards.count(label));
    let has_margin = label.is_some()
        || text.contains(':')
        || text.trim_start().starts_with(|c| c == '#' || BARS.contains(&c));
    let margin = has_margin.then(|| text.len() - text.trim_start().len());
    rows.iter()
        .try_for_each(|row| boards.row(line, row, cells.trim().len() > row.len(), margin))
        .map(|()| true)
}

//! Gathers rows into pictures, by their outline alone: their width, the rules around them, and the
//! gaps between them. What the cells hold comes later, in `symbols.rs`, so a board with few queens
//! or none is found just as a solution is.

use super::piece::{Hints, Kind, List, Piece, Row, Stage, usual_value};
use super::place::{LineText, Place};
use super::symbols;
use super::wording::{introduces_queens, wording};
use crate::read::numbers::has_repeat;
use crate::read::picture::{BORDER, Cells, QUEENS, has_word, tally};
use std::mem::take;

/// The symbols that programs repeat to draw a horizontal line, called a *rule*. A row of just one
/// of them may be a rule, or a row with no queen.
const RULE_SYMBOLS: &str = "-=_*~+#";

#[derive(Default)]
pub struct Pictures {
    /// The rows of the picture that is being read. They are kept even once they make a square,
    /// since the next line may show that they belong to two boards.
    rows: Vec<HeldRow>,
    /// The number of blank lines and rules since the last row.
    gap: usize,
    /// Whether the current picture has a drawn line, such as `+---+`, between each two rows.
    is_ruled: bool,
    /// Whether the latest lines were lists such as `0 0 0 0`, and more of them came together than
    /// one picture has rows. They are then empty boards, one on each line.
    is_among_blank_lists: bool,
    /// The width of the latest line of `#` signs.
    border_width: usize,
}

struct HeldRow {
    place: Place,
    cells: Cells,
    as_list: Option<List>,
    /// The number of blank lines and rules between the previous row and this one.
    gap: usize,
}

impl HeldRow {
    fn is_uniform(&self) -> bool {
        self.cells.iter().all(|&cell| cell == self.cells[0])
    }

    fn may_be_rule(&self) -> bool {
        RULE_SYMBOLS.contains(self.cells[0]) && self.is_uniform()
    }

    /// Whether the row could be a list that was never filled in, such as all zeros.
    fn is_blank_list(&self) -> bool {
        self.as_list.is_some() && self.is_uniform()
    }
}

impl Stage for Pictures {
    fn feed(&mut self, Piece { place, kind }: Piece, hints: &Hints, out: &mut Vec<Piece>) {
        match kind {
            Kind::Row(Row { cells, as_list }) => {
                let row = HeldRow { place, cells, as_list, gap: take(&mut self.gap) };
                self.add(row, hints.size, out);
            }
            Kind::Gap => self.gap += 1,
            Kind::Rule => self.pass_rule(hints.size, out),
            Kind::Text if self.is_comment_within(&place) => out.push(Piece { place, kind }),
            _ => {
                self.end(hints.size, out);
                self.is_among_blank_lists = false;
                out.push(Piece { place, kind });
            }
        }
    }
}

impl Pictures {
    fn width(&self) -> usize {
        self.rows.first().map_or(0, |row| row.cells.len())
    }

    fn has_only_rules(&self) -> bool {
        self.rows.iter().all(HeldRow::may_be_rule)
    }

    fn is_comment_within(&self, text: &Place) -> bool {
        self.rows.len() < self.width()
            && tally(&self.rows[0].cells).len() > 1
            && text.excerpt.trim_start().starts_with(['#', '%', '/', '$'])
    }

    fn add(&mut self, row: HeldRow, size: Option<usize>, out: &mut Vec<Piece>) {
        if row.may_be_rule() {
            let symbol = row.cells[0];
            let is_empty_row =
                row.cells.len() == self.width() && self.rows[0].cells.contains(&symbol);
            if !is_empty_row && symbol == BORDER {
                self.end(size, out);
            } else if !is_empty_row && !self.has_only_rules() {
                self.gap = row.gap;
                return self.pass_rule(size, out);
            }
            if symbol == BORDER {
                self.border_width = row.cells.len();
            }
        }
        // Rules above a picture are no rows of it, unless its free squares have the same symbol.
        let is_below_rules =
            |first: &HeldRow| self.has_only_rules() && !row.cells.contains(&first.cells[0]);
        if row.cells.len() != self.width() || self.rows.first().is_some_and(is_below_rules) {
            self.end(size, out);
        } else if self.rows.len() == self.width() {
            self.make_room_for(&row, size, out);
        }
        self.is_among_blank_lists &= row.is_blank_list();
        match flattened_size(&row, size).filter(|_| self.rows.is_empty()) {
            Some(size) => {
                out.push(Piece { place: row.place, kind: symbols::board(&row.cells, size) })
            }
            None => self.rows.push(row),
        }
    }

    /// Handles a drawn line. It ends the current picture, unless that picture has such lines
    /// between its rows, which its first row shows.
    fn pass_rule(&mut self, size: Option<usize>, out: &mut Vec<Piece>) {
        self.is_ruled |= self.rows.len() == 1;
        self.gap += 1;
        if !self.is_ruled {
            self.end(size, out);
        }
    }

    /// Handles a row that comes when the current picture already has as many rows as columns.
    /// Usually the picture ends here, and the row starts the next one.
    ///
    /// But boards lie further apart than rows do. So if there is a wider gap among the picture's
    /// rows, a board with too few rows ended at that gap.
    fn make_room_for(&mut self, next: &HeldRow, size: Option<usize>, out: &mut Vec<Piece>) {
        let widest_gap = self.rows[1..].iter().map(|row| row.gap).max().unwrap_or(0);
        if next.gap < widest_gap {
            // The board was short, and the rows after the widest gap begin the next one.
            let start = self.rows.iter().rposition(|row| row.gap == widest_gap).unwrap_or(0);
            let (next_board, is_ruled) = (self.rows.split_off(start), self.is_ruled);
            self.end(size, out);
            (self.rows, self.is_ruled) = (next_board, is_ruled);
        } else if next.gap == widest_gap && self.rows[0].may_be_rule() && !self.has_only_rules() {
            // What looked like an empty first row was a rule above the board.
            self.rows.remove(0);
        } else {
            self.is_among_blank_lists |= next.gap == widest_gap
                && next.is_blank_list()
                && self.rows.iter().all(HeldRow::is_blank_list);
            self.end(size, out);
        }
    }

    /// Ends the current picture. Its rows become a board, some lists or an error, or are dropped as
    /// decoration.
    fn end(&mut self, size: Option<usize>, out: &mut Vec<Piece>) {
        let (width, height) = (self.width(), self.rows.len());
        let (is_ornament, are_lists) = (self.is_ornament(), self.are_lists());
        self.is_ruled = false;
        let mut rows = take(&mut self.rows);
        if height == 0 || is_ornament {
            return;
        } else if height == 1 && is_figure(&rows[0]) {
            return out.push(as_figure(rows.remove(0).place, width));
        } else if are_lists {
            let as_list =
                |row: HeldRow| Some(Piece { place: row.place, kind: Kind::List(row.as_list?) });
            return out.extend(rows.into_iter().filter_map(as_list));
        }
        // A search that stops a row early may print only the rows that it has filled.
        let lacks_last_row = height + 1 == width && size == Some(width) && height > 1;
        let kind = if width == 1 && size != Some(1) && self.border_width != 3 {
            Kind::unclear("a queen stands alone")
        } else if height == width || lacks_last_row {
            symbols::board(&all_cells(&rows), width)
        } else {
            Kind::Unclear(format!("this picture is {width} squares wide, but {height} high"))
        };
        out.push(Piece { place: rows.swap_remove(0).place, kind });
    }

    /// Whether the rows are only decoration. That is so if their shape is far from a board's, and
    /// they have only punctuation or spaces.
    fn is_ornament(&self) -> bool {
        let (width, height) = (self.width(), self.rows.len());
        let is_blank = |row: &HeldRow| row.cells.iter().all(|&cell| cell == ' ');
        if height == width {
            return false;
        } else if self.rows.iter().all(is_blank) || self.has_only_rules() && 2 * height < width {
            return true;
        } else if height >= 3 {
            return false;
        }
        let cells = all_cells(&self.rows);
        let may_be_empty_row = cells[0] == '.' && cells.len() >= 4;
        !may_be_empty_row
            && tally(&cells).iter().all(|it| it.symbol.is_ascii_punctuation() && it.count > 1)
    }

    /// Whether the rows are numbers that make lists, and not one picture.
    fn are_lists(&self) -> bool {
        let lists: Option<Vec<&List>> = self.rows.iter().map(|row| row.as_list.as_ref()).collect();
        let Some(lists) = lists.filter(|lists| !lists.is_empty()) else { return false };
        let is_square = lists.len() == self.width();
        if self.rows.iter().all(HeldRow::is_blank_list) {
            self.is_among_blank_lists || !is_square
        } else {
            lists.len() == 1 || !is_matrix(&lists, is_square)
        }
    }
}

fn all_cells(rows: &[HeldRow]) -> Cells {
    rows.iter().map(|row| &row.cells[..]).collect::<Vec<_>>().concat()
}

/// Whether some lines of numbers are the rows of one board, written as a matrix. Such a matrix has
/// the same number on every free square. Its queens either share a second number, or each have
/// their own.
fn is_matrix(rows: &[&List], is_square: bool) -> bool {
    let values = || rows.iter().flat_map(|row| &row.values).copied();
    if values().all(|value| value <= 1) {
        return true;
    }
    let free = usual_value(&rows[0].values);
    let marks: Vec<u64> = values().filter(|&value| value != free).collect();
    let are_marks_alike = marks.iter().all(|&mark| mark == marks[0]);
    let are_line_numbers =
        rows.iter().all(|row| row.values[1..].iter().all(|&value| value == free));
    let are_queens_numbered = is_square && !has_repeat(marks.iter().copied()) && !are_line_numbers;
    let is_high_enough = rows.len() + 1 >= rows[0].values.len();
    is_high_enough && marks.len() <= rows.len() && (are_marks_alike || are_queens_numbered)
}

/// If one row holds all the squares of a board, such as 64 cells for size 8, this returns the
/// board's size.
fn flattened_size(row: &HeldRow, size: Option<usize>) -> Option<usize> {
    let side = row.cells.len().isqrt();
    if side * side != row.cells.len() || side == 1 || row.may_be_rule() {
        return None;
    }
    let has_queens_of_a_board = || match tally(&row.cells)[..] {
        [_, queens] => side > 3 && queens.count + 1 >= side,
        _ => false,
    };
    size.map_or_else(has_queens_of_a_board, |size| size == side).then_some(side)
}

/// Whether a single row is only a number or some data, such as `1000` or `Flags: 0 1 0 0`, and no
/// part of a picture.
fn is_figure(row: &HeldRow) -> bool {
    let LineText { excerpt, label, trailer } = &*row.place;
    let is_number = row.cells[0] == '1'
        && !row.is_uniform()
        && excerpt.contains(&String::from_iter(&row.cells));
    let is_list_of_queens = row.as_list.is_some() && introduces_queens(&wording(label));
    let is_in_prose = (has_word(label) || has_word(trailer))
        && !row.cells.iter().any(|&cell| QUEENS.contains(cell))
        && !excerpt.contains('[');
    is_number || is_in_prose && !is_list_of_queens
}

/// Makes a piece of ordinary text, or a lone number, from `len` digits or cells that have turned
/// out not to be a board.
pub fn as_figure(place: Place, len: usize) -> Piece {
    let (label, kind) = if has_word(&place.label) || has_word(&place.trailer) {
        (place.excerpt.trim().into(), Kind::Text)
    } else {
        ("1".repeat(len), Kind::Lone)
    };
    Piece { place: place.with_label(&label), kind }
}

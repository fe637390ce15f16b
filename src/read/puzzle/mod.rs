//! Reads a puzzle file, recognising its format from its content.

mod param;

use super::text::{Lines, without_comment};
use super::{Mistake, fen, mistake, offset_in, picture};
use crate::board::{Clues, Square};
use crate::remedy::Remedy;
use anyhow::{Result, anyhow, bail, ensure};

const MAX_BYTES: usize = 64 << 20;

/// With `diagonals`, only so many of the file's excluded diagonals apply.
pub fn read(lines: Lines, diagonals: Option<usize>) -> Result<Clues> {
    let text = uncommented_text(lines.with_longest(MAX_BYTES))?;
    let Some(first_line) = text.lines().find(|line| !line.trim().is_empty()) else {
        bail!("there is no puzzle in it; expected a picture, FEN or a CSPLib parameter file");
    };
    let is_param = param::recognises(first_line);
    if !is_param && diagonals.is_some() {
        return Err(Remedy::NoDiagonals.cures("it lists no excluded diagonals"));
    }
    let clues = match first_line {
        _ if is_param => param::parse(&text, diagonals),
        line if line.contains('/') || line.trim() == "1" => parse_fen(&text, line),
        _ => parse_picture(&text),
    };
    clues.map_err(|Mistake { offset, message }| {
        let before = &text[..offset];
        let column = before.rsplit('\n').next().unwrap_or(before).chars().count() + 1;
        anyhow!("line {}, column {column}: {message}", before.matches('\n').count() + 1)
    })
}

fn uncommented_text(mut lines: Lines) -> Result<String> {
    let (mut text, mut bytes) = (String::new(), 0);
    while let Some(line) = lines.next()? {
        bytes += line.text.len() + 1;
        ensure!(bytes <= MAX_BYTES + 1, "it is larger than the limit of 64 MiB for a puzzle");
        text.push_str(without_comment(line.text));
        text.extend(line.is_last_piece.then_some('\n'));
    }
    Ok(text)
}

fn parse_fen(text: &str, line: &str) -> Result<Clues, Mistake> {
    let start = offset_in(text, line);
    let (size, queens) =
        fen::parse(line).map_err(|wrong| Mistake { offset: start + wrong.offset, ..wrong })?;
    match text[start + line.len()..].trim() {
        "" => Ok(Clues { size, queens, blocked: Vec::new() }),
        more => {
            mistake(offset_in(text, more), "a puzzle is one board; remove what follows the FEN")
        }
    }
}

fn parse_picture(text: &str) -> Result<Clues, Mistake> {
    let (mut clues, mut rows) = (Clues::default(), 0);
    for line in text.lines().filter(|line| !line.trim().is_empty() && !picture::is_border(line)) {
        let (start, cells) = (offset_in(text, line), picture::cells(line));
        for (column, &(offset, cell)) in cells.iter().enumerate() {
            match cell {
                '.' | '_' => {}
                'x' | 'X' => clues.blocked.push(Square::new(rows, column)),
                _ if picture::QUEENS.contains(cell) => clues.queens.push(Square::new(rows, column)),
                _ => {
                    return mistake(
                        start + offset,
                        format!(
                            "expected * or Q (queen), x (blocked), . or _ (free), found {cell:?}"
                        ),
                    );
                }
            }
        }
        if rows == 0 {
            clues.size = cells.len();
        }
        let size = clues.size;
        if cells.len() != size {
            return mistake(
                start,
                format!("this row has {} squares, but the first has {size}", cells.len()),
            );
        } else if rows == size {
            return mistake(
                start,
                format!("a puzzle is one square board, and this one is full after {size} rows"),
            );
        }
        rows += 1;
    }
    if rows == 0 || rows < clues.size {
        return mistake(
            text.trim_end().len(),
            format!(
                "the board ends after {rows} rows, but must be square, with {}",
                clues.size.max(1)
            ),
        );
    }
    Ok(clues)
}

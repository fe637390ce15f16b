//! Joins the lines that one list runs over, and hands JSON to `json` and the rest to `line`.

use super::piece::{Kind, Place, Take};
use super::{json, line};
use crate::read::picture::has_word;
use crate::read::text::{Lines, MAX_LIST_BYTES};
use anyhow::{Result, ensure};

const OPENERS: [char; 3] = ['[', '(', '{'];
const BRACKETS: [char; 6] = ['[', '(', '{', ']', ')', '}'];

pub fn scan(lines: &mut Lines, size: Option<usize>, take: Take) -> Result<()> {
    // The lines whose innermost list is not closed yet, and the number of the first.
    let (mut open, mut first, pieces) = (String::new(), 0, &mut Vec::new());
    loop {
        let json = find_json(lines)?;
        let (number, text) = match json {
            Some(start) => (lines.number, str::from_utf8(&lines.piece()?[..start])?),
            None => lines.next()?.unwrap_or_default(),
        };
        // A bracket that prose leaves open starts no list.
        let is_items =
            |text: &str| !has_word(text) || text.contains(',') || !text.trim().contains(' ');
        let brackets = || text.match_indices(BRACKETS).map(|(at, _)| &text[at..]);
        let breaks_off = || brackets().next().map_or(!is_items(text), |it| it.starts_with(OPENERS));
        if !open.is_empty() && (number == 0 || !open.trim_end().ends_with(OPENERS) && breaks_off())
        {
            line::cut(first, &std::mem::take(&mut open), size, pieces);
        }
        let opens = |rest: &str| match rest.starts_with('(') {
            true => rest.trim_end().ends_with(',') && !has_word(rest),
            false => rest.starts_with(OPENERS) && is_items(rest),
        };
        let is_open = json.is_none() && brackets().next_back().map_or(!open.is_empty(), opens);
        if is_open || !open.is_empty() {
            first = if open.is_empty() { number } else { first };
            ensure!(open.len() + text.len() <= MAX_LIST_BYTES, "line {first}: a list never ends");
            open.push_str(text);
        } else if json.is_none() || !text.trim_matches([' ', ',']).is_empty() {
            line::cut(number, text, size, pieces);
        }
        if !is_open && !open.is_empty() {
            line::cut(first, &std::mem::take(&mut open), size, pieces);
        }
        pieces.extend((number == 0).then(|| (Place::default(), Kind::End)));
        take(pieces)?;
        if let Some(start) = json {
            lines.used += start;
            json::walk(lines, size, take)?;
            // What ends the line divides nothing.
            let rest = &lines.line[lines.used..];
            lines.used += rest.iter().take_while(|byte| b", \n".contains(byte)).count();
        } else if number == 0 {
            return Ok(());
        }
    }
}

/// Where an object starts in the current line, or nested arrays that are too long to read as one.
fn find_json(lines: &mut Lines) -> Result<Option<usize>> {
    let piece = lines.piece()?;
    if !piece.ends_with(b"\n") && piece.starts_with(b"[[") && piece.contains(&b',') {
        return Ok(Some(0).filter(|_| !piece.iter().any(|byte| b"'(TF".contains(byte))));
    }
    let object = pattern!(r#"(\[ *)?\{ *("[^"]*" *:|\n)"#, bytes);
    let Some(found) = object.find(piece) else { return Ok(None) };
    let (start, has_key) = (found.start(), found.as_bytes().ends_with(b":"));
    Ok((has_key || lines.peek()?.is_none_or(|mark| mark == b'"')).then_some(start))
}

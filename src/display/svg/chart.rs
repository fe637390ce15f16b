//! Draws a chart of some numbers against the size of the board, on a logarithmic scale.

use super::art::{self, Anchor};
use std::fmt::Write;

/// A colour and a pattern of dashes for each line, so that they differ in black and white too.
const PENS: [(&str, &str); 3] = [("#1565c0", "none"), ("#d55e00", ".9 .6"), (art::GREEN, ".1 .5")];
/// The width and the height of the chart, in the proportions of a slide.
const EXTENT: [f64; 2] = [64.0, 36.0];
const LEFT: f64 = 9.0;
const RIGHT: f64 = 62.0;
const TOP: f64 = 7.0;
const BOTTOM: f64 = 31.0;
const TEXT: f64 = 0.85;

pub struct Point {
    pub size: usize,
    pub value: u64,
    /// Whether `value` is only a lower bound.
    pub is_more: bool,
}

/// Draws one line for each series. A series has a name, and a point for each size.
pub fn draw(title: &str, series: &[(&str, Vec<Point>)]) -> String {
    let points = || series.iter().flat_map(|(_, points)| points);
    let [first, last] = [points().next(), points().last()].map(|it| it.map_or(0, |it| it.size));
    let powers = || points().map(|point| point.value.ilog10());
    let (lowest, highest) = (powers().min().unwrap_or(0), powers().max().unwrap_or(0) + 1);
    let x = |size: usize| {
        LEFT + (RIGHT - LEFT) * ((size - first) as f64 + 0.5) / (last - first + 1) as f64
    };
    let y = |value: u64| {
        BOTTOM
            - (BOTTOM - TOP) * ((value as f64).log10() - f64::from(lowest))
                / f64::from(highest - lowest)
    };
    let mut body = art::label(title, Anchor::Start, [LEFT, 2.0], 1.2)
        + &art::label("size", Anchor::Middle, [(LEFT + RIGHT) / 2.0, 34.4], TEXT);
    for value in (lowest..=highest).map(|power| 10u64.pow(power)) {
        let label = art::label(&value.to_string(), Anchor::End, [LEFT - 0.7, y(value)], TEXT);
        let _ = writeln!(
            body,
            r##"<path d="M{LEFT} {:.2}H{RIGHT}" stroke="#ccc" stroke-width=".06"/>{label}"##,
            y(value)
        );
    }
    body.extend(
        (first..=last).map(|size| {
            art::label(&size.to_string(), Anchor::Middle, [x(size), BOTTOM + 1.3], TEXT)
        }),
    );
    let mut key = LEFT;
    for ((name, points), (colour, dashes)) in series.iter().zip(PENS) {
        let line: String =
            points.iter().map(|it| format!(" {:.2} {:.2}", x(it.size), y(it.value))).collect();
        let marks: String =
            points.iter().map(|it| mark([x(it.size), y(it.value)], it.is_more)).collect();
        let _ = writeln!(
            body,
            r#"<g stroke="{colour}" fill="{colour}" stroke-width=".18" stroke-linecap="round"><path fill="none" stroke-dasharray="{dashes}" d="M{key} 4.6h2.4M{line}"/>{marks}{}</g>"#,
            art::label(name, Anchor::Start, [key + 3.0, 4.5], TEXT)
        );
        key += 5.0 + 0.65 * name.len() as f64;
    }
    if points().any(|point| point.is_more) {
        body += &(mark([key + 0.5, 4.6], true)
            + &art::label("more than", Anchor::Start, [key + 1.6, 4.5], TEXT));
    }
    art::document(title, EXTENT, 15.0, "", &body)
}

fn mark([x, y]: [f64; 2], is_more: bool) -> String {
    if is_more {
        format!(
            r##"<path class="more" fill="#fff" stroke-width=".12" d="M{x:.2} {y:.2}m0-.6l.5 .9h-1z"/>"##
        )
    } else {
        format!(r#"<circle cx="{x:.2}" cy="{y:.2}" r=".2"/>"#)
    }
}

//! Time against size, on a logarithmic scale.

use std::fmt::Write;

const COLORS: [&str; 5] = ["#1565c0", "#2e7d32", "#c62828", "#6d6d6d", "#6a1b9a"];

/// Each point is a program's name, a size and its seconds.
pub fn draw(points: &[(String, usize, f64)]) -> String {
    let (first, last) = points
        .iter()
        .fold((usize::MAX, 0), |(first, last), point| (first.min(point.1), last.max(point.1)));
    let powers = || points.iter().map(|point| point.2.log10());
    let (lowest, highest) =
        (powers().fold(0.0, f64::min).floor(), powers().fold(0.0, f64::max).floor() + 1.0);
    let x = |size: usize| 80.0 + 440.0 * (size - first) as f64 / (last - first).max(1) as f64;
    let y = |power: f64| 330.0 - 290.0 * (power - lowest) / (highest - lowest);
    let mut svg = String::from(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="640" height="380" font-family="sans-serif" font-size="13">
<rect width="640" height="380" fill="#fff"/>
<text x="80" y="22" font-weight="bold">Time to count all solutions, one thread</text>
<text x="300" y="370" text-anchor="middle">board size</text>
"##,
    );
    for power in lowest as i32..=highest as i32 {
        let (y, seconds) = (y(power.into()), 10f64.powi(power));
        let _ = writeln!(
            svg,
            r##"<path d="M70 {y:.0}H530" stroke="#ddd"/><text x="64" y="{:.0}" text-anchor="end">{seconds} s</text>"##,
            y + 4.0
        );
    }
    for size in first..=last {
        let _ =
            writeln!(svg, r#"<text x="{:.0}" y="350" text-anchor="middle">{size}</text>"#, x(size));
    }
    let of_first_size = points.iter().filter(|point| point.1 == first);
    for (place, ((name, ..), color)) in of_first_size.zip(COLORS.iter().cycle()).enumerate() {
        let own = || {
            points
                .iter()
                .filter(|point| point.0 == *name)
                .map(|point| (x(point.1), y(point.2.log10())))
        };
        let line: String = own().map(|(x, y)| format!("{x:.0},{y:.0} ")).collect();
        let dots: String =
            own().map(|(x, y)| format!(r#"<circle cx="{x:.0}" cy="{y:.0}" r="3"/>"#)).collect();
        let name = name.replace('&', "&amp;").replace('<', "&lt;");
        let _ = writeln!(
            svg,
            r#"<g fill="{color}"><polyline points="{line}" fill="none" stroke="{color}" stroke-width="2"/>{dots}<text x="545" y="{}">{name}</text></g>"#,
            50 + 20 * place
        );
    }
    svg + "</svg>\n"
}

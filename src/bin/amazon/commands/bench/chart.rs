//! Draws the times as an SVG bar chart, with a panel for each race.

use amazon_chess::bench::Race;

const MARGIN: usize = 16;
const ROW: usize = 20;
const PANEL_WIDTH: usize = 420;
const LABEL_WIDTH: usize = 120;
const LONGEST_BAR: f64 = 220.0;

fn text(x: usize, y: usize, style: &str, content: &str) -> String {
    let escaped = content.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    format!("<text x=\"{x}\" y=\"{y}\" {style}>{escaped}</text>\n")
}

pub fn draw(heading: &[String], races: &[Race]) -> String {
    let panel_height = ROW * (2 + races.iter().map(|race| race.timings.len()).max().unwrap_or(0));
    let top = MARGIN + ROW * (heading.len() + 2);
    let (width, height) =
        (2 * MARGIN + 2 * PANEL_WIDTH, top + panel_height * races.len().div_ceil(2));

    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         font-family=\"sans-serif\" font-size=\"13\" fill=\"#222\" role=\"img\">\n\
         <title>Nanoseconds per lookup</title>\n<rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n"
    );
    svg += &text(
        MARGIN,
        MARGIN + 12,
        "font-weight=\"bold\"",
        "Nanoseconds per lookup. Shorter is faster, the default is orange, and ≈ is within the noise of the bar above.",
    );
    for (i, line) in heading.iter().enumerate() {
        svg += &text(MARGIN, MARGIN + 12 + ROW * (i + 1), "", line);
    }
    for (i, race) in races.iter().enumerate() {
        svg += &panel(MARGIN + PANEL_WIDTH * (i % 2), top + panel_height * (i / 2), race);
    }
    svg + "</svg>"
}

fn panel(left: usize, top: usize, race: &Race) -> String {
    let slowest =
        race.timings.iter().map(|timing| timing.nanoseconds).fold(f64::MIN_POSITIVE, f64::max);
    let mut svg = text(
        left,
        top + 12,
        "font-weight=\"bold\"",
        &format!("{}, {}", race.workload, race.inputs),
    );
    for (i, timing) in race.timings.iter().enumerate() {
        let (x, y) = (left + LABEL_WIDTH, top + ROW * (i + 1));
        let length = (LONGEST_BAR * timing.nanoseconds / slowest).round() as usize;
        let fill = if timing.is_default { "#e67300" } else { "#7a93b5" };
        svg += &text(x - 6, y + 12, "text-anchor=\"end\"", timing.backend);
        svg += &format!(
            "<rect x=\"{x}\" y=\"{y}\" width=\"{length}\" height=\"15\" fill=\"{fill}\"/>\n"
        );
        svg += &text(
            x + length + 6,
            y + 12,
            "",
            &format!("{}{:.2}", if timing.within_noise { "≈ " } else { "" }, timing.nanoseconds),
        );
    }
    svg
}

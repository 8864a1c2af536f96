//! Line plots as self-contained SVG, fit for a file of their own or for a place inside an HTML page.

use std::fmt::{self, Display, Formatter};

use super::escape::markup;

const WIDTH: f64 = 760.0;
const HEIGHT: f64 = 420.0;
const LEFT: f64 = 76.0;
const RIGHT: f64 = 570.0;
const TOP: f64 = 40.0;
const BOTTOM: f64 = 364.0;
/// Okabe and Ito's palette, which colour-blind readers can tell apart.
const COLOURS: [&str; 8] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#8c6d31", "#777777"];

/// Curves on one pair of axes, with a legend. Points that an axis cannot show are left out.
#[derive(Clone, Debug)]
pub struct Plot {
    pub title: String,
    pub x: Axis,
    pub y: Axis,
    pub series: Vec<Series>,
}

#[derive(Clone, Debug)]
pub struct Axis {
    label: String,
    logarithmic: bool,
}

#[derive(Clone, Debug)]
pub struct Series {
    name: String,
    points: Vec<(f64, f64)>,
    /// `(x, low, high)`
    band: Vec<(f64, f64, f64)>,
    dashed: bool,
}

impl Axis {
    pub fn linear(label: impl Into<String>) -> Self {
        Self { label: label.into(), logarithmic: false }
    }

    pub fn log(label: impl Into<String>) -> Self {
        Self { label: label.into(), logarithmic: true }
    }
}

impl Series {
    pub fn new(name: impl Into<String>, points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        Self { name: name.into(), points: points.into_iter().collect(), band: Vec::new(), dashed: false }
    }

    /// Shades the region given by `(x, low, high)` triples.
    pub fn with_band(self, band: impl IntoIterator<Item = (f64, f64, f64)>) -> Self {
        Self { band: band.into_iter().collect(), ..self }
    }

    pub fn dashed(self) -> Self {
        Self { dashed: true, ..self }
    }
}

impl Plot {
    pub fn svg(&self) -> String {
        self.to_string()
    }
}

/// Plots one above another, as one SVG image.
pub fn stack(plots: &[Plot]) -> String {
    let panels = plots.iter().enumerate();
    let panels: String =
        panels.map(|(i, plot)| format!("<g transform=\"translate(0 {})\">\n{plot}</g>\n", i as f64 * HEIGHT)).collect();
    format!("<svg {}>\n{panels}</svg>\n", frame(plots.len() as f64 * HEIGHT))
}

fn frame(height: f64) -> String {
    format!(r#"xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}""#)
}

impl Display for Plot {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let points = || self.series.iter().flat_map(|series| &series.points);
        let x = Scale::fit(&self.x, points().map(|point| point.0), LEFT, RIGHT);
        let y = Scale::fit(&self.y, points().map(|point| point.1), BOTTOM, TOP);
        let (title, centre, middle) = (markup(&self.title), (LEFT + RIGHT) / 2.0, (TOP + BOTTOM) / 2.0);

        writeln!(out, r#"<svg {} role="img" font-family="sans-serif" font-size="12">"#, frame(HEIGHT))?;
        writeln!(out, r#"<title>{title}</title><rect width="{WIDTH}" height="{HEIGHT}" fill="white"/>"#)?;
        writeln!(out, r#"<text x="{LEFT}" y="24" font-size="15">{title}</text>"#)?;
        for (at, label) in x.ticks() {
            writeln!(out, r##"<path d="M{at:.1} {TOP}V{BOTTOM}" stroke="#e4e4e4"/>"##)?;
            writeln!(out, r#"<text x="{at:.1}" y="{}" text-anchor="middle">{label}</text>"#, BOTTOM + 18.0)?;
        }
        for (at, label) in y.ticks() {
            writeln!(out, r##"<path d="M{LEFT} {at:.1}H{RIGHT}" stroke="#e4e4e4"/>"##)?;
            writeln!(out, r#"<text x="{}" y="{at:.1}" dy="4" text-anchor="end">{label}</text>"#, LEFT - 8.0)?;
        }
        writeln!(out, r##"<path d="M{LEFT} {TOP}V{BOTTOM}H{RIGHT}" fill="none" stroke="#444"/>"##)?;
        for (place, axis) in
            [(format!("({centre} {})", HEIGHT - 14.0), &self.x), (format!("(18 {middle}) rotate(-90)"), &self.y)]
        {
            writeln!(out, r#"<text transform="translate{place}" text-anchor="middle">{}</text>"#, markup(&axis.label))?;
        }
        for (index, series) in self.series.iter().enumerate() {
            series.draw(out, index, &x, &y)?;
        }
        writeln!(out, "</svg>")
    }
}

impl Series {
    fn draw(&self, out: &mut Formatter, index: usize, x: &Scale, y: &Scale) -> fmt::Result {
        let place = |(a, b): (f64, f64)| Some(format!("{:.1},{:.1}", x.place(a)?, y.place(b)?));
        let colour = COLOURS[index % COLOURS.len()];
        let dashes = if self.dashed { r#" stroke-dasharray="6 4""# } else { "" };
        let stroke = format!(r#"fill="none" stroke="{colour}" stroke-width="2"{dashes}"#);

        if !self.band.is_empty() {
            let upper = self.band.iter().map(|&(at, _, high)| (at, high));
            let lower = self.band.iter().rev().map(|&(at, low, _)| (at, low));
            let outline: Vec<_> = upper.chain(lower).filter_map(place).collect();
            writeln!(out, r#"<polygon points="{}" fill="{colour}" opacity="0.18"/>"#, outline.join(" "))?;
        }
        let line: Vec<_> = self.points.iter().copied().filter_map(place).collect();
        match line.as_slice() {
            [point] => writeln!(out, r#"<circle transform="translate({point})" r="4" fill="{colour}"/>"#)?,
            _ => writeln!(out, r#"<polyline points="{}" {stroke}/>"#, line.join(" "))?,
        }
        let row = TOP + 8.0 + 20.0 * index as f64;
        writeln!(out, r#"<path d="M{} {row}h24" {stroke}/>"#, RIGHT + 14.0)?;
        writeln!(out, r#"<text x="{}" y="{row}" dy="4">{}</text>"#, RIGHT + 44.0, markup(&self.name))
    }
}

/// Maps values to pixels. The range runs from tick `first` to tick `last`; on a log axis it counts decades.
struct Scale {
    logarithmic: bool,
    step: f64,
    first: f64,
    last: f64,
    pixels: (f64, f64),
}

impl Scale {
    fn fit(axis: &Axis, values: impl Iterator<Item = f64>, from: f64, to: f64) -> Self {
        let logarithmic = axis.logarithmic;
        let shown = values.map(|value| if logarithmic { value.log10() } else { value }).filter(|v| v.is_finite());
        let (low, high) = shown.map(|v| (v, v)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or((0.0, 1.0));
        let span = [high - low, high.abs(), 1.0].into_iter().find(|span| span.is_normal()).unwrap_or(1.0);
        let step = if logarithmic { round_step((high - low).max(1.0) / 8.0).max(1.0) } else { round_step(span / 8.0) };
        let first = (low / step + 1e-9).floor();
        Self { logarithmic, step, first, last: (high / step - 1e-9).ceil().max(first + 1.0), pixels: (from, to) }
    }

    fn place(&self, value: f64) -> Option<f64> {
        let position = if self.logarithmic { value.log10() } else { value };
        position.is_finite().then(|| self.pixel(position / self.step))
    }

    fn pixel(&self, tick: f64) -> f64 {
        let fraction = ((tick - self.first) / (self.last - self.first)).clamp(0.0, 1.0);
        self.pixels.0 + fraction * (self.pixels.1 - self.pixels.0)
    }

    fn ticks(&self) -> impl Iterator<Item = (f64, String)> {
        (0..=(self.last - self.first) as usize).map(|i| {
            let tick = self.first + i as f64;
            let position = tick * self.step;
            let label = match self.logarithmic {
                true if position.abs() > 4.0 => format!("1e{position}"),
                true => short(10f64.powf(position)),
                false => short(position),
            };
            (self.pixel(tick), label)
        })
    }
}

/// The least of 1, 2 and 5 times a power of ten that reaches `least`.
fn round_step(least: f64) -> f64 {
    let decade = 10f64.powf(least.log10().floor());
    [1.0, 2.0, 5.0].into_iter().map(|digit| digit * decade).find(|&step| step >= least).unwrap_or(10.0 * decade)
}

/// Prints a tick without the noise in its last bits.
fn short(value: f64) -> String {
    let value: f64 = format!("{value:.12e}").parse().unwrap_or(value);
    if value == 0.0 || (1e-4..1e6).contains(&value.abs()) { format!("{value}") } else { format!("{value:e}") }
}

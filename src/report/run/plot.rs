//! Charts with two axes, as SVG.

use std::ops::Range;

use maud::{Markup, PreEscaped, html};
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;

use crate::report::page::{COLOURS, css_colour};

const SIZE: (u32, u32) = (520, 270);
const INK: RGBColor = RGBColor(0x62, 0x65, 0x6e);
const GRID: RGBColor = RGBColor(0xec, 0xea, 0xe3);

pub type Point = (f64, f64);

pub enum Mark {
    Line(Vec<Point>),
    Dots(Vec<Point>),
    /// Each is a place along x, and an interval.
    Whiskers(Vec<(f64, [f64; 2])>),
    Band(Vec<(f64, [f64; 2])>),
    /// Each is two opposite corners.
    Boxes(Vec<[Point; 2]>),
    /// A dashed line right across.
    Level(f64),
}

pub struct Layer {
    /// For the legend, which leaves out a layer with none.
    pub name: String,
    /// A place in [`COLOURS`].
    pub colour: usize,
    pub mark: Mark,
}

impl Mark {
    pub fn named(self, name: impl ToString, colour: usize) -> Layer {
        Layer { name: name.to_string(), colour, mark: self }
    }

    fn points(&self) -> Vec<Point> {
        match self {
            Self::Line(points) | Self::Dots(points) => points.clone(),
            Self::Whiskers(spans) | Self::Band(spans) => {
                spans.iter().flat_map(|&(x, ends)| ends.map(|y| (x, y))).collect()
            }
            Self::Boxes(boxes) => boxes.concat(),
            Self::Level(y) => vec![(f64::NAN, *y)],
        }
    }

    fn key(&self) -> &'static str {
        match self {
            Self::Line(_) | Self::Whiskers(_) => "line",
            Self::Dots(_) => "dot",
            Self::Band(_) => "band",
            Self::Boxes(_) => "box",
            Self::Level(_) => "level",
        }
    }
}

#[derive(Default)]
pub struct Plot {
    pub title: String,
    pub x_title: String,
    /// What x = 0, 1, 2 and so on stand for, if x is not a quantity.
    pub x_names: Vec<String>,
    /// The y axis is then in percent.
    pub is_share: bool,
    /// In place of the one that holds every mark. What lies outside is drawn at the edge.
    pub y_range: Option<Range<f64>>,
    pub layers: Vec<Layer>,
}

fn padded(values: impl Iterator<Item = f64> + Clone, share: f64) -> Range<f64> {
    let (low, high) = (values.clone().fold(f64::MAX, f64::min), values.fold(f64::MIN, f64::max));
    match high - low {
        ..0.0 => 0.0..1.0,
        span if span <= 1e-9 * high.abs().max(1e-3) => {
            low - (0.1 * low.abs()).max(0.5)..high + (0.1 * high.abs()).max(0.5)
        }
        span => low - share * span..high + share * span,
    }
}

/// The library never finishes choosing the ticks of a span that is infinite or next to nothing.
fn drawable(range: Range<f64>) -> Range<f64> {
    padded([range.start, range.end].map(|it| it.clamp(-1e20, 1e20)).into_iter(), 0.0)
}

fn figure(value: f64) -> String {
    ((value * 1e6).round() / 1e6 + 0.0).to_string()
}

impl Plot {
    pub fn render(&self) -> Markup {
        let mut svg = String::new();
        self.draw(&mut svg).expect("it draws into memory");
        html! {
            figure {
                figcaption { (self.title) }
                div.legend {
                    @for it in self.layers.iter().filter(|it| !it.name.is_empty()) {
                        @let style = format!("color:{}", css_colour(COLOURS[it.colour]));
                        span { i class=(it.mark.key()) style=(style) {} (it.name) }
                    }
                }
                // The library escapes the text that it draws.
                div role="img" aria-label=(self.title) { (PreEscaped(svg)) }
            }
        }
    }

    fn draw<'a>(&self, svg: &'a mut String) -> DrawResult<(), SVGBackend<'a>> {
        let points: Vec<Point> = self.layers.iter().flat_map(|it| it.mark.points()).collect();
        let xs = match self.x_names.len() {
            0 => padded(points.iter().map(|it| it.0), 0.02),
            count => -0.5..count as f64 - 0.5,
        };
        let ys = self.y_range.clone().unwrap_or_else(|| padded(points.iter().map(|it| it.1), 0.06));
        let area = SVGBackend::with_string(svg, SIZE).into_drawing_area();
        let mut chart = ChartBuilder::on(&area)
            .margin(8)
            .margin_right(16)
            .x_label_area_size(40)
            .y_label_area_size(54)
            .build_cartesian_2d(drawable(xs), drawable(ys))?;
        let x_label = |&x: &f64| match self.x_names.get(x.round() as usize) {
            Some(name) if (x - x.round()).abs() < 1e-6 => {
                format!("{name:.*}", 60 / self.x_names.len())
            }
            _ if self.x_names.is_empty() => figure(x),
            _ => String::new(),
        };
        let y_label = |&y: &f64| if self.is_share { figure(100.0 * y) + "%" } else { figure(y) };
        chart
            .configure_mesh()
            .disable_x_mesh()
            .max_light_lines(0)
            .bold_line_style(GRID)
            .light_line_style(TRANSPARENT)
            .axis_style(GRID)
            .label_style(("sans-serif", 15).into_font().color(&INK))
            .x_desc(&self.x_title)
            .x_labels(if self.x_names.is_empty() { 9 } else { self.x_names.len() + 1 })
            .y_labels(7)
            .x_label_formatter(&x_label)
            .y_label_formatter(&y_label)
            .draw()?;
        self.layers.iter().try_for_each(|it| it.draw(&mut chart))?;
        area.present()
    }
}

type Chart<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;

impl Layer {
    fn draw<'a, 'b: 'a>(&self, chart: &mut Chart<'a, 'b>) -> DrawResult<(), SVGBackend<'b>> {
        let ([red, green, blue], xs, ys) = (COLOURS[self.colour], chart.x_range(), chart.y_range());
        // The library's pixels overflow for a point far outside.
        let at = |(x, y): Point| (x.clamp(xs.start, xs.end), y.clamp(ys.start, ys.end));
        let colour = RGBColor(red, green, blue);
        match &self.mark {
            Mark::Line(points) => chart.draw_series(LineSeries::new(
                points.iter().copied().map(at),
                colour.stroke_width(2),
            )),
            Mark::Dots(points) => {
                let (radius, opacity) = if points.len() > 40 { (2, 0.5) } else { (4, 0.9) };
                chart.draw_series(
                    points
                        .iter()
                        .map(|&it| Circle::new(at(it), radius, colour.mix(opacity).filled())),
                )
            }
            Mark::Whiskers(spans) => chart.draw_series(
                spans
                    .iter()
                    .map(|&(x, ends)| PathElement::new(ends.map(|y| at((x, y))), colour.mix(0.55))),
            ),
            Mark::Band(spans) => {
                let edge = |end: usize| spans.iter().map(move |&(x, ends)| (x, ends[end]));
                let outline: Vec<Point> = edge(0).chain(edge(1).rev()).map(at).collect();
                chart.draw_series([Polygon::new(outline, colour.mix(0.18))])
            }
            Mark::Boxes(boxes) => chart.draw_series(boxes.iter().flat_map(|&it| {
                [colour.filled(), WHITE.mix(0.6).into()]
                    .map(|style| Rectangle::new(it.map(at), style))
            })),
            &Mark::Level(y) => chart.draw_series(DashedLineSeries::new(
                [(xs.start, y), (xs.end, y)].map(at),
                5,
                4,
                colour.into(),
            )),
        }
        .map(drop)
    }
}

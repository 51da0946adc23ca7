//! A picture as an SVG image. It has only shapes and text with plain attributes, which word
//! processors and converters understand too.

use std::fmt::Write;

use quick_xml::escape::partial_escape;
use resolvent_core::words::{abridge, one_line};

use super::figure::{Card, Figure, Line, Mark, Stroke, Style, Tone, line, wrap};
use super::layout::{
    ADVANCE, Curve, INDENT, Layout, PADDING, Point, Rect, metrics, text_height, text_width,
};

const FONTS: &str = "'DejaVu Sans Mono', Menlo, Consolas, 'Liberation Mono', monospace";
const INK: &str = "#1D2433";
const MUTED: &str = "#59616E";
const MARGIN: f64 = 18.0;
const QUERY_CHARS: usize = 400;

struct Image(String);

/// The image for a picture, which is given as JSON.
pub fn svg(json: &str) -> String {
    let figure = Figure::of(json).wrapped();
    let layout = Layout::of(&figure);
    let query = line(
        Style::Strong,
        format!("?- {}", abridge(&one_line(&figure.query), QUERY_CHARS)),
    );
    let heading = heading(&query, &figure, &layout);
    let extent = layout.extent;
    let inner_width = extent.width.max(text_width(&heading));
    let top = MARGIN + text_height(&heading) + MARGIN;
    let (width, height) = (
        (inner_width + 2.0 * MARGIN).ceil(),
        (top + extent.height + MARGIN).ceil(),
    );
    let slack = if figure.is_outline {
        0.0
    } else {
        (inner_width - extent.width) / 2.0
    };

    let mut image = Image(format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" font-family=\"{FONTS}\">\n\
         <title>{}</title>\n<rect width=\"{width}\" height=\"{height}\" fill=\"#FFF\"/>\n",
        partial_escape(&query.text)
    ));
    image.text(
        &heading,
        Point {
            x: MARGIN,
            y: MARGIN,
        },
        INK,
    );
    let (x, y) = (MARGIN + slack - extent.x, top - extent.y);
    let _ = writeln!(image.0, r#"<g transform="translate({x:.1} {y:.1})">"#);
    if figure.is_outline {
        image.outline(&figure, &layout);
    } else {
        image.tree(&figure, &layout);
    }
    image.0 + "</g>\n</svg>\n"
}

fn heading(query: &Line, figure: &Figure, layout: &Layout) -> Vec<Line> {
    let notes = [Some(figure.summary.clone()), layout.omissions(figure)];
    let notes = notes
        .into_iter()
        .flatten()
        .map(|text| line(Style::Small, text));
    let mut lines = Vec::new();
    for Line { text, style } in [query.clone()].into_iter().chain(notes) {
        let room = layout.extent.width.clamp(420.0, 900.0) / (metrics(style).0 * ADVANCE);
        lines.extend(
            wrap(&text, room as usize)
                .into_iter()
                .map(|part| line(style, part)),
        );
    }
    lines
}

impl Image {
    fn tree(&mut self, figure: &Figure, layout: &Layout) {
        // Siblings share the start of their edges, so the stronger strokes are drawn last.
        for stroke in [Stroke::Dotted, Stroke::Dashed, Stroke::Plain, Stroke::Best] {
            for (card, rect) in figure.cards.iter().zip(&layout.cards) {
                let Some(parent) = card.parent.filter(|_| card.stroke == stroke) else {
                    continue;
                };
                let (above, turn) = (layout.cards[parent], layout.turns[parent]);
                let (x, y) = (above.centre().x, above.y + above.height);
                self.path(
                    &format!(
                        "M{x:.1} {y:.1}V{turn:.1}H{:.1}V{:.1}",
                        rect.centre().x,
                        rect.y
                    ),
                    stroke,
                );
            }
        }
        layout.curves.iter().for_each(|curve| self.curve(curve));
        for (card, rect) in figure.cards.iter().zip(&layout.cards) {
            self.label(&card.caption, rect.above(&card.caption));
            self.card(card, rect);
        }
    }

    fn outline(&mut self, figure: &Figure, layout: &Layout) {
        for (card, rect) in figure.cards.iter().zip(&layout.cards) {
            let centre = Point {
                x: rect.x + 9.0,
                y: rect.y + 9.0,
            };
            if let Some(above) = card.parent.map(|parent| layout.cards[parent]) {
                let (x, y) = (above.x + 9.0, above.y + above.height);
                self.path(
                    &format!("M{x} {y}V{}H{}", centre.y, rect.x - 2.0),
                    Stroke::Plain,
                );
            }
            let x = rect.x + if card.mark.is_some() { INDENT } else { 2.0 };
            self.mark(card, centre);
            self.text(&card.lines, Point { x, y: rect.y }, INK);
        }
    }

    fn path(&mut self, data: &str, stroke: Stroke) {
        let (tone, more) = match stroke {
            Stroke::Plain => (Tone::Plain, r#"stroke-width="1.2""#),
            Stroke::Best => (Tone::Good, r#"stroke-width="2.6""#),
            Stroke::Dashed => (Tone::Plain, r#"stroke-dasharray="4 4""#),
            Stroke::Dotted => (
                Tone::Plain,
                r#"stroke-width="1.6" stroke-dasharray="1.6 3""#,
            ),
        };
        let colour = tone.colour();
        let _ = writeln!(
            self.0,
            r##"<path d="{data}" fill="none" stroke="#{colour}" {more}/>"##
        );
    }

    fn curve(&mut self, curve: &Curve) {
        let [start, first, second, end] = curve.points;
        let [a, b, c, d] = curve.points.map(pair);
        let mut data = format!("M{a}C{b} {c} {d}{}", arrowhead(second, end));
        if curve.edge.is_mutual {
            data += &arrowhead(first, start);
        }
        self.path(&data, curve.edge.stroke);
        if let Some(label) = &curve.edge.label {
            let lines = [line(Style::Small, label)];
            let (middle, width, height) = (curve.at(0.5), text_width(&lines), text_height(&lines));
            let (x, y) = (middle.x - width / 2.0, middle.y - height / 2.0);
            self.label(
                &lines,
                Rect {
                    x,
                    y,
                    width,
                    height,
                },
            );
        }
    }

    /// Centred lines that hide the edge behind them.
    fn label(&mut self, lines: &[Line], rect: Rect) {
        if lines.is_empty() {
            return;
        }
        self.rect(&rect, r##"fill="#FFF""##);
        let mut y = rect.y;
        for line in lines.chunks(1) {
            self.text(
                line,
                Point {
                    x: rect.centre().x - text_width(line) / 2.0,
                    y,
                },
                INK,
            );
            y += text_height(line);
        }
    }

    fn card(&mut self, card: &Card, rect: &Rect) {
        let (fill, more) = match card.tone {
            Tone::Plain => ("FFF", ""),
            Tone::Good => ("E8F3EC", ""),
            Tone::Bad => ("FBEEEF", ""),
            Tone::Open => ("F8F3EB", ""),
            Tone::Faint => ("FFF", r#" stroke-dasharray="4 3""#),
        };
        let colour = card.tone.colour();
        self.rect(
            rect,
            &format!(r##"rx="7" fill="#{fill}" stroke="#{colour}" stroke-width="1.2"{more}"##),
        );
        let corner = Point {
            x: rect.x + PADDING.x,
            y: rect.y + PADDING.y,
        };
        self.text(
            &card.lines,
            corner,
            if card.tone == Tone::Faint { MUTED } else { INK },
        );
        self.mark(
            card,
            Point {
                x: rect.x + rect.width - 1.0,
                y: rect.y,
            },
        );
    }

    /// A mark is drawn in strokes on a grid of 16, so that it needs no font.
    fn mark(&mut self, card: &Card, centre: Point) {
        let strokes = match card.mark {
            None => return,
            Some(Mark::Success) => "M4.5 8.5l2.5 2.5 4.5-5.5",
            Some(Mark::Failure) => "M5 5l6 6M11 5l-6 6",
            Some(Mark::Pruned) => {
                "M6.5 9.5L11 3.5M9.5 9.5L5 3.5M7 10.7a1.4 1.4 0 1 0 0 .1M11.8 10.7a1.4 1.4 0 1 0 0 .1"
            }
            Some(Mark::Error) => "M8 4v5M8 11.8v.2",
            Some(Mark::Caught) => "M6.5 4L4 6.5 6.5 9M4 6.5h5a2.5 2.5 0 0 1 0 5H7.5",
            Some(Mark::Unfinished) => "M4.4 8h.2M7.9 8h.2M11.4 8h.2",
        };
        let _ = writeln!(
            self.0,
            "<g transform=\"translate({:.1} {:.1})\"><circle cx=\"8\" cy=\"8\" r=\"8\" fill=\"#{}\"/>\
             <path d=\"{strokes}\" fill=\"none\" stroke=\"#FFF\" stroke-width=\"1.5\" stroke-linecap=\"round\"/></g>",
            centre.x - 8.0,
            centre.y - 8.0,
            card.tone.colour()
        );
    }

    fn rect(
        &mut self,
        Rect {
            x,
            y,
            width,
            height,
        }: &Rect,
        look: &str,
    ) {
        let _ = writeln!(
            self.0,
            r#"<rect x="{x:.1}" y="{y:.1}" width="{width}" height="{height}" {look}/>"#
        );
    }

    fn text(&mut self, lines: &[Line], Point { x, mut y }: Point, ink: &str) {
        for Line { text, style } in lines {
            let (size, height) = metrics(*style);
            let fill = if *style == Style::Small { MUTED } else { ink };
            let weight = if *style == Style::Strong {
                r#" font-weight="bold""#
            } else {
                ""
            };
            let _ = writeln!(
                self.0,
                r#"<text x="{x:.1}" y="{:.1}" font-size="{size}" fill="{fill}"{weight} xml:space="preserve">{}</text>"#,
                y + height / 2.0 + 0.35 * size,
                partial_escape(text)
            );
            y += height;
        }
    }
}

fn arrowhead(before: Point, tip: Point) -> String {
    let angle = (before.y - tip.y).atan2(before.x - tip.x);
    let [left, right] = [0.45, -0.45].map(|turn| pair(tip.moved(angle + turn, 8.0)));
    format!("M{left}L{}L{right}", pair(tip))
}

fn pair(Point { x, y }: Point) -> String {
    format!("{x:.1} {y:.1}")
}

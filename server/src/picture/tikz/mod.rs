//! A picture for LaTeX, as a tree of the package `forest`.
//!
//! The text on an edge is a node of its own between parent and child, so that `forest` makes room for it.

mod latex;
mod selection;

use std::fmt::Write;

use resolvent_core::words::one_line;

use super::figure::{Card, Figure, Line, ROW_COLUMNS, Stroke, Style, Tone, line, wrap};
use super::layout::{Curve, Layout};
use latex::escaped;

const OPENING: &str = r"% Compile this file by itself, or \input it in a document that has \usepackage{forest}.
\ifdefined\forest\else
  \documentclass[border=6pt]{standalone}
  \usepackage{forest}
  \def\EndOfPicture{\end{document}}
  \begin{document}
\fi
\begingroup
";
const CLOSING: &str = r"\end{forest}%
\endgroup
\csname EndOfPicture\endcsname
";
const STROKES: &str = r"\tikzset{plain edge/.style={draw=plaintone}, best edge/.style={draw=goodtone, very thick},
  dashed edge/.style={draw=plaintone, dashed}, dotted edge/.style={draw=plaintone, thick, dotted}}%
";
const TREE: &str = r"\forestset{card/.style={draw=plaintone, fill=white, rounded corners=3pt, inner ysep=2pt, align=left},
  good/.style={card, draw=goodtone, fill=goodtone!10}, bad/.style={card, draw=badtone, fill=badtone!8},
  open/.style={card, draw=opentone, fill=opentone!8}, faint/.style={card, dashed, text=black!65},
  caption/.style={inner sep=1pt, align=center, font=\ttfamily\scriptsize, text=black!70, l sep=5pt}}%
\begin{forest}
for tree={font=\ttfamily\footnotesize, anchor=north, parent anchor=south, child anchor=north,
  l sep=14pt, s sep=10pt, l=0pt, edge path={\noexpand\path[\forestoption{edge}]
    (!u.parent anchor) |- ([yshift=6pt].child anchor) -- (.child anchor);}}
";
const OUTLINE: &str = r"\forestset{card/.style={align=left}, good/.style={card, text=goodtone}, bad/.style={card, text=badtone},
  open/.style={card, text=opentone}, faint/.style={card, text=black!65}}%
\begin{forest}
for tree={font=\ttfamily\footnotesize, anchor=north west, inner sep=1pt, edge path={
  \noexpand\path[\forestoption{edge}] ([xshift=5pt]!u.south west) |- ([yshift=-6pt].north west);}},
before drawing tree={tempdima=0pt,
  for tree={x/.pgfmath={14pt*level()}, y/.pgfmath={-tempdima}, tempdima+/.pgfmath={max_y()-min_y()}}}
";
/// The scale of the typeset tree, measured against its layout.
const POINTS_PER_PIXEL: f64 = 0.6;
const NOTE_COLUMNS: usize = 70;

/// The LaTeX for a picture, which is given as JSON.
pub fn tikz(json: &str) -> String {
    let (figure, layout) = selection::fitting(Figure::of(json).wrapped());
    let body = nodes(&figure) + &additions(&figure, &layout);
    let mut out = String::new();
    for comment in [format!("?- {}", figure.query), figure.summary.clone()] {
        for part in wrap(&line(Style::Plain, one_line(&comment)).text, 110) {
            let _ = writeln!(out, "% {part}");
        }
    }
    out += OPENING;
    out += latex::ASCII;
    if body.contains(r"\Glyph") {
        out += latex::GLYPH;
    }
    for (name, tone) in [
        ("plain", Tone::Plain),
        ("good", Tone::Good),
        ("bad", Tone::Bad),
        ("open", Tone::Open),
    ] {
        let _ = writeln!(
            out,
            r"\definecolor{{{name}tone}}{{HTML}}{{{}}}%",
            tone.colour()
        );
    }
    out + STROKES + if figure.is_outline { OUTLINE } else { TREE } + &body + CLOSING
}

/// The tree in bracket notation. A hidden root holds several roots together.
fn nodes(figure: &Figure) -> String {
    let (roots, children) = figure.children();
    let depths = figure.depths();
    let mut out = String::new();
    let has_hidden_root = figure.is_outline || roots.len() != 1;
    if has_hidden_root {
        out += "[, phantom\n";
    }
    // An explanation begins with its summary.
    if figure.is_outline {
        let summary = line(Style::Plain, &figure.summary).text;
        let text = rows(wrap(&summary, ROW_COLUMNS).into_iter().map(escaped));
        let _ = writeln!(out, "[{text}, card]");
    }
    for (id, card) in figure.cards.iter().enumerate() {
        let depth = depths[id];
        out += &"  ".repeat(depth);
        let edge = format!("edge={{{}}}", stroke_style(card.stroke));
        if !card.caption.is_empty() {
            let text = rows(card.caption.iter().map(|it| escaped(&it.text)));
            let _ = write!(out, "[{text}, caption, {edge}, tier=caption{depth} ");
        }
        let _ = write!(
            out,
            "[{}, {}, {edge}, name=n{id}",
            content(card),
            tone_style(card.tone)
        );
        if !figure.is_outline {
            let _ = write!(out, ", tier=card{depth}");
        }
        let next_parent = figure.cards.get(id + 1).and_then(|next| next.parent);
        let mut closing = Some(id).filter(|_| children[id].is_empty());
        while let Some(done) = closing.filter(|&done| Some(done) != next_parent) {
            out += if figure.cards[done].caption.is_empty() {
                "]"
            } else {
                "]]"
            };
            closing = figure.cards[done].parent;
        }
        out.push('\n');
    }
    out + if has_hidden_root { "]\n" } else { "" }
}

/// The cross edges, and the note on what is left out.
fn additions(figure: &Figure, layout: &Layout) -> String {
    let mut out = String::new();
    for Curve { edge, points } in &layout.curves {
        let (style, tips) = (
            stroke_style(edge.stroke),
            if edge.is_mutual { "<->" } else { "->" },
        );
        let label = edge.label.as_ref().map(|it| {
            format!(
                r" node[fill=white, inner sep=1pt, font=\ttfamily\scriptsize] {{{}}}",
                escaped(it)
            )
        });
        // `bend left` would overflow on an edge of more than a thousand points.
        let [leaving, arriving] = [(0, 1), (3, 2)].map(|(end, control)| {
            let (end, control) = (points[end], points[control]);
            let [x, y] = [control.x - end.x, end.y - control.y].map(|it| it * POINTS_PER_PIXEL);
            format!("+({x:.0}pt,{y:.0}pt)")
        });
        let (from, to, label) = (edge.from, edge.to, label.unwrap_or_default());
        let _ = writeln!(
            out,
            r"\draw[{style}, {tips}] (n{from}) .. controls {leaving} and {arriving} ..{label} (n{to});"
        );
    }
    if let Some(note) = layout.omissions(figure) {
        let note = line(Style::Small, note).text;
        let text = rows(wrap(&note, NOTE_COLUMNS).into_iter().map(escaped));
        let _ = writeln!(
            out,
            r"\node[below=6pt, align=center, font=\ttfamily\scriptsize] at (current bounding box.south) {text};"
        );
    }
    out
}

fn content(card: &Card) -> String {
    let row = |Line { text, style }: &Line| match style {
        Style::Small => format!(r"\scriptsize {}", escaped(text)),
        _ => escaped(text),
    };
    rows(card.marked_lines().iter().map(row))
}

/// Braces keep a row's commas and brackets from `forest`, and its first character from `\\`.
fn rows(texts: impl Iterator<Item = String>) -> String {
    let rows: Vec<String> = texts.map(|text| format!("{{{text}}}")).collect();
    format!("{{{}}}", rows.join(r"\\"))
}

fn tone_style(tone: Tone) -> &'static str {
    match tone {
        Tone::Plain => "card",
        Tone::Good => "good",
        Tone::Bad => "bad",
        Tone::Faint => "faint",
        Tone::Open => "open",
    }
}

fn stroke_style(stroke: Stroke) -> &'static str {
    match stroke {
        Stroke::Plain => "plain edge",
        Stroke::Best => "best edge",
        Stroke::Dashed => "dashed edge",
        Stroke::Dotted => "dotted edge",
    }
}

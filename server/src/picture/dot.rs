//! A picture in the language of Graphviz.

use std::fmt::Write;

use super::figure::{Figure, Line, Stroke, Style, Tone, line};

/// The graph for a picture, which is given as JSON.
pub fn dot(json: &str) -> String {
    let figure = Figure::of(json);
    let title = [&figure.summary].into_iter().chain(&figure.partial);
    let title: Vec<Line> = title.map(|text| line(Style::Plain, text)).collect();
    let mut out = format!(
        "digraph resolvent {{\n  graph [ordering=out,labelloc=t,label={}];\n  \
         node [shape=box,style=rounded,fontname=monospace];\n  \
         edge [fontname=monospace,fontsize=10];\n",
        label(&title)
    );
    if figure.is_outline {
        out += "  rankdir=LR;\n";
    }
    let node = |card: usize| figure.cards[card].node;
    for card in &figure.cards {
        let id = card.node;
        let text = label(&card.marked_lines());
        let _ = writeln!(out, "  n{id} [label={text} {}];", node_style(card.tone));
        if let Some(parent) = card.parent.map(node) {
            let (text, style) = (label(&card.caption), edge_style(card.stroke));
            let _ = writeln!(out, "  n{parent} -> n{id} [label={text} {style}];");
        }
    }
    for edge in &figure.cross_edges {
        let cost = edge.label.as_ref().map(|cost| line(Style::Small, cost));
        let style = match edge.stroke {
            Stroke::Best => edge_style(Stroke::Best),
            _ => r##"color="#8c959f",constraint=false"##,
        };
        let ends = if edge.is_mutual { ",dir=both" } else { "" };
        let (from, to, text) = (node(edge.from), node(edge.to), label(cost.as_slice()));
        let _ = writeln!(out, "  n{from} -> n{to} [label={text} {style}{ends}];");
    }
    out + "}\n"
}

/// A quoted string of left-aligned lines. Graphviz reads escapes and entities in it, so both are guarded.
fn label(lines: &[Line]) -> String {
    let mut quoted = String::from('"');
    for Line { text, .. } in lines {
        quoted += &text
            .replace('\\', "\\\\")
            .replace('"', "\\\"")
            .replace('&', "&amp;");
        quoted += "\\l";
    }
    quoted + "\""
}

fn node_style(tone: Tone) -> String {
    let colour = format!("color=\"#{}\"", tone.colour());
    match tone {
        Tone::Plain => String::new(),
        Tone::Good => colour + ",penwidth=2",
        Tone::Bad | Tone::Open => colour,
        Tone::Faint => colour + r##",style="rounded,dashed",fontcolor="#6e7781""##,
    }
}

fn edge_style(stroke: Stroke) -> &'static str {
    match stroke {
        Stroke::Plain => "",
        Stroke::Best => r##"color="#17803D",penwidth=2"##,
        Stroke::Dashed => r##"style=dashed,color="#8c959f",fontcolor="#6e7781""##,
        Stroke::Dotted => "style=dotted",
    }
}

//! The cards of SLD trees, game trees, calls and explanations.

use std::path::Path;

use resolvent_core::Rounding;
use resolvent_core::words::file_name;
use serde_json::{Map, Value};

use super::document::{Document, Node, Quantity};
use super::{Card, Line, Stroke, Style, Tone, line, state_lines, wrap};

const UNTRIED_COLUMNS: usize = 16;

pub fn sld(document: &Document) -> Vec<Card> {
    let mut cards = Vec::new();
    for node in &document.nodes {
        let mut card = Card::of(node, goal_lines(node, document));
        if let Some(note) = &node.note {
            // A cut may leave a dozen of these side by side.
            let columns = if card.lines.is_empty() {
                UNTRIED_COLUMNS
            } else {
                usize::MAX
            };
            card.lines.extend(
                wrap(note, columns)
                    .into_iter()
                    .map(|part| line(Style::Small, part.trim_end())),
            );
        }
        // On an edge, `!` would look like a part of the line.
        let label = if node.via == "cut" {
            Some("cut")
        } else {
            node.label.as_deref()
        };
        card.caption
            .extend(label.map(|label| line(Style::Small, label)));
        if !node.unifier.is_empty() {
            card.caption
                .push(line(Style::Small, pairs(&node.unifier, "↦").join(", ")));
        }
        if matches!(node.via.as_str(), "negation" | "condition" | "subgoal") {
            card.stroke = Stroke::Dotted;
        }
        cards.push(card);
    }
    for (id, node) in document.nodes.iter().enumerate().rev() {
        if node.answer.is_some() || cards[id].stroke == Stroke::Best {
            for on_the_way in node.parent.into_iter().chain([id]) {
                cards[on_the_way].stroke = Stroke::Best;
            }
        }
    }
    cards
}

fn goal_lines(node: &Node, document: &Document) -> Vec<Line> {
    let answer = node.answer.and_then(|at| document.answers.get(at));
    let mut goals = match answer {
        Some(answer) => [pairs(&answer.bindings, "="), answer.residual.clone()].concat(),
        None => node.goals.clone(),
    };
    goals.extend(node.more_goals.map(|count| format!("… {count} more")));
    if goals.is_empty() && node.outcome == "success" {
        goals.push("true".to_owned());
    }
    let mut lines = Vec::new();
    for (at, goal) in goals.iter().enumerate() {
        let style = if at == 0 || answer.is_some() {
            Style::Strong
        } else {
            Style::Plain
        };
        let comma = if at + 1 < goals.len() { "," } else { "" };
        lines.push(line(style, format!("{goal}{comma}")));
    }
    lines
}

fn pairs(bindings: &Map<String, Value>, sign: &str) -> Vec<String> {
    let pair = |(name, value): (&String, &Value)| {
        format!("{name} {sign} {}", value.as_str().unwrap_or_default())
    };
    bindings.iter().map(pair).collect()
}

pub fn game(document: &Document) -> Vec<Card> {
    let rounding = document.rounding();
    let mut cards = Vec::new();
    for node in &document.nodes {
        let mut card = Card::of(node, state_lines(node));
        card.lines
            .push(line(Style::Strong, score(node, document, &rounding)));
        if node.alpha.is_some() || node.beta.is_some() {
            let side = |side: &Option<Quantity>, open: &str| {
                side.as_ref()
                    .map_or(open.to_owned(), |it| it.text(&rounding))
            };
            let window = format!("α={} β={}", side(&node.alpha, "−∞"), side(&node.beta, "∞"));
            card.lines.push(line(Style::Small, window));
        }
        card.lines
            .extend(node.note.iter().map(|note| line(Style::Small, note)));
        card.caption
            .extend(node.r#move.iter().map(|it| line(Style::Small, it)));
        if node.best {
            (card.tone, card.stroke) = (Tone::Good, Stroke::Best);
        }
        cards.push(card);
    }
    cards
}

/// The score of a position, such as `max = 3`, or `min ≤ 3` for a bound.
fn score(node: &Node, document: &Document, rounding: &Rounding) -> String {
    let source = match node.outcome.as_str() {
        outcome @ ("pruned" | "final" | "estimate" | "table" | "leaf") => outcome,
        "failure" => "failed",
        _ if document.negamax => "value",
        _ => node.player.as_deref().unwrap_or("value"),
    };
    let sign = match node.bound.as_str() {
        "lower" => "≥",
        "upper" => "≤",
        _ => "=",
    };
    match &node.value {
        Some(value) => format!("{source} {sign} {}", value.text(rounding)),
        None => source.to_owned(),
    }
}

pub fn calls(document: &Document) -> Vec<Card> {
    let card = |node: &Node| {
        let mut lines = vec![line(Style::Strong, &node.goal)];
        // A result that binds nothing is not repeated.
        if node.results != [node.goal.as_str()] {
            lines.extend(
                node.results
                    .iter()
                    .map(|it| line(Style::Plain, format!("→ {it}"))),
            );
        }
        lines.extend(
            node.more_results
                .map(|count| line(Style::Small, format!("… {count} more"))),
        );
        lines.extend(node.note.iter().map(|note| line(Style::Small, note)));
        Card::of(node, lines)
    };
    document.nodes.iter().map(card).collect()
}

pub fn explanation(document: &Document) -> Vec<Card> {
    let card = |node: &Node| {
        let style = if node.role == "heading" {
            Style::Strong
        } else {
            Style::Plain
        };
        let place = node.place.as_ref();
        let place = place.map(|it| format!("   {}:{}", file_name(Path::new(&it.file)), it.line));
        let text = format!("{}{}", node.text, place.unwrap_or_default());
        Card::of(node, vec![line(style, text)])
    };
    document.nodes.iter().map(card).collect()
}

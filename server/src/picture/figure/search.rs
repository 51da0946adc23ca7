//! The cards and edges of a search graph.
//!
//! Its tree has the path that was found, and for any other state the move by which it was first reached.

use std::collections::{HashMap, HashSet};

use resolvent_core::Rounding;

use super::document::{Document, Quantity, Step};
use super::{Card, CrossEdge, Mark, Stroke, Style, Tone, line, state_lines};

/// The most turns listed of a state that was taken up again and again.
const TURNS_SHOWN: usize = 8;

pub fn graph(document: &Document) -> (Vec<Card>, Vec<CrossEdge>) {
    let rounding = document.rounding();
    let path = document.paths.first().map_or(&[][..], |path| &path.nodes);
    let mut cards = states(document, &rounding);
    let is_rooted = path
        .first()
        .is_some_and(|&start| cards[start].parent.is_none());
    for (at, &node) in path.iter().enumerate() {
        if is_rooted && at > 0 && cards[node].tone != Tone::Good {
            cards[node].parent = Some(path[at - 1]);
        }
        cards[node].tone = Tone::Good;
    }
    if let Some(&goal) = path.last() {
        cards[goal].mark = Some(Mark::Success);
    }

    let best: HashSet<&[usize]> = path.windows(2).collect();
    let mut costs = document.edges.iter().filter_map(|edge| edge.cost.as_ref());
    let is_weighted = costs.any(|cost| cost.number() != Some(1.0));
    let mut cross_edges: Vec<CrossEdge> = Vec::new();
    let mut drawn: HashMap<(usize, usize), usize> = HashMap::new();
    for edge in &document.edges {
        let (from, to) = (edge.from, edge.to);
        let cost = edge.cost.as_ref().filter(|_| is_weighted);
        let label = cost.map(|cost| cost.text(&rounding));
        let is_best = best.contains(&[from, to][..]);
        let stroke = if is_best { Stroke::Best } else { Stroke::Plain };
        if cards[to].parent == Some(from) {
            cards[to].caption = label.iter().map(|it| line(Style::Small, it)).collect();
            cards[to].stroke = stroke;
            continue;
        }
        let reverse = drawn.get(&(to, from)).map(|&at| &mut cross_edges[at]);
        if let Some(reverse) = reverse.filter(|it| it.label == label && it.stroke == stroke) {
            reverse.is_mutual = true;
        } else {
            drawn.insert((from, to), cross_edges.len());
            cross_edges.push(CrossEdge {
                from,
                to,
                label,
                stroke,
                is_mutual: false,
            });
        }
    }
    (cards, cross_edges)
}

/// Each state with its latest costs, and the turns at which it was taken up.
fn states(document: &Document, rounding: &Rounding) -> Vec<Card> {
    let mut latest: Vec<Option<&Step>> = vec![None; document.nodes.len()];
    let mut turns = vec![Vec::new(); document.nodes.len()];
    for (at, step) in document.steps.iter().enumerate() {
        let kept = step.successors.iter().filter(|next| next.result != "known");
        for scored in kept.chain([step]) {
            latest[scored.node] = Some(scored);
        }
        turns[step.node].push(format!("#{}", at + 1));
    }
    let mut cards = Vec::new();
    for ((node, latest), mut turns) in document.nodes.iter().zip(latest).zip(turns) {
        let mut card = Card::of(node, state_lines(node));
        if turns.is_empty() {
            card.tone = Tone::Faint;
        } else if turns.len() > TURNS_SHOWN {
            turns.truncate(TURNS_SHOWN);
            turns.push("…".to_owned());
        }
        for text in [
            latest.map_or(String::new(), |it| costs(it, rounding)),
            turns.join(" "),
        ] {
            card.lines
                .extend((!text.is_empty()).then(|| line(Style::Small, text)));
        }
        cards.push(card);
    }
    cards
}

fn costs(step: &Step, rounding: &Rounding) -> String {
    let text = |(name, value): (&str, &Option<Quantity>)| {
        Some(format!("{name}={}", value.as_ref()?.text(rounding)))
    };
    let named = [("g", &step.g), ("h", &step.h), ("f", &step.f)];
    named
        .into_iter()
        .filter_map(text)
        .collect::<Vec<_>>()
        .join(" ")
}

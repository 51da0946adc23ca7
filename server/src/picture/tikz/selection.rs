//! The part of a large figure that LaTeX can typeset.

use resolvent_core::words::{counted_with_commas, thousands};
use resolvent_grammar::Sort;

use crate::picture::figure::{Figure, Stroke, Style, line};
use crate::picture::layout::Layout;

/// With more nodes, `forest` takes minutes and then exhausts the memory of TeX.
const MAX_CARDS: usize = 300;
/// `forest` recurses over the levels, and TeX nests only 255 groups.
const MAX_DEPTH: usize = 50;
/// No length in TeX may exceed 16,383 points, and a pixel of the layout takes less than a point.
const MAX_PIXELS: f64 = 14_000.0;

/// The figure itself if it fits. Otherwise the ways to its results, and as many of its upper levels as fit.
pub fn fitting(figure: Figure) -> (Figure, Layout) {
    let depths = figure.depths();
    let mut is_key: Vec<bool> = (figure.cards.iter())
        .map(|card| card.stroke == Stroke::Best)
        .collect();
    for (id, card) in figure.cards.iter().enumerate().rev() {
        if let Some(parent) = card.parent {
            is_key[parent] |= is_key[id];
        }
    }
    let mut wanted: Vec<usize> = (0..depths.len())
        .filter(|&id| depths[id] < MAX_DEPTH)
        .collect();
    wanted.order_by_key(|&id| (!is_key[id], depths[id]));
    wanted.truncate(MAX_CARDS);
    loop {
        let part = part(&figure, &wanted);
        let layout = Layout::of(&part);
        if layout.extent.width.max(layout.extent.height) <= MAX_PIXELS || wanted.len() <= 1 {
            return (part, layout);
        }
        wanted.truncate(wanted.len() * 3 / 4);
    }
}

/// The wanted cards, each of which counts the nodes that are left out directly below it.
fn part(figure: &Figure, wanted: &[usize]) -> Figure {
    let total = figure.cards.len();
    let mut kept = wanted.to_vec();
    kept.order();
    let mut hidden = vec![0; total];
    for (id, card) in figure.cards.iter().enumerate().rev() {
        if let (Some(parent), Err(_)) = (card.parent, kept.binary_search(&id)) {
            hidden[parent] += hidden[id] + 1;
        }
    }
    let mut part = figure.part(&kept);
    for (card, &id) in part.cards.iter_mut().zip(&kept) {
        if hidden[id] > 0 {
            let count = counted_with_commas(hidden[id], "node");
            card.lines.push(line(Style::Small, format!("+{count}")));
        }
    }
    if kept.len() < total {
        let (shown, total) = (thousands(kept.len()), thousands(total));
        let earlier = part.partial.map(|it| it + " ").unwrap_or_default();
        part.partial = Some(format!(
            "{earlier}This shows {shown} of the {total} nodes, since LaTeX cannot hold them all."
        ));
    }
    part
}

//! Folding ranges and selection ranges.

use lsp_types::{FoldingRange, FoldingRangeKind, Position, SelectionRange};
use resolvent_analysis::{Analysis, FoldKind};

use crate::positions::Text;

/// The folds, in whole lines. Clients accept one fold for each first line, and no folds that cross.
pub fn folds(analysis: &Analysis, text: &Text) -> Vec<FoldingRange> {
    let rope = &text.rope;
    let mut folds: Vec<FoldingRange> = Vec::new();
    // The indexes of the folds that may enclose the next one.
    let mut open: Vec<usize> = Vec::new();
    for (span, kind) in analysis.folds() {
        let start_line = rope.byte_to_line(span.start) as u32;
        let trailing = rope.chars_at(rope.byte_to_char(span.end)).reversed();
        let layout: usize = trailing
            .take_while(|it| it.is_whitespace())
            .map(char::len_utf8)
            .sum();
        // The fold ends before any trailing whitespace, so that a closing bracket on a line of its
        // own stays visible.
        let end_line = rope.byte_to_line(span.end - layout) as u32;
        if end_line <= start_line || folds.last().is_some_and(|it| it.start_line == start_line) {
            continue;
        }
        // An earlier fold that does not enclose this one must end above it, or the two would cross.
        while let Some(earlier) = open.pop_if(|&mut index| folds[index].end_line < end_line) {
            folds[earlier].end_line = folds[earlier].end_line.min(start_line - 1);
        }
        open.push(folds.len());
        folds.push(FoldingRange {
            start_line,
            end_line,
            kind: match kind {
                FoldKind::Code => None,
                FoldKind::Comment => Some(FoldingRangeKind::Comment),
                FoldKind::Imports => Some(FoldingRangeKind::Imports),
                FoldKind::Region => Some(FoldingRangeKind::Region),
            },
            ..FoldingRange::default()
        });
    }
    folds.retain(|fold| fold.end_line > fold.start_line);
    folds
}

/// For each position, the ever larger ranges around it, linked from the innermost outwards.
pub fn selections(analysis: &Analysis, text: &Text, positions: &[Position]) -> Vec<SelectionRange> {
    let offsets: Vec<_> = positions.iter().map(|&it| text.offset(it)).collect();
    let chains = analysis.selections(&offsets).into_iter();
    let linked = chains.filter_map(|spans| {
        spans.iter().rev().fold(None, |parent, span| {
            Some(SelectionRange {
                range: text.range(span),
                parent: parent.map(Box::new),
            })
        })
    });
    linked.collect()
}

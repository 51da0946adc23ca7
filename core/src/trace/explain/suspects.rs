//! The lines that are worth a look, chosen by the weight of the evidence against each.

use resolvent_grammar::Sort;

use crate::source::{Site, SourceId};
use crate::subsystems::Machine;

const LINES_NAMED: usize = 3;
/// A line with less than this share of the weight of the first is not named. Nor is a hint told that
/// has less than this share of its line's first.
const LEAST_SHARE: f32 = 0.02;

/// A piece of evidence against a place.
pub(super) struct Suspect {
    pub(super) site: Option<Site>,
    pub(super) text: String,
    /// How likely the place is to be at fault. A small edit that repairs the query has about 1.
    pub(super) weight: f32,
    pub(super) kind: Evidence,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Evidence {
    /// Something that the run has shown. It is always told of a line that is named.
    Finding,
    /// An edit that was tried. Only the weightiest one of a line is told.
    Hint,
    /// Something that is often harmless. It is told only if nothing of its line weighs more.
    Remark,
    /// The place that the summary names.
    Summary,
}

impl Suspect {
    pub(super) fn new(kind: Evidence, weight: f32, site: Option<Site>, text: String) -> Suspect {
        Suspect {
            site,
            text,
            weight,
            kind,
        }
    }
}

/// The evidence to tell, against at most three lines. The most suspect line comes first.
pub(super) fn choose(m: &Machine, mut suspects: Vec<Suspect>) -> Vec<Suspect> {
    suspects.order_by(|left, right| right.weight.total_cmp(&left.weight));
    let mut keys: Vec<Option<(SourceId, u32)>> = Vec::new();
    let mut lines: Vec<(f32, Vec<Suspect>)> = Vec::new();
    for suspect in suspects {
        let key = (suspect.site).and_then(|it| Some((it.source, m.sources.location(it)?.line)));
        let at = keys.iter().position(|&own| own == key).unwrap_or_else(|| {
            keys.push(key);
            lines.push((0.0, Vec::new()));
            lines.len() - 1
        });
        let (weight, told) = &mut lines[at];
        // Further evidence counts for less, or a long line would always win.
        *weight += suspect.weight * if told.is_empty() { 1.0 } else { 0.3 };
        let is_told = match suspect.kind {
            Evidence::Finding | Evidence::Summary => told.iter().all(|it| it.text != suspect.text),
            Evidence::Remark => told.iter().all(|it| it.kind == Evidence::Summary),
            Evidence::Hint => {
                told.iter().all(|it| it.kind != Evidence::Hint)
                    && (told.first()).is_none_or(|it| suspect.weight >= it.weight * LEAST_SHARE)
            }
        };
        if is_told {
            told.push(suspect);
        }
    }
    lines.order_by(|left, right| right.0.total_cmp(&left.0));
    let least = lines.first().map_or(0.0, |line| line.0 * LEAST_SHARE);
    let (mut chosen, mut count) = (Vec::new(), 0);
    for (weight, mut told) in lines {
        told.retain(|suspect| weight >= least || suspect.kind == Evidence::Summary);
        told.order_by_key(|suspect| suspect.kind == Evidence::Hint);
        if count < LINES_NAMED && !told.is_empty() {
            chosen.append(&mut told);
            count += 1;
        }
    }
    chosen
}

//! Likely misspellings: atoms that a failed query compared with others which are spelt nearly the
//! same.
//!
//! Names such as `john` and `joan` are common, so one of the two must occur only once in the program.

use resolvent_grammar::Sort;
use rustc_hash::FxHashMap;

use super::ExplanationWriter;
use crate::program::PredicateId;
use crate::source::Site;
use crate::term::{Atom, Cell};
use crate::trace::derivation::NodeId;

const MAX_COMPARISONS: usize = 2_000_000;

/// A hint for each suspect atom, with the place of the odd spelling.
pub(super) fn near_misses(writer: &ExplanationWriter<'_>) -> Vec<(String, Option<Site>)> {
    let m = &*writer.m;
    // How often each atom is written, and where it was last.
    let mut written: FxHashMap<Atom, (usize, Option<Site>)> = FxHashMap::default();
    let mut partners: FxHashMap<PredicateId, Vec<Atom>> = FxHashMap::default();
    for id in m.program.ids().filter(|&id| m.program.is_user_defined(id)) {
        for clause in m.program[id].clauses.to_vec() {
            let mut cells = clause.terms.cells().iter();
            while let Some(&cell) = cells.next() {
                if cell.is_box_header() {
                    cells.nth(cell.box_words() - 1);
                } else if let Some(atom) = Cell::as_atom(cell) {
                    let entry = written.entry(atom).or_default();
                    *entry = (entry.0 + 1, clause.site);
                    partners.entry(id).or_default().push(atom);
                }
            }
        }
    }
    let mut calls: Vec<(NodeId, PredicateId, Atom)> = writer
        .d
        .arguments
        .iter()
        .map(|(&(id, atom), &call)| (call, id, atom))
        .collect();
    calls.order_by_key(|&(call, _, atom)| (call, atom.0));
    // A built-in compares the atoms that it is given with one another.
    for &(_, id, atom) in calls
        .iter()
        .filter(|&&(_, id, _)| !m.program.is_user_defined(id))
    {
        partners.entry(id).or_default().push(atom);
    }
    for atoms in partners.values_mut() {
        atoms.order_by_key(|atom| atom.0);
        atoms.dedup();
    }

    let pairs = calls.iter().flat_map(|&(call, id, given)| {
        let others = partners.get(&id).into_iter().flatten();
        others.map(move |&other| (call, given, other))
    });
    let hint = |(call, given, other): (NodeId, Atom, Atom)| {
        let count = |atom| written.get(&atom).map_or(0, |&(count, _)| count);
        let (odd, usual) = if count(other) <= count(given) {
            (other, given)
        } else {
            (given, other)
        };
        let [odd_text, usual_text] = [odd, usual].map(|atom| m.atoms.text(atom));
        if count(odd) != 1 || !look_alike(odd_text, usual_text) {
            return None;
        }
        let site = if odd == given {
            writer.d[call].site()
        } else {
            None
        };
        let site = site.filter(|&site| m.sources.text(site).contains(odd_text));
        let text = format!("`{odd_text}` is written only here, and nearly like `{usual_text}`.");
        Some((
            text,
            site.or(written[&odd].1),
            odd.0.min(usual.0),
            odd.0.max(usual.0),
        ))
    };
    let mut seen = rustc_hash::FxHashSet::default();
    let hints = pairs.take(MAX_COMPARISONS).filter_map(hint);
    hints
        .filter(|&(.., low, high)| seen.insert((low, high)))
        .map(|(text, site, ..)| (text, site))
        .collect()
}

/// Whether two names are a likely misspelling apart. Names that differ only in digits, such as
/// `room1` and `room2`, differ on purpose.
fn look_alike(left: &str, right: &str) -> bool {
    let letters = |text: &str| text.replace(|c: char| c.is_numeric(), "");
    let allowed = match left.chars().count().max(right.chars().count()) {
        0..4 => 0,
        4..8 => 1,
        _ => 2,
    };
    left.len().abs_diff(right.len()) <= 2 * allowed
        && letters(left) != letters(right)
        && strsim::osa_distance(&left.to_lowercase(), &right.to_lowercase()) <= allowed
}

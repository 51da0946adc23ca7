//! Likely misspellings: atoms that a failed query compared with others which are spelt nearly the
//! same.
//!
//! Names such as `john` and `joan` are common, so one of the two must occur only once in the program.

use resolvent_grammar::Sort;
use rustc_hash::{FxHashMap, FxHashSet};

use super::ExplanationWriter;
use crate::program::PredicateId;
use crate::source::Site;
use crate::term::{Atom, Cell};
use crate::trace::derivation::NodeId;

const MAX_COMPARISONS: usize = 2_000_000;
const MAX_SUSPECTS: usize = 20;

/// An atom that is written only once, and one that is nearly the same.
pub(super) struct Misspelling {
    pub(super) odd: String,
    pub(super) usual: String,
    /// The clause that has the odd one.
    pub(super) site: Option<Site>,
}

pub(super) fn near_misses(writer: &ExplanationWriter<'_>) -> Vec<Misspelling> {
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

    let pairs = calls.iter().flat_map(|&(_, id, given)| {
        let others = partners.get(&id).into_iter().flatten();
        others.flat_map(move |&other| [(given, other), (other, given)])
    });
    let mut seen = FxHashSet::default();
    let suspect = |(odd, usual): (Atom, Atom)| {
        let &(_, site) = written.get(&odd).filter(|&&(count, _)| count == 1)?;
        let [odd_text, usual_text] = [odd, usual].map(|atom| m.atoms.text(atom));
        (look_alike(odd_text, usual_text) && seen.insert((odd, usual))).then(|| Misspelling {
            odd: odd_text.to_owned(),
            usual: usual_text.to_owned(),
            site,
        })
    };
    let suspects = pairs.take(MAX_COMPARISONS).filter_map(suspect);
    suspects.take(MAX_SUSPECTS).collect()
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

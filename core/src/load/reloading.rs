//! Loading a file again: taking back its clauses, and putting the new ones where the old ones stood.

use std::path::PathBuf;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::exception::{Outcome, permission_error};
use crate::program::{Clause, Kind, PredicateId};
use crate::source::SourceId;
use crate::subsystems::Machine;
use crate::term::Cell;

/// The predicates in which a file had clauses beside those of other files, or asserted ones.
pub(super) struct ClauseOrder(Vec<SharedPredicate>);

/// A predicate that had clauses both from the file and from elsewhere.
struct SharedPredicate {
    predicate: PredicateId,
    /// Each clause of another origin, with the number of the file's own clauses that stood before it.
    others: Vec<(Rc<Clause>, usize)>,
    own_count: usize,
}

fn is_from(clause: &Clause, parts: &[SourceId]) -> bool {
    clause.site.is_some_and(|site| parts.contains(&site.source))
}

/// Takes back the clauses of a file, and forgets that it was loaded.
pub(super) fn unload_file(m: &mut Machine, [name]: [Cell; 1]) -> Outcome {
    let identity = PathBuf::from(m.name_of(name)?);
    if (m.subsystems.loader.open.iter()).any(|file| file.identity == identity) {
        return Err(permission_error("unload", "file", name).because("it is being loaded"));
    }
    if let Some(file) = m.subsystems.loader.files.remove(&identity) {
        unload(m, file.source);
    }
    Ok(true)
}

/// Takes back the clauses of an earlier load of a file.
pub(super) fn unload(m: &mut Machine, source: SourceId) -> ClauseOrder {
    // Any table may have answers that rest on these clauses.
    m.subsystems.tables.abolish_all();
    let (parts, mut shared) = (m.subsystems.loader.parts_of(source), Vec::new());
    for predicate in m.program.ids() {
        let properties = &m.program[predicate].properties;
        if properties.source == Some(source)
            && !properties.multifile
            && properties.kind == Kind::Static
        {
            m.abolish(predicate);
            let properties = &mut m.program[predicate].properties;
            (properties.worker, properties.is_det) = (None, false);
        }
        let (mut others, mut own_count) = (Vec::new(), 0);
        for clause in m.program[predicate].clauses.to_vec() {
            if is_from(&clause, &parts) {
                m.program.erase(predicate, &clause);
                own_count += 1;
            } else {
                others.push((clause, own_count));
            }
        }
        if own_count > 0 && !others.is_empty() {
            shared.push(SharedPredicate {
                predicate,
                others,
                own_count,
            });
        }
    }
    ClauseOrder(shared)
}

impl ClauseOrder {
    /// Puts the file's new clauses into the places of its old ones, in order. Any further new clauses
    /// go to the end.
    pub(super) fn restore(self, m: &mut Machine, source: SourceId) {
        let parts = m.subsystems.loader.parts_of(source);
        for SharedPredicate {
            predicate,
            others,
            own_count,
        } in self.0
        {
            let own_before: FxHashMap<_, _> = (others.iter())
                .map(|(clause, count)| (Rc::as_ptr(clause), *count))
                .collect();
            let clauses = m.program[predicate].clauses.to_vec().into_iter();
            let (own, present): (Vec<_>, Vec<_>) = clauses.partition(|it| is_from(it, &parts));
            let (mut own, mut ordered) = (own.into_iter(), Vec::new());
            let (mut placed, mut has_met_earlier) = (0, false);
            for other in present {
                let count = own_before.get(&Rc::as_ptr(&other)).copied();
                has_met_earlier |= count.is_some();
                let due = match count {
                    Some(count) if count < own_count => count,
                    // A clause that was added meanwhile is at one end or the other.
                    None if !has_met_earlier => 0,
                    _ => usize::MAX,
                };
                ordered.extend(own.by_ref().take(due.saturating_sub(placed)));
                placed = placed.max(due);
                ordered.push(other);
            }
            ordered.extend(own);
            m.program.modify(predicate).clauses = ordered.into();
        }
    }
}

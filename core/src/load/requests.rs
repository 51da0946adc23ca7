//! Turning a goal such as `use_module/2` into the requests that `system/loading.pl` carries out.

use super::HeapTerm;
use crate::exception::Outcome;
use crate::rules::LoadRequest;
use crate::subsystems::Machine;
use crate::term::{Atom, Cell};

/// `Requests` has a term `request(Module:File, Mode, Imports, Reexports, IsOptional)` for each file
/// that `Goal` loads. `Mode` is an index in `LoadMode::ALL`.
pub(super) fn of_goal(m: &mut Machine, [goal, requests]: [Cell; 2]) -> Outcome {
    let all = m.atom("all");
    let cells_of = |request: LoadRequest<HeapTerm<'_>>| {
        [
            HeapTerm::module_or(request.into, Atom::USER).into(),
            request.file.cell(),
            Cell::count(request.mode as usize),
            request.imports.map_or(all, HeapTerm::cell),
            Cell::boolean(request.reexports),
            Cell::boolean(request.is_optional),
        ]
    };
    let found = LoadRequest::of_goal(m.finite_term(goal)?);
    let found: Vec<_> = found.into_iter().map(cells_of).collect();
    let mut terms = Vec::new();
    for [module, file, mode, imports, reexports, is_optional] in found {
        let file = m.heap.compound(Atom::COLON, &[module, file]);
        terms.push(m.term("request", &[file, mode, imports, reexports, is_optional]));
    }
    Ok(m.unify_list(requests, terms))
}

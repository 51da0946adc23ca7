//! Recording the local variables of a clause that is interpreted. The compiler does the rewriting.

use super::Entry;
use crate::builtins::builtins;
use crate::compile::{LocalRecorder, Recorded};
use crate::exception::Outcome;
use crate::program::strip_module;
use crate::subsystems::Machine;
use crate::term::{Atom, Cell};

builtins! {
    "$record_locals(+Scope, :Body, -Recording)" => record_locals;
}

/// Rewrites the body of the clause that `'$rule'/3` has fetched since the scope began.
fn record_locals(m: &mut Machine, [scope, body, recording]: [Cell; 3]) -> Outcome {
    let (module, mut body) = strip_module(&m.heap, Atom::USER, body);
    let entries = m.mark_of(scope).map(|mark| m.entries_since(mark));
    if let Some(
        &[
            Entry::Use {
                clause, variables, ..
            },
            ..,
        ],
    ) = entries.as_deref()
    {
        let clause = Recorded {
            number: clause,
            variables,
        };
        body = LocalRecorder::new(m, clause).body(body, module);
    }
    let body = m.heap.qualified(module, body);
    Ok(m.unify(recording, body))
}

//! The compiler: from stored clauses to instructions, when a predicate is first called.
//!
//! `lower` reads a clause into the tree of `ir`; `switch` makes the code that chooses among clauses;
//! `clause`, `terms` and `conditions` make the code of one clause, with `registers` saying where each
//! variable is; `assembler` fuses instructions and resolves jumps.
//!
//! These passes recurse, so `lower` refuses a clause beyond a fixed size and depth. Such a clause, which
//! only a program would write, is interpreted.

mod assembler;
mod clause;
mod conditions;
mod context;
mod inline;
mod ir;
mod locals;
mod lower;
mod meta_arguments;
mod profile;
mod registers;
mod switch;
mod terms;

pub(crate) use context::{Context, Options, Stores};
pub(crate) use locals::{ABSENT, LocalRecorder, Recorded};

use std::rc::Rc;

use crate::bytecode::{Address, Code};
use crate::program::{Clause, Compiled, Form, MAX_COMPILED_CLAUSES, PredicateId};
use assembler::Assembler;

/// Gives a static predicate its code, or else decides that it is run as a table of clauses.
pub(crate) fn compile_predicate(context: &mut dyn Context, id: PredicateId) {
    context.read_clauses(id);
    let clauses = &context.program()[id].clauses;
    let lowered: Option<Vec<_>> = (clauses.len() <= MAX_COMPILED_CLAUSES)
        .then(|| clauses.to_vec())
        .and_then(|clauses| {
            clauses
                .iter()
                .map(|clause| lower::clause(context, id, clause))
                .collect()
        });
    let Some(lowered) = lowered else {
        context.stores().program[id].form = Form::Table;
        return;
    };
    let code = assemble(context, id, &lowered);
    context.stores().program.install_code(id, code);
}

/// The code of a rule that is run on its own; `None` if it is to be interpreted.
#[inline]
pub(crate) fn compiled_clause(
    context: &mut dyn Context,
    id: PredicateId,
    clause: &Clause,
) -> Option<Address> {
    let rule = clause.rule.as_ref()?;
    match &*rule.compiled.borrow() {
        Compiled::Code(code) => return Some(code.start()),
        Compiled::TooLarge => return None,
        Compiled::NotYet => {}
    }
    let code = lower::clause(context, id, clause).map(|lowered| assemble(context, id, &[lowered]));
    let start = code.as_ref().map(|code| code.start());
    rule.compiled
        .replace(code.map_or(Compiled::TooLarge, Compiled::Code));
    start
}

fn assemble(context: &mut dyn Context, owner: PredicateId, clauses: &[ir::Clause]) -> Rc<Code> {
    let (mut assembler, store) = (Assembler::new(), context.stores().code);
    switch::choose_among(
        &mut assembler,
        clauses,
        |assembler, clause, has_alternatives| {
            clause::generate(assembler, store, clause, has_alternatives)
        },
    );
    store.add(assembler.finish(owner))
}

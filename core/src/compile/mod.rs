//! The compiler: from stored clauses to instructions, when a predicate is first called.
//!
//! `lower` reads a clause into the tree of `ir`; `switch` makes the code that chooses among clauses;
//! `clause`, `terms` and `conditions` make the code of one clause, with `registers` saying where each
//! variable is; `assembler` fuses instructions and resolves jumps; `peephole` spares a clause what its
//! switch has already done.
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
mod peephole;
mod profile;
mod registers;
mod switch;
mod terms;

pub(crate) use context::{Context, Options, Stores};
pub(crate) use inline::is_primitive;
pub(crate) use locals::{ABSENT, LocalRecorder, Recorded};

use std::rc::Rc;

use crate::bytecode::{Address, Code};
use crate::program::{Clause, Compiled, Form, Kind, MAX_COMPILED_CLAUSES, PredicateId};
use crate::term::{Atom, Cell, Tag};
use assembler::Assembler;

/// Compiling a rule takes as long as interpreting it several times, and many asserted rules run only once.
const INTERPRETED_CALLS: u8 = 4;
const SHORT_RULE_CELLS: usize = 128;

/// Gives a predicate its code, or else decides that it is run as a table of clauses.
pub(crate) fn compile_predicate(context: &mut dyn Context, id: PredicateId) {
    context.read_clauses(id);
    let clauses = &context.program()[id].clauses;
    if clauses.len() > MAX_COMPILED_CLAUSES {
        context.stores().program[id].form = Form::Table;
        return;
    }
    let clauses = clauses.to_vec();
    compile_clauses(context, id, &clauses);
}

/// Gives a predicate the code of these clauses, or marks it as a table if one of them is too large.
pub(crate) fn compile_clauses(context: &mut dyn Context, id: PredicateId, clauses: &[Rc<Clause>]) {
    match code_of(context, id, clauses) {
        Some(code) => context.stores().program.install_code(id, code),
        None => context.stores().program[id].form = Form::Table,
    }
}

/// The code that chooses among clauses and runs them, unless one of them is too large.
pub(crate) fn code_of(
    context: &mut dyn Context,
    id: PredicateId,
    clauses: &[Rc<Clause>],
) -> Option<Rc<Code>> {
    let lowered = clauses.iter().map(|it| lower::clause(context, id, it));
    let lowered = lowered.collect::<Option<Vec<_>>>()?;
    Some(assemble(context, id, &lowered))
}

/// The code of a rule that is run on its own; `None` if it is to be interpreted.
#[inline]
pub(crate) fn compiled_clause(
    context: &mut dyn Context,
    id: PredicateId,
    clause: &Clause,
) -> Option<Address> {
    let rule = clause.rule.as_ref()?;
    let calls = match &*rule.compiled.borrow() {
        Compiled::Code(code) => return Some(code.start()),
        Compiled::TooLarge => return None,
        Compiled::NotYet => 0,
        Compiled::Interpreted(calls) => *calls,
    };
    if calls < INTERPRETED_CALLS && may_be_short_lived(context, id, clause) {
        rule.compiled.replace(Compiled::Interpreted(calls + 1));
        return None;
    }
    let code = lower::clause(context, id, clause).map(|lowered| assemble(context, id, &[lowered]));
    let start = code.as_ref().map(|code| code.start());
    rule.compiled
        .replace(code.map_or(Compiled::TooLarge, Compiled::Code));
    start
}

/// Whether a rule has been asserted, and loses nothing by being interpreted: it is short, has no
/// failure-driven loop, and needs no frame of its own.
fn may_be_short_lived(context: &dyn Context, id: PredicateId, clause: &Clause) -> bool {
    let (program, cells) = (context.program(), clause.terms.cells());
    let needs_code = |cell: &Cell| {
        matches!(cell.tag(), Tag::Atom | Tag::Header)
            && matches!(
                cell.name(),
                Atom::FAIL | Atom::FOR_ALL | Atom::DETERMINISTIC
            )
    };
    clause.site.is_none()
        && program[id].properties.kind == Kind::Dynamic
        && !program.keeps_goals
        && cells.len() <= SHORT_RULE_CELLS
        && !cells.iter().any(needs_code)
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
    let code = store.add(assembler.finish(owner));
    #[cfg(debug_assertions)]
    verify(context.stores(), &code);
    code
}

#[cfg(debug_assertions)]
fn verify(stores: Stores<'_>, code: &Code) {
    let arity_of = &|id: PredicateId| stores.program[id].functor.arity();
    let instructions = Vec::from_iter(code.instructions.iter().map(|it| it.decode()));
    let verifier = crate::bytecode::Verifier {
        code: &instructions,
        store: stores.code,
        arity_of,
    };
    if let Err((at, fault)) = verifier.verify(arity_of(code.owner)) {
        let listing = Vec::from_iter(instructions.iter().enumerate());
        panic!("the compiler made unsound code: {fault:?} at {at} in {listing:?}");
    }
}

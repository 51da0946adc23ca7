//! Changing and inspecting the program.

use crate::bytecode::{Address, MAX_PREDICATE_ARITY};
use crate::catalogue::{self, Library};
use crate::exception::{
    Outcome, Part, instantiation_error, mismatch, permission_error, type_error,
};
use crate::machine::Purpose;
use crate::program::{End, Form, Kind, PredicateId, Update, strip_module};
use crate::subsystems::Machine;
use crate::term::{Atom, Cell, Shape, Tag};

/// Up to this many clauses are retracted sooner than a new set is made for them.
const FEW_CLAUSES: usize = 4;

builtins! {
    "assertz(:Clause)"
        "Adds Clause behind the other clauses of its predicate."
        => |m, [clause]| assert(m, clause, End::Back);
    "assert(:Clause)" "The same as assertz/1." => |m, [clause]| assert(m, clause, End::Back);
    "asserta(:Clause)"
        "Adds Clause before the other clauses of its predicate."
        => |m, [clause]| assert(m, clause, End::Front);
    control "clause(:Head, ?Body)"
        "The program has the clause Head :- Body. The body of a fact is true."
        => clause;
    control "retract(:Clause)"
        "Removes the first clause that unifies with Clause, and on backtracking the next."
        => retract;
    "redefine_system_predicate(:Head)"
        "Lets the module have its own version of a protected built-in. Other predicates need no such leave."
        => |m, [head]| m.release_protected(head).map(|()| true);
    "abolish(:Indicator)" "Removes the predicate Name/Arity with all its clauses." => abolish;
    "current_predicate(:Indicator)"
        "The program defines the predicate Name/Arity, or it is built in."
        => current_predicate;
    "$borrows_code(+Predicate, -Verdict)" => borrows_code;
    "$begin_transaction" => |m, []| { m.program.begin_transaction(); Ok(true) };
    "$end_transaction(+Ending)" => end_transaction;
    "$leave_transaction(+Ending)" => |m, ending| Ok(!m.take_over_cleanup() || end_transaction(m, ending)?);
    "$transaction_updates(-Updates)" => transaction_updates;
    "$make_dynamic(:Head)" => make_dynamic;
    "$begin_retractall(:Head)" => begin_retractall;
    "$make_static(:Indicator)" => make_static;
}

fn assert(m: &mut Machine, clause: Cell, end: End) -> Outcome {
    m.assert(Atom::USER, clause, end).map(|_| true)
}

/// Keeps the changes of the innermost transaction if the argument of `ending` is true, and else undoes them.
fn end_transaction(m: &mut Machine, [ending]: [Cell; 1]) -> Outcome {
    match m.heap.deref(m.heap.arguments(ending)[0]) {
        Cell::TRUE => m.program.commit_transaction(),
        _ => _ = m.program.discard_transaction(),
    }
    Ok(true)
}

fn transaction_updates(m: &mut Machine, [list]: [Cell; 1]) -> Outcome {
    let Some(updates) = m.program.transaction_updates() else {
        return Ok(false);
    };
    let mut terms = Vec::new();
    for (update, id, clause) in updates {
        let name = match update {
            Update::Erased => "erased",
            Update::AddedFirst => "asserta",
            Update::AddedLast => "assertz",
        };
        let reference = m.reference_to(id, &clause);
        terms.push(m.term(name, &[reference]));
    }
    Ok(m.unify_list(list, terms))
}

/// Binds the verdict to an atom if the predicate still stands for the one that is autoloaded.
fn borrows_code(m: &mut Machine, [number, verdict]: [Cell; 2]) -> Outcome {
    let predicate = &m.program[PredicateId(number.value() as u32)];
    let borrows = !predicate.is_defined() && matches!(predicate.form, Form::Compiled(_));
    Ok(m.unify(verdict, if borrows { Cell::TRUE } else { Cell::count(0) }))
}

fn make_dynamic(m: &mut Machine, [head]: [Cell; 1]) -> Outcome {
    let (module, functor, _) = m.head_parts(Atom::USER, head)?;
    let meant = m.resolve(module, functor);
    Ok(m.program[meant].properties.kind == Kind::Dynamic
        || m.dynamic_predicate(module, functor).map(|_| true)?)
}

/// Makes a new predicate dynamic. It fails if no clause is left to retract one by one, because all have gone
/// at once. For a predicate that has listeners, their library does all the work, and then fails.
fn begin_retractall(m: &mut Machine, [head]: [Cell; 1]) -> Outcome {
    let (module, functor, plain) = m.head_parts(Atom::USER, head)?;
    let meant = m.resolve(module, functor);
    match &m.program[meant].properties {
        own if own.kind != Kind::Dynamic => m.dynamic_predicate(module, functor).map(|_| true),
        own if own.is_watched => Ok(m.hand_to_listeners(meant, "retracting_all", &[plain])),
        _ if is_most_general(m, plain) && m.program[meant].clauses.len() > FEW_CLAUSES => {
            m.program.clear(meant);
            Ok(false)
        }
        _ => Ok(true),
    }
}

/// Whether the arguments of a head are different plain variables.
fn is_most_general(m: &Machine, head: Cell) -> bool {
    let arguments = m.heap.arguments(head);
    arguments
        .iter()
        .all(|&it| m.heap.deref(it).is(Tag::Variable))
        && m.heap.variables(head).len() == arguments.len()
}

fn make_static(m: &mut Machine, [indicator]: [Cell; 1]) -> Outcome {
    let (module, functor) = m.indicated(Atom::USER, indicator)?;
    let id = m.definable(module, functor)?;
    if m.program[id].properties.kind == Kind::Dynamic {
        m.program.set_kind(id, Kind::Static);
    }
    Ok(true)
}

fn clause(m: &mut Machine, [head, body]: [Cell; 2]) -> Outcome<Address> {
    select(m, Atom::USER, head, body, Purpose::Inspect)
}

fn retract(m: &mut Machine, [clause]: [Cell; 1]) -> Outcome<Address> {
    let (module, clause) = strip_module(&m.heap, Atom::USER, clause);
    let [head, body] = m
        .heap
        .matching(clause, Atom::NECK)
        .unwrap_or([clause, Cell::TRUE]);
    select(m, module, head, body, Purpose::Retract)
}

/// Whether a predicate counts as built in. The control constructs do, though the compiler leaves
/// them without a definition. So do the predicates of sealed libraries, whose clauses would give
/// private names away.
pub(crate) fn is_built_in(m: &Machine, id: PredicateId) -> bool {
    let home = m.program[id].module;
    home == Atom::SYSTEM && m.program[id].is_defined()
        || m.atoms.is_private(home)
        || m.hides_exemption(id)
        || m.is_protected(m.program[id].functor) && !m.program.is_user_defined(id)
        || m.program[id].properties.kind != Kind::Dynamic && m.holds_builtins(home)
}

pub(crate) fn select(
    m: &mut Machine,
    module: Atom,
    head: Cell,
    body: Cell,
    purpose: Purpose,
) -> Outcome<Address> {
    let (module, functor, head) = m.head_parts(module, head)?;
    if !body.is_variable() && m.heap.functor(body).is_none() {
        return Err(type_error("callable", body));
    }
    let id = m.resolve(module, functor);
    let id = m.program.with_clauses(id);
    let predicate = &m.program[id];

    m.refuse_to_show_library_hook(id)?;
    match (predicate.properties.kind, purpose) {
        (Kind::Dynamic, Purpose::Retract) if predicate.properties.is_watched => {
            m.hand_to_listeners(id, "retracting", &[head, body]);
            return m.proceed();
        }
        (Kind::Dynamic, _) => {}
        (Kind::Undefined, _) if !is_built_in(m, id) => return Ok(Address::FAIL),
        (_, Purpose::Retract) => {
            return Err(permission_error(
                "modify",
                "static_procedure",
                Part::Indicator(functor),
            ));
        }
        _ if is_built_in(m, id) || m.subsystems.flags.iso => {
            return Err(permission_error(
                "access",
                "private_procedure",
                Part::Indicator(functor),
            ));
        }
        _ => {}
    }
    m.registers[..functor.arity()].copy_from_slice(m.heap.arguments(head));
    m.registers[functor.arity()] = body;
    m.select(id, purpose)
}

impl Machine {
    /// The module and functor that `Name/Arity` or `Name//Arity` stands for.
    pub(crate) fn indicated(&self, module: Atom, indicator: Cell) -> Outcome<(Atom, Cell)> {
        let (module, indicator) = strip_module(&self.heap, module, indicator);
        let Shape::Compound(slash @ (Atom::SLASH | Atom::DOUBLE_SLASH), &[name, arity]) =
            self.heap.shape(indicator)
        else {
            return Err(mismatch("predicate_indicator", indicator));
        };
        let (module, name) = strip_module(&self.heap, module, name);
        if name.is_variable() || self.heap.deref(arity).is_variable() {
            return Err(instantiation_error());
        }
        let (name, arity) = (
            self.atom_of(name)?,
            self.natural(arity)?
                .saturating_add(if slash == Atom::SLASH { 0 } else { 2 }),
        );
        if arity > MAX_PREDICATE_ARITY {
            return Err(crate::exception::representation_error(
                if self.subsystems.flags.iso {
                    "max_arity"
                } else {
                    "max_procedure_arity"
                },
            ));
        }
        Ok((module, Cell::functor(name, arity)))
    }
}

fn abolish(m: &mut Machine, [indicator]: [Cell; 1]) -> Outcome {
    let (module, functor) = m.indicated(Atom::USER, indicator)?;
    let id = m.definable(module, functor)?;
    if m.subsystems.flags.iso && m.program[id].properties.kind == Kind::Static {
        return Err(permission_error(
            "modify",
            "static_procedure",
            Part::Indicator(functor),
        ));
    }
    m.abolish(id);
    Ok(true)
}

/// The predicates that the program has defined in a module, or in any of its modules if none is
/// given. A `name` narrows them down.
fn user_predicates(m: &Machine, module: Option<Atom>, name: Option<Atom>) -> Vec<PredicateId> {
    let has_name = |&id: &PredicateId| name.is_none_or(|it| it == m.program[id].functor.name());
    let wanted = |&id: &PredicateId| {
        let predicate = &m.program[id];
        let in_module = module.map_or(!m.program.is_library(predicate.module), |module| {
            module == predicate.module
        });
        in_module
            && predicate.is_defined()
            && !predicate.properties.is_worker
            && !m.atoms.text(predicate.functor.name()).starts_with('$')
    };
    m.program.ids().filter(has_name).filter(wanted).collect()
}

fn current_predicate(m: &mut Machine, [indicator]: [Cell; 1]) -> Outcome {
    let (module, mut indicator) = strip_module(&m.heap, Atom::USER, indicator);
    if let Ok((module, functor)) = m.indicated(module, indicator) {
        let found = (m.program.lookup_order(module)).find_map(|it| m.program.local(it, functor));
        let name = m.atoms.text(functor.name());
        let is_built_in = m.program.local(Atom::SYSTEM, functor).is_some()
            || m.is_protected(functor)
            || catalogue::autoloaded_from(name, functor.arity())
                .is_some_and(Library::holds_builtins);
        return Ok(match found {
            Some(id) if m.program[id].module != Atom::SYSTEM => !m.program[id].properties.is_worker,
            _ => is_built_in && !m.subsystems.flags.iso,
        });
    }
    let mut owner = Cell::from(module);
    if let Some([qualifier, inner]) = m.heap.matching(indicator, Atom::COLON) {
        (owner, indicator) = (qualifier, inner);
    }
    let fits = |[name, arity]: [Cell; 2]| {
        (name.is_variable() || name.as_atom().is_some()) && m.natural_if_bound(arity).is_ok()
    };
    if !indicator.is_variable() && !m.heap.matching(indicator, Atom::SLASH).is_some_and(fits) {
        return Err(type_error("predicate_indicator", indicator));
    }
    let name = m
        .heap
        .matching(indicator, Atom::SLASH)
        .and_then(|[name, _]| name.as_atom());
    let mut solutions = Vec::new();
    for id in user_predicates(m, owner.as_atom(), name) {
        let (module, functor) = (m.program[id].module, m.program[id].functor);
        solutions.push((module.into(), m.heap.indicator(functor)));
    }
    if name.is_some()
        && owner.as_atom().is_some_and(|it| it != Atom::SYSTEM)
        && !m.subsystems.flags.iso
    {
        for id in user_predicates(m, Some(Atom::SYSTEM), name) {
            let functor = m.program[id].functor;
            if m.program.visible(module, functor) == Some(id) {
                solutions.push((owner, m.heap.indicator(functor)));
            }
        }
    }
    Ok(m.unify_each_pair([owner, indicator], solutions))
}

//! The built-ins that look at active calls and choice points. `library/prolog_stack.pl` builds on
//! these. A frame is known by its level: the number of active calls up to its own.

use crate::bytecode::Address;
use crate::exception::{Outcome, existence_error};
use crate::program::PredicateId;
use crate::source::Site;
use crate::subsystems::Machine;
use crate::term::{Atom, Cell};

builtins! {
    control "prolog_current_frame(-Frame)"
        "Frame stands for the running call, until that returns."
        => |m, [frame]| { let level = Cell::count(visible_calls(m).count()); give(m, frame, level) };
    control "prolog_current_choice(-Choice)"
        "Choice stands for the newest choice point."
        => |m, [choice]| give(m, choice, Cell::count(m.choice_level()));
    control "prolog_cut_to(+Choice)"
        "Removes the choice points that were made after prolog_current_choice/1 gave Choice."
        => cut_to;
    control "deterministic(-Boolean)"
        "Boolean is true if the goals of the running clause have left no choice point so far."
        => |m, [verdict]| give(m, verdict, Cell::boolean(!m.frame_has_choices()));
    "$keep_frame" => |_, []| Ok(true);
    control "$frames(?Level, +Count, -Frames)" => frames;
}

fn give(m: &mut Machine, term: Cell, value: Cell) -> Outcome<Address> {
    match m.unify(term, value) {
        true => m.proceed(),
        false => Ok(Address::FAIL),
    }
}

fn cut_to(m: &mut Machine, [choice]: [Cell; 1]) -> Outcome<Address> {
    let level = m.natural(choice)?;
    if !m.may_cut_to(level) {
        return Err(existence_error("choice", choice)
            .because("it is gone, or lies outside the running query, directive or findall/3"));
    }
    m.cut(level);
    m.proceed()
}

/// The active calls without those of the engine's own making and of sealed libraries.
fn visible_calls(m: &Machine) -> impl Iterator<Item = (PredicateId, Option<Site>)> {
    m.active_calls().filter(|&(id, _)| {
        let predicate = &m.program[id];
        !m.atoms.is_private(predicate.module)
            && (predicate.properties.is_worker || !m.program.is_hidden(&m.atoms, id))
    })
}

/// Lists at most `count` terms `frame(Level, Module:Name/Arity, Place)`, from `level` outwards. An
/// unbound level means the innermost call. A place is `File:Line` or `unknown`.
fn frames(m: &mut Machine, [level, count, frames]: [Cell; 3]) -> Outcome<Address> {
    let total = visible_calls(m).count();
    let first = m.natural_if_bound(level)?.unwrap_or(total);
    let passed = total.checked_sub(first).unwrap_or(total);
    let calls = visible_calls(m).skip(passed).take(m.natural(count)?);
    let calls: Vec<_> = calls.collect();
    m.check_room(16 * calls.len())?;
    let mut terms = Vec::new();
    for (at, (id, site)) in calls.into_iter().enumerate() {
        let predicate = &m.program[m.public_predicate(id)];
        let (module, functor) = (predicate.module, predicate.functor);
        let indicator = m.heap.indicator(functor);
        let indicator = m.heap.compound(Atom::COLON, &[module.into(), indicator]);
        let line = site
            .and_then(|site| m.sources.location(site))
            .map(|it| it.line);
        let place = match site.and_then(|site| m.source_name(site.source)).zip(line) {
            Some((file, line)) => m
                .heap
                .compound(Atom::COLON, &[file, Cell::integer(line.into())]),
            None => m.atom("unknown"),
        };
        terms.push(m.term("frame", &[Cell::count(first - at), indicator, place]));
    }
    let list = m.heap.list(terms);
    give(m, frames, list)
}

//! The built-ins that look at active calls and choice points. `library/prolog_stack.pl` builds on
//! these. A frame is known by its level: the number of active calls up to its own.

use crate::bytecode::Address;
use crate::exception::{Outcome, existence_error};
use crate::machine::ActiveCall;
use crate::program::strip_module;
use crate::subsystems::Machine;
use crate::term::{Atom, Cell};

/// The most calls in the backtrace of an error.
const BACKTRACE_DEPTH: usize = 20;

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
    "$keep_goal(+Goal)" => |_, [_]| Ok(true);
    control "$frame_goal(+Level, +Indicator, -Found, -Goal)" => frame_goal;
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

fn visible_calls(m: &Machine) -> impl Iterator<Item = ActiveCall> {
    m.active_calls().filter(|call| is_visible(m, call))
}

/// Whether a call is neither of the engine's own making nor in a sealed library.
fn is_visible(m: &Machine, call: &ActiveCall) -> bool {
    let predicate = &m.program[call.predicate];
    !m.atoms.is_private(predicate.module)
        && (predicate.properties.is_worker || !m.program.is_hidden(&m.atoms, call.predicate))
}

/// Finds the innermost call of `Module:Name/Arity` from `level` outwards. Its goal stays unbound if
/// the frame does not keep it.
fn frame_goal(m: &mut Machine, [level, indicator, found, goal]: [Cell; 4]) -> Outcome<Address> {
    let (module, indicator) = strip_module(&m.heap, Atom::USER, indicator);
    let Some([name, arity]) = m.heap.matching(indicator, Atom::SLASH) else {
        return Ok(Address::FAIL);
    };
    let functor = Cell::functor(m.atom_of(name)?, m.natural(arity)?);
    let (wanted, level) = (m.resolve(module, functor), m.natural(level)?);
    let total = visible_calls(m).count();
    let nearest = ((1..=total).rev().zip(visible_calls(m)))
        .find(|&(at, call)| at <= level && m.public_predicate(call.predicate) == wanted);
    let Some((at, call)) = nearest else {
        return Ok(Address::FAIL);
    };
    if let Some(kept) = m.kept_goal(call) {
        // The worker of a tabled predicate has a name of its own.
        let arguments = m.heap.arguments(kept).to_vec();
        let own = m.heap.callable(functor.name(), &arguments);
        m.unify(goal, own);
    }
    give(m, found, Cell::count(at))
}

/// Puts `prolog_stack(Frames)` in the context of an error, unless that is of the program's own design.
pub(crate) fn with_backtrace(m: &mut Machine, ball: Cell) -> Cell {
    let Some([formal, context]) = m.heap.matching(ball, Atom::ERROR) else {
        return ball;
    };
    let name = m.atoms.intern("prolog_stack");
    let (raiser, detail) = match m.heap.matching(context, Atom::CONTEXT) {
        Some([raiser, _]) if m.heap.matching::<1>(raiser, name).is_some() => return ball,
        Some([raiser, detail]) => (raiser, detail),
        None if context.is_variable() => (context, m.heap.variable()),
        None => return ball,
    };
    let calls = || m.throwing_calls().filter(|call| is_visible(m, call));
    let (total, calls) = (
        calls().count(),
        Vec::from_iter(calls().take(BACKTRACE_DEPTH)),
    );
    let mut frames = frame_list(m, total, &calls);
    // A built-in has no frame, so its name would be lost with the old context.
    if let Some([module, _]) = m.heap.matching(raiser, Atom::COLON)
        && module == Atom::SYSTEM.into()
    {
        let place = m.atom("unknown");
        let own = m.term("frame", &[Cell::count(total + 1), raiser, place]);
        frames = m.heap.cons(own, frames);
    }
    let stack = m.heap.compound(name, &[frames]);
    let context = m.heap.compound(Atom::CONTEXT, &[stack, detail]);
    m.heap.compound(Atom::ERROR, &[formal, context])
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
    let list = frame_list(m, first, &calls);
    give(m, frames, list)
}

/// The frames of these calls, of which the first has the level `first`.
fn frame_list(m: &mut Machine, first: usize, calls: &[ActiveCall]) -> Cell {
    let mut terms = Vec::new();
    for (
        at,
        &ActiveCall {
            predicate, site, ..
        },
    ) in calls.iter().enumerate()
    {
        let predicate = &m.program[m.public_predicate(predicate)];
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
    m.heap.list(terms)
}

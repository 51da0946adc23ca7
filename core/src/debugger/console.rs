//! What `library/debugger.pl` asks of the debugger, to talk with the user at a port.

use super::frames::Frame;
use super::{Pace, Port};
use crate::builtins::builtins;
use crate::exception::{Cause, Outcome, domain_error};
use crate::subsystems::Machine;
use crate::term::{Atom, Cell};

builtins! {
    "$console_port(-Then)" => |m, [then]| {
        let (module, goal) = (m.library_module("debugger"), m.term("$at_port", &[then]));
        let goal = m.heap.qualified(module, goal);
        Ok(m.schedule("call", &[goal]))
    };
    "$recorded_port(+Back, -Port)" => recorded_port;
    "$set_pace(+Pace, +Depth)" => |m, [pace, depth]| {
        let pace = match m.name_of(pace)? {
            "creep" => Pace::Creep,
            "skip" => Pace::Finish(m.natural(depth)?),
            _ => return Err(domain_error("pace", pace)),
        };
        m.set_pace(pace);
        Ok(true)
    };
    "$read_key(-Key)" => |m, [key]| {
        // A console that cannot be read has no key to give, and the trace goes on.
        let own = m.host.flush().and_then(|()| m.host.read_key()).ok().flatten();
        if let Some(interruption) = m.host.interruption() {
            return Err(Cause::Interrupted(interruption).into());
        }
        let own = m.atom(own.unwrap_or('c').encode_utf8(&mut [0; 4]));
        Ok(m.unify(key, own))
    };
    "$can_abandon" => |m, []| Ok(running_frame(m).is_some());
    "$abandon_frame(+Restarts)" => |m, [restarts]| {
        let level = running_frame(m).map(|it| it.level(&m.heap));
        m.subsystems.debugger.run.restart = level.filter(|_| restarts == Cell::TRUE);
        level.into_iter().for_each(|level| m.cut(level + 1));
        Ok(true)
    };
    "$restart_failed_frame" => |m, []| {
        let frame = Frame::of(&m.heap, m.program_context());
        m.subsystems.debugger.run.restart = frame.map(|it| it.level(&m.heap));
        Ok(true)
    };
    "$descriptions(-Descriptions)" => descriptions;
}

/// The goal of the current port, if its box can still be failed into.
fn running_frame(m: &Machine) -> Option<Frame> {
    let port = m.subsystems.debugger.run.history.entries.last()?.port;
    let frame = Frame::around(&m.heap, m.program_context())?;
    (!matches!(port, Port::Exception | Port::Fail | Port::Wait) && frame.has_choice(m))
        .then_some(frame)
}

/// Gives `port(Name, IsLeashed, Mark, Goals, Names)` for the stop that lies `Back` before the newest.
/// `Goals` has `Depth-Goal` for the port's own goal and then for its callers.
fn recorded_port(m: &mut Machine, [back, port]: [Cell; 2]) -> Outcome {
    let (back, debugger) = (m.natural(back)?, &m.subsystems.debugger);
    let Some(entry) = debugger.run.history.entries.iter().nth_back(back).cloned() else {
        return Ok(false);
    };
    let is_leashed = debugger.switches.leashed.has(entry.port);
    let frames = &entry.snapshot.frames;
    let predicate = frames.get(entry.first).and_then(|it| it.predicate);
    let is_meta = predicate.is_some_and(|id| m.program[id].depends_on_context());
    let is_spied = predicate.is_some_and(|id| debugger.switches.spied.contains(&id));
    let mark = format!(
        "{}{}",
        if is_meta { '^' } else { ' ' },
        if is_spied { '*' } else { ' ' }
    );
    let (restored, mut goals, mut names) = (entry.snapshot.restore(m), Vec::new(), Vec::new());
    for (copy, [goal, _]) in frames
        .iter()
        .zip(restored.frames)
        .skip(entry.first)
        .filter(|it| !it.0.is_inner)
    {
        let goal = m.goal_with_module(copy, goal);
        goals.push(
            m.heap
                .compound(Atom::MINUS, &[Cell::count(copy.depth), goal]),
        );
    }
    for (variable, name) in restored.variables {
        let name = m.atom(&name);
        names.push(m.heap.compound(Atom::EQUAL, &[name, variable]));
    }
    let is_leashed = m.atom(if is_leashed { "true" } else { "false" });
    let parts = [
        m.atom(entry.port.name()),
        is_leashed,
        m.atom(&mark),
        m.heap.list(goals),
        m.heap.list(names),
    ];
    let own = m.term("port", &parts);
    Ok(m.unify(port, own))
}

/// Gives `described(Name, Arity, Signature, Summary, Library)` for each built-in and library predicate.
fn descriptions(m: &mut Machine, [list]: [Cell; 1]) -> Outcome {
    let mut all = Vec::new();
    for it in crate::catalogue::descriptions() {
        let library = it
            .library
            .filter(|_| it.needs_import)
            .map_or(Cell::NIL, |name| m.atom(name));
        let parts = [
            m.atom(it.name),
            Cell::count(it.arity),
            m.heap.string(it.signature),
            m.heap.string(&it.summary),
            library,
        ];
        all.push(m.term("described", &parts));
    }
    Ok(m.unify_list(list, all))
}

//! Telling the user of clauses and directives that went wrong.

use resolvent_grammar::Code;

use crate::exception::Outcome;
use crate::program::strip_module;
use crate::source::Site;
use crate::subsystems::Machine;
use crate::term::{Atom, Cell};

pub(super) fn report_ball(m: &mut Machine, ball: Cell, site: Option<Site>) {
    let code = match m.formal_error(ball) {
        Some(("existence_error", &[_, culprit])) if m.library_name(culprit).is_some() => {
            Code::MissingLibrary
        }
        Some(("permission_error", &[_, _, culprit])) => match m.indicated(Atom::USER, culprit) {
            Ok((_, functor)) if functor == Cell::functor(Atom::COMMA, 2) => Code::Syntax,
            Ok((_, functor)) if m.is_protected(functor) => Code::RedefinesBuiltin,
            _ => Code::LoadError,
        },
        _ => Code::LoadError,
    };
    let term = m
        .heap
        .matching(ball, Atom::ERROR)
        .map(|[formal, _]| format!(" ({})", m.ball_text(formal)))
        .unwrap_or_default();
    m.report(code, m.explain(ball) + &term, site);
}

pub(super) fn report_error(m: &mut Machine, [ball, place, directive]: [Cell; 3]) -> Outcome {
    // The goal that loads the file is still running, and is not the one to blame.
    let place =
        (m.sources.site_from(&m.heap, place)).filter(|&site| Some(site) != m.running_goal());
    let site = place.or_else(|| m.sources.site_from(&m.heap, directive));
    let site = site.map_or(Cell::NIL, |site| site.to_term(&mut m.heap));
    if !has_message_hook(m) {
        return show_error(m, [ball, site]);
    }
    let otherwise = m.term("$show_error", &[ball, site]);
    Ok(m.schedule_in_library("messages", "offer_", &[Atom::ERROR.into(), ball, otherwise]))
}

pub(super) fn show_error(m: &mut Machine, [ball, site]: [Cell; 2]) -> Outcome {
    report_ball(m, ball, m.sources.site_from(&m.heap, site));
    Ok(true)
}

fn has_message_hook(m: &mut Machine) -> bool {
    m.has_hook(Atom::USER, "message_hook", 3) || m.has_hook(Atom::USER, "thread_message_hook", 3)
}

pub(super) fn report_failure(m: &mut Machine, [goal, directive]: [Cell; 2]) -> Outcome {
    if !has_message_hook(m) {
        return show_failure(m, [goal, directive]);
    }
    let (module, plain) = strip_module(&m.heap, Atom::USER, goal);
    // The loader's own goals have private names, which a program must not get hold of.
    if (m.heap.functor(plain)).is_some_and(|it| m.atoms.is_private(it.name())) {
        return show_failure(m, [goal, directive]);
    }
    let failed = m.heap.compound(Atom::COLON, &[module.into(), plain]);
    let (kind, context) = (m.atom("warning"), m.atom("directive"));
    let message = m.term("goal_failed", &[context, failed]);
    let otherwise = m.term("$show_failure", &[goal, directive]);
    Ok(m.schedule_in_library("messages", "offer_", &[kind, message, otherwise]))
}

pub(super) fn show_failure(m: &mut Machine, [goal, directive]: [Cell; 2]) -> Outcome {
    let text = format!(
        "the directive {} failed",
        m.shown(strip_module(&m.heap, Atom::USER, goal).1)
    );
    m.report(
        Code::DirectiveFailed,
        text,
        m.sources.site_from(&m.heap, directive),
    );
    Ok(true)
}

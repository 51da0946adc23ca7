//! Text that can be read, but not as its layout says it was meant: above all, goals that a period
//! has cut off from their rule.

use resolvent_core::describe;
use resolvent_grammar::NodeId;

use super::edits::{has_blank_line, margin};
use super::necks::{bare_directive, misspelled_neck, plain_neck_in_grammar};
use super::separators::{
    looks_like_facts, opens_body, several_heads, swallowed_directive, swallowed_fact,
};
use super::shapes::{mentions, variable};
use super::{MAX_PER_CLAUSE, Scope, Unit};
use crate::analysis::program::{Item, Role};
use crate::analysis::terms::{Key, callable, conjuncts};
use crate::analysis::{Diagnostic, Fix};

#[derive(Default)]
pub struct Periods<'p> {
    previous: Option<Previous<'p>>,
}

#[derive(Clone, Copy)]
struct Previous<'p> {
    item: &'p Item,
    /// Of the clause that it is, or that it was meant to continue.
    margin: usize,
    is_fact: bool,
    is_grammar: bool,
    /// Where its last goal starts.
    last_goal: usize,
    /// How many diagnostics there were before it.
    found: usize,
}

impl<'p> Periods<'p> {
    pub(super) fn is_misread(&mut self, unit: &Unit<'p, '_>, found: &mut Vec<Diagnostic>) -> bool {
        let text = unit.scope.text();
        // A query in a comment does not part the clauses around it.
        if matches!(unit.item.role, Role::Query(_))
            && unit.scope.file.comment_at(unit.item.span.start).is_some()
        {
            return false;
        }
        let last_call = unit
            .body()
            .map(|body| last_goal(unit, body))
            .unwrap_or(unit.tree.root());
        let own = Previous {
            item: unit.item,
            margin: margin(text, unit.item.span.start).unwrap_or(0),
            is_fact: unit.body().is_none(),
            is_grammar: unit.is_grammar(),
            last_goal: unit.parsed.span(last_call).start,
            found: found.len(),
        };
        let previous = self.previous.replace(own);
        if !matches!(unit.item.role, Role::Clause) || unit.scope.program.is_expanded {
            return false;
        }
        if own.is_fact && unit.is_only_a_goal() && is_rest_of_broken_clause(unit, previous) {
            return true;
        }
        let fault = if let Some(fault) = misspelled_neck(unit)
            .or_else(|| bare_directive(unit))
            .or_else(|| plain_neck_in_grammar(unit))
        {
            fault
        } else if let Some(previous) = previous.filter(|it| own.is_fact && continues(unit, it)) {
            // Its variables may well occur again in what was cut off.
            let later = found.split_off(previous.found);
            found.extend(later.into_iter().filter(|it| it.code != "singleton"));
            self.previous = Some(Previous {
                margin: previous.margin,
                is_fact: false,
                is_grammar: previous.is_grammar,
                found: found.len(),
                ..own
            });
            early_period(unit, &previous)
        } else if let Some(fault) = several_heads(unit)
            .or_else(|| swallowed_directive(unit))
            .or_else(|| swallowed_fact(unit))
        {
            fault
        } else {
            return false;
        };
        found.push(fault);
        true
    }
}

fn last_goal(unit: &Unit<'_, '_>, mut goal: NodeId) -> NodeId {
    while let Some((",", &[_, rest])) = callable(unit.tree, goal) {
        goal = rest;
    }
    goal
}

fn is_rest_of_broken_clause(unit: &Unit<'_, '_>, previous: Option<Previous<'_>>) -> bool {
    let (start, broken) = (unit.item.span.start, &unit.scope.file.broken);
    let before = &broken[..broken.partition_point(|it| it.error.clause.start < start)];
    before.last().is_some_and(|broken| {
        let clause = broken.error.clause;
        previous.is_none_or(|it| it.item.span.end <= clause.start)
            && !has_blank_line(&unit.scope.text()[clause.end..start])
            && margin(unit.scope.text(), start) != margin(unit.scope.text(), clause.start)
    })
}

/// Whether a clause without a neck was meant as the rest of the one before it.
fn continues(unit: &Unit<'_, '_>, previous: &Previous<'_>) -> bool {
    let (text, start, root) = (unit.scope.text(), unit.item.span.start, unit.tree.root());
    let own_margin = margin(text, start);
    let is_indented = own_margin.is_none_or(|it| it > previous.margin);
    let is_sequence = matches!(
        callable(unit.tree, root),
        Some(("," | ";" | "->" | "\\+" | "!", _))
    );
    // In a body at the margin, a goal lines up with the one before it.
    let is_flush = !previous.is_fact && own_margin == margin(text, previous.last_goal);
    if !(is_indented || is_flush || is_sequence) {
        return false;
    }
    let above = text[previous.item.span.start..previous.last_goal].rsplit_once('\n');
    let is_aligned = above.is_some_and(|(_, line)| {
        own_margin == margin(text, previous.last_goal - line.trim_start().len())
    }) && !previous.is_fact;
    let gap = &text[previous.item.span.end..start];
    let broken = &unit.scope.file.broken;
    let next_broken =
        broken.get(broken.partition_point(|it| it.error.clause.start < previous.item.span.end));
    if next_broken.is_some_and(|it| it.error.clause.start < start) {
        return false;
    }
    let is_close = !has_blank_line(gap);
    if unit.is_only_a_goal() {
        let is_rule = matches!(previous.item.role, Role::Clause) && !previous.is_fact;
        return match is_sequence {
            true if looks_like_facts(unit) => is_aligned && is_indented,
            true => is_indented || is_close && is_rule && !opens_body(unit),
            false if previous.is_fact => {
                is_close && own_margin.is_some() && shares_a_variable(unit, previous)
            }
            false => is_aligned && is_indented || is_close && (is_rule || own_margin.is_some()),
        };
    }
    if !is_close || !is_indented || begins_a_helper(unit) {
        return false;
    }
    match shares_a_variable(unit, previous) {
        true if !previous.is_fact => true,
        true => own_margin.is_some() && is_defined_elsewhere(unit, previous),
        false => is_aligned && is_defined_elsewhere(unit, previous),
    }
}

/// Some authors indent a helper below its caller. Then a rule for it follows, indented alike.
fn begins_a_helper(unit: &Unit<'_, '_>) -> bool {
    let (file, span) = (unit.scope.file, &unit.item.span);
    let next = file
        .items
        .get(file.items.partition_point(|it| it.span.start < span.end));
    next.zip(unit.rule.as_ref()).is_some_and(|(next, rule)| {
        let source = &file.text[next.span.clone()];
        source.starts_with(&*rule.key.name)
            && source.contains(":-")
            && margin(&file.text, next.span.start) == margin(&file.text, span.start)
    })
}

/// Whether a variable that occurs once here occurs in the clause before as well.
fn shares_a_variable(unit: &Unit<'_, '_>, previous: &Previous<'_>) -> bool {
    let lone = unit.tree.singletons();
    let mut names = lone
        .iter()
        .take(MAX_PER_CLAUSE)
        .filter_map(|&it| variable(unit.tree, it));
    !lone.is_empty()
        && unit
            .scope
            .file
            .parse(previous.item)
            .is_some_and(|before| names.any(|it| mentions(&before.tree, before.tree.root(), it)))
}

fn is_defined_elsewhere(unit: &Unit<'_, '_>, previous: &Previous<'_>) -> bool {
    let Some(rule) = &unit.rule else {
        return false;
    };
    let Scope { program, file } = unit.scope;
    let key = Key::new(
        &rule.key.name,
        rule.key.arity + if previous.is_grammar { 2 } else { 0 },
    );
    let is_at_margin = |&(index, start): &(usize, usize)| {
        let other = &program.files[index];
        other.path != file.path
            || margin(&other.text, start).is_some_and(|it| it <= previous.margin)
                && (start != previous.item.span.start || !previous.is_fact)
    };
    previous.is_grammar && &*key.name == "{}"
        || describe(&key.name, key.arity).is_some_and(|it| program.can_see(it))
        || unit
            .scope
            .predicate(&key)
            .is_some_and(|it| it.clauses.iter().take(MAX_PER_CLAUSE).any(is_at_margin))
}

fn early_period(unit: &Unit<'_, '_>, previous: &Previous<'_>) -> Diagnostic {
    let end = previous.item.span.end;
    let (right, fix) = match previous.is_fact {
        true => ("`:-`", Fix::writing(end - 1..end, " :-")),
        false => ("a comma", Fix::new("Write a comma", end - 1..end, ",")),
    };
    let message =
        format!("this period ends the clause too early; write {right} if more goals belong to it");
    let first = conjuncts(unit.tree, unit.tree.root())[0];
    Diagnostic::error(end - 1..end, "syntax", message)
        .beside(unit.parsed.span(first), "this is read as a new clause")
        .with([fix])
}

//! Text that can be read, but not as its layout says it was meant: a period stands for a comma, a
//! comma for a period, or something else for `:-`.

use resolvent_core::describe;
use resolvent_grammar::{Node, NodeId};

use super::edits::{has_blank_line, margin};
use super::heads::is_protected;
use super::shapes::{mentions, variable, variables};
use super::{MAX_PER_CLAUSE, Scope, Unit};
use crate::analysis::program::{Item, Resolution, Role};
use crate::analysis::terms::{Key, callable, conjuncts};
use crate::analysis::{Diagnostic, Fix, Span};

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
        if own.is_fact && is_goal(unit) && is_rest_of_broken_clause(unit, previous) {
            return true;
        }
        let fault = if let Some(fault) = misspelled_neck(unit) {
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

/// Whether this can only be a goal, and never a fact.
fn is_goal(unit: &Unit<'_, '_>) -> bool {
    unit.rule
        .as_ref()
        .is_none_or(|rule| is_protected(&rule.key) || &*rule.key.name == "|")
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
    let is_aligned =
        !previous.is_fact && own_margin.is_some() && own_margin == margin(text, previous.last_goal);
    let is_sequence = matches!(
        callable(unit.tree, root),
        Some(("," | ";" | "->" | "\\+" | "!", _))
    );
    if !(is_indented || is_aligned || is_sequence) {
        return false;
    }
    let gap = &text[previous.item.span.end..start];
    let broken = &unit.scope.file.broken;
    let next_broken =
        broken.get(broken.partition_point(|it| it.error.clause.start < previous.item.span.end));
    if next_broken.is_some_and(|it| it.error.clause.start < start) {
        return false;
    }
    let is_close = !has_blank_line(gap);
    if is_goal(unit) {
        let is_rule = matches!(previous.item.role, Role::Clause) && !previous.is_fact;
        return match is_sequence {
            true if looks_like_facts(unit) => is_aligned && is_indented,
            true => is_indented || is_close && is_rule && !opens_body(unit),
            false if previous.is_fact => {
                is_close && own_margin.is_some() && shares_a_variable(unit, previous)
            }
            false => {
                is_aligned && is_indented
                    || is_close && (is_rule || own_margin.is_some() && is_indented)
            }
        };
    }
    is_close
        && is_indented
        && (shares_a_variable(unit, previous)
            && (!previous.is_fact || own_margin.is_some() && is_defined_elsewhere(unit, previous))
            || is_aligned && is_defined_elsewhere(unit, previous))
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

/// `cat(tom), cat(felix).`
fn looks_like_facts(unit: &Unit<'_, '_>) -> bool {
    let root = unit.tree.root();
    let is_fact = |&goal: &NodeId| {
        callable(unit.tree, goal).is_some_and(|(name, arguments)| {
            !arguments.is_empty() && describe(name, arguments.len()).is_none()
        })
    };
    let goals = conjuncts(unit.tree, root);
    goals.len() > 1 && goals.iter().all(is_fact) && variables(unit.tree, root).next().is_none()
}

/// Whether the second of several terms is indented below the first, as a body is below its head.
fn opens_body(unit: &Unit<'_, '_>) -> bool {
    let margin_of = |&node: &NodeId| margin(unit.scope.text(), unit.parsed.span(node).start);
    let goals = conjuncts(unit.tree, unit.tree.root());
    goals.get(1).and_then(margin_of) > margin_of(&goals[0])
}

fn several_heads(unit: &Unit<'_, '_>) -> Option<Diagnostic> {
    let rule = unit
        .rule
        .as_ref()
        .filter(|it| matches!((&*it.key.name, it.key.arity), ("," | ";", 2)))?;
    let separator = unit.parsed.name_span(rule.head);
    let rest = unit.parsed.span(*unit.arguments(rule.head).last()?);
    let text = unit.scope.text();
    let is_next_clause = match rule.body {
        None => {
            looks_like_facts(unit) && !opens_body(unit)
                || &*rule.key.name == ";" && margin(text, rest.start) == Some(0)
        }
        Some(_) => margin(text, rest.start)
            .is_some_and(|it| Some(it) <= margin(text, unit.item.span.start)),
    };
    if is_next_clause {
        let mut fix = Fix {
            title: "Write periods".to_owned(),
            edits: Vec::new(),
        };
        let mut rest = rule.head;
        while let Some(("," | ";", &[_, next])) = callable(unit.tree, rest) {
            let span = unit.parsed.name_span(rest);
            let period = if text[span.end..].starts_with(char::is_whitespace) {
                "."
            } else {
                ". "
            };
            (fix, rest) = (fix.and(span, period), next);
        }
        let message = "a new clause follows, so this one must end with a period";
        return Some(Diagnostic::error(separator, "missing-period", message).with([fix]));
    }
    let start = unit.item.span.start;
    Some(match rule.body {
        Some(_) => Diagnostic::error(separator, "syntax", "a rule has only one head; write a rule for each"),
        None if opens_body(unit) => Diagnostic::error(separator.clone(), "syntax", "a head is followed by `:-` and its goals")
            .with([Fix::writing(separator, " :-")]),
        None => Diagnostic::error(separator, "syntax", "these goals stand on their own; they need a head and `:-` before them, or `?-` to be a query")
            .with([Fix::new("Add `?-`", start..start, "?- ")]),
    })
}

/// `p(X) : - q(X).` and `s -> np, vp.`
fn misspelled_neck(unit: &Unit<'_, '_>) -> Option<Diagnostic> {
    let (tree, text) = (unit.tree, unit.scope.text());
    let mut head = tree.root();
    while let Node::Compound {
        name,
        arguments: &[left, _],
    } = tree.node(head)
        && tree.name_span(head).start > tree.node_span(head).start
    {
        if matches!(name, ":-" | "-->" | "=>") {
            return None;
        }
        head = left;
    }
    let (name, arguments) = callable(tree, head).filter(|_| head != tree.root())?;
    let rest = text[unit.parsed.span(head).end..].trim_start();
    let is_head =
        margin(text, unit.item.span.start) == Some(0) && name.starts_with(char::is_alphabetic);
    let (wrong, right) = [(";-", ":-"), (": -", ":-"), (":", ":-"), ("->", "-->")]
        .into_iter()
        .find(|(wrong, _)| is_head && rest.starts_with(wrong))?;
    // `module:fact.` is as it should be, and an operator that starts alike is the program's own.
    let is_longer = rest[wrong.len()..].starts_with(resolvent_grammar::is_symbol_char);
    if is_longer || wrong == ":" && arguments.is_empty() && !is_goal(unit) {
        return None;
    }
    let span: Span = text.len() - rest.len()..text.len() - rest.len() + wrong.len();
    let message = match right {
        ":-" => format!("Prolog writes `:-` between a head and its body, not `{wrong}`"),
        _ => "Prolog writes `-->` in a grammar rule and `Conclusion :- Condition` for a rule, not `->`".to_owned(),
    };
    Some(
        Diagnostic::error(span.clone(), "operator-spelling", message)
            .with([Fix::writing(span, right)]),
    )
}

/// A fact without its period takes the directive below it for its body.
fn swallowed_directive(unit: &Unit<'_, '_>) -> Option<Diagnostic> {
    let (rule, neck) = (unit.rule.as_ref()?, unit.parsed.name_span(unit.tree.root()));
    let (name, _) = callable(unit.tree, rule.body?)?;
    let declares = matches!(
        name,
        "dynamic"
            | "discontiguous"
            | "initialization"
            | "use_module"
            | "table"
            | "op"
            | "ensure_loaded"
    );
    let head = unit.parsed.span(rule.head);
    (declares && margin(unit.scope.text(), neck.start) == Some(0)).then(|| {
        Diagnostic::error(
            head.end - 1..head.end,
            "missing-period",
            "this clause needs a period at its end",
        )
        .with([Fix::new("Add the period", head.end..head.end, ".")])
    })
}

/// A rule that ends in a comma takes the fact below it for its last goal.
fn swallowed_fact(unit: &Unit<'_, '_>) -> Option<Diagnostic> {
    let (rule, text) = (unit.rule.as_ref()?, unit.scope.text());
    let (mut comma, mut before, mut last) = (None, rule.head, rule.body?);
    while let Some((",", &[left, rest])) = callable(unit.tree, last) {
        (comma, before, last) = (Some(unit.parsed.name_span(last)), left, rest);
    }
    let (comma, start) = (comma?, unit.parsed.span(last).start);
    let is_at_margin = |offset| margin(text, offset) == Some(0);
    if !is_at_margin(start)
        || is_at_margin(unit.parsed.span(before).start)
        || !has_blank_line(&text[comma.end..start])
    {
        return None;
    }
    let (name, arguments) = callable(unit.tree, last)?;
    let Scope { program, file } = unit.scope;
    let next = file.items.get(
        file.items
            .partition_point(|it| it.span.start < unit.item.span.end),
    );
    let heads_next = match program.resolve(&file.module, &Key::new(name, arguments.len())) {
        Resolution::User { predicate, .. } => {
            predicate.clauses.first().map(|it| it.1) == next.map(|it| it.span.start)
        }
        Resolution::Unknown => !program.is_open,
        Resolution::Provided(_) => false,
    };
    heads_next.then(|| {
        Diagnostic::error(
            comma.clone(),
            "missing-period",
            "a new clause follows, so this one must end with a period",
        )
        .beside(unit.parsed.span(last), "this is read as its last goal")
        .with([Fix::new("Write a period", comma, ".")])
    })
}

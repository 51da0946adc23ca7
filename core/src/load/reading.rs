//! Reading a user's file from one directive to the next.

use std::rc::Rc;

use resolvent_grammar::{Clause, Code, Node, Reader, is_declaration};

use super::adding::{Origin, add_or_report};

use super::style;
use crate::catalogue::missing_library;
use crate::exception::{Cause, Outcome, out_of_memory};
use crate::rules::{Conditional, SyntaxTerm, Truth};
use crate::subsystems::Machine;
use crate::term::{Atom, Cell};
use crate::text::{NamedVariable, Parsed};

/// The number of clauses that are read between two checks of the limits.
const CLAUSES_PER_CHECK: usize = 1 << 12;

/// Adds clauses until there is a goal to run: a directive, or the expansion of a term by the
/// program's hooks. Fails at the end of the file.
pub(super) fn next_directive(m: &mut Machine, [goal, place]: [Cell; 2]) -> Outcome {
    let Some(file) = m
        .subsystems
        .loader
        .open
        .last_mut()
        .filter(|file| !file.ended)
    else {
        return Ok(false);
    };
    let (text, origin) = (Rc::clone(&file.text), Origin::of(file));
    let mut reader = Reader::at(&text, file.offset);
    let (mut conditionals, mut queries) = (std::mem::take(&mut file.conditionals), Vec::new());
    let (heap_length, operators) = (m.heap.len(), m.syntax_of(origin.module));
    let (mut directive, mut count, mut expands) = (None, 0, has_expansion_hooks(m, origin.module));
    while directive.is_none() {
        m.heap.cells.truncate(heap_length);
        count += 1;
        if count % CLAUSES_PER_CHECK == 0 {
            check_limits(m)?;
        }
        let clause = match reader.next_clause(&operators) {
            Some(Ok(clause))
                if !matches!(clause.node(clause.root()), Node::Atom("end_of_file")) =>
            {
                clause
            }
            Some(Err(_)) if conditionals.is_loaded() == Truth::False => continue,
            Some(Err(error)) => {
                let (code, message) = match missing_library(&error, &text, &operators) {
                    Some((_, message)) => (Code::MissingLibrary, message),
                    None => (error.kind.code(), error.message),
                };
                m.report(code, message, Some(origin.source.site(error.span)));
                continue;
            }
            _ => break,
        };
        let (site, previous) = (
            origin.source.site(clause.span()),
            m.subsystems.loader.previous,
        );
        m.subsystems.loader.current = Some(site);
        let conditional = Conditional::parse(SyntaxTerm::root(&clause));
        match (
            conditional.map(|it| conditionals.enter(it, site)),
            clause.node(clause.root()),
        ) {
            (Some(Err(error)), _) => m.report(Code::Syntax, error.to_string(), Some(site)),
            (Some(Ok(Some(_))), _) => {
                let term = m.build_term(&clause, operators.flags).term;
                let condition = m.heap.arguments(m.heap.arguments(term)[0])[0];
                directive = Some(m.term("$test_condition", &[origin.module.into(), condition]));
            }
            (Some(Ok(None)), _) => {}
            _ if conditionals.is_loaded() == Truth::False => {}
            (
                _,
                Node::Compound {
                    name: "?-",
                    arguments: &[query],
                },
            ) if !is_declaration(&clause) => queries.push(clause.node_span(query)),
            _ => directive = load_term(m, &clause, origin, expands),
        }
        expands |=
            m.subsystems.loader.previous != previous && has_expansion_hooks(m, origin.module);
    }
    if let Some(file) = m.subsystems.loader.open.last_mut() {
        (file.offset, file.conditionals, file.ended) =
            (reader.offset(), conditionals, directive.is_none());
        file.comments.extend(reader.comments());
        file.queries.append(&mut queries);
    }
    if directive.is_none() && expands && origin.owner == origin.source {
        directive = Some(expansion_goal(m, origin, &Parsed::end_of_file()));
    }
    let site = m
        .subsystems
        .loader
        .current
        .map_or(Cell::NIL, |site| site.to_term(&mut m.heap));
    Ok(directive.is_some_and(|directive| m.unify(goal, directive) && m.unify(place, site)))
}

/// Records that the condition of the latest `:- if` or `:- elif` has succeeded.
pub(super) fn take_branch(m: &mut Machine, []: [Cell; 0]) -> Outcome {
    if let Some(file) = m.subsystems.loader.open.last_mut() {
        file.conditionals.decide(Truth::True);
    }
    Ok(true)
}

/// Adds a clause, or gives the goal that will deal with the term.
fn load_term(m: &mut Machine, clause: &Clause<'_>, origin: Origin, expands: bool) -> Option<Cell> {
    let parsed = m.build_term(clause, m.subsystems.syntaxes.flags(origin.module));
    let directive = m
        .heap
        .matching(parsed.term, Atom::NECK)
        .or_else(|| m.heap.matching(parsed.term, Atom::QUERY));
    style::check_clause(m, clause, origin.source, directive.is_some());
    match directive {
        _ if expands => Some(expansion_goal(m, origin, &parsed)),
        Some([goal]) => {
            let goal = m.expand_dict_goal(origin.module, goal);
            Some(m.heap.compound(Atom::COLON, &[origin.module.into(), goal]))
        }
        None => {
            add_or_report(m, Some(clause), &parsed, origin);
            None
        }
    }
}

const EXPANSION_HOOKS: [&str; 2] = ["term_expansion", "goal_expansion"];

fn has_expansion_hooks(m: &mut Machine, module: Atom) -> bool {
    let hooks = EXPANSION_HOOKS.map(|name| Cell::functor(m.atoms.intern(name), 2));
    let has_clauses = |module| {
        hooks
            .iter()
            .filter_map(|&hook| m.program.local(module, hook))
            .any(|id| m.program[id].clauses.len() > 0)
    };
    m.program.lookup_order(module).any(has_clauses)
}

/// The goal that expands a term by the hooks and loads the result.
fn expansion_goal(m: &mut Machine, origin: Origin, parsed: &Parsed) -> Cell {
    let names: Vec<Cell> = parsed
        .variables
        .iter()
        .map(|variable| m.equation(variable))
        .collect();
    let names = m.heap.list(names);
    m.term(
        "$load_expanded",
        &[origin.module.into(), parsed.term, names],
    )
}

/// Adds a clause that term expansion has made. The places of its goals are looked for in the clause
/// that was written.
pub(super) fn add_expanded(m: &mut Machine, [term, names]: [Cell; 2]) -> Outcome {
    let Some(origin) = m.subsystems.loader.open.last().map(Origin::of) else {
        return Ok(false);
    };
    let named = |pair| {
        let [name, cell] = m.heap.matching(pair, Atom::EQUAL)?;
        Some(NamedVariable {
            name: m.name_of(name).ok()?.to_owned(),
            cell,
            repeated: true,
        })
    };
    let variables = m.list_items(names)?.into_iter().filter_map(named).collect();
    let text = Rc::clone(&m.sources.get(origin.source).text);
    let site = m
        .subsystems
        .loader
        .current
        .filter(|site| site.source == origin.source);
    let written = site.and_then(|site| {
        Reader::at(&text, site.start())
            .next_clause(&m.syntax_of(origin.module))?
            .ok()
    });
    add_or_report(m, written.as_ref(), &Parsed { term, variables }, origin);
    Ok(true)
}

fn check_limits(m: &mut Machine) -> Outcome<()> {
    match m.host.interruption() {
        Some(interruption) => Err(Cause::Interrupted(interruption).into()),
        None if m.memory_in_use() > m.settings.memory_limit => Err(out_of_memory()),
        None => Ok(()),
    }
}

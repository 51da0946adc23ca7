//! Reading the clauses of a user's file, and saying what is wrong with them.

use std::rc::Rc;

use resolvent_grammar::{Clause, Node, NodeId, Reader, is_declaration};

use crate::exception::{Cause, Outcome, out_of_memory};
use crate::machine::Machine;
use crate::outcome::Severity;
use crate::program::{ClauseParts, End, Kind, PredicateId, Rule, strip_module};
use crate::source::{Site, SourceId};
use crate::term::{Atom, Cell};
use crate::text::Parsed;

/// Clauses between two looks at the limits.
const BATCH: usize = 1 << 12;

/// Adds the clauses up to the next directive, and gives that. Fails at the end of the file.
pub(super) fn next_directive(m: &mut Machine, [goal, place]: [Cell; 2]) -> Outcome {
    let Some(file) = m.loader.open.last() else {
        return Ok(false);
    };
    let (text, source, owner, module) =
        (Rc::clone(&file.text), file.source, file.owner, file.module);
    let mut reader = Reader::at(&text, file.offset);
    let (heap_length, operators) = (m.heap.len(), Rc::clone(&m.operators));
    let (mut directive, mut queries) = (None, Vec::new());
    for count in 1.. {
        m.heap.cells.truncate(heap_length);
        if count % BATCH == 0 {
            check_limits(m)?;
        }
        let clause = match reader.next_clause(&operators) {
            None => break,
            Some(Ok(clause)) => clause,
            Some(Err(error)) => {
                m.report(
                    Severity::Error,
                    error.kind.code(),
                    error.message,
                    Some(source.site(error.span)),
                );
                continue;
            }
        };
        m.loader.current = Some(source.site(clause.span()));
        for &span in clause.nonstandard_nots() {
            let text = "`not` is not an operator in standard Prolog; write `\\+`".to_owned();
            m.report(
                Severity::Warning,
                "nonstandard-operator",
                text,
                Some(source.site(span)),
            );
        }
        match clause.node(clause.root()) {
            Node::Atom("end_of_file") => break,
            Node::Compound {
                name: "?-",
                arguments: &[query],
            } if !is_declaration(&clause) => queries.push(clause.node_span(query)),
            Node::Compound {
                name: ":-" | "?-",
                arguments: &[_],
            } => {
                let term = m.build_term(&clause, m.flags.double_quotes).term;
                directive = Some(
                    m.heap
                        .compound(Atom::COLON, &[module.into(), m.heap.arguments(term)[0]]),
                );
                break;
            }
            _ => {
                warn_of_singletons(m, &clause, source);
                if let Err(exception) = add_clause(m, &clause, module, [source, owner]) {
                    let ball = m.ball(*exception.0);
                    report_ball(m, ball, m.loader.current);
                }
            }
        }
    }
    if let Some(file) = m.loader.open.last_mut() {
        file.offset = reader.offset();
        file.comments.extend(reader.comments());
        file.queries.append(&mut queries);
    }
    let Some((directive, site)) = directive.zip(m.loader.current) else {
        return Ok(false);
    };
    let site = site.to_term(&mut m.heap);
    Ok(m.unify(goal, directive) && m.unify(place, site))
}

fn check_limits(m: &mut Machine) -> Outcome<()> {
    match m.host.interruption() {
        Some(interruption) => Err(Cause::Interrupted(interruption).into()),
        None if m.memory_in_use() > m.settings.memory_limit => Err(out_of_memory()),
        None => Ok(()),
    }
}

fn warn_of_singletons(m: &mut Machine, clause: &Clause<'_>, source: SourceId) {
    for id in clause.singletons() {
        if let Node::Variable(name) = clause.node(id) {
            let text = format!("the variable {name} occurs only once in this clause");
            m.report(
                Severity::Warning,
                "singleton",
                text,
                Some(source.site(clause.node_span(id))),
            );
        }
    }
}

fn add_clause(
    m: &mut Machine,
    clause: &Clause<'_>,
    module: Atom,
    [source, owner]: [SourceId; 2],
) -> Outcome<()> {
    let mut parsed = m.build_term(clause, m.flags.double_quotes);
    parsed.term = m.expand_grammar_rule(parsed.term)?;
    let parts = m.clause_parts(module, parsed.term)?;
    let id = predicate_to_extend(m, parts, owner)?;
    let body = match clause.node(clause.root()) {
        Node::Compound {
            name: ":-" | "-->",
            arguments: &[_, body],
        } => Some(body),
        _ => None,
    };
    m.add_written_clause(id, parts, clause, body, source, Some(&parsed));
    Ok(())
}

impl Machine {
    /// Adds a clause that knows where its goals stand. `parsed` is given if its uses belong in proofs.
    pub(crate) fn add_written_clause(
        &mut self,
        id: PredicateId,
        parts: ClauseParts,
        clause: &Clause<'_>,
        body: Option<NodeId>,
        source: SourceId,
        parsed: Option<&Parsed>,
    ) {
        let site = source.site(clause.span());
        let goals = body
            .map(|body| self.goal_sites(clause, body, source))
            .unwrap_or_default();
        let (recorded_as, variables) = parsed
            .and_then(|parsed| self.record_clause(site, &parsed.variables))
            .unzip();
        let clause = self.make_clause(
            parts,
            Rule {
                goals,
                recorded_as,
                ..Rule::default()
            },
            variables,
            Some(site),
        );
        self.program.add(id, clause, End::Back);
    }

    /// The goals of a body in order, with those that the compiler takes out of meta-calls.
    fn goal_sites(
        &mut self,
        clause: &Clause<'_>,
        body: NodeId,
        source: SourceId,
    ) -> Box<[(Atom, Site)]> {
        let (mut sites, mut pending) = (Vec::new(), vec![body]);
        while let Some(goal) = pending.pop() {
            let (name, inner) = match clause.node(goal) {
                Node::Compound {
                    name: "," | ";" | "|" | "->" | "*->" | "\\+" | "{}",
                    arguments,
                } => (None, arguments),
                Node::Compound {
                    name: ":",
                    arguments: arguments @ [_, _],
                } => (None, &arguments[1..]),
                Node::Compound {
                    name: name @ "findall",
                    arguments: arguments @ [_, _, _],
                } => (Some(name), &arguments[1..2]),
                Node::Compound {
                    name: name @ ("forall" | "once" | "ignore" | "not"),
                    arguments,
                } => (Some(name), arguments),
                Node::Compound { name, .. } | Node::Atom(name) => (Some(name), &[][..]),
                Node::Variable(_) => (Some("call"), &[][..]),
                _ => continue,
            };
            sites.extend(
                name.map(|name| (self.atoms.intern(name), source.site(clause.node_span(goal)))),
            );
            pending.extend(inner.iter().rev());
        }
        sites.into()
    }
}

fn predicate_to_extend(
    m: &mut Machine,
    parts: ClauseParts,
    owner: SourceId,
) -> Outcome<PredicateId> {
    let continues = |&id: &PredicateId| {
        let predicate = &m.program[id];
        (
            predicate.module,
            predicate.functor,
            predicate.properties.source,
        ) == (parts.module, parts.functor, Some(owner))
            && predicate.is_defined()
    };
    if let Some(id) = m.loader.previous.filter(continues) {
        return Ok(id);
    }
    let dynamic = m
        .program
        .local(parts.module, parts.functor)
        .filter(|&id| m.program[id].properties.kind == Kind::Dynamic);
    let id = dynamic.map_or_else(|| m.definable(parts.module, parts.functor), Ok)?;
    let properties = m.program[id].properties.clone();
    if properties.kind == Kind::Static && !properties.multifile && m.program[id].clauses.len() > 0 {
        let name = m.indicator_text(parts.functor);
        if properties.source != Some(owner) {
            let earlier = properties
                .source
                .and_then(|source| m.sources.get(source).path.as_ref());
            let origin = earlier
                .map(|path| format!(" from {}", path.display()))
                .unwrap_or_default();
            m.report(
                Severity::Warning,
                "redefined",
                format!("this replaces the definition of {name}{origin}"),
                m.loader.current,
            );
            m.program.clear(id);
        } else if !properties.discontiguous {
            m.report(
                Severity::Warning,
                "discontiguous",
                format!("the clauses of {name} do not stand together"),
                m.loader.current,
            );
        }
    }
    if properties.kind == Kind::Undefined {
        m.program.set_kind(id, Kind::Static);
    }
    m.program.modify(id).properties.source = Some(owner);
    m.loader.previous = Some(id);
    Ok(id)
}

fn report_ball(m: &mut Machine, ball: Cell, site: Option<Site>) {
    let code = match m.formal_error(ball) {
        Some(("existence_error", &[_, culprit])) if m.library_name(culprit).is_some() => {
            "missing-library"
        }
        Some(("permission_error", &[_, _, culprit])) => match m.indicated(Atom::USER, culprit) {
            Ok((_, functor)) if functor == Cell::functor(Atom::COMMA, 2) => "syntax",
            Ok((_, functor))
                if crate::catalogue::is_protected(
                    m.atoms.text(functor.name()),
                    functor.arity(),
                ) =>
            {
                "redefines-builtin"
            }
            _ => "load-error",
        },
        _ => "load-error",
    };
    let term = m
        .heap
        .matching(ball, Atom::ERROR)
        .map(|[formal, _]| format!(" ({})", m.ball_text(formal)))
        .unwrap_or_default();
    m.report(Severity::Error, code, m.explain(ball) + &term, site);
}

pub(super) fn report_error(m: &mut Machine, [ball, place, directive]: [Cell; 3]) -> Outcome {
    report_ball(
        m,
        ball,
        m.sources
            .site_from(&m.heap, place)
            .or_else(|| m.sources.site_from(&m.heap, directive)),
    );
    Ok(true)
}

pub(super) fn report_failure(m: &mut Machine, [goal, directive]: [Cell; 2]) -> Outcome {
    let text = format!(
        "the directive {} failed",
        m.shown(strip_module(&m.heap, Atom::USER, goal).1)
    );
    m.report(
        Severity::Warning,
        "directive-failed",
        text,
        m.sources.site_from(&m.heap, directive),
    );
    Ok(true)
}

//! Adding the clauses of a user's file to the program.

use resolvent_grammar::{Clause, Code, Node, NodeId};

use super::OpenFile;
use super::reports::report_ball;
use super::style::warn_of_discontiguous;
use crate::database::ClauseParts;
use crate::exception::Outcome;
use crate::program::{End, Kind, PredicateId, Rule, inlined_arguments};
use crate::source::{Site, SourceId};
use crate::subsystems::Machine;
use crate::term::{Atom, Cell};
use crate::text::Parsed;

/// The file that is being read.
#[derive(Clone, Copy)]
pub(super) struct Origin {
    pub(super) source: SourceId,
    pub(super) owner: SourceId,
    pub(super) module: Atom,
}

impl Origin {
    pub(super) fn of(file: &OpenFile) -> Origin {
        Origin {
            source: file.source,
            owner: file.owner,
            module: file.module,
        }
    }
}

pub(super) fn add_or_report(
    m: &mut Machine,
    written: Option<&Clause<'_>>,
    parsed: &Parsed,
    origin: Origin,
) {
    if let Err(exception) = add(m, written, parsed, origin) {
        let ball = m.ball(*exception.0);
        report_ball(m, ball, m.subsystems.loader.current);
    }
}

fn add(
    m: &mut Machine,
    written: Option<&Clause<'_>>,
    parsed: &Parsed,
    origin: Origin,
) -> Outcome<()> {
    let term = m.expand_grammar_rule(parsed.term)?;
    let mut parts = m.clause_parts(origin.module, term)?;
    if let Some(written) = written.filter(|_| parts.body != Cell::TRUE) {
        m.rewrite_body(&mut parts, written);
    }
    let id = predicate_to_extend(m, parts, origin.owner)?;
    let Some(clause) = written else {
        let clause = m.make_clause(parts, Rule::default(), None, m.subsystems.loader.current);
        m.add_clause(id, parts, clause, End::Back);
        return Ok(());
    };
    let body = match clause.node(clause.root()) {
        Node::Compound {
            name: ":-" | "-->",
            arguments: &[_, body],
        } => Some(body),
        Node::Compound { name: "=>", .. } if parts.single_sided => Some(clause.root()),
        _ => None,
    };
    m.add_written_clause(id, parts, clause, body, origin.source, Some(parsed));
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
        self.add_clause(id, parts, clause, End::Back);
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
                    name: "," | ";" | "|" | "->" | "*->" | "\\+" | "{}" | "=>",
                    arguments,
                } => (None, arguments),
                Node::Compound {
                    name: ":",
                    arguments: arguments @ &[module, _],
                } if matches!(clause.node(module), Node::Atom(_)) => (None, &arguments[1..]),
                Node::Compound { name, arguments } => (
                    Some(name),
                    &arguments[inlined_arguments(name, arguments.len())],
                ),
                Node::Atom(name) => (Some(name), &[][..]),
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
    let is_under_way = |m: &Machine, id: PredicateId| {
        m.subsystems.loader.previous == Some(id)
            && m.program[id].properties.source == Some(owner)
            && m.program[id].is_defined()
    };
    m.load_hook_library(parts.module);
    let local = m.program.local(parts.module, parts.functor);
    let id = match local
        .filter(|&id| is_under_way(m, id) || m.program[id].properties.kind == Kind::Dynamic)
    {
        Some(id)
            if m.program[id].module == parts.module
                || !m.program.is_library(m.program[id].module) =>
        {
            id
        }
        _ => m.definable(parts.module, parts.functor)?,
    };
    let id = m.program.with_clauses(id);
    if is_under_way(m, id) {
        return Ok(id);
    }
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
                Code::Redefined,
                format!("this replaces the definition of {name}{origin}"),
                m.subsystems.loader.current,
            );
            m.program.clear(id);
        } else if !properties.discontiguous {
            warn_of_discontiguous(m, &name);
        }
    }
    if let Some(home) = local
        .map(|other| m.program[other].module)
        .filter(|&home| home != m.program[id].module && !m.program.is_library(home))
        && !m.flag_is("warn_override_implicit_import", "false")
    {
        let text = format!(
            "this hides the {} that is imported from {}",
            m.indicator_text(parts.functor),
            m.atoms.text(home)
        );
        m.report(Code::Redefined, text, m.subsystems.loader.current);
    }
    if properties.kind == Kind::Undefined {
        // Any file may add to a hook, and so may a running program.
        let name = m.atoms.text(parts.functor.name());
        let is_hook = matches!(
            (name, parts.functor.arity()),
            ("term_expansion" | "goal_expansion", 2) | ("portray", 1)
        );
        m.program
            .set_kind(id, if is_hook { Kind::Dynamic } else { Kind::Static });
    }
    m.program.modify(id).properties.source = Some(owner);
    m.subsystems.loader.previous = Some(id);
    Ok(id)
}

//! Negations that fail while a variable in them is unbound.

use resolvent_grammar::{Node, parse_term};

use super::ExplanationWriter;
use crate::subsystems::{Machine, Root};
use crate::term::{Atom, Cell};
use crate::trace::Tracer;
use crate::trace::derivation::NodeId;

/// How many steps of the proof are searched for the clause that holds a goal.
const STEPS_SEARCHED: usize = 1000;

fn is_negation(name: &str, arity: usize) -> bool {
    matches!((name, arity), ("\\+" | "not", 1) | ("\\=", 2))
}

/// Notes the names that the source has for the unbound `variables` of a negation that has just failed.
pub(in crate::trace) fn note_unbound(m: &Machine, t: &mut Tracer, node: NodeId, variables: Cell) {
    t.clues.unbound.remove(&node);
    let (d, variables) = (&t.derivation, m.heap.arguments(variables));
    let Some(goal) = d[node].selected.as_ref().filter(|_| !variables.is_empty()) else {
        return;
    };
    let functor = goal.predicate.map(|id| m.program[id].functor);
    if !functor.is_some_and(|it| is_negation(m.atoms.text(it.name()), it.arity())) {
        return;
    }
    let mut names = Vec::new();
    if let Some(clause) = d[goal.owner].clause() {
        let steps = m.heap.items(m.root(Root::TraceProof)).take(STEPS_SEARCHED);
        let mut steps = steps.filter_map(|step| m.heap.matching::<3>(step, Atom::TUPLE));
        let Some([_, _, values]) = steps.find(|[own, ..]| own.value() as usize == goal.owner)
        else {
            return;
        };
        let written = m.variable_names(&d.clauses[clause].1);
        for (name, &value) in written.iter().zip(m.heap.arguments(values)) {
            if variables.contains(&m.heap.deref(value)) {
                names.push(name.clone());
            }
        }
    } else if goal.owner == 0 {
        let named = variables.iter().filter_map(|&it| t.naming.names.get(it));
        names.extend(named.map(str::to_owned));
    }
    t.clues.unbound.insert(node, names);
}

/// Words such as "X is unbound", for the variables of a failed negation that also stand outside it.
/// One that stands only inside is meant to be unbound.
pub(super) fn unbound_variables(writer: &ExplanationWriter<'_>, call: NodeId) -> Option<String> {
    let (m, d) = (&*writer.m, writer.d);
    let names = writer.clues.unbound.get(&call)?;
    let site = d[call].site()?;
    let (id, clause) = &d.clauses[d[d[call].selected.as_ref()?.owner].clause().unwrap_or(0)];
    let whole = clause.site.filter(|whole| whole.contains(site))?;
    let tree = parse_term(m.sources.text(whole), &m.syntax_of(m.program[*id].module)).ok()?;
    let negation = tree.nodes().find(|&node| {
        tree.node_span(node).contains(site.start() - whole.start())
            && matches!(tree.node(node), Node::Compound { name, arguments } if is_negation(name, arguments.len()))
    })?;
    let stands = |name: &str, is_inside: bool| {
        tree.nodes().any(|node| {
            tree.node(node) == Node::Variable(name)
                && tree
                    .node_span(negation)
                    .contains(tree.node_span(node).start)
                    == is_inside
        })
    };
    let names = names.iter().map(String::as_str);
    let shared: Vec<&str> = names
        .filter(|name| stands(name, true) && stands(name, false))
        .collect();
    let verb = if shared.len() == 1 { "is" } else { "are" };
    (!shared.is_empty()).then(|| format!("{} {verb} unbound", shared.join(" and ")))
}

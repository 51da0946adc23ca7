//! The sites that a stored clause does not keep, found by reading its text again: those of the goals in a
//! meta-call, and those of a grammar rule's terminals.

use resolvent_grammar::{Clause as Tree, Node, NodeId, Span, parse_term};

use crate::source::Site;
use crate::subsystems::Machine;
use crate::term::{Atom, Cell, Heap, Tag};

/// The parts of a body that are no control constructs, in the order of the text.
fn leaves(tree: &Tree<'_>, body: NodeId) -> Vec<NodeId> {
    let (mut found, mut pending) = (Vec::new(), vec![body]);
    while let Some(node) = pending.pop() {
        match tree.node(node) {
            Node::Compound {
                name: "," | ";" | "|" | "->" | "*->" | "\\+",
                arguments,
            } => pending.extend(arguments.iter().rev()),
            Node::Compound {
                name: ":" | "^",
                arguments: &[_, inner],
            } => pending.push(inner),
            _ => found.push(node),
        }
    }
    found
}

fn site_within(outer: Site, span: Span) -> Site {
    outer.source.site(Span::new(
        outer.start() + span.start,
        outer.start() + span.end,
    ))
}

/// Tells the unifications that the translation of a grammar rule has added from those that were written.
#[derive(Default)]
pub(super) struct Terminals {
    /// The variables that stand for the text, which no written goal can name.
    texts: Vec<Cell>,
    /// The sites of the terminals that have yet to be passed, the last first.
    sites: Vec<Site>,
}

impl Terminals {
    /// Passes a goal. If the translation has added it, this gives its site, if it has one.
    pub(super) fn pass(&mut self, heap: &Heap, goal: Cell) -> Option<Option<Site>> {
        let is_text = |it: &Cell| self.texts.contains(&heap.deref(*it));
        let Some([left, right]) = heap.matching(goal, Atom::EQUAL) else {
            if let [.., before, after] = heap.arguments(goal)
                && is_text(before)
            {
                self.texts.push(heap.deref(*after));
            }
            return None;
        };
        if !is_text(&left) && !is_text(&right) {
            return None;
        }
        self.texts.extend([left, heap.list_end(right).tail]);
        Some(if right.is(Tag::List) {
            self.sites.pop()
        } else {
            None
        })
    }
}

impl Machine {
    /// The sites of the goals in one argument of the goal at `site`.
    pub(super) fn sites_in_argument(
        &mut self,
        site: Site,
        argument: usize,
        module: Atom,
    ) -> Vec<(Atom, Site)> {
        let (text, syntax) = (self.sources.text(site).to_owned(), self.syntax_of(module));
        let Ok(tree) = parse_term(&text, &syntax) else {
            return Vec::new();
        };
        let body = match tree.node(tree.root()) {
            Node::Compound { arguments, .. } if argument < arguments.len() => arguments[argument],
            _ => return Vec::new(),
        };
        let mut sites = Vec::new();
        for node in leaves(&tree, body) {
            let name = match tree.node(node) {
                Node::Compound { name, .. } | Node::Atom(name) => name,
                _ => "call",
            };
            sites.push((
                self.atoms.intern(name),
                site_within(site, tree.node_span(node)),
            ));
        }
        sites
    }

    /// The terminals of the clause with this site and head. It has none unless it is a grammar rule.
    pub(super) fn terminals_of(
        &self,
        site: Option<Site>,
        head: Cell,
        module: Atom,
    ) -> Option<Terminals> {
        let text = Some(self.sources.text(site?)).filter(|it| it.contains("-->"))?;
        let tree = parse_term(text, &self.syntax_of(module)).ok()?;
        let (
            Node::Compound {
                name: "-->",
                arguments: &[_, body],
            },
            &[.., before, after],
        ) = (tree.node(tree.root()), self.heap.arguments(head))
        else {
            return None;
        };
        let mut sites = Vec::new();
        for node in leaves(&tree, body).into_iter().rev() {
            match tree.node(node) {
                Node::DoubleQuoted("") | Node::BackQuoted("") => {}
                Node::List { .. } | Node::DoubleQuoted(_) | Node::BackQuoted(_) => {
                    sites.push(site_within(site?, tree.node_span(node)))
                }
                _ => {}
            }
        }
        Some(Terminals {
            texts: vec![self.heap.deref(before), self.heap.deref(after)],
            sites,
        })
    }
}

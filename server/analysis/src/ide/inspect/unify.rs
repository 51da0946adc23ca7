//! Unifies a goal with a clause head as they are written, the way a student would on paper.

use resolvent_grammar::{Node, NodeId, Number, TextKind, quote};
use rustc_hash::{FxHashMap, FxHashSet};

use super::program::Parsed;
use super::terms::callable;
use super::write::write;

pub enum Unifier {
    /// The most general unifier: the goal's variables, then the head's, with their values.
    Substitution(Vec<(String, String)>),
    /// Two subterms differ. `argument` counts from 1, and `through` is a variable that an earlier
    /// argument has bound to one of them, with that value.
    Clash {
        argument: usize,
        goal: String,
        head: String,
        through: Option<(String, String)>,
    },
    /// Only a cyclic term would do.
    Occurs {
        argument: usize,
        variable: String,
        term: String,
    },
}

/// An index into [`Terms`].
pub(super) type TermId = usize;

pub(super) enum Term {
    Variable {
        name: String,
        value: Option<TermId>,
    },
    Number(Number, String),
    /// With its quotes.
    String(String),
    /// An atom has no arguments, and a list is made of `'.'/2`.
    Compound(String, Vec<TermId>),
}

#[derive(Default)]
pub(super) struct Terms(Vec<Term>);

/// The head's variables that are renamed, because the goal's clause has the same names.
pub type Renaming = FxHashMap<String, String>;

/// Arguments that only one side has, being added by a meta-call or a grammar rule, constrain nothing.
pub fn unify(
    goal: (&Parsed<'_>, NodeId),
    head: (&Parsed<'_>, NodeId),
    renaming: &Renaming,
) -> Unifier {
    let mut terms = Terms::default();
    let goal_arguments = terms.add_arguments(goal.0, goal.1, &Renaming::default());
    let head_arguments = terms.add_arguments(head.0, head.1, renaming);
    let show = |terms: &Terms, term| write(terms, term, &goal.0.syntax.operators);
    // Shared subterms would otherwise be compared exponentially often.
    let mut seen = FxHashSet::default();
    for (argument, pair) in (1..).zip(goal_arguments.into_iter().zip(head_arguments)) {
        let mut pending = vec![(pair, None)];
        while let Some((written, through)) = pending.pop() {
            let (left, right) = (terms.resolve(written.0), terms.resolve(written.1));
            if left == right || !seen.insert((left, right)) {
                continue;
            }
            let is_bound = |&term: &TermId| terms.resolve(term) != term;
            let through = through.or([written.0, written.1].into_iter().find(is_bound));
            let (variable, value) = match (&terms.0[left], &terms.0[right]) {
                // Keep the names that the reader knows: a named variable, and the goal's before the head's.
                (Term::Variable { name, .. }, Term::Variable { .. }) if name == "_" => {
                    (left, right)
                }
                (Term::Variable { .. }, Term::Variable { name, .. }) if name != "_" => {
                    (left.max(right), left.min(right))
                }
                (_, Term::Variable { .. }) => (right, left),
                (Term::Variable { .. }, _) => (left, right),
                (Term::Number(a, _), Term::Number(b, _)) if a == b => continue,
                (Term::String(a), Term::String(b)) if a == b => continue,
                (Term::Compound(f, xs), Term::Compound(g, ys))
                    if f == g && xs.len() == ys.len() =>
                {
                    pending.extend(xs.iter().zip(ys).rev().map(|(&x, &y)| ((x, y), through)));
                    continue;
                }
                _ => {
                    let through = through
                        .map(|variable| (terms.name(variable).to_owned(), show(&terms, variable)));
                    return Unifier::Clash {
                        argument,
                        goal: show(&terms, left),
                        head: show(&terms, right),
                        through,
                    };
                }
            };
            if terms.occurs(variable, value) {
                return Unifier::Occurs {
                    argument,
                    variable: show(&terms, variable),
                    term: show(&terms, value),
                };
            }
            if let Term::Variable { value: slot, .. } = &mut terms.0[variable] {
                *slot = Some(value);
            }
        }
    }
    let bound =
        (0..terms.0.len()).filter(|&term| terms.resolve(term) != term && terms.name(term) != "_");
    Unifier::Substitution(
        bound
            .map(|term| (terms.name(term).to_owned(), show(&terms, term)))
            .collect(),
    )
}

impl Terms {
    /// The term behind any bound variables.
    pub fn get(&self, term: TermId) -> &Term {
        &self.0[self.resolve(term)]
    }

    fn resolve(&self, mut term: TermId) -> TermId {
        while let Term::Variable {
            value: Some(value), ..
        } = self.0[term]
        {
            term = value;
        }
        term
    }

    fn name(&self, variable: TermId) -> &str {
        match &self.0[variable] {
            Term::Variable { name, .. } => name,
            _ => "_",
        }
    }

    fn occurs(&self, variable: TermId, term: TermId) -> bool {
        let (mut pending, mut seen) = (vec![term], FxHashSet::default());
        while let Some(term) = pending.pop().map(|term| self.resolve(term)) {
            if term == variable {
                return true;
            }
            if let Term::Compound(_, arguments) = &self.0[term]
                && seen.insert(term)
            {
                pending.extend(arguments);
            }
        }
        false
    }

    /// Copies the arguments of `node`. Children come before their parents, so one pass does it.
    fn add_arguments(
        &mut self,
        parsed: &Parsed<'_>,
        node: NodeId,
        renaming: &Renaming,
    ) -> Vec<TermId> {
        let tree = &parsed.tree;
        let extent = tree.node_span(node);
        let mut copies = FxHashMap::<NodeId, TermId>::default();
        let mut variables = FxHashMap::<&str, TermId>::default();
        let inside = |inner: &NodeId| extent.contains(tree.node_span(*inner).start);
        for inner in tree.nodes().take(node.index()).filter(inside) {
            let all = |nodes: &[NodeId]| nodes.iter().map(|node| copies[node]).collect::<Vec<_>>();
            let copy = match tree.node(inner) {
                Node::Variable("_") => self.variable("_"),
                Node::Variable(name) => *variables.entry(name).or_insert_with(|| {
                    self.variable(renaming.get(name).map_or(name, String::as_str))
                }),
                Node::Atom(name) => self.atom(name),
                Node::Number(number) => {
                    self.add(Term::Number(number.clone(), parsed.text(inner).to_owned()))
                }
                Node::DoubleQuoted(text) => {
                    self.text(text, parsed.syntax.operators.flags.double_quotes)
                }
                Node::BackQuoted(text) => {
                    self.text(text, parsed.syntax.operators.flags.back_quotes)
                }
                Node::Compound { name, arguments } => {
                    self.add(Term::Compound(name.to_owned(), all(arguments)))
                }
                Node::List { items, tail } => self.list(all(items), tail.map(|tail| copies[&tail])),
            };
            copies.insert(inner, copy);
        }
        let arguments = callable(tree, node).map_or(&[][..], |(_, arguments)| arguments);
        arguments.iter().map(|argument| copies[argument]).collect()
    }

    fn add(&mut self, term: Term) -> TermId {
        self.0.push(term);
        self.0.len() - 1
    }

    fn variable(&mut self, name: &str) -> TermId {
        self.add(Term::Variable {
            name: name.to_owned(),
            value: None,
        })
    }

    fn atom(&mut self, name: &str) -> TermId {
        self.add(Term::Compound(name.to_owned(), Vec::new()))
    }

    fn list(&mut self, items: Vec<TermId>, tail: Option<TermId>) -> TermId {
        let tail = tail.unwrap_or_else(|| self.atom("[]"));
        items.into_iter().rfold(tail, |tail, item| {
            self.add(Term::Compound(".".to_owned(), vec![item, tail]))
        })
    }

    fn text(&mut self, text: &str, meaning: TextKind) -> TermId {
        let items = match meaning {
            TextKind::Atom => return self.atom(text),
            TextKind::String => {
                let mut quoted = String::new();
                quote(text, '"', &mut quoted);
                return self.add(Term::String(quoted));
            }
            TextKind::Chars => text
                .chars()
                .map(|character| self.atom(&character.to_string()))
                .collect(),
            TextKind::Codes => {
                let codes = text.chars().map(u32::from);
                codes
                    .map(|code| {
                        self.add(Term::Number(Number::Integer(code.into()), code.to_string()))
                    })
                    .collect()
            }
        };
        self.list(items, None)
    }
}

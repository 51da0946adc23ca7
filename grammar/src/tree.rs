//! The syntax tree of a clause. It is a flat arena, so that building, walking and dropping it need
//! no recursion.

use std::borrow::Cow;
use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::{Number, Span};

/// A term as it was read. Children come before their parent.
#[derive(Clone, Debug)]
pub struct Clause<'t> {
    entries: Vec<Entry<'t>>,
    children: Vec<NodeId>,
    pub(crate) span: Span,
    pub(crate) nonstandard_nots: Vec<Span>,
}

/// Names a node of one [`Clause`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(usize);

impl NodeId {
    /// The position of the node in [`Clause::nodes`].
    pub fn index(self) -> usize {
        self.0
    }
}

/// A view of one node.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Node<'c> {
    /// A variable, `_` included.
    Variable(&'c str),
    /// An atom, `[]` and `{}` included.
    Atom(&'c str),
    /// A number with its sign.
    Number(&'c Number),
    /// Text in double quotes, with escapes resolved.
    DoubleQuoted(&'c str),
    /// Text in back quotes, with escapes resolved.
    BackQuoted(&'c str),
    /// A compound term, whether written with a functor, an operator or curly brackets.
    Compound {
        /// The name of the functor.
        name: &'c str,
        /// The arguments. `foo()` has none.
        arguments: &'c [NodeId],
    },
    /// A list in square brackets.
    List {
        /// At least one item.
        items: &'c [NodeId],
        /// What follows the bar.
        tail: Option<NodeId>,
    },
}

#[derive(Clone, Debug)]
struct Entry<'t> {
    data: Data<'t>,
    span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum Data<'t> {
    Variable(&'t str),
    Atom(Cow<'t, str>),
    Number(Number),
    DoubleQuoted(Cow<'t, str>),
    BackQuoted(Cow<'t, str>),
    Compound {
        name: Cow<'t, str>,
        name_span: Span,
        children: Range<usize>,
    },
    List {
        children: Range<usize>,
        has_tail: bool,
    },
}

impl<'t> Clause<'t> {
    /// The whole term.
    pub fn root(&self) -> NodeId {
        NodeId(self.entries.len() - 1)
    }

    /// The clause's text, from the first token to the period.
    pub fn span(&self) -> Span {
        self.span
    }

    /// Every node in post-order, which is the order of their indexes.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = NodeId> + use<> {
        (0..self.entries.len()).map(NodeId)
    }

    /// What the node is.
    #[inline]
    pub fn node(&self, id: NodeId) -> Node<'_> {
        match &self.entries[id.0].data {
            Data::Variable(name) => Node::Variable(name),
            Data::Atom(name) => Node::Atom(name),
            Data::Number(number) => Node::Number(number),
            Data::DoubleQuoted(text) => Node::DoubleQuoted(text),
            Data::BackQuoted(text) => Node::BackQuoted(text),
            Data::Compound { name, children, .. } => Node::Compound {
                name,
                arguments: &self.children[children.clone()],
            },
            Data::List { children, has_tail } => {
                let children = &self.children[children.clone()];
                let (items, tail) = children.split_at(children.len() - usize::from(*has_tail));
                Node::List {
                    items,
                    tail: tail.first().copied(),
                }
            }
        }
    }

    /// The text of the node, without parentheses around it.
    pub fn node_span(&self, id: NodeId) -> Span {
        self.entries[id.0].span
    }

    /// The name of the node's functor or operator, or else the whole node.
    pub fn name_span(&self, id: NodeId) -> Span {
        match self.entries[id.0].data {
            Data::Compound { name_span, .. } => name_span,
            _ => self.node_span(id),
        }
    }

    /// The variables that occur once although their name does not say so, in source order.
    pub fn singletons(&self) -> Vec<NodeId> {
        let variables = || {
            self.nodes().filter_map(|id| match self.entries[id.0].data {
                Data::Variable(name) if !may_occur_once(name) => Some((id, name)),
                _ => None,
            })
        };
        let mut counts = FxHashMap::<&str, usize>::default();
        for (_, name) in variables() {
            *counts.entry(name).or_default() += 1;
        }
        variables()
            .filter(|(_, name)| counts[name] == 1)
            .map(|(id, _)| id)
            .collect()
    }

    /// Each `not` that was read as a prefix operator without being one.
    pub fn nonstandard_nots(&self) -> &[Span] {
        &self.nonstandard_nots
    }

    pub(crate) fn empty() -> Self {
        // The capacities fit a typical fact, so that the vectors of most clauses never grow.
        Self {
            entries: Vec::with_capacity(12),
            children: Vec::with_capacity(12),
            span: Span::default(),
            nonstandard_nots: Vec::new(),
        }
    }

    pub(crate) fn push(&mut self, data: Data<'t>, span: Span) -> NodeId {
        self.entries.push(Entry { data, span });
        self.root()
    }

    /// Removes the newest node, which must be a leaf.
    pub(crate) fn pop(&mut self) {
        self.entries.pop();
    }

    pub(crate) fn push_children(&mut self, ids: impl Iterator<Item = NodeId>) -> Range<usize> {
        let start = self.children.len();
        self.children.extend(ids);
        start..self.children.len()
    }
}

/// As in SWI-Prolog, `_Name`, `__name` and `_1` say that they occur once, and `_name` does not.
fn may_occur_once(name: &str) -> bool {
    name.strip_prefix('_')
        .is_some_and(|rest| !rest.starts_with(char::is_lowercase))
}

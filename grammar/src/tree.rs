//! The syntax tree of a clause. It is a flat arena, so that building, walking and dropping it need
//! no recursion.

use std::borrow::Cow;
use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::{Number, Span, is_alphanumeric_char};

/// A term as it was read. Children come before their parent.
#[derive(Clone, Debug)]
pub struct Clause<'t> {
    entries: Vec<Entry<'t>>,
    children: Vec<NodeId>,
    pub(crate) span: Span,
    pub(crate) nonstandard_nots: Vec<Span>,
    /// A bit for each [`Notation`] that the clause uses.
    notations: u8,
}

/// Syntax that makes a term whose functor no program can spell. Such a node shows as a
/// [`Node::Compound`], so that a walk over a clause need not know it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// `Tag{Key:Value, ...}`. The arguments are the tag and then the entries.
    Dict,
    /// The `Key:Value` of a dict. The key is an atom or an integer.
    Entry,
    /// `Dict.Key` or `Dict.function(...)`. The arguments are the two sides of the dot.
    Access,
    /// `{|Syntax||Text|}`. The arguments are the syntax and a [`Node::DoubleQuoted`].
    Quotation,
}

impl Notation {
    /// The name under which the node shows.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Dict => "$dict",
            Self::Entry => "$entry",
            Self::Access => "$dot",
            Self::Quotation => "$quasi_quotation",
        }
    }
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
    Notation {
        notation: Notation,
        name_span: Span,
        children: Range<usize>,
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
            Data::Notation {
                notation, children, ..
            } => Node::Compound {
                name: notation.name(),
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

    /// The special syntax in which the node is written, if any.
    #[inline]
    pub fn notation(&self, id: NodeId) -> Option<Notation> {
        match self.entries[id.0].data {
            Data::Notation { notation, .. } => Some(notation),
            _ => None,
        }
    }

    /// Whether any node is written in this notation.
    #[inline]
    pub fn uses(&self, notation: Notation) -> bool {
        self.notations >> notation as u8 & 1 == 1
    }

    /// The nodes that are written in this notation, in post-order, each with its arguments.
    pub fn written_as(&self, wanted: Notation) -> impl Iterator<Item = (NodeId, &[NodeId])> {
        let entries = if self.uses(wanted) {
            &self.entries[..]
        } else {
            &[]
        };
        (entries.iter().enumerate()).filter_map(move |(index, entry)| match &entry.data {
            Data::Notation {
                notation, children, ..
            } if *notation == wanted => Some((NodeId(index), &self.children[children.clone()])),
            _ => None,
        })
    }

    /// The text of the node, without parentheses around it.
    pub fn node_span(&self, id: NodeId) -> Span {
        self.entries[id.0].span
    }

    /// The name of the node's functor or operator, or else the whole node.
    pub fn name_span(&self, id: NodeId) -> Span {
        match self.entries[id.0].data {
            Data::Compound { name_span, .. } | Data::Notation { name_span, .. } => name_span,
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
            .filter(|(_, name)| counts[name] == 1 && !self.is_quoted(name))
            .map(|(id, _)| id)
            .collect()
    }

    /// Whether the text of a quasi-quotation has this word, by which it may mean the variable.
    pub fn is_quoted(&self, variable: &str) -> bool {
        self.written_as(Notation::Quotation).any(|(_, parts)| {
            matches!(self.node(parts[1]), Node::DoubleQuoted(text)
                if text.split(|c| !is_alphanumeric_char(c)).any(|word| word == variable))
        })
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
            notations: 0,
        }
    }

    pub(crate) fn push(&mut self, data: Data<'t>, span: Span) -> NodeId {
        self.entries.push(Entry { data, span });
        self.root()
    }

    pub(crate) fn note_use(&mut self, notation: Notation) {
        self.notations |= 1 << notation as u8;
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

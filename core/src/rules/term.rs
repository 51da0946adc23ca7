//! A read-only view of a term, which a syntax tree and the engine's heap can both give.

use std::borrow::Cow;

use resolvent_grammar::{Clause, Node, NodeId, Number, Span};

/// A handle on a finite term. A list is a chain of `'.'/2` cells that ends in the atom `[]`.
pub trait Term<'t>: Copy {
    /// The name and arity of an atom or a compound term.
    fn functor(self) -> Option<(&'t str, usize)>;

    /// An argument of a compound term, counted from 0. The index must be below the arity.
    fn argument(self, index: usize) -> Self;

    /// The value of an integer that is not negative.
    fn natural(self) -> Option<usize>;

    /// The text of an atom, a string or an integer.
    fn text(self) -> Option<Cow<'t, str>>;

    /// The name of an atom.
    fn atom(self) -> Option<&'t str>;

    /// The arguments, if the term is `name/N`.
    fn matching<const N: usize>(self, name: &str) -> Option<[Self; N]> {
        (self.functor() == Some((name, N))).then(|| std::array::from_fn(|at| self.argument(at)))
    }

    /// The innermost atom among the `Module:` prefixes, or else `outer`, and the term after them.
    fn strip_module(self, outer: Option<Self>) -> (Option<Self>, Self) {
        let (mut module, mut term) = (outer, self);
        while let Some([prefix, inner]) = term.matching(":")
            && prefix.atom().is_some()
        {
            (module, term) = (Some(prefix), inner);
        }
        (module, term)
    }

    /// The items of a proper list.
    fn list_items(self) -> Option<Vec<Self>> {
        let (mut items, mut list) = (Vec::new(), self);
        while let Some([item, rest]) = list.matching(".") {
            items.push(item);
            list = rest;
        }
        (list.atom() == Some("[]")).then_some(items)
    }

    /// The items of a proper list, or else the term as the only item.
    fn one_or_many(self) -> Vec<Self> {
        self.list_items().unwrap_or_else(|| vec![self])
    }
}

/// A predicate indicator: `Name/Arity` or `Name//Arity`, perhaps with a module.
#[derive(Clone, Copy)]
pub struct Indicator<T> {
    /// The atom of the module prefix, if there is one.
    pub module: Option<T>,
    /// The atom that names the predicate.
    pub name: T,
    /// The predicate's arity, which includes the two hidden arguments of a nonterminal.
    pub arity: usize,
}

impl<'t, T: Term<'t>> Indicator<T> {
    /// Reads an indicator. Gives `None` for any other term.
    pub fn parse(term: T) -> Option<Self> {
        let (module, term) = term.strip_module(None);
        let hidden_arguments = match term.functor()? {
            ("/", 2) => 0,
            ("//", 2) => 2,
            _ => return None,
        };
        let (module, name) = term.argument(0).strip_module(module);
        let arity = term.argument(1).natural()?.checked_add(hidden_arguments)?;
        name.atom().map(|_| Self {
            module,
            name,
            arity,
        })
    }
}

/// A node of a syntax tree, seen as a [`Term`].
#[derive(Clone, Copy)]
pub struct SyntaxTerm<'t> {
    tree: &'t Clause<'t>,
    node: NodeId,
    /// A tree has one node for a whole list, so a tail is that node without its first items.
    skipped_items: usize,
}

impl<'t> SyntaxTerm<'t> {
    /// The term at `node`.
    pub fn new(tree: &'t Clause<'t>, node: NodeId) -> Self {
        Self {
            tree,
            node,
            skipped_items: 0,
        }
    }

    /// The whole clause.
    pub fn root(tree: &'t Clause<'t>) -> Self {
        Self::new(tree, tree.root())
    }

    /// The tree that the term is a part of.
    pub fn tree(self) -> &'t Clause<'t> {
        self.tree
    }

    /// Where the term's [node](Self::node) is written.
    pub fn span(self) -> Span {
        self.tree.node_span(self.node)
    }

    /// Whether the term is a variable.
    pub fn is_variable(self) -> bool {
        self.variable_name().is_some()
    }

    /// The name of a variable.
    pub fn variable_name(self) -> Option<&'t str> {
        match self.tree.node(self.node) {
            Node::Variable(name) => Some(name),
            _ => None,
        }
    }

    /// The node that the term is written at. For the tail of a list, that is the whole list.
    pub fn node(self) -> NodeId {
        self.node
    }
}

impl<'t> Term<'t> for SyntaxTerm<'t> {
    fn functor(self) -> Option<(&'t str, usize)> {
        match self.tree.node(self.node) {
            Node::Compound { name, arguments } => Some((name, arguments.len())),
            Node::List { items, .. } if self.skipped_items < items.len() => Some((".", 2)),
            _ => Some((self.atom()?, 0)),
        }
    }

    fn argument(self, index: usize) -> Self {
        let skipped_items = self.skipped_items + 1;
        let node = match self.tree.node(self.node) {
            Node::Compound { arguments, .. } => arguments[index],
            Node::List { items, .. } if index == 0 => items[self.skipped_items],
            Node::List {
                items,
                tail: Some(tail),
            } if skipped_items == items.len() => tail,
            _ => {
                return Self {
                    skipped_items,
                    ..self
                };
            }
        };
        Self::new(self.tree, node)
    }

    fn natural(self) -> Option<usize> {
        match self.tree.node(self.node) {
            Node::Number(&Number::Integer(value)) => value.try_into().ok(),
            _ => None,
        }
    }

    fn text(self) -> Option<Cow<'t, str>> {
        match self.tree.node(self.node) {
            Node::DoubleQuoted(text) => Some(text.into()),
            Node::Number(Number::Integer(value)) => Some(value.to_string().into()),
            _ => self.atom().map(Cow::Borrowed),
        }
    }

    fn atom(self) -> Option<&'t str> {
        match self.tree.node(self.node) {
            Node::Atom(name) => Some(name),
            Node::List { items, .. } if self.skipped_items == items.len() => Some("[]"),
            _ => None,
        }
    }
}

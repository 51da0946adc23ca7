//! What is known of the variables of a clause at one point of its body.

use std::rc::Rc;

use resolvent_grammar::{Clause, Node, NodeId, Number, SyntaxFlags};
use rustc_hash::FxHashMap;

use super::types::{Kinds, Type, is_function};
use crate::lints::term_shapes::subterms;
use crate::model::terms::is_computed;

/// The most variables of a clause that are followed. Each branch copies the state, so this keeps the
/// cost linear.
const MAX_VARIABLES: u8 = 200;
const UNFOLLOWED: u8 = u8::MAX;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Binding {
    /// Nothing can have bound the variable.
    Free,
    /// The variable is the head's argument at this position, just as the caller gave it.
    Given(usize),
    /// The variable may be bound.
    Unknown,
}

#[derive(Clone, Copy)]
pub struct Value {
    pub binding: Binding,
    pub ty: Type,
    /// The goal or the pattern of the head that has settled the type.
    pub source: Option<NodeId>,
    /// A term that a goal has unified the variable with.
    pub term: Option<NodeId>,
    /// The first goal that has tested the variable since it was `Free` or `Given`.
    pub tested_by: Option<NodeId>,
}

impl Value {
    pub const fn new(binding: Binding) -> Self {
        Self {
            binding,
            ty: Type::ANY,
            source: None,
            term: None,
            tested_by: None,
        }
    }
}

#[derive(Clone)]
pub struct State<'c> {
    pub tree: &'c Clause<'c>,
    pub flags: SyntaxFlags,
    /// For each node that is a variable, its index in `values`.
    slots: Rc<[u8]>,
    values: Vec<Value>,
}

impl<'c> State<'c> {
    /// The state in which every variable is free.
    pub(super) fn new(tree: &'c Clause<'c>, flags: SyntaxFlags) -> Self {
        let mut names = FxHashMap::<&str, u8>::default();
        let slot = |node| match tree.node(node) {
            Node::Variable(name) if name != "_" => match names.len() as u8 {
                MAX_VARIABLES => names.get(name).copied().unwrap_or(UNFOLLOWED),
                next => *names.entry(name).or_insert(next),
            },
            _ => UNFOLLOWED,
        };
        let slots = tree.nodes().map(slot).collect();
        Self {
            tree,
            flags,
            slots,
            values: vec![Value::new(Binding::Free); names.len()],
        }
    }

    /// What is known of a variable. Of any other term, nothing is.
    pub fn value(&self, node: NodeId) -> Value {
        match self.values.get(usize::from(self.slots[node.index()])) {
            Some(value) => *value,
            None if self.tree.node(node) == Node::Variable("_") => Value::new(Binding::Free),
            None => Value::new(Binding::Unknown),
        }
    }

    pub(super) fn value_mut(&mut self, node: NodeId) -> Option<&mut Value> {
        self.values.get_mut(usize::from(self.slots[node.index()]))
    }

    pub fn is_free(&self, node: NodeId) -> bool {
        self.value(node).binding == Binding::Free
    }

    /// Whether the two nodes are one named variable.
    pub fn is_same(&self, left: NodeId, right: NodeId) -> bool {
        let slot = self.slots[left.index()];
        slot != UNFOLLOWED && slot == self.slots[right.index()]
    }

    /// The number of times that a variable occurs in a term.
    pub fn occurrences(&self, variable: NodeId, term: NodeId) -> usize {
        let found = subterms(self.tree, term).filter(|&it| self.is_same(variable, it));
        found.count()
    }

    /// The term that a variable is known to be, or else the node itself.
    pub fn resolved(&self, node: NodeId) -> NodeId {
        self.value(node).term.unwrap_or(node)
    }

    pub fn type_of(&self, node: NodeId) -> Type {
        match self.tree.node(node) {
            Node::List { items, tail } => {
                let (kinds, first) = (Kinds::LIST_CELL, self.kinds_of(items[0]));
                // `[X]` evaluates to the code of a character.
                let is_code = items.len() == 1 && tail.is_none() && first.overlaps(Kinds::INTEGER);
                Type { kinds, first }.evaluable_if(is_code)
            }
            Node::Variable(_) => self.value(node).ty,
            Node::Number(Number::Integer(_) | Number::Big(_)) => Type::of(Kinds::INTEGER),
            Node::Number(_) => Type::of(Kinds::FRACTION),
            Node::Atom("[]") => Type::of(Kinds::EMPTY_LIST),
            Node::Atom(name) => Type::of(Kinds::ATOM).evaluable_if(is_function(name, 0)),
            Node::DoubleQuoted(text) => Type::of_text(self.flags.double_quotes, text),
            Node::BackQuoted(text) => Type::of_text(self.flags.back_quotes, text),
            Node::Compound { name: ".", .. } => Type::ANY,
            Node::Compound { .. } if is_computed(self.tree, node) => Type::ANY,
            Node::Compound { name, arguments } => {
                Type::of(Kinds::COMPOUND).evaluable_if(is_function(name, arguments.len()))
            }
        }
    }

    /// The kinds of a term, without a look into a list.
    pub fn kinds_of(&self, node: NodeId) -> Kinds {
        match self.tree.node(node) {
            Node::List { .. } => Kinds::LIST_CELL,
            _ => self.type_of(node).kinds,
        }
    }

    /// Notes that `source` succeeds only if the term is of this type.
    pub(super) fn narrow(&mut self, node: NodeId, ty: Type, source: NodeId) {
        let (node, ty) = match self.tree.node(node) {
            Node::List { items, .. } if ty.first != Kinds::NONE => (items[0], Type::of(ty.first)),
            _ => (node, ty),
        };
        if let Some(value) = self.value_mut(node) {
            let narrowed = value.ty.meet(ty);
            if narrowed != value.ty {
                (value.ty, value.source) = (narrowed, Some(source));
            }
        }
    }

    /// Changes the value of each variable of a term.
    pub(super) fn update(&mut self, term: NodeId, change: &dyn Fn(&mut Value)) {
        match self.tree.node(term) {
            Node::Compound { .. } | Node::List { .. } => {
                for node in subterms(self.tree, term) {
                    self.value_mut(node).map(change);
                }
            }
            _ => drop(self.value_mut(term).map(change)),
        }
    }

    /// Notes that the variables of a term may have been bound.
    pub(super) fn touch(&mut self, term: NodeId) {
        self.update(term, &|value| {
            (value.binding, value.tested_by) = (Binding::Unknown, None);
        });
    }

    pub(super) fn forget_tests(&mut self) {
        self.values.iter_mut().for_each(|it| it.tested_by = None);
    }

    /// Keeps what holds both here and at the end of another branch.
    pub(super) fn join(&mut self, other: &Self) {
        for (value, other) in self.values.iter_mut().zip(&other.values) {
            value.tested_by = value.tested_by.or(other.tested_by);
            if value.binding != other.binding {
                (value.binding, value.tested_by) = (Binding::Unknown, None);
            }
            value.ty = value.ty.join(other.ty);
            value.source = value.source.filter(|&it| other.source == Some(it));
            value.term = value.term.filter(|&it| other.term == Some(it));
        }
    }
}

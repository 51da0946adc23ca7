//! A predicate: its clauses, its declarations and the way in which it is run.

use std::ops::Range;
use std::rc::Rc;

use super::{Clause, ClauseSet, PredicateId};
use crate::bytecode::{BuiltinId, Code, Encoded};
use crate::rules::ArgumentKind;
use crate::source::SourceId;
use crate::term::{Atom, Cell};

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Kind {
    #[default]
    Undefined,
    Static,
    Dynamic,
    Builtin(BuiltinId),
}

#[derive(Clone, Default)]
pub(crate) struct Properties {
    pub(crate) kind: Kind,
    pub(crate) discontiguous: bool,
    pub(crate) multifile: bool,
    /// Whether each call is checked to succeed once and leave no choice point.
    pub(crate) is_det: bool,
    /// Whether the predicate holds the clauses of a tabled predicate, under a name of the engine's
    /// making.
    pub(crate) is_worker: bool,
    /// Whether the predicate is declared `module_transparent`.
    pub(crate) is_transparent: bool,
    /// Whether the tables that have called the predicate are filled anew when it changes.
    pub(crate) is_incremental: bool,
    /// Whether `prolog_listen/2,3` has asked to hear of the changes to its clauses.
    pub(crate) is_watched: bool,
    /// Whether a clause calls `trace/0`, after which its further goals must have ports.
    pub(crate) starts_tracer: bool,
    /// Whether a library has compiled the clauses from other text, so that they are not the user's to see.
    pub(crate) is_generated: bool,
    /// The arguments that are passed with the caller's module.
    pub(crate) meta_arguments: Box<[usize]>,
    /// What the `meta_predicate` declaration says of each argument, if there is one.
    pub(crate) argument_kinds: Box<[ArgumentKind]>,
    /// The modes of the `meta_predicate` declaration, with a space between them.
    pub(crate) meta_modes: Option<Rc<str>>,
    pub(crate) marks: Marks,
    pub(crate) wrappers: Option<Rc<Wrappers>>,
    /// The load that gave the predicate its clauses. Another load replaces them.
    pub(crate) source: Option<SourceId>,
    /// The predicate that holds the clauses, if this one is tabled.
    pub(crate) worker: Option<PredicateId>,
    /// The clause after the last `=>` rule, which raises an error because no rule matched.
    pub(crate) no_match_clause: Option<Rc<Clause>>,
}

impl Properties {
    /// Whether the clauses work in the caller's module. Those of a meta-predicate do not, as its
    /// arguments bring that module with them.
    pub(crate) fn takes_context(&self) -> bool {
        self.is_transparent && self.meta_arguments.is_empty()
    }
}

/// The declarations that only `predicate_property/2` and `listing/1` take notice of.
#[derive(Clone, Copy, Default)]
pub(crate) struct Marks {
    pub(crate) public: bool,
    pub(crate) volatile: bool,
    pub(crate) thread_local: bool,
    pub(crate) non_terminal: bool,
}

/// A dynamic predicate is compiled after this many calls for each clause with no change between them.
const STEADY_CALLS: usize = 256;
/// For a dynamic predicate with more clauses, the hash indexes are as good as code.
const MAX_STEADY_CLAUSES: usize = 32;

/// What `wrap_predicate/4` has put around a predicate.
pub(crate) struct Wrappers {
    /// The predicate that gets each call as its one argument, and runs the wrappers.
    pub(crate) dispatcher: PredicateId,
    pub(crate) names: Vec<String>,
}

pub(crate) struct Predicate {
    pub(crate) module: Atom,
    pub(crate) functor: Cell,
    pub(crate) properties: Properties,
    pub(crate) clauses: ClauseSet,
    /// The place in an embedded library of clauses that nothing has needed yet.
    pub(crate) unread: Option<(&'static str, Range<usize>)>,
    /// The predicate that reports the ports of each call, while this one is watched.
    pub(crate) boxed_by: Option<PredicateId>,
    pub(crate) form: Form,
    /// How the debugger's copies of the clauses are run while it is in haste.
    pub(crate) hasty_form: Form,
    /// The predicate that runs this one's clauses under a limit on depth, once that is needed.
    pub(crate) counting_twin: Option<PredicateId>,
    /// The predicate of which this is the counting twin.
    pub(crate) counts_for: Option<PredicateId>,
    /// Whether any clause has a cut, once that has been asked.
    pub(crate) has_cut: Option<bool>,
    /// The number of changes that the program had seen when this predicate last changed.
    pub(crate) modified_at: usize,
    /// How often a dynamic predicate has been called since it last changed, while it has no code.
    pub(super) calls_since_change: usize,
    /// Where a call goes while there is no code. For a built-in, the second instruction runs it.
    pub(super) stub: Rc<[Encoded; 2]>,
    pub(super) journaled: bool,
}

/// How a predicate is run.
pub(crate) enum Form {
    Undecided,
    Compiled(Rc<Code>),
    /// The predicate is run clause by clause through the hash indexes.
    Table,
}

impl Predicate {
    /// Whether `clause` is the one that the engine has added after this predicate's `=>` rules.
    pub(crate) fn is_no_match_clause(&self, clause: &Rc<Clause>) -> bool {
        let own = self.properties.no_match_clause.as_ref();
        own.is_some_and(|own| Rc::ptr_eq(own, clause))
    }

    /// Whether a call can mean something else in another context module. `@/2` names its own.
    pub(crate) fn depends_on_context(&self) -> bool {
        self.functor != Cell::functor(Atom::AT, 2)
            && (self.functor.name() == Atom::CALL
                || self.properties.is_transparent
                || !self.properties.meta_arguments.is_empty())
    }

    /// The bytes that the predicate and its clauses take, without their indexes.
    pub(crate) fn bytes(&self) -> usize {
        let clauses = self.clauses.to_vec();
        size_of::<Predicate>() + clauses.iter().map(|it| it.bytes()).sum::<usize>()
    }

    /// Counts a call of a dynamic predicate, and says whether it is small and has gone unchanged for so long
    /// that compiling it costs little beside those calls.
    #[inline(always)]
    pub(crate) fn proves_steady(&mut self) -> bool {
        self.calls_since_change += 1;
        self.calls_since_change.is_multiple_of(STEADY_CALLS)
            && self.calls_since_change / STEADY_CALLS > self.clauses.len()
            && self.clauses.len() <= MAX_STEADY_CLAUSES
            && !self.properties.is_incremental
    }

    pub(crate) fn is_defined(&self) -> bool {
        self.properties.kind != Kind::Undefined
    }
}

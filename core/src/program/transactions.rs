//! Transactions: changes to the program's dynamic predicates that can be taken back together.
//!
//! A transaction keeps the list of clauses that a predicate had before its first change.

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::{Clause, Kind, PredicateId, Program};

#[derive(Clone)]
struct Before {
    clauses: Vec<Rc<Clause>>,
    no_match_clause: Option<Rc<Clause>>,
}

#[derive(Default)]
pub(super) struct Transaction(IndexMap<PredicateId, Rc<Before>, FxBuildHasher>);

impl Transaction {
    pub(super) fn clauses(&self) -> impl Iterator<Item = Rc<Clause>> {
        self.0.values().flat_map(|it| it.clauses.iter().cloned())
    }

    /// The erased clauses that the transaction keeps alive count in full.
    pub(super) fn bytes(&self) -> usize {
        let kept = |it: Rc<Clause>| size_of_val(&it) + if it.is_erased() { it.bytes() } else { 0 };
        self.clauses().map(kept).sum()
    }
}

/// What a transaction has done to a clause.
#[derive(Clone, Copy)]
pub(crate) enum Update {
    Erased,
    AddedFirst,
    AddedLast,
}

impl Program {
    pub(crate) fn begin_transaction(&mut self) {
        self.transactions.push(Transaction::default());
    }

    pub(crate) fn transaction_depth(&self) -> usize {
        self.transactions.len()
    }

    /// Ends the innermost transaction and keeps its changes.
    pub(crate) fn commit_transaction(&mut self) {
        self.transactions.pop();
    }

    /// Ends the innermost transaction and undoes its changes. Says whether there was one.
    pub(crate) fn discard_transaction(&mut self) -> bool {
        let Some(transaction) = self.transactions.pop() else {
            return false;
        };
        for (id, before) in transaction.0 {
            if self[id].properties.kind != Kind::Dynamic {
                continue;
            }
            let before = Rc::unwrap_or_clone(before);
            self.clear(id);
            for clause in &before.clauses {
                clause.revive();
                self.bytes += clause.bytes();
            }
            self[id].clauses = before.clauses.into();
            self[id].properties.no_match_clause = before.no_match_clause;
        }
        true
    }

    /// Notes the clauses of a predicate that is about to change, in the transactions that lack them.
    #[cold]
    pub(super) fn save_for_transactions(&mut self, id: PredicateId) {
        let is_saved = self
            .transactions
            .last()
            .is_some_and(|it| it.0.contains_key(&id));
        let predicate = &self[id];
        let may_change = matches!(predicate.properties.kind, Kind::Dynamic | Kind::Undefined);
        if is_saved
            || !may_change
            || self.changes_are_permanent
            || self.is_library(predicate.module)
        {
            return;
        }
        let before = Rc::new(Before {
            clauses: predicate.clauses.to_vec(),
            no_match_clause: predicate.properties.no_match_clause.clone(),
        });
        for transaction in &mut self.transactions {
            transaction
                .0
                .entry(id)
                .or_insert_with(|| Rc::clone(&before));
        }
    }

    /// The changes of the innermost transaction, if there is one.
    pub(crate) fn transaction_updates(&self) -> Option<Vec<(Update, PredicateId, Rc<Clause>)>> {
        let mut updates = Vec::new();
        for (&id, before) in &self.transactions.last()?.0 {
            let erased = before.clauses.iter().filter(|it| it.is_erased());
            updates.extend(erased.map(|it| (Update::Erased, id, Rc::clone(it))));
            let old: FxHashSet<_> = before.clauses.iter().map(Rc::as_ptr).collect();
            let is_old = |it: &Rc<Clause>| old.contains(&Rc::as_ptr(it));
            let now = self[id].clauses.to_vec();
            let first_old = now.iter().position(is_old).unwrap_or(0);
            let added = now.into_iter().enumerate().filter(|(_, it)| !is_old(it));
            updates.extend(added.map(|(at, clause)| match at < first_old {
                true => (Update::AddedFirst, id, clause),
                false => (Update::AddedLast, id, clause),
            }));
        }
        Some(updates)
    }
}

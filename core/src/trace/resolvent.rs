//! The resolvent as a list on the heap, whose entries know where their goals come from.

use super::derivation::{ClauseId, Derivation, NodeId};
use crate::exception::{Outcome, type_error};
use crate::program::{Control, control, inlined_arguments, take_site};
use crate::source::Site;
use crate::subsystems::Machine;
use crate::term::{Atom, Cell};

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) goal: Cell,
    pub(super) module: Atom,
    /// The node at which the goal's body began.
    pub(super) owner: NodeId,
    /// The clause whose text holds the goal, and how many of that clause's sites lie before it.
    pub(super) clause: Option<ClauseId>,
    offset: usize,
    pub(super) ordinal: usize,
    /// The length of the resolvent from here on.
    pub(super) length: usize,
}

impl Entry {
    pub(super) fn body(goal: Cell, module: Atom, owner: NodeId, clause: Option<ClauseId>) -> Entry {
        Entry {
            goal,
            module,
            owner,
            clause,
            offset: 0,
            ordinal: 0,
            length: 1,
        }
    }

    pub(super) fn read(m: &Machine, term: Cell) -> Outcome<Entry> {
        let parts = m.heap.matching(term, Atom::TUPLE);
        let [goal, module, owner, clause, offset, ordinal, length] =
            parts.ok_or_else(|| type_error("entry", term))?;
        Ok(Entry {
            goal,
            module: m.atom_of(module)?,
            owner: m.natural(owner)?,
            clause: m.natural(clause).ok(),
            offset: m.natural(offset)?,
            ordinal: m.natural(ordinal)?,
            length: m.natural(length)?,
        })
    }

    pub(super) fn to_term(self, m: &mut Machine) -> Cell {
        let clause = self.clause.map_or(Cell::NIL, Cell::count);
        let [owner, offset, ordinal, length] =
            [self.owner, self.offset, self.ordinal, self.length].map(Cell::count);
        let (goal, module) = (self.goal, self.module.into());
        let parts = [goal, module, owner, clause, offset, ordinal, length];
        m.heap.compound(Atom::TUPLE, &parts)
    }

    fn sites<'d>(&self, derivation: &'d Derivation) -> &'d [(Atom, Site)] {
        let clause = self.clause.and_then(|at| derivation.clauses.get(at));
        let sites = clause.and_then(|(_, clause)| clause.goals().get(self.offset..));
        sites.unwrap_or_default()
    }

    pub(super) fn site(&self, m: &Machine, derivation: &Derivation) -> Option<Site> {
        let first = m.leaves(self.goal, self.module).next()?;
        take_site(&mut self.sites(derivation), first.functor.name())
            .or_else(|| derivation.nodes.get(self.owner)?.body_site)
    }

    /// Moves past the first `count` leaves of the goal.
    fn pass(&mut self, m: &Machine, derivation: &Derivation, count: usize) {
        let mut sites = self.sites(derivation);
        let before = sites.len();
        for leaf in m.leaves(self.goal, self.module).take(count) {
            take_site(&mut sites, leaf.functor.name());
            self.ordinal += 1;
        }
        self.offset += before - sites.len();
    }

    /// Entries for goals that follow one another in the text, from the place of this one on.
    fn sequence(mut self, m: &Machine, d: &Derivation, goals: &[(Atom, Cell)]) -> Vec<Entry> {
        let entry = |&(module, goal): &(Atom, Cell)| {
            (self.module, self.goal) = (module, goal);
            let entry = self;
            self.pass(m, d, usize::MAX);
            entry
        };
        goals.iter().map(entry).collect()
    }

    /// Entries for the goals that this one is made of, or runs.
    pub(super) fn parts(mut self, m: &Machine, d: &Derivation, goals: &[Cell]) -> Vec<Entry> {
        if control(&m.heap, self.goal).is_none() {
            let is_inlined = m.heap.functor(self.goal).is_some_and(|functor| {
                !inlined_arguments(m.atoms.text(functor.name()), functor.arity()).is_empty()
            });
            self.pass(m, d, 1);
            self.clause = self.clause.filter(|_| is_inlined);
        }
        let goals: Vec<_> = goals.iter().map(|&goal| (self.module, goal)).collect();
        self.sequence(m, d, &goals)
    }

    /// An entry for each goal of the conjunction.
    pub(super) fn conjuncts(self, m: &mut Machine, d: &Derivation) -> Outcome<Vec<Entry>> {
        let mut pending = vec![(self.module, m.heap.body(self.goal)?)];
        let mut goals = Vec::new();
        while let Some((module, goal)) = pending.pop() {
            match control(&m.heap, goal) {
                Some(Control::And(first, second)) => {
                    pending.extend([(module, second), (module, first)])
                }
                Some(Control::In(module, goal)) => pending.push((module, goal)),
                _ => goals.push((module, m.heap.deref(goal))),
            }
            m.check_room(goals.len() * size_of::<Entry>())?;
        }
        Ok(self.sequence(m, d, &goals))
    }
}

/// The first entry of a resolvent.
pub(super) fn first(m: &Machine, resolvent: Cell) -> Option<Entry> {
    Entry::read(m, m.heap.items(resolvent).next()?).ok()
}

/// The resolvent that has `entries` before `rest`.
pub(super) fn prepend(m: &mut Machine, entries: &[Entry], rest: Cell) -> Cell {
    let lengths = first(m, rest).map_or(0, |entry| entry.length) + 1..;
    let link = |rest, (&entry, length): (&Entry, usize)| {
        let term = Entry { length, ..entry }.to_term(m);
        m.heap.cons(term, rest)
    };
    entries.iter().rev().zip(lengths).fold(rest, link)
}

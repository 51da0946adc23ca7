//! Which predicate a name means in a module.
//!
//! A module sees its own predicates, then its imports, then those of its bases, then (unless it is
//! one of our libraries) those of `user`, then the built-ins, and last whatever is autoloaded.

use resolvent_grammar::Sort;
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::{Kind, PredicateId, Program};
use crate::rules;
use crate::term::{Atom, Atoms, Cell};

/// What other modules may see. A change to anything else concerns only its own module, which keeps
/// the time to make many modules linear. Nothing is ever taken out, since too much does no harm.
#[derive(Default)]
pub(super) struct Sharing {
    /// The modules that have been made the base of another.
    bases: FxHashSet<Atom>,
    /// The predicates that have been imported, or that a name in another module has been taken for.
    predicates: FxHashSet<PredicateId>,
}

/// The modules in which a change may give a name another meaning.
#[derive(Clone, Copy)]
enum Reach {
    Only(Atom),
    Everywhere,
}

impl Program {
    /// The defined predicate that the module owns or imports under this name.
    pub(crate) fn local(&self, module: Atom, functor: Cell) -> Option<PredicateId> {
        let defined = |id: &&PredicateId| self[**id].is_defined();
        let name = (module, functor);
        self.owned
            .get(&name)
            .filter(defined)
            .or_else(|| self.imported.get(&name).filter(defined))
            .copied()
    }

    /// The names of the defined predicates that the module owns or imports, oldest first.
    pub(crate) fn local_names(&self, atoms: &Atoms, module: Atom) -> Vec<Cell> {
        let entries = self.owned.iter().chain(&self.imported);
        let mut found: Vec<_> = entries
            .filter(|&(name, &id)| {
                name.0 == module && self[id].is_defined() && !self.is_hidden(atoms, id)
            })
            .map(|(name, id)| (id.0, name.1))
            .collect();
        found.order_by_key(|it| it.0);
        found.into_iter().map(|it| it.1).collect()
    }

    pub(crate) fn visible(&self, module: Atom, functor: Cell) -> Option<PredicateId> {
        self.lookup_order(module)
            .find_map(|module| self.local(module, functor))
    }

    /// Like [`Program::visible`], but a meta-predicate counts as soon as it is declared.
    pub(crate) fn visible_or_declared(&self, module: Atom, functor: Cell) -> Option<PredicateId> {
        let is_declared = |&id: &PredicateId| !self[id].properties.meta_arguments.is_empty();
        self.lookup_order(module).find_map(|module| {
            let name = (module, functor);
            let undefined = || self.owned.get(&name).or_else(|| self.imported.get(&name));
            (self.local(module, functor)).or_else(|| undefined().copied().filter(is_declared))
        })
    }

    /// Like [`Program::visible`], but also finds a meta-predicate that has no clauses yet.
    pub(crate) fn declared(&self, module: Atom, functor: Cell) -> Option<PredicateId> {
        let name = (module, functor);
        let mut own = [&self.owned, &self.imported]
            .into_iter()
            .filter_map(|it| it.get(&name));
        let meta_predicate = own.find(|&&id| !self[id].properties.argument_kinds.is_empty());
        (self.local(module, functor).or(meta_predicate.copied()))
            .or_else(|| self.visible(module, functor))
    }

    /// The modules whose predicates and operators a module sees, nearest first.
    pub(crate) fn lookup_order(&self, module: Atom) -> impl Iterator<Item = Atom> {
        let lineage = self.lineage(module);
        let has_default_base = |it: &Atom| {
            (self.modules.get(it)).is_none_or(|own| own.bases.is_none() && !own.is_library)
        };
        let user = lineage.iter().any(has_default_base).then_some(Atom::USER);
        rules::lookup_order(lineage, user, Atom::SYSTEM)
    }

    /// The predicate that others get when they import this name from the module. It may be still
    /// undefined, if modules import each other.
    pub(crate) fn exported(&mut self, module: Atom, functor: Cell) -> PredicateId {
        let imported = || self.imported.get(&(module, functor)).copied();
        let found = self.local(module, functor).or_else(imported);
        found.unwrap_or_else(|| self.own(module, functor))
    }

    /// If a module has imported one of its exports instead of defining it, passes that import on to
    /// the modules that took the name before it had a meaning.
    pub(crate) fn forward_export(&mut self, module: Atom, functor: Cell) {
        let name = (module, functor);
        let placeholder = self.owned.get(&name).filter(|&&id| !self[id].is_defined());
        let (Some(&placeholder), Some(&id)) = (placeholder, self.imported.get(&name)) else {
            return;
        };
        let importers = self.imported.iter().filter(|(_, it)| **it == placeholder);
        for (importer, functor) in importers.map(|(&name, _)| name).collect::<Vec<_>>() {
            self.import(importer, functor, id);
        }
    }

    /// What the name was last taken to mean, if that still holds.
    #[inline]
    pub(crate) fn cached_meaning(&self, module: Atom, functor: Cell) -> Option<PredicateId> {
        self.resolved.get(&(module, functor)).copied()
    }

    /// Notes what a name is taken to mean, so that code is discarded when the meaning changes.
    pub(crate) fn cache_meaning(&mut self, module: Atom, functor: Cell, id: PredicateId) {
        self.modules.entry(module).or_default();
        self.resolved.insert((module, functor), id);
        if ![module, Atom::USER, Atom::SYSTEM].contains(&self[id].module) {
            self.sharing.predicates.insert(id);
        }
    }

    /// The predicate that `call/N` has lately reached by this name, unless its call needs the caller's module.
    #[inline(always)]
    pub(crate) fn plain_callee(&self, module: Atom, functor: Cell) -> Option<PredicateId> {
        let id = self.recent_callees.find(module, functor)?;
        let properties = &self.predicates.get(id.0 as usize)?.properties;
        (!properties.is_transparent && properties.meta_arguments.is_empty()).then_some(id)
    }

    /// The module, the bases that have been set for it, their bases, and so on, depth first.
    fn lineage(&self, module: Atom) -> SmallVec<[Atom; 4]> {
        let (mut found, mut pending) =
            (SmallVec::new(), SmallVec::<[Atom; 4]>::from_elem(module, 1));
        while let Some(next) = pending.pop() {
            if next == module || next != Atom::SYSTEM && !found.contains(&next) {
                found.push(next);
                let bases = self.modules.get(&next).and_then(|it| it.bases.as_ref());
                pending.extend(bases.into_iter().flatten().rev().copied());
            }
        }
        found
    }

    /// The modules that a module inherits from directly.
    pub(crate) fn bases(&self, module: Atom) -> Vec<Atom> {
        match self.modules.get(&module).and_then(|it| it.bases.clone()) {
            Some(bases) => bases,
            None if module == Atom::SYSTEM => Vec::new(),
            None if module == Atom::USER || self.is_library(module) => vec![Atom::SYSTEM],
            None => vec![Atom::USER],
        }
    }

    pub(crate) fn set_bases(&mut self, module: Atom, bases: Vec<Atom>) {
        let is_change = self.bases(module) != bases;
        self.sharing.bases.extend(&bases);
        self.modules.entry(module).or_default().bases = Some(bases);
        if is_change {
            self.discard_all_code();
        }
    }

    /// Removes a module with its predicates and imports.
    pub(crate) fn remove_module(&mut self, module: Atom) {
        self.imported.retain(|name, _| name.0 != module);
        self.resolved.retain(|name, _| name.0 != module);
        self.recent_callees = Default::default();
        for id in self.ids() {
            if self[id].module == module {
                self.clear(id);
                self.set_kind(id, Kind::Undefined);
                self[id].properties = Default::default();
            }
        }
        self.modules.remove(&module);
    }

    pub(crate) fn import(&mut self, module: Atom, functor: Cell, id: PredicateId) {
        self.modules.entry(module).or_default();
        let displaced = self.imported.insert((module, functor), id);
        self.sharing.predicates.insert(id);
        let reach = self.reach_of_module(module);
        // `check_meaning` alone could miss this change. While the new import is undefined, it would
        // take the displaced predicate for an autoloaded one, and keep the code that calls it.
        let is_meant = |old| self.meanings(functor, reach).any(|it| it.1 == old);
        if displaced.is_some_and(|old| old != id && is_meant(old)) {
            self.discard_all_code();
        }
        self.check_meaning(functor, reach, |program, _, meant| {
            !program[meant].is_defined()
        });
    }

    pub(crate) fn set_kind(&mut self, id: PredicateId, kind: Kind) {
        let was_defined = self[id].is_defined();
        self.modify(id).properties.kind = kind;
        if was_defined != self[id].is_defined() {
            let is_lost = |_: &Program, _, meant| was_defined && meant == id;
            self.check_meaning(self[id].functor, self.reach_of(id), is_lost);
        }
    }

    /// Makes a predicate undefined. Unless a library `has_namesake`, the code of its own module stays
    /// valid, because the name would lead to this same predicate again.
    pub(crate) fn undefine(&mut self, id: PredicateId, has_namesake: bool) {
        self.modify(id).properties.kind = Kind::Undefined;
        self.check_meaning(
            self[id].functor,
            self.reach_of(id),
            |program, module, meant| meant == id && (has_namesake || module != program[id].module),
        );
    }

    pub(crate) fn set_meta_arguments(&mut self, id: PredicateId, positions: Box<[usize]>) {
        self.modify(id).properties.meta_arguments = positions;
        self.discard_callers(id);
    }

    pub(crate) fn make_transparent(&mut self, id: PredicateId) {
        self.modify(id).properties.is_transparent = true;
        self.discard_callers(id);
    }

    /// Discards all code if some of it may call the predicate, whose way of being called has changed.
    fn discard_callers(&mut self, id: PredicateId) {
        if (self.meanings(self[id].functor, self.reach_of(id))).any(|(_, meant)| meant == id) {
            self.discard_all_code();
        }
    }

    fn reach_of_module(&self, module: Atom) -> Reach {
        match matches!(module, Atom::USER | Atom::SYSTEM) || self.sharing.bases.contains(&module) {
            true => Reach::Everywhere,
            false => Reach::Only(module),
        }
    }

    fn reach_of(&self, id: PredicateId) -> Reach {
        match self.sharing.predicates.contains(&id) {
            true => Reach::Everywhere,
            false => self.reach_of_module(self[id].module),
        }
    }

    /// What each module within `reach` has taken the name for.
    fn meanings(&self, functor: Cell, reach: Reach) -> impl Iterator<Item = (Atom, PredicateId)> {
        let (only, all) = match reach {
            Reach::Only(module) => (Some(module), Default::default()),
            Reach::Everywhere => (None, self.modules.keys()),
        };
        (only.into_iter().chain(all.copied()))
            .filter_map(move |module| Some((module, *self.resolved.get(&(module, functor))?)))
    }

    /// Discards all code if some of it took this name for another predicate than it now stands for.
    /// `is_lost` decides that for a module which sees no definition, given what it took the name for.
    fn check_meaning(
        &mut self,
        functor: Cell,
        reach: Reach,
        is_lost: impl Fn(&Program, Atom, PredicateId) -> bool,
    ) {
        let outdated = |(module, meant): (Atom, PredicateId)| match self.visible(module, functor) {
            Some(id) => id != meant,
            None => is_lost(self, module, meant),
        };
        if self.meanings(functor, reach).any(outdated) {
            self.discard_all_code();
        }
    }
}

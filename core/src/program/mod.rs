//! The program: modules, their predicates and their clauses.

mod body;
mod callees;
mod chain;
mod changes;
mod clause;
mod forbidden;
mod goals;
mod hidden;
mod index;
mod journal;
mod predicate;
mod references;
mod resolve;
mod transactions;

use std::ops::{Index, IndexMut};
use std::rc::Rc;

use resolvent_grammar::Operator;
use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use body::{Control, control, strip_module};
pub(crate) use chain::{Cursor, End};
pub(crate) use changes::Change;
pub(crate) use clause::{Clause, ClauseCopy, Compiled, Rule};
pub(crate) use goals::{inlined_arguments, take_site};
pub(crate) use index::{Candidates, ClauseSet};
pub(crate) use predicate::{Form, Kind, Predicate, Properties, Wrappers};
pub(crate) use transactions::Update;

pub(crate) use crate::bytecode::PredicateId;
use crate::bytecode::{Address, BuiltinId, Code, Encoded, Instruction};
use crate::source::Site;
use crate::term::{Atom, AtomMarks, Cell, Heap};
use journal::JournalEntry;

/// A predicate with more clauses is a table of data, for which hash indexes beat code.
pub(crate) const MAX_COMPILED_CLAUSES: usize = 256;
/// How far into an argument a call looks to rule a clause out. The argument itself is one layer.
pub(crate) const INDEXED_LAYERS: usize = 4;

#[derive(Clone, Default)]
pub(crate) struct Module {
    /// Whether the module is an embedded library. Such a module does not see the user's predicates,
    /// and errors are not reported inside it.
    pub(crate) is_library: bool,
    pub(crate) exports: Vec<Cell>,
    pub(crate) operators: Vec<(String, Operator)>,
    /// The modules that this one inherits from, if they have been set. The default is `user`.
    pub(crate) bases: Option<Vec<Atom>>,
    /// The directive that declares the module.
    pub(crate) declaration: Option<Site>,
}

type Name = (Atom, Cell);

#[derive(Default)]
pub(crate) struct Program {
    predicates: Vec<Predicate>,
    /// The entry address of each predicate. These lie apart from `predicates`, so that calls touch
    /// fewer cache lines.
    pub(crate) entries: Vec<Address>,
    /// Whether the user's clauses are compiled to keep their goals in their frames.
    pub(crate) keeps_goals: bool,
    pub(crate) boxing: Boxing,
    pub(crate) modules: FxHashMap<Atom, Module>,
    owned: FxHashMap<Name, PredicateId>,
    imported: FxHashMap<Name, PredicateId>,
    /// The predicate to which each name has been resolved. Compiled code relies on these.
    resolved: FxHashMap<Name, PredicateId>,
    sharing: resolve::Sharing,
    pub(crate) recent_callees: callees::RecentCallees,
    references: references::References,
    hidden: hidden::Hidden,
    pub(crate) forbidden: forbidden::Forbidden,
    pub(crate) incremental_changes: changes::Changes,
    generation: u64,
    changes: usize,
    transactions: transactions::Transactions,
    bytes: usize,
    /// The state at the last checkpoint of each predicate that has changed since.
    journal: Option<Vec<JournalEntry>>,
    changes_are_permanent: bool,
}

/// Which of the user's predicates have the debugger's boxes.
#[derive(Default)]
pub(crate) enum Boxing {
    #[default]
    None,
    All,
    Only(FxHashSet<PredicateId>),
}

impl Index<PredicateId> for Program {
    type Output = Predicate;

    #[inline]
    fn index(&self, id: PredicateId) -> &Predicate {
        &self.predicates[id.0 as usize]
    }
}

impl IndexMut<PredicateId> for Program {
    #[inline]
    fn index_mut(&mut self, id: PredicateId) -> &mut Predicate {
        &mut self.predicates[id.0 as usize]
    }
}

impl Program {
    pub(crate) fn ids(&self) -> impl Iterator<Item = PredicateId> + use<> {
        (0..self.predicates.len() as u32).map(PredicateId)
    }

    pub(crate) fn bytes(&self) -> usize {
        let names = self.owned.len() + self.imported.len() + self.resolved.len();
        self.bytes
            + self.predicates.len() * 2 * size_of::<Predicate>()
            + names * 2 * size_of::<(Name, PredicateId)>()
            + self.modules.len() * 2 * size_of::<(Atom, Module)>()
            + self.references.bytes()
    }

    /// The bytes of the indexes and transactions that [`Program::bytes`] leaves out, because counting
    /// them takes a walk over all predicates.
    pub(crate) fn index_bytes(&self) -> usize {
        let of = |predicate: &Predicate| predicate.clauses.further_index_bytes();
        self.transactions.bytes() + self.predicates.iter().map(of).sum::<usize>()
    }

    #[inline]
    pub(crate) fn is_library(&self, module: Atom) -> bool {
        module != Atom::USER
            && self
                .modules
                .get(&module)
                .is_some_and(|module| module.is_library)
    }

    /// Whether the user's program defines the predicate, as opposed to a library or nobody.
    #[inline]
    pub(crate) fn is_user_defined(&self, id: PredicateId) -> bool {
        matches!(self[id].properties.kind, Kind::Static | Kind::Dynamic)
            && !self.is_library(self[id].module)
            && !self[id].properties.is_generated
    }

    /// The module's own predicate of this name, which is undefined if it is new.
    pub(crate) fn own(&mut self, module: Atom, functor: Cell) -> PredicateId {
        self.modules.entry(module).or_default();
        *self.owned.entry((module, functor)).or_insert_with(|| {
            let id = PredicateId(self.predicates.len() as u32);
            let stub = Rc::new([Encoded::plain(Instruction::Enter { predicate: id }); 2]);
            self.entries.push(Address(stub.as_ptr()));
            let (properties, clauses) = Default::default();
            let form = Form::Undecided;
            self.predicates.push(Predicate {
                module,
                functor,
                properties,
                clauses,
                unread: None,
                boxed_by: None,
                form,
                hasty_form: Form::Undecided,
                counting_twin: None,
                counts_for: None,
                has_cut: None,
                modified_at: 0,
                calls_since_change: 0,
                stub,
                journaled: false,
            });
            id
        })
    }

    /// Whether the calls of a predicate go through a box that reports their ports.
    #[inline]
    pub(crate) fn is_boxed(&self, id: PredicateId) -> bool {
        let predicate = &self[id];
        predicate.boxed_by.is_some()
            || predicate.properties.starts_tracer
            || match &self.boxing {
                Boxing::None => false,
                Boxing::All => self.is_user_defined(id),
                Boxing::Only(chosen) => chosen.contains(&id) && self.is_user_defined(id),
            }
    }

    /// The predicate itself, or its worker if it is tabled.
    pub(crate) fn with_clauses(&self, id: PredicateId) -> PredicateId {
        self[id].properties.worker.unwrap_or(id)
    }

    pub(crate) fn install_code(&mut self, id: PredicateId, code: Rc<Code>) {
        self.bypass_stub(id, code.start());
        self[id].form = Form::Compiled(code);
    }

    /// Makes a predicate a built-in.
    pub(crate) fn install_builtin(&mut self, id: PredicateId, builtin: BuiltinId) {
        let predicate = &mut self[id];
        predicate.properties.kind = Kind::Builtin(builtin);
        let entry = Encoded::plain(Instruction::EnterBuiltin { builtin });
        predicate.stub = Rc::new([predicate.stub[0], entry]);
        self.discard_code(id);
    }

    /// The address that runs a built-in, to which its calls go straight from now on if they may.
    pub(crate) fn builtin_entry(&mut self, id: PredicateId) -> Address {
        let entry = Address(&raw const self[id].stub[1]);
        self.bypass_stub(id, entry);
        entry
    }

    fn bypass_stub(&mut self, id: PredicateId, entry: Address) {
        // A call that is wrapped, watched or checked for determinism must go through the stub. So must
        // that of a dynamic predicate, which a tracer takes over there.
        let properties = &self[id].properties;
        let is_plain = !properties.is_det && properties.wrappers.is_none();
        if is_plain && properties.kind != Kind::Dynamic && !self.is_boxed(id) {
            self.entries[id.0 as usize] = entry;
        }
    }

    /// Makes every predicate compile anew, because something that its code relied on has changed.
    pub(crate) fn discard_all_code(&mut self) {
        self.resolved.clear();
        self.recent_callees = Default::default();
        for id in self.ids() {
            self.discard_code(id);
            for clause in self[id].clauses.to_vec() {
                clause.rule.iter().for_each(|rule| {
                    drop((
                        rule.compiled.take(),
                        rule.counting.take(),
                        rule.stepping.take(),
                    ))
                });
            }
        }
    }

    fn discard_code(&mut self, id: PredicateId) {
        self.entries[id.0 as usize] = Address(self[id].stub.as_ptr());
        let predicate = &mut self[id];
        (predicate.form, predicate.has_cut) = (Form::Undecided, None);
        (predicate.hasty_form, predicate.calls_since_change) = (Form::Undecided, 0);
        if let Some(twin) = self[id].counting_twin {
            self.discard_code(twin);
        }
    }

    /// Gives a predicate for changing. Every change goes through here, so that the change can be
    /// rolled back.
    pub(crate) fn modify(&mut self, id: PredicateId) -> &mut Predicate {
        self.modify_for(id, None)
    }

    /// Like [`Program::modify`], for a change that may concern only one clause.
    fn modify_for(&mut self, id: PredicateId, clause: Option<&Rc<Clause>>) -> &mut Predicate {
        self.discard_code(id);
        let predicate = &mut self.predicates[id.0 as usize];
        if predicate.properties.is_incremental {
            self.incremental_changes.note(id, clause);
        }
        self.changes += 1;
        predicate.modified_at = self.changes;
        if !predicate.journaled
            && !self.changes_are_permanent
            && let Some(journal) = &mut self.journal
        {
            predicate.journaled = true;
            journal.push(JournalEntry {
                id,
                properties: predicate.properties.clone(),
                clauses: predicate.clauses.to_vec(),
            });
        }
        predicate
    }

    pub(crate) fn add(&mut self, id: PredicateId, clause: Rc<Clause>, end: End) {
        self.bytes += clause.bytes();
        if self.transactions.is_open() {
            let update = match end {
                End::Front => Update::AddedFirst,
                End::Back => Update::AddedLast,
            };
            self.log(update, id, &clause);
        }
        self.modify_for(id, Some(&clause)).clauses.add(clause, end);
    }

    pub(crate) fn erase(&mut self, id: PredicateId, clause: &Rc<Clause>) {
        if clause.is_erased() {
            return;
        }
        self.modify_for(id, Some(clause));
        self.generation += 1;
        self.bytes -= clause.bytes();
        clause.erase(self.generation);
        self[id].clauses.count_erased(clause);
        if self.transactions.is_open() {
            self.log(Update::Erased, id, clause);
        }
    }

    /// Takes all clauses away. Calls that are under way go on with the old ones.
    pub(crate) fn clear(&mut self, id: PredicateId) {
        let clauses = std::mem::take(&mut self.modify(id).clauses).to_vec();
        self.generation += 1;
        for clause in clauses {
            self.bytes -= clause.bytes();
            clause.erase(self.generation);
            if self.transactions.is_open() {
                self.log(Update::Erased, id, &clause);
            }
        }
        self[id].properties.no_match_clause = None;
    }

    /// Gives a predicate other clauses, which may include some of its own. Nothing may be running.
    pub(crate) fn replace_clauses(&mut self, id: PredicateId, clauses: Vec<Rc<Clause>>) {
        self.clear(id);
        for clause in clauses {
            clause.revive();
            self.add(id, clause, End::Back);
        }
    }

    #[inline(always)]
    pub(crate) fn candidates(
        &mut self,
        id: PredicateId,
        heap: &Heap,
        arguments: &[Cell],
    ) -> Candidates {
        self.predicates[id.0 as usize]
            .clauses
            .candidates(heap, arguments, self.generation)
    }

    pub(crate) fn mark_atoms(&self, marks: &mut AtomMarks) {
        for &(module, functor) in self
            .owned
            .keys()
            .chain(self.imported.keys())
            .chain(self.resolved.keys())
        {
            marks.cells(&[module.into(), functor]);
        }
        for (&name, module) in &self.modules {
            marks.atom(name);
            marks.cells(&module.exports);
        }
        let current = self
            .predicates
            .iter()
            .flat_map(|predicate| predicate.clauses.to_vec());
        let journaled = self
            .journal
            .iter()
            .flatten()
            .flat_map(|entry| entry.clauses.iter().cloned());
        current
            .chain(journaled)
            .chain(self.transactions.clauses())
            .for_each(|clause| clause.mark_atoms(marks));
    }
}

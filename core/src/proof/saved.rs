//! The archive: the part of the proof record that survives backtracking.
//!
//! The record is a list on the heap with an entry for each use of a clause, so backtracking
//! shortens it. But the solutions of `findall/3`, a search or a table still count towards the
//! answer. Their entries are copied off the heap into numbered *saved lists*, and one entry with
//! such a number stands for the whole saved list.
//!
//! A construct that goes through solutions opens a scope. At each solution it keeps a copy of the
//! entries that are newer than the scope, and when it closes the scope, the copies join the record
//! as one entry. The compiler adds these steps to negations and failure-driven loops, `findall/3`
//! among them.
//!
//! A table saves the entries that led to each of its answers, and a call that takes the answer adds
//! an entry that refers to them.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::lists::SavedLists;
use super::{Entries, Entry, FIRST_USES, UNSHOWN};
use crate::builtins::builtins;
use crate::exception::Outcome;
use crate::outcome::Role;
use crate::subsystems::{Machine, Root};
use crate::term::{Atom, AtomMarks, Cell};

/// The archive may take the memory limit divided by this.
const MEMORY_SHARE: usize = 16;
/// The saved uses of one clause may take the capacity of the archive divided by this.
const CLAUSE_SHARE: usize = 16;
/// What a saved list costs beside its terms, in cells.
const OVERHEAD: usize = 8;
/// What a use counts as beside its cells, for the time that it takes to save and to report.
const ENTRY_OVERHEAD: usize = 4;
/// The most entries that saving may visit. This bounds its time, since each solution goes over all
/// the entries of its scope.
const MAX_VISITS: usize = 30_000_000;
/// Once the record has this many entries, it takes no more references to saved lists.
const MAX_LENGTH: usize = 100_000;

builtins! {
    "$open_scope(+Context, -Scope)" => open_scope;
    // `$mark_uses` makes the term of a scope for `$keep_uses`, but leaves the context as it is.
    "$mark_uses(-Scope)" => |m, [scope]| Ok(m.unify_new_scope(scope));
    "$mark_expansion(-Scope)" => mark_expansion;
    "$keep_uses(+Scope)" => keep_uses;
    "$close_scope(+Scope)" => close_scope;
}

/// The kind of construct that has opened the innermost scope.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Context {
    /// No scope is open.
    Proof,
    /// `findall/3` or another loop that goes through solutions by failing.
    Solutions,
    /// A negation.
    Negation,
    /// A search of `library(search)`.
    Search,
    /// The expansion of a state in such a search, if that ends by failing.
    Expansion,
}

impl Context {
    /// The context that a value of `Root::ProofContext` stands for.
    #[inline(always)]
    pub(super) fn of(root: Cell) -> Context {
        match root {
            _ if root == Cell::count(0) => Context::Solutions,
            NEGATION => Context::Negation,
            _ if root == Cell::count(2) => Context::Search,
            EXPANSION => Context::Expansion,
            _ => Context::Proof,
        }
    }

    /// Whether an entry is of use only if it can be saved, because backtracking is sure to remove it.
    #[inline(always)]
    pub(super) fn needs_saving(self) -> bool {
        !matches!(self, Context::Proof | Context::Search)
    }
}

/// The names of the contexts in `$open_scope`. `Root::ProofContext` holds an index into this.
const CONTEXTS: [&str; 3] = ["solutions", "negation", "search"];
pub(super) const NEGATION: Cell = Cell::count(1);
/// What it holds for `Context::Expansion`, which opens no scope.
const EXPANSION: Cell = Cell::count(CONTEXTS.len());

#[derive(Default)]
pub(super) struct Archive {
    pub(super) saved: SavedLists,
    /// The numbers of the saved lists that wait for their scope to close, in ascending order.
    pub(super) pending: Vec<usize>,
    /// For the handle of each table, the saved list of each answer, if it has one.
    answers: FxHashMap<Cell, Vec<Option<u32>>>,
    /// The most cells that the archive may take.
    pub(super) capacity: usize,
    /// The cells that the archive takes so far.
    used: usize,
    /// The entries that saving has visited so far, which `MAX_VISITS` bounds.
    visits: usize,
    /// Goes up whenever the next list may be reported apart from those before it.
    batch: u64,
    /// The cells that the record has added to the queue of a breadth-first search.
    pub(super) queued: usize,
    /// Whether something did not fit, so that any clause may have more uses.
    pub(super) has_gaps: bool,
}

/// How many uses of a clause have been saved with one role in one batch. A report has all of a batch or
/// none, in order, so it shows no value beyond the first few.
#[derive(Clone, Copy, Default)]
pub(super) struct BatchCount {
    batch: Option<(u64, Role)>,
    uses: usize,
}

impl BatchCount {
    /// Counts a use, and says whether its values could be shown.
    fn admits_values(&mut self, batch: u64, role: Role) -> bool {
        if self.batch.replace((batch, role)) != Some((batch, role)) {
            self.uses = 0;
        }
        self.uses += 1;
        self.uses <= FIRST_USES
    }
}

impl Archive {
    pub(super) fn new(memory_limit: usize) -> Self {
        Archive {
            capacity: memory_limit / MEMORY_SHARE / size_of::<Cell>(),
            ..Archive::default()
        }
    }

    pub(super) fn mark_atoms(&self, marks: &mut AtomMarks) {
        marks.cells(&self.saved.cells);
    }

    /// Whether a record of this length may take another reference to a saved list. If not, that is
    /// noted as a gap.
    pub(super) fn admits_reference(&mut self, list_length: usize) -> bool {
        self.has_gaps |= list_length >= MAX_LENGTH;
        list_length < MAX_LENGTH
    }

    /// What saving has cost so far, in steps of about the time of an inference.
    pub(super) fn work(&self) -> u64 {
        (self.visits + self.used) as u64
    }

    fn is_full(&self) -> bool {
        self.used >= self.capacity || self.visits >= MAX_VISITS
    }
}

/// Opens a scope, which is the term `v(Length, Saved, Context, Earlier)`. The first three are the
/// length of the record, the number of saved lists and the context at this moment. `Earlier` is
/// `[]` until a search closes the scope, and then the saved list of its work so far.
fn open_scope(m: &mut Machine, [context, scope]: [Cell; 2]) -> Outcome {
    if m.proof_length().is_none() {
        return Ok(true);
    }
    let name = m.name_of(context)?;
    let context = CONTEXTS.iter().position(|&own| own == name);
    let is_opened = m.unify_new_scope(scope);
    m.subsystems.record.archive.batch += 1;
    m.set_root(Root::ProofContext, context.map_or(Cell::NIL, Cell::count));
    Ok(is_opened)
}

/// Like `$mark_uses`, for a search that is about to go through the successors of a state.
fn mark_expansion(m: &mut Machine, [scope]: [Cell; 1]) -> Outcome {
    if m.proof_context() == Context::Search {
        m.set_root(Root::ProofContext, EXPANSION);
    }
    Ok(m.unify_new_scope(scope))
}

/// Saves the entries that are newer than the scope, before backtracking removes them.
fn keep_uses(m: &mut Machine, [scope]: [Cell; 1]) -> Outcome {
    if let Some([mark, _, _, _]) = m.heap.matching(scope, Atom::TUPLE) {
        let role = match m.proof_context() {
            Context::Search | Context::Expansion => Role::Search,
            _ => Role::Solution,
        };
        let mut entries = Entries::new();
        m.entries_to_save(mark, &mut entries);
        m.keep(role, &entries);
    }
    Ok(true)
}

/// Restores the outer context, and adds one entry to the record for all that the scope has kept.
fn close_scope(m: &mut Machine, [scope]: [Cell; 1]) -> Outcome {
    let Some([_, first, outer, earlier]) = m.heap.matching(scope, Atom::TUPLE) else {
        return Ok(true);
    };
    let is_search = m.proof_context() == Context::Search;
    m.set_root(Root::ProofContext, outer);
    m.subsystems.record.archive.batch += 1;
    let pending = &mut m.subsystems.record.archive.pending;
    let own = pending.partition_point(|&number| number < first.value() as usize);
    let earlier = earlier.as_integer().map(|number| number as usize);
    let kept = earlier.into_iter().chain(pending.drain(own..));
    let kept: Entries = kept.map(Entry::Saved).collect();
    if let Some(number) = m.save(Role::Proof, &kept) {
        m.push_entry(Entry::Saved(number));
        // `Earlier` is overwritten without trailing, because a search that is asked for another
        // path builds on the work that it has done.
        if is_search {
            let place = m.heap.argument_range(m.heap.deref(scope)).end - 1;
            m.heap.cells[place] = Cell::count(number);
        }
    }
    Ok(true)
}

impl Machine {
    #[inline(always)]
    pub(super) fn proof_context(&self) -> Context {
        Context::of(self.constant_root(Root::ProofContext))
    }

    fn unify_new_scope(&mut self, scope: Cell) -> bool {
        let Some(length) = self.proof_length() else {
            return true;
        };
        let parts = [
            Cell::count(length),
            Cell::count(self.subsystems.record.archive.saved.len()),
            self.root(Root::ProofContext),
            Cell::NIL,
        ];
        let own = self.heap.compound(Atom::TUPLE, &parts);
        self.unify(scope, own)
    }

    /// Whether there is room to save a use of the clause. If not, that is noted as a gap.
    pub(super) fn can_save(&mut self, clause: usize) -> bool {
        let (archive, usage) = (
            &self.subsystems.record.archive,
            &mut self.subsystems.record.clauses[clause].usage,
        );
        let fits = !archive.is_full() && usage.saved_cells < archive.capacity / CLAUSE_SHARE;
        usage.has_gaps |= !fits;
        usage.is_unsaveable = !fits;
        fits
    }

    /// Gives the entries that were added since the record had the length `mark`, or none if the
    /// archive is full.
    fn entries_to_save(&mut self, mark: Cell, entries: &mut Entries) {
        let Some(mark) = mark.as_integer() else {
            return;
        };
        if self.subsystems.record.archive.is_full() {
            self.subsystems.record.archive.has_gaps = true;
            return;
        }
        self.read_entries_since(mark as usize, entries);
        self.subsystems.record.archive.visits += entries.len();
    }

    /// Saves the entries, and leaves their list pending until the innermost scope closes.
    pub(super) fn keep(&mut self, role: Role, entries: &[Entry]) {
        let number = self.save(role, entries);
        let archive = &mut self.subsystems.record.archive;
        let is_newest = |number: &usize| archive.pending.last() < Some(number);
        archive.pending.extend(number.filter(is_newest));
    }

    /// Saves the entries as a list, and gives its number unless it would be empty.
    fn save(&mut self, role: Role, entries: &[Entry]) -> Option<usize> {
        if let (Role::Proof, &[Entry::Saved(number)]) = (role, entries) {
            return Some(number);
        }
        let (mut kept, mut uses, mut spared) = (SmallVec::<[Cell; 32]>::new(), 0, 0);
        for mut entry in entries.iter().copied() {
            if let Entry::Use {
                clause,
                role: own,
                ref mut variables,
            } = entry
            {
                if !self.can_save(clause) {
                    continue;
                }
                uses += 1;
                let record = &mut self.subsystems.record;
                let [proofs, attempts] = &mut record.clauses[clause].usage.in_batch;
                let is_shown = match own {
                    Role::Proof => proofs.admits_values(record.archive.batch, role),
                    Role::Attempt => attempts.admits_values(record.archive.batch, role),
                    _ => true,
                };
                if !is_shown {
                    // The tuple still counts, so that counting alone ends about as soon as saving would.
                    spared += 1 + record.clauses[clause].names.len();
                    *variables = UNSHOWN;
                }
            }
            entry.cells().into_iter().for_each(|cell| kept.push(cell));
        }
        if kept.is_empty() {
            return None;
        }
        let cells =
            self.add_saved_list(role, &mut kept) + OVERHEAD + ENTRY_OVERHEAD * uses + spared;
        let record = &mut self.subsystems.record;
        for entry in entries {
            if let Entry::Use { clause, .. } = *entry
                && let usage = &mut record.clauses[clause].usage
                && !usage.is_unsaveable
            {
                usage.saved_cells += cells / uses;
            }
        }
        record.archive.used += cells;
        Some(record.archive.saved.len() - 1)
    }

    /// Drops the entries that were kept outside any scope, which belong to the answer that has
    /// already been given.
    pub(crate) fn forget_loose_uses(&mut self) {
        self.subsystems.record.archive.pending.clear();
        self.subsystems.record.archive.batch += 1;
    }

    /// Notes that the entries from here on lead to an answer of a table.
    pub(crate) fn begin_table_proof(&mut self) {
        if let Some(length) = self.proof_length() {
            self.set_root(Root::ProofTableMark, Cell::count(length));
        }
    }

    /// Saves the entries that have led to a new answer of a table.
    #[inline]
    pub(crate) fn save_table_proof(&mut self, table: Cell, answer: usize) {
        let mark = self.constant_root(Root::ProofTableMark);
        if mark.as_integer().is_some() {
            self.save_answer(mark, table, answer);
        }
    }

    fn save_answer(&mut self, mark: Cell, table: Cell, answer: usize) {
        let mut entries = Entries::new();
        self.entries_to_save(mark, &mut entries);
        // The proof of an answer is a batch of its own.
        self.subsystems.record.archive.batch += 1;
        let number = self.save(Role::Proof, &entries);
        let archive = &mut self.subsystems.record.archive;
        archive.batch += 1;
        if let Some(number) = number {
            let lists = archive.answers.entry(table).or_default();
            let missing = (answer + 1).saturating_sub(lists.len());
            lists.resize(lists.len() + missing, None);
            lists[answer] = u32::try_from(number).ok();
            archive.used += OVERHEAD + missing;
        }
    }

    /// Makes the proof of a table's answer a part of the current one.
    #[inline]
    pub(crate) fn use_table_proof(&mut self, table: Cell, answer: usize) {
        if self.proof_length().is_some()
            && let Some(lists) = self.subsystems.record.archive.answers.get(&table)
            && let Some(&Some(number)) = lists.get(answer)
        {
            self.push_entry(Entry::Saved(number as usize));
        }
    }

    /// Pairs a term with the entries of a consumer that is about to be suspended. A consumer is a
    /// call that waits for the answers of an incomplete table.
    pub(crate) fn with_table_proof(&mut self, term: Cell) -> Cell {
        if self.proof_length().is_none() {
            return term;
        }
        let mut entries = Entries::new();
        self.entries_to_save(self.root(Root::ProofTableMark), &mut entries);
        entries.retain(|entry| match *entry {
            Entry::Use { clause, .. } => self.can_save(clause),
            Entry::Saved(_) => true,
        });
        let terms: Vec<Cell> = entries.iter().map(|&it| self.abridged_entry(it)).collect();
        let list = self.heap.list(terms);
        self.heap.compound(Atom::MINUS, &[term, list])
    }

    /// Undoes [`Machine::with_table_proof`] for a consumer that has been resumed.
    pub(crate) fn resume_table_proof(&mut self, pair: Cell) -> Cell {
        let parts = self.heap.matching(pair, Atom::MINUS);
        let Some([term, entries]) = parts.filter(|_| self.proof_length().is_some()) else {
            return pair;
        };
        self.push_entries(entries);
        term
    }
}

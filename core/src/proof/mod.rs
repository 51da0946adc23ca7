//! The record of the current proof: which clauses it has used, and with what values.
//!
//! With [`crate::Settings::record_proofs`], each clause is compiled with one more goal, which puts an
//! entry with the clause's variables on a list. The list lives on the heap, so backtracking takes failed
//! attempts off it, and at an answer the variables have their final values. Nothing is ever run twice.
//!
//! Some work counts towards an answer although backtracking has undone it. [`saved`] keeps the entries
//! of `findall/3`, negation, searches and tables, and [`breadth_first`] those of a resolvent in a queue.
//!
//! | Entry | Stands for |
//! |---|---|
//! | `[Number\|Variables]` | One use of a clause. The number tells the clause and the role. |
//! | an integer | The saved entries with that number |

mod abridge;
mod breadth_first;
mod lists;
mod locals;
mod report;
mod saved;

pub(crate) use breadth_first::BUILTINS as BREADTH_FIRST_BUILTINS;
pub(crate) use locals::BUILTINS as LOCAL_BUILTINS;
pub(crate) use saved::BUILTINS as SAVED_BUILTINS;

use smallvec::SmallVec;

use crate::builtins::builtins;
use crate::outcome::Role;
use crate::program::Clause;
use crate::source::Site;
use crate::subsystems::{Machine, Root};
use crate::term::{Atom, AtomMarks, Cell, Tag};
use crate::text::NamedVariable;
use saved::{Archive, BatchCount, Context, NEGATION};

/// The list keeps terms alive that would otherwise be garbage. So once it is this long, it takes
/// only the first uses of each clause.
const LONG_LIST: usize = 2000;
/// This many values of a variable are reported for each role.
const FIRST_USES: usize = 15;
/// Stands for the variables of a saved use that is only to be counted.
const UNSHOWN: Cell = Cell::TRUE;

builtins! {
    "$record_use(+Clause, +Variables)" => |m, [clause, variables]| {
        m.record_use(clause.value() as usize, Role::Proof, variables);
        Ok(true)
    };
    "$record_local(+Clause, +Variables)" => |m, [clause, variables]| {
        m.record_use(clause.value() as usize, Role::Local, variables);
        Ok(true)
    };
    "$drop_uses(+Scope)" => |m, [scope]| { m.drop_entries_since(scope); Ok(true) };
    "$is_recording" => |m, []| Ok(m.proof_length().is_some());
}

#[derive(Default)]
pub(crate) struct Record {
    clauses: Vec<RecordedClause>,
    /// The clause of each entry of the list, oldest first. It lags behind backtracking.
    listed: Vec<Option<usize>>,
    archive: Archive,
    /// The count of inferences at which the current query stops recording.
    ends_at: Option<u64>,
    /// Whether it has stopped, so that any clause may have uses that the record lacks.
    has_ended: bool,
}

struct RecordedClause {
    site: Site,
    names: Vec<String>,
    usage: Usage,
}

/// What the current query has done with a clause.
struct Usage {
    was_entered: bool,
    /// How often the clause is in [`Record::listed`].
    listed: usize,
    saved_cells: usize,
    /// Whether some use did not fit in the record, even one that backtracking has since undone.
    has_gaps: bool,
    /// The list is known to refuse a use once it is this long.
    refused_from: i64,
    /// Whether the archive has refused a use, as it then will any other.
    is_unsaveable: bool,
    /// The counts for `Role::Proof` and for `Role::Attempt`.
    in_batch: [BatchCount; 2],
}

impl Default for Usage {
    fn default() -> Usage {
        Usage {
            was_entered: false,
            listed: 0,
            saved_cells: 0,
            has_gaps: false,
            refused_from: i64::MAX,
            is_unsaveable: false,
            in_batch: Default::default(),
        }
    }
}

#[derive(Clone, Copy)]
enum Entry {
    Use {
        clause: usize,
        role: Role,
        variables: Cell,
    },
    Saved(usize),
}

type Entries = SmallVec<[Entry; 16]>;

/// The roles that an entry itself can have, by their number in it.
const OWN_ROLES: [Role; 4] = [Role::Proof, Role::Local, Role::Fetched, Role::Attempt];

impl Entry {
    #[inline]
    fn of_cells([number, variables]: [Cell; 2]) -> Entry {
        let number = number.value() as usize;
        if variables == Cell::NIL {
            return Entry::Saved(number);
        }
        Entry::Use {
            clause: number / OWN_ROLES.len(),
            role: OWN_ROLES[number % OWN_ROLES.len()],
            variables,
        }
    }

    #[inline]
    fn cells(self) -> [Cell; 2] {
        match self {
            Entry::Saved(number) => [Cell::count(number), Cell::NIL],
            Entry::Use {
                clause,
                role,
                variables,
            } => {
                let role = OWN_ROLES.iter().position(|&own| own == role).unwrap_or(0);
                [Cell::count(clause * OWN_ROLES.len() + role), variables]
            }
        }
    }
}

impl Record {
    pub(crate) fn mark_atoms(&self, marks: &mut AtomMarks) {
        self.archive.mark_atoms(marks);
    }

    /// Forgets the entries that backtracking has taken off the list.
    #[inline]
    fn catch_up(&mut self, length: usize) {
        while self.listed.len() > length {
            if let Some(Some(clause)) = self.listed.pop() {
                let usage = &mut self.clauses[clause].usage;
                (usage.listed, usage.refused_from) = (usage.listed - 1, i64::MAX);
            }
        }
    }
}

impl Machine {
    /// The clause's number in the record and the tuple of its variables, if its uses are to be recorded.
    pub(crate) fn record_clause(
        &mut self,
        site: Site,
        variables: &[NamedVariable],
    ) -> Option<(usize, Cell)> {
        if !self.settings.record_proofs || variables.is_empty() {
            return None;
        }
        self.subsystems.record.clauses.push(RecordedClause {
            site,
            names: variables
                .iter()
                .map(|variable| variable.name.clone())
                .collect(),
            usage: Usage::default(),
        });
        let cells: Vec<Cell> = variables.iter().map(|variable| variable.cell).collect();
        Some((
            self.subsystems.record.clauses.len() - 1,
            self.heap.compound(Atom::TUPLE, &cells),
        ))
    }

    /// The names that go with the tuple of a clause's recorded variables.
    pub(crate) fn variable_names(&self, clause: &Clause) -> &[String] {
        let number = clause.rule.as_ref().and_then(|rule| rule.recorded_as);
        number.map_or(&[], |number| &self.subsystems.record.clauses[number].names)
    }

    pub(crate) fn start_proof_record(&mut self) {
        if std::mem::take(&mut self.subsystems.record.has_ended) {
            self.compile_for_proofs(true);
        }
        if !self.settings.record_proofs {
            return;
        }
        let (allowed, now) = (self.settings.recorded_inferences, self.inferences());
        self.subsystems.record.ends_at = allowed.map(|it| now.saturating_add(it));
        for clause in &mut self.subsystems.record.clauses {
            clause.usage = Usage::default();
        }
        self.subsystems.record.listed.clear();
        self.subsystems.record.archive = Archive::new(self.settings.memory_limit);
        self.set_root(Root::ProofLength, Cell::count(0));
    }

    /// Ends the recording of a query that has outrun [`crate::Settings::recorded_inferences`]. What is in
    /// the record stays, and backtracking still takes entries off it.
    pub(crate) fn end_proof_record_if_due(&mut self) {
        let (now, record) = (self.inferences(), &mut self.subsystems.record);
        if record
            .ends_at
            .take_if(|end| now + record.archive.work() >= *end)
            .is_some()
        {
            // Clauses that are running keep their code, and a loop in one of them must save no more.
            (record.has_ended, record.archive.capacity) = (true, 0);
            self.compile_for_proofs(false);
        }
    }

    fn compile_for_proofs(&mut self, wanted: bool) {
        self.settings.record_proofs = wanted;
        self.program.discard_all_code();
    }

    /// The length of the list, unless nothing is being recorded.
    #[inline]
    fn proof_length(&self) -> Option<usize> {
        Some(self.constant_root(Root::ProofLength).as_integer()? as usize)
    }

    /// Whether [`Machine::record_use`] might take a use of the clause. Compiled code asks first, so that a long
    /// run goes at almost full speed once the record is full.
    #[inline(always)]
    pub(crate) fn wants_use(&self, clause: usize) -> bool {
        let Some(RecordedClause { usage, .. }) = self.subsystems.record.clauses.get(clause) else {
            return true;
        };
        let context = self.constant_root(Root::ProofContext);
        if self.constant_root(Root::ProofLength).value() >= usage.refused_from
            && context != NEGATION
        {
            return false;
        }
        !(usage.is_unsaveable && Context::of(context).needs_saving())
    }

    /// Notes that the head of a clause has been unified.
    pub(crate) fn record_use(&mut self, clause: usize, role: Role, variables: Cell) {
        if self.proof_length().is_none() {
            // The variables of an engine are on a heap of its own, which the record cannot hold.
            if self.subsystems.engines.running().is_some() {
                let usage = &mut self.subsystems.record.clauses[clause].usage;
                (usage.was_entered, usage.has_gaps) = (true, true);
            }
            return;
        }
        self.subsystems.record.clauses[clause].usage.was_entered = true;
        let context = self.proof_context();
        if context.needs_saving() && !self.can_save(clause) {
            return;
        }
        let entry = |role| Entry::Use {
            clause,
            role,
            variables,
        };
        if context == Context::Negation && role == Role::Proof {
            self.keep(Role::Proof, &[entry(Role::Attempt)]);
        }
        self.push_entry(entry(role));
    }

    #[inline]
    fn push_entry(&mut self, entry: Entry) {
        let Some(length) = self.proof_length() else {
            return;
        };
        self.subsystems.record.catch_up(length);
        let clause = match entry {
            Entry::Use { clause, .. } => {
                let usage = &mut self.subsystems.record.clauses[clause].usage;
                if length >= LONG_LIST && usage.listed >= FIRST_USES {
                    (usage.has_gaps, usage.refused_from) = (true, length as i64);
                    return;
                }
                usage.listed += 1;
                Some(clause)
            }
            Entry::Saved(_) if self.subsystems.record.archive.admits_reference(length) => None,
            Entry::Saved(_) => return,
        };
        self.subsystems.record.listed.push(clause);
        let entry = self.entry_term(entry);
        let entries = self.heap.cons(entry, self.root(Root::ProofEntries));
        self.set_root(Root::ProofEntries, entries);
        self.set_root(Root::ProofLength, Cell::count(length + 1));
    }

    /// Puts the entries of a Prolog list on the record's list.
    fn push_entries(&mut self, list: Cell) {
        for entry in self.entries_in(list) {
            self.push_entry(entry);
        }
    }

    /// The entries that have been added since the list had the length `mark`, oldest first.
    fn entries_since(&self, mark: usize) -> Entries {
        let mut entries = Entries::new();
        self.read_entries_since(mark, &mut entries);
        entries
    }

    /// Like [`Machine::entries_since`], into an empty vector, which spares a copy at each solution.
    #[inline]
    fn read_entries_since(&self, mark: usize, entries: &mut Entries) {
        let count = self.proof_length().unwrap_or(0).saturating_sub(mark);
        for term in self.heap.items(self.root(Root::ProofEntries)).take(count) {
            if let Some(entry) = self.read_entry(term) {
                entries.push(entry);
            }
        }
        entries.reverse();
    }

    /// The length that the list had when a scope or a step began, which is the first argument of either.
    fn mark_of(&self, start: Cell) -> Option<usize> {
        let &mark = self.heap.arguments(self.heap.deref(start)).first()?;
        Some(self.heap.deref(mark).as_integer()? as usize)
    }

    fn drop_entries_since(&mut self, start: Cell) {
        let (Some(mark), Some(length)) = (self.mark_of(start), self.proof_length()) else {
            return;
        };
        if length > mark {
            let mut list = self.root(Root::ProofEntries);
            for _ in mark..length {
                list = self.heap.deref(self.heap.arguments(list)[1]);
            }
            self.set_root(Root::ProofEntries, list);
            self.set_root(Root::ProofLength, Cell::count(mark));
        }
    }

    fn entries_in(&self, list: Cell) -> Vec<Entry> {
        let terms = self.heap.items(list);
        terms.flat_map(|term| self.read_entry(term)).collect()
    }

    #[inline]
    fn read_entry(&self, term: Cell) -> Option<Entry> {
        if !term.is(Tag::List) {
            return Some(Entry::Saved(term.as_integer()? as usize));
        }
        let pair = &self.heap.cells[term.index()..][..2];
        Some(Entry::of_cells([pair[0], self.heap.deref(pair[1])]))
    }

    #[inline]
    fn entry_term(&mut self, entry: Entry) -> Cell {
        match entry.cells() {
            [number, Cell::NIL] => number,
            [number, variables] => self.heap.cons(number, variables),
        }
    }
}

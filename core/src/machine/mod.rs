//! The machine: its state, and everything that changes it while a program runs.
//!
//! | Area | Holds | Given back by |
//! |---|---|---|
//! | heap | terms | backtracking and the collector |
//! | stack | frames, and the arguments that choice points saved | leaving the clause |
//! | choices | choice points | backtracking and cuts |
//! | trail | what backtracking must undo | backtracking and the collector |
//!
//! A built-in never runs Prolog code. It may [`Machine::schedule`] a goal, which then runs as if the
//! built-in had called it last. The collector only runs between instructions, so a built-in may keep
//! cells in its local variables.

mod call;
mod choice;
mod code;
mod collect;
mod continuation;
pub(crate) mod determinism;
mod instruction;
mod interrupt;
pub(crate) mod limits;
mod memory;
mod numeric;
mod run;
mod select;
mod throw;
mod unify;

use rustc_hash::FxHashMap;

pub(crate) use code::{Address, Code, CodeStore, Ground, Liveness, SafePoint};
pub(crate) use continuation::Continuation;
pub(crate) use instruction::{
    Instruction, NO_KEY, Offset, Orders, Register, Slot, Transfer, Types, first_case,
};
pub(crate) use select::Purpose;
pub(crate) use throw::Abort;
pub(crate) use unify::Unifiable;

use crate::arithmetic::Evaluator;
use crate::builtins::{self, Bag, Flags, Native};
use crate::engine::Settings;
use crate::fd::Agenda;
use crate::host::Host;
use crate::load::Loader;
use crate::program::{ModuleSyntaxes, PredicateId, Program};
use crate::proof::Record;
use crate::runaway::Running;
use crate::search::Stores;
use crate::source::Sources;
use crate::stream::Streams;
use crate::tabling::Tables;
use crate::term::{Atom, Atoms, Cell, Heap, Stored};
use crate::trace::Tracer;
use choice::Choice;
use interrupt::Schedule;

pub(crate) const MAX_PREDICATE_ARITY: usize = 1024;
pub(crate) const REGISTERS: usize = 4096;
/// The most heap cells that compiled code may take between two checks. So many are always reserved.
pub(crate) const HEAP_MARGIN: usize = 1 << 14;
/// The words at the end of a frame that lead back to the caller: its frame and its continuation.
pub(crate) const FRAME_LINKS: usize = 2;
/// Shorter atoms cannot add up to much before the fuel runs out.
const LONG_ATOM: usize = 256;

/// Cells at the very bottom of the heap, which the collector neither moves nor frees.
#[derive(Clone, Copy)]
pub(crate) enum Root {
    /// What the engine wants to know of each answer.
    Query,
    /// What backtracking must undo of the record of the proof.
    ProofEntries,
    ProofLength,
    ProofContext,
    ProofTableMark,
    /// The limits on time and inferences that are in force.
    Limits,
    /// Where the continuation of a tabled call ends.
    Delimiter,
    /// What backtracking must undo of a trace.
    TracePaused,
    TracePosition,
    TraceAlternatives,
    TraceNames,
    TraceProof,
}

const ROOTS: usize = Root::TraceProof as usize + 1;

/// The fields that every instruction touches come first, to share cache lines and short offsets.
#[repr(C)]
pub(crate) struct Machine {
    /// Calls that may still be made before the limits are looked at.
    fuel: i64,
    /// When the heap is this long, in bytes, the next safe point interrupts.
    interrupt_at: u64,
    /// A variable below this byte offset is older than the newest choice point, so binding it is trailed.
    trail_below: u64,
    /// Backtracking leaves this much of the heap, where global variables have their values.
    frozen: usize,
    continuation: Address,
    /// The stack index just behind the current frame; 0 for none.
    frame: usize,
    /// The number of choice points at the time of the latest call.
    cut_level: usize,
    /// A cut to below this level must run a cleanup handler.
    cleanup_level: usize,
    /// The byte offset of the argument that the next `Unify` instruction reads.
    reading: u64,
    /// Two terms on their way to general unification.
    unifying: [Cell; 2],
    choices: Vec<Choice>,
    trail: Vec<Cell>,
    stack: Vec<Cell>,
    pub(crate) heap: Heap,
    pub(crate) registers: [Cell; REGISTERS],

    /// The instruction that is running, whenever control is outside the inner loop.
    counter: Address,
    marked_goal: throw::MarkedGoal,
    schedule: Schedule,
    budget: memory::Budget,
    cursors: Vec<select::Suspended>,
    /// The slow part of `call/N`, in Prolog.
    interpreter: PredicateId,
    determinism_check: PredicateId,
    unify_stack: Vec<(Cell, Cell)>,
    /// Under `occurs_check=error`, the variable and the term that a unification has just refused.
    pub(crate) refused_binding: Option<Stored>,
    /// False until the first attributed variable is made, so that most programs need not look for one.
    pub(crate) has_used_attributes: bool,
    pub(crate) natives: Vec<Native>,
    pub(crate) code: CodeStore,
    pub(crate) atoms: Atoms,
    pub(crate) program: Program,
    pub(crate) evaluator: Evaluator,
    /// Each value is a term of one argument, which is overwritten.
    pub(crate) globals: FxHashMap<Atom, Cell>,
    pub(crate) bags: Vec<Bag>,
    pub(crate) stores: Stores,
    pub(crate) tables: Tables,
    pub(crate) agenda: Agenda,
    pub(crate) flags: Flags,
    pub(crate) syntaxes: ModuleSyntaxes,
    /// Queries see the predicates and operators of the file that was loaded or entered last.
    pub(crate) query_module: Atom,
    pub(crate) streams: Streams,
    /// The unknown options that have had their warning.
    pub(crate) unknown_options: Vec<String>,
    pub(crate) sources: Sources,
    pub(crate) loader: Loader,
    pub(crate) record: Record,
    pub(crate) tracer: Option<Box<Tracer>>,
    /// What was running when memory or time last ran out.
    pub(crate) runaway: Running,
    pub(crate) settings: Settings,
    pub(crate) host: Box<dyn Host>,
}

impl Machine {
    pub(crate) fn new(mut host: Box<dyn Host>, settings: Settings) -> Box<Machine> {
        let mut atoms = Atoms::new();
        let mut machine = Box::new(Machine {
            fuel: 0,
            interrupt_at: 0,
            trail_below: 0,
            frozen: 0,
            continuation: Address::SUCCEEDED,
            frame: 0,
            cut_level: 0,
            cleanup_level: 0,
            reading: 0,
            unifying: [Cell::NIL; 2],
            choices: Vec::new(),
            trail: Vec::new(),
            stack: Vec::new(),
            heap: Heap::default(),
            registers: [Cell::NIL; REGISTERS],
            counter: Address::FAIL,
            marked_goal: throw::MarkedGoal::NONE,
            schedule: Schedule::new(),
            budget: memory::Budget::default(),
            cursors: Vec::new(),
            interpreter: PredicateId(0),
            determinism_check: PredicateId(0),
            unify_stack: Vec::new(),
            refused_binding: None,
            has_used_attributes: false,
            natives: Vec::new(),
            code: CodeStore::new(),
            program: Program::default(),
            evaluator: Evaluator::new(&mut atoms, settings.memory_limit, &mut *host),
            globals: FxHashMap::default(),
            bags: Vec::new(),
            stores: Stores::default(),
            tables: Tables::default(),
            agenda: Agenda::default(),
            flags: Flags::new(&settings),
            syntaxes: ModuleSyntaxes::new(settings.syntax_flags()),
            query_module: Atom::USER,
            streams: Streams::new(&mut atoms),
            unknown_options: Vec::new(),
            sources: Sources::default(),
            loader: Loader::default(),
            record: Record::default(),
            tracer: None,
            runaway: Vec::new(),
            atoms,
            settings,
            host,
        });
        builtins::install(&mut machine);
        machine.load_system();
        machine.interpreter = machine.system_predicate("$interpret", 3);
        machine.determinism_check = machine.system_predicate("$check_det", 3);
        machine.set_iso(machine.settings.iso);
        machine.atoms.make_permanent();
        machine.reset();
        machine
    }

    /// Forgets the run so far, with its heap and global variables.
    pub(crate) fn reset(&mut self) {
        self.heap.cells.clear();
        self.heap.cells.resize(ROOTS, Cell::NIL);
        self.trail.clear();
        self.choices.clear();
        self.cursors.clear();
        self.globals.clear();
        self.bags.clear();
        (self.tracer, self.refused_binding) = (None, None);
        self.stores = Stores::default();
        self.tables = Tables::default();
        (self.continuation, self.frame, self.cleanup_level) = (Address::SUCCEEDED, 0, 0);
        self.marked_goal = throw::MarkedGoal::NONE;
        self.freeze_heap();
        self.budget = memory::Budget::default();
        self.restart_schedule();
    }

    /// Prepares to run a predicate of the engine's Prolog code, after a [`Machine::reset`].
    pub(crate) fn begin(&mut self, name: &str, arguments: &[Cell]) {
        let predicate = self.system_predicate(name, arguments.len());
        self.push_choice(Address::EXHAUSTED, 0);
        self.registers[..arguments.len()].copy_from_slice(arguments);
        (self.counter, self.cut_level) = (self.entry(predicate), self.choices.len());
    }

    /// Whether backtracking could find anything but the end of the run.
    pub(crate) fn has_alternatives(&self) -> bool {
        self.choices.len() > 1
    }

    pub(crate) fn root(&self, root: Root) -> Cell {
        self.heap.deref(self.heap.cells[root as usize])
    }

    /// Backtracking undoes this.
    pub(crate) fn set_root(&mut self, root: Root, value: Cell) {
        self.assign(root as usize, value);
    }

    /// Puts a tuple at the front of a root's list, until backtracking.
    pub(crate) fn push_onto_root(&mut self, root: Root, parts: &[Cell]) {
        let item = self.heap.compound(Atom::TUPLE, parts);
        let list = self.heap.cons(item, self.root(root));
        self.set_root(root, list);
    }

    pub(crate) fn atom(&mut self, text: &str) -> Cell {
        if text.len() > LONG_ATOM {
            self.note_growth(text.len());
        }
        self.atoms.intern(text).into()
    }

    /// The name is the engine's, and never text from a program.
    pub(crate) fn term(&mut self, name: &str, arguments: &[Cell]) -> Cell {
        let name = self.atoms.intern_ours(name);
        self.heap.callable(name, arguments)
    }
}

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
//!
//! The machine names no subsystem. It carries their state as its type parameter, and reaches them
//! only through [`Hooks`].

mod active_calls;
mod bags;
mod call;
mod choice;
mod collect;
mod context;
mod continuation;
mod depth_limit;
mod determinism;
mod execution;
mod frames;
mod hooks;
mod interrupt;
mod inventory;
mod limits;
mod memory;
mod native;
mod numeric;
mod ports;
mod predicates;
mod roots;
mod run;
mod select;
mod shift;
mod stepping;
mod throw;
mod unify;

use rustc_hash::FxHashMap;

pub(crate) use active_calls::ActiveCall;
pub(crate) use continuation::Continuation;
pub(crate) use execution::{Areas, Execution};
pub(crate) use hooks::{Census, Hooks};
pub(crate) use limits::Limit;
pub(crate) use native::{Run, Truth};
pub(crate) use roots::RootId;
pub(crate) use select::Purpose;
pub(crate) use stepping::OpenChoice;
pub(crate) use throw::{Abort, RunningGoals};
pub(crate) use unify::{OccursCheck, Unifiable};

use crate::arithmetic::Evaluator;
use crate::bytecode::{Address, CodeStore, REGISTERS};
use crate::host::Host;
use crate::program::{Module, PredicateId, Program};
use crate::settings::Settings;
use crate::source::Sources;
use crate::term::{Atom, Atoms, Cell, Heap, Stored};
use bags::Bag;
use choice::Choice;
use interrupt::Schedule;
use native::Native;

/// Shorter atoms cannot add up to much before the fuel runs out.
const LONG_ATOM: usize = 256;

/// The fields that every instruction touches come first, to share cache lines and short offsets.
#[repr(C)]
pub(crate) struct Machine<S> {
    /// The number of calls that may still be made before the limits are checked.
    fuel: i64,
    /// When the heap is this long, in bytes, the next safe point interrupts.
    interrupt_at: u64,
    /// A variable below this byte offset is older than the newest choice point, so binding it is trailed.
    trail_below: u64,
    /// When the trail has this many entries, its margin may be used up. The inner loop keeps this.
    trail_limit: usize,
    /// The inner loop ends its chain of calls after this many more returns and failures.
    hops: u32,
    continuation: Address,
    /// Backtracking never frees the heap below this byte offset. Global variables have their values there.
    frozen: u64,
    /// The stack index just after the current frame; 0 for none.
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
    routines: run::Routines<S>,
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
    /// Whether any attributed variable has been made. Most programs are spared looking for one.
    pub(crate) has_used_attributes: bool,
    pub(crate) occurs_check: OccursCheck,
    /// Whether compiled code consults `occurs_check` as it runs. Most programs are spared that
    /// test.
    pub(crate) code_checks_occurs: bool,
    natives: Vec<Native<S>>,
    code: CodeStore,
    resume_points: frames::ResumePoints,
    pub(crate) atoms: Atoms,
    pub(crate) program: Program,
    pub(crate) evaluator: Evaluator,
    /// The global variables. Each value is a term of one argument, which is overwritten.
    pub(crate) globals: FxHashMap<Atom, Cell>,
    bags: Vec<Bag>,
    pub(crate) sources: Sources,
    /// What was running when memory or time last ran out.
    pub(crate) running_at_exhaustion: RunningGoals,
    pub(crate) collections: collect::Totals,
    pub(crate) settings: Settings,
    pub(crate) host: Box<dyn Host>,
    pub(crate) subsystems: S,
}

impl<S: Hooks> Machine<S> {
    /// Makes a machine. `load_system` must define the built-ins and load the engine's own Prolog
    /// code.
    pub(crate) fn new(
        mut host: Box<dyn Host>,
        settings: Settings,
        mut atoms: Atoms,
        subsystems: S,
        load_system: impl FnOnce(&mut Self),
    ) -> Box<Self> {
        let mut machine = Box::new(Machine {
            fuel: 0,
            interrupt_at: 0,
            trail_below: 0,
            trail_limit: 0,
            hops: 0,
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
            routines: run::routines(),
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
            occurs_check: match settings.occurs_check {
                true => OccursCheck::Fail,
                false => OccursCheck::Off,
            },
            code_checks_occurs: settings.occurs_check,
            natives: Vec::new(),
            code: CodeStore::new(),
            resume_points: frames::ResumePoints::default(),
            program: Program::default(),
            evaluator: Evaluator::new(&mut atoms, settings.memory_limit, &mut *host),
            globals: FxHashMap::default(),
            bags: Vec::new(),
            sources: Sources::default(),
            running_at_exhaustion: Vec::new(),
            collections: collect::Totals::default(),
            atoms,
            settings,
            host,
            subsystems,
        });
        let system = Module {
            is_library: true,
            ..Module::default()
        };
        let modules = [(Atom::USER, Module::default()), (Atom::SYSTEM, system)];
        machine.program.modules.extend(modules);
        load_system(&mut machine);
        machine.interpreter = machine.system_predicate("$interpret", 3);
        machine.determinism_check = machine.system_predicate("$check_det", 3);
        machine.atoms.make_permanent();
        machine.reset();
        machine
    }

    /// Prepares to run a predicate of the engine's Prolog code, after a [`Machine::reset`].
    pub(crate) fn begin(&mut self, name: &str, arguments: &[Cell]) {
        let predicate = self.system_predicate(name, arguments.len());
        self.push_choice(Address::EXHAUSTED, 0);
        self.registers[..arguments.len()].copy_from_slice(arguments);
        (self.counter, self.cut_level) = (self.entry(predicate), self.choices.len());
    }

    /// The address at which the machine goes on.
    pub(crate) fn counter(&self) -> Address {
        self.counter
    }

    /// Whether backtracking could find anything but the end of the run.
    pub(crate) fn has_alternatives(&self) -> bool {
        self.choices.len() > 1
    }

    pub(crate) fn atom(&mut self, text: &str) -> Cell {
        if text.len() > LONG_ATOM {
            self.note_growth(text.len());
        }
        self.atoms.intern(text).into()
    }

    /// Builds a term. Its name is the engine's, and never text from a program.
    pub(crate) fn term(&mut self, name: &str, arguments: &[Cell]) -> Cell {
        let name = self.atoms.intern_system(name);
        self.heap.callable(name, arguments)
    }
}

//! Engines: goals with stacks of their own, which give their answers one at a time. The predicates
//! that programs call are in `library/engines.pl`.
//!
//! One execution is in the machine at a time, and terms cross as copies. Programs know an engine by
//! an atom, and it is freed when that atom is swept.

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::builtins::builtins;
use crate::bytecode::Address;
use crate::exception::{Outcome, existence_error, mismatch, permission_error};
use crate::machine::{Areas, Execution};
use crate::stream::StreamId;
use crate::subsystems::Machine;
use crate::term::{Atom, AtomMarks, Attributes, Cell, Stored};

/// What an engine costs beside its goal or its execution.
const ENGINE_BYTES: usize = 256;
/// The most roomy areas that are kept for the engines that run next.
const MAX_SPARE_AREAS: usize = 16;

builtins! {
    "$engine_new(?Engine, +Goal)" => new;
    "$engines(-Engines)" => |m, [list]| {
        let names: Vec<Cell> = m.subsystems.engines.table.all.keys().map(|&name| name.into()).collect();
        Ok(m.unify_list(list, names))
    };
    "$is_engine(@Term)"
        => |m, [term]| Ok(term.as_atom().is_some_and(|name| m.subsystems.engines.table.all.contains_key(&name)));
    "$engine_is_suspended(+Engine)"
        => |m, [engine]| Ok(matches!(m.subsystems.engines.table.all[&name_of(m, engine)?].state, State::Suspended(_)));
    "$engine_remove(+Engine)" => |m, [engine]| {
        let name = idle_name_of(m, engine, "destroy")?;
        m.subsystems.engines.table.remove(name);
        Ok(true)
    };
    "$engine_self(-Engine)" => |m, [engine]| Ok(m.subsystems.engines.running().is_some_and(|it| m.unify(engine, it.into())));
    "$engine_post(+Engine, +Term)" => post;
    "$engine_fetch(-Term)" => fetch;
    control "$engine_resume(+Engine, +Request, -Reply)" => resume;
    control "$engine_suspend(+Reply, -Request)" => suspend;
    control "$engine_finish(+Reply)" => |m, [reply]| {
        let reply = m.heap.store(&[reply], Attributes::Keep);
        let awaited = m.end_engine();
        awaited.map_or(Ok(Address::FAIL), |awaited| deliver(m, &reply, awaited))
    };
    "$inherit_limits" => |m, []| { m.inherit_limits(); Ok(true) };
    "$abandon_choices" => |m, []| { m.abandon_choices(); Ok(true) };
}

#[derive(Default)]
pub(crate) struct Engines {
    pub(crate) table: EngineTable,
    /// Those that wait for the running engines, the query first.
    callers: Vec<Caller>,
    caller_bytes: usize,
    spare: Vec<Areas>,
}

/// A clone shares each engine until that runs, so the checkpoint is cheap to take.
#[derive(Clone, Default)]
pub(crate) struct EngineTable {
    all: IndexMap<Atom, Engine, FxBuildHasher>,
    /// The number of engines ever made. No name is used twice.
    made: usize,
    changes: usize,
    bytes: usize,
}

#[derive(Clone)]
struct Engine {
    state: State,
    posted: Option<Rc<Stored>>,
    /// Whether the program has chosen the name, and so can spell it again at any time.
    has_alias: bool,
}

#[derive(Clone)]
enum State {
    New(Rc<Stored>),
    Suspended(Rc<Waiting>),
    Running,
    Finished,
}

/// An execution that waits for a term from another.
#[derive(Clone)]
struct Waiting {
    execution: Execution,
    /// The variable that the term is unified with.
    awaited: Cell,
    current_streams: [StreamId; 2],
}

struct Caller {
    waiting: Waiting,
    callee: Atom,
    /// The work that was open when the callee was resumed. See [`open_work`].
    open_work: [usize; 3],
}

impl Engine {
    fn bytes(&self) -> usize {
        let stored = |term: &Rc<Stored>| size_of_val(term.cells());
        let state = match &self.state {
            State::New(goal) => stored(goal),
            State::Suspended(waiting) => waiting.execution.bytes(),
            State::Running | State::Finished => 0,
        };
        ENGINE_BYTES + state + self.posted.as_ref().map_or(0, stored)
    }

    fn mark_atoms(&self, marks: &mut AtomMarks) {
        self.posted.iter().for_each(|it| marks.cells(it.cells()));
        match &self.state {
            State::New(goal) => marks.cells(goal.cells()),
            State::Suspended(waiting) => waiting.execution.mark_atoms(marks),
            State::Running | State::Finished => {}
        }
    }
}

impl EngineTable {
    /// Whether none of these engines can have changed in `later`.
    pub(crate) fn is_kept_in(&self, later: &EngineTable) -> bool {
        self.all.is_empty() || self.changes == later.changes
    }

    pub(crate) fn mark_all(&self, marks: &mut AtomMarks) {
        for (&name, engine) in &self.all {
            marks.atom(name);
            engine.mark_atoms(marks);
        }
    }

    pub(crate) fn add_executions<'e>(&'e self, executions: &mut Vec<&'e Execution>) {
        for engine in self.all.values() {
            if let State::Suspended(waiting) = &engine.state {
                executions.push(&waiting.execution);
            }
        }
    }

    fn change<T>(&mut self, name: Atom, change: impl FnOnce(&mut Engine) -> T) -> T {
        let engine = &mut self.all[&name];
        self.bytes -= engine.bytes();
        let result = change(engine);
        self.bytes += engine.bytes();
        self.changes += 1;
        result
    }

    fn set_state(&mut self, name: Atom, state: State) -> State {
        self.change(name, |engine| std::mem::replace(&mut engine.state, state))
    }

    fn remove(&mut self, name: Atom) {
        self.bytes -= self.all.swap_remove(&name).map_or(0, |it| it.bytes());
        self.changes += 1;
    }
}

impl Engines {
    /// Forgets the callers of a run that was given up. The checkpoint restores the table.
    pub(crate) fn reset(&mut self) {
        for caller in self.callers.drain(..) {
            self.table.set_state(caller.callee, State::Finished);
        }
        (self.caller_bytes, self.spare) = (0, Vec::new());
    }

    pub(crate) fn running(&self) -> Option<Atom> {
        Some(self.callers.last()?.callee)
    }

    /// The number of incomplete tables that were begun outside the running engine.
    pub(crate) fn outer_tables(&self) -> usize {
        self.callers.last().map_or(0, |caller| caller.open_work[0])
    }

    pub(crate) fn bytes(&self) -> usize {
        self.table.bytes + self.caller_bytes
    }

    pub(crate) fn executions(&self) -> Vec<&Execution> {
        let mut all = Vec::from_iter(self.callers.iter().map(|it| &it.waiting.execution));
        self.table.add_executions(&mut all);
        all
    }

    /// Marks the atoms in the engines that can still be reached. All other atoms must have their marks.
    pub(crate) fn mark_atoms(&self, marks: &mut AtomMarks) {
        for caller in &self.callers {
            marks.atom(caller.callee);
            caller.waiting.execution.mark_atoms(marks);
        }
        // An engine is mostly held by a newer one, so this order takes few passes.
        let mut unreached = Vec::from_iter(self.table.all.iter().rev());
        loop {
            let count = unreached.len();
            unreached.retain(|&(&name, engine)| {
                let is_reached = engine.has_alias || marks.has(name);
                if is_reached {
                    marks.atom(name);
                    engine.mark_atoms(marks);
                }
                !is_reached
            });
            if unreached.len() == count {
                return;
            }
        }
    }

    pub(crate) fn sweep(&mut self, marks: &AtomMarks) {
        self.table.all.retain(|&name, _| marks.has(name));
        self.table.bytes = self.table.all.values().map(Engine::bytes).sum();
    }

    fn keep_spare(&mut self, areas: Option<Areas>) {
        if self.spare.len() < MAX_SPARE_AREAS {
            self.spare.extend(areas);
        }
    }
}

impl Machine {
    /// Ends the running engine, if there is one, and gives the variable that its caller waits on.
    pub(crate) fn end_engine(&mut self) -> Option<Cell> {
        let (name, mut own, awaited) = self.return_to_caller(Cell::NIL)?;
        self.subsystems.engines.keep_spare(own.execution.pack());
        (self.subsystems.engines.table).set_state(name, State::Finished);
        Some(awaited)
    }

    /// Puts the running engine aside to wait on `awaited`. Gives it with its name, and the variable
    /// that its caller waits on.
    fn return_to_caller(&mut self, awaited: Cell) -> Option<(Atom, Waiting, Cell)> {
        let mut caller = self.subsystems.engines.callers.pop()?;
        self.subsystems.engines.caller_bytes -= caller.waiting.execution.bytes();
        let awaited = self.switch_to(&mut caller.waiting, awaited);
        Some((caller.callee, caller.waiting, awaited))
    }

    /// Exchanges the running execution, which is to wait on `awaited`, for one that has been waiting.
    fn switch_to(&mut self, other: &mut Waiting, awaited: Cell) -> Cell {
        self.swap_execution(&mut other.execution);
        let streams = &mut self.subsystems.streams;
        let own = [streams.input, streams.output];
        let [input, output] = std::mem::replace(&mut other.current_streams, own);
        let if_open = |id, otherwise| match streams.open.contains_key(&id) {
            true => id,
            false => otherwise,
        };
        (streams.input, streams.output) = (
            if_open(input, StreamId::USER_INPUT),
            if_open(output, StreamId::USER_OUTPUT),
        );
        std::mem::replace(&mut other.awaited, awaited)
    }
}

/// The numbers of incomplete tables, loading files and open transactions. All engines share these
/// stacks, so each must leave them as it found them.
fn open_work(m: &Machine) -> [usize; 3] {
    [
        m.subsystems.tables.incomplete_count(),
        m.subsystems.loader.depth(),
        m.program.transaction_depth(),
    ]
}

fn name_of(m: &Machine, engine: Cell) -> Outcome<Atom> {
    match engine.as_atom() {
        Some(name) if m.subsystems.engines.table.all.contains_key(&name) => Ok(name),
        Some(_) => Err(existence_error("engine", engine)),
        None => Err(mismatch("engine", engine)),
    }
}

fn idle_name_of(m: &Machine, engine: Cell, action: &'static str) -> Outcome<Atom> {
    let name = name_of(m, engine)?;
    match m.subsystems.engines.table.all[&name].state {
        State::Running => Err(permission_error(action, "engine", engine).because("it is running")),
        _ => Ok(name),
    }
}

/// Makes an engine for a goal. An `engine` that is an atom is its alias.
fn new(m: &mut Machine, [engine, goal]: [Cell; 2]) -> Outcome {
    let table = &mut m.subsystems.engines.table;
    table.made += 1;
    let alias = engine.as_atom();
    let name = alias.unwrap_or_else(|| m.atoms.intern(&format!("<engine>({})", table.made)));
    if table.all.contains_key(&name) {
        return Err(
            permission_error("create", "engine", Cell::from(name)).because("the name is taken")
        );
    }
    let made = Engine {
        state: State::New(Rc::new(m.heap.store(&[goal], Attributes::Keep))),
        posted: None,
        has_alias: alias.is_some(),
    };
    let bytes = made.bytes();
    table.bytes += bytes;
    table.all.insert(name, made);
    m.note_growth(bytes);
    Ok(m.unify(engine, name.into()))
}

fn post(m: &mut Machine, [engine, term]: [Cell; 2]) -> Outcome {
    let name = name_of(m, engine)?;
    if m.subsystems.engines.table.all[&name].posted.is_some() {
        return Err(permission_error("post_to", "engine", engine)
            .because("it has not fetched the term that was posted before"));
    }
    let term = Rc::new(m.heap.store(&[term], Attributes::Keep));
    m.note_growth(size_of_val(term.cells()));
    (m.subsystems.engines.table).change(name, |engine| engine.posted = Some(term));
    Ok(true)
}

fn fetch(m: &mut Machine, [term]: [Cell; 1]) -> Outcome {
    let engines = &mut m.subsystems.engines;
    let take = |name| engines.table.change(name, |engine| engine.posted.take());
    let posted = engines.callers.last().map(|it| it.callee).and_then(take);
    let posted = posted.map(|posted| m.heap.restore(&posted));
    Ok(posted.is_some_and(|posted| m.unify(term, posted)))
}

/// Runs an engine until it replies. A suspended one gets the `request`, which is an atom.
fn resume(m: &mut Machine, [engine, request, reply]: [Cell; 3]) -> Outcome<Address> {
    let callee = idle_name_of(m, engine, "resume")?;
    if matches!(
        m.subsystems.engines.table.all[&callee].state,
        State::Finished
    ) {
        return Err(existence_error("engine", engine).because("its goal has ended"));
    }
    let (mut waiting, goal) = match m.subsystems.engines.table.set_state(callee, State::Running) {
        State::Suspended(waiting) => (Rc::unwrap_or_clone(waiting), None),
        State::New(goal) => {
            let waiting = Waiting {
                execution: Machine::empty_execution(),
                awaited: Cell::NIL,
                current_streams: [StreamId::USER_INPUT, StreamId::USER_OUTPUT],
            };
            (waiting, Some(goal))
        }
        State::Running | State::Finished => unreachable!("these were refused above"),
    };
    waiting.execution.unpack(&mut m.subsystems.engines.spare);
    let (limits, open_work) = (m.stored_limits(), open_work(m));
    let awaited = m.switch_to(&mut waiting, reply);
    m.set_outer_limits(limits);
    m.subsystems.engines.caller_bytes += waiting.execution.bytes();
    m.subsystems.engines.callers.push(Caller {
        waiting,
        callee,
        open_work,
    });
    let Some(goal) = goal else {
        m.unify(awaited, request);
        return m.proceed();
    };
    let goal = m.heap.restore(&goal);
    let goals = m.heap.list([goal]);
    m.begin("$call_each", &[goals]);
    Ok(m.counter())
}

fn suspend(m: &mut Machine, [reply, request]: [Cell; 2]) -> Outcome<Address> {
    let answer = m.heap.arguments(reply)[0];
    let refused = |reason| permission_error("yield", "answer", answer).because(reason);
    let is_balanced = |caller: &Caller| caller.open_work == open_work(m);
    if !m.subsystems.engines.callers.last().is_none_or(is_balanced) {
        return Err(refused(
            "an engine cannot yield while it fills a table, loads a file or is in a transaction",
        ));
    }
    let stored = m.heap.store(&[reply], Attributes::Keep);
    let (name, mut own, awaited) =
        (m.return_to_caller(request)).ok_or_else(|| refused("no engine is running"))?;
    m.subsystems.engines.keep_spare(own.execution.pack());
    (m.subsystems.engines.table).set_state(name, State::Suspended(Rc::new(own)));
    deliver(m, &stored, awaited)
}

fn deliver(m: &mut Machine, reply: &Stored, awaited: Cell) -> Outcome<Address> {
    let reply = m.heap.restore(reply);
    match m.unify(awaited, reply) {
        true => m.proceed(),
        false => Ok(Address::FAIL),
    }
}

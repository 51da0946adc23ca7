//! Interrupting compiled code: to wake the goals of attributed variables, run the goals that a
//! built-in has scheduled, collect garbage, and enforce the limits.
//!
//! An interrupt looks like a call. The live registers go into a frame whose continuation puts them
//! back, so whatever runs in between may leave choice points, throw or be interrupted in turn.

use smallvec::SmallVec;

use super::{Hooks, Machine};
use crate::bytecode::{Address, FRAME_LINKS, HEAP_MARGIN, Register};
use crate::exception::{Cause, Outcome};
use crate::program::PredicateId;
use crate::term::{Atom, Cell, Tag};

/// The number of calls between two checks of the clock and the memory. Each call uses one unit of
/// fuel.
const FUEL: i64 = 1 << 12;
/// The least that the heap grows between collections, in cells. It is small enough to stay in the
/// cache.
const MIN_HEAP_GROWTH: usize = 1 << 17;
/// The same for an engine, whose garbage lies there while it is suspended.
const MIN_ENGINE_HEAP_GROWTH: usize = 1 << 11;
/// The collector's stress test collects at every allocation while no more cells than this are in use.
const SMALL_HEAP: usize = 512;
/// The least that the atom table grows between sweeps, in bytes.
const MIN_ATOM_GROWTH: usize = 4 << 20;
/// The least that the compiled code grows before unused code is freed, in blocks.
const MIN_CODE_GROWTH: usize = 1 << 10;

/// What is waiting to be done, and when the next collections fall due.
pub(super) struct Schedule {
    /// The trail index from which bound attributed variables have yet to be woken, or `usize::MAX`
    /// if there are none.
    pub(super) woken_from: usize,
    /// The goals that built-ins have scheduled.
    goals: Vec<Cell>,
    /// All the fuel that has been given out. Less the fuel that is left, it is the number of
    /// inferences.
    fuel_given: i64,
    pace: Pace,
    sweep_at_atom_bytes: usize,
    reclaim_at_blocks: usize,
}

/// When the heap of one execution is to be collected.
#[derive(Clone, Copy)]
pub(super) struct Pace {
    min_growth: usize,
    collect_at_heap: usize,
    collect_at_trail: usize,
}

impl Pace {
    fn new(min_growth: usize) -> Pace {
        Pace {
            min_growth,
            collect_at_heap: min_growth + HEAP_MARGIN,
            collect_at_trail: min_growth,
        }
    }

    pub(super) fn for_engine() -> Pace {
        Pace::new(MIN_ENGINE_HEAP_GROWTH)
    }
}

impl Schedule {
    pub(super) fn new() -> Self {
        Schedule {
            woken_from: usize::MAX,
            goals: Vec::new(),
            fuel_given: 0,
            pace: Pace::new(MIN_HEAP_GROWTH),
            sweep_at_atom_bytes: MIN_ATOM_GROWTH,
            reclaim_at_blocks: MIN_CODE_GROWTH,
        }
    }
}

impl<S: Hooks> Machine<S> {
    pub(crate) fn inferences(&self) -> u64 {
        (self.schedule.fuel_given - self.fuel) as u64
    }

    /// Schedules a predicate of the engine's Prolog code to run as soon as the current built-in has
    /// succeeded. Always gives true, for the built-in to return.
    pub(crate) fn schedule(&mut self, name: &str, arguments: &[Cell]) -> bool {
        let goal = self.term(name, arguments);
        self.schedule.goals.push(goal);
        self.interrupt_at = 0;
        true
    }

    /// Counts a built-in's work towards the limits, as if it were this many calls.
    #[inline]
    pub(crate) fn count_inferences(&mut self, count: usize) {
        self.fuel -= count as i64;
    }

    /// Makes the next call check the limits. A built-in asks for that when it takes time without
    /// making inferences.
    pub(crate) fn request_limit_check(&mut self) {
        self.schedule.fuel_given -= std::mem::take(&mut self.fuel);
    }

    /// Has the heap collected at the next safe point.
    pub(crate) fn request_heap_collection(&mut self) {
        (self.schedule.pace.collect_at_heap, self.interrupt_at) = (0, 0);
    }

    /// Has the atoms swept too, which takes a walk over the whole program.
    pub(crate) fn request_collection(&mut self) {
        self.request_heap_collection();
        self.schedule.sweep_at_atom_bytes = 0;
    }

    #[cold]
    pub(super) fn note_attributed_binding(&mut self, variable: Cell) {
        self.wake_from_here();
        self.trail.push(variable);
    }

    /// Notes that the next entry of the trail is an attributed variable that has been bound.
    #[inline(always)]
    pub(super) fn wake_from_here(&mut self) {
        if self.trail.len() < self.schedule.woken_from {
            self.schedule.woken_from = self.trail.len();
        }
        self.interrupt_at = 0;
    }

    pub(super) fn forget_pending_goals(&mut self) {
        self.schedule.woken_from = usize::MAX;
        self.schedule.goals.clear();
    }

    pub(super) fn restart_schedule(&mut self) {
        self.forget_pending_goals();
        self.schedule.pace.min_growth = MIN_HEAP_GROWTH;
        self.plan_collection();
    }

    /// Takes over the pace of the execution that has just been swapped in.
    pub(super) fn swap_pace(&mut self, other: &mut Pace) {
        self.forget_pending_goals();
        std::mem::swap(&mut self.schedule.pace, other);
        let end = self.schedule.pace.collect_at_heap;
        (self.heap.cells).reserve_exact(end.saturating_sub(self.heap.len()));
        self.interrupt_at = Cell::variable(end.saturating_sub(HEAP_MARGIN)).0;
    }

    /// Whether an interrupt is due. The cell of a variable is its byte offset, so this compares the
    /// length of the heap in bytes. Setting `interrupt_at` to 0 forces an interrupt.
    #[inline]
    pub(super) fn must_interrupt(&self) -> bool {
        Cell::variable(self.heap.len()).0 >= self.interrupt_at
    }

    /// Goes on to the next instruction, after any goals that this one has scheduled.
    #[inline]
    pub(super) fn step(&mut self) -> Outcome<Address> {
        let next = self.counter.offset(1);
        if self.has_scheduled_goals() {
            self.interrupt_instruction(next)
        } else {
            Ok(next)
        }
    }

    #[inline(always)]
    pub(super) fn has_scheduled_goals(&self) -> bool {
        !self.schedule.goals.is_empty()
    }

    #[cold]
    pub(super) fn interrupt_and_repeat(&mut self) -> Outcome<Address> {
        self.interrupt_instruction(self.counter)
    }

    fn interrupt_instruction(&mut self, resume_at: Address) -> Outcome<Address> {
        let live = self.code.liveness(self.counter.safe_point());
        // The collector looks up the live slots of a frame at the instruction before its
        // continuation.
        if live.slots.is_some() {
            self.continuation = self.counter.offset(1);
        }
        let registers = SmallVec::<[Register; 16]>::from_slice(&live.registers);
        self.interrupt(&registers, resume_at)
    }

    #[cold]
    pub(super) fn interrupt_call(&mut self, predicate: PredicateId) -> Outcome<Address> {
        // A limit that struck here would lose the cleanup of a setup that has been done. The next call checks it.
        if self.program[predicate].functor.name() == Atom::CLEANUP_POINT && self.fuel < 0 {
            self.request_limit_check();
        }
        self.interrupt_with_arguments(
            self.program[predicate].functor.arity() as Register,
            self.entry(predicate),
        )
    }

    #[cold]
    pub(super) fn interrupt_with_arguments(
        &mut self,
        arity: Register,
        resume_at: Address,
    ) -> Outcome<Address> {
        self.interrupt(&(0..arity).collect::<SmallVec<[Register; 16]>>(), resume_at)
    }

    /// Saves the live registers in a frame that [`Machine::resume`] takes apart, and handles the
    /// interrupt.
    fn interrupt(&mut self, live: &[Register], resume_at: Address) -> Outcome<Address> {
        // The newest choice point may have yet to save its registers. A dead one may hold a stale
        // pointer, which the collector must not find there.
        let unsaved = self.choices.last().map_or(0, |choice| choice.unsaved) as Register;
        for dead in (0..unsaved).filter(|register| !live.contains(register)) {
            self.registers[dead as usize] = Cell::NIL;
        }
        self.save_registers();
        // A woken goal may change the context module before the interrupted clause has read it.
        let context = Some(self.context_module()).filter(|&it| it != Cell::NIL);
        let pairs = live.len() + usize::from(context.is_some());
        let saved = self
            .heap
            .begin_compound(Cell::functor(Atom::TUPLE, 2 * pairs));
        if let Some(context) = context {
            self.heap.cells.extend([Atom::CONTEXT.into(), context]);
        }
        for &register in live {
            self.heap.cells.extend([
                Cell::count(register.into()),
                self.registers[register as usize],
            ]);
        }
        self.push_frame(&[saved, Cell::cut_level(self.cut_level), resume_at.to_cell()]);
        self.continuation = Address::RESUME;
        self.handle_interrupt()
    }

    #[inline(never)]
    pub(super) fn resume(&mut self) -> Address {
        let slot = |number: usize| self.stack[self.frame - FRAME_LINKS - 1 - number];
        let (saved, cut_level, resume_at) = (slot(0), slot(1), slot(2));
        for at in self.heap.argument_range(saved).step_by(2) {
            let value = self.heap.cells[at + 1];
            match self.heap.cells[at].as_integer() {
                Some(register) => self.registers[register as usize] = value,
                None => self.set_context_module(value),
            }
        }
        self.cut_level = cut_level.level();
        self.pop_frame();
        Address::from_cell(resume_at)
    }

    /// Runs the pending goals, collections and limit checks, and then returns to the continuation.
    /// No register is live.
    #[cold]
    pub(super) fn handle_interrupt(&mut self) -> Outcome<Address> {
        let mut goals = self.woken_goals();
        if self.fuel <= 0 {
            goals.extend(S::due_goal(self));
        }
        for goal in self.schedule.goals.drain(..) {
            goals.push(goal);
        }
        self.registers[0] = match goals[..] {
            [] => Cell::NIL,
            [goal] => goal,
            _ => {
                let goals = self.heap.list(goals);
                self.term("$call_each", &[goals])
            }
        };
        self.collect_and_check_limits()?;
        if self.registers[0] == Cell::NIL {
            Ok(self.continuation)
        } else {
            self.call_goal(Atom::SYSTEM, 0)
        }
    }

    /// A `$wake` goal for each attributed variable that has been bound since the last interrupt,
    /// oldest first.
    fn woken_goals(&mut self) -> SmallVec<[Cell; 8]> {
        let first = std::mem::replace(&mut self.schedule.woken_from, usize::MAX);
        let mut goals = SmallVec::new();
        let mut at = self.trail.len();
        while at > first {
            let entry = self.trail[at - 1];
            // An assignment takes two words of the trail: the old value, and then a header.
            at -= 1 + usize::from(entry.is(Tag::Header));
            if entry.is(Tag::Attributed) {
                goals.push(
                    self.heap
                        .compound(Atom::WAKE, &[self.heap.cells[entry.index() + 1], entry]),
                );
            }
        }
        goals.reverse();
        goals
    }

    /// Collects garbage and checks the limits, as far as each is due. Only the first register is live.
    fn collect_and_check_limits(&mut self) -> Outcome<()> {
        let (out_of_fuel, is_overdrawn) = (self.fuel <= 0, self.fuel < 0);
        if out_of_fuel {
            self.refuel();
            self.take_census_if_due();
            S::poll(self)?;
        }
        let atoms_are_due = self.atoms.bytes() >= self.schedule.sweep_at_atom_bytes;
        let collection_is_due = atoms_are_due
            || self.heap.len() + HEAP_MARGIN >= self.schedule.pace.collect_at_heap
            || self.trail.len() >= self.schedule.pace.collect_at_trail
            || cfg!(feature = "stress-collector")
            || out_of_fuel && self.memory_in_use() > self.memory_allowed();
        if collection_is_due {
            let (cells, start) = (self.heap.len(), self.evaluator.uptime());
            self.collect_garbage();
            self.collections.count += 1;
            self.collections.freed_bytes +=
                cells.saturating_sub(self.heap.len()) * size_of::<Cell>();
            self.collections.time += self.evaluator.uptime().saturating_sub(start);
            if atoms_are_due || self.is_nearly_full() {
                self.sweep_atoms();
                self.schedule.sweep_at_atom_bytes =
                    self.atoms.bytes() + MIN_ATOM_GROWTH.max(self.memory_in_use() / 2);
            }
            self.enforce_memory_limit()?;
            self.plan_collection();
        }
        if self.code.len() >= self.schedule.reclaim_at_blocks {
            self.reclaim_code();
            self.schedule.reclaim_at_blocks =
                2 * self.code.len() + MIN_CODE_GROWTH + self.stack_top() / 256;
        }
        self.interrupt_at = Cell::variable(self.schedule.pace.collect_at_heap - HEAP_MARGIN).0;
        match (out_of_fuel || collection_is_due)
            .then(|| self.host.interruption())
            .flatten()
        {
            Some(interruption) => Err(Cause::Interrupted(interruption).into()),
            None if is_overdrawn => self.check_call_limits(),
            // A goal's limits wait for the next call, so that where they strike does not depend on the collector.
            None if out_of_fuel => {
                self.request_limit_check();
                Ok(())
            }
            None => Ok(()),
        }
    }

    /// Refills the fuel, but not beyond the nearest limit on inferences.
    pub(super) fn refuel(&mut self) {
        let fuel = self.inferences_left().clamp(1, FUEL);
        self.schedule.fuel_given += fuel - self.fuel;
        self.fuel = fuel;
    }

    /// Lets the heap grow in proportion to what the next collection will have to look at.
    fn plan_collection(&mut self) {
        let traced = self.heap.len() + self.stack_top() + self.trail.len() + 4 * self.choices.len();
        let spare = self.memory_allowed().saturating_sub(self.memory_in_use()) / size_of::<Cell>();
        let growth = if cfg!(feature = "stress-collector") {
            traced.saturating_sub(SMALL_HEAP) / 8
        } else {
            (3 * traced).max(self.schedule.pace.min_growth).min(spare)
        };
        let end = self.heap.len() + growth + 1 + HEAP_MARGIN;
        self.heap.cells.shrink_to(2 * end);
        self.heap.cells.reserve_exact(end - self.heap.len());
        self.schedule.pace.collect_at_heap = end;
        self.schedule.pace.collect_at_trail = self.trail.len() + growth;
        self.interrupt_at = Cell::variable(end - HEAP_MARGIN).0;
    }
}

//! The three jobs that must account for all of the machine's state: resetting it, measuring it, and
//! finding the atoms that it holds.
//!
//! Each names every field, so that a new field does not compile until all three have decided on it.

use super::choice::Choice;
use super::{Hooks, Machine, bags, memory, select, throw};
use crate::bytecode::Address;
use crate::term::Cell;

/// What an entry of a hash table costs, with its share of the empty ones.
const ENTRY_BYTES: usize = 48;

impl<S: Hooks> Machine<S> {
    /// Forgets the run so far, with its heap and global variables.
    pub(crate) fn reset(&mut self) {
        let Machine {
            continuation,
            frame,
            cleanup_level,
            choices,
            trail,
            heap,
            marked_goal,
            budget,
            cursors,
            refused_binding,
            globals,
            bags,
            subsystems,
            program,
            // `freeze_heap` and `restart_schedule` reset these fields below.
            interrupt_at: _,
            trail_below: _,
            trail_limit: _,
            hops: _,
            frozen: _,
            schedule: _,
            // A run writes these before it reads them.
            cut_level: _,
            reading: _,
            unifying: _,
            stack: _,
            registers: _,
            counter: _,
            unify_stack: _,
            running_at_exhaustion: _,
            collections: _,
            // These outlast a run.
            fuel: _,
            interpreter: _,
            determinism_check: _,
            has_used_attributes: _,
            occurs_check: _,
            code_checks_occurs: _,
            natives: _,
            routines: _,
            code: _,
            resume_points: _,
            atoms: _,
            evaluator: _,
            sources: _,
            settings: _,
            host: _,
        } = self;
        // A run that was stopped may have left transactions open.
        while program.discard_transaction() {}
        heap.cells.clear();
        heap.cells.resize(Self::ROOTS, Cell::NIL);
        trail.clear();
        choices.clear();
        cursors.clear();
        globals.clear();
        bags.clear();
        subsystems.reset();
        (*continuation, *frame, *cleanup_level) = (Address::SUCCEEDED, 0, 0);
        (*marked_goal, *refused_binding) = (throw::MarkedGoal::NONE, None);
        *budget = memory::Budget::default();
        self.freeze_heap();
        self.restart_schedule();
    }

    /// The bytes that count towards the memory limit.
    pub(crate) fn memory_in_use(&self) -> usize {
        let Machine {
            choices,
            budget,
            atoms,
            program,
            globals,
            bags,
            sources,
            resume_points,
            subsystems,
            // `stack_bytes` counts these.
            trail: _,
            stack: _,
            heap: _,
            // The size of a clause includes its code, and a cursor goes with a choice point.
            code: _,
            cursors: _,
            // These are small, or hold something only for a moment.
            fuel: _,
            interrupt_at: _,
            trail_below: _,
            trail_limit: _,
            hops: _,
            frozen: _,
            continuation: _,
            frame: _,
            cut_level: _,
            cleanup_level: _,
            reading: _,
            unifying: _,
            registers: _,
            counter: _,
            marked_goal: _,
            schedule: _,
            interpreter: _,
            determinism_check: _,
            unify_stack: _,
            refused_binding: _,
            has_used_attributes: _,
            occurs_check: _,
            code_checks_occurs: _,
            natives: _,
            routines: _,
            evaluator: _,
            running_at_exhaustion: _,
            collections: _,
            settings: _,
            host: _,
        } = self;
        self.stack_bytes()
            + choices.len() * size_of::<Choice>()
            + globals.len() * ENTRY_BYTES
            + bags::bytes(bags)
            + atoms.bytes()
            + program.bytes()
            + sources.bytes()
            + resume_points.bytes()
            + subsystems.bytes()
            + budget.counted
    }

    /// Frees the atoms that nothing holds. It is best done just after collecting the heap.
    pub(super) fn sweep_atoms(&mut self) {
        self.drop_stale_cursors();
        self.reclaim_code();
        let stack_top = self.stack_top();
        let Machine {
            trail,
            stack,
            heap,
            registers,
            cursors,
            code,
            resume_points,
            atoms,
            program,
            globals,
            bags,
            subsystems,
            // These hold no term while the collector runs.
            unifying: _,
            schedule: _,
            unify_stack: _,
            refused_binding: _,
            // The atoms in these fields are permanent.
            natives: _,
            routines: _,
            evaluator: _,
            // These hold no atoms.
            fuel: _,
            interrupt_at: _,
            trail_below: _,
            trail_limit: _,
            hops: _,
            frozen: _,
            continuation: _,
            frame: _,
            cut_level: _,
            cleanup_level: _,
            reading: _,
            choices: _,
            counter: _,
            marked_goal: _,
            budget: _,
            interpreter: _,
            determinism_check: _,
            has_used_attributes: _,
            occurs_check: _,
            code_checks_occurs: _,
            sources: _,
            running_at_exhaustion: _,
            collections: _,
            settings: _,
            host: _,
        } = self;
        let mut marks = atoms.start_marking();
        marks.cells(&heap.cells);
        marks.cells(&stack[..stack_top]);
        marks.cells(trail);
        marks.cells(&registers[..1]);
        globals.keys().for_each(|&name| marks.atom(name));
        bags.iter().for_each(|bag| marks.cells(bag.cells()));
        select::mark_atoms(cursors, &mut marks);
        program.mark_atoms(&mut marks);
        code.mark_atoms(&mut marks);
        subsystems.mark_atoms(&mut marks);
        subsystems.sweep(&marks);
        resume_points.sweep(&mut marks);
        atoms.sweep(&marks);
    }
}

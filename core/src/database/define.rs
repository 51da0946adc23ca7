//! Turning terms into clauses, and who may change which predicate.

use std::rc::Rc;

use smallvec::SmallVec;

use crate::bytecode::MAX_PREDICATE_ARITY;
use crate::catalogue;
use crate::exception::{
    Exception, Outcome, Part, mismatch, permission_error, representation_error,
};
use crate::program::{Clause, End, Kind, PredicateId, Rule, control, strip_module};
use crate::rules;
use crate::source::Site;
use crate::subsystems::Machine;
use crate::term::{Atom, Attributes, Cell};

/// The parts of a term that has been checked to be a valid clause.
#[derive(Clone, Copy)]
pub(crate) struct ClauseParts {
    pub(crate) module: Atom,
    pub(crate) functor: Cell,
    pub(crate) head: Cell,
    pub(crate) body: Cell,
    /// Whether the clause was written with `=>`.
    pub(crate) single_sided: bool,
}

impl Machine {
    /// The module, functor and plain head of a term that names a predicate.
    pub(crate) fn head_parts(&self, module: Atom, head: Cell) -> Outcome<(Atom, Cell, Cell)> {
        let (module, head) = strip_module(&self.heap, module, head);
        let functor = self
            .heap
            .functor(head)
            .ok_or_else(|| mismatch("callable", head))?;
        if functor.arity() > MAX_PREDICATE_ARITY {
            return Err(representation_error("max_procedure_arity"));
        }
        Ok((module, functor, head))
    }

    pub(crate) fn clause_parts(&mut self, module: Atom, term: Cell) -> Outcome<ClauseParts> {
        let (body_module, term) = strip_module(&self.heap, module, term);
        let single_sided = self.single_sided_rule(body_module, term)?;
        let [head, body] = single_sided
            .or_else(|| self.heap.matching(term, Atom::NECK))
            .unwrap_or([term, Cell::TRUE]);
        let (module, functor, head) = self.head_parts(body_module, head)?;
        let mut body = body;
        if body != Cell::TRUE {
            body = self.heap.body(body)?;
            if module != body_module {
                body = self.heap.compound(Atom::COLON, &[body_module.into(), body]);
            }
        }
        Ok(ClauseParts {
            module,
            functor,
            head,
            body,
            single_sided: single_sided.is_some(),
        })
    }

    /// Stores the parts as a clause. `recorded` is the tuple of variables that goes with
    /// [`Rule::recorded_as`].
    pub(crate) fn make_clause(
        &mut self,
        parts: ClauseParts,
        mut rule: Rule,
        recorded: Option<Cell>,
        site: Option<Site>,
    ) -> Rc<Clause> {
        let mut terms = SmallVec::<[Cell; 8]>::from_slice(self.heap.arguments(parts.head));
        let is_rule = parts.body != Cell::TRUE || recorded.is_some();
        if is_rule {
            terms.push(parts.body);
            terms.extend(recorded);
        }
        let terms = self.heap.store(&terms, Attributes::Drop);
        // A program that names the flag may set it while code of its own is running.
        if (is_rule || site.is_some())
            && terms.cells().contains(&Atom::OCCURS_CHECK.into())
            && !self.program.is_library(parts.module)
        {
            self.compile_for_occurs_check(true);
        }
        if is_rule
            && !self.program.keeps_goals
            && (terms.cells()).contains(&Cell::functor(Atom::FRAME_ATTRIBUTE, 3))
            && !self.program.is_library(parts.module)
        {
            self.program.keeps_goals = true;
            self.program.discard_all_code();
        }
        rule.is_single_sided = parts.single_sided;
        Rc::new(Clause::new(terms, is_rule.then_some(rule), site))
    }

    pub(crate) fn add_clause(
        &mut self,
        id: PredicateId,
        parts: ClauseParts,
        clause: Rc<Clause>,
        end: End,
    ) {
        self.note_growth(clause.bytes());
        self.program.add(id, clause, end);
        if parts.single_sided {
            self.renew_no_match_clause(id, parts);
        }
    }

    pub(crate) fn assert(
        &mut self,
        module: Atom,
        term: Cell,
        end: End,
    ) -> Outcome<(PredicateId, Rc<Clause>)> {
        let parts = self.clause_parts(module, term)?;
        let id = self.dynamic_predicate(parts.module, parts.functor)?;
        let clause = self.make_clause(parts, Rule::default(), None, None);
        self.drop_stale_cursors();
        self.add_clause(id, parts, Rc::clone(&clause), end);
        if self.program[id].properties.is_watched {
            self.announce_addition(id, &clause, end);
        }
        Ok((id, clause))
    }

    /// The predicate that `assert/1` would add to, made dynamic if it is new.
    pub(crate) fn dynamic_predicate(
        &mut self,
        module: Atom,
        functor: Cell,
    ) -> Outcome<PredicateId> {
        let found = self.program.local(module, functor).or_else(|| {
            self.load_hook_library(module, functor);
            self.program.local(module, functor)
        });
        match found.map(|id| self.program.with_clauses(id)) {
            Some(id) if self.program[id].properties.kind == Kind::Dynamic => Ok(id),
            Some(id) if self.program[id].module == module => Err(static_procedure(functor)),
            _ => {
                let id = self.definable(module, functor)?;
                self.program.set_kind(id, Kind::Dynamic);
                Ok(id)
            }
        }
    }

    /// Takes a predicate's clauses and its definition away.
    pub(crate) fn abolish(&mut self, id: PredicateId) {
        let functor = self.program[id].functor;
        let library = catalogue::autoloaded_from(self.atoms.text(functor.name()), functor.arity());
        self.program.clear(id);
        self.program.undefine(id, library.is_some());
    }

    pub(crate) fn is_protected(&self, functor: Cell) -> bool {
        rules::is_protected(self.atoms.text(functor.name()), functor.arity())
    }

    /// Gives a module a predicate of its own, without clauses, in place of a protected built-in.
    pub(crate) fn release_protected(&mut self, head: Cell) -> Outcome<()> {
        let (module, functor, head) = self.head_parts(Atom::USER, head)?;
        let is_control =
            matches!(functor.name(), Atom::CALL | Atom::CUT) || control(&self.heap, head).is_some();
        if is_control || self.program.is_library(module) {
            return Err(static_procedure(functor));
        }
        if self.is_protected(functor) {
            let id = self.program.own(module, functor);
            if !self.program[id].is_defined() {
                self.program.set_kind(id, Kind::Static);
            }
        }
        Ok(())
    }

    /// The module's own predicate of this name, unless the name is one that programs may not take.
    pub(crate) fn definable(&mut self, module: Atom, functor: Cell) -> Outcome<PredicateId> {
        let taken = if self.program.is_library(module) {
            // The libraries would call a new predicate of `system` in place of the one that is
            // autoloaded.
            let name = self.atoms.text(functor.name());
            self.program.local(module, functor).is_some()
                || module == Atom::SYSTEM
                    && self.subsystems.loader.has_system
                    && catalogue::autoloaded_from(name, functor.arity()).is_some()
        } else {
            let is_own = |id| self.program.is_user_defined(id);
            self.is_protected(functor) && !self.program.local(module, functor).is_some_and(is_own)
        };
        if taken {
            Err(static_procedure(functor))
        } else {
            Ok(self.program.own(module, functor))
        }
    }
}

fn static_procedure(functor: Cell) -> Exception {
    permission_error("modify", "static_procedure", Part::Indicator(functor))
}

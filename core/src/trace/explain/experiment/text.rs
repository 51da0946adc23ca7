//! The part of the program that a query may reach, as text.

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::super::effects::{Effect, effect_of};
use super::syntax::{ClauseText, Form, Role};
use super::trial::read_clause;
use crate::program::{Clause, PredicateId};
use crate::source::Site;
use crate::subsystems::Machine;
use crate::term::Atom;

/// The index of the query among the clauses, and among the definitions.
pub(super) const QUERY: usize = 0;
/// Beyond this many clauses, only those are read that the run came near.
const MANY_CLAUSES: usize = 200;
const MAX_CLAUSES: usize = 600;
/// Of a predicate with more clauses, only as many are read, and only those that the run came near.
const MAX_OWN_CLAUSES: usize = 60;
const MAX_CLAUSE_BYTES: usize = 3000;
/// A predicate with more facts and no rule is a table of data.
const FEW_FACTS: usize = 3;

pub(super) struct ProgramText {
    pub(super) clauses: Vec<ClauseText>,
    /// For each clause, what each goal of its outermost conjunction uses.
    pub(super) uses: Vec<Vec<Uses>>,
    /// Callers come before what they call.
    pub(super) definitions: Vec<Definition>,
    /// Whether every rule that the query may reach is here.
    pub(super) is_whole: bool,
}

pub(super) struct Definition {
    /// The predicate that holds the clauses.
    pub(super) id: Option<PredicateId>,
    pub(super) name: String,
    pub(super) arity: usize,
    pub(super) clauses: Range<usize>,
    /// The number of its clauses, of which some may not have been read.
    pub(super) count: usize,
    pub(super) has_rules: bool,
    /// Whether it is a table of more than a few facts.
    pub(super) is_data: bool,
    pub(super) is_tabled: bool,
}

pub(super) struct Uses {
    /// The worst effect of the goal's built-ins and control constructs.
    pub(super) effect: Effect,
    /// The definitions that the goal calls, and those that it only names.
    pub(super) called: Vec<usize>,
    pub(super) named: Vec<usize>,
}

struct Reader<'a> {
    m: &'a mut Machine,
    /// The user's predicates. A name may lead to several, since a closure has any arity.
    by_name: FxHashMap<String, Vec<PredicateId>>,
    /// The predicates of the definitions after the query's.
    reached: Vec<PredicateId>,
}

impl ProgramText {
    /// `near` has the places of the clauses that matter most in a large predicate.
    pub(super) fn read(
        m: &mut Machine,
        query: &str,
        near: &FxHashSet<Site>,
    ) -> Option<ProgramText> {
        let mut by_name: FxHashMap<String, Vec<PredicateId>> = FxHashMap::default();
        for id in m.program.ids().filter(|&id| m.program.is_user_defined(id)) {
            let name = m.atoms.text(m.program[id].functor.name());
            by_name.entry(name.to_owned()).or_default().push(id);
        }
        let query = ClauseText::read(query, &m.syntax_of(m.subsystems.query_module), true)?;
        let mut reader = Reader {
            m,
            by_name,
            reached: Vec::new(),
        };
        let mut program = ProgramText {
            uses: vec![reader.uses(&query)],
            clauses: vec![query],
            definitions: vec![Definition {
                id: None,
                name: String::new(),
                arity: 0,
                clauses: 0..1,
                count: 1,
                has_rules: false,
                is_data: false,
                is_tabled: false,
            }],
            is_whole: true,
        };
        while let Some(&id) = reader.reached.get(program.definitions.len() - 1) {
            program.add_definition(&mut reader, id, near);
        }
        Some(program)
    }

    fn add_definition(
        &mut self,
        reader: &mut Reader<'_>,
        public: PredicateId,
        near: &FxHashSet<Site>,
    ) {
        let id = reader.m.program.with_clauses(public);
        let (stored, start) = (reader.m.program[id].clauses.to_vec(), self.clauses.len());
        let mut has_rules = false;
        for clause in &stored {
            let is_near = || clause.site.is_some_and(|site| near.contains(&site));
            let is_wanted = self.clauses.len() < MAX_CLAUSES.min(start + MAX_OWN_CLAUSES)
                && (stored.len() <= MAX_OWN_CLAUSES && start < MANY_CLAUSES || is_near());
            let is_rule = !reader.m.is_fact(id, clause);
            has_rules |= is_rule;
            match is_wanted.then(|| reader.clause(id, clause)).flatten() {
                Some(text) => {
                    self.uses.push(reader.uses(&text));
                    self.clauses.push(text);
                }
                None => self.is_whole &= !is_rule,
            }
        }
        let functor = reader.m.program[public].functor;
        let clauses = start..self.clauses.len();
        self.definitions.push(Definition {
            id: Some(id),
            name: reader.m.atoms.text(functor.name()).to_owned(),
            arity: functor.arity(),
            count: stored.len(),
            is_data: !has_rules && (stored.len() > FEW_FACTS || clauses.len() < stored.len()),
            has_rules,
            is_tabled: id != public,
            clauses,
        });
    }

    /// Whether any goal may change the database or a global variable.
    pub(super) fn has_state(&self) -> bool {
        (self.uses.iter().flatten()).any(|uses| uses.effect == Effect::Stateful)
    }

    pub(super) fn query(&self) -> String {
        self.clauses[QUERY].goal_texts().join(", ")
    }

    /// Marks the definitions that can be reached from `pending`, through the goals that `is_kept`
    /// accepts by the index of their clause and their position in it.
    pub(super) fn reach(
        &self,
        mut pending: Vec<usize>,
        is_kept: &dyn Fn(usize, usize) -> bool,
    ) -> Vec<bool> {
        let mut is_reached = vec![false; self.definitions.len()];
        while let Some(definition) = pending.pop() {
            if std::mem::replace(&mut is_reached[definition], true) {
                continue;
            }
            for clause in self.definitions[definition].clauses.clone() {
                for (position, uses) in self.uses[clause].iter().enumerate() {
                    if is_kept(clause, position) {
                        pending.extend(uses.called.iter().chain(&uses.named));
                    }
                }
            }
        }
        is_reached
    }
}

impl Reader<'_> {
    /// The text of a clause, unless an expansion has made it into something else.
    fn clause(&mut self, id: PredicateId, stored: &Rc<Clause>) -> Option<ClauseText> {
        let m = &mut *self.m;
        let source = m.sources.text(stored.site?);
        if source.len() > MAX_CLAUSE_BYTES || m.program[id].properties.no_match_clause.is_some() {
            return None;
        }
        let mut text = ClauseText::read(source, &m.syntax_of(m.program[id].module), false)?;
        let (again, _) = read_clause(m, id, &text.text)?;
        let [own, other] = [stored, &again].map(|clause| {
            let copy = m.copy_clause(id, clause);
            m.heap.compound(Atom::NECK, &[copy.head, copy.body])
        });
        (text.site, text.stored) = (stored.site, Some((id, Rc::clone(stored))));
        m.heap.are_variants(own, other).then_some(text)
    }

    fn uses(&mut self, clause: &ClauseText) -> Vec<Uses> {
        let mut all = Vec::new();
        // A name in the head may be called by whoever receives it.
        let head = clause.head.filter(|_| clause.goals.is_empty());
        let in_head = head.map(|head| self.goal_uses(clause, head));
        all.extend(
            clause
                .goals
                .iter()
                .map(|&goal| self.goal_uses(clause, goal)),
        );
        all.extend(in_head.filter(|uses| !uses.named.is_empty()));
        all
    }

    fn goal_uses(&mut self, clause: &ClauseText, goal: usize) -> Uses {
        let mut uses = Uses {
            effect: Effect::Logical,
            called: Vec::new(),
            named: Vec::new(),
        };
        for part in clause.inside(goal).filter(|part| part.role != Role::Head) {
            let is_named = matches!(part.form, Form::Atom | Form::Compound);
            let arity = part.children.len() + 2 * usize::from(part.role == Role::NonTerminal);
            let mut is_defined = false;
            for &id in self.by_name.get(&part.name).into_iter().flatten() {
                let is_called = part.is_call() && self.m.program[id].functor.arity() == arity;
                if !is_named || part.is_call() && !is_called {
                    continue;
                }
                if !self.reached.contains(&id) {
                    self.reached.push(id);
                }
                let definition = self.reached.iter().position(|&own| own == id);
                let list = if is_called {
                    &mut uses.called
                } else {
                    &mut uses.named
                };
                list.extend(definition.map(|at| at + 1));
                is_defined |= is_called;
            }
            let own = match (part.role, part.name.as_str()) {
                (Role::Control, "->" | "*->" | "\\+") => Effect::Stateless,
                _ if !part.is_call() && is_named && effect_of(&part.name) == Effect::Stateful => {
                    Effect::Stateful
                }
                _ if !part.is_call() || is_defined => Effect::Logical,
                _ if part.form == Form::Variable => Effect::Unknown,
                (Role::NonTerminal, name) if !is_named || name == "[]" => Effect::Logical,
                (_, name) => effect_of(name),
            };
            uses.effect = uses.effect.max(own);
        }
        uses
    }
}

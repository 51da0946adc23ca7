//! Running a query on an edited copy of the program, cut off from the world.
//!
//! The edited clauses take the place of the real ones, and are compiled like them. The rollback that
//! follows every query puts the real ones back.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use resolvent_grammar::parse_term;

use super::isolation::{IsolatedClock, IsolatedHost, Isolation};
use super::text::{ProgramText, QUERY};
use crate::arithmetic::Repeatability;
use crate::machine::Limit;
use crate::outcome::Stop;
use crate::picture::AnswerText;
use crate::program::{Clause, PredicateId, Rule};
use crate::stream::Streams;
use crate::subsystems::Machine;
use crate::term::{Atom, Cell};
use crate::text::Names;
use crate::trace::{ARGUMENT, SLOWNESS};

/// A variable of this name in an edited clause has its value reported.
pub(super) const HOLE: &str = "Hole__";
/// The inferences that all the experiments of one explanation may take.
pub(super) const BUDGET: u64 = 24_000_000;
/// The last guard, for programs whose inferences are slow.
const TIME: Duration = Duration::from_millis(1500);
/// What preparing an experiment counts as, in inferences, and what each clause of an edited
/// predicate adds.
const SETUP_COST: u64 = 1500;
const CLAUSE_COST: u64 = 40;
const INFERENCES_PER_POLL: u64 = 4096;
const SPARE_MEMORY: usize = 48 << 20;
/// One multiplication of larger integers would take too long.
const MAX_INTEGER_BITS: usize = 1 << 17;
const HOLE_BYTES: usize = 40;

/// The new text of the clause with this index in the [`ProgramText`]. An empty text removes it.
pub(super) type Change = (usize, String);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ending {
    Exhausted,
    /// All the answers that were wanted have been found.
    Enough,
    Error,
    /// The limit on inferences or on memory was reached.
    Unfinished,
    /// The experiment shows nothing: its text is faulty, it needed the world, or the time is up.
    Void,
}

/// How one experiment went.
pub(super) struct Trial {
    pub(super) answers: Vec<String>,
    pub(super) ending: Ending,
    /// Whether an answer has left a variable unbound.
    pub(super) is_vague: bool,
    pub(super) inferences: u64,
    /// Whether the stack has grown with every call, as in a recursion that has run away.
    pub(super) is_deep: bool,
    /// The value of [`HOLE`] in the first answer.
    pub(super) hole: Option<String>,
    /// How many more variables occur only once than before the edit.
    pub(super) new_singletons: isize,
}

impl Trial {
    pub(super) fn has_failed(&self) -> bool {
        self.ending == Ending::Exhausted && self.answers.is_empty()
    }
}

/// Has the machine to itself, and gives it back as it was when it is dropped.
pub(super) struct Experimenter<'a> {
    pub(super) m: &'a mut Machine,
    /// The inferences that are left.
    pub(super) budget: u64,
    isolation: Rc<Isolation>,
    streams: Streams,
    random: fastrand::Rng,
    repeatability: Repeatability,
    max_bits: usize,
}

impl<'a> Experimenter<'a> {
    pub(super) fn new(m: &'a mut Machine) -> Self {
        let repeatability = m.evaluator.repeatability;
        m.roll_back();
        let clock = Arc::new(IsolatedClock {
            real: m.evaluator.clock.clone(),
            has_refused: false.into(),
        });
        let isolation = Rc::new(Isolation {
            outer: RefCell::new(None),
            platform: m.host.platform(),
            polls_left: 0.into(),
            deadline: clock.real.processor_time() + TIME * SLOWNESS,
            late_since: None.into(),
            is_over: false.into(),
            clock: clock.clone(),
        });
        let host = Box::new(IsolatedHost(isolation.clone()));
        *isolation.outer.borrow_mut() = Some(std::mem::replace(&mut m.host, host));
        m.evaluator.clock = clock;
        // Files that the program has open are put out of reach. Their aliases stay with the machine,
        // where the atoms are kept alive.
        let mut fresh = Streams::new(&mut m.atoms);
        fresh.aliases.clone_from(&m.subsystems.streams.aliases);
        Experimenter {
            budget: BUDGET,
            isolation,
            streams: std::mem::replace(&mut m.subsystems.streams, fresh),
            random: m.evaluator.random.clone(),
            repeatability,
            max_bits: std::mem::replace(&mut m.evaluator.max_bits, MAX_INTEGER_BITS),
            m,
        }
    }

    pub(super) fn is_spent(&self) -> bool {
        self.budget < SETUP_COST || self.isolation.is_over.get()
    }

    /// Looks for `wanted` answers of a query in the changed program, for at most `limit` inferences.
    pub(super) fn run(
        &mut self,
        program: &ProgramText,
        changes: &[Change],
        query: &str,
        wanted: usize,
        limit: u64,
    ) -> Trial {
        let mut trial = Trial {
            answers: Vec::new(),
            ending: Ending::Void,
            is_vague: false,
            inferences: 0,
            is_deep: false,
            hole: None,
            new_singletons: 0,
        };
        if self.budget < limit || self.isolation.must_stop() {
            return trial;
        }
        self.reset(limit);
        let start = self.m.inferences();
        if self.install(program, changes, &mut trial).is_some() {
            trial.ending = self
                .solve(query, wanted, &mut trial)
                .unwrap_or(Ending::Void);
        }
        let has_refused = self.isolation.clock.has_refused.load(Ordering::Relaxed);
        if has_refused || self.isolation.is_over.get() || self.m.evaluator.random != self.random {
            (trial.ending, trial.answers) = (Ending::Void, Vec::new());
        }
        trial.inferences = self.m.inferences() - start;
        trial.is_deep = self.m.stack_top() as u64 > trial.inferences / 2;
        self.budget = self.budget.saturating_sub(trial.inferences + SETUP_COST);
        trial
    }

    fn reset(&mut self, limit: u64) {
        let m = &mut *self.m;
        m.roll_back();
        m.subsystems.streams = Streams::new(&mut m.atoms);
        let aliases = self.streams.aliases.iter();
        let others = aliases.filter(|(_, id)| id.descriptor().is_none());
        m.subsystems.streams.aliases.extend(others);
        m.evaluator.random = self.random.clone();
        m.settings.memory_limit = (m.settings.memory_limit).min(m.memory_in_use() + SPARE_MEMORY);
        // The limit makes the machine poll when it is reached, and the host then ends the run.
        m.impose_limit(Limit::Inferences(limit as i64), Cell::NIL);
        (self.isolation.polls_left).set((limit - 1) / INFERENCES_PER_POLL);
        (self.isolation.clock.has_refused).store(false, Ordering::Relaxed);
    }

    fn install(
        &mut self,
        program: &ProgramText,
        changes: &[Change],
        trial: &mut Trial,
    ) -> Option<()> {
        for (index, text) in changes.iter().filter(|(index, _)| *index != QUERY) {
            let written = &program.clauses[*index];
            let (id, stored) = written.stored.as_ref()?;
            let mut clauses = self.m.program[*id].clauses.to_vec();
            let at = clauses.iter().position(|own| Rc::ptr_eq(own, stored))?;
            if text.is_empty() {
                clauses.remove(at);
            } else {
                let (clause, singletons) = read_clause(self.m, *id, text)?;
                trial.new_singletons += singletons as isize - written.singletons.len() as isize;
                clauses[at] = clause;
            }
            self.budget = (self.budget).saturating_sub(clauses.len() as u64 * CLAUSE_COST);
            self.m.program.replace_clauses(*id, clauses);
        }
        Some(())
    }

    fn solve(&mut self, query: &str, wanted: usize, trial: &mut Trial) -> Option<Ending> {
        let m = &mut *self.m;
        let module = m.subsystems.query_module;
        let syntax = m.syntax_of(module);
        let parsed = m.build_term(&parse_term(query, &syntax).ok()?, syntax.flags);
        let goal = m.expand_dict_goal(module, parsed.term);
        let variables = m.heap.list(parsed.variables.iter().map(|it| it.cell));
        m.start(module, goal, variables);
        while trial.answers.len() < wanted {
            match m.run_to_answer() {
                Ok(true) => {}
                Ok(false) => return Some(Ending::Exhausted),
                Err(Stop::Interrupted(_)) => return Some(Ending::Unfinished),
                Err(stop) if stop.is_out_of_memory() => return Some(Ending::Unfinished),
                Err(_) => return Some(Ending::Error),
            }
            let [variables, residual, ..] = m.outcome();
            let names = parsed.variables.iter().map(|it| it.name.as_str());
            let values: Vec<(&str, Cell)> = names.zip(m.heap.items(variables)).collect();
            let answer = AnswerText::from(&m.answer(&values, residual).ok()?);
            trial.is_vague |= !m.heap.variables(variables).is_empty();
            if trial.answers.is_empty() {
                trial.hole = hole_value(m);
            }
            trial.answers.push(answer.to_string());
            if !m.has_alternatives() {
                return Some(Ending::Exhausted);
            }
        }
        Some(Ending::Enough)
    }
}

impl Drop for Experimenter<'_> {
    fn drop(&mut self) {
        let m = &mut *self.m;
        m.evaluator.random = self.random.clone();
        m.roll_back();
        std::mem::swap(&mut m.subsystems.streams, &mut self.streams);
        m.evaluator.clock = self.isolation.clock.real.clone();
        m.evaluator.repeatability = self.repeatability;
        m.evaluator.max_bits = self.max_bits;
        if let Some(host) = self.isolation.outer.take() {
            m.host = host;
        }
    }
}

/// Makes a clause for a predicate from its text, and counts its singleton variables.
pub(super) fn read_clause(
    m: &mut Machine,
    id: PredicateId,
    text: &str,
) -> Option<(Rc<Clause>, usize)> {
    let (module, functor) = (m.program[id].module, m.program[id].functor);
    let syntax = m.syntax_of(module);
    let written = parse_term(text, &syntax).ok()?;
    let parsed = m.build_term(&written, syntax.flags);
    let term = m.expand_grammar_rule(parsed.term).ok()?;
    let mut parts = m.clause_parts(module, term).ok()?;
    if (parts.module, parts.functor.arity()) != (module, functor.arity()) || parts.single_sided {
        return None;
    }
    if parts.body != Cell::TRUE {
        m.rewrite_body(&mut parts, &written);
    }
    if let Some(hole) = parsed.variables.iter().find(|it| it.name == HOLE) {
        let key = m.term("$hole", &[]);
        let note = m.term("b_setval", &[key, hole.cell]);
        parts.body = m.heap.compound(Atom::COMMA, &[note, parts.body]);
    }
    let clause = m.make_clause(parts, Rule::default(), None, None);
    Some((clause, written.singletons().len()))
}

fn hole_value(m: &mut Machine) -> Option<String> {
    let key = m.atoms.intern_system("$hole");
    let value = m
        .global(key)
        .filter(|&it| m.heap.variables(it).is_empty())?;
    let text = m.abridged_text(value, &ARGUMENT, &mut Names::default(), HOLE_BYTES);
    (!text.contains('…')).then_some(text)
}

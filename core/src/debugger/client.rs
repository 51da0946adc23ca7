//! Serving a client such as the debug adapter. At a stop, the run returns to its owner and waits for
//! orders.

use resolvent_grammar::parse_term;

use super::Port;
use super::breakpoints::Kept;
use super::frames::Activation;
use super::history::Cause;
use super::snapshot::{Detail, View};
use super::spots::SpotId;
use crate::builtins::builtins;
use crate::bytecode::Address;
use crate::exception::{Outcome, syntax_error};
use crate::outcome::{Answer, Stop};
use crate::program::PredicateId;
use crate::subsystems::Machine;
use crate::term::{Atom, Cell};

/// A run returns to its owner after this many checks of its limits, which is every few milliseconds.
const CHECKS_PER_SLICE: u32 = 16;

pub(crate) struct Client {
    /// The query's own predicate, and the names of its variables.
    pub(super) query: PredicateId,
    pub(super) names: Vec<String>,
    pub(super) breakpoints: Vec<Kept>,
    /// Whether to stop at exceptions that the program catches, and at those that it does not.
    pub(crate) exceptions: [bool; 2],
    /// Where the run goes on, while it waits for orders.
    pub(crate) waiting_at: Option<Address>,
    /// Whether it waits at the newest entry of the history, as opposed to the end of a slice.
    pub(crate) is_stopped: bool,
    /// The spot inside a clause of the port that it waits at.
    inner: Option<(Port, SpotId)>,
    pub(crate) order: Option<Order>,
    pub(crate) result: Option<Result<Option<Answer>, Stop>>,
    /// What went wrong in the condition of the breakpoint that it waits at.
    pub(crate) complaint: Option<String>,
    checks: u32,
}

/// A goal to run with the bindings of a frame of an entry of the history.
pub(crate) struct Order {
    pub(crate) text: String,
    pub(crate) entry: usize,
    pub(crate) frame: usize,
}

builtins! {
    "$has_client" => |m, []| Ok(m.subsystems.debugger.run.client.is_some());
    control "$wait_for_orders" => |m, []| {
        let (waiting_at, next) = m.leave_run();
        m.client().waiting_at = Some(waiting_at);
        Ok(next)
    };
    "$take_order(-Goal, -Bindings)" => take_order;
    "$answer_order(+Outcome, +Bindings, +Residual)" => answer_order;
    "$has_order" => |m, []| Ok(m.client().order.is_some());
    "$conditions(-Conditions)" => conditions;
    "$note_conditions(+Results)" => note_conditions;
    "$stack_terms(-Terms)" => |m, [terms]| {
        let inner = m.arrival_inner();
        let frames = if m.has_used_attributes { m.live_frames(inner, 1) } else { Vec::new() };
        Ok(m.unify_list(terms, frames.into_iter().flat_map(|it| it.1).collect::<Vec<_>>()))
    };
    "$note_stopped" => |m, []| { m.client().is_stopped = true; Ok(true) };
}

impl Client {
    pub(crate) fn new(query: PredicateId, names: Vec<String>) -> Client {
        Client {
            query,
            names,
            breakpoints: Vec::new(),
            exceptions: [false; 2],
            waiting_at: None,
            is_stopped: false,
            inner: None,
            order: None,
            result: None,
            complaint: None,
            checks: 0,
        }
    }

    pub(super) fn stops_at_exceptions(&self) -> bool {
        self.exceptions != [false; 2]
    }

    pub(crate) fn stops_at_exception(&self, is_caught: bool) -> bool {
        self.exceptions[usize::from(!is_caught)]
    }

    pub(crate) fn has_breakpoint(&self, id: usize) -> bool {
        self.breakpoints.iter().any(|it| it.id() == id)
    }
}

/// Gives the goal of each breakpoint that the run has come to, where `true` stands for no condition.
fn conditions(m: &mut Machine, [list]: [Cell; 1]) -> Outcome {
    let inner = m.arrival_inner();
    m.client().inner = inner;
    let hits = m
        .subsystems
        .debugger
        .run
        .arrival
        .iter()
        .flat_map(|it| &it.hits);
    let mut goals = Vec::new();
    for condition in hits.map(|it| it.condition.clone()).collect::<Vec<_>>() {
        let Some(text) = condition else {
            goals.push(Cell::TRUE);
            continue;
        };
        let (module, scope) = m.live_scope(0);
        goals.push(m.goal_in_scope(&text, module, &scope)?.0);
    }
    Ok(m.unify_list(list, goals))
}

/// Keeps the breakpoints whose conditions hold or are faulty, and says whether the run is to stop.
fn note_conditions(m: &mut Machine, [results]: [Cell; 1]) -> Outcome {
    let Some(mut arrival) = m.subsystems.debugger.run.arrival.take() else {
        return Ok(true);
    };
    let results = m.list_items(results)?;
    let thrown = results
        .iter()
        .find_map(|&it| m.heap.matching::<1>(it, Atom::ERROR));
    m.client().complaint = thrown.map(|[ball]| {
        format!(
            "the condition of the breakpoint is faulty: {}",
            m.explain(ball)
        )
    });
    let mut holds = results.into_iter().map(|it| it != Cell::NIL);
    arrival.hits.retain(|_| holds.next() == Some(true));
    if !arrival.is_step && arrival.hits.is_empty() {
        m.record_passed(arrival.view);
        return Ok(false);
    }
    m.subsystems.debugger.run.arrival = Some(arrival);
    Ok(true)
}

fn take_order(m: &mut Machine, [goal, bindings]: [Cell; 2]) -> Outcome {
    let Some(Order { text, entry, frame }) = m.client().order.take() else {
        return Ok(false);
    };
    let run = &m.subsystems.debugger.run;
    let own = run.history.entries.get(entry).cloned();
    let is_live = Some(entry) == run.history.entries.len().checked_sub(1) && m.client().is_stopped;
    let (module, scope) = match own {
        Some(own) if is_live && own.port != Port::Exception => m.live_scope(frame),
        Some(own) => m.recorded_scope(&own, frame),
        None => (m.subsystems.query_module, Vec::new()),
    };
    let (own, pairs) = m.goal_in_scope(&text, module, &scope)?;
    Ok(m.unify(goal, own) && m.unify(bindings, pairs))
}

/// `Outcome` is `true`, `[]` for a failure, or `error(Ball)`.
fn answer_order(m: &mut Machine, [outcome, bindings, residual]: [Cell; 3]) -> Outcome {
    let result = match m.heap.matching(outcome, Atom::ERROR) {
        Some([ball]) => Err(Stop::Error(Box::new(m.uncaught(ball, None)))),
        None if outcome == Cell::NIL => Ok(None),
        None => {
            let pairs = m
                .heap
                .items(bindings)
                .filter_map(|it| m.heap.matching(it, Atom::EQUAL));
            let values: Vec<_> = pairs
                .map(|[name, value]| (m.atoms.text(name.name()), value))
                .collect();
            Ok(Some(m.answer(&values, residual)?))
        }
    };
    m.client().result = Some(result);
    Ok(true)
}

impl Machine {
    pub(crate) fn client(&mut self) -> &mut Client {
        let client = self.subsystems.debugger.run.client.as_mut();
        client.expect("only a run with a client comes here")
    }

    /// Whether the run has returned to its owner, and not found an answer.
    pub(crate) fn is_waiting_for_orders(&self) -> bool {
        (self.subsystems.debugger.run.client.as_ref()).is_some_and(|it| it.waiting_at.is_some())
    }

    /// The goal that ends a slice of the run, if that is due.
    pub(crate) fn due_slice_end(&mut self) -> Option<Cell> {
        self.debug_context()?;
        let client = self.subsystems.debugger.run.client.as_mut()?;
        client.checks += 1;
        client
            .checks
            .is_multiple_of(CHECKS_PER_SLICE)
            .then(|| self.term("$end_slice", &[]))
    }

    /// Ends the slice at the next call, so that a client's new breakpoints count from there.
    pub(crate) fn end_slice_soon(&mut self) {
        if let Some(client) = &mut self.subsystems.debugger.run.client {
            client.checks = CHECKS_PER_SLICE - 1;
            self.request_limit_check();
        }
    }

    /// Makes a stop of the end of a slice.
    pub(crate) fn record_pause(&mut self) {
        let clause = Activation::of(&self.heap, self.program_context());
        let view = View {
            port: Port::Running,
            inner: clause.map(|it| it.head),
        };
        let entry = self.entry_for(view, Detail::Full, None, Cause::Pause);
        self.subsystems.debugger.run.history.push(entry);
        let client = self.client();
        (client.is_stopped, client.inner) = (true, view.inner.map(|it| (view.port, it)));
    }

    fn arrival_inner(&self) -> Option<(Port, SpotId)> {
        let view = self.subsystems.debugger.run.arrival.as_ref()?.view;
        Some((view.port, view.inner?))
    }

    /// The module and the named variables of a frame of the running program.
    fn live_scope(&mut self, frame: usize) -> (Atom, Vec<(String, Cell)>) {
        let inner = self.client().inner;
        match self.live_frames(inner, frame + 1).get(frame) {
            Some((copy, [_, values])) => (copy.module, self.named_values(copy, *values)),
            None => (self.subsystems.query_module, Vec::new()),
        }
    }

    /// A goal whose variables are those of a scope, and the list of its `Name = Variable`.
    fn goal_in_scope(
        &mut self,
        text: &str,
        module: Atom,
        scope: &[(String, Cell)],
    ) -> Outcome<(Cell, Cell)> {
        let syntax = self.syntax_of(module);
        let clause = parse_term(text, &syntax).map_err(|error| syntax_error(error.message))?;
        let parsed = self.build_term(&clause, syntax.flags);
        let mut pairs = Vec::new();
        for variable in &parsed.variables {
            if let Some((_, value)) = scope.iter().find(|it| it.0 == variable.name) {
                // The new variable is the one to be bound, so that the program's keeps its place.
                self.heap.cells[variable.cell.index()] = *value;
            }
            pairs.push(self.equation(variable));
        }
        let goal = self.expand_dict_goal(module, parsed.term);
        Ok((self.heap.qualified(module, goal), self.heap.list(pairs)))
    }
}

//! Reading a query, and running a goal from one answer to the next.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use resolvent_grammar::{Notation, parse_term};

use crate::catalogue::missing_library;
use crate::exception::{Exception, Outcome, Part, error, syntax_error};
use crate::machine::Abort;
use crate::outcome::{Interruption, Stop};
use crate::program::{Kind, PredicateId};
use crate::stream::StreamId;
use crate::subsystems::{Machine, Root};
use crate::term::{Atom, Cell};

/// A query that has been added to the program as a clause.
pub(crate) struct Query {
    pub(crate) module: Atom,
    pub(crate) predicate: PredicateId,
    pub(crate) head: Cell,
    pub(crate) body: Cell,
    /// The list of the variables that have `names`.
    pub(crate) variables: Cell,
    pub(crate) names: Vec<String>,
}

impl Machine {
    /// Adds the query to the program as a clause, so that an error can name its goal.
    pub(crate) fn read_query(&mut self, text: &str, keep_variables: bool) -> Outcome<Query> {
        self.roll_back();
        let syntax = self.syntax_of(self.subsystems.query_module);
        let clause = parse_term(text, &syntax).map_err(|error| match missing_library(&error, text, &syntax) {
            Some((library, _)) => syntax_error(format!(
                "the operator `{}` needs `:- use_module(library({library})).` in the program, or that goal in an earlier query",
                &text[error.span.range()]
            )),
            None => syntax_error(error.message),
        })?;
        let mut parsed = self.build_term(&clause, syntax.flags);
        let body = self
            .heap
            .matching(parsed.term, Atom::QUERY)
            .map_or(parsed.term, |[body]| body);
        let module = self.subsystems.query_module;
        let body = match clause.uses(Notation::Quotation) {
            true => {
                parsed.term = body;
                self.quoted_query_goal(module, &parsed)
            }
            false => self.expand_dict_goal(module, body),
        };
        parsed.variables.retain(|_| keep_variables);

        let variables = self
            .heap
            .list(parsed.variables.iter().map(|variable| variable.cell));
        let [body, variables] = self.expand_query(self.subsystems.query_module, body, variables);
        let head = self.term("$query", &[variables]);
        let rule = self.heap.compound(Atom::NECK, &[head, body]);
        let mut parts = self.clause_parts(self.subsystems.query_module, rule)?;
        self.rewrite_body(&mut parts, &clause);
        let id = self.program.own(parts.module, parts.functor);
        let source = self.sources.add(None, Rc::from(text));
        self.program.set_kind(id, Kind::Static);
        self.program.clear(id);
        self.program[id].properties.starts_tracer = false;
        self.add_written_clause(id, parts, &clause, Some(clause.root()), source, None);

        let names = parsed.variables.into_iter().map(|variable| variable.name);
        Ok(Query {
            module: self.subsystems.query_module,
            predicate: id,
            head,
            body,
            variables,
            names: names.collect(),
        })
    }

    /// Prepares to run a goal. See `'$solve'/2` in `library/system/loading.pl` for the term that the
    /// outcome is left in.
    pub(crate) fn start(&mut self, module: Atom, goal: Cell, variables: Cell) {
        let goal = self.heap.compound(Atom::COLON, &[module.into(), goal]);
        let outcome = [
            variables,
            self.heap.variable(),
            self.heap.variable(),
            self.heap.variable(),
        ];
        let outcome = self.heap.compound(Atom::TUPLE, &outcome);
        self.set_root(Root::Query, outcome);
        self.begin("$solve", &[goal, outcome]);
    }

    /// The query's variables, its residual goals, the ball that it threw, and the place of the
    /// throw.
    pub(crate) fn outcome(&self) -> [Cell; 4] {
        self.heap
            .matching(self.root(Root::Query), Atom::TUPLE)
            .unwrap_or([Cell::NIL; 4])
    }

    /// Runs to the next answer, and says whether there is one.
    pub(crate) fn solve(&mut self) -> Result<bool, Stop> {
        // A panic costs one query, as the next one begins with a rollback.
        let outcome =
            catch_unwind(AssertUnwindSafe(|| self.run_to_answer())).unwrap_or_else(|_| {
                let fault = error("system_error", [Part::Name("internal")]);
                let stop = self.stop_for(fault.because("Resolvent itself has failed"));
                Err(self.cut_short(stop))
            });
        let running = std::mem::take(&mut self.running_at_exhaustion);
        // A traced run gets no report, because its frames are those of the tracer's interpreter.
        if let Err(stop) = &outcome
            && self.subsystems.tracer.is_none()
            && (stop.is_out_of_memory() || *stop == Stop::Interrupted(Interruption::Timeout))
        {
            self.report_runaway(&running);
        }
        outcome
    }

    /// Like [`Machine::solve`], but without its report on a run that does not end.
    pub(crate) fn run_to_answer(&mut self) -> Result<bool, Stop> {
        let client = self.subsystems.debugger.run.client.as_mut();
        if let Some(address) = client.and_then(|it| it.waiting_at.take()) {
            self.rejoin_run(address);
        }
        let (ball, site) = match self.run() {
            Ok(true) if self.is_waiting_for_orders() => return Ok(true),
            Ok(true) => match self.outcome() {
                [_, _, ball, _] if ball.is_variable() => return Ok(true),
                [_, _, ball, place] => (ball, self.sources.site_from(&self.heap, place)),
            },
            Ok(false) => return Ok(false),
            Err(Abort::Halted(status)) => return Err(self.cut_short(Stop::Halted(status))),
            Err(Abort::Interrupted(cause)) => return Err(self.cut_short(Stop::Interrupted(cause))),
            Err(Abort::Uncaught(ball, site)) => (self.heap.restore(&ball), site),
        };
        Err(Stop::Error(Box::new(self.uncaught(ball, site))))
    }

    /// Leaves all engines, and restores the current streams. No cleanup handler runs, so nothing else would take back a redirection.
    fn cut_short(&mut self, stop: Stop) -> Stop {
        while self.end_engine().is_some() {}
        (
            self.subsystems.streams.input,
            self.subsystems.streams.output,
        ) = (StreamId::USER_INPUT, StreamId::USER_OUTPUT);
        stop
    }

    pub(crate) fn stop_for(&mut self, exception: Exception) -> Stop {
        let ball = self.ball(*exception.0);
        Stop::Error(Box::new(self.uncaught(ball, None)))
    }
}

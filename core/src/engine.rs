//! The engine as its users see it: load files, then ask queries.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use resolvent_grammar::{Operators, SyntaxFlags, TextKind, parse_term};

use crate::answer::names_for;
use crate::exception::{Exception, Outcome, Part, error, syntax_error};
use crate::host::{Host, Interruption};
use crate::machine::{Abort, Machine, Root};
use crate::outcome::{Answer, Proof, SourceQuery, Stop};
use crate::program::{Kind, PredicateId};
use crate::stream::{Direction, StreamId};
use crate::term::{Atom, Cell};

/// How an [`Engine`] is set up.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// In bytes. Passing it raises a `resource_error` in the program. The default is 1 GiB.
    pub memory_limit: usize,
    /// Whether a program may go beyond that limit by setting the flag `stack_limit`.
    pub may_raise_memory_limit: bool,
    /// Whether unification refuses to make cyclic terms.
    pub occurs_check: bool,
    /// Whether to follow ISO wherever SWI-Prolog departs from it.
    pub iso: bool,
    /// The `argv` flag: the program's arguments.
    pub arguments: Vec<String>,
    /// Where to look for `library(Name)` after the embedded libraries.
    pub library_folders: Vec<PathBuf>,
    /// Whether to keep what [`Answers::proof`] needs, which slows a run down.
    pub record_proofs: bool,
    /// The order in which queries and goals search their SLD tree.
    pub strategy: Strategy,
    /// The exit status of `halt/0` once loading has reported an error. The default is 0.
    pub status_after_load_error: i32,
}

/// An order of search. All but the first reach every answer of a pure program, shortest proofs first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strategy {
    /// Prolog's own.
    #[default]
    DepthFirst,
    /// Level by level.
    BreadthFirst,
    /// Depth first under a bound that is raised step by step.
    IterativeDeepening,
}

impl Default for Settings {
    fn default() -> Self {
        Settings {
            memory_limit: 1 << 30,
            may_raise_memory_limit: false,
            occurs_check: false,
            iso: false,
            arguments: Vec::new(),
            library_folders: Vec::new(),
            record_proofs: false,
            strategy: Strategy::DepthFirst,
            status_after_load_error: 0,
        }
    }
}

impl Settings {
    /// What every module starts with.
    pub(crate) fn syntax_flags(&self) -> SyntaxFlags {
        let mut flags = SyntaxFlags::default();
        if self.iso {
            flags.double_quotes = TextKind::Codes;
        }
        flags
    }
}

/// A Prolog program, and the machine that runs it.
pub struct Engine {
    pub(crate) machine: Box<Machine>,
}

impl Engine {
    /// An engine with an empty program.
    pub fn new(host: Box<dyn Host>, settings: Settings) -> Self {
        let mut machine = Machine::new(host, settings);
        machine.checkpoint();
        Engine { machine }
    }

    /// Loads a file and runs its directives, and gives the queries that it offers.
    ///
    /// A clause or directive that goes wrong is reported to the host, and loading goes on. A `.plt`
    /// file holds tests of the file before it, and so goes into that one's module.
    pub fn consult(&mut self, path: &Path) -> Result<Vec<SourceQuery>, Stop> {
        let machine = &mut *self.machine;
        machine.roll_back();
        machine.loader.outermost = None;
        let is_tests = path.extension().is_some_and(|extension| extension == "plt");
        let into = if is_tests {
            machine.query_module
        } else {
            Atom::USER
        };
        let file = machine.atom(&path.to_string_lossy());
        let file = machine.heap.compound(Atom::COLON, &[into.into(), file]);
        let goal = machine.term("consult", &[file]);
        machine.start(Atom::SYSTEM, goal, Cell::NIL);
        let loaded = machine.solve();
        machine.checkpoint();
        let (queries, module) = machine.loader.outermost.take().unwrap_or_default();
        machine.query_module = module.unwrap_or(into);
        loaded.map(|_| queries)
    }

    /// Lets later queries see the predicates of the file that offers this one, exported or not.
    pub fn enter_module_of(&mut self, query: &SourceQuery) {
        self.machine.query_module = query.module;
    }

    /// Makes later queries run in `user`, and not in the module of the file that was loaded last.
    pub fn leave_module(&mut self) {
        self.machine.query_module = Atom::USER;
    }

    /// Runs the goal of `initialization(Goal, main)`, if there is one, and says whether it succeeded.
    pub fn run_main(&mut self) -> Option<Result<bool, Stop>> {
        let machine = &mut *self.machine;
        let main = machine.loader.main.clone()?;
        machine.roll_back();
        let goal = machine.heap.restore(&main);
        machine.start(Atom::USER, goal, Cell::NIL);
        Some(machine.solve())
    }

    /// Starts a query from the program as loading left it. Its final period is optional.
    pub fn query(&mut self, text: &str) -> Answers<'_> {
        let started = self.prepare(text, true);
        Answers::new(&mut self.machine, started)
    }

    /// Runs a goal once, from the program as loading left it, and says whether it succeeded.
    pub fn run_goal(&mut self, text: &str) -> Result<bool, Stop> {
        self.prepare(text, false)
            .map_err(|exception| self.machine.stop_for(exception))?;
        self.machine.solve()
    }

    /// Makes what the latest query has asserted, loaded, opened or set a part of the program, so
    /// that later queries start from there.
    pub fn keep_changes(&mut self) {
        self.machine.checkpoint();
    }

    /// Whether the latest query has changed a dynamic predicate or a global variable, or loaded a file.
    pub fn has_changed_data(&mut self) -> bool {
        self.machine.has_changed_data()
    }

    /// Decides the random numbers of a program that sets no seed. Call it before loading.
    pub fn seed_random(&mut self, seed: u64) {
        self.machine.evaluator.random.seed(seed);
        self.machine.evaluator.chance.is_seeded = true;
        self.machine.checkpoint();
    }

    /// Sets the order of search for later queries.
    pub fn set_strategy(&mut self, strategy: Strategy) {
        self.machine.settings.strategy = strategy;
    }

    /// Drops the console input that the latest query has left unread, so that the next asks anew.
    pub fn discard_input(&mut self) {
        let console = self.machine.streams.open.get_mut(&StreamId::USER_INPUT);
        if let Some(Direction::Input(input)) = console.map(|stream| &mut stream.direction) {
            input.discard_pending();
        }
    }

    /// Closes the program's files as dropping would, but frees no memory. For a process that is about
    /// to end, where freeing a large program takes a while.
    pub fn abandon(mut self) {
        self.close_streams();
        std::mem::forget(self);
    }

    fn close_streams(&mut self) {
        self.machine.streams.open.clear();
        // Nobody is left to tell if the console has gone.
        let _ = self.machine.host.flush();
    }

    /// Runs the goals of `at_halt/1`, for a program that has come to its end without `halt`.
    pub fn run_halt_goals(&mut self) -> Result<(), Stop> {
        let machine = &mut *self.machine;
        let goals = machine.system_predicate("$at_halt", 1);
        if machine.program[goals].clauses.len() == 0 {
            return Ok(());
        }
        machine.checkpoint();
        machine.roll_back();
        let goal = machine.term("$run_halt_goals", &[]);
        machine.start(Atom::SYSTEM, goal, Cell::NIL);
        machine.solve().map(drop)
    }

    /// The operators and flags that a query is read with.
    pub fn operators(&self) -> Rc<Operators> {
        self.machine.syntax_of(self.machine.query_module)
    }

    /// The names of the predicates that the program defines or imports, some more than once.
    pub fn predicate_names(&self) -> impl Iterator<Item = &str> {
        let Machine { program, atoms, .. } = &*self.machine;
        let is_visible = |functor| {
            [self.machine.query_module, Atom::USER]
                .into_iter()
                .any(|module| program.local(module, functor).is_some())
        };
        program
            .ids()
            .map(|id| program[id].functor)
            .filter(move |&functor| is_visible(functor))
            .map(|functor| atoms.text(functor.name()))
    }

    /// Whether loading or the latest query has drawn a random number or read the clock, so that another run may
    /// give other answers.
    pub fn may_vary(&self) -> bool {
        self.machine.evaluator.chance.may_vary
    }

    /// The calls to predicates since the engine was made.
    pub fn inferences(&self) -> u64 {
        self.machine.inferences()
    }

    /// Gives the names of the query's variables.
    fn prepare(&mut self, text: &str, keep_variables: bool) -> Outcome<Vec<String>> {
        let query = self.read_query(text, keep_variables)?;
        let machine = &mut *self.machine;
        machine.start_proof_record();
        let strategy = machine.atom(match machine.settings.strategy {
            Strategy::DepthFirst => {
                machine.start(query.module, query.head, query.variables);
                return Ok(query.names);
            }
            Strategy::BreadthFirst => "bfs",
            Strategy::IterativeDeepening => "iddfs",
        });
        let option = machine.term("strategy", &[strategy]);
        let arguments = [
            machine.heap.qualified(query.module, query.body),
            machine.heap.list([option]),
        ];
        let (goal, module) = (
            machine.term("sld_solve", &arguments),
            machine.library_module("sld"),
        );
        machine.start(module, goal, query.variables);
        Ok(query.names)
    }

    /// Adds the query to the program as a clause, so that an error can name its goal.
    pub(crate) fn read_query(&mut self, text: &str, keep_variables: bool) -> Outcome<Query> {
        let machine = &mut *self.machine;
        machine.roll_back();
        let syntax = machine.syntax_of(machine.query_module);
        let clause = parse_term(text, &syntax).map_err(|error| syntax_error(error.message))?;
        let mut parsed = machine.build_term(&clause, syntax.flags);
        let body = machine
            .heap
            .matching(parsed.term, Atom::QUERY)
            .map_or(parsed.term, |[body]| body);
        parsed.variables.retain(|_| keep_variables);

        let variables = machine
            .heap
            .list(parsed.variables.iter().map(|variable| variable.cell));
        let head = machine.term("$query", &[variables]);
        let rule = machine.heap.compound(Atom::NECK, &[head, body]);
        let mut parts = machine.clause_parts(machine.query_module, rule)?;
        machine.rewrite_body(&mut parts, &clause);
        let id = machine.program.own(parts.module, parts.functor);
        let source = machine.sources.add(None, Rc::from(text));
        machine.program.set_kind(id, Kind::Static);
        machine.program.clear(id);
        machine.add_written_clause(id, parts, &clause, Some(clause.root()), source, None);

        let names = parsed.variables.into_iter().map(|variable| variable.name);
        Ok(Query {
            module: machine.query_module,
            predicate: id,
            head,
            body,
            variables,
            names: names.collect(),
        })
    }
}

pub(crate) struct Query {
    pub(crate) module: Atom,
    pub(crate) predicate: PredicateId,
    pub(crate) head: Cell,
    pub(crate) body: Cell,
    /// The list of the variables that have `names`.
    pub(crate) variables: Cell,
    pub(crate) names: Vec<String>,
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.close_streams();
    }
}

/// A query that is under way.
pub struct Answers<'e> {
    pub(crate) machine: &'e mut Machine,
    variables: Vec<String>,
    state: State,
    started_at: u64,
}

enum State {
    Broken(Stop),
    Open,
    Finished,
}

impl<'e> Answers<'e> {
    /// `started` has the names of the variables of the query that the machine is about to run.
    pub(crate) fn new(machine: &'e mut Machine, started: Outcome<Vec<String>>) -> Self {
        let (variables, state) = match started {
            Ok(variables) => (variables, State::Open),
            Err(exception) => (Vec::new(), State::Broken(machine.stop_for(exception))),
        };
        Answers {
            started_at: machine.inferences(),
            machine,
            variables,
            state,
        }
    }

    /// Runs until the next answer; `None` when there are no more.
    pub fn next_answer(&mut self) -> Result<Option<Answer>, Stop> {
        self.machine.forget_loose_uses();
        match std::mem::replace(&mut self.state, State::Finished) {
            State::Broken(stop) => return Err(stop),
            State::Open if self.machine.solve()? => {}
            _ => return Ok(None),
        }
        let [_, residual, _, _] = self.machine.outcome();
        let answer = self
            .machine
            .answer(&self.values(), residual)
            .map_err(|exception| self.machine.stop_for(exception))?;
        if self.machine.has_alternatives() {
            self.state = State::Open;
        }
        Ok(Some(answer))
    }

    /// Gives up the further answers as a cut would, which runs their cleanup handlers.
    pub fn close(&mut self) -> Result<(), Stop> {
        if !matches!(
            std::mem::replace(&mut self.state, State::Finished),
            State::Open
        ) {
            return Ok(());
        }
        let machine = &mut *self.machine;
        // The cut schedules the handlers, and the next goal's first call runs them.
        machine.cut(0);
        let goal = machine.term("true", &[]);
        machine.start(Atom::SYSTEM, goal, Cell::NIL);
        machine.solve().map(drop)
    }

    /// False once it is certain that no answer is left.
    pub fn may_have_more(&self) -> bool {
        !matches!(self.state, State::Finished)
    }

    /// The proof of the latest answer. It is empty without [`Settings::record_proofs`].
    pub fn proof(&mut self) -> Proof {
        self.machine.proof(&mut names_for(&self.values()))
    }

    /// The calls to predicates that this query has made so far.
    pub fn inferences(&self) -> u64 {
        self.machine.inferences() - self.started_at
    }

    fn values(&self) -> Vec<(&str, Cell)> {
        let [variables, ..] = self.machine.outcome();
        self.variables
            .iter()
            .map(String::as_str)
            .zip(self.machine.heap.items(variables))
            .collect()
    }
}

impl Machine {
    /// See `'$solve'/2` in `library/system/loading.pl` for the term that the outcome is left in.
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

    /// The query's variables, its residual goals, and what it threw where.
    pub(crate) fn outcome(&self) -> [Cell; 4] {
        self.heap
            .matching(self.root(Root::Query), Atom::TUPLE)
            .unwrap_or([Cell::NIL; 4])
    }

    pub(crate) fn solve(&mut self) -> Result<bool, Stop> {
        // A panic costs one query, as the next begins with a rollback.
        let outcome =
            catch_unwind(AssertUnwindSafe(|| self.run_to_answer())).unwrap_or_else(|_| {
                let fault = error("system_error", [Part::Name("internal")]);
                let stop = self.stop_for(fault.because("Resolvent itself has failed"));
                Err(self.cut_short(stop))
            });
        let running = std::mem::take(&mut self.runaway);
        if let Err(stop) = &outcome
            && (stop.is_out_of_memory() || *stop == Stop::Interrupted(Interruption::Timeout))
        {
            self.report_runaway(&running);
        }
        outcome
    }

    fn run_to_answer(&mut self) -> Result<bool, Stop> {
        let (ball, site) = match self.run() {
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

    /// No cleanup handler runs, so nothing else would take back a redirection.
    fn cut_short(&mut self, stop: Stop) -> Stop {
        (self.streams.input, self.streams.output) = (StreamId::USER_INPUT, StreamId::USER_OUTPUT);
        stop
    }

    pub(crate) fn stop_for(&mut self, exception: Exception) -> Stop {
        let ball = self.ball(*exception.0);
        Stop::Error(Box::new(self.uncaught(ball, None)))
    }
}

//! What a client is shown of an entry of the history.

use resolvent_grammar::parse_term;

use super::Port;
use super::history::Entry;
use super::snapshot::{Alternative, FrameCopy, Restored};
use crate::builtins::is_built_in;
use crate::outcome::Location;
use crate::source::Site;
use crate::subsystems::Machine;
use crate::term::{Atom, Cell, Tag};
use crate::text::{Names, WriteOptions};

const GOAL_BYTES: usize = 200;
const VALUE_BYTES: usize = 1000;
const SPACED: WriteOptions = WriteOptions {
    spaced: true,
    ..WriteOptions::QUOTED
};

/// The goals that are running, the innermost first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stack {
    /// At a port inside a clause, the first two have the same goal: in the clause, and where it was called.
    pub frames: Vec<StackFrame>,
    /// The number of outer goals that were not recorded.
    pub left_out: usize,
}

/// A goal, at its place in a clause or in the query.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StackFrame {
    /// The goal, in which a free variable has the name that the clause gives it.
    pub goal: String,
    /// The port, for the innermost goal. The others have been called and have not returned.
    pub port: Option<Port>,
    /// The number of goals from the query to this one, itself included.
    pub depth: usize,
    /// The goal's place in a file. A goal of the query and one of an asserted clause have none.
    pub location: Option<Location>,
    /// The place of the clause whose variables the frame has.
    pub clause: Option<Location>,
    /// For a goal of the query, its bytes in the query's text.
    pub in_query: Option<std::ops::Range<usize>>,
}

/// A variable of a clause, or a part of its value.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variable {
    /// The name in the source, or the position of the part, counted from 1.
    pub name: String,
    /// The value, which ends in `…` if it is long. `...` stands for a part that was too large to record.
    pub value: String,
    /// The number of its arguments, or of its items if it is a list.
    pub parts: usize,
    /// The way to ask for those.
    pub path: TermPath,
}

/// The way to a term of a frame. It holds for one stop.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TermPath {
    frame: usize,
    steps: Vec<usize>,
}

impl TermPath {
    /// The way to the named variables of a frame's clause.
    pub fn variables(frame: usize) -> TermPath {
        TermPath {
            frame,
            steps: vec![1],
        }
    }

    /// The way to the arguments of a frame's goal.
    pub fn arguments(frame: usize) -> TermPath {
        TermPath {
            frame,
            steps: vec![0],
        }
    }
}

/// A place to which the run can backtrack.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ChoicePoint {
    /// What is left to try, such as `the next clause of parent/2`.
    pub text: String,
    /// The place of that clause, branch or goal.
    pub location: Option<Location>,
}

impl Machine {
    /// Works on the terms of an entry, which are on the heap only meanwhile.
    fn with_terms<T>(
        &mut self,
        entry: &Entry,
        work: impl FnOnce(&mut Machine, &Restored) -> T,
    ) -> T {
        let start = self.heap.len();
        let restored = entry.snapshot.restore(self);
        let result = work(self, &restored);
        self.heap.cells.truncate(start);
        result
    }

    pub(super) fn named_values(&self, frame: &FrameCopy, values: Cell) -> Vec<(String, Cell)> {
        let values = self
            .heap
            .arguments(self.heap.deref(values))
            .iter()
            .map(|&it| self.heap.deref(it));
        frame
            .names
            .iter()
            .flat_map(|names| names.iter().cloned())
            .zip(values)
            .collect()
    }

    /// The module and the named variables of a frame of an entry, as copies on the heap.
    pub(super) fn recorded_scope(
        &mut self,
        entry: &Entry,
        frame: usize,
    ) -> (Atom, Vec<(String, Cell)>) {
        let restored = entry.snapshot.restore(self);
        match entry.snapshot.frames.get(frame) {
            Some(copy) => (
                copy.module,
                self.named_values(copy, restored.frames[frame][1]),
            ),
            None => (self.subsystems.query_module, Vec::new()),
        }
    }

    /// Names free variables as a frame's clause does, or else as the nearest caller's does.
    fn names_in(&self, entry: &Entry, restored: &Restored, frame: usize) -> Names {
        let (mut names, mut taken) = (Names::default(), Vec::new());
        let frames = entry
            .snapshot
            .frames
            .iter()
            .zip(&restored.frames)
            .skip(frame);
        for (copy, [_, values]) in frames.take(2) {
            for (name, value) in self.named_values(copy, *values) {
                if value.is_variable() && !taken.contains(&name) {
                    names.suggest(value, &name);
                }
                taken.push(name);
            }
        }
        restored
            .variables
            .iter()
            .for_each(|(variable, name)| names.suggest(*variable, name));
        names
    }

    /// A frame's goal, with its module unless that is `user` or it is built in.
    pub(super) fn goal_with_module(&mut self, frame: &FrameCopy, goal: Cell) -> Cell {
        let shown = frame
            .predicate
            .filter(|&id| self.program[id].is_defined() && !is_built_in(self, id));
        match shown.map(|id| self.public_module_name(self.program[id].module)) {
            None | Some(Atom::USER | Atom::SYSTEM) => goal,
            Some(module) => self.heap.compound(Atom::COLON, &[module.into(), goal]),
        }
    }

    pub(crate) fn stack_of(&mut self, entry: &Entry) -> Stack {
        self.with_terms(entry, |m, restored| {
            let mut frames = Vec::new();
            for (at, copy) in entry.snapshot.frames.iter().enumerate() {
                let goal = m.goal_with_module(copy, restored.frames[at][0]);
                let location = copy.site.and_then(|it| m.sources.location(it));
                let bytes = |it: Site| it.start()..it.start() + m.sources.text(it).len();
                frames.push(StackFrame {
                    goal: m.abridged_text(
                        goal,
                        &SPACED,
                        &mut m.names_in(entry, restored, at),
                        GOAL_BYTES,
                    ),
                    port: (at == 0).then_some(entry.port),
                    depth: copy.depth,
                    in_query: copy.site.filter(|_| location.is_none()).map(bytes),
                    location,
                    clause: copy.clause.and_then(|it| m.sources.location(it)),
                });
            }
            Stack {
                frames,
                left_out: entry.snapshot.left_out,
            }
        })
    }

    /// The arguments of a term, or the items of a list and any tail but `[]`.
    fn parts_of(&self, term: Cell) -> Vec<Cell> {
        if !term.is(Tag::List) {
            return self
                .heap
                .arguments(term)
                .iter()
                .map(|&it| self.heap.deref(it))
                .collect();
        }
        let tail = Some(self.heap.list_end(term).tail).filter(|&it| it != Cell::NIL);
        self.heap.items(term).chain(tail).collect()
    }

    pub(crate) fn variables_of(
        &mut self,
        entry: &Entry,
        path: &TermPath,
        range: std::ops::Range<usize>,
    ) -> Vec<Variable> {
        let Some(copy) = entry.snapshot.frames.get(path.frame) else {
            return Vec::new();
        };
        self.with_terms(entry, |m, restored| {
            let mut term = restored.frames[path.frame][path.steps[0]];
            for &step in &path.steps[1..] {
                term = m.parts_of(term).get(step).copied().unwrap_or(Cell::NIL);
            }
            let (parts, mut names) = (m.parts_of(term), m.names_in(entry, restored, path.frame));
            let has_tail = term.is(Tag::List) && m.heap.list_end(term).tail != Cell::NIL;
            let mut variables = Vec::new();
            for at in range.start..range.end.min(parts.len()) {
                let name = match copy.names.as_ref().filter(|_| path.steps == [1]) {
                    Some(names) => names[at].clone(),
                    None if has_tail && at + 1 == parts.len() => "tail".to_owned(),
                    None => (at + 1).to_string(),
                };
                // `X = X` would say less than a name that shows the variable to be free.
                let own = restored
                    .variables
                    .iter()
                    .find(|it| it.0 == parts[at] && names.get(it.0) == Some(&name));
                variables.push(Variable {
                    value: match own {
                        Some((_, number)) => number.clone(),
                        None => m.abridged_text(parts[at], &SPACED, &mut names, VALUE_BYTES),
                    },
                    name,
                    parts: m.parts_of(parts[at]).len(),
                    path: TermPath {
                        frame: path.frame,
                        steps: [&path.steps[..], &[at]].concat(),
                    },
                });
            }
            variables
        })
    }

    /// A term with the values of a frame's variables in place of their names.
    pub(crate) fn substituted(
        &mut self,
        entry: &Entry,
        frame: usize,
        text: &str,
    ) -> Result<String, String> {
        let copy = (entry.snapshot.frames.get(frame)).ok_or("there is no such frame")?;
        let syntax = self.syntax_of(copy.module);
        let clause = parse_term(text, &syntax).map_err(|it| it.message.to_string())?;
        self.with_terms(entry, |m, restored| {
            let scope = m.named_values(copy, restored.frames[frame][1]);
            let parsed = m.build_term(&clause, syntax.flags);
            if parsed.variables.is_empty() {
                return Err("the term has no variable, and only the console runs a goal".to_owned());
            }
            for variable in &parsed.variables {
                let Some((_, value)) = scope.iter().find(|it| it.0 == variable.name) else {
                    return Err(format!("this clause has no variable {}", variable.name));
                };
                m.heap.cells[variable.cell.index()] = *value;
            }
            let mut names = m.names_in(entry, restored, frame);
            Ok(m.abridged_text(parsed.term, &SPACED, &mut names, VALUE_BYTES))
        })
    }

    /// The constraints on the variables of the innermost frame, if they were recorded.
    pub(crate) fn constraints_of(&mut self, entry: &Entry) -> Option<Vec<String>> {
        entry.snapshot.has_constraints.then(|| {
            self.with_terms(entry, |m, restored| {
                let mut names = m.names_in(entry, restored, 0);
                let text = |goal| {
                    let goal = crate::program::strip_module(&m.heap, Atom::USER, goal).1;
                    m.abridged_text(goal, &SPACED, &mut names, VALUE_BYTES)
                };
                m.heap.items(restored.constraints).map(text).collect()
            })
        })
    }

    /// The open choices, the newest first, and whether there may be older ones.
    pub(crate) fn choice_points_of(&self, entry: &Entry) -> (Vec<ChoicePoint>, bool) {
        let name = |id| {
            let mut tabled = self
                .program
                .ids()
                .filter(|&it| self.program[it].properties.worker == Some(id));
            let id = if self.program[id].properties.is_worker {
                tabled.next().unwrap_or(id)
            } else {
                id
            };
            self.indicator_text(self.program[id].functor)
        };
        let describe = |choice: &Alternative| {
            let (text, site) = match *choice {
                Alternative::Clause(id, site) => (format!("another clause of {}", name(id)), site),
                Alternative::Branch(site) => ("another branch".to_owned(), site),
                Alternative::Solution(id, site) => {
                    (format!("another solution of {}", name(id)), site)
                }
            };
            ChoicePoint {
                text,
                location: site.and_then(|it| self.sources.location(it)),
            }
        };
        (
            entry.snapshot.choices.iter().map(describe).collect(),
            entry.snapshot.has_more_choices,
        )
    }
}

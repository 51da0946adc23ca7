//! Works out the paths that a program computes while it loads, as in
//!
//! ```prolog
//! :- prolog_load_context(directory, Here), asserta(user:file_search_path(app, Here)).
//! ```
//!
//! This is constant propagation and no run: it knows a few predicates on texts and paths, takes
//! every branch, and passes over any other goal as if that had succeeded.

mod builtins;
mod value;

use resolvent_core::rules::{FileSpec, LOADING_PREDICATES, SyntaxTerm, Term};
use resolvent_grammar::NodeId;

use super::search_paths::SearchPaths;
use super::sources::Sources;
use crate::model::program::{Program, Resolution};
use crate::model::terms::{Key, Rule};
use value::{Bindings, Value};

/// The most goals that are followed from one directive or clause.
const MAX_STEPS: usize = 2000;
/// The deepest nesting of goals, which keeps the evaluation within the stack.
const MAX_DEPTH: usize = 24;
/// The most answers of a goal, and the most clauses of a predicate, that are followed.
const MAX_ANSWERS: usize = 64;

pub(super) struct Evaluation<'a> {
    program: &'a Program,
    sources: &'a Sources,
    paths: &'a mut SearchPaths,
    /// The index of the file that is being loaded.
    file: usize,
    steps: usize,
    depth: usize,
    /// How many calls of the program's own predicates are open.
    open_calls: usize,
    /// Whether the goal at hand may compute a path, so that all its calls are worth following.
    seeks_paths: bool,
    /// Each loading goal of the directive itself, with a file that it names.
    loads: Vec<(NodeId, Option<FileSpec>)>,
}

impl<'a> Evaluation<'a> {
    pub fn new(
        program: &'a Program,
        sources: &'a Sources,
        paths: &'a mut SearchPaths,
        file: usize,
    ) -> Self {
        Self {
            program,
            sources,
            paths,
            file,
            steps: 0,
            depth: 0,
            open_calls: 0,
            seeks_paths: true,
            loads: Vec::new(),
        }
    }

    /// Adds the aliases that a directive's goal defines. Most directives define none, so calls are
    /// not followed far into files that say nothing of aliases.
    pub fn aliases(mut self, goal: SyntaxTerm<'_>, module: &str) {
        self.seeks_paths = self.program.alias_files.contains(&self.file);
        self.solve(goal, module, Bindings::default());
    }

    /// The files that the loading goals of a directive name.
    pub fn loads(mut self, goal: SyntaxTerm<'_>, module: &str) -> Vec<(NodeId, Option<FileSpec>)> {
        self.solve(goal, module, Bindings::default());
        self.loads
    }

    /// Adds the aliases that the clause of `file_search_path/2` or `library_directory/1` at `start`
    /// defines.
    pub fn clause(mut self, start: usize) {
        for head in self.answers_of_clause((self.file, start), &Value::Unknown) {
            self.add_clause(&head, false);
        }
    }

    /// The bindings after each way in which a goal may succeed.
    fn solve(&mut self, goal: SyntaxTerm<'_>, module: &str, bindings: Bindings) -> Vec<Bindings> {
        if self.depth >= MAX_DEPTH {
            return vec![bindings];
        }
        self.depth += 1;
        let (mut answers, mut pending) = (vec![bindings], vec![goal]);
        while let Some(goal) = pending.pop() {
            if let Some(("," | "->" | "*->", 2)) = goal.functor() {
                pending.extend([goal.argument(1), goal.argument(0)]);
                continue;
            }
            for bindings in std::mem::take(&mut answers) {
                answers.extend(self.solve_one(goal, module, bindings));
            }
            answers.truncate(MAX_ANSWERS);
        }
        self.depth -= 1;
        answers
    }

    fn solve_one(
        &mut self,
        goal: SyntaxTerm<'_>,
        module: &str,
        bindings: Bindings,
    ) -> Vec<Bindings> {
        self.steps += 1;
        let (prefix, goal) = goal.strip_module(None);
        let module = prefix.and_then(Term::atom).unwrap_or(module);
        let Some((name, arity)) = goal.functor().filter(|_| self.steps <= MAX_STEPS) else {
            return vec![bindings];
        };
        match (name, arity) {
            ("," | "->" | "*->", 2) => self.solve(goal, module, bindings),
            (";", 2) => {
                let mut answers = self.solve(goal.argument(0), module, bindings.clone());
                answers.extend(self.solve(goal.argument(1), module, bindings));
                answers
            }
            ("once" | "ignore" | "call", 1) | ("catch", 3) | ("initialization", 1 | 2) => {
                self.solve(goal.argument(0), module, bindings)
            }
            ("forall", 2) => {
                for case in self.solve(goal.argument(0), module, bindings.clone()) {
                    self.solve(goal.argument(1), module, case);
                }
                vec![bindings]
            }
            ("fail" | "false", 0) => Vec::new(),
            _ => {
                let value = bindings.value(goal);
                if self.open_calls == 0 && (name == "." || LOADING_PREDICATES.contains(&name)) {
                    let files = if name == "." { goal } else { goal.argument(0) };
                    let specs = file_specs(&bindings.value(files)).into_iter();
                    self.loads.extend(specs.map(|it| (goal.node(), it)));
                }
                let mut answers = Vec::new();
                for answer in self.call(&value, module) {
                    let mut bindings = bindings.clone();
                    answers.extend(bindings.unify(goal, &answer).then_some(bindings));
                }
                answers
            }
        }
    }

    /// The instances of a goal that may succeed.
    fn call(&mut self, goal: &Value, module: &str) -> Vec<Value> {
        let Some((name, arguments)) = goal.functor() else {
            return vec![Value::Unknown];
        };
        if let Some(answers) = self.builtin(name, arguments, module) {
            let instance = |arguments| Value::Compound(name.to_owned(), arguments);
            return answers.into_iter().map(instance).collect();
        }
        match self
            .program
            .resolve(module, &Key::new(name, arguments.len()))
        {
            Resolution::User { predicate, .. }
                if (1..=MAX_ANSWERS).contains(&predicate.clauses.len()) =>
            {
                let clauses = predicate.clauses.iter();
                clauses
                    .flat_map(|&it| self.answers_of_clause(it, goal))
                    .collect()
            }
            _ => vec![Value::Unknown],
        }
    }

    fn answers_of_clause(&mut self, (file, start): (usize, usize), goal: &Value) -> Vec<Value> {
        self.steps += 1;
        let seeks_paths = self.seeks_paths || self.program.alias_files.contains(&file);
        if !seeks_paths && self.open_calls > 0 && file != self.file {
            return vec![Value::Unknown];
        }
        let file = &self.program.files[file];
        let item = file.item_at(start).filter(|_| self.steps <= MAX_STEPS);
        let Some(parsed) = item.and_then(|it| file.parse(it)) else {
            return vec![Value::Unknown];
        };
        let tree = &*parsed.tree;
        let Some(rule) = Rule::new(tree, tree.root()).filter(|it| !it.is_grammar) else {
            return vec![Value::Unknown];
        };
        let (head, mut bindings) = (SyntaxTerm::new(tree, rule.head), Bindings::default());
        if !bindings.unify(head, goal) {
            return Vec::new();
        }
        self.open_calls += 1;
        let outer = std::mem::replace(&mut self.seeks_paths, seeks_paths);
        let answers = match rule.body {
            Some(body) => self.solve(SyntaxTerm::new(tree, body), &file.module, bindings),
            None => vec![bindings],
        };
        self.seeks_paths = outer;
        self.open_calls -= 1;
        answers.iter().map(|it| it.value(head)).collect()
    }
}

/// The files that the argument of a loading goal names, with `None` for one that is unknown.
fn file_specs(files: &Value) -> Vec<Option<FileSpec>> {
    let files = files.unqualified().1;
    match (files, files.functor()) {
        (Value::List(items), _) => items.iter().flat_map(file_specs).collect(),
        (_, Some((alias, [name]))) => vec![name.path().map(|it| FileSpec::under(alias, it))],
        _ => vec![files.path().map(FileSpec::Path)],
    }
}

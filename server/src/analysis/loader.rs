//! Reads files in the order in which the engine would load them, and notes what each clause and
//! declaration brings. Nothing is run.

use std::path::Path;
use std::sync::Arc;

use resolvent_core::missing_library;
use resolvent_grammar::{
    Clause, Node, NodeId, Reader, Specifier, SyntaxError, is_declaration, parse_term,
    queries_in_comments,
};

use super::imports::Import;
use super::program::{
    DoubleQuotes, File, Item, OperatorDeclaration, Program, Query, Role, Syntax, USER,
};
use super::terms::{Rule, atom, callable, conjuncts, indicator, members, natural, unqualified};
use super::{Diagnostic, Sources, Span, broken};

pub fn load(path: &Path, text: Arc<str>, sources: &Sources) -> Program {
    let mut loader = Loader {
        sources,
        program: Program::default(),
        syntax: Arc::default(),
        may_lack_operators: false,
        later: Vec::new(),
        depth: 0,
    };
    loader.program.inputs.insert(path.to_owned());
    loader.read_file(path, text, USER);
    while let Some(import) = loader.later.pop() {
        loader.follow(&import);
    }
    loader.program
}

pub(super) struct Loader<'s> {
    pub sources: &'s Sources,
    pub program: Program,
    pub syntax: Arc<Syntax>,
    /// An import or a declaration could not be followed.
    pub may_lack_operators: bool,
    /// Files that the program loads while it runs.
    pub later: Vec<Import>,
    /// How many files are being read, one within the other.
    pub depth: usize,
}

/// What holds for the rest of one file.
struct Reading {
    file: usize,
    open_conditions: usize,
    warns_of_singletons: bool,
}

impl Loader<'_> {
    /// Gives the index of the file.
    pub fn read_file(&mut self, path: &Path, text: Arc<str>, module: &str) -> usize {
        let file = self.program.files.len();
        self.program.files.push(File {
            path: path.to_owned(),
            text: Arc::clone(&text),
            module: module.to_owned(),
            exported_operators: None,
            items: Vec::new(),
            diagnostics: Vec::new(),
        });
        let outer_syntax = Arc::clone(&self.syntax);
        let mut reading = Reading {
            file,
            open_conditions: 0,
            warns_of_singletons: true,
        };
        let mut reader = Reader::new(&text);
        self.depth += 1;
        while let Some(result) = reader.next_clause(&self.syntax.operators) {
            match result {
                Ok(tree) if atom(&tree, tree.root()) == Some("end_of_file") => break,
                Ok(tree) => self.item(&mut reading, &text, &tree),
                Err(error) => self.broken_item(&mut reading, &text, error),
            }
        }
        self.depth -= 1;

        for found in queries_in_comments(&text, reader.comments(), &self.syntax.operators) {
            if let Ok(tree) = parse_term(&found.text, &self.syntax.operators) {
                self.note_effects(file, &tree);
            }
            let span = found.span.range();
            let query = Query {
                span: span.clone(),
                text: found.text,
                start: found.goal.start,
            };
            self.program.files[file].items.push(Item {
                span,
                role: Role::Query(query),
                syntax: Arc::clone(&self.syntax),
                is_conditional: false,
            });
        }
        self.program.files[file]
            .items
            .sort_by_key(|item| item.span.start);
        if self.program.files[file].exported_operators.is_some() {
            self.syntax = outer_syntax;
        }
        file
    }

    fn item(&mut self, reading: &mut Reading, text: &str, tree: &Clause<'_>) {
        let span = tree.span().range();
        let role = match callable(tree, tree.root()) {
            Some(("?-", &[goal])) if !is_declaration(tree) => Role::Query(query(text, tree, goal)),
            Some(("?-" | ":-", [_])) => Role::Directive,
            _ => Role::Clause,
        };
        let diagnostics = &mut self.program.files[reading.file].diagnostics;
        diagnostics.extend(tree.nonstandard_nots().iter().map(|not| {
            let message = "`not` is not an operator in standard Prolog; write `\\+` in its place";
            Diagnostic::warning(not.range(), "nonstandard-operator", message)
        }));
        if reading.warns_of_singletons && !matches!(role, Role::Query(_)) {
            diagnostics.extend(
                tree.singletons()
                    .into_iter()
                    .map(|node| singleton(text, tree, node)),
            );
        }
        let syntax = Arc::clone(&self.syntax);
        let is_conditional = reading.open_conditions > 0;
        match role {
            Role::Clause => self.clause(reading.file, tree, span.start),
            Role::Directive => self.directive(reading, tree, 0),
            Role::Query(_) => {}
        }
        self.note_effects(reading.file, tree);
        self.program.files[reading.file].items.push(Item {
            span,
            role,
            syntax,
            is_conditional,
        });
    }

    fn broken_item(&mut self, reading: &mut Reading, text: &str, error: SyntaxError) {
        let source = &text[error.clause.range()];
        // Text under `:- if` may be written for another system, and never be loaded here.
        let is_excused = reading.open_conditions > 0
            || self.may_lack_operators && broken::operators_might_explain(&error, text);
        if !is_excused {
            let (code, message) = match missing_library(&error, text, &self.syntax.operators) {
                // The rest is read as if the import were there, so that it is asked for once.
                Some((library, message)) => {
                    self.take_library(library);
                    ("missing-library", message)
                }
                None => (error.kind.code(), error.message),
            };
            let diagnostic = Diagnostic::error(error.span.range(), code, message);
            self.program.files[reading.file]
                .diagnostics
                .push(diagnostic);
        }
        // A directive that lacks only its period is followed, so that one mistake is one message.
        if let Ok(tree) = parse_term(source, &self.syntax.operators)
            && matches!(callable(&tree, tree.root()), Some((":-", [_])))
        {
            self.directive(reading, &tree, error.clause.start);
            return self.note_effects(reading.file, &tree);
        }
        let meaning = broken::Meaning::new(source, &self.syntax.operators);
        self.program.excused_names.extend(meaning.names);
        self.program.is_open |= meaning.loads;
        self.may_lack_operators |= meaning.loads || meaning.declares_operators;
    }

    fn clause(&mut self, file: usize, tree: &Clause<'_>, start: usize) {
        let Some(rule) = Rule::new(tree, tree.root()) else {
            return;
        };
        // Expansion can make any clause out of any other, and turn any goal into another.
        self.program.is_open |= matches!(
            (&*rule.key.name, rule.key.arity),
            ("term_expansion" | "goal_expansion", 2 | 4)
        );
        let module = rule
            .module
            .unwrap_or(&self.program.files[file].module)
            .to_owned();
        let predicate = self
            .program
            .module_mut(&module)
            .predicates
            .entry(rule.key)
            .or_default();
        predicate.clauses.push((file, start));
        predicate.is_nonterminal |= rule.is_grammar;
        if rule.body.is_some() {
            self.defer_imports(file, tree, &[rule.head]);
        }
    }

    /// The spans of `tree` count from `base`.
    fn directive(&mut self, reading: &mut Reading, tree: &Clause<'_>, base: usize) {
        let Some((_, &[body])) = callable(tree, tree.root()) else {
            return;
        };
        let file = reading.file;
        let goals: Vec<_> = conjuncts(tree, body)
            .into_iter()
            .map(|goal| unqualified(tree, goal).1)
            .collect();
        for &goal in &goals {
            match callable(tree, goal) {
                Some(("module", &[name, exports, ..])) => {
                    self.begin_module(file, tree, name, exports)
                }
                Some(("if", [_])) => reading.open_conditions += 1,
                Some(("endif", [])) => {
                    reading.open_conditions = reading.open_conditions.saturating_sub(1)
                }
                Some(("style_check", &[checks])) => {
                    for (sign, check) in members(tree, checks)
                        .into_iter()
                        .filter_map(|it| callable(tree, it))
                    {
                        if check.first().and_then(|&check| atom(tree, check)) == Some("singleton") {
                            reading.warns_of_singletons = sign != "-";
                        }
                    }
                }
                _ => {}
            }
            for import in Import::all(file, tree, goal, base) {
                if let Some(missing) = self
                    .follow(&import)
                    .filter(|_| reading.open_conditions == 0)
                {
                    self.program.files[file].diagnostics.push(missing);
                }
            }
        }
        for node in tree.nodes() {
            self.declare_operators(&operators(tree, node));
            if let Some(("set_prolog_flag", &[flag, value])) = callable(tree, node) {
                self.set_flag(atom(tree, flag), atom(tree, value));
            }
        }
        self.defer_imports(file, tree, &goals);
    }

    fn begin_module(&mut self, file: usize, tree: &Clause<'_>, name: NodeId, exports: NodeId) {
        let Some(name) = atom(tree, name) else { return };
        let exports = members(tree, exports);
        self.program
            .module_mut(name)
            .exports
            .extend(exports.iter().filter_map(|&it| indicator(tree, it)));
        let file = &mut self.program.files[file];
        file.module = name.to_owned();
        file.exported_operators =
            Some(exports.iter().flat_map(|&it| operators(tree, it)).collect());
    }

    pub fn declare_operators(&mut self, declarations: &[OperatorDeclaration]) {
        for (name, priority, specifier) in declarations {
            Arc::make_mut(&mut self.syntax)
                .operators
                .set(name, *priority, *specifier);
        }
    }

    fn set_flag(&mut self, flag: Option<&str>, value: Option<&str>) {
        match flag.zip(value) {
            Some(("unknown", "fail")) => self.program.is_open = true,
            Some(("double_quotes", value)) => {
                Arc::make_mut(&mut self.syntax).double_quotes = match value {
                    "codes" => DoubleQuotes::Codes,
                    "chars" => DoubleQuotes::Chars,
                    "atom" => DoubleQuotes::Atom,
                    _ => DoubleQuotes::String,
                };
            }
            _ => {}
        }
    }
}

fn query(text: &str, tree: &Clause<'_>, goal: NodeId) -> Query {
    let span = tree.span().range();
    let term = tree.node_span(goal).range();
    // The span of a term leaves out the parentheses around it, which the user would miss.
    let written: Span = match text[span.start..span.end - 1].strip_prefix("?-") {
        Some(rest) => {
            let start = span.end - 1 - rest.trim_start().len();
            start..(start + rest.trim().len()).max(term.end)
        }
        None => term,
    };
    Query {
        span,
        start: written.start,
        text: text[written].to_owned(),
    }
}

fn singleton(text: &str, tree: &Clause<'_>, node: NodeId) -> Diagnostic {
    let span = tree.node_span(node).range();
    let name = &text[span.clone()];
    let others = tree.nodes().filter_map(|other| match tree.node(other) {
        Node::Variable(other) if other != name && !other.starts_with('_') => Some(other),
        _ => None,
    });
    // `Xs` and `Xs1` are two variables, not two spellings of one.
    let stem = |name: &str| {
        name.trim_end_matches(|last: char| last.is_ascii_digit() || last == 's')
            .to_owned()
    };
    let advice = match super::undefined::nearest(
        name,
        others.take(200).filter(|other| stem(other) != stem(name)),
    ) {
        Some(other) => format!("did you mean `{other}`?"),
        None => "if that is meant, write `_` in its place".to_owned(),
    };
    Diagnostic::warning(
        span,
        "singleton",
        format!("`{name}` occurs only once in this clause; {advice}"),
    )
}

/// What an `op/3` term declares.
fn operators(tree: &Clause<'_>, node: NodeId) -> Vec<OperatorDeclaration> {
    let Some(("op", &[priority, specifier, names])) = callable(tree, node) else {
        return Vec::new();
    };
    let priority = natural(tree, priority)
        .and_then(|it| u16::try_from(it).ok())
        .filter(|&it| it <= 1200);
    let Some((priority, specifier)) =
        priority.zip(atom(tree, specifier).and_then(Specifier::from_name))
    else {
        return Vec::new();
    };
    let names = members(tree, unqualified(tree, names).1).into_iter();
    let names = names
        .filter_map(|name| atom(tree, unqualified(tree, name).1))
        .filter(|&name| name != ",");
    names
        .map(|name| (name.to_owned(), priority, specifier))
        .collect()
}

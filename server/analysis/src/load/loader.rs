//! Reads files in the order in which the engine would load them, and notes what each clause and
//! declaration brings. Nothing is run.

use std::path::Path;
use std::sync::Arc;

use resolvent_core::{OperatorImports, missing_library};
use resolvent_grammar::{
    Clause, NodeId, Reader, Specifier, SyntaxError, is_declaration, parse_term, queries_in_comments,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::conditions::Conditions;
use super::effects::note_effects;
use super::imports::Import;
use super::missing_imports::missing_import;
use super::outline::{EarlierOutline, Outline, PlainClause, may_nest};
use super::sources::Sources;
use super::syntax_scopes::SyntaxScopes;
use crate::model::broken_clause;
use crate::model::diagnostic::Diagnostic;
use crate::model::program::{
    BrokenClause, File, Head, Item, OperatorDeclaration, Program, Query, Role, USER,
};
use crate::model::span::Span;
use crate::model::terms::{
    Rule, atom, callable, conjuncts, indicator, members, natural, unqualified,
};

/// The most trees that are cached for a buffer. A tree takes many times the room of its text.
const MAX_CACHED_TREES: usize = 40_000;

/// What loading the file at the normalized `path` brings. A file that cannot be read counts as empty.
pub fn load(path: &Path, sources: &Sources) -> Arc<Program> {
    sources.cached_program(path, |path, sources| read(path, sources, true))
}

/// The program of one file, without the files that it loads.
pub fn load_alone(path: &Path, sources: &Sources) -> Program {
    read(path, sources, false)
}

fn read(path: &Path, sources: &Sources, follows_files: bool) -> Program {
    let mut loader = Loader {
        sources,
        follows_files,
        program: Program::default(),
        scopes: SyntaxScopes::new(),
        inherited_operators: FxHashMap::default(),
        may_lack_operators: false,
        later: Vec::new(),
        depth: 0,
    };
    let main = loader.add_file(path, sources.text(path).unwrap_or_default(), USER);
    loader.load_subject(main);
    loader.read_file(main);
    while let Some(import) = loader.later.pop() {
        loader.follow(&import);
    }
    loader.program
}

pub(crate) struct Loader<'s> {
    pub sources: &'s Sources,
    pub follows_files: bool,
    pub program: Program,
    pub scopes: SyntaxScopes,
    /// By the index of a file without a module, the operators that it leaves to whoever loads it.
    pub inherited_operators: FxHashMap<usize, Vec<OperatorDeclaration>>,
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
    conditions: Conditions,
    open_units: usize,
    keeps_trees: bool,
    outline: Outline,
}

impl Loader<'_> {
    /// Adds a file that has not been read yet, and gives its index.
    pub fn add_file(&mut self, path: &Path, text: Arc<str>, module: &str) -> usize {
        let file = self.program.files.len();
        self.program.indexes.insert(path.to_owned(), file);
        self.program.files.push(File {
            path: path.to_owned(),
            text,
            module: module.to_owned(),
            exported_operators: None,
            final_syntax: None,
            items: Vec::new(),
            broken: Vec::new(),
            comments: Vec::new(),
            links: Vec::new(),
            diagnostics: Vec::new(),
        });
        file
    }

    pub fn read_file(&mut self, file: usize) {
        let (outer_depth, outer_count) = (self.scopes.depth(), self.scopes.declared().len());
        self.depth += 1;
        let outline = self.read_clauses(file);
        self.depth -= 1;
        self.read_comments(file, &outline);
        let read = &mut self.program.files[file];
        read.items.sort_by_key(|item| item.span.start);
        self.sources.store.keep_outline(&read.path, outline);
        read.final_syntax =
            (read.exported_operators.as_ref()).map(|_| Arc::clone(self.scopes.current()));
        self.scopes.leave_to(outer_depth);
        if read.exported_operators.is_none() {
            let declared = self.scopes.declared();
            let mut own = declared.split_off(outer_count);
            keep_last_of_each(&mut own);
            declared.extend_from_slice(&own);
            self.inherited_operators.insert(file, own);
        }
    }

    fn read_clauses(&mut self, file: usize) -> Outline {
        let File { path, text, .. } = &self.program.files[file];
        let (text, first_syntax) = (Arc::clone(text), self.scopes.current().fingerprint);
        let earlier = self.sources.store.outline(path, first_syntax);
        let earlier = earlier.map(|outline| EarlierOutline::new(outline, &text));
        let mut reading = Reading {
            file,
            conditions: Conditions::default(),
            open_units: 0,
            keeps_trees: self.sources.is_buffer(path),
            outline: Outline {
                text: Arc::clone(&text),
                first_syntax,
                clauses: Vec::new(),
                comments: Vec::new(),
            },
        };
        let mut reader = Reader::new(&text);
        loop {
            let (from, syntax) = (reader.offset(), self.scopes.current().fingerprint);
            let comments = &mut reading.outline.comments;
            if let Some(known) =
                (earlier.as_ref()).and_then(|it| it.clause_at(from, syntax, comments))
            {
                reader.skip_to(known.span.end);
                self.plain_clause(&mut reading, known);
                continue;
            }
            let passed = reader.comments().len();
            let result = reader.next_clause(&self.scopes.current().operators);
            let new_comments = &reader.comments()[passed..];
            comments.extend_from_slice(new_comments);
            let is_lasting = !new_comments.iter().any(|it| may_nest(&text[it.range()]));
            match result {
                None => break,
                Some(Ok(tree)) if atom(&tree, tree.root()) == Some("end_of_file") => break,
                Some(Ok(tree)) => self.item(&mut reading, &text, &tree, is_lasting.then_some(from)),
                Some(Err(error)) => self.broken_item(&mut reading, &text, error),
            }
        }
        self.program.files[file]
            .diagnostics
            .extend(reading.conditions.unclosed());
        reading.outline
    }

    fn read_comments(&mut self, file: usize, outline: &Outline) {
        let Outline { text, comments, .. } = outline;
        for found in queries_in_comments(text, comments, &self.scopes.current().operators) {
            if let Ok(tree) = parse_term(&found.text, &self.scopes.current().operators) {
                note_effects(&mut self.program, file, &tree);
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
                syntax: Arc::clone(self.scopes.current()),
                is_conditional: false,
                head: None,
                tree: None,
            });
        }
        self.program.files[file].comments = comments.iter().map(|it| it.range()).collect();
    }

    /// Takes in an item. `from` is where the reader started, if it would read the same there after
    /// an edit elsewhere.
    fn item(&mut self, reading: &mut Reading, text: &str, tree: &Clause<'_>, from: Option<usize>) {
        let (file, span) = (reading.file, tree.span().range());
        let role = match callable(tree, tree.root()) {
            Some(("?-", &[goal])) if !is_declaration(tree) => Role::Query(query(text, tree, goal)),
            Some(("?-" | ":-", [_])) => Role::Directive,
            _ => Role::Clause,
        };
        let mut item = Item {
            span: span.clone(),
            role,
            syntax: Arc::clone(self.scopes.current()),
            is_conditional: reading.conditions.may_skip(),
            head: None,
            tree: None,
        };
        if matches!(item.role, Role::Directive) {
            self.directive(reading, tree, 0);
        }
        let has_effects = note_effects(&mut self.program, file, tree);
        if matches!(item.role, Role::Clause)
            && let Some(rule) = Rule::new(tree, tree.root())
        {
            let loads = rule.body.is_some() && self.defer_imports(file, tree, &[rule.head], 0);
            let head = Head {
                module: rule.module.map(Box::from),
                key: rule.key,
                is_grammar: rule.is_grammar,
            };
            if let Some(from) = from.filter(|_| !has_effects && !loads) {
                let last = reading.outline.clauses.last().map(|it| &it.head);
                let shared = last.filter(|last| ***last == head).cloned();
                let clause = PlainClause {
                    from,
                    span,
                    syntax: self.scopes.current().fingerprint,
                    head: shared.unwrap_or_else(|| Arc::new(head)),
                    tree: None,
                };
                return self.plain_clause(reading, clause);
            }
            self.define(file, &head, span.start);
            item.head = Some(Arc::new(head));
        }
        self.program.files[file].items.push(item);
    }

    fn plain_clause(&mut self, reading: &mut Reading, mut clause: PlainClause) {
        let keeps_tree = reading.keeps_trees && reading.outline.clauses.len() < MAX_CACHED_TREES;
        clause.tree = keeps_tree.then(|| clause.tree.take().unwrap_or_default());
        self.define(reading.file, &clause.head, clause.span.start);
        self.program.files[reading.file].items.push(Item {
            span: clause.span.clone(),
            role: Role::Clause,
            syntax: Arc::clone(self.scopes.current()),
            is_conditional: reading.conditions.may_skip(),
            head: Some(Arc::clone(&clause.head)),
            tree: clause.tree.clone(),
        });
        reading.outline.clauses.push(clause);
    }

    fn broken_item(&mut self, reading: &mut Reading, text: &str, error: SyntaxError) {
        let source = &text[error.clause.range()];
        // Text under `:- if` may be written for another system, and never be loaded here.
        let is_excused = reading.conditions.may_skip()
            || self.may_lack_operators && broken_clause::operators_might_explain(&error, text);
        self.program.files[reading.file].broken.push(BrokenClause {
            error: error.clone(),
            syntax: Arc::clone(self.scopes.current()),
        });
        if !is_excused {
            let diagnostic = match missing_library(&error, text, &self.scopes.current().operators) {
                // The rest of the file is read as if the import were there, so that the import is
                // asked for once.
                Some((library, message)) => {
                    self.take_library(library, &OperatorImports::default());
                    missing_import(&self.program.files[reading.file], library, message, &error)
                }
                None => Diagnostic::of_error(&error),
            };
            self.program.files[reading.file]
                .diagnostics
                .push(diagnostic);
        }
        // A directive that lacks only its period is followed, so that one mistake is one message.
        if let Ok(tree) = parse_term(source, &self.scopes.current().operators)
            && matches!(callable(&tree, tree.root()), Some((":-", [_])))
        {
            self.directive(reading, &tree, error.clause.start);
            note_effects(&mut self.program, reading.file, &tree);
            return;
        }
        let intent = broken_clause::Intent::new(source, &self.scopes.current().operators);
        self.program.excused_names.extend(intent.names);
        self.program.is_open |= intent.loads;
        self.may_lack_operators |= intent.loads || intent.declares_operators;
    }

    fn define(&mut self, file: usize, head: &Head, start: usize) {
        // Expansion can make any clause out of any other, and turn any goal into another.
        self.program.is_open |= matches!(
            (&*head.key.name, head.key.arity),
            ("term_expansion" | "goal_expansion", 2 | 4)
        );
        self.program.is_expanded |= &*head.key.name == "term_expansion";
        let Program { files, modules, .. } = &mut self.program;
        let module = head.module.as_deref().unwrap_or(&files[file].module);
        let known = modules.get_mut(module);
        let predicate = match known.and_then(|it| it.predicates.get_mut(&head.key)) {
            Some(predicate) => predicate,
            None => {
                let module = modules.entry(module.to_owned()).or_default();
                module.predicates.entry(head.key.clone()).or_default()
            }
        };
        predicate.clauses.push((file, start));
        predicate.is_nonterminal |= head.is_grammar;
    }

    /// Follows a directive. The spans of `tree` count from `base`.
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
                Some(("begin_tests", [_] | [_, _])) => {
                    reading.open_units += 1;
                    self.scopes.enter_unit();
                }
                Some(("end_tests", [_])) if reading.open_units > 0 => {
                    reading.open_units -= 1;
                    self.scopes.leave_to(self.scopes.depth() - 1);
                }
                _ => {}
            }
            let span = base + tree.span().start..base + tree.span().end;
            let stray = reading.conditions.note(tree, goal, span);
            self.program.files[file].diagnostics.extend(stray);
            for import in Import::all(file, tree, goal, base) {
                if let Some(missing) = self
                    .follow(&import)
                    .filter(|_| !reading.conditions.may_skip())
                {
                    self.program.files[file].diagnostics.push(missing);
                }
            }
        }
        // An `op/3` in an import list only selects among the exported ones.
        let import_lists: Vec<_> = (goals.iter())
            .filter_map(|&goal| match callable(tree, goal)? {
                ("use_module" | "reexport", &[_, list]) => Some(tree.node_span(list).range()),
                _ => None,
            })
            .collect();
        for node in tree.nodes() {
            if !(import_lists.iter()).any(|list| list.contains(&tree.node_span(node).start)) {
                self.change_syntax(file, tree, node);
            }
        }
        self.defer_imports(file, tree, &goals, base);
    }

    fn begin_module(&mut self, file: usize, tree: &Clause<'_>, name: NodeId, exports: NodeId) {
        let Some(name) = atom(tree, name) else { return };
        if name != USER {
            self.scopes.enter_module();
        }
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

    /// Takes note of what one term of a directive does to the syntax.
    fn change_syntax(&mut self, file: usize, tree: &Clause<'_>, node: NodeId) {
        match callable(tree, node) {
            Some(("op", &[_, _, names])) => {
                let declarations = operators(tree, node);
                let (outer, names) = unqualified(tree, names);
                let inner = members(tree, names)
                    .into_iter()
                    .map(|it| unqualified(tree, it).0);
                for (module, declaration) in inner.zip(declarations) {
                    match module.or(outer) {
                        Some(USER | "system") => self.scopes.declare_in_user(&[declaration]),
                        Some(other) if other != self.program.files[file].module => {
                            self.may_lack_operators = true
                        }
                        _ => self.scopes.declare(&[declaration]),
                    }
                }
            }
            Some(("set_prolog_flag", &[flag, value])) => {
                match atom(tree, unqualified(tree, flag).1).zip(atom(tree, value)) {
                    Some(("unknown", "fail")) => self.program.is_open = true,
                    Some((flag, value)) => self.scopes.set_flag(flag, value),
                    None => {}
                }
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

/// Keeps only the last declaration of each operator. Files that load each other would otherwise
/// multiply their declarations.
fn keep_last_of_each(declarations: &mut Vec<OperatorDeclaration>) {
    let mut visited = FxHashSet::default();
    declarations.reverse();
    declarations.retain(|(name, _, specifier)| visited.insert((name.clone(), specifier.fixity())));
    declarations.reverse();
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

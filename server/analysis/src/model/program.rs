//! A program as loading would leave it: its files, and the predicates that each module can see.
//!
//! Only open buffers keep syntax trees. Any other item knows its place and the operators in force
//! there, and is read again when it is needed.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use resolvent_core::{ArgumentKind, Description, describe};
use resolvent_grammar::{Clause, NodeId, Operators, SyntaxError, SyntaxFlags, parse_term};
use rustc_hash::{FxHashMap, FxHashSet};

use super::cached_tree::CachedTree;
use super::diagnostic::Diagnostic;
use super::span::Span;
use super::terms::Key;

pub const USER: &str = "user";

/// A main file together with all that it loads.
#[derive(Default)]
pub struct Program {
    /// The files in the order of loading, so the main file is the first.
    pub files: Vec<File>,
    pub modules: FxHashMap<String, Module>,
    /// Predicates that come into being as the program runs, or whose existence it tests.
    pub made_at_run_time: FxHashSet<Key>,
    /// The program asserts a term that is not written out at that place.
    pub asserts_anything: bool,
    /// Names that a broken clause or directive may have meant to define.
    pub excused_names: FxHashSet<String>,
    /// Something that cannot be followed may define any predicate.
    pub is_open: bool,
    /// The program loads a library in another language, which the engine cannot do.
    pub has_foreign_code: bool,
    /// The program adds directives to `format/2`.
    pub declares_formats: bool,
    /// The program has a unit of plunit tests.
    pub has_tests: bool,
    /// Term expansion may turn any clause into something else.
    pub is_expanded: bool,
    /// The embedded libraries that some file imports.
    pub libraries: FxHashSet<String>,
    /// For each path, its index in `files`.
    pub(crate) indexes: FxHashMap<PathBuf, usize>,
}

/// A file as one program reads it. Another program may read it under other operators.
pub struct File {
    pub path: PathBuf,
    pub text: Arc<str>,
    /// The module that the file's clauses go into.
    pub module: String,
    /// The operators that the file exports, if it declares that module.
    pub exported_operators: Option<Vec<OperatorDeclaration>>,
    /// The syntax of that module at the end of the file.
    pub(crate) final_syntax: Option<Arc<Syntax>>,
    /// The items in source order, as are `broken` and `comments`.
    pub items: Vec<Item>,
    pub broken: Vec<BrokenClause>,
    pub comments: Vec<Span>,
    pub links: Vec<Link>,
    /// The faults that were found while the file was read.
    pub diagnostics: Vec<Diagnostic>,
}

/// The name, priority and specifier of an `op/3` declaration.
pub type OperatorDeclaration = (String, u16, resolvent_grammar::Specifier);

/// A clause, directive or query that can be read.
pub struct Item {
    pub span: Span,
    pub role: Role,
    pub syntax: Arc<Syntax>,
    /// The item stands in a branch of `:- if` that loading may skip, perhaps for another Prolog
    /// system.
    pub is_conditional: bool,
    /// The head, if the item is a clause.
    pub(crate) head: Option<Arc<Head>>,
    pub(crate) tree: Option<Arc<CachedTree>>,
}

/// What a clause defines. Neighbouring clauses share one.
#[derive(PartialEq, Eq)]
pub struct Head {
    pub module: Option<Box<str>>,
    pub key: Key,
    pub is_grammar: bool,
}

/// A clause that cannot be read.
pub struct BrokenClause {
    pub error: SyntaxError,
    pub syntax: Arc<Syntax>,
}

/// The name of a file, in a goal that loads it.
pub struct Link {
    pub span: Span,
    pub target: Loaded,
}

/// What a [`Link`] leads to.
#[derive(Clone)]
pub enum Loaded {
    File(PathBuf),
    /// An embedded library.
    Library(String),
}

pub enum Role {
    Clause,
    Directive,
    Query(Query),
}

/// A query in a file, which may stand in a comment.
#[derive(Clone, Debug)]
pub struct Query {
    /// The place of the query, from `?-` to the period.
    pub span: Span,
    /// The goal. Offset `i` in it is offset `start + i` in the file.
    pub text: String,
    /// The offset of the goal in the file.
    pub start: usize,
}

/// The state of the reader that directives can change.
#[derive(Clone, Default)]
pub struct Syntax {
    pub operators: Operators,
    /// A hash of the changes that were made to the default operators and flags.
    pub(crate) fingerprint: u64,
}

impl Syntax {
    pub(crate) fn declare(self: &mut Arc<Self>, declaration: &OperatorDeclaration) {
        let (name, priority, specifier) = declaration;
        let present = self.operators.get(name, specifier.fixity());
        if present.is_some_and(|it| (it.priority, it.specifier) == (*priority, *specifier)) {
            return;
        }
        let syntax = Arc::make_mut(self);
        syntax.operators.set(name, *priority, *specifier);
        let mut hasher = DefaultHasher::new();
        (syntax.fingerprint, declaration).hash(&mut hasher);
        syntax.fingerprint = hasher.finish();
    }

    pub(crate) fn set_flags(self: &mut Arc<Self>, flags: SyntaxFlags) {
        if self.operators.flags == flags {
            return;
        }
        let syntax = Arc::make_mut(self);
        syntax.operators.flags = flags;
        let mut hasher = DefaultHasher::new();
        (syntax.fingerprint, flags).hash(&mut hasher);
        syntax.fingerprint = hasher.finish();
    }
}

#[derive(Default)]
pub struct Module {
    pub predicates: FxHashMap<Key, Predicate>,
    pub exports: Vec<Key>,
    /// For a local name, the module and the name there.
    pub imports: FxHashMap<Key, (String, Key)>,
    pub meta_arguments: FxHashMap<Key, Vec<ArgumentKind>>,
}

#[derive(Default)]
pub struct Predicate {
    /// For each clause, the index of its file and the place where it starts.
    pub clauses: Vec<(usize, usize)>,
    /// The index of the first file that declares it `dynamic` or the like.
    pub declared_in: Option<usize>,
    pub is_dynamic: bool,
    pub is_nonterminal: bool,
    pub is_tabled: bool,
    pub is_discontiguous: bool,
    pub is_multifile: bool,
}

/// What a call would run.
pub enum Resolution<'p> {
    User {
        /// The module that defines the predicate. `key` is the predicate's name there.
        module: &'p str,
        key: &'p Key,
        predicate: &'p Predicate,
        arguments: &'p [ArgumentKind],
    },
    /// A built-in, or a predicate of an embedded library.
    Provided(&'static Description),
    Unknown,
}

impl Program {
    pub fn main_file(&self) -> &File {
        &self.files[0]
    }

    pub fn file(&self, path: &Path) -> Option<&File> {
        Some(&self.files[*self.indexes.get(path)?])
    }

    /// The number of the program's items.
    pub fn size(&self) -> usize {
        self.files.iter().map(|file| file.items.len()).sum()
    }

    pub fn module_mut(&mut self, name: &str) -> &mut Module {
        if !self.modules.contains_key(name) {
            self.modules.insert(name.to_owned(), Module::default());
        }
        self.modules.get_mut(name).expect("it was just inserted")
    }

    /// What a call of `key` in `module` would run.
    pub fn resolve(&self, module: &str, key: &Key) -> Resolution<'_> {
        let description = describe(&key.name, key.arity);
        if description.is_none_or(|description| !description.protected)
            && let Some(own) = self.find(module, key).or_else(|| self.find(USER, key))
        {
            return own;
        }
        // The library's main/0 only calls the program's main/1.
        if description.is_some_and(|description| description.name == "main")
            && self.find(module, &Key::new("main", 1)).is_none()
        {
            return Resolution::Unknown;
        }
        match description {
            Some(description) if self.can_see(description) => Resolution::Provided(description),
            _ => Resolution::Unknown,
        }
    }

    /// Whether the program can call a built-in or library predicate without a further import.
    pub fn can_see(&self, description: &Description) -> bool {
        !description.needs_import
            || description
                .library
                .is_some_and(|name| self.libraries.contains(name))
    }

    fn find<'p: 'k, 'k>(&'p self, mut name: &'k str, mut key: &'k Key) -> Option<Resolution<'p>> {
        // A chain of re-exports that is longer than this is a cycle.
        for _ in 0..self.modules.len() {
            let (home, module) = self.modules.get_key_value(name)?;
            if let Some((key, predicate)) = module.predicates.get_key_value(key) {
                let arguments = module
                    .meta_arguments
                    .get(key)
                    .map_or(&[][..], Vec::as_slice);
                return Some(Resolution::User {
                    module: home,
                    key,
                    predicate,
                    arguments,
                });
            }
            let (source, original) = module.imports.get(key)?;
            (name, key) = (source, original);
        }
        None
    }
}

impl File {
    pub fn queries(&self) -> impl Iterator<Item = &Query> {
        self.items.iter().filter_map(|item| match &item.role {
            Role::Query(query) => Some(query),
            Role::Clause | Role::Directive => None,
        })
    }

    /// The items that do not stand in a comment.
    pub fn clauses(&self) -> impl Iterator<Item = &Item> {
        let items = self.items.iter();
        items.filter(|item| self.comment_at(item.span.start).is_none())
    }

    pub fn comment_at(&self, offset: usize) -> Option<&Span> {
        let next = self
            .comments
            .partition_point(|comment| comment.end <= offset);
        self.comments
            .get(next)
            .filter(|comment| comment.start <= offset)
    }

    pub fn item_at(&self, offset: usize) -> Option<&Item> {
        // A query in a comment may lie within a clause, so the nearest start need not be the one.
        let before = &self.items[..self.items.partition_point(|item| item.span.start <= offset)];
        before.iter().rev().find(|item| offset < item.span.end)
    }

    /// The broken clauses that an offset lies in or just behind.
    pub fn broken_at(&self, offset: usize) -> impl Iterator<Item = &BrokenClause> {
        let before = self
            .broken
            .partition_point(|it| it.error.clause.start <= offset);
        let nearest = self.broken[..before].iter().rev();
        nearest.take_while(move |it| offset <= it.error.clause.end)
    }

    /// The syntax tree of an item, from the cache or else read again.
    pub fn parse<'f>(&'f self, item: &'f Item) -> Option<Parsed<'f>> {
        let (source, base) = match &item.role {
            Role::Query(query) => (query.text.as_str(), query.start),
            Role::Clause | Role::Directive => (&self.text[item.span.clone()], item.span.start),
        };
        let operators = &item.syntax.operators;
        let tree = match &item.tree {
            Some(kept) => Tree::Cached(kept.get(source, operators)?),
            None => Tree::Fresh(parse_term(source, operators).ok()?),
        };
        Some(Parsed {
            tree,
            source,
            base,
            syntax: &item.syntax,
        })
    }
}

/// The tree of an item. Its own spans are offsets in `source`.
pub struct Parsed<'f> {
    pub tree: Tree<'f>,
    pub source: &'f str,
    pub syntax: &'f Syntax,
    base: usize,
}

pub enum Tree<'f> {
    Cached(&'f Clause<'f>),
    Fresh(Clause<'f>),
}

impl<'f> Deref for Tree<'f> {
    type Target = Clause<'f>;

    fn deref(&self) -> &Clause<'f> {
        match self {
            Self::Cached(tree) => tree,
            Self::Fresh(tree) => tree,
        }
    }
}

impl Parsed<'_> {
    /// Where the node stands in the file.
    pub fn span(&self, node: NodeId) -> Span {
        self.in_file(self.tree.node_span(node))
    }

    pub fn name_span(&self, node: NodeId) -> Span {
        self.in_file(self.tree.name_span(node))
    }

    pub fn text(&self, node: NodeId) -> &str {
        &self.source[self.tree.node_span(node).range()]
    }

    fn in_file(&self, span: resolvent_grammar::Span) -> Span {
        self.base + span.start..self.base + span.end
    }
}

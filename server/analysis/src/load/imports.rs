//! Follows `use_module`, `consult`, `include` and their kin to other files.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use resolvent_core::{OperatorImports, library_exists, library_operators};
use resolvent_grammar::{Clause, Code, Node, NodeId, Specifier};

use super::loader::Loader;
use super::missing_imports::{unknown_file, unknown_library};
use super::targets::{LOADING_PREDICATES, Target};
use crate::model::diagnostic::Diagnostic;
use crate::model::program::{Link, Loaded, OperatorDeclaration};
use crate::model::span::Span;
use crate::model::terms::{Key, atom, callable, indicator, members, natural};

/// The deepest nesting of files that load each other, which keeps the loader within the stack.
const MAX_DEPTH: usize = 200;

/// The operators of each library. Nearly every file imports a library, whose header need not be
/// read each time.
static LIBRARY_OPERATORS: Mutex<BTreeMap<String, Arc<[OperatorDeclaration]>>> =
    Mutex::new(BTreeMap::new());

/// One file that a goal loads.
#[derive(Clone)]
pub(crate) struct Import {
    /// The index of the file that the goal stands in.
    from: usize,
    span: Span,
    target: Target,
    selection: Selection,
    reexports: bool,
}

#[derive(Clone, Default)]
struct Selection {
    /// The predicates to import, or `None` for every export.
    only: Option<Vec<Key>>,
    except: Vec<Key>,
    /// From `name/2 as other`: the local name and the original.
    renamed: Vec<(Key, Key)>,
    operators: OperatorImports,
}

impl Import {
    /// The imports that a goal in the file `from` makes. The spans of `tree` count from `base`.
    pub fn all(from: usize, tree: &Clause<'_>, goal: NodeId, base: usize) -> Vec<Self> {
        let (name, files, selection) = match tree.node(goal) {
            Node::List { .. } => ("consult", goal, Selection::default()),
            Node::Compound { name, arguments } => match (name, arguments) {
                ("use_module" | "reexport" | "autoload", &[files, list]) => {
                    (name, files, Selection::new(tree, list))
                }
                (_, &[files]) if LOADING_PREDICATES.contains(&name) => {
                    (name, files, Selection::default())
                }
                ("load_files", &[files, ..]) => (name, files, Selection::default()),
                _ => return Vec::new(),
            },
            _ => return Vec::new(),
        };
        let import = |(file, target)| {
            let span = tree.node_span(file);
            Self {
                from,
                span: base + span.start..base + span.end,
                target,
                selection: selection.clone(),
                reexports: name == "reexport",
            }
        };
        Target::all(tree, files).map(import).collect()
    }
}

impl Selection {
    fn new(tree: &Clause<'_>, node: NodeId) -> Self {
        let (list, is_exception) = match (tree.node(node), callable(tree, node)) {
            (_, Some(("except", &[list]))) => (list, true),
            (Node::Variable(_), _) | (_, Some(("all", []))) => return Self::default(),
            _ => (node, false),
        };
        let (mut listed, mut renamed) = (Vec::new(), Vec::new());
        let mut operators = OperatorImports {
            only: !is_exception,
            patterns: Vec::new(),
        };
        for member in members(tree, list) {
            if let Some(("op", &[priority, specifier, name])) = callable(tree, member) {
                operators.patterns.push((
                    natural(tree, priority).and_then(|it| it.try_into().ok()),
                    atom(tree, specifier).and_then(Specifier::from_name),
                    atom(tree, name).map(str::to_owned),
                ));
            }
            if let Some(("as", &[original, local])) = callable(tree, member)
                && let Some((original, local)) = indicator(tree, original).zip(atom(tree, local))
            {
                renamed.push((Key::new(local, original.arity), original));
            }
            listed.extend(indicator(tree, member));
        }
        if is_exception {
            Self {
                only: None,
                except: listed,
                renamed,
                operators,
            }
        } else {
            Self {
                only: Some(listed),
                except: Vec::new(),
                renamed,
                operators,
            }
        }
    }
}

fn selected(
    exported: &[OperatorDeclaration],
    imports: &OperatorImports,
) -> Vec<OperatorDeclaration> {
    let taken = (exported.iter())
        .filter(|(name, priority, specifier)| imports.takes(name, *priority, *specifier));
    taken.cloned().collect()
}

impl Loader<'_> {
    /// Loads what the import names, or gives the diagnostic for what is missing.
    pub fn follow(&mut self, import: &Import) -> Option<Diagnostic> {
        let (name, missing): (_, fn(&str, Span) -> _) = match &import.target {
            Target::Library(name) if library_exists(name) => {
                self.take_library(name, &import.selection.operators);
                let aliases = import.selection.renamed.iter().map(|it| it.0.clone());
                self.program.made_at_run_time.extend(aliases);
                self.link(import, Loaded::Library(name.clone()));
                return None;
            }
            Target::Library(name) => (name, unknown_library),
            Target::File(name) => (name, unknown_file),
            Target::Computed => {
                self.program.is_open = true;
                return None;
            }
        };
        let Some((path, text)) = self.find(import.from, &import.target) else {
            (self.program.is_open, self.may_lack_operators) = (true, true);
            self.program.is_expanded |= matches!(import.target, Target::Library(_));
            if let Some(excess) = self.excess(import) {
                let message = format!("`{name}` is not looked into: {excess}");
                return Some(Diagnostic::new(
                    import.span.clone(),
                    Code::TooLarge,
                    message,
                ));
            }
            return Some(missing(name, import.span.clone()));
        };
        if self.depth < MAX_DEPTH {
            self.load(import, &path, text);
            self.link(import, Loaded::File(path));
        } else {
            self.later.push(import.clone());
            self.may_lack_operators = true;
        }
        None
    }

    /// Notes the files that subterms would load, to be read when loading has ended, and tells
    /// whether there are any. The spans of `tree` count from `base`.
    pub fn defer_imports(
        &mut self,
        file: usize,
        tree: &Clause<'_>,
        except: &[NodeId],
        base: usize,
    ) -> bool {
        let before = self.later.len();
        for node in tree
            .nodes()
            .filter(|&node| matches!(tree.node(node), Node::Compound { .. }))
        {
            let imports = Import::all(file, tree, node, base);
            if !imports.is_empty() && !except.contains(&node) {
                self.later.extend(imports);
            }
        }
        self.later.len() > before
    }

    /// Loads the subject of a test file. `resolvent test` loads the subject first, so by convention
    /// a test file need not say so.
    pub fn load_subject(&mut self, file: usize) {
        let tests = &self.program.files[file];
        for target in Target::subjects(&tests.path, &tests.text) {
            if let Some((path, text)) = self.find(file, &target) {
                let import = Import {
                    from: file,
                    span: 0..0,
                    target,
                    selection: Selection::default(),
                    reexports: false,
                };
                self.load(&import, &path, text);
                // The tests go into the subject's module, where its private operators hold too.
                let subject = &self.program.files[self.program.indexes[&path]];
                if let Some(last) = subject.final_syntax.clone() {
                    self.scopes.enter(last);
                }
                return;
            }
        }
    }

    pub fn take_library(&mut self, name: &str, imports: &OperatorImports) {
        let name = name.strip_prefix("clp/").unwrap_or(name);
        self.program.libraries.insert(name.to_owned());
        let operators = {
            let mut known = LIBRARY_OPERATORS
                .lock()
                .unwrap_or_else(PoisonError::into_inner);
            let known = known.entry(name.to_owned());
            Arc::clone(known.or_insert_with(|| library_operators(name).into()))
        };
        self.scopes.declare(&selected(&operators, imports));
    }

    fn find(&self, from: usize, target: &Target) -> Option<(PathBuf, Arc<str>)> {
        self.sources
            .places_of(target, &self.program.files[from].path)
            .take(if self.follows_files { usize::MAX } else { 0 })
            .find_map(|path| self.sources.text(&path).map(|text| (path, text)))
    }

    fn excess(&self, import: &Import) -> Option<io::Error> {
        let from = &self.program.files[import.from].path;
        let places = self.sources.places_of(&import.target, from);
        places
            .filter(|_| self.follows_files)
            .filter_map(|path| self.sources.file_system().read(&path).err())
            .find(|error| error.kind() == io::ErrorKind::FileTooLarge)
    }

    fn load(&mut self, import: &Import, path: &Path, text: Arc<str>) {
        let module = self.program.files[import.from].module.clone();
        let file = match self.program.indexes.get(path) {
            Some(&known) => {
                let operators = self.inherited_operators.get(&known).cloned();
                self.scopes.declare(&operators.unwrap_or_default());
                known
            }
            None => {
                let file = self.add_file(path, text, &module);
                self.read_file(file);
                file
            }
        };
        self.take_exports(file, &module, import);
    }

    fn link(&mut self, import: &Import, target: Loaded) {
        let span = import.span.clone();
        let links = &mut self.program.files[import.from].links;
        links.push(Link { span, target });
    }

    fn take_exports(&mut self, file: usize, into: &str, import: &Import) {
        let source = self.program.files[file].module.clone();
        if source == into {
            return;
        }
        let Selection {
            only,
            except,
            renamed,
            operators: imports,
        } = &import.selection;
        let keys = match self.program.files[file].exported_operators.clone() {
            Some(operators) => {
                let operators = selected(&operators, imports);
                self.scopes.declare(&operators);
                if import.reexports
                    && let Some(own) = &mut self.program.files[import.from].exported_operators
                {
                    own.extend(operators);
                }
                only.clone()
                    .unwrap_or_else(|| self.program.module_mut(&source).exports.clone())
            }
            // A plain file that is loaded into a second module brings its predicates there too.
            None => self
                .program
                .module_mut(&source)
                .predicates
                .keys()
                .cloned()
                .collect(),
        };
        let plain = keys
            .into_iter()
            .filter(|key| !except.contains(key))
            .map(|key| (key.clone(), key));
        let module = self.program.module_mut(into);
        for (local, original) in plain.chain(renamed.iter().cloned()) {
            if import.reexports {
                module.exports.push(local.clone());
            }
            module.imports.insert(local, (source.clone(), original));
        }
    }
}

//! Follows `use_module`, `consult`, `include` and their kin to other files.

use std::path::PathBuf;
use std::sync::Arc;

use resolvent_core::{library_exists, library_operators};
use resolvent_grammar::{Clause, Node, NodeId};

use super::loader::Loader;
use super::terms::{Key, atom, callable, indicator, members, unqualified};
use super::{Diagnostic, Span};
use crate::paths::{folder_of, normalize};

/// Keeps a chain of files that load each other within the stack.
const MAX_DEPTH: usize = 200;

/// One file that a goal loads.
pub(super) struct Import {
    /// The index of the file that the goal stands in.
    from: usize,
    span: Span,
    target: Target,
    selection: Selection,
    reexports: bool,
}

enum Target {
    File(String),
    Library(String),
    /// Known only when the program runs.
    Computed,
}

#[derive(Clone, Default)]
struct Selection {
    /// `None` takes every export.
    only: Option<Vec<Key>>,
    except: Vec<Key>,
    /// From `name/2 as other`: the local name and the original.
    renamed: Vec<(Key, Key)>,
}

impl Import {
    /// The spans of `tree` count from `base`.
    pub fn all(from: usize, tree: &Clause<'_>, goal: NodeId, base: usize) -> Vec<Self> {
        let (name, files, selection) = match tree.node(goal) {
            Node::List { .. } => ("consult", goal, Selection::default()),
            Node::Compound { name, arguments } => match (name, arguments) {
                ("use_module" | "reexport" | "autoload", &[files, list]) => {
                    (name, files, Selection::new(tree, list))
                }
                (
                    "use_module" | "reexport" | "autoload" | "consult" | "reconsult"
                    | "ensure_loaded" | "include",
                    &[files],
                )
                | ("load_files", &[files, ..]) => (name, files, Selection::default()),
                _ => return Vec::new(),
            },
            _ => return Vec::new(),
        };
        let import = |file| {
            let span = tree.node_span(file);
            Self {
                from,
                span: base + span.start..base + span.end,
                target: Target::new(tree, unqualified(tree, file).1),
                selection: selection.clone(),
                reexports: name == "reexport",
            }
        };
        members(tree, unqualified(tree, files).1)
            .into_iter()
            .map(import)
            .collect()
    }
}

impl Target {
    fn new(tree: &Clause<'_>, node: NodeId) -> Self {
        let target = match callable(tree, node) {
            Some(("library", &[name])) => segments(tree, name).map(Self::Library),
            Some(("user", [])) => None,
            _ => segments(tree, node).map(Self::File),
        };
        target.unwrap_or(Self::Computed)
    }
}

/// The path that `'a/b'`, `"a/b"` or `a/b` spells.
fn segments(tree: &Clause<'_>, mut node: NodeId) -> Option<String> {
    let mut parts = Vec::new();
    while let Some(("/", &[folder, name])) = callable(tree, node) {
        parts.push(atom(tree, name)?);
        node = folder;
    }
    let (Node::Atom(first) | Node::DoubleQuoted(first)) = tree.node(node) else {
        return None;
    };
    parts.push(first);
    parts.reverse();
    Some(parts.join("/"))
}

impl Selection {
    fn new(tree: &Clause<'_>, node: NodeId) -> Self {
        let (list, is_exception) = match (tree.node(node), callable(tree, node)) {
            (_, Some(("except", &[list]))) => (list, true),
            (Node::Variable(_), _) | (_, Some(("all", []))) => return Self::default(),
            _ => (node, false),
        };
        let (mut listed, mut renamed) = (Vec::new(), Vec::new());
        for member in members(tree, list) {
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
            }
        } else {
            Self {
                only: Some(listed),
                except: Vec::new(),
                renamed,
            }
        }
    }
}

impl Loader<'_> {
    /// Loads what the import names, or gives the diagnostic for what is missing.
    pub fn follow(&mut self, import: &Import) -> Option<Diagnostic> {
        let (name, folders, code, message) = match &import.target {
            Target::Library(name) if library_exists(name) => {
                self.take_library(name);
                self.program.made_at_run_time.extend(
                    import
                        .selection
                        .renamed
                        .iter()
                        .map(|(local, _)| local.clone()),
                );
                return None;
            }
            Target::Library(name) => {
                let message = format!("there is no library `{name}`");
                (
                    name,
                    self.sources.library_folders.clone(),
                    "missing-library",
                    message,
                )
            }
            Target::File(name) => {
                let folder = folder_of(&self.program.files[import.from].path).to_owned();
                (
                    name,
                    vec![folder, PathBuf::from(".")],
                    "missing-file",
                    format!("there is no file `{name}` to load"),
                )
            }
            Target::Computed => {
                self.program.is_open = true;
                return None;
            }
        };
        let found = self.find(name, &folders);
        let missing = found
            .is_none()
            .then(|| Diagnostic::error(import.span.clone(), code, message));
        match found.filter(|_| self.depth < MAX_DEPTH) {
            Some((path, text)) => {
                let module = self.program.files[import.from].module.clone();
                let known = self.program.files.iter().position(|file| file.path == path);
                let file = known.unwrap_or_else(|| self.read_file(&path, text, &module));
                self.take_exports(file, &module, import);
            }
            None => (self.program.is_open, self.may_lack_operators) = (true, true),
        }
        missing
    }

    pub fn take_library(&mut self, name: &str) {
        let name = name.strip_prefix("clp/").unwrap_or(name);
        self.program.libraries.insert(name.to_owned());
        self.declare_operators(&library_operators(name));
    }

    fn find(&mut self, name: &str, folders: &[PathBuf]) -> Option<(PathBuf, Arc<str>)> {
        let names = [format!("{name}.pl"), name.to_owned()];
        folders
            .iter()
            .flat_map(|folder| names.iter().map(|name| normalize(&folder.join(name))))
            .find_map(|path| {
                self.program.inputs.insert(path.clone());
                let text = self.sources.text(&path)?;
                Some((path, text))
            })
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
        } = &import.selection;
        let keys = match self.program.files[file].exported_operators.clone() {
            Some(operators) => {
                self.declare_operators(&operators);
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

//! The names by which a goal says which files to load.

use std::path::{Path, PathBuf};

use resolvent_core::library_exists;
use resolvent_core::rules::{folder_of, subjects_of};
use resolvent_grammar::{Clause, Node, NodeId};

use crate::model::terms::{atom, callable, members, unqualified};

/// The names of the predicates that load the files in their first argument.
pub(crate) const LOADING_PREDICATES: [&str; 8] = [
    "use_module",
    "reexport",
    "autoload",
    "consult",
    "reconsult",
    "ensure_loaded",
    "include",
    "load_files",
];

/// A file as a goal names it.
#[derive(Clone)]
pub(crate) enum Target {
    File(String),
    Library(String),
    /// A name that is known only when the program runs.
    Computed,
}

impl Target {
    /// The targets in a term that is one name of a file, or a list of names.
    pub fn all(tree: &Clause<'_>, files: NodeId) -> impl Iterator<Item = (NodeId, Target)> {
        let files = members(tree, unqualified(tree, files).1).into_iter();
        files.map(|file| (file, Target::new(tree, unqualified(tree, file).1)))
    }

    fn new(tree: &Clause<'_>, node: NodeId) -> Self {
        let target = match callable(tree, node) {
            Some(("library", &[name])) => segments(tree, name).map(Self::Library),
            Some(("user", [])) => None,
            _ => segments(tree, node).map(Self::File),
        };
        target.unwrap_or(Self::Computed)
    }

    /// The files that a test file is loaded behind. The first that exists counts.
    pub fn subjects(path: &Path, text: &str) -> Vec<Self> {
        let subjects = subjects_of(path);
        let is_plt = path.extension().is_some_and(|it| it == "plt");
        if subjects.is_empty() || !(is_plt || text.contains("begin_tests(") || text.contains("%@"))
        {
            return Vec::new();
        }
        let names = subjects.iter().filter_map(|it| it.file_name()?.to_str());
        names.map(|name| Self::File(name.to_owned())).collect()
    }

    /// The paths, not yet normalized, that this target may stand for in the file `from`. The
    /// likeliest comes first.
    pub fn paths<'a>(
        &'a self,
        from: &'a Path,
        library_folders: &'a [PathBuf],
    ) -> impl Iterator<Item = PathBuf> + 'a {
        let (name, folders) = match self {
            Self::Library(name) if !library_exists(name) => {
                (&**name, library_folders.iter().map(|it| &**it).collect())
            }
            Self::File(name) => (&**name, vec![folder_of(from), Path::new(".")]),
            Self::Library(_) | Self::Computed => ("", Vec::new()),
        };
        folders.into_iter().flat_map(move |folder| {
            let plain = folder.join(name);
            let extended = plain.with_added_extension("pl");
            match plain.extension() {
                Some(_) => [plain, extended],
                None => [extended, plain],
            }
        })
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

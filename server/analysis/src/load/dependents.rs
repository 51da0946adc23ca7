//! Finds the programs that load a file.
//!
//! A quick look at each text of the workspace gives the files that it may load. Loading a program
//! then tells whether it does.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use memchr::memmem;
use resolvent_grammar::{Operators, parse_term};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Sources;
use super::imports::{Import, LOADING_PREDICATES, Target};
use super::program::Program;
use super::sources::Source;
use super::store::Scope;
use crate::paths::folder_of;

/// No goal that loads files is longer.
const MAX_GOAL_BYTES: usize = 100_000;
const MAX_LOADERS: usize = 32;
/// No further program is loaded after so many clauses.
const MAX_WORK: usize = 30_000;
/// The file is checked again in each program, and checking a clause takes as long as loading so many.
const LINT_WORK: usize = 10;

/// The outermost programs that load `path`, each loaded when it is asked for. This is done at each
/// keystroke, so a file that very many programs share is judged by some of them.
pub(super) fn loaders_of<'s>(
    path: &'s Path,
    sources: &'s Sources,
) -> impl Iterator<Item = Arc<Program>> + 's {
    let (mut covered, mut work) = (FxHashSet::default(), 0);
    let mut candidates = sources.ancestors(path).into_iter();
    let loaded = std::iter::from_fn(move || {
        let main = candidates.find(|main| !covered.contains(main));
        let program = sources.program(&main.filter(|_| work < MAX_WORK)?);
        covered.extend(program.files.iter().map(|file| file.path.clone()));
        work += program.size()
            + program
                .file(path)
                .map_or(0, |it| LINT_WORK * it.items.len());
        Some(program)
    });
    loaded
        .filter(|it| it.file(path).is_some())
        .take(MAX_LOADERS)
}

/// Finds the programs that load any of many files, and each only once.
#[derive(Default)]
pub(super) struct Ascent {
    /// The files whose ancestors have been found.
    met: FxHashSet<PathBuf>,
    /// The files of the programs so far.
    covered: FxHashSet<PathBuf>,
}

impl Ascent {
    /// One of them may turn out not to load the file.
    pub fn new_loaders(&mut self, path: &Path, sources: &Sources) -> Vec<Arc<Program>> {
        let mut loaders = Vec::new();
        for main in unmet_ancestors(path, sources, &mut self.met) {
            if !self.covered.contains(&main) {
                let program = sources.program(&main);
                (self.covered).extend(program.files.iter().map(|file| file.path.clone()));
                loaders.push(program);
            }
        }
        loaders
    }
}

/// See [`Sources::ancestors`].
pub(super) fn ancestors(path: &Path, sources: &Sources) -> Vec<PathBuf> {
    unmet_ancestors(path, sources, &mut FxHashSet::default())
}

fn unmet_ancestors(path: &Path, sources: &Sources, met: &mut FxHashSet<PathBuf>) -> Vec<PathBuf> {
    if !met.insert(path.to_owned()) {
        return Vec::new();
    }
    let store = &sources.store;
    let scopes = [Scope::Workspace, Scope::Folder(folder_of(path).to_owned())];
    let listings = scopes.map(|scope| store.listing(scope));
    let saved: Vec<&LoadIndex> = listings
        .iter()
        .map(|it| (it.loads).get_or_init(|| LoadIndex::new(&*it.files, |path| store.file(path))))
        .collect();
    let parents_of = |path: &Path| {
        let mut parents: Vec<&Path> = saved
            .iter()
            .flat_map(|index| index.parents_of(path, sources))
            .filter(|parent| !sources.is_buffer(parent))
            .chain(sources.buffer_loads().parents_of(path, sources))
            .collect();
        parents.sort();
        parents
    };

    let (mut queue, mut next) = (vec![path], 0);
    let (mut outermost, mut inner) = (Vec::new(), Vec::new());
    while let Some(&file) = queue.get(next) {
        let parents = parents_of(file);
        match (next, parents.is_empty()) {
            (0, _) => {}
            (_, true) => outermost.push(file.to_owned()),
            (_, false) => inner.push(file.to_owned()),
        }
        queue.extend(
            parents
                .into_iter()
                .filter(|&parent| met.insert(parent.to_owned())),
        );
        next += 1;
    }
    outermost.extend(inner.into_iter().rev());
    outermost
}

/// By the stem of a file, those that may load one of that name, and how they name it.
pub(super) struct LoadIndex(FxHashMap<OsString, Vec<(Arc<Path>, Target)>>);

impl LoadIndex {
    pub fn new<'p>(
        files: impl IntoIterator<Item = &'p PathBuf>,
        read: impl Fn(&Path) -> Option<Arc<Source>>,
    ) -> Self {
        let mut index = FxHashMap::<_, Vec<_>>::default();
        for path in files {
            let Some(source) = read(path) else { continue };
            let parent: Arc<Path> = Arc::from(&**path);
            let written = source.loads.get_or_init(|| targets_in(&source.text));
            for target in (written.iter().cloned()).chain(Target::subjects(path, &source.text)) {
                if let Target::File(name) | Target::Library(name) = &target {
                    let entry = index.entry(stem(Path::new(name)).to_owned());
                    entry.or_default().push((Arc::clone(&parent), target));
                }
            }
        }
        Self(index)
    }

    fn parents_of(&self, path: &Path, sources: &Sources) -> Vec<&Path> {
        let namesakes = self.0.get(stem(path)).into_iter().flatten();
        namesakes
            .filter(|(parent, target)| target.places(parent, sources).any(|it| it == path))
            .map(|(parent, _)| &**parent)
            .collect()
    }
}

/// The same for `a.b`, `a.b.pl` and `folder/a.b`.
fn stem(path: &Path) -> &OsStr {
    path.file_prefix().unwrap_or_default()
}

/// What the text may load. Its operators are unknown and it may be broken, so each goal is read alone.
fn targets_in(text: &str) -> Vec<Target> {
    static OPERATORS: LazyLock<Operators> = LazyLock::new(Operators::default);
    let places = |word: &'static str| memmem::find_iter(text.as_bytes(), word);
    let calls = LOADING_PREDICATES.iter().flat_map(|name| {
        places(name).filter_map(|at| {
            let rest = text[at + name.len()..].strip_prefix('(')?;
            Some(first_argument(rest))
        })
    });
    let lists = places(":-").chain(places("?-")).filter_map(|at| {
        let goal = text[at + 2..].trim_start();
        let starts_clause = text[..at].trim_end_matches([' ', '\t']).chars().next_back();
        let is_directive = starts_clause.is_none_or(|last| matches!(last, '\n' | '\r' | '.'));
        (is_directive && goal.starts_with('[')).then(|| first_argument(goal))
    });
    let mut targets = Vec::new();
    for files in calls.chain(lists) {
        if let Ok(tree) = parse_term(files, &OPERATORS) {
            targets.extend(Import::targets(&tree, tree.root()).map(|(_, target)| target));
        }
    }
    targets
}

/// Up to the end of the first term in brackets, or to a comma or closing bracket before that.
fn first_argument(text: &str) -> &str {
    let (mut depth, mut closer) = (0_usize, None);
    for (at, byte) in text.bytes().enumerate().take(MAX_GOAL_BYTES) {
        match (closer, byte) {
            (Some(awaited), _) => closer = closer.filter(|_| byte != awaited),
            (None, b'\'' | b'"') => closer = Some(byte),
            (None, b'%') => closer = Some(b'\n'),
            (None, b'(' | b'[') => depth += 1,
            (None, b',' | b')' | b']') if depth == 0 => return &text[..at],
            (None, b')' | b']') if depth == 1 => return &text[..=at],
            (None, b')' | b']') => depth -= 1,
            _ => {}
        }
    }
    ""
}

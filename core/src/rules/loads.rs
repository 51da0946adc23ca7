//! What a goal such as `use_module/2` asks to be loaded, and whether a file is then read.

use super::Term;

/// The names of the predicates that load files. A list as a goal loads files too.
pub const LOADING_PREDICATES: [&str; 8] = [
    "use_module",
    "reexport",
    "autoload",
    "consult",
    "reconsult",
    "ensure_loaded",
    "include",
    "load_files",
];

/// When a file is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoadMode {
    /// The file is read every time, in place of an earlier load.
    Always,
    /// The file is read unless it has been loaded, into whichever module.
    Once,
    /// The file is read unless it has been loaded and is unchanged.
    IfChanged,
    /// The file is read every time, as a part of the file that asks for it.
    Include,
}

/// What a loader knows of a file when it is asked to load it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileState {
    /// The file has not been loaded, though it may have been included.
    New,
    /// The file is being read.
    Open,
    /// The file has been loaded.
    Loaded,
}

/// What a loader does with a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoadAction {
    /// Reads the file.
    Read,
    /// Takes back the clauses of the earlier load, and reads the file again.
    Reload,
    /// Reads nothing, and only imports from the module that the file declares.
    Skip,
    /// Refuses, because the file would include itself.
    Refuse,
}

impl LoadMode {
    /// Every mode, each at the index that `mode as usize` gives.
    pub const ALL: [Self; 4] = [Self::Always, Self::Once, Self::IfChanged, Self::Include];

    /// Decides what to do with a file.
    /// `has_changed` tells whether a loaded file has been edited since. It is asked only if need be.
    pub fn action(self, state: FileState, has_changed: impl FnOnce() -> bool) -> LoadAction {
        match (self, state) {
            (Self::Include, FileState::Open) => LoadAction::Refuse,
            (Self::Include, _) | (_, FileState::New) => LoadAction::Read,
            (Self::Always, FileState::Loaded) => LoadAction::Reload,
            (Self::IfChanged, FileState::Loaded) if has_changed() => LoadAction::Reload,
            _ => LoadAction::Skip,
        }
    }
}

/// One file that a goal loads.
#[derive(Clone, Copy)]
pub struct LoadRequest<T> {
    /// The file's specification, without a module prefix.
    pub file: T,
    /// The module that takes the clauses or the imports. `None` is the module of the goal.
    pub into: Option<T>,
    /// The module that takes the clauses in any case, by an option of `load_files/2`. If the file
    /// declares a module, that gets this name, and its exports go to `into`.
    pub imposed_module: Option<T>,
    /// When the file is read.
    pub mode: LoadMode,
    /// The import list. `None` imports everything.
    pub imports: Option<T>,
    /// Whether what is imported is exported again.
    pub reexports: bool,
    /// Whether it is no error if the file does not exist.
    pub is_optional: bool,
}

impl<'t, T: Term<'t>> LoadRequest<T> {
    /// The files that a goal loads, in order. A goal that is not a loading goal has none.
    pub fn of_goal(goal: T) -> Vec<Self> {
        let Some((name, arity @ (1 | 2))) = goal.functor() else {
            return Vec::new();
        };
        let mode = match (name, arity) {
            (".", 2) | ("consult" | "reconsult", 1) | ("load_files", _) => LoadMode::Always,
            ("ensure_loaded", 1) | ("use_module" | "reexport" | "autoload", _) => LoadMode::Once,
            ("include", 1) => LoadMode::Include,
            _ => return Vec::new(),
        };
        let files = if name == "." { goal } else { goal.argument(0) };
        let (into, files) = files.strip_module(None);
        let mut common = Self {
            file: files,
            into,
            imposed_module: None,
            mode,
            imports: None,
            reexports: name == "reexport",
            // SWI-Prolog looks for such a file only when one of its predicates is called.
            is_optional: name == "autoload",
        };
        match (name, arity) {
            (".", _) | (_, 1) => {}
            ("load_files", _) => {
                // Of two options of one name the first counts, so it is applied last.
                let options = goal.argument(1).list_items().unwrap_or_default();
                options.into_iter().rev().for_each(|it| common.apply(it));
            }
            _ => common.imports = Some(goal.argument(1)),
        }
        let request = |file: T| {
            let (into, file) = file.strip_module(common.into);
            Self {
                file,
                into,
                ..common
            }
        };
        files.one_or_many().into_iter().map(request).collect()
    }

    /// Applies an option of `load_files/2`. The engine checks the options before it gets here.
    fn apply(&mut self, option: T) {
        let Some((name, 1)) = option.functor() else {
            return;
        };
        let value = option.argument(0);
        match (name, value.atom()) {
            ("imports", _) => self.imports = Some(value),
            ("module", Some(_)) => self.imposed_module = Some(value),
            ("reexport", Some(value)) => self.reexports = value == "true",
            ("if", Some(when)) => {
                self.is_optional = when == "exists";
                self.mode = match when {
                    "not_loaded" => LoadMode::Once,
                    "changed" | "exists" => LoadMode::IfChanged,
                    _ => LoadMode::Always,
                };
            }
            _ => {}
        }
    }
}

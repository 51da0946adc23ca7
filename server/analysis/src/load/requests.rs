//! Follows `use_module`, `consult`, `include` and their kin to other files.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use resolvent_core::rules::{
    FileSpec, ImportList, LoadMode, LoadRequest, SyntaxTerm, Term, joins_subject_module,
    subjects_of,
};
use resolvent_core::{is_left_out_library, library_exists};
use resolvent_grammar::Code;

use super::loader::Loader;
use super::missing_imports::{unknown_file, unknown_library};
use super::reading::{Context, Reading};
use super::syntax_scopes::Scope;
use crate::model::diagnostic::Diagnostic;
use crate::model::program::{Link, Loaded, USER};
use crate::model::span::Span;
use crate::model::terms::Key;

/// The deepest nesting of files that load each other, which keeps the loader within the stack.
const MAX_DEPTH: usize = 200;

/// One file that a goal loads.
#[derive(Clone)]
pub(super) struct Request {
    /// The index of the file that has the goal.
    from: usize,
    /// The place of the specification in that file.
    span: Span,
    /// The file to load, or `None` if that is known only when the program runs.
    pub spec: Option<FileSpec>,
    pub into: Scope,
    pub mode: LoadMode,
    pub selection: Selection,
    is_optional: bool,
}

/// What a goal imports from the module that it loads.
#[derive(Clone, Default)]
pub(super) struct Selection {
    pub list: ImportList<Key>,
    pub reexports: bool,
    /// The module that takes the file's clauses, whichever module the file declares.
    imposed_module: Option<String>,
}

impl Request {
    /// The requests that a goal makes. The spans of its tree count from `base`.
    pub fn of_goal(goal: SyntaxTerm<'_>, context: &Context, base: usize) -> Vec<Self> {
        let request = |request: LoadRequest<SyntaxTerm<'_>>| Self {
            from: context.file,
            span: base + request.file.span().start..base + request.file.span().end,
            spec: FileSpec::parse(request.file),
            into: context.scope.or_prefix(request.into.and_then(Term::atom)),
            mode: request.mode,
            selection: Selection {
                list: request.imports.map(import_list).unwrap_or_default(),
                reexports: request.reexports,
                imposed_module: request
                    .imposed_module
                    .and_then(Term::atom)
                    .map(str::to_owned),
            },
            is_optional: request.is_optional,
        };
        LoadRequest::of_goal(goal)
            .into_iter()
            .map(request)
            .collect()
    }

    /// The context in which to follow the request once loading has ended.
    pub fn uncertain_context(&self) -> Context {
        Context {
            file: self.from,
            owner: self.from,
            scope: self.into.clone(),
            is_certain: false,
            is_module_imposed: false,
        }
    }
}

/// Reads an import list. A list that is not written out may select anything, so it selects everything.
fn import_list(term: SyntaxTerm<'_>) -> ImportList<Key> {
    let key = |name: SyntaxTerm<'_>, arity| Some(Key::new(name.atom()?, arity));
    ImportList::parse(term, &key).map_or_else(|_| ImportList::default(), |(list, _)| list)
}

/// The files that a test file may be loaded after. The first that exists counts.
pub(super) fn subject_specs(path: &Path, text: &str) -> Vec<FileSpec> {
    let subjects = subjects_of(path);
    let has_tests =
        || joins_subject_module(path) || text.contains("begin_tests(") || text.contains("%@");
    if subjects.is_empty() || !has_tests() {
        return Vec::new();
    }
    let names = subjects.iter().filter_map(|it| it.file_name()?.to_str());
    names.map(|name| FileSpec::Path(name.to_owned())).collect()
}

impl Loader<'_> {
    /// Loads what the request names, or gives the diagnostic for what is missing. `context` is that
    /// of the goal. If a file is found, it becomes the context in which that file ends.
    pub fn follow(&mut self, request: &Request, context: &mut Context) -> Option<Diagnostic> {
        let (spec, name) = match &request.spec {
            Some(FileSpec::Library(name)) if library_exists(name) => {
                self.import_library(name, &request.into, &request.selection);
                self.link(request, Loaded::Library(name.clone()));
                return None;
            }
            Some(spec @ (FileSpec::Library(name) | FileSpec::Path(name))) => (spec, name),
            Some(FileSpec::Console) | None => {
                self.program.is_open = true;
                return None;
            }
        };
        match self.find(request.from, spec) {
            Some((path, text)) if self.open.len() < MAX_DEPTH => {
                let file = self.file_index(&path, text);
                self.load_and_import(file, request.mode, &request.selection, context);
                self.link(request, Loaded::File(path));
            }
            Some(_) => {
                self.deferred.push_back(request.clone());
                self.may_lack_operators = true;
            }
            None => return self.not_found(request, spec, name),
        }
        None
    }

    /// Keeps a request until loading has ended.
    pub fn defer(&mut self, reading: &Reading, request: Request) {
        if reading.is_skipping() {
            self.link_only(&request);
        } else if !reading.is_repeated {
            self.deferred.push_back(request);
        }
    }

    /// Lets an editor go to the file that a request names, without loading that file.
    pub fn link_only(&mut self, request: &Request) {
        match &request.spec {
            Some(FileSpec::Library(name)) if library_exists(name) => {
                self.link(request, Loaded::Library(name.clone()));
            }
            Some(spec) => {
                if let Some((path, _)) = self.find(request.from, spec) {
                    self.link(request, Loaded::File(path));
                }
            }
            None => {}
        }
    }

    /// Loads the subject of a test file, as `resolvent test` does without being told. Gives the
    /// subject's module, if the tests go into that module.
    pub fn load_subject(&mut self, tests: usize) -> Option<String> {
        let file = &self.program.files[tests];
        let joins_module = joins_subject_module(&file.path);
        let specs = subject_specs(&file.path, &file.text);
        let (path, text) = specs.iter().find_map(|spec| self.find(tests, spec))?;
        let subject = self.file_index(&path, text);
        let mut context = Context {
            file: tests,
            owner: tests,
            scope: Scope::of(USER),
            is_certain: true,
            is_module_imposed: false,
        };
        let everything = Selection::default();
        self.load_and_import(subject, LoadMode::Always, &everything, &mut context);
        joins_module.then(|| self.program.files[subject].module.clone())
    }

    fn load_and_import(
        &mut self,
        file: usize,
        mode: LoadMode,
        selection: &Selection,
        context: &mut Context,
    ) {
        context.file = file;
        if mode == LoadMode::Include {
            return self.load_file(mode, context);
        }
        context.owner = file;
        let imposed = selection.imposed_module.as_deref();
        let mut inner = Context {
            scope: context.scope.or_prefix(imposed),
            is_module_imposed: imposed.is_some(),
            ..*context
        };
        self.load_file(mode, &mut inner);
        let loaded = &self.program.files[file];
        if loaded.declares_module {
            self.import_module(&loaded.module.clone(), &context.scope, selection);
        }
    }

    fn find(&self, from: usize, spec: &FileSpec) -> Option<(PathBuf, Arc<str>)> {
        if !self.follows_files {
            return None;
        }
        let mut places = self.sources.places_of(spec, &self.program.files[from].path);
        places.find_map(|path| self.sources.text(&path).map(|text| (path, text)))
    }

    fn not_found(&mut self, request: &Request, spec: &FileSpec, name: &str) -> Option<Diagnostic> {
        let (from, span) = (&self.program.files[request.from].path, request.span.clone());
        let excess = (self.sources.places_of(spec, from))
            .filter(|_| self.follows_files)
            .filter_map(|path| self.sources.file_system().read(&path).err())
            .find(|error| error.kind() == io::ErrorKind::FileTooLarge);
        if request.is_optional && excess.is_none() {
            return None;
        }
        let is_library = matches!(spec, FileSpec::Library(_));
        if is_library && excess.is_none() && is_left_out_library(name) {
            return None;
        }
        (self.program.is_open, self.may_lack_operators) = (true, true);
        self.program.is_expanded |= is_library;
        Some(match excess {
            Some(excess) => {
                let message = format!("`{name}` is not looked into: {excess}");
                Diagnostic::new(span, Code::TooLarge, message)
            }
            None if is_library => unknown_library(name, span),
            None => unknown_file(name, span),
        })
    }

    fn link(&mut self, request: &Request, target: Loaded) {
        let span = request.span.clone();
        let links = &mut self.program.files[request.from].links;
        links.push(Link { span, target });
    }
}

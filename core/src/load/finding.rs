//! Finding the file that a specification means. `library/source_files.pl` deals with aliases first.

use std::io;
use std::path::PathBuf;

use crate::builtins::builtins;
use crate::catalogue;
use crate::exception::{Outcome, domain_error, existence_error, instantiation_error};
use crate::rules::{self, FileSpec, portable_name};
use crate::stream::open_error;
use crate::subsystems::Machine;
use crate::term::{Atom, Cell};

builtins! {
    "$needs_search(+Spec, -Library)" => needs_search;
    "$is_embedded(+Spec)" => |m, [spec]| Ok(super::dialects::embedded_library(m, spec).is_some());
    "$gives_way(+Spec)" => |m, [spec]| {
        Ok(matches!(file_spec(m, spec), Ok(FileSpec::Library(name)) if catalogue::gives_way(&name)))
    };
    "$library_exports(+Name, -Exports)" => library_exports;
    "$locate_source(+Spec, -File)" => |m, [spec, file]| {
        let Ok((_, identity)) = locate(m, spec) else { return Ok(false) };
        let name = m.atom(&portable_name(&identity));
        Ok(m.unify(file, name))
    };
    "$library_folders(-Folders)" => |m, [list]| {
        let folders = library_folders(m);
        let names: Vec<Cell> = folders.iter().map(|it| m.atom(&portable_name(it))).collect();
        Ok(m.unify_list(list, names))
    };
    "$project_aliases(-Pairs)" => |m, [list]| {
        let mut pairs = Vec::new();
        for (alias, folder) in project_folders(m) {
            let pair = [m.atom(&alias), m.atom(&portable_name(&folder))];
            pairs.push(m.term("-", &pair));
        }
        Ok(m.unify_list(list, pairs))
    };
}

/// The predicates of `user` that change which file is loaded. `library_directory/1` and
/// `prolog_file_type/2` are never defined without the first.
const SEARCH_HOOKS: [&str; 2] = ["file_search_path", "prolog_load_file"];

/// Whether it takes Prolog code to tell what `Spec` means. `Library` is the module of that code.
fn needs_search(m: &mut Machine, [spec, library]: [Cell; 2]) -> Outcome {
    let is_special = match file_spec(m, spec) {
        Ok(FileSpec::Path(name)) => name.contains(['~', '$', '*', '?']),
        Ok(_) => false,
        Err(_) => m.heap.functor(spec).is_some_and(|it| it.arity() == 1),
    };
    let has_hook = SEARCH_HOOKS.iter().any(|name| {
        let functor = Cell::functor(m.atoms.intern(name), 2);
        m.program.local(Atom::USER, functor).is_some()
    });
    if !(is_special || has_hook) || !m.heap.is_ground(spec) {
        return Ok(false);
    }
    let module = m.library_module("source_files");
    Ok(m.unify(library, module.into()))
}

/// The export list of an embedded library, which need not be loaded.
fn library_exports(m: &mut Machine, [name, list]: [Cell; 2]) -> Outcome {
    let Some(exports) = catalogue::library_exports(m.name_of(name)?) else {
        return Ok(false);
    };
    let mut items = Vec::new();
    for predicate in &exports.predicates {
        let arguments = [m.atom(predicate.name), Cell::count(predicate.arity)];
        items.push(m.term("/", &arguments));
    }
    for (name, operator) in &exports.operators {
        let priority = Cell::count(operator.priority.into());
        let arguments = [priority, m.atom(operator.specifier.name()), m.atom(name)];
        items.push(m.term("op", &arguments));
    }
    Ok(m.unify_list(list, items))
}

/// Reads a term that names a file without an alias of the program, or gives the error for a term that does not.
pub(super) fn file_spec(m: &Machine, spec: Cell) -> Outcome<FileSpec> {
    if !m.heap.is_ground(spec) {
        return Err(instantiation_error());
    }
    let parsed = FileSpec::parse(m.finite_term(spec)?);
    (parsed.filter(|it| !matches!(it, FileSpec::Aliased(..))))
        .ok_or_else(|| domain_error("source_sink", spec))
}

/// What the project of the file that is being loaded defines, and then that of the main file.
fn project_folders(m: &mut Machine) -> Vec<(String, PathBuf)> {
    let loader = &m.subsystems.loader;
    let main = (loader.files.iter()).min_by_key(|(_, file)| (file.asked_at.is_some(), file.source));
    let mut folders = match loader.open.last() {
        Some(file) => m.host.project_folders(Some(&file.identity)),
        None => Vec::new(),
    };
    for pair in m.host.project_folders(main.map(|(path, _)| &**path)) {
        if !folders.contains(&pair) {
            folders.push(pair);
        }
    }
    folders
}

fn library_folders(m: &mut Machine) -> Vec<PathBuf> {
    let mut configured = m.settings.library_folders.clone();
    let libraries = project_folders(m)
        .into_iter()
        .filter(|it| it.0 == "library");
    configured.extend(libraries.map(|(_, folder)| folder));
    let loading = m.subsystems.loader.open.last();
    let loading = loading.map(|file| file.identity.as_path());
    let is_file = |path: &_| m.host.has_file(path);
    rules::library_folders(&configured, loading, is_file)
}

/// Finds a file. Gives its path as the user would know it, and its identity.
pub(super) fn locate(m: &mut Machine, spec: Cell) -> Outcome<(PathBuf, PathBuf)> {
    let wanted = file_spec(m, spec)?;
    let folders = match wanted {
        FileSpec::Library(_) => library_folders(m),
        _ => Vec::new(),
    };
    let loading = m.subsystems.loader.open.last();
    let loading = loading.and_then(|file| m.sources.get(file.source).path.as_deref());
    let mut refusal = None;
    for path in wanted.candidates(loading, &folders) {
        match m.host.identify_file(&path) {
            Ok(identity) if m.host.may_read(&path) => {
                return Ok((rules::portable_path(path), identity));
            }
            // The host has found another file in place of one that may not be read.
            Ok(identity) => {
                let here = m.host.working_folder().unwrap_or_default();
                let path = identity.strip_prefix(here).unwrap_or(&identity).to_owned();
                return Ok((rules::portable_path(path), identity));
            }
            Err(cause) if cause.kind() != io::ErrorKind::NotFound => {
                refusal = refusal.or(Some(cause))
            }
            Err(_) => {}
        }
    }
    Err(refusal.map_or_else(
        || existence_error("source_sink", spec),
        |cause| open_error(spec, &cause),
    ))
}

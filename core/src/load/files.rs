//! Finding, opening and closing source files.

use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use resolvent_grammar::{Code, Span, queries_in_comments};

use super::changes::is_outdated;

use super::encodings::decode_file;
use super::reloading::unload;
use super::{LoadedFile, OpenFile};
use crate::catalogue;
use crate::exception::{
    Outcome, domain_error, existence_error, instantiation_error, permission_error,
};
use crate::outcome::SourceQuery;
use crate::program::strip_module;
use crate::rules::{ConditionalError, Conditionals, FileSpec, FileState, LoadAction, LoadMode};
use crate::source::SourceId;
use crate::stream::{StreamId, open_error};
use crate::subsystems::Machine;
use crate::term::{Atom, Attributes, Cell};

/// Opens a file for reading, unless `Mode`, an index in `LoadMode::ALL`, says to skip it. `Status`
/// is `opened`, or `loaded(Module)` if there is nothing to read. A file without a module has `[]`.
pub(super) fn open(m: &mut Machine, [spec, mode, status]: [Cell; 3]) -> Outcome {
    let (module, spec) = strip_module(&m.heap, Atom::USER, spec);
    let mode = LoadMode::ALL[m.natural(mode)?];
    let loaded = |m: &mut Machine, module: Option<Atom>| {
        let loaded = m.term("loaded", &[module.map_or(Cell::NIL, Cell::from)]);
        Ok(m.unify(status, loaded))
    };
    let wanted = file_spec(m, spec)?;
    let (path, identity) = match &wanted {
        FileSpec::Library(name) if catalogue::library_exists(name) => {
            let module = catalogue::library(name).map(|library| m.load_library(library));
            return loaded(m, module);
        }
        FileSpec::Console => ("user".into(), "user".into()),
        _ => locate(m, spec)?,
    };
    let from_console = wanted == FileSpec::Console;
    let loader = &m.subsystems.loader;
    let earlier = (loader.files.get(&identity).copied()).filter(|_| !from_console);
    let state = match earlier {
        _ if loader.open.iter().any(|file| file.identity == identity) => FileState::Open,
        Some(_) => FileState::Loaded,
        None => FileState::New,
    };
    let action = mode.action(state, || {
        earlier.is_some_and(|file| is_outdated(m, file.source))
    });
    let replaced = match action {
        LoadAction::Read => None,
        LoadAction::Reload => earlier,
        LoadAction::Skip => return loaded(m, earlier.and_then(|file| file.module)),
        LoadAction::Refuse => {
            let error = permission_error("include", "file", spec);
            return Err(error.because("it would include itself"));
        }
    };
    let (source, text) = if from_console {
        read_console(m, path)?
    } else {
        read_source(m, path, spec)?
    };
    // The old clauses go only now, so that a file which cannot be read keeps them.
    let earlier_order = replaced.map(|file| unload(m, file.source));
    let includer = m
        .subsystems
        .loader
        .open
        .last()
        .filter(|_| mode == LoadMode::Include)
        .map(|file| file.owner);
    if let Some(owner) = includer {
        m.subsystems.loader.inclusions.push((owner, source));
    } else {
        m.subsystems.loader.files.insert(
            identity.clone(),
            LoadedFile {
                source,
                module: None,
                loaded_by: module,
            },
        );
    }
    m.subsystems.loader.open.push(OpenFile {
        identity,
        source,
        owner: includer.unwrap_or(source),
        text,
        offset: 0,
        loaded_by: module,
        module,
        conditionals: Conditionals::default(),
        style: m.subsystems.loader.style(),
        ended: false,
        declaration: None,
        comments: Vec::new(),
        queries: Vec::new(),
        initializations: Vec::new(),
        earlier_order,
    });
    let opened = m.atom("opened");
    Ok(m.unify(status, opened))
}

pub(super) fn exists(m: &mut Machine, [spec]: [Cell; 1]) -> Outcome {
    Ok(match file_spec(m, spec) {
        Ok(FileSpec::Library(name)) if catalogue::library_exists(&name) => true,
        _ => locate(m, spec).is_ok(),
    })
}

pub(super) fn source_file(m: &mut Machine, [file]: [Cell; 1]) -> Outcome {
    let mut paths: Vec<PathBuf> = m.subsystems.loader.files.keys().cloned().collect();
    paths.sort_unstable();
    let names = paths
        .iter()
        .map(|path| m.atom(&path.to_string_lossy()))
        .collect();
    Ok(m.unify_each(file, names))
}

/// Reads a term that names a file, or gives the error for a term that does not.
pub(super) fn file_spec(m: &Machine, spec: Cell) -> Outcome<FileSpec> {
    if !m.heap.is_ground(spec) {
        return Err(instantiation_error());
    }
    FileSpec::parse(m.finite_term(spec)?).ok_or_else(|| domain_error("source_sink", spec))
}

/// Finds a file. Gives its path as the user would know it, and its identity.
pub(super) fn locate(m: &mut Machine, spec: Cell) -> Outcome<(PathBuf, PathBuf)> {
    let loading = m.subsystems.loader.open.last();
    let loading = loading.and_then(|file| m.sources.get(file.source).path.as_deref());
    let mut refusal = None;
    for path in file_spec(m, spec)?.candidates(loading, &m.settings.library_folders) {
        match m.host.identify_file(&path) {
            Ok(identity) => return Ok((path, identity)),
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

/// Reads the text of `[user]`, which ends with the input or with a line `end_of_file.`
fn read_console(m: &mut Machine, path: PathBuf) -> Outcome<(SourceId, Rc<str>)> {
    let (console, mut text, mut line_start) =
        (m.stream_term(StreamId::USER_INPUT), String::new(), 0);
    while let Some(character) = m.reading(Some(console), |reading| reading.next())? {
        text.push(character);
        m.check_room(text.len())?;
        if character == '\n'
            && text[std::mem::replace(&mut line_start, text.len())..].trim() == "end_of_file."
        {
            break;
        }
    }
    let text: Rc<str> = text.into();
    Ok((m.sources.add(Some(path), Rc::clone(&text)), text))
}

fn read_source(m: &mut Machine, path: PathBuf, spec: Cell) -> Outcome<(SourceId, Rc<str>)> {
    let decoded = decode_file(m, &path, spec)?;
    let text: Rc<str> = decoded.text.into();
    let source = m.sources.add(Some(path), Rc::clone(&text));
    if let Some((span, warning)) = decoded.warning {
        m.report(Code::Encoding, warning, Some(source.site(span)));
    }
    Ok((source, text))
}

/// Closes the innermost file. `Module` is the module that it declares, or `[]`, and
/// `Initializations` are the pairs `Goal-Site` that are to run now.
pub(super) fn close(m: &mut Machine, [module, initializations]: [Cell; 2]) -> Outcome {
    let Some(mut file) = m.subsystems.loader.open.pop() else {
        return Ok(false);
    };
    if let Some(order) = file.earlier_order.take() {
        order.restore(m, file.source);
    }
    let declared = m
        .subsystems
        .loader
        .files
        .get(&file.identity)
        .filter(|loaded| loaded.source == file.source)
        .and_then(|loaded| loaded.module);
    match m.subsystems.loader.open.last_mut() {
        Some(includer) if file.owner != file.source => {
            includer.initializations.append(&mut file.initializations);
            // If the included text has begun a module or a test unit, the file goes on within that.
            if file.module != file.loaded_by {
                includer.module = file.module;
            }
        }
        Some(_) => {}
        None if m.subsystems.loader.outermost.is_none() => {
            m.subsystems.loader.outermost = Some((queries_of(m, &file), declared))
        }
        None => {}
    }
    if let Some(&site) = file.conditionals.unclosed() {
        m.report(
            Code::Syntax,
            ConditionalError::MissingEndif.to_string(),
            Some(site),
        );
    }
    if let Some(module) = declared {
        m.finish_module(module, file.declaration);
    }
    let mut goals = Vec::new();
    for (goal, site) in &file.initializations {
        let pair = [
            m.heap.restore(goal),
            site.map_or(Cell::NIL, |site| site.to_term(&mut m.heap)),
        ];
        goals.push(m.heap.compound(Atom::MINUS, &pair));
    }
    Ok(m.unify(module, declared.map_or(Cell::NIL, Cell::from))
        && m.unify_list(initializations, goals))
}

fn queries_of(m: &Machine, file: &OpenFile) -> Vec<SourceQuery> {
    let mut queries: Vec<(Span, String)> = file
        .queries
        .iter()
        .map(|&span| (span, file.text[span.range()].to_owned()))
        .collect();
    queries.extend(
        queries_in_comments(&file.text, &file.comments, &m.syntax_of(file.module))
            .into_iter()
            .map(|query| (query.goal, query.text)),
    );
    queries.sort_by_cached_key(|(span, _)| span.start);
    queries
        .into_iter()
        .filter_map(|(span, text)| {
            Some(SourceQuery {
                text,
                location: m.sources.location(file.source.site(span))?,
                module: file.module,
            })
        })
        .collect()
}

/// Keeps the goal of `initialization/2` for its time. Fails if the goal is to run at once.
pub(super) fn initialize_later(m: &mut Machine, [goal, when]: [Cell; 2]) -> Outcome {
    let stored = m.heap.store(&[goal], Attributes::Drop);
    match m.name_of(when)? {
        "main" => m.subsystems.loader.main = Some(stored),
        "now" => return Ok(false),
        // These times belong to a saved state, and none is ever made or restored.
        "prepare_state" | "restore" | "restore_state" => {}
        when @ ("after_load" | "program") => {
            let (site, waits_for_all) = (m.subsystems.loader.current, when == "program");
            let open = &mut m.subsystems.loader.open;
            let file = if waits_for_all {
                open.first_mut()
            } else {
                open.last_mut()
            };
            return Ok(file
                .map(|file| file.initializations.push((stored, site)))
                .is_some());
        }
        _ => return Err(domain_error("initialization_type", when)),
    }
    Ok(true)
}

pub(super) fn source_location(m: &mut Machine, [file, line]: [Cell; 2]) -> Outcome {
    let place = m.subsystems.loader.open.last().zip(
        m.subsystems
            .loader
            .current
            .and_then(|site| m.sources.location(site)),
    );
    let Some((path, own_line)) =
        place.map(|(open, location)| (open.identity.to_string_lossy().into_owned(), location.line))
    else {
        return Ok(false);
    };
    let path = m.atom(&path);
    Ok(m.unify(file, path) && m.unify(line, Cell::integer(own_line.into())))
}

pub(super) fn load_context(m: &mut Machine, [key, value]: [Cell; 2]) -> Outcome {
    let Some(file) = m.subsystems.loader.open.last() else {
        return Ok(false);
    };
    let owner = m
        .subsystems
        .loader
        .open
        .iter()
        .find(|other| other.source == file.owner)
        .unwrap_or(file);
    let text = |path: &Path| path.to_string_lossy().into_owned();
    let mut facts = vec![
        ("module", m.atoms.text(file.module).to_owned()),
        ("source", text(&owner.identity)),
        ("file", text(&file.identity)),
    ];
    facts.extend(
        owner
            .identity
            .parent()
            .map(|folder| ("directory", text(folder))),
    );
    facts.retain(|(name, _)| m.name_of(key).ok().is_none_or(|wanted| wanted == *name));
    let solutions = facts
        .iter()
        .map(|(name, text)| (m.atom(name), m.atom(text)))
        .collect();
    Ok(m.unify_each_pair([key, value], solutions))
}

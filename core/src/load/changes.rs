//! Which source files are loaded, and which have been edited since.

use crate::exception::Outcome;
use crate::source::SourceId;
use crate::subsystems::Machine;
use crate::term::{Atom, Cell};

/// Lists the loaded files in the order of loading, as `Module:File` with the module of the clauses.
pub(super) fn loaded_sources(m: &mut Machine, [files]: [Cell; 1]) -> Outcome {
    let mut loaded: Vec<_> = m.subsystems.loader.files.iter().collect();
    loaded.sort_by_cached_key(|(_, file)| file.source);
    let terms: Vec<_> = loaded
        .into_iter()
        .map(|(path, file)| {
            let module = file.module.unwrap_or(file.loaded_by);
            let name = m.atoms.intern(&path.to_string_lossy());
            m.heap.compound(Atom::COLON, &[module.into(), name.into()])
        })
        .collect();
    Ok(m.unify_list(files, terms))
}

/// Lists the edited files in the order of loading, as `Module:File` with the module that loaded each.
pub(super) fn changed_sources(m: &mut Machine, [files]: [Cell; 1]) -> Outcome {
    let mut loaded: Vec<_> = m.subsystems.loader.files.values().copied().collect();
    loaded.sort_by_cached_key(|file| file.source);
    let mut changed = Vec::new();
    for file in loaded {
        if is_outdated(m, file.source)
            && let Some(path) = m.sources.get(file.source).path.clone()
        {
            let name = m.atom(&path.to_string_lossy());
            changed.push(m.heap.compound(Atom::COLON, &[file.loaded_by.into(), name]));
        }
    }
    Ok(m.unify_list(files, changed))
}

pub(super) fn defining_file(m: &mut Machine, [head, file]: [Cell; 2]) -> Outcome {
    let (module, functor, _) = m.head_parts(Atom::USER, head)?;
    let source = m
        .program
        .visible(module, functor)
        .and_then(|id| m.program[id].properties.source);
    let Some((path, _)) = m
        .subsystems
        .loader
        .files
        .iter()
        .find(|(_, it)| Some(it.source) == source)
    else {
        return Ok(false);
    };
    let name = m.atoms.intern(&path.to_string_lossy());
    Ok(m.unify(file, name.into()))
}

/// Whether the file, or one that it includes, has been edited since it was loaded.
pub(super) fn is_outdated(m: &mut Machine, file: SourceId) -> bool {
    m.subsystems
        .loader
        .parts_of(file)
        .into_iter()
        .any(|part| has_changed(m, part))
}

/// Whether a file now has another text. The texts are compared, because a clock can miss a quick
/// edit. A file that has been removed counts as unchanged.
fn has_changed(m: &mut Machine, source: SourceId) -> bool {
    let Some(path) = m.sources.get(source).path.clone() else {
        return false;
    };
    super::encodings::decode_file(m, &path, Cell::NIL)
        .is_ok_and(|now| *now.text != *m.sources.get(source).text)
}

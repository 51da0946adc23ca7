//! The plunit tests that a file spells out, but that a mistake has kept from running.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use indexmap::IndexSet;
use resolvent_analysis::test_units_in;
use ropey::Rope;

use super::incidents::described;
use super::{Case, Suite};
use crate::file_system::read_source;
use crate::paths::normalize;
use crate::runner::event::Message;

/// The line and name of each test that has a result, with its file as the result names it.
pub(super) type Reported = HashSet<(String, u32, String)>;

/// A failure for each such test, in the files of the suite and in any other that has an error.
pub(super) fn failures(suite: &Suite, errors: &[Message], reported: &Reported) -> Vec<Case> {
    let places = errors.iter().filter_map(|it| it.place.as_ref());
    let names: IndexSet<&Path> = (suite.files.iter().map(PathBuf::as_path))
        .chain(places.map(|it| Path::new(&it.file)))
        .collect();
    let mut met = HashSet::new();
    let files = names.into_iter().filter(|it| met.insert(normalize(it)));
    files
        .flat_map(|path| failures_in(suite, path, errors, reported))
        .collect()
}

fn failures_in(suite: &Suite, path: &Path, errors: &[Message], reported: &Reported) -> Vec<Case> {
    let buffer = suite.access.buffer(path);
    let text = buffer.or_else(|| Some(read_source(path).ok()?.text));
    let Some(text) = text.filter(|it| it.contains("begin_tests")) else {
        return Vec::new();
    };
    let (identity, rope) = (normalize(path), Rope::from_str(&text));
    let mut known = HashMap::new();
    let mut is_here = |file: &str| {
        let entry = known.entry(file.to_owned());
        *entry.or_insert_with(|| normalize(Path::new(file)) == identity)
    };
    let (mut ran, mut lines) = (HashSet::new(), HashSet::new());
    for (_, line, name) in reported.iter().filter(|it| is_here(&it.0)) {
        ran.insert((*line, name));
        lines.insert(*line);
    }
    let mut placed: Vec<_> = (errors.iter())
        .filter_map(|error| {
            let place = error.place.as_ref().filter(|it| is_here(&it.file))?;
            Some((place.span(&rope).start, error))
        })
        .collect();
    placed.sort_by_key(|it| it.0);

    let mut failures = Vec::new();
    for unit in test_units_in(&identity, &text) {
        for test in unit.tests {
            let line = rope.byte_to_line(test.span.start) as u32 + 1;
            let is_chosen = (suite.only.as_ref()).is_none_or(|only| only.holds(&identity, line));
            if !is_chosen || ran.contains(&(line, &test.name)) {
                continue;
            }
            let before = placed.partition_point(|it| it.0 < test.span.start);
            let own = placed.get(before).filter(|it| it.0 < test.span.end);
            let message = match own {
                Some((_, error)) => format!("the test cannot be loaded: {}", error.message),
                None if lines.contains(&line) || test.may_not_run => continue,
                None if test.has_wrong_neck => "its head is not followed by `:-`".to_owned(),
                None if errors.is_empty() => continue,
                None => {
                    let cause = placed[..before].last().map_or(&errors[0], |it| it.1);
                    format!("the test was lost to an error ({})", described(cause))
                }
            };
            failures.push(Case {
                unit: Some(unit.name.clone()),
                name: test.name,
                file: path.display().to_string(),
                line,
                message: Some(message),
                ..Case::default()
            });
        }
    }
    failures
}

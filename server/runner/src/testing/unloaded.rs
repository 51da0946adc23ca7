//! The plunit tests that a file spells out, but that a mistake has kept from running.

use std::ops::Range;
use std::path::{Path, PathBuf};

use resolvent_grammar::{Sort, decode_source};
use ropey::Rope;
use rustc_hash::{FxHashMap, FxHashSet};

use super::incidents::describe;
use super::{Case, Suite};
use crate::event::Message;

/// A plunit test as the text of its file shows it, whether or not it can be loaded.
pub struct DeclaredTest {
    /// The name of the test's unit.
    pub unit: String,
    /// The name of the test.
    pub name: String,
    /// The bytes of the test's clause.
    pub span: Range<usize>,
    /// Whether the test can load well and yet give no result, as under `:- if` or with `forall`.
    pub may_not_run: bool,
    /// Whether the test reads as some other term, as `test(a) : - true` does.
    pub has_wrong_neck: bool,
}

/// The file, line and name of each test that has a result. The file is spelled as in the result.
pub(super) type Reported = FxHashSet<(String, u32, String)>;

/// A failure for each test that has not run, in the files of the suite and in any other file that
/// has one of the `errors` of loading.
pub(super) fn failures(suite: &Suite, errors: &[Message], reported: &Reported) -> Vec<Case> {
    let places = errors.iter().filter_map(|it| it.place.as_ref());
    let paths =
        (suite.files.iter().map(PathBuf::as_path)).chain(places.map(|it| Path::new(&it.file)));
    let (mut spellings, mut files) = (FxHashSet::default(), FxHashSet::default());
    // Thousands of errors may name one file, and normalizing a path takes system calls.
    paths
        .filter(|path| {
            spellings.insert(*path) && files.insert(suite.environment.system().normalize(path))
        })
        .flat_map(|path| failures_in(suite, path, errors, reported))
        .collect()
}

fn failures_in(suite: &Suite, path: &Path, errors: &[Message], reported: &Reported) -> Vec<Case> {
    let system = suite.environment.system();
    let normalized = system.normalize(path);
    let buffer = suite.environment.buffer(&normalized);
    let text = buffer.or_else(|| Some(decode_source(&system.read_source(path).ok()?).text));
    let Some(text) = text.filter(|it| it.contains("begin_tests")) else {
        return Vec::new();
    };
    let rope = Rope::from_str(&text);
    let mut known = FxHashMap::default();
    let mut is_here = |file: &str| {
        let entry = known.entry(file.to_owned());
        *entry.or_insert_with(|| system.normalize(Path::new(file)) == normalized)
    };
    let (mut ran, mut lines) = (FxHashSet::default(), FxHashSet::default());
    for (_, line, name) in reported.iter().filter(|it| is_here(&it.0)) {
        ran.insert((*line, name));
        lines.insert(*line);
    }
    let mut errors_by_offset: Vec<_> = (errors.iter())
        .filter_map(|error| {
            let place = error.place.as_ref().filter(|it| is_here(&it.file))?;
            Some((place.span(&rope).start, error))
        })
        .collect();
    errors_by_offset.order_by_key(|it| it.0);

    let mut failures = Vec::new();
    for test in (suite.declared_tests)(&normalized, &text) {
        let line = rope.byte_to_line(test.span.start) as u32 + 1;
        let is_selected =
            (suite.selection.as_ref()).is_none_or(|it| it.contains(&normalized, line));
        if !is_selected || ran.contains(&(line, &test.name)) {
            continue;
        }
        let before = errors_by_offset.partition_point(|it| it.0 < test.span.start);
        let own_error = errors_by_offset
            .get(before)
            .filter(|it| it.0 < test.span.end);
        let message = match own_error {
            Some((_, error)) => format!("the test cannot be loaded: {}", error.message),
            None if lines.contains(&line) || test.may_not_run => continue,
            None if test.has_wrong_neck => "its head is not followed by `:-`".to_owned(),
            None if errors.is_empty() => continue,
            None => {
                let cause = errors_by_offset[..before]
                    .last()
                    .map_or(&errors[0], |it| it.1);
                format!("the test was lost to an error ({})", describe(cause))
            }
        };
        failures.push(Case {
            unit: Some(test.unit),
            name: test.name,
            file: path.display().to_string(),
            line,
            message: Some(message),
            ..Case::default()
        });
    }
    failures
}

//! Which files are loaded together.

use std::path::{Path, PathBuf};

use resolvent_core::rules::subjects_of;

use crate::file_system::read_source;
use crate::paths::{normalize, prolog_files};

/// The named files make one suite. If folders are named too, these files join each suite in them.
/// With `recording`, a query makes a test even if it has no answers yet.
pub fn find_suites(paths: &[PathBuf], recording: bool) -> Result<Vec<Vec<PathBuf>>, String> {
    for path in paths {
        path.metadata()
            .map_err(|error| format!("cannot read {}: {error}", path.display()))?;
    }
    let (folders, mut named): (Vec<_>, Vec<_>) = paths.iter().cloned().partition(|it| it.is_dir());
    if folders.is_empty() {
        // Such a file does not load its subject, by convention.
        if let [only] = &named[..]
            && has_test_extension(only)
        {
            named = with_subject(only);
        }
        return Ok(vec![named]);
    }

    let is_marking = named.iter().any(|file| holds_tests(file, recording));
    if is_marking && recording {
        return Err("record the answers with one program, not with a folder of them".to_owned());
    }
    let identities: Vec<_> = named.iter().map(|file| normalize(file)).collect();
    let mut found = Vec::new();
    for folder in &folders {
        for file in prolog_files(folder) {
            let file = file.map_err(|error| error.to_string())?;
            found.push(file.strip_prefix(".").unwrap_or(&file).to_owned());
        }
    }
    found.retain(|file| !identities.contains(&normalize(file)));
    if is_marking {
        let with_tests = |program| [vec![program], named.clone()].concat();
        return Ok(found.into_iter().map(with_tests).collect());
    }

    found.retain(|file| holds_tests(file, recording));
    let mut suites: Vec<_> = found.iter().map(|file| with_subject(file)).collect();
    // The tests in a subject run with those of its test file.
    let subjects: Vec<_> = suites
        .iter()
        .filter(|suite| suite.len() > 1)
        .map(|suite| suite[0].clone())
        .collect();
    suites.retain(|suite| suite.len() > 1 || !subjects.contains(&suite[0]));
    Ok(suites
        .into_iter()
        .map(|suite| [named.clone(), suite].concat())
        .collect())
}

fn has_test_extension(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension == "plt")
}

/// Judged from the text, because loading a program that has no tests could do anything.
pub fn holds_tests(file: &Path, recording: bool) -> bool {
    if has_test_extension(file) {
        return true;
    }
    read_source(file).is_ok_and(|source| {
        let text = source.text;
        let starts_record = |line: &str| line.trim_start().starts_with("%@");
        let has_answers = recording || text.split(['\n', '\r']).any(starts_record);
        text.contains("begin_tests(") || text.contains("?-") && has_answers
    })
}

pub fn with_subject(test_file: &Path) -> Vec<PathBuf> {
    let subject = subjects_of(test_file).into_iter().find(|it| it.is_file());
    subject.into_iter().chain([test_file.to_owned()]).collect()
}

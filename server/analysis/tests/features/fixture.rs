//! A small workspace that is written as one text, with the question and the answer marked in it.
//!
//! | Mark | Meaning |
//! |---|---|
//! | A line `%- /path.pl` | Starts another file. The text before the first such line is `/main.pl`. |
//! | `$0` | The cursor. Its file is the one that is analysed, which is otherwise `/main.pl`. |
//! | A line `% ^^^ label` | Marks the columns above the carets, and is no part of the file. |

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use resolvent_analysis::{Analysis, MemoryFileSystem, Navigator, Sources, Span};

/// A file, a span in that file, and a label.
pub type Mark = (PathBuf, Span, String);

pub struct Fixture {
    pub analysis: Analysis,
    pub path: PathBuf,
    pub cursor: usize,
    sources: Sources,
    marks: Vec<Mark>,
}

impl Fixture {
    pub fn new(marked: &str) -> Self {
        let (mut path, mut line_start) = (PathBuf::from("/main.pl"), 0);
        let (mut analysed, mut cursor) = (path.clone(), 0);
        let (mut texts, mut marks) = (BTreeMap::<PathBuf, String>::new(), Vec::new());
        for line in marked.split_inclusive('\n') {
            if let Some(name) = line.trim().strip_prefix("%- ") {
                path = name.into();
            } else if let Some((columns, label)) = carets(line) {
                let span = line_start + columns.start..line_start + columns.end;
                marks.push((path.clone(), span, label.to_owned()));
            } else {
                let text = texts.entry(path.clone()).or_default();
                line_start = text.len();
                if let Some(column) = line.find("$0") {
                    (analysed, cursor) = (path.clone(), line_start + column);
                }
                *text += &line.replace("$0", "");
            }
        }
        let files = MemoryFileSystem::default();
        for (path, text) in &texts {
            files.write(path, text.as_str());
        }
        let sources = Sources::of_files(Arc::new(files), vec!["/library".into()]);
        let sources = sources.with_roots(&[Path::new("/").to_owned()]);
        Self {
            analysis: Analysis::new(&analysed, &texts[&analysed], &sources),
            path: analysed,
            cursor,
            sources,
            marks,
        }
    }

    pub fn navigator(&self) -> Navigator<'_> {
        Navigator::new(&self.analysis, &self.sources)
    }

    /// Asserts that `found` has just the marks of the text, in any order.
    #[track_caller]
    pub fn assert_marks(&self, found: Vec<Mark>) {
        let sorted = |mut marks: Vec<Mark>| {
            marks.sort_by_key(|(path, span, _)| (path.clone(), span.start));
            marks
        };
        assert_eq!(sorted(found), sorted(self.marks.clone()));
    }
}

/// The columns of the carets in a line such as `% ^^^ label`, and the label.
fn carets(line: &str) -> Option<(Span, &str)> {
    let carets = line.trim_start().strip_prefix('%')?.trim_start();
    let label = carets.strip_prefix('^')?.trim_start_matches('^');
    let columns = line.len() - carets.len()..line.len() - label.len();
    Some((columns, label.trim()))
}

/// The text after edits that do not overlap.
pub fn edited(text: &str, mut edits: Vec<(Span, String)>) -> String {
    edits.sort_by_key(|(span, _)| span.start);
    let mut text = text.to_owned();
    for (span, new) in edits.into_iter().rev() {
        text.replace_range(span, &new);
    }
    text
}

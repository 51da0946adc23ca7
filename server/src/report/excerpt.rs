//! Messages with the source text that they are about. The result holds terminal colours, which
//! `anstream` takes out where they do not belong.

use std::path::Path;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use ropey::Rope;

use super::abridge;
use crate::analysis::read_source;
use crate::lines::{self, Unit};
use crate::runner::event::{Failure, Message, Place, Severity};

const MAX_MESSAGE_CHARS: usize = 2000;

/// The texts of the files that the messages of a run name.
#[derive(Default)]
pub struct Texts {
    /// Messages come file by file, so one is enough to keep.
    latest: Option<(String, Option<Rope>)>,
}

impl Texts {
    pub fn at(&mut self, place: Option<&Place>) -> Option<&Rope> {
        let file = &place?.file;
        if self
            .latest
            .as_ref()
            .is_none_or(|(latest, _)| latest != file)
        {
            let text = read_source(Path::new(file))
                .ok()
                .map(|source| Rope::from_str(&source.text));
            self.latest = Some((file.clone(), text));
        }
        self.latest.as_ref()?.1.as_ref()
    }
}

/// `text` is that of the message's file.
pub fn message(message: &Message, text: Option<&Rope>) -> String {
    let title = level(message.severity).primary_title(abridge(&message.message, MAX_MESSAGE_CHARS));
    let group = Group::with_title(title.id(&message.code));
    render(match &message.place {
        Some(place) => located(group, place, text, None),
        None => group,
    })
}

pub fn failure(failure: &Failure, text: Option<&Rope>, query: Option<&str>) -> String {
    let title = Level::ERROR.primary_title(abridge(&failure.message, MAX_MESSAGE_CHARS));
    let mut group = Group::with_title(title);
    let note = |name: &'static str, text: &str| {
        Level::NOTE
            .with_name(name)
            .message(abridge(text, MAX_MESSAGE_CHARS))
    };
    if let Some(place) = &failure.place {
        group = located(
            group,
            place,
            text,
            failure.goal.as_ref().map(|_| "in this goal"),
        );
    } else if let Some(goal) = &failure.goal {
        group = group.element(note("goal", goal));
    } else if let Some(query) = query {
        group = group.element(note("query", query));
    }
    render(group.element(note("error term", &failure.error)))
}

pub fn plain(severity: Severity, text: &str) -> String {
    render(Group::with_title(level(severity).primary_title(text)))
}

pub fn note(text: &str) -> String {
    render(Group::with_title(Level::NOTE.primary_title(text)))
}

/// The snippet holds only the lines of the place, so a message costs the same in a file of any size.
fn located<'a>(
    group: Group<'a>,
    place: &'a Place,
    text: Option<&Rope>,
    label: Option<&'a str>,
) -> Group<'a> {
    let Some(text) = text else {
        let origin = Origin::path(&place.file).line(place.line as usize);
        return group.element(origin.char_column(place.column as usize));
    };
    let span = place.span(text);
    let first_line = text.byte_to_line(span.start);
    let start = text.line_to_byte(first_line);
    let end = lines::offset(
        text,
        text.byte_to_line(span.end) as u32,
        u32::MAX,
        Unit::Utf8,
    );
    let marked = AnnotationKind::Primary
        .span(span.start - start..span.end - start)
        .label(label);
    let snippet = Snippet::source(text.byte_slice(start..end).to_string());
    group.element(
        snippet
            .path(&place.file)
            .line_start(first_line + 1)
            .annotation(marked),
    )
}

fn level(severity: Severity) -> Level<'static> {
    match severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
    }
}

fn render(group: Group<'_>) -> String {
    Renderer::styled().render(&[group])
}

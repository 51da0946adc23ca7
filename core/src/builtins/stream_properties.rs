//! Asking about open streams.

use super::opening::MODES;
use crate::exception::{Outcome, domain_error};
use crate::host::FileMode;
use crate::stream::{Direction, Newline, StreamId};
use crate::subsystems::Machine;
use crate::term::{Atom, Cell};

builtins! {
    "stream_property(?Stream, ?Property)"
        "Stream has a property such as alias(Name), mode(Mode), file_name(File), encoding(Name) or \
         position(Position)."
        => property;
}

const ISO_PROPERTIES: [&str; 8] = [
    "alias",
    "file_name",
    "type",
    "mode",
    "end_of_stream",
    "eof_action",
    "reposition",
    "position",
];

fn truth(value: bool) -> &'static str {
    if value { "true" } else { "false" }
}

/// The properties whose value is an atom, and which can be told without reading.
fn atom_properties(
    m: &Machine,
    id: StreamId,
    is_wanted: impl Fn(&str) -> bool,
) -> Vec<(&'static str, &'static str)> {
    let stream = &m.subsystems.streams.open[&id];
    let settings = stream.settings;
    let mode = match &stream.direction {
        Direction::Input(_) => FileMode::Read,
        Direction::Output(output) => output.mode,
    };
    let newline = match settings.newline {
        Newline::Detect => Newline::Posix,
        known => known,
    };
    let write_errors = match settings.ignores_write_errors {
        true => "ignore",
        false => "error",
    };
    let always = [
        ("type", if settings.binary { "binary" } else { "text" }),
        ("encoding", settings.encoding.name()),
        ("mode", MODES[mode as usize].0),
        ("eof_action", settings.eof_action.name()),
        ("reposition", truth(stream.can_seek)),
        ("buffer", settings.buffering.name()),
        ("newline", newline.name()),
        ("representation_errors", settings.unrepresentable.name()),
        ("write_errors", write_errors),
        ("close_on_abort", "false"),
        ("locale", "default"),
        ("timeout", "infinite"),
    ];
    let mut words = Vec::new();
    let sometimes = [("bom", stream.has_bom), ("tty", settings.is_terminal)];
    words.extend(always.into_iter().filter(|it| is_wanted(it.0)));
    for (name, _) in sometimes.into_iter().filter(|it| it.1 && is_wanted(it.0)) {
        words.push((name, "true"));
    }
    words
}

/// The value of the property `end_of_stream`, found without waiting for the console or a pipe.
fn end_of_stream(m: &mut Machine, id: StreamId) -> Outcome<&'static str> {
    let may_wait = !m.subsystems.streams.open[&id].can_seek;
    m.with_input(id, |reading| {
        if reading.input.past_end {
            return Ok("past");
        }
        let has_more = may_wait || reading.peek()?.is_some();
        Ok(if has_more { "not" } else { "at" })
    })
}

/// The wanted properties of a stream that have one argument. One that needs the stream to be read
/// is worked out only if it `is_wanted`.
fn properties_of(
    m: &mut Machine,
    id: StreamId,
    is_wanted: impl Fn(&str) -> bool,
) -> Outcome<Vec<Cell>> {
    let stream = &m.subsystems.streams.open[&id];
    let (file_name, settings) = (
        is_wanted("file_name")
            .then(|| stream.file_name.clone())
            .flatten(),
        stream.settings,
    );
    let aliases = m
        .subsystems
        .streams
        .aliases
        .iter()
        .filter(|alias| alias.1 == id);
    let mut valued: Vec<(&str, Cell)> = aliases.map(|alias| ("alias", alias.0.into())).collect();
    valued.extend(file_name.map(|name| ("file_name", m.atom(&name))));
    let mut words = atom_properties(m, id, &is_wanted);
    if is_wanted("end_of_stream") && m.is_input(id) {
        words.push(("end_of_stream", end_of_stream(m, id)?));
    }
    valued.extend(words.into_iter().map(|(name, word)| (name, m.atom(word))));
    valued.push(("buffer_size", Cell::count(settings.buffer_size)));
    valued.extend(id.descriptor().map(|it| ("file_no", Cell::integer(it))));
    if is_wanted("position") && settings.records_position {
        let progress = m.stream_progress(id)?;
        valued.push(("position", m.position_term(progress)));
    }
    valued.retain(|(name, _)| is_wanted(name));
    let property = |(name, value)| m.term(name, &[value]);
    Ok(valued.into_iter().map(property).collect())
}

fn is_iso_property(m: &Machine, functor: Cell) -> bool {
    match (m.atoms.text(functor.name()), functor.arity()) {
        ("input" | "output", 0) => true,
        (name, arity) => arity == 1 && ISO_PROPERTIES.contains(&name),
    }
}

fn property(m: &mut Machine, [stream, property]: [Cell; 2]) -> Outcome {
    let ids = match m.stream_id(stream) {
        _ if stream.is_variable() => m.subsystems.streams.open.keys().copied().collect(),
        Err(_) if m.subsystems.flags.iso => return Err(domain_error("stream", stream)),
        id => vec![id?],
    };
    let (functor, is_iso) = (m.heap.functor(property), m.subsystems.flags.iso);
    if is_iso
        && !property.is_variable()
        && !functor.is_some_and(|functor| is_iso_property(m, functor))
    {
        return Err(domain_error("stream_property", property));
    }
    let wanted = functor.map(|functor| m.atoms.text(functor.name()).to_owned());
    let is_wanted = |name: &str| match &wanted {
        Some(wanted) => wanted == name,
        None => !is_iso || ISO_PROPERTIES.contains(&name),
    };
    let mut solutions = Vec::new();
    for id in ids {
        let name = if stream.is_variable() {
            m.stream_term(id)
        } else {
            stream
        };
        let direction = if m.is_input(id) { "input" } else { "output" };
        let mut properties = properties_of(m, id, is_wanted)?;
        if property.is_variable() || wanted.as_deref() == Some(direction) {
            properties.insert(0, m.atom(direction));
        }
        let pair = |own| m.heap.compound(Atom::MINUS, &[name, own]);
        solutions.extend(properties.into_iter().map(pair));
    }
    let wanted = m.heap.compound(Atom::MINUS, &[stream, property]);
    Ok(m.unify_each(wanted, solutions))
}

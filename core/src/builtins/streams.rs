//! Opening, choosing and closing streams.

use std::io::{BufWriter, Read};
use std::path::{Path, PathBuf};

use super::TextKind;
use crate::exception::{
    Outcome, Part, domain_error, error, instantiation_error, out_of_memory, permission_error,
};
use crate::machine::Machine;
use crate::stream::{Direction, Input, Output, Sink, Stream, StreamId, open_error};
use crate::term::{Atom, Cell, Shape};

builtins! {
    "open(+File, +Mode, -Stream)" "Opens File to read, write or append." => |m, [file, mode, stream]| open(m, [file, mode, stream, Cell::NIL]);
    "open(+File, +Mode, -Stream, +Options)" "Like open/3, with the options type(binary), alias(Name) and eof_action(Action)." => open;
    "open_string(+Text, -Stream)" "Stream reads Text." => open_string;
    "close(+Stream)" "Closes Stream." => close;
    "close(+Stream, +Options)" "Closes Stream." => |m, [stream, options]| m.options(options, "close_option").and_then(|_| close(m, [stream]));
    "current_input(-Stream)" "Stream is where read/1 and the like read from." => |m, [stream]| current(m, stream, m.streams.input);
    "current_output(-Stream)" "Stream is where write/1 and the like write to." => |m, [stream]| current(m, stream, m.streams.output);
    "set_input(+Stream)" "Makes Stream the current input." => |m, [stream]| { m.streams.input = m.input_id(Some(stream))?; Ok(true) };
    "set_output(+Stream)" "Makes Stream the current output." => |m, [stream]| { m.streams.output = m.output_id(Some(stream))?; Ok(true) };
    "is_stream(@Term)" "Term is an open stream or an alias of one." => |m, [term]| Ok(m.stream_id(term).is_ok());
    "stream_property(?Stream, ?Property)" "Stream has a property such as alias(Name), mode(Mode), file_name(File) or position(Position)." => property;
    "set_stream_position(+Stream, +Position)" "Goes back to a position that stream_property/2 gave for an input stream." => set_position;
    "exists_file(+File)" "File exists, and is not a folder." => |m, [file]| Ok(m.host.identify_file(Path::new(&m.text(file)?.into_owned())).is_ok());
    "$open_memory(+Sink, -Stream)" => open_memory;
    "$memory_text(+Stream, ?Sink)" => memory_text;
}

fn unify_stream(m: &mut Machine, term: Cell, id: StreamId) -> Outcome {
    let own = m.stream_term(id);
    Ok(m.unify(term, own))
}

fn current(m: &mut Machine, term: Cell, id: StreamId) -> Outcome {
    if term.is_variable() {
        unify_stream(m, term, id)
    } else {
        Ok(m.stream_id(term)
            .map_err(|_| domain_error("stream", term))?
            == id)
    }
}

impl Machine {
    /// All of a file, if it fits in memory. `name` is for errors.
    pub(crate) fn read_file(&mut self, path: &Path, name: Cell) -> Outcome<Vec<u8>> {
        let limit = self
            .settings
            .memory_limit
            .min(crate::source::MAX_SOURCE_BYTES / 2);
        let mut bytes = Vec::new();
        let read = self
            .host
            .open_input(path)
            .and_then(|file| file.take(limit as u64).read_to_end(&mut bytes));
        if read.map_err(|cause| open_error(name, &cause))? == limit {
            Err(out_of_memory())
        } else {
            Ok(bytes)
        }
    }
}

fn open(m: &mut Machine, [file, mode, stream, options]: [Cell; 4]) -> Outcome {
    if file.is_variable() {
        return Err(instantiation_error());
    }
    let (mode_name, options) = (
        m.name_of(mode)?.to_owned(),
        m.options(options, "stream_option")?,
    );
    let name = m
        .text(file)
        .map_err(|_| domain_error("source_sink", file))?
        .into_owned();
    if !stream.is_variable() {
        return Err(error("uninstantiation_error", [Part::Term(stream)]));
    }
    let (mut binary, mut strict_end, mut alias) = (false, false, None);
    for (option, value) in options {
        match &*option {
            "type" => binary = m.name_of(value)? == "binary",
            "eof_action" => strict_end = m.name_of(value)? == "error",
            "alias" if m.stream_id(value).is_ok() => {
                return Err(permission_error(
                    "open",
                    "source_sink",
                    m.term("alias", &[value]),
                ));
            }
            "alias" => alias = Some(m.atom_of(value)?),
            _ => {}
        }
    }
    let path = PathBuf::from(&name);
    let direction = match &*mode_name {
        "read" => {
            let bytes = m.read_file(&path, file)?;
            let decoded = (!binary)
                .then(|| resolvent_grammar::decode_source(&bytes).ok())
                .flatten();
            let mut input = Input::of(decoded.map_or_else(
                || bytes.iter().copied().map(char::from).collect(),
                |decoded| decoded.text,
            ));
            input.strict_end = strict_end;
            Direction::Input(input)
        }
        "write" | "append" => {
            let appends = mode_name == "append";
            let writer = m
                .host
                .open_output(&path, appends)
                .map_err(|cause| open_error(file, &cause))?;
            Direction::Output(Output {
                sink: Sink::File(BufWriter::new(writer)),
                column: 0,
                appends,
            })
        }
        _ => return Err(domain_error("io_mode", mode)),
    };
    let id = m.streams.add(Stream {
        direction,
        binary,
        file_name: Some(name),
    });
    m.streams.aliases.extend(alias.map(|alias| (alias, id)));
    unify_stream(m, stream, id)
}

fn open_string(m: &mut Machine, [text, stream]: [Cell; 2]) -> Outcome {
    let id = m
        .streams
        .add(Stream::reading(Input::of(m.text(text)?.into_owned())));
    unify_stream(m, stream, id)
}

fn close(m: &mut Machine, [stream]: [Cell; 1]) -> Outcome {
    let id = m.stream_id(stream)?;
    let flushed = m.flush_stream(id);
    m.streams.remove(id);
    flushed
}

impl Machine {
    /// For `atom(A)`, `string(S)`, `codes(Cs)`, `codes(Cs, Tail)` and likewise `chars`: the kind, result and tail.
    pub(super) fn text_sink(&self, sink: Cell) -> Option<(TextKind, Cell, Option<Cell>)> {
        let Shape::Compound(name, arguments) = self.heap.shape(sink) else {
            return None;
        };
        match (TextKind::named(self.atoms.text(name))?, arguments) {
            (kind, &[result]) => Some((kind, result, None)),
            (kind @ (TextKind::Codes | TextKind::Chars), &[result, tail]) => {
                Some((kind, result, Some(tail)))
            }
            _ => None,
        }
    }

    pub(super) fn fill_sink(&mut self, sink: Cell, text: &str) -> Outcome {
        let (kind, result, tail) = self
            .text_sink(sink)
            .ok_or_else(|| domain_error("output_sink", sink))?;
        let Some(tail) = tail else {
            return self.unify_text(result, kind, text);
        };
        let closed = self.make_text(kind, text);
        let open = self.heap.partial_list(self.list_items(closed)?, tail);
        Ok(self.unify(result, open))
    }
}

fn open_memory(m: &mut Machine, [sink, stream]: [Cell; 2]) -> Outcome {
    m.text_sink(sink).ok_or_else(|| {
        if sink.is_variable() {
            instantiation_error()
        } else {
            domain_error("output_sink", sink)
        }
    })?;
    let id = m.streams.add(Stream::writing(Sink::Memory(String::new())));
    unify_stream(m, stream, id)
}

fn memory_text(m: &mut Machine, [stream, sink]: [Cell; 2]) -> Outcome {
    let Direction::Output(Output {
        sink: Sink::Memory(text),
        ..
    }) = &m.streams.open[&m.stream_id(stream)?].direction
    else {
        return Ok(false);
    };
    m.fill_sink(sink, &text.clone())
}

fn properties_of(m: &mut Machine, id: StreamId) -> Vec<Cell> {
    let stream = &m.streams.open[&id];
    let mut words = vec![("type", if stream.binary { "binary" } else { "text" })];
    let (direction, position) = match &stream.direction {
        Direction::Input(input) => {
            let end = if input.past_end {
                "past"
            } else if input.rest().is_empty() && id != StreamId::USER_INPUT {
                "at"
            } else {
                "not"
            };
            let action = if input.strict_end {
                "error"
            } else if id == StreamId::USER_INPUT {
                "reset"
            } else {
                "eof_code"
            };
            words.extend([
                ("mode", "read"),
                ("end_of_stream", end),
                ("eof_action", action),
            ]);
            (
                "input",
                (id != StreamId::USER_INPUT).then_some(input.position),
            )
        }
        Direction::Output(output) => {
            words.extend([
                ("mode", if output.appends { "append" } else { "write" }),
                ("eof_action", "reset"),
            ]);
            ("output", None)
        }
    };
    words.push((
        "reposition",
        if position.is_some() { "true" } else { "false" },
    ));
    let file_name = stream.file_name.clone();
    let mut valued: Vec<(&str, Cell)> = m
        .streams
        .aliases
        .iter()
        .filter(|alias| alias.1 == id)
        .map(|alias| ("alias", alias.0.into()))
        .collect();
    valued.extend(file_name.map(|name| ("file_name", m.atom(&name))));
    valued.extend(words.into_iter().map(|(name, word)| (name, m.atom(word))));
    valued.extend(position.map(|offset| {
        (
            "position",
            m.term("$stream_position", &[Cell::count(offset)]),
        )
    }));
    let mut properties = vec![m.atom(direction)];
    properties.extend(
        valued
            .into_iter()
            .map(|(name, value)| m.term(name, &[value])),
    );
    properties
}

fn property(m: &mut Machine, [stream, property]: [Cell; 2]) -> Outcome {
    const KNOWN: [&str; 10] = [
        "input",
        "output",
        "alias",
        "file_name",
        "type",
        "mode",
        "end_of_stream",
        "eof_action",
        "reposition",
        "position",
    ];
    let functor = m.heap.functor(property);
    if !property.is_variable()
        && !functor.is_some_and(|functor| KNOWN.contains(&m.atoms.text(functor.name())))
    {
        return Err(domain_error("stream_property", property));
    }
    let ids = if stream.is_variable() {
        m.streams.open.keys().copied().collect()
    } else {
        vec![m.stream_id(stream)?]
    };
    let mut solutions = Vec::new();
    for id in ids {
        let name = if stream.is_variable() {
            m.stream_term(id)
        } else {
            stream
        };
        for own in properties_of(m, id) {
            if functor.is_none() || functor == m.heap.functor(own) {
                solutions.push(m.heap.compound(Atom::MINUS, &[name, own]));
            }
        }
    }
    let wanted = m.heap.compound(Atom::MINUS, &[stream, property]);
    Ok(m.unify_each(wanted, solutions))
}

fn set_position(m: &mut Machine, [stream, position]: [Cell; 2]) -> Outcome {
    let (id, name) = (m.stream_id(stream)?, m.atoms.intern("$stream_position"));
    let bad_position = || {
        if position.is_variable() {
            instantiation_error()
        } else {
            domain_error("stream_position", position)
        }
    };
    let offset = m
        .heap
        .matching(position, name)
        .and_then(|[offset]| m.natural(offset).ok())
        .ok_or_else(bad_position)?;
    match m
        .streams
        .open
        .get_mut(&id)
        .map(|stream| &mut stream.direction)
    {
        Some(Direction::Input(input)) if id != StreamId::USER_INPUT => {
            (input.position, input.past_end) = (
                input
                    .text
                    .get(offset..)
                    .map(|_| offset)
                    .ok_or_else(bad_position)?,
                false,
            );
            Ok(true)
        }
        _ => Err(permission_error("reposition", "stream", stream)),
    }
}

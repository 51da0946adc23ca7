//! Opening, choosing and closing streams.

use std::io::{BufWriter, Read};
use std::path::{Path, PathBuf};

use super::TextKind;
use crate::exception::{
    Outcome, Part, domain_error, error, instantiation_error, out_of_memory, permission_error,
};
use crate::machine::Machine;
use crate::stream::{
    Direction, Input, Layout, Output, Progress, Sink, Stream, StreamId, open_error,
};
use crate::term::{Atom, Cell, Shape};

builtins! {
    "open(+File, +Mode, -Stream)"
        "Opens File to read, write or append."
        => |m, [file, mode, stream]| open(m, [file, mode, stream, Cell::NIL]);
    "open(+File, +Mode, -Stream, +Options)"
        "Like open/3, with the options type(binary), alias(Name), encoding(Name) and \
         eof_action(Action)."
        => open;
    "open_string(+Text, -Stream)" "Stream reads Text." => open_string;
    "close(+Stream)" "Closes Stream." => close;
    "close(+Stream, +Options)" "Closes Stream." => |m, [stream, options]| {
        m.apply_options(options, "close_option", |name, value| Ok(name == "force" && m.boolean(value).map(|_| true)?))?;
        close(m, [stream])
    };
    "current_input(-Stream)"
        "Stream is where read/1 and the like read from."
        => |m, [stream]| current(m, stream, m.streams.input);
    "current_output(-Stream)"
        "Stream is where write/1 and the like write to."
        => |m, [stream]| current(m, stream, m.streams.output);
    "set_input(+Stream)"
        "Makes Stream the current input."
        => |m, [stream]| { m.streams.input = m.input_id(Some(stream))?; Ok(true) };
    "set_output(+Stream)"
        "Makes Stream the current output."
        => |m, [stream]| { m.streams.output = m.output_id(Some(stream))?; Ok(true) };
    "is_stream(@Term)"
        "Term is an open stream or an alias of one."
        => |m, [term]| Ok(m.stream_id(term).is_ok());
    "open_null_stream(-Stream)" "Stream throws away what is written to it." => |m, [stream]| {
        let id = m.add_stream(Stream::writing(Sink::Null));
        unify_stream(m, stream, id)
    };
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
        Ok(m.stream_id(term).map_err(|error| {
            if m.flags.iso {
                domain_error("stream", term)
            } else {
                error
            }
        })? == id)
    }
}

impl Machine {
    /// All of a file, if it fits in memory. `name` is for errors.
    pub(crate) fn read_file(&mut self, path: &Path, name: Cell) -> Outcome<Vec<u8>> {
        let limit = self
            .settings
            .memory_limit
            .min(crate::source::MAX_SOURCE_BYTES / 2);
        let too_large = || {
            let reason = format!(
                "{} does not fit in {} MB of memory",
                path.display(),
                limit >> 20
            );
            out_of_memory().because(reason)
        };
        if self
            .host
            .metadata(path)
            .is_ok_and(|it| it.len() >= limit as u64)
        {
            return Err(too_large());
        }
        let mut bytes = Vec::new();
        let read = self
            .host
            .open_input(path)
            .and_then(|file| file.take(limit as u64).read_to_end(&mut bytes));
        if read.map_err(|cause| open_error(name, &cause))? == limit {
            Err(too_large())
        } else {
            self.note_growth(bytes.len());
            Ok(bytes)
        }
    }
}

#[derive(Default)]
struct OpenOptions {
    binary: bool,
    latin_1: bool,
    strict_end: bool,
    alias: Option<Atom>,
}

/// Whether an encoding has one byte for each character. Any other is detected, or written as UTF-8.
pub(super) fn is_latin_1(m: &Machine, encoding: Cell) -> Outcome {
    Ok(matches!(
        m.name_of(encoding)?,
        "iso_latin_1" | "octet" | "ascii"
    ))
}

/// Whether an `eof_action` makes reading past the end an error.
pub(super) fn is_strict_end(m: &Machine, action: Cell) -> Outcome {
    match m.name_of(action)? {
        "error" => Ok(true),
        "eof_code" | "reset" => Ok(false),
        _ => Err(domain_error("eof_action", action)),
    }
}

fn open_options(m: &Machine, list: Cell) -> Outcome<OpenOptions> {
    let mut options = OpenOptions {
        strict_end: m.flags.iso,
        ..OpenOptions::default()
    };
    m.apply_options(list, "stream_option", |name, value| {
        match name {
            "type" => {
                options.binary = match m.name_of(value)? {
                    "binary" => true,
                    "text" => false,
                    _ => return Err(domain_error("type", value)),
                }
            }
            "encoding" => options.latin_1 = is_latin_1(m, value)?,
            "eof_action" => options.strict_end = is_strict_end(m, value)?,
            "alias" => options.alias = Some(m.atom_of(value)?),
            "reposition" => drop(m.boolean(value)?),
            _ => return Ok(false),
        }
        Ok(true)
    })?;
    options.latin_1 |= options.binary;
    Ok(options)
}

fn open(m: &mut Machine, [file, mode, stream, options]: [Cell; 4]) -> Outcome {
    if file.is_variable() {
        return Err(instantiation_error());
    }
    let (mode_name, options) = (m.name_of(mode)?.to_owned(), open_options(m, options)?);
    let name = m
        .text(file)
        .ok()
        .filter(|_| m.heap.as_number(file).is_none());
    let name = name
        .ok_or_else(|| domain_error("source_sink", file))?
        .into_owned();
    if !stream.is_variable() {
        return Err(error("uninstantiation_error", [Part::Term(stream)]));
    }
    if let Some(alias) = options.alias
        && m.stream_id(alias.into()).is_ok()
    {
        return Err(permission_error(
            "open",
            "source_sink",
            m.term("alias", &[alias.into()]),
        ));
    }
    let path = PathBuf::from(&name);
    let direction = match &*mode_name {
        "read" => {
            let bytes = m.read_file(&path, file)?;
            let decoded = (!options.latin_1)
                .then(|| resolvent_grammar::decode_source(&bytes).ok())
                .flatten();
            let mut input = Input::of(decoded.map_or_else(
                || bytes.iter().copied().map(char::from).collect(),
                |decoded| decoded.text,
            ));
            input.layout = Layout::of(&bytes, &input.text);
            input.strict_end = options.strict_end;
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
                progress: Progress::default(),
                appends,
            })
        }
        _ => return Err(domain_error("io_mode", mode)),
    };
    let id = m.add_stream(Stream {
        direction,
        binary: options.binary,
        latin_1: options.latin_1,
        file_name: Some(name),
    });
    m.streams
        .aliases
        .extend(options.alias.map(|alias| (alias, id)));
    unify_stream(m, stream, id)
}

fn open_string(m: &mut Machine, [text, stream]: [Cell; 2]) -> Outcome {
    let id = m.add_stream(Stream::reading(Input::of(m.owned_text(text)?)));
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

    /// Writes to a stream, or fills a sink such as `atom(A)`.
    pub(super) fn deliver_text(&mut self, output: Cell, text: &str) -> Outcome {
        match self.text_sink(output) {
            Some(_) => self.fill_sink(output, text),
            None => self.write_text(self.output_id(Some(output))?, text),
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
    let id = m.add_stream(Stream::writing(Sink::Memory(String::new())));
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

//! Streams in memory, and choosing and closing streams.

use std::rc::Rc;

use compact_str::CompactString;

use super::TextKind;
use crate::exception::{Cause, Outcome, domain_error, instantiation_error};
use crate::stream::{Direction, Output, Sink, Stream, StreamId};
use crate::subsystems::Machine;
use crate::term::{Cell, Shape};

/// The bytes that captured output has room for at first.
const USUAL_CAPTURE_BYTES: usize = 64;

builtins! {
    "open_string(+Text, -Stream)" "Stream reads Text." => open_string;
    "close(+Stream)" "Closes Stream." => close;
    "close(+Stream, +Options)"
        "Closes Stream. With force(true), it is no error that the rest cannot be written."
        => close_with;
    "current_input(-Stream)"
        "Stream is where read/1 and the like read from."
        => |m, [stream]| current(m, stream, m.subsystems.streams.input);
    "current_output(-Stream)"
        "Stream is where write/1 and the like write to."
        => |m, [stream]| current(m, stream, m.subsystems.streams.output);
    "set_input(+Stream)"
        "Makes Stream the current input."
        => |m, [stream]| { m.subsystems.streams.input = m.input_id(Some(stream))?; Ok(true) };
    "set_output(+Stream)"
        "Makes Stream the current output."
        => |m, [stream]| { m.subsystems.streams.output = m.output_id(Some(stream))?; Ok(true) };
    "stream_pair(?Pair, ?In, ?Out)"
        "Pair is one stream that reads from In and writes to Out. A side that a given Pair lacks stays unbound."
        => stream_pair;
    "is_stream(@Term)"
        "Term is an open stream or an alias of one."
        => |m, [term]| Ok(m.stream_id(term).is_ok());
    "open_null_stream(-Stream)" "Stream throws away what is written to it." => |m, [stream]| {
        let id = m.add_stream(Stream::writing(Sink::Null));
        unify_stream(m, stream, id)
    };
    "$begin_capture(+Sink, -Stream, -Outer)" => begin_capture;
    "$captured_text(+Stream, ?Sink)" => captured_text;
    "$end_capture(+Stream, +Outer)" => end_capture;
    "$leave_capture(+Stream, +Outer)" => |m, streams| Ok(!m.take_over_cleanup() || end_capture(m, streams)?);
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
            if m.subsystems.flags.iso {
                domain_error("stream", term)
            } else {
                error
            }
        })? == id)
    }
}

fn open_string(m: &mut Machine, [text, stream]: [Cell; 2]) -> Outcome {
    let id = m.add_stream(Stream::of_text(m.owned_text(text)?));
    unify_stream(m, stream, id)
}

fn close(m: &mut Machine, [stream]: [Cell; 1]) -> Outcome {
    let id = m.stream_id(stream)?;
    let ids = m.stream_pair(stream).unwrap_or([None, Some(id)]);
    // The output goes first, so that a process sees the end of its input before it is waited for.
    let [output, input] = [ids[1], ids[0]].map(|id| id.map_or(Ok(true), |id| close_one(m, id)));
    output.and(input)
}

fn close_one(m: &mut Machine, id: StreamId) -> Outcome {
    let flushed = match m.end_abandoned_process(id) {
        true => Ok(true),
        false => m.flush_stream(id),
    };
    let process = m.subsystems.streams.remove(id).and_then(|it| it.process);
    match process.and_then(Rc::into_inner) {
        Some(process) => m.finish_process(&process).and(flushed),
        None => flushed,
    }
}

fn stream_pair(m: &mut Machine, [pair, input, output]: [Cell; 3]) -> Outcome {
    if pair.is_variable() {
        let sides = [m.input_id(Some(input))?, m.output_id(Some(output))?];
        let own = m.pair_term(sides);
        return Ok(m.unify(pair, own));
    }
    let sides = match m.stream_pair(pair) {
        Some(sides) => sides,
        None => match m.stream_id(pair)? {
            id if m.is_input(id) => [Some(id), None],
            id => [None, Some(id)],
        },
    };
    for (term, id) in [input, output].into_iter().zip(sides) {
        if let Some(id) = id
            && !unify_stream(m, term, id)?
        {
            return Ok(false);
        }
    }
    Ok(true)
}

fn close_with(m: &mut Machine, [stream, options]: [Cell; 2]) -> Outcome {
    let mut is_forced = false;
    m.take_options(options, "close_option", |m, name, value| {
        if name == "force" {
            is_forced = m.boolean(value)?;
        }
        Ok(name == "force")
    })?;
    // `force(true)` excuses a failed write, but not a term that is no open stream.
    m.stream_id(stream)?;
    close(m, [stream]).or_else(|error| match *error.0 {
        Cause::Error { .. } if is_forced => Ok(true),
        _ => Err(error),
    })
}

impl Machine {
    /// The kind, result and tail of an output sink, as `with_output_to/2` and `format/3` take it:
    /// `atom(A)`, `string(S)`, `codes(Cs)`, `codes(Cs, Tail)`, `chars(Cs)` or `chars(Cs, Tail)`.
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

    /// Unifies the result of a sink such as `atom(A)` with the text.
    pub(super) fn fill_sink(&mut self, sink: Cell, text: &str) -> Outcome {
        let (kind, result, tail) = self
            .text_sink(sink)
            .ok_or_else(|| domain_error("output_sink", sink))?;
        let Some(tail) = tail else {
            return self.unify_text(result, kind, text);
        };
        self.check_room(2 * text.len())?;
        let open = self.text_list(kind, text, tail);
        Ok(self.unify(result, open))
    }
}

/// Sends the current output to a new stream, which collects text for `with_output_to/2`. Fails if the
/// sink is itself a stream. Any other is only checked here, so that a bad one is an error before the
/// goal runs.
fn begin_capture(m: &mut Machine, [sink, stream, outer]: [Cell; 3]) -> Outcome {
    match m.text_sink(sink) {
        Some(_) => {}
        None if sink.is_variable() => return Err(instantiation_error()),
        None if m.stream_id(sink).is_ok() => return Ok(false),
        None => return Err(domain_error("output_sink", sink)),
    }
    let text = String::with_capacity(USUAL_CAPTURE_BYTES);
    let id = m.add_stream(Stream::writing(Sink::Memory(text)));
    let earlier = std::mem::replace(&mut m.subsystems.streams.output, id);
    Ok(unify_stream(m, stream, id)? && unify_stream(m, outer, earlier)?)
}

fn end_capture(m: &mut Machine, [stream, outer]: [Cell; 2]) -> Outcome {
    let id = m.stream_id(stream)?;
    m.subsystems.streams.remove(id);
    m.subsystems.streams.output = m.output_id(Some(outer))?;
    Ok(true)
}

/// Fills the sink with the text that a stream of `begin_capture` has collected.
fn captured_text(m: &mut Machine, [stream, sink]: [Cell; 2]) -> Outcome {
    let Direction::Output(Output {
        sink: Sink::Memory(text),
        ..
    }) = &m.subsystems.streams.open[&m.stream_id(stream)?].direction
    else {
        return Ok(false);
    };
    m.fill_sink(sink, &CompactString::from(text))
}

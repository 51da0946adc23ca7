//! Finding the stream that a term names, and reading or writing it.

use std::io::Write;

use super::{Direction, Input, Output, Sink, Stream, StreamId, io_error};
use crate::exception::{
    Outcome, domain_error, existence_error, instantiation_error, out_of_memory, permission_error,
};
use crate::host::Host;
use crate::machine::Machine;
use crate::term::{Atom, Cell};

impl Machine {
    pub(crate) fn add_stream(&mut self, stream: Stream) -> StreamId {
        self.note_growth(stream.bytes());
        self.streams.add(stream)
    }

    pub(crate) fn stream_term(&mut self, id: StreamId) -> Cell {
        self.heap.compound(Atom::STREAM, &[Cell::integer(id.0)])
    }

    /// The open stream that a term or an alias names.
    pub(crate) fn stream_id(&self, term: Cell) -> Outcome<StreamId> {
        let id = match (term.as_atom(), self.heap.matching(term, Atom::STREAM)) {
            _ if term.is_variable() => return Err(instantiation_error()),
            (Some(alias), _) => self
                .streams
                .aliases
                .iter()
                .find(|&&(name, _)| name == alias)
                .map(|&(_, id)| id)
                .or_else(|| self.standard_stream(alias)),
            (_, Some([number])) => number.as_integer().map(StreamId),
            _ => return Err(domain_error("stream_or_alias", term)),
        };
        id.filter(|id| self.streams.open.contains_key(id))
            .ok_or_else(|| existence_error("stream", term))
    }

    /// The names that mean a stream even when no alias says so.
    fn standard_stream(&self, name: Atom) -> Option<StreamId> {
        Some(match self.atoms.text(name) {
            "user_input" => StreamId::USER_INPUT,
            "user_output" => StreamId::USER_OUTPUT,
            "user_error" => StreamId::USER_ERROR,
            "current_input" => self.streams.input,
            "current_output" => self.streams.output,
            _ => return None,
        })
    }

    pub(crate) fn stream_mut(&mut self, term: Cell) -> Outcome<&mut Stream> {
        let id = self.stream_id(term)?;
        self.streams
            .open
            .get_mut(&id)
            .ok_or_else(|| existence_error("stream", term))
    }

    /// The stream to write to: the named one, or else the current one.
    pub(crate) fn output_id(&self, term: Option<Cell>) -> Outcome<StreamId> {
        let Some(term) = term else {
            return Ok(self.streams.output);
        };
        let id = if term == Atom::USER.into() {
            StreamId::USER_OUTPUT
        } else {
            self.stream_id(term)?
        };
        match self.streams.open[&id].direction {
            Direction::Output(_) => Ok(id),
            Direction::Input(_) => Err(permission_error("output", "stream", term)),
        }
    }

    pub(crate) fn input_id(&self, term: Option<Cell>) -> Outcome<StreamId> {
        let Some(term) = term else {
            return Ok(self.streams.input);
        };
        let id = if term == Atom::USER.into() {
            StreamId::USER_INPUT
        } else {
            self.stream_id(term)?
        };
        match self.streams.open[&id].direction {
            Direction::Input(_) => Ok(id),
            Direction::Output(_) => Err(permission_error("input", "stream", term)),
        }
    }

    /// Reads from the named stream, or else the current one.
    pub(crate) fn reading<T>(
        &mut self,
        term: Option<Cell>,
        read: impl FnOnce(&mut Input, &mut dyn Host) -> Outcome<T>,
    ) -> Outcome<T> {
        let id = self.input_id(term)?;
        match self
            .streams
            .open
            .get_mut(&id)
            .map(|stream| &mut stream.direction)
        {
            Some(Direction::Input(input)) if !(input.past_end && input.strict_end) => {
                read(input, &mut *self.host)
            }
            _ => Err(permission_error(
                "input",
                "past_end_of_stream",
                term.unwrap_or_else(|| self.stream_term(id)),
            )),
        }
    }

    pub(crate) fn column(&self, id: StreamId) -> usize {
        if let Some(Stream {
            direction: Direction::Output(output),
            ..
        }) = self.streams.open.get(&id)
        {
            output.progress.column
        } else {
            0
        }
    }

    pub(crate) fn write_text(&mut self, id: StreamId, text: &str) -> Outcome {
        let Some(Stream {
            direction: Direction::Output(output),
            latin_1,
            ..
        }) = self.streams.open.get_mut(&id)
        else {
            return Ok(false);
        };
        output.progress.pass(text);
        let written = match &mut output.sink {
            Sink::Console(console) => self.host.write(*console, text),
            Sink::Null => Ok(()),
            Sink::File(file) if *latin_1 => file.write_all(
                &text
                    .chars()
                    .map(|character| character.try_into().unwrap_or(b'?'))
                    .collect::<Vec<_>>(),
            ),
            Sink::File(file) => file.write_all(text.as_bytes()),
            Sink::Memory(memory) if memory.len() + text.len() > self.settings.memory_limit / 2 => {
                return Err(out_of_memory());
            }
            Sink::Memory(memory) => {
                memory.push_str(text);
                self.note_growth(text.len());
                Ok(())
            }
        };
        written
            .map(|()| true)
            .map_err(|cause| io_error("write", &cause))
    }

    pub(crate) fn flush_stream(&mut self, id: StreamId) -> Outcome {
        let flushed = match self
            .streams
            .open
            .get_mut(&id)
            .map(|stream| &mut stream.direction)
        {
            Some(Direction::Output(Output {
                sink: Sink::Console(_),
                ..
            })) => self.host.flush(),
            Some(Direction::Output(Output {
                sink: Sink::File(file),
                ..
            })) => file.flush(),
            _ => Ok(()),
        };
        flushed
            .map(|()| true)
            .map_err(|cause| io_error("write", &cause))
    }
}

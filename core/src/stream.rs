//! The streams that a program has open.

use std::collections::BTreeMap;
use std::io::{self, BufWriter, Write};

use crate::exception::{
    Exception, Outcome, Part, domain_error, error, existence_error, instantiation_error,
    out_of_memory, permission_error,
};
use crate::host::{Console, Host};
use crate::machine::Machine;
use crate::term::{Atom, AtomMarks, Atoms, Cell};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct StreamId(i64);

impl StreamId {
    pub(crate) const USER_INPUT: StreamId = StreamId(0);
    pub(crate) const USER_OUTPUT: StreamId = StreamId(1);
    pub(crate) const USER_ERROR: StreamId = StreamId(2);
}

pub(crate) struct Stream {
    pub(crate) direction: Direction,
    /// A binary stream's bytes are handled as the characters with those codes.
    pub(crate) binary: bool,
    pub(crate) file_name: Option<String>,
}

pub(crate) enum Direction {
    Input(Input),
    Output(Output),
}

/// A file is read whole when it is opened, and the console a line at a time.
pub(crate) struct Input {
    pub(crate) text: String,
    pub(crate) position: usize,
    from_console: bool,
    pub(crate) past_end: bool,
    /// Whether reading on after the end has been given is an error.
    pub(crate) strict_end: bool,
}

pub(crate) struct Output {
    pub(crate) sink: Sink,
    pub(crate) column: usize,
    pub(crate) appends: bool,
}

pub(crate) enum Sink {
    Console(Console),
    File(BufWriter<Box<dyn Write>>),
    Memory(String),
}

pub(crate) struct Streams {
    pub(crate) open: BTreeMap<StreamId, Stream>,
    pub(crate) aliases: Vec<(Atom, StreamId)>,
    pub(crate) input: StreamId,
    pub(crate) output: StreamId,
    next: i64,
}

impl Input {
    pub(crate) fn of(text: String) -> Input {
        Input {
            text,
            position: 0,
            from_console: false,
            past_end: false,
            strict_end: false,
        }
    }

    pub(crate) fn rest(&self) -> &str {
        &self.text[self.position..]
    }

    /// Gets more text if there is any.
    pub(crate) fn refill(&mut self, host: &mut dyn Host) -> Outcome {
        if !self.from_console {
            return Ok(false);
        }
        let line = host
            .flush()
            .and_then(|()| host.read_line())
            .map_err(|cause| io_error("read", &cause))?;
        self.text.drain(..std::mem::take(&mut self.position));
        Ok(line.map(|line| self.text.push_str(&line)).is_some())
    }

    pub(crate) fn peek(&mut self, host: &mut dyn Host) -> Outcome<Option<char>> {
        while self.rest().is_empty() && self.refill(host)? {}
        Ok(self.rest().chars().next())
    }

    pub(crate) fn next(&mut self, host: &mut dyn Host) -> Outcome<Option<char>> {
        let character = self.peek(host)?;
        self.position += character.map_or(0, char::len_utf8);
        self.past_end = character.is_none();
        Ok(character)
    }
}

impl Stream {
    pub(crate) fn reading(input: Input) -> Stream {
        Stream {
            direction: Direction::Input(input),
            binary: false,
            file_name: None,
        }
    }

    pub(crate) fn writing(sink: Sink) -> Stream {
        Stream {
            direction: Direction::Output(Output {
                sink,
                column: 0,
                appends: true,
            }),
            binary: false,
            file_name: None,
        }
    }
}

impl Streams {
    pub(crate) fn new(atoms: &mut Atoms) -> Self {
        let (input, output) = (StreamId::USER_INPUT, StreamId::USER_OUTPUT);
        let mut streams = Streams {
            open: BTreeMap::new(),
            aliases: Vec::new(),
            input,
            output,
            next: 0,
        };
        let standard = [
            (
                "user_input",
                Stream::reading(Input {
                    from_console: true,
                    ..Input::of(String::new())
                }),
            ),
            (
                "user_output",
                Stream::writing(Sink::Console(Console::Output)),
            ),
            ("user_error", Stream::writing(Sink::Console(Console::Error))),
        ];
        for (alias, stream) in standard {
            let id = streams.add(stream);
            streams.aliases.push((atoms.intern(alias), id));
        }
        streams
    }

    pub(crate) fn add(&mut self, stream: Stream) -> StreamId {
        let id = self.next_id();
        self.next += 1;
        self.open.insert(id, stream);
        id
    }

    pub(crate) fn next_id(&self) -> StreamId {
        StreamId(self.next)
    }

    /// The standard streams stay open.
    pub(crate) fn remove(&mut self, id: StreamId) -> Option<Stream> {
        if id <= StreamId::USER_ERROR {
            return None;
        }
        self.aliases.retain(|&(_, other)| other != id);
        if self.input == id {
            self.input = StreamId::USER_INPUT;
        }
        if self.output == id {
            self.output = StreamId::USER_OUTPUT;
        }
        self.open.remove(&id)
    }

    /// Closes the streams that were opened from `first` on.
    pub(crate) fn close_from(&mut self, first: StreamId) {
        let newer: Vec<StreamId> = self.open.range(first..).map(|(&id, _)| id).collect();
        newer.into_iter().for_each(|id| drop(self.remove(id)));
    }

    pub(crate) fn bytes(&self) -> usize {
        let held = |stream: &Stream| match &stream.direction {
            Direction::Input(Input { text, .. })
            | Direction::Output(Output {
                sink: Sink::Memory(text),
                ..
            }) => text.len(),
            Direction::Output(_) => 0,
        };
        self.open.values().map(held).sum()
    }

    pub(crate) fn mark_atoms(&self, marks: &mut AtomMarks) {
        self.aliases
            .iter()
            .for_each(|&(alias, _)| marks.atom(alias));
    }
}

pub(crate) fn io_error(action: &'static str, cause: &io::Error) -> Exception {
    error("io_error", [Part::Name(action), Part::Name("stream")]).because(cause.to_string())
}

/// The error for a file that could not be found or opened.
pub(crate) fn open_error(name: Cell, cause: &io::Error) -> Exception {
    match cause.kind() {
        io::ErrorKind::NotFound => existence_error("source_sink", name),
        _ => permission_error("open", "source_sink", name).because(cause.to_string()),
    }
}

/// The column that writing `text` leads to.
pub(crate) fn column_after(column: usize, text: &str) -> usize {
    let (column, last_line) = text
        .rsplit_once('\n')
        .map_or((column, text), |(_, last_line)| (0, last_line));
    last_line.chars().fold(column, |column, character| {
        if character == '\t' {
            (column | 7) + 1
        } else {
            column + 1
        }
    })
}

impl Machine {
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
                .map(|&(_, id)| id),
            (_, Some([number])) => number.as_integer().map(StreamId),
            _ => return Err(domain_error("stream_or_alias", term)),
        };
        id.filter(|id| self.streams.open.contains_key(id))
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
            output.column
        } else {
            0
        }
    }

    pub(crate) fn write_text(&mut self, id: StreamId, text: &str) -> Outcome {
        let Some(Stream {
            direction: Direction::Output(output),
            binary,
            ..
        }) = self.streams.open.get_mut(&id)
        else {
            return Ok(false);
        };
        output.column = column_after(output.column, text);
        let written = match &mut output.sink {
            Sink::Console(console) => self.host.write(*console, text),
            Sink::File(file) if *binary => file.write_all(
                &text
                    .chars()
                    .map(|character| character as u8)
                    .collect::<Vec<_>>(),
            ),
            Sink::File(file) => file.write_all(text.as_bytes()),
            Sink::Memory(memory) if memory.len() + text.len() > self.settings.memory_limit / 2 => {
                return Err(out_of_memory());
            }
            Sink::Memory(memory) => {
                memory.push_str(text);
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

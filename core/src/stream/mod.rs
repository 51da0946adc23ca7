//! The streams that a program has open.

mod access;

use std::collections::BTreeMap;
use std::io::{self, BufWriter, Write};

use crate::exception::{Cause, Exception, Outcome, Part, error, existence_error, permission_error};
use crate::host::{Console, Host};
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
    /// Whether each character goes into a file as one byte, not as UTF-8.
    pub(crate) latin_1: bool,
    pub(crate) file_name: Option<String>,
}

/// How much of a stream has been read or written.
#[derive(Clone, Copy, Default)]
pub(crate) struct Progress {
    pub(crate) bytes: usize,
    pub(crate) characters: usize,
    pub(crate) lines: usize,
    pub(crate) column: usize,
}

impl Progress {
    fn pass(&mut self, text: &str) {
        self.bytes += text.len();
        self.characters += text.chars().count();
        self.lines += text.bytes().filter(|&byte| byte == b'\n').count();
        self.column = column_after(self.column, text);
    }
}

pub(crate) enum Direction {
    Input(Input),
    Output(Output),
}

/// A file is read whole when it is opened, and the console a line at a time.
pub(crate) struct Input {
    pub(crate) text: String,
    pub(crate) position: usize,
    /// Counted only when asked for: up to `counted_to` in the text.
    progress: Progress,
    counted_to: usize,
    from_console: bool,
    pub(crate) layout: Layout,
    pub(crate) past_end: bool,
    /// Whether reading on after the end has been given is an error.
    pub(crate) strict_end: bool,
}

/// How the bytes of a file lie in the text that was made of them.
#[derive(Clone, Copy)]
pub(crate) enum Layout {
    /// They are the same, behind a byte order mark of this length.
    Utf8(usize),
    /// Each has become a character.
    Bytes,
    Other,
}

impl Layout {
    pub(crate) fn of(bytes: &[u8], text: &str) -> Layout {
        match bytes.strip_suffix(text.as_bytes()) {
            Some(mark) => Layout::Utf8(mark.len()),
            None if text.chars().count() == bytes.len() => Layout::Bytes,
            None => Layout::Other,
        }
    }
}

pub(crate) struct Output {
    pub(crate) sink: Sink,
    pub(crate) progress: Progress,
    pub(crate) appends: bool,
}

pub(crate) enum Sink {
    Console(Console),
    File(BufWriter<Box<dyn Write>>),
    Memory(String),
    Null,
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
            progress: Progress::default(),
            counted_to: 0,
            from_console: false,
            layout: Layout::Utf8(0),
            past_end: false,
            strict_end: false,
        }
    }

    pub(crate) fn rest(&self) -> &str {
        &self.text[self.position..]
    }

    fn progress(&mut self) -> Progress {
        self.progress
            .pass(&self.text[self.counted_to..self.position]);
        self.counted_to = self.position;
        self.progress
    }

    /// Fails for the console, and for an offset that is not that of a character.
    pub(crate) fn go_to(&mut self, offset: usize) -> bool {
        let can = !self.from_console && self.text.is_char_boundary(offset);
        if can {
            (self.position, self.past_end) = (offset, false);
            (self.progress, self.counted_to) = Default::default();
        }
        can
    }

    /// The offsets in the file of the position and of the end, unless they cannot be told.
    pub(crate) fn file_offsets(&self) -> Option<[usize; 2]> {
        let ends = [self.position, self.text.len()];
        match self.layout {
            _ if self.from_console => None,
            Layout::Utf8(mark) => Some(ends.map(|end| mark + end)),
            Layout::Bytes => Some(ends.map(|end| self.text[..end].chars().count())),
            Layout::Other => None,
        }
    }

    /// Like [`Input::go_to`], for an offset in the file. Beyond its end is at its end.
    pub(crate) fn seek(&mut self, offset: usize) -> bool {
        let end = self.text.len();
        self.go_to(match self.layout {
            Layout::Utf8(mark) => offset.saturating_sub(mark).min(end),
            Layout::Bytes => self
                .text
                .char_indices()
                .nth(offset)
                .map_or(end, |(at, _)| at),
            Layout::Other => return false,
        })
    }

    /// Gets more text if there is any.
    pub(crate) fn refill(&mut self, host: &mut dyn Host) -> Outcome {
        if !self.from_console {
            return Ok(false);
        }
        let line = host.flush().and_then(|()| host.read_line());
        // The host cuts a read short when the run has to stop, which no program may catch.
        let line = line.map_err(|cause| match host.interruption() {
            Some(interruption) => Cause::Interrupted(interruption).into(),
            None => io_error("read", &cause),
        })?;
        self.progress();
        self.counted_to = 0;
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
    pub(crate) fn bytes(&self) -> usize {
        let held = match &self.direction {
            Direction::Input(input) => input.text.len(),
            Direction::Output(output) => match &output.sink {
                Sink::Memory(text) => text.len(),
                Sink::File(file) => file.capacity(),
                Sink::Console(_) | Sink::Null => 0,
            },
        };
        2 * size_of::<Stream>() + held
    }

    pub(crate) fn progress(&mut self) -> Progress {
        match &mut self.direction {
            Direction::Input(input) => input.progress(),
            Direction::Output(output) => output.progress,
        }
    }

    pub(crate) fn reading(input: Input) -> Stream {
        Stream {
            direction: Direction::Input(input),
            binary: false,
            latin_1: false,
            file_name: None,
        }
    }

    pub(crate) fn writing(sink: Sink) -> Stream {
        Stream {
            direction: Direction::Output(Output {
                sink,
                progress: Progress::default(),
                appends: true,
            }),
            binary: false,
            latin_1: false,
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
        self.open.values().map(Stream::bytes).sum()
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

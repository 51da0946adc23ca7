//! The streams that a program has open.

mod access;
mod errors;
mod input;
mod memory_file;
mod open;
mod output;

use std::cell::Cell;
use std::rc::Rc;

use resolvent_grammar::Encoding;

pub(crate) use errors::{file_error, open_error};
pub(crate) use input::{Input, Reading};
pub(crate) use memory_file::{MemoryFile, OpenMemoryFile};
pub(crate) use output::{Output, Sink};

use open::OpenStreams;
use rustc_hash::FxHashMap;

use crate::host::Console;
use crate::term::{Atom, AtomMarks, Atoms, count_characters};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct StreamId(i64);

impl StreamId {
    pub(crate) const USER_INPUT: StreamId = StreamId(0);
    pub(crate) const USER_OUTPUT: StreamId = StreamId(1);
    pub(crate) const USER_ERROR: StreamId = StreamId(2);

    /// The file descriptor of a standard stream.
    pub(crate) fn descriptor(self) -> Option<i64> {
        (self <= Self::USER_ERROR).then_some(self.0)
    }
}

pub(crate) struct Stream {
    pub(crate) direction: Direction,
    pub(crate) settings: StreamSettings,
    pub(crate) progress: Progress,
    pub(crate) file_name: Option<String>,
    /// Whether a byte order mark was found or written.
    pub(crate) has_bom: bool,
    pub(crate) can_seek: bool,
    /// The process at the other end of a pipe, if closing its last pipe is to wait for it.
    pub(crate) process: Option<Rc<OwnedProcess>>,
    /// The count of bytes at which a time limit last cut short a wait for the pipe.
    pub(crate) abandoned_at: Option<usize>,
    /// The number of the memory file that is open, and whether closing frees it.
    pub(crate) memory_file: Option<(i64, bool)>,
}

/// A process that the engine waits for, because the program has not asked for its number.
pub(crate) struct OwnedProcess {
    pub(crate) id: u32,
    /// The name for the error that is raised if the process fails. Without one, it may fail.
    pub(crate) name: Option<String>,
    /// Whether the engine has ended the process, so that there is nothing left to wait for.
    pub(crate) is_ended: Cell<bool>,
}

pub(crate) enum Direction {
    Input(Input),
    Output(Output),
}

/// What `set_stream/2` can change.
#[derive(Clone, Copy)]
pub(crate) struct StreamSettings {
    pub(crate) binary: bool,
    pub(crate) encoding: Encoding,
    pub(crate) newline: Newline,
    pub(crate) buffering: Buffering,
    pub(crate) buffer_size: usize,
    pub(crate) eof_action: EofAction,
    pub(crate) unrepresentable: Unrepresentable,
    pub(crate) ignores_write_errors: bool,
    pub(crate) records_position: bool,
    pub(crate) is_terminal: bool,
}

/// Declares an enum whose values Prolog names by atoms, with the table of those names.
macro_rules! named {
    ($(#[$about:meta])* $name:ident { $($value:ident = $word:literal),* }) => {
        $(#[$about])*
        #[derive(Clone, Copy, PartialEq)]
        pub(crate) enum $name { $($value),* }

        impl $name {
            pub(crate) const NAMES: &[(&str, $name)] = &[$(($word, $name::$value)),*];

            pub(crate) fn name(self) -> &'static str {
                Self::NAMES[self as usize].0
            }
        }
    };
}

named! {
    /// `Detect` becomes `Dos` at the first carriage return that is read.
    Newline { Posix = "posix", Dos = "dos", Detect = "detect" }
}
named! {
    Buffering { Full = "full", Line = "line", None = "false" }
}
named! {
    /// What reading does after it has reported the end of the stream.
    EofAction { Error = "error", EofCode = "eof_code", Reset = "reset" }
}
named! {
    /// What is written for a character that the encoding lacks.
    Unrepresentable { Error = "error", Prolog = "prolog", Unicode = "unicode", Xml = "xml" }
}

impl StreamSettings {
    /// The settings with which a file, a pipe or the console starts. On Windows their lines end in CR LF.
    pub(crate) fn external(is_input: bool) -> Self {
        let mut settings = Self::default();
        if is_input && cfg!(windows) {
            settings.newline = Newline::Detect;
        }
        settings
    }
}

impl Default for StreamSettings {
    fn default() -> Self {
        StreamSettings {
            binary: false,
            encoding: Encoding::Utf8,
            newline: Newline::Posix,
            buffering: Buffering::Full,
            buffer_size: 16 << 10,
            eof_action: EofAction::EofCode,
            unrepresentable: Unrepresentable::Error,
            ignores_write_errors: false,
            records_position: true,
            is_terminal: false,
        }
    }
}

/// How much of a stream has been read or written.
#[derive(Clone, Copy, Default)]
pub(crate) struct Progress {
    /// The offset in the file.
    pub(crate) bytes: usize,
    pub(crate) characters: usize,
    pub(crate) lines: usize,
    pub(crate) column: usize,
}

impl Progress {
    /// Advances the counts of characters, lines and columns over a text, but not the count of
    /// bytes.
    #[inline]
    pub(crate) fn pass(&mut self, text: &str) {
        let line = text.strip_suffix('\n').unwrap_or(text);
        if line.bytes().fold(true, |is_plain, byte| {
            is_plain & (b' '..0x80).contains(&byte)
        }) {
            self.characters += text.len();
            self.column += line.len();
            if line.len() < text.len() {
                (self.lines, self.column) = (self.lines + 1, 0);
            }
            return;
        }
        self.pass_any(text);
    }

    fn pass_any(&mut self, text: &str) {
        self.characters += count_characters(text);
        self.lines += memchr::memchr_iter(b'\n', text.as_bytes()).count();
        self.column = column_after(self.column, text);
    }

    #[inline]
    fn pass_one(&mut self, character: char, bytes: usize) {
        self.bytes += bytes;
        self.characters += 1;
        match character {
            '\n' => (self.lines, self.column) = (self.lines + 1, 0),
            '\t' => self.column = (self.column | 7) + 1,
            _ => self.column += 1,
        }
    }
}

pub(crate) struct Streams {
    pub(crate) open: OpenStreams,
    pub(crate) aliases: Vec<(Atom, StreamId)>,
    pub(crate) input: StreamId,
    pub(crate) output: StreamId,
    /// The flag `encoding`, which applies to a file for which no encoding is named.
    pub(crate) default_encoding: Encoding,
    pub(crate) memory_files: FxHashMap<i64, MemoryFile>,
    /// The number for the next stream or memory file.
    next: i64,
}

/// The streams as a checkpoint found them.
pub(crate) struct SavedStreams {
    settings: Vec<(StreamId, StreamSettings)>,
    default_encoding: Encoding,
    memory_files: Vec<(i64, MemoryFile)>,
    next: StreamId,
}

impl Stream {
    pub(crate) fn new(direction: Direction) -> Stream {
        Stream {
            direction,
            settings: StreamSettings::default(),
            progress: Progress::default(),
            file_name: None,
            has_bom: false,
            can_seek: false,
            process: None,
            abandoned_at: None,
            memory_file: None,
        }
    }

    pub(crate) fn writing(sink: Sink) -> Stream {
        Stream::new(Direction::Output(Output::new(sink)))
    }

    /// An input stream that reads a text. As in SWI-Prolog, a text that fits in Latin-1 has one
    /// byte for each character.
    pub(crate) fn of_text(text: String) -> Stream {
        let narrow: Result<Vec<u8>, _> = text.chars().map(u8::try_from).collect();
        let (bytes, encoding) = match narrow {
            Ok(bytes) => (bytes, Encoding::Latin1),
            Err(_) => (text.into_bytes(), Encoding::Utf8),
        };
        Stream::of_bytes(bytes, encoding)
    }

    /// An input stream that reads these bytes.
    pub(crate) fn of_bytes(bytes: Vec<u8>, encoding: Encoding) -> Stream {
        let mut stream = Stream::new(Direction::Input(Input::of_bytes(bytes)));
        (stream.settings.encoding, stream.can_seek) = (encoding, true);
        stream
    }

    pub(crate) fn bytes(&self) -> usize {
        let held = match &self.direction {
            Direction::Input(input) => input.bytes(),
            Direction::Output(output) => output.bytes(),
        };
        2 * size_of::<Stream>() + held
    }

    pub(crate) fn change_settings(&mut self, settings: StreamSettings) {
        self.settings = settings;
        if let Direction::Input(input) = &mut self.direction {
            input.forget_decoded();
        }
    }
}

impl Streams {
    pub(crate) fn new(atoms: &mut Atoms) -> Self {
        let mut streams = Streams {
            open: OpenStreams::default(),
            aliases: Vec::new(),
            input: StreamId::USER_INPUT,
            output: StreamId::USER_OUTPUT,
            default_encoding: Encoding::Utf8,
            memory_files: FxHashMap::default(),
            next: 0,
        };
        let standard = [
            (
                "user_input",
                Stream::new(Direction::Input(Input::of_console())),
            ),
            (
                "user_output",
                Stream::writing(Sink::Console(Console::Output)),
            ),
            ("user_error", Stream::writing(Sink::Console(Console::Error))),
        ];
        for (alias, mut stream) in standard {
            stream.settings = StreamSettings::external(alias == "user_input");
            stream.settings.eof_action = EofAction::Reset;
            stream.settings.unrepresentable = Unrepresentable::Unicode;
            if alias == "user_error" {
                stream.settings.buffering = Buffering::Line;
            }
            let id = streams.add(stream);
            streams.aliases.push((atoms.intern(alias), id));
        }
        streams
    }

    pub(crate) fn add(&mut self, stream: Stream) -> StreamId {
        let id = StreamId(self.next);
        self.next += 1;
        self.open.push(id, stream);
        id
    }

    pub(crate) fn add_memory_file(&mut self, file: MemoryFile) -> i64 {
        self.memory_files.insert(self.next, file);
        self.next += 1;
        self.next - 1
    }

    /// Removes a stream and its aliases, unless it is a standard stream, which stays open.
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
        let stream = self.open.remove(&id)?;
        if let Some((number, true)) = stream.memory_file {
            self.memory_files.remove(&number);
        }
        Some(stream)
    }

    pub(crate) fn save(&self) -> SavedStreams {
        let settings = self.open.iter().map(|(&id, it)| (id, it.settings));
        SavedStreams {
            settings: settings.collect(),
            default_encoding: self.default_encoding,
            memory_files: (self
                .memory_files
                .iter()
                .map(|(&id, it)| (id, it.snapshot())))
            .collect(),
            next: StreamId(self.next),
        }
    }

    /// Closes the streams that were opened after the checkpoint, and gives the others their
    /// settings back. A memory file gets its contents back, unless it is still open.
    pub(crate) fn restore(&mut self, saved: &SavedStreams) {
        let newer: Vec<StreamId> =
            (self.open.keys().copied().filter(|&id| id >= saved.next)).collect();
        newer.into_iter().for_each(|id| drop(self.remove(id)));
        for (id, settings) in &saved.settings {
            if let Some(stream) = self.open.get_mut(id) {
                stream.change_settings(*settings);
            }
        }
        self.default_encoding = saved.default_encoding;
        self.memory_files.retain(|_, file| file.is_open());
        for (number, file) in &saved.memory_files {
            let entry = self.memory_files.entry(*number);
            entry.or_insert_with(|| file.snapshot());
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        let files = self.memory_files.values().map(MemoryFile::size);
        self.open.values().map(Stream::bytes).chain(files).sum()
    }

    pub(crate) fn mark_atoms(&self, marks: &mut AtomMarks) {
        self.aliases
            .iter()
            .for_each(|&(alias, _)| marks.atom(alias));
    }
}

/// The column that writing `text` leads to.
pub(crate) fn column_after(column: usize, text: &str) -> usize {
    let (column, last_line) = match memchr::memrchr(b'\n', text.as_bytes()) {
        Some(line_end) => (0, &text[line_end + 1..]),
        None => (column, text),
    };
    if memchr::memchr(b'\t', last_line.as_bytes()).is_none() {
        return column + count_characters(last_line);
    }
    last_line.chars().fold(column, |column, character| {
        if character == '\t' {
            (column | 7) + 1
        } else {
            column + 1
        }
    })
}

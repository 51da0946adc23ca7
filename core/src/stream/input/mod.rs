//! Reading a stream.
//!
//! Bytes are fetched as they are needed, and each character is decoded when it is taken, so the
//! encoding can change at any point.

mod lookahead;
mod seeking;

use std::io::{self, ErrorKind};
use std::time::Duration;

use resolvent_grammar::{Encoding, Sequence};

use self::lookahead::Lookahead;
use super::errors::is_waiting;
use super::{EofAction, Newline, Progress, StreamSettings};
use crate::exception::{Cause, Exception, too_large};
use crate::host::{File, Host};

/// The most decoding warnings for one stream. A file in the wrong encoding would otherwise give one
/// for every other word.
const MAX_WARNINGS: usize = 10;

pub(crate) struct Input {
    source: Source,
    buffer: Vec<u8>,
    /// The bytes from here on are pending.
    start: usize,
    lookahead: Lookahead,
    pub(crate) past_end: bool,
    /// Whether a seek has left only the byte count of the stream's progress valid, so that lines
    /// must be counted again.
    is_uncounted: bool,
    /// Places whose counts are known, in order, so that counting again need not begin at the start.
    milestones: Vec<Progress>,
    /// The most bytes to fetch next. It is low after a seek, as another seek often follows soon.
    next_fetch: usize,
    /// The length of the byte order mark.
    bom_length: usize,
    warnings: usize,
}

enum Source {
    Console,
    File(Box<dyn File>),
    /// The buffer holds the whole stream.
    Memory,
}

/// Why reading stopped.
pub(crate) enum Failure {
    Io(io::Error),
    Other(Exception),
}

impl From<io::Error> for Failure {
    fn from(cause: io::Error) -> Self {
        Failure::Io(cause)
    }
}

pub(crate) type Fetched<T> = Result<T, Failure>;

impl Input {
    pub(super) fn of_console() -> Input {
        Input::new(Source::Console, Vec::new())
    }

    pub(super) fn of_bytes(bytes: Vec<u8>) -> Input {
        Input::new(Source::Memory, bytes)
    }

    pub(crate) fn of_file(file: Box<dyn File>) -> Input {
        Input::new(Source::File(file), Vec::new())
    }

    pub(crate) fn is_console(&self) -> bool {
        matches!(self.source, Source::Console)
    }

    /// The file, unless bytes have been fetched from it that the program has not taken.
    pub(crate) fn unread_file(&self) -> Option<&dyn File> {
        match &self.source {
            Source::File(file) if self.pending().is_empty() => Some(&**file),
            _ => None,
        }
    }

    fn new(source: Source, buffer: Vec<u8>) -> Input {
        Input {
            source,
            buffer,
            start: 0,
            lookahead: Lookahead::default(),
            past_end: false,
            is_uncounted: false,
            milestones: Vec::new(),
            next_fetch: usize::MAX,
            bom_length: 0,
            warnings: 0,
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.buffer.capacity() + self.lookahead.text.capacity() + size_of_val(&self.milestones[..])
    }

    pub(crate) fn discard_pending(&mut self) {
        (self.start, self.past_end) = (self.buffer.len(), false);
        self.forget_lookahead();
    }

    /// Forgets all that depends on how the bytes are decoded.
    pub(super) fn forget_decoded(&mut self) {
        self.forget_lookahead();
        self.milestones.clear();
    }

    fn forget_lookahead(&mut self) {
        self.lookahead.text.clear();
        self.lookahead.start = 0;
    }

    /// The pending bytes, if each plain one among them is a character that needs nothing else done.
    #[inline]
    fn undecoded(&self, settings: &StreamSettings) -> &[u8] {
        let is_simple = settings.encoding.is_utf8() || settings.encoding.max_char() <= '\u{ff}';
        let is_direct = !self.past_end && !self.is_console() && self.lookahead.text.is_empty();
        if is_simple && is_direct {
            self.pending()
        } else {
            &[]
        }
    }

    #[inline]
    pub(super) fn plain_character(&self, settings: &StreamSettings) -> Option<char> {
        let byte = *self.undecoded(settings).first()?;
        is_plain(byte).then_some(byte.into())
    }

    #[inline]
    pub(super) fn skip_byte(&mut self) {
        self.start += 1;
    }

    #[inline]
    fn pending(&self) -> &[u8] {
        &self.buffer[self.start..]
    }
}

/// Whether a byte stands for itself, whatever the newline mode.
#[inline]
fn is_plain(byte: u8) -> bool {
    byte.is_ascii() && byte != b'\r'
}

/// An input stream while a built-in reads it.
pub(crate) struct Reading<'m> {
    pub(crate) input: &'m mut Input,
    pub(super) settings: &'m mut StreamSettings,
    pub(super) progress: &'m mut Progress,
    pub(super) host: &'m mut dyn Host,
    /// The monotonic time at which a time limit ends, and with it the wait for a pipe.
    pub(super) deadline: Option<Duration>,
    /// The most bytes that may be held at once.
    pub(super) limit: usize,
    /// Warnings about bytes that encode no character. Each is to be shown after the stream's name.
    pub(super) warnings: Vec<String>,
}

impl Reading<'_> {
    #[inline]
    pub(crate) fn peek(&mut self) -> Fetched<Option<char>> {
        Ok(self.first()?.map(|sequence| sequence.character))
    }

    #[inline]
    pub(crate) fn next(&mut self) -> Fetched<Option<char>> {
        let first = self.first()?;
        self.input.past_end = first.is_none();
        Ok(first.map(|sequence| self.take(sequence)))
    }

    /// Peeks at a byte, which it gives as the character with that code.
    pub(crate) fn peek_byte(&mut self) -> Fetched<Option<char>> {
        if self.input.pending().is_empty() {
            self.fetch()?;
        }
        Ok(self.input.pending().first().map(|&byte| byte.into()))
    }

    pub(crate) fn next_byte(&mut self) -> Fetched<Option<char>> {
        let byte = self.peek_byte()?;
        self.input.past_end = byte.is_none();
        self.input.forget_lookahead();
        if let Some(byte) = byte {
            self.input.start += 1;
            self.progress.pass_one(byte, 1);
        }
        Ok(byte)
    }

    /// Adds to a text that is being read, unless that has grown too large.
    #[inline]
    pub(crate) fn collect(&self, text: &mut String, character: char) -> Fetched<()> {
        self.check_size(text.len())?;
        text.push(character);
        Ok(())
    }

    /// Takes at once the plain ASCII that has been fetched, up to `most` characters or one of `stops`. It
    /// adds them to `text`, and gives their number.
    pub(crate) fn collect_run(
        &mut self,
        text: &mut String,
        most: usize,
        stops: &str,
    ) -> Fetched<usize> {
        self.check_size(text.len())?;
        let bytes = self.input.undecoded(self.settings);
        let bytes = &bytes[..most.min(bytes.len())];
        let length = match *stops.as_bytes() {
            [] => bytes.iter().position(|&byte| !is_plain(byte)),
            [stop] => bytes
                .iter()
                .position(|&byte| !is_plain(byte) || byte == stop),
            ref stops => bytes
                .iter()
                .position(|byte| !is_plain(*byte) || stops.contains(byte)),
        };
        let run = str::from_utf8(&bytes[..length.unwrap_or(bytes.len())]).unwrap_or_default();
        text.push_str(run);
        self.progress.pass(run);
        let length = run.len();
        self.progress.bytes += length;
        self.input.start += length;
        Ok(length)
    }

    /// Whether more can be read without blocking.
    pub(crate) fn is_ready(&self) -> bool {
        !self.input.pending().is_empty()
    }

    /// Whether there is input or its end, after a brief wait. For the console that cannot be told.
    pub(crate) fn poll(&mut self) -> Fetched<Option<bool>> {
        if self.input.is_console() {
            return Ok(self.is_ready().then_some(true));
        }
        self.deadline = Some(Duration::ZERO);
        match self.peek_byte() {
            Err(Failure::Io(cause)) if is_waiting(&cause) => Ok(Some(false)),
            peeked => peeked.map(|_| Some(true)),
        }
    }

    /// Skips a byte order mark, if there is one here, and takes on its encoding.
    pub(crate) fn take_bom(&mut self) -> Fetched<bool> {
        let is_unclear = |bytes: &[u8]| matches!(bytes, [] | [0xEF | 0xFE | 0xFF] | [0xEF, 0xBB]);
        while is_unclear(self.input.pending()) && self.fetch()? {}
        let Some((encoding, length)) = Encoding::of_mark(self.input.pending()) else {
            return Ok(false);
        };
        self.input.forget_decoded();
        if self.progress.bytes == 0 {
            self.input.bom_length = length;
        }
        self.input.start += length;
        self.progress.bytes += length;
        self.settings.encoding = encoding;
        Ok(true)
    }

    /// Decodes the next character without taking it, after dropping any carriage return that the
    /// newline mode skips.
    #[inline]
    fn first(&mut self) -> Fetched<Option<Sequence>> {
        let mut more_may_follow = true;
        loop {
            let encoding = self.settings.encoding;
            match encoding.decode_first(self.input.pending(), more_may_follow) {
                Some(sequence) if self.settings.skips(sequence.character) => {
                    self.settings.newline = Newline::Dos;
                    self.input.start += sequence.length;
                    self.progress.bytes += sequence.length;
                }
                None if more_may_follow => more_may_follow = self.fetch()?,
                found => return Ok(found),
            }
        }
    }

    #[inline]
    fn take(&mut self, sequence: Sequence) -> char {
        if !sequence.is_valid {
            self.warn_of_invalid_bytes(sequence);
        }
        self.pass(sequence);
        sequence.character
    }

    #[inline]
    fn pass(&mut self, sequence: Sequence) {
        self.input.start += sequence.length;
        self.progress.pass_one(sequence.character, sequence.length);
        let lookahead = &mut self.input.lookahead;
        if lookahead.start < lookahead.text.len() {
            let next = lookahead.start + sequence.character.len_utf8();
            lookahead.start = lookahead.text.ceil_char_boundary(next);
        }
    }

    #[cold]
    fn warn_of_invalid_bytes(&mut self, sequence: Sequence) {
        self.input.warnings += 1;
        let ending = match self.input.warnings {
            ..MAX_WARNINGS => "",
            MAX_WARNINGS => "; no more of these are reported",
            _ => return,
        };
        let place = match self.input.is_uncounted {
            true => format!(", at offset {}", self.progress.bytes),
            false => format!(":{}:{}", self.progress.lines + 1, self.progress.column + 1),
        };
        let bytes = &self.input.pending()[..sequence.length];
        self.warnings.push(format!(
            "{place}: {}, and U+{:04X} is read instead{ending}",
            self.settings.encoding.complaint(bytes),
            u32::from(sequence.character)
        ));
    }

    fn check_size(&self, bytes: usize) -> Fetched<()> {
        match bytes > self.limit {
            true => Err(Failure::Other(too_large("the text that is being read"))),
            false => Ok(()),
        }
    }

    /// Fetches more bytes. Gives false at the end of the stream.
    #[cold]
    fn fetch(&mut self) -> Fetched<bool> {
        let is_over = self.input.past_end && self.settings.eof_action != EofAction::Reset;
        if is_over || matches!(self.input.source, Source::Memory) {
            return Ok(false);
        }
        self.check_size(self.input.pending().len())?;
        let Input {
            source,
            buffer,
            start,
            next_fetch,
            ..
        } = &mut *self.input;
        buffer.drain(..std::mem::take(start));
        let held = buffer.len();
        if let Source::File(file) = source {
            // Doubling keeps a long term linear, though it is read again from its start each time.
            let chunk = self.settings.chunk_size().min(*next_fetch);
            buffer.resize(held + held.max(chunk), 0);
            *next_fetch = next_fetch.saturating_mul(4);
            let read = read_once(&mut **file, &mut buffer[held..], self.host, self.deadline);
            buffer.truncate(held + read.as_ref().map_or(0, |&count| count));
            read?;
        } else {
            let line = self.host.flush().and_then(|()| self.host.read_line());
            // The host cuts a read short when the run has to stop, which no program may catch.
            let line = line.map_err(|cause| match self.host.interruption() {
                Some(interruption) => Failure::Other(Cause::Interrupted(interruption).into()),
                None => Failure::Io(cause),
            })?;
            buffer.extend(line.unwrap_or_default());
        }
        Ok(buffer.len() > held)
    }
}

fn read_once(
    file: &mut dyn File,
    bytes: &mut [u8],
    host: &mut dyn Host,
    deadline: Option<Duration>,
) -> Fetched<usize> {
    loop {
        // A file such as /dev/zero has no end, and a pipe may stay silent.
        if let Some(interruption) = host.interruption() {
            return Err(Failure::Other(Cause::Interrupted(interruption).into()));
        }
        let is_in_time = || deadline.is_none_or(|it| host.clock().monotonic_time() <= it);
        match file.read(bytes) {
            Err(cause) if cause.kind() == ErrorKind::Interrupted => {}
            Err(cause) if is_waiting(&cause) && is_in_time() => {}
            read => return Ok(read?),
        }
    }
}

impl StreamSettings {
    #[inline]
    fn skips(&self, character: char) -> bool {
        character == '\r' && self.newline != Newline::Posix && !self.binary
    }

    fn chunk_size(&self) -> usize {
        match self.buffering {
            super::Buffering::None => 1,
            _ => self.buffer_size,
        }
    }
}

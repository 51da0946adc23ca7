//! The program's end of a pipe to a child process.
//!
//! A thread does each read or write, so that the engine can stop waiting for it on every system.

use std::io::{self, ErrorKind, PipeReader, PipeWriter, Read, Seek, SeekFrom, Write};
use std::process::Stdio;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;

use resolvent_core::NotReady;

use super::commands::POLL_INTERVAL;

pub(super) enum End {
    Reading(PipeReader),
    Writing(PipeWriter),
}

/// The buffer that the thread was given, and how many of its bytes it has read or written.
type Transferred = (Vec<u8>, io::Result<usize>);

pub(super) struct Pipe {
    end: Arc<End>,
    buffers: Sender<Vec<u8>>,
    results: Receiver<Transferred>,
    /// Whether the thread has a buffer whose result has not been taken.
    is_busy: bool,
    /// The bytes that have been read, but did not fit in the caller's buffer.
    unread: Vec<u8>,
}

impl Pipe {
    pub(super) fn new(end: End) -> io::Result<Self> {
        let end = Arc::new(end);
        let (buffers, jobs) = mpsc::channel::<Vec<u8>>();
        let (done, results) = mpsc::channel();
        let shared = Arc::clone(&end);
        thread::Builder::new().spawn(move || {
            for mut buffer in jobs {
                let count = match &*shared {
                    End::Reading(reader) => (&*reader).read(&mut buffer),
                    End::Writing(writer) => (&*writer).write_all(&buffer).map(|()| buffer.len()),
                };
                let _ = done.send((buffer, count));
            }
        })?;
        Ok(Pipe {
            end,
            buffers,
            results,
            is_busy: false,
            unread: Vec::new(),
        })
    }

    /// The same end, for another process to use.
    pub(super) fn share(&self) -> io::Result<Stdio> {
        Ok(match &*self.end {
            End::Reading(reader) => reader.try_clone()?.into(),
            End::Writing(writer) => writer.try_clone()?.into(),
        })
    }

    /// Hands the thread a copy of `bytes`, unless it is still busy with those of a call that gave up.
    fn transfer(&mut self, bytes: &[u8]) -> io::Result<Vec<u8>> {
        if !std::mem::replace(&mut self.is_busy, true) {
            let _ = self.buffers.send(bytes.to_vec());
        }
        let (mut buffer, count) = match self.results.recv_timeout(POLL_INTERVAL) {
            Ok(transferred) => transferred,
            Err(RecvTimeoutError::Timeout) => return Err(io::Error::other(NotReady)),
            Err(RecvTimeoutError::Disconnected) => return Err(ErrorKind::BrokenPipe.into()),
        };
        self.is_busy = false;
        buffer.truncate(count?);
        Ok(buffer)
    }
}

impl Read for Pipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.unread.is_empty() {
            self.unread = self.transfer(buffer)?;
        }
        let count = self.unread.as_slice().read(buffer)?;
        self.unread.drain(..count);
        Ok(count)
    }
}

impl Write for Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Ok(self.transfer(bytes)?.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Seek for Pipe {
    fn seek(&mut self, _: SeekFrom) -> io::Result<u64> {
        Err(ErrorKind::NotSeekable.into())
    }
}

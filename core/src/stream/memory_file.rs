//! Files that exist only in memory. A stream opens one as it would a file of the host.

use std::cell::RefCell;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::rc::Rc;

use resolvent_grammar::Encoding;

/// What a file costs beside its contents: its shared allocation and its entry in the table.
const OVERHEAD_BYTES: usize = 128;

#[derive(Clone)]
pub(crate) struct MemoryFile {
    /// The contents, which an open stream shares.
    pub(crate) bytes: Rc<RefCell<Vec<u8>>>,
    pub(crate) encoding: Encoding,
    pub(crate) is_read_only: bool,
}

impl MemoryFile {
    pub(crate) fn new(bytes: Vec<u8>, encoding: Encoding, is_read_only: bool) -> Self {
        MemoryFile {
            bytes: Rc::new(RefCell::new(bytes)),
            encoding,
            is_read_only,
        }
    }

    pub(crate) fn is_open(&self) -> bool {
        Rc::strong_count(&self.bytes) > 1
    }

    /// A copy that shares nothing with this file.
    pub(super) fn snapshot(&self) -> Self {
        Self::new(
            self.bytes.borrow().clone(),
            self.encoding,
            self.is_read_only,
        )
    }

    pub(crate) fn size(&self) -> usize {
        OVERHEAD_BYTES + self.bytes.borrow().capacity()
    }
}

pub(crate) struct OpenMemoryFile {
    pub(crate) bytes: Rc<RefCell<Vec<u8>>>,
    pub(crate) position: usize,
    /// Whether writing moves the later bytes on, and does not replace them.
    pub(crate) inserts: bool,
}

impl Read for OpenMemoryFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = (&self.bytes.borrow()[self.position..]).read(buffer)?;
        self.position += count;
        Ok(count)
    }
}

impl Write for OpenMemoryFile {
    fn write(&mut self, new: &[u8]) -> io::Result<usize> {
        let mut bytes = self.bytes.borrow_mut();
        let replaced = if self.inserts { 0 } else { new.len() };
        let end = bytes.len().min(self.position + replaced);
        bytes.splice(self.position..end, new.iter().copied());
        self.position += new.len();
        Ok(new.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Seek for OpenMemoryFile {
    fn seek(&mut self, place: SeekFrom) -> io::Result<u64> {
        let length = self.bytes.borrow().len() as u64;
        let target = match place {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::Current(offset) => (self.position as u64).checked_add_signed(offset),
            SeekFrom::End(offset) => length.checked_add_signed(offset),
        };
        let target = target.filter(|&it| it <= length);
        self.position = target.ok_or(ErrorKind::InvalidInput)? as usize;
        Ok(self.position as u64)
    }
}

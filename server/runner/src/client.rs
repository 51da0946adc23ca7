//! What a running program needs from whoever asked for the run.

use std::io;
use std::path::Path;

use resolvent_core::Interruption;

/// Gives a program its input, decides when it must stop, and learns which files it uses.
pub trait Client {
    /// The next line of input with its line end, or `None` at the end of the input.
    fn read_line(&mut self) -> io::Result<Option<String>>;

    /// The next line as bytes. A client whose input need not be text overrides this.
    fn read_bytes(&mut self) -> io::Result<Option<Vec<u8>>> {
        Ok(self.read_line()?.map(String::into_bytes))
    }

    /// The key with which the user answers the tracer, or `None` to go on as usual.
    fn read_key(&mut self) -> io::Result<Option<char>> {
        Ok(self
            .read_line()?
            .and_then(|line| line.trim().chars().next()))
    }

    /// Whether the client wants to hear of files. Finding their normalized paths takes longer than
    /// opening them.
    fn follows_files(&self) -> bool {
        false
    }

    /// The program has opened the file or unsaved buffer at this normalized path, so the outcome of
    /// the run depends on it.
    fn file_read(&mut self, _path: &Path, _is_buffer: bool) {}

    /// The program has looked for this file or folder.
    fn file_sought(&mut self, _path: &Path, _is_found: bool) {}

    /// Polled often while the program runs. `Some` ends the run.
    fn interruption(&mut self) -> Option<Interruption> {
        None
    }
}

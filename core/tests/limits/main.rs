//! What no program may do to the engine.

mod memory;
mod terms;

use std::io;
use std::path::{Path, PathBuf};

use resolvent_core::{Console, Engine, File, Host, Message, OpenOptions, Settings};

/// Has the file `terms.pl`. Every other holds one long comment.
struct Files;

impl Host for Files {
    fn write(&mut self, _: Console, _: &[u8]) -> io::Result<()> {
        Ok(())
    }

    fn report(&mut self, message: Message) {
        panic!("{message:?}");
    }

    fn identify_file(&mut self, path: &Path) -> io::Result<PathBuf> {
        Ok(path.to_owned())
    }

    fn open_file(&mut self, path: &Path, _: OpenOptions) -> io::Result<Box<dyn File>> {
        Ok(Box::new(io::Cursor::new(match path.to_str() {
            Some("terms.pl") => include_bytes!("terms.pl").to_vec(),
            _ => vec![b'%'; 50_000],
        })))
    }
}

fn engine(adjust: impl FnOnce(&mut Settings)) -> Engine {
    let mut settings = Settings::default();
    adjust(&mut settings);
    Engine::new(Box::new(Files), settings)
}

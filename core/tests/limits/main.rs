//! What no program may do to the engine.

mod memory;
mod terms;

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use resolvent_core::{Console, Engine, Host, Message, Settings};

/// Has the file `terms.pl`. Every other holds one long comment.
struct Files;

impl Host for Files {
    fn write(&mut self, _: Console, _: &str) -> io::Result<()> {
        Ok(())
    }

    fn report(&mut self, message: Message) {
        panic!("{message:?}");
    }

    fn identify_file(&mut self, path: &Path) -> io::Result<PathBuf> {
        Ok(path.to_owned())
    }

    fn open_input(&mut self, path: &Path) -> io::Result<Box<dyn Read>> {
        Ok(match path.to_str() {
            Some("terms.pl") => Box::new(include_str!("terms.pl").as_bytes()),
            _ => Box::new(io::repeat(b'%').take(50_000)),
        })
    }
}

fn engine(adjust: impl FnOnce(&mut Settings)) -> Engine {
    let mut settings = Settings::default();
    adjust(&mut settings);
    Engine::new(Box::new(Files), settings)
}

//! The programs under `tests/programs` once more, while garbage is collected at every chance.
//!
//! They run on the engine alone, so that the feature costs one more build of this crate and no other.

#![expect(clippy::disallowed_methods, reason = "this is the host")]

use std::cell::RefCell;
use std::fs::{self, Metadata};
use std::io::{self, Cursor, ErrorKind};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use resolvent_core::{Console, Engine, File, Host, Message, OpenOptions, Settings};

/// These build terms of a million cells, or take millions of steps.
const TOO_SLOW: &[&str] = &[
    "limits/deep-arithmetic",
    "limits/deep-recursion",
    "limits/deep-right-term",
    "limits/deep-term-assert",
    "limits/deep-write-read",
    "limits/findall-large",
    "limits/garbage-loop",
    "limits/runaway-left-recursion",
    "limits/temporary-atoms",
];

/// The host below only reads files, and has no environment.
const REACH_OUTSIDE: &[&str] = &[
    "builtins/stream-options",
    "builtins/time-zones",
    "library/folders",
    "library/option-lists",
    "loading/reloading",
];

struct Disk {
    folder: PathBuf,
    output: Rc<RefCell<String>>,
}

impl Host for Disk {
    fn write(&mut self, console: Console, bytes: &[u8]) -> io::Result<()> {
        if console == Console::Output {
            self.output
                .borrow_mut()
                .push_str(&String::from_utf8_lossy(bytes));
        }
        Ok(())
    }

    fn report(&mut self, _: Message) {}

    fn identify_file(&mut self, path: &Path) -> io::Result<PathBuf> {
        if self.metadata(path)?.is_dir() {
            return Err(ErrorKind::IsADirectory.into());
        }
        self.folder.join(path).canonicalize()
    }

    fn open_file(&mut self, path: &Path, _: OpenOptions) -> io::Result<Box<dyn File>> {
        Ok(Box::new(Cursor::new(fs::read(self.folder.join(path))?)))
    }

    fn metadata(&mut self, path: &Path) -> io::Result<Metadata> {
        self.folder.join(path).metadata()
    }

    fn working_folder(&mut self) -> io::Result<PathBuf> {
        self.folder.canonicalize()
    }
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap();
    entries.map(|entry| entry.unwrap().path()).collect()
}

fn prints_what_is_recorded(record: &Path) -> bool {
    let output = Rc::new(RefCell::new(String::new()));
    let host = Disk {
        folder: record.parent().unwrap().to_owned(),
        output: Rc::clone(&output),
    };
    let mut engine = Engine::new(Box::new(host), Settings::default());
    let program = record.with_extension("pl");
    engine
        .consult(Path::new(program.file_name().unwrap()))
        .unwrap();
    engine.leave_module();
    let ending = engine.run_goal("main");
    let is_same = *output.borrow() == fs::read_to_string(record).unwrap();
    is_same && ending == Ok(true)
}

#[test]
fn programs_print_what_is_recorded_beside_them() {
    let topics = entries(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/programs"));
    let mut records: Vec<_> = topics.iter().flat_map(|topic| entries(topic)).collect();
    records.retain(|file| {
        file.extension().is_some_and(|it| it == "out")
            && !(TOO_SLOW.iter().chain(REACH_OUTSIDE))
                .any(|left_out| file.with_extension("").ends_with(left_out))
    });
    assert!(records.len() > TOO_SLOW.len());
    records.retain(|record| !prints_what_is_recorded(record));
    assert!(records.is_empty(), "these differ: {records:#?}");
}

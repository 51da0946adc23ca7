//! `resolvent repl` on a pseudo-terminal, with text that comes before it is asked for.
#![cfg(target_os = "linux")]

use std::fs::{self, File};
use std::io::{Read, Write};
use std::process::Child;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use rustix::pty::{OpenptFlags, grantpt, ioctl_tiocgptpeer, openpt, unlockpt};
use rustix::termios::{LocalModes, tcgetattr};

use crate::support::{Folder, resolvent};

/// How long to wait for output. Only a hang takes this long.
const TIMEOUT: Duration = Duration::from_secs(60);
/// A goal that runs until the test makes the file `go`.
const SLOW: &str = "writeln(started), repeat, sleep(0.01), exists_file(go), !";

struct Terminal {
    child: Child,
    keyboard: File,
    screen: Receiver<Vec<u8>>,
    /// The output that has been shown and not yet waited for.
    unread: String,
    folder: Folder,
}

impl Terminal {
    fn new() -> Self {
        Self::start(Folder::with(&[]), &["XDG_STATE_HOME"])
    }

    /// Starts the top level in `folder`. Each of the `variables` names the subfolder of its own
    /// name, and no other variable names a place for the history.
    fn start(folder: Folder, variables: &[&str]) -> Self {
        let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
        let keyboard = File::from(openpt(flags).unwrap());
        grantpt(&keyboard).unwrap();
        unlockpt(&keyboard).unwrap();
        let device = || ioctl_tiocgptpeer(&keyboard, flags).unwrap();
        let child = resolvent(folder.path())
            .arg("repl")
            .env("TERM", "xterm")
            .env_remove("XDG_STATE_HOME")
            .env_remove("LOCALAPPDATA")
            .envs(variables.iter().map(|it| (it, folder.path().join(it))))
            .stdin(device())
            .stdout(device())
            .stderr(device())
            .spawn()
            .unwrap();
        let (mut output, (sender, screen)) = (keyboard.try_clone().unwrap(), mpsc::channel());
        thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(length @ 1..) = output.read(&mut bytes)
                && sender.send(bytes[..length].to_vec()).is_ok()
            {}
        });
        let mut terminal = Self {
            child,
            keyboard,
            screen,
            unread: String::new(),
            folder,
        };
        terminal.sees(&["?- "]);
        terminal
    }

    fn types(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    fn pastes(&mut self, text: &str) -> &mut Self {
        self.types(&format!("\x1b[200~{text}\x1b[201~\r"))
    }

    /// Types once the program waits for single keys.
    fn replies(&mut self, keys: &str) -> &mut Self {
        let modes = || tcgetattr(&self.keyboard).unwrap().local_modes;
        while modes().contains(LocalModes::ICANON) {
            thread::yield_now();
        }
        self.types(keys)
    }

    #[track_caller]
    fn sees(&mut self, parts: &[&str]) -> &mut Self {
        for part in parts {
            while !self.unread.contains(part) {
                let bytes = self.screen.recv_timeout(TIMEOUT);
                let bytes = bytes.unwrap_or_else(|_| panic!("no {part:?} in {:?}", self.unread));
                self.unread += &String::from_utf8_lossy(&bytes);
            }
            let end = self.unread.find(part).unwrap() + part.len();
            self.unread.drain(..end);
        }
        self
    }

    /// Types `keys` while the query runs, just before it comes to `goal`.
    fn types_during(&mut self, goal: &str, keys: &str) -> &mut Self {
        self.types(&format!("{SLOW}, {goal}.\r"));
        self.sees(&["started\r\n"]).types(keys);
        // The echo shows that the terminal has received the keys.
        self.sees(&[&keys.replace('\r', "\r\n")]);
        self.folder.write("go", "");
        self
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
fn every_line_of_a_burst_is_run() {
    let lines: String = (0..150).map(|it| format!("X is {it} + 1.\r")).collect();
    let mut terminal = Terminal::new();
    terminal.types(&format!("{lines}halt(7).\r"));
    for sum in 1..=150 {
        terminal.sees(&[&format!("X = {sum}.")]);
    }
    assert_eq!(terminal.child.wait().unwrap().code(), Some(7));
}

#[test]
fn the_program_reads_the_lines_below_its_query() {
    let text = "read(X), read(Y).\rfoo(\r1).\rbar.\rZ is 1 + 1.";
    let answers = ["X = foo(1), Y = bar.", "Z = 2."];
    Terminal::new().types(&format!("{text}\r")).sees(&answers);
    Terminal::new().pastes(text).sees(&answers);
}

#[test]
fn later_lines_wait_while_the_user_is_asked_for_more() {
    let filler = "atom(a), nonvar(rather_long_to_fill_the_buffer_of_the_editor).\r".repeat(30);
    let text = format!("between(1, 3, X).\r{filler}Y is 2 + 2.");
    for send in [Terminal::pastes, Terminal::types] {
        let mut terminal = Terminal::new();
        send(&mut terminal, &format!("{text}\r")).sees(&["X = 1"]);
        terminal.replies(";").sees(&["X = 2"]).replies("\r");
        terminal.sees(&["true."; 30]).sees(&["Y = 4."]);
    }
}

#[test]
fn replies_can_be_typed_ahead() {
    let answers = ["X = 1 ;", "X = 2 ;", "X = 3.", "Y = 4."];
    for keys in [";;\r", ";\r;\r", "  \r", "a\r"] {
        let text = format!("between(1, 3, X).\r{keys}Y is 2 + 2.\r");
        Terminal::new().types(&text).sees(&answers);
    }
    Terminal::new()
        .types_during("between(1, 3, X)", ";;")
        .sees(&answers[..3]);
}

#[test]
fn a_query_that_is_typed_during_another_is_not_taken_for_replies() {
    Terminal::new()
        .types_during("between(1, 3, X)", "atom_length(abc, N).\r")
        .sees(&["X = 1"])
        .replies("\r")
        .sees(&["N = 3."]);
    Terminal::new()
        .types_during("between(1, 3, X)", "atom_len")
        .sees(&["X = 1.", "?- atom_len"])
        .types("gth(abc, N).\r")
        .sees(&["N = 3."]);
}

#[test]
fn a_query_can_begin_behind_an_answer() {
    Terminal::new()
        .types("between(1, 3, X).\r")
        .sees(&["X = 1"])
        .replies("Y is 2")
        .sees(&["?- Y is 2"])
        .types(" + 2.\r")
        .sees(&["Y = 4."]);
}

#[test]
fn a_stored_history_opens_from_the_first_place_that_is_set() {
    let variables = ["XDG_STATE_HOME", "LOCALAPPDATA", "HOME"];
    let files = [
        "XDG_STATE_HOME/resolvent/history",
        "LOCALAPPDATA/resolvent/history",
        "HOME/.local/state/resolvent/history",
    ];
    for first in 0..variables.len() {
        let folder = Folder::with(&[]);
        for (number, file) in files.iter().enumerate() {
            folder.write(file, format!("#V2\nX is 100 + {number}.\n"));
        }
        let mut terminal = Terminal::start(folder, &variables[first..]);
        let up_and_enter = "\x1b[A\r";
        terminal.types(up_and_enter);
        terminal.sees(&[&format!("X = {}.", 100 + first), "?- "]);
        terminal.types("halt.\r").child.wait().unwrap();
        let stored = fs::read_to_string(terminal.folder.path().join(files[first])).unwrap();
        assert_eq!(stored, format!("#V2\nX is 100 + {first}.\nhalt.\n"));
    }
}

#[test]
fn the_tracer_takes_single_keys() {
    let mut terminal = Terminal::new();
    terminal.types("trace.\r").sees(&["[trace] ?- "]);
    terminal
        .types("between(1, 2, X).\r")
        .sees(&["Call: (1) between(1, 2, _", " ? "]);
    terminal
        .replies(" ")
        .sees(&["creep", "Exit: (1) between(1, 2, 1) ? "]);
    terminal.replies("b").sees(&["[1 back] ? "]);
    terminal
        .replies("\r")
        .sees(&["Exit: (1) between(1, 2, 1) ? "]);
    terminal.replies("c").sees(&["X = 1"]);
    terminal
        .replies(";")
        .sees(&["Redo: (1) between(1, 2, _", " ? "]);
    terminal.replies("n").sees(&["X = 2.", "?- "]);
}

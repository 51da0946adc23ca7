//! Lines and keys from the user: through a line editor at a terminal, or else as they come.

use std::io::{self, BufRead, IsTerminal, Write};
use std::path::PathBuf;
use std::{env, fs};

use console::{Key, Term};
use resolvent_core::Engine;
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{CompletionType, Config, Editor};

use super::completion::Names;

const HISTORY_LENGTH: usize = 1000;

pub(super) struct Input {
    editor: Option<Editor<Names, FileHistory>>,
    history: Option<PathBuf>,
}

pub(super) enum Line {
    /// With its line end.
    Text(String),
    Cancelled,
    End,
}

pub(super) enum Reply {
    Next,
    All,
    Enough,
}

impl Input {
    pub fn new() -> io::Result<Self> {
        if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
            return Ok(Self {
                editor: None,
                history: None,
            });
        }
        let config = Config::builder()
            .completion_type(CompletionType::List)
            .max_history_size(HISTORY_LENGTH)
            .map_err(io::Error::other)?;
        let mut editor = Editor::with_config(config.build()).map_err(io::Error::other)?;
        let history = history_file();
        // There is none at first, and the top level works without.
        let _ = history.as_ref().map(|file| editor.load_history(file));
        Ok(Self {
            editor: Some(editor),
            history,
        })
    }

    pub fn is_terminal(&self) -> bool {
        self.editor.is_some()
    }

    pub fn greet(&self) -> io::Result<()> {
        if !self.is_terminal() {
            return Ok(());
        }
        let version = env!("CARGO_PKG_VERSION");
        writeln!(
            io::stdout(),
            "Resolvent {version}. End a query with a period. `make.` reloads, and `halt.` leaves."
        )
    }

    /// Gets ready for a new query, below the output so far.
    pub fn prepare(&mut self, engine: &Engine, is_mid_line: bool) -> io::Result<()> {
        let Some(editor) = &mut self.editor else {
            return Ok(());
        };
        editor.set_helper(Some(Names::of(engine)));
        writeln!(io::stdout(), "{}", if is_mid_line { "\n" } else { "" })
    }

    pub fn line(&mut self, prompt: &str) -> io::Result<Line> {
        let Some(editor) = &mut self.editor else {
            let mut line = Vec::new();
            return Ok(match io::stdin().lock().read_until(b'\n', &mut line)? {
                0 => Line::End,
                _ => Line::Text(String::from_utf8_lossy(&line).into_owned()),
            });
        };
        match editor.readline(prompt) {
            Ok(line) => Ok(Line::Text(line + "\n")),
            Err(ReadlineError::Interrupted) => Ok(Line::Cancelled),
            // Bytes that are not UTF-8 cost the line, not the session.
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                Ok(Line::Cancelled)
            }
            Err(ReadlineError::Eof) => Ok(Line::End),
            Err(error) => Err(io::Error::other(error)),
        }
    }

    pub fn remember(&mut self, query: &str) {
        let Some(editor) = &mut self.editor else {
            return;
        };
        // A history that cannot be kept is no reason to refuse the query.
        let _ = editor.add_history_entry(query);
        let _ = self
            .history
            .as_ref()
            .map(|file| editor.append_history(file));
    }
}

/// Waits for a key behind an answer that may not be the last.
pub(super) fn ask_for_more() -> io::Result<Reply> {
    // Saves the cursor, writes dim text that does not wrap, and comes back.
    const HINT: &str = "\x1b7\x1b[?7l\x1b[2m  ; more, a all, Enter stop\x1b[0m\x1b[?7h\x1b8";
    const ERASE: &str = "\x1b[K";
    let terminal = Term::stdout();
    let has_hint = terminal.features().colors_supported();
    if has_hint {
        terminal.write_str(HINT)?;
    }
    let reply = loop {
        match terminal.read_key_raw()? {
            Key::Char(';' | ' ' | 'n' | 'r') | Key::Tab => break Reply::Next,
            Key::Char('a') => break Reply::All,
            Key::Char('.' | 'c' | 'q' | '\x04') | Key::Enter | Key::Escape | Key::CtrlC => {
                break Reply::Enough;
            }
            _ => {}
        }
    };
    if has_hint {
        terminal.write_str(ERASE)?;
    }
    Ok(reply)
}

fn history_file() -> Option<PathBuf> {
    let state = ["XDG_STATE_HOME", "LOCALAPPDATA"]
        .into_iter()
        .filter_map(|name| env::var_os(name).map(PathBuf::from))
        .find(|folder| folder.is_absolute())
        .or_else(|| Some(env::home_dir()?.join(".local/state")))?;
    let folder = state.join("resolvent");
    fs::create_dir_all(&folder).ok()?;
    Some(folder.join("history"))
}

//! A few words on the terminal while a command is busy and silent.
//!
//! They stand behind the cursor, and are wiped before anything else is written or read, so they leave
//! no trace. There is one terminal, and so one state for the whole process.

use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use console::{Term, measure_text_width, truncate_str};

/// How long a command must have been silent.
const SILENCE: Duration = Duration::from_secs(2);
const TICK: Duration = Duration::from_millis(250);
const MIN_COLUMNS: usize = 20;
const WIPE: &str = "\x1b[K";

/// `None` unless it is in use.
static LINE: Mutex<Option<Line>> = Mutex::new(None);

struct Line {
    activity: String,
    started: Instant,
    silent_since: Instant,
    /// Of the cursor; `None` if a control character has put it in doubt.
    column: Option<usize>,
    /// How many are using the terminal just now.
    users: usize,
    is_drawn: bool,
}

/// Does nothing unless somebody is watching.
pub fn start() {
    let is_dumb = std::env::var_os("TERM").is_none_or(|name| name == "dumb");
    if is_dumb || !io::stderr().is_terminal() || !has_terminal_to_itself() {
        return;
    }
    *line() = Some(Line::new(Instant::now()));
    thread::spawn(|| {
        loop {
            thread::sleep(TICK);
            match &mut *line() {
                Some(line) => line.draw(),
                None => break,
            }
        }
    });
}

/// For good.
pub fn stop() {
    if let Some(mut line) = line().take() {
        line.wipe();
    }
}

pub fn doing(activity: String) {
    if let Some(line) = &mut *line() {
        line.activity = activity;
    }
}

/// For work that may write whole lines to the terminal, or read them.
pub fn aside<T>(work: impl FnOnce() -> T) -> T {
    let _pause = pause();
    work()
}

/// The status line stays off the terminal until this is dropped.
pub struct Pause {
    was_drawn: bool,
}

pub fn pause() -> Pause {
    let was_drawn = line().as_mut().is_some_and(|line| {
        line.users += 1;
        line.wipe()
    });
    Pause { was_drawn }
}

impl Drop for Pause {
    fn drop(&mut self) {
        if let Some(line) = &mut *line() {
            line.users -= 1;
            if self.was_drawn {
                line.draw();
            }
        }
    }
}

/// For work that writes `text` to the terminal, or has it echoed there.
pub fn writing<T>(text: &str, work: impl FnOnce() -> T) -> T {
    aside(|| {
        let result = work();
        if let Some(line) = &mut *line() {
            line.follow(text, Instant::now());
        }
        result
    })
}

fn line() -> MutexGuard<'static, Option<Line>> {
    LINE.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Line {
    fn new(now: Instant) -> Self {
        Self {
            activity: "Loading".to_owned(),
            started: now,
            silent_since: now,
            column: Some(0),
            users: 0,
            is_drawn: false,
        }
    }

    fn follow(&mut self, text: &str, now: Instant) {
        let (column, rest) = match text.rsplit_once('\n') {
            Some((_, rest)) => (Some(0), rest),
            None => (self.column, text),
        };
        let column = column.filter(|_| !rest.contains(char::is_control));
        self.column = column.map(|column| column + measure_text_width(rest));
        self.silent_since = now;
    }

    /// Never so long as to wrap, and `None` unless it is due.
    fn words(&self, columns: usize, now: Instant) -> Option<String> {
        let column = self
            .column
            .filter(|_| self.users == 0 && now - self.silent_since >= SILENCE)?;
        let room = columns
            .checked_sub(column + 1)
            .filter(|&room| room >= MIN_COLUMNS)?;
        let gap = if column == 0 { "" } else { "  " };
        let time = format!(" ({} s)", (now - self.started).as_secs());
        let activity = self.activity.replace(char::is_control, " ");
        let activity = truncate_str(&activity, room - gap.len() - time.len(), "…");
        Some(format!("{gap}{activity}{time}"))
    }

    fn draw(&mut self) {
        let columns = Term::stderr().size_checked().map_or(0, |size| size.1);
        if let Some(words) = self.words(columns.into(), Instant::now())
            && has_terminal_to_itself()
        {
            let (width, dim) = (measure_text_width(&words), anstyle::Style::new().dimmed());
            let drawing = format!("{dim}{words}{dim:#}{WIPE}\x1b[{width}D");
            self.is_drawn = io::stderr().write_all(drawing.as_bytes()).is_ok();
        }
    }

    /// Tells whether there was anything to wipe.
    fn wipe(&mut self) -> bool {
        std::mem::take(&mut self.is_drawn) && io::stderr().write_all(WIPE.as_bytes()).is_ok()
    }
}

/// A shell's prompt is on the terminal of a job in the background, and so may be what a pipe leads to.
#[cfg(unix)]
fn has_terminal_to_itself() -> bool {
    use rustix::fs::{FileType, fstat};
    let output = fstat(io::stdout()).map(|data| FileType::from_raw_mode(data.st_mode));
    matches!(
        output,
        Ok(FileType::CharacterDevice | FileType::RegularFile)
    ) && rustix::termios::tcgetpgrp(io::stderr()) == Ok(rustix::process::getpgrp())
}

#[cfg(not(unix))]
fn has_terminal_to_itself() -> bool {
    io::stdout().is_terminal()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What is shown some seconds after a command has written its texts, on a terminal of 30 columns.
    fn shown(texts: &[&str], seconds: u64) -> Option<String> {
        let start = Instant::now();
        let mut line = Line::new(start);
        line.activity = "Running ?- a_goal_with_a_long_name".to_owned();
        texts.iter().for_each(|text| line.follow(text, start));
        line.words(30, start + Duration::from_secs(seconds))
    }

    #[test]
    fn the_words_wait_for_silence_and_fit_behind_the_cursor() {
        assert_eq!(shown(&[], 1), None);
        assert_eq!(
            shown(&["a\tb", "\n"], 3).unwrap(),
            "Running ?- a_goal_with… (3 s)"
        );
        assert_eq!(
            shown(&["a\nX ", "= 1"], 3).unwrap(),
            "  Running ?- a_go… (3 s)"
        );
    }

    #[test]
    fn a_line_that_is_full_or_that_the_program_steers_is_left_alone() {
        assert_eq!(shown(&["a rather long prompt: "], 3), None);
        assert_eq!(shown(&["50%\r"], 3), None);
    }
}

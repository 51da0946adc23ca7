//! The server's end of a worker process. Dropping it kills the process and the commands that it
//! started.

use std::io;
use std::path::Path;
use std::process::Stdio;
use std::sync::Arc;

use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, Lines};
use tokio::process::{self, ChildStdin, ChildStdout, Command};
use tokio::sync::{Mutex, OwnedMutexGuard};

use super::runs::journal::Journal;
use crate::worker::{WorkerNotification, WorkerRequest};

/// A shared handle on a worker process, which the queries of a session use in turn. The process
/// ends when the last handle is dropped.
#[derive(Clone)]
pub struct Worker(Arc<Mutex<Option<Box<Child>>>>);

/// The sole use of a worker. It holds `None` once the process has been killed.
pub type Turn = OwnedMutexGuard<Option<Box<Child>>>;

impl Worker {
    pub fn new(child: Box<Child>) -> Self {
        Self(Arc::new(Mutex::new(Some(child))))
    }

    /// Waits for the sole use of the worker. Turns are given in the order in which they are asked
    /// for.
    pub async fn turn(&self) -> Turn {
        Arc::clone(&self.0).lock_owned().await
    }
}

/// A worker process with its pipes.
pub struct Child {
    process: process::Child,
    requests: ChildStdin,
    notifications: Lines<BufReader<ChildStdout>>,
    pub journal: Journal,
}

impl Child {
    pub fn spawn(binary: &Path, folder: &Path) -> io::Result<Self> {
        let mut command = Command::new(binary);
        #[cfg(unix)]
        command.process_group(0);
        let mut process = command
            .arg("worker")
            .current_dir(folder)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .kill_on_drop(true)
            .spawn()?;
        let requests = process.stdin.take().expect("stdin is piped");
        let notifications = BufReader::new(process.stdout.take().expect("stdout is piped")).lines();
        Ok(Self {
            process,
            requests,
            notifications,
            journal: Journal::default(),
        })
    }

    pub async fn send(&mut self, request: &WorkerRequest) -> io::Result<()> {
        self.journal.note_request(request);
        // Writing a `Value` is serde_json's own optimised code, and a job holds whole files.
        let mut line = serde_json::to_value(request)?.to_string().into_bytes();
        line.push(b'\n');
        self.requests.write_all(&line).await
    }

    pub async fn receive(&mut self) -> io::Result<WorkerNotification> {
        match self.notifications.next_line().await? {
            Some(line) => {
                let notification = serde_json::from_str(&line)?;
                self.journal.note_notification(&notification);
                Ok(notification)
            }
            None => {
                // The group is killed first, because the process id may be reused after `wait`.
                self.kill_group();
                Err(io::Error::other(self.process.wait().await?.to_string()))
            }
        }
    }

    fn kill_group(&self) {
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            if let Some(group) = self.process.id().and_then(|id| Pid::from_raw(id as i32)) {
                let _ = kill_process_group(group, Signal::KILL);
            }
        }
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.kill_group();
    }
}

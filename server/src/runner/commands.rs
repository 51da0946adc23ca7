//! Passes on what a command writes as it comes, so that an endless one fills no memory and can be stopped.

use std::io::{self, ErrorKind, Read};
use std::process::Child;
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::Duration;

use resolvent_core::{Console, Host};

const POLL_INTERVAL: Duration = Duration::from_millis(50);
const CHUNK_BYTES: usize = 8 * 1024;

/// Gives its exit status. It is killed if the run has to stop.
pub(super) fn follow(mut child: Child, host: &mut impl Host) -> io::Result<i32> {
    let (sender, chunks) = mpsc::sync_channel(1);
    relay(child.stdout.take(), Console::Output, sender.clone());
    relay(child.stderr.take(), Console::Error, sender);
    let mut pause = Duration::from_micros(100);
    while host.interruption().is_none() {
        match chunks.recv_timeout(POLL_INTERVAL) {
            Ok((console, bytes)) => host.write(console, &bytes)?,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => match child.try_wait()? {
                Some(status) => return Ok(status.code().unwrap_or(-1)),
                None => {
                    thread::sleep(pause);
                    pause = POLL_INTERVAL.min(pause * 2);
                }
            },
        }
    }
    child.kill()?;
    child.wait()?;
    Err(ErrorKind::Interrupted.into())
}

fn relay(
    pipe: Option<impl Read + Send + 'static>,
    console: Console,
    chunks: SyncSender<(Console, Vec<u8>)>,
) {
    let Some(mut pipe) = pipe else { return };
    thread::spawn(move || {
        let mut bytes = [0; CHUNK_BYTES];
        while let Ok(count @ 1..) = pipe.read(&mut bytes)
            && chunks.send((console, bytes[..count].to_vec())).is_ok()
        {}
    });
}

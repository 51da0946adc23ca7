//! How output is gathered into events.

use std::io;

use resolvent_core::{Host, MemoryHost, Settings};

use super::{Input, Transcript, environment};
use crate::event::{Ending, Event, Stream};
use crate::{Outbox, Reporter, Session};

fn outbox() -> (Outbox, Transcript) {
    let transcript = Transcript::default();
    let outbox = Outbox::new(Box::new(transcript.clone()), MemoryHost::new().clock());
    (outbox, transcript)
}

#[test]
fn writes_are_joined_until_the_stream_changes_or_an_error_line_ends() {
    let (outbox, transcript) = outbox();
    outbox.write(Stream::Stdout, b"a\n");
    outbox.write(Stream::Stdout, b"b");
    assert!(transcript.take().is_empty());
    outbox.write(Stream::Stderr, b"c\n");
    assert_eq!(transcript.take(), ["Stdout: a\nb", "Stderr: c\n"]);
}

#[test]
fn a_flush_does_not_split_a_character() {
    let (outbox, transcript) = outbox();
    let (start, rest) = "a€".as_bytes().split_at(2);
    for bytes in [start, rest] {
        outbox.write(Stream::Stdout, bytes);
        outbox.flush();
    }
    assert_eq!(transcript.take(), ["Stdout: a", "Stdout: €"]);
}

#[test]
fn a_reporter_that_fails_cancels_the_run() {
    struct ClosedPipe;
    impl Reporter for ClosedPipe {
        fn show(&mut self, _: Event) -> io::Result<()> {
            Err(io::ErrorKind::BrokenPipe.into())
        }
    }
    let host = MemoryHost::new();
    let outbox = Outbox::new(Box::new(ClosedPipe), host.clock());
    let client = Box::new(Input(Vec::new()));
    let mut session = Session::new(
        Settings::default(),
        environment(&host),
        client,
        outbox.clone(),
    );
    let done = session.run_goal("repeat, catch(write(x), _, true), fail");
    assert!(matches!(done.ending, Ending::Cancelled));
    assert_eq!(
        outbox.take_error().unwrap().kind(),
        io::ErrorKind::BrokenPipe
    );
}

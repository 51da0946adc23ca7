//! Loading, queries, input and interruptions.

use std::time::Duration;

use resolvent_core::{Host, Interruption, MemoryHost, Settings};

use super::{Input, Transcript, environment, paths, session, session_with};
use crate::event::{Ending, Place};
use crate::{Outbox, Session};

#[test]
fn a_query_gives_its_answers_in_batches_between_its_output() {
    let host = MemoryHost::new().with_file("n.pl", "n(X) :- member(X, [1,2,3]), write(X).");
    let (mut session, transcript) = session(environment(&host));
    session.load(&paths(&["n.pl"])).unwrap();
    let mut query = session.query("n(X)", None);
    query.take(2);
    let first = [
        "?- n(X)",
        "Stdout: 1",
        "X = 1",
        "Stdout: 2",
        "X = 2",
        "Limit",
    ];
    assert_eq!(transcript.take(), first);
    assert_eq!(query.take(0).answers, 3);
    assert_eq!(transcript.take(), ["Stdout: 3", "X = 3", "Exhausted"]);
}

#[test]
fn the_time_of_a_query_leaves_out_its_pauses() {
    let host = MemoryHost::new();
    let (mut session, _) = session(environment(&host));
    let mut query = session.query("between(1, 3, _), sleep(2)", None);
    assert_eq!(query.take(1).seconds.round(), 2.0);
    host.clock().sleep(Duration::from_secs(100));
    assert_eq!(query.take(1).seconds.round(), 4.0);
}

#[test]
fn a_buffer_hides_its_file_and_need_not_have_one() {
    let host = MemoryHost::new().with_file("main.pl", "colour(saved).");
    let environment = environment(&host);
    environment.set_buffers(vec![
        ("./main.pl".into(), ":- include(new).".to_owned()),
        ("new.pl".into(), "colour(unsaved).".to_owned()),
    ]);
    let (mut session, transcript) = session(environment);
    session.load(&paths(&["main.pl"])).unwrap();
    session.query("colour(C)", None).take(0);
    assert_eq!(transcript.take()[1..], ["C = unsaved", "Exhausted"]);
}

#[test]
fn input_comes_from_the_client() {
    let client = Box::new(Input(vec!["one.", "two."]));
    let (mut session, transcript) = session_with(environment(&MemoryHost::new()), client);
    session.query("read(A), read(B), read(C)", None).take(1);
    assert_eq!(transcript.take()[1], "A = one, B = two, C = end_of_file");
}

#[test]
fn an_interruption_ends_a_query_that_catches_everything() {
    let host = MemoryHost::new().with_interruption(Duration::from_secs(5), Interruption::Timeout);
    let (mut session, transcript) = session(environment(&host));
    let done = session.run_goal("catch(sleep(1000), _, true)");
    assert_eq!(transcript.take()[1..], ["Timeout"]);
    assert_eq!(done.seconds.round(), 5.0);
}

#[test]
fn an_error_in_a_query_from_a_file_is_placed_at_its_goal() {
    let (mut session, _) = session(environment(&MemoryHost::new()));
    let place = Place {
        file: "a.pl".to_owned(),
        line: 7,
        column: 4,
        end_line: 8,
        end_column: 10,
    };
    let done = session.query("true,\n  missing", Some(place)).take(0);
    let Ending::Error(failure) = done.ending else {
        panic!("{done:?}");
    };
    let place = failure.place.unwrap();
    assert_eq!((place.line, place.column, place.end_column), (8, 3, 10));
}

#[test]
fn a_file_beyond_the_memory_limit_is_refused_unread() {
    let host = MemoryHost::new().with_file("big.pl", vec![b' '; 8 << 20]);
    let transcript = Transcript::default();
    let outbox = Outbox::new(Box::new(transcript.clone()), host.clock());
    let mut settings = Settings::default();
    settings.memory_limit = 8 << 20;
    let client = Box::new(Input(Vec::new()));
    let mut session = Session::new(settings, environment(&host), client, outbox);
    let done = session.load(&paths(&["big.pl"])).unwrap_err();
    assert_eq!(done.inferences, Some(0));
    assert_eq!(
        transcript.take(),
        ["Error: error(resource_error(memory),_)"]
    );
}

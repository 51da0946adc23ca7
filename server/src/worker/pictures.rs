//! A traced run, and its picture.

use std::io;
use std::num::NonZeroUsize;

use resolvent_core::{Inquiry, Picture, View};

use super::link::{self, CappedReporter, Server, notify};
use super::protocol::Row;
use super::{Drawing, Notice, Program, Question, Wish};
use crate::runner::event::{Event, Place};
use crate::runner::{Outbox, Reporter};

/// More would swamp the editor.
const MAX_DRAWN_NODES: usize = 100_000;

pub fn draw(mut program: Program, question: &Question, wish: &Wish, server: Server) {
    program.settings.record_proofs = true;
    let outbox = Outbox::new(Box::new(AllButDone::default()));
    let (picture, done) = match program.load(question.strategy, server, outbox) {
        Ok(mut session) => session.picture(&question.text, &inquiry(wish)),
        Err(done) => (None, done),
    };
    if let Some(picture) = picture {
        send(&picture);
    }
    let _ = CappedReporter::default().show(Event::Done(done));
}

fn inquiry(wish: &Wish) -> Inquiry {
    let mut inquiry = Inquiry::default();
    inquiry.answers = wish.answers;
    inquiry.nodes = wish.nodes.map(NonZeroUsize::get);
    if wish.is_explanation {
        inquiry.view = View::Explanation;
        inquiry.skipped_answers = wish.answer.map_or(0, |number| number.get() - 1);
    } else {
        inquiry.view = if wish.sld {
            View::SldTree
        } else {
            View::Automatic
        };
        inquiry.nodes = inquiry.nodes.map(|nodes| nodes.min(MAX_DRAWN_NODES));
    }
    inquiry
}

fn send(picture: &Picture) {
    let rows = picture.outline();
    let text = crate::picture::text(&rows);
    let outline = rows.into_iter().map(|row| Row {
        depth: row.depth,
        text: row.text,
        place: row.location.map(Place::from),
        node: row.node,
    });
    let drawing = Drawing {
        picture: serde_json::from_str(&picture.json()).expect("a picture is JSON"),
        outline: outline.collect(),
    };
    notify(&Notice::Drawing(drawing, text));
}

/// `done` is the end for the server, so it must wait for the picture.
#[derive(Default)]
struct AllButDone(CappedReporter);

impl Reporter for AllButDone {
    fn show(&mut self, mut event: Event) -> io::Result<()> {
        match &mut event {
            Event::Done(_) => return Ok(()),
            Event::Answer(answer) => drop(link::shorten(answer)),
            _ => {}
        }
        self.0.show(event)
    }
}

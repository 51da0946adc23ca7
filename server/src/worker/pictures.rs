//! A traced run, and its picture.

use std::num::NonZeroUsize;

use resolvent_core::{Inquiry, Picture, View};
use resolvent_runner::Session;
use resolvent_runner::event::{Done, Place};

use super::link::notify;
use super::protocol::Row;
use super::{Drawing, Notice, Wish};

/// More would swamp the editor.
const MAX_DRAWN_NODES: usize = 100_000;

/// `done` is the end for the server, so the picture goes first.
pub fn draw(session: &mut Session, query: &str, wish: &Wish, keep_changes: bool) -> Done {
    let mut inquiry = inquiry(wish);
    inquiry.keep_changes = keep_changes;
    session.deliver_picture(query, &inquiry, &|_| Ok(()), &send)
}

pub fn inquiry(wish: &Wish) -> Inquiry {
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

pub fn send(picture: &Picture) {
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

//! Guesses which predicates of a query are a search or a game, and which argument has which role.
//!
//! The guesses rest on how values flow through the clauses, and on the usual names. They only
//! order a menu and fill in its patterns, so a wrong one costs the user an edit.

mod games;
mod moves;
mod sketch;

use resolvent_core::Focus;
use resolvent_grammar::Sort;

use super::analysis::Analysis;
use sketch::Sketch;

/// The most guesses of one kind.
const MAX_GUESSES: usize = 4;
const MAX_RECURSIONS: usize = 8;

/// A picture of a program's own predicates that a query may have.
#[derive(Debug)]
pub struct PictureGuess {
    /// The indicators of the predicates that the picture is about.
    pub subject: String,
    /// The patterns.
    pub focus: Focus,
    /// Whether the user more likely wants this picture than the SLD tree.
    pub is_likely: bool,
}

impl Analysis {
    /// The pictures that a query of this file may have, the likeliest first.
    pub fn picture_guesses(&self, query: &str) -> Vec<PictureGuess> {
        let (program, file) = self.view();
        let Some(sketch) = Sketch::of(program, file, query) else {
            return Vec::new();
        };
        let mut guesses = games::guesses(&sketch);
        guesses.truncate(MAX_GUESSES);
        let is_game = !guesses.is_empty();
        for mut guess in moves::guesses(&sketch).into_iter().take(MAX_GUESSES) {
            guess.is_likely &= !is_game;
            guesses.push(guess);
        }
        let recursive = (0..sketch.predicates.len()).filter(|&id| sketch.reaches(id, id));
        for id in recursive.take(MAX_RECURSIONS) {
            let subject = sketch.predicates[id].indicator();
            guesses.push(PictureGuess {
                focus: Focus::Calls(subject.clone()),
                subject,
                is_likely: false,
            });
        }
        // The plain picture of a library's search is its graph already.
        for guess in &mut guesses {
            guess.is_likely &= !sketch.calls_library_search;
        }
        guesses.order_by_key(|guess| !guess.is_likely);
        guesses
    }
}

/// Whether a word of a name such as `next_state` or `BestVal` is one of these. A `*` ends a stem.
fn is_named(name: &str, wanted: &[&str]) -> bool {
    let (mut spaced, mut previous) = (String::new(), ' ');
    for character in name.chars() {
        if character.is_uppercase() && previous.is_lowercase() || !character.is_alphabetic() {
            spaced.push(' ');
        }
        spaced.extend(character.to_lowercase().filter(|it| it.is_alphabetic()));
        previous = character;
    }
    let fits = |word: &str, wanted: &str| match wanted.strip_suffix('*') {
        Some(stem) => word.starts_with(stem),
        None => word == wanted,
    };
    spaced
        .split(' ')
        .any(|word| wanted.iter().any(|it| fits(word, it)))
}

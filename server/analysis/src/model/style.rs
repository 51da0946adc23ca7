//! The warnings that `style_check/1` turns off.

use resolvent_core::rules::{SyntaxTerm, Term};

/// What is turned off at some point of loading. A file starts with the style of the one that loads it.
#[derive(Clone, Copy, Default)]
pub struct Style {
    pub allows_singletons: bool,
    pub allows_discontiguous: bool,
}

impl Style {
    /// Follows a goal, if it is one that changes the style.
    pub fn follow(&mut self, goal: SyntaxTerm<'_>) {
        let Some((name @ ("style_check" | "no_style_check"), 1)) = goal.functor() else {
            return;
        };
        for change in goal.argument(0).one_or_many() {
            let (is_off, check) = match change.functor() {
                Some((sign @ ("+" | "-"), 1)) => (sign == "-", change.argument(0)),
                _ if name == "no_style_check" => (true, change),
                _ => continue,
            };
            match check.atom() {
                Some("singleton" | "single_var") => self.allows_singletons = is_off,
                Some("discontiguous") => self.allows_discontiguous = is_off,
                Some("all") => {
                    (self.allows_singletons, self.allows_discontiguous) = (is_off, is_off)
                }
                _ => {}
            }
        }
    }
}

//! Answers as a top level prints them, which is also how they are recorded in a file.

use crate::event::Answer;

/// The most characters that an answer of several goals may take on one line.
pub const LINE_WIDTH: usize = 78;

/// An answer without its `;` or `.`: on one line if it fits, and else with a line for each goal.
pub fn answer_text(answer: &Answer) -> String {
    let goals = answer.goals();
    let width: usize = goals.iter().map(|goal| goal.chars().count() + 2).sum();
    goals.join(if width <= LINE_WIDTH { ", " } else { ",\n" })
}

/// The period that ends this text, set apart if it would join the last token.
pub fn final_period(text: &str) -> &'static str {
    let ends_in_symbol = text.ends_with(|last| "+-*/\\^<>=~:.?@#&$".contains(last));
    if ends_in_symbol { " ." } else { "." }
}

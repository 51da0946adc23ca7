//! The options of `resolvent trace` that name the program's own search.

use clap::Args;
use resolvent_core::Focus;

#[derive(Args)]
pub struct FocusOptions {
    /// Draw the states that a predicate expands, as in 'move(From,To,Cost)'
    #[arg(long, value_name = "PATTERN", conflicts_with_all = ["sld", "game", "calls"])]
    states: Vec<String>,
    /// With --states, the predicate that gives h, as in 'h(State,H)'
    #[arg(long, value_name = "PATTERN", requires = "states", conflicts_with_all = ["game", "calls"])]
    estimate: Vec<String>,
    /// Draw the game tree that a predicate searches, as in 'ab(State,Alpha,Beta,Value)'
    #[arg(long, value_name = "PATTERN", conflicts_with_all = ["sld", "calls"])]
    game: Vec<String>,
    /// With --game, the predicate that gives the moves, as in 'move(State,Next)'
    #[arg(long, value_name = "PATTERN", requires = "game", conflicts_with_all = ["states", "calls"])]
    moves: Vec<String>,
    /// Draw only the calls of these predicates, with their results
    #[arg(long, value_name = "NAME/ARITY", conflicts_with = "sld")]
    calls: Vec<String>,
}

impl FocusOptions {
    pub fn focus(&self) -> Option<Focus> {
        let joined = |texts: &[String]| (!texts.is_empty()).then(|| texts.join(", "));
        let (estimate, moves) = (joined(&self.estimate), joined(&self.moves));
        (joined(&self.states).map(|moves| Focus::States { moves, estimate }))
            .or(joined(&self.game).map(|positions| Focus::Game { positions, moves }))
            .or(joined(&self.calls).map(Focus::Calls))
    }
}

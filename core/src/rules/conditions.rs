//! Conditional compilation: `:- if(Goal)`, `:- elif(Goal)`, `:- else` and `:- endif`.
//!
//! The engine runs each condition. The analysis cannot always tell whether one holds, so the rules
//! work in three-valued logic.

use std::fmt;
use std::ops::{BitAnd, BitOr, Not};

use super::Term;

/// The version of SWI-Prolog that the flag `version` names, so that conditions which were written
/// for that system take the right branch. It is `10000 * Major + 100 * Minor + Patch`.
pub const DIALECT_VERSION: usize = 90209;

/// A value of three-valued logic. `&` is the minimum and `|` the maximum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Truth {
    /// Known not to hold.
    False,
    /// Only running the program could tell.
    Unknown,
    /// Known to hold.
    True,
}

impl From<bool> for Truth {
    fn from(holds: bool) -> Self {
        if holds { Self::True } else { Self::False }
    }
}

impl Not for Truth {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::False => Self::True,
            Self::Unknown => Self::Unknown,
            Self::True => Self::False,
        }
    }
}

impl BitAnd for Truth {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.min(other)
    }
}

impl BitOr for Truth {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.max(other)
    }
}

/// A directive of conditional compilation, with its condition.
#[derive(Clone, Copy)]
pub enum Conditional<T> {
    /// `:- if(Goal)`.
    If(T),
    /// `:- elif(Goal)`.
    Elif(T),
    /// `:- else`.
    Else,
    /// `:- endif`.
    Endif,
}

impl<'t, T: Term<'t>> Conditional<T> {
    /// Reads a whole clause. These words count only as the single goal of a directive.
    pub fn parse(clause: T) -> Option<Self> {
        let [goal] = clause.matching(":-")?;
        match goal.functor()? {
            ("if", 1) => Some(Self::If(goal.argument(0))),
            ("elif", 1) => Some(Self::Elif(goal.argument(0))),
            ("else", 0) => Some(Self::Else),
            ("endif", 0) => Some(Self::Endif),
            _ => None,
        }
    }
}

/// Directives of conditional compilation that do not pair up. It displays as the message for users.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ConditionalError {
    /// An `elif`, `else` or `endif` belongs to no `if`.
    MissingIf,
    /// The file ends within an `if`.
    MissingEndif,
}

impl fmt::Display for ConditionalError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::MissingIf => "there is no `:- if` before this",
            Self::MissingEndif => "this `:- if` has no `:- endif`",
        })
    }
}

/// The conditionals that are open in one file, the innermost last. `P` is a place in the source.
pub struct Conditionals<P>(Vec<OpenConditional<P>>);

struct OpenConditional<P> {
    /// Where the `if` stands.
    place: P,
    /// Whether the conditional is reached, and none of its branches so far has been taken.
    is_pending: Truth,
    /// Whether the current branch is loaded.
    is_loaded: Truth,
}

impl<P> Default for Conditionals<P> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<P> Conditionals<P> {
    /// Whether the text at this point of the file is loaded.
    pub fn is_loaded(&self) -> Truth {
        self.0.last().map_or(Truth::True, |it| it.is_loaded)
    }

    /// Moves on to the branch that a directive begins. If the result is a condition, the branch
    /// is skipped until the loader tests that condition and calls [`Conditionals::decide`].
    pub fn enter<T>(
        &mut self,
        directive: Conditional<T>,
        place: P,
    ) -> Result<Option<T>, ConditionalError> {
        if let Conditional::If(_) = directive {
            self.0.push(OpenConditional {
                place,
                is_pending: self.is_loaded(),
                is_loaded: Truth::False,
            });
        }
        let open = self.0.last_mut().ok_or(ConditionalError::MissingIf)?;
        open.is_loaded = Truth::False;
        match directive {
            Conditional::If(condition) | Conditional::Elif(condition) => {
                return Ok((open.is_pending != Truth::False).then_some(condition));
            }
            Conditional::Else => self.decide(Truth::True),
            Conditional::Endif => drop(self.0.pop()),
        }
        Ok(None)
    }

    /// Records whether the condition of the current branch holds.
    pub fn decide(&mut self, holds: Truth) {
        if let Some(open) = self.0.last_mut() {
            open.is_loaded = open.is_pending & holds;
            open.is_pending = open.is_pending & !holds;
        }
    }

    /// The place of the innermost `if` that is still open.
    pub fn unclosed(&self) -> Option<&P> {
        self.0.last().map(|it| &it.place)
    }
}

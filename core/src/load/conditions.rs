//! Conditional compilation: `:- if(Goal)`, `:- elif(Goal)`, `:- else` and `:- endif`.

use resolvent_grammar::{Clause, Node};

use crate::exception::Outcome;
use crate::source::Site;
use crate::subsystems::Machine;
use crate::term::Cell;

#[derive(Clone, Copy, PartialEq)]
enum Branch {
    Taken,
    /// No branch so far has been taken.
    Waiting,
    /// An earlier one has been, or the whole conditional is being skipped.
    Over,
}

/// The conditionals that are open, with the place of each `if`.
#[derive(Default)]
pub(super) struct Conditions(Vec<(Branch, Site)>);

/// What the loader is to do with a clause.
pub(super) enum Verdict {
    Load,
    Skip,
    /// Run the directive's argument, and call [`take_branch`] if that succeeds.
    Test,
    /// It belongs to no `if`.
    Stray,
}

impl Conditions {
    pub(super) fn is_skipping(&self) -> bool {
        self.0
            .last()
            .is_some_and(|&(branch, _)| branch != Branch::Taken)
    }

    pub(super) fn unclosed(&self) -> Option<Site> {
        self.0.last().map(|&(_, site)| site)
    }

    pub(super) fn judge(&mut self, clause: &Clause<'_>, site: Site) -> Verdict {
        let skipping = self.is_skipping();
        let directive = match clause.node(clause.root()) {
            Node::Compound {
                name: ":-",
                arguments: &[directive],
            } => Some(clause.node(directive)),
            _ => None,
        };
        match (directive, self.0.last_mut()) {
            (
                Some(Node::Compound {
                    name: "if",
                    arguments: [_],
                }),
                _,
            ) => {
                self.0.push((
                    if skipping {
                        Branch::Over
                    } else {
                        Branch::Waiting
                    },
                    site,
                ));
                if !skipping {
                    return Verdict::Test;
                }
            }
            (
                Some(
                    Node::Compound {
                        name: "elif",
                        arguments: [_],
                    }
                    | Node::Atom("else" | "endif"),
                ),
                None,
            ) => return Verdict::Stray,
            (
                Some(Node::Compound {
                    name: "elif",
                    arguments: [_],
                }),
                Some((Branch::Waiting, _)),
            ) => return Verdict::Test,
            (Some(Node::Atom("else")), Some((branch @ Branch::Waiting, _))) => {
                *branch = Branch::Taken
            }
            (
                Some(
                    Node::Compound {
                        name: "elif",
                        arguments: [_],
                    }
                    | Node::Atom("else"),
                ),
                Some((branch, _)),
            ) => *branch = Branch::Over,
            (Some(Node::Atom("endif")), _) => drop(self.0.pop()),
            _ if !skipping => return Verdict::Load,
            _ => {}
        }
        Verdict::Skip
    }
}

pub(super) fn take_branch(m: &mut Machine, []: [Cell; 0]) -> Outcome {
    if let Some((branch, _)) = m
        .subsystems
        .loader
        .open
        .last_mut()
        .and_then(|file| file.conditions.0.last_mut())
    {
        *branch = Branch::Taken;
    }
    Ok(true)
}

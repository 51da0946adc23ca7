//! The debug adapter, driven over its protocol.

mod client;
mod launching;
mod stepping;

const FAMILY: &str = "parent(tom, bob).
parent(tom, liz).
parent(bob, ann).
grand(Old, Young) :-
    % Two steps down.
    parent(Old, Middle),
    parent(Middle, Young).

?- true,
   grand(tom, Who).
";

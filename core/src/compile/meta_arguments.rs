//! How the embedded meta-predicates use the goal or closure that they are given.

/// The one use that a meta-predicate makes of an argument. None of them looks inside it.
#[derive(Clone, Copy)]
pub(super) enum Use {
    Goal,
    /// A goal, after any number of `Variable^`.
    Quantified,
    /// A closure that gets this many more arguments.
    Closure(usize),
}

/// The position of the argument that a meta-predicate calls, and how it calls it.
pub(super) fn called_argument(name: &str, arity: usize) -> Option<(usize, Use)> {
    Some(match (name, arity) {
        ("catch" | "reset", 3) | ("call_cleanup" | "call_nth", 2) | ("time", 1) => (0, Use::Goal),
        ("findall", 4)
        | ("aggregate_all" | "setup_call_cleanup", 3)
        | ("limit" | "offset" | "distinct" | "order_by", 2)
        | ("call_with_time_limit" | "with_output_to", 2) => (1, Use::Goal),
        ("aggregate_all", 4) | ("findnsols", 4 | 5) => (2, Use::Goal),
        ("bagof" | "setof" | "aggregate", 3) => (1, Use::Quantified),
        ("aggregate", 4) => (2, Use::Quantified),
        ("maplist", 2..=7) | ("foldl" | "scanl", 4..=7) => (0, Use::Closure(arity - 1)),
        ("include" | "exclude", 3) | ("partition", 4) => (0, Use::Closure(1)),
        ("convlist" | "map_list_to_pairs", 3) | ("partition", 5) => (0, Use::Closure(2)),
        ("predsort", 3) => (0, Use::Closure(3)),
        _ => return None,
    })
}

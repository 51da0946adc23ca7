//! What the built-ins do beside proving, which decides what an explanation may conclude.

/// The kinds of goals, from the one that allows most conclusions to the one that allows none.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Effect {
    /// A relation that raises no error.
    Logical,
    /// With less bound, the goal has the same solutions or more, or it raises an error.
    Monotone,
    /// The same call always does the same, but it may prune the search or test what is bound.
    Stateless,
    Unknown,
    /// The goal changes what later goals see.
    Stateful,
}

const LOGICAL: &str = "true fail false = member append select permutation reverse last nextto";
const MONOTONE: &str = "is < > =< >= =:= =\\= succ plus length between nth0 nth1 sum_list sumlist \
    max_list min_list numlist atom_length functor arg =.. dif phrase repeat write writeln writeq nl tab \
    format #= #\\= #< #> #=< #>= in ins label all_different all_distinct";
const STATELESS: &str = "! \\+ not \\= == \\== @< @> @=< @>= compare var nonvar atom number integer \
    float atomic compound callable is_list ground copy_term memberchk sort msort keysort delete \
    subtract atom_codes atom_chars atom_concat findall bagof setof aggregate_all forall once ignore \
    call";
const STATEFUL_PREFIXES: &str = "assert retract abolish nb_ b_set flag record erase setarg gensym";

/// The effect of the built-in or library predicates of this name.
pub(super) fn effect_of(name: &str) -> Effect {
    let is_in = |names: &str| names.split(' ').any(|own| own == name);
    if is_in(LOGICAL) {
        Effect::Logical
    } else if is_in(MONOTONE) {
        Effect::Monotone
    } else if is_in(STATELESS) {
        Effect::Stateless
    } else if STATEFUL_PREFIXES.split(' ').any(|it| name.starts_with(it)) {
        Effect::Stateful
    } else {
        Effect::Unknown
    }
}

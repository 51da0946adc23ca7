//! Which built-in predicates a program may not redefine.
//!
//! A module may have its own version of any other built-in, and of any library predicate. That
//! version hides the engine's from the program, but not from the embedded libraries.

/// Whether no clause, declaration or import may take this name and arity. The protected predicates
/// are ISO's built-ins, and the few others that SWI-Prolog also protects.
pub fn is_protected(name: &str, arity: usize) -> bool {
    let arities = match name {
        "!" | "true" | "fail" | "false" | "repeat" => 0..=0,
        "halt" | "nl" | "flush_output" | "at_end_of_stream" => 0..=1,
        "\\+" | "abolish" | "acyclic_term" | "asserta" | "assertz" | "atom" | "atomic"
        | "callable" | "compound" | "current_input" | "current_output" | "current_predicate"
        | "discontiguous" | "dynamic" | "float" | "ground" | "initialization" | "integer"
        | "multifile" | "nonvar" | "number" | "once" | "retract" | "retractall" | "set_input"
        | "set_output" | "throw" | "var" => 1..=1,
        "close" | "get_byte" | "get_char" | "get_code" | "peek_byte" | "peek_char"
        | "peek_code" | "put_byte" | "put_char" | "put_code" | "read" | "write"
        | "write_canonical" | "writeq" => 1..=2,
        "call" => 1..=8,
        ","
        | ";"
        | "->"
        | "*->"
        | "<"
        | "="
        | "=.."
        | "=:="
        | "=<"
        | "=="
        | "=\\="
        | ">"
        | ">="
        | "@<"
        | "@=<"
        | "@>"
        | "@>="
        | "\\="
        | "\\=="
        | "atom_chars"
        | "atom_codes"
        | "atom_length"
        | "char_code"
        | "char_conversion"
        | "clause"
        | "copy_term"
        | "current_char_conversion"
        | "current_prolog_flag"
        | "is"
        | "keysort"
        | "length"
        | "number_chars"
        | "number_codes"
        | "predicate_property"
        | "set_prolog_flag"
        | "set_stream_position"
        | "sort"
        | "stream_property"
        | "subsumes_term"
        | "term_variables"
        | "unify_with_occurs_check" => 2..=2,
        "phrase" | "read_term" | "write_term" => 2..=3,
        "arg" | "atom_concat" | "bagof" | "catch" | "compare" | "current_op" | "findall"
        | "functor" | "numbervars" | "op" | "setof" => 3..=3,
        "open" => 3..=4,
        "sub_atom" => 5..=5,
        _ => return false,
    };
    arities.contains(&arity)
}

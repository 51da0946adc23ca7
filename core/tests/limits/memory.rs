//! The memory limit covers whatever a program grows, and what it lets go is given back.

use crate::with_engine;

const LIMIT: usize = 4 << 20;

/// Runs `step` for each `N` up to `count`, with a `Name` of its own, a `Long` atom and a long
/// `List`. Gives the last `N` if memory runs out, and checks that the handler has room to work.
fn runs_out_at(count: usize, step: &str) -> Option<usize> {
    let query = format!(
        "findall(Last, (
            format(atom(Long), '~`xt~50000|', []), numlist(1, 3000, List),
            catch(( between(1, {count}, N), nb_setval(last, N), atom_concat(a, N, Name), {step}, fail ),
                  error(resource_error(_), _),
                  ( forall(between(1, 10000, _), true), nb_getval(last, Last) ))
         ), [Found])"
    );
    let answer = with_engine(
        |settings| settings.memory_limit = LIMIT,
        |engine| engine.query(&query).next_answer(),
    );
    let answer = answer.unwrap_or_else(|stop| panic!("{step}: {stop:?}"))?;
    let found = answer.bindings.iter().find(|it| it.name == "Found");
    Some(found.unwrap().value.parse().unwrap())
}

#[test]
fn large_things_are_stopped_near_the_limit() {
    // Each of these keeps at least 48 kB.
    for step in [
        "assertz(kept(List))",
        "recordz(kept, List)",
        "atom_concat(Long, N, Atom), assertz(kept(Atom))",
        "atom_concat(Long, N, Atom), op(200, xfx, Atom)",
        "Big is N << 400000, nb_setval(Name, Big)",
        "set_prolog_flag(Name, List)",
        "engine_create(List, true, Name)",
        "engine_create(X, member(X, List), Name), engine_next(Name, _)",
        "engine_create(_, true, Name), engine_post(Name, List)",
        "open_string(Long, _)",
        "atom_to_memory_file(Long, _)",
        "new_memory_file(File), open_memory_file(File, write, Out), write(Out, Long), close(Out)",
        "open(comment, read, Stream), peek_string(Stream, 50000, _)",
    ] {
        assert!(runs_out_at(120, step).is_some(), "{step}");
    }
}

#[test]
fn many_small_things_are_stopped() {
    for step in [
        "assertz(kept(N), _)",
        "assertz(Name)",
        "Name:atom(a)",
        "flag(Name, _, N)",
        "op(200, xfx, Name)",
        "open_string(a, _)",
        "new_memory_file(_)",
        "open(comment, read, _)",
    ] {
        assert!(runs_out_at(40_000, step).is_some(), "{step}");
    }
}

#[test]
fn indexes_count() {
    let assert = "assertz(kept(N, N, N, N))";
    let indexed = format!("{assert}, kept(N,_,_,_), kept(_,N,_,_), kept(_,_,N,_), kept(_,_,_,N)");
    assert!(runs_out_at(40_000, &indexed).unwrap() < runs_out_at(40_000, assert).unwrap() * 3 / 4);
}

#[test]
fn one_format_cannot_pass_the_limit() {
    let step =
        "findall('~`xt~100000+', between(1, 100, _), Columns), atomic_list_concat(Columns, Format),
                open_null_stream(Null), format(Null, Format, [])";
    assert_eq!(runs_out_at(1, step), Some(1));
}

#[test]
fn a_copy_of_many_uses_of_one_large_value_shares_it() {
    for value in [
        "Value is 1 << 1000000",
        "atom_string(Long, Value)",
        "functor(Value, f, 20000)",
    ] {
        for copy in [
            "findall(Uses, true, [_])",
            "assertz(kept(Uses))",
            "assertz((kept(Term) :- Term = [_|Uses])), kept(_)",
            "length(Holes, 200), pairs_keys_values(Pairs, Holes, Uses), assertz((kept(Term) :- Term = Pairs)), kept(_)",
        ] {
            let step = format!(
                "{value}, length(Uses, 200), maplist(=(Value), Uses), {copy}, forall(between(1, 10000, _), true)"
            );
            assert_eq!(runs_out_at(1, &step), None, "{step}");
        }
    }
}

#[test]
fn the_graph_of_a_constraint_counts() {
    for constraint in [
        "circuit(Xs)",
        "ins(Xs, '..'(1, 1000)), all_distinct([1|Xs])",
    ] {
        let step = format!("use_module(library(clpfd)), length(Xs, 1000), {constraint}");
        assert_eq!(runs_out_at(1, &step), Some(1), "{step}");
    }
}

#[test]
fn what_is_let_go_is_reclaimed() {
    for step in [
        "atom_concat(Long, N, _)",
        "assertz(kept(List), Reference), erase(Reference)",
        "_ is N << 400000",
        "nb_setval(kept, List)",
        "open_string(Long, Stream), close(Stream)",
        "consult(comment)",
        "( N == 1 -> table(kept/1), dynamic(kept/1) ; true ), \\+ kept(N-List), abolish_all_tables",
    ] {
        assert_eq!(runs_out_at(400, step), None, "{step}");
    }
}

#[test]
fn engines_that_nothing_refers_to_are_freed() {
    let step =
        "engine_create(X, (engine_self(E), member(X, [E|List])), Engine), engine_next(Engine, _)";
    assert_eq!(runs_out_at(300, step), None);
}

//! Plain files, declarations, conditional compilation, operators and flags.

use super::{check, check_difference};

#[test]
fn a_later_file_replaces_a_predicate() {
    check(
        ":- consult(x).
         p(_, main).
         %- x.pl
         p(_, x).",
        "user:p [main]",
    );
}

#[test]
fn a_later_file_adds_to_a_multifile_predicate() {
    check(
        ":- multifile p/2.
         p(_, main).
         :- consult(x).
         %- x.pl
         p(_, x).",
        "user:p [main,x]",
    );
}

#[test]
fn a_later_file_adds_to_a_dynamic_predicate() {
    check_difference(
        ":- dynamic p/2.
         p(_, main).
         :- consult(x).
         %- x.pl
         p(_, x).",
        "user:p [main,x]",
    );
}

#[test]
fn an_included_text_adds_to_its_file() {
    check(
        "p(_, main).
         :- include(x).
         %- x.pl
         p(_, x).",
        "user:p [main,x]",
    );
}

#[test]
fn a_text_can_be_included_in_two_modules() {
    check(
        ":- use_module(m).
         :- use_module(n).
         %- m.pl
         :- module(m, []).
         :- include(x).
         %- n.pl
         :- module(n, []).
         :- include(x).
         %- x.pl
         p(_, x).",
        "m:p [x]; n:p [x]; user:p undefined",
    );
}

#[test]
fn a_plain_file_is_loaded_once_only() {
    check(
        ":- use_module(m).
         :- ensure_loaded(x).
         %- m.pl
         :- module(m, []).
         :- ensure_loaded(x).
         %- x.pl
         p(_, x).",
        "m:p [x]; user:p undefined",
    );
}

#[test]
fn a_plain_file_that_is_consulted_again_moves() {
    check_difference(
        ":- m:consult(x).
         :- n:consult(x).
         %- x.pl
         p(_, x).",
        "m:p undefined; n:p [x]",
    );
}

#[test]
fn an_extension_may_be_left_out() {
    check(
        ":- consult(x).
         :- consult('y.z').
         %- x.prolog
         p(_, x).
         %- y.z
         q(_, bare).
         %- y.z.pl
         q(_, extended).",
        "user:p [x]; user:q [extended]",
    );
}

#[test]
fn a_prefix_says_where_a_declaration_goes() {
    check(
        ":- m:dynamic(p/2).
         :- dynamic n:(p/2, [q/2]).",
        "user:p undefined; m:p []; n:q []",
    );
}

#[test]
fn a_table_may_be_declared_for_another_module() {
    check(
        ":- table m:p/2.
         m:p(_, main).",
        "m:p [main]; user:p undefined",
    );
}

#[test]
fn a_skipped_branch_defines_and_loads_nothing() {
    check(
        ":- if(fail).
         q(_, main).
         :- consult(x).
         :- else.
         r(_, main).
         :- endif.
         %- x.pl
         p(_, x).",
        "user:p undefined; user:q undefined; user:r [main]",
    );
}

#[test]
fn a_skipped_branch_declares_no_operator() {
    check(
        ":- dynamic p/2, q/2.
         :- if((true -> fail ; true)).
         :- op(700, xfx, likes).
         :- endif.
         p(_, read) :- nonvar(a likes b).",
        "user:p []",
    );
}

#[test]
fn a_condition_knows_the_built_ins() {
    check(
        ":- if(current_predicate(atom_length/2)).
         p(_, then).
         :- else.
         p(_, otherwise).
         :- endif.",
        "user:p [then]",
    );
}

#[test]
fn an_import_within_catch_brings_its_operators_at_once() {
    check(
        ":- dynamic p/2, q/2.
         :- catch(use_module(o), _, true).
         p(_, read) :- nonvar(a likes b).
         %- o.pl
         :- module(o, [op(700, xfx, likes), op(700, xfx, hates)]).",
        "user:p [read]",
    );
}

#[test]
fn an_import_list_selects_operators() {
    check(
        ":- dynamic p/2, q/2.
         :- use_module(o, except([op(_, _, likes)])).
         p(_, read) :- nonvar(a likes b).
         q(_, read) :- nonvar(a hates b).
         %- o.pl
         :- module(o, [op(700, xfx, likes), op(700, xfx, hates)]).",
        "user:p []; user:q [read]",
    );
}

#[test]
fn an_import_list_can_declare_an_operator() {
    check(
        ":- dynamic p/2, q/2.
         :- use_module(o, [op(700, xfx, knows)]).
         p(_, read) :- nonvar(a knows b).
         q(_, read) :- nonvar(a likes b).
         %- o.pl
         :- module(o, [op(700, xfx, likes), op(700, xfx, hates)]).",
        "user:p [read]; user:q []",
    );
}

#[test]
fn an_operator_can_be_declared_for_a_module_that_is_loaded_later() {
    check(
        ":- op(700, xfx, m:likes).
         :- use_module(m).
         %- m.pl
         :- module(m, []).
         p(_, read) :- nonvar(a likes b).",
        "m:p [read]",
    );
}

#[test]
fn an_exported_operator_may_belong_to_user() {
    check(
        ":- dynamic p/2, q/2.
         :- use_module(o, []).
         p(_, read) :- nonvar(a likes b).
         %- o.pl
         :- module(o, [op(700, xfx, user:likes)]).",
        "user:p [read]",
    );
}

#[test]
fn a_flag_can_be_set_for_another_module() {
    check(
        r":- dynamic p/2, q/2.
          :- use_module(m).
          p(_, read) :- nonvar('\z').
          %- m.pl
          :- module(m, []).
          :- set_prolog_flag(user:character_escapes, false).
          :- dynamic q/2.
          q(_, read) :- nonvar('\z').",
        "user:p [read]; m:q []",
    );
}

#[test]
fn the_flag_unknown_belongs_to_its_module() {
    check(
        ":- use_module(m).
         %- m.pl
         :- module(m, []).
         :- set_prolog_flag(unknown, fail).",
        "m:p fails; user:p undefined",
    );
}

#[test]
fn a_file_stays_in_its_module_when_it_includes_into_another() {
    check_difference(
        ":- m:include(x).
         q(_, main).
         %- x.pl
         p(_, x).",
        "m:p [x]; user:p undefined; user:q [main]",
    );
}

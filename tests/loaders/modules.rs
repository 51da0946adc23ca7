//! Imports, exports and clashes between modules.

use super::{check, check_difference};

#[test]
fn the_first_of_two_imports_wins() {
    check(
        ":- use_module(a).
         :- use_module(b).
         %- a.pl
         :- module(a, [p/2]).
         p(_, a).
         %- b.pl
         :- module(b, [p/2]).
         p(_, b).",
        "user:p [a]",
    );
}

#[test]
fn a_clause_hides_an_earlier_import() {
    check(
        ":- use_module(a).
         p(_, main).
         %- a.pl
         :- module(a, [p/2]).
         p(_, a).",
        "user:p [main]; a:p [a]",
    );
}

#[test]
fn a_clause_hides_a_later_import() {
    check(
        "p(_, main).
         :- use_module(a).
         %- a.pl
         :- module(a, [p/2]).
         p(_, a).",
        "user:p [main]",
    );
}

#[test]
fn a_clause_hides_an_import_by_name_too() {
    check_difference(
        ":- use_module(a, [p/2]).
         p(_, main).
         %- a.pl
         :- module(a, [p/2]).
         p(_, a).",
        "user:p [main]",
    );
}

#[test]
fn a_clause_hides_a_dynamic_import() {
    check(
        ":- use_module(a).
         p(_, main).
         %- a.pl
         :- module(a, [p/2]).
         :- dynamic p/2.
         p(_, a).",
        "user:p [main]; a:p [a]",
    );
}

#[test]
fn a_declaration_hides_a_dynamic_import() {
    check(
        ":- use_module(a).
         :- dynamic p/2.
         %- a.pl
         :- module(a, [p/2]).
         :- dynamic p/2.
         p(_, a).",
        "user:p []; a:p [a]",
    );
}

#[test]
fn a_library_gives_way_to_a_module_of_the_program() {
    check_difference(
        ":- use_module(library(lists)).
         :- use_module(l).
         %- l.pl
         :- module(l, [last/2]).
         last(_, l).",
        "user:last [l]",
    );
}

#[test]
fn an_imported_library_comes_before_user() {
    check(
        "last(_, main).
         :- use_module(m).
         :- use_module(n).
         %- m.pl
         :- module(m, []).
         :- use_module(library(lists)).
         %- n.pl
         :- module(n, []).",
        "m:last provided; n:last [main]",
    );
}

#[test]
fn a_library_is_imported_into_one_module_only() {
    check(
        ":- use_module(m).
         %- m.pl
         :- module(m, []).
         :- use_module(library(clpfd)).",
        "m:fd_inf provided; user:fd_inf undefined",
    );
}

#[test]
fn an_import_list_selects_from_a_library() {
    check(
        ":- use_module(library(clpfd), [fd_inf/2 as least]).",
        "user:least provided; user:fd_inf undefined; user:fd_sup undefined",
    );
}

#[test]
fn a_library_can_be_reexported() {
    check(
        ":- use_module(m).
         %- m.pl
         :- module(m, []).
         :- reexport(library(clpfd), [fd_inf/2]).",
        "user:fd_inf provided; user:fd_sup undefined",
    );
}

#[test]
fn a_renamed_exception_loses_its_old_name() {
    check(
        ":- use_module(a, except([p/2 as q])).
         %- a.pl
         :- module(a, [p/2]).
         p(_, a).",
        "user:p undefined; user:q [a]",
    );
}

#[test]
fn an_import_by_name_need_not_be_exported() {
    check(
        ":- use_module(a, [q/2]).
         %- a.pl
         :- module(a, [p/2]).
         p(_, a).
         q(_, private).",
        "user:q [private]; user:p undefined",
    );
}

#[test]
fn a_malformed_item_costs_only_itself() {
    check(
        ":- use_module(a, [nonsense, p/2]).
         %- a.pl
         :- module(a, [p/2]).
         p(_, a).",
        "user:p [a]",
    );
}

#[test]
fn only_protected_built_ins_cannot_be_redefined() {
    check(
        "succ(_, main).
         :- use_module(a, [p/2 as atom_length]).
         %- a.pl
         :- module(a, [p/2]).
         p(_, a).",
        "user:succ [main]; user:atom_length provided",
    );
}

#[test]
fn a_prefix_says_which_module_imports() {
    check(
        ":- use_module(m:a).
         :- n:use_module(b).
         %- a.pl
         :- module(a, [p/2]).
         p(_, a).
         %- b.pl
         :- module(b, [p/2]).
         p(_, b).",
        "user:p undefined; m:p [a]; n:p [b]",
    );
}

#[test]
fn a_prefix_says_which_module_takes_a_plain_file() {
    check(
        ":- m:consult(x).
         %- x.pl
         p(_, x).",
        "user:p undefined; m:p [x]",
    );
}

#[test]
fn the_options_of_load_files_count() {
    check(
        ":- load_files(a, [imports([p/2 as q])]).
         :- load_files(missing, [if(exists)]).
         %- a.pl
         :- module(a, [p/2]).
         p(_, a).",
        "user:p undefined; user:q [a]",
    );
}

#[test]
fn a_directive_can_export() {
    check(
        ":- use_module(m).
         %- m.pl
         :- module(m, []).
         :- export(p/2).
         p(_, m).",
        "user:p [m]",
    );
}

#[test]
fn a_module_may_name_its_dialects() {
    check(
        ":- use_module(a).
         %- a.pl
         :- module(a, [p/2], []).
         p(_, a).
         q(_, a).",
        "user:p [a]; user:q undefined",
    );
}

#[test]
fn an_included_text_may_declare_the_module() {
    check(
        ":- use_module(a).
         %- a.pl
         :- include(header).
         p(_, a).
         q(_, a).
         %- header.pl
         :- module(a, [p/2]).",
        "user:p [a]; user:q undefined",
    );
}

#[test]
fn a_cycle_of_modules_sees_an_export_that_is_imported_later() {
    check(
        ":- use_module(r, []).
         %- r.pl
         :- module(r, [p/2]).
         :- use_module(s).
         :- use_module(a).
         %- s.pl
         :- module(s, []).
         :- use_module(r).
         %- a.pl
         :- module(a, [p/2]).
         p(_, a).",
        "s:p [a]",
    );
}

#[test]
fn a_module_sees_its_base() {
    check(
        ":- use_module(a, []).
         :- use_module(m).
         %- m.pl
         :- module(m, []).
         :- set_module(base(a)).
         %- a.pl
         :- module(a, [p/2]).
         p(_, a).",
        "m:p [a]; user:p undefined",
    );
}

#[test]
fn every_module_sees_system() {
    check("system:p(_, main).", "m:p [main]");
}

#[test]
fn a_name_that_a_library_lacks_displaces_no_import() {
    check(
        ":- use_module(library(clpfd), [fd_inf/2]).
         :- catch(use_module(library(lists), [fd_inf/2]), _, true).",
        "user:fd_inf provided",
    );
}

#[test]
fn load_files_can_impose_a_module() {
    check(
        ":- load_files(a, [module(b)]).
         %- a.pl
         :- module(a, [p/2]).
         p(_, a).
         q(_, a).",
        "user:p [a]; user:q undefined; b:q [a]",
    );
}

#[test]
fn an_imposed_module_keeps_the_exports_of_its_own_file() {
    check(
        ":- use_module(m).
         %- m.pl
         :- module(m, [p/2]).
         p(_, m).
         :- load_files(a, [module(m)]).
         %- a.pl
         :- module(a, [q/2]).
         q(_, a).",
        "user:p [m]; user:q undefined; m:q [a]",
    );
}

#[test]
fn a_module_without_a_name_takes_that_of_its_file() {
    check(
        ":- use_module(m).
         :- autoload(missing, [r/2]).
         %- m.pl
         :- module(_, [p/2]).
         p(_, m).
         q(_, m).",
        "user:p [m]; user:q undefined; m:q [m]",
    );
}

#[test]
fn a_file_of_a_pack_finds_the_libraries_of_the_pack() {
    check_difference(
        ":- use_module(library(own)).
         :- use_module(library(socket)).
         %- pack.pl
         name(own).
         %- prolog/own.pl
         :- module(own, [p/2]).
         p(_, own).",
        "user:p [own]",
    );
}

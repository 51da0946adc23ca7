//! Rules, control constructs and directives.

use crate::{check, check_unchanged};

#[test]
fn a_body_has_one_goal_a_line() {
    check(
        "p(X,Y):-q(X),!,\\+r(Y),X=Y.",
        "p(X, Y) :-\n    q(X),\n    !,\n    \\+ r(Y),\n    X = Y.\n",
    );
    check("p :-\n\tq\n\t, r\n\t.\n", "p :-\n    q,\n    r.\n");
    check("p :-\n  q,\n\n\n  r.\n", "p :-\n    q,\n\n    r.\n");
}

#[test]
fn a_single_goal_stays_on_the_line_that_its_author_chose() {
    check("p(X):-q(X).", "p(X) :- q(X).\n");
    check("p(X)\n  :- q(X).", "p(X) :-\n    q(X).\n");
    check_unchanged("article --> [a] | [the].\n");
}

#[test]
fn branches_are_aligned() {
    check(
        "p(X):-(X>0->a,b;X<0*->(c;d);e),f.",
        "
p(X) :-
    (   X > 0
    ->  a,
        b
    ;   X < 0
    *-> (   c
        ;   d
        )
    ;   e
    ),
    f.
",
    );
    check("p:-a,b;c.", "p :-\n        a,\n        b\n    ;   c.\n");
    check(
        "p:-((a;b)->c;d).",
        "p :-\n    (   ( a ; b )\n    ->  c\n    ;   d\n    ).\n",
    );
}

#[test]
fn goals_in_arguments_become_a_block_once_they_take_two_lines() {
    check_unchanged("p(L) :-\n    findall(X, (q(X), r(X)), L).\n");
    check(
        "p(L):-findall(X,(q(X),\nr(X)),L),\\+ (a,\nb).",
        "
p(L) :-
    findall(X, ( q(X),
                 r(X)
               ), L),
    \\+ ( a,
         b
       ).
",
    );
    check_unchanged("p :-\n    forall(a,\n           (   b,\n               c\n           )).\n");
}

#[test]
fn an_indented_repeat_loop_stays_indented() {
    check(
        "p :-\n  repeat,\n    read(X),\n    X == end,\n  !.",
        "p :-\n    repeat,\n        read(X),\n        X == end,\n    !.\n",
    );
}

#[test]
fn grammar_rules_and_single_sided_rules() {
    check(
        "digits([D|T]),[x]-->[D],{digit(D),!},\"a\",digits(T).",
        "digits([D|T]), [x] -->\n    [D],\n    { digit(D), ! },\n    \"a\",\n    digits(T).\n",
    );
    check("a-->{b,\nc}.", "a -->\n    { b,\n      c\n    }.\n");
    check(
        "max(X,Y,Z),X>=Y=>Z=X,!.",
        "max(X, Y, Z), X >= Y =>\n    Z = X,\n    !.\n",
    );
    check("p(X),\nq(X)=>r.", "p(X),\n    q(X) =>\n    r.\n");
}

#[test]
fn directives_and_queries() {
    check(":-dynamic a/1,b//2.", ":- dynamic a/1, b//2.\n");
    check(":-dynamic a/1,\n b/2.", ":- dynamic\n    a/1,\n    b/2.\n");
    check("?-a,\nb.\n%@ true.", "?- a,\n   b.\n%@ true.\n");
    check(":-module(m,[a/1,b/2]).", ":- module(m, [a/1, b/2]).\n");
    check(
        ":- module(m, [\n  a/1, b/2,\n  op(700,xfx,likes)]).",
        "
:- module(m,
          [ a/1,
            b/2,
            op(700, xfx, likes)
          ]).
",
    );
}

#[test]
fn a_notation_of_the_authors_keeps_its_lines() {
    check("ann   likes f(a,b).", "ann likes f(a, b).\n");
    check_unchanged("ann\n      likes\n  f(a,b).\n");
}

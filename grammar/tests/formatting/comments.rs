//! Where comments go. Their text never changes.

use crate::{check, check_unchanged};

#[test]
fn comments_move_with_their_code() {
    check(
        "  % about p\n  p:- % head\n % first\n a, /* inline */ b(/* c */ X). % end",
        "% about p\np :- % head\n    % first\n    a, /* inline */\n    b(/* c */ X). % end\n",
    );
}

#[test]
fn comments_in_branches() {
    check(
        "p :- ( % test\n a -> b\n   % after b\n % otherwise\n ; c % last\n ).",
        "
p :-
    (   % test
        a
    ->  b
        % after b
    % otherwise
    ;   c % last
    ).
",
    );
}

#[test]
fn a_comment_opens_its_branch() {
    check(
        "p :- ( a ->\n  % why\n  b\n).",
        "p :-\n    (   a\n    ->  % why\n        b\n    ).\n",
    );
}

#[test]
fn a_comment_follows_the_last_goal_of_a_line_that_is_split() {
    check(
        "p :- the_first_goal, b.   % why",
        "p :-\n    the_first_goal,\n    b.   % why\n",
    );
}

#[test]
fn a_column_of_comments_stays_one() {
    check(
        "p :-\n  q(A,B,C), % first\n  r.        % second,\n            % continued\n",
        "p :-\n    q(A, B, C), % first\n    r.          % second,\n                % continued\n",
    );
    check(
        "p:-\n\tq.\t\t% far\n",
        "p :-\n    q.                  % far\n",
    );
}

#[test]
fn a_comment_keeps_a_separator_on_the_next_line() {
    check("p :- a % why\n, b.", "p :-\n    a % why\n  , b.\n");
    check("f([a, b % last\n]).", "f([ a, b % last\n  ]).\n");
}

#[test]
fn code_that_is_commented_out_stays_at_the_margin() {
    check_unchanged("p :-\n    a,\n%   b,\n    c.\n");
}

#[test]
fn queries_answers_and_banners_stay_as_they_are() {
    check_unchanged(
        "% ?- p(X,Y),q.\n%@ X = [1,2] ;  \n%@ false.\n\n/** <examples>\n?- p(X,Y).\n*/\n",
    );
    check_unchanged("a.\n\n\t\t/*****\n\t\t * B *\n\t\t *****/\n\nb.\n");
}

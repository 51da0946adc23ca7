//! Spaces and line breaks within a term.

use resolvent_grammar::{Operators, Span, Specifier, format};

use crate::{check, check_unchanged};

#[test]
fn spaces() {
    check("f( a ,[ b,c | T ],( d ) ) .", "f(a, [b, c|T], (d)).\n");
    check(
        "p:-X is-1,Y=(a,b),Z is X+Y * 2,m:q([k=v],X -1,2  squared).",
        "
p :-
    X is -1,
    Y = (a, b),
    Z is X+Y * 2,
    m:q([k=v], X - 1, 2 squared).
",
    );
}

#[test]
fn spaces_that_carry_meaning_stay() {
    check_unchanged("f(- 1, -1, -(1), - (1), - - a, \\+ (a, b), \\+(a, b), a - -1).\n");
    check_unchanged("p(X) :- X = # .\n");
}

#[test]
fn a_term_after_an_unknown_prefix_operator_keeps_its_parenthesis() {
    check_unchanged(":- chr_constraint mod(+a, ?(b)).\n");
    check_unchanged(":- chr_constraint =<(a, b).\n");
    check("p(X mod(2),a=<(b)).", "p(X mod (2), a =< (b)).\n");
}

#[test]
fn tokens_keep_their_spelling() {
    check_unchanged(
        "f(0x1F, 0'a, 0' , 1_000, 1.0E3, 1.5NaN, 'a', \"\\x41\\\", `b`, [ ], '.'(a, [])).\n",
    );
    check("p:-q(\"a\n  b\",c).", "p :-\n    q(\"a\n  b\", c).\n");
}

#[test]
fn the_authors_breaks_between_arguments_stay() {
    check(
        "p:-catch(a,\nE,b),X=[\n1,\n2\n],q([ a,\nb]).",
        "
p :-
    catch(a,
          E, b),
    X = [
        1,
        2
    ],
    q([ a,
        b
      ]).
",
    );
    check_unchanged("f([ a\n  , b\n  | T\n  ]).\n");
    check_unchanged("p(X) :-\n    X is a\n         + b.\n");
}

#[test]
fn long_lines_are_broken() {
    check(
        "p :- format(user_error, \"~w is not among the ~w that are known~n\", [Name, Kind]), \
         Options = [access(read), file_type(prolog), relative_to(Directory), solutions(all)], \
         findall(Name-Value, (member(Name, Names), lookup(Name, Table, Value)), AllThePairs), \
         Total is first_part(Alpha, Beta) + second_part(Gamma, Delta) + third_part(Epsilon).",
        r#"
p :-
    format(user_error, "~w is not among the ~w that are known~n", [Name, Kind]),
    Options = [ access(read),
                file_type(prolog),
                relative_to(Directory),
                solutions(all)
              ],
    findall(Name-Value,
            (member(Name, Names), lookup(Name, Table, Value)),
            AllThePairs),
    Total is first_part(Alpha, Beta) + second_part(Gamma, Delta) +
             third_part(Epsilon).
"#,
    );
}

#[test]
fn short_items_fill_their_lines() {
    check(
        "primes([2,3,5,7,11,13,17,19,23,29,31,37,41,43,47,53,59,61,67,71,73,79,\n83,89]).",
        "
primes([2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61, 67,
        71, 73, 79, 83, 89]).
",
    );
}

#[test]
fn wide_characters_count_as_they_are_shown() {
    check("日本(a,\nb).", "日本(a,\n     b).\n");
}

#[test]
fn boards_keep_their_rows() {
    check_unchanged("goal([1,2,3, 4,5,6, 7,8,0]).\n");
    check_unchanged("row([w,w,w,o,o,w,w,w,w]).\n");
    check(
        "p(B):-B=[[1,_,3],\n[_,5,_],\n[7,_,9]].",
        "p(B) :-\n    B = [[1,_,3],\n         [_,5,_],\n         [7,_,9]].\n",
    );
    check(
        "  m([ 1,  2,\n     10, 20,\n      3,  4]).",
        "m([ 1,  2,\n   10, 20,\n    3,  4]).\n",
    );
}

#[test]
fn columns_stay() {
    check_unchanged(
        "p :-\n    (   X < 0  -> a\n    ;   X >= 9 -> b\n    ;   X == 1 -> c\n    ;   d\n    ).\n",
    );
    check_unchanged("age(ann,     7).\nage(robert, 11).\nage(christopher,9).\n");
    check_unchanged("noun       --> [cat].\ndeterminer --> [the].\n");
    check_unchanged("cell(1,1). cell(1,2).\ncell(2,1). cell(2,2).\n");
    check_unchanged("p :-\n    X    = 1,\n    Long = 2.\n");
    check_unchanged("p([ a    - 1,\n    long - 2\n  ]).\n");
    check("f(a,\tb).\nf(abcd, c).", "f(a,    b).\nf(abcd, c).\n");
}

#[test]
fn stray_spaces_are_no_columns() {
    check("f(a,  b).\nf(c,  d).", "f(a, b).\nf(c, d).\n");
    check("f(a). f(b).", "f(a).\nf(b).\n");
}

#[test]
fn dicts_keep_their_tags_and_dots_close() {
    check(
        "p(D,E):-E=D .put(_{a:1,b: -1,c:t{}}).x,q(D.1,D.(k)).",
        "p(D, E) :-\n    E = D.put(_{a:1, b: -1, c:t{}}).x,\n    q(D.1, D.(k)).\n",
    );
    check_unchanged("p(X) :-\n    X = _{a:1,\n          b:2}.\n");
    check_unchanged("p(D, E) :-\n    E = D.put(a, 1)\n        .put(b, 2).\n");
    check_unchanged("P.sum() := P.x + P.y.\n");
}

#[test]
fn the_text_of_a_quasi_quotation_is_untouched() {
    check(
        "p(X):-X={|f(A,B)||a,b.  \n\tc |},q(A,B).",
        "p(X) :-\n    X = {|f(A,B)||a,b.  \n\tc |},\n    q(A, B).\n",
    );
}

#[test]
fn a_block_operator_keeps_its_spacing() {
    let mut operators = Operators::default();
    operators.set("[]", 100, Specifier::Yf);
    let text = "p(A):-X is A[1,2][ 3 ]+(A+1)[],q(X).";
    assert_eq!(
        format(text, Span::new(0, text.len()), |_| &operators).text,
        "p(A) :-\n    X is A[1,2][ 3 ]+(A+1)[],\n    q(X).\n"
    );
}

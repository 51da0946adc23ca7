% Showing lists of character codes as text, wherever portray/1 is consulted.
:- module(portray_text, [portray_text/1, set_portray_text/2, set_portray_text/3]).

:- dynamic changed_/2.

%! portray_text(+Boolean)
%  Chooses whether print/1 and listing/1 write a list of printable codes as `text`.
portray_text(IsOn) :- set_portray_text(enabled, IsOn).

%! set_portray_text(+Key, +Value)
%! set_portray_text(+Key, -Old, +New)
%  Changes a setting: enabled, min_length for the shortest list that counts as text, or ellipsis for the longest
%  that is written in full.
set_portray_text(Key, Value) :- set_portray_text(Key, _, Value).
set_portray_text(Key, Old, New) :-
    must_be(oneof([enabled, min_length, ellipsis]), Key),
    setting_(Key, Old),
    ( Key == enabled -> must_be(boolean, New) ; must_be(nonneg, New) ),
    retractall(changed_(Key, _)),
    assertz(changed_(Key, New)),
    ( Key == enabled, New == true -> install_ ; true ).

setting_(Key, Value) :-
    ( changed_(Key, Own) -> Value = Own ; memberchk(Key-Value, [enabled-false, min_length-3, ellipsis-30]) ).

install_ :-
    (   clause(user:portray(_), portray_text:portray_codes_(_))
    ->  true
    ;   assertz(user:(portray(Term) :- portray_text:portray_codes_(Term)))
    ).

portray_codes_(Term) :-
    setting_(enabled, true),
    '$skip_list'(Length, Term, Tail),
    ( Tail == [] ; var(Tail) ),
    setting_(min_length, Least),
    Length >= max(Least, 1),
    length(Codes, Length),
    append(Codes, _, Term),
    maplist(is_text_code_, Codes),
    !,
    setting_(ellipsis, Most),
    write('`'),
    (   Length > Most, Most > 5
    ->  Front is Most - 5,
        length(First, Front), append(First, _, Codes),
        length(Last, 5), once(append(_, Last, Codes)),
        maplist(put_escaped_, First), write(...), maplist(put_escaped_, Last)
    ;   maplist(put_escaped_, Codes)
    ),
    ( Tail == [] -> true ; format("|~w", [Tail]) ),
    write('`').

is_text_code_(Code) :- integer(Code), ( between(32, 126, Code) -> true ; memberchk(Code, [9, 10, 13]) ).

put_escaped_(Code) :-
    (   memberchk(Code-Letter, [9-t, 10-n, 13-r, 0'\\ -(\), 0'`-'`'])
    ->  format("\\~w", [Letter])
    ;   put_code(Code)
    ).

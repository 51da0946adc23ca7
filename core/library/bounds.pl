% The solver that came before library(clpfd), to which this library hands its constraints.
:- module(bounds,
          [ op(760, yfx, #<=>), op(750, xfy, #=>), op(750, yfx, #<=), op(740, yfx, #\/),
            op(730, yfx, #\), op(720, yfx, #/\), op(710, fy, #\), op(700, xfx, #>),
            op(700, xfx, #<), op(700, xfx, #>=), op(700, xfx, #=<), op(700, xfx, #=),
            op(700, xfx, #\=), op(700, xfx, in), op(550, xfx, ..),
            (#=)/2, (#\=)/2, (#<)/2, (#=<)/2, (#>)/2, (#>=)/2, (#\)/1, (#\)/2, (#/\)/2, (#\/)/2,
            (#=>)/2, (#<=)/2, (#<=>)/2, in/2, indomain/1, label/1, labeling/2, all_different/1,
            lex_chain/1, serialized/2, sum/3, tuples_in/2
          ]).

:- use_module(library(clpfd)).

%! in(?Variables, +Range)
%  The variable, or each one of a list, is an integer in Low..High.
in(Variables, Range) :-
    ( is_list(Variables) -> List = Variables ; List = [Variables] ),
    (   nonvar(Range), Range = ..(From, To), ground(Range), From \== inf, To \== sup
    ->  Low is From,
        High is To,
        ins(List, ..(Low, High))
    ;   ins(List, Range)
    ).

%! #<=>(?P, ?Q)
%! #=>(?P, ?Q)
%! #<=(?Q, ?P)
%  The old names of #<==>, #==> and #<==.
#<=>(P, Q) :- post_(#<=>(P, Q)).
#=>(P, Q) :- post_(#=>(P, Q)).
#<=(Q, P) :- post_(#<=(Q, P)).

post_(Old) :- renamed_(Old, New), call(New).

renamed_(Old, New) :-
    (   compound(Old)
    ->  mapargs(renamed_, Old, Inner),
        Inner =.. [Name|Arguments],
        ( memberchk(Name-Later, [(#<=>)-(#<==>), (#=>)-(#==>), (#<=)-(#<==)]) -> true ; Later = Name ),
        New =.. [Later|Arguments]
    ;   New = Old
    ).

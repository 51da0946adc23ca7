% library(prolog_xref) and library(prolog_source), which read a file without loading it.
:- use_module(library(prolog_source)).
:- use_module(library(prolog_xref)).

source(File) :-
    tmp_file(source, Base),
    file_name_extension(Base, pl, File),
    setup_call_cleanup(open(File, write, Out), forall(line(Line), format(Out, "~w~n", [Line])), close(Out)).

line(':- module(sample, [top/1, op(700, xfx, likes)]).').
line(':- use_module(library(pairs), [pairs_keys/2]).').
line(':- use_module(library(clpfd), [op(_, _, _)]).').
line(':- dynamic seen/1.').
line('top(X) :- findall(Y, X likes Y, Ys), \\+ seen(Ys),').
line('    phrase(word, Ys), missing(_ #= 1).').
line('a likes b.').
line('word --> [w], other:rest.').

sorted(Template, Goal, Sorted) :- findall(Template, ( Goal, numbervars(Template, 0, _) ), All), sort(All, Sorted).

case(F, module, M, xref_module(F, M)).
case(F, exported, Hs, sorted(H, xref_exported(F, H), Hs)).
case(F, defined, Ds, sorted(H-How, ( xref_defined(F, H, How), How \= imported(_) ), Ds)).
case(F, imported, yes, xref_defined(F, pairs_keys(_, _), imported(_))).
case(F, called, Cs, sorted(C-By, xref_called(F, C, By), Cs)).
case(_, operators_stay_inside, P, current_op(P, xfx, likes)).
case(F, at_line, T, setup_call_cleanup(open(F, read, S), read_source_term_at_location(S, T, [line(4)]), close(S))).
case(F, exports, yes, source_exports(F, top/1)).
case(F, cleaned, M, ( xref_clean(F), xref_module(F, M) )).
case(_, segments, S-A, ( path_segments_atom(S, 'a/b/c'), path_segments_atom(x/y, A) )).

main :-
    source(File),
    xref_source(File),
    forall(case(File, Name, X, Goal),
           ( catch(findall(X, Goal, R), error(R, _), true), format("~w: ~q~n", [Name, R]) )),
    delete_file(File).

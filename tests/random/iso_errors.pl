% Calls each ISO built-in with one argument at a time replaced by a doubtful one, and prints the outcome.
% It is plain ISO Prolog, so that GNU Prolog runs it too. It needs a file `data` in the working folder.

:- dynamic(changing/1).

fixed(1).

main :-
    write(begin), nl,
    goal(Good),
    Good =.. [Name|Arguments],
    spoiled(Arguments, Spoiled),
    Goal =.. [Name|Spoiled],
    \+ disputed(Goal),
    catch(( \+ Goal -> Outcome = fails ; Outcome = succeeds ), error(Formal, _), brief(Formal, Outcome)),
    \+ \+ ( numbervars(Goal-Outcome, 0, _), nl, write_canonical(Goal), write(' gives '), writeq(Outcome) ),
    fail.
main :- nl.

% The wording of a syntax error is each system's own.
brief(syntax_error(_), syntax_error) :- !.
brief(Formal, Formal).

spoiled([_|Arguments], [Doubtful|Arguments]) :- doubtful(Doubtful).
spoiled([Argument|Arguments], [Argument|Spoiled]) :- spoiled(Arguments, Spoiled).

doubtful(_).
doubtful(word).
doubtful(1).
doubtful(-2).
doubtful(1.5).
doubtful(f(x)).
doubtful([_]).
doubtful([word]).
doubtful([f(x)]).
doubtful([x|_]).
doubtful([x|y]).

goal(call(true)).
goal(once(true)).
goal(\+ true).
goal(functor(_, f, 2)).
goal(arg(1, f(a), _)).
goal(_ =.. [f, a]).
goal(f(a) =.. _).
goal(term_variables(f(_), _)).
goal(compare(_, a, b)).
goal(sort([b, a], _)).
goal(keysort([b-1], _)).
goal(_ is 1).
goal(1 < 2).
goal(clause(changing(_), _)).
goal(assertz(changing(1))).
goal(retract(changing(1))).
goal(retractall(changing(_))).
goal(abolish(gone/1)).
goal(current_predicate(fixed/1)).
goal(findall(a, true, _)).
goal(bagof(a, true, _)).
goal(setof(a, true, _)).
goal(atom_length(abc, _)).
goal(atom_concat(a, b, _)).
goal(atom_concat(_, _, ab)).
goal(sub_atom(abc, _, _, _, _)).
goal(atom_chars(_, [a])).
goal(atom_chars(a, _)).
goal(atom_codes(_, [97])).
goal(atom_codes(a, _)).
goal(char_code(_, 97)).
goal(char_code(a, _)).
goal(number_chars(_, ['1'])).
goal(number_chars(1, _)).
goal(number_codes(_, [49])).
goal(number_codes(1, _)).
goal(op(0, xfx, name)).
goal(current_op(_, _, mod)).
goal(char_conversion(a, a)).
goal(set_prolog_flag(unknown, error)).
goal(current_prolog_flag(unknown, _)).
goal(open(data, read, _, [])).
goal(close(user_input, [])).
goal(current_input(_)).
goal(current_output(_)).
goal(set_input(user_input)).
goal(set_output(user_output)).
goal(flush_output(user_output)).
goal(stream_property(_, input)).
goal(at_end_of_stream(user_output)).
goal(set_stream_position(user_input, _)).
goal(get_char(user_input, _)).
goal(peek_char(user_input, _)).
goal(get_code(user_input, _)).
goal(peek_code(user_input, _)).
goal(put_char(user_error, a)).
goal(put_code(user_error, 97)).
goal(nl(user_error)).
goal(read_term(user_input, _, [])).
goal(write_term(user_error, a, [])).

% What a list does as a goal, a clause or an expression is no part of ISO.
disputed(Goal) :- used(Goal, Term), nonvar(Term), Term = [_|_].
% With two faults in one list, ISO allows either error.
disputed(keysort(Pairs, Sorted)) :- ( starts_with_x(Pairs) ; starts_with_x(Sorted) ).
disputed(atom_codes(_, Codes)) :- Codes == [x|y].
disputed(number_codes(_, Codes)) :- Codes == [x|y].
% GNU Prolog blames the tail here, and ISO the whole list.
disputed(op(_, _, Names)) :- Names == [x|y].

starts_with_x(List) :- nonvar(List), List = [First|_], First == x.

used(call(Goal), Goal).
used(once(Goal), Goal).
used(\+ Goal, Goal).
used(findall(_, Goal, _), Goal).
used(bagof(_, Goal, _), Goal).
used(setof(_, Goal, _), Goal).
used(assertz(Clause), Clause).
used(retract(Clause), Clause).
used(retractall(Head), Head).
used(_ is Expression, Expression).
used(Expression < _, Expression).
used(_ < Expression, Expression).

% Putting goals around the calls of a predicate, without changing its clauses.
:- module(prolog_wrap,
          [call_wrapped/2, current_predicate_wrapper/4, unwrap_predicate/2, wrap_predicate/4]).

:- meta_predicate wrap_predicate(:, +, -, 0), unwrap_predicate(:, ?), current_predicate_wrapper(:, -, -, -).

% wrapper_(Head, Home, Name, Wrapped, Body) holds the wrappers of each predicate, outermost first.
:- dynamic wrapper_/5.

%! wrap_predicate(:Head, +Name, -Wrapped, :Body)
%  From now on a call of Head runs Body, in which calling Wrapped runs the predicate as it was. A wrapper
%  of the same Name is replaced.
wrap_predicate(Qualified, Name, Wrapped, Body) :-
    must_be(atom, Name),
    must_be(var, Wrapped),
    home_(Qualified, Home, Head),
    general_(Head, General),
    '$set_wrappers'(Home:General, [Name], dispatch_(_)),
    findall(wrapper_(General, Home, Own, Inner, Goal), retract(wrapper_(General, Home, Own, Inner, Goal)), Old),
    New = wrapper_(Head, Home, Name, Wrapped, Body),
    ( select(wrapper_(_, _, Name, _, _), Old, New, All) -> true ; All = [New|Old] ),
    forall(member(Wrapper, All), assertz(Wrapper)),
    announce_(Home, General).

%! unwrap_predicate(:Predicate, ?Name)
%  Removes the outermost wrapper of this name from the predicate Name/Arity, or that of a head. Fails if it has none.
unwrap_predicate(Qualified, Name) :-
    strip_module(Qualified, Module, Given),
    ( subsumes_term(_/_, Given) ; subsumes_term(_//_, Given) ),
    !,
    pi_head(Given, Head),
    unwrap_(Module:Head, Name).
unwrap_predicate(Head, Name) :- unwrap_(Head, Name).

unwrap_(Qualified, Name) :-
    home_(Qualified, Home, Head),
    general_(Head, General),
    once(retract(wrapper_(General, Home, Name, _, _))),
    announce_(Home, General).

%! current_predicate_wrapper(:Head, -Name, -Wrapped, -Body)
%  The predicate of Head has this wrapper. The outermost comes first.
current_predicate_wrapper(Qualified, Name, Wrapped, Body) :-
    home_(Qualified, Home, Head),
    wrapper_(Head, Home, Name, Wrapped, Own),
    ( Own = Home:Plain -> Body = Plain ; Body = Own ).

%! call_wrapped(+Name, +Goal)
%  Calls Module:Head past the wrapper Name and those outside it. The argument Wrapped of wrap_predicate/4 calls this.
call_wrapped(Name, Qualified) :-
    home_(Qualified, Home, Head),
    names_(Home, Head, Names),
    ( append(_, [Name|Inner], Names) -> true ; Inner = [] ),
    call_through_(Inner, Home, Head).

dispatch_(Home:Head) :-
    names_(Home, Head, Names),
    call_through_(Names, Home, Head).

call_through_([], Home, Head) :- '$call_unwrapped'(Home:Head).
call_through_([Name|_], Home, Head) :-
    once(wrapper_(Head, Home, Name, call(prolog_wrap:call_wrapped(Name, Home:Head)), Body)),
    call(Body).

names_(Home, Head, Names) :-
    general_(Head, General),
    findall(Name, wrapper_(General, Home, Name, _, _), Names).

announce_(Home, Head) :-
    names_(Home, Head, Names),
    '$set_wrappers'(Home:Head, Names, dispatch_(_)).

home_(Qualified, Home, Head) :-
    strip_module(Qualified, Module, Head),
    must_be(callable, Head),
    predicate_property(Module:Head, implementation_module(Home)).

general_(Head, General) :- functor(Head, Name, Arity), functor(General, Name, Arity).

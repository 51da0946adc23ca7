% SLD resolution, a step at a time and under a choice of strategy.
%
% A resolvent is a list of goal(Goal, Module, Cut). Cut is the choice level that a cut in Goal returns
% to; the fair strategies have no use for it, as they solve a predicate with a cut in one step.
:- module(sld, [sld_step/2, sld_solve/2]).

:- meta_predicate sld_step(:, -), sld_solve(0, +).

%! sld_step(:Goals, -Resolvent)
%  Resolvent is a child of the list Goals in the SLD tree: the first goal is resolved with each clause
%  in turn. A built-in, a negation, a condition or a predicate with a cut is solved in one step.
sld_step(Qualified, Resolvent) :-
    strip_module(Qualified, Module, Goals),
    must_be(list, Goals),
    Goals = [First|Rest],
    conjuncts(First, Module, none, [Selected|Others], []),
    child(single, Selected, Others, New),
    foldl(plain_goal(Module), New, Plain, Rest),
    Resolvent = Plain.

plain_goal(Caller, goal(Goal, Module, _), [Plain|Goals], Goals) :-
    ( Module == Caller -> Plain = Goal ; Plain = Module:Goal ).

%! sld_solve(:Goal, +Options)
%  Proves Goal by strategy(dfs, bfs or iddfs). The last two reach every answer of a pure program,
%  shortest proofs first. steps(N) gives the length of the proof, and max_depth(N) bounds it.
%  occurs_check(Bool) says how to unify.
sld_solve(Qualified, Options) :-
    strip_module(Qualified, Module, Goal),
    must_be(callable, Goal),
    must_be(list, Options),
    maplist(check_option, Options),
    option(strategy(Strategy), Options, dfs),
    option(max_depth(Limit), Options, none),
    current_prolog_flag(occurs_check, Outer),
    option(occurs_check(Inner), Options, Outer),
    with_occurs_check(Inner, Outer, solve(Strategy, Goal, Module, Limit, Steps)),
    option(steps(Steps), Options, _).

check_option(Option) :-
    must_be(nonvar, Option),
    ( is_option(Option) -> true ; domain_error(sld_option, Option) ).

is_option(strategy(Strategy)) :- must_be(oneof([dfs, bfs, iddfs]), Strategy).
is_option(max_depth(Depth)) :- must_be(nonneg, Depth).
is_option(occurs_check(Wanted)) :- must_be(boolean, Wanted).
is_option(steps(_)).

% The flag is Inner just while Goal runs, however that is entered or left.
with_occurs_check(Same, Same, Goal) :- !, call(Goal).
with_occurs_check(Inner, Outer, Goal) :-
    switch_occurs_check(Inner, Outer),
    catch(Goal, Ball, ( set_prolog_flag(occurs_check, Outer), throw(Ball) )),
    switch_occurs_check(Outer, Inner).

switch_occurs_check(New, _) :- set_prolog_flag(occurs_check, New).
switch_occurs_check(_, Old) :- set_prolog_flag(occurs_check, Old), fail.

solve(dfs, Goal, Module, Limit, Steps) :-
    '$choice_level'(Cut),
    conjuncts(Goal, Module, Cut, Goals, []),
    depth_first(Goals, Limit, 0, Steps).
solve(iddfs, Goal, Module, Limit, Steps) :-
    conjuncts(Goal, Module, none, Goals, []),
    deepen(Goals, Limit, 0, Steps).
solve(bfs, Goal, Module, Limit, Steps) :-
    term_variables(Goal, Variables),
    conjuncts(Goal, Module, none, Goals, []),
    breadth_first([node(Variables-_, Goals, 0, [])|End], End, Limit, Answer-Delays, Steps),
    once(length(Delays, _)),
    ( Delays == [] -> true ; '$swap_delays'(_, Delays) ),
    Variables = Answer.

depth_first([], _, Steps, Steps).
depth_first([Goal|Rest], Limit, Steps0, Steps) :-
    Steps0 \== Limit,
    child(dfs, Goal, Rest, Goals),
    Steps1 is Steps0 + 1,
    depth_first(Goals, Limit, Steps1, Steps).

deepen(Goals, Limit, Start, Steps) :-
    '$choice_level'(Cut),
    rounds(Goals, Cut, Limit, Start, Start, Steps).

% Round notes whether any derivation of this length could still go on.
rounds(Goals, Cut, Limit, Start, Bound, Steps) :-
    Round = round(last, Bound, Cut, Limit),
    character_count(user_input, Read),
    (   bounded(Goals, Round, Start, Steps)
    ;   arg(1, Round, more),
        Bound \== Limit,
        must_not_have_read(Read),
        Higher is Bound + 1,
        rounds(Goals, Cut, Limit, Start, Higher, Steps)
    ).

% A round that read input cannot be repeated: the next would ask again, and go on with other replies.
must_not_have_read(Before) :-
    (   character_count(user_input, Before)
    ->  true
    ;   throw(error(permission_error(repeat, input, user_input),
                    context(sld_solve/2, 'deepening runs each step again; use the strategy dfs')))
    ).

% Only the query can hold a cut. It commits to the first derivation that reaches it.
bounded([], round(_, Steps, _, _), Steps, Steps).
bounded([Goal|Rest], Round, Depth, Steps) :-
    Round = round(_, Bound, Cut, Limit),
    (   Goal = goal(!, _, _)
    ->  Depth =:= Bound,
        '$cut'(Cut),
        deepen(Rest, Limit, Depth, Steps)
    ;   Depth =:= Bound
    ->  nb_setarg(1, Round, more),
        fail
    ;   child(fair, Goal, Rest, Goals),
        Deeper is Depth + 1,
        bounded(Goals, Round, Deeper, Steps)
    ).

% The queue is an open list that ends in End. History holds the steps to a node, if the proof is recorded.
breadth_first(Queue, End, Limit, Answer, Steps) :-
    nonvar(Queue),
    Queue = [node(Values, Goals, Depth, History)|Waiting],
    (   Goals == []
    ->  (   Answer = Values, Steps = Depth, '$compose_steps'(History)
        ;   breadth_first(Waiting, End, Limit, Answer, Steps)
        )
    ;   Goals = [goal(!, _, _)|Rest]
    ->  breadth_first([node(Values, Rest, Depth, History)|New], New, Limit, Answer, Steps)
    ;   Depth == Limit
    ->  breadth_first(Waiting, End, Limit, Answer, Steps)
    ;   Goals = [Goal|Rest],
        Deeper is Depth + 1,
        (   '$is_recording'
        ->  recorded_children(node(Values, Goals, Deeper, History), End, New)
        ;   findall(node(Values, Next, Deeper, []), queued_child(Values, Goal, Rest, Next), End, New)
        ),
        breadth_first(Waiting, New, Limit, Answer, Steps)
    ).

% findall/3 forgets the literals that leave a step undefined, so the node keeps them in an open list.
queued_child(_-Delays, Goal, Rest, Next) :-
    child(fair, Goal, Rest, Next),
    '$swap_delays'(Own, []),
    keep_delays(Own, Delays).

keep_delays([], _).
keep_delays([Literal|Literals], Delays) :-
    memberchk(Literal, Delays),
    keep_delays(Literals, Delays).

% The earlier steps are added afterwards, so that findall/3 does not copy them.
recorded_children(node(Values, [Goal|Rest], Depth, History), Nodes, Tail) :-
    '$begin_step'(Values-Goal-Rest, Start),
    findall(child(Values, Next, Result),
            ( queued_child(Values, Goal, Rest, Next), '$end_step'(Start, Result) ),
            Children),
    '$drop_uses'(Start),
    foldl(recorded_node(Depth, Start, History), Children, Nodes, Tail).

recorded_node(Depth, Start, History, child(Values, Goals, Result), [node(Values, Goals, Depth, Steps)|Nodes], Nodes) :-
    ( Result == [] -> Steps = step([], [], []) ; Steps = step(Start, Result, History) ).

child(Mode, goal(Goal, Module, Cut), Rest, Goals) :-
    step_kind(Mode, Goal, Module, StepKind),
    (   StepKind == clauses, Mode \== single, '$is_recording'
    ->  take_step(recorded_clauses, Goal, Module, Cut, Rest, Goals)
    ;   take_step(StepKind, Goal, Module, Cut, Rest, Goals)
    ).

take_step(cut, _, _, Cut, Rest, Rest) :- ignore('$cut'(Cut)).
take_step(whole, Goal, Module, _, Rest, Rest) :- call(Module:Goal).
take_step(clauses, Goal, Module, _, Rest, Goals) :-
    '$choice_level'(Cut),
    '$rule'(Module:Goal, Home, Body),
    ( Body == true -> Goals = Rest ; conjuncts(Body, Home, Cut, Goals, Rest) ).
% Recording the proof adds goals to the body. sld_step/2 would show them, so it must not use this
% clause.
take_step(recorded_clauses, Goal, Module, _, Rest, Goals) :-
    '$mark_uses'(Uses),
    '$choice_level'(Cut),
    '$rule'(Module:Goal, Home, Body),
    (   Body == true
    ->  Goals = Rest
    ;   '$record_locals'(Uses, Home:Body, Recording),
        conjuncts(Recording, Home, Cut, Goals, Rest)
    ).
take_step(instead(Body), _, Module, _, Rest, Goals) :-
    '$choice_level'(Cut),
    conjuncts(Body, Module, Cut, Goals, Rest).
take_step(or(Either, Or), _, Module, Cut, Rest, Goals) :-
    ( Body = Either ; Body = Or ),
    conjuncts(Body, Module, Cut, Goals, Rest).
take_step(if(Condition, Then, Else), _, Module, Cut, Rest, Goals) :-
    ( call(Module:Condition) -> Body = Then ; Body = Else ),
    conjuncts(Body, Module, Cut, Goals, Rest).
take_step(soft(Condition, Then, Else), _, Module, Cut, Rest, Goals) :-
    ( call(Module:Condition) *-> Body = Then ; Body = Else ),
    conjuncts(Body, Module, Cut, Goals, Rest).

conjuncts(Qualified, Outer, Cut, Goals, Rest) :-
    strip_module(Outer:Qualified, Module, Body),
    (   var(Body)
    ->  Goals = [goal(call(Body), Module, Cut)|Rest]
    ;   Body = (First, Second)
    ->  conjuncts(First, Module, Cut, Goals, Middle),
        conjuncts(Second, Module, Cut, Middle, Rest)
    ;   Goals = [goal(Body, Module, Cut)|Rest]
    ).

% How one step deals with a goal. Mode is dfs, fair, or single for a step on its own.
step_kind(Mode, Goal, Module, StepKind) :-
    (   construct(Goal, Construct)
    ->  StepKind = Construct
    ;   '$definition'(Module:Goal, Kind),
        (   ( Kind == pure ; Kind == cuts, Mode == dfs )
        ->  StepKind = clauses
        ;   Kind == library,
            ( called(Goal, Module, Body) ; Mode == fair, unfolded(Goal, Body) ),
            ( Mode == dfs -> true ; \+ '$has_cut'(Body) )
        ->  StepKind = instead(Body)
        ;   StepKind = whole
        )
    ).

construct(!, cut).
construct((Left ; Right), Construct) :- choice(Left, Right, Construct).
construct('|'(Left, Right), Construct) :- choice(Left, Right, Construct).
construct((Condition -> Then), if(Condition, Then, fail)).
construct((Condition *-> Then), soft(Condition, Then, fail)).

choice(Left, Right, Construct) :-
    (   nonvar(Left), Left = (Condition -> Then)
    ->  Construct = if(Condition, Then, Right)
    ;   nonvar(Left), Left = (Condition *-> Then)
    ->  Construct = soft(Condition, Then, Right)
    ;   Construct = or(Left, Right)
    ).

% The goal that call/N or phrase/2,3 runs. Fails for a faulty argument, so that the call itself
% raises the error.
called(phrase(Body, List), Module, Goal) :- !,
    called(phrase(Body, List, []), Module, Goal).
called(phrase(Qualified, List, Rest), Module, Home:Goal) :- !,
    strip_module(Module:Qualified, Home, Body),
    callable(Body),
    catch(( '$could_be_list'(List), '$could_be_list'(Rest) ), error(_, _), fail),
    '$grammar_body'(Body, List0, Rest0, Goal),
    List0 = List,
    Rest0 = Rest.
called(Call, Module, Home:Goal) :-
    compound(Call),
    compound_name_arguments(Call, call, [Qualified|Extra]),
    strip_module(Module:Qualified, Home, Closure),
    callable(Closure),
    Closure \= _:_,
    (   Extra == []
    ->  Goal = Closure
    ;   Closure =.. Own,
        append(Own, Extra, All),
        Goal =.. All
    ).

% A step must terminate, so a pure library predicate is unfolded where it might have endless
% solutions.
unfolded(repeat, ( true ; repeat )).
unfolded(between(Low, High, N), ( N = Low ; between(Next, High, N) )) :-
    var(N), integer(Low), ( High == inf ; High == infinite ),
    Next is Low + 1.
unfolded(length(List, N), ( List = [], N = 0 ; List = [_|Tail], length(Tail, M), N is M + 1 )) :-
    var(N), is_open(List).
unfolded(member(X, List), ( List = [X|_] ; List = [_|Tail], member(X, Tail) )) :-
    is_open(List).
unfolded(select(X, List, Rest), ( List = [X|Rest] ; List = [Y|Ys], Rest = [Y|Zs], select(X, Ys, Zs) )) :-
    is_open(List), is_open(Rest).
unfolded(append(Front, Back, All), ( Front = [], Back = All ; Front = [X|Xs], All = [X|Ys], append(Xs, Back, Ys) )) :-
    is_open(Front), is_open(All).
unfolded(Goal, ( Lists = Empties ; Lists = Pairs, Call, More )) :-
    Goal =.. [maplist, Closure|Lists],
    maplist(list_parts, Lists, Empties, Pairs),
    maplist(head_and_tail, Pairs, Heads, Tails),
    Call =.. [call, Closure|Heads],
    More =.. [maplist, Closure|Tails].

list_parts(_, [], [_|_]).
head_and_tail([Head|Tail], Head, Tail).

is_open(List) :- \+ is_list(List), is_of_type(list_or_partial_list, List).

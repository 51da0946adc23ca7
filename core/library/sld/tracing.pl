% Runs clause bodies goal by goal, and tells the tracer of each step.
%
% The machine still chooses the clauses, unifies their heads, and makes and cuts the choice points.
% A resolvent is a list of entries, which core/src/trace/resolvent.rs makes. Count-Goals is a
% resolvent whose first Count goals belong to the body that is being run; the others are there to be
% shown.

query(Strategy, Entry) :-
    '$here'(Here),
    '$advance'(Here, query, [Entry], [], Body),
    solve_traced(Strategy, Body),
    '$answer_found',
    '$pause_trace'(_).

solve_traced(dfs, Body) :- opaque(Body).
solve_traced(fair, _-Goals) :- deepen_traced(Goals).
% A search that has failed has a finite tree, so the order no longer matters.
solve_traced(fair_or_why_not, Body) :-
    ( solve_traced(fair, Body) *-> true ; '$start_again', opaque(Body), fail ).

% Runs a body whose cuts are its own.
opaque(Count-Goals) :-
    '$choice_level'(Cut),
    goals(Count, Goals, Cut).

goals(0, _, _) :- !.
goals(Count, [Entry|Rest], Cut) :-
    '$here'(Here),
    '$entry'(Entry, Goal, Module),
    (   construct(Goal, Construct)
    ->  branch(Construct, Entry, Rest, Here, Cut, Length-Goals),
        goals(Length, Goals, Cut)
    ;   prove(Goal, Module, Entry, Rest)
    *-> true
    ;   '$failed'(Here),
        fail
    ),
    Left is Count - 1,
    goals(Left, Rest, Cut).

branch(cut, _, Rest, Here, Cut, Body) :-
    '$cut'(Cut),
    '$advance'(Here, cut, [], Rest, Body).
branch(or(Either, Or), Entry, Rest, Here, _, Body) :-
    '$parts'(Entry, [Either, Or], [Left, Right]),
    (   '$advance'(Here, left, [Left], Rest, Body)
    ;   '$advance'(Here, right, [Right], Rest, Body)
    ).
branch(if(If, Then, Else), Entry, Rest, Here, _, Body) :-
    '$parts'(Entry, [If, Then, Else], [Condition, First, Second]),
    (   subtree(condition, Here, Condition)
    ->  '$advance'(Here, then, [First], Rest, Body)
    ;   '$advance'(Here, else, [Second], Rest, Body)
    ).
branch(soft(If, Then, Else), Entry, Rest, Here, _, Body) :-
    '$parts'(Entry, [If, Then, Else], [Condition, First, Second]),
    (   subtree(condition, Here, Condition)
    *-> '$advance'(Here, then, [First], Rest, Body)
    ;   '$advance'(Here, else, [Second], Rest, Body)
    ).

prove(Goal, Module, Entry, Rest) :-
    '$here'(Here),
    '$definition'(Module:Goal, Kind),
    (   Here == off
    ->  call(Module:Goal)
    ;   ( Kind == pure ; Kind == cuts )
    ->  '$resolve'(Module:Goal, Rest, v(Count-Goals, Cut)),
        goals(Count, Goals, Cut)
    ;   Kind == library,
        called(Goal, Module, Called)
    ->  instead(Called, Entry, Rest, Here, Body),
        opaque(Body)
    ;   fold(Kind, Goal, Module, Entry, Here),
        '$advance'(Here, builtin, [], Rest, _)
    ).

instead(Goal, Entry, Rest, Here, Body) :-
    '$parts'(Entry, [Goal], Parts),
    '$advance'(Here, call, Parts, Rest, Body).

% Solves a goal as one step. The goals of the user's program that it runs become subtrees.
fold(Kind, Goal, Module, Entry, Here) :-
    (   is_untraced(Kind, Goal)
    ->  '$pause_trace'(Paused),
        call(Module:Goal),
        '$resume_trace'(Paused)
    ;   Kind == library,
        ( Goal = (\+ Refuted) ; Goal = not(Refuted) )
    ->  '$parts'(Entry, [Refuted], [Part]),
        ( subtree(negation, Here, Part) -> '$refuted'(Here, Refuted), fail ; true )
    ;   Kind == library,
        goal_arguments(Goal, Arguments, Wrapped, Wrappers)
    ->  maplist(wrap(Module), Arguments, Wrappers, Inner, Parts),
        '$parts'(Entry, Inner, Parts),
        call(Module:Wrapped)
    ;   call(Module:Goal)
    ).

% A continuation would capture the tracer's own frames, and go on at nodes that have ended.
is_untraced(tabled, _).
is_untraced(library, reset(_, _, _)).
is_untraced(library, call_continuation(_)).

goal_arguments(once(G), [G], once(W), [W]).
goal_arguments(ignore(G), [G], ignore(W), [W]).
goal_arguments(forall(G, H), [G, H], forall(V, W), [V, W]).
goal_arguments(catch(G, Ball, H), [G, H], catch(V, Ball, ('$caught', W)), [V, W]).
goal_arguments(catch_with_backtrace(G, Ball, H), Goals, Wrapped, Wrappers) :-
    goal_arguments(catch(G, Ball, H), Goals, Wrapped, Wrappers).
goal_arguments(findall(T, G, L), [G], findall(T, W, L), [W]).
goal_arguments(findall(T, G, L, Tail), [G], findall(T, W, L, Tail), [W]).
goal_arguments(bagof(T, G, L), [G], bagof(T, W, L), [W]).
goal_arguments(setof(T, G, L), [G], setof(T, W, L), [W]).
goal_arguments(aggregate_all(T, G, L), [G], aggregate_all(T, W, L), [W]).

% The quantifiers of bagof/3 must stay on the outside.
wrap(Outer, Qualified, Wrapper, Inner, Part) :-
    strip_module(Outer:Qualified, Module, Goal),
    (   nonvar(Goal), Goal = Variables^Quantified
    ->  Wrapper = Variables^Within,
        wrap(Module, Quantified, Within, Inner, Part)
    ;   Inner = Module:Goal,
        Wrapper = '$sld':subgoal(Part)
    ).

% The machine also comes here when a library or a woken constraint calls a predicate of the user's.
subgoal(Entry) :-
    '$here'(Here),
    subtree(subgoal, Here, Entry).

subtree(Kind, Here, Entry) :-
    '$advance'(Here, Kind, [Entry], [], Body),
    opaque(Body),
    '$proved'(Here).

% Both fair strategies are drawn by deepening. Each round goes over the nodes of the one before
% again, so new nodes come in the order in which breadth-first search would make them.
deepen_traced(Goals) :-
    '$choice_level'(Cut),
    traced_rounds(Goals, Cut, 0).

traced_rounds(Goals, Cut, Bound) :-
    character_count(user_input, Read),
    Round = round(last, Cut),
    (   '$new_round',
        bounded_traced(Goals, Round, Bound)
    ;   arg(1, Round, more),
        must_not_have_read(Read),
        Higher is Bound + 1,
        traced_rounds(Goals, Cut, Higher)
    ).

bounded_traced([], _, 0).
bounded_traced([Entry|Rest], Round, Left) :-
    '$entry'(Entry, Goal, Module),
    (   Goal == !
    ->  Left =:= 0,
        arg(2, Round, Cut),
        goals(1, [Entry|Rest], Cut),
        deepen_traced(Rest)
    ;   Left =:= 0
    ->  nb_setarg(1, Round, more),
        '$postpone',
        fail
    ;   step_kind(fair, Goal, Module, StepKind),
        traced_child(StepKind, Module:Goal, Entry, Rest, Goals),
        Less is Left - 1,
        bounded_traced(Goals, Round, Less)
    ).

traced_child(StepKind, Goal, Entry, Rest, Goals) :-
    '$here'(Here),
    (   StepKind == whole
    ->  goals(1, [Entry|Rest], none),
        Goals = Rest
    ;   StepKind == clauses
    ->  '$resolve'(Goal, Rest, v(_-Goals, _))
    ;   StepKind = instead(Body)
    ->  instead(Body, Entry, Rest, Here, _-Goals)
    ;   branch(StepKind, Entry, Rest, Here, none, _-Goals)
    ).

portrayals(States, Texts) :-
    findall(Text, ( member(State, States), portrayal(State, Text) ), Texts).

% If portray/1 fails, throws or does not end, Text is [], and the other states are not affected.
portrayal(State, Text) :-
    Portray = with_output_to(string(Own), user:portray(State)),
    (   catch(call_with_inference_limit(Portray, 20000, _), _, fail),
        string(Own)
    ->  Text = Own
    ;   Text = []
    ).

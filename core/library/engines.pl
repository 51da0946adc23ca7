% Engines: goals that give their answers one at a time. core/src/engines.rs switches between them.
%
% A caller asks for `next` or `stop`. An engine replies with the(Answer), or ends with no or throw(Ball).
:- module(engines,
          [ current_engine/1, engine_create/3, engine_create/4, engine_destroy/1, engine_fetch/1, engine_next/2,
            engine_next_reified/2, engine_post/2, engine_post/3, engine_self/1, engine_yield/1, is_engine/1
          ]).

:- meta_predicate engine_create(?, 0, -), engine_create(?, 0, -, +).

%! engine_create(+Template, :Goal, ?Engine)
%! engine_create(+Template, :Goal, -Engine, +Options)
%  Engine has a copy of Goal, and gives an instance of Template for each of its solutions. An atom for
%  Engine, or the option alias(Name), names it.
engine_create(Template, Goal, Engine) :-
    ( atom(Engine) -> true ; must_be(var, Engine) ),
    '$engine_new'(Engine, '$engines':serve_(Template, Goal)).

engine_create(Template, Goal, Engine, Given) :-
    '$check_options'(Given, engine_option, [alias(atom), stack_limit(nonneg), stack(nonneg)], Options),
    (   ( option(stack_limit(Bytes), Options) ; option(stack(Bytes), Options) )
    ->  throw(error(domain_error(engine_option, stack_limit(Bytes)), context(_, 'all engines share one memory limit')))
    ;   option(alias(Engine), Options, Engine),
        engine_create(Template, Goal, Engine)
    ).

% A tree shows an engine's work as one step of its caller. No cut can remove the choice point of '$catch_at'/4.
serve_(Template, Goal) :-
    '$pause_trace'(_),
    '$catch_at'('$engines':answers_(Template, Goal), Ball, _, system:'$engine_finish'(throw(Ball))).

answers_(Template, Goal) :-
    (   '$inherit_limits',
        call(Goal),
        engine_yield(Template),
        fail
    ;   '$engine_finish'(no)
    ).

%! engine_yield(+Term)
%  Makes Term the next answer of the running engine, which goes on from here when it is asked again.
engine_yield(Term) :-
    '$engine_suspend'(the(Term), Request),
    (   Request == stop
    ->  '$abandon_choices',
        '$engine_finish'(no)
    ;   true
    ).

%! engine_next(+Engine, -Term)
%  Term is the next answer of Engine. Fails if there is none, and throws what its goal throws.
engine_next(Engine, Term) :-
    '$engine_resume'(Engine, next, Reply),
    answer_(Reply, Term).

answer_(the(Term), Term).
answer_(throw(Ball), _) :- throw(Ball).

%! engine_next_reified(+Engine, -Reply)
%  Like engine_next/2, but Reply is the(Answer), no or throw(Ball).
engine_next_reified(Engine, Reply) :-
    catch(( engine_next(Engine, Answer) -> Own = the(Answer) ; Own = no ), Ball, Own = throw(Ball)),
    Reply = Own.

%! engine_post(+Engine, +Term)
%! engine_post(+Engine, +Term, -Reply)
%  Leaves a copy of Term for Engine to fetch. Reply is its next answer.
engine_post(Engine, Term) :- '$engine_post'(Engine, Term).
engine_post(Engine, Term, Reply) :- engine_post(Engine, Term), engine_next(Engine, Reply).

%! engine_fetch(-Term)
%  Term is what was posted to the running engine.
engine_fetch(Term) :-
    (   '$engine_fetch'(Posted)
    ->  Term = Posted
    ;   ( engine_self(Engine) -> true ; Engine = main ),
        throw(error(existence_error(term, delivery, Engine), context(engine_fetch/1, 'nothing has been posted')))
    ).

%! engine_self(-Engine)
%  Engine is the one that is running. Fails outside any engine.
engine_self(Engine) :- '$engine_self'(Engine).

%! engine_destroy(+Engine)
%  Runs the cleanup handlers that wait in Engine, and frees it.
engine_destroy(Engine) :-
    ( '$engine_is_suspended'(Engine) -> '$engine_resume'(Engine, stop, _) ; true ),
    '$engine_remove'(Engine).

%! is_engine(@Term)
%  Term is an engine that has not been destroyed.
is_engine(Term) :- '$is_engine'(Term).

%! current_engine(?Engine)
%  Engine is one of the engines that exist.
current_engine(Engine) :-
    (   var(Engine)
    ->  '$engines'(Engines),
        member(Engine, Engines)
    ;   is_engine(Engine)
    ).

% Unit tests.
%
% A unit is a module of its own, which sees the predicates of the module around it. Loading turns
% each test into a clause there, and into a fact of test/5 here; both go when the file is reloaded.
%
% A run is a series of steps, each of which gives results and further steps. run_tests/1 takes them
% all in one go. The engine takes them one by one, so that it can go on after stopping one.
:- module(plunit,
          [ begin_tests/1, begin_tests/2, end_tests/1, run_tests/0, run_tests/1, run_tests/2,
            load_test_files/1, set_test_options/1
          ]).

:- dynamic((
    unit/5,         % unit(Id, Name, Module, Options, File:Line)
    test/5,         % test(UnitId, Name, Options, Goal, File:Line)
    open_unit/3,    % open_unit(Id, Module, OuterModule), the innermost first
    errors_before/2, % errors_before(Id, Count), of loading when the unit began
    broken_unit/1,  % a unit in which loading met an error
    run_option/1,   % the latest first
    last_id/1,
    pending/1,      % the steps that the engine has yet to take
    running/1,      % the step that it is taking
    undo/1,         % a goal that is owed if the step is stopped
    mismatch/3      % mismatch(Comparison, Actual, Expected)
   )).

% --- Loading ---

%! begin_tests(+Unit)
%! begin_tests(+Unit, +Options)
%  Starts a unit of tests, which are clauses for test(Name) or test(Name, Options). A unit takes
%  the options setup, cleanup, condition, blocked, sto, occurs_check and timeout.
begin_tests(Name) :- begin_tests(Name, []).

begin_tests(Name, Given) :-
    must_be(atom, Name),
    as_list(Given, Options),
    maplist(check_unit_option, Options),
    (   source_location(File, Line)
    ->  true
    ;   throw(error(existence_error(source, file),
                    context(begin_tests/2, 'only a file can hold tests')))
    ),
    next_id(Id),
    unit_module(Name, Id, Module),
    prolog_load_context(module, Outer),
    set_module(Module:base(Outer)),
    '$reset_syntax'(Module),
    multifile('$plunit':test/5),
    assertz(unit(Id, Name, Module, Options, File:Line)),
    ( open_unit(_, _, _) -> true ; hook(Hook), asserta(Hook) ),
    asserta(open_unit(Id, Module, Outer)),
    '$error_count'(Errors),
    assertz(errors_before(Id, Errors)),
    '$set_source_module'(_, Module).

%! end_tests(+Unit)
%  Ends the unit that begin_tests/1 started.
end_tests(Name) :-
    prolog_load_context(module, Module),
    retract(open_unit(Id, Module, Outer)),
    !,
    '$set_source_module'(_, Outer),
    '$error_count'(Errors),
    ( retract(errors_before(Id, Errors)) -> true ; assertz(broken_unit(Id)) ),
    ( open_unit(_, _, _) -> true ; hook(Hook), ignore(retract(Hook)) ),
    once(unit(Id, Open, _, _, _)),
    (   Name = Open
    ->  true
    ;   print_message(warning, format("end_tests(~q) ends the unit ~q", [Name, Open]))
    ).
end_tests(Name) :-
    throw(error(existence_error(test_unit, Name), context(end_tests/1, 'no unit has begun'))).

%! load_test_files(+Options)
%  For each loaded file NAME.pl, loads NAME.plt into its module if there is one, as
%  load_files/2 does with these Options.
load_test_files(Options) :-
    must_be(list, Options),
    '$loaded_sources'(Files),
    forall(( member(Module:File, Files),
             file_name_extension(Base, _, File),
             file_name_extension(Base, plt, Tests),
             exists_file(Tests)
           ),
           ( append(Options, [if(not_loaded)], All), load_files(Module:Tests, All) )).

%! set_test_options(+Options)
%  Sets defaults for all tests: timeout(Seconds), occurs_check(Mode), and silent(true), which
%  leaves out the summary of a run that passes.
set_test_options(Options) :-
    must_be(list, Options),
    maplist(check_run_option, Options),
    reverse(Options, Backwards),
    forall(member(Option, Backwards), asserta(run_option(Option))).

check_run_option(Option) :-
    must_be(ground, Option),
    (   ( is_inherited(Option), is_shared_option(Option) ; is_report_option(Option) )
    ->  true
    ;   domain_error(test_option, Option)
    ).

% But for silent(true), these say what is done anyway.
is_report_option(silent(Switch)) :- memberchk(Switch, [true, false]).
is_report_option(format(Format)) :- memberchk(Format, [log, tty]).
is_report_option(load(When)) :- memberchk(When, [always, normal]).
is_report_option(jobs(Count)) :- integer(Count).
is_report_option(output(always)).
is_report_option(run(manual)).
is_report_option(cleanup(false)).
is_report_option(warnings(true)).

% Any hook slows loading down, so this one is there only inside a unit.
hook((system:term_expansion(Term, Clauses) :- '$plunit':expand(Term, Clauses))).

next_id(Id) :-
    ( retract(last_id(Last)) -> Id is Last + 1 ; Id = 1 ),
    assertz(last_id(Id)).

% Two units by one name do not share their helpers.
unit_module(Name, Id, Module) :-
    atom_concat(plunit_, Name, Plain),
    (   loaded_unit(_, Name)
    ->  atomic_list_concat([Plain, Id], '_', Module)
    ;   Module = Plain
    ).

loaded_unit(Id, Name) :-
    unit(Id, Name, _, _, _),
    \+ \+ test(Id, _, _, _, _).

expand(Term, ['$plunit':test(Unit, Name, Options, Head, File:Line), (Head :- Watched)]) :-
    nonvar(Term),
    test_clause(Term, Name, Given, Body),
    prolog_load_context(module, Module),
    open_unit(Unit, Module, _),
    !,
    source_location(File, Line),
    as_list(Given, Written),
    maplist(test_option, Written, Options),
    check_expectations(Options),
    next_id(Id),
    atom_concat('test ', Id, Predicate),
    term_variables(Options, Variables),
    Head =.. [Predicate, Variables],
    watch_last_comparison(Body, Watched).

test_clause((Head :- Body), Name, Options, Body) :- !,
    nonvar(Head),
    test_head(Head, Name, Options).
test_clause((Head => Body), Name, Options, Body) :- !,
    nonvar(Head),
    test_head(Head, Name, Options).
test_clause(Head, Name, Options, true) :-
    test_head(Head, Name, Options).

test_head(test(Name), Name, []).
test_head(test(Name, Options), Name, Options).

% Many tests end in `Result == 3`. When that fails, the report can show both sides.
watch_last_comparison(Body, Watched) :-
    (   var(Body)
    ->  Watched = Body
    ;   Body = (First, Rest)
    ->  Watched = (First, Last),
        watch_last_comparison(Rest, Last)
    ;   comparison(Body, Name, Left, Right),
        memberchk(Name, [==, =, =@=, =:=])
    ->  (   nonvar(Left), var(Right)
        ->  Note = note_mismatch(Name, Right, Left)
        ;   Note = note_mismatch(Name, Left, Right)
        ),
        Watched = ( Body *-> true ; '$plunit':Note )
    ;   Watched = Body
    ).

note_mismatch(Name, Actual, Expected) :-
    \+ mismatch(_, _, _),
    acyclic_term(Actual-Expected),
    assertz(mismatch(Name, Actual, Expected)),
    fail.

as_list(Given, Options) :-
    (   var(Given) -> instantiation_error(Given)
    ;   is_list(Given) -> Options = Given
    ;   Options = [Given]
    ).

comparison(Term, Name, Left, Right) :-
    compound(Term),
    Term =.. [Name, Left, Right],
    memberchk(Name, [==, =, =@=, =:=, \==, \=, \=@=, =\=, <, =<, >, >=, @<, @=<, @>, @>=]).

test_option(Written, Option) :-
    (   var(Written) -> instantiation_error(Written)
    ;   comparison(Written, _, _, _) -> Option = true(Written)
    ;   synonym(Written, Meant) -> Option = Meant
    ;   ( is_expectation(Written) ; is_test_option(Written) ; is_shared_option(Written) )
    ->  Option = Written
    ;   domain_error(test_option, Written)
    ).

synonym(true, true(true)).
synonym(false, fail).
synonym(exception(Ball), throws(Ball)).
synonym(error(Formal), throws(error(Formal, _))).
synonym(error(Formal, Context), throws(error(Formal, Context))).

is_expectation(true(_)).
is_expectation(fail).
is_expectation(throws(_)).
is_expectation(all(Comparison)) :- compound(Comparison), functor(Comparison, _, 2).
is_expectation(set(Comparison)) :- compound(Comparison), functor(Comparison, _, 2).

is_test_option(nondet).
is_test_option(forall(_)).
is_test_option(fixme(_)).

is_shared_option(setup(_)).
is_shared_option(cleanup(_)).
is_shared_option(condition(_)).
is_shared_option(blocked(_)).
is_shared_option(timeout(Seconds)) :- number(Seconds).
is_shared_option(sto(Trees)) :- memberchk(Trees, [finite_trees, rational_trees]).
is_shared_option(occurs_check(Mode)) :- memberchk(Mode, [true, false, error, all]).

check_unit_option(Option) :-
    (   var(Option) -> instantiation_error(Option)
    ;   ( is_shared_option(Option) ; Option = concurrent(_) ) -> true
    ;   domain_error(unit_option, Option)
    ).

check_expectations(Options) :-
    include(is_expectation, Options, Expectations),
    (   ( Expectations = [_] ; \+ ( member(Other, Expectations), Other \= true(_) ) )
    ->  true
    ;   domain_error(single_outcome, Expectations)
    ).

% --- Running ---

%! run_tests
%! run_tests(+Which)
%! run_tests(+Which, +Options)
%  Runs all tests, or a Unit, Unit:Test or list of these, and reports to user_error. Fails if a
%  test does, or if there is none. Options are those of set_test_options/1, for this run.
run_tests :- run_tests(all).

run_tests(Which) :-
    phrase(chosen(Which), Steps),
    findall(Result, ( member(unit(Id, Tests), Steps), var(Tests), load_failure(Id, Result) ), Unloaded),
    foldl(report, Unloaded, Verdicts, Later),
    take_steps(Steps, Later, []),
    summarize(Verdicts).

run_tests(Which, Options) :-
    findall(Option, run_option(Option), Earlier),
    setup_call_cleanup(set_test_options(Options),
                       run_tests(Which),
                       ( retractall(run_option(_)), set_test_options(Earlier) )).

% A clause that did not load may have been a test, so a run of its whole unit cannot pass.
load_failure(Id, Result) :-
    broken_unit(Id),
    once(unit(Id, Unit, _, _, Place)),
    result(failed(unloaded), case(Unit, loading, Place, _, []), Result).

chosen(Which) -->
    (   { var(Which) } -> { instantiation_error(Which) }
    ;   { Which == all } -> units(_, _)
    ;   { is_list(Which) } -> foldl(chosen, Which)
    ;   { Which = Unit:Tests -> true ; Unit = Which },
        (   { \+ unit(_, Unit, _, _, _) }
        ->  { existence_error(unit_test, Unit) }
        ;   units(Unit, Tests)
        )
    ).

units(Name, Tests, Steps, Rest) :-
    findall(unit(Id, Tests), loaded_unit(Id, Name), Found),
    append(Found, Rest, Steps).

take_steps([], Verdicts, Verdicts).
take_steps([Step|Steps0], Verdicts0, Verdicts) :-
    step(Step, Results, Next),
    foldl(report, Results, Verdicts0, Verdicts1),
    append(Next, Steps0, Steps),
    take_steps(Steps, Verdicts1, Verdicts).

% These three are called by the engine.
plan_steps(Which) :-
    retractall(pending(_)),
    forall(( loaded_unit(Id, _),
             \+ \+ ( test(Id, Name, _, _, Place), is_chosen(Which, Name, Place) )
           ),
           assertz(pending(unit(Id, Which)))).

take_step(Results) :-
    retract(pending(Step)),
    !,
    asserta(running(Step)),
    step(Step, Results, Next),
    reverse(Next, Backwards),
    forall(member(Later, Backwards), asserta(pending(Later))),
    retractall(running(_)).

give_up_step(Results) :-
    ( retract(running(Step)) -> true ; retract(pending(Step)) -> true ),
    findall(Goal, retract(undo(Goal)), Goals),
    asserta(pending(tidy(Goals))),
    step_cases(Step, Cases),
    maplist(result(failed(stopped)), Cases, Results).

% step(+Step, -Results, -NextSteps). A case is case(Unit, Name, File:Line, Module:Goal, Options).
step(unit(Id, Which), Results, Next) :-
    once(unit(Id, _, Module, Options, _)),
    step_cases(unit(Id, Which), Cases),
    admit(Module, Options, Verdict0),
    (   var(Verdict0)
    ->  set_up(Module, Options, Verdict)
    ;   Verdict = Verdict0
    ),
    (   var(Verdict)
    ->  Results = [],
        findall(test(Case), member(Case, Cases), Tests),
        append(Tests, [leave(Id, Options)], Next)
    ;   maplist(result(Verdict), Cases, Results),
        Next = []
    ).
step(test(Case), Results, Next) :-
    Case = case(_, _, _, Module:_, Options),
    admit(Module, Options, Verdict),
    (   nonvar(Verdict)
    ->  Results = [Result], Next = [],
        result(Verdict, Case, Result)
    ;   memberchk(forall(Generator), Options)
    ->  attempt(findall(Step, instance(Module, Generator, Case, Step), Steps), Outcome),
        (   Outcome = true(_)
        ->  Results = [], Next = Steps
        ;   Results = [Result], Next = [],
            result(failed(in(forall, Outcome)), Case, Result)
        )
    ;   step(instance(Case, []), Results, Next)
    ).
step(instance(Case, Constraints), [Result], []) :-
    Case = case(_, _, _, Module:Goal, Options),
    maplist(constrain(Module), Constraints),
    occurs_check_modes(Options, Modes),
    (   member(Mode, Modes),
        findall(Found, with_occurs_check(Mode, run_case(Module:Goal, Options, Found)), [Verdict0]),
        ( Verdict0 = failed(_) ; last(Modes, Mode) )
    ->  excuse(Options, Verdict0, Verdict)
    ),
    result(Verdict, Case, Result).
step(leave(Id, Options), [], []) :-
    once(unit(Id, _, Module, _, _)),
    cleanup_goal(Module, Options, Goal),
    quietly(Goal).
step(tidy(Goals), [], []) :-
    maplist(quietly, Goals).

% The tests that a step answers for.
step_cases(unit(Id, Which), Cases) :-
    once(unit(Id, Unit, Module, UnitOptions, _)),
    findall(Option, run_option(Option), Defaults),
    append(UnitOptions, Defaults, Outer),
    include(is_inherited, Outer, Inherited),
    findall(case(Unit, Name, Place, Module:Goal, Options),
            ( test(Id, Name, Own, Goal, Place),
              \+ \+ is_chosen(Which, Name, Place),
              append(Own, Inherited, Options)
            ),
            Cases).
step_cases(test(Case), [Case]).
step_cases(instance(Case, _), [Case]).
step_cases(leave(Id, _), [case(Unit, cleanup, Place, _, [])]) :- once(unit(Id, Unit, _, _, Place)).
step_cases(tidy(_), []).

% The engine chooses by place, since tests may share a name. Unbound Lines are all lines.
is_chosen(Which, Name, File:Line) :-
    (   subsumes_term('$at'(_, _), Which)
    ->  Which = '$at'(File, Lines),
        memberchk(Line, Lines)
    ;   is_list(Which)
    ->  memberchk(Name, Which)
    ;   Name = Which
    ).

is_inherited(sto(_)).
is_inherited(occurs_check(_)).
is_inherited(timeout(_)).

% A pending step is a clause, which can hold constraints only as goals.
instance(Module, Generator, case(Unit, Name, Place, Goal, Options), instance(Case, Constraints)) :-
    term_variables(Generator, Values),
    call(Module:Generator),
    maplist('$term_text', Values, Texts),
    atomic_list_concat(Texts, ', ', Label),
    copy_term(case(Unit, Name, Place, Goal, [instance(Label)|Options]), Case, Constraints).

constrain(Module, Constraint) :- once(Module:Constraint).

% These two leave Verdict unbound if the unit or test is to go on.
admit(Module, Options, Verdict) :-
    (   memberchk(blocked(Reason), Options)
    ->  format(string(Words), "blocked: ~w", [Reason]),
        Verdict = skipped(Words)
    ;   memberchk(condition(Condition), Options)
    ->  attempt(Module:Condition, Outcome),
        (   Outcome = true(_) -> true
        ;   Outcome == false -> Verdict = skipped("its condition does not hold")
        ;   Verdict = failed(in(condition, Outcome))
        )
    ;   true
    ).

set_up(Module, Options, Verdict) :-
    (   memberchk(setup(Setup), Options)
    ->  attempt(Module:Setup, Outcome),
        ( Outcome = true(_) -> true ; Verdict = failed(in(setup, Outcome)) )
    ;   true
    ).

cleanup_goal(Module, Options, Module:Goal) :-
    ( memberchk(cleanup(Cleanup), Options) -> Goal = Cleanup ; Goal = true ).

quietly(Goal) :- ignore(catch(Goal, _, true)).

occurs_check_modes(Options, Modes) :-
    (   member(Option, Options), modes_of(Option, Own)
    ->  Modes = Own
    ;   current_prolog_flag(occurs_check, Mode), Modes = [Mode]
    ).

modes_of(sto(finite_trees), [true]).
modes_of(sto(rational_trees), [false]).
modes_of(occurs_check(Mode), Modes) :- ( Mode == all -> Modes = [false, true] ; Modes = [Mode] ).

with_occurs_check(Mode, Goal) :-
    current_prolog_flag(occurs_check, Outer),
    (   Mode == Outer
    ->  call(Goal)
    ;   set_prolog_flag(occurs_check, Mode),
        and_then(Goal, set_prolog_flag(occurs_check, Outer))
    ).

% Goal succeeds once. Undo runs after it, even if the engine stops it.
and_then(Goal, Undo) :-
    ( acyclic_term(Undo) -> asserta(undo(Undo)) ; asserta(undo(true)) ),
    call(Goal),
    once(retract(undo(_))),
    quietly(Undo).

run_case(Module:Goal, Options, Verdict) :-
    set_up(Module, Options, Verdict),
    (   var(Verdict)
    ->  include(is_expectation, Options, Expectations),
        ( Expectations = [Expectation|_] -> true ; Expectation = true(true) ),
        cleanup_goal(Module, Options, Cleanup),
        retractall(mismatch(_, _, _)),
        and_then(judge_with_assertions(Expectation, Module:Goal, Options, Verdict), Cleanup)
    ;   true
    ).

excuse(Options, Verdict0, Verdict) :-
    (   memberchk(fixme(Reason), Options)
    ->  (   Verdict0 = failed(_)
        ->  format(string(Words), "fixme: ~w", [Reason]),
            Verdict = skipped(Words)
        ;   Verdict = passed("the test passes, but is marked fixme")
        )
    ;   Verdict = Verdict0
    ).

% Runs Goal once. Outcome is true(det), true(nondet), false or threw(Ball, Place).
attempt(Goal, Outcome) :-
    '$catch_at'('$plunit':first_solution(Goal, Found), Ball, Place, true),
    ( var(Found) -> Outcome = threw(Ball, Place) ; Outcome = Found ).

first_solution(Goal, Outcome) :-
    (   solution(Goal, Kind)
    ->  Outcome = true(Kind)
    ;   Outcome = false
    ).

solution(Goal, Kind) :-
    '$choice_level'(Before),
    call(Goal),
    '$choice_level'(After),
    ( After \== Before -> Kind = nondet ; Kind = det ).

attempt_in_time(Goal, Options, Outcome) :-
    (   memberchk(timeout(Seconds), Options), Seconds > 0
    ->  attempt(call_with_time_limit(Seconds, '$plunit':first_solution(Goal, Inner)), Outer),
        ( Outer = true(_) -> Outcome = Inner ; Outcome = Outer )
    ;   attempt(Goal, Outcome)
    ).

% --- Verdicts: passed, passed(Warning), skipped(Words) or failed(Why) ---

% An assertion that fails decides the verdict, even if the test catches its error.
judge_with_assertions(Expectation, Module:Goal, Options, Verdict) :-
    retractall(system:'$failed_assertion'(_)),
    retractall(system:'$watching_assertions'),
    assertz(system:'$watching_assertions'),
    judge(Expectation, Module:Goal, Options, Verdict0),
    retractall(system:'$watching_assertions'),
    (   retract(system:'$failed_assertion'(Ball)), Verdict0 \= failed(in(assertion, _))
    ->  judge_outcome(threw(Ball, []), Expectation, Module, Options, Verdict)
    ;   Verdict = Verdict0
    ).

judge(Expectation, Module:Goal, Options, Verdict) :-
    (   Expectation =.. [Kind, Comparison], memberchk(Kind, [all, set])
    ->  Comparison =.. [Name, Template, Expected],
        attempt_in_time(findall(Template, Module:Goal, Found), Options, Outcome),
        (   Outcome = true(_)
        ->  judge_solutions(Kind, Module, Name, Found, Expected, Verdict)
        ;   judge_outcome(Outcome, Expectation, Module, Options, Verdict)
        )
    ;   attempt_in_time(Module:Goal, Options, Outcome),
        judge_outcome(Outcome, Expectation, Module, Options, Verdict)
    ).

judge_outcome(threw(Ball, Place), Expectation, _, _, Verdict) :-
    (   subsumes_term(error(assertion_error(_, _), _), Ball)
    ->  Ball = error(assertion_error(Reason, Goal), _),
        (   Reason == fail
        ->  Verdict = failed(assertion(Goal))
        ;   Verdict = failed(in(assertion, threw(Reason, Place)))
        )
    ;   Expectation = throws(Expected)
    ->  (   subsumes_term(Expected, Ball)
        ->  Verdict = passed
        ;   Verdict = failed(wrong_error(Expected, Ball, Place))
        )
    ;   Verdict = failed(in(test, threw(Ball, Place)))
    ).
judge_outcome(false, Expectation, _, _, Verdict) :-
    (   Expectation == fail -> Verdict = passed
    ;   Expectation = throws(Expected) -> Verdict = failed(no_error(Expected, "failure"))
    ;   mismatch(Name, Actual, Expected) -> Verdict = failed(wrong_answer(Name, Actual, Expected))
    ;   Verdict = failed(in(test, false))
    ).
judge_outcome(true(Kind), Expectation, Module, Options, Verdict) :-
    (   Expectation == fail -> Verdict = failed(succeeded)
    ;   Expectation = throws(Expected) -> Verdict = failed(no_error(Expected, "success"))
    ;   check_all(Options, Module, Why), nonvar(Why) -> Verdict = failed(Why)
    ;   Kind == nondet, \+ memberchk(nondet, Options)
    ->  Verdict = passed("the test left a choice point")
    ;   Verdict = passed
    ).

% Leaves Why unbound if every true(Check) holds.
check_all([], _, _).
check_all([Option|Options], Module, Why) :-
    (   Option = true(Check)
    ->  attempt(Module:Check, Outcome),
        (   Outcome = true(_) -> check_all(Options, Module, Why)
        ;   Outcome \== false -> Why = in(check, Outcome)
        ;   comparison(Check, Name, Actual, Expected) -> Why = wrong_answer(Name, Actual, Expected)
        ;   Why = check(Check)
        )
    ;   check_all(Options, Module, Why)
    ).

judge_solutions(Kind, Module, Name, Found, Wanted, Verdict) :-
    (   Kind == set, is_list(Wanted)
    ->  sort(Found, Actual), sort(Wanted, Expected)
    ;   Actual = Found, Expected = Wanted
    ),
    (   attempt(maplist(Module:Name, Actual, Expected), Outcome), Outcome = true(_)
    ->  Verdict = passed
    ;   Verdict = failed(wrong_answers(Name, Actual, Expected))
    ).

% --- Results ---

% result(Unit, Name, Instance, File, Line, Verdict), in text. An absent part is [].
% A failure is failed(Words, Expected, Actual, Thrown), where Thrown is Ball-Place.
result(Verdict0, case(Unit, Name, File:Line, _, Options), result(Unit, Text, Instance, File, Line, Verdict)) :-
    ( atomic(Name) -> atom_string(Name, Text) ; '$term_text'(Name, Text) ),
    ( memberchk(instance(Label), Options) -> atom_string(Label, Instance) ; Instance = [] ),
    ( Verdict0 = failed(Why) -> once(failure(Why, Verdict)) ; Verdict = Verdict0 ).

failure(stopped, failed("it was stopped", [], [], [])).
failure(unloaded, failed("a part of the unit could not be loaded", [], [], [])).
failure(succeeded, failed("the goal should have failed", "failure", "success", [])).
failure(in(test, false), failed("the goal failed", "success", "failure", [])).
failure(in(test, threw(time_limit_exceeded, _)), failed("its time limit was reached", [], [], [])).
failure(in(test, threw(Ball, Place)), failed("an error was raised", [], [], Ball-Place)).
failure(in(Part, false), failed(Words, [], [], [])) :-
    format(string(Words), "its ~w failed", [Part]).
failure(in(Part, threw(Ball, Place)), failed(Words, [], [], Ball-Place)) :-
    format(string(Words), "its ~w raised an error", [Part]).
failure(no_error(Ball, Actual), failed("no error was raised", Expected, Actual, [])) :-
    '$term_text'(Ball, Expected).
failure(wrong_error(Wanted, Ball, Place), failed("another error was raised", Expected, Actual, Ball-Place)) :-
    '$term_text'(Wanted, Expected),
    '$term_text'(Ball, Actual).
failure(wrong_answer(Name, Actual, Expected), Verdict) :-
    compared("wrong answer", Name, Actual, Expected, Verdict).
failure(wrong_answers(Name, Actual, Expected), Verdict) :-
    compared("wrong answers", Name, Actual, Expected, Verdict).
failure(check(Check), failed(Words, [], [], [])) :-
    '$term_text'(Check, Text),
    format(string(Words), "the check ~w failed", [Text]).
failure(assertion(Qualified), Verdict) :-
    strip_module(Qualified, _, Goal),
    (   comparison(Goal, Name, Actual, Expected)
    ->  compared("an assertion failed", Name, Actual, Expected, Verdict)
    ;   '$term_text'(Goal, Text),
        format(string(Words), "the assertion ~w failed", [Text]),
        Verdict = failed(Words, [], [], [])
    ).

compared(What, Name, Actual, Expected, failed(Words, ExpectedText, ActualText, [])) :-
    format(string(Words), "~w (compared with ~w)", [What, Name]),
    '$term_text'(Actual, ActualText),
    '$term_text'(Expected, ExpectedText).

report(result(Unit, Name, Instance, File, Line, Verdict), [Kind|Kinds], Kinds) :-
    functor(Verdict, Kind, _),
    ( Instance == [] -> Label = Name ; format(string(Label), "~w (~w)", [Name, Instance]) ),
    (   Verdict = failed(Words, Expected, Actual, Thrown)
    ->  format(user_error, "~w:~d: test ~w:~w failed: ~w~n", [File, Line, Unit, Label, Words]),
        ( Thrown = Ball-_ -> '$error_words'(Ball, Cause) ; Cause = [] ),
        forall(( member(Heading-Text, ["expected:"-Expected, "actual:  "-Actual, "error:   "-Cause]),
                 Text \== []
               ),
               format(user_error, "    ~w ~w~n", [Heading, Text]))
    ;   Verdict = passed(Warning)
    ->  format(user_error, "~w:~d: test ~w:~w: ~w~n", [File, Line, Unit, Label, Warning])
    ;   true
    ).

summarize([]) :- !,
    format(user_error, "% No test was found.~n", []),
    fail.
summarize(Kinds) :-
    maplist(count(Kinds), [passed, failed, skipped], [Passed, Failed, Skipped]),
    (   Failed =:= 0, once(run_option(silent(Switch))), Switch == true
    ->  true
    ;   format(user_error, "% Tests: ~d passed, ~d failed, ~d skipped.~n", [Passed, Failed, Skipped])
    ),
    Failed =:= 0.

count(Kinds, Kind, Count) :-
    include(==(Kind), Kinds, Same),
    length(Same, Count).

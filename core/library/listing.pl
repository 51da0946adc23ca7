% Pretty-printing: clauses as a programmer would lay them out, and long terms over several lines.
:- module(listing,
          [ listing/0, listing/1, listing/2, portray_clause/1, portray_clause/2,
            portray_clause/3, print_term/2
          ]).

:- meta_predicate listing(:), listing(:, +), portray_clause(+, +, :), print_term(+, :).

%! listing
%  Writes the clauses of all the predicates in the module user.
listing :-
    forall(current_predicate(user:Name/Arity), predicate_(user, Name/Arity)).

%! listing(:Predicates)
%  Writes the clauses of Name, Name/Arity, those that match a head, or a list of these. Variables are named A, B, ...
listing(Qualified) :-
    strip_module(Qualified, Module, Wanted),
    must_be(nonvar, Wanted),
    (   is_list(Wanted)
    ->  forall(member(One, Wanted), listing(Module:One))
    ;   pattern_(Wanted, Name, Arity, Head),
        findall(Name/Arity, listable_(Module, Name, Arity), Found),
        ( Found == [] -> existence_error(procedure, Wanted) ; true ),
        sort(Found, Sorted),
        forall(member(Indicator, Sorted), predicate_(Module, Indicator, Head))
    ).

%! listing(:Predicates, +Options)
%  The same as listing/1. The source is not consulted, so the only options are variable_names(generated) and source(false).
listing(Predicates, Options) :-
    '$check_options'(Options, listing_option, [variable_names([generated]), source([false])], _),
    listing(Predicates).

% Name/Arity is a predicate to list. Given in full, it may also be one that current_predicate/2
% leaves out, as long as it is made of clauses.
listable_(Module, Name, Arity) :- current_predicate(Name, Module:Head), functor(Head, Name, Arity).
listable_(Module, Name, Arity) :-
    ground(Name/Arity),
    functor(Head, Name, Arity),
    predicate_property(Module:Head, number_of_clauses(_)).

% pattern_(+Wanted, -Name, -Arity, -Head) reads the argument of listing/1. What Wanted leaves open
% stays unbound.
pattern_(Name/Arity, Name, Arity, _) :- !.
pattern_(Name//Shown, Name, Arity, _) :- !, ( var(Shown) -> true ; Arity is Shown + 2 ).
pattern_(Name, Name, _, _) :- atom(Name), !.
pattern_(Head, Name, Arity, Head) :- functor(Head, Name, Arity).

% Writes the declarations of a predicate, and those of its clauses that match Head.
predicate_(Module, Indicator) :- predicate_(Module, Indicator, _).

predicate_(Module, Name/Arity, Head) :-
    functor(Head, Name, Arity),
    include(predicate_property(Module:Head), [dynamic, multifile], Declarations),
    forall(member(Declaration, Declarations), format(":- ~w ~q.~n", [Declaration, Name/Arity])),
    ( Declarations == [] -> true ; nl ),
    without_iso_(forall(clause(Module:Head, Body), portray_clause((Head :- Body)))),
    nl.

%! portray_clause(+Clause)
%! portray_clause(+Stream, +Clause)
%! portray_clause(+Stream, +Clause, +Options)
%  Writes Clause so that it reads back, with a goal to a line. The options are indent(Column) and those of write_term/2.
portray_clause(Clause) :- portray_clause(current_output, Clause, []).
portray_clause(Stream, Clause) :- portray_clause(Stream, Clause, []).
portray_clause(Stream, Clause, Options) :- without_iso_(portray_(Stream, Clause, Options)).

% Runs Goal with the flag iso off. ISO mode hides static clauses, and cannot write a variable by a
% name.
without_iso_(Goal) :-
    current_prolog_flag(iso, Iso),
    setup_call_cleanup(set_prolog_flag(iso, false), once(Goal), set_prolog_flag(iso, Iso)).

portray_(Stream, Clause, Qualified) :-
    strip_module(Qualified, Module, Given),
    '$split_options'(Given, [variable_names(list), indent(nonneg), priority(nonneg), fullstop([true]), nl([true])], Own, Others),
    option(variable_names(Names), Own, []),
    option(indent(Indent), Own, 0),
    option(priority(Priority), Own, 1200),
    copy_term_nat(Clause-Names, Copy-CopiedNames),
    maplist(name_variable_, CopiedNames),
    numbervars(Copy, 0, _, [singletons(true)]),
    Options = [quoted(true), numbervars(true), portray(true), spacing(next_argument)|Others],
    laid_out_(Stream, Module:Options, 80, Text,
              ( ( cyclic_term(Copy) ; Priority < 1200 ) -> tab(Indent), term_(Copy, Priority) ; clause_(Copy, Indent) )),
    sub_atom(Text, _, 1, 0, Last),
    % A period directly after a symbol character would become part of that token.
    ( char_type(Last, prolog_symbol) -> Stop = " ." ; Stop = "." ),
    format(Stream, "~w~w~n", [Text, Stop]).

% Text is the output of Goal, laid out for Stream. The write options, the column Margin that no line
% should reach, and the encoding of Stream go to term_/2 and fitted_/2 in the global variable
% '$listing_style', which the double negation resets.
laid_out_(Stream, Options, Margin, Text, Goal) :-
    ( is_stream(Stream), stream_property(Stream, encoding(Own)) -> Encoding = Own ; Encoding = utf8 ),
    with_output_to(string(Text), \+ \+ ( b_setval('$listing_style', style(Options, Margin, Encoding)), Goal )).

name_variable_(Name = Variable) :- ignore(Variable = '$VAR'(Name)).

%! print_term(+Term, +Options)
%  Writes Term as print/1 does, on one line unless it would pass right_margin(Column). The other options are
%  output(Stream), left_margin(Column), write_options(List), operators(false), fullstop(true) and nl(true).
print_term(Term, Qualified) :-
    strip_module(Qualified, Module, Given),
    '$check_options'(Given, print_term_option,
                     [ output(any), left_margin(nonneg), right_margin(nonneg), tab_width(nonneg),
                       indent_arguments([auto, vertical]), write_options(list), operators(bool), max_depth(nonneg),
                       fullstop(bool), nl(bool) ],
                     Options),
    option(output(Stream), Options, current_output),
    option(write_options(Own), Options, [portray(true), numbervars(true), quoted(true)]),
    ( option(operators(false), Options) -> Plain = [ignore_ops(true)|Own] ; Plain = Own ),
    ( option(max_depth(Depth), Options) -> WriteOptions = [max_depth(Depth)|Plain] ; WriteOptions = Plain ),
    (   option(right_margin(Last), Options), acyclic_term(Term), \+ option(max_depth(_), WriteOptions)
    ->  Margin is Last + 1,
        ( option(left_margin(Indent), Options) -> true ; line_position(Stream, Indent) ),
        laid_out_(Stream, Module:WriteOptions, Margin, Text, fitted_(Term, Indent))
    ;   with_output_to(string(Text), write_term(Term, Module:WriteOptions))
    ),
    option(nl(NewLine), Options, false),
    option(fullstop(Stop), Options, false),
    write_term(Stream, Text, [fullstop(Stop), nl(NewLine)]).

clause_(Clause, Indent) :- tab(Indent), indented_(Clause, Indent).

% Writes a clause without its period. The output so far must end in the column Indent.
indented_((Head :- true), _) :- !, term_(Head, 1199).
indented_((:- Directive), Indent) :- !, write(':- '), Inner is Indent + 3, body_(Directive, Inner).
indented_(Rule, Indent) :-
    compound(Rule),
    compound_name_arguments(Rule, Neck, [Head, Body]),
    memberchk(Neck, [:-, -->, =>]),
    !,
    term_(Head, 1199),
    format(" ~w", [Neck]),
    Inner is Indent + 4,
    new_line_(Inner),
    body_(Body, Inner).
indented_(Term, Indent) :- ( is_control_(Term) ; Term = {_} ), !, body_(Term, Indent).
indented_(Term, _) :- term_(Term, 1200).

% Writes a body. The output so far must end in the column Indent, which is where the body starts.
body_((First, Second), Indent) :- !,
    body_(First, Indent),
    write(','),
    new_line_(Indent),
    body_(Second, Indent).
body_(Choice, Indent) :- is_control_(Choice), !,
    write('(   '),
    branches_(Choice, Indent),
    new_line_(Indent),
    write(')').
body_(\+ Goal, Indent) :- !,
    write('\\+ '),
    Inner is Indent + 3,
    enclosed_(Goal, Inner).
body_({Goal}, Indent) :- !,
    ( is_control_(Goal) -> bracketed_('{', Goal, '}', Indent) ; write('{ '), term_(Goal, 999), write(' }') ).
body_(Goal, Indent) :-
    compound(Goal),
    calls_(Goal, Position), arg(Position, Goal, Argument), is_control_(Argument),
    !,
    arguments_(Goal, Indent).
body_(Goal, Indent) :- ( atom(Goal) -> writeq(Goal) ; fitted_(Goal, Indent) ).

is_control_((_, _)).
is_control_((_ ; _)).
is_control_((_ -> _)).
is_control_((_ *-> _)).

% Writes the inside of a parenthesised control construct, with each ; and -> in the column Indent.
branches_((Either ; Or), Indent) :- !,
    branch_(Either, Indent),
    new_line_(Indent),
    write(';   '),
    branches_(Or, Indent).
branches_((Condition -> Test -> Then), Indent) :- !,
    Inner is Indent + 4,
    body_(Condition, Inner),
    new_line_(Indent),
    write('->  '),
    branches_((Test -> Then), Indent).
branches_(Last, Indent) :- branch_(Last, Indent).

branch_(Branch, Indent) :-
    Inner is Indent + 4,
    (   arrow_(Branch, Condition, Arrow, Then)
    ->  body_(Condition, Inner),
        new_line_(Indent),
        write(Arrow),
        body_(Then, Inner)
    ;   body_(Branch, Inner)
    ).

arrow_((Condition -> Then), Condition, '->  ', Then).
arrow_((Condition *-> Then), Condition, '*-> ', Then).

% Writes a goal that is an argument or is negated, where a conjunction needs parentheses.
enclosed_(Goal, Indent) :-
    ( Goal = (_, _) -> bracketed_('(', Goal, ')', Indent) ; body_(Goal, Indent) ).

bracketed_(Open, Goal, Close, Indent) :-
    format("~w ", [Open]),
    Inner is Indent + 2,
    body_(Goal, Inner),
    new_line_(Indent),
    write(Close).

% Writes Term on one line if it fits before the margin, and else with a line for each argument or
% element.
fitted_(Term, Indent) :-
    with_output_to(string(Text), term_(Term, 999)),
    string_length(Text, Length),
    b_getval('$listing_style', style(_, Margin, _)),
    (   ( Indent + Length < Margin ; \+ can_break_(Term) )
    ->  write(Text)
    ;   Term = [First|Rest]
    ->  Inner is Indent + 2,
        write('[ '),
        fitted_(First, Inner),
        elements_(Rest, Indent, Inner)
    ;   arguments_(Term, Indent)
    ).

can_break_(Term) :-
    compound(Term),
    compound_name_arity(Term, Name, Arity),
    \+ memberchk(Name, ['$VAR', {}]),
    \+ ( Arity =< 2, current_op(_, _, Name) ).

elements_(List, Indent, Inner) :-
    nonvar(List), List = [Element|Rest],
    !,
    write(','),
    new_line_(Inner),
    fitted_(Element, Inner),
    elements_(Rest, Indent, Inner).
elements_(Tail, Indent, Inner) :-
    ( Tail == [] -> true ; new_line_(Indent), write('| '), fitted_(Tail, Inner) ),
    new_line_(Indent),
    write(']').

arguments_(Term, Indent) :-
    compound_name_arguments(Term, Name, Arguments),
    format(string(Opening), "~q(", [Name]),
    write(Opening),
    string_length(Opening, Length),
    Inner is Indent + Length,
    foldl(argument_(Term, Inner), Arguments, 1, _),
    write(')').

argument_(Goal, Indent, Argument, Position, Next) :-
    ( Position > 1 -> write(','), new_line_(Indent) ; true ),
    (   nonvar(Argument), is_control_(Argument), calls_(Goal, Position)
    ->  enclosed_(Argument, Indent)
    ;   fitted_(Argument, Indent)
    ),
    Next is Position + 1.

% The argument of Goal at Position is itself a goal, and so is laid out as a body.
calls_(Goal, Position) :-
    compound_name_arity(Goal, Name, Arity),
    goal_positions_(Name/Arity, Positions),
    member(Position, Positions).

goal_positions_(aggregate_all/3, [2]).
goal_positions_(bagof/3, [2]).
goal_positions_(call/1, [1]).
goal_positions_(call_cleanup/2, [1, 2]).
goal_positions_(catch/3, [1, 3]).
goal_positions_(findall/3, [2]).
goal_positions_(findall/4, [2]).
goal_positions_(forall/2, [1, 2]).
goal_positions_(ignore/1, [1]).
goal_positions_(not/1, [1]).
goal_positions_(once/1, [1]).
goal_positions_(setof/3, [2]).
goal_positions_(setup_call_cleanup/3, [1, 2, 3]).

new_line_(Indent) :- nl, tab(Indent).

% Writes Term on one line. The output takes the encoding of the final stream, so that characters
% which that stream lacks are escaped.
term_(Term, Priority) :-
    b_getval('$listing_style', style(Module:Options, _, Encoding)),
    ( Encoding == utf8 -> true ; set_stream(current_output, encoding(Encoding)) ),
    write_term(Term, Module:[priority(Priority)|Options]).

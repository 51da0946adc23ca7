% Laying a term out over several lines, for print_term/2 and for the long goals of a clause.
%
% A style is style(Kind, Module:WriteOptions, Encoding, Settings). Kind is clause or term, and
% Settings is a list with right_margin(Column), tab_width(Width) and indent_arguments(How).

%! print_term(+Term, +Options)
%  Writes Term with a line for each argument where it would pass right_margin(Column), by default 72. The other
%  options are output(Stream), left_margin(Column), tab_width(Width), indent_arguments(How), write_options(List),
%  operators(false), max_depth(Depth), fullstop(true) and nl(true).
print_term(Term, Qualified) :-
    strip_module(Qualified, Module, Given),
    '$check_options'(Given, print_term_option,
                     [ output(any), left_margin(nonneg), right_margin(nonneg), tab_width(nonneg),
                       indent_arguments(any), auto_indent_arguments(nonneg), write_options(list),
                       operators(bool), max_depth(nonneg), fullstop(bool), nl(bool) ],
                     Options),
    option(indent_arguments(How), Options, auto),
    ( integer(How) -> must_be(nonneg, How) ; must_be(oneof([auto, vertical, true, false]), How) ),
    option(output(Stream), Options, current_output),
    ( option(left_margin(Start), Options) -> true ; line_position(Stream, Start) ),
    term_write_options_(Options, WriteOptions),
    encoding_(Stream, Encoding),
    append(Options, [right_margin(72), tab_width(8), indent_arguments(auto), auto_indent_arguments(4)], Settings),
    Style = style(term, Module:WriteOptions, Encoding, Settings),
    copy_term(Term, Plain, Constraints),
    without_iso_(laid_out_(Start, Style, Text, whole_term_(Plain, Constraints, Start, Style))),
    option(nl(NewLine), Options, false),
    option(fullstop(Stop), Options, false),
    write_term(Stream, Text, [fullstop(Stop), nl(NewLine)]).

term_write_options_(Options, WriteOptions) :-
    option(write_options(Own), Options, []),
    findall(Option,
            (   option(operators(false), Options), Option = ignore_ops(true)
            ;   option(max_depth(Depth), Options), Option = max_depth(Depth)
            ),
            Implied),
    append([[portray(true), numbervars(true), quoted(true)], Implied, Own], WriteOptions).

whole_term_(Plain, Constraints, Start, Style) :-
    lettered_(Plain-Constraints, [], Term-Goals),
    style_options_(Style, _:Options),
    (   ( cyclic_term(Term) ; option(max_depth(_), Options) ; setting_(Style, indent_arguments(false)) )
    ->  flat_(Term, 1200, Style)
    ;   Term = (Head :- Body), operator_(Term, Style, _, _), fits_(Term, 1200, Style)
    ->  format("~@ :- ~@", [flat_(Head, 1199, Style), flat_(Body, 1199, Style)])
    ;   fitted_(Term, 1200, Style)
    ),
    (   Goals == []
    ->  true
    ;   write(', % with constraints'),
        Inner is Start + 4,
        new_line_(Inner, Style),
        one_to_a_line_(Goals, ',', Inner, Style, argument_(Style))
    ).

style_(clause, Stream, Module:Given, style(clause, Module:Options, Encoding, Settings)) :-
    Options = [quoted(true), numbervars(true), portray(true), spacing(next_argument)|Given],
    Settings = [right_margin(79), tab_width(0), indent_arguments(vertical)],
    encoding_(Stream, Encoding).

encoding_(Stream, Encoding) :-
    (   is_stream(Stream), without_iso_(stream_property(Stream, encoding(Own)))
    ->  Encoding = Own
    ;   Encoding = utf8
    ).

style_options_(style(_, Options, _, _), Options).

setting_(style(_, _, _, Settings), Setting) :- option(Setting, Settings).

% Copy is Term with '$VAR'(Name) for the variables that Names has. Of the others, those that occur
% once become _, and the rest get the letters that are not taken.
lettered_(Term, Names, Copy) :-
    copy_term_nat(Term-Names, Copy-Equations),
    maplist(name_variable_, Equations, Taken),
    (   Taken == []
    ->  numbervars(Copy, 0, _, [singletons(true)])
    ;   term_singletons(Copy, Singletons),
        maplist(=('$VAR'('_')), Singletons),
        term_variables(Copy, Variables),
        foldl(next_letter_(Taken), Variables, 0, _)
    ).

name_variable_(Name = Variable, Name) :- ignore(Variable = '$VAR'(Name)).

next_letter_(Taken, '$VAR'(Number), First, Next) :-
    between(First, inf, Number),
    format(atom(Name), "~W", ['$VAR'(Number), [numbervars(true)]]),
    \+ memberchk(Name, Taken),
    !,
    Next is Number + 1.

% Text is the output of Goal, which starts in the column Start. The output takes the encoding of
% the final stream, so that characters which that stream lacks are escaped.
laid_out_(Start, style(_, _, Encoding, _), Text, Goal) :-
    with_output_to(string(Padded),
                   (   ( Encoding == utf8 -> true ; set_stream(current_output, encoding(Encoding)) ),
                       tab(Start),
                       Goal
                   )),
    sub_string(Padded, Start, _, 0, Text).

column_(Column) :- line_position(current_output, Column).

new_line_(Indent, Style) :-
    setting_(Style, tab_width(Width)),
    (   Width =:= 0
    ->  nl, tab(Indent)
    ;   Tabs is Indent // Width,
        Spaces is Indent mod Width,
        format("~n~*c~*c", [Tabs, 0'\t, Spaces, 0'\s])
    ).

flat_(Term, Priority, Style) :-
    style_options_(Style, Module:Options),
    write_term(Term, Module:[priority(Priority)|Options]).

% SWI-Prolog measures a goal without quotes or spaces, and with its variables as '$VAR' terms. The
% same measure here breaks the same lines.
fits_(Term, Priority, Style) :-
    (   Style = style(clause, Module:_, _, _)
    ->  with_output_to(string(Text), write_term(Term, Module:[priority(Priority)]))
    ;   with_output_to(string(Text), flat_(Term, Priority, Style))
    ),
    string_length(Text, Length),
    column_(Column),
    setting_(Style, right_margin(Margin)),
    Column + Length < Margin.

% Writes Term on one line if it fits before the margin, and else with a line for each argument or
% element.
fitted_(Term, Priority, Style) :-
    (   compound(Term), Term \= '$VAR'(_), Term \= '$dot'(_, _),
        \+ fits_(Term, Priority, Style), \+ is_portrayed_(Term, Style)
    ->  broken_(Term, Priority, Style)
    ;   flat_(Term, Priority, Style)
    ).

is_portrayed_(Term, Style) :-
    style_options_(Style, _:Options),
    \+ memberchk(portray(false), Options),
    current_predicate(user:portray/1),
    with_output_to(string(_), user:portray(Term)).

broken_(List, _, Style) :- List = [_|_], !, list_(List, Style).
broken_(Dict, _, Style) :- is_dict(Dict), !,
    dict_pairs(Dict, Tag, Pairs),
    flat_(Tag, 0, Style),
    column_(Indent),
    Inner is Indent + 2,
    write('{ '),
    one_to_a_line_(Pairs, ',', Inner, Style, dict_entry_(Style)),
    new_line_(Indent, Style),
    write('}').
broken_({Goal}, _, Style) :- Style = style(clause, _, _, _), !,
    column_(Indent),
    bracketed_('{', Goal, '}', Indent, Style).
broken_(Term, Limit, Style) :-
    operator_(Term, Style, Priority, Type),
    !,
    (   Style = style(clause, _, _, _)
    ->  flat_(Term, Limit, Style)
    ;   Priority > Limit
    ->  parenthesised_(Term, Priority, Type, Style)
    ;   operation_(Term, Priority, Type, Style)
    ).
broken_(Term, _, Style) :-
    compound_name_arguments(Term, Name, Arguments),
    column_(Start),
    flat_(Name, 1200, Style),
    write('('),
    column_(Opened),
    (   hanging_indent_(Opened - Start, Style, Hanging)
    ->  Inner is Start + Hanging,
        new_line_(Inner, Style)
    ;   Inner = Opened
    ),
    one_to_a_line_(Arguments, ',', Inner, Style, argument_(Style)),
    write(')').

dict_entry_(Style, Key-Value) :-
    flat_(Key, 0, Style),
    with_output_to(atom(Text), flat_(Value, 599, Style)),
    % A value such as -1 would join the colon into one token.
    ( ( Style = style(term, _, _, _) ; symbolic_(Text) ) -> write(': ') ; write(:) ),
    fitted_(Value, 599, Style).

% The arguments start on a line of their own, indented by Hanging. Opening is the width of "name(".
hanging_indent_(Opening, Style, Hanging) :-
    setting_(Style, indent_arguments(How)),
    (   integer(How)
    ->  Hanging = How
    ;   How == auto,
        setting_(Style, auto_indent_arguments(Hanging)),
        Hanging > 0,
        Opening > 2 * Hanging
    ).

argument_(Style, Term) :-
    ( Term = {_}, Style = style(clause, _, _, _) -> broken_(Term, 999, Style) ; fitted_(Term, 999, Style) ).

% Writes each item with Write. The second and later ones follow Separator, in the column Indent.
one_to_a_line_([], _, _, _, _).
one_to_a_line_([First|Rest], Separator, Indent, Style, Write) :-
    call(Write, First),
    forall(member(Item, Rest), ( write(Separator), new_line_(Indent, Style), call(Write, Item) )).

list_(List, Style) :-
    column_(Indent),
    Inner is Indent + 2,
    elements_(List, Elements, Tail),
    write('[ '),
    one_to_a_line_(Elements, ',', Inner, Style, argument_(Style)),
    ( Tail == [] -> true ; new_line_(Indent, Style), write('| '), argument_(Style, Tail) ),
    new_line_(Indent, Style),
    write(']').

elements_(List, Elements, Tail) :-
    ( List = [First|Rest] -> Elements = [First|More], elements_(Rest, More, Tail) ; Elements = [], Tail = List ).

% Term is written with an operator of this priority and type.
operator_(Term, Style, Priority, Type) :-
    compound(Term),
    compound_name_arity(Term, Name, Arity),
    style_options_(Style, Module:Options),
    current_op(Priority, Type, Module:Name),
    atom_length(Type, Letters),
    Letters =:= Arity + 1,
    \+ memberchk(ignore_ops(true), Options),
    !.

% The limits are the highest priorities that the operands may have without parentheses.
operand_limits_(Type, Priority, Limits) :-
    atom_chars(Type, Letters),
    Below is Priority - 1,
    findall(Limit, ( member(Letter, Letters), memberchk(Letter-Limit, [x-Below, y-Priority]) ), Limits).

operation_(Term, Priority, Type, Style) :-
    compound_name_arguments(Term, Name, Operands),
    operand_limits_(Type, Priority, Limits),
    (   Operands = [Left, Right]
    ->  Limits = [LeftLimit, RightLimit],
        operand_(Left, LeftLimit, Style),
        ( memberchk(Name, [',', ;]) -> write(Name) ; format(" ~q ", [Name]) ),
        operand_(Right, RightLimit, Style)
    ;   Operands = [Operand], Limits = [Limit],
        (   sub_atom(Type, 0, 1, _, f)
        ->  writeq(Name),
            ( Operand = [_|_], symbolic_(Name) -> true ; write(' ') ),
            operand_(Operand, Limit, Style)
        ;   operand_(Operand, Limit, Style),
            format(" ~q", [Name])
        )
    ).

symbolic_(Name) :- sub_atom(Name, 0, 1, _, First), char_type(First, prolog_symbol).

operand_(Term, Limit, Style) :-
    (   atom(Term), style_options_(Style, Module:_), current_op(_, _, Module:Term)
    ->  format("(~q)", [Term])
    ;   fitted_(Term, Limit, Style)
    ).

% Inside parentheses, each operand of a chain such as (a, b, c) has a line.
parenthesised_(Term, Priority, Type, Style) :-
    column_(Indent),
    Inner is Indent + 2,
    write('( '),
    (   compound_name_arguments(Term, Name, [Left, Right])
    ->  operand_limits_(Type, Priority, [LeftLimit, RightLimit]),
        chain_(Right, Name, LeftLimit, RightLimit, Later),
        ( memberchk(Name, [',', ;]) -> Separator = Name ; format(atom(Separator), " ~q", [Name]) ),
        one_to_a_line_([Left-LeftLimit|Later], Separator, Inner, Style, limited_operand_(Style))
    ;   operation_(Term, Priority, Type, Style)
    ),
    new_line_(Indent, Style),
    write(')').

chain_(Term, Name, LeftLimit, RightLimit, Operands) :-
    (   RightLimit > LeftLimit, compound(Term), compound_name_arguments(Term, Name, [Left, Right])
    ->  Operands = [Left-LeftLimit|Later],
        chain_(Right, Name, LeftLimit, RightLimit, Later)
    ;   Operands = [Term-RightLimit]
    ).

limited_operand_(Style, Term-Limit) :- operand_(Term, Limit, Style).

% The options of read_term/2, write_term/2 and the predicates that pass theirs on.
:- include(show).
:- op(700, xfx, own:(~>)).

portray(secret) :- write(***).

hide(Term, _) :- integer(Term), write(int).

reads(Text, Term, Options) :- open_string(Text, Stream), read_term(Stream, Term, Options).

second(Text, Options) :- open_string(Text, Stream), read(Stream, _), read_term(Stream, _, Options).

comments(Text, Places) :-
    reads(Text, _, [comments(Comments)]),
    findall(Line:Column:Count-Comment,
            ( member(Position-Comment, Comments),
              stream_position_data(line_count, Position, Line),
              stream_position_data(line_position, Position, Column),
              stream_position_data(char_count, Position, Count)
            ),
            Places).

follows(First, Second) :- write(First), write_term(Second, [partial(true), quoted(true), priority(999)]).

attributed(Style) :- put_attr(X, m, 1), with_output_to(string(S), write_term(X, [attributes(Style)])),
    sub_string(S, Before, _, _, "{"), sub_string(S, Before, _, 0, Rest), write(Rest), !.

cyclic(Options) :- X = f(X), catch(write_term(X, Options), error(domain_error(Domain, _), _), write(Domain)).

is_cyclic(Text) :- reads(Text, Term, [cycles(true)]), cyclic_term(Term).

case(comments("% one\n% two\n\n/* é */ f(a, % three\n b). % later\n", _)).
case(comments("% only\n", _)).
case(reads("f(X, [a,b|T], {x}, \"s\", (a:-b), - 1, -1, 'é é', [], -(3), a-(b)).", _, [subterm_positions(_)])).
case(reads("((a)), (b).", _, [subterm_positions(_)])).
case(reads("\\+ (a), f((b)).", _, [subterm_positions(_)])).
case(second("'é'. /* c */ g(1).", [subterm_positions(_)])).
case(term_string(_, " f(x)", [subterm_positions(_)])).
case(term_string(_, "f(Foo, _bar)", [var_prefix(true)])).
case(term_string(_, "`ab`", [back_quotes(string)])).
case(term_string(_, "`ab`", [back_quotes(chars)])).
case(term_string(_, "'a\\nb'", [character_escapes(false)])).
case(term_string(_, "a ~> b", [module(own)])).
case(reads("a.", _, [quasi_quotations(_)])).
case(is_cyclic("@(X, [X = f(X)]).")).
case(write_term(~>(a, b), [module(own)])).
case(write_term(f(1, [2, a]), [portray_goal(hide)])).
case(write_term(f(secret), [portrayed(true)])).
case(format("~W", [f(secret, 1), [portray(true)]])).
case(term_string(f(1, 'A'), _, [portray_goal(hide)])).
case(write_term({a}, [ignore_ops(true), brace_terms(true)])).
case(write_term('a\\''b', [quoted(true), character_escapes(false)])).
case(write_term("ab", [quoted(true), back_quotes(string)])).
case(write_term('\1\', [quoted(true), character_escapes_unicode(true)])).
case(write_term(f(λ, é), [quoted(true), quote_non_ascii(true)])).
case(write_term('a b', [quoted])).
case(follows(a, b)).
case(follows(a, (b :- c))).
case(follows(a, 'B')).
case(follows('(', a)).
case(attributed(dots)).
case(attributed(write)).
case(attributed(portray)).
case(cyclic([cycles(false)])).
case(portray_clause(current_output, (a :- b, c), [indent(4)])).
case(portray_clause(current_output, f(secret, 'A'), [portray(false), quoted(false), spacing(standard)])).
case((nl, print_term(f([aaaaaaaaaa, bbbbbbbbbbbb], c), [right_margin(20)]))).
case((nl, print_term(f('A', a+b), [operators(false), fullstop(true), nl(true)]))).

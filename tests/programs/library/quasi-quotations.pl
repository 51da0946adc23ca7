% Quasi-quotations, and the templates of library(strings).
:- use_module(library(quasi_quotations)).
:- use_module(library(strings)).
:- include('../builtins/show').

:- quasi_quotation_syntax(words).
words(Content, Arguments, Names, words(Codes, Arguments, Names)) :-
    phrase_from_quasi_quotation(rest(Codes), Content).

rest([Code|Codes]) --> [Code], !, rest(Codes).
rest([]) --> [].

:- quasi_quotation_syntax(term).
term(Content, _, _, Term) :- with_quasi_quotation_input(Content, Stream, read(Stream, Term)).

:- quasi_quotation_syntax(refusing).
refusing(Content, _, _, _) :- with_quasi_quotation_input(Content, _, quasi_quotation_syntax_error(no)).

undeclared(_, _, _, _) :- write(called).

parsed({|words(X, a)||a|b|}, X).
parsed({|term||f('%', "}"). |}, none).

letter(To, Text) :-
    Text = {|string(To)||
           | Dear {To},
           |   {Greeting,hello} {to}
           |}.

plain({|string|| {To}
 as it is|}).

:- Text = {|string||directive|}, writeln(Text).

is_refused(Text) :- catch(( term_string(_, Text), fail ), error(syntax_error(_), _), true).

case(parsed(_, _)).
case(letter(ann, _)).
case(plain(_)).
case(term_string(_, "f({|term||g(1).|})")).
case(term_string(_, "f({|any(X)||ab|}, Y)", [quasi_quotations(_)])).
case(term_string(_, "{|refusing||a|}")).
case(is_refused("{|undeclared||a|}")).
case(is_refused("{|X||a|}")).
case(term_string(_, "f({|words(a)||b|}, t{a:1, b: (2)})", [subterm_positions(_)])).
case(interpolate_string("{X} {x} {Y,none} {{X}}", _, ['X'=f("a")], [])).
case(interpolate_string("{Y}", _, ['X'=1], [])).
case(interpolate_string("<{@write(X)}>", _, ['X'=1], [])).
case(interpolate_string("<{@write(X)}>", _, ['X'=1], [goals(true)])).
case(indent_lines(\==("b"), "> ", "a\nb\n\nc", _)).

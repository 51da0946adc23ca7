% library(optparse): flags, their values, defaults and the help text.
:- use_module(library(optparse)).

:- multifile optparse:parse_type/3.
optparse:parse_type(string, Codes, String) :- string_codes(String, Codes).

specs([ [opt(mode), type(atom), default('SCAN'), shortflags([m]), longflags([mode]), help([one, '  two'])],
        [ opt(cache), type(boolean), default(true), shortflags([r]), longflags(['rebuild-cache', rebuild]),
          help('rebuild the cache in each round, which takes a long while but is the only way to be quite sure')
        ],
        [opt(depth), type(integer), default(3), shortflags([i, d]), longflags([depth]), meta('K')],
        [opt(goal), default(true), longflags([goal])],
        [opt(path), default(here)]
      ]).

parsed(Arguments, ParseOptions, Options-Positional) :-
    specs(Specs),
    opt_parse(Specs, Arguments, Options, Positional, ParseOptions).

case(defaults, R, parsed([], [], R)).
case(forms, R, parsed([x, '-d5', '--mode', 'READ', '--goal=f(1)', y, '--no-rebuild', '-5'], [], R)).
case(booleans, R, ( member(As, [['-r', false], ['-r', x], ['--rebuild=false']]), parsed(As, [], R) )).
case(twice, R, ( member(K, [keeplast, keepfirst, keepall]), parsed(['-d1', '-r', '-d', '-2'], [duplicated_flags(K)], R) )).
case(functor, R, parsed([], [output_functor(o)], R)).
case(unknown, R, parsed(['--colour'], [], R)).
case(short_equals, R, parsed(['-d=5'], [], R)).
case(own_type, O, opt_parse([[opt(s), type(string), shortflags([s])]], ['-s', a], O, _)).
case(same_flag, O, opt_parse([[opt(a), shortflags([a])], [opt(b), shortflags([a])]], [], O, _)).
case(bad_default, O, opt_parse([[opt(a), type(integer), default(x)]], [], O, _)).
case(help, yes, ( specs(Specs), opt_help(Specs, Help), write(Help) )).

main :-
    forall(case(Name, X, Goal),
           ( catch(findall(X, Goal, R), error(R, _), true), format("~w: ~q~n", [Name, R]) )).

% Loading from a stream, unloading, and what a file can learn about its own loading.
:- prolog_load_context(term_position, Position), stream_position_data(line_count, Position, Line), writeln(Line).
:- prolog_load_context(stream, In), read_line_to_string(In, _), read_line_to_string(In, Raw), writeln(Raw).
This line is no Prolog.
:- read_term_from_atom(x, Atom, []), prolog_load_context(variable_names, [First = Value|_]), writeln(First-Value-Atom).
:- forall(member(Key, [dialect, script, reloading]), ( prolog_load_context(Key, Value) -> writeln(Value) ; writeln(none) )).
:- include(parts/deep/included).
:- dynamic shared/1.
:- multifile shared/1.

shared(own).

main :-
    load(notes, ":- multifile shared/1. shared(old). colour(red). :- source_location(F, L), writeln(F:L).", []),
    show(shared(_)), show(colour(_)), show(source_file(colour(red), _)),
    load(notes, "colour(blue). :- prolog_load_context(reloading, R), writeln(R).", []),
    show(shared(_)), show(colour(_)),
    load(notes, "shade(green).", [if(not_loaded)]),
    unload_file(notes), show(shade(_)), show(source_file(notes)),
    load(elsewhere, "size(9).", [module(far), silent(true), modified(12.0)]), show(far:size(_)),
    show(source_file_property(elsewhere, modified(_))),
    load(typed, ":- module(typed, [a/0, b/0]). a. b.", [imports([a/0])]), show(a), show(b),
    show(source_file_property(typed, module(_))),
    load(named, ":- module(ignored, [c/0]). c. d.", [module(given)]), show(c), show(d), show(given:d),
    with_output_to(user_output, writeln(direct)),
    source_file(main, Self),
    source_file_property(Self, includes(Part, _)), file_base_name(Part, Name), writeln(Name),
    source_file_property(Part, included_in(Self, Line)), writeln(Line),
    load_files('parts/deep/sh*.pl', [expand(true)]), show(current_predicate(side_count/2)),
    unload_file(parts/deep/shapes), show(side_count(_, _)), unload_file(never_loaded).

load(Name, Text, Options) :-
    setup_call_cleanup(open_string(Text, In), load_files(Name, [stream(In)|Options]), close(In)).

show(Goal) :-
    catch(findall(Goal, Goal, Shown), error(Error, _), functor(Error, Shown, _)),
    writeq(Shown), nl.

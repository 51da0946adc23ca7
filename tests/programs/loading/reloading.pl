% Loading a file again leaves its clauses where they stood among those of others.
% A file counts as changed by its text, where SWI-Prolog goes by its time.
main :-
    source(":- multifile rule/1.\nrule(a1).\nrule(a2).\n", A),
    source(":- multifile rule/1.\nrule(b).\n", B),
    source(":- multifile rule/1.\nrule(c).\n", C),
    consult([A, B, C]), consult(A), consult(B), show(rule),
    save(B, ":- multifile rule/1.\nrule(b).\nrule(new).\n"), consult(B), show(rule),
    source(":- dynamic seen/1.\nseen(first).\nseen(second).\n", D),
    consult(D), assertz(seen(after)), asserta(seen(before)), consult(D), show(seen),
    source("rule(included).\n", E),
    format(string(Text), ":- multifile rule/1.\n:- include(~q).\n", [E]),
    save(A, Text), consult(A), consult(A), show(rule),
    source(":- writeln(loaded).\n", F),
    load_files(F, [if(changed)]), load_files(F, [if(changed)]),
    save(F, ":- writeln(edited).\n"), load_files(F, [if(not_loaded)]), writeln(next), load_files(F, [if(changed)]),
    load_files(no_such_file, [if(exists)]),
    source(":- module(two, [one/0, other/0]).\none.\nother.\n", G),
    load_files(G, [imports([one/0])]),
    forall(member(Name, [one, other]), ( current_predicate(Name/0) -> writeln(Name) ; true )),
    forall(member(Option, [must_be_module(true), if(sometimes), format(qlf)]),
           catch(load_files(B, [Option]), error(Error, _), ( functor(Error, Kind, _), writeln(Kind) ))),
    save(E, ":- table kept/1.\nkept(old).\n"), consult(E), show(kept),
    save(E, ":- table kept/1.\nkept(new).\n"), consult(E), show(kept),
    maplist(delete_file, [A, B, C, D, E, F, G]).

show(Name) :- findall(X, call(Name, X), Xs), writeq(Xs), nl.

source(Text, File) :- tmp_file(source, Base), atom_concat(Base, '.pl', File), save(File, Text).
save(File, Text) :- setup_call_cleanup(open(File, write, Out), write(Out, Text), close(Out)).

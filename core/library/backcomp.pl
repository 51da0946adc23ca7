% Old names that textbooks and course notes still use.
:- module(backcomp,
          [ at_initialization/1, 'C'/3, checklist/2, concat/3, concat_atom/2, concat_atom/3,
            convert_time/2, convert_time/8, current_module/2, displayq/1, displayq/2,
            export_list/2, feature/2, flush/0, free_variables/2, hash/1, hash_term/2, index/1,
            merge/3, merge_set/3, proper_list/1, read_clause/1, read_clause/2, read_variables/2,
            read_variables/3, set_feature/2, setup_and_call_cleanup/3, sformat/2, sformat/3,
            string_to_atom/2, string_to_list/2, sublist/3, substring/4, sumlist/2, write_ln/1
          ]).

:- meta_predicate
    checklist(1, +),
    sublist(1, +, ?),
    at_initialization(0),
    setup_and_call_cleanup(0, 0, 0).

%! sumlist(+Numbers, -Sum)
%  An old name for sum_list/2.
sumlist(Numbers, Sum) :- sum_list(Numbers, Sum).

%! concat(?Front, ?Back, ?Atom)
%  An old name for atom_concat/3.
concat(Front, Back, Atom) :- atom_concat(Front, Back, Atom).

%! concat_atom(+Parts, ?Atom)
%  An old name for atomic_list_concat/2. With just two parts, it also splits
%  Atom as atom_concat/3 does.
concat_atom(Parts, Atom) :-
    (   is_list(Parts), Parts = [Front, Back]
    ->  atom_concat(Front, Back, Atom)
    ;   atomic_list_concat(Parts, Atom)
    ).

%! concat_atom(?Parts, +Separator, ?Atom)
%  An old name for atomic_list_concat/3.
concat_atom(Parts, Separator, Atom) :- atomic_list_concat(Parts, Separator, Atom).

%! merge(+Sorted1, +Sorted2, -Merged)
%  Merged has all elements of the two sorted lists in order, repeats included.
merge(Xs, Ys, Merged) :-
    (   Xs = []
    ->  Merged = Ys
    ;   Ys = []
    ->  Merged = Xs
    ;   Xs = [X|Xs1],
        Ys = [Y|Ys1],
        (   X @=< Y
        ->  Merged = [X|More],
            merge(Xs1, Ys, More)
        ;   Merged = [Y|More],
            merge(Xs, Ys1, More)
        )
    ).

%! merge_set(+Set1, +Set2, -Union)
%  An old name for ord_union/3.
merge_set(Xs, Ys, Union) :- ord_union(Xs, Ys, Union).

%! checklist(:Goal, +List)
%  An old name for maplist/2.
checklist(Goal, List) :- maplist(Goal, List).

%! sublist(:Test, +List, -Passed)
%  An old name for include/3. It does not find one list within another; for
%  that, see append/2 and subseq/3.
sublist(Test, List, Passed) :- include(Test, List, Passed).

%! proper_list(@Term)
%  An old name for is_list/1.
proper_list(Term) :- is_list(Term).

%! free_variables(@Term, -Variables)
%  An old name for term_variables/2.
free_variables(Term, Variables) :- term_variables(Term, Variables).

%! hash_term(@Term, -Hash)
%  An old name for term_hash/2.
hash_term(Term, Hash) :- term_hash(Term, Hash).

%! flush
%  An old name for flush_output/0.
flush :- flush_output.

%! write_ln(@Term)
%  An old name for writeln/1.
write_ln(Term) :- writeln(Term).

%! sformat(-String, +Format)
%! sformat(-String, +Format, +Arguments)
%  An old way to write format(string(String), Format, Arguments).
sformat(String, Format) :- sformat(String, Format, []).
sformat(String, Format, Arguments) :- format(string(String), Format, Arguments).

%! string_to_atom(?String, ?Atom)
%  An old name for atom_string/2, with the arguments the other way round.
string_to_atom(String, Atom) :- atom_string(Atom, String).

%! string_to_list(?String, ?Codes)
%  An old name for string_codes/2.
string_to_list(String, Codes) :- string_codes(String, Codes).

%! substring(+String, +Start, +Length, -Part)
%  Part is the Length characters of String from Start on, counting from 1.
%  sub_string/5 does more.
substring(String, Start, Length, Part) :-
    Before is Start - 1,
    sub_string(String, Before, Length, _, Part).

%! C(?List, ?First, ?Rest)
%  List is [First|Rest]. Older translations of grammar rules call it for each terminal.
'C'([First|Rest], First, Rest).

%! at_initialization(:Goal)
%  An old name for initialization/1.
at_initialization(Goal) :- initialization(Goal).

%! setup_and_call_cleanup(:Setup, :Goal, :Cleanup)
%  An old name for setup_call_cleanup/3.
setup_and_call_cleanup(Setup, Goal, Cleanup) :- setup_call_cleanup(Setup, Goal, Cleanup).

%! displayq(@Term)
%! displayq(+Stream, @Term)
%  Writes Term with quotes and without operators.
displayq(Term) :- displayq(current_output, Term).
displayq(Stream, Term) :- write_term(Stream, Term, [quoted(true), ignore_ops(true)]).

%! read_clause(-Term)
%! read_clause(+Stream, -Term)
%  Like read_clause/3 with no options.
read_clause(Term) :- read_clause(current_input, Term, []).
read_clause(Stream, Term) :- read_clause(Stream, Term, []).

%! read_variables(-Term, -Names)
%! read_variables(+Stream, -Term, -Names)
%  An old way to write read_term(Term, [variable_names(Names)]).
read_variables(Term, Names) :- read_term(Term, [variable_names(Names)]).
read_variables(Stream, Term, Names) :- read_term(Stream, Term, [variable_names(Names)]).

%! feature(?Flag, ?Value)
%  An old name for current_prolog_flag/2.
feature(Flag, Value) :- current_prolog_flag(Flag, Value).

%! set_feature(+Flag, +Value)
%  An old name for set_prolog_flag/2.
set_feature(Flag, Value) :- set_prolog_flag(Flag, Value).

%! current_module(?Module, ?File)
%  An old way to write module_property(Module, file(File)).
current_module(Module, File) :- module_property(Module, file(File)).

%! export_list(+Module, -Indicators)
%  An old way to write module_property(Module, exports(Indicators)).
export_list(Module, Indicators) :- module_property(Module, exports(Indicators)).

%! index(+Head)
%! hash(+Head)
%  Does nothing, because any argument gets an index when calls need one.
index(_).
hash(_).

%! convert_time(+Stamp, -String)
%  String gives the local date and time. format_time/3 does more.
convert_time(Stamp, String) :- format_time(string(String), '%+', Stamp).

%! convert_time(+Stamp, -Year, -Month, -Day, -Hour, -Minute, -Second, -Milliseconds)
%  The parts of a local time. stamp_date_time/3 does more.
convert_time(Stamp, Year, Month, Day, Hour, Minute, Second, Milliseconds) :-
    stamp_date_time(Stamp, date(Year, Month, Day, Hour, Minute, Exact, _, _, _), local),
    Second is truncate(Exact),
    Milliseconds is truncate((Exact - Second) * 1000).

% Old names that textbooks and course notes still use.
:- module(backcomp,
          [ 'C'/3, checklist/2, concat/3, concat_atom/2, concat_atom/3, flush/0,
            free_variables/2, hash_term/2, merge/3, merge_set/3, proper_list/1,
            sformat/2, sformat/3, string_to_atom/2, string_to_list/2, sublist/3,
            substring/4, sumlist/2, write_ln/1
          ]).

:- meta_predicate
    checklist(1, +),
    sublist(1, +, ?).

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

% Constraints over integers. Only their operators and names are here, so that a program which
% imports them is read correctly and is told plainly what it cannot do.
:- module(clpfd,
          [ op(760, yfx, #<==>), op(750, xfy, #==>), op(750, yfx, #<==), op(740, yfx, #\/),
            op(730, yfx, #\), op(720, yfx, #/\), op(710, fy, #\), op(700, xfx, #>),
            op(700, xfx, #<), op(700, xfx, #>=), op(700, xfx, #=<), op(700, xfx, #=),
            op(700, xfx, #\=), op(700, xfx, in), op(700, xfx, ins), op(700, xfx, in_set),
            op(450, xfx, ..),
            (#=)/2, (#\=)/2, (#<)/2, (#=<)/2, (#>)/2, (#>=)/2, zcompare/3, (#\)/1, (#\)/2,
            (#/\)/2, (#\/)/2, (#==>)/2, (#<==)/2, (#<==>)/2, in/2, ins/2, in_set/2, indomain/1,
            label/1, labeling/2, all_different/1, all_distinct/1, automaton/3, automaton/8,
            chain/2, circuit/1, cumulative/1, cumulative/2, disjoint2/1, element/3,
            global_cardinality/2, global_cardinality/3, lex_chain/1, scalar_product/4,
            serialized/2, sum/3, tuples_in/2, fd_degree/2, fd_dom/2, fd_inf/2, fd_set/2,
            fd_size/2, fd_sup/2, fd_var/1, empty_fdset/1, empty_interval/2, fdset_add_element/3,
            fdset_complement/2, fdset_del_element/3, fdset_disjoint/2, fdset_eq/2,
            fdset_intersect/2, fdset_intersection/3, fdset_interval/3, fdset_max/2,
            fdset_member/2, fdset_min/2, fdset_parts/4, fdset_singleton/2, fdset_size/2,
            fdset_subset/2, fdset_subtract/3, fdset_to_list/2, fdset_to_range/2, fdset_union/2,
            fdset_union/3, is_fdset/1, list_to_fdset/2, range_to_fdset/2, transpose/2
          ]).

%! transpose(+Rows, ?Columns)
%  Columns are the columns of the list of lists Rows, which all have one length.
transpose(Rows, Columns) :-
    must_be(list(list), Rows),
    (   Rows = [First|_]
    ->  maplist(same_length(First), Rows),
        foldl(column_, First, Columns, Rows, _)
    ;   Columns = []
    ).

column_(_, Column, Rows, Rests) :- maplist(first_and_rest_, Rows, Column, Rests).

first_and_rest_([X|Xs], X, Xs).

missing_(Predicate) :- throw(error(not_implemented(constraint, Predicate), _)).

%! #=(?X, ?Y)
%! #\=(?X, ?Y)
%! #<(?X, ?Y)
%! #=<(?X, ?Y)
%! #>(?X, ?Y)
%! #>=(?X, ?Y)
%! zcompare(?Order, ?X, ?Y)
%  A constraint that compares integer expressions. Not implemented yet: it raises an error.
#=(_, _) :- missing_((#=)/2).
#\=(_, _) :- missing_((#\=)/2).
#<(_, _) :- missing_((#<)/2).
#=<(_, _) :- missing_((#=<)/2).
#>(_, _) :- missing_((#>)/2).
#>=(_, _) :- missing_((#>=)/2).
zcompare(_, _, _) :- missing_(zcompare/3).

%! #\(+P)
%! #\(+P, +Q)
%! #/\(+P, +Q)
%! #\/(+P, +Q)
%! #==>(+P, +Q)
%! #<==(+P, +Q)
%! #<==>(+P, +Q)
%  A constraint that combines the truth of other constraints. Not implemented yet: it raises an error.
#\(_) :- missing_((#\)/1).
#\(_, _) :- missing_((#\)/2).
#/\(_, _) :- missing_((#/\)/2).
#\/(_, _) :- missing_((#\/)/2).
#==>(_, _) :- missing_((#==>)/2).
#<==(_, _) :- missing_((#<==)/2).
#<==>(_, _) :- missing_((#<==>)/2).

%! in(?X, +Domain)
%! ins(+Xs, +Domain)
%! in_set(?X, +Set)
%  A constraint on the values that variables may take. Not implemented yet: it raises an error.
in(_, _) :- missing_(in/2).
ins(_, _) :- missing_(ins/2).
in_set(_, _) :- missing_(in_set/2).

%! indomain(?X)
%! label(+Xs)
%! labeling(+Options, +Xs)
%  Tries each value that the constraints allow. Not implemented yet: it raises an error.
indomain(_) :- missing_(indomain/1).
label(_) :- missing_(label/1).
labeling(_, _) :- missing_(labeling/2).

%! all_different(+Xs)
%! all_distinct(+Xs)
%! automaton(+Xs, +Nodes, +Arcs)
%! automaton(+Sequence, ?Template, +Xs, +Nodes, +Arcs, +Counters, +Initial, ?Final)
%! chain(+Xs, +Relation)
%! circuit(+Xs)
%! cumulative(+Tasks)
%! cumulative(+Tasks, +Options)
%! disjoint2(+Rectangles)
%! element(?N, +Xs, ?X)
%! global_cardinality(+Xs, +Pairs)
%! global_cardinality(+Xs, +Pairs, +Options)
%! lex_chain(+Lists)
%! scalar_product(+Factors, +Xs, +Relation, ?Total)
%! serialized(+Starts, +Durations)
%! sum(+Xs, +Relation, ?Total)
%! tuples_in(+Tuples, +Relation)
%  A constraint on a list of variables. Not implemented yet: it raises an error.
all_different(_) :- missing_(all_different/1).
all_distinct(_) :- missing_(all_distinct/1).
automaton(_, _, _) :- missing_(automaton/3).
automaton(_, _, _, _, _, _, _, _) :- missing_(automaton/8).
chain(_, _) :- missing_(chain/2).
circuit(_) :- missing_(circuit/1).
cumulative(_) :- missing_(cumulative/1).
cumulative(_, _) :- missing_(cumulative/2).
disjoint2(_) :- missing_(disjoint2/1).
element(_, _, _) :- missing_(element/3).
global_cardinality(_, _) :- missing_(global_cardinality/2).
global_cardinality(_, _, _) :- missing_(global_cardinality/3).
lex_chain(_) :- missing_(lex_chain/1).
scalar_product(_, _, _, _) :- missing_(scalar_product/4).
serialized(_, _) :- missing_(serialized/2).
sum(_, _, _) :- missing_(sum/3).
tuples_in(_, _) :- missing_(tuples_in/2).

%! fd_degree(+X, -Degree)
%! fd_dom(+X, -Domain)
%! fd_inf(+X, -Least)
%! fd_set(+X, -Set)
%! fd_size(+X, -Size)
%! fd_sup(+X, -Greatest)
%! fd_var(@X)
%  Tells what is known of a constrained variable. Not implemented yet: it raises an error.
fd_degree(_, _) :- missing_(fd_degree/2).
fd_dom(_, _) :- missing_(fd_dom/2).
fd_inf(_, _) :- missing_(fd_inf/2).
fd_set(_, _) :- missing_(fd_set/2).
fd_size(_, _) :- missing_(fd_size/2).
fd_sup(_, _) :- missing_(fd_sup/2).
fd_var(_) :- missing_(fd_var/1).

%! empty_fdset(?Set)
%! empty_interval(+Min, +Max)
%! fdset_add_element(+Set0, +N, -Set)
%! fdset_complement(+Set, -Complement)
%! fdset_del_element(+Set0, +N, -Set)
%! fdset_disjoint(+Set1, +Set2)
%! fdset_eq(+Set1, +Set2)
%! fdset_intersect(+Set1, +Set2)
%! fdset_intersection(+Set1, +Set2, -Set)
%! fdset_interval(?Set, ?Min, ?Max)
%! fdset_max(+Set, -Max)
%! fdset_member(?N, +Set)
%! fdset_min(+Set, -Min)
%! fdset_parts(?Set, ?Min, ?Max, ?Rest)
%! fdset_singleton(?Set, ?N)
%! fdset_size(+Set, -Size)
%! fdset_subset(+Set1, +Set2)
%! fdset_subtract(+Set1, +Set2, -Set)
%! fdset_to_list(+Set, -List)
%! fdset_to_range(+Set, -Domain)
%! fdset_union(+Sets, -Set)
%! fdset_union(+Set1, +Set2, -Set)
%! is_fdset(@Term)
%! list_to_fdset(+List, -Set)
%! range_to_fdset(+Domain, -Set)
%  A relation on domains as sets of integers. Not implemented yet: it raises an error.
empty_fdset(_) :- missing_(empty_fdset/1).
empty_interval(_, _) :- missing_(empty_interval/2).
fdset_add_element(_, _, _) :- missing_(fdset_add_element/3).
fdset_complement(_, _) :- missing_(fdset_complement/2).
fdset_del_element(_, _, _) :- missing_(fdset_del_element/3).
fdset_disjoint(_, _) :- missing_(fdset_disjoint/2).
fdset_eq(_, _) :- missing_(fdset_eq/2).
fdset_intersect(_, _) :- missing_(fdset_intersect/2).
fdset_intersection(_, _, _) :- missing_(fdset_intersection/3).
fdset_interval(_, _, _) :- missing_(fdset_interval/3).
fdset_max(_, _) :- missing_(fdset_max/2).
fdset_member(_, _) :- missing_(fdset_member/2).
fdset_min(_, _) :- missing_(fdset_min/2).
fdset_parts(_, _, _, _) :- missing_(fdset_parts/4).
fdset_singleton(_, _) :- missing_(fdset_singleton/2).
fdset_size(_, _) :- missing_(fdset_size/2).
fdset_subset(_, _) :- missing_(fdset_subset/2).
fdset_subtract(_, _, _) :- missing_(fdset_subtract/3).
fdset_to_list(_, _) :- missing_(fdset_to_list/2).
fdset_to_range(_, _) :- missing_(fdset_to_range/2).
fdset_union(_, _) :- missing_(fdset_union/2).
fdset_union(_, _, _) :- missing_(fdset_union/3).
is_fdset(_) :- missing_(is_fdset/1).
list_to_fdset(_, _) :- missing_(list_to_fdset/2).
range_to_fdset(_, _) :- missing_(range_to_fdset/2).

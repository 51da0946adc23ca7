% Work whose size is a parameter.

:- use_module(library(search)).
:- dynamic fact/2.

% Only Linux has this file.
peak_megabytes :-
    read_file_to_string('/proc/self/status', Status, []),
    split_string(Status, " \t\n", "", Words),
    exclude(==(""), Words, Parts),
    nextto("VmHWM:", Text, Parts),
    number_string(Kilobytes, Text),
    Megabytes is Kilobytes // 1024,
    write(Megabytes).

facts(N) :-
    forall(between(1, N, I), ( J is I * 7 mod N, assertz(fact(I, J)) )),
    forall(between(1, N, J), ignore(fact(_, J))),
    retractall(fact(_, _)).

lists(N) :-
    numlist(1, N, Numbers),
    maplist(scrambled, Numbers, Keys),
    msort(Keys, Sorted),
    reverse(Sorted, Reversed),
    append(Reversed, Numbers, All),
    sum_list(All, _).

scrambled(N, Key) :- Key is N * 48271 mod 2147483647.

% Searches the 15-puzzle until it has taken up N states, so that it holds about twice as many.
states(Search, N) :-
    numlist(0, 15, Tiles),
    Start =.. [board|Tiles],
    catch(search(Search, Start, [max_expanded(N)]), error(resource_error(max_expanded), _), true).

search(bfs, Start, Options) :- bfs(slide, Start, ==(none), _, Options).
search(astar, Start, Options) :- astar(move, gap_place, Start, ==(none), _, _, Options).

move(Board, Next, 1) :- slide(Board, Next).

gap_place(Board, Place) :- once(arg(Place, Board, 0)).

slide(Board, Next) :-
    gap_place(Board, Gap),
    (   Gap > 4, Place is Gap - 4
    ;   Gap < 13, Place is Gap + 4
    ;   Gap mod 4 =\= 1, Place is Gap - 1
    ;   Gap mod 4 =\= 0, Place is Gap + 1
    ),
    arg(Place, Board, Tile),
    duplicate_term(Board, Next),
    setarg(Gap, Next, Tile),
    setarg(Place, Next, 0).

% Lists whose elements are made only when a unification asks for them.
%
% The unread tail is a variable with the attribute tail(Next, State, Read). Read keeps what Next has
% given, so that input that cannot be read twice is still there after backtracking.
:- module(lazy_lists,
          [ lazy_engine_next/4, lazy_findall/3, lazy_findall/4, lazy_get_codes/4, lazy_list/2, lazy_list/3,
            lazy_list_length/2, lazy_list_materialize/1, lazy_read_lines/4, lazy_read_terms/4
          ]).

:- meta_predicate
    lazy_findall(?, 0, -),
    lazy_findall(+, ?, 0, -),
    lazy_list(2, -),
    lazy_list(3, +, -).

%! lazy_list(:Next, -List)
%  List is extended on demand by call(Next, Elements, Tail), which ends it with Tail = [].
lazy_list(Next, List) :- put_attr(List, lazy_lists, tail(slices(Next), none, unread)).

%! lazy_list(:Next, +State0, -List)
%  List is extended on demand by call(Next, State0, State, Element), and ends where that fails.
lazy_list(Next, State, List) :- put_attr(List, lazy_lists, tail(steps(Next), State, unread)).

attr_unify_hook(Attribute, Other) :-
    Attribute = tail(Next, State0, Read),
    (   Read == unread
    ->  next_(Next, State0, State, Elements, Tail),
        nb_setarg(3, Attribute, read(Elements, Tail, tail(Next, State, unread)))
    ;   true
    ),
    arg(3, Attribute, read(List, Rest, Later)),
    ( var(Rest) -> put_attr(Rest, lazy_lists, Later) ; true ),
    Other = List.

next_(slices(Next), State, State, Elements, Tail) :- once(call(Next, Elements, Tail)).
next_(steps(Next), State0, State, Elements, Tail) :-
    (   call(Next, State0, State, Element)
    ->  Elements = [Element|Tail]
    ;   Elements = [],
        Tail = []
    ).

attribute_goals(List) -->
    { get_attr(List, lazy_lists, tail(Source, State, _)) },
    source_goal_(Source, State, List).

source_goal_(slices(Next), _, List) --> [lazy_list(Next, List)].
source_goal_(steps(Next), State, List) --> [lazy_list(Next, State, List)].

%! lazy_list_materialize(?List)
%  Makes all the elements of the lazy List.
lazy_list_materialize(List) :- lazy_list_length(List, _).

%! lazy_list_length(+List, -Length)
%  The lazy List has Length elements, all of which are made.
lazy_list_length(List, Length) :- length_(List, 0, Length).

length_(List, Length0, Length) :-
    (   var(List), \+ attvar(List)
    ->  instantiation_error(List)
    ;   List = [_|Tail]
    ->  Length1 is Length0 + 1,
        length_(Tail, Length1, Length)
    ;   List = []
    ->  Length = Length0
    ;   type_error(list, List)
    ).

%! lazy_findall(?Template, :Goal, -List)
%! lazy_findall(+Chunk, ?Template, :Goal, -List)
%  Like findall/3, with a lazy List, so Goal may have endless solutions. Goal runs in an engine, for
%  Chunk solutions at a time.
lazy_findall(Template, Goal, List) :- lazy_findall(1, Template, Goal, List).

lazy_findall(Chunk, Template, Goal, List) :-
    must_be(positive_integer, Chunk),
    engine_create(Template, Goal, Engine),
    lazy_list(lazy_engine_next(Engine, Chunk), List).

%! lazy_engine_next(+Engine, +Count, -Answers, -Tail)
%  A source for lazy_list/2 that takes the next Count answers of Engine, and destroys it after the last.
lazy_engine_next(Engine, Count, Answers, Tail) :-
    (   Count =< 0
    ->  Answers = Tail
    ;   engine_next(Engine, Answer)
    ->  Answers = [Answer|More],
        Left is Count - 1,
        lazy_engine_next(Engine, Left, More, Tail)
    ;   engine_destroy(Engine),
        Answers = [],
        Tail = []
    ).

%! lazy_get_codes(+Stream, +Count, -Codes, -Tail)
%  A source for lazy_list/2 that reads the next Count characters.
lazy_get_codes(Stream, Count, Codes, Tail) :- slice_(Count, get_code(Stream), -1, Codes, Tail).

%! lazy_read_terms(+Stream, +Options, -Terms, -Tail)
%  A source for lazy_list/2 that reads terms. Options are chunk(N) and those of read_term/3.
lazy_read_terms(Stream, Given, Terms, Tail) :-
    select_option(chunk(Count), Given, Options, 10),
    slice_(Count, term_(Stream, Options), end_of_file, Terms, Tail).

term_(Stream, Options, Term) :- read_term(Stream, Term, Options).

%! lazy_read_lines(+Stream, +Options, -Lines, -Tail)
%  A source for lazy_list/2 that reads lines. Options are chunk(N) and as(Type): string, atom, codes or chars.
lazy_read_lines(Stream, Options, Lines, Tail) :-
    option(chunk(Count), Options, 10),
    option(as(Type), Options, string),
    must_be(oneof([atom, chars, codes, string]), Type),
    slice_(Count, line_(Stream, Type), -1, Lines, Tail).

line_(Stream, Type, Line) :-
    read_line_to_string(Stream, String),
    (   String == end_of_file
    ->  Line = -1
    ;   Sink =.. [Type, Line],
        format(Sink, "~s", [String])
    ).

slice_(Count, Read, End, Items, Tail) :-
    must_be(positive_integer, Count),
    call(Read, Item),
    (   Item == End
    ->  Items = [],
        Tail = []
    ;   Count =:= 1
    ->  Items = [Item|Tail]
    ;   Items = [Item|More],
        Left is Count - 1,
        slice_(Left, Read, End, More, Tail)
    ).

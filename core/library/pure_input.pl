% Parsing a file or stream with a grammar. A file is read to its end first. A stream that cannot be
% repositioned, such as a pipe, is read as the grammar asks for it, so that the two can hold a dialogue.
:- module(pure_input,
          [ lazy_list_character_count//1, lazy_list_location//1, phrase_from_file/2,
            phrase_from_file/3, phrase_from_stream/2, stream_to_lazy_list/2,
            syntax_error//1
          ]).

:- meta_predicate
    phrase_from_file(//, +),
    phrase_from_file(//, +, +),
    phrase_from_stream(//, +).

%! phrase_from_file(:Body, +File)
%! phrase_from_file(:Body, +File, +Options)
%  The grammar rule body Body describes the character codes of File. Options
%  are those of open/4.
phrase_from_file(Body, File) :- phrase_from_file(Body, File, []).

phrase_from_file(Body, File, Options) :-
    ( compound(File), \+ is_list(File) -> absolute_file_name(File, Path, [access(read)]) ; Path = File ),
    setup_call_cleanup(open(Path, read, Stream, Options),
                       stream_to_lazy_list(Stream, Codes),
                       close(Stream)),
    parse_(Body, Codes, file(File)).

%! phrase_from_stream(:Body, +Stream)
%  The grammar rule body Body describes the character codes that are left in Stream.
phrase_from_stream(Body, Stream) :-
    stream_to_lazy_list(Stream, Codes),
    parse_(Body, Codes, stream(Stream)).

parse_(Body, Codes, Origin) :-
    ( nb_current('$pure_input', Outer) -> true ; Outer = none ),
    b_setval('$pure_input', input(Origin, Codes)),
    phrase(Body, Codes),
    b_setval('$pure_input', Outer).

%! stream_to_lazy_list(+Stream, -Codes)
%  Codes are the character codes or bytes that are left in Stream. Those of a pipe or a terminal
%  are read only when a unification asks for them.
stream_to_lazy_list(Stream, Codes) :-
    (   stream_property(Stream, reposition(false))
    ->  lazy_list(read_pending_codes(Stream), Codes)
    ;   stream_property(Stream, type(binary))
    ->  bytes_(Stream, Codes)
    ;   read_stream_to_codes(Stream, Codes)
    ).

bytes_(Stream, Bytes) :-
    get_byte(Stream, Byte),
    (   Byte < 0
    ->  Bytes = []
    ;   Bytes = [Byte|More],
        bytes_(Stream, More)
    ).

%! syntax_error(+Reason)//
%  Raises a syntax error at this place in the input.
syntax_error(Reason) -->
    lazy_list_location(Location),
    { throw(error(syntax_error(Reason), Location)) }.

%! lazy_list_character_count(-Count)//
%  Count characters of the input come before this place. In a plain list, it is
%  end_of_file-Left with the number of those that come after.
lazy_list_character_count(Count, Rest, Rest) :-
    read_length_(Rest, 0, Left),
    (   nb_current('$pure_input', input(_, Codes))
    ->  read_length_(Codes, 0, Total),
        Count is Total - Left
    ;   Count = end_of_file-Left
    ).

% Unlike length/2, this does not read on at the end of a lazy list.
read_length_(List, Length0, Length) :-
    (   nonvar(List), List = [_|Tail]
    ->  Length1 is Length0 + 1,
        read_length_(Tail, Length1, Length)
    ;   Length = Length0
    ).

%! lazy_list_location(-Location)//
%  Location is file(Name, Line, Column, Count) or stream(Stream, Line, Column,
%  Count) for this place in the input.
lazy_list_location(Location) -->
    lazy_list_character_count(Count),
    {   nb_current('$pure_input', input(Origin, Codes))
    ->  length(Before, Count),
        append(Before, _, Codes),
        foldl(advance_, Before, 1-0, Line-Column),
        Origin =.. [Kind, Source],
        Location =.. [Kind, Source, Line, Column, Count]
    ;   Location = Count
    }.

advance_(Code, Line0-Column0, Line-Column) :-
    (   Code =:= 0'\n
    ->  Line is Line0 + 1, Column = 0
    ;   Line = Line0, Column is Column0 + 1
    ).

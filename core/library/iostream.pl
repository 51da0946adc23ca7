% One way to open files, streams and texts.
:- module(iostream, [close_any/1, open_any/5]).

% A program adds a kind of source with open_hook(Spec, Mode, Stream, Close, Options0, Options).
:- multifile open_hook/6.

%! open_any(+Spec, +Mode, -Stream, -Close, +Options)
%  Stream reads or writes a file, file(File), a stream, stream(Stream) or string(Text). Close is for
%  close_any/1. Options are those of open/4.
open_any(Spec, Mode, Stream, Close, Given) :-
    must_be(nonvar, Spec),
    (   open_hook(Spec, Mode, Stream, Close, Given, Options)
    ->  forall(option(encoding(Encoding), Options), set_stream(Stream, encoding(Encoding)))
    ;   ( Spec = stream(Stream) ; is_stream(Spec), Stream = Spec )
    ->  ( Mode == read -> Direction = input ; Direction = output ),
        ( stream_property(Stream, Direction) -> true ; permission_error(Mode, stream, Stream) ),
        forall(option(encoding(Encoding), Given), set_stream(Stream, encoding(Encoding))),
        Close = true
    ;   Spec = string(Text)
    ->  ( Mode == read -> open_string(Text, Stream) ; permission_error(Mode, string, Text) ),
        Close = close(Stream)
    ;   ( Spec = file(File) -> true ; atom(Spec), atom_concat('file://', File, Spec) -> true ; File = Spec ),
        ( Mode == read -> Access = read ; Access = write ),
        absolute_file_name(File, Path, [access(Access)]),
        open(Path, Mode, Stream, Given),
        Close = close(Stream)
    ).

%! close_any(+Close)
%  Closes what open_any/5 has opened. A stream that was open before stays open.
close_any(Close) :-
    must_be(callable, Close),
    call(user:Close).

% The journal of a module: a file with one record on each line, in the format of SWI-Prolog.

% writing_(Module, Stream): Stream appends to the journal.
% known_(Module, Size, Time, Removed): the database reflects Size bytes of the journal, which hold Removed facts
%   that are gone. Time is when the file was last changed, and is unbound while the journal is open.
% foreign_(Module, Line): the journal has a line that was not applied, and that a rewrite must keep.
:- dynamic writing_/2, known_/4, foreign_/2.

load_journal_(Module, File) :-
    retractall(foreign_(Module, _)),
    (   exists_file(File)
    ->  time_file(File, Time),
        setup_call_cleanup(open(File, read, In, [encoding(utf8)]),
                           ( read_records_(In, Module, 0, Removed), byte_count(In, Size) ),
                           close(In))
    ;   Size = 0, Removed = 0
    ),
    set_known_(Module, Size, Time, Removed).

set_known_(Module, Size, Time, Removed) :-
    retractall(known_(Module, _, _, _)),
    assertz(known_(Module, Size, Time, Removed)).

read_records_(In, Module, Removed0, Removed) :-
    stream_property(In, position(Start)),
    (   catch(read_term(In, Record, [module(Module), double_quotes(string)]), error(syntax_error(_), _), fail)
    ->  (   Record == end_of_file
        ->  Removed = Removed0
        ;   replay_(Record, In, Module, Count),
            Removed1 is Removed0 + Count,
            read_records_(In, Module, Removed1, Removed)
        )
    ;   set_stream_position(In, Start),
        skip_damaged_line_(In, Module),
        read_records_(In, Module, Removed0, Removed)
    ).

replay_(Record, In, Module, Count) :-
    (   nonvar(Record), removes_(Record, Fact, Count), callable(Fact), \+ \+ declared_(Module, Fact), integer(Count)
    ->  apply_record_(Record, Module)
    ;   Count = 0,
        (   subsumes_term(created(_), Record)
        ->  true
        ;   with_output_to(string(Line), put_record_(current_output, Record)),
            line_count(In, Number),
            keep_(In, Number, Module, Line, "is about no persistent predicate")
        )
    ).

% A write that was cut short may leave a quote open, which would swallow the records after it. So only one line
% is passed over, and not all up to the next period.
skip_damaged_line_(In, Module) :-
    line_count(In, Number),
    read_line_to_string(In, Line),
    (   Line == end_of_file
    ->  true
    ;   split_string(Line, "", " \t", [Text]),
        ( Text == "" ; string_concat("%", _, Text) )
    ->  skip_damaged_line_(In, Module)
    ;   format(string(Comment), "% ~s~n", [Line]),
        keep_(In, Number, Module, Comment, "is damaged")
    ).

keep_(In, Number, Module, Line, Fault) :-
    assertz(foreign_(Module, Line)),
    stream_property(In, file_name(File)),
    print_message(warning, format("~w:~d: this record ~s, and is passed over", [File, Number, Fault])).

% removes_(Record, Fact, Count): Record is about Fact, and removes so many facts.
removes_(assert(Fact), Fact, 0).
removes_(asserta(Fact), Fact, 0).
removes_(retract(Fact), Fact, 1).
removes_(retractall(Fact, Count), Fact, Count).

apply_record_(assert(Fact), Module) :- assertz(Module:Fact).
apply_record_(asserta(Fact), Module) :- asserta(Module:Fact).
apply_record_(retractall(Fact, _), Module) :- retractall(Module:Fact).
apply_record_(retract(Fact), Module) :-
    (   copy_term(Fact, Pattern), clause(Module:Pattern, true, Reference),
        clause(Module:Stored, true, Reference), Stored =@= Fact
    ->  erase(Reference)
    ;   ignore(retract(Module:Fact))
    ).

% The record is made whole before any of it is written, so that a time limit cannot cut it short.
write_record_(Module, Record) :-
    ( attached_(Module, _, File, Sync) -> true ; existence_error(db_file, Module) ),
    with_output_to(string(Line), put_record_(current_output, Record)),
    ( writing_(Module, Out), is_stream(Out) -> true ; open_journal_(Module, File, Out) ),
    removes_(Record, _, Count),
    catch(append_(Module, Out, Line, Count, Sync), Error, ( abandon_journal_(Module), throw(Error) )).

append_(Module, Out, Line, Count, Sync) :-
    byte_count(Out, Before),
    write(Out, Line),
    byte_count(Out, After),
    known_(Module, Size0, _, Removed0),
    Size is Size0 + After - Before,
    Removed is Removed0 + Count,
    set_known_(Module, Size, _, Removed),
    ( Sync == flush -> flush_output(Out) ; Sync == close -> close_journal_(Module) ; true ).

% No operator is used, so the record reads the same whichever operators a later run has.
put_record_(Out, Record) :-
    copy_term(Record, Plain, _),
    write_canonical(Out, Plain),
    write(Out, '.\n').

open_journal_(Module, File, Out) :-
    retractall(writing_(Module, _)),
    open(File, append, Out, [encoding(utf8), newline(posix)]),
    assertz(writing_(Module, Out)),
    size_file(File, Size),
    (   Size =:= 0
    ->  with_output_to(string(Start), put_header_(current_output))
    ;   setup_call_cleanup(open(File, read, In, [type(binary)]), ( seek(In, -1, eof, _), get_byte(In, Last) ), close(In)),
        ( Last == 0'\n -> Start = "" ; Start = "\n" )
    ),
    append_(Module, Out, Start, 0, none).

put_header_(Out) :- get_time(Now), put_record_(Out, created(Now)).

close_journal_(Module) :-
    (   retract(writing_(Module, Out)), is_stream(Out)
    ->  stream_property(Out, file_name(File)),
        close(Out),
        known_(Module, Size, _, Removed),
        ( exists_file(File) -> time_file(File, Time) ; true ),
        set_known_(Module, Size, Time, Removed)
    ;   true
    ).

% After a failed write the journal is opened anew, which ends a line that was left unfinished.
abandon_journal_(Module) :- forall(( retract(writing_(Module, Out)), is_stream(Out) ), close(Out, [force(true)])).

has_changed_(Module, File) :-
    forall(( writing_(Module, Out), is_stream(Out) ), flush_output(Out)),
    exists_file(File),
    size_file(File, Size),
    time_file(File, Time),
    \+ known_(Module, Size, Time, _).

has_garbage_(Module, Percent) :-
    must_be(number, Percent),
    known_(Module, _, _, Removed),
    Removed > 0,
    aggregate_all(count, ( declared_(Module, Head), Module:Head ), Live),
    Removed * 100 > Percent * Live.

% The new journal is complete and on the disk before it takes the name of the old one. A link to the
% journal stays a link.
rewrite_journal_(Module, Name) :-
    close_journal_(Module),
    ( read_link(Name, _, File) -> true ; File = Name ),
    atom_concat(File, '.new', New),
    setup_call_cleanup(open(New, write, Out, [encoding(utf8), newline(posix)]),
                       ( keep_permissions_(File, New), put_database_(Out, Module), flush_output(Out) ),
                       close(Out, [force(true)])),
    '$sync_file'(New),
    rename_file(New, File),
    size_file(File, Size),
    time_file(File, Time),
    set_known_(Module, Size, Time, 0).

keep_permissions_(File, New) :-
    (   exists_file(File), '$file_status'(File, Permissions, _, _), \+ '$file_status'(New, Permissions, _, _)
    ->  '$set_permissions'(New, Permissions)
    ;   true
    ).

put_database_(Out, Module) :-
    put_header_(Out),
    forall(foreign_(Module, Line), write(Out, Line)),
    forall(( declared_(Module, Fact), clause(Module:Fact, true) ), put_record_(Out, assert(Fact))).

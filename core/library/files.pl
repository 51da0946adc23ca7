% File names, and finding files by them. Their parts are separated by /, for which Windows also takes a backslash.
:- module(files,
          [ absolute_file_name/2, absolute_file_name/3, access_file/2, chdir/1,
            directory_file_path/3, expand_file_name/2, file_base_name/2,
            file_directory_name/2, file_name_extension/3, is_absolute_file_name/1,
            make_directory_path/1, prolog_to_os_filename/2, same_file/2, tmp_file/2,
            tmp_file_stream/3
          ]).

%! file_base_name(+Path, -Name)
%  Name is the last part of Path.
file_base_name(Path, Name) :-
    parts_(Path, Root, Parts),
    last([Root|Parts], Name).

%! file_directory_name(+Path, -Folder)
%  Folder is Path without its last part, or . if there is no more.
file_directory_name(Path, Folder) :-
    parts_(Path, Root, Parts),
    ( append(Front, [_], Parts) -> true ; Front = [] ),
    ( Root-Front == ''-[] -> Folder = '.' ; joined_(Root, Front, Folder) ).

% Splits Path into its Root and the names between its slashes. Root is / or '', or a drive or a share of Windows.
parts_(Path, Root, Parts) :-
    text_to_string(Path, Given),
    slashed_(Given, Text),
    atomic_list_concat(Pieces, /, Text),
    (   '$on_windows', windows_root_(Pieces, Own, Rest) -> Root = Own
    ;   Pieces = ['', _|_] -> Root = (/), Rest = Pieces
    ;   Root = '', Rest = Pieces
    ),
    exclude(==(''), Rest, Parts).

windows_root_(['', '', Server, Share|Rest], Root, Rest) :-
    Server \== '',
    atomic_list_concat(['', '', Server, Share, ''], /, Root).
windows_root_([First|Others], Root, [Name|Others]) :-
    sub_atom(First, 0, 2, _, Drive),
    atom_chars(Drive, [Letter, :]),
    char_type(Letter, alpha),
    atom_concat(Drive, Name, First),
    ( Name == '', Others \== [] -> atom_concat(Drive, /, Root) ; Root = Drive ).

slashed_(Path, Slashed) :- ( '$on_windows' -> separated_(Path, \, /, Slashed) ; Slashed = Path ).

separated_(Path, Old, New, Changed) :-
    atomic_list_concat(Pieces, Old, Path),
    atomic_list_concat(Pieces, New, Changed).

ends_in_separator_(Path) :- slashed_(Path, Slashed), atom_concat(_, /, Slashed).

% Folded is the same for the names that differ only in letter case, where the system takes them for one.
folded_(Name, Folded) :- ( '$on_windows' -> downcase_atom(Name, Folded) ; Folded = Name ).

joined_(Root, Parts, Path) :-
    atomic_list_concat(Parts, /, Relative),
    atom_concat(Root, Relative, Path).

%! file_name_extension(?Base, ?Extension, ?Name)
%  Name is Base with a dot and Extension after it, unless Base already has that ending.
file_name_extension(Base, Extension, Name) :-
    (   nonvar(Base), nonvar(Extension)
    ->  ( atom_concat('.', _, Extension) -> Ending = Extension ; atom_concat('.', Extension, Ending) ),
        (   ( Ending == '.' ; folded_(Ending, End), folded_(Base, Whole), atom_concat(_, End, Whole) )
        ->  atom_concat(Base, '', Name)
        ;   atom_concat(Base, Ending, Name)
        )
    ;   atomic_list_concat(Pieces, '.', Name),
        (   append([First|Front], [Last], Pieces),
            \+ ( slashed_(Last, Slashed), sub_atom(Slashed, _, _, _, /) )
        ->  atomic_list_concat([First|Front], '.', Base),
            (   Extension = Last
            ->  true
            ;   maplist(folded_, [Last, Extension], [Own, Given]),
                ( Given == Own -> true ; atom_concat('.', Own, Given) )
            )
        ;   atom_concat(Name, '', Base),
            Extension = ''
        )
    ).

%! is_absolute_file_name(+Path)
%  Path starts at the root, or at a drive.
is_absolute_file_name(Path) :-
    atomic(Path),
    (   sub_atom(Path, 0, _, _, /)
    ->  true
    ;   '$on_windows',
        atom_string(Path, Text),
        \+ parts_(Text, '', _)
    ).

%! directory_file_path(?Folder, ?File, ?Path)
%  Path leads to File within Folder.
directory_file_path(Folder, File, Path) :-
    (   nonvar(Folder), nonvar(File)
    ->  (   ( is_absolute_file_name(File) ; Folder == '.' )
        ->  Path = File
        ;   ends_in_separator_(Folder)
        ->  atom_concat(Folder, File, Path)
        ;   atomic_list_concat([Folder, /, File], Path)
        )
    ;   nonvar(Folder)
    ->  directory_file_path(Folder, '', Front),
        atom_concat(Front, File, Path)
    ;   file_base_name(Path, File),
        file_directory_name(Path, Folder)
    ).

%! prolog_to_os_filename(?Path, ?Native)
%  Native is Path as other programs expect it: with backslashes on Windows, and the same elsewhere.
prolog_to_os_filename(Path, Native) :-
    (   \+ '$on_windows' -> Native = Path
    ;   nonvar(Path) -> separated_(Path, /, \, Native)
    ;   slashed_(Native, Path)
    ).

%! absolute_file_name(+Name, -Path)
%! absolute_file_name(+Name, -Path, +Options)
%  Path leads to Name, which may have an alias, from the root. The options are extensions(List), file_type(Type), access(Mode),
%  relative_to(Folder), expand(true), file_errors(fail) and solutions(all).
absolute_file_name(Name, Path) :-
    (   compound(Name),
        absolute_file_name(Name, Found, [relative_to('.'), access(read), file_errors(fail)])
    ->  Path = Found
    ;   absolute_file_name(Name, Path, [relative_to('.'), file_errors(fail)])
    ).
absolute_file_name(Name, Options, Path) :-
    is_list(Options), \+ is_list(Path),
    !,
    absolute_file_name(Name, Path, Options).
absolute_file_name(Name, Path, Given) :-
    must_be(ground, Name),
    '$check_options'(Given, absolute_file_name_option,
                     [ extensions(list), file_type(atom), access(atom), relative_to(text), expand(bool),
                       file_errors([error, fail]), solutions([first, all]) ],
                     Options),
    (   option(solutions(all), Options)
    ->  findall(Found, candidate_(Name, Options, Found), Repeated),
        list_to_set(Repeated, All)
    ;   findall(Found, once(candidate_(Name, Options, Found)), All)
    ),
    (   All \== []
    ->  member(Path, All)
    ;   \+ option(file_errors(fail), Options),
        existence_error(source_sink, Name)
    ).

candidate_(Name, Options, Path) :-
    option(file_type(Type), Options, txt),
    ( extensions_(Type, Usual) -> true ; domain_error(file_type, Type) ),
    option(extensions(Extensions), Options, Usual),
    findall(Mode, ( member(access(Mode), Options), Mode \== none ), Modes),
    ( atomic(Name) -> Spelled = Name ; expand_file_search_path(Name, Spelled) ),
    ( option(expand(true), Options) -> substituted_(Spelled, Text) ; Text = Spelled ),
    (   is_absolute_file_name(Text)
    ->  Whole = Text
    ;   start_(Name, Options, Modes-Type, Folder),
        working_directory(Working, Working),
        directory_file_path(Working, Folder, Start),
        directory_file_path(Start, Text, Whole)
    ),
    normalized_(Whole, Pattern),
    ( option(expand(true), Options) -> matching_(Pattern, Bases), member(Base, Bases) ; Base = Pattern ),
    ( Extensions == [] -> Extension = '' ; member(Extension, Extensions) ),
    file_name_extension(Base, Extension, Path),
    maplist(access_file(Path), Modes),
    (   Type == directory -> exists_directory(Path)
    ;   Modes == [], Type \== regular -> true
    ;   \+ exists_directory(Path)
    ).

extensions_(Type, Extensions) :-
    (   memberchk(Type, [txt, regular, directory])
    ->  Extensions = ['']
    ;   ( Type == source -> Known = prolog ; Known = Type ),
        findall(Extension, user:prolog_file_type(Extension, Known), [First|Others]),
        append([First|Others], [''], Extensions)
    ).

% A relative name starts from Folder. If the file has to exist, the working folder is a second choice.
start_(Name, Options, Conditions, Folder) :-
    (   compound(Name), Name \= _/_
    ->  Folder = '.'
    ;   option(relative_to(Place), Options)
    ->  (   ( Place == '.' ; exists_directory(Place) ; ends_in_separator_(Place) )
        ->  Folder = Place
        ;   file_directory_name(Place, Folder)
        )
    ;   prolog_load_context(directory, Own)
    ->  ( Folder = Own ; ( Conditions = [_|_]-_ ; Conditions = _-directory ) -> Folder = '.' )
    ;   Folder = '.'
    ).

normalized_(Path, Normalized) :-
    parts_(Path, Given, Below),
    ( '$on_windows' -> anchored_(Given, Root, Above) ; Root = Given, Above = [] ),
    append(Above, Below, Parts),
    foldl(step_, Parts, [], Reversed),
    reverse(Reversed, Kept),
    joined_(Root, Kept, Normalized).

% The roots / and C: leave a part to the working folder. A drive gets a capital, as in the names of loaded files.
anchored_(Given, Root, Above) :-
    working_directory(Working, Working),
    parts_(Working, Own, Folders),
    upcase_atom(Given, Upper),
    (   Given == (/) -> Root = Own, Above = []
    ;   atom_concat(Upper, /, Own) -> Root = Own, Above = Folders
    ;   atom_length(Given, 2) -> atom_concat(Upper, /, Root), Above = []
    ;   atom_length(Given, 3) -> Root = Upper, Above = []
    ;   Root = Given, Above = []
    ).

step_(Part, Above, Below) :-
    (   Part == '.' -> Below = Above
    ;   Part \== '..' -> Below = [Part|Above]
    ;   Above = [_|Rest] -> Below = Rest
    ;   Below = []
    ).

%! access_file(+File, +Mode)
%  File could be used to read, write, append, execute or search, or does exist. Mode none always holds.
access_file(File, Mode) :-
    must_be(atom, Mode),
    ( memberchk(Mode, [none, exist, read, write, append, execute, search]) -> true ; domain_error(io_mode, Mode) ),
    (   Mode == none
    ->  true
    ;   ( exists_file(File) ; exists_directory(File) )
    ->  \+ ( writes_(Mode), '$is_read_only'(File) ),
        ( memberchk(Mode, [execute, search]) -> '$is_executable'(File) ; true ),
        ( Mode == search -> exists_directory(File) ; true )
    ;   writes_(Mode),
        file_directory_name(File, Folder),
        exists_directory(Folder),
        \+ '$is_read_only'(Folder)
    ).

writes_(write).
writes_(append).

%! same_file(+One, +Other)
%  The two names lead to the same place. Symbolic links are followed to a file, but not to a folder.
same_file(One, Other) :- place_(One, Place), place_(Other, Same), Place == Same.

place_(Name, Place) :-
    (   atomic(Name), '$file_identity'(Name, Path)
    ->  true
    ;   absolute_file_name(Name, Path, [relative_to('.')])
    ),
    folded_(Path, Place).

%! expand_file_name(+Pattern, -Paths)
%  Paths are those that fit a Pattern as for wildcard_match/2. A name without wildcards stands for itself.
%  A ~ at the start is the home folder, and $NAME is the value of an environment variable.
expand_file_name(Given, Paths) :-
    substituted_(Given, Pattern),
    matching_(Pattern, Paths).

substituted_(Given, Text) :-
    text_to_string(Given, Native),
    slashed_(Native, Slashed),
    string_codes(Slashed, Codes0),
    ( Codes0 = [0'~|Rest], ( Rest = [] ; Rest = [0'/|_] ) -> append(`$HOME`, Rest, Codes) ; Codes = Codes0 ),
    phrase(substituted_(Codes), Result),
    atom_codes(Whole, Result),
    slashed_(Whole, Text).

substituted_([]) --> [].
substituted_([Code|Codes]) -->
    (   { Code == 0'$, variable_(Name, Codes, Rest) }
    ->  { getenv(Name, Value) -> atom_codes(Value, Known) ; existence_error(variable, Name) },
        Known,
        substituted_(Rest)
    ;   [Code],
        substituted_(Codes)
    ).

variable_(Name) -->
    ( `{`, word_(Codes), `}` -> [] ; word_(Codes) ),
    { Codes \== [], atom_codes(Name, Codes) }.

word_(Codes) --> ( [Code], { code_type(Code, csym) } -> { Codes = [Code|More] }, word_(More) ; { Codes = [] } ).

matching_(Pattern, Paths) :-
    parts_(Pattern, Root, Parts),
    (   include(has_wildcard_, Parts, [])
    ->  atom_string(Path, Pattern),
        Paths = [Path]
    ;   ( Root == '' -> Start = '.' ; Start = Root ),
        findall(Path, ( foldl(entry_, Parts, Start, Path), access_file(Path, exist) ), Paths)
    ).

has_wildcard_(Part) :- member(Mark, [*, ?, '[', '{']), sub_atom(Part, _, _, _, Mark), !.

entry_(Part, Folder, Path) :-
    (   has_wildcard_(Part)
    ->  exists_directory(Folder),
        directory_files(Folder, Names),
        member(Name, Names),
        ( sub_atom(Name, 0, 1, _, '.') -> sub_atom(Part, 0, 1, _, '.') ; true ),
        maplist(folded_, [Part, Name], [Pattern, Folded]),
        wildcard_match(Pattern, Folded)
    ;   Name = Part
    ),
    directory_file_path(Folder, Name, Path).

%! chdir(+Folder)
%  Relative paths start from Folder from now on.
chdir(Folder) :- working_directory(_, Folder).

%! make_directory_path(+Folder)
%  Makes Folder, and those above it that are missing.
make_directory_path(Folder) :-
    (   exists_directory(Folder)
    ->  true
    ;   file_directory_name(Folder, Above),
        ( Above == Folder -> true ; make_directory_path(Above) ),
        make_directory(Folder)
    ).

%! tmp_file(+Base, -Path)
%  Path is a name in the folder for temporary files that no file has. Such a file is not removed for you.
tmp_file(Base, Path) :-
    current_prolog_flag(tmp_dir, Folder),
    repeat,
    Number is random(1 << 60),
    format(atom(Name), "resolvent_~w_~36r", [Base, Number]),
    directory_file_path(Folder, Name, Unused),
    \+ access_file(Unused, exist),
    !,
    Path = Unused.

%! tmp_file_stream(+Encoding, -Path, -Stream)
%  Stream writes to a new temporary file. Encoding is binary, text or the name of an encoding.
%  It can also be called as tmp_file_stream(-Path, -Stream, +Options), with encoding(Encoding) and extension(Text).
tmp_file_stream(Path, Stream, Given) :-
    is_list(Given),
    !,
    '$check_options'(Given, tmp_file_option, [encoding(atom), extension(text)], Options),
    option(encoding(Encoding), Options, text),
    option(extension(Extension), Options, ''),
    temporary_(Encoding, Extension, Path, Stream).
tmp_file_stream(Encoding, Path, Stream) :- temporary_(Encoding, '', Path, Stream).

temporary_(Encoding, Extension, Path, Stream) :-
    tmp_file(stream, Base),
    file_name_extension(Base, Extension, Path),
    ( Encoding == binary -> Option = type(binary) ; Option = encoding(Encoding) ),
    open(Path, write, Stream, [Option]).

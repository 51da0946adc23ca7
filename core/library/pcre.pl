% Regular expressions in the syntax of Perl.
%
% A compiled pattern is the term regex(Pattern, Switches, Type, Keys). Switches names the options that are on,
% Type is that of the captures, and Keys has Key-Type for the whole match and for each group.
:- module(pcre,
          [ re_compile/3, re_config/1, re_flush/0, re_foldl/6, re_match/2, re_match/3, re_matchsub/3,
            re_matchsub/4, re_replace/4, re_replace/5, re_split/3, re_split/4
          ]).

:- meta_predicate re_foldl(3, +, +, ?, ?, +).

%! re_match(+Regex, +Text)
%! re_match(+Regex, +Text, +Options)
%  Regex matches a part of Text. It is a pattern, Pattern/Flags with flags such as i, m, s and x, or a result
%  of re_compile/3. The options are those of re_compile/3, and start(Offset).
re_match(Regex, Text) :- re_match(Regex, Text, []).
re_match(Regex, Text, Options) :-
    prepared_(Regex, [], Options, Compiled, Start, _),
    search_(Compiled, Text, Start, existence, _).

%! re_matchsub(+Regex, +Text, -Groups)
%! re_matchsub(+Regex, +Text, -Groups, +Options)
%  Groups is a dict with the first match under 0, and each group under its name or else its number.
re_matchsub(Regex, Text, Groups) :- re_matchsub(Regex, Text, Groups, []).
re_matchsub(Regex, Text, Groups, Options) :-
    prepared_(Regex, [], Options, Compiled, Start, _),
    search_(Compiled, Text, Start, first, [_, Match, _]),
    dict_(Compiled, Match, Groups).

%! re_foldl(:Goal, +Regex, +Text, ?State0, ?State, +Options)
%  Calls Goal with the dict of each match in turn, and with the states before and after it.
re_foldl(Goal, Regex, Text, State0, State, Options) :-
    prepared_(Regex, [], Options, Compiled, Start, _),
    search_(Compiled, Text, Start, all, [_|Parts]),
    fold_(Parts, Goal, Compiled, State0, State).

fold_([], _, _, State, State).
fold_([Match, _|Parts], Goal, Compiled, State0, State) :-
    dict_(Compiled, Match, Groups),
    call(Goal, Groups, State0, State1),
    fold_(Parts, Goal, Compiled, State1, State).

%! re_split(+Regex, +Text, -Parts)
%! re_split(+Regex, +Text, -Parts, +Options)
%  In Parts, the texts between the matches alternate with the matches. They are strings, or atoms with
%  the flag a, or numbers where possible with the flag n.
re_split(Regex, Text, Parts) :- re_split(Regex, Text, Parts, []).
re_split(Regex, Text, Parts, Options) :-
    prepared_(Regex, [a, n, s], Options, Compiled, Start, Flags),
    result_type_(Flags, Compiled, Type),
    search_(Compiled, Text, Start, all, Found),
    maplist(part_(Type), Found, Parts).

part_(Type, Found, Part) :-
    ( Found = [v(_, _, String)|_] -> true ; String = Found ),
    converted_(Type, String, Part).

result_type_(Flags, regex(_, _, Captured, _), Type) :-
    (   member(Flag, Flags), memberchk(Flag-Type, [a-atom, n-name, s-string])
    ->  true
    ;   Captured == atom
    ->  Type = atom
    ;   Type = string
    ).

converted_(string, String, String).
converted_(atom, String, Atom) :- atom_string(Own, String), Atom = Own.
converted_(name, String, Name) :- string_codes(String, Codes), name(Own, Codes), Name = Own.
converted_(term, String, Term) :- term_string(Own, String), Term = Own.

%! re_replace(+Regex, +With, +Text, -Result)
%! re_replace(+Regex, +With, +Text, -Result, +Options)
%  Result is Text with the first match replaced, or every match with the flag g. In With, $1, \1, $name and
%  ${name} stand for groups. Result is a string, or an atom with the flag a.
re_replace(Regex, With, Text, Result) :- re_replace(Regex, With, Text, Result, []).
re_replace(Regex, With, Text, Result, Options) :-
    prepared_(Regex, [a, g, s], Options, Compiled, Start, Flags),
    result_type_(Flags, Compiled, Type),
    text_to_string(With, String),
    string_codes(String, Codes),
    phrase(template_(Template), Codes),
    ( memberchk(g, Flags) -> Extent = all ; Extent = first ),
    search_(Compiled, Text, Start, Extent, [First|Parts]),
    phrase(replaced_(Parts, Compiled, Template), Pieces),
    atomics_to_string([First|Pieces], Whole),
    converted_(Type, Whole, Result).

template_([Item|Items]) --> template_item_(Item), !, template_(Items).
template_([]) --> [].

template_item_(Item) -->
    [Code],
    (   { memberchk(Code, `$\\`) }, ( `{`, key_(Key), `}` ; key_(Key), { Code == 0'$ ; integer(Key) } )
    ->  { Item = group(Key) }
    ;   ( { memberchk(Code, `$\\`) }, [Code] -> [] ; [] ),
        { char_code(Item, Code) }
    ).

key_(Key) -->
    (   span_(digit, [Digit|Digits]) -> { number_codes(Key, [Digit|Digits]) }
    ;   span_(csym, [Letter|Letters]), { atom_codes(Key, [Letter|Letters]) }
    ).

span_(Type, Codes) -->
    ( [Code], { code_type(Code, Type) } -> { Codes = [Code|More] }, span_(Type, More) ; { Codes = [] } ).

replaced_([], _, _) --> [].
replaced_([Match, After|Parts], Compiled, Template) -->
    filled_(Template, Compiled, Match),
    [After],
    replaced_(Parts, Compiled, Template).

filled_([], _, _) --> [].
filled_([Item|Items], Compiled, Match) -->
    { Item = group(Key) -> group_text_(Key, Compiled, Match, Text) ; Text = Item },
    [Text],
    filled_(Items, Compiled, Match).

group_text_(Key, Compiled, Match, Text) :-
    Compiled = regex(_, _, _, Keys),
    (   nth0(Number, Keys, Key-Type), nth0(Number, Match, v(_, _, String))
    ->  ( Type == term -> term_string(Term, String), format(string(Text), "~w", [Term]) ; Text = String )
    ;   memberchk(Key-_, Keys)
    ->  Text = ""
    ;   dict_(Compiled, Match, Groups),
        throw(error(existence_error(key, Key, Groups), _))
    ).

%! re_compile(+Pattern, -Regex, +Options)
%  Regex is Pattern with options such as caseless(true), multiline(true), dotall(true), extended(true),
%  anchored(true), ucp(true) and capture_type(string, atom, range or term).
re_compile(Pattern, Regex, Options) :-
    text_to_string(Pattern, String),
    prepared_(String, [], Options, regex(String, Switches, Type, _), _, _),
    keys_(regex(String, Switches, Type, Keys)),
    Regex = regex(String, Switches, Type, Keys).

%! re_flush
%  Empties the cache of compiled patterns.
re_flush :- '$regex_flush'.

%! re_config(?Setting)
%  Setting, such as matchlimit(Steps) or newline2(lf), describes the matcher.
re_config(bsr2(unicode)).
re_config(jit(false)).
re_config(match_limit(10000000)).
re_config(matchlimit(10000000)).
re_config(newline2(lf)).
re_config(unicode(true)).
re_config(unicode_properties(true)).
re_config(utf8(true)).

% The flags in Own are the caller's to act on, and Flags are all that were given.
prepared_(Regex, _, Given, Compiled, Start, Flags) :-
    atomic(Regex), Given == [],
    !,
    Compiled = regex(Regex, [], string, _), Start = 0, Flags = [].
prepared_(Regex, Own, Given, regex(Pattern, Switches, Type, Keys), Start, Flags) :-
    must_be(nonvar, Regex),
    must_be(list, Given),
    ( Regex = Base/Letters -> atom_chars(Letters, Flags) ; Base = Regex, Flags = [] ),
    subtract(Flags, Own, Others),
    maplist(flag_option_, Others, Implied),
    append(Implied, Given, All),
    foldl(setting_, All, [], Settings),
    ( memberchk(start-Start, Settings) -> true ; Start = 0 ),
    (   nonvar(Base), Base = regex(Pattern, Compiled, Type, Keys)
    ->  switches_(Settings, matching, Compiled, Switches)
    ;   Pattern = Base,
        ( memberchk(capture_type-Type, Settings) -> true ; Type = string ),
        switches_(Settings, _, [], Switches)
    ).

flag_option_(Flag, Option) :-
    (   memberchk(Flag-Option,
                  [ i-caseless(true), m-multiline(true), s-dotall(true), x-extended(true),
                    a-capture_type(atom), r-capture_type(range), t-capture_type(term) ])
    ->  true
    ;   existence_error(re_flag, Flag)
    ).

% Of two options with one name, the first counts.
setting_(Option, Settings0, Settings) :-
    must_be(callable, Option),
    (   Option = (Name = Value) -> true
    ;   Option =.. [Name, Value] -> true
    ;   Name = Option, Value = true
    ),
    (   memberchk(Name-_, Settings0)
    ->  Settings = Settings0
    ;   check_(Name, Value),
        Settings = [Name-Value|Settings0]
    ).

check_(Name, Value) :-
    (   values_(Name, Allowed)
    ->  must_be(nonvar, Value),
        Option =.. [Name, Value],
        ( memberchk(Value, Allowed) -> true ; domain_error(re_option, Option) )
    ;   switch_(Name, _, _, _)
    ->  must_be(boolean, Value)
    ;   true
    ).

values_(capture_type, [string, atom, range, term]).
values_(bsr, [unicode, anycrlf]).
values_(bsr2, [unicode, anycrlf]).
% These options would change a result in a way that the matcher cannot.
values_(newline, [lf]).
values_(newline2, [lf]).
values_(compat, []).
values_(allow_empty_class, [false]).
values_(alt_bsux, [false]).
values_(alt_circumflex, [false]).
values_(extended_more, [false]).
values_(match_unset_backref, [false]).
values_(partial_hard, [false]).
values_(partial_soft, [false]).

switches_([], _, Switches, Switches).
switches_([Name-Value|Settings], Stage, Switches0, Switches) :-
    (   switch_(Name, Value, Switch, Own), \+ Own \= Stage
    ->  Switches1 = [Switch|Switches0]
    ;   Switches1 = Switches0
    ),
    switches_(Settings, Stage, Switches1, Switches).

% switch_(Option, Value, Switch, Stage): only an option for matching applies to a pattern that is compiled already.
switch_(anchored, true, anchored, matching).
switch_(bol, false, notbol, matching).
switch_(empty, false, notempty, matching).
switch_(empty_atstart, false, notempty_atstart, matching).
switch_(endanchored, true, endanchored, matching).
switch_(eol, false, noteol, matching).
switch_(auto_capture, false, no_auto_capture, compiling).
switch_(bsr, anycrlf, bsr_anycrlf, compiling).
switch_(bsr2, anycrlf, bsr_anycrlf, compiling).
switch_(caseless, true, caseless, compiling).
switch_(dollar_endonly, true, dollar_endonly, compiling).
switch_(dotall, true, dotall, compiling).
switch_(dupnames, true, dupnames, compiling).
switch_(extended, true, extended, compiling).
switch_(firstline, true, firstline, compiling).
switch_(greedy, false, ungreedy, compiling).
switch_(literal, true, literal, compiling).
switch_(multiline, true, multiline, compiling).
switch_(ucp, true, ucp, compiling).

search_(Compiled, Text, Start, Extent, Parts) :-
    Compiled = regex(Pattern, Switches, _, _),
    ( Extent == existence -> true ; keys_(Compiled) ),
    '$regex_search'(Pattern, Switches, Text, Start, Extent, Parts).

keys_(regex(Pattern, Switches, Type, Keys)) :-
    (   nonvar(Keys)
    ->  true
    ;   '$regex_names'(Pattern, Switches, Names),
        Keys = [0-Type|Others],
        group_keys_(Names, 1, Type, Others)
    ).

group_keys_([], _, _, []).
group_keys_([Name|Names], Number, Usual, [Key-Type|Keys]) :-
    (   Name == ''
    ->  Key = Number, Type = Usual
    ;   sub_atom(Name, Length, 1, 1, '_'), Length > 0
    ->  sub_atom(Name, 0, Length, _, Key),
        sub_atom(Name, _, 1, 0, Letter),
        (   memberchk(Letter-Type, ['S'-string, 'A'-atom, 'R'-range, 'I'-term, 'F'-term, 'N'-term, 'T'-term])
        ->  true
        ;   existence_error(re_type_flag, Letter)
        )
    ;   Key = Name, Type = Usual
    ),
    Next is Number + 1,
    group_keys_(Names, Next, Usual, Keys).

dict_(regex(_, Switches, _, Keys), Match, Groups) :-
    pairs_(Match, Keys, All),
    ( memberchk(dupnames, Switches) -> reverse(All, Latest), sort(1, @<, Latest, Pairs) ; Pairs = All ),
    dict_pairs(Own, re_match, Pairs),
    Groups = Own.

% A group that took no part in the match counts as empty.
pairs_([], _, []).
pairs_([Group|Groups], [Key-Type|Keys], [Key-Value|Pairs]) :-
    ( Group = v(Start, Length, String) -> true ; Start = 0, Length = 0, String = "" ),
    ( Type == range -> Value = Start-Length ; converted_(Type, String, Value) ),
    pairs_(Groups, Keys, Pairs).

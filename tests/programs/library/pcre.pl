% Regular expressions.
:- use_module(library(pcre)).
:- include('../builtins/show').

groups(Regex, Text, Pairs) :- groups(Regex, Text, [], Pairs).
groups(Regex, Text, Options, Pairs) :- re_matchsub(Regex, Text, Dict, Options), dict_pairs(Dict, re_match, Pairs).

% Where Regex matches in a text with characters beyond ASCII.
wide(Regex, Options, Range) :-
    groups(Regex, "\xe9\a \xc9\\xa0\\x661\", [capture_type(range)|Options], [0-Range|_]).

collect(Dict, [Whole|Rest], Rest) :- get_dict(0, Dict, Whole).

is_refused(Regex) :- catch(( re_match(Regex, ""), fail ), error(syntax_error(_), _), true).

case(re_match("^needle"/i, "Needle")).
case(re_match(a/z, a)).
case(re_match(a, _)).
case(maplist(is_refused, ["(", ")", "[a", "a\\", "*", "[z-a]", "\\2(a)", "(?<n>a)(?<n>b)", "\\y", "[[:no:]]"])).
case(groups("(a)(x)?(b)(y)?", "ab", _)).
case(groups("(?<n_I>\\d+) (?<a_A>.)(?<r_R>.)(?<t_T>.*)", "12 abf(x)", _)).
case(groups("(?<n_X>a)", "a", _)).
case(groups("(.+)"/t, "1+a", _)).
case(groups("a b # comment\n [ ]c"/x, "ab c", _)).
case(groups("a$", "a\n", _)).
case(groups("a$", "a\n", [dollar_endonly(true)], _)).
case(groups("a\\Z", "a\n\n", _)).
case(groups("^b$"/m, "a\nb\nc", _)).
case(groups("\n^"/m, "a\n", _)).
case(groups("a.b", "a\nb", _)).
case(groups("a.b"/s, "a\nb", _)).
case(groups("(?i)a(?-i:b)c", "ABC AbC", _)).
case(groups("(a(?i)b)c", "aBC aBc", _)).
case(groups("(?<=a)b(?!c)", "babc ab", [capture_type(range)], _)).
case(groups("(?<q>['\"])(.*?)\\k<q>\\2\\g{-1}", "'a\"'a\"a\"", _)).
case(groups("(<)?a(?(1)>|!)", "<a! <a>", _)).
case(groups("a++a|(?>b+)c", "aabbc", _)).
case(groups("a\\Kb", "ab", _)).
case(groups("[]a[&&~~\\-]+", "x]a[&~-b", _)).
case(groups("[^\\W\\d]+[[:punct:]]", "1ab!", _)).
case(groups("\\Q.*\\E{x}a{2}b{,1}", ".*{x}aab{,1}", _)).
case(groups("\\<\\x41\\101\\cI\\h\\>", "<AA\t >", _)).
case(( member(R, ["\\w+", "\\ba", "\\d", "\\s\\S\\s", "\\p{Lu}", "[[:upper:]]", "(?i)\\xc9"]), wide(R, [], _) )).
case(( member(R, ["\\w+", "\\ba", "\\d", "\\s\\S\\s", "[[:upper:]]"]), wide(R, [ucp(true)], _) )).
case(wide(".", [start(3)], _)).
case(wide(".", [start(9)], _)).
case(( member(O, [greedy(false), empty(false), empty_atstart(false), anchored(true), endanchored(true)]),
       groups("a*", "baa", [O], _) )).
case(( member(O, [bol(false), eol(false), literal(true), auto_capture(false)]), groups("^(a)$", "a", [O], _) )).
case(groups("b", "a\nb", [firstline(true)], _)).
case(re_foldl(collect, "\\d+"/a, "1 22 333", _, [], [])).
case(re_split("a+", "abaac", _)).
case(re_split(":\\s*"/n, "Age: 33", _)).
case(re_split(",", "", _)).
case(re_replace("a", "x", "banana", _)).
case(re_replace("(?<x>a)(n)"/ga, "${x}-\\2$x $$ \\\\ $", "banana", _)).
case(re_replace("(?<x_I>\\d+)", "<$x>", a007, _)).
case(re_replace("^"/a, "$0>", "a", _)).
case(\+ catch(re_replace("(a)", "$2", "a", _), error(existence_error(key, 2, _), _), fail)).
case(\+ \+ ( re_compile("(a)", R, [caseless(true), capture_type(atom)]), groups(R, "bA", P), write(P) )).
case(re_match("(a+)+\\1b", "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaacb")).
% The search passes over the bytes that no match can start with, unless it matters where it began.
case(groups("(?<=a)b+", "b\xe9\abb", _)).
case(wide("\xc9\", [], _)).
case(re_match("\\Gb", "ab")).
case(re_match("b", "ab", [anchored(true)])).
case(re_match("(?<=a)b", "ab", [start(1)])).
case(re_match("k"/i, "\x212a\")).
case(re_match("b", "a\nb", [firstline(true)])).
case(groups("a\\Kb", "cab", _)).

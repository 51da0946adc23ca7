% Selecting parts of the terms of library(sgml), by paths in the manner of XPath.
:- module(xpath, [op(400, fx, //), op(400, fx, /), op(200, fy, @), xpath/3, xpath_chk/3]).

:- use_module(library(sgml)).

%! xpath_chk(+Document, +Path, ?Value)
%  The first solution of xpath/3.
xpath_chk(Document, Path, Value) :- once(xpath(Document, Path, Value)).

%! xpath(+Document, +Path, ?Value)
%  Value is what Path selects: //Step at any depth, /Step at the root, Step among the children. A Step is
%  Name(Argument, ...), with an index, a condition such as @id=Id, or a function such as text or number.
xpath(Document, Path, Value) :-
    must_be(callable, Path),
    (   Path = Front/Back
    ->  xpath(Document, Front, Middle),
        xpath(Middle, Back, Value)
    ;   Path = Front//Back
    ->  xpath(Document, Front, Middle),
        xpath(Middle, //(Back), Value)
    ;   ( Path = //(Step) -> Axis = descendant ; Path = /(Step) -> Axis = root ; Step = Path, Axis = child ),
        step_(Step, Name, Arguments),
        selected_(Axis, Document, Name, Element, Place),
        foldl(argument_(Place), Arguments, Element, Result),
        Value = Result
    ).

% Name is left unbound where any will do.
step_(Step, Name, Arguments) :-
    must_be(callable, Step),
    (   Step = Space:Inner
    ->  step_(Inner, Local, Arguments),
        Name = Space:Local
    ;   Step =.. [Functor|Arguments],
        ( memberchk(Functor, [*, self]) -> true ; Name = Functor )
    ).

children_(Node, Children) :- ( is_list(Node) -> Children = Node ; Node = element(_, _, Children) ).

% Place is Index/Count among the siblings of that name.
selected_(root, Document, Name, Element, Place) :-
    ( is_list(Document) -> among_(Document, Name, Element, Place) ; among_([Document], Name, Element, Place) ).
selected_(child, Document, Name, Element, Place) :-
    children_(Document, Children),
    among_(Children, Name, Element, Place).
selected_(descendant, Document, Name, Element, Place) :-
    (   selected_(root, Document, Name, Element, Place)
    ;   ( is_list(Document) -> member(Root, Document) ; Root = Document ),
        Root = element(_, _, Children),
        selected_(descendant, Children, Name, Element, Place)
    ).

among_(Nodes, Name, Element, Index/Count) :-
    include(is_named_(Name), Nodes, Elements),
    length(Elements, Count),
    nth1(Index, Elements, Element),
    arg(1, Element, Name).

is_named_(Name, Node) :- \+ Node \= element(Name, _, _).

argument_(Place, Argument, Value0, Value) :-
    must_be(nonvar, Argument),
    (   is_function_(Argument)
    ->  function_(Argument, Value0, Value)
    ;   condition_(Argument, Place, Value0),
        Value = Value0
    ).

condition_(index(Index), At/Count, _) :- !, index_(Index, At, Count).
condition_(Index, At/Count, _) :- ( integer(Index) ; Index == last ; Index = last-_ ), !, index_(Index, At, Count).
condition_(Left = Right, _, Node) :-
    !,
    operand_(Left, Node, Value),
    (   nonvar(Right), Right = lower_case(Text)
    ->  downcase_atom(Value, Text)
    ;   nonvar(Right), Right = upper_case(Text)
    ->  upcase_atom(Value, Text)
    ;   Right = Value
    ).
condition_(contains(Haystack, Needle), _, Node) :-
    !,
    operand_(Haystack, Node, Whole),
    operand_(Needle, Node, Part),
    once(sub_atom(Whole, _, _, _, Part)).
condition_(Path, _, Node) :- xpath(Node, Path, _).

index_(Index, At, Count) :-
    (   var(Index)
    ->  Index = At
    ;   Index == last
    ->  At =:= Count
    ;   Index = last-Back
    ->  At =:= Count - Back
    ;   At =:= Index
    ).

operand_(Term, Node, Value) :- ( nonvar(Term), is_function_(Term) -> function_(Term, Node, Value) ; Value = Term ).

is_function_(Term) :- memberchk(Term, [self, content, text, text(_), normalize_space, number, @(_)]).

function_(self, Node, Node).
function_(content, element(_, _, Content), Content).
function_(text, Node, Text) :- function_(text(atom), Node, Text).
function_(text(Type), Node, Text) :-
    must_be(oneof([atom, string]), Type),
    phrase(texts_(Node), Texts),
    ( Type == atom -> atomic_list_concat(Texts, Text) ; atomics_to_string(Texts, Text) ).
function_(normalize_space, Node, Text) :-
    function_(text(string), Node, Raw),
    normalize_space(atom(Text), Raw).
function_(number, Node, Number) :-
    function_(normalize_space, Node, Text),
    catch(xsd_number_string(Number, Text), error(syntax_error(_), _), fail).
function_(@(Attribute), element(_, Attributes, _), Value) :-
    (   compound(Attribute), Attribute \= _:_
    ->  Attribute =.. [Name|Conversions]
    ;   Name = Attribute,
        Conversions = []
    ),
    ( ground(Name) -> memberchk(Name = Text, Attributes) ; member(Name = Text, Attributes) ),
    foldl(converted_, Conversions, Text, Value).

texts_(Node) -->
    (   { Node = element(_, _, Content) ; is_list(Node), Content = Node }
    ->  foldl(texts_, Content)
    ;   { atomic(Node) }
    ->  [Node]
    ;   []
    ).

converted_(Conversion, Text, Value) :-
    must_be(oneof([number, integer, float, atom, string, lower, upper]), Conversion),
    conversion_(Conversion, Text, Value).

conversion_(number, Text, Number) :- xsd_number_string(Number, Text).
conversion_(integer, Text, Integer) :- xsd_number_string(Number, Text), Integer is round(Number).
conversion_(float, Text, Float) :- xsd_number_string(Number, Text), Float is float(Number).
conversion_(atom, Text, Atom) :- atom_string(Atom, Text).
conversion_(string, Text, String) :- atom_string(Text, String).
conversion_(lower, Text, Lower) :- ( string(Text) -> string_lower(Text, Lower) ; downcase_atom(Text, Lower) ).
conversion_(upper, Text, Upper) :- ( string(Text) -> string_upper(Text, Upper) ; upcase_atom(Text, Upper) ).

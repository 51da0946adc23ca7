% The attributes of an element.

attributes_(Attributes, Module) -->
    (   { var(Attributes) }
    ->  { instantiation_error(Attributes) }
    ;   { Attributes == [] }
    ->  []
    ;   { Attributes = [First|Rest] }
    ->  attributes_(First, Module),
        attributes_(Rest, Module)
    ;   [' '],
        attribute_(Attributes, Module)
    ).

attribute_(Name = Value, Module) -->
    !,
    attribute_name_(Name), ['="'], attribute_value_(Value, Module), ['"'].
attribute_(Space:Attribute, Module) --> { nonvar(Attribute) }, !, [Space, :], attribute_(Attribute, Module).
attribute_(Attribute, Module) -->
    (   { atomic(Attribute) }
    ->  [Attribute]
    ;   { compound_name_arguments(Attribute, Name, [Value]) }
    ->  attribute_(Name = Value, Module)
    ;   { type_error(html_attribute, Attribute) }
    ).

attribute_name_(Name) -->
    (   { nonvar(Name), Name = Space:Local }
    ->  [Space, :, Local]
    ;   { must_be(atomic, Name) },
        [Name]
    ).

attribute_value_(Value, Module) -->
    (   { is_list(Value) }
    ->  words_(Value, Module)
    ;   value_(Value, Module)
    ).

words_([], _) --> [].
words_([Word|Words], Module) -->
    value_(Word, Module),
    ( { Words == [] } -> [] ; [' '] ),
    words_(Words, Module).

value_(Value, Module) -->
    (   { \+ compound(Value) }
    ->  html_quoted_attribute(Value)
    ;   { Value = Front+Back }
    ->  value_(Front, Module),
        ( { is_list(Back) } -> parameters_(Back, ?) ; value_(Back, Module) )
    ;   { Value = Format-Arguments }
    ->  { format(atom(Text), Format, Module:Arguments) },
        html_quoted_attribute(Text)
    ;   { Value = encode(Text) }
    ->  { uri_encoded(query_value, Text, Encoded) },
        [Encoded]
    ;   expand_attribute_value(Value)
    ->  []
    ;   { type_error(atomic, Value) }
    ).

parameters_([], _) --> [].
parameters_([Parameter|Parameters], Separator) -->
    {   must_be(compound, Parameter),
        ( Parameter = (Name = Value) ; Parameter =.. [Name, Value] )
    ->  www_form_encode(Name, EncodedName),
        www_form_encode(Value, EncodedValue)
    ;   type_error(search_parameter, Parameter)
    },
    [Separator, EncodedName, =, EncodedValue],
    parameters_(Parameters, '&amp;').

%! html_quoted_attribute(+Text)//
%  Like html_quoted//1, for the value of an attribute.
html_quoted_attribute(Text) -->
    { xml_quote_attribute(Text, Quoted, utf8) },
    [Quoted].

root_attributes_(Attributes, Module) -->
    (   { is_xhtml_ }
    ->  (   { flatten(Attributes, Given), ( memberchk(xmlns(_), Given) ; memberchk(xmlns = _, Given) ) }
        ->  []
        ;   attributes_(xmlns('http://www.w3.org/1999/xhtml'), Module)
        ),
        attributes_(Attributes, Module),
        html_receive(xmlns)
    ;   attributes_(Attributes, Module)
    ),
    html_receive(html_begin).

%! html_root_attribute(+Name, +Value)//
%  Gives the html element of the page this attribute.
html_root_attribute(Name, Value) --> html_post(html_begin, \attributes_(Name = Value, user)).

%! xhtml_ns(+Prefix, +Namespace)//
%  Declares a namespace on the html element of the page, if the dialect is xhtml.
xhtml_ns(Prefix, Namespace) -->
    (   { is_xhtml_ }
    ->  html_post(xmlns, \attributes_(xmlns:Prefix = Namespace, user))
    ;   []
    ).

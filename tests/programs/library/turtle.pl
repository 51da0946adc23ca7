% Reading Turtle and TriG.
:- use_module(library(semweb/turtle)).

text("@prefix : <e:> . PREFIX x: <rel/> # A comment.
      :a :b [ :c [ :d 1 ], ( ( 1.0 ) ( 2e1 ) [] ) ], _:x, \"s\"@en-US, 'a'^^x:t, true, +01, <../u> ; a _:y ; .
      [ :p _:x ] :q () . [ :p :z\\-.a ] .").
text("@base <http://o/> . <a> <b> '''two\nlines''', \"\\t\\u0041\", -.5 .").
text("<g> { <a> <b> <c> . <d> <e> <f> }\nGRAPH _:x { <a> <b> _:x . }\n{ <a> <b> <c> . }").
text("<a> <b> .").
text("no:a <b> <c> .").

main :- forall(text(Text), catch(show(Text), error(Formal, _), ( functor(Formal, Name, _), writeln(Name) ))).

show(Text) :-
    Options = [base_uri('http://b/c/d'), format(trig), prefixes(Prefixes), on_error(error)],
    open_string(Text, In),
    rdf_read_turtle(stream(In), Triples, Options),
    forall(member(Term, [Prefixes|Triples]), ( writeq(Term), nl )).

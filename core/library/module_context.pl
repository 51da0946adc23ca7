% Importing single predicates, and the modules that a module inherits from.
:- module(module_context,
          [ add_import_module/3, default_module/2, delete_import_module/2, import/1, import_module/2
          ]).

:- module_transparent import/1.

%! import(+Indicator)
%  Makes the predicate Module:Name/Arity visible in the module that calls this.
import(Qualified) :-
    context_module(Into),
    strip_module(Qualified, From, Plain),
    must_be(nonvar, Plain),
    (   ( Plain = _/_ ; Plain = _//_ )
    ->  Indicator = Plain
    ;   functor(Plain, Name, Arity),
        Indicator = Name/Arity
    ),
    '$import'(Into, From, [Indicator], false).

%! import_module(+Module, ?Base)
%  Module inherits the predicates and operators of Base directly.
import_module(Module, Base) :-
    '$bases'(Module, Bases),
    member(Base, Bases).

%! default_module(+Module, ?Default)
%  Default is Module, or a module that it inherits from, nearest first.
default_module(Module, Default) :-
    '$lookup_order'(Module, Modules),
    list_to_set(Modules, Set),
    ( var(Default) -> member(Default, Set) ; memberchk(Default, Set) ).

%! add_import_module(+Module, +Base, +Where)
%  Lets Module inherit from Base, at the start or the end of its bases.
add_import_module(Module, Base, Where) :-
    must_be(atom, Base),
    must_be(oneof([start, end]), Where),
    '$bases'(Module, Old),
    (   memberchk(Base, Old)
    ->  true
    ;   ( Where == start -> New = [Base|Old] ; append(Old, [Base], New) ),
        '$set_bases'(Module, New)
    ).

%! delete_import_module(+Module, +Base)
%  Ends the inheritance of Module from Base. Fails if there was none.
delete_import_module(Module, Base) :-
    must_be(atom, Base),
    '$bases'(Module, Old),
    selectchk(Base, Old, New),
    '$set_bases'(Module, New).

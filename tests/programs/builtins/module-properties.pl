% What a module says about itself.
:- module(shapes, [main/0, side//1, op(200, xfy, by)]).
:- include(show).

side(N) --> [N].

case(module_property(shapes, class(_))).
case(module_property(system, class(_))).
case(( append([], [], _), module_property(lists, class(_)) )).
case(\+ \+ ( module_property(shapes, exports(All)), msort(All, Sorted), print(Sorted) )).
case(module_property(shapes, exported_operators(_))).
case(\+ \+ ( module_property(shapes, file(F)), file_base_name(F, Name), module_property(M, file(F)), print(M-Name) )).
case(module_property(user, file(_))).
case(module_property(no_such_module, _)).

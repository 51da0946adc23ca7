% library(settings): defaults, changes and their broadcast, saving and loading.
:- use_module(library(settings)).

:- setting(port, integer, 80, "The port").
:- setting(root, atom, env('RESOLVENT_NO_SUCH_VARIABLE', www), 'The root').
:- setting(index, atom, setting(root)+'/index', "The first page").
:- setting(other:names, list(atom), [x], "Some names").
:- listen(settings(Change), ( print(Change), nl )).

case(all, N-V, setting(N, V)).
case(modules, M:N, current_setting(M:N)).
case(missing, V, setting(colour, V)).
case(listed, yes, list_settings).
case(set, V, ( set_setting(root, site), set_setting(root, site), setting(index, V), restore_setting(root) )).
case(wrong_type, yes, set_setting(port, x)).
case(property, T-C, ( setting_property(user:port, type(T)), setting_property(user:port, comment(C)) )).
case(saved, Before-After,
     ( tmp_file(settings, File), set_setting(other:names, ['A b']), save_settings(File),
       restore_setting(other:names), setting(other:names, Before),
       load_settings(File), setting(other:names, After), delete_file(File) )).
case(new_default, V, ( set_setting_default(port, 8080), setting(port, V) )).
case(cors, yes,
     ( use_module(library(http/http_cors)), cors_enable, set_setting(http:cors, [*]),
       cors_enable([access_control_request_headers('x-a')], [methods([get, put])]) )).
case(text, V, ( member(T-X, [integer-'1+2', float-'1', list(atom)-'[a]']), convert_setting_text(T, X, V) )).

main :-
    forall(case(Name, X, Goal),
           ( catch(findall(X, Goal, R), error(R, _), true), format("~w: ~q~n", [Name, R]) )).

% Examples and errors of the control constructs, built-ins and arithmetic of ISO 13211-1.
:- set_prolog_flag(iso, true).
:- set_prolog_flag(double_quotes, codes).
:- include('../builtins/show').

fixed(1).

case(abolish(_)).
case(abolish(foo/_)).
case(abolish(_/2)).
case(abolish(foo/a)).
case(abolish(foo/(-1))).
case(abolish(5/2)).
case(abolish(abolish/1)).
case(abolish(foo)).
case(abolish(foo(_))).
case(abolish(nope/3)).
case(abolish(fixed/1)).
case((assertz(ab(1)), abolish(ab/1), ab(_))).
case((X=1, var(X))).
case((fail, call(3))).
case((nofoo(X), call(X))).
case((X = true, call(X))).
case(arg(1,foo(a,b),a)).
case(arg(0,foo(a,b),foo)).
case(arg(3,foo(a,b),_)).
case(arg(_,foo(a,b),a)).
case(arg(1,_,a)).
case(arg(0,atom,_)).
case(arg(0,3,_)).
case(arg(-3,foo(a,b),_)).
case(arg(a,foo(a,b),_)).
case(arg(1,3,_)).
case(arg(2,foo(a,f(_,b),c),f(a,_))).
case(arg(a,_,_)).
case((0 =:= 1)).
case((1.0 =:= 1)).
case((3*2 =:= 7-1)).
case((_ =:= 5)).
case(floot(1) =:= 5).
case((0.333 =:= 1/3)).
case((1 < a)).
case(asserta(_)).
case(asserta((foo:-4))).
case(asserta((atom(_):-true))).
case(asserta((_:-true))).
case(asserta(3)).
case(asserta((3:-true))).
case(asserta((foo:-a,4))).
case((assertz((foo:-(a;4))))).
case(assertz((a,b))).
case(assertz(fixed(_))).
case((asserta((bar(X):-X)), clause(bar(X),_B))).
case((assertz((foo2(X):- X -> call(X))), clause(foo2(_),_B))).
case(atom([])).
case(atom("a")).
case(atomic("a")).
case(atom({})).
case(compound([])).
case(compound(-1)).
case(compound(-(1))).
case(callable(3)).
case(integer(-(1))).
case((_ = -(-(1)))).
case((_ = 1 - -1)).
case((_= -(a))).
case((_ = -(-a))).
case((_ = -(1)^2)).
case((_ = -(1^2))).
case(atom_chars('',_)).
case(atom_chars([],_)).
case(atom_chars('''',_)).
case(atom_chars(_,[s,o,p])).
case(atom_chars('North',['N'|_])).
case(atom_chars(soap,[s,o,p])).
case(atom_chars(_,_)).
case(atom_chars(_,[a,_,c])).
case(atom_chars(_,[a,b|_])).
case(atom_chars(f(a),_)).
case(atom_chars(_,iso)).
case(atom_chars(_,[a,f(b)])).
case(atom_chars(_,['1','2'])).
case(atom_chars(1,_)).
case(atom_chars(_,[1])).
case(atom_chars(a,b)).
case(atom_chars(a,[1])).
case(atom_chars(_,[a|b])).
case(atom_chars(_,[ab])).
case(atom_chars(_,[97])).
case(atom_chars(f(a),[a])).
case(atom_codes('',_)).
case(atom_codes([],_)).
case(atom_codes(_,[0'p])).
case(atom_codes(_,_)).
case(atom_codes(f(a),_)).
case(atom_codes(_,0'x)).
case(atom_codes(_,[0'i,0's,-1])).
case(atom_codes(_,[a,b])).
case(atom_codes(1,_)).
case(atom_codes(a,[a])).
case(atom_codes(_,[1.5])).
case(atom_codes(_,[f(a)])).
case(atom_codes(_,[97,a])).
case(atom_concat(hello,' world',_)).
case(atom_concat(_,' world','small world')).
case(atom_concat(_,_,hel)).
case(atom_concat(_,iso,_)).
case(atom_concat(iso,_,_)).
case(atom_concat(f(a),iso,_)).
case(atom_concat(iso,f(a),_)).
case(atom_concat(_,_,f(a))).
case(atom_concat(1,a,_)).
case(atom_concat(_,_,12)).
case(atom_concat(f(a),_,_)).
case(atom_length('enchanted evening',_)).
case(atom_length('',_)).
case(atom_length(scarlet,5)).
case(atom_length(_,4)).
case(atom_length(1.23,_)).
case(atom_length(atom,'4')).
case(atom_length(atom,-4)).
case(atom_length(f(a),_)).
case(atom_length([],_)).
case(atom_length([a],_)).
case((bagof(X,(X=1;X=2),_))).
case((bagof(X,(X=1;X=2),X))).
case((bagof(X,(X=_;X=_),_))).
case(bagof(_,fail,_)).
case((bagof(1,(Y=1;Y=2),_))).
case((bagof(f(X,Y),(X=a;Y=b),_))).
case((bagof(X,Y^((X=1,Y=1);(X=2,Y=2)),_))).
case((bagof(X,Y^((X=1;Y=1);(X=2,Y=2)),_))).
case((bagof(X,(Y^(X=1;Y=1);X=3),_))).
case((bagof(X,(X=Y;X=_;Y=1),_))).
case(bagof(_,_^_,_)).
case(bagof(_,1,_)).
case(bagof(X,X=1,[_|a])).
case(bagof(X,X=1,a)).
case((bagof(X,X^(true;4),_))).
case(bagof(_,_,_)).
case(call(!)).
case(call(fail)).
case(call((fail,_))).
case(call((fail,call(1)))).
case(call((write(3),_))).
case(call((write(3),call(1)))).
case(call(_)).
case(call(1)).
case(call((fail,1))).
case(call((write(3),1))).
case((call((1;true)))).
case((call((fail->1)))).
case((call((Z=!,(X=1;X=2),Z)))).
case((Z = !, call((Z=!,(X=1;X=2),Z)))).
case(call(1,a)).
case(call(_,a)).
case(call(',',fail,1)).
case(call(\+ 1)).
case(catch(number_chars(_,['1',a,'0']),error(syntax_error(_),_),fail)).
case(throw(_)).
case(catch(throw(a),a,1)).
case(char_code(a,_)).
case(char_code(_,99)).
case(char_code(_,163)).
case(char_code(b,98)).
case(char_code(ab,_)).
case(char_code(a,x)).
case(char_code(_,_)).
case(char_code(_,-2)).
case(char_code(_,a)).
case(char_code(a,-1)).
case(char_code(1,_)).
case(clause(x,_)).
case(clause(_,_)).
case(clause(4,_)).
case(clause(f(_),5)).
case(clause(atom(_),_)).
case(clause(fixed(_),_)).
case(clause((a,b),_)).
case(copy_term(_,_Y)).
case(copy_term(X+X+_,_+B+B)).
case(copy_term(a+X,X+b)).
case((current_input(_) -> fail)).
case(current_input(foo)).
case(current_output(foo)).
case(current_input(user_input)).
case(current_output(1)).
case((current_op(_,xfy,(;)))).
case(current_op(1201,_,_)).
case(current_op(_,yfy,_)).
case(current_op(_,0,_)).
case(current_op(_,_,5)).
case(current_op(a,_,_)).
case(current_op(_,_,mod)).
case(current_op(_,_,\)).
case(current_predicate(current_predicate/_)).
case(current_predicate(fixed/_)).
case(current_predicate(4)).
case(current_predicate(dog)).
case(current_predicate(0/dog)).
case(current_predicate(a/b)).
case(current_predicate(a/(-1))).
case(current_predicate(atom/1)).
case(current_predicate(a//0)).
case(current_prolog_flag(debug,_)).
case(current_prolog_flag(5,_)).
case(current_prolog_flag(warning,_)).
case(current_prolog_flag(1+2,flag)).
case(current_prolog_flag(unknown,_)).
case(current_prolog_flag(char_conversion,_)).
case(current_prolog_flag(double_quotes,_)).
case(current_prolog_flag(integer_rounding_function,_)).
case((set_prolog_flag(unknown,fail), current_prolog_flag(unknown,_), set_prolog_flag(unknown,error))).
case(set_prolog_flag(_,off)).
case(set_prolog_flag(5,decimals)).
case(set_prolog_flag(date,'July 1999')).
case(set_prolog_flag(debug,trace)).
case(set_prolog_flag(max_arity,40)).
case(set_prolog_flag(debug,_)).
case(set_prolog_flag(unknown,a)).
case(set_prolog_flag(double_quotes,a)).
case((set_prolog_flag(debug,off), current_prolog_flag(debug,_))).
case(set_prolog_flag(bounded,true)).
case(set_prolog_flag(char_conversion,off)).
case((findall(X,(X=1;X=2),_))).
case(findall(X+_,X=1,_)).
case(findall(_,_,_)).
case(findall(_,4,_)).
case(findall(X,X=1,[_|a])).
case((findall(X,(X=1;X=2),[2,1]))).
case(findall(X,X=1,12)).
case(findall(_,call(1),_)).
case(functor(foo(a,b,c),_,_)).
case(functor(_,foo,3)).
case(functor(_,foo,0)).
case(functor(1,_,_)).
case(functor(_,1.1,0)).
case(functor([_|_],_,2)).
case(functor([],[],0)).
case(functor(_,_,3)).
case(functor(_,foo,_)).
case(functor(_,foo,a)).
case(functor(_,1.5,1)).
case(functor(_,foo(a),1)).
case(functor(_,foo(a),0)).
case(functor(_,foo,-1)).
case(functor(foo(a),foo,a)).
case(halt(_)).
case(halt(a)).
case(halt(1.0)).
case(((true -> true))).
case(((fail -> true))).
case((((X=1;X=2) -> true))).
case(((true -> (X=1;X=2)))).
case((((!,fail) -> true ; true))).
case((_ is 3+11.0)).
case((_ is _+1)).
case((_ is foo)).
case((_ is foo+1)).
case((_ is 7/2)).
case((_ is 4/2)).
case((_ is 2**3)).
case((_ is 2** -1)).
case((_ is 2^3)).
case((_ is 2^(-1))).
case((_ is 1^(-1))).
case((_ is 0^(-1))).
case((_ is 0**0)).
case((_ is 0^0)).
case((_ is 0.0**0)).
case((_ is 2^3.0)).
case((_ is 1/0)).
case((_ is 1/0.0)).
case((_ is 0/0)).
case((_ is 0.0/0)).
case((_ is 1 mod 0)).
case((_ is 7.5 mod 2)).
case((_ is -7//2)).
case((_ is -7 mod 2)).
case((_ is 7 rem -2)).
case((_ is floor(3))).
case((_ is round(7.5))).
case((_ is round(-0.5))).
case((_ is truncate(3))).
case((_ is ceiling(-0.5))).
case((_ is float(7))).
case((_ is sqrt(-1))).
case((_ is log(0))).
case((_ is log(0.0))).
case((_ is log(-1))).
case((_ is 1.0>>2)).
case((_ is \ 2.5)).
case((_ is foo>>2)).
case((_ is float_integer_part(3))).
case((_ is float_fractional_part(-2.5))).
case((_ is atan2(0,0))).
case((_ is acos(2))).
case((_ is max(1,1.0))).
case((_ is sign(-2.0))).
case((_ is [1])).
case((_ is [])).
case((_ is "a")).
case((_ is [1,2])).
case((_ is exp(1000))).
case((_ is (-8)**0.5)).
case(foo is 77).
case((1.0 is 1)).
case((_ is 5 div -2)).
case((_ is abs(-3))).
case((_ is xor(1,3))).
case((_ is 0** -1)).
case((_ is 1.0e100)).
case((_ is 1.0e-10)).
case((_ is 10.0**15)).
case((\+ true)).
case((\+ !)).
case((\+ (!,fail))).
case(((X=1;X=2), \+ (!,fail))).
case((\+ 3)).
case((\+ _)).
case((\+ (fail,1))).
case(number_chars(33,_)).
case(number_chars(33.0,_)).
case(number_chars(_,['3','.','3','E',+,'0'])).
case(number_chars(3.3,['3','.','3','E',+,'0'])).
case(number_chars(_,[-,'2','5'])).
case(number_chars(_,['\n',' ','3'])).
case(number_chars(_,['3',' '])).
case(number_chars(_,['0',x,f])).
case(number_chars(_,['0','''',a])).
case(number_chars(_,['4','2','.','0',e,-,'1'])).
case(number_chars(_,_)).
case(number_chars(a,_)).
case(number_chars(_,4)).
case(number_chars(_,['4',2])).
case(number_chars(_,[a|_])).
case(number_chars(_,[a,_])).
case(number_chars(_,[+,'1'])).
case(number_chars(_,['1','.'])).
case(number_chars(_,[])).
case(number_chars(1,[[]])).
case(number_chars(_,'1')).
case(number_chars(_,[49])).
case(number_chars(a,['1'])).
case(number_chars(1,[a|_])).
case(number_chars(1,[1|_])).
case(number_chars(_,['0',o,'1','1'])).
case(number_codes(33,_)).
case(number_codes(_,[45,50,53])).
case(number_codes(_,_)).
case(number_codes(a,_)).
case(number_codes(_,4)).
case(number_codes(_,[52,-1])).
case(number_codes(_,[52,a])).
case(number_codes(_,[48,39,97])).
case(number_codes(_,['1'])).
case(number_codes(_,[49|_])).
case(once(!)).
case(once(repeat)).
case(once(3)).
case(once(_)).
case(once((fail,1))).
case((op(30,xfy,++), op(0,xfy,++))).
case(op(max,xfy,++)).
case(op(-30,xfy,++)).
case(op(1201,xfy,++)).
case(op(30,_,++)).
case(op(30,yfy,++)).
case(op(30,xfy,0)).
case(op(30,xfy,[a|_])).
case(op(30,xfy,[a,_])).
case(op(30,1,a)).
case(op(30,xfy,[a+b])).
case(op(100,xfx,',')).
case(op(100,xfx,[','])).
case(op(200,xfy,'|')).
case(op(200,xfy,[])).
case(op(200,xfy,{})).
case(op(200,xfy,[[]])).
case(op(200,xf,+)).
case(op(_,xfx,a)).
case(op(1,xfx,_)).
case(op(30,xfy,f(a))).
case(retract((4:-_))).
case(retract((atom(_):-_=='[]'))).
case(retract((_:-in_eec(_)))).
case(retract(_)).
case(retract(nope(_))).
case(retract(fixed(_))).
case(retract((foo:-4))).
case(retract((fixed(_):-_))).
case(retractall(_)).
case(retractall(3)).
case(retractall(retractall(_))).
case(retractall(fixed(_))).
case((setof(X,(X=2;X=1;X=2),_))).
case((setof(X,(X=_;X=_),_))).
case((setof(1,(Y=2;Y=1),_))).
case((setof(f(X,Y),(X=a;Y=b),_))).
case((setof(X,Y^((X=1;Y=1);(X=2,Y=2)),_))).
case((setof(X,(Y^(X=1;Y=1);X=3),_))).
case((setof(X,(X=Y;X=_;Y=1),_))).
case((setof(X,X^(true;4),_))).
case(setof(_,_^_^1,_)).
case(setof(X,X=1,[_|a])).
case((setof(X,(X=1;X=2),[2,1]))).
case(sub_atom(abracadabra,0,5,_,_)).
case(sub_atom(abracadabra,_,5,0,_)).
case(sub_atom(abracadabra,3,_,3,_)).
case(sub_atom(abracadabra,_,2,_,ab)).
case(sub_atom(ab,_,_,_,_)).
case(sub_atom(charity,_,3,_,_)).
case(sub_atom(_,3,2,_,_)).
case(sub_atom(f(a),2,2,_,_)).
case(sub_atom('Banana',_,_,_,2)).
case(sub_atom('Banana',a,2,_,_)).
case(sub_atom('Banana',2,n,_,_)).
case(sub_atom('Banana',2,_,m,_)).
case(sub_atom('Banana',-2,3,4,_)).
case(sub_atom('Banana',2,-3,4,_)).
case(sub_atom('Banana',2,3,-4,_)).
case(sub_atom(123,_,1,0,_)).
case(sub_atom(abc,_,_,_,f(a))).
case(sub_atom(abc,_,2,_,a)).
case(sub_atom([a],_,_,_,_)).
case((1.0 @< 1)).
case((1 @< 2.0)).
case((2.0 @< 1)).
case((1 @< 1.0)).
case(foo(a) @< north).
case(foo(b) @< foo(a,b)).
case((_ == _)).
case(msort([1,2.0,0.5,a,f(x),0],_)).
case(compare(a,1,2)).
case(compare(1,1,2)).
case(compare(_,1,1.0)).
case(sort(_,_)).
case(sort([a|_],_)).
case(sort(a,_)).
case(sort([a|b],_)).
case(sort([b,a],[a|b])).
case(sort([],3)).
case(keysort([a],_)).
case(keysort([_],_)).
case(keysort([a-1],[a])).
case(keysort([a-1],a)).
case(keysort([a-1|_],_)).
case(foo(a,b) =.. _).
case((_ =.. [foo,a,b])).
case((1 =.. _)).
case((_ =.. [1])).
case((_ =.. _)).
case((_ =.. [foo,a|_])).
case((_ =.. [foo|bar])).
case((_ =.. [_,bar])).
case((_ =.. [3,1])).
case((_ =.. [1.1,foo])).
case((_ =.. [a(b),1])).
case((_ =.. 4)).
case((_ =.. [f(a)])).
case((_ =.. [])).
case(f(a) =.. 4).
case(f(a) =.. [f|a]).
case((_ =.. [_])).
case(term_variables(f(_),a)).
case(term_variables(f(_),[_|a])).
case(subsumes_term(f(_),f(a))).
case(unify_with_occurs_check(X,f(X))).
case(length(_,-1)).
case(length([a],a)).
case(length(a,_)).
case(length([a|b],_)).
case(open(_,read,_)).
case(open(f,_,_)).
case(open(f,1,_)).
case(open(f,red,_)).
case(open(f,read,s)).
case(open(f(x),read,_)).
case(open(1,read,_)).
case(open(nofile,read,_)).
case(open(f,write,_,_)).
case(open(f,write,_,[_])).
case(open(f,write,_,[a|_])).
case(open(f,write,_,a)).
case(open(f,write,_,[bar])).
case(open(f,write,_,[bar(1)])).
case(open(f,write,_,[type(a)])).
case(open(f,write,_,[type(_)])).
case(open(f,write,_,[alias(user_input)])).
case(open(f,write,_,[alias(1)])).
case(open(f,write,_,[eof_action(a)])).
case(open(f,write,_,[reposition(a)])).
case(close(_)).
case(close(foo)).
case(close(1)).
case(close(user_input,_)).
case(close(user_input,[foo])).
case(close(user_input,[force(a)])).
case(close(user_input,a)).
case(close(user_input,[foo(a)])).
case(set_input(_)).
case(set_input(foo)).
case(set_input(1)).
case(set_input(user_output)).
case(set_output(user_input)).
case(flush_output(_)).
case(flush_output(user_input)).
case(flush_output(foo)).
case(flush_output(1.5)).
case(stream_property(foo,_)).
case(stream_property(_,foo)).
case(stream_property(1,_)).
case(stream_property(_,input(a))).
case(at_end_of_stream(_)).
case(at_end_of_stream(foo)).
case(at_end_of_stream(user_output)).
case(set_stream_position(_,_)).
case(set_stream_position(user_input,_)).
case(set_stream_position(user_input,foo)).
case(get_char(_,_)).
case(get_char(1)).
case(get_char(user_output,_)).
case(get_char(foo,_)).
case(get_code(p)).
case(get_code(-2)).
case(get_byte(a)).
case(get_byte(256)).
case(get_byte(user_input,_)).
case(peek_char(1)).
case(peek_code(a)).
case(peek_byte(user_input,_)).
case(put_char(_)).
case(put_char(1)).
case(put_char(ab)).
case(put_char(_,a)).
case(put_char(user_input,a)).
case(put_code(_)).
case(put_code(a)).
case(put_code(-1)).
case(put_byte(_)).
case(put_byte(a)).
case(put_byte(256)).
case(put_byte(user_output,65)).
case(nl(_)).
case(nl(user_input)).
case(nl(foo)).
case(put_char(foo,1)).
case(put_char(_,1)).
case(read(_,_)).
case(read(user_output,_)).
case(read_term(_,_)).
case(read_term(_,[_])).
case(read_term(_,a)).
case(read_term(_,[bar])).
case(read_term(_,[bar(1)])).
case(read_term(user_input,_,[a|_])).
case(write(_,a)).
case(write(foo,a)).
case(write(user_input,a)).
case(write_term(a,_)).
case(write_term(a,[_])).
case(write_term(a,a)).
case(write_term(a,[foo])).
case(write_term(a,[foo(a)])).
case(write_term(a,[quoted(a)])).
case(write_term(a,[quoted(_)])).
case(write_term(a,[quoted(true)|_])).
case(write_term(a,[variable_names(a)])).
case(write_term(a,[variable_names([1=_])])).
case(write_canonical([1,2,3])).
case(write_term([1,2],[ignore_ops(true)])).
case(write_canonical({a})).
case(write_term({a},[ignore_ops(true)])).
case(write_term('$VAR'(1),[])).
case(write('$VAR'(27))).
case(writeq('$VAR'('A'))).
case(writeq('$VAR'(-1))).
case(write_canonical('$VAR'(1))).
case(writeq(1<2)).
case((writeq((a:-b,c;d->e)))).
case(writeq(-(-(a)))).
case(writeq(1-(-1))).
case(writeq(-(1))).
case(writeq(-(-1))).
case(writeq(-(1+2))).
case(writeq([-])).
case(writeq(-(-))).
case(writeq(f(:-,a))).
case(writeq(\+a)).
case(writeq(a=b)).
case(writeq(1 rem 2)).
case(writeq((a,b) rem (c,d))).
case(writeq('a''b')).
case(writeq(f(','))).
case(writeq(f('|'))).
case(writeq('')).
case(writeq(-{a})).
case(writeq(-[a])).
case(writeq('/*')).
case(writeq("ab")).
case(char_conversion(_,a)).
case(char_conversion(1,a)).
case(char_conversion(ab,a)).
case(current_char_conversion(1,_)).
case(current_char_conversion(a,_)).
case(current_char_conversion(a,1)).
case((catch((current_prolog_flag(max_arity,A), N is A+1, functor(_,foo,N)), error(representation_error(max_arity),_), true))).
case((catch((current_prolog_flag(max_arity,A), N is A+1, abolish(foo/N)), error(representation_error(max_arity),_), true))).
% The libraries go on working.
case(listing(fixed/1)).
case(portray_clause((f(X,_) :- X))).

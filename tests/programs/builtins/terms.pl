% Terms, integers, lists, records and flags.
:- include(show).

case(arg(_,f(a,b),_)).
case(arg(-1,f(a),_)).
case(functor(_,foo,0)).
case(functor(_,"s",1)).
case(functor(_,f,-1)).
case(functor(f(a),_,_,_)).
case(functor(a,_,_,_)).
case(functor(_,f,0,compound)).
case(setarg(0,f(a),b)).
case(setarg(3,f(a),b)).
case(same_term(a,a)).
case(same_term(f(a),f(a))).
case(numbervars(f(_,_),23,_)).
case(numbervars(f(_,_))).
case(numbervars(f(_),0,_,[functor_name(v)])).
case(var_number('$VAR'(3),_)).
case(term_singletons(f(X,_,X),_)).
case(nonground(f(a,_),_)).
case(blob(a,_)).
case(copy_term([X],f(X,_),_,_)).
case(is_most_general_term(f(_,_))).
case(succ(_,0)).
case(succ(a,_)).
case(succ(_,_)).
case(succ(-1,_)).
case(succ(_,-1)).
case(succ(1.0,_)).
case(plus(1,_,3)).
case(plus(_,_,1)).
case(between(1,3,_)).
case(between(1,a,_)).
case(between(_,1,_)).
case(between(1,2,a)).
case(between(1.0,2,_)).
case(divmod(-7,2,_,_)).
case(nth_integer_root_and_remainder(2,10,_,_)).
case(length(L,L)).
case(length([a|_],0)).
case(length([a],-1)).
case(length(_,-1)).
case(length(a,_)).
case(length([a|b],_)).
case(length(_,a)).
case(length(_,1.0)).
case(msort(a,_)).
case(msort([b|_],_)).
case(sort(0,@>=,[1,2,1],_)).
case(sort(1,@<,[f(2),g(1),h(2)],_)).
case(sort(2,@<,[f(1)],_)).
case(sort(1,@<,[a,b],_)).
case(sort(0,foo,[],_)).
case(sort([c,1,"s",2.0,f(x),_,[],1.0],_)).
case(keysort([a|_],_)).
case(memberchk(a,_)).
case(memberchk(a,b)).
case(nb_getval(nokey,_)).
case((b_setval(v,1), b_getval(v,_))).
case((nb_linkval(v,f(a)), nb_getval(v,_))).
case((flag(k,_,1), flag(k,_,1+1))).
case(get_flag(k,_)).
case((set_flag(k,5), get_flag(k,_))).
case((flag(f(1),_,3), flag(f(2),_,3))).
case((recorda(k,a), recordz(k,b), recorda(k,c), fail)).
case(recorded(k,_)).
case(recorded(_,b)).
case((forall(recorded(k,a,R),erase(R)), recorded(k,_))).
case((recordz(f(1),x), recorded(f(2),_))).
case(recordz(_,a)).
case(recordz(1.5,a)).
case(current_key(k)).
case(findnsols(2,X,member(X,[a,b,c]),_)).
case(findnsols(2,X,member(X,[a,b]),_)).
case(findnsols(2,_,fail,_)).
case(findnsols(0,X,member(X,[a]),_)).
case(findnsols(2,X,member(X,[a,b,c]),_,t)).
case(nb_current(nokey,_)).
case((create_prolog_flag(mine,a,[]), create_prolog_flag(mine,b,[keep(true)]), current_prolog_flag(mine,_))).

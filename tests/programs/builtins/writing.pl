% Writing terms and characters, with options.
:- include(show).

case(print('A b')).
case(print([1,'$VAR'(1)])).
case(write_term([1,2,3,4,5,6],[max_depth(3)])).
case(write_term(f(g(h(i(j)))),[max_depth(3)])).
case(write_term([a,[b,[c,[d]]]],[max_depth(4)])).
case(write_term(1+2+3+4+5,[max_depth(3)])).
case(write_term([1,2,3],[max_depth(1)])).
case(write_term([1,2,3],[max_depth(2)])).
case(write_term([1,2,3],[max_depth(4)])).
case(write_term("abcdefghijklmnop",[max_depth(3)])).
case(write_term(f(X,Y),[variable_names(['X'=X,'Y'=Y])])).
case(write_term(a+'B',[quoted(true),ignore_ops(true)])).
case(write_term([a,b],[dotlists(true)])).
case(write_term(a,[fullstop(true),nl(true)])).
case(write_term((a,b),[priority(999)])).
case((write_term(f(a+b,(c:-d,e),[1,2|x],-(1),a:b,1-2,a=b,(a;b),(a->b),\+a,-a,{a,b}),[spacing(next_argument)]))).
case((write_term(f(a+b,(c:-d,e),a:b,1-2,a=b,(a;b),(a->b),\+a,-a,a*b,a^b,a/b),[portray(true),spacing(next_argument)]))).
case(write_term(a,[foo(1)])).
case(write_term(a,[quoted=true])).
case(write_term(a,[cycles(true)])).
case(write_term('$VAR'('Foo'),[numbervars(true),quoted(true)])).
case(writeq('$VAR'('Foo'))).
case(print('$VAR'('Foo'))).
case(write('$VAR'('Foo'))).
case(writeq('$VAR'("a"))).
case(write_canonical(f(X,_,X,"s",[a],'$VAR'(1),{a},1+2))).
case(display(1+'A')).
case(writeln(user_output,a)).
case(write_length(f(a),_,[])).
case(writeq(a:b:c)).
case(writeq((a:-b))).
case((writeq((a->b;c)))).
case(writeq((:-a))).
case(writeq((:- dynamic a/1))).
case(writeq(1.0e-7)).
case(writeq(1.0e22)).
case(writeq(1-(2-3))).
case(writeq(f(a:-b))).
case(writeq([a|b])).
case(writeq('\t\x01\\x7f\é\x200b\')).
case(writeq(- a)).
case(writeq(-(3)*2)).
case(writeq(2-(-(1)))).
case(writeq(1 = :- )).
case(writeq([(a,b)])).
case(writeq(a is b)).
case(writeq([a] is [b])).
case(writeq((a,b) is (c,d))).
case(writeq(f(x) mod 'A')).
case(writeq(\ (a,b))).
case(writeq(-(-))).
case(writeq(\+ (\+))).
case(writeq(1*(2+3))).
case(writeq(-(2)^2)).
case(writeq(-2^2)).
case(writeq(a- (-1))).
case(writeq((a'|'b))).
case(tab(-1)).
case(tab(1+1)).
case(tab(a)).
case(put(65)).
case(put(a)).
case(put("a")).
case(put_char(65)).
case(put_char("a")).
case(nl(user)).
case(ansi_format([bold],"~w",[a])).
case(writef("%w and %d\\n",[a,b])).

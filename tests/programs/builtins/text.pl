% Converting, joining and splitting text.
:- include(show).

case(atom_length(123,_)).
case(atom_length(f(x),_)).
case(atom_length([a],_)).
case(atom_length("abc",_)).
case(atom_length(a,-1)).
case(atom_length(a,a)).
case(string_length([a,b],_)).
case(string_length(f(x),_)).
case(string_length(1.5,_)).
case(atom_string(_,"12")).
case(atom_string(12,_)).
case(atom_string(_,_)).
case(atom_string(a,a)).
case(atom_string([a],_)).
case(atom_codes(_,"abc")).
case(atom_codes(abc,"abc")).
case(atom_chars(abc,[97|_])).
case(atom_codes(abc,[a,b,c])).
case(atom_chars(_,abc)).
case(atom_chars(1.5,_)).
case(atom_chars("ab",_)).
case(atom_codes(_,12)).
case(atom_chars(12,['1','2'])).
case(string_codes(abc,_)).
case(string_codes(12,_)).
case(string_chars(_,[a])).
case(string_chars(abc,[a,b,c])).
case(string_codes([a],_)).
case(string_to_atom("a",_)).
case(string_to_atom(_,a)).
case(string_to_atom([0'a],_)).
case(string_code(0,"a",_)).
case(string_code(-1,"a",_)).
case(string_code(1,abc,_)).
case(get_string_code(1,"a",_)).
case(get_string_code(3,"a",_)).
case(text_to_string([],_)).
case(text_to_string(f(x),_)).
case(atom_number('0x1A',_)).
case(atom_number('1e10',_)).
case(atom_number('+1',_)).
case(atom_number('- 1',_)).
case(atom_number(' 1',_)).
case(atom_number('1 ',_)).
case(atom_number(_,1)).
case(atom_number(_,_)).
case(atom_number(1,_)).
case(atom_number("1",_)).
case(atom_number('0''a',_)).
case(atom_number('1.',_)).
case(atom_number('',_)).
case(atom_number(inf,_)).
case(atom_number('1.0Inf',_)).
case(atom_number(`12`,_)).
case(atom_number(_,a)).
case(atom_number('1_000',_)).
case(atom_number('--1',_)).
case(atom_number('.5',_)).
case(number_string(_," 42 ")).
case(number_string(_,"  42")).
case(number_string(_,"42\n")).
case(number_string(_,"42\r")).
case(number_string(_,"")).
case(number_string(_,"+4")).
case(number_string(_,`12`)).
case(number_string(_,"007")).
case(number_string(_,"- 1")).
case(number_string(1,"01")).
case(number_string(_,"1.")).
case(number_string(_,"a")).
case(number_codes(_,"12")).
case(number_chars(_,"12")).
case(name(_,`12`)).
case(name(_,`a`)).
case(name(1.5,_)).
case(name("ab",_)).
case(name(_,"12")).
case(name(_,[])).
case(name(f(x),_)).
case(name(_,_)).
case(name(_,` 1`)).
case(name(_,[a])).
case(term_to_atom(_,'f(X,Y,X)')).
case(term_to_atom('a b'+"s",_)).
case(term_to_atom(_,'')).
case(term_to_atom(_,'a. b')).
case(term_to_atom('$VAR'(1),_)).
case(term_to_atom(f(_),'f(a)')).
case(term_to_atom([1,2],_)).
case(term_to_atom((a:-b,c),_)).
case(term_to_atom(_,12)).
case(term_string(_,"a+b")).
case(term_string(_,"f(X)",[variable_names(_)])).
case(term_string('a b',_,[quoted(false)])).
case(term_string('a b',_,[])).
case(sformat(_,"~w",[a])).
case(atom_to_term('p(X,Y,X)',_,_)).
case(read_term_from_atom('f(X)',_,[])).
case(term_string(_,"\"a\"",[double_quotes(codes)])).
case(upcase_atom('aé ß',_)).
case(upcase_atom(1,_)).
case(upcase_atom("a",_)).
case(upcase_atom([a],_)).
case(string_upper(a,_)).
case(string_lower("AB","ab")).
case(string_lower("AB",ab)).
case(downcase_atom('AB',"ab")).
case(upcase_atom(_,_)).
case(atomic_list_concat([a,"b",1,2.0],_)).
case(atomic_list_concat([a,f(x)],_)).
case(atomic_list_concat([a|_],_)).
case(atomic_list_concat(a,_)).
case(atomic_list_concat([a,b],"ab")).
case(atomic_list_concat([1,2],12)).
case(atomic_list_concat(_,',','a,b,,c')).
case(atomic_list_concat(_,',','')).
case(atomic_list_concat([a,_],',','a,b')).
case(atomic_list_concat([1,_],',','1,b')).
case(atomic_list_concat(_,",","a,1")).
case(atomic_list_concat([a,_],',',_)).
case(atomic_list_concat([a],_,_)).
case(atomic_list_concat([a,[b]],_)).
case(atomic_list_concat([a,_],ab)).
case(atomic_list_concat(_,ab,xabyab)).
case(atomic_list_concat(_,1,212)).
case(atomic_concat(a,1,_)).
case(atomic_concat(_,1,a1)).
case(atom_concat(a,1,_)).
case(atom_concat("a","b",_)).
case(atom_concat(a,b,"ab")).
case(atom_concat(_,1,a1)).
case(atom_concat([a],b,_)).
case(string_concat(a,1,_)).
case(string_concat(_,_,"ab")).
case(string_concat([a],b,_)).
case(string_concat(`a`,"b",_)).
case(string_concat(f(x),a,_)).
case(string_concat(_,_,_)).
case(string_concat("a",_,abc)).
case(sub_atom(hello,_,_,0,lo)).
case(sub_atom(abc,-1,_,_,_)).
case(sub_atom(abc,_,-1,_,_)).
case(sub_atom("abc",1,1,_,_)).
case(sub_atom(abc,_,_,_,"b")).
case(sub_atom(123,_,_,_,2)).
case(sub_atom(abc,4,_,_,_)).
case(sub_atom(abc,_,_,1,_)).
case(sub_atom(abc,_,_,_,'')).
case(sub_atom(abc,X,X,_,_)).
case(sub_atom(abc,X,_,X,_)).
case(sub_string(abc,_,1,_,_)).
case(sub_string("héé",_,_,0,"é")).
case(sub_atom_icasechk('ABC',_,bc)).
case(sub_atom_icasechk(abab,2,ab)).
case((split_string("a,b, c",","," ",_))).
case(split_string("/home/x//y","/","",_)).
case(split_string("  a  b  "," "," ",_)).
case(split_string("a  b"," "," ",_)).
case(split_string("a  b"," ","",_)).
case(split_string("",",","",_)).
case(split_string("a\n\nb\n","\n","\n",_)).
case(split_string(",a,",",",",",_)).
case((split_string("a, ,b",","," ",_))).
case((split_string("a , b",", "," ",_))).
case(split_string(abc,b,'',_)).
case(split_string("a: b",": ","",_)).
case((split_string("a: b, c",":, "," ",_))).
case(split_string("   "," "," ",_)).
case(split_string(`a b`," ",[],_)).
case(normalize_space(atom(_),"  a   b \n")).
case(normalize_space(codes(_),' a')).
case(normalize_space(user_output,' a  b')).
case(normalize_space(atom(_),12)).
case((term_to_atom(T,'f(A,B,A)'), numbervars(T,0,_,[singletons(true)]), print(T))).
case(string_bytes("é",_,utf8)).

% The directives and columns of format/2.
:- include(show).

case(format("~a~a",[a,"b"])).
case(format("~a",[1])).
case(format("~a",[f(x)])).
case(format("~w",hello)).
case(format("~w",[])).
case(format("~w",[a,b])).
case(format("a",b)).
case(format("~w ~w",[a])).
case(format("~d",[1.0])).
case(format("~d",[a])).
case(format("~d",[1+2])).
case(format("~d",[_])).
case(format("~2d",[314])).
case(format("~2d",[-5])).
case(format("~D",[1234567])).
case(format("~2D",[1234567])).
case(format("~0f",[2.5])).
case(format("~0f",[0.5])).
case(format("~1f",[0.25])).
case(format("~2f",[1])).
case(format("~2f",[1/3])).
case(format("~2f",[a])).
case(format("~f",[1.0e20])).
case(format("~20f",[0.1])).
case(format("~2f",[-0.001])).
case(format("~2f",[inf])).
case(format("~e",[1.5])).
case(format("~3e",[100])).
case(format("~g",[1.5])).
case(format("~c~c",[104,105])).
case(format("~3c",[0'x])).
case(format("~*c",[3,0'x])).
case(format("~c",[a])).
case(format("~8r ~16r ~16R",[8,255,255])).
case(format("~r",[1])).
case(format("~s",[`abc`])).
case(format("~s",["abc"])).
case(format("~s",[abc])).
case(format("~s",[[a,b]])).
case(format("~q ~p",['A','B'])).
case(format("~i~w",[a,b])).
case(format("~~")).
case(format("~3~")).
case(format("a~Nb~N~Nc")).
case(format("~2n")).
case(format("~k",[[a+'B']])).
case(format("~W",['A'+[1,2],[quoted(true),spacing(next_argument)]])).
case(format("~@b",[write(a)])).
case(format("~I",[1000000])).
case(format("~:d",[1000000])).
case(format('~w',[[1,2]])).
case(format("~w",[a|b])).
case(format([0'a,0'~,0'w],[b])).
case(format([a,b])).
case(format(f(x))).
case(format(_)).
case(format(atom(_),"~w",[a])).
case(format(codes(_,_),"a",[])).
case(format(foo,"a",[])).
case(format("~5w|",[a])).
case(format("~5a|",[a])).
case(format("~2s|",[`abc`])).
case(format("~w~w",a)).
case(format("~*d",[a,1])).
case(format("~1f",[123456789012345678901234567890])).
case(format("~c",[[104,105]])).
case(format("~p",['$VAR'(1)])).
case(format("~0d ~0D",[1000,1000])).
case(format("~4d",[0])).
case(format("~0e",[15.5])).
case((nl, format("~d",[1+2]))).
case((nl, format("~8|a~n"))).
case((nl, format("~w~30|~w",[a,b]))).
case((nl, format("~t~w~10|~w",[a,b]))).
case((nl, format("~t~w~t~11|~w",[ab,b]))).
case((nl, format("~`-t~30|"))).
case((nl, format("~w~t~5+~w~t~5+|",[a,b]))).
case((nl, format("abcdefg~3|x~3+y"))).
case((nl, format("~t~2f~10|",[3.14159]))).
case((nl, format("~`0t~d~3|",[7]))).
case((nl, format("~ta~t~tb~11|"))).
case((nl, format("~+a~+b"))).
case((nl, format("~k",[[a+'B']]))).
case((nl, format("~W",['A'+[1,2],[quoted(true),spacing(next_argument)]]))).
case((nl, format("~w",[a|b]))).
case((nl, format("~5w|",[a]))).
case((nl, format("~5a|",[a]))).
case((nl, format("~2s|",[`abc`]))).
case((nl, format("~ta~20|~nb~t~4|c"))).

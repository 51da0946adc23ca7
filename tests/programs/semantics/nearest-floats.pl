% A big integer or a rational becomes the nearest float. The expected values are those of exact
% fractions, rounded once; SWI-Prolog overflows or rounds twice on several.
case(1/10**302).
case(100/10**302).
case(10**302/11).
case((10**400+1)/10**399).
case(-1/10**320).
case(1/10**400).
case(10**400/3).
case(9007199254740993/7).
case(4611686018427387905/9007199254740993).
case(3** -40).
case((10**310)** -1).
case((-10)** -401).
case(float(1 rdiv 10**310)).
case(round(log(1 rdiv 10**400))).
case(round(log2(2**2000 rdiv 3))).

main :-
    forall(case(Expression),
           ( catch(Value is Expression, error(Value, _), true), writeq(Value), nl )),
    format("~3e ~0e ~2e ~g ~3e ~e~n", [10**400, 95, 1 rdiv 10**400, -(10**400), -9999999, 1r3]).

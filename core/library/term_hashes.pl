% Hashes of terms.
:- module(term_hashes, [term_hash/4, variant_sha1/2]).

%! variant_sha1(+Term, -Hash)
%  Hash has forty hexadecimal digits, and is the same for all variants of Term in every run.
variant_sha1(Term, Hash) :-
    ( acyclic_term(Term) -> true ; must_be(acyclic, Term) ),
    '$variant_sha1'(Term, Hash).

%! term_hash(+Term, +Depth, +Range, -Hash)
%  Hash is below Range, and depends on the first Depth layers of Term. It stays unbound if they have a variable.
term_hash(Term, Depth, Range, Hash) :-
    must_be(integer, Depth),
    must_be(integer, Range),
    ( Range >= 1 -> true ; domain_error(not_less_than_one, Range) ),
    ( Depth < 0 -> Top = Term ; layers_(Depth, Term, Top) ),
    term_hash(Top, Whole),
    ( var(Whole) -> true ; Hash is Whole mod Range ).

layers_(0, _, []) :- !.
layers_(Depth, Term, Top) :-
    (   compound(Term)
    ->  compound_name_arguments(Term, Name, Arguments),
        Below is Depth - 1,
        maplist(layers_(Below), Arguments, Tops),
        compound_name_arguments(Top, Name, Tops)
    ;   Top = Term
    ).

% What the parser knows of HTML: the tags that may be left out, and the entities of HTML 4.

is_void_(Name) :-
    memberchk(Name, [area, base, br, col, embed, frame, hr, img, input, link, meta, param, source, track, wbr]).

% The start of the element Next ends an open element Name.
is_ended_by_(p, Next) :-
    memberchk(Next, [ address, article, aside, blockquote, dd, details, div, dl, dt, fieldset, figure, footer,
                      form, h1, h2, h3, h4, h5, h6, header, hr, li, main, nav, ol, p, pre, section, table,
                      td, th, tr, ul ]).
is_ended_by_(li, li).
is_ended_by_(dt, Next) :- memberchk(Next, [dt, dd]).
is_ended_by_(dd, Next) :- memberchk(Next, [dt, dd]).
is_ended_by_(td, Next) :- memberchk(Next, [td, th, tr, tbody, tfoot]).
is_ended_by_(th, Next) :- is_ended_by_(td, Next).
is_ended_by_(tr, Next) :- memberchk(Next, [tr, tbody, tfoot]).
is_ended_by_(thead, Next) :- memberchk(Next, [tbody, tfoot]).
is_ended_by_(tbody, Next) :- memberchk(Next, [tbody, tfoot]).
is_ended_by_(tfoot, tbody).
is_ended_by_(colgroup, Next) :- memberchk(Next, [colgroup, thead, tbody, tr]).
is_ended_by_(option, Next) :- memberchk(Next, [option, optgroup]).
is_ended_by_(optgroup, optgroup).
is_ended_by_(head, Next) :- \+ ( atom(Next), belongs_in_head_(Next) ).

belongs_in_head_(Name) :- memberchk(Name, [base, link, meta, noscript, script, style, template, title]).

% A document that declares its type gets the elements html, head and body that it has left out.
whole_page_(Nodes, Page) :-
    (   append(Before, [element(html, Attributes, Content)|After], Nodes)
    ->  true
    ;   Before-Attributes-Content-After = []-[]-Nodes-[]
    ),
    (   member(element(Name, _, _), Content), memberchk(Name, [body, frameset])
    ->  Parts = Content
    ;   head_nodes_(Content, Head, Body),
        ( ( Head == [] ; Head = [element(head, _, _)] ) -> Front = Head ; Front = [element(head, [], Head)] ),
        ( Body == [] -> Parts = Front ; append(Front, [element(body, [], Body)], Parts) )
    ),
    append(Before, [element(html, Attributes, Parts)|After], Page).

head_nodes_(Nodes, Head, Body) :-
    (   Nodes = [Node|Body], Node = element(head, _, _)
    ->  Head = [Node]
    ;   Nodes = [Node|Rest], Node = element(Name, _, _), belongs_in_head_(Name)
    ->  Head = [Node|More],
        head_nodes_(Rest, More, Body)
    ;   Head-Body = []-Nodes
    ).

% The entities Names stand for the characters from First on.
html_entities_(0xA0, [nbsp, iexcl, cent, pound, curren, yen, brvbar, sect, uml, copy, ordf, laquo,
                      not, shy, reg, macr, deg, plusmn, sup2, sup3, acute, micro, para, middot,
                      cedil, sup1, ordm, raquo, frac14, frac12, frac34, iquest, 'Agrave', 'Aacute',
                      'Acirc', 'Atilde', 'Auml', 'Aring', 'AElig', 'Ccedil', 'Egrave', 'Eacute',
                      'Ecirc', 'Euml', 'Igrave', 'Iacute', 'Icirc', 'Iuml', 'ETH', 'Ntilde',
                      'Ograve', 'Oacute', 'Ocirc', 'Otilde', 'Ouml', times, 'Oslash', 'Ugrave',
                      'Uacute', 'Ucirc', 'Uuml', 'Yacute', 'THORN', szlig, agrave, aacute, acirc,
                      atilde, auml, aring, aelig, ccedil, egrave, eacute, ecirc, euml, igrave,
                      iacute, icirc, iuml, eth, ntilde, ograve, oacute, ocirc, otilde, ouml, divide,
                      oslash, ugrave, uacute, ucirc, uuml, yacute, thorn, yuml]).
html_entities_(0x152, ['OElig', oelig]).
html_entities_(0x160, ['Scaron', scaron]).
html_entities_(0x178, ['Yuml']).
html_entities_(0x192, [fnof]).
html_entities_(0x2C6, [circ]).
html_entities_(0x2DC, [tilde]).
html_entities_(0x391, ['Alpha', 'Beta', 'Gamma', 'Delta', 'Epsilon', 'Zeta', 'Eta', 'Theta', 'Iota',
                      'Kappa', 'Lambda', 'Mu', 'Nu', 'Xi', 'Omicron', 'Pi', 'Rho']).
html_entities_(0x3A3, ['Sigma', 'Tau', 'Upsilon', 'Phi', 'Chi', 'Psi', 'Omega']).
html_entities_(0x3B1, [alpha, beta, gamma, delta, epsilon, zeta, eta, theta, iota, kappa, lambda,
                      mu, nu, xi, omicron, pi, rho, sigmaf, sigma, tau, upsilon, phi, chi, psi,
                      omega]).
html_entities_(0x3D1, [thetasym, upsih]).
html_entities_(0x3D6, [piv]).
html_entities_(0x2002, [ensp, emsp]).
html_entities_(0x2009, [thinsp]).
html_entities_(0x200C, [zwnj, zwj, lrm, rlm]).
html_entities_(0x2013, [ndash, mdash]).
html_entities_(0x2018, [lsquo, rsquo, sbquo]).
html_entities_(0x201C, [ldquo, rdquo, bdquo]).
html_entities_(0x2020, [dagger, 'Dagger', bull]).
html_entities_(0x2026, [hellip]).
html_entities_(0x2030, [permil]).
html_entities_(0x2032, [prime, 'Prime']).
html_entities_(0x2039, [lsaquo, rsaquo]).
html_entities_(0x203E, [oline]).
html_entities_(0x2044, [frasl]).
html_entities_(0x20AC, [euro]).
html_entities_(0x2111, [image]).
html_entities_(0x2118, [weierp]).
html_entities_(0x211C, [real]).
html_entities_(0x2122, [trade]).
html_entities_(0x2135, [alefsym]).
html_entities_(0x2190, [larr, uarr, rarr, darr, harr]).
html_entities_(0x21B5, [crarr]).
html_entities_(0x21D0, [lArr, uArr, rArr, dArr, hArr]).
html_entities_(0x2200, [forall]).
html_entities_(0x2202, [part, exist]).
html_entities_(0x2205, [empty]).
html_entities_(0x2207, [nabla, isin, notin]).
html_entities_(0x220B, [ni]).
html_entities_(0x220F, [prod]).
html_entities_(0x2211, [sum, minus]).
html_entities_(0x2217, [lowast]).
html_entities_(0x221A, [radic]).
html_entities_(0x221D, [prop, infin]).
html_entities_(0x2220, [ang]).
html_entities_(0x2227, [and, or, cap, cup, int]).
html_entities_(0x2234, [there4]).
html_entities_(0x223C, [sim]).
html_entities_(0x2245, [cong]).
html_entities_(0x2248, [asymp]).
html_entities_(0x2260, [ne, equiv]).
html_entities_(0x2264, [le, ge]).
html_entities_(0x2282, [sub, sup, nsub]).
html_entities_(0x2286, [sube, supe]).
html_entities_(0x2295, [oplus]).
html_entities_(0x2297, [otimes]).
html_entities_(0x22A5, [perp]).
html_entities_(0x22C5, [sdot]).
html_entities_(0x2308, [lceil, rceil, lfloor, rfloor]).
html_entities_(0x2329, [lang, rang]).
html_entities_(0x25CA, [loz]).
html_entities_(0x2660, [spades]).
html_entities_(0x2663, [clubs]).
html_entities_(0x2665, [hearts, diams]).

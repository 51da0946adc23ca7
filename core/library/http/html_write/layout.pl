% Where newlines go.

% Opening and Closing are Before-After: the newlines around each tag, or none. Closing may also
% be - for none on either side, or empty for an element that has no closing tag.
layout_(Name, Opening, Closing) :-
    (   layout(Name, Opening0, Closing0)
    ->  true
    ;   kind_(Name, Kind)
    ->  kind_layout_(Kind, Opening0, Closing0)
    ;   Opening0 = none-none,
        Closing0 = (-)
    ),
    Opening = Opening0,
    Closing = Closing0.

is_void_(Name) :- layout_(Name, _, empty).

kind_layout_(section, 2-1, 1-2).
kind_layout_(block, 1-1, 1-1).
kind_layout_(heading, 2-0, 0-2).
kind_layout_(line, 1-0, 0-1).
kind_layout_(void(Opening), Opening, empty).
kind_layout_(own(Opening, Closing), Opening, Closing).

kind_(address, section).
kind_(area, void(1-0)).
kind_(base, void(1-1)).
kind_(blockquote, section).
kind_(body, block).
kind_(br, void(0-1)).
kind_(caption, block).
kind_(center, section).
kind_(col, void(0-0)).
kind_(dd, own(0-0, -)).
kind_(div, line).
kind_(dl, section).
kind_(dt, own(1-0, -)).
kind_(embed, void(1-1)).
kind_(form, section).
kind_(frameset, section).
kind_(h1, heading).
kind_(h2, heading).
kind_(h3, heading).
kind_(h4, heading).
kind_(head, block).
kind_(hr, void(1-1)).
kind_(html, block).
kind_(iframe, block).
kind_(img, void(0-0)).
kind_(input, void(1-0)).
kind_(li, line).
kind_(link, void(1-1)).
kind_(map, block).
kind_(meta, void(1-1)).
kind_(ol, section).
kind_(option, line).
kind_(p, own(2-1, -)).
kind_(param, void(1-0)).
kind_(pre, own(2-1, 0-2)).
kind_(script, block).
kind_(select, block).
kind_(source, void(1-0)).
kind_(style, block).
kind_(table, section).
kind_(td, own(0-0, 0-0)).
kind_(textarea, own(1-1, 0-1)).
kind_(title, line).
kind_(tr, line).
kind_(track, void(1-0)).
kind_(ul, block).
kind_(wbr, void(0-0)).

//! Where the parts of a term that was read lie in its text, as `subterm_positions` tells it.

use resolvent_grammar::{
    Clause, Node, NodeId, Notation, Span, SyntaxFlags, TokenKind, tokens_with,
};

use crate::subsystems::Machine;
use crate::term::{Atom, Cell};

/// The text of a clause, as far as positions need it. Spans are those of the whole text.
struct Layout<'t> {
    text: &'t str,
    /// The term of each node.
    terms: &'t [Cell],
    /// The spans of all tokens but the comments.
    tokens: Vec<Span>,
    /// The offset of each character of the clause.
    characters: Vec<usize>,
    /// How many characters come before the clause.
    base: usize,
}

/// The position of a subterm, and its span with any parentheses in it.
type Placed = (Cell, Span);

impl Layout<'_> {
    fn ends(&self, span: Span) -> [Cell; 2] {
        let count = |offset| self.base + self.characters.partition_point(|&at| at < offset);
        [span.start, span.end].map(|offset| Cell::count(count(offset)))
    }

    /// The span of a pair of parentheses right around `span`.
    fn parentheses(&self, span: Span) -> Option<Span> {
        let index = |offset| self.tokens.partition_point(|token| token.start < offset);
        let open = self.tokens.get(index(span.start).checked_sub(1)?)?;
        let close = self.tokens.get(index(span.end))?;
        (&self.text[open.range()] == "(" && &self.text[close.range()] == ")")
            .then(|| Span::new(open.start, close.end))
    }

    /// Wraps a position once for each pair of parentheses, other than one that opens at `own`.
    fn enclosed(&self, m: &mut Machine, mut placed: Placed, own: Option<usize>) -> Placed {
        while let Some(span) = self
            .parentheses(placed.1)
            .filter(|it| Some(it.start) != own)
        {
            let [from, to] = self.ends(span);
            placed = (
                m.term("parentheses_term_position", &[from, to, placed.0]),
                span,
            );
        }
        placed
    }

    /// The position term and span of a node. `known` has those of the nodes before it.
    fn place(&self, m: &mut Machine, clause: &Clause<'_>, id: NodeId, known: &[Placed]) -> Placed {
        let mut span = clause.node_span(id);
        let [from, to] = self.ends(span);
        let mut inner = |ids: &[NodeId], own| -> Vec<Placed> {
            let child = |id: &NodeId| self.enclosed(m, known[id.index()], own);
            ids.iter().map(child).collect()
        };
        let position = match clause.node(id) {
            Node::DoubleQuoted(_) | Node::BackQuoted(_) => m.term("string_position", &[from, to]),
            Node::List { items, tail } => {
                let (items, tail) = (inner(items, None), inner(tail.as_slice(), None));
                let items = m.heap.list(items.into_iter().map(|it| it.0));
                let tail = tail.first().map_or_else(|| m.atom("none"), |it| it.0);
                m.term("list_position", &[from, to, items, tail])
            }
            Node::Compound { arguments, .. }
                if let Some(notation) = clause.notation(id)
                    && notation != Notation::Access =>
            {
                let parts: Vec<Cell> = inner(arguments, None).into_iter().map(|it| it.0).collect();
                let [name_from, name_to] = self.ends(clause.name_span(id));
                let first = self.terms[arguments[0].index()];
                match notation {
                    Notation::Dict => {
                        let entries = m.heap.list(parts[1..].iter().copied());
                        m.term("dict_position", &[from, to, name_from, name_to, entries])
                    }
                    Notation::Entry => m.term(
                        "key_value_position",
                        &[from, to, name_from, name_to, first, parts[0], parts[1]],
                    ),
                    _ => {
                        let text = m
                            .heap
                            .compound(Atom::MINUS, &self.ends(clause.node_span(arguments[1])));
                        m.term(
                            "quasi_quotation_position",
                            &[from, to, first, parts[0], text],
                        )
                    }
                }
            }
            Node::Compound {
                name: "{}",
                arguments: arguments @ [_],
            } if self.text[span.range()].ends_with('}') => {
                let inside = inner(arguments, None)[0].0;
                m.term("brace_term_position", &[from, to, inside])
            }
            Node::Compound { arguments, .. } => {
                let name = clause.name_span(id);
                let arguments = inner(arguments, (name.start == span.start).then_some(name.end));
                for (_, part) in &arguments {
                    span = Span::new(span.start.min(part.start), span.end.max(part.end));
                }
                let ([from, to], [name_from, name_to]) = (self.ends(span), self.ends(name));
                let arguments = m.heap.list(arguments.into_iter().map(|it| it.0));
                m.term("term_position", &[from, to, name_from, name_to, arguments])
            }
            _ => m.heap.compound(Atom::MINUS, &[from, to]),
        };
        (position, span)
    }
}

impl Machine {
    /// The position term of a whole clause. `clause` was read from `text` with `flags`, and `base`
    /// characters came before it. `terms` has the term of each node.
    pub(crate) fn subterm_positions(
        &mut self,
        clause: &Clause<'_>,
        terms: &[Cell],
        text: &str,
        flags: SyntaxFlags,
        base: usize,
    ) -> Cell {
        let (start, own) = (clause.span().start, &text[clause.span().range()]);
        let tokens = tokens_with(own, flags).filter(|token| token.kind != TokenKind::Comment);
        let layout = Layout {
            text,
            terms,
            tokens: tokens
                .map(|token| Span::new(start + token.span.start, start + token.span.end))
                .collect(),
            characters: own.char_indices().map(|(at, _)| start + at).collect(),
            base,
        };
        let mut known = Vec::with_capacity(clause.nodes().len());
        for id in clause.nodes() {
            known.push(layout.place(self, clause, id, &known));
        }
        layout.enclosed(self, known[clause.root().index()], None).0
    }
}

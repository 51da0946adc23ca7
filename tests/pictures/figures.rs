//! `--format svg` and `--format tikz`. `tests/editors/viewer` renders and compiles them.

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::Event;

use super::{ask, example};
use crate::support::assert_contains;

#[derive(Default)]
struct Image {
    texts: Vec<String>,
    /// The left, top, right and bottom of each card.
    cards: Vec<[f64; 4]>,
}

#[track_caller]
fn image(command: &str, program: &str, query: &str, options: &[&str]) -> Image {
    let svg = ask(
        command,
        program,
        query,
        &[options, &["--format", "svg"]].concat(),
    )
    .stdout;
    let (mut reader, mut image) = (Reader::from_str(&svg), Image::default());
    loop {
        match reader.read_event().unwrap() {
            Event::Eof => return image,
            Event::Start(tag)
                if svg[..reader.buffer_position() as usize].ends_with("preserve\">") =>
            {
                reader.read_to_end(tag.name()).unwrap();
                let element = &svg[..reader.buffer_position() as usize - "</text>".len()];
                let text = element.rsplit('>').next().unwrap();
                image.texts.push(unescape(text).unwrap().into_owned());
            }
            Event::Empty(tag) if tag.try_get_attribute("rx").unwrap().is_some() => {
                let element = svg[..reader.buffer_position() as usize]
                    .rsplit('<')
                    .next()
                    .unwrap();
                let numbers: Vec<f64> = element.split('"').flat_map(str::parse).collect();
                let [x, y, width, height] = numbers[..4].try_into().unwrap();
                image.cards.push([x, y, x + width, y + height]);
            }
            _ => {}
        }
    }
}

#[test]
fn an_image_has_every_node_and_none_overlap() {
    let bits = "bits([]).\nbits([0|T]) :- bits(T).\nbits([1, long_element|T]) :- bits(T).";
    let (routes, game) = (example("routes.pl"), example("tic_tac_toe.pl"));
    for (program, query) in [
        (bits, "length(L, 7), bits(L), L = [1|_]"),
        (&routes, "route(crow_flies, Route, Km)"),
        (&game, "best_play(alphabeta, ending, Score, Moves, _)"),
    ] {
        let nodes = super::picture("trace", program, query, &[])["nodes"].clone();
        let cards = image("trace", program, query, &[]).cards;
        assert_eq!(cards.len(), super::items(&nodes).len(), "{query}");
        for (at, a) in cards.iter().enumerate() {
            let meets = |b: &[f64; 4]| a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];
            assert!(!cards[..at].iter().any(meets), "{query}");
        }
    }
    let deep = image("trace", "up(N) :- up(N).", "up(0)", &[]);
    assert_eq!(deep.cards.len(), 10_000);
}

#[test]
fn text_stays_text_in_an_image() {
    let program = r#"p('</text><script>&amp;]]>"')."#;
    let expected = r#"'</text><script>&amp;]]>"'"#;
    assert!(
        image("trace", program, "p(X)", &[])
            .texts
            .contains(&format!("X = {expected}"))
    );
    assert_contains(
        &image("explain", program, "p(X)", &[]).texts.concat(),
        expected,
    );
}

#[test]
fn text_stays_text_in_latex() {
    let program = r"p('\\input{x}%_#&$^~]--中').";
    let latex = ask("trace", program, "p(X),\ntrue", &["--format", "tikz"]).stdout;
    assert!(latex.starts_with("% ?- p(X), true\n"), "{latex}");
    assert_contains(
        &latex,
        r"'\textbackslash{}\textbackslash{}input\{x\}\%\_\#\&\$\textasciicircum{}\textasciitilde{}]-{}-\Glyph{中}{4E2D}{T1}'",
    );
}

#[test]
fn a_tree_is_written_in_brackets_with_its_captions_between() {
    let latex = ask(
        "trace",
        "p(1).\np(2).",
        "p(X), X > 1",
        &["--format", "tikz"],
    )
    .stdout;
    let tree = &latex[latex.find("\n[").unwrap()..latex.find(r"\end{forest}").unwrap()];
    let brackets: String = tree.chars().filter(|it| "[]".contains(*it)).collect();
    assert_eq!(brackets, "[[[]][[[[]]]]]");
}

#[test]
fn a_tree_that_latex_cannot_hold_says_what_it_leaves_out() {
    let latex = ask("trace", "up(N) :- up(N).", "up(0)", &["--format", "tikz"]).stdout;
    assert_contains(&latex, "+9,950 nodes");
    assert_contains(
        &latex.replace(r"}\\{", ""),
        "This shows 50 of the 10,000 nodes",
    );
}

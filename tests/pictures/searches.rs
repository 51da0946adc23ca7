//! Search graphs and game trees.

use serde_json::{Value, json};

use super::{ask, example, items, picture};
use crate::support::assert_contains;

const ROADS: &str = "
:- use_module(library(search)).
road(s, a, 1). road(s, b, 4). road(a, s, 1). road(a, b, 1). road(b, t, 2).
next(From, To) :- road(From, To, _).
guess(s, 3). guess(a, 3). guess(b, 1). guess(t, 0).
portray(t) :- write('T\\n!').
portray(b) :- throw(oops).
up(N, M) :- M is N + 1.
";

const GAME: &str = "
:- use_module(library(game)).
move(Children, Name, Child) :- nth1(Name, Children, Child).
value(Leaf, Leaf) :- number(Leaf).
guess(_, 0).
";

fn steps(graph: &Value) -> Vec<String> {
    let step = |step: &Value| {
        let state = &graph["nodes"][step["node"].as_u64().unwrap() as usize]["state"];
        format!(
            "{} {}",
            step["action"].as_str().unwrap(),
            state.as_str().unwrap()
        )
    };
    items(&graph["steps"]).iter().map(step).collect()
}

#[test]
fn a_star_shows_its_figures_and_its_frontier() {
    let query = "astar(road, guess, s, ==(t), Path, Cost)";
    ask("trace", ROADS, query, &[]).is(
        0,
        "\
1. expand s  g=0 h=3 f=3
├ a  g=1 h=3 f=4
├ b  g=4 h=1 f=5
└ frontier: a 4 | b 5
2. expand a  g=1 h=3 f=4
├ s  g=2  (known, dropped)
├ b  g=2 h=1 f=3  (cheaper than before)
└ frontier: b 3
3. expand b  g=2 h=1 f=3
├ t  g=4 h=0 f=4
└ frontier: t 4
4. ✓ goal t  g=4 h=0 f=4
└ path of cost 4: s → a → b → t
astar found a path of 3 moves and cost 4: 3 expanded, 5 generated
",
    );
    let graph = picture("trace", ROADS, query, &[]);
    assert_eq!(
        graph["paths"],
        json!([{"nodes": [0, 1, 2, 3], "cost": 4, "step": 3}])
    );
    assert_eq!(graph["edges"][1], json!({"from": 0, "to": 2, "cost": 4}));
    let pictures: Vec<_> = items(&graph["nodes"])
        .iter()
        .map(|node| node["picture"].as_str())
        .collect();
    assert_eq!(pictures, [None, None, None, Some("T\n!")]);
    assert_contains(
        &ask("trace", ROADS, query, &["--format", "dot"]).stdout,
        r#"n3 [label="T\l!\lg=4 h=0 f=4\l#4\l""#,
    );
}

#[test]
fn every_search_is_drawn_with_the_path_and_counts_that_it_gives() {
    let searches = [
        "dfs(next",
        "bfs(next",
        "iddfs(next",
        "dijkstra(road",
        "astar(road, guess",
        "greedy(road, guess",
        "idastar(road, guess",
    ];
    for search in searches {
        let cost = if search.contains("road") { "_," } else { "" };
        let query = format!("{search}, s, ==(t), Path, {cost} [expanded(E), generated(G)])");
        let graph = picture("trace", ROADS, &query, &[]);
        let state = |node: &Value| {
            graph["nodes"][node.as_u64().unwrap() as usize]["state"]
                .as_str()
                .unwrap()
        };
        let path: Vec<_> = items(&graph["paths"][0]["nodes"])
            .iter()
            .map(state)
            .collect();
        let expansions = steps(&graph)
            .iter()
            .filter(|step| step.starts_with("expand"))
            .count();
        let successors: usize = items(&graph["steps"])
            .iter()
            .map(|step| items(&step["successors"]).len())
            .sum();
        assert_eq!(
            graph["answers"][0]["bindings"],
            json!({"Path": format!("[{}]", path.join(",")), "E": expansions.to_string(), "G": successors.to_string()}),
            "{search}"
        );
        assert_eq!(
            graph["counts"],
            json!({"expanded": expansions, "generated": successors, "states": 4})
        );
        assert_eq!(steps(&graph).last().unwrap(), "goal t");
    }
}

#[test]
fn an_iterative_search_shows_its_rounds() {
    let graph = picture("trace", ROADS, "iddfs(next, s, ==(b), _)", &[]);
    assert_eq!(steps(&graph), ["bound s", "expand s", "bound a", "goal b"]);
    let bounds: Vec<_> = items(&graph["steps"])
        .iter()
        .map(|step| &step["bound"])
        .collect();
    assert_eq!(bounds, [0, 1, 1, 1]);
}

#[test]
fn a_search_that_outgrows_the_picture_still_gives_its_result() {
    let graph = picture("trace", ROADS, "bfs(up, 0, ==(500), _)", &["--nodes", "10"]);
    assert_eq!(
        (items(&graph["nodes"]).len(), &graph["counts"]["expanded"]),
        (10, &json!(500))
    );
    assert_contains(graph["summary"].as_str().unwrap(), "a path of 500 moves");
    assert_contains(
        graph["partial"].as_str().unwrap(),
        "The node limit (10) cut the graph off",
    );

    let endless = picture(
        "trace",
        ROADS,
        "dfs(up, 0, ==(-1), _)",
        &["--nodes", "10", "--memory", "20M"],
    );
    assert_contains(endless["partial"].as_str().unwrap(), "memory limit");
}

#[test]
fn only_the_first_outermost_search_is_drawn_unless_the_sld_tree_is_asked_for() {
    let program =
        format!("{ROADS} far(State, Cost) :- once(dijkstra(road, State, ==(t), _, Cost)).");
    let query = "once(astar(road, far, s, ==(t), _, Cost)), once(bfs(next, s, ==(t), _))";
    let graph = picture("trace", &program, query, &[]);
    assert_eq!(
        steps(&graph),
        ["expand s", "expand a", "expand b", "goal t"]
    );
    assert_eq!(graph["partial"], "This is the first of 2 searches.");
    let tree = picture("trace", &program, query, &["--sld"]);
    assert_eq!(tree["kind"], "sld");
    assert!(items(&tree["clauses"]).is_empty());
}

#[test]
fn alpha_beta_shows_windows_bounds_and_pruned_moves() {
    ask(
        "trace",
        GAME,
        "alphabeta(move, value, [[3,5],[2,9]], Score, Line)",
        &[],
    )
    .is(
        0,
        "\
★ start: max = 3   [[3,5],[2,9]]
├ ★ 1: min = 3   [3,5]
│ ├ ★ 1: final = 3   3
│ └ 2: final = 5   α=−∞ β=3   5
└ 2: min ≤ 2   α=3 β=∞   [2,9]
  ├ 1: final = 2   α=3 β=∞   2
  └ 2: ✂ pruned   9
alphabeta found the score 3 by [1,1]: 6 positions visited, 1 move pruned
",
    );
    let tree = picture(
        "trace",
        GAME,
        "minimax(move, value, [[3,5],[2,9]], _, _)",
        &[],
    );
    assert_eq!(tree["counts"], json!({"visited": 7, "pruned": 0}));
    assert!(
        items(&tree["nodes"])
            .iter()
            .all(|node| node.get("alpha").or(node.get("parent_alpha")).is_none())
    );
}

#[test]
fn tables_estimates_and_rounds_are_told_apart() {
    let outcomes = |options: &str| {
        let query = format!("minimax(move, value, [[[1]],[[1]],7], _, _, [{options}])");
        let tree = picture("trace", GAME, &query, &[]);
        items(&tree["nodes"])
            .iter()
            .map(|node| node["outcome"].as_str().unwrap_or("inner"))
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(
        outcomes("table(true)"),
        "inner inner inner final table final"
    );
    assert_eq!(
        outcomes("depth(1), estimate(guess)"),
        "inner estimate estimate final"
    );
    assert_eq!(
        outcomes("time_limit(1000), depth(2), estimate(guess)"),
        "inner final inner estimate inner estimate"
    );
}

#[test]
fn a_large_game_tree_keeps_its_first_levels_whole() {
    let query = "best_play(alphabeta, corner, Score, Moves, Visited)";
    let tree = picture(
        "trace",
        &example("tic_tac_toe.pl"),
        query,
        &["--nodes", "100"],
    );
    assert_eq!(
        tree["partial"],
        "The node limit (100) cut the tree off 2 moves deep."
    );
    assert_eq!(
        (items(&tree["nodes"]).len(), &tree["counts"]["visited"]),
        (1 + 8 + 8 * 7, &json!(2338))
    );
    assert_eq!(tree["nodes"][0]["picture"], "x . .\n. . .\n. . .");
    let best = items(&tree["nodes"])
        .iter()
        .filter(|node| node["best"] == true);
    assert_eq!(
        best.map(|node| node["move"].as_str()).collect::<Vec<_>>(),
        [None, Some("5"), Some("2")]
    );
}

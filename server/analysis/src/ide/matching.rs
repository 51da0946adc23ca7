//! How well a few typed letters fit a name.

/// How well the typed letters fit the name, or `None` if they do not. A smaller rank is a better fit.
///
/// | Rank | The letters are |
/// |---|---|
/// | 0 | the start of the name |
/// | 1 | the start of the name in another case |
/// | 2 | the start of a later word of the name |
/// | 3 | in order in the name, from the start of one of its words |
pub fn match_rank(typed: &str, name: &str) -> Option<u8> {
    let same = |a: char, b: char| a == b || a.to_lowercase().eq(b.to_lowercase());
    let starts = |name: &str| {
        let mut letters = name.chars();
        typed
            .chars()
            .all(|it| letters.next().is_some_and(|letter| same(it, letter)))
    };
    let has_in_order = |name: &str| {
        let (mut wanted, mut letters) = (typed.chars(), name.chars());
        wanted
            .next()
            .zip(letters.next())
            .is_some_and(|(a, b)| same(a, b))
            && wanted.all(|it| letters.any(|letter| same(it, letter)))
    };
    let later_words = || {
        name.match_indices(['_', '/', '\''])
            .map(|(at, _)| &name[at + 1..])
    };
    if name.starts_with(typed) {
        Some(0)
    } else if starts(name) {
        Some(1)
    } else if later_words().any(starts) {
        Some(2)
    } else {
        (has_in_order(name) || later_words().any(has_in_order)).then_some(3)
    }
}

//! Short texts for the costs and scores of one picture.

use resolvent_grammar::Sort;

const FEWEST_DIGITS: usize = 5;
/// This many significant digits tell any two floats apart.
const MOST_DIGITS: usize = 17;

/// Rounds each of a picture's numbers to five significant digits, or to as many more as keep it
/// apart from the others and from every integer.
pub struct Rounding {
    ascending: Vec<f64>,
}

impl Rounding {
    /// The rounding for a picture that shows these numbers.
    pub fn new(mut numbers: Vec<f64>) -> Self {
        numbers.retain(|number| number.is_finite());
        numbers.order_by(f64::total_cmp);
        numbers.dedup();
        Rounding { ascending: numbers }
    }

    /// The text of one of the numbers.
    pub fn text(&self, number: f64) -> String {
        if !number.is_finite() || number.fract() == 0.0 {
            // Adding zero turns a negated zero into zero.
            return (number + 0.0).to_string();
        }
        let below = self.ascending.partition_point(|&other| other < number);
        let above = self.ascending.partition_point(|&other| other <= number);
        let neighbours = [self.ascending[..below].last(), self.ascending.get(above)];
        for digits in FEWEST_DIGITS..MOST_DIGITS {
            let short = rounded(number, digits);
            let is_alike =
                |other: &Option<&f64>| other.is_some_and(|&it| rounded(it, digits) == short);
            if short.fract() != 0.0 && !neighbours.iter().any(is_alike) {
                return short.to_string();
            }
        }
        number.to_string()
    }

    /// The cost that took a sum from `before` to `after`, without the digits that subtracting adds.
    pub(crate) fn addend(before: f64, after: f64) -> f64 {
        let difference = after - before;
        let mut candidates = (1..MOST_DIGITS).map(|digits| rounded(difference, digits));
        let exact = candidates.find(|cost| before + cost == after);
        exact.unwrap_or(difference)
    }
}

fn rounded(number: f64, digits: usize) -> f64 {
    let text = format!("{number:.*e}", digits - 1);
    text.parse().unwrap_or(number)
}

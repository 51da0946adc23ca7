//! An outline with guide lines.

use resolvent_core::Row;

/// Past so many levels the indentation starts again, behind the number of those left out.
const LEVELS: usize = 24;

pub fn text(rows: &[Row]) -> String {
    // From the bottom up it is known, for each level, whether a row of it is still to come.
    let mut goes_on: Vec<bool> = Vec::new();
    let mut lines = Vec::with_capacity(rows.len());
    for row in rows.iter().rev() {
        goes_on.resize(row.depth + 1, false);
        let hidden = row.depth.saturating_sub(1) / LEVELS * LEVELS;
        let mut line = if hidden > 0 {
            format!("+{hidden} ")
        } else {
            String::new()
        };
        for (level, &has_more) in goes_on.iter().enumerate().skip(hidden + 1) {
            line += match (level == row.depth, has_more) {
                (true, true) => "├ ",
                (true, false) => "└ ",
                (false, true) => "│ ",
                (false, false) => "  ",
            };
        }
        goes_on[row.depth] = true;
        lines.push(line + &row.text + "\n");
    }
    lines.into_iter().rev().collect()
}

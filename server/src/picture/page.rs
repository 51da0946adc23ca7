//! A picture and its viewer in one HTML file that needs no network.

use quick_xml::escape::escape;
use resolvent_core::words::{abridge, one_line};

const STYLE: &str = include_str!("../../../editors/viewer/dist/viewer.css");
const SCRIPT: &str = include_str!("../../../editors/viewer/dist/viewer.js");
const POLICY: &str =
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:";
const TITLE_CHARS: usize = 80;

/// The page for a picture of `query`, which is given as JSON.
pub fn page(query: &str, json: &str) -> String {
    let title = abridge(&one_line(query), TITLE_CHARS);
    let title = escape(&title);
    // JSON has `<` only inside strings, where an escape keeps it from ending the script.
    let json = json.replace('<', "\\u003c");
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<title>?- {title}</title>
<style>{STYLE}</style>
</head>
<body>
<div id="viewer"></div>
<script type="application/json" id="picture">{json}</script>
<script>{SCRIPT}</script>
</body>
</html>
"#
    )
}

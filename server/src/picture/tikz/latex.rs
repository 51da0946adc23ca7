//! Any text as LaTeX that prints it, in the typewriter font.

use std::fmt::Write;

/// Definitions that [`escaped`] relies on. They take ASCII from the font itself, whose other
/// encodings would fake it, and keep all spaces equal.
pub const ASCII: &str = r"\chardef\_=95 \chardef\{=123 \chardef\}=125 \chardef\textbackslash=92
\chardef\textasciicircum=94 \chardef\textasciitilde=126 \chardef\textquotedbl=34 \frenchspacing
";

/// pdfLaTeX stops at a character that it does not know, so `\Glyph` prints Prolog's escape for it.
pub const GLYPH: &str = r"\protected\def\Glyph#1#2#3{\ifdefined\Umathcode#1\else
  \ifcsname u8:\detokenize{#1}\endcsname{\fontencoding{#3}\selectfont#1}\else
  \textbackslash x#2\textbackslash\fi\fi}%
";

pub fn escaped(text: &str) -> String {
    let (mut out, mut previous) = (String::new(), ' ');
    for character in text.chars() {
        match character {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => out.extend(['\\', character]),
            '\\' => out += r"\textbackslash{}",
            '^' => out += r"\textasciicircum{}",
            '~' => out += r"\textasciitilde{}",
            '"' => out += r"\textquotedbl{}",
            ' ' if previous == ' ' => out.push('~'),
            // These pairs would be set as one sign.
            '-' | '<' | '>' | ',' | '\'' if previous == character => {
                out.extend(['{', '}', character])
            }
            '`' => out += "{}`",
            _ if character.is_ascii() => out.push(character),
            _ => push_other(&mut out, character),
        }
        previous = character;
    }
    out
}

fn push_other(out: &mut String, character: char) {
    let formula = match character {
        '…' => return out.push_str("..."),
        '−' => return out.push('-'),
        'À'..='ÿ' if !"Ð×Þð÷þ".contains(character) => return out.push(character),
        '₀'..='₉' => &format!("_{}", character as u32 - '₀' as u32),
        '↦' => r"\mapsto",
        '→' => r"\rightarrow",
        '←' => r"\leftarrow",
        '↩' => r"\hookleftarrow",
        'α' => r"\alpha",
        'β' => r"\beta",
        '∞' => r"\infty",
        '≤' => r"\le",
        '≥' => r"\ge",
        '≠' => r"\ne",
        '‹' => r"\langle",
        '›' => r"\rangle",
        '✓' => r"\surd",
        '✗' => r"\times",
        '✂' => r"\oslash",
        _ => {
            // Only the encoding T1 has all the Latin letters and quotation marks.
            let is_latin = !('\u{300}'..'\u{2000}').contains(&character);
            let encoding = if is_latin { "T1" } else { r"\encodingdefault" };
            let _ = write!(
                out,
                r"\Glyph{{{character}}}{{{:X}}}{{{encoding}}}",
                character as u32
            );
            return;
        }
    };
    let _ = write!(out, "${formula}$");
}

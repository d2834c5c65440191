//! Turns what a program printed into what a person sees: `\x1b[1mO&#39;Neil` is `O'Neil`.

use std::borrow::Cow;

use crate::spec::grades::model::Student;

/// The report without terminal codes, and with its escapes undone.
///
/// A name such as `R&amp;D` may be printed just as it is. In a class that has one, escapes are left alone.
pub fn as_seen<'a>(printed: &'a str, class: &[Student]) -> Cow<'a, str> {
    let mut seen = Cow::from(printed);
    if seen.contains('\x1b') {
        seen = anstream::adapter::strip_str(&seen).collect();
    }
    if may_have_escapes(&seen) && !class.iter().any(has_escapes_in_a_name) {
        seen = unescaped(&seen).into();
    }
    seen
}

fn may_have_escapes(text: &str) -> bool {
    ["&", "\\", "''", "\"\""].iter().any(|start| text.contains(start))
}

fn has_escapes_in_a_name(student: &Student) -> bool {
    // The two names may touch each other.
    let names = [student.first(), student.last()].concat();
    may_have_escapes(&names) && unescaped(&names) != names
}

/// Undoes the escapes of HTML, the doubled quotes of CSV and YAML, and the backslashes of JSON.
fn unescaped(text: &str) -> String {
    let text = html_escape::decode_html_entities(text);
    let text = without_backslashes(&text);
    text.replace("''", "'").replace("\"\"", "\"")
}

fn without_backslashes(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    let mut rest = text;
    while let Some((before, after)) = rest.split_once('\\') {
        plain += before;
        rest = after;
        if let Some(after) = rest.strip_prefix('\\') {
            plain.push('\\');
            rest = after;
        } else if rest.starts_with('u') {
            rest = push_code_units(&mut plain, rest);
        } else if !rest.starts_with(['"', '\'', '/']) {
            plain.push('\\');
        }
    }
    plain + rest
}

/// Appends the characters for the `u00e9` or `ud83d\ude00` that the text starts with, and returns the rest.
fn push_code_units<'a>(plain: &mut String, text: &'a str) -> &'a str {
    const LENGTH: usize = "u00e9".len();

    let Some(first) = code_unit(text) else {
        plain.push('\\');
        return text;
    };
    let mut units = vec![first];
    let mut rest = &text[LENGTH..];
    while let Some(unit) = rest.strip_prefix('\\').and_then(code_unit) {
        units.push(unit);
        rest = &rest[1 + LENGTH..];
    }
    *plain += &String::from_utf16_lossy(&units);
    rest
}

fn code_unit(text: &str) -> Option<u16> {
    let digits = text.strip_prefix('u')?.get(..4)?;
    // Parsing alone would also take a plus sign.
    if !digits.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        return None;
    }
    u16::from_str_radix(digits, 16).ok()
}

//! `grades.score`: what the text of one cell says as a number.
//!
//! `90%` is a [`score`]. `73,5` is no score, but it is a [`number`]. `9O` is neither, but it
//! [`looks_like_a_mark`]: somebody may have meant it for a score, so its line must not be passed over.

use crate::base::Invalid;
use crate::base::RuleId::GradesInput;
use crate::base::text::{is_blank, is_dash, is_number, quoted, starts_like_number, unsigned};
use crate::spec::grades::model::out_of_range;

/// How many scores a student has.
pub const SCORES: usize = 5;
/// What every score is out of.
pub const FULL: f64 = 100.0;

/// Reads `90`, and a spreadsheet's `90.0`, `90,00`, `9.0E+01` or `90 %`.
pub fn score(text: &str) -> Result<u8, Invalid> {
    if let Ok(score @ 0..=100) = text.parse() {
        return Ok(score);
    }
    if text.contains("E+")
        && let Ok(value) = text.parse::<f64>()
    {
        return score(&value.to_string());
    }

    let number = text.strip_suffix('%').unwrap_or(text).trim_end_matches(is_blank);
    let Some(digits) = whole_part(unsigned(number)) else {
        return Err(not_a_score(text));
    };
    match digits.parse() {
        Ok(score @ 0..=100) if !text.starts_with(is_dash) => Ok(score),
        _ => Err(out_of_range(text)),
    }
}

/// The `90` of `90`, `90.0` or `90,00`. `None` if the text is no whole number.
fn whole_part(number: &str) -> Option<&str> {
    let (whole, fraction) = number.split_once(['.', ',']).unwrap_or((number, "0"));
    let is_digits = is_number(number) && whole.starts_with(|c: char| c.is_ascii_digit());
    let is_whole = !fraction.is_empty() && fraction.bytes().all(|digit| digit == b'0');
    // `1,000` may as well be a thousand.
    let may_be_thousands = whole.len() == 1 && fraction.len() == 3;
    if !is_digits || !is_whole || may_be_thousands {
        return None;
    }
    Some(whole)
}

pub fn not_a_score(text: &str) -> Invalid {
    let found = format!("{} is not a score", quoted(text));
    Invalid::new(GradesInput, found, "a whole number from 0 to 100")
}

/// The value of `90`, `73.5`, `73,5` or `90 %`.
pub fn number(text: &str) -> Option<f64> {
    if !starts_like_number(text) {
        return None;
    }
    let digits = text.trim_end_matches(|c| c == '%' || is_blank(c));
    digits.replace(',', ".").parse().ok()
}

/// Whether the text could be a score that is mistyped or not, as `90`, `9O` and `350` could.
/// `2026`, `5/1/26`, `10:30` and `1st draft` could not.
pub fn looks_like_a_mark(text: &str) -> bool {
    if !starts_like_number(text) {
        return false;
    }
    let is_a_year_or_an_id = text.bytes().take_while(u8::is_ascii_digit).count() >= "2026".len();
    let is_a_time_or_words = text.trim_end_matches([' ', '%']).contains([':', ' ']);
    !is_a_year_or_an_id && !is_a_time_or_words && !is_a_date(text)
}

/// `5/1/26` and `12/15` are dates, and `90/100` is not.
fn is_a_date(text: &str) -> bool {
    let has_three_parts = text.matches(['/', '-', '.']).count() == 2;
    let has_a_day = text.split_once('/').is_some_and(|(_, day)| day.len() <= "15".len());
    has_three_parts || (has_a_day && text.len() <= "12/15".len())
}

/// Whether a test could be out of this number. Such numbers are multiples of five.
pub fn is_round(number: f64) -> bool {
    number % 5.0 == 0.0 && number <= FULL
}

/// Whether this number is 100.
pub fn is_full(number: f64) -> bool {
    number == FULL
}

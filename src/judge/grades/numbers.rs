//! Finds the numbers of a report. `Test 2: 91,0/100` has two, which are 2 and 91.

use super::span::Span;
use crate::base::text::is_dash;

/// The ways to say that a number is out of 100. They count as a part of it.
const OUT_OF_100: [&str; 3] = ["/100", " / 100", " out of 100"];

#[derive(Clone, Copy)]
pub struct Number {
    /// It starts at the first digit, so it has no sign.
    pub span: Span,
    pub value: f64,
}

impl Number {
    /// The value, if it is a whole number from 0 to 100.
    #[expect(
        clippy::cast_possible_truncation,
        clippy::cast_sign_loss,
        clippy::float_cmp,
        reason = "casting back shows whether anything was lost"
    )]
    pub fn score(self) -> Option<u8> {
        let whole = self.value as u8;
        (whole <= 100 && f64::from(whole) == self.value).then_some(whole)
    }

    pub fn is_whole(self) -> bool {
        self.value.fract() == 0.0
    }

    /// Whether it has this value, as far as one decimal place shows.
    pub fn is_about(self, value: f64) -> bool {
        (self.value - value).abs() < 0.05
    }
}

/// All the numbers of a text, in order.
pub fn numbers(text: &str) -> Vec<Number> {
    let mut numbers = Vec::new();
    let mut position = 0;
    while let Some(distance) = text[position..].bytes().position(|byte| byte.is_ascii_digit()) {
        let start = position + distance;
        let (before, rest) = text.split_at(start);
        let (digits, after) = rest.split_at(length_with_fraction(before, rest));

        position = start + digits.len() + length_of_maximum(before, after);
        numbers.push(Number { span: Span::new(start, position), value: value(before, digits) });
    }
    numbers
}

/// The length of the `91`, `91.0` or `91,0` that `rest` starts with.
fn length_with_fraction(before: &str, rest: &str) -> usize {
    let whole = leading_digits(rest);
    let fraction = rest[whole..].strip_prefix(['.', ',']).map_or(0, leading_digits);
    if fraction == 0 {
        return whole;
    }

    let length = whole + 1 + fraction;
    if rest[whole..].starts_with(',') && is_in_a_list(before, &rest[length..]) {
        return whole;
    }
    length
}

fn leading_digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

/// Whether the text on both sides of `90,91` shows that its comma only separates, as in `[88,90,91]`.
fn is_in_a_list(before: &str, after: &str) -> bool {
    let goes_on = after.starts_with(',') && !after.starts_with(", ");
    goes_on || before.ends_with(',') || before.ends_with(char::is_alphabetic)
}

/// The length of the `/100` after a number, or 0. In `88/90/100` and `88 / 90 / 100`, the 100 is a score.
fn length_of_maximum(before: &str, after: &str) -> usize {
    for maximum in OUT_OF_100 {
        let Some(rest) = after.strip_prefix(maximum) else { continue };
        let separator = maximum.trim_end_matches("100");
        let is_in_a_list = before.ends_with(separator) || rest.starts_with(separator);
        if !is_in_a_list && !rest.starts_with(char::is_alphanumeric) {
            return maximum.len();
        }
    }
    0
}

/// The value of these digits, with any point or minus before them, as in `.91` and `-91`.
fn value(before: &str, digits: &str) -> f64 {
    let has_point_before = before.strip_suffix('.').is_some_and(may_start_a_value);
    let parsed = match digits.parse::<u32>() {
        Ok(_) if has_point_before => format!(".{digits}").parse(),
        Ok(whole) => Ok(f64::from(whole)),
        Err(_) => digits.replace(',', ".").parse(),
    };
    let value = parsed.expect("these are digits with at most one point");
    if sign_before(before).is_some_and(is_dash) { -value } else { value }
}

/// The sign that this text ends with, if it belongs to the value that follows. The dashes of `70-80-90`,
/// `----90` and `Average:-90` only separate.
pub fn sign_before(before: &str) -> Option<char> {
    let sign = before.chars().next_back()?;
    let earlier = &before[..before.len() - sign.len_utf8()];
    (is_sign(sign) && may_start_a_value(earlier) && !earlier.ends_with(':')).then_some(sign)
}

pub fn is_sign(c: char) -> bool {
    c == '+' || is_dash(c)
}

/// False if this text ends with a value or a ruler, so that what touches it starts nothing new.
fn may_start_a_value(before: &str) -> bool {
    !before.ends_with(|c: char| c.is_alphanumeric() || is_sign(c) || ".%)]}".contains(c))
}

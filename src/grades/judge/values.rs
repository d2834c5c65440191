//! Reads the percentage, the letter and the scores from a report's row, whatever its layout.

use smallvec::SmallVec;
use smol_str::SmolStr;

use crate::base::text::is_dash;
use crate::grades::policy::Scale;

/// The longest names fit, and a line of many megabytes costs no more memory than this does.
const LONGEST_ROW: usize = 131_072;

#[derive(Clone, Copy)]
struct Number {
    value: f64,
    has_percent_sign: bool,
    /// How many words stand before it.
    words_before: usize,
}

/// The numbers and words of a row. Brackets, bars and other punctuation are dropped.
#[derive(Default)]
pub(super) struct Tokens<'a> {
    numbers: SmallVec<[Number; 8]>,
    /// Each word with its signs, and whether a colon makes it a label.
    words: SmallVec<[(&'a str, bool); 4]>,
    /// How many of the numbers stand before the name.
    before_name: usize,
}

/// One way to read a row's numbers.
pub(super) struct Numbers {
    pub percent: f64,
    pub scores: [f64; 5],
}

impl<'a> Tokens<'a> {
    /// The tokens on both sides of a name.
    pub fn around(before: &'a str, after: &'a str) -> Self {
        let mut tokens = Tokens::default();
        tokens.scan(before);
        tokens.before_name = tokens.numbers.len();
        tokens.scan(after);
        tokens
    }

    fn scan(&mut self, text: &'a str) {
        let mut rest = &text[..text.floor_char_boundary(LONGEST_ROW)];
        while let Some(start) = rest.find(|c: char| c.is_alphabetic() || c.is_ascii_digit()) {
            let (gap, token) = rest.split_at(start);
            if token.starts_with(char::is_alphabetic) {
                rest = token.trim_start_matches(char::is_alphabetic);
                rest = rest.trim_start_matches(|c| matches!(c, '+' | '*') || is_dash(c));
                self.words.push((&token[..token.len() - rest.len()], rest.starts_with([':', '='])));
            } else {
                // A minus sign follows a space or a bracket; the dashes in `70-80-90` only separate.
                let negative = gap.ends_with(" -") || gap.ends_with("(-");
                let digits = number_length(token, gap.ends_with(','));
                let value = token[..digits].replace(',', ".").parse().unwrap_or(f64::NAN);
                rest = &token[digits..];
                self.numbers.push(Number {
                    value: if negative { -value } else { value },
                    has_percent_sign: rest.trim_start().starts_with('%'),
                    words_before: self.words.len(),
                });
            }
        }
    }

    /// Whether there are scores here, as opposed to a title, a rule or column names.
    pub fn look_like_a_row(&self) -> bool {
        let runs = self.numbers.chunk_by(|left, right| left.words_before == right.words_before);
        let values = || self.numbers.iter().map(|number| number.value);
        let graded = self.numbers.iter().any(|number| number.has_percent_sign)
            || self.words.iter().any(|(word, _)| is_single_letter(word))
            || values().all(|value| value <= 100.0);
        graded
            && runs.map(<[_]>::len).any(|run| run >= 5)
            && !values().eq([1.0, 2.0, 3.0, 4.0, 5.0])
    }

    pub fn number_count(&self) -> usize {
        self.numbers.len()
    }

    /// The ways to take a percentage and five scores from the numbers, the likeliest first.
    pub fn readings(&self) -> SmallVec<[Numbers; 2]> {
        // A seventh number in front of the name is the row's rank.
        let rank = usize::from(self.numbers.len() == 7 && self.before_name > 0);
        let Ok(six) = <[Number; 6]>::try_from(&self.numbers[rank..]) else {
            return SmallVec::new();
        };
        let signs: SmallVec<[usize; 6]> = (0..6).filter(|&at| six[at].has_percent_sign).collect();
        let places = match signs[..] {
            [_] => &signs[..],
            // Without one percent sign, the percentage is at the letter's end of the row.
            _ if self.words.len() > six[4].words_before => &[5, 0],
            _ => &[0, 5],
        };
        let reading = |&at: &usize| Numbers {
            percent: six[at].value,
            scores: std::array::from_fn(|index| six[index + usize::from(index >= at)].value),
        };
        // The less likely end is tried only if it holds a percentage beside five unbroken scores.
        let is_plausible = |at: &&usize| {
            let scores = if **at == 0 { &six[1..] } else { &six[..5] };
            six[**at].value <= 100.0 && scores[0].words_before == scores[4].words_before
        };
        places[..1].iter().chain(places[1..].iter().filter(is_plausible)).map(reading).collect()
    }

    /// Every word that may be the row's letter. A sound row has exactly one.
    pub fn letters(&self, scale: &Scale) -> SmallVec<[SmolStr; 2]> {
        let words = self.words.iter().map(|&(word, is_label)| match word.is_ascii() {
            true => (SmolStr::new(word), is_label),
            false => (word.replace(is_dash, "-").into(), is_label),
        });
        let in_scale = |word: &str| scale.bands().any(|(letter, _)| letter.as_str() == word);
        let likely: SmallVec<[SmolStr; 2]> = words
            .clone()
            .map(|(word, _)| word)
            .filter(|word| is_single_letter(word) || in_scale(word))
            .collect();
        if likely.is_empty() {
            words.filter(|(_, is_label)| !is_label).map(|(word, _)| word).collect()
        } else {
            likely
        }
    }
}

/// The length of the number that the text starts with: `91`, `91.0`, or `91,0` before a `%`.
fn number_length(text: &str, in_comma_list: bool) -> usize {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let whole = digits(text);
    let fraction = text[whole..].strip_prefix(['.', ',']).map_or(0, digits);
    let end = whole + 1 + fraction;
    let is_decimal = fraction > 0
        && (text[whole..].starts_with('.') || (!in_comma_list && text[end..].starts_with('%')));
    if is_decimal { end } else { whole }
}

fn is_single_letter(word: &str) -> bool {
    let mut letters = word.chars().filter(|c| c.is_alphabetic());
    letters.next().is_some_and(char::is_uppercase) && letters.next().is_none()
}

//! Finds the words that could be a row's letter, each with its signs. In `| 88% | **B+** |` that is `B+`.

use smol_str::SmolStr;

use super::numbers::{is_sign, sign_before};
use super::span::Span;
use super::text::Text;
use crate::base::text::is_dash;
use crate::spec::grades::policy::Scale;

/// What programs print for a value that was never set.
const UNSET: [&str; 7] = ["null", "NULL", "nil", "None", "undefined", "NaN", "nan"];

/// How much a word looks like a letter grade, from least to most. Signs do not count.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    /// `Merit` or `b`, where the scale has neither.
    AnyWord,
    /// `E` or `null`, where the scale has neither.
    Likely,
    OfTheScale,
}

/// What a dash is that follows the letter after a space. One program means the same by it in every row.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum SpacedDash {
    /// `Al Ash - 85% - B - 83 84 85 86 87` has the letter `B`.
    Separator,
    /// `Al Ash 81% B - 79 80 81 82 83` has the letter `B-`.
    Sign,
}

/// The letters of one scale.
pub struct Letters<'a> {
    scale: &'a Scale,
    /// The letters without their signs, the longest first.
    words: Vec<&'a str>,
}

impl<'a> Letters<'a> {
    pub fn new(scale: &'a Scale) -> Letters<'a> {
        let mut words: Vec<&str> =
            scale.bands().map(|(letter, _)| word_of(letter.as_str())).collect();
        words.dedup();
        words.sort_by_key(|word| std::cmp::Reverse(word.len()));
        Letters { scale, words }
    }

    pub fn likeness(&self, letter: &str) -> Likeness {
        let word = word_of(letter);
        let is_one_capital = word.strip_prefix(char::is_uppercase) == Some("");
        if self.words.contains(&word) {
            Likeness::OfTheScale
        } else if is_one_capital || is_unset(word) {
            Likeness::Likely
        } else {
            Likeness::AnyWord
        }
    }

    /// Whether some word in this span is of the scale.
    pub fn occur_in(&self, text: &Text, span: Span) -> bool {
        text.words_in(span).into_iter().any(|word| self.words.contains(&text.get(word)))
    }

    /// Every place in this stretch that could be a letter, in the order of the text.
    pub fn places(&self, text: &Text, stretch: Span, dash: SpacedDash) -> Vec<Span> {
        let mut places = Vec::new();
        for word in text.words_in(stretch) {
            for part in self.parts(text, word) {
                places.push(self.with_signs(text, part, dash).within(stretch));
            }
        }
        places
    }

    /// The word, and any letter of the scale at either end of it, such as the `B` of `MACKENZIEB`.
    fn parts(&self, text: &Text, word: Span) -> Vec<Span> {
        let spelling = text.get(word);
        let mut parts = vec![word];
        if self.words.contains(&spelling) {
            return parts;
        }
        if let Some(letter) = self.words.iter().find(|&letter| spelling.starts_with(letter)) {
            parts.push(Span::new(word.start, word.start + letter.len()));
        }
        if let Some(letter) = self.words.iter().find(|&letter| spelling.ends_with(letter)) {
            parts.push(Span::new(word.end - letter.len(), word.end));
        }
        parts
    }

    /// This word with its signs, as in `B+`, `B +`, `-B` and `A**`.
    pub fn with_signs(&self, text: &Text, word: Span, dash: SpacedDash) -> Span {
        let start = word.start - sign_before(text.before(word)).map_or(0, char::len_utf8);
        let mut signs = self.touching_signs(text, word);
        if signs.is_empty() {
            signs = spaced_sign(text.after(word), dash);
        }
        Span::new(start, word.end + signs.len())
    }

    /// The signs that follow the word at once, less those that are only decoration.
    fn touching_signs<'t>(&self, text: &Text<'t>, word: Span) -> &'t str {
        let before = text.before(word);
        let after = text.after(word);
        let rest = after.trim_start_matches(|c| is_sign(c) || c == '*');
        let mut signs = &after[..after.len() - rest.len()];

        // In `**A***`, as many stars close the letter as opened it.
        for _ in before.chars().rev().take_while(|&c| c == '*') {
            signs = signs.strip_suffix('*').unwrap_or(signs);
        }
        // In `88-B+-86`, the last dash only separates.
        if before.ends_with('-') && rest.starts_with(char::is_alphanumeric) {
            signs = signs.strip_suffix('-').unwrap_or(signs);
        }
        // In `**Al Ash B+**`, the stars were opened further back.
        if !self.has_letter(text.get(word), signs) {
            signs = signs.strip_suffix("**").unwrap_or(signs);
        }
        signs
    }

    fn has_letter(&self, word: &str, signs: &str) -> bool {
        self.scale.bands().any(|(letter, _)| letter.as_str().strip_prefix(word) == Some(signs))
    }
}

/// The space and the sign that this text starts with, if that sign is the letter's. A plus always is, and so
/// is the dash of `(B -)`.
fn spaced_sign(after: &str, dash: SpacedDash) -> &str {
    let Some(rest) = after.strip_prefix(' ').and_then(|rest| rest.strip_prefix(is_sign)) else {
        return "";
    };
    let sign = &after[..after.len() - rest.len()];

    // The signs of `B +3`, `B -- 86` and `B -> 86` start something else.
    let goes_on = rest.starts_with(|c: char| c.is_alphanumeric() || is_sign(c) || c == '>');
    let is_meant = dash == SpacedDash::Sign || sign == " +" || rest.starts_with(')');
    if is_meant && !goes_on { sign } else { "" }
}

/// The letter as a scale would write it: `B −` is `B-`.
pub fn tidied(letter: &str) -> SmolStr {
    let characters = letter.chars().filter(|&c| c != ' ');
    characters.map(|c| if is_dash(c) { '-' } else { c }).collect()
}

/// A letter without its signs.
pub fn word_of(letter: &str) -> &str {
    letter.trim_matches(|c: char| !c.is_alphabetic())
}

pub fn is_unset(word: &str) -> bool {
    UNSET.contains(&word)
}

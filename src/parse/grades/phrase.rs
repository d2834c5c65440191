//! The words of a title or a label, and how they are looked up.
//!
//! `lastName`, `last_name` and `Last name:` are all the phrase `last name`.

/// Words in lower case, with a space between them.
#[derive(Clone, Copy)]
pub struct List(pub &'static str);

impl List {
    pub fn has(self, word: &str) -> bool {
        self.0.split(' ').any(|listed| listed == word)
    }
}

pub struct Phrase {
    /// In lower case. A run of digits is a word too.
    pub words: Vec<String>,
}

impl Phrase {
    pub fn new(text: &str) -> Phrase {
        let chars: Vec<char> = text.chars().collect();
        let mut words = Vec::new();
        for run in chars.chunk_by(|&c, &next| are_in_one_word(c, next)) {
            if run[0].is_alphanumeric() {
                words.push(String::from_iter(run).to_lowercase());
            }
        }
        Phrase { words }
    }

    /// Where the first word of this list stands.
    pub fn position(&self, list: List) -> Option<usize> {
        self.words.iter().position(|word| list.has(word))
    }

    pub fn has(&self, list: List) -> bool {
        self.position(list).is_some()
    }

    /// Whether it has at least one word of `keys`, and no word outside `keys` and `others`.
    pub fn consists_of(&self, keys: &[List], others: &[List]) -> bool {
        let has_a_key = self.words.iter().any(|word| is_in(keys, word));
        has_a_key && self.words.iter().all(|word| is_in(keys, word) || is_in(others, word))
    }
}

pub fn is_in(lists: &[List], word: &str) -> bool {
    lists.iter().any(|list| list.has(word))
}

/// A word ends at punctuation, between a letter and a digit, and at a hump of `camelCase`.
fn are_in_one_word(c: char, next: char) -> bool {
    let are_digits = c.is_numeric() && next.is_numeric();
    let are_letters = c.is_alphabetic() && next.is_alphabetic();
    let is_a_hump = c.is_lowercase() && next.is_uppercase();
    are_digits || (are_letters && !is_a_hump)
}

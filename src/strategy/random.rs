//! Seeded random choices, for the generators of both problems.

use fastrand::Rng;
use smol_str::SmolStr;

const CONSONANTS: &[u8] = b"bcdfghjklmnprstvwz";
const VOWELS: &[u8] = b"aeiouy";
const LONGEST_WORD: usize = 20;

pub fn one_in(rng: &mut Rng, chances: u32) -> bool {
    rng.u32(..chances) == 0
}

/// One of the items. An item that is listed twice is twice as likely.
pub fn pick<T: Clone>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.usize(..items.len())].clone()
}

/// A capitalised word such as `Hefyg`, in which consonants and vowels take turns. Its length is from 1 to 20.
pub fn word(rng: &mut Rng, length: usize) -> SmolStr {
    let mut buffer = [0; LONGEST_WORD];
    let letters = &mut buffer[..length];
    for (index, letter) in letters.iter_mut().enumerate() {
        let choices = if index % 2 == 0 { CONSONANTS } else { VOWELS };
        *letter = pick(rng, choices);
    }
    letters[0].make_ascii_uppercase();
    SmolStr::new_inline(str::from_utf8(letters).expect("the letters are ASCII"))
}

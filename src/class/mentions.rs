//! Finds the paths in one word of a command.
//!
//! A word may be a path, as `../lib` is. It may hold one, as `-I../lib` and `.:../lib` do. Or it may be a
//! whole line of shell, such as `cp "../our lib/x.h" . && make`. No syntax is assumed: the word is cut
//! wherever a path could end, and the files that exist decide which piece is meant.

use std::ops::Range;

const QUOTES: [char; 2] = ['"', '\''];
/// Besides quotes and blanks, these stand between a path and the rest of a word.
const PUNCTUATION: &str = "=:,;@()<>|&`";

/// Where the word may mention a path. Most of the pieces, such as `make`, will name no file.
pub fn mentions(word: &str, exists: impl Fn(&str) -> bool) -> Vec<Range<usize>> {
    let mut mentions = Vec::new();
    let mut done = 0;
    while let Some(skipped) = word[done..].find(|c| !ends_a_piece(c)) {
        let piece = first_piece(&word[done + skipped..], ends_a_piece);
        let start = done + skipped + length_of_flag(piece);
        done = start + first_path(&word[start..], &exists).len();
        mentions.push(start..done);
    }
    mentions
}

/// The length of what stands before the path in `-isystem../lib`, `$PWD/../lib` or `-Ilib`. A flag such as
/// `-O2` holds no path, and must not name a student's folder `2`.
fn length_of_flag(piece: &str) -> usize {
    if !piece.starts_with(['-', '$']) {
        return 0;
    }
    if let Some(start) = piece.find("..") {
        return start;
    }
    // Compilers take a folder of headers after `-I`, and one of libraries after `-L`.
    let holds_a_path = piece.starts_with("-I") || piece.starts_with("-L") || piece.contains('/');
    if holds_a_path { piece.ceil_char_boundary("-I".len()) } else { 0 }
}

/// The path at the start of the text. It goes on over spaces or punctuation only if such a file exists,
/// as `../our lib` or `../lib (1)` may.
fn first_path(text: &str, exists: impl Fn(&str) -> bool) -> &str {
    let up_to_a_quote = first_piece(text, |c| QUOTES.contains(&c));
    let with_spaces = first_piece(text, |c| c != ' ' && ends_a_piece(c));
    for path in [text, up_to_a_quote, with_spaces] {
        if exists(path) {
            return path;
        }
    }
    first_piece(text, ends_a_piece)
}

fn first_piece(text: &str, is_the_end: impl Fn(char) -> bool) -> &str {
    text.split(is_the_end).next().unwrap_or_default()
}

fn ends_a_piece(c: char) -> bool {
    c.is_whitespace() || QUOTES.contains(&c) || PUNCTUATION.contains(c)
}

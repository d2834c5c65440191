//! A program's output as text.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};

/// Decodes by the byte-order mark, or else by the encoding named, or else as UTF-8. The mark stays in the
/// text, since an exact comparison counts it.
pub fn decoded(bytes: Vec<u8>, named: Option<&'static Encoding>) -> String {
    let marked = Encoding::for_bom(&bytes).map(|(encoding, _)| encoding);
    let encoding = marked.or(named).unwrap_or(UTF_8);
    let (text, _had_bad_bytes) = encoding.decode_without_bom_handling(&bytes);
    match text {
        Cow::Owned(text) => text,
        // An output may be large, so bytes that are already the text are not copied.
        Cow::Borrowed(_) => String::from_utf8(bytes).expect("they were borrowed as text"),
    }
}

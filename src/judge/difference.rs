//! The two `layout` rules: where printed text differs from the same values, laid out rightly.

use crate::base::Compare;
use crate::base::text::quoted;

/// The first difference that counts, in words.
pub fn difference(printed: &str, laid_out: &str, compare: Compare) -> Option<String> {
    if compare == Compare::Values || printed == laid_out {
        return None;
    }

    let mut printed = printed.split_inclusive('\n').map(|line| compare.trim_end(line));
    let mut laid_out = laid_out.split_inclusive('\n').map(|line| compare.trim_end(line));
    loop {
        let message = match (printed.next(), laid_out.next()) {
            (None, None) => return None,
            (Some(found), Some(wanted)) if found == wanted => continue,
            (Some(found), Some(wanted)) => {
                format!("the output has {} where the layout has {}", shown(found), shown(wanted))
            }
            (Some(found), None) => format!("the output has {} to spare", shown(found)),
            (None, Some(wanted)) => format!("the output lacks {}", shown(wanted)),
        };
        return Some(message);
    }
}

/// The same for text that ends the output, where empty lines may not count.
pub fn difference_at_the_end(printed: &str, laid_out: &str, compare: Compare) -> Option<String> {
    difference(compare.trim_end(printed), compare.trim_end(laid_out), compare)
}

fn shown(line: &str) -> String {
    match line {
        "" | "\n" => "an empty line".to_owned(),
        _ => quoted(line),
    }
}

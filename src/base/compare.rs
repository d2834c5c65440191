//! How much of an output's layout counts.

use super::setting::named;
use super::text::quoted;

named! {
    /// How much of an output's layout counts.
    Compare {
        /// None of it.
        Values "values",
        /// All but a byte-order mark, CRs and spaces at line ends, and empty lines at the very end.
        Lines "lines",
        /// Every byte.
        Exact "exact",
    }
}

impl Compare {
    /// The output without a byte-order mark, unless that counts.
    pub(crate) fn start(self, output: &str) -> &str {
        match self {
            Compare::Exact => output,
            _ => output.strip_prefix('\u{feff}').unwrap_or(output),
        }
    }

    /// The part of a line that counts.
    pub(crate) fn line(self, line: &str) -> &str {
        match self {
            Compare::Exact => line,
            _ => line.trim_end_matches([' ', '\r', '\n']),
        }
    }

    /// The first difference that counts, in words. `is_last` says that the output ends here.
    pub(crate) fn difference(self, printed: &str, laid_out: &str, is_last: bool) -> Option<String> {
        if self == Compare::Values || printed == laid_out {
            return None;
        }
        let [mut printed, mut laid_out] = [printed, laid_out].map(|text| {
            let text = if is_last { self.line(text) } else { text };
            text.split_inclusive('\n').map(move |line| self.line(line))
        });
        loop {
            return Some(match (printed.next(), laid_out.next()) {
                (None, None) => return None,
                (found, wanted) if found == wanted => continue,
                (Some(found), None) => format!("the output has {} to spare", describe(found)),
                (None, Some(wanted)) => format!("the output lacks {}", describe(wanted)),
                (Some(found), Some(wanted)) => {
                    let [found, wanted] = [found, wanted].map(describe);
                    format!("the output has {found} where the layout has {wanted}")
                }
            });
        }
    }
}

fn describe(line: &str) -> String {
    if matches!(line, "" | "\n") { "an empty line".to_owned() } else { quoted(line) }
}

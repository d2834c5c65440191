//! How much of an output's layout counts.

use super::setting::named;

named! {
    /// How much of an output's layout counts.
    pub enum Compare {
        /// None of it.
        Values = "values",
        /// All but a byte-order mark, CRs and spaces at line ends, and empty lines at the very end.
        Lines = "lines",
        /// Every byte.
        Exact = "exact",
    }
}

impl Compare {
    /// Drops what does not count at the start of an output: a byte-order mark.
    pub(crate) fn trim_start(self, output: &str) -> &str {
        if self == Compare::Exact {
            return output;
        }
        output.strip_prefix('\u{feff}').unwrap_or(output)
    }

    /// Drops what does not count at the end of a line, or of a whole output: spaces and line ends.
    pub(crate) fn trim_end(self, text: &str) -> &str {
        if self == Compare::Exact {
            return text;
        }
        text.trim_end_matches([' ', '\r', '\n'])
    }
}

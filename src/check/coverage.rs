//! How much of the suite an implementation got, and that in words.

use super::implementation::Kind;
use super::results::Tally;
use crate::base::text::counted;

pub struct Coverage {
    /// Such as "every total from 0 to 500", if all of those were answered.
    pub exhaustive: Option<String>,
    pub was_shortened: bool,
    pub stopped_early: bool,
    /// How many vectors were too long or too short for a run.
    pub unfit_vectors: usize,
}

impl Coverage {
    /// `item` is "squad" or "student".
    pub fn in_words(&self, tally: &Tally, kind: Kind, item: &str) -> String {
        let runs = counted(tally.runs(), "time");
        let sent = counted(tally.sent, item);
        let mut sentences = vec![match kind {
            Kind::Program => format!("Ran the program {runs}, on {sent}."),
            Kind::Function => format!("Gave the function {sent}."),
        }];

        if let Some(exhaustive) = &self.exhaustive {
            sentences.push(format!("They include {exhaustive}."));
        }
        if self.was_shortened {
            sentences.push("The first runs all ended badly, so the suite was shortened.".into());
        }
        if tally.unanswered() > 0 {
            let unanswered = counted(tally.unanswered(), item);
            sentences.push(format!("{unanswered} got no answer that could be read."));
        }
        if self.stopped_early {
            sentences.push("The check stopped early.".into());
        }
        if self.unfit_vectors > 0 {
            let vectors = counted(self.unfit_vectors, "vector");
            sentences
                .push(format!("For that size, {vectors} had to be cut, filled up or left out."));
        }
        sentences.join(" ")
    }
}

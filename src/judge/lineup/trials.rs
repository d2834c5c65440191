//! Holds one answer to the relations of its case. It reports causes, and leaves out what follows from them:
//! an answer of ten players breaks `lineup.complete`, and says nothing of the captain.

use super::answers::Answer;
use super::words::{Evidence, describe};
use crate::base::RuleId::{
    self, LineupCaptain, LineupCaptainTie, LineupComplete, LineupImpossible, LineupOrder,
    LineupPick,
};
use crate::spec::lineup::model::{Case, Player};
use crate::spec::lineup::relations::{self, Fault, Selection, record, wearer};

/// A rule that an answer puts to the test.
pub struct Trial<'a> {
    pub rule: RuleId,
    /// `None` if the rule holds.
    pub failure: Option<Evidence<'a>>,
}

impl<'a> Trial<'a> {
    fn failed(rule: RuleId, evidence: Evidence<'a>) -> Self {
        Trial { rule, failure: Some(evidence) }
    }
}

pub fn trials<'a>(case: &'a Case, answer: &Answer) -> Vec<Trial<'a>> {
    // An answer of the wrong kind is wrong whatever its text.
    if let Err(fault) = relations::impossible(case, &answer.selection)
        && shows_its_kind(case, &answer.selection)
    {
        return vec![Trial::failed(LineupImpossible, describe(case, &[], fault))];
    }

    let trial = match (&answer.selection, answer.misprint.clone()) {
        (Selection::Impossible, None) => Trial { rule: LineupImpossible, failure: None },
        (Selection::Impossible, Some(misprint)) => {
            Trial::failed(LineupImpossible, Evidence::by_the_formation(misprint))
        }
        (Selection::Shirts(_), Some(misprint)) => {
            Trial::failed(LineupComplete, Evidence::by_players(misprint, Vec::new()))
        }
        (Selection::Shirts(shirts), None) => match relations::complete(case, shirts) {
            Ok(eleven) => return trials_of_an_eleven(case, &eleven),
            Err(fault) => Trial::failed(LineupComplete, describe(case, &[], fault)),
        },
    };
    vec![trial]
}

/// Whether it says "impossible" or starts with a player of the squad. Other text is no claim that
/// there is a lineup.
fn shows_its_kind(case: &Case, selection: &Selection) -> bool {
    match selection {
        Selection::Impossible => true,
        Selection::Shirts(shirts) => {
            shirts.first().is_some_and(|&shirt| wearer(case, shirt).is_some())
        }
    }
}

fn trials_of_an_eleven<'a>(case: &'a Case, eleven: &[&'a Player]) -> Vec<Trial<'a>> {
    let chosen = eleven[0];
    let captain = relations::captain(chosen, eleven);
    let is_a_tie =
        captain.is_ok() && eleven[1..].iter().any(|other| record(other) == record(chosen));

    let mut results: Vec<(RuleId, Result<(), Fault>)> = vec![
        (LineupPick, relations::pick(case, eleven)),
        (LineupCaptain, captain),
        (LineupOrder, relations::order(eleven)),
    ];
    if is_a_tie {
        results.push((LineupCaptainTie, relations::captain_tie(chosen, eleven)));
    }

    let mut trials = Vec::new();
    for (rule, result) in results {
        let failure = result.err().map(|fault| describe(case, eleven, fault));
        trials.push(Trial { rule, failure });
    }
    trials
}

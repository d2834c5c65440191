//! A verdict, and what it depends on.

use std::fmt;

use serde::Serialize;

use crate::base::Compare;
use crate::base::setting::named;
use crate::grades::Policy;
use crate::spec::SPEC_VERSION;

named! {
    /// Whether an implementation conforms.
    pub enum Verdict {
        /// It was run, and broke no rule.
        Pass = "pass",
        /// It broke a rule, or could not be run.
        Fail = "fail",
    }
}

/// One report and a list of them both start with these. They display as `lineup (compare lines, seed 0)`.
#[derive(Clone, Debug, Serialize)]
pub struct Terms {
    spec: &'static str,
    problem: &'static str,
    pub compare: Compare,
    #[serde(skip_serializing_if = "Option::is_none")]
    policy: Option<Policy>,
    /// `None` where one given output was judged, and nothing was run.
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
}

impl Terms {
    pub fn new(problem: &'static str, compare: Compare) -> Terms {
        Terms { spec: SPEC_VERSION, problem, compare, policy: None, seed: None }
    }

    pub fn with_policy(self, policy: Policy) -> Terms {
        Terms { policy: Some(policy), ..self }
    }

    pub fn with_seed(self, seed: u64) -> Terms {
        Terms { seed: Some(seed), ..self }
    }
}

impl fmt::Display for Terms {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut terms = self.policy.as_ref().map(policy_terms).unwrap_or_default();
        terms.push(format!("compare {}", self.compare));
        if let Some(seed) = self.seed {
            terms.push(format!("seed {seed}"));
        }
        write!(f, "{} ({})", self.problem, terms.join(", "))
    }
}

/// The profile, and each setting that is not the profile's own.
fn policy_terms(policy: &Policy) -> Vec<String> {
    let usual = Policy::new(policy.profile);
    let mut terms = vec![format!("profile {}", policy.profile)];
    if policy.rounding != usual.rounding {
        terms.push(format!("rounding {}", policy.rounding));
    }
    if policy.scale != usual.scale {
        terms.push(format!("scale {}", policy.scale));
    }
    if policy.ties != usual.ties {
        terms.push(format!("ties {}", policy.ties));
    }
    terms
}

//! What a grades implementation does in place of the policy.

use serde::Serialize;

use crate::grades::{Profile, Rounding, Scale};

/// The rounding and the scale that were read off an implementation's own answers.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Observed {
    /// The rounding that gives all of its percentages, if one does.
    pub rounding: Option<Rounding>,
    /// The scale that gives all of its letters, if one does.
    pub scale: Option<Scale>,
    /// The profile that has both, if one does.
    pub profile: Option<Profile>,
    /// What it does, in words. A second paragraph has the settings under which that passes, if there are any.
    pub message: String,
    /// The first paragraph.
    #[serde(skip)]
    pub(crate) habits: String,
    /// The second paragraph, which is only for whoever set the task.
    #[serde(skip)]
    pub(crate) offer: Option<String>,
}

//! What the two sources of the problem disagree on, as plain data.

use std::fmt;
use std::str::FromStr;

use smol_str::SmolStr;

use crate::base::BadSetting;
use crate::base::setting::{as_text, debug_as_text, named};
use crate::base::text::{joined, quoted};

const CLASSIC_SCALE: &str = "A=90,B+=87,B=84,B-=80,C+=77,C=74,C-=70,D+=67,D=64,D-=60,F=0";
const CHALLENGE_SCALE: &str = "A=93,A-=90,B+=87,B=83,B-=80,C+=77,C=73,C-=70,D+=67,D=63,D-=60,F=0";

named! {
    /// A source of the problem. It sets the text layout, and a policy's starting values.
    #[derive(Default)]
    Profile {
        /// The original program.
        #[default]
        Classic "classic",
        /// The published statement.
        Challenge "challenge",
    }
}

named! {
    /// How the average becomes a whole percentage.
    Rounding {
        /// Down.
        Floor "floor",
        /// To the closest. A fifth of a whole number is never halfway.
        Nearest "nearest",
        /// Up.
        Ceil "ceil",
    }
}

named! {
    /// Which orders conform among students with the same percentage.
    Ties {
        /// Only the order of the input.
        InputOrder "input-order",
        /// Any. The oracle still keeps the order of the input.
        Any "any",
    }
}

/// How a class is graded. Start from a profile, then set the fields that differ.
///
/// ```
/// use roster_spec::grades::{Policy, Profile, Rounding};
///
/// let mut policy = Policy::new(Profile::Challenge);
/// policy.rounding = Rounding::Ceil;
/// policy.scale = "Pass=50,Fail=0".parse()?;
/// # Ok::<(), roster_spec::BadSetting>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Policy {
    /// Whose text layout and generated input apply.
    pub profile: Profile,
    /// For `grades.average`.
    pub rounding: Rounding,
    /// For `grades.letter`.
    pub scale: Scale,
    /// For `grades.rank-tie`.
    pub ties: Ties,
}

impl Policy {
    /// A profile's own policy.
    pub fn new(profile: Profile) -> Policy {
        let (rounding, scale, ties) = match profile {
            Profile::Classic => (Rounding::Floor, CLASSIC_SCALE, Ties::InputOrder),
            Profile::Challenge => (Rounding::Nearest, CHALLENGE_SCALE, Ties::Any),
        };
        let scale = scale.parse().expect("a profile's scale is valid");
        Policy { profile, rounding, scale, ties }
    }
}

impl Default for Policy {
    /// The classic profile.
    fn default() -> Policy {
        Policy::new(Profile::default())
    }
}

/// The name of a band, such as `B+` or `Pass`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(transparent))]
pub struct Letter(SmolStr);

impl Letter {
    /// The letter as it is printed.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Letter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// Bands of percentages, written `A=90,B=80,F=0`.
///
/// Parsing fails unless the minimums fall from at most 100 down to 0 and the letters all differ. A
/// letter is one word, with any of `+`, `-` and `*` after it, of at most 16 characters.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Scale(Vec<(Letter, u8)>);

impl Scale {
    /// Each letter and its minimum, highest first. The last minimum is 0.
    pub fn bands(&self) -> impl Iterator<Item = (&Letter, u8)> {
        self.0.iter().map(|(letter, minimum)| (letter, *minimum))
    }
}

impl FromStr for Scale {
    type Err = BadSetting;

    fn from_str(list: &str) -> Result<Scale, BadSetting> {
        let mut bands: Vec<(Letter, u8)> = Vec::new();
        for text in list.split(',').map(str::trim) {
            let refuse = |why| Err(BadSetting(format!("the band {} {why}", quoted(text))));
            let Some((letter, minimum)) = text.split_once('=') else {
                return refuse("is not LETTER=MINIMUM, as in A=90,B=80,F=0");
            };
            let letter = letter.trim();
            let Ok(minimum @ 0..=100) = minimum.trim().parse() else {
                return refuse("needs a whole minimum from 0 to 100");
            };
            if !is_letter(letter) {
                return refuse("needs a letter such as B, B+ or Pass, of at most 16 characters");
            }
            if bands.iter().any(|(other, _)| other.as_str() == letter) {
                return refuse("repeats a letter");
            }
            if bands.last().is_some_and(|&(_, above)| above <= minimum) {
                return refuse("is not below the one before it; list bands from the highest down");
            }
            bands.push((Letter(letter.into()), minimum));
        }
        match bands.last() {
            Some((_, 0)) => Ok(Scale(bands)),
            _ => Err(BadSetting("the last band must start at 0, as in F=0".to_owned())),
        }
    }
}

fn is_letter(text: &str) -> bool {
    let word = text.trim_end_matches(['+', '-', '*']);
    !word.is_empty() && word.chars().all(char::is_alphabetic) && text.chars().count() <= 16
}

impl fmt::Display for Scale {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bands = self.bands().map(|(letter, minimum)| format!("{letter}={minimum}"));
        f.write_str(&joined(bands, ","))
    }
}

as_text!(Scale);
debug_as_text!(Scale);

//! What the original program and the published statement disagree on, as plain data.

use std::fmt;
use std::str::FromStr;

use smol_str::SmolStr;

use crate::base::BadSetting;
use crate::base::setting::{debug_as_text, deserialize_from_text, named, serialize_as_text};
use crate::base::text::{joined, quoted};

const CLASSIC_SCALE: &str = "A=90,B+=87,B=84,B-=80,C+=77,C=74,C-=70,D+=67,D=64,D-=60,F=0";
const CHALLENGE_SCALE: &str = "A=93,A-=90,B+=87,B=83,B-=80,C+=77,C=73,C-=70,D+=67,D=63,D-=60,F=0";

named! {
    /// A version of the exercise. It sets the text layout, and a policy's starting values.
    #[derive(Default)]
    pub enum Profile {
        /// The original program.
        #[default]
        Classic = "classic",
        /// The published statement.
        Challenge = "challenge",
    }
}

named! {
    /// How the average becomes a whole percentage.
    pub enum Rounding {
        /// Down.
        Floor = "floor",
        /// To the closest. A fifth of a whole number is never halfway.
        Nearest = "nearest",
        /// Up.
        Ceil = "ceil",
    }
}

named! {
    /// Which orders conform among students with the same percentage.
    pub enum Ties {
        /// Only the order of the input.
        InputOrder = "input-order",
        /// Any. The oracle still keeps the order of the input.
        Any = "any",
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
    #[expect(clippy::missing_panics_doc, reason = "both scales are constants, and are tested")]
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
pub struct Scale(Vec<Band>);

#[derive(Clone, PartialEq, Eq, Hash)]
struct Band {
    letter: Letter,
    minimum: u8,
}

impl Scale {
    /// Each letter and its minimum, highest first. The last minimum is 0.
    pub fn bands(&self) -> impl Iterator<Item = (&Letter, u8)> {
        self.0.iter().map(|band| (&band.letter, band.minimum))
    }
}

impl FromStr for Scale {
    type Err = BadSetting;

    fn from_str(list: &str) -> Result<Scale, BadSetting> {
        let mut bands = Vec::new();
        for text in list.split(',').map(str::trim) {
            match read_band(text, &bands) {
                Ok(band) => bands.push(band),
                Err(why) => return Err(BadSetting(format!("the band {} {why}", quoted(text)))),
            }
        }
        if bands.last().is_none_or(|lowest| lowest.minimum != 0) {
            return Err(BadSetting("the last band must start at 0, as in F=0".to_owned()));
        }
        Ok(Scale(bands))
    }
}

/// Reads a band such as `B+=87`, or says why it cannot follow those above it.
fn read_band(text: &str, above: &[Band]) -> Result<Band, &'static str> {
    let Some((letter, minimum)) = text.split_once('=') else {
        return Err("is not LETTER=MINIMUM, as in A=90,B=80,F=0");
    };
    let Ok(minimum @ 0..=100) = minimum.trim().parse() else {
        return Err("needs a whole minimum from 0 to 100");
    };
    let letter = letter.trim();
    if !is_letter(letter) {
        return Err("needs a letter such as B, B+ or Pass, of at most 16 characters");
    }
    if above.iter().any(|band| band.letter.as_str() == letter) {
        return Err("repeats a letter");
    }
    if above.iter().any(|band| band.minimum <= minimum) {
        return Err("is not below the one before it; list bands from the highest down");
    }
    Ok(Band { letter: Letter(letter.into()), minimum })
}

fn is_letter(text: &str) -> bool {
    const LONGEST_LETTER: usize = 16;
    let word = text.trim_end_matches(['+', '-', '*']);
    let is_a_word = !word.is_empty() && word.chars().all(char::is_alphabetic);
    is_a_word && text.chars().count() <= LONGEST_LETTER
}

impl fmt::Display for Scale {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bands = self.bands().map(|(letter, minimum)| format!("{letter}={minimum}"));
        f.write_str(&joined(bands, ","))
    }
}

serialize_as_text!(Scale);
deserialize_from_text!(Scale);
debug_as_text!(Scale);

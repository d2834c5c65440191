//! The base types as serde data, in the JSON that the commands print.

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use crate::{Compare, Finding, RuleId};

/// Serializes each type as the text that it displays as, and deserializes it by parsing that.
macro_rules! as_text {
    ($($type:ty),*) => {$(
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let text: String = serde::Deserialize::deserialize(deserializer)?;
                text.parse().map_err(serde::de::Error::custom)
            }
        }
    )*};
}
pub(crate) use as_text;

as_text!(RuleId, Compare);

impl Serialize for Finding {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let texts = [
            ("rule", Some(self.rule.as_str())),
            ("summary", Some(self.rule.summary())),
            ("message", Some(&self.message)),
            ("input", Some(&self.input)),
            ("expected", Some(&self.expected)),
            ("actual", Some(&self.actual)),
            ("stderr", Some(&*self.stderr).filter(|stderr| !stderr.is_empty())),
            ("replay", self.replay.as_deref()),
        ];
        let mut fields = texts.into_iter().filter_map(|(name, text)| Some((name, text?)));
        let mut object = serializer.serialize_struct("Finding", fields.clone().count())?;
        fields.try_for_each(|(name, text)| object.serialize_field(name, text))?;
        object.end()
    }
}

//! Values that have a name or a form as text, such as a rounding or a scale.

use std::error::Error;
use std::fmt;

/// Text that is not a usable setting, such as a scale, a rounding or a rule id.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct BadSetting(pub(crate) String);

impl fmt::Display for BadSetting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Error for BadSetting {}

/// Serializes each type as the text that it displays as, and deserializes it by parsing that.
macro_rules! as_text {
    ($($type:ty),*) => {$(
        #[cfg(feature = "serde")]
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        #[cfg(feature = "serde")]
        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let text: String = serde::Deserialize::deserialize(deserializer)?;
                text.parse().map_err(serde::de::Error::custom)
            }
        }
    )*};
}

/// Shows each type under `{:?}` as its name and its text. A failing property prints its input, so a
/// player or a row should take one line, even under `{:#?}`.
macro_rules! debug_as_text {
    ($($type:ident $(<$life:lifetime>)?),*) => {$(
        impl std::fmt::Debug for $type $(<$life>)? {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                write!(f, "{}({self})", stringify!($type))
            }
        }
    )*};
}

/// Declares an enum whose values have a name on the command line and in reports.
macro_rules! named {
    ($(#[$doc:meta])* $type:ident { $($(#[$about:meta])* $variant:ident $name:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $type {
            $(#[doc = concat!("`", $name, "`.")] $(#[$about])* $variant,)*
        }

        impl $type {
            /// Every value, in the order of the specification.
            pub const ALL: &[$type] = &[$($type::$variant),*];

            /// The value's name on the command line and in reports.
            pub fn as_str(self) -> &'static str {
                [$($name),*][self as usize]
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::base::BadSetting;

            fn from_str(name: &str) -> Result<Self, Self::Err> {
                let value = Self::ALL.iter().copied().find(|value| value.as_str() == name);
                value.ok_or_else(|| {
                    let (name, all) = ($crate::base::text::quoted(name), [$($name),*].join(", "));
                    $crate::base::BadSetting(format!("{name} is not one of {all}"))
                })
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.as_str())
            }
        }

        $crate::base::setting::as_text!($type);
    };
}
pub(crate) use {as_text, debug_as_text, named};

//! Values that are written as text, such as the rounding `floor` or the scale `A=90,F=0`.

use std::error::Error;
use std::fmt;

use super::text::{joined, quoted};

/// Text that is not a usable setting, such as a scale, a rounding or a rule id.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct BadSetting(pub(crate) String);

impl fmt::Display for BadSetting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Error for BadSetting {}

/// The one of these values that displays as `name`.
pub fn by_name<T: Copy + fmt::Display>(values: &[T], name: &str) -> Result<T, BadSetting> {
    match values.iter().find(|value| value.to_string() == name) {
        Some(&value) => Ok(value),
        None => Err(BadSetting(format!("{} is not one of {}", quoted(name), joined(values, ", ")))),
    }
}

/// Declares an enum whose values have a name on the command line and in reports, as in `Floor = "floor"`.
/// The enum gets `ALL` and `as_str`, and is displayed, parsed and serialized by those names.
macro_rules! named {
    (
        $(#[$enum_attribute:meta])*
        pub enum $type:ident {
            $(
                $(#[$variant_attribute:meta])*
                $variant:ident = $name:literal,
            )*
        }
    ) => {
        $(#[$enum_attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $type {
            $(
                #[doc = concat!("`", $name, "`.")]
                $(#[$variant_attribute])*
                $variant,
            )*
        }

        impl $type {
            /// Every value, in the order of the specification.
            pub const ALL: &[$type] = &[$($type::$variant),*];

            /// The value's name on the command line and in reports.
            pub fn as_str(self) -> &'static str {
                match self {
                    $($type::$variant => $name,)*
                }
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::base::BadSetting;

            fn from_str(name: &str) -> Result<Self, Self::Err> {
                $crate::base::setting::by_name(Self::ALL, name)
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.as_str())
            }
        }

        $crate::base::setting::serialize_as_text!($type);
        $crate::base::setting::deserialize_from_text!($type);
    };
}

/// Serializes a type as the text that it displays as.
macro_rules! serialize_as_text {
    ($type:ty) => {
        #[cfg(feature = "serde")]
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }
    };
}

/// Deserializes a type by parsing a string.
macro_rules! deserialize_from_text {
    ($type:ty) => {
        #[cfg(feature = "serde")]
        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let text: String = serde::Deserialize::deserialize(deserializer)?;
                text.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}

/// Shows a type under `{:?}` as its name and its text, as in `Span(2001-2004)`. A failing property prints
/// its input, so a player should take one line, even under `{:#?}`.
macro_rules! debug_as_text {
    ($type:ident) => {
        impl std::fmt::Debug for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                write!(f, "{}({self})", stringify!($type))
            }
        }
    };
}

pub(crate) use {debug_as_text, deserialize_from_text, named, serialize_as_text};

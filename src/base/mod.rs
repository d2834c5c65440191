//! What both problems are built on.

pub mod compare;
#[cfg(feature = "serde")]
pub mod data;
pub mod diagnostic;
pub mod error;
pub mod finding;
pub mod lines;
#[cfg(feature = "proptest")]
pub mod random;
pub mod rule_id;
pub mod text;
#[cfg(feature = "serde")]
pub mod vector;

/// Declares an enum whose values have a name on the command line and in reports.
macro_rules! named {
    ($(#[$doc:meta])* $type:ident { $($(#[$about:meta])* $variant:ident $name:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $type {
            $($(#[$about])* $variant,)*
        }

        impl $type {
            /// Every value.
            pub const ALL: &[$type] = &[$($type::$variant),*];

            /// The value's name on the command line and in reports.
            pub fn as_str(self) -> &'static str {
                match self {
                    $($type::$variant => $name,)*
                }
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::BadSetting;

            fn from_str(name: &str) -> Result<Self, Self::Err> {
                let value = Self::ALL.iter().copied().find(|value| value.as_str() == name);
                value.ok_or_else(|| $crate::BadSetting::none_of(name, &[$($name),*]))
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.as_str())
            }
        }
    };
}
pub(crate) use named;

//! Advice names a setting as its reader would write it: as a flag, or as a line of Rust.

use std::ops::RangeInclusive;

use crate::grades::{Dialect, Profile, Rounding, Scale};

/// Who asked for the check.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Caller {
    /// The `roster-spec` command.
    Command,
    /// A test, through `Check`.
    Test,
}

/// A setting that a report may advise.
pub enum Setting<'a> {
    Profile(Profile),
    Rounding(Rounding),
    Scale(&'a Scale),
    Dialect(Dialect),
    Size(&'a RangeInclusive<usize>),
    /// Only named, since no run can show what value is enough.
    Timeout,
}

impl Caller {
    pub fn spell(self, setting: &Setting) -> String {
        match self {
            Caller::Command => as_a_flag(setting),
            Caller::Test => as_rust(setting),
        }
    }
}

fn as_a_flag(setting: &Setting) -> String {
    match setting {
        Setting::Profile(profile) => format!("--profile {profile}"),
        Setting::Rounding(rounding) => format!("--rounding {rounding}"),
        Setting::Scale(scale) => format!("--scale '{scale}'"),
        Setting::Dialect(dialect) => format!("--dialect {dialect}"),
        Setting::Size(size) => format!("--size {}..{}", size.start(), size.end()),
        Setting::Timeout => "--timeout".to_owned(),
    }
}

fn as_rust(setting: &Setting) -> String {
    match setting {
        Setting::Profile(profile) => format!("policy = Policy::new(Profile::{profile:?});"),
        Setting::Rounding(rounding) => format!("policy.rounding = Rounding::{rounding:?};"),
        Setting::Scale(scale) => format!("policy.scale = \"{scale}\".parse().unwrap();"),
        Setting::Dialect(dialect) => format!("check = check.dialect(Dialect::{dialect:?});"),
        Setting::Size(size) => format!("check = check.size({size:?});"),
        Setting::Timeout => "Check::timeout".to_owned(),
    }
}

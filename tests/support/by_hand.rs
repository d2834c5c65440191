//! The rules that tests must know apart from the code, each stated once. Change a rule here too.

/// `lineup.captain-tie`: of two with the same record, the greater value is captain.
pub fn claim_in_a_tie(shirt: u32) -> i64 {
    shirt.into()
}

/// `grades.letter`: each band, and the lowest percentage that earns it.
pub const CLASSIC: &[(&str, u8)] = &[
    ("A", 90),
    ("B+", 87),
    ("B", 84),
    ("B-", 80),
    ("C+", 77),
    ("C", 74),
    ("C-", 70),
    ("D+", 67),
    ("D", 64),
    ("D-", 60),
    ("F", 0),
];

pub const CHALLENGE: &[(&str, u8)] = &[
    ("A", 93),
    ("A-", 90),
    ("B+", 87),
    ("B", 83),
    ("B-", 80),
    ("C+", 77),
    ("C", 73),
    ("C-", 70),
    ("D+", 67),
    ("D", 63),
    ("D-", 60),
    ("F", 0),
];

/// The letter of the first band whose lowest percentage is reached.
pub fn letter(scale: &[(&'static str, u8)], percent: u32) -> &'static str {
    for &(letter, lowest) in scale {
        if percent >= u32::from(lowest) {
            return letter;
        }
    }
    panic!("the lowest band must start at 0");
}

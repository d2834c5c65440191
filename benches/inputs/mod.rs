//! The inputs of both benchmarks: ordinary ones, unlike those that `generate` aims at the edges.

use std::fmt::Write;

use fastrand::Rng;

fn name(random: &mut Rng) -> String {
    let letters = random.usize(4..=14);
    (0..letters).map(|at| if at == 0 { random.uppercase() } else { random.lowercase() }).collect()
}

/// Squads in the usual formations, with shirts in any order and one to four spans a player, in any order too.
pub fn squads(count: usize) -> String {
    squads_with(count, name, |random| 1 + random.usize(..4))
}

/// Such squads with these names, and so many spans a player.
pub fn squads_with(
    count: usize,
    name: fn(&mut Rng) -> String,
    spans_each: fn(&mut Rng) -> usize,
) -> String {
    let (mut random, mut text, mut shirts) =
        (Rng::with_seed(1), String::new(), Vec::from_iter(1..100));
    for _ in 0..count {
        for at in 0..22 {
            shirts.swap(at, at + random.usize(..99 - at));
            let role = b"GGGDDDDDDDMMMMMMMSSSSS"[random.usize(..22)];
            write!(text, "{} {} {}", shirts[at], name(&mut random), char::from(role)).unwrap();
            let mut first = 1970 + random.usize(..20);
            let mut spans = Vec::new();
            for _ in 0..spans_each(&mut random) {
                let last = first + random.usize(..6);
                spans.push(format!(" {first}-{last}"));
                first = last + 1 + random.usize(..3);
            }
            random.shuffle(&mut spans);
            text += &spans.concat();
            text.push('\n');
        }
        let (defenders, midfielders) = (3 + random.usize(..3), 2 + random.usize(..3));
        writeln!(text, "{defenders}-{midfielders}-{}", 10 - defenders - midfielders).unwrap();
    }
    text + "0\n"
}

/// Students with five scores from 0 to 100.
pub fn class(count: usize) -> String {
    let (mut random, mut text) = (Rng::with_seed(2), String::new());
    for _ in 0..count {
        let [a, b, c, d, e] = [(); 5].map(|()| random.usize(..101));
        writeln!(text, "{} {} {a} {b} {c} {d} {e}", name(&mut random), name(&mut random)).unwrap();
    }
    text
}

/// The same squads with an accent in every name.
#[allow(dead_code, reason = "only one of the two benchmarks needs it")]
pub fn accented(squads: &str) -> String {
    let accent = |line: &str| match line.split_once(' ') {
        Some((shirt, rest)) => format!("{shirt} {}é{}", &rest[..1], &rest[2..]),
        None => line.to_owned(),
    };
    squads.split_inclusive('\n').map(accent).collect()
}

/// What a program prints that asks for each score of this class by its number and the student's name.
#[allow(dead_code, reason = "only one of the two benchmarks needs it")]
pub fn prompts(class: &str) -> String {
    let names = class.lines().map(|line| line.trim_end_matches(|c: char| !c.is_alphabetic()));
    names.flat_map(|name| (1..=5).map(move |nth| format!("Score {nth} for {name}: "))).collect()
}

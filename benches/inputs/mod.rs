//! The inputs of both benchmarks: ordinary ones, unlike those that `generate` aims at the edges.
#![allow(dead_code, reason = "each of the two benchmarks needs a part")]

use fastrand::Rng;

/// Each role as often as a usual squad has it.
const ROLES: &[u8; 22] = b"GGGDDDDDDDMMMMMMMSSSSS";

fn name(random: &mut Rng) -> String {
    let letters = random.usize(4..=14);
    let mut name = String::from(random.uppercase());
    name.extend((1..letters).map(|_| random.lowercase()));
    name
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
    let mut random = Rng::with_seed(1);
    let mut shirts: Vec<u32> = (1..100).collect();
    let mut text = String::new();
    for _ in 0..count {
        for player in 0..22 {
            shirts.swap(player, player + random.usize(..99 - player));
            let role = char::from(ROLES[random.usize(..ROLES.len())]);
            let name = name(&mut random);
            let spans = spans(&mut random, spans_each);
            text += &format!("{} {name} {role} {spans}\n", shirts[player]);
        }
        let defenders = 3 + random.usize(..3);
        let midfielders = 2 + random.usize(..3);
        text += &format!("{defenders}-{midfielders}-{}\n", 10 - defenders - midfielders);
    }
    text + "0\n"
}

fn spans(random: &mut Rng, count: fn(&mut Rng) -> usize) -> String {
    let mut first = 1970 + random.usize(..20);
    let mut spans = Vec::new();
    for _ in 0..count(random) {
        let last = first + random.usize(..6);
        spans.push(format!("{first}-{last}"));
        first = last + 1 + random.usize(..3);
    }
    random.shuffle(&mut spans);
    spans.join(" ")
}

/// The same squads with an accent in every name.
pub fn accented(squads: &str) -> String {
    let mut text = String::new();
    for line in squads.split_inclusive('\n') {
        match line.split_once(' ') {
            Some((shirt, rest)) => text += &format!("{shirt} {}é{}", &rest[..1], &rest[2..]),
            None => text += line,
        }
    }
    text
}

/// Students with five scores from 0 to 100.
pub fn class(count: usize) -> String {
    let mut random = Rng::with_seed(2);
    let mut text = String::new();
    for _ in 0..count {
        let scores = scores(&mut random, 0);
        text += &format!("{} {} {scores}\n", name(&mut random), name(&mut random));
    }
    text
}

/// Students who share twenty names and score from 90 to 100, so that many share their scores too.
pub fn namesakes(count: usize) -> String {
    let mut random = Rng::with_seed(3);
    let names: Vec<String> = (0..20).map(|_| name(&mut random)).collect();
    let mut text = String::new();
    for _ in 0..count {
        let first = random.choice(&names).unwrap();
        let last = random.choice(&names).unwrap();
        text += &format!("{first} {last} {}\n", scores(&mut random, 90));
    }
    text
}

fn scores(random: &mut Rng, lowest: usize) -> String {
    [(); 5].map(|()| random.usize(lowest..101).to_string()).join(" ")
}

/// What a program prints that asks for each score of this class by its number and the student's name.
pub fn prompts(class: &str) -> String {
    let mut text = String::new();
    for line in class.lines() {
        let name = line.trim_end_matches(|c: char| !c.is_alphabetic());
        for nth in 1..=5 {
            text += &format!("Score {nth} for {name}: ");
        }
    }
    text
}

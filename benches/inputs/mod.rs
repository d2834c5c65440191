//! The inputs of both benchmarks: ordinary ones, unlike those that `generate` aims at the edges.

use std::fmt::Write;

/// A linear congruential generator, so that every run measures the same input.
struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 =
            self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % bound
    }

    fn name(&mut self) -> String {
        let (capital, letters) = (char::from(b'A' + self.below(26) as u8), 3 + self.below(11));
        [capital]
            .into_iter()
            .chain((0..letters).map(|_| char::from(b'a' + self.below(26) as u8)))
            .collect()
    }
}

/// Squads in the usual formations, with shirts in any order and one to four spans a player.
pub fn squads(count: usize) -> String {
    let (mut random, mut text, mut shirts) = (Random(1), String::new(), Vec::from_iter(1..100));
    for _ in 0..count {
        for at in 0..22 {
            shirts.swap(at, at + random.below(99 - at));
            let role = b"GGGDDDDDDDMMMMMMMSSSSS"[random.below(22)];
            write!(text, "{} {} {}", shirts[at], random.name(), char::from(role)).unwrap();
            let mut first = 1970 + random.below(20);
            for _ in 0..=random.below(4) {
                let last = first + random.below(6);
                write!(text, " {first}-{last}").unwrap();
                first = last + 1 + random.below(3);
            }
            text.push('\n');
        }
        let (defenders, midfielders) = (3 + random.below(3), 2 + random.below(3));
        writeln!(text, "{defenders}-{midfielders}-{}", 10 - defenders - midfielders).unwrap();
    }
    text + "0\n"
}

/// Students with five scores from 0 to 100.
pub fn class(count: usize) -> String {
    let (mut random, mut text) = (Random(2), String::new());
    for _ in 0..count {
        let [a, b, c, d, e] = [(); 5].map(|()| random.below(101));
        writeln!(text, "{} {} {a} {b} {c} {d} {e}", random.name(), random.name()).unwrap();
    }
    text
}

//! Seeded random choices for generated input.

use std::ops::RangeInclusive;

/// A SplitMix64 generator. A squad takes hundreds of draws, so each has to be cheap.
#[derive(Clone)]
pub(crate) struct Dice(u64);

impl Dice {
    pub fn new(seed: u64) -> Dice {
        Dice(seed)
    }

    /// Another generator, independent of this one.
    pub fn fork(&mut self) -> Dice {
        Dice(self.next())
    }

    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    pub fn roll(&mut self, range: RangeInclusive<u32>) -> u32 {
        let sides = u64::from(range.end() - range.start()) + 1;
        range.start() + (((self.next() >> 32) * sides) >> 32) as u32
    }

    pub fn one_in(&mut self, chances: u32) -> bool {
        self.roll(1..=chances) == 1
    }

    pub fn index(&mut self, length: usize) -> usize {
        self.roll(0..=length as u32 - 1) as usize
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.index(items.len())].clone()
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.index(last + 1));
        }
    }

    /// A capitalised ASCII word.
    pub fn name(&mut self, letters: u32) -> String {
        let mut name = String::with_capacity(letters as usize);
        for at in 0..letters {
            name.push(
                self.pick(if at % 2 == 0 { b"bcdfghjklmnprstvwz" } else { b"aeiouy" }).into(),
            );
        }
        name[..1].make_ascii_uppercase();
        name
    }
}

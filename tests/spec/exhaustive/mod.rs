//! Whole domains, against answers worked out apart from the rules.

mod grades;
mod lineup;

/// The lowest digits of a number in this base, the lowest first. Counting up through the numbers gives
/// every way to make `count` choices, each among `base` things.
fn digits(mut number: usize, base: usize, count: usize) -> Vec<usize> {
    let mut digits = Vec::with_capacity(count);
    for _ in 0..count {
        digits.push(number % base);
        number /= base;
    }
    digits
}

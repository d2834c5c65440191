//! What a summary can truly say of a column of numbers.

/// The mean, three kinds of median, the least, the greatest, the sum and two kinds of deviation.
pub type Statistics = [f64; 9];
pub const MEDIAN: usize = 1;
pub const GREATEST: usize = 5;

pub fn statistics(mut values: Vec<f64>) -> Statistics {
    values.sort_by(f64::total_cmp);
    let Some(last) = values.len().checked_sub(1) else { return [f64::NAN; 9] };
    let [least, low, high, most] = [0, last / 2, last.div_ceil(2), last].map(|at| values[at]);
    let sum: f64 = values.iter().sum();
    let mean = sum / values.len() as f64;
    // A deviation of 0 would excuse a row of zeros.
    let squares =
        if least < most { values.iter().map(|it| (it - mean).powi(2)).sum() } else { f64::NAN };
    let [spread, of_a_sample] = [last + 1, last].map(|count| (squares / count as f64).sqrt());
    [mean, low.midpoint(high), low, high, least, most, sum, spread, of_a_sample]
}

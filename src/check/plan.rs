//! What is sent, and in which order: any input that shows the layout, then the vectors, then every formation or
//! total, then generated items. Nothing is run here.

use std::iter;
use std::ops::Range;

use fastrand::Rng;

use super::problem::Problem;
use super::setup::{LARGEST_RUN, Setup, Size};

/// Generated items go alone, then a few at a time, and after these sizes in full runs.
const FIRST_SIZES: [usize; 14] = [1, 1, 1, 1, 1, 1, 2, 2, 2, 3, 5, 10, 40, 200];
/// Unless a number of cases is given, this many full runs are generated, since it is runs that take the time.
const USUAL_FULL_RUNS: usize = 10;
const FEWEST_USUAL_CASES: usize = 100;
/// A vector with up to this many items tests something in each of them. A longer one tests the input's length.
const SHORT_VECTOR: usize = 4;

/// One input: these items, and then generated ones until it has `size`.
pub struct Input<'a, P: Problem> {
    items: &'a [P::Item],
    size: usize,
}

impl<P: Problem> Input<'_, P> {
    /// All of its items. They are made only when the input is sent, so that a long suite takes no more memory.
    pub fn filled(&self, setup: &Setup<P>, rng: &mut Rng) -> Vec<P::Item> {
        let size = self.size.max(*setup.size.start());
        let lacking = size.saturating_sub(self.items.len());
        let mut items = self.items.to_vec();
        items.extend(setup.problem.generate(&mut rng.fork(), lacking));
        items
    }
}

pub struct Plan<P: Problem> {
    /// The items of each input that is the same in every suite of this size.
    fixed: Vec<Vec<P::Item>>,
    /// Whether the first of those inputs is there to show the layout.
    pub starts_with_telling_items: bool,
    /// Which of those inputs have every formation or total between them, and that in words.
    pub exhaustive: Range<usize>,
    pub exhaustive_in_words: String,
    /// How many items follow the fixed ones.
    generated: usize,
    /// How many vectors are too long or too short for a run.
    pub unfit_vectors: usize,
}

impl<P: Problem> Plan<P> {
    pub fn new(setup: &Setup<P>, rng: &mut Rng) -> Self {
        let mut fixed = Vec::new();
        fixed.extend(setup.problem.telling_items(setup.most()));
        let starts_with_telling_items = !fixed.is_empty();

        let mut unfit_vectors = 0;
        for (_, mut items) in setup.problem.vectors() {
            if setup.size.contains(&items.len()) {
                fixed.push(items);
                continue;
            }
            // One that is too small is filled up later, unless it is empty. One that is too large is sent in
            // parts if it is a `SHORT_VECTOR`, and is otherwise cut.
            unfit_vectors += 1;
            items.truncate(SHORT_VECTOR.max(setup.most()));
            fixed.extend(items.chunks(setup.most()).map(Vec::from));
        }

        let (items, exhaustive_in_words) = setup.problem.exhaustive(rng);
        let first_exhaustive = fixed.len();
        fixed.extend(items.chunks(setup.most()).map(Vec::from));
        let exhaustive = first_exhaustive..fixed.len();

        let usual_cases = (USUAL_FULL_RUNS * setup.most()).max(FEWEST_USUAL_CASES);
        let generated = setup.cases.unwrap_or(usual_cases);
        Plan {
            fixed,
            starts_with_telling_items,
            exhaustive,
            exhaustive_in_words,
            generated,
            unfit_vectors,
        }
    }

    pub fn inputs(&self, size: &Size) -> impl Iterator<Item = Input<'_, P>> {
        let fixed = self.fixed.iter().map(|items| Input { items, size: items.len() });
        let sizes = run_sizes(self.generated, &FIRST_SIZES, size);
        fixed.chain(sizes.map(|size| Input { items: &[], size }))
    }

    /// The items of a shorter suite, to follow this many inputs: the other fixed ones, and a few generated.
    pub fn shortened(&self, problem: &P, inputs_sent: usize, rng: &mut Rng) -> Vec<P::Item> {
        let mut items: Vec<_> = self.fixed.iter().skip(inputs_sent).flatten().cloned().collect();
        items.extend(problem.generate(rng, self.generated.min(LARGEST_RUN)));
        items
    }
}

/// These items, in as few inputs as the size allows.
pub fn in_full_runs<'a, P: Problem>(
    items: &'a [P::Item],
    size: &Size,
) -> impl Iterator<Item = Input<'a, P>> {
    items.chunks(*size.end()).map(|items| Input { items, size: items.len() })
}

/// Splits a number of items into runs: first of the sizes given, and then of the largest.
pub fn run_sizes(items: usize, first: &[usize], size: &Size) -> impl Iterator<Item = usize> {
    let mut wanted = first.iter().copied();
    let mut left = items;
    iter::from_fn(move || {
        if left == 0 {
            return None;
        }
        let wanted = wanted.next().unwrap_or(LARGEST_RUN);
        let count = wanted.clamp(*size.start(), *size.end()).min(left);
        left -= count;
        Some(count)
    })
}

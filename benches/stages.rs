//! The throughput of each stage, for both problems, at two sizes ten times apart.

mod inputs;

use std::hint::black_box;
use std::time::Duration;

use criterion::measurement::WallTime;
use criterion::{
    BenchmarkGroup, BenchmarkId, Criterion, Throughput, criterion_group, criterion_main,
};
use roster_spec::Compare;
use roster_spec::grades::{self, Policy, Student};
use roster_spec::lineup::{self, Case};

fn stage<T>(group: &mut BenchmarkGroup<WallTime>, name: &str, size: usize, work: impl Fn() -> T) {
    group.throughput(Throughput::Elements(size as u64));
    group.bench_function(BenchmarkId::new(name, size), |bencher| bencher.iter(&work));
}

fn lineup(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("lineup");
    for size in [1_000, 10_000] {
        let input = inputs::squads(size);
        let cases = parse_cases(&input);
        let answers: Vec<_> = cases.iter().map(lineup::select).collect();
        let output = lineup::output(&cases);

        stage(&mut group, "parse", size, || parse_cases(&input));
        stage(&mut group, "rules", size, || cases.iter().map(lineup::select).collect::<Vec<_>>());
        stage(&mut group, "render", size, || {
            answers.iter().map(|answer| lineup::render(answer.as_ref())).collect::<Vec<_>>()
        });
        stage(&mut group, "judge", size, || {
            assert_eq!(lineup::judge(&cases, &output, Compare::Lines), []);
        });
        stage(&mut group, "end-to-end", size, || lineup::output(&parse_cases(&input)));
    }
}

fn parse_cases(input: &str) -> Vec<Case> {
    lineup::parse(black_box(input)).unwrap().value
}

fn grades(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("grades");
    let policy = Policy::default();
    for size in [10_000, 100_000] {
        let input = inputs::class(size);
        let class = parse_class(&input);
        let rows = grades::rank(&class, &policy);
        let output = grades::output(&class, &policy);

        stage(&mut group, "parse", size, || parse_class(&input));
        stage(&mut group, "rules", size, || grades::rank(&class, &policy));
        stage(&mut group, "render", size, || grades::render(&rows, policy.profile));
        stage(&mut group, "judge", size, || {
            assert_eq!(grades::judge(&class, &output, &policy, Compare::Values), []);
        });
        stage(&mut group, "end-to-end", size, || grades::output(&parse_class(&input), &policy));
    }
}

fn parse_class(input: &str) -> Vec<Student> {
    grades::parse(black_box(input)).unwrap().value
}

fn settings() -> Criterion {
    let criterion = Criterion::default().sample_size(20);
    criterion.warm_up_time(Duration::from_secs(1)).measurement_time(Duration::from_secs(3))
}

criterion_group! {
    name = stages;
    config = settings();
    targets = lineup, grades
}
criterion_main!(stages);

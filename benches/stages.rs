//! The throughput of each stage, for both problems, at two sizes ten times apart.

mod inputs;

use std::hint::black_box;
use std::time::Duration;

use criterion::measurement::WallTime;
use criterion::{
    BenchmarkGroup, BenchmarkId, Criterion, Throughput, criterion_group, criterion_main,
};
use roster_spec::Compare;
use roster_spec::grades::{self, Policy};
use roster_spec::lineup;

fn stage<T>(group: &mut BenchmarkGroup<WallTime>, name: &str, size: usize, work: impl Fn() -> T) {
    group.throughput(Throughput::Elements(size as u64));
    group.bench_function(BenchmarkId::new(name, size), |bencher| bencher.iter(&work));
}

fn lineup(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("lineup");
    for size in [1_000, 10_000] {
        let input = inputs::squads(size);
        let parse = || lineup::parse(black_box(&input)).unwrap().value;
        let cases = parse();
        let select = || cases.iter().map(lineup::select).collect::<Vec<_>>();
        let (answers, output) = (select(), lineup::output(&cases));
        stage(&mut group, "parse", size, parse);
        stage(&mut group, "rules", size, select);
        stage(&mut group, "render", size, || {
            answers.iter().map(|answer| lineup::render(answer.as_ref())).collect::<Vec<_>>()
        });
        stage(&mut group, "judge", size, || {
            assert_eq!(lineup::judge(&cases, &output, Compare::Lines), [])
        });
        stage(&mut group, "end-to-end", size, || lineup::output(&parse()));
    }
}

fn grades(criterion: &mut Criterion) {
    let (mut group, policy) = (criterion.benchmark_group("grades"), Policy::default());
    for size in [10_000, 100_000] {
        let input = inputs::class(size);
        let parse = || grades::parse(black_box(&input)).unwrap().value;
        let class = parse();
        let (rows, output) = (grades::rank(&class, &policy), grades::output(&class, &policy));
        stage(&mut group, "parse", size, parse);
        stage(&mut group, "rules", size, || grades::rank(&class, &policy));
        stage(&mut group, "render", size, || grades::render(&rows, policy.profile));
        stage(&mut group, "judge", size, || {
            assert_eq!(grades::judge(&class, &output, &policy, Compare::Values), [])
        });
        stage(&mut group, "end-to-end", size, || grades::output(&parse(), &policy));
    }
}

criterion_group! {
    name = stages;
    config = Criterion::default().sample_size(20).warm_up_time(Duration::from_secs(1)).measurement_time(Duration::from_secs(3));
    targets = lineup, grades
}
criterion_main!(stages);

//! Work on several threads, with the results in order.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::thread;

/// Does the work for each item, on up to this many threads. This thread is one of them.
pub fn in_parallel<I: Send, T: Send>(
    items: Vec<I>,
    jobs: usize,
    work: impl Fn(I) -> T + Sync,
) -> Vec<T> {
    let jobs = jobs.min(items.len());
    let queue = Mutex::new(items.into_iter().enumerate());
    let results = Mutex::new(BTreeMap::new());
    thread::scope(|scope| {
        for _ in 1..jobs {
            // If a thread cannot be started, the others do its share.
            let _ = thread::Builder::new()
                .spawn_scoped(scope, || work_through(&queue, &work, &results));
        }
        work_through(&queue, &work, &results);
    });
    results.into_inner().expect("no worker panicked").into_values().collect()
}

fn work_through<I, T>(
    queue: &Mutex<impl Iterator<Item = (usize, I)>>,
    work: &impl Fn(I) -> T,
    results: &Mutex<BTreeMap<usize, T>>,
) {
    loop {
        let Some((index, item)) = queue.lock().expect("no worker panicked").next() else { return };
        let result = work(item);
        results.lock().expect("no worker panicked").insert(index, result);
    }
}

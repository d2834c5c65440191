//! The README's `console` blocks show what their commands really print. They are rewritten as snapshots are.

use crate::support::Folder;

#[test]
fn each_console_block_is_true() {
    let folder = Folder::new();
    std::os::unix::fs::symlink(concat!(env!("CARGO_MANIFEST_DIR"), "/spec"), folder.path("spec"))
        .unwrap();
    let readme = include_str!("../../README.md");
    let blocks =
        readme.split("```console\n").skip(1).map(|block| block.split("```").next().unwrap());
    assert_ne!(blocks.clone().count(), 0);
    let rerun = |line: &str| {
        let ran = folder.shell(line.strip_prefix("$ ")?);
        Some(format!("{line}\n{}{}", ran.stdout, ran.stderr))
    };
    let replace = |all: String, old: &str| {
        all.replace(old, &String::from_iter(old.lines().filter_map(rerun)))
    };
    let true_text = blocks.fold(readme.to_owned(), replace);
    if std::env::var("INSTA_UPDATE").is_ok_and(|it| it == "always") && true_text != readme {
        std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/README.md"), true_text).unwrap();
    } else {
        assert_eq!(true_text, readme);
    }
}

//! The README's `console` blocks show what their commands really print.

use crate::support::Folder;

#[test]
fn each_console_block_is_true() {
    let folder = Folder::new();
    std::os::unix::fs::symlink(concat!(env!("CARGO_MANIFEST_DIR"), "/spec"), folder.path("spec"))
        .unwrap();
    let blocks: Vec<&str> = include_str!("../../README.md").split("```console\n").skip(1).collect();
    assert!(!blocks.is_empty());
    for block in blocks.iter().map(|block| block.split("```").next().unwrap()) {
        let rerun = |line: &str| {
            let ran = folder.shell(line.strip_prefix("$ ")?);
            Some(format!("{line}\n{}{}", ran.stdout, ran.stderr))
        };
        assert_eq!(block.lines().filter_map(rerun).collect::<String>(), block);
    }
}

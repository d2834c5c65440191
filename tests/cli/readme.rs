//! The README's `console` blocks show what their commands really print. They are rewritten as snapshots are.

use crate::support::Folder;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The block's commands, each with what it prints now.
fn run_again(block: &str, folder: &Folder) -> String {
    let mut text = String::new();
    for command in block.lines().filter_map(|line| line.strip_prefix("$ ")) {
        let ran = folder.shell(command);
        text += &format!("$ {command}\n{}{}", ran.stdout, ran.stderr);
    }
    text
}

#[test]
fn each_console_block_is_true() {
    let folder = Folder::new();
    std::os::unix::fs::symlink(format!("{ROOT}/spec"), folder.path("spec")).unwrap();
    let readme = include_str!("../../README.md");
    assert!(readme.contains("```console\n"));

    let mut true_text = readme.to_owned();
    for rest in readme.split("```console\n").skip(1) {
        let (block, _) = rest.split_once("```").unwrap();
        true_text = true_text.replace(block, &run_again(block, &folder));
    }

    if std::env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always") && true_text != readme {
        std::fs::write(format!("{ROOT}/README.md"), true_text).unwrap();
    } else {
        assert_eq!(true_text, readme);
    }
}

//! Marks the class in the folder `all`, and makes sure each time that no file was changed or left behind.

use serde_json::Value;

use crate::support::{Folder, Ran};

/// A right program, as a line of shell.
pub const RIGHT: &str = "roster-spec lineup";
pub const CHECK: &str = "roster-spec check lineup --cases 0 --size 1..40 --programs list.toml";
pub const SCRIPTS: &str = "each = 'all/*/main.sh'\nrun = ['sh', '{file}']";

/// Starts a command as a user who is bound by permissions. Root is not.
pub const UNPRIVILEGED: &str =
    "$([ $(id -u) = 0 ] && echo setpriv --bounding-set -dac_override,-dac_read_search)";

pub fn write_list(folder: &Folder, tables: &[&str]) {
    let list: String = tables.iter().map(|table| format!("[[program]]\n{table}\n")).collect();
    folder.write("list.toml", list);
}

/// The name, kind, permissions and checksum of each file, but for those that marking may write.
/// A file of a MiB or more has only its length.
pub fn fingerprint(folder: &Folder) -> String {
    let find =
        r"find . \( -path ./tmp -o -path ./home -o -path ./reports -o -name marks.csv \) -prune -o";
    let line = format!(
        "{{ {find} -type f -size -2048 -exec cksum {{}} +; {find} ! -type d -exec ls -l {{}} +; {find} -print; }} \
         2> /dev/null | cat -v | sort"
    );
    folder.shell(&line).ok()
}

/// Runs this line of shell, with a `TMPDIR` and a `HOME` of its own.
#[track_caller]
pub fn run_harmlessly(folder: &Folder, line: &str) -> Ran {
    let before = fingerprint(folder);
    let ran =
        folder.shell(&format!("mkdir -p tmp home; export TMPDIR=$PWD/tmp HOME=$PWD/home\n{line}"));
    assert_eq!(fingerprint(folder), before);
    assert_eq!(folder.shell("ls -A tmp").ok(), "");
    ran
}

/// Marks the class with these tables. The prefix stands before the command, in a line of shell.
#[track_caller]
pub fn mark_after(prefix: &str, folder: &Folder, tables: &[&str]) -> Ran {
    write_list(folder, tables);
    run_harmlessly(folder, &format!("{prefix} {CHECK} --jobs 2 --format json"))
}

#[track_caller]
pub fn mark(folder: &Folder, tables: &[&str]) -> Ran {
    mark_after("", folder, tables)
}

/// The report on each program.
#[track_caller]
pub fn reports(ran: &Ran) -> Vec<Value> {
    ran.json()["programs"].as_array().unwrap().clone()
}

/// `pass`, the stage at which the program could not be run, or its first finding's message.
fn result(report: &Value) -> String {
    let all = [&report["error"]["stage"], &report["findings"][0]["message"], &report["verdict"]];
    all.iter().find_map(|value| value.as_str()).unwrap().to_owned()
}

#[track_caller]
pub fn results(ran: &Ran) -> Vec<String> {
    reports(ran).iter().map(result).collect()
}

/// A table whose build runs a line of shell and then fails, so that [`printed`] has its output.
/// The words after it are there only to name things.
pub fn probe(pattern: &str, line: &str, words: &[&str]) -> String {
    format!(
        "each = '{pattern}'\nbuild = ['sh', '-c', '''{line}\nexit 1''', {}]\nrun = ['true']",
        words.iter().map(|word| format!("{word:?},")).collect::<String>()
    )
}

/// A line of shell that prints each file of the whole copy, from the list's folder.
pub const LIST_THE_COPY: &str = "cd ${PWD%%/all*} && find . ! -type d | cut -c3- | LC_ALL=C sort";

/// What each build printed, with spaces for its line breaks.
#[track_caller]
pub fn printed(ran: &Ran) -> Vec<String> {
    let mut all = Vec::new();
    for report in reports(ran) {
        let output = report["error"]["output"].as_str().unwrap();
        all.push(output.trim_end().replace('\n', " "));
    }
    all
}

/// A folder with these files, all empty.
pub fn with_files(names: &[&str]) -> Folder {
    let folder = Folder::new();
    for name in names {
        folder.write(name, "");
    }
    folder
}

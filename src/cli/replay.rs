//! The line of shell that repeats the check of one program.

use std::path::Path;

use super::args::{CheckArgs, TIMEOUT};
use super::list::Entry;
use crate::base::text::{is_visible, joined};
use crate::check::suite::Settings;

/// It has every option that the verdict depends on.
pub fn command(problem: &str, args: &CheckArgs, entry: &Entry) -> String {
    let (way, timeout) = (&entry.run.way, args.timeout.as_secs_f64().to_string());
    let mut flags = args.task.policy.flags();
    flags.extend([
        ("--dialect", way.dialect.map(|dialect| dialect.to_string())),
        ("--compare", args.mode.compare.map(|compare| compare.to_string())),
        ("--cases", (args.cases != Settings::CASES).then(|| args.cases.to_string())),
        ("--timeout", (timeout != TIMEOUT).then_some(timeout)),
        ("--jobs", args.jobs.map(|jobs| jobs.to_string())),
        ("--seed", Some(args.seed.to_string())),
        ("--size", way.size.as_ref().map(|size| format!("{}..{}", size.start(), size.end()))),
        ("--input-file", way.input_file.clone()),
        ("--output-file", way.output_file.clone()),
        ("--closing-line", way.closing_line.clone()),
    ]);
    let flags = flags
        .into_iter()
        .filter_map(|(flag, value)| Some(format!("{flag} {}", shell_word(&value?))));
    let words = entry.run.command.iter().map(|word| shell_word(word));
    let line =
        format!("roster-spec check {problem} {} -- {}", joined(flags, " "), joined(words, " "));
    if entry.dir == Path::new(".") {
        return line;
    }
    let dir = entry.dir.to_string_lossy();
    format!("(cd {}{} && {line})", if dir.starts_with('-') { "./" } else { "" }, shell_word(&dir))
}

/// The word as a POSIX shell would have to be given it, on one line and in visible characters.
pub fn shell_word(word: &str) -> String {
    let quoted = |text: &str| shlex::try_quote(text).expect("NUL is not visible").into_owned();
    let spelled = |run: &[char]| match run[0] {
        c if is_visible(c) => quoted(&String::from_iter(run)),
        // A command's output loses its last line break, but the shell's separators end with one.
        '\n' => "\"${IFS#??}\"".to_owned(),
        c => {
            let octal =
                c.to_string().bytes().map(|byte| format!("\\{byte:03o}")).collect::<String>();
            format!("\"$(printf '{octal}')\"")
        }
    };
    let chars: Vec<char> = word.chars().collect();
    let runs = chars.chunk_by(|&one, &next| is_visible(one) && is_visible(next));
    if word.is_empty() { quoted(word) } else { runs.map(spelled).collect() }
}

//! The `check` command.
//!
//! `load` finds the programs. `schedule` has `checker` check each of them, and `reports` saves what it finds.
//! At the end, the marks are printed in one of the `formats`.

use std::collections::BTreeSet;

use super::args::{CheckArgs, CheckFormat};
use super::checker::Checker;
use super::error::Error;
use super::mark::{Mark, verdict_on_all};
use super::replay::Replay;
use super::reports::Reports;
use super::schedule::{Done, Schedule};
use super::terminal::{self, eprint, warn};
use super::{files, formats, interrupt, load};
use crate::check::examine::Diagnose;
use crate::check::terms::Verdict;
use crate::check::text::report_text;
use crate::run;

pub fn run<P: Diagnose>(problem: &P, args: &CheckArgs) -> Result<Verdict, Error> {
    let (class, origin) = load::load(args)?;
    let chosen = load::chosen(&class, args)?;
    for warning in &class.warnings {
        warn(warning);
    }
    let reports = Reports::new(&class, args);
    for &index in &chosen {
        reports.make_sure_of_room(index)?;
    }

    run::adopt_orphans();
    interrupt::watch().map_err(run::Error::cannot("start a thread to watch for Ctrl-C"))?;
    let replay = Replay::new(P::NAME, origin);
    let checker = Checker { problem, args, bounds: &class.bounds, replay };
    let schedule = Schedule { checker, entries: &class.entries, reports: &reports };
    let done = schedule.check_all(&chosen, args.programs_at_once());
    terminal::progress("");

    let done = done?;
    reports.remove_outdated(&chosen);
    present(done, args)
}

/// Prints the warnings and the marks, and says where the reports are.
fn present<P: Diagnose>(all: Vec<Done<P>>, args: &CheckArgs) -> Result<Verdict, Error> {
    let mut marks = Vec::new();
    let mut warnings = BTreeSet::new();
    let mut all_saved = Ok(());
    for Done { checked, saved } in all {
        marks.push(checked.mark);
        warnings.extend(checked.warnings);
        all_saved = all_saved.and(saved);
    }

    for warning in &warnings {
        warn(warning);
    }
    terminal::print(&formatted(&marks, args))?;

    // A report that cannot be saved is an error only once the marks are out.
    all_saved?;
    if let Some(folder) = &args.save {
        let noun = if args.programs.is_some() { "reports" } else { "report" };
        eprint(&format!("saved the {noun} in {}\n", files::name(folder)));
    }
    Ok(verdict_on_all(&marks))
}

fn formatted(marks: &[Mark], args: &CheckArgs) -> String {
    let is_a_list = args.programs.is_some();
    match args.format {
        CheckFormat::Text if is_a_list => formats::table(marks),
        CheckFormat::Text => report_text(&marks[0].report),
        CheckFormat::Json if is_a_list => formats::json_list(marks),
        CheckFormat::Json => formats::json(&marks[0].report),
        CheckFormat::Junit => formats::junit(marks),
        CheckFormat::Csv => formats::csv(marks),
    }
}

//! The `lineup` command, which answers each case as it arrives.

use std::cell::RefCell;
use std::io::{self, Read, Write};

use super::{Explained, JsonArray, Reason};
use crate::RuleId::{LineupCaptain, LineupCaptainTie, LineupImpossible, LineupPick, LineupRecord};
use crate::base::text::{counted, joined};
use crate::cli::args::{Source, TextOrJson};
use crate::cli::{Stop, files};
use crate::lineup::data::Answer;
use crate::lineup::parse::Reader;
use crate::lineup::render::push_answer;
use crate::lineup::rules::candidates;
use crate::lineup::{Case, Lineup, Player, Role, select};

pub fn print(source: &Source, format: TextOrJson) -> Result<(), Stop> {
    let out = RefCell::new(files::stdout());
    let input =
        FlushFirst { input: files::open_text(&source.file, source.encoding.encoding)?, out: &out };
    let mut printer = Printer {
        json: (format == TextOrJson::Json).then(JsonArray::default),
        explain: source.explain,
        text: String::new(),
    };
    let written = files::parsing(&source.file, source.strict, |warnings| {
        let mut written = Ok(());
        for case in Reader::new(input, warnings) {
            // The answers so far go out ahead of any message.
            let case = case.inspect_err(|_| drop(out.borrow_mut().flush()))?;
            written = printer.answer(&mut *out.borrow_mut(), &case);
            if written.is_err() {
                break;
            }
        }
        let mut out = out.borrow_mut();
        Ok(written.and_then(|()| printer.finish(&mut *out)).and_then(|()| out.flush()))
    });
    Ok(written??)
}

/// Sends the answers so far before it waits for more input, so that a slow pipe gets each in time.
struct FlushFirst<'a, R, W> {
    input: R,
    out: &'a RefCell<W>,
}

impl<R: Read, W: Write> Read for FlushFirst<'_, R, W> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // What fails to go out stays in the buffer, and fails again at a later write.
        let _ = self.out.borrow_mut().flush();
        self.input.read(buffer)
    }
}

struct Printer {
    json: Option<JsonArray>,
    explain: bool,
    /// Room for an answer, kept from one to the next.
    text: String,
}

impl Printer {
    fn answer(&mut self, out: &mut impl Write, case: &Case) -> io::Result<()> {
        let lineup = select(case);
        let explanation = if self.explain { explain(case, lineup.as_ref()) } else { Vec::new() };
        if let Some(array) = &mut self.json {
            return array
                .push(out, &Explained { answer: Answer::new(lineup.as_ref()), explanation });
        }
        self.text.clear();
        push_answer(&mut self.text, lineup.as_ref().map(Lineup::players));
        // The reasons stand between the answer and its empty line.
        self.text.pop();
        self.text.extend(explanation.iter().map(|reason| format!("    {reason}\n")));
        self.text.push('\n');
        out.write_all(self.text.as_bytes())
    }

    fn finish(self, out: &mut impl Write) -> io::Result<()> {
        self.json.map_or(Ok(()), |array| array.finish(out))
    }
}

/// Why a case has its answer, rule by rule.
fn explain(case: &Case, lineup: Option<&Lineup>) -> Vec<Reason> {
    let Some(lineup) = lineup else {
        return Role::ALL.into_iter().filter_map(|role| shortage(case, role)).collect();
    };
    let picks = Role::ALL.into_iter().map(|role| pick(case, role));
    let records = lineup.players().iter().map(|player| record(player));
    picks.chain(records).chain(captaincy(lineup)).collect()
}

fn shortage(case: &Case, role: Role) -> Option<Reason> {
    let formation = case.formation();
    let (has, needs) = (candidates(case, role).len(), formation.places(role));
    let message = format!("{formation} needs {}; the squad has {has}", counted(needs, role.noun()));
    (has < needs).then(|| Reason::new(LineupImpossible, message))
}

fn pick(case: &Case, role: Role) -> Reason {
    let places = case.formation().places(role);
    let candidates = candidates(case, role);
    let (picked, left_out) = candidates.split_at(places);
    let (picked, left_out) = (shirts(picked), shirts(left_out));
    let places = counted(places, role.noun());
    Reason::new(LineupPick, format!("{places}: picked {picked}; left out {left_out}"))
}

fn record(player: &Player) -> Reason {
    let (shirt, name, years) = (player.shirt(), player.name(), counted(player.record(), "year"));
    Reason::new(
        LineupRecord,
        format!("{shirt} {name} has {years}: {}", joined(player.spans(), " ")),
    )
}

fn captaincy(lineup: &Lineup) -> Vec<Reason> {
    let (shirt, longest) = (lineup.captain().shirt(), lineup.captain().record());
    let mut leaders = lineup.players().to_vec();
    leaders.retain(|player| player.record() == longest);
    leaders.sort_by_key(|player| player.shirt());
    let (years, holders) = (counted(longest, "year"), shirts(&leaders));
    let message = format!("the longest record of the eleven is {years}, held by {holders}");
    let mut reasons = vec![Reason::new(LineupCaptain, message)];
    if leaders.len() > 1 {
        reasons
            .push(Reason::new(LineupCaptainTie, format!("{shirt} is the highest of those shirts")));
    }
    reasons
}

fn shirts(players: &[&Player]) -> String {
    match players {
        [] => "nobody".to_owned(),
        _ => joined(players.iter().map(|player| player.shirt()), ", "),
    }
}

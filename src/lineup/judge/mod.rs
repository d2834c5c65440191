//! The second definition: each rule as a relation between a case and a claimed answer.
//!
//! Nothing here sorts players, takes a maximum or calls `rules`.

mod reader;

use self::reader::{Claim, answers, claim, typed_claim};
use super::model::{Case, Player, Role, SQUAD};
use super::render::{IMPOSSIBLE, push_answer};
use crate::RuleId::{
    self, LineupCaptain, LineupCaptainTie, LineupComplete, LineupImpossible, LineupLayout,
    LineupOrder, LineupPick, LineupRecord,
};
use crate::base::finding::{Ending, Judgement};
use crate::base::text::{counted, joined, quoted, words};
use crate::{Compare, Finding};

/// A case's lines of plain input: the players, then the formation.
pub const CASE_LINES: usize = SQUAD + 1;

/// How a relation fails: in words, and which players show it.
type Wrong<'a> = Option<(String, Vec<&'a Player>)>;

pub fn judge(cases: &[Case], output: &str, compare: Compare, ending: Ending) -> Judgement {
    let output = match ending {
        Ending::Whole => compare.start(output),
        Ending::CutOff => compare.start(&output[..output.rfind('\n').map_or(0, |end| end + 1)]),
    };
    let answers = answers(output, cases.len());
    let claims: Vec<Claim> =
        cases.iter().zip(&answers).map(|(case, part)| claim(case, &output[part.clone()])).collect();
    let mut judgement = Judgement::default();
    let mut aligned = claims.len();
    if answers.len() != cases.len() || ending == Ending::CutOff {
        // Some answer is missing or spare, so only those that clearly fit their case are judged.
        let fitting =
            cases.iter().zip(&claims).take_while(|(case, claim)| fits(case, claim)).count();
        aligned = fitting;
        if ending == Ending::Whole {
            // With answers to spare, the last one that fits may be the start of a longer one.
            aligned = fitting.saturating_sub(usize::from(answers.len() > cases.len()));
            let message = miscount(cases.len(), answers.len(), claims.get(fitting));
            judgement.findings.push(Finding::new(LineupComplete, message, 0..cases.len(), output));
        } else if answers.len() == cases.len() {
            // Every case has an answer, so they are aligned. Only the last can be cut off.
            aligned = fitting.max(cases.len().saturating_sub(1));
        }
    } else if cases.is_empty() {
        let message = compare.difference(output, "", true);
        judgement
            .findings
            .extend(message.map(|message| Finding::new(LineupLayout, message, [], output)));
    }
    for (index, claim) in claims.iter().enumerate().take(aligned) {
        let (printed, is_last) = (&output[answers[index].clone()], index + 1 == answers.len());
        note(&mut judgement, cases, index, claim, printed);
        if compare == Compare::Values || (is_last && ending == Ending::CutOff) {
            continue;
        }
        let Some(laid_out) = laid_out(claim) else { continue };
        judgement.tested.insert(LineupLayout);
        if judgement.finding(LineupLayout).is_none()
            && let Some(message) = compare.difference(printed, &laid_out, is_last)
        {
            // What separates two answers may show only when the second is there.
            let last = (index + 1).min(aligned - 1);
            let printed = &output[answers[index].start..answers[last].end];
            let message = placed(cases, index, message);
            judgement.findings.push(Finding::new(LineupLayout, message, index..=last, printed));
        }
    }
    finish(judgement, cases)
}

/// As [`judge`], for answers that are lists of shirts. There is one for each case.
pub fn judge_typed(cases: &[Case], answers: &[Option<Vec<u32>>]) -> Judgement {
    let mut judgement = Judgement::default();
    for (index, (case, shirts)) in cases.iter().zip(answers).enumerate() {
        let (claim, printed) =
            (typed_claim(case, shirts.as_deref()), shown(case, shirts.as_deref()));
        note(&mut judgement, cases, index, &claim, &printed);
    }
    finish(judgement, cases)
}

/// A list of shirts as the rows that it stands for.
pub fn shown(case: &Case, shirts: Option<&[u32]>) -> String {
    let row = |&shirt: &u32| match case.squad().iter().find(|player| player.shirt() == shirt) {
        Some(player) => format!("{shirt} {} {}\n", player.name(), player.role()),
        None => format!("{shirt} ? ?\n"),
    };
    shirts.map_or(format!("{IMPOSSIBLE}\n"), |shirts| shirts.iter().map(row).collect()) + "\n"
}

/// Adds what one answer establishes. Only the first case that breaks a rule gets a finding.
fn note(judgement: &mut Judgement, cases: &[Case], index: usize, claim: &Claim, printed: &str) {
    let case = &cases[index];
    judgement.answered += usize::from(!matches!(claim, Claim::Unreadable { .. }));
    for (rule, wrong) in relations(case, claim) {
        judgement.tested.insert(rule);
        let Some((message, players)) = wrong.filter(|_| judgement.finding(rule).is_none()) else {
            continue;
        };
        let mut lines: Vec<usize> =
            (0..SQUAD).filter(|&at| players.contains(&&case.squad()[at])).collect();
        lines.extend(
            (rule == LineupImpossible || (rule == LineupPick && lines.is_empty())).then_some(SQUAD),
        );
        let marked = lines.iter().map(|line| index * CASE_LINES + line).collect();
        let finding = Finding::new(rule, placed(cases, index, message), [index], printed);
        judgement.findings.push(Finding { marked, ..finding });
    }
}

fn finish(mut judgement: Judgement, cases: &[Case]) -> Judgement {
    judgement.findings.sort_by_key(|finding| finding.rule);
    if judgement.answered == cases.len() && !cases.is_empty() {
        judgement.tested.insert(LineupComplete);
    }
    // An output shows no records. A right captain is the only sign that they were counted rightly.
    let is_broken = |rule| judgement.finding(rule).is_some();
    if judgement.tested.contains(&LineupCaptain)
        && !is_broken(LineupCaptain)
        && !is_broken(LineupCaptainTie)
    {
        judgement.tested.insert(LineupRecord);
    }
    judgement
}

fn placed(cases: &[Case], index: usize, message: String) -> String {
    if cases.len() > 1 { format!("case {}: {message}", index + 1) } else { message }
}

fn fits(case: &Case, claim: &Claim) -> bool {
    match claim {
        Claim::Impossible(_) => shortage(case).is_some(),
        Claim::Players(listed) => listed.len() == 11,
        Claim::Unreadable { .. } => false,
    }
}

fn miscount(cases: usize, answers: usize, first_misfit: Option<&Claim>) -> String {
    let answers = if answers > cases {
        "more answers than that".to_owned()
    } else {
        counted(answers, "answer")
    };
    let message = format!("the input has {} and the output has {answers}", counted(cases, "case"));
    match first_misfit {
        Some(Claim::Unreadable { why, .. }) => format!("{message}; {why}"),
        Some(Claim::Players(listed)) => {
            format!("{message}; one has {}", counted(listed.len(), "player"))
        }
        _ => message,
    }
}

/// The rules that this claim puts to the test, each with what is wrong, if anything is.
fn relations<'a>(case: &'a Case, claim: &Claim<'a>) -> Vec<(RuleId, Wrong<'a>)> {
    let only = |rule, message: String| vec![(rule, Some((message, Vec::new())))];
    match (claim, shortage(case)) {
        (Claim::Impossible(line), Some(_)) if is_worded_rightly(line) => {
            vec![(LineupImpossible, None)]
        }
        (Claim::Impossible(line), Some(_)) => {
            only(LineupImpossible, format!("the program says {}, not `{IMPOSSIBLE}`", quoted(line)))
        }
        (Claim::Impossible(_), None) => {
            let formation = case.formation();
            only(
                LineupImpossible,
                format!("no role is short for {formation}, but the program says it is impossible"),
            )
        }
        (Claim::Players(listed), Some(_)) if listed.is_empty() => {
            only(LineupComplete, "the lineup has no players".into())
        }
        (Claim::Players(_) | Claim::Unreadable { begun: true, .. }, Some(shortage)) => {
            only(LineupImpossible, format!("{shortage}, but the program lists players"))
        }
        (Claim::Unreadable { why, .. }, _) => only(LineupComplete, why.clone()),
        (Claim::Players(listed), None) if listed.len() != 11 => {
            vec![(LineupComplete, wrong_size(case, listed))]
        }
        (Claim::Players(eleven), None) => {
            let years: Vec<usize> = eleven.iter().map(|player| years(player)).collect();
            let captain = captain(eleven, &years);
            let is_tied = captain.is_none() && years[1..].contains(&years[0]);
            let mut relations = vec![
                (LineupPick, pick(case, eleven)),
                (LineupCaptain, captain),
                (LineupOrder, order(eleven)),
            ];
            relations.extend(is_tied.then(|| (LineupCaptainTie, captain_tie(eleven, &years))));
            relations
        }
    }
}

/// `lineup.impossible`: some role has fewer players than places.
fn shortage(case: &Case) -> Option<String> {
    let formation = case.formation();
    Role::ALL.into_iter().find_map(|role| {
        let (has, needs) = (count(case.squad(), role), formation.places(role));
        (has < needs).then(|| {
            format!("{formation} needs {} and the squad has {has}", counted(needs, role.noun()))
        })
    })
}

fn is_worded_rightly(line: &str) -> bool {
    words(&line.to_ascii_uppercase()).eq(words(IMPOSSIBLE))
}

/// A substitute has as many lower shirts in their role as the role has places.
fn is_substitute(case: &Case, player: &Player) -> bool {
    let lower = case.squad().iter().filter(|other| other.shirt() < player.shirt());
    count(lower, player.role()) >= case.formation().places(player.role())
}

/// `lineup.complete`: there are not eleven players. Says who is spare and who is missing.
fn wrong_size<'a>(case: &'a Case, listed: &[&'a Player]) -> Wrong<'a> {
    // A few names point to the cause. Any more would hide it.
    const MOST_NAMED: usize = 3;
    let spare = listed.iter().copied().filter(|player| is_substitute(case, player));
    let missing = case
        .squad()
        .iter()
        .filter(|player| !is_substitute(case, player) && !listed.contains(player));
    let named: Vec<&Player> = spare.chain(missing).take(MOST_NAMED).collect();
    let describe = |&player: &&Player| {
        let who = format!("shirt {}, {},", player.shirt(), quoted(player.name()));
        match listed.iter().position(|other| *other == player) {
            Some(0) => format!("the first row, {who} is a substitute"),
            Some(_) => format!("{who} is a substitute"),
            None if listed.iter().any(|other| other.name() == player.name()) => {
                format!("{who} is missing, though a namesake is listed")
            }
            None => format!("{who} is missing"),
        }
    };
    let details = joined(named.iter().map(describe), "; ");
    Some((format!("the lineup has {}, not 11: {details}", counted(listed.len(), "player")), named))
}

/// `lineup.pick`: every role has its places filled, and nobody left out has a lower shirt.
fn pick<'a>(case: &'a Case, eleven: &[&'a Player]) -> Wrong<'a> {
    let formation = case.formation();
    let miscounted = Role::ALL.into_iter().find_map(|role| {
        let (listed, places) = (count(eleven.iter().copied(), role), formation.places(role));
        (listed != places).then(|| {
            let places = counted(places, role.noun());
            (format!("{formation} plays {places}; the program picked {listed}"), Vec::new())
        })
    });
    let shirts: [u32; 11] = std::array::from_fn(|at| eleven[at].shirt());
    let is_left_out = |player: &&Player| !shirts.contains(&player.shirt());
    let passed_over = |out: &'a Player| {
        let picked = eleven
            .iter()
            .find(|picked| picked.role() == out.role() && picked.shirt() > out.shirt())?;
        let (noun, low, high) = (out.role().noun(), out.shirt(), picked.shirt());
        let message = format!(
            "the lowest shirts play, but the program picked shirt {high} and left out shirt {low}, also a {noun}"
        );
        Some((message, vec![out, *picked]))
    };
    let (mut message, players) =
        miscounted.or_else(|| case.squad().iter().filter(is_left_out).find_map(passed_over))?;
    if eleven.iter().rposition(|player| is_substitute(case, player)) == Some(0) {
        message += &format!("; the first row, shirt {}, is a substitute", eleven[0].shirt());
    }
    Some((message, players))
}

/// The player who yields the captaincy to nobody: no other has more years, or as many and a higher
/// shirt.
fn unbeaten<'a>(eleven: &[&'a Player], years: &[usize]) -> (&'a Player, usize) {
    let all = || eleven.iter().copied().zip(years.iter().copied());
    let yields = |&(one, own): &(&Player, usize)| {
        all().any(|(other, theirs)| theirs > own || (theirs == own && other.shirt() > one.shirt()))
    };
    all().find(|one| !yields(one)).expect("shirts differ")
}

/// `lineup.captain`: nobody listed has more years than the first.
fn captain<'a>(eleven: &[&'a Player], years: &[usize]) -> Wrong<'a> {
    years.iter().any(|&other| other > years[0]).then(|| {
        let ((rival, most), fewer) = (unbeaten(eleven, years), years[0]);
        let (most, right, chosen) = (counted(most, "year"), rival.shirt(), eleven[0].shirt());
        let message = format!(
            "shirt {right} has {most} and shirt {chosen} has {fewer}, so shirt {right} is captain; the program chose shirt {chosen}"
        );
        (message, vec![rival, eleven[0]])
    })
}

/// `lineup.captain-tie`: nobody with as many years as the first has a higher shirt.
fn captain_tie<'a>(eleven: &[&'a Player], years: &[usize]) -> Wrong<'a> {
    let chosen = eleven[0].shirt();
    let mut equals = eleven.iter().zip(years).filter(|(_, own)| **own == years[0]);
    equals.any(|(other, _)| other.shirt() > chosen).then(|| {
        let (rival, most) = unbeaten(eleven, years);
        let (most, right) = (counted(most, "year"), rival.shirt());
        let message = format!(
            "shirt {chosen} and shirt {right} both have {most}, so shirt {right} is captain; the program chose shirt {chosen}"
        );
        (message, vec![rival, eleven[0]])
    })
}

/// `lineup.order`: below the captain, each row comes after the one above by role and shirt.
fn order<'a>(eleven: &[&'a Player]) -> Wrong<'a> {
    let place = |player: &Player| (player.role(), player.shirt());
    let pair = eleven[1..].windows(2).find(|pair| place(pair[1]).cmp(&place(pair[0])).is_lt())?;
    let [above, below] = [pair[0], pair[1]]
        .map(|player| format!("shirt {} ({})", player.shirt(), player.role().noun()));
    Some((
        format!("{below} belongs above {above}; the program lists them the other way round"),
        pair.to_vec(),
    ))
}

/// `lineup.layout`: laying out what was read must give the text back.
fn laid_out(claim: &Claim) -> Option<String> {
    let mut text = String::with_capacity(256);
    match claim {
        Claim::Impossible(line) if is_worded_rightly(line) => push_answer(&mut text, None),
        Claim::Players(eleven) if eleven.len() == 11 => push_answer(&mut text, Some(eleven)),
        _ => return None,
    }
    Some(text)
}

/// `lineup.record`: the years are counted, one by one.
fn years(player: &Player) -> usize {
    player.spans().iter().map(|span| (span.first()..=span.last()).count()).sum()
}

fn count<'a>(players: impl IntoIterator<Item = &'a Player>, role: Role) -> usize {
    players.into_iter().filter(|player| player.role() == role).count()
}

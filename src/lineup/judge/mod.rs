//! The second definition: each rule as a relation between a case and a claimed answer.
//!
//! Nothing here selects, sorts or calls `rules`.

mod reader;

use self::reader::{Claim, answers, claim, words};
use crate::Compare;
use crate::RuleId::{
    self, LineupCaptain, LineupCaptainTie, LineupComplete, LineupImpossible, LineupLayout,
    LineupOrder, LineupPick,
};
use crate::base::finding::Breach;
use crate::base::text::{counted, quoted};
use crate::lineup::model::{Case, Player, Role};
use crate::lineup::render::{IMPOSSIBLE, push_answer};

/// The first breach of each rule, in the order of the rules.
pub(crate) fn breaches(cases: &[Case], output: &str, compare: Compare) -> Vec<Breach> {
    let output = compare.start(output);
    let answers = answers(output, cases.len());
    let claims: Vec<Claim> =
        cases.iter().zip(&answers).map(|(case, at)| claim(case, &output[at.clone()])).collect();
    let mut breaches = Vec::<Breach>::new();
    let mut attributable = claims.len();
    if answers.len() != cases.len() {
        // Some answer is missing or spare, so only those that plainly fit their case are judged.
        let fitting =
            cases.iter().zip(&claims).take_while(|(case, claim)| fits(case, claim)).count();
        attributable = fitting.saturating_sub(usize::from(answers.len() > cases.len()));
        let message = miscount(cases.len(), answers.len(), claims.get(fitting));
        breaches.push(Breach::new(LineupComplete, message, 0..cases.len(), output));
    } else if cases.is_empty() {
        let message = compare.difference(output, "", true);
        breaches.extend(message.map(|message| Breach::new(LineupLayout, message, [], output)));
    }
    for (index, (case, claim)) in cases.iter().zip(&claims).take(attributable).enumerate() {
        let layout =
            layout(claim, &output[answers[index].clone()], index + 1 == answers.len(), compare);
        for (rule, message) in relations(case, claim).into_iter().chain([(LineupLayout, layout)]) {
            let Some(message) = message.filter(|_| breaches.iter().all(|seen| seen.rule != rule))
            else {
                continue;
            };
            // What separates two answers may show only when the second is there.
            let last = if rule == LineupLayout { (index + 1).min(attributable - 1) } else { index };
            let place =
                if cases.len() > 1 { format!("case {}: ", index + 1) } else { String::new() };
            let printed = &output[answers[index].start..answers[last].end];
            breaches.push(Breach::new(rule, place + &message, index..=last, printed));
        }
    }
    breaches.sort_by_key(|breach| breach.rule);
    breaches
}

fn fits(case: &Case, claim: &Claim) -> bool {
    match claim {
        Claim::Impossible(_) => shortage(case).is_some(),
        Claim::Lineup(_) => true,
        Claim::Incomplete { .. } => false,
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
        Some(Claim::Incomplete { why, .. }) => format!("{message}; {why}"),
        _ => message,
    }
}

/// The rules that apply to this kind of claim, each with what is wrong, if anything is.
fn relations(case: &Case, claim: &Claim) -> Vec<(RuleId, Option<String>)> {
    match (claim, shortage(case)) {
        (Claim::Impossible(line), Some(_)) => vec![(LineupImpossible, wording(line))],
        (Claim::Impossible(_), None) => {
            let formation = case.formation();
            let message =
                format!("no role is short for {formation}, but the program says it is impossible");
            vec![(LineupImpossible, Some(message))]
        }
        (Claim::Lineup(_) | Claim::Incomplete { begun: true, .. }, Some(shortage)) => {
            vec![(LineupImpossible, Some(format!("{shortage}, but the program lists players")))]
        }
        (Claim::Incomplete { why, .. }, _) => vec![(LineupComplete, Some(why.clone()))],
        (Claim::Lineup(eleven), None) => vec![
            (LineupPick, pick(case, eleven)),
            (LineupCaptain, captain(eleven)),
            (LineupCaptainTie, captain_tie(eleven)),
            (LineupOrder, order(eleven)),
        ],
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

fn wording(line: &str) -> Option<String> {
    let right = words(&line.to_ascii_uppercase()).eq(words(IMPOSSIBLE));
    (!right).then(|| format!("the program says {}, not `{IMPOSSIBLE}`", quoted(line)))
}

/// `lineup.pick`: every role has its places filled, and nobody left out has a lower shirt.
fn pick(case: &Case, eleven: &[&Player]) -> Option<String> {
    let formation = case.formation();
    for role in Role::ALL {
        let (listed, places) = (count(eleven.iter().copied(), role), formation.places(role));
        if listed != places {
            return Some(format!(
                "{formation} plays {}; the program picked {listed}",
                counted(places, role.noun())
            ));
        }
    }
    let mut left_out = case
        .squad()
        .iter()
        .filter(|player| eleven.iter().all(|picked| picked.shirt() != player.shirt()));
    left_out.find_map(|out| {
        let picked = eleven.iter().find(|picked| picked.role() == out.role() && picked.shirt() > out.shirt())?;
        let (noun, low, high) = (out.role().noun(), out.shirt(), picked.shirt());
        Some(format!("{noun} {low} has a lower shirt than {noun} {high}; the program picked {high} and left out {low}"))
    })
}

/// `lineup.captain`: nobody listed has more years than the first.
fn captain(eleven: &[&Player]) -> Option<String> {
    let chosen = eleven[0];
    eleven.iter().find(|rival| years(rival) > years(chosen))?;
    let yields = |one: &Player, other: &Player| {
        years(other) > years(one) || (years(other) == years(one) && other.shirt() > one.shirt())
    };
    let rival = eleven.iter().find(|one| !eleven.iter().any(|other| yields(one, other)))?;
    let (most, fewer) = (counted(years(rival), "year"), years(chosen));
    let (rival, chosen) = (rival.shirt(), chosen.shirt());
    Some(format!(
        "{rival} has {most} and {chosen} has {fewer}, so {rival} is captain; the program chose {chosen}"
    ))
}

/// `lineup.captain-tie`: if the first has the most years, nobody with as many has a higher shirt.
fn captain_tie(eleven: &[&Player]) -> Option<String> {
    let (chosen, most) = (eleven[0].shirt(), years(eleven[0]));
    let equals = eleven.iter().filter(|player| years(player) == most);
    let rival = equals.map(|player| player.shirt()).max()?;
    (rival > chosen && captain(eleven).is_none()).then(|| {
        let most = counted(most, "year");
        format!("{chosen} and {rival} both have {most}, so {rival} is captain; the program chose {chosen}")
    })
}

/// `lineup.order`: below the captain, each row comes after the one above by role and shirt.
fn order(eleven: &[&Player]) -> Option<String> {
    let place = |player: &Player| (player.role(), player.shirt());
    let pair = eleven[1..].windows(2).find(|pair| place(pair[1]).cmp(&place(pair[0])).is_lt())?;
    let [above, below] =
        [pair[0], pair[1]].map(|player| format!("{} {}", player.role().noun(), player.shirt()));
    Some(format!("{below} belongs above {above}; the program lists them the other way round"))
}

/// `lineup.layout`: laying out what was read gives the text back.
fn layout(claim: &Claim, printed: &str, is_last: bool, compare: Compare) -> Option<String> {
    let mut laid_out = String::new();
    match claim {
        Claim::Impossible(line) if wording(line).is_none() => push_answer(&mut laid_out, None),
        Claim::Lineup(eleven) => push_answer(&mut laid_out, Some(eleven)),
        _ => return None,
    }
    compare.difference(printed, &laid_out, is_last)
}

/// `lineup.record`: the years are counted, one by one.
fn years(player: &Player) -> usize {
    player.spans().iter().flat_map(|span| span.first()..=span.last()).count()
}

fn count<'a>(players: impl IntoIterator<Item = &'a Player>, role: Role) -> usize {
    players.into_iter().filter(|player| player.role() == role).count()
}

//! A lineup solution that can make any one mistake of the catalogue.

use std::cmp::{Ordering, Reverse};

use super::catalogue::LineupMistake as Mistake;
use crate::support::by_hand::claim_in_a_tie;

const SQUAD: usize = 22;
const ROLES: [&str; 4] = ["G", "D", "M", "S"];

struct Player<'a> {
    /// The index of the player's line within the case.
    line: usize,
    shirt: u32,
    name: &'a str,
    role: &'a str,
    record: i64,
    debut: i64,
    spans: usize,
}

#[derive(Clone, Copy)]
struct Span {
    first: i64,
    last: i64,
}

/// Those who play, by role and then by shirt.
struct Picked<'a> {
    players: Vec<&'a Player<'a>>,
    short_roles: usize,
}

pub fn solve(input: &str, mistake: Mistake) -> String {
    let lines: Vec<&str> = input.lines().collect();
    let most_cases = match mistake {
        Mistake::AnswersOnlyTheFirstCase => 1,
        Mistake::Holds999Cases => 999,
        _ => usize::MAX,
    };

    let mut output = String::new();
    let mut earlier_records = [0; 100];
    let mut was_impossible = false;
    for case in lines.chunks_exact(SQUAD + 1).take(most_cases) {
        let mut squad = read_squad(&case[..SQUAD], mistake);
        add_earlier_records(&mut squad, &mut earlier_records, mistake);
        if mistake == Mistake::HoldsTwentyOfARole && with_role(&squad, squad[0].role).len() > 20 {
            break;
        }

        let picked = pick(&squad, case[SQUAD], mistake);
        let is_stuck = was_impossible && mistake == Mistake::ImpossibleFlagIsNeverReset;
        if picked.short_roles > 0 || is_stuck {
            was_impossible = true;
            output += &impossible(picked.short_roles, mistake);
        } else {
            output += &rows(&list(picked.players, &squad, mistake), mistake);
        }

        if mistake == Mistake::OmitsTheEmptyLine {
            output.pop();
        }
        if mistake == Mistake::StopsAtAnImpossibleCase && was_impossible {
            break;
        }
    }
    output
}

fn read_squad<'a>(lines: &[&'a str], mistake: Mistake) -> Vec<Player<'a>> {
    let mut squad = Vec::new();
    for (line, text) in lines.iter().enumerate() {
        let words: Vec<&str> = text.split(' ').collect();
        let spans: Vec<Span> = words[3..].iter().map(|word| read_span(word, mistake)).collect();
        squad.push(Player {
            line,
            shirt: words[0].parse().unwrap(),
            name: words[1],
            role: words[2],
            record: record(&spans, mistake),
            debut: debut(&spans),
            spans: spans.len(),
        });
    }
    squad
}

fn read_span(word: &str, mistake: Mistake) -> Span {
    let skipped = if mistake == Mistake::ReadsTwoDigitsOfAYear { 2 } else { 0 };
    let (first, last) = word.split_once('-').unwrap();
    Span { first: first[skipped..].parse().unwrap(), last: last[skipped..].parse().unwrap() }
}

fn debut(spans: &[Span]) -> i64 {
    spans.iter().map(|span| span.first).min().unwrap()
}

fn length(span: Span) -> i64 {
    span.last - span.first + 1
}

fn record(spans: &[Span], mistake: Mistake) -> i64 {
    let each = spans.iter().copied();
    match mistake {
        Mistake::SpanLacksThePlusOne => each.map(|span| span.last - span.first).sum(),
        Mistake::SubtractsTheWrongWayRound => each.map(|span| span.first - span.last + 1).sum(),
        Mistake::CountsTheSpans => spans.len().try_into().unwrap(),
        Mistake::ReadsOnlyTheFirstSpan => length(spans[0]),
        Mistake::KeepsOnlyTheLongestSpan => each.map(length).max().unwrap(),
        Mistake::CountsFromEarliestToLatest => {
            let last = each.map(|span| span.last).max().unwrap();
            length(Span { first: debut(spans), last })
        }
        Mistake::AssumesSpansRise => {
            each.filter(|span| span.first >= spans[0].first).map(length).sum()
        }
        Mistake::HoldsNineteenSpans => each.take(19).map(length).sum(),
        Mistake::RecordIsOneByte => each.map(length).sum::<i64>() % 256,
        _ => each.map(length).sum(),
    }
}

/// Some solutions add up records in an array that they do not clear between cases.
fn add_earlier_records(squad: &mut [Player], earlier: &mut [i64], mistake: Mistake) {
    for player in squad {
        let slot = match mistake {
            Mistake::NeverClearsItsRecords => player.line,
            Mistake::KeepsRecordsByShirt => player.shirt as usize,
            _ => return,
        };
        earlier[slot] += player.record;
        player.record = earlier[slot];
    }
}

fn with_role<'a>(squad: &'a [Player], role: &str) -> Vec<&'a Player<'a>> {
    squad.iter().filter(|player| player.role == role).collect()
}

fn pick<'a>(squad: &'a [Player], formation: &str, mistake: Mistake) -> Picked<'a> {
    let mut picked = Picked { players: Vec::new(), short_roles: 0 };
    let counts = format!("1-{formation}");
    for (role, count) in ROLES.into_iter().zip(counts.split('-')) {
        let places: usize = count.parse().unwrap();
        let mut players = candidates(squad, role, mistake);
        let is_short = match (mistake, role) {
            (Mistake::ExactlyFullIsShort, _) => players.len() <= places,
            (Mistake::ForgetsToCheckTheGoalkeeper, "G")
            | (Mistake::ForgetsToCheckStrikers, "S") => false,
            _ => players.len() < places,
        };
        picked.short_roles += usize::from(is_short);

        players.truncate(places);
        players.sort_by_key(|player| player.shirt);
        picked.players.extend(players);
    }
    picked
}

/// The players of a role, with the first choice first.
fn candidates<'a>(squad: &'a [Player], role: &str, mistake: Mistake) -> Vec<&'a Player<'a>> {
    let mut players = with_role(squad, role);
    match mistake {
        Mistake::HoldsElevenOfARole => players.truncate(11),
        Mistake::ShirtLoopStopsAt98 => players.retain(|player| player.shirt < 99),
        _ => {}
    }

    players.sort_by_key(|player| player.shirt);
    match mistake {
        Mistake::PicksInInputOrder => players.sort_by_key(|player| player.line),
        Mistake::PicksHighestShirts => players.reverse(),
        Mistake::KeepsTheLastGoalkeeper if role == "G" => players.reverse(),
        Mistake::PicksByShirtAsText => players.sort_by_key(|player| player.shirt.to_string()),
        Mistake::PicksLongestRecords => players.sort_by_key(|player| Reverse(player.record)),
        _ => {}
    }
    players
}

/// The players in the order of their rows, the captain first.
fn list<'a>(
    mut players: Vec<&'a Player<'a>>,
    squad: &'a [Player],
    mistake: Mistake,
) -> Vec<&'a Player<'a>> {
    let contenders = match mistake {
        Mistake::TakesTheCaptainFromAll22 => squad.iter().collect(),
        _ => players.clone(),
    };
    let captain = contenders.into_iter().max_by(|a, b| by_claim(a, b, mistake)).unwrap();

    if mistake == Mistake::SwapsTheCaptainToTheFront {
        let index = players.iter().position(|player| player.shirt == captain.shirt);
        players.swap(0, index.unwrap());
        return players;
    }
    match mistake {
        Mistake::ListsTheCaptainTwice => {}
        Mistake::DropsTheCaptainsNamesakes => players.retain(|player| player.name != captain.name),
        _ => players.retain(|player| player.shirt != captain.shirt),
    }
    match mistake {
        Mistake::ListsByShirtAlone => players.sort_by_key(|player| player.shirt),
        Mistake::ListsRolesAlphabetically => players.sort_by_key(|player| player.role),
        Mistake::ListsShirtsAsText => {
            players.sort_by_key(|player| ("GDMS".find(player.role), player.shirt.to_string()));
        }
        _ => {}
    }
    players.insert(0, captain);
    players
}

/// The greater of two players has the better claim to be captain.
fn by_claim(a: &Player, b: &Player, mistake: Mistake) -> Ordering {
    let by_record = match mistake {
        Mistake::RecordsCompareAsText => a.record.to_string().cmp(&b.record.to_string()),
        Mistake::ShortestRecordLeads => b.record.cmp(&a.record),
        _ => a.record.cmp(&b.record),
    };
    let by_shirt = claim_in_a_tie(a.shirt).cmp(&claim_in_a_tie(b.shirt));
    let in_a_tie = match mistake {
        Mistake::TieGoesTheOtherWay => by_shirt.reverse(),
        Mistake::TieGoesToTheLastListed => Ordering::Equal,
        Mistake::TieGoesToTheLastRead => a.line.cmp(&b.line),
        Mistake::TieComparesShirtsAsText => a.shirt.to_string().cmp(&b.shirt.to_string()),
        Mistake::TieGoesToTheEarliestDebut => b.debut.cmp(&a.debut).then(by_shirt),
        Mistake::TieGoesToTheFewestSpans => b.spans.cmp(&a.spans).then(by_shirt),
        Mistake::TieGoesToTheLastName => a.name.cmp(b.name),
        _ => by_shirt,
    };
    by_record.then(in_a_tie)
}

fn impossible(short_roles: usize, mistake: Mistake) -> String {
    match mistake {
        Mistake::MisspellsImpossible => "IMPOSSIBLE TO ARRANGE.\n\n".to_owned(),
        Mistake::OmitsTheEmptyLineAfterImpossible => "IMPOSSIBLE TO ARRANGE\n".to_owned(),
        Mistake::SaysImpossibleForEachShortRole => "IMPOSSIBLE TO ARRANGE\n\n".repeat(short_roles),
        _ => "IMPOSSIBLE TO ARRANGE\n\n".to_owned(),
    }
}

fn rows(players: &[&Player], mistake: Mistake) -> String {
    let rows: String = players.iter().map(|player| row(player, mistake)).collect();
    rows + "\n"
}

fn row(player: &Player, mistake: Mistake) -> String {
    let Player { line, shirt, name, role, .. } = player;
    match mistake {
        Mistake::PrintsTheIndexForTheShirt => format!("{} {name} {role}\n", line + 1),
        Mistake::NameBufferHolds19 => format!("{shirt} {name:.19} {role}\n"),
        Mistake::CapitalisesNames => {
            let name = name[..1].to_uppercase() + &name[1..];
            format!("{shirt} {name} {role}\n")
        }
        Mistake::PadsTheShirt => format!("{shirt:2} {name} {role}\n"),
        _ => format!("{shirt} {name} {role}\n"),
    }
}

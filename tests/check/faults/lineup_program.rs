//! A lineup solution that can make any one of these mistakes.

use Mistake::*;

use crate::support::by_hand::claim_in_a_tie;

super::mistakes! { 1;
    PicksInInputOrder: LineupPick,
    PicksHighestShirts: LineupPick,
    PicksByShirtAsText: LineupPick,
    PicksLongestRecords: LineupPick,
    KeepsTheLastGoalkeeper: LineupPick,
    HoldsElevenOfARole: LineupPick,
    HoldsTwentyOfARole: LineupComplete,
    ExactlyFullIsShort: LineupImpossible,
    ForgetsToCheckTheGoalkeeper: LineupImpossible,
    ForgetsToCheckStrikers: LineupImpossible,
    ShirtLoopStopsAt98: LineupImpossible,
    ImpossibleFlagIsNeverReset: LineupImpossible with 2,
    MisspellsImpossible: LineupImpossible,
    SpanLacksThePlusOne: LineupRecord,
    ReadsOnlyTheFirstSpan: LineupRecord,
    KeepsOnlyTheLongestSpan: LineupRecord,
    CountsFromEarliestToLatest: LineupRecord,
    AssumesSpansRise: LineupRecord,
    HoldsNineteenSpans: LineupRecord,
    ReadsTwoDigitsOfAYear: LineupRecord,
    SubtractsTheWrongWayRound: LineupRecord,
    CountsTheSpans: LineupRecord,
    NeverClearsItsRecords: LineupCaptain with 2,
    KeepsRecordsByShirt: LineupCaptain with 2,
    RecordIsOneByte: LineupCaptain,
    RecordsCompareAsText: LineupCaptain,
    ShortestRecordLeads: LineupCaptain,
    TieGoesTheOtherWay: LineupCaptainTie,
    TieGoesToTheLastListed: LineupCaptainTie,
    TieGoesToTheLastRead: LineupCaptainTie,
    TieComparesShirtsAsText: LineupCaptainTie,
    TieGoesToTheLastName: LineupCaptainTie,
    TieGoesToTheEarliestDebut: LineupCaptainTie,
    TieGoesToTheFewestSpans: LineupCaptainTie,
    ListsByShirtAlone: LineupOrder,
    ListsRolesAlphabetically: LineupOrder,
    ListsShirtsAsText: LineupOrder,
    SwapsTheCaptainToTheFront: LineupOrder,
    TakesTheCaptainFromAll22: LineupComplete,
    CapitalisesNames: LineupComplete,
    Holds999Cases: LineupComplete with 1000,
    ListsTheCaptainTwice: LineupComplete,
    DropsTheCaptainsNamesakes: LineupComplete,
    PrintsTheIndexForTheShirt: LineupComplete,
    NameBufferHolds19: LineupComplete,
    AnswersOnlyTheFirstCase: LineupComplete with 2,
    StopsAtAnImpossibleCase: LineupComplete with 2,
    SaysImpossibleForEachShortRole: LineupComplete,
    OmitsTheEmptyLine: LineupLayout with 2,
    OmitsTheEmptyLineAfterImpossible: LineupLayout with 2,
    PadsTheShirt: LineupLayout,
}

pub const LEAKS: [Mistake; 2] = [NeverClearsItsRecords, KeepsRecordsByShirt];

struct Player<'a> {
    line: usize,
    shirt: u32,
    name: &'a str,
    role: &'a str,
    years: i64,
    debut: i64,
    spans: usize,
}

pub fn solve(input: &str, mistake: Option<Mistake>) -> String {
    let lines: Vec<&str> = input.lines().collect();
    let (mut out, mut short) = (String::new(), 0);
    let mut kept = [0; 100];
    for case in
        lines.chunks_exact(23).take(if mistake == Some(Holds999Cases) { 999 } else { usize::MAX })
    {
        let mut squad: Vec<Player> =
            case[..22].iter().enumerate().map(|(line, text)| player(line, text, mistake)).collect();
        for player in squad.iter_mut().filter(|_| mistake.is_some_and(|one| LEAKS.contains(&one))) {
            let slot = if mistake == Some(KeepsRecordsByShirt) {
                player.shirt as usize
            } else {
                player.line
            };
            kept[slot] += player.years;
            player.years = kept[slot];
        }
        if mistake == Some(HoldsTwentyOfARole)
            && squad.iter().filter(|other| other.role == squad[0].role).count() > 20
        {
            return out;
        }
        let (eleven, short_roles) = pick(&squad, case[22], mistake);
        short = if mistake == Some(ImpossibleFlagIsNeverReset) {
            short.max(short_roles)
        } else {
            short_roles
        };
        out += &match mistake {
            _ if short == 0 => rows(&list(eleven, &squad, mistake), mistake) + "\n",
            Some(MisspellsImpossible) => "IMPOSSIBLE TO ARRANGE.\n\n".to_owned(),
            Some(OmitsTheEmptyLineAfterImpossible) => "IMPOSSIBLE TO ARRANGE\n".to_owned(),
            Some(SaysImpossibleForEachShortRole) => "IMPOSSIBLE TO ARRANGE\n\n".repeat(short),
            _ => "IMPOSSIBLE TO ARRANGE\n\n".to_owned(),
        };
        match mistake {
            Some(AnswersOnlyTheFirstCase) => break,
            Some(StopsAtAnImpossibleCase) if short > 0 => break,
            Some(OmitsTheEmptyLine) => drop(out.pop()),
            _ => {}
        }
    }
    out
}

fn player(line: usize, text: &str, mistake: Option<Mistake>) -> Player<'_> {
    let words: Vec<&str> = text.split(' ').collect();
    let year = |text: &str| {
        text[if mistake == Some(ReadsTwoDigitsOfAYear) { 2 } else { 0 }..].parse::<i64>().unwrap()
    };
    let spans: Vec<(i64, i64)> =
        words[3..].iter().map(|span| (year(&span[..4]), year(&span[5..]))).collect();
    let lengths = spans.iter().map(|(first, last)| last - first + 1);
    let years = match mistake {
        Some(SpanLacksThePlusOne) => lengths.map(|length| length - 1).sum(),
        Some(SubtractsTheWrongWayRound) => spans.iter().map(|(first, last)| first - last + 1).sum(),
        Some(CountsTheSpans) => spans.len() as i64,
        Some(ReadsOnlyTheFirstSpan) => lengths.take(1).sum(),
        Some(KeepsOnlyTheLongestSpan) => lengths.max().unwrap(),
        Some(CountsFromEarliestToLatest) => {
            spans.iter().max().unwrap().1 - spans.iter().min().unwrap().0 + 1
        }
        Some(AssumesSpansRise) => lengths
            .zip(&spans)
            .filter(|(_, span)| span.0 >= spans[0].0)
            .map(|(length, _)| length)
            .sum(),
        Some(HoldsNineteenSpans) => lengths.take(19).sum(),
        Some(RecordIsOneByte) => lengths.sum::<i64>() % 256,
        _ => lengths.sum(),
    };
    Player {
        line,
        shirt: words[0].parse().unwrap(),
        name: words[1],
        role: words[2],
        years,
        debut: spans.iter().min().unwrap().0,
        spans: spans.len(),
    }
}

/// Those who play, and how many roles are short.
fn pick<'a>(
    squad: &'a [Player],
    formation: &str,
    mistake: Option<Mistake>,
) -> (Vec<&'a Player<'a>>, usize) {
    let (mut eleven, mut short) = (Vec::new(), 0);
    for (role, places) in
        ["G", "D", "M", "S"].into_iter().zip(["1"].into_iter().chain(formation.split('-')))
    {
        let places: usize = places.parse().unwrap();
        let mut players: Vec<&Player> = squad.iter().filter(|player| player.role == role).collect();
        match mistake {
            Some(HoldsElevenOfARole) => players.truncate(11),
            Some(ShirtLoopStopsAt98) => players.retain(|player| player.shirt < 99),
            _ => {}
        }
        players.sort_by_key(|player| player.shirt);
        match mistake {
            Some(PicksInInputOrder) => players.sort_by_key(|player| player.line),
            Some(PicksHighestShirts) => players.reverse(),
            Some(KeepsTheLastGoalkeeper) if role == "G" => players.reverse(),
            Some(PicksByShirtAsText) => players.sort_by_key(|player| player.shirt.to_string()),
            Some(PicksLongestRecords) => players.sort_by_key(|player| -player.years),
            _ => {}
        }
        short += usize::from(match (mistake, role) {
            (Some(ExactlyFullIsShort), _) => players.len() <= places,
            (Some(ForgetsToCheckTheGoalkeeper), "G") | (Some(ForgetsToCheckStrikers), "S") => false,
            _ => players.len() < places,
        });
        players.truncate(places);
        players.sort_by_key(|player| player.shirt);
        eleven.extend(players);
    }
    (eleven, short)
}

fn list<'a>(
    mut eleven: Vec<&'a Player<'a>>,
    squad: &'a [Player],
    mistake: Option<Mistake>,
) -> Vec<&'a Player<'a>> {
    let longer = |one: &Player, other: &Player| match mistake {
        Some(RecordsCompareAsText) => one.years.to_string().cmp(&other.years.to_string()),
        Some(ShortestRecordLeads) => other.years.cmp(&one.years),
        _ => one.years.cmp(&other.years),
    };
    let claim = |player: &Player| claim_in_a_tie(player.shirt);
    let higher = |one: &Player, other: &Player| match mistake {
        Some(TieGoesTheOtherWay) => claim(other).cmp(&claim(one)),
        Some(TieGoesToTheLastListed) => std::cmp::Ordering::Equal,
        Some(TieGoesToTheLastRead) => one.line.cmp(&other.line),
        Some(TieComparesShirtsAsText) => one.shirt.to_string().cmp(&other.shirt.to_string()),
        Some(TieGoesToTheEarliestDebut) => {
            other.debut.cmp(&one.debut).then(claim(one).cmp(&claim(other)))
        }
        Some(TieGoesToTheFewestSpans) => {
            other.spans.cmp(&one.spans).then(claim(one).cmp(&claim(other)))
        }
        Some(TieGoesToTheLastName) => one.name.cmp(other.name),
        _ => claim(one).cmp(&claim(other)),
    };
    let best = squad.iter().max_by_key(|player| (player.years, claim(player))).unwrap();
    if mistake == Some(TakesTheCaptainFromAll22) {
        eleven.retain(|player| player.shirt != best.shirt);
        return [vec![best], eleven].concat();
    }
    let at = (0..eleven.len())
        .max_by(|&a, &b| longer(eleven[a], eleven[b]).then(higher(eleven[a], eleven[b])))
        .unwrap();
    if mistake == Some(SwapsTheCaptainToTheFront) {
        eleven.swap(0, at);
        return eleven;
    }
    let captain =
        if mistake == Some(ListsTheCaptainTwice) { eleven[at] } else { eleven.remove(at) };
    match mistake {
        Some(DropsTheCaptainsNamesakes) => eleven.retain(|player| player.name != captain.name),
        Some(ListsByShirtAlone) => eleven.sort_by_key(|player| player.shirt),
        Some(ListsRolesAlphabetically) => eleven.sort_by_key(|player| player.role),
        Some(ListsShirtsAsText) => {
            eleven.sort_by_key(|player| ("GDMS".find(player.role), player.shirt.to_string()))
        }
        _ => {}
    }
    [vec![captain], eleven].concat()
}

fn rows(players: &[&Player], mistake: Option<Mistake>) -> String {
    let row = |Player { line, shirt, name, role, .. }: &Player| match mistake {
        Some(PrintsTheIndexForTheShirt) => format!("{} {name} {role}\n", line + 1),
        Some(NameBufferHolds19) => format!("{shirt} {name:.19} {role}\n"),
        Some(CapitalisesNames) => {
            format!("{shirt} {}{} {role}\n", name[..1].to_uppercase(), &name[1..])
        }
        Some(PadsTheShirt) => format!("{shirt:2} {name} {role}\n"),
        _ => format!("{shirt} {name} {role}\n"),
    };
    players.iter().copied().map(row).collect()
}

//! The strategies keep hitting the edges that they aim at, and shrink to something small.

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{Config, RngSeed, TestError, TestRunner};
use roster_spec::grades::{self, Row, Student};
use roster_spec::lineup::{self, Case, Player, Role};

use crate::support::policy;

const DRAWS: usize = 2000;

type Edge<'a, T> = (&'a str, &'a dyn Fn(&T) -> bool);

/// Fails if an edge is hit by fewer than one draw in a hundred.
fn assert_hit<T>(strategy: impl Strategy<Value = T>, edges: &[Edge<T>]) {
    let mut runner = TestRunner::deterministic();
    let draws: Vec<T> =
        (0..DRAWS).map(|_| strategy.new_tree(&mut runner).unwrap().current()).collect();
    for (name, is_hit) in edges {
        let hits = draws.iter().filter(|draw| is_hit(draw)).count();
        println!("{hits:5} of {DRAWS}: {name}");
        assert!(hits >= DRAWS / 100, "{name} is hit by only {hits} of {DRAWS} draws");
    }
}

#[test]
fn cases_hit_every_edge() {
    let spare = |case: &Case, role| {
        case.squad().iter().filter(|player| player.role() == role).count().cast_signed()
            - case.formation().places(role).cast_signed()
    };
    let plays = |case: &Case, test: &dyn Fn(&Player, &Player) -> bool| {
        lineup::select(case).is_some_and(|eleven| {
            eleven.players().iter().any(|player| test(player, eleven.captain()))
        })
    };
    let leads =
        |case: &Case, test: &dyn Fn(&Player) -> bool| plays(case, &|_, captain| test(captain));
    let wears = |case: &Case, shirt| plays(case, &|player, _| player.shirt() == shirt);
    assert_hit(
        lineup::strategy::cases(),
        &[
            ("a captain tie", &|case| {
                plays(case, &|other, captain| {
                    other != captain && other.record() == captain.record()
                })
            }),
            ("a runner-up one year behind", &|case| {
                plays(case, &|other, captain| other.record() + 1 == captain.record())
            }),
            ("a substitute with the longest record", &|case| {
                leads(case, &|captain| {
                    case.squad().iter().any(|other| other.record() > captain.record())
                })
            }),
            ("a role exactly full", &|case| {
                lineup::select(case).is_some()
                    && Role::ALL[1..].iter().any(|&role| spare(case, role) == 0)
            }),
            ("a defender short", &|case| spare(case, Role::Defender) == -1),
            ("a midfielder short", &|case| spare(case, Role::Midfielder) == -1),
            ("a striker short", &|case| spare(case, Role::Striker) == -1),
            ("no goalkeeper", &|case| spare(case, Role::Goalkeeper) == -1),
            ("shirt 1 plays", &|case| wears(case, 1)),
            ("shirts 9 and 10 play", &|case| wears(case, 9) && wears(case, 10)),
            ("shirt 99 plays", &|case| wears(case, 99)),
            ("a captain with 20 spans", &|case| {
                leads(case, &|captain| captain.spans().len() == 20)
            }),
            ("a captain with spans out of order", &|case| {
                leads(case, &|captain| !captain.spans().is_sorted())
            }),
            ("a captain with over 1,000 years", &|case| {
                leads(case, &|captain| captain.record() > 1000)
            }),
            ("a short span across a century", &|case| {
                leads(case, &|captain| {
                    captain.record() < 30
                        && captain
                            .spans()
                            .iter()
                            .any(|span| span.first() / 100 != span.last() / 100)
                })
            }),
            ("a name of 20 letters", &|case| plays(case, &|player, _| player.name().len() == 20)),
            ("a captain's namesake", &|case| {
                plays(case, &|other, captain| other != captain && other.name() == captain.name())
            }),
        ],
    );
}

#[test]
fn classes_hit_every_edge() {
    for (profile, lowest) in [("classic", 0), ("challenge", 1)] {
        let policy = policy(profile);
        let one = |class: &Vec<Student>, test: &dyn Fn(Row) -> bool| {
            class.iter().any(|student| test(grades::grade(student, &policy)))
        };
        let two = |class: &Vec<Student>, test: &dyn Fn(&Row, &Row) -> bool| {
            let rows = grades::rank(class, &policy);
            (0..rows.len()).any(|at| rows[..at].iter().any(|other| test(other, &rows[at])))
        };
        let names = |row: &Row| (row.student().first().to_owned(), row.student().last().to_owned());
        let starts_band = |percent| policy.scale.bands().any(|(_, minimum)| minimum == percent);
        assert_hit(
            grades::strategy::classes(&policy),
            &[
                ("an empty class", &Vec::is_empty),
                ("the foot of a band", &|class| {
                    one(class, &|row| row.percent() > 0 && starts_band(row.percent()))
                }),
                ("the top of a band", &|class| one(class, &|row| starts_band(row.percent() + 1))),
                ("a total of 500", &|class| one(class, &|row| row.student().total() == 500)),
                ("the lowest total", &|class| one(class, &|row| row.scores() == [lowest; 5])),
                ("five equal scores", &|class| {
                    one(class, &|row| (10..100).any(|score| row.scores() == [score; 5]))
                }),
                ("scores of one and three digits", &|class| {
                    one(class, &|row| row.scores()[0] < 10 && row.scores()[4] == 100)
                }),
                ("a first name of ten letters", &|class| {
                    one(class, &|row| row.student().first().len() == 10)
                }),
                ("namesakes", &|class| {
                    two(class, &|one, other| {
                        names(one) == names(other) && one.scores() != other.scores()
                    })
                }),
                ("twins", &|class| two(class, &|one, other| one == other)),
                ("equal percentages from different totals", &|class| {
                    two(class, &|one, other| {
                        one.percent() == other.percent()
                            && one.student().total() != other.student().total()
                    })
                }),
            ],
        );
    }
}

/// What proptest shrinks a value to while `fails` holds of it.
fn shrunk<T: std::fmt::Debug>(strategy: impl Strategy<Value = T>, fails: impl Fn(&T) -> bool) -> T {
    let config = Config {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 5000,
        ..Config::default()
    };
    let test = |value| if fails(&value) { Err(TestCaseError::fail("fails")) } else { Ok(()) };
    match TestRunner::new(config).run(&strategy, test) {
        Err(TestError::Fail(_, value)) => value,
        other => panic!("nothing failed: {other:?}"),
    }
}

#[test]
fn a_failing_case_shrinks_to_one_year_each_but_for_what_matters() {
    let case = shrunk(lineup::strategy::cases(), |case| {
        case.squad().iter().any(|player| player.spans().len() > 1)
    });
    assert_eq!(case.squad().iter().map(Player::record).sum::<u64>(), 23);
    assert!(case.squad().iter().map(Player::shirt).eq(1..=22));
}

#[test]
fn a_failing_class_shrinks_to_the_student_who_matters() {
    let class = shrunk(grades::strategy::classes(&policy("classic")), |class| {
        class.iter().any(|student| student.total() == 449)
    });
    assert_eq!(class, [Student::new("Al", "Ash", [89, 90, 90, 90, 90]).unwrap()]);
}

//! `inarow gauntlet`, and the sparring partners.
#![cfg(feature = "cli")]

use serde_json::Value;

use crate::common::program::{json, run};

fn number(value: &Value, key: &str) -> f64 {
    value[key].as_f64().unwrap()
}

#[test]
fn a_gauntlet_repeats_with_a_seed_and_lists_the_worst_rules_first() {
    let command = "gauntlet --seats easy --players 2-4 --rule-sets 8 --games 3 --seed 5 --json";
    let report = json(command);
    assert_eq!(report, json(&format!("{command} --jobs 1")));
    let sets = report["rule_sets"].as_array().unwrap();
    let edge = |set: &Value| {
        (number(set, "points") - number(set, "fair_points")) / number(set, "games").max(1.0)
    };
    assert!(sets.len() == 8 && sets.is_sorted_by(|a, b| edge(a) <= edge(b) + 1e-5), "{report}");
    let lost = sets.iter().filter(|set| edge(set) < -1e-5).count();
    assert!(lost > 0 && number(&report, "rule_sets_lost") == lost as f64, "{report}");
    assert_eq!(number(&report, "games") + number(&report, "left_out"), 24.0);

    // Each rule set can be played again as a match.
    let set = sets.iter().find(|set| set["left_out"] == 0).unwrap();
    let (flags, seed) = (set["flags"].as_str().unwrap(), &set["seed"]);
    let again = json(&format!("match --seats easy --games 3 --seed {seed} --json {flags}"));
    assert_eq!(again["seats"][0]["wins"], set["wins"]);
    assert!((number(&again, "mean_plies") * 3.0 - number(set, "plies")).abs() < 1e-6);
}

#[test]
fn a_gauntlet_draws_both_plain_rules_and_variants() {
    let report = json("gauntlet --seats medium,random --rule-sets 10 --games 1 --seed 1 --json");
    let is_variant = |set: &&Value| {
        let flags = set["flags"].as_str().unwrap();
        ["--surface", "--exact", "--misere", "--stones", "--start"]
            .iter()
            .any(|flag| flags.contains(flag))
    };
    let variants = report["rule_sets"].as_array().unwrap().iter().filter(is_variant).count();
    assert!((1..10).contains(&variants), "{report}");
}

#[test]
fn a_gauntlet_refuses_more_seats_than_players() {
    let refused = run("gauntlet --seats easy,easy,easy --players 2-3", "");
    assert!(refused.code == Some(1) && refused.err.contains("3 seats"), "{}", refused.err);
    assert_eq!(run("gauntlet --seats easy --players 3-2", "").code, Some(2));
}

#[test]
fn the_sparring_partners_search_better_than_easy_plays() {
    for (rules, least) in
        [("--size 7x6", 0.8), ("--size 7x6 --players 3", 0.45), ("--size 6x5 --misere", 0.7)]
    {
        for seat in ["uct", "paranoid"] {
            let report =
                json(&format!("match --seats {seat},easy --games 30 --seed 1 --json {rules}"));
            assert!(number(&report["seats"][0], "share") > least, "{seat} {rules}: {report}");
        }
    }
}

#[test]
fn a_ladder_plays_each_seat_against_the_one_before_under_the_same_rules() {
    let terms = "--ladder --seats random,easy,medium --rule-sets 4 --games 6 --seed 1";
    let report = json(&format!("gauntlet {terms} --json"));
    let [easy, medium] = &report["steps"].as_array().unwrap()[..] else { panic!("{report}") };
    let seeds = |step: &Value| {
        let sets = step["rule_sets"].as_array().unwrap().iter();
        std::collections::BTreeSet::from_iter(sets.map(|set| set["seed"].as_u64()))
    };
    assert!(easy["name"] == "easy" && medium["name"] == "medium" && seeds(easy) == seeds(medium));
    assert!([easy, medium].iter().all(|it| it["games"] == 24 && number(it, "points") > 12.0));
    assert_eq!(run(&format!("gauntlet {terms}"), "").out.lines().count(), 5);
    assert!(run("gauntlet --ladder --seats easy", "").err.contains("two seats or more"));
    assert!(run("gauntlet", "").err.contains("--seats"));
}

#[test]
fn a_book_for_other_rules_is_refused_in_a_match_but_not_in_a_gauntlet() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "inarow-book-1 6 5 4 Gravity\n- 3 0\n").unwrap();
    let flags = "--seats easy --games 2 --seed 1 --json";
    let with_book = format!("{flags} --book {}", file.path().display());
    assert!(run(&format!("match {with_book}"), "").err.contains("is a book for 6×5"));
    assert_eq!(
        json(&format!("gauntlet --rule-sets 2 {with_book}")),
        json(&format!("gauntlet --rule-sets 2 {flags}"))
    );
}

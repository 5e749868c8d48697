//! Searches in Bedrock, where structures follow from 32 bits and old releases have no more.

use worldloom_model::Game;
use worldloom_survey::find::{FindError, Finder, Seeds};

use crate::searching::{game, hits};

fn plain_hits(finder: &Finder, seeds: &Seeds) -> Vec<i64> {
    seeds.iter().filter(|&seed| finder.check(seed).unwrap().is_some()).collect()
}

#[test]
fn sisters_give_the_hits_of_plain_evaluation() {
    // Trial chambers take 48 bits, so they differ between these sisters.
    for second in ["ruined_portal within 250 of home", "trial_chambers within 150 of home"] {
        let finder = Finder::builder(game("bedrock-1.21")).build(&["village within 250 as home", second]).unwrap();
        let mut found = 0;
        for family in 0..8 {
            let sisters = Seeds::sisters_in(Game::NEWEST_BEDROCK, family).take(20);
            let plain = plain_hits(&finder, &sisters);
            assert_eq!(hits(finder.search(sisters).threads(2)), plain, "{second} {family}");
            found += plain.len();
        }
        assert!((1..160).contains(&found), "{second} tells nothing");
    }
}

#[test]
fn one_try_rules_out_four_billion_sisters() {
    let finder = Finder::builder(game("bedrock-1.21")).build(&["village at 0,0"]).unwrap();
    let search = finder.search(Seeds::sisters_in(Game::NEWEST_BEDROCK, 1)).threads(1);
    let end = search.run(|_, _| Ok::<(), FindError>(())).unwrap();
    assert_eq!((end.done, end.hits), (1 << 32, 0));
}

#[test]
fn searches_of_old_releases_stay_within_32_bits() {
    let finder = Finder::builder(game("bedrock-1.16")).build(&["plains within 200"]).unwrap();
    let last = Seeds::range(i64::from(i32::MAX) - 19..1 << 31);
    assert_eq!(hits(finder.search("2147483628..".parse().unwrap())), plain_hits(&finder, &last));
    let random = hits(finder.search(Seeds::random(1)).limit(20));
    assert!(random.iter().all(|&seed| i32::try_from(seed).is_ok()) && random.iter().any(|&seed| seed < 0));

    let long_list = Seeds::list((0..70_000).chain([1 << 32]).collect());
    for seeds in [long_list, Seeds::range(0..1 << 33), Seeds::range(-(1 << 32)..0), Seeds::sisters(1)] {
        let refusal = finder.search(seeds).run(|_, _| Ok::<(), FindError>(())).unwrap_err();
        assert!(refusal.to_string().contains("32 bits"), "{refusal}");
    }
    assert!(finder.check(1 << 32).is_err());
    assert!(game("bedrock-1.16").seed(1 << 32).build().is_err());
}

#[test]
fn an_old_seed_matches_with_or_without_its_sign() {
    let finder = Finder::builder(game("bedrock-1.16")).build(&["mushroom_fields|jungle within 300"]).unwrap();
    let signed = hits(finder.search(Seeds::range(-300..0)));
    let unsigned = hits(finder.search(Seeds::range((1 << 32) - 300..1 << 32)));
    assert!(!signed.is_empty());
    assert_eq!(signed.iter().map(|seed| seed + (1 << 32)).collect::<Vec<_>>(), unsigned);
}

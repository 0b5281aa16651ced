//! The catalogues say the same things in both languages.

use std::collections::{BTreeMap, BTreeSet};
use swimscope::detectors::swim::{AckVerdict, Decision, Expiry, Flaw, Ignored, Reason, Source};
use swimscope::detectors::{AnyDecision, AnyDetector, Swim};
use swimscope::history::why;
use swimscope::keyword::Keyword;
use swimscope::model::{NodeId, NodeNames, Probe, Rounds, State, Update};
use swimscope::sim::{Move, Status, TraceEvent};
use swimscope::wording::{CORE, Lang};
use toml::de::DeTable;

/// Every sentence of a language, by `owner.section.key`.
fn sentences(lang: Lang) -> BTreeMap<String, String> {
    let detectors =
        AnyDetector::all().map(|detector| (detector.about().name, detector.about().words));
    let mut sentences = BTreeMap::new();
    for (owner, words) in detectors.chain([("core", &CORE)]) {
        let catalogue = DeTable::parse(words.toml(lang)).unwrap_or_else(|error| panic!("{error}"));
        for (section, entries) in catalogue.get_ref() {
            for (key, sentence) in entries.get_ref().as_table().expect("a section") {
                let sentence = sentence.get_ref().as_str().expect("a sentence");
                sentences.insert(format!("{owner}.{section}.{key}"), sentence.to_owned());
            }
        }
    }
    sentences
}

fn placeholders(sentence: &str) -> BTreeSet<&str> {
    let gaps = sentence.split('{').skip(1);
    gaps.map(|gap| &gap[..gap.find(['|', '}']).expect("a closing brace")]).collect()
}

#[test]
fn both_languages_have_the_same_keys() {
    let [en, zh] =
        [Lang::En, Lang::Zh].map(|lang| BTreeSet::from_iter(sentences(lang).into_keys()));
    assert!(!en.is_empty());
    assert_eq!(Vec::from_iter(en.symmetric_difference(&zh)), Vec::<&String>::new());
}

#[test]
fn both_languages_have_the_same_placeholders() {
    let en = sentences(Lang::En);
    for (key, chinese) in sentences(Lang::Zh) {
        assert_eq!(placeholders(&en[&key]), placeholders(&chinese), "{key}");
    }
}

#[test]
fn every_reason_has_its_own_short_line() {
    let (names, a, b) = (NodeNames::lettered(2), NodeId(0), NodeId(1));
    let (held, heard) = (State::Suspect.at(0), State::Alive.at(1));
    let probe = Probe { origin: a, round: 1, target: b };
    let merges = Reason::ALL.iter().map(|&reason| Decision::Merged {
        held: Some(held),
        heard: Update::new(b, heard),
        source: Source::Received,
        reason,
    });
    let acks = (AckVerdict::ALL.iter()).map(|&verdict| Decision::Acked {
        probe,
        from: b,
        open: Some(probe),
        verdict,
    });
    let shrugs =
        Ignored::ALL.iter().map(|&cause| Decision::IgnoredAboutItself { held, heard, cause });
    let timers = (Expiry::ALL.iter()).map(|&expiry| Decision::Expired {
        member: b,
        incarnation: 0,
        held: Some(held),
        expiry,
    });
    let decisions = merges.chain(acks).chain(shrugs).chain(timers);
    let notes = (decisions.map(|decision| TraceEvent::Decided {
        node: a,
        rule: "",
        decision: AnyDecision::Swim(decision),
    }))
    .chain([Status::Paused, Status::Crashed].map(|status| TraceEvent::Became(a, status)));
    let flawed = Swim { flaws: Flaw::ALL.iter().copied().collect(), ..Swim::default() };
    let phrases: Vec<_> =
        (notes.map(|note| why::of_event(&names, note)))
            .chain(Rounds::ALL.iter().map(|&rounds| {
                why::of_move(&names, &AnyDetector::default(), &Move::Rounds(rounds))
            }))
            .chain([why::of_move(&names, &AnyDetector::default(), &Move::Resume(a))])
            .map(|why| why.expect("a line").phrase)
            .chain(AnyDetector::from(flawed).flaws().into_iter().map(|(_, effect)| effect))
            .collect();

    for &lang in Lang::ALL {
        let lines: BTreeSet<String> = phrases.iter().map(|phrase| phrase.say(lang)).collect();
        assert_eq!(lines.len(), phrases.len());
        for line in lines {
            assert!(line.chars().count() < 90, "{line}");
        }
    }
}

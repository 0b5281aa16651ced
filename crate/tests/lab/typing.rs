//! Values as people type them, and refusals as the screen words them.

use crate::{plan, try_plan};
use swimscope::keyword::Keyword;
use swimscope::lab::{Experiment, Plan, labelled};
use swimscope::scenario::Settings;
use swimscope::wording::Lang;

#[test]
fn whole_numbers_are_read_as_people_type_them() {
    for typed in ["１０００", "1_000", "1,000", "１，０００", "+1000", "01000"] {
        let plan = plan(&format!("cluster nodes={typed} seed={typed}"));
        assert_eq!((plan.setup().size, plan.setup().seed), (1000, 1000), "{typed}");
    }
    for typed in ["1,3", "1-3", "１，３", "1–3", "[1,3]"] {
        assert_eq!(plan(&format!("load latency={typed}")).setup().latency, 1..=3, "{typed}");
    }
    assert!(try_plan("cluster nodes=2,5").is_err() && try_plan("load helpers=2,5").is_err());
}

#[test]
fn a_chance_is_typed_alike_in_the_lab_and_in_a_lesson() {
    let in_lab =
        |typed: &str| Some(Plan::new(Experiment::Load, &[("loss", typed)]).ok()?.setup().loss);
    let in_file = |typed: &str| {
        let settings = Settings::parse(&format!("loss = {typed} # why")).ok()?;
        Some(settings.setup(&settings.names()).ok()?.loss)
    };
    for hundredths in 0..100 {
        let wide = |text: String| {
            text.chars().filter_map(|it| char::from_u32(it as u32 + 0xfee0)).collect()
        };
        let (fraction, percent) = (format!("0.{hundredths:02}"), format!("{hundredths}%"));
        let right = fraction.parse().ok();
        let spaced = format!("{hundredths} %");
        let others = [fraction[1..].into(), fraction.replace('.', "。"), percent.clone(), spaced];
        for typed in others.into_iter().chain([wide(fraction), wide(percent)]) {
            let read = [in_lab(&typed), in_file(&typed), in_file(&format!("'{typed}'"))];
            assert_eq!(read, [right; 3], "{typed}");
        }
    }
    assert_eq!([in_lab("0,2"), in_lab("2.5%"), in_lab("1e-3")], [0.2, 0.025, 0.001].map(Some));
    for typed in [".", "%", "1.2.3", "0.2x", "10%%", "1 0%", "101%", "-.1", "0.1\nperiod = 9"] {
        assert_eq!(in_lab(typed), None, "{typed}");
    }
}

#[test]
fn a_refusal_on_screen_quotes_no_key() {
    let long = "[".repeat(100_000);
    for &experiment in Experiment::ALL {
        for key in experiment.keys() {
            for typed in
                ["?", "-1", "0", "1", "2", "8", "99999999999", "1000", &long, &long[..4000]]
            {
                let Err(problem) = Plan::new(experiment, &[(key, typed)]) else { continue };
                let [en, zh] = [Lang::En, Lang::Zh].map(|lang| labelled(&problem).say(lang));
                assert!(en.starts_with(char::is_uppercase) && en.len() < 400, "{en}");
                assert!(!en.contains(['_', '=']) && !en.contains("TOML"), "{en}");
                assert!(
                    experiment.keys().all(|key| !zh.contains(key) || key == "lifeguard"),
                    "{zh}"
                );
            }
        }
    }
}

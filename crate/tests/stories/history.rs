//! Coming back to a session as it was left.

use crate::properties::seeded;
use proptest::prelude::*;
use proptest::sample::select;
use swimscope::keyword::Keyword;
use swimscope::session::{Moment, Session, StepSize};
use swimscope::view::{View, ViewOptions};

const LESSONS: &[&str] = &[
    include_str!("../../../lessons/sandbox.toml"),
    include_str!("../../../lessons/refutation.toml"),
    include_str!("../../../lessons/timer-skips-check.toml"),
];

const MOVES: &[&str] = &[
    "probe A B",
    "probe C B via A",
    "crash B",
    "restart B",
    "pause C",
    "resume C",
    "drop ping A->B",
    "duplicate ack B->A",
    "rounds shuffled",
    "tell A B suspect 1",
    "step 3",
];

#[derive(Clone, Debug)]
enum Action {
    Forward(StepSize),
    Back(StepSize),
    Play(&'static str),
    Goto(usize, usize),
}

fn actions() -> impl Strategy<Value = Vec<Action>> {
    let action = prop_oneof![
        5 => select(StepSize::ALL).prop_map(Action::Forward),
        2 => select(StepSize::ALL).prop_map(Action::Back),
        3 => select(MOVES).prop_map(Action::Play),
        1 => (0..99usize, 0..99usize).prop_map(|(line, step)| Action::Goto(line, step)),
    ];
    prop::collection::vec(action, 0..50)
}

/// Some actions are refused where they fall, as a viewer's are.
fn act(session: &mut Session, action: &Action) {
    match *action {
        Action::Forward(step_size) => _ = session.forward(step_size),
        Action::Back(step_size) => session.back(step_size),
        Action::Play(mv) => _ = session.play_text(mv),
        Action::Goto(line, step) => {
            let line = line % session.branches().len();
            let step = step % (session.branches()[line].steps.len() + 1);
            session.goto(line, step.into()).unwrap();
        }
    }
}

fn view(session: &Session) -> View {
    View::of(session, ViewOptions { log: true, ..ViewOptions::default() })
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_history_gives_back_every_step_of_every_line(source in select(LESSONS), actions in actions()) {
        let (mut before, mut after) = (Session::open(source).unwrap(), Session::open(source).unwrap());
        actions.iter().for_each(|action| act(&mut before, action));
        after.play_text("crash A").unwrap();
        after.set_history(&before.history()).unwrap();
        prop_assert_eq!(view(&after), view(&before));
        for line in before.lesson().fork.len() + 1..before.branches().len() {
            for step in 0..=before.branches()[line].steps.len() {
                before.goto(line, step.into()).unwrap();
                after.goto(line, step.into()).unwrap();
                prop_assert_eq!(view(&after), view(&before));
                prop_assert_eq!(after.save(true), before.save(true));
            }
        }
    }
}

#[test]
fn a_move_that_one_side_skipped_is_still_told() {
    let source = "format = 1\n[[side]]\nid = 'up'\n[[side]]\nid = 'down'
        [[step]]\non.down.do = 'crash A'";
    let mut before = Session::open(source).unwrap();
    before.finish();
    before.play_text("probe A B").unwrap();
    assert_eq!(before.branch().steps.last().unwrap().skipped.len(), 1);
    let mut after = Session::open(source).unwrap();
    after.set_history(&before.history()).unwrap();
    assert_eq!(view(&after), view(&before));
}

#[test]
fn a_history_of_another_lesson_changes_nothing() {
    let mut sandbox = Session::open(LESSONS[0]).unwrap();
    ["crash A", "crash D"].iter().for_each(|mv| sandbox.play_text(mv).unwrap());
    let mut session = Session::open(LESSONS[1]).unwrap();
    session.goto(0, Moment { step: 1, events: 1 }).unwrap();
    session.play_text("pause C").unwrap();
    let before = view(&session);
    assert!(session.set_history(&sandbox.history()).is_err());
    assert_eq!(view(&session), before);
}

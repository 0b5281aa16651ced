//! Whatever an author does in the recorder, the saved lesson plays the same story, with each
//! sentence at its moment, and no step goes without a question.

use crate::properties::seeded;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use swimscope::keyword::Keyword;
use swimscope::lesson::Picture;
use swimscope::session::{Caption, PreviewState, Recorder, SavedRecording, Session, StepSize};
use swimscope::sim::World;
use swimscope::view::{View, ViewOptions};

const LESSONS: &[&str] = &[
    "format = 1",
    "format = 1\nsetup = { nodes = 4, rounds = 'shuffled', latency = [1, 3], loss = 0.2 }",
    "format = 1\neyes = 'A'\n[[step]]\nsay = 'Lost.'\ndo = ['probe A B', 'drop ping A->B']
     [[step]]\nview = 'ring'\ndo = ['reach 2', 'until 8']",
    "format = 1\n[[step]]\nid = 'one'\ndo = ['crash B', 'probe A B', 'until 4']
     [[step]]\ndo = 'until 8'\n[[fork]]\nafter = 'one'\n[[fork.step]]\ndo = 'restart B'",
    "format = 1\n[[side]]\nsetup.helpers = 0\n[[side]]
     [[step]]\ndo = ['probe A B', 'drop ping A->B', 'until 3']",
];

const MOVES: &[&str] = &[
    "crash B",
    "restart B",
    "pause C",
    "resume C",
    "probe A B",
    "probe C A",
    "drop ping A->B",
    "drop ping-req A->C",
    "cut A->C",
];

/// What a sentence may start with.
const AWKWARD: &[&str] = &["", "\"", "'''", "\\", "“甲”", "[[step]]\n", "#"];

#[derive(Clone, Debug)]
enum Action {
    Move(&'static str),
    Forward(StepSize),
    Back(StepSize),
    /// Play for so many ticks, of which the recorder sees only some, and then Pause.
    Play(Vec<bool>),
    /// What one Next too many does.
    Rejoin,
    Jump(Index, Index),
    Picture(Picture),
    Focus(u32),
    Eyes(i32),
    Setup(u8),
    Say(&'static str),
    RemoveLast,
    Reload,
}

fn action() -> impl Strategy<Value = Action> {
    let step_size = || select(&[StepSize::Step, StepSize::Event][..]);
    prop_oneof![
        6 => select(MOVES).prop_map(Action::Move),
        6 => step_size().prop_map(Action::Forward),
        3 => step_size().prop_map(Action::Back),
        4 => prop::collection::vec(any::<bool>(), 1..6).prop_map(Action::Play),
        1 => Just(Action::Rejoin),
        1 => any::<(Index, Index)>().prop_map(|(line, step)| Action::Jump(line, step)),
        1 => select(Picture::ALL).prop_map(Action::Picture),
        1 => (0..3u32).prop_map(Action::Focus),
        1 => (-1..3).prop_map(Action::Eyes),
        1 => (1..4u8).prop_map(Action::Setup),
        8 => select(AWKWARD).prop_map(Action::Say),
        1 => Just(Action::RemoveLast),
        2 => Just(Action::Reload),
    ]
}

fn worlds(session: &Session) -> Vec<World> {
    (0..session.branch().runs.len()).map(|side| session.frame(side).world).collect()
}

type Staging = (Picture, u32, Option<u32>);

/// What the author saw when a step was recorded or given its sentence.
struct Expected {
    staging: Staging,
    sentence: Option<(String, Vec<World>)>,
}

/// The editor's part, around a preview.
struct Author {
    preview: Session,
    state: PreviewState,
    recorder: Recorder,
    expected: Vec<Expected>,
}

fn at_start(lesson: &str) -> PreviewState {
    PreviewState { lesson: lesson.into(), run: None, picture: None, focus: None, eyes: None }
}

impl Author {
    fn new(lesson: &str, at_end: bool) -> Self {
        let (mut preview, state) = (Session::open(lesson).unwrap(), at_start(lesson));
        if at_end {
            preview.finish();
        }
        let recorder =
            Recorder::open(SavedRecording { preview: state.clone(), captions: vec![] }).unwrap();
        let mut author = Self { preview, state, recorder, expected: vec![] };
        author.watch(false);
        author
    }

    fn staging(&self) -> Staging {
        let PreviewState { picture, focus, eyes, .. } = self.state;
        let view = View::of(&self.preview, ViewOptions { focus, eyes, ..ViewOptions::default() });
        (picture.unwrap_or(view.picture), view.focus, view.eyes)
    }

    fn show_recording(&mut self) {
        self.state = self.recorder.save().preview;
        let run = self.state.run.as_ref().unwrap();
        self.preview = Session::restore(run, Some(&self.state.lesson)).unwrap();
        self.watch(false);
    }

    /// Lets the recorder see the preview, and answers its question if it has one.
    fn watch(&mut self, agrees: bool) {
        self.state.run = Some(self.preview.save(false).unwrap());
        let moves = |recorder: &Recorder| {
            let steps = recorder.steps().into_iter();
            Vec::from_iter(
                steps.map(|step| step.keys[step.keys.find("do = ").unwrap()..].to_owned()),
            )
        };
        let before = moves(&self.recorder);
        let kept = match self.recorder.follow(&self.state, false).unwrap() {
            Some(_) if !agrees => return self.show_recording(),
            Some(lost) => {
                assert_eq!(self.recorder.follow(&self.state, true).unwrap(), None);
                before.len() - lost
            }
            None => {
                let after = moves(&self.recorder);
                let same = before.iter().zip(&after).take_while(|(old, new)| old == new).count();
                // Unasked, only a last step with no sentence can grow, or take in a move.
                let open = self.expected.last().is_some_and(|it| it.sentence.is_none());
                assert!(same + usize::from(open) >= before.len(), "{before:?} became {after:?}");
                if open && before == ["do = []\n"] { 0 } else { same }
            }
        };
        let staging = self.staging();
        self.expected.truncate(kept);
        self.expected
            .resize_with(self.recorder.steps().len(), || Expected { staging, sentence: None });
    }

    fn present(&self) -> Option<usize> {
        self.recorder.steps().iter().position(|step| step.present)
    }

    fn act(&mut self, action: Action, agrees: bool) {
        self.recorder.interrupt();
        let (present, staging) = (self.present(), self.staging());
        let restages = matches!(action, Action::Picture(_) | Action::Focus(_) | Action::Eyes(_));
        let resets = matches!(action, Action::Setup(_));
        match action {
            Action::Move(mv) => drop(self.preview.play_text(mv)),
            Action::Forward(step_size) => drop(self.preview.forward(step_size)),
            Action::Back(step_size) => self.preview.back(step_size),
            Action::Play(ticks) => {
                for watched in ticks {
                    self.preview.forward(StepSize::Tick).unwrap();
                    if watched {
                        self.watch(agrees);
                    }
                }
            }
            Action::Rejoin => self.preview.rejoin(),
            Action::Jump(line, step) => {
                let line = line.index(self.preview.branches().len());
                let step = step.index(self.preview.branches()[line].steps.len() + 1);
                self.preview.goto(line, step.into()).unwrap();
            }
            Action::Picture(picture) => self.state.picture = Some(picture),
            Action::Focus(node) => self.state.focus = Some(node),
            Action::Eyes(node) => self.state.eyes = Some(node),
            Action::Setup(latency) => {
                self.state = at_start(&format!("format = 1\nsetup.latency = {latency}"));
                self.preview = Session::open(&self.state.lesson).unwrap();
            }
            Action::Say(start) => {
                let Some(step) = present else { return };
                let say = format!("{start}Step {step}.");
                self.recorder.say(step, &say);
                self.expected[step].sentence = Some((say, worlds(&self.preview)));
                return;
            }
            Action::RemoveLast => {
                self.expected.pop();
                self.recorder.pop();
                return self.show_recording();
            }
            Action::Reload => {
                let saved = self.recorder.save();
                self.recorder = Recorder::open(saved.clone()).unwrap();
                assert_eq!(self.recorder.save(), saved);
                return self.show_recording();
            }
        }
        self.watch(agrees);
        let restages = restages || resets && present == self.present();
        if let Some(step) = self.present().filter(|_| restages && staging != self.staging()) {
            self.expected[step].staging = self.staging();
        }
    }

    /// A saved file ends with the recorded steps, and passes through what the preview shows.
    fn check(&self, file: &str) {
        let mut saved = Session::open(file).unwrap_or_else(|it| panic!("{it:?}\n{file}"));
        let first = saved.branch().steps.len() + 1 - self.expected.len();
        for (Expected { staging, sentence }, step) in self.expected.iter().zip(first..) {
            saved.goto(0, step.into()).unwrap();
            let View { picture, focus, eyes, say, .. } = View::of(&saved, ViewOptions::default());
            assert_eq!((picture, focus, eyes), *staging, "at step {step} of\n{file}");
            assert_eq!(say, sentence.as_ref().map_or("", |it| &it.0), "in\n{file}");
            let then = sentence.as_ref().map(|it| &it.1);
            assert!(then.is_none_or(|it| *it == worlds(&saved)), "{say} has moved in\n{file}");
        }
        if self.preview.script_moment() < self.preview.place().1 {
            for (run, shown) in saved.branch().runs.iter().zip(worlds(&self.preview)) {
                let passes = (0..=run.tip().substep).any(|substep| {
                    let mut world = run.frame(substep).world;
                    world.advance_clock(shown.now());
                    world == shown
                });
                assert!(passes, "the preview's moment is not in\n{file}");
            }
        }
    }
}

#[test]
fn a_move_within_a_step_keeps_that_steps_picture_and_eyes() {
    let lesson = "format = 1\n[[step]]\nview = 'ring'\neyes = 'A'\ndo = ['probe A B', 'until 8']";
    let mut session = Session::open(lesson).unwrap();
    session.forward(StepSize::Event).unwrap();
    session.play_text("probe C B").unwrap();
    let mut saved = Session::open(&session.save(true).unwrap()).unwrap();
    saved.finish();
    for session in [session, saved] {
        let View { picture, eyes, .. } = View::of(&session, ViewOptions::default());
        assert_eq!((picture, eyes), (Picture::Ring, Some(0)));
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_actions_save_the_same_story(
        lesson in select(LESSONS),
        at_end: bool,
        actions in prop::collection::vec((action(), any::<bool>()), 1..30),
    ) {
        let mut author = Author::new(lesson, at_end);
        for (action, agrees) in actions {
            author.act(action, agrees);
            author.check(&author.recorder.lesson());
        }
        if let Some(addition) = author.recorder.addition(lesson) {
            author.check(&format!("{lesson}{addition}"));
        }
    }
}

fn keys(author: &Author) -> Vec<String> {
    author.recorder.steps().into_iter().map(|step| step.keys.trim().replace('"', "'")).collect()
}

#[test]
fn each_play_is_one_step() {
    let mut author = Author::new(LESSONS[1], true);
    for ticks in [vec![true, false, true], vec![true], vec![false; 4]] {
        author.act(Action::Play(ticks), false);
    }
    assert_eq!(keys(&author), ["do = ['until 3']", "do = ['until 4']", "do = ['until 8']"]);
}

#[test]
fn a_new_look_joins_the_next_move_unless_it_has_a_sentence() {
    use Action::{Eyes, Move, Say};
    let mut author = Author::new(LESSONS[0], true);
    let ring = Action::Picture(Picture::Ring);
    for action in [Move("crash B"), ring, Move("pause C"), Eyes(0), Say(""), Move("cut A->C")] {
        author.act(action, false);
    }
    let steps = [
        "do = ['crash B']",
        "view = 'ring'\ndo = ['pause C']",
        "eyes = 'A'\ndo = []",
        "do = ['cut A->C']",
    ];
    assert_eq!(keys(&author), steps);
    assert!(author.recorder.addition(LESSONS[0]).is_some());
}

#[test]
fn a_take_with_more_sentences_than_steps_keeps_them_all() {
    let mut session = Session::open(LESSONS[0]).unwrap();
    session.play_text("crash B").unwrap();
    let state = PreviewState { run: Some(session.save(false).unwrap()), ..at_start(LESSONS[0]) };
    let captions =
        ["One.", "", "Three."].map(|say| Caption { say: say.into(), display: None }).into();
    let steps = Recorder::open(SavedRecording { preview: state, captions }).unwrap().steps();
    assert_eq!(Vec::from_iter(steps.iter().map(|step| &step.say)), ["One.", "Three."]);
}

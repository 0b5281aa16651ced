//! A recording as plain data, for a draft to keep.

use super::Recorder;
use crate::input::Problem;
use crate::lesson::Picture;
use crate::session::save::{head, saved_line, step_table};
use crate::session::{Look, Session};

/// What a preview shows.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[cfg_attr(target_family = "wasm", derive(serde::Deserialize, tsify::Tsify))]
pub struct Seen {
    /// The lesson's text.
    pub lesson: String,
    /// The saved run, unless the lesson is at its start.
    pub run: Option<String>,
    /// The picture, instead of the lesson's.
    pub picture: Option<Picture>,
    /// The member to watch, instead of the lesson's.
    pub focus: Option<u32>,
    /// Whose eyes, instead of the lesson's choice. Any other number is for the truth.
    pub eyes: Option<i32>,
}

/// What a recorded step has beside its moves.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[cfg_attr(target_family = "wasm", derive(serde::Deserialize, tsify::Tsify))]
pub struct Caption {
    /// Its sentence, as typed.
    pub say: String,
    /// How it is looked at, if that is not how the whole take is.
    pub look: Option<Look>,
}

/// A recording as it is stored.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[cfg_attr(target_family = "wasm", derive(serde::Deserialize, tsify::Tsify))]
pub struct Take {
    /// The view at its end.
    pub seen: Seen,
    /// One for each step of the run that is not the script's.
    pub captions: Vec<Caption>,
}

impl Seen {
    pub(super) fn open(&self) -> Result<(Session, Look), Problem> {
        let session = match &self.run {
            Some(run) => Session::restore(run, Some(&self.lesson))?,
            None => Session::open(&self.lesson)?,
        };
        let node = |place: u32| ((place as usize) < session.names().all().len()).then_some(place);
        let script = Look::scripted(session.branch(), session.staged_step());
        let look = Look {
            picture: self.picture.unwrap_or(script.picture),
            focus: self.focus.and_then(node).unwrap_or(script.focus),
            eyes: self.eyes.map_or(script.eyes, |place| node(place as u32)),
        };
        Ok((session, look))
    }
}

impl Recorder {
    /// Opens a take. Each step of its run's branch is a recorded step, and so is each sentence
    /// that is left over.
    pub fn open(Take { seen, captions }: Take) -> Result<Self, Problem> {
        let (session, look) = seen.open()?;
        let mut recorder = Self::starting_at(&session, &seen.lesson);
        if session.branch().left_script.is_some() {
            recorder.line = session.branch().cut(session.place().1);
        }
        recorder.steps = vec![(String::new(), look); recorder.line.steps.len() - recorder.scripted];
        for (step, Caption { say, look: own }) in captions.into_iter().enumerate() {
            if step < recorder.steps.len() {
                recorder.steps[step] = (say, own.unwrap_or(look));
            } else if !say.is_empty() {
                recorder.push(recorder.no_moves(), say, look)?;
            }
        }
        recorder.present = recorder.steps.len().checked_sub(1).map(|last| (last, look));
        Ok(recorder)
    }

    /// The recording, to be stored.
    pub fn take(&self) -> Take {
        let mut run = head(&self.line, None, &saved_line(&self.line, self.scripted.into()));
        run.extend((0..self.line.steps.len()).map(|step| step_table(&self.line, step, "")));
        let Look { picture, focus, eyes } = self.look_after(self.steps.len());
        let script = self.look_after(0);
        let caption =
            |(say, look): &(String, Look)| Caption { say: say.clone(), look: Some(*look) };
        let seen = Seen {
            lesson: self.lesson.clone(),
            run: Some(run),
            picture: (picture != script.picture).then_some(picture),
            focus: (focus != script.focus).then_some(focus),
            eyes: (eyes != script.eyes).then(|| eyes.map_or(-1, |node| node as i32)),
        };
        Take { seen, captions: self.steps.iter().map(caption).collect() }
    }
}

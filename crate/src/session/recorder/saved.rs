//! A recording as plain data, for a draft to keep.

use super::Recorder;
use crate::input::Problem;
use crate::lesson::Picture;
use crate::session::write::{head, saved_line, step_table};
use crate::session::{Session, StepDisplay};

/// What a preview shows.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[cfg_attr(target_family = "wasm", derive(serde::Deserialize, tsify::Tsify))]
pub struct PreviewState {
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
    /// How it is displayed, if that is not how the whole recording is.
    #[serde(rename = "look")]
    pub display: Option<StepDisplay>,
}

/// A recording as it is stored.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[cfg_attr(target_family = "wasm", derive(serde::Deserialize, tsify::Tsify))]
pub struct SavedRecording {
    /// The view at its end.
    #[serde(rename = "seen")]
    pub preview: PreviewState,
    /// One for each step of the run that is not the script's.
    pub captions: Vec<Caption>,
}

impl PreviewState {
    pub(super) fn open(&self) -> Result<(Session, StepDisplay), Problem> {
        let session = match &self.run {
            Some(run) => Session::restore(run, Some(&self.lesson))?,
            None => Session::open(&self.lesson)?,
        };
        let node = |place: u32| ((place as usize) < session.names().all().len()).then_some(place);
        let script = StepDisplay::scripted(session.branch(), session.display_step());
        let display = StepDisplay {
            picture: self.picture.unwrap_or(script.picture),
            focus: self.focus.and_then(node).unwrap_or(script.focus),
            eyes: self.eyes.map_or(script.eyes, |place| node(place as u32)),
        };
        Ok((session, display))
    }
}

impl Recorder {
    /// Opens a saved recording. Each step of its run's branch is a recorded step, and so is each
    /// sentence that is left over.
    pub fn open(SavedRecording { preview, captions }: SavedRecording) -> Result<Self, Problem> {
        let (session, display) = preview.open()?;
        let mut recorder = Self::starting_at(&session, &preview.lesson);
        if session.branch().left_script.is_some() {
            recorder.branch = session.branch().cut(session.place().1);
        }
        recorder.steps =
            vec![(String::new(), display); recorder.branch.steps.len() - recorder.scripted];
        for (step, Caption { say, display: own }) in captions.into_iter().enumerate() {
            if step < recorder.steps.len() {
                recorder.steps[step] = (say, own.unwrap_or(display));
            } else if !say.is_empty() {
                recorder.push(recorder.no_moves(), say, display)?;
            }
        }
        recorder.present = recorder.steps.len().checked_sub(1).map(|last| (last, display));
        Ok(recorder)
    }

    /// The recording, to be stored.
    pub fn save(&self) -> SavedRecording {
        let mut run = head(&self.branch, None, &saved_line(&self.branch, self.scripted.into()));
        run.extend((0..self.branch.steps.len()).map(|step| step_table(&self.branch, step, "")));
        let StepDisplay { picture, focus, eyes } = self.display_after(self.steps.len());
        let script = self.display_after(0);
        let caption = |(say, display): &(String, StepDisplay)| Caption {
            say: say.clone(),
            display: Some(*display),
        };
        let preview = PreviewState {
            lesson: self.lesson.clone(),
            run: Some(run),
            picture: (picture != script.picture).then_some(picture),
            focus: (focus != script.focus).then_some(focus),
            eyes: (eyes != script.eyes).then(|| eyes.map_or(-1, |node| node as i32)),
        };
        SavedRecording { preview, captions: self.steps.iter().map(caption).collect() }
    }
}

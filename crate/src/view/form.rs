//! The setup as a form: a field for each key, with what has been typed into it.

use crate::input::{MAX_NODES, Problem};
use crate::model::NodeNames;
use crate::model::settings::{Key, Kind};
use crate::phrase;
use crate::scenario::{Notation, Settings, setup_key, setup_label, spell_setup};
use crate::session::write_setup;
use crate::sim::Setup;
use crate::wording::{Lang, Phrase};

/// How many spare machines are added at a time.
const SPARES: usize = 2;

/// Keys, each with its value as it is typed.
pub type KeyValues<'a> = &'a [(&'a str, &'a str)];

crate::data! {
    /// The setup dialog.
    pub struct Form {
        /// One for each key of the chosen detector.
        fields: Vec<Field>,
        /// A lesson with this setup and no steps, unless a field is refused.
        lesson: Option<String>,
        /// The fields to type for more spare machines, or none if the setup cannot have more.
        spares: Vec<(&'static str, String)>,
    }

    /// One key.
    pub struct Field {
        /// Its name.
        key: &'static str,
        /// What to call it.
        label: String,
        /// Its value.
        text: String,
        /// The words that it can take, each with what to call it.
        choices: Vec<(&'static str, String)>,
        /// Whether it takes any number of those, with spaces between them.
        multiple: bool,
        /// Why its value is refused.
        problem: Option<String>,
    }
}

impl Form {
    /// Lays what has been typed over a setup. The untouched fields lose whatever no longer applies.
    pub fn of(original: KeyValues, typed: KeyValues, lang: Lang) -> Result<Self, Problem> {
        let (setup, names) = fitted(original, typed)?;
        let mut texts = spell_setup(&setup, &names, Notation::Typed);
        for (key, text) in &mut texts {
            if let Some((_, own)) = typed.iter().find(|(name, _)| name == key) {
                *text = (*own).into();
            }
        }
        let lesson = sandbox(&texts);
        let field = |(key, (_, text)): (&'static Key, (_, String))| {
            let problem = lesson.as_ref().err().filter(|problem| problem.key == Some(key.name));
            let words = match key.kind {
                Kind::Choice(words) | Kind::Choices(words) => words,
                Kind::Switch => &["true", "false"],
                _ => &[],
            };
            Field {
                key: key.name,
                label: setup_label(key.name).say(lang),
                text,
                choices: words
                    .iter()
                    .map(|&word| (word, choice_label(&setup, word, lang)))
                    .collect(),
                multiple: matches!(key.kind, Kind::Choices(_)),
                problem: problem.map(|problem| problem.cause.clone().plain().say(lang)),
            }
        };
        let spares = if lesson.is_ok() { with_spares(&texts, &names) } else { Vec::new() };
        Ok(Self {
            fields: setup.keys().zip(texts).map(field).collect(),
            lesson: lesson.ok(),
            spares,
        })
    }
}

/// The original setup with the nodes and the choices that have been typed, as far as those can be read.
fn fitted(original: KeyValues, typed: KeyValues) -> Result<(Setup, NodeNames), Problem> {
    let (mut base, mut chosen) = (Settings::default(), Settings::default());
    for (name, text) in original {
        base.type_in(setup_key(name)?, text)?;
    }
    for (name, text) in typed {
        let key = setup_key(name)?;
        if matches!(key.kind, Kind::Names | Kind::Choice(_)) {
            _ = chosen.type_in(key, text);
        }
    }
    let settings = chosen.over(&base);
    let names = settings.names();
    Ok((settings.fitted()?, names))
}

/// `nodes` and `outside`, each with the same few unused names added.
fn with_spares(texts: &[(&'static str, String)], names: &NodeNames) -> Vec<(&'static str, String)> {
    let letters = NodeNames::lettered(MAX_NODES as u32);
    let unused = letters.all().iter().filter(|name| names.find(name).is_none());
    let spares = Vec::from_iter(unused.take(SPARES.min(MAX_NODES - names.all().len())).cloned());
    match texts.iter().find(|(key, _)| *key == "outside").filter(|_| !spares.is_empty()) {
        Some((_, outside)) => vec![
            ("nodes", [names.all(), &spares].concat().join(" ")),
            ("outside", format!("{outside} {}", spares.join(" ")).trim().into()),
        ],
        None => Vec::new(),
    }
}

fn sandbox(texts: &[(&'static str, String)]) -> Result<String, Problem> {
    let mut settings = Settings::default();
    for (name, text) in texts {
        settings.type_in(setup_key(name)?, text)?;
    }
    let names = settings.names();
    Ok(write_setup(&phrase!(setup["sandbox"]), &settings.setup(&names)?, &names))
}

fn choice_label(setup: &Setup, word: &'static str, lang: Lang) -> String {
    let words = setup.detector.about().words;
    if words.has("setup_choice", word) {
        Phrase::new(words, "setup_choice", word).say(lang)
    } else {
        word.into()
    }
}

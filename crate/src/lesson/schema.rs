//! The JSON Schema of a lesson file, made from the same tables that read one.
//!
//! It gives keywords in their plain spelling only, and knows nothing of moves and claims.

use super::file::FORMAT;
use super::problem::{MOST_NODES, MOST_NUMBER};
use super::read::{At, Keyed, spelling};
use super::{Cast, Lesson, Text};
use crate::keyword::Keyword;
use crate::wording::Lang;
use serde_json::{Map, Value, json};

/// The schema of a whole file.
pub fn lesson() -> Value {
    let mut tables = Tables::default();
    Lesson::shape(&mut tables);
    let mut schema = tables.0.remove("Lesson").unwrap_or_default();
    schema["$schema"] = json!("http://json-schema.org/draft-07/schema#");
    schema["title"] = json!("A swimscope lesson");
    schema["required"] = json!(["format"]);
    schema["properties"]["format"]["const"] = json!(FORMAT);
    schema["definitions"] = json!(tables.0);
    schema
}

/// Something whose spelling in a file has a schema.
pub(super) trait Shape {
    fn shape(tables: &mut Tables) -> Value;
}

/// The kinds of table, by name.
#[derive(Default)]
pub(super) struct Tables(Map<String, Value>);

impl Tables {
    /// Defines a table with only these keys, each with its description, and refers to it.
    pub fn define(&mut self, name: &str, keys: Vec<(&'static str, &str, Value)>) -> Value {
        let keys = Map::from_iter(keys.into_iter().map(|(key, description, mut shape)| {
            shape["description"] = json!(description.trim());
            (spelling(key).into(), shape)
        }));
        let table = json!({"type": "object", "properties": keys, "additionalProperties": false});
        self.0.insert(name.into(), table);
        json!({"$ref": format!("#/definitions/{name}")})
    }
}

macro_rules! plain_shapes {
    ($($kind:ty => $shape:tt,)+) => {$(
        impl Shape for $kind {
            fn shape(_: &mut Tables) -> Value {
                json!($shape)
            }
        }
    )+};
}

plain_shapes! {
    String => {"type": "string"},
    bool => {"type": "boolean"},
    f64 => {"type": "number", "minimum": 0, "maximum": 1},
    u32 => {"type": "integer", "minimum": 0, "maximum": MOST_NUMBER},
    i64 => {"type": "integer", "minimum": -MOST_NUMBER, "maximum": MOST_NUMBER},
    Cast => {"anyOf": [
        {"type": "integer", "minimum": 2, "maximum": MOST_NODES},
        {"type": "array", "items": {"type": "string"}, "minItems": 2, "maxItems": MOST_NODES},
    ]},
}

impl<K: Keyword> Shape for K {
    fn shape(_: &mut Tables) -> Value {
        json!({"enum": Vec::from_iter(K::words())})
    }
}

impl<T: Shape> Shape for At<T> {
    fn shape(tables: &mut Tables) -> Value {
        T::shape(tables)
    }
}

impl<T: Shape> Shape for Option<T> {
    fn shape(tables: &mut Tables) -> Value {
        T::shape(tables)
    }
}

/// A lone value reads as a list of one.
impl<T: Shape> Shape for Vec<T> {
    fn shape(tables: &mut Tables) -> Value {
        let item = T::shape(tables);
        json!({"anyOf": [{"type": "array", "items": item}, item]})
    }
}

impl<T: Shape> Shape for Keyed<T> {
    fn shape(tables: &mut Tables) -> Value {
        json!({"type": "object", "additionalProperties": T::shape(tables)})
    }
}

impl Shape for Text {
    fn shape(tables: &mut Tables) -> Value {
        let text = String::shape(tables);
        let languages = Lang::words().map(|lang| (lang, "In this language.", text.clone()));
        json!({"anyOf": [text, tables.define("Translations", languages.collect())]})
    }
}

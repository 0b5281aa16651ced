//! The JSON Schema of a lesson file, made from the same tables that read one.
//!
//! It gives keywords in their plain spelling only, and knows nothing of moves and claims.

use super::{FORMAT, Lesson, Text};
use crate::input::read::{At, Keyed};
use crate::input::{MAX_NODES, MAX_NUMBER};
use crate::model::settings::{Key, Kind};
use crate::scenario::{Settings, setup_keys};
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Map, Value, json};
use std::borrow::Cow;

/// The schema of a whole file.
pub fn lesson() -> Value {
    let settings = SchemaSettings::draft07().with_transform(RecursiveTransform(adapt));
    let mut schema = settings.into_generator().into_root_schema_for::<Lesson>().to_value();
    schema["title"] = json!("A swimscope lesson");
    schema["required"] = json!(["format"]);
    schema["properties"]["format"]["const"] = json!(FORMAT);
    schema
}

/// TOML has no null, numbers have limits, and a lone value reads as a list of one.
fn adapt(schema: &mut Schema) {
    schema.remove("default");
    if let Some(Value::Array(types)) = schema.get("type") {
        schema.insert("type".into(), types[0].clone());
    }
    if let Some(Value::Array(options)) = schema.get_mut("anyOf") {
        options.retain(|option| option["type"] != "null");
    }
    let limits = match schema.remove("format").as_ref().and_then(Value::as_str) {
        Some("uint32") => Some((0, MAX_NUMBER)),
        Some("int64") => Some((-MAX_NUMBER, MAX_NUMBER)),
        _ => None,
    };
    if let Some((min, max)) = limits {
        schema.insert("minimum".into(), json!(min));
        schema.insert("maximum".into(), json!(max));
    }
    if let Some(item) = schema.get("items").cloned()
        && schema.get("minItems").is_none()
        && schema.remove("type").is_some()
    {
        schema.insert("anyOf".into(), json!([{"type": "array"}, item]));
    }
}

macro_rules! schemas {
    ($($kind:ident $(<$inner:ident>)? => |$generator:pat_param| $schema:tt,)+) => {$(
        impl$(<$inner: JsonSchema>)? JsonSchema for $kind$(<$inner>)? {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> Cow<'static, str> {
                Cow::Borrowed(stringify!($kind)) $(+ $inner::schema_name())?
            }

            fn json_schema($generator: &mut SchemaGenerator) -> Schema {
                json_schema!($schema)
            }
        }
    )+};
}

schemas! {
    At<T> => |it| {"allOf": [it.subschema_for::<T>()]},
    Keyed<T> => |it| {"type": "object", "additionalProperties": it.subschema_for::<T>()},
    Text => |_| {"anyOf": [{"type": "string"}, {
        "type": "object",
        "properties": {"en": {"type": "string"}, "zh": {"type": "string"}},
        "additionalProperties": false,
    }]},
}

impl JsonSchema for Settings {
    fn schema_name() -> Cow<'static, str> {
        "Settings".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let keys =
            Map::from_iter(setup_keys().into_iter().map(|key| (key.name.into(), setting(key))));
        json_schema!({"type": "object", "properties": keys, "additionalProperties": false})
    }
}

fn setting(key: &Key) -> Value {
    let number =
        json!({"type": "integer", "minimum": key.least.max(-MAX_NUMBER), "maximum": MAX_NUMBER});
    let mut schema = match key.kind {
        Kind::Whole => number,
        Kind::Range => json!({"type": "array", "items": number}),
        Kind::Chance => {
            json!({"anyOf": [{"type": "number", "minimum": 0, "maximum": 1}, {"type": "string", "pattern": "[0-9]"}]})
        }
        Kind::Switch => json!({"type": "boolean"}),
        Kind::Choice(words) => json!({"enum": words}),
        Kind::Choices(words) => json!({"type": "array", "items": {"enum": words}}),
        Kind::Nodes => json!({"type": "array", "items": {"type": "string"}}),
        Kind::PerNode => json!({"type": "object", "additionalProperties": number}),
        Kind::Names => json!({"anyOf": [
            {"type": "integer", "minimum": 2, "maximum": MAX_NODES},
            {"type": "array", "items": {"type": "string"}, "minItems": 2, "maxItems": MAX_NODES},
        ]}),
    };
    schema["description"] = json!(key.doc.trim());
    schema
}

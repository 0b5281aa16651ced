//! The arguments of a lesson's bindings. Serde could read them, but its errors bring Rust's float
//! formatting, and the two would be a twentieth of the page's download.

use super::fault::{Fault, Thrown};
use crate::keyword::Keyword;
use crate::view::{Belief, Bench, Lens};
use js_sys::{Array, Reflect};
use tsify::{Ts, Tsify};
use wasm_bindgen::{JsCast, JsValue};

/// The value that the page gave.
pub fn given<T: Tsify + Given>(value: Ts<T>) -> Thrown<T> {
    T::of(&value.into()).ok_or_else(|| Fault::in_english("an argument is not of its type".into()))
}

/// Something that the page can give.
pub trait Given: Sized {
    fn of(value: &JsValue) -> Option<Self>;
}

impl<K: Keyword> Given for K {
    fn of(value: &JsValue) -> Option<Self> {
        K::from_word(&value.as_string()?)
    }
}

impl Given for bool {
    fn of(value: &JsValue) -> Option<Self> {
        value.as_bool()
    }
}

impl<T: Given> Given for Option<T> {
    fn of(value: &JsValue) -> Option<Self> {
        if value.is_undefined() { Some(None) } else { T::of(value).map(Some) }
    }
}

impl<T: Given> Given for Vec<T> {
    fn of(value: &JsValue) -> Option<Self> {
        value.dyn_ref::<Array>()?.iter().map(|item| T::of(&item)).collect()
    }
}

fn field<T: Given>(object: &JsValue, key: &str) -> Option<T> {
    T::of(&Reflect::get(object, &key.into()).ok()?)
}

macro_rules! given {
    ($($number:ident),+; $($object:ident { $($field:ident),+ })+) => {
        $(impl Given for $number {
            fn of(value: &JsValue) -> Option<Self> {
                value.as_f64().map(|number| number as Self)
            }
        })+
        $(impl Given for $object {
            fn of(value: &JsValue) -> Option<Self> {
                Some(Self { $($field: field(value, stringify!($field))?),+ })
            }
        })+
    };
}

given! {
    u32, i32;
    Lens { lang, focus, eyes, opened, by_event, log }
    Bench { observer, member, held, cards }
    Belief { state, incarnation }
}

//! Plain data that leaves the core, as JSON or as JavaScript objects.

/// Declares structs with public fields that serialise, and have a TypeScript type.
macro_rules! data {
    ($($(#[$meta:meta])* pub struct $name:ident {
        $($(#[$field_meta:meta])* $field:ident: $kind:ty,)+
    })+) => {$(
        #[derive(Debug, PartialEq, serde::Serialize)]
        #[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
        $(#[$meta])*
        pub struct $name {
            $($(#[$field_meta])* pub $field: $kind,)+
        }
    )+};
}
pub(crate) use data;

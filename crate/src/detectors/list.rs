//! Turns the list of detectors into one enum for each of the trait's types. An enum, unlike a trait
//! object, needs no allocation and lets a rule be inlined into the lab's loop.

macro_rules! any_enum {
    ($(#[$meta:meta])* $any:ident: $($name:ident($type:ty)),+) => {
        $(#[$meta])*
        #[allow(missing_docs)]
        pub enum $any {
            $($name($type)),+
        }

        $(impl From<$type> for $any {
            #[inline(always)]
            fn from(inner: $type) -> Self {
                Self::$name(inner)
            }
        })+
    };
}

macro_rules! detectors {
    ($($folder:ident::$name:ident,)+) => {
        use $crate::model::{Detector, Env};
        $(pub mod $folder;
        pub use $folder::$name;)+

        any_enum! {
            /// A detector, with its setup keys.
            #[derive(Clone, Debug, PartialEq)]
            AnyDetector: $($name($name)),+
        }
        any_enum! {
            /// A node's memory.
            #[derive(Clone, Debug, PartialEq, Eq, Hash)]
            AnyNode: $($name(<$name as Detector>::Node)),+
        }
        any_enum! {
            /// What a packet says.
            #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
            AnyPayload: $($name(<$name as Detector>::Payload)),+
        }
        any_enum! {
            /// A timer.
            #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
            AnyTimer: $($name(<$name as Detector>::Timer)),+
        }
        any_enum! {
            /// A node's choice.
            #[derive(Clone, Copy, Debug, PartialEq, Eq)]
            AnyDecision: $($name(<$name as Detector>::Decision)),+
        }

        /// An environment that every detector's nodes can run in.
        pub trait AnyEnv: $(Env<$name> +)+ {}
        impl<E: $(Env<$name> +)+> AnyEnv for E {}

        /// `[expression, …]`, with `D` standing for each detector in turn.
        macro_rules! for_each_detector {
            ($d:ident => $body:expr) => {
                [$({ type $d = $name; $body }),+]
            };
        }

        /// Evaluates `body` on what is inside one, two or three `Any…` values of the same detector.
        macro_rules! inside {
            ($a:ident($x:pat) = $value:expr => $body:expr) => {
                match $value { $($a::$name($x) => $body,)+ }
            };
            ($a:ident($x:pat), $b:ident($y:pat) = $value:expr => $body:expr) => {
                match $value {
                    $(($a::$name($x), $b::$name($y)) => $body,)+
                    _ => unreachable!("a world has one detector"),
                }
            };
            ($a:ident($x:pat), $b:ident($y:pat), $c:ident($z:pat) = $value:expr => $body:expr) => {
                match $value {
                    $(($a::$name($x), $b::$name($y), $c::$name($z)) => $body,)+
                    _ => unreachable!("a world has one detector"),
                }
            };
        }
    };
}

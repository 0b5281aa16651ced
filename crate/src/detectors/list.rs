//! Turns the list of detectors into one enum for each of the trait's types. An enum, unlike a trait
//! object, needs no allocation and lets a rule be inlined into the lab's loop.

macro_rules! detectors {
    ($($folder:ident: $($name:ident)+,)+) => {
        $(pub use $folder::{$($name),+};)+
        any_types!($($($name)+)+);
    };
}

macro_rules! any_types {
    ($($name:ident)+) => {
        use $crate::model::{Detector, Env};

        /// A detector, with its setup keys.
        #[derive(Clone, Debug, PartialEq)]
        #[allow(missing_docs)]
        pub enum AnyDetector { $($name($name)),+ }

        /// A node's memory.
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        #[allow(missing_docs)]
        pub enum AnyNode { $($name(<$name as Detector>::Node)),+ }

        /// What a packet says.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[allow(missing_docs)]
        pub enum AnyPayload { $($name(<$name as Detector>::Payload)),+ }

        /// A timer.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[allow(missing_docs)]
        pub enum AnyTimer { $($name(<$name as Detector>::Timer)),+ }

        /// A node's choice.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[allow(missing_docs)]
        pub enum AnyDecision { $($name(<$name as Detector>::Decision)),+ }

        /// A detector in the list, with the ways into the `Any…` types.
        #[allow(missing_docs)]
        pub trait Listed: Detector {
            fn any_node(node: Self::Node) -> AnyNode;
            fn any_payload(payload: Self::Payload) -> AnyPayload;
            fn any_timer(timer: Self::Timer) -> AnyTimer;
            fn any_decision(decision: Self::Decision) -> AnyDecision;
        }

        $(impl Listed for $name {
            fn any_node(node: Self::Node) -> AnyNode { AnyNode::$name(node) }
            #[inline(always)]
            fn any_payload(payload: Self::Payload) -> AnyPayload { AnyPayload::$name(payload) }
            #[inline(always)]
            fn any_timer(timer: Self::Timer) -> AnyTimer { AnyTimer::$name(timer) }
            #[inline(always)]
            fn any_decision(decision: Self::Decision) -> AnyDecision { AnyDecision::$name(decision) }
        }

        impl From<$name> for AnyDetector {
            fn from(detector: $name) -> Self {
                Self::$name(detector)
            }
        })+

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

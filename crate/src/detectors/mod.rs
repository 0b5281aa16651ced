//! The failure detectors. Each is a folder that implements [`Detector`](crate::model::Detector),
//! and a line in the list below. The layers above use only the `Any…` types that the list makes.

#[macro_use]
mod list;

// The first is the default.
detectors! {
    swim::Swim,
    all_to_all::AllToAll,
}

mod any;

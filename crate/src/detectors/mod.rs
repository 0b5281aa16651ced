//! The failure detectors. Each implements [`Detector`](crate::model::Detector) in a folder that is
//! named in the list below. The layers above use only the `Any…` types that the list makes.

#[macro_use]
mod list;

pub mod heartbeat;
pub mod swim;

// The first is the default.
detectors! {
    swim: Swim,
    heartbeat: AllToAll Ring Gossip,
}

mod any;

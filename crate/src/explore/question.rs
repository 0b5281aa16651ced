//! What can be asked about a run.

use crate::keyword::keywords;
use crate::protocol::{NodeId, State};
use crate::sim::World;

/// What one node believes about one member.
#[derive(Clone, Debug, PartialEq)]
pub struct Claim(pub NodeId, pub NodeId, pub State);

impl Claim {
    /// Whether it is true.
    pub fn holds(&self, world: &World) -> bool {
        world.record(self.0, self.1).is_some_and(|record| record.state == self.2)
    }
}

keywords! {
    /// Something that a protocol should avoid.
    pub enum Trouble {
        /// A node adopts a Confirm about a member that is running.
        RunningConfirmed = "running-confirmed",
        /// At the end, two nodes that have not crashed hold different tables.
        Disagreement = "disagreement",
        /// A Confirm, or a deleted row, gives way to an Alive or a Suspect.
        Comeback = "comeback",
        /// A round that began after its target crashed ends as answered.
        UnnoticedCrash = "unnoticed-crash",
    }
}

/// Something that is true or false of a whole run. Claims in a list must hold together.
#[derive(Clone, Debug, PartialEq)]
pub enum Question {
    /// They hold at some moment.
    Ever(Vec<Claim>),
    /// They hold at no moment.
    Never(Vec<Claim>),
    /// They hold at every moment.
    Always(Vec<Claim>),
    /// They hold at the end.
    Finally(Vec<Claim>),
    /// It happens.
    Causes(Trouble),
    /// It does not happen.
    Avoids(Trouble),
}

impl Question {
    /// The claims that it is about.
    pub fn claims(&self) -> &[Claim] {
        match self {
            Self::Ever(claims)
            | Self::Never(claims)
            | Self::Always(claims)
            | Self::Finally(claims) => claims,
            Self::Causes(_) | Self::Avoids(_) => &[],
        }
    }

    /// Whether one run is enough to answer yes. If not, one run is enough to answer no.
    pub fn asks_for_one(&self) -> bool {
        matches!(self, Self::Ever(_) | Self::Causes(_))
    }
}

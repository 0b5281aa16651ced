//! The one observer of the lab, so that the node is compiled for it only once.

use crate::model::{Effect, NodeId, Probe, Record, Tick};
use crate::sim::{Observer, TraceEvent};

/// The notes that experiments measure.
#[derive(Clone, Copy)]
pub(super) enum Seen {
    Sent { from: NodeId },
    Probed(Probe),
    RoundEnded { answered: bool },
    Changed { observer: NodeId, member: NodeId, record: Record },
}

pub(super) struct Watch<'a> {
    see: &'a mut dyn FnMut(Tick, Seen),
    /// Whether it wants packets and rounds, which far outnumber the changes to tables.
    traffic: bool,
}

impl<'a> Watch<'a> {
    pub fn all(see: &'a mut dyn FnMut(Tick, Seen)) -> Self {
        Self { see, traffic: true }
    }

    pub fn changes(see: &'a mut dyn FnMut(Tick, Seen)) -> Self {
        Self { see, traffic: false }
    }
}

impl Observer for Watch<'_> {
    #[inline(always)]
    fn note(&mut self, now: Tick, note: TraceEvent) {
        let seen = match note {
            TraceEvent::Changed { observer, member, record: Some(record), .. } => {
                Seen::Changed { observer, member, record }
            }
            _ if !self.traffic => return,
            TraceEvent::Sent(packet) => Seen::Sent { from: packet.from },
            _ => match note.effect() {
                Some((_, Effect::ProbeStarted(probe))) => Seen::Probed(probe),
                Some((_, Effect::ProbeEnded { answered, .. })) => Seen::RoundEnded { answered },
                _ => return,
            },
        };
        (self.see)(now, seen);
    }
}

//! The lab's only `Observer` type, so that the generic node code is compiled for it only once.

use crate::model::{Effect, NodeId, Probe, Record, Tick};
use crate::sim::{Observer, TraceEvent};

/// The trace events that experiments measure.
#[derive(Clone, Copy)]
pub(super) enum Observation {
    Sent { from: NodeId },
    Probed(Probe),
    RoundEnded { answered: bool },
    Changed { observer: NodeId, member: NodeId, record: Record },
}

pub(super) struct LabObserver<'a> {
    callback: &'a mut dyn FnMut(Tick, Observation),
    /// Whether it wants packets and rounds, which far outnumber the changes to tables.
    traffic: bool,
}

impl<'a> LabObserver<'a> {
    pub fn all(callback: &'a mut dyn FnMut(Tick, Observation)) -> Self {
        Self { callback, traffic: true }
    }

    pub fn changes(callback: &'a mut dyn FnMut(Tick, Observation)) -> Self {
        Self { callback, traffic: false }
    }
}

impl Observer for LabObserver<'_> {
    #[inline(always)]
    fn note(&mut self, now: Tick, event: TraceEvent) {
        let event = match event {
            TraceEvent::Changed { observer, member, record: Some(record), .. } => {
                Observation::Changed { observer, member, record }
            }
            _ if !self.traffic => return,
            TraceEvent::Sent(packet) => Observation::Sent { from: packet.from },
            _ => match event.effect() {
                Some((_, Effect::ProbeStarted(probe))) => Observation::Probed(probe),
                Some((_, Effect::ProbeEnded { answered, .. })) => {
                    Observation::RoundEnded { answered }
                }
                _ => return,
            },
        };
        (self.callback)(now, event);
    }
}

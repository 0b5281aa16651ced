//! The lab's only `Observer` type, so that the generic node code is compiled for it only once.

use crate::model::{Effect, NodeId, Probe, Record, Tick};
use crate::sim::{Observer, TraceEvent};

/// The trace events that experiments measure.
#[derive(Clone, Copy)]
pub(super) enum LabEvent {
    Sent { from: NodeId, bytes: u32 },
    Probed(Probe),
    RoundEnded { answered: bool },
    Changed { observer: NodeId, member: NodeId, was: Option<Record>, record: Option<Record> },
}

pub(super) struct LabObserver<'a> {
    callback: &'a mut dyn FnMut(Tick, LabEvent),
    /// Whether it wants packets and rounds, which far outnumber the changes to tables.
    traffic: bool,
}

impl<'a> LabObserver<'a> {
    pub fn all(callback: &'a mut dyn FnMut(Tick, LabEvent)) -> Self {
        Self { callback, traffic: true }
    }

    pub fn changes(callback: &'a mut dyn FnMut(Tick, LabEvent)) -> Self {
        Self { callback, traffic: false }
    }
}

impl Observer for LabObserver<'_> {
    #[inline(always)]
    fn note(&mut self, now: Tick, event: TraceEvent) {
        let event = match event {
            TraceEvent::Changed { observer, member, was, record } => {
                LabEvent::Changed { observer, member, was, record }
            }
            _ if !self.traffic => return,
            TraceEvent::Sent(packet) => {
                LabEvent::Sent { from: packet.from, bytes: packet.message.bytes() }
            }
            _ => match event.effect() {
                Some((_, Effect::ProbeStarted(probe))) => LabEvent::Probed(probe),
                Some((_, Effect::ProbeEnded { answered, .. })) => LabEvent::RoundEnded { answered },
                _ => return,
            },
        };
        (self.callback)(now, event);
    }
}

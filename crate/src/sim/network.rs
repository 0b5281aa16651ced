//! What becomes of a packet once it is sent.

use super::{Cuts, Link, Loss, Packet, Setup};
use crate::model::{NodeId, Tick, rng};
use litemap::LiteMap;
use rand::RngExt;

/// The state of the links.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Network {
    /// How many packets have been numbered.
    pub packets: u64,
    /// The links on which every packet is lost.
    pub cuts: Cuts,
    /// The extra ticks that packets to a slow node take.
    pub lags: LiteMap<NodeId, Tick>,
}

impl Network {
    #[inline(always)]
    pub(super) fn next_id(&mut self) -> u64 {
        self.packets += 1;
        self.packets
    }

    /// When a packet is due, or how it is lost. The latency is drawn first, so that a change in
    /// the chance of loss leaves it alone.
    #[inline(always)]
    pub fn fate(&self, setup: &Setup, packet: &Packet) -> Result<Tick, Loss> {
        let &Packet { from, to, sent, .. } = packet;
        let harmed = !self.cuts.is_empty() || !self.lags.is_empty();
        let lag = if harmed { self.lag(Link { from, to })? } else { 0 };
        let payload = packet.message.payload;
        let mut rng =
            rng::for_packet(setup.seed, payload.kind(), [from, to], payload.probe(), sent);
        let (least, most) = (*setup.latency.start(), *setup.latency.end());
        let latency = least + Tick::from(rng.random_range(0..=(most - least) as u32));
        if setup.loss > 0.0 && rng.random::<f64>() < setup.loss {
            return Err(Loss::Chance);
        }
        Ok(sent + latency + lag)
    }

    /// The extra ticks that a link takes, unless it is cut.
    #[cold]
    fn lag(&self, link: Link) -> Result<Tick, Loss> {
        if self.cuts.contains(link) {
            return Err(Loss::Cut);
        }
        Ok(self.lags.get(&link.to).copied().unwrap_or(0))
    }
}

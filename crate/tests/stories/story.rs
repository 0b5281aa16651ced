//! A run that a test plays and questions in the words of a lesson.

use std::sync::Arc;
use swimscope::detectors::swim::Decision;
use swimscope::detectors::{AnyDecision, AnyDetector, Swim};
use swimscope::history::{Frame, Replayed, Run, why};
use swimscope::model::{NodeId, NodeNames, Record, Tick};
use swimscope::scenario::{Claim, Settings, read_move};
use swimscope::sim::{Move, Packet, TraceEvent, World};
use swimscope::wording::{Lang, Phrase};

pub const FIVE: &str = "nodes = ['A', 'B', 'C', 'D', 'E']";

pub struct Story {
    pub names: NodeNames,
    run: Run,
    /// A second world that replays each move, to hear its notes.
    replayed: Frame,
    why: Vec<String>,
    /// Where the lines of the last call to `play` start.
    fresh: usize,
}

fn parts(text: &str) -> impl Iterator<Item = &str> {
    text.split(';').map(str::trim).filter(|part| !part.is_empty())
}

#[track_caller]
fn or_panic<T>(result: Result<T, Phrase>) -> T {
    match result {
        Ok(value) => value,
        Err(cause) => panic!("{}", cause.say(Lang::En)),
    }
}

impl Story {
    /// Setup keys, with semicolons between them.
    #[track_caller]
    pub fn new(keys: &str) -> Self {
        let settings = Settings::parse(&Vec::from_iter(parts(keys)).join("\n"));
        let settings = or_panic(settings.map_err(|problem| problem.cause.clone()));
        let names = settings.names();
        let setup = or_panic(settings.setup(&names).map_err(|problem| problem.cause.clone()));
        let run = Run::new(Arc::new(setup));
        Self { names, replayed: run.frame(0), run, why: Vec::new(), fresh: 0 }
    }

    pub fn swim(&self) -> &Swim {
        let AnyDetector::Swim(swim) = &self.world().setup().detector else { panic!("not SWIM") };
        swim
    }

    /// Plays moves and checks claims, with semicolons between them.
    #[track_caller]
    pub fn play(&mut self, text: &str) -> &mut Self {
        self.fresh = self.why.len();
        for part in parts(text) {
            if let Ok(claim) = Claim::read(part, &self.names) {
                let Frame { world, ledger, .. } = self.run.tip();
                let truth = claim.fact.truth(&self.names, world, ledger);
                assert!(claim.holds(world, ledger), "“{part}” is false: {truth}");
            } else {
                or_panic(self.attempt(&or_panic(read_move(part, &self.names))));
            }
        }
        self
    }

    /// Plays a move, and checks that it replays alike, with every beat explained in each language.
    pub fn attempt(&mut self, mv: &Move) -> Result<(), Phrase> {
        let outcome = self.run.play(mv).map_err(|refusal| refusal.phrase(mv, &self.names));
        for substep in self.replayed.substep..self.run.tip().substep {
            let (known, mut noted) = (self.why.len(), false);
            self.run.replay(&mut self.replayed, substep + 1, &mut |_, replayed| {
                let line =
                    why::of_replayed(&self.names, &self.run.tip().world.setup().detector, replayed);
                noted |= matches!(replayed, Replayed::Event(_));
                let [en, zh] = [Lang::En, Lang::Zh].map(|l| line.as_ref().map(|w| w.phrase.say(l)));
                assert!(en.is_none() || en != zh);
                self.why.extend(en);
            });
            let clock_jumped = !noted && matches!(mv, Move::Until(_) | Move::Reach(_));
            assert!(clock_jumped || self.why.len() > known, "{mv:?} has a beat with no Why line");
        }
        assert!(self.replayed == *self.run.tip(), "{mv:?} left more than it played");
        outcome
    }

    /// The move is illegal for this cause, and changes nothing.
    #[track_caller]
    pub fn refuses(&mut self, mv: &str, cause: &str) -> &mut Self {
        let before = self.run.tip().clone();
        let refusal = self.attempt(&or_panic(read_move(mv, &self.names))).expect_err(mv);
        let said = refusal.say(Lang::En);
        assert!(said.contains(cause) && said != refusal.say(Lang::Zh), "{said}");
        assert_eq!(*self.run.tip(), before);
        self
    }

    /// A Why line of the last `play` has these words.
    #[track_caller]
    pub fn said(&mut self, words: &str) -> &mut Self {
        let lines = &self.why[self.fresh..];
        assert!(lines.iter().any(|line| line.contains(words)), "no “{words}” in {lines:#?}");
        self
    }

    pub fn world(&self) -> &World {
        &self.run.tip().world
    }

    fn node(&self, name: &str) -> NodeId {
        self.names.find(name).expect("a node")
    }

    pub fn row(&self, observer: &str, member: &str) -> Option<Record> {
        self.world().record(self.node(observer), self.node(member))
    }

    pub fn health(&self, node: &str) -> u8 {
        self.world().host(self.node(node)).node.health()
    }

    /// `B Suspect(0) sent 1`, in sending order.
    pub fn buffer(&self, node: &str) -> Vec<String> {
        let entries = self.world().host(self.node(node)).node.outgoing().iter();
        Vec::from_iter(entries.map(|entry| {
            let member = self.names.name(entry.update.member);
            format!("{member} {} sent {}", entry.update.record, entry.sent)
        }))
    }

    /// `round-end 8`, in running order.
    pub fn timers(&self, node: &str) -> Vec<String> {
        let own = self.world().queue().timers().filter(|(_, alarm)| alarm.node == self.node(node));
        own.map(|(slot, alarm)| format!("{} {}", alarm.timer.kind().name, slot.due)).collect()
    }

    /// `#1 ping A->B (A,1,B) due 4`, by number.
    pub fn flight(&self) -> Vec<String> {
        let mut packets = Vec::from_iter(self.world().queue().packets());
        packets.sort_by_key(|(_, packet)| packet.id);
        Vec::from_iter(packets.into_iter().map(|(slot, packet)| {
            let probe =
                packet.message.payload.probe().map(|probe| format!(" {}", self.names.probe(probe)));
            let (route, probe) = (self.route(packet), probe.unwrap_or_default());
            format!("#{} {route}{probe} due {}", packet.id, slot.due)
        }))
    }

    /// `B Alive(1)`, for each update on a packet in flight.
    pub fn cargo(&self, route: &str) -> Vec<String> {
        let mut packets = self.world().queue().packets().map(|(_, packet)| packet);
        let updates = &packets.find(|it| self.route(it) == route).expect(route).message.updates;
        updates.iter().map(|it| format!("{} {}", self.names.name(it.member), it.record)).collect()
    }

    /// `ping A->B`, for each packet that a node has sent.
    pub fn traffic(&self) -> Vec<String> {
        self.history(|_, note| match note {
            TraceEvent::Sent(packet) if !packet.copy => Some(self.route(packet)),
            _ => None,
        })
    }

    /// Each packet that has arrived, with the ticks at which it left and came.
    pub fn arrivals(&self) -> Vec<(String, Tick, Tick)> {
        self.history(|now, note| match note {
            TraceEvent::Arrived(packet) => Some((self.route(packet), packet.sent, now)),
            _ => None,
        })
    }

    /// `5 #1` or `5 suspicion C`, for each event that has run.
    pub fn events(&self) -> Vec<String> {
        self.history(|now, note| match note {
            TraceEvent::Arrived(packet) => Some(format!("{now} #{}", packet.id)),
            TraceEvent::Fired(alarm) => {
                Some(format!("{now} {} {}", alarm.timer.kind().name, self.names.name(alarm.node)))
            }
            _ => None,
        })
    }

    /// The tick and the target of each round that a node has started.
    pub fn probes(&self, node: &str) -> Vec<(Tick, String)> {
        self.history(|now, note| match note {
            TraceEvent::Decided {
                node: origin,
                decision: AnyDecision::Swim(Decision::Probed { probe }),
                ..
            } if origin == self.node(node) => Some((now, self.names.name(probe.target).into())),
            _ => None,
        })
    }

    /// What `pick` makes of each note since the start.
    pub fn history<T>(&self, pick: impl Fn(Tick, TraceEvent) -> Option<T>) -> Vec<T> {
        let mut picked = Vec::new();
        self.run.replay(&mut self.run.frame(0), self.run.tip().substep, &mut |now, replayed| {
            if let Replayed::Event(note) = replayed {
                picked.extend(pick(now, note));
            }
        });
        picked
    }

    fn route(&self, packet: &Packet) -> String {
        let (from, to) = (self.names.name(packet.from), self.names.name(packet.to));
        format!("{} {from}->{to}", packet.message.payload.about().name)
    }
}

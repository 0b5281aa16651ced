//! Everything that happened in a run, as CSV.

use super::Session;
use crate::csv::cell;
use crate::detectors::AnyDetector;
use crate::history::{Replayed, why};
use crate::keyword::Keyword;
use crate::model::{NodeId, NodeNames, Update};
use crate::sim::{Packet, TraceEvent};
use crate::wording::{Lang, joined};

/// The byte order mark tells Excel that the file is UTF-8.
const HEAD: &str =
    "\u{feff}side,step,tick,event,node,kind,packet,from,to,probe,records,why,bytes\r\n";
/// The substeps on a page. A run's events can be hundreds of megabytes of text.
const PAGE: usize = 2000;

/// The columns after `tick`, up to `records`.
#[derive(Default)]
struct CsvRow<'a> {
    event: &'static str,
    node: Option<NodeId>,
    kind: String,
    packet: Option<&'a Packet>,
    records: String,
}

impl<'a> CsvRow<'a> {
    fn of(names: &NodeNames, detector: &AnyDetector, replayed: Replayed<'a>) -> Self {
        let at =
            |event, node, kind: &str| Self { event, node, kind: kind.into(), ..Self::default() };
        let spell = |update: Update| match detector.has_incarnations() {
            true => names.update(update),
            false => format!("{} {}", names.name(update.member), update.record.state.word()),
        };
        let of_packet = |event, node, packet: &'a Packet| {
            let records =
                packet.message.updates.iter().map(|&update| match packet.message.has_counters() {
                    true => format!(
                        "{} counter {}",
                        names.name(update.member),
                        update.record.incarnation
                    ),
                    false => spell(update),
                });
            let records = joined(records, "; ").to_string();
            Self {
                packet: Some(packet),
                records,
                ..at(event, node, packet.message.payload.about().name)
            }
        };
        let event = match replayed {
            Replayed::Move(mv) => return at("move", None, &names.spell(mv)),
            Replayed::Event(event) => event,
        };
        match event {
            TraceEvent::Sent(packet) if packet.copy => of_packet("copied", None, packet),
            TraceEvent::Sent(packet) => of_packet("sent", Some(packet.from), packet),
            TraceEvent::Lost(packet, _) => of_packet("lost", None, packet),
            TraceEvent::Arrived(packet) => of_packet("arrived", Some(packet.to), packet),
            TraceEvent::Fired(fired) => at("timer", Some(fired.node), fired.timer.kind().name),
            TraceEvent::Decided { node, .. } => at("decided", Some(node), ""),
            TraceEvent::Became(node, status) => at("became", Some(node), status.word()),
            TraceEvent::Changed { observer, member, record, .. } => {
                let deleted = || format!("{} deleted", names.name(member));
                let records = record.map_or_else(deleted, |it| spell(Update::new(member, it)));
                Self { records, ..at("changed", Some(observer), "") }
            }
        }
    }

    fn cells(self, names: &NodeNames) -> [String; 8] {
        let name = |node: Option<NodeId>| node.map_or("", |node| names.name(node)).to_string();
        let probe = self.packet.and_then(|packet| packet.message.payload.probe());
        [
            self.event.into(),
            name(self.node),
            self.kind,
            self.packet.map(|packet| packet.id.to_string()).unwrap_or_default(),
            name(self.packet.map(|packet| packet.from)),
            name(self.packet.map(|packet| packet.to)),
            probe.map(|probe| names.probe(probe)).unwrap_or_default(),
            self.records,
        ]
    }
}

impl Session {
    /// One page of the events up to now, or none past the last. The pages join into one file.
    pub fn events(&self, page: usize, lang: Lang) -> Option<String> {
        let (branch, names) = (self.branch(), self.names());
        let ends = branch.substeps(self.place().1).into_iter().enumerate();
        let mut pages = ends.flat_map(|(side, end)| {
            (0..end.max(1)).step_by(PAGE).map(move |first| (side, first, end.min(first + PAGE)))
        });
        let (side, first, end) = pages.nth(page)?;
        let (run, id) = (&branch.runs[side], cell(&branch.ending.sides[side].id));
        let detector = &branch.ending.sides[side].setup.detector;
        let mut csv = String::from(if page == 0 { HEAD } else { "" });
        let mut frame = run.frame(first);
        while frame.substep < end {
            let place = branch.steps.partition_point(|played| played.ends[side] <= frame.substep);
            let (step, to) = (place + 1, end.min(branch.steps[place].ends[side]));
            run.replay(&mut frame, to, &mut |tick, replayed| {
                let why = why::of_replayed(names, detector, replayed);
                let why = cell(&why.map(|why| why.phrase.say(lang)).unwrap_or_default());
                let row = CsvRow::of(names, detector, replayed);
                let bytes = row.packet.map(|it| it.message.bytes().to_string()).unwrap_or_default();
                let cells = row.cells(names).map(|text| cell(&text)).join(",");
                csv += &format!("{id},{step},{tick},{cells},{why},{bytes}\r\n");
            });
        }
        Some(csv)
    }
}

//! Everything that happened in a run, as CSV.

use super::Session;
use crate::csv::cell;
use crate::history::{Replayed, why};
use crate::keyword::Keyword;
use crate::model::{NodeId, NodeNames};
use crate::sim::{Packet, TraceEvent};
use crate::wording::{Lang, joined};

/// The byte order mark tells Excel that the file is UTF-8.
const HEAD: &str = "\u{feff}side,step,tick,event,node,kind,packet,from,to,probe,records,why\r\n";
/// The substeps on a page. A run's events can be hundreds of megabytes of text.
const PAGE: usize = 2000;

/// The columns after `tick`, but for `why`.
#[derive(Default)]
struct CsvRow<'a> {
    event: &'static str,
    node: Option<NodeId>,
    kind: String,
    packet: Option<&'a Packet>,
    records: String,
}

impl<'a> CsvRow<'a> {
    fn of(names: &NodeNames, replayed: Replayed<'a>) -> Self {
        let at =
            |event, node, kind: &str| Self { event, node, kind: kind.into(), ..Self::default() };
        let of_packet = |event, node, packet: &'a Packet| {
            let records = packet.message.updates.iter().map(|&update| names.update(update));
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
                let held = record.map(|it| format!("{} {}", it.state.word(), it.incarnation));
                let held = held.as_deref().unwrap_or("deleted");
                let records = format!("{} {held}", names.name(member));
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
        let mut csv = String::from(if page == 0 { HEAD } else { "" });
        let mut frame = run.frame(first);
        while frame.substep < end {
            let place = branch.steps.partition_point(|played| played.ends[side] <= frame.substep);
            let (step, to) = (place + 1, end.min(branch.steps[place].ends[side]));
            run.replay(&mut frame, to, &mut |tick, replayed| {
                let why = why::of_replayed(names, replayed);
                let why = cell(&why.map(|why| why.phrase.say(lang)).unwrap_or_default());
                let cells =
                    CsvRow::of(names, replayed).cells(names).map(|text| cell(&text)).join(",");
                csv += &format!("{id},{step},{tick},{cells},{why}\r\n");
            });
        }
        Some(csv)
    }
}

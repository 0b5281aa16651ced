//! Everything that happened in a run, as CSV.

use super::{Cast, Session, Told, why};
use crate::csv::cell;
use crate::keyword::Keyword;
use crate::protocol::NodeId;
use crate::sim::{Note, Packet};
use crate::wording::{Lang, joined};

/// The byte order mark tells Excel that the file is UTF-8.
const HEAD: &str = "\u{feff}side,step,tick,event,node,kind,packet,from,to,probe,records,why\r\n";
/// The beats on a page. A run's events can be hundreds of megabytes of text.
const PAGE: usize = 2000;

/// The columns after `tick`, but for `why`.
#[derive(Default)]
struct Row<'a> {
    event: &'static str,
    node: Option<NodeId>,
    kind: String,
    packet: Option<&'a Packet>,
    records: String,
}

impl<'a> Row<'a> {
    fn of(cast: &Cast, told: Told<'a>) -> Self {
        let at =
            |event, node, kind: &str| Self { event, node, kind: kind.into(), ..Self::default() };
        let of_packet = |event, node, packet: &'a Packet| {
            let records = packet.message.updates.iter().map(|&update| cast.update(update));
            let records = joined(records, "; ").to_string();
            Self { packet: Some(packet), records, ..at(event, node, packet.message.kind.word()) }
        };
        let note = match told {
            Told::Move(mv) => return at("move", None, &cast.spell(mv)),
            Told::Note(note) => note,
        };
        match note {
            Note::Sent(packet) if packet.copy => of_packet("copied", None, packet),
            Note::Sent(packet) => of_packet("sent", Some(packet.from), packet),
            Note::Lost(packet, _) => of_packet("lost", None, packet),
            Note::Arrived(packet) => of_packet("arrived", Some(packet.to), packet),
            Note::Fired(alarm) => at("timer", Some(alarm.node), alarm.timer.kind().word()),
            Note::Decided(node, _) => at("decided", Some(node), ""),
            Note::Became(node, status) => at("became", Some(node), status.word()),
            Note::Changed { observer, member, record } => {
                let held = record.map(|it| format!("{} {}", it.state.word(), it.incarnation));
                let held = held.as_deref().unwrap_or("deleted");
                let records = format!("{} {held}", cast.name(member));
                Self { records, ..at("changed", Some(observer), "") }
            }
        }
    }

    fn cells(self, cast: &Cast) -> [String; 8] {
        let name = |node: Option<NodeId>| node.map_or("", |node| cast.name(node)).to_string();
        let probe = self.packet.and_then(|packet| packet.message.probe);
        [
            self.event.into(),
            name(self.node),
            self.kind,
            self.packet.map(|packet| packet.id.to_string()).unwrap_or_default(),
            name(self.packet.map(|packet| packet.from)),
            name(self.packet.map(|packet| packet.to)),
            probe.map(|probe| cast.probe(probe)).unwrap_or_default(),
            self.records,
        ]
    }
}

impl Session {
    /// One page of the events up to now, or none past the last. The pages join into one file.
    pub fn events(&self, page: usize, lang: Lang) -> Option<String> {
        let (line, cast) = (self.line(), self.cast());
        let ends = line.beats(self.place().1).into_iter().enumerate();
        let mut pages = ends.flat_map(|(side, end)| {
            (0..end.max(1)).step_by(PAGE).map(move |first| (side, first, end.min(first + PAGE)))
        });
        let (side, first, end) = pages.nth(page)?;
        let (run, id) = (&line.runs[side], cell(&line.ending.casting[side].id));
        let mut csv = String::from(if page == 0 { HEAD } else { "" });
        let mut frame = run.frame(first);
        while frame.beat < end {
            let place = line.stops.partition_point(|stop| stop.ends[side] <= frame.beat);
            let (step, to) = (place + 1, end.min(line.stops[place].ends[side]));
            run.replay(&mut frame, to, &mut |tick, told| {
                let why = why::of_told(cast, told);
                let why = cell(&why.map(|why| why.phrase.say(lang)).unwrap_or_default());
                let cells = Row::of(cast, told).cells(cast).map(|text| cell(&text)).join(",");
                csv += &format!("{id},{step},{tick},{cells},{why}\r\n");
            });
        }
        Some(csv)
    }
}

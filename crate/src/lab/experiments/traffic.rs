//! Packets and bytes: at rest, and after one node joins, leaves or crashes.

use super::{TrialConfig, premise};
use crate::detectors::AnyDetector;
use crate::lab::measurements::{Estimator, Sums};
use crate::lab::observer::{LabEvent, LabObserver};
use crate::lab::parameter::{IntParameter, int_parameter};
use crate::lab::report_builder::ReportBuilder;
use crate::lab::trial::{FIRST, Trial, TrialResult};
use crate::lab::{Plan, theory};
use crate::model::{NodeId, Tick};
use crate::phrase;
use crate::sim::{Message, Setup};

/// The periods that are measured. The default outlasts the default timeouts at 1,024 nodes.
pub const WINDOW: IntParameter = int_parameter("window", 1, 1000, 40);
/// How long a period is taken to be, for bytes a second.
pub const PERIOD_MS: IntParameter = int_parameter("period_ms", 1, 3_600_000, 1000);

/// The periods before a measurement, so that every node has begun.
pub const WARM_UP: Tick = 3;
/// b in the paper's experiments (§5).
const PAPER_PIGGYBACK_LIMIT: u32 = 6;

/// The metric of packets at rest. Each [`Churn`] is the metric of its own bytes.
pub const PACKETS: u8 = 10;

/// What happens to the group as the window opens.
#[derive(Clone, Copy, PartialEq)]
pub enum Churn {
    None = 11,
    Join,
    Leave,
    Crash,
}

impl Churn {
    pub const ALL: [Self; 4] = [Self::None, Self::Join, Self::Leave, Self::Crash];

    /// The name of its figure, and of its series.
    pub fn name(self) -> &'static str {
        match self {
            Self::None => "bytes_per_second",
            Self::Join => "bytes_after_join",
            Self::Leave => "bytes_after_leave",
            Self::Crash => "bytes_after_crash",
        }
    }

    /// Why a detector cannot have it, as a key in the wording catalogue.
    fn missing_from(self, detector: &AnyDetector) -> Option<&'static str> {
        let (command, cause) = match self {
            Self::Join => ("join", "lacks-join"),
            Self::Leave => ("leave", "lacks-leave"),
            Self::None | Self::Crash => return None,
        };
        (!detector.about().commands.contains(&command)).then_some(cause)
    }

    /// Those that a detector can have.
    pub fn all_of(detector: &AnyDetector) -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(|churn| churn.missing_from(detector).is_none())
    }
}

/// Gives SWIM the b, R and Δ of the paper's experiments (§5), unless the user has given them.
pub fn use_paper_settings(plan: &Plan, setup: &mut Setup) {
    let AnyDetector::Swim(swim) = &mut setup.detector else { return };
    let (budget, is_open) =
        (theory::ample_budget(setup.size), |key| plan.settings.given(key).is_none());
    if is_open("piggyback_limit") {
        swim.piggyback_limit = PAPER_PIGGYBACK_LIMIT;
    }
    if is_open("retransmits") {
        swim.retransmits = budget;
    }
    if is_open("suspicion_timeout") {
        swim.suspicion_timeout = Tick::from(budget) * setup.period;
    }
}

/// Records the bytes per running node and period over the window, and if asked in each period.
/// A newcomer is one node more than the setup has.
pub fn measure(trial: &mut Trial, churn: Churn, by_period: bool) -> TrialResult {
    let Setup { size, period, .. } = trial.config.setup;
    let (newcomer, window) = (NodeId(size), trial.plan.int("window"));
    let mut run = trial.staggered_with(|setup| {
        if churn == Churn::Join {
            (setup.size, setup.outside) = (size + 1, [newcomer].into_iter().collect());
        }
    });
    let start = WARM_UP * period;
    run.skip_until(start)?;
    let (mut packets, mut sent) = (0, vec![0; window as usize]);
    let mut count = |now, event| {
        if let LabEvent::Sent { bytes, .. } = event {
            sent[((now - start) / period) as usize] += u64::from(bytes);
            packets += 1;
        }
    };
    let observer = &mut LabObserver::all(&mut count);
    match churn {
        Churn::None => {}
        Churn::Join => run.join(newcomer, FIRST, observer),
        Churn::Leave => run.leave(FIRST, observer),
        Churn::Crash => run.crash(FIRST),
    }
    run.run_until(start + Tick::from(window) * period, observer)?;

    let world = run.world();
    let running =
        world.members().filter(|&node| world.host(node).status.is_member()).count() as u64;
    let node_periods = running * u64::from(window);
    trial.record(churn as u8, sent.iter().sum(), node_periods);
    if churn == Churn::None {
        trial.record(PACKETS, packets, node_periods);
    }
    for (period, bytes) in (1..).zip(sent).filter(|_| by_period) {
        trial.record_bin(churn as u8, period, bytes, running);
    }
    Ok(())
}

fn periods_per_second(plan: &Plan) -> f64 {
    1000.0 / f64::from(plan.int("period_ms"))
}

/// The mean of a metric that was recorded per period, as a rate per second.
pub fn per_second(plan: &Plan) -> impl Estimator + use<> {
    let factor = periods_per_second(plan);
    move |sums: Sums| sums.mean().map(|mean| mean.scaled(factor))
}

/// The periods that such a run lasts.
pub fn run_length(plan: &Plan) -> Tick {
    WARM_UP + Tick::from(plan.int("window"))
}

/// A node's bytes a period when nothing changes. Only gossip's packets carry anything then.
fn bytes_at_rest(setup: &Setup) -> f64 {
    let counters = if let AnyDetector::Gossip(_) = setup.detector { setup.size } else { 0 };
    premise::packets_per_period(setup)
        * f64::from(Message::HEADER_BYTES + Message::UPDATE_BYTES * counters)
}

/// Adds a figure for the bytes of each churn, and says how they are counted.
pub fn report(builder: &mut ReportBuilder, config: usize) {
    let plan = builder.plan;
    let TrialConfig { setup, .. } = &plan.configs[config];
    for churn in Churn::ALL {
        builder.figure(churn.name(), config, churn as u8, per_second(plan));
        if let Some(cause) = churn.missing_from(&setup.detector) {
            builder.explain(phrase!(lab[cause]));
        } else if churn == Churn::None {
            let caveat = premise::bytes_at_rest(setup, run_length(plan));
            builder.expect(bytes_at_rest(setup) * periods_per_second(plan), caveat);
        }
    }
    let model = phrase!(
        lab["bytes-model"],
        packet = Message::HEADER_BYTES,
        record = Message::UPDATE_BYTES,
        period = plan.int("period_ms"),
        nodes = setup.size,
        window = plan.int("window"),
    );
    builder.report.bytes_model = Some(model.say(builder.lang));
}

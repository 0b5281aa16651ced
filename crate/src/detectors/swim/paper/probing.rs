//! Failure detection (§3.1): a direct ping, then k helpers, then a verdict.

use crate::detectors::swim::context::Stream;
use crate::detectors::swim::{AckVerdict, Decision, Helpers, Message, NodeContext, Round, Rule};
use crate::detectors::swim::{Source, SwimEnv, Timer};
use crate::model::{NodeId, Probe, Rounds};

/// §3.1: once in every protocol period, a node probes one other member.
pub fn on_round_start(node: &mut NodeContext<impl SwimEnv>) {
    if !node.probes_by_itself() || node.state.round.is_some() {
        node.decide(Rule::ChooseTarget, Decision::NoRoundNeeded);
    } else if let Some(target) = choose_target(node) {
        node.start_round(target);
    } else {
        node.decide(Rule::ChooseTarget, Decision::NoCandidate);
        node.set_timer(node.env.period(), Timer::RoundStart);
    }
}

/// §3.1: the target is a random member. §4.3: taking the members in a shuffled order instead
/// bounds the time until each is probed.
pub fn choose_target(node: &mut NodeContext<impl SwimEnv>) -> Option<NodeId> {
    if node.env.rounds() == Some(Rounds::Shuffled) {
        return node.next_in_list(|node, member| node.is_candidate(member));
    }
    let mut rng = node.rng(Stream::Target, node.state.rounds_started + 1);
    node.pick(&mut rng, |member| node.is_candidate(member))
}

/// §3.1: a round begins with a ping to the target. The round has until the period's end.
pub fn start_round(node: &mut NodeContext<impl SwimEnv>, target: NodeId) {
    let probe = node.open_round(target);
    node.decide(Rule::Ping, Decision::Probed { probe });
    node.piggyback(target, Message::Ping(probe));
    node.set_timer(node.config.ping_timeout, Timer::PingTimeout(probe.round));
    node.set_timer(node.round_length(), Timer::RoundEnd(probe.round));
}

/// §3.1: every ping is answered with an ack.
pub fn on_ping(node: &mut NodeContext<impl SwimEnv>, from: NodeId, probe: Probe) {
    node.decide(Rule::AnswerPing, Decision::Answered { probe, to: from });
    node.piggyback(from, Message::Ack(probe));
}

/// §3.1: if no ack has come in time, the node asks k others to ping the target for it.
pub fn on_ping_timeout(node: &mut NodeContext<impl SwimEnv>, number: u32) {
    let Some(round) = node.round(number) else {
        return node.decide(Rule::AskHelpers, Decision::RoundOver { round: number });
    };
    let probe = round.probe;
    if round.answered {
        return node.decide(Rule::AskHelpers, Decision::NoHelpNeeded { probe });
    }
    let helpers = node.choose_helpers(round);
    node.decide(Rule::AskHelpers, Decision::AskedHelpers { probe, count: helpers.len() });
    for &helper in &helpers {
        node.piggyback(helper, Message::PingReq(probe));
    }
    node.update_round(|round| (round.helpers, round.asked) = (helpers, true));
}

/// §3.1: the helpers are k different members, picked at random.
pub fn choose_helpers(node: &NodeContext<impl SwimEnv>, probe: Probe) -> Helpers {
    let rng = node.rng(Stream::Helpers, probe.round);
    node.pick_some(rng, node.config.helpers, |member| node.may_help(probe, member))
}

/// §3.1: any member but the target may help.
pub fn may_help(node: &NodeContext<impl SwimEnv>, probe: Probe, member: NodeId) -> bool {
    member != probe.target && node.is_candidate(member)
}

/// §3.1: a helper pings the target.
pub fn on_ping_req(node: &mut NodeContext<impl SwimEnv>, probe: Probe) {
    node.decide(Rule::Help, Decision::Helped { probe });
    node.piggyback(probe.target, Message::Ping(probe));
}

/// §3.1: a helper passes the target's ack on to the node that asked.
pub fn relay_ack(node: &mut NodeContext<impl SwimEnv>, probe: Probe) {
    node.decide(Rule::RelayAck, Decision::Relayed { probe });
    node.piggyback(probe.origin, Message::Ack(probe));
}

/// §3.1: the first ack counts that belongs to the open round, and comes from the target or from a
/// helper that was asked.
pub fn on_ack(node: &mut NodeContext<impl SwimEnv>, from: NodeId, probe: Probe) {
    let verdict = match &node.state.round {
        None => AckVerdict::NoOpenRound,
        Some(round) if round.probe != probe => AckVerdict::OtherRound,
        Some(round) if round.answered => AckVerdict::Surplus,
        Some(round) if round.expects(from) => AckVerdict::Counts,
        Some(_) => AckVerdict::Unasked,
    };
    let open = node.state.round.as_ref().map(|round| round.probe);
    node.decide(Rule::CountAck, Decision::Acked { probe, from, open, verdict });
    if verdict == AckVerdict::Counts {
        node.update_round(|round| round.answered = true);
    }
}

/// §3.1: at the end of the period, the node checks whether any ack has counted. Then it starts over.
pub fn on_round_end(node: &mut NodeContext<impl SwimEnv>, number: u32) {
    let Some(round) = node.state.round.take_if(|open| open.probe.round == number) else {
        return node.decide(Rule::EndRound, Decision::RoundOver { round: number });
    };
    node.decide(
        Rule::EndRound,
        Decision::RoundEnded { probe: round.probe, answered: round.answered },
    );
    node.judge_target(&round);
    if node.probes_by_itself() {
        on_round_start(node);
    }
}

/// §4.2: a target that has not answered is only suspected, so that it has a chance to refute.
pub fn judge_target(node: &mut NodeContext<impl SwimEnv>, round: &Round) {
    let target = round.probe.target;
    if !round.answered
        && let Some(held) = node.record(target)
    {
        node.on_update(node.accusation(target, held.incarnation), Source::OwnProbe);
    }
}

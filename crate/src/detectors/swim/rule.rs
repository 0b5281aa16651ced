//! The rules' names. Every decision names the rule that made it.

use crate::keyword::keywords;

keywords! {
    /// A rule, with the function that holds it.
    pub enum Rule {
        /// [`on_round_start`](super::paper::on_round_start)
        ChooseTarget = "choose-target",
        /// [`start_round`](super::paper::start_round)
        Ping = "ping",
        /// [`on_ping`](super::paper::on_ping)
        AnswerPing = "answer-ping",
        /// [`on_ping_timeout`](super::paper::on_ping_timeout)
        AskHelpers = "ask-helpers",
        /// [`on_ping_req`](super::paper::on_ping_req)
        Help = "help",
        /// [`relay_ack`](super::paper::relay_ack)
        RelayAck = "relay-ack",
        /// [`on_ack`](super::paper::on_ack)
        CountAck = "count-ack",
        /// [`on_round_end`](super::paper::on_round_end)
        EndRound = "end-round",
        /// [`on_update`](super::paper::on_update)
        Merge = "merge",
        /// [`start_suspicion`](super::paper::start_suspicion)
        SetDeadline = "set-deadline",
        /// [`on_suspicion_timeout`](super::paper::on_suspicion_timeout)
        Confirm = "confirm",
        /// [`on_update_about_itself`](super::paper::on_update_about_itself)
        Refute = "refute",
        /// [`piggyback`](super::paper::piggyback)
        Piggyback = "piggyback",

        /// [`incarnation_first::on_update`](super::variants::incarnation_first::on_update)
        IncarnationFirstMerge = "incarnation-first/merge",
        /// [`incarnation_first::on_update_about_itself`](super::variants::incarnation_first::on_update_about_itself)
        IncarnationFirstRefute = "incarnation-first/refute",
        /// [`memberlist::on_update`](super::variants::memberlist::on_update)
        MemberlistMerge = "memberlist/merge",
        /// [`memberlist::on_update_about_itself`](super::variants::memberlist::on_update_about_itself)
        MemberlistRefute = "memberlist/refute",
        /// [`memberlist::downgrade_confirm`](super::variants::memberlist::downgrade_confirm)
        MemberlistSync = "memberlist/sync",
        /// [`lifeguard::count_confirmation`](super::variants::lifeguard::count_confirmation)
        LifeguardConfirmations = "lifeguard/confirmations",
        /// [`lifeguard::adjust_health`](super::variants::lifeguard::adjust_health)
        LifeguardHealth = "lifeguard/health",
        /// [`lifeguard::on_nack_timeout`](super::variants::lifeguard::on_nack_timeout)
        LifeguardSendNack = "lifeguard/send-nack",
        /// [`lifeguard::on_nack`](super::variants::lifeguard::on_nack)
        LifeguardCountNack = "lifeguard/count-nack",
        /// [`lifeguard::warn_suspect`](super::variants::lifeguard::warn_suspect)
        LifeguardBuddy = "lifeguard/buddy",
        /// [`membership::ask_to_join`](super::variants::membership::ask_to_join)
        Join = "membership/join",
        /// [`membership::on_join_request`](super::variants::membership::on_join_request)
        Introduce = "membership/introduce",
        /// [`membership::on_welcome`](super::variants::membership::on_welcome)
        Welcome = "membership/welcome",
        /// [`membership::on_update_about_stranger`](super::variants::membership::on_update_about_stranger)
        AddMember = "membership/add-member",
        /// [`membership::add_sender`](super::variants::membership::add_sender)
        AddSender = "membership/add-sender",
        /// [`membership::leave`](super::variants::membership::leave)
        Leave = "membership/leave",
        /// [`membership::on_update`](super::variants::membership::on_update)
        MergeLeft = "membership/merge-left",
        /// [`membership::on_update_about_itself`](super::variants::membership::on_update_about_itself)
        OwnLeft = "membership/own-left",
        /// [`membership::on_forget_timer`](super::variants::membership::on_forget_timer)
        Forget = "membership/forget",
        /// [`sync::send_table`](super::variants::sync::send_table)
        Sync = "sync",
        /// [`refutation::hold_back`](super::variants::refutation::hold_back)
        RefutationInterval = "refutation-interval",
        /// [`refutation::tell_accuser`](super::variants::refutation::tell_accuser)
        TellAccuser = "tell-accuser",

        /// [`flaws::ack_from_any_round`](super::flaws::ack_from_any_round)
        AckFromAnyRound = "flaw/ack-from-any-round",
        /// [`flaws::suspect_resets_deadline`](super::flaws::suspect_resets_deadline)
        SuspectResetsDeadline = "flaw/suspect-resets-deadline",
        /// [`flaws::timer_skips_check`](super::flaws::timer_skips_check)
        TimerSkipsCheck = "flaw/timer-skips-check",
        /// [`flaws::tombstone_leaves_with_budget`](super::flaws::tombstone_leaves_with_budget)
        TombstoneLeavesWithBudget = "flaw/tombstone-leaves-with-budget",
        /// [`flaws::refutes_every_copy`](super::flaws::refutes_every_copy)
        RefutesEveryCopy = "flaw/refutes-every-copy",
        /// [`flaws::status_before_incarnation`](super::flaws::status_before_incarnation)
        StatusBeforeIncarnation = "flaw/status-before-incarnation",
        /// [`flaws::alive_wins_ties`](super::flaws::alive_wins_ties)
        AliveWinsTies = "flaw/alive-wins-ties",
    }
}

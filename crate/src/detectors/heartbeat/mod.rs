//! Heartbeats, which SWIM set out to replace. Every node says "I am alive" once a period, and a
//! member that stays silent for too long is removed. The three detectors differ in who tells whom.
//!
//! | Detector | A node sends its heartbeat to | Its weakness |
//! |---|---|---|
//! | [`AllToAll`] | everyone | n(n − 1) packets a period |
//! | [`Ring`] | the next few members | a crash goes unseen if its watchers crash too |
//! | [`Gossip`] | a few random members, with all the counters that it knows | packets grow with n |

mod all_to_all;
mod decision;
mod gossip;
mod message;
mod ring;
mod watch;

pub use all_to_all::AllToAll;
pub use decision::{Decision, HeartbeatRule};
pub use gossip::Gossip;
pub use message::{Message, Timer};
pub use ring::Ring;
pub use watch::Node;

use crate::model::{Detector, Local, NodeId, State};
use crate::wording::catalogue;

catalogue!(WORDS);

/// A detector that is made of this folder's parts.
trait Heartbeats:
    Detector<Payload = Message, Timer = Timer, Decision = Decision, Rule = HeartbeatRule>
{
}

impl Heartbeats for AllToAll {}
impl Heartbeats for Ring {}
impl Heartbeats for Gossip {}

/// Every node but this one.
fn others<E: Local>(env: &E) -> impl Iterator<Item = NodeId> + use<E> {
    let id = env.id();
    NodeId::all(env.size()).filter(move |&member| member != id)
}

fn is_alive(env: &impl Local, member: NodeId) -> bool {
    env.record(member).is_some_and(|held| held.state == State::Alive)
}

/// Changes a row's state. Heartbeats have no incarnations.
fn set_state(env: &mut impl Local, member: NodeId, state: State) {
    env.set_record(member, Some(state.at(0)));
}

//! The protocol and the lesson format, tested as short stories of moves and claims.
//! They share one binary, because each binary costs a link.

mod automatic;
#[path = "../command/mod.rs"]
mod command;
mod command_line;
mod desk;
mod detectors;
mod dialogs;
mod flaws;
mod format;
mod fuzz;
mod heartbeats;
mod history;
mod limits;
mod links;
mod marking;
mod memberlist;
mod membership;
mod membership_views;
mod merging;
mod moves;
mod network;
mod properties;
mod recording;
mod released;
mod rounds;
mod sharing;
mod spreading;
mod story;
mod views;

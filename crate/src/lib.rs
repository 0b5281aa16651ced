//! The SWIM membership protocol, one packet at a time.
//!
//! Each module uses only those listed before it.

#![deny(missing_docs)]

pub mod keyword;

pub mod wording;

pub mod protocol;

pub mod sim;

pub mod lesson;

pub mod explore;

pub mod lab;

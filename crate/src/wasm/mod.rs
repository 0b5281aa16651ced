//! Thin bindings for two modules: the lab's, with the feature `lab-module`, and the lessons'.

#[cfg(not(feature = "lab-module"))]
mod explore;
mod fault;
#[cfg(feature = "lab-module")]
mod lab;
#[cfg(not(feature = "lab-module"))]
mod player;

//! How large a file, and the things in it, may be.

/// The most bytes in a lesson file or an unpacked link.
pub const MAX_BYTES: usize = 1 << 20;
/// The most nodes in a lesson.
pub const MAX_NODES: usize = 64;
/// The most characters in a node's name, which every line about that node repeats.
pub const MAX_NAME: usize = 253;
/// The largest number in a lesson.
pub const MAX_NUMBER: i64 = 1_000_000_000;
/// The most events in one run.
pub const MAX_EVENTS: usize = 1_000_000;
/// The most forks in a lesson.
pub const MAX_FORKS: usize = 100;
/// The most branches of the user's own.
pub const MAX_BRANCHES: usize = 1_000;

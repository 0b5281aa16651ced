//! The "Why" lines: the wording of what happened.

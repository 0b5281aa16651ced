//! Bindings for a lesson.

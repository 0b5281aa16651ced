//! Experiments on large clusters, and their theory.

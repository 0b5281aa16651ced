//! Causes for someone who clicked or filled in a field, and has seen no file.

use super::{Arg, Phrase};

impl Phrase {
    /// The same cause without a file's keys and syntax. The catalogue's `plain` table rewords the
    /// errors that have any.
    pub fn plain(mut self) -> Self {
        let parts = &mut *self.0;
        if matches!(parts.section, "error" | "illegal") && parts.catalogue.has("plain", parts.name)
        {
            parts.section = "plain";
        }
        for (_, arg) in &mut parts.args {
            if let Arg::Phrase(inner) = arg {
                *inner = inner.clone().plain();
            }
        }
        self
    }
}

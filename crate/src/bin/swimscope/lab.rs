//! `swimscope lab`

use swimscope::wording::Lang;

/// Not built yet
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args, _: Lang) -> crate::Outcome {
    Err("not built yet".into())
}

//! The command line.

mod check;
mod explore;
mod input;
mod lab;
mod output;
mod run;

use clap::{Parser, Subcommand};
use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;
use swimscope::input::read::keyword;
use swimscope::keyword::Keyword;
use swimscope::lesson::schema;
use swimscope::wording::Lang;

/// The SWIM membership protocol, one packet at a time.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: CliCommand,
    /// The language of narration and messages: en or zh
    #[arg(long, global = true, default_value = "en", value_parser = word::<Lang>)]
    lang: Lang,
}

#[derive(Subcommand)]
enum CliCommand {
    Run(run::RunArgs),
    Check(check::CheckArgs),
    Explore(explore::Args),
    Lab(lab::Args),
    /// Print the JSON Schema of a lesson file, for completion in editors
    Schema,
}

/// How a command ends. An error is printed, and gives exit status 1.
type CommandResult = Result<(), Box<dyn Error>>;

fn word<K: Keyword>(text: &str) -> Result<K, String> {
    keyword("value", text).map_err(|cause| cause.say(Lang::En))
}

/// Ends the program as any wrong call does, with exit status 2.
fn wrong_call(cause: String) -> ! {
    clap::Error::raw(clap::error::ErrorKind::ValueValidation, cause + "\n").exit()
}

fn main() -> ExitCode {
    let Cli { command, lang } = Cli::parse();
    let result = match command {
        CliCommand::Run(args) => run::run(args, lang),
        CliCommand::Check(args) => check::run(args, lang),
        CliCommand::Explore(args) => explore::run(args, lang),
        CliCommand::Lab(args) => lab::run(args, lang),
        CliCommand::Schema => {
            writeln!(output::stdout(), "{:#}", schema::lesson()).map_err(Box::from)
        }
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            _ = writeln!(io::stderr(), "{error}");
            ExitCode::FAILURE
        }
    }
}

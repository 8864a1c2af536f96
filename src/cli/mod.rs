//! The command line. Each command is a file with its arguments and a `run`.

mod audit;
mod bound;
mod budget;
mod certificate;
mod check;
mod constants;
mod error;
mod eval;
mod explain;
mod export;
mod format;
mod functions;
mod norm;
mod output;
pub mod problem;
pub mod prove;
mod serve;
mod simulate;
mod threads;

use std::process::ExitCode;
use std::sync::LazyLock;

use clap::{Parser, Subcommand};

pub use error::{Error, Result, Status};
pub use format::{Format, command_line};
pub use output::{Output, style, write_file};
pub use threads::{in_time, seconds, within};

static VERSION: LazyLock<String> =
    LazyLock::new(|| format!("{} (interval tier: {})", env!("CARGO_PKG_VERSION"), crate::num::TIER));

const EXAMPLES: &str = r#"Examples:
  gpcert audit
  gpcert explain 18
  gpcert prove "log(x) <= x - 1" --for "x > 0"
  gpcert eval "c3(1, 5/2, 0.2)" --digits 30
  gpcert bound --kernel se --dim 2 --lengthscale 0.2 --rkhs-norm 1 --noise-std 0.1 --horizon 1000
  gpcert check my_proofs.gp

Exit status: 0 it holds, 1 it does not, 2 bad input, 3 undecided within the limits."#;

#[derive(Parser)]
#[command(name = "gpcert", about, version = VERSION.as_str(), after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print one JSON object instead of text
    #[arg(long, global = true, display_order = 900)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    Audit(audit::Audit),
    Explain(explain::Explain),
    Check(check::Check),
    Prove(prove::Prove),
    Eval(eval::Eval),
    Constants(constants::Constants),
    Norm(norm::Norm),
    Bound(bound::BoundCommand),
    Budget(budget::BudgetCommand),
    Simulate(simulate::Simulate),
    Serve(serve::Serve),
    Functions(functions::Functions),
    Export(export::Export),
}

impl Command {
    fn run(self, out: Output) -> Result<Status> {
        match self {
            Self::Audit(command) => command.run(out),
            Self::Explain(command) => command.run(out),
            Self::Check(command) => command.run(out),
            Self::Prove(command) => command.run(out),
            Self::Eval(command) => command.run(out),
            Self::Constants(command) => command.run(out),
            Self::Norm(command) => command.run(out),
            Self::Bound(command) => command.run(out),
            Self::Budget(command) => command.run(out),
            Self::Simulate(command) => command.run(out),
            Self::Serve(command) => command.run(out),
            Self::Functions(command) => command.run(out),
            Self::Export(command) => command.run(out),
        }
    }
}

/// Runs the command that the process was given.
pub fn main() -> ExitCode {
    let Cli { command, json } = Cli::parse();
    let status = threads::with_large_stacks(move || command.run(Output { json })).unwrap_or_else(|error| {
        error.report();
        error.status()
    });
    ExitCode::from(status as u8)
}

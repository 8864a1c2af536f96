//! `gpcert budget`.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use super::problem::ProblemArgs;
use super::{Output, Result, Status, in_time, seconds, write_file};
use crate::regret::sharp::Certificate;
use crate::regret::{Exact, budget};
use crate::report::bounds::BudgetReport;

const EXAMPLES: &str = "Examples:
  gpcert budget --kernel se --dim 3 --lengthscale 0.2 --rkhs-norm 1 --noise-std 0.1 --regret 0.01
  gpcert budget --kernel matern --nu 2.5 --dim 6 --lengthscale 0.5 --rkhs-norm 1 --noise-std 0.1 --regret 0.05 --delta 0.1";

/// Certify how many evaluations every algorithm needs to reach a simple regret
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct BudgetCommand {
    /// The gap to the maximum that is wanted, in the function's units
    #[arg(long, value_name = "EPS")]
    regret: Exact,
    /// Want it with probability 1 - P, and not in expectation
    #[arg(long, value_name = "P")]
    delta: Option<Exact>,
    /// Also write the claim and its tuned parameters, for `gpcert check`
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
    /// Also show the kernel's theorem, and the axioms that it rests on
    #[arg(short, long)]
    verbose: bool,
    /// Answer "undecided" after this long
    #[arg(long, value_name = "SECONDS", default_value = "300", value_parser = seconds)]
    timeout: Duration,
    #[command(flatten)]
    problem: ProblemArgs,
}

impl BudgetCommand {
    pub fn run(self, out: Output) -> Result<Status> {
        in_time(self.timeout, move || self.answer(out))
    }

    fn answer(self, out: Output) -> Result<Status> {
        let problem = self.problem.problem()?;
        let budget = budget(&problem, &self.regret, self.delta.as_ref())?;
        match (&self.certificate, &budget.proof) {
            (Some(path), Some((plan, _))) => write_file(path, Certificate::new(&problem, [plan]).to_json())?,
            (Some(_), None) => out.note("no certificate is written, since nothing is claimed"),
            (None, _) => {}
        }
        let report = BudgetReport::new(&problem, self.regret, self.delta, &budget);
        out.result(&report, || report.text(self.verbose))?;
        Ok(Status::Holds)
    }
}

//! `gpcert norm`.

use std::time::Duration;

use clap::{Args, value_parser};
use num_traits::Signed;
use serde_json::json;

use super::problem::KernelArgs;
use super::{Error, Format, Output, Result, Status, in_time, seconds};
use crate::regret::Exact;
use crate::report::slack::{Chain, Outcome};

const EXAMPLES: &str = "Examples:
  gpcert norm --kernel se --dim 1 --lengthscale 0.2 --eps 0.01 --w0 0.1
  gpcert norm --kernel matern --nu 5/2 --dim 2 --lengthscale 0.2 --eps 0.01 --w0 0.1";

/// Enclose the true RKHS norm of the paper's g, beside each line of the chain that bounds it
#[derive(Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct Norm {
    #[command(flatten)]
    kernel: KernelArgs,
    /// The number of inputs, up to 64
    #[arg(long, value_name = "D", value_parser = value_parser!(u32).range(1..=64))]
    dim: u32,
    #[arg(long, value_name = "L", value_parser = positive)]
    lengthscale: Exact,
    /// Half the height of the peak
    #[arg(long, value_parser = positive)]
    eps: Exact,
    /// The width: g(x) = 2 eps h(x / w0) / h(0). The paper has w0 = w / zeta
    #[arg(long, value_parser = positive)]
    w0: Exact,
    /// Significant digits, up to 100
    #[arg(long, value_name = "N", default_value_t = 6, value_parser = value_parser!(u32).range(1..=100))]
    digits: u32,
    /// Answer "undecided" after this long
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    timeout: Duration,
    #[command(flatten)]
    format: Format,
}

pub(super) fn positive(text: &str) -> std::result::Result<Exact, String> {
    let number: Exact = text.parse().map_err(|error: crate::regret::Error| error.to_string())?;
    if number.0.is_positive() { Ok(number) } else { Err("it must be positive".into()) }
}

impl Norm {
    pub fn run(self, out: Output) -> Result<Status> {
        let Self { dim, lengthscale, eps, w0, digits, .. } = self;
        let chain = Chain { kernel: self.kernel.kernel()?, dim, lengthscale, eps, w0 };
        let (chain, lines) =
            in_time(self.timeout, move || chain.lines(digits).map(|lines| (chain, lines)).map_err(Error::undecided))?;
        let table = chain.table(&lines);
        let unmet = lines.iter().filter_map(|line| match &line.outcome {
            Outcome::Unmet { needs } => Some(format!("({}) does not apply here: it needs {needs}\n", line.eq)),
            Outcome::Bound { .. } => None,
        });
        let text = format!("{}\n\n{}{}", table.caption, table.text(), unmet.collect::<String>());
        self.format.print(out, &table, || out.result(&json!({ "lines": lines }), || text))?;
        Ok(Status::Holds)
    }
}

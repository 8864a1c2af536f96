//! `gpcert bound`.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use rayon::prelude::*;

use super::problem::{ProblemArgs, horizon};
use super::{Error, Format, Output, Result, Status, in_time, seconds, write_file};
use crate::regret::sharp::{Certificate, Plan};
use crate::regret::{self, Bound, Measure, Method, Problem, paper};
use crate::report::bounds::{Both, BoundsReport, Row};

const EXAMPLES: &str = "Examples:
  gpcert bound --kernel se --dim 2 --lengthscale 0.2 --rkhs-norm 1 --noise-std 0.1 --horizon 1000 --compare
  gpcert bound --kernel matern --nu 5/2 --dim 3 --lengthscale 0.2 --rkhs-norm 1 --noise-std 0.1 --horizon 1e2..1e6 --csv
  gpcert bound --kernel se --dim 2 --box=-5:10,0:15 --lengthscale 3,6 --rkhs-norm 2 --noise-std 1 --horizon 500";

const MAX_HORIZONS: usize = 1000;
/// A range that spans no more than this lists every horizon.
const SHORT_RANGE: u64 = 20;

/// Certify lower bounds on the regret of every algorithm
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct BoundCommand {
    /// The number of evaluations; a list, 100,1000; or a range, 1e2..1e6, which goes in steps of 1, 2, 5, 10
    #[arg(long, value_name = "T", required = true, value_delimiter = ',', value_parser = horizons)]
    horizon: Vec<Vec<u64>>,
    #[arg(long, value_enum, default_value_t)]
    method: Method,
    /// Show the sharp bound beside the paper's, with the gain
    #[arg(long)]
    compare: bool,
    /// Also write the claims and their tuned parameters, for `gpcert check`
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
    /// Also show the kernel's theorems, and the axioms that they rest on
    #[arg(short, long)]
    verbose: bool,
    /// Answer "undecided" after this long
    #[arg(long, value_name = "SECONDS", default_value = "300", value_parser = seconds)]
    timeout: Duration,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    problem: ProblemArgs,
}

fn horizons(text: &str) -> std::result::Result<Vec<u64>, String> {
    let (lo, hi) = text.split_once("..").unwrap_or((text, text));
    let (lo, hi) = (horizon(lo)?, horizon(hi)?);
    if lo > hi {
        return Err(format!("the range from {lo} to {hi} is empty"));
    } else if hi - lo <= SHORT_RANGE {
        return Ok((lo..=hi).collect());
    }
    let round = (0..=hi.ilog10()).flat_map(|power| [1, 2, 5].map(|figure| figure * 10u64.pow(power)));
    Ok([lo].into_iter().chain(round.filter(|t| lo < *t && *t < hi)).chain([hi]).collect())
}

fn both<T>(mut each: impl FnMut(Measure) -> std::result::Result<T, regret::Error>) -> Result<Both<T>> {
    Ok(Both { simple: each(Measure::Simple)?, cumulative: each(Measure::Cumulative)? })
}

impl BoundCommand {
    pub fn run(self, out: Output) -> Result<Status> {
        in_time(self.timeout, move || self.answer(out))
    }

    fn answer(self, out: Output) -> Result<Status> {
        let (problem, horizons) = (self.problem.problem()?, self.horizon.concat());
        if horizons.len() > MAX_HORIZONS {
            return Err(Error::bad_input(format!("--horizon: at most {MAX_HORIZONS} at once, not {}", horizons.len())));
        } else if self.method == Method::Paper && !self.compare && self.certificate.is_some() {
            return Err(Error::bad_input("--certificate is for the sharp bound, and not for --method paper"));
        }
        let method = if self.compare { Method::Sharp } else { self.method };
        let mut plans = Vec::new();
        let bounds: Vec<Both<Bound>> = if method == Method::Sharp {
            let questions = horizons.par_iter().flat_map_iter(|&t| [(t, Measure::Simple), (t, Measure::Cumulative)]);
            plans = questions.map(|(t, measure)| Ok(Plan::tune(&problem, t, measure)?)).collect::<Result<_>>()?;
            let mut outcomes = Plan::certify_all(&plans).into_iter();
            horizons.iter().map(|_| both(|_| outcomes.next().expect("two for each horizon"))).collect::<Result<_>>()?
        } else {
            horizons.iter().map(|&t| both(|measure| paper::bound(&problem, t, measure))).collect::<Result<_>>()?
        };
        let row = |(&t, bounds)| Ok(Row::new(t, bounds, self.rival(&problem, t, out)?.as_ref()));
        let rows = horizons.iter().zip(&bounds).map(row).collect::<Result<_>>()?;
        let mut report = BoundsReport::new(&problem, method, rows);
        if let (Method::Paper, [t], [Both { simple, .. }]) = (method, &horizons[..], &bounds[..]) {
            let targets = [None].into_iter().chain((simple.value > 0.into()).then_some(Some(&simple.value)));
            let guarantee = |eps| paper::guarantee(&problem, *t, eps).inspect_err(|error| out.note(error)).ok();
            report.guarantees = targets.filter_map(guarantee).collect();
        }
        if let Some(path) = &self.certificate {
            write_file(path, Certificate::new(&problem, &plans).to_json())?;
        }
        self.format.print(out, &report.table(), || out.result(&report.json(), || report.text(self.verbose)))?;
        Ok(Status::Holds)
    }

    /// The paper's bounds, under `--compare`, where its method applies.
    fn rival(&self, problem: &Problem, horizon: u64, out: Output) -> Result<Option<Both<Bound>>> {
        match self.compare.then(|| both(|measure| paper::bound(problem, horizon, measure))) {
            Some(Err(Error::Message(_, cause))) => {
                out.note(format!("no comparison at {horizon}: {cause}"));
                Ok(None)
            }
            other => other.transpose(),
        }
    }
}

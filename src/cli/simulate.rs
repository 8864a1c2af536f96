//! `gpcert simulate`.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueEnum, value_parser};
use indicatif::{ProgressBar, ProgressStyle};

use super::problem::{ProblemArgs, horizon};
use super::{Error, Output, Result, Status, style, write_file};
use crate::regret::{Measure, Method};
use crate::report::simulation::{Simulation, name};
use crate::sim::{Benchmark, Beta, Experiment, FALSE_ALARM, Outcome, Policy};

const EXAMPLES: &str = "Examples:
  gpcert simulate --kernel se --dim 1 --lengthscale 0.2 --rkhs-norm 1 --noise-std 0.1 --horizon 1000
  gpcert simulate --kernel matern --nu 2.5 --dim 2 --lengthscale 0.2 --rkhs-norm 1 --noise-std 0.1 \\
      --horizon 1000 --policy bayes --policy gp-ucb --beta tuned --svg regret.svg

Exit status: 1 if a policy violates the bound, which happens to a true bound with probability at most 1e-9.";

/// Shorter work shows no progress bar.
const PATIENCE: Duration = Duration::from_millis(500);

/// Play real policies on the functions behind a bound, and compare their regret with it
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Simulate {
    /// The number of evaluations in a run
    #[arg(long, value_name = "T", value_parser = horizon)]
    horizon: u64,
    /// May be repeated [default: all]
    #[arg(long = "policy", value_name = "NAME", value_delimiter = ',')]
    policies: Vec<Policy>,
    /// [default: both]
    #[arg(long)]
    measure: Option<Measure>,
    #[arg(long, default_value = "sharp")]
    method: Method,
    /// Independent runs of each policy. Each draws its own hidden function [default: 200, and 2000 of bayes]
    #[arg(long, value_name = "R", value_parser = value_parser!(u64).range(1..=1_000_000_000))]
    runs: Option<u64>,
    /// The points that policies choose from, over all axes together [default: through every peak, or else 1024]
    #[arg(long, value_name = "N")]
    grid: Option<usize>,
    /// The exploration weight of gp-ucb: textbook, tuned, or a constant
    #[arg(long, default_value = "textbook")]
    beta: Beta,
    /// One seed gives one result, on any number of threads
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// [default: one for each core]
    #[arg(long, value_name = "K", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Write the curves of regret over t as CSV
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Plot the curves of regret over t
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    problem: ProblemArgs,
}

impl Simulate {
    pub fn run(self, out: Output) -> Result<Status> {
        let pool = super::threads::pool()
            .num_threads(self.threads.map_or(0, usize::from))
            .build()
            .map_err(|error| Error::bad_input(format!("cannot start the threads: {error}")))?;
        pool.install(|| self.simulate(out))
    }

    fn simulate(&self, out: Output) -> Result<Status> {
        let problem = self.problem.problem()?;
        let measures =
            Measure::value_variants().iter().filter(|&&measure| self.measure.is_none_or(|only| only == measure));
        let benchmarks = measures.map(|&measure| Benchmark::certified(&problem, self.horizon, measure, self.method));
        let benchmarks = benchmarks.collect::<std::result::Result<Vec<_>, _>>()?;
        let simulation = Simulation {
            method: self.method,
            seed: self.seed,
            outcomes: self.play(&benchmarks)?,
            benchmarks: &benchmarks,
        };

        out.result(&simulation.json(), || {
            format!("A {problem}, with noise of standard deviation {}.\n{}", problem.noise_std, self.text(&simulation))
        })?;
        let bounds = if self.wants_curves() { simulation.bound_curves() } else { Vec::new() };
        let csv = self.csv.as_ref().map_or(Ok(()), |path| write_file(path, simulation.csv(&bounds)));
        let svg = self.svg.as_ref().map_or(Ok(()), |path| write_file(path, simulation.svg(&bounds)));
        csv.and(svg)?;
        Ok(if simulation.violations().is_empty() { Status::Holds } else { Status::Fails })
    }

    fn wants_curves(&self) -> bool {
        self.csv.is_some() || self.svg.is_some()
    }

    /// In the order given, each once.
    fn policies(&self) -> Vec<Policy> {
        let named = if self.policies.is_empty() { Policy::value_variants() } else { &self.policies };
        named
            .iter()
            .enumerate()
            .filter(|&(i, policy)| !named[..i].contains(policy))
            .map(|(_, policy)| *policy)
            .collect()
    }

    fn play(&self, benchmarks: &[Benchmark]) -> Result<Vec<(Policy, Vec<Outcome>)>> {
        let look =
            ProgressStyle::with_template("{msg:18} {wide_bar} {percent:>3}%  {elapsed}").expect("a valid template");
        let bar = ProgressBar::hidden().with_style(look);
        let reveal = std::sync::Once::new();
        let progress = |rounds| {
            bar.inc(rounds);
            if !reveal.is_completed() && bar.elapsed() > PATIENCE {
                reveal.call_once(|| bar.set_draw_target(indicatif::ProgressDrawTarget::stderr()));
            }
        };
        let &Self { runs, seed, grid, beta, .. } = self;
        let (policies, curves, progress) = (self.policies(), self.wants_curves(), &progress);
        let experiments = |policy: Policy| {
            let runs = runs.unwrap_or(policy.default_runs());
            benchmarks.iter().map(move |benchmark| Experiment { benchmark, runs, seed, grid, beta, curves, progress })
        };

        // Every limit is checked before anything is played.
        let pairs = policies.iter().flat_map(|&policy| experiments(policy).map(move |experiment| (policy, experiment)));
        let rounds =
            pairs.map(|(policy, experiment)| Ok(experiment.points(policy).map(|_| experiment.rounds(policy))?));
        bar.set_length(rounds.sum::<Result<u64>>()?);

        let outcomes = policies.into_iter().map(|policy| {
            bar.set_message(policy.to_string());
            Ok((policy, experiments(policy).map(|experiment| Ok(experiment.play(policy)?)).collect::<Result<_>>()?))
        });
        let outcomes = outcomes.collect();
        bar.finish_and_clear();
        outcomes
    }

    fn text(&self, simulation: &Simulation) -> String {
        let tables: String =
            simulation.tables().map(|table| format!("\n{}\n{}", style::strong(&table.caption), table.text())).collect();
        let violations: Vec<_> =
            simulation.violations().iter().map(|(policy, measure)| format!("{policy} ({})", name(*measure))).collect();
        let verdict = match violations.is_empty() {
            true => style::good("No policy violates a bound."),
            false => style::bad(format!("VIOLATED by {}: the upper limit is below the bound.", violations.join(", "))),
        };
        format!("{tables}\n{verdict} Seed {}; a false alarm has probability at most {FALSE_ALARM:e}.", self.seed)
    }
}

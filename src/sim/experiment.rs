//! Many runs of a policy, spread over the current thread pool. The result depends on the seed alone.

use rayon::prelude::*;

use super::benchmark::Stream;
use super::grid::DEFAULT_GRID;
use super::policy::DEFAULT_RUNS;
use super::policy::bayes::Candidates;
use super::policy::elimination::Elimination;
use super::policy::model::{Acquisition, Model, Thompson, Uniform};
use super::{Benchmark, Beta, Grid, Player, Policy, Random, Sample, Trial};
use crate::regret::{Error, Measure};

/// The most functions in an ensemble that is simulated.
pub const MAX_CENTRES: usize = 65_536;
/// The longest run.
pub const MAX_ROUNDS: u64 = 100_000_000;
/// Tuning tries each of these in `PILOT_RUNS` runs.
const PILOT_BETAS: [f64; 7] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];
const PILOT_RUNS: u64 = 64;
/// The steps of a curve.
const CURVE_STEPS: u64 = 50;
/// Progress is reported after this many rounds at the latest.
const REPORT_EVERY: u64 = 1024;
/// This many runs are kept in memory at a time.
const BATCH: u64 = 8192;
/// Fewer runs go on at once if their matrices would take more bytes than this.
const MEMORY: usize = 1 << 30;

#[derive(Clone)]
pub struct Experiment<'a> {
    pub benchmark: &'a Benchmark,
    pub runs: u64,
    pub seed: u64,
    /// The points of a grid that spans the domain. By default the grid holds every peak, if they are few enough.
    pub grid: Option<usize>,
    pub beta: Beta,
    /// Whether to record the regret along the way, and not only at the horizon.
    pub curves: bool,
    /// Told of each number of rounds as it is played.
    pub progress: &'a (dyn Fn(u64) + Sync),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    /// The regret after some numbers of rounds, the last of which is the horizon.
    pub curve: Vec<(u64, Sample)>,
    /// The number of points that the policy chose from.
    pub points: usize,
    /// The constant that `gp-ucb` used, if any.
    pub beta: Option<f64>,
}

impl Outcome {
    /// The regret at the horizon.
    pub fn last(&self) -> &Sample {
        &self.curve[self.curve.len() - 1].1
    }
}

const SCORED: [Stream; 2] = [Stream::Nature, Stream::Player];
const PILOT: [Stream; 2] = [Stream::PilotNature, Stream::PilotPlayer];

impl<'a> Experiment<'a> {
    pub fn new(benchmark: &'a Benchmark) -> Self {
        Self {
            benchmark,
            runs: DEFAULT_RUNS,
            seed: 0,
            grid: None,
            beta: Beta::Textbook,
            curves: false,
            progress: &|_| (),
        }
    }

    /// The points that the policy chooses from, or the limit that keeps it from playing.
    pub fn points(&self, policy: Policy) -> Result<Grid, Error> {
        let Benchmark { problem, horizon, ensemble, .. } = self.benchmark;
        if !(1..=MAX_ROUNDS).contains(horizon) {
            return Err(Error::Input(format!("a simulated run has from 1 to {MAX_ROUNDS:e} rounds, not {horizon}")));
        } else if ensemble.size() > MAX_CENTRES as f64 {
            return Err(Error::Input(format!(
                "this ensemble has {:.3e} centres, and a simulation takes at most {MAX_CENTRES}; `serve` has no such limit",
                ensemble.size()
            )));
        }
        let spanning = Grid::spanning(&problem.extents(), self.grid.unwrap_or(DEFAULT_GRID))?;
        if policy == Policy::Bayes {
            return Ok(Candidates::new(self.benchmark)?.peaks);
        }
        let grid = Grid::through_peaks(ensemble).filter(|_| self.grid.is_none()).unwrap_or(spanning);
        if policy == Policy::GpTs && grid.size() > Thompson::MAX_GRID {
            let (size, limit) = (grid.size(), Thompson::MAX_GRID);
            return Err(Error::Input(format!("the grid has {size} points, and `gp-ts` takes at most {limit}")));
        }
        Ok(grid)
    }

    /// The rounds that `play` reports in all.
    pub fn rounds(&self, policy: Policy) -> u64 {
        let tuned = policy == Policy::GpUcb && self.beta == Beta::Tuned;
        let pilots = if tuned { PILOT_RUNS * PILOT_BETAS.len() as u64 } else { 0 };
        self.runs.saturating_add(pilots).saturating_mul(self.benchmark.horizon)
    }

    pub fn play(&self, policy: Policy) -> Result<Outcome, Error> {
        let grid = &self.points(policy)?;
        let model = || Model::new(&self.benchmark.problem, grid, self.benchmark.horizon);
        Ok(match policy {
            Policy::Uniform => self.play_model(grid, &model(), |model, _| Box::new(Uniform::new(model))),
            Policy::GpUcb => self.play_upper_bounds(grid, &model()),
            Policy::GpTs => self.play_model(grid, &model(), |model, random| Box::new(Thompson::new(model, random))),
            Policy::Ei => self.play_model(grid, &model(), |model, _| {
                Box::new(Acquisition::new(model, |posterior, _| posterior.best_improvement()))
            }),
            Policy::MaxVariance => self.play_model(grid, &model(), |model, _| {
                Box::new(Acquisition::new(model, |posterior, _| posterior.best_variance()))
            }),
            Policy::PhasedElimination => self.play_model(grid, &model(), |model, _| Box::new(Elimination::new(model))),
            Policy::Bayes => {
                let candidates = Candidates::new(self.benchmark)?;
                self.play_custom(grid, |_, _| Box::new(candidates.player()))
            }
        })
    }

    /// Plays any policy. `start` makes the player of one run; it is honest as long as it ignores the trial.
    pub fn play_custom<'p>(
        &self,
        grid: &Grid,
        start: impl Fn(&Trial, &mut Random) -> Box<dyn Player + 'p> + Sync,
    ) -> Outcome {
        self.repeat(grid, SCORED, BATCH, &start)
    }

    fn play_model(
        &self,
        grid: &Grid,
        model: &Model,
        start: impl for<'m> Fn(&'m Model, &mut Random) -> Box<dyn Player + 'm> + Sync,
    ) -> Outcome {
        self.repeat(grid, SCORED, batch_for(grid), &|_, random| start(model, random))
    }

    fn play_upper_bounds(&self, grid: &Grid, model: &Model) -> Outcome {
        let play = |experiment: &Self, streams, beta: Option<f64>| {
            let width = move |round| beta.unwrap_or_else(|| model.textbook_beta(round)).sqrt();
            let outcome = experiment.repeat(grid, streams, batch_for(grid), &|_, _| {
                Box::new(Acquisition::new(model, move |posterior, round| posterior.best_upper_bound(width(round))))
            });
            Outcome { beta, ..outcome }
        };
        let beta = match self.beta {
            Beta::Textbook => None,
            Beta::Constant(beta) => Some(beta),
            Beta::Tuned => {
                let pilot = Self { runs: PILOT_RUNS, curves: false, ..self.clone() };
                let outcomes = PILOT_BETAS.into_iter().map(|beta| play(&pilot, PILOT, Some(beta)));
                outcomes.min_by(|a, b| a.last().mean.total_cmp(&b.last().mean)).and_then(|best| best.beta)
            }
        };
        play(self, SCORED, beta)
    }

    fn repeat<'p>(
        &self,
        grid: &Grid,
        [nature, player]: [Stream; 2],
        batch: u64,
        start: &(dyn Fn(&Trial, &mut Random) -> Box<dyn Player + 'p> + Sync),
    ) -> Outcome {
        let stops = self.stops();
        let run = |number: u64| {
            let (trial, mut random) =
                (self.benchmark.trial(nature.of(self.seed, number)), player.of(self.seed, number));
            let mut player = start(&trial, &mut random);
            self.run(grid, &stops, trial, &mut *player, random)
        };
        let mut curve: Vec<_> = stops.iter().map(|&stop| (stop, Sample::default())).collect();
        for first in (0..self.runs).step_by(batch as usize) {
            let count = batch.min(self.runs - first) as usize;
            let runs: Vec<_> = (0..count).into_par_iter().with_max_len(1).map(|i| run(first + i as u64)).collect();
            for regrets in runs {
                curve.iter_mut().zip(regrets).for_each(|((_, sample), regret)| sample.add(regret));
            }
        }
        Outcome { curve, points: grid.size(), beta: None }
    }

    /// The regret at each stop.
    fn run(
        &self,
        grid: &Grid,
        stops: &[u64],
        mut trial: Trial,
        player: &mut dyn Player,
        mut random: Random,
    ) -> Vec<f64> {
        let values = grid.values(&self.benchmark.ensemble, trial.centre());
        let gaps: Vec<_> = values.iter().map(|value| (trial.maximum() - value).max(0.0)).collect();
        let (mut round, mut total) = (0, 0.0);
        let regrets = stops.iter().map(|&stop| {
            while round < stop {
                let point = player.choose(&mut random);
                player.observe(point, values[point] + trial.noise(), &mut random);
                (round, total) = (round + 1, total + gaps[point]);
                if round % REPORT_EVERY == 0 {
                    (self.progress)(REPORT_EVERY);
                }
            }
            match self.benchmark.measure {
                Measure::Simple => gaps[player.recommend()],
                Measure::Cumulative => total,
            }
        });
        let regrets = regrets.collect();
        (self.progress)(round % REPORT_EVERY);
        regrets
    }

    /// The rounds after which regret is recorded.
    fn stops(&self) -> Vec<u64> {
        let horizon = self.benchmark.horizon;
        let steps = if self.curves { 0 } else { CURVE_STEPS }..=CURVE_STEPS;
        let mut stops: Vec<_> = steps.map(|step| (step * horizon / CURVE_STEPS).max(1)).collect();
        stops.dedup();
        stops
    }
}

/// A batch small enough that its runs' matrices fit in memory, however many threads there are.
fn batch_for(grid: &Grid) -> u64 {
    let affordable = MEMORY / (size_of::<f64>() * grid.size().pow(2));
    if affordable >= rayon::current_num_threads() { BATCH } else { affordable.max(1) as u64 }
}

//! Tuning grids of few centres to an axis, by sampling the moments of each axis's factor.

use std::collections::HashMap;
use std::iter::once;

use super::PACE;
use super::design::{Centres, Design, Row, shorten, shorten_fraction};
use super::goal::{Shape, Target, Window};
use super::polynomial;
use super::row::{combine, moments, scale, window_weight};
use crate::regret::{Kernel, Problem, Profile, Spectrum, TERMS};

/// Certifying a row costs about the square of its count.
pub const MAX_COUNT: u32 = 48;
const COUNTS: [u32; 13] = [2, 3, 4, 5, 6, 8, 10, 12, 15, 19, 25, 34, MAX_COUNT];
/// The share of the mean's gap, and of the variance, that is given up to leave the kernel room.
const SLACK: f64 = 3e-3;

/// Rows with more scales than this between their centres are the lattice's job.
const SPARSEST: f64 = 6.0;

/// A row's group, its count, and the bits of its other parameters.
type RowKey = (usize, u32, [u64; 3]);

struct Search<'a> {
    target: &'a Target,
    profile: Profile,
    spectrum: Spectrum,
    /// The distinct extents, ascending, and how many axes have each.
    groups: Vec<(f64, f64)>,
    /// Whether the widths may differ.
    separable: bool,
    /// A row's moments and its factor of the norm.
    known: HashMap<RowKey, ([f64; 3], f64)>,
}

/// The best grid with this profile, and its score.
pub fn tune(problem: &Problem, target: &Target, profile: Profile) -> Option<(f64, Design)> {
    if profile == Profile::BumpProduct && problem.kernel != Kernel::Se && problem.dim() > 1 {
        return None;
    }
    let mut search = Search::new(problem, target, profile);
    let rows = search.best_rows();
    search.finish(rows, &problem.extents())
}

/// The best grid with a polynomial profile, and its score.
pub fn tune_polynomial(problem: &Problem, target: &Target) -> Option<(f64, Design)> {
    let mut search = Search::new(problem, target, Profile::Polynomial([0.0; TERMS]));
    let longest = search.longest();
    if problem.kernel != Kernel::Se || longest > polynomial::MAX_EXTENT {
        return None;
    }
    // The parameters set the ridge, where the fit starts, and the end weight.
    let rows_at = |search: &mut Search, count: u32, point: &[f64]| {
        let terms = (count as usize + longest.round() as usize).min(TERMS);
        let inner = (point[1].exp() * longest / f64::from(count - 1)).min(longest);
        search.profile = polynomial::fit(terms, inner, longest, (4.0 * point[0]).exp());
        search.known.clear();
        search.alike(count, &[0.0, point[2]])
    };
    let (count, point) = best_count(&COUNTS[..7], |count| {
        let starts = (-14..2).map(|ridge| vec![f64::from(ridge) / 2.0, -0.2, 0.0]);
        PACE.climb(starts, |point| {
            let mut rows = rows_at(&mut search, count, point);
            search.score(&mut rows).0
        })
    });
    let rows = rows_at(&mut search, count, &point);
    if let Profile::Polynomial(coefficients) = &mut search.profile {
        *coefficients = coefficients.map(|c| shorten(c, 9));
    }
    search.finish(rows, &problem.extents())
}

/// Tries more and more centres until that stops helping. Returns the best count and its parameters.
fn best_count(counts: &[u32], mut tune: impl FnMut(u32) -> (Vec<f64>, f64)) -> (u32, Vec<f64>) {
    let (mut best, mut declines) = ((counts[0], tune(counts[0])), 0);
    for &count in &counts[1..] {
        let found = tune(count);
        if found.1 > best.1.1 + 2e-3 {
            (best, declines) = ((count, found), 0);
        } else if best.1.1.is_finite() {
            declines += 1;
            if declines == 2 {
                break;
            }
        }
    }
    (best.0, best.1.0)
}

impl<'a> Search<'a> {
    fn new(problem: &Problem, target: &'a Target, profile: Profile) -> Self {
        let mut sorted = problem.extents();
        sorted.sort_by(f64::total_cmp);
        let groups = sorted.chunk_by(|a, b| a == b).map(|same| (same[0], same.len() as f64)).collect();
        let separable = profile == Profile::BumpProduct;
        let spectrum = Spectrum::new(&problem.kernel, if separable { 1 } else { problem.dim() });
        Self { target, profile, spectrum, groups, separable, known: HashMap::new() }
    }

    fn longest(&self) -> f64 {
        self.groups[self.groups.len() - 1].0
    }

    /// The logarithm of the factor that each axis with this row adds to the norm.
    fn own_norm(&self, row: &Row) -> f64 {
        match &self.profile {
            Profile::Gaussian => row.log_lift(),
            Profile::Polynomial(terms) if polynomial::is_tame(terms, self.longest()) => polynomial::log_norm(terms),
            Profile::Polynomial(_) => f64::INFINITY,
            Profile::Bump | Profile::BumpProduct => self.spectrum.log_bump_norm(row.width),
        }
    }

    fn shared_norm(&self, rows: &[Row]) -> f64 {
        if self.profile == Profile::Gaussian { self.spectrum.log_gaussian_norm(rows[0].width) } else { 0.0 }
    }

    fn best_rows(&mut self) -> Vec<Row> {
        let longest = self.longest();
        let (count, point) = best_count(&COUNTS, |count| {
            // From a sparse row to a dense one. Two centres may also serve a side far shorter than the profile.
            let sparse = (longest / f64::from(count - 1) / scale(self.profile, 3.0)).ln();
            let widths =
                [sparse, sparse + 0.7, sparse + 1.2].into_iter().chain([0.0, 0.7].into_iter().filter(|_| count < 5));
            let starts = widths
                .flat_map(|width| [vec![width, 0.0], vec![width, -2.0]].into_iter().take(1 + usize::from(count == 2)));
            PACE.climb(starts, |point| self.score(&mut self.alike(count, point)).0)
        });
        let rows = self.alike(count, &point);
        if self.groups.len() == 1 { rows } else { self.refine(&rows) }
    }

    /// Rows of one width and about one spacing, with `count` centres on the longest side.
    fn alike(&self, count: u32, point: &[f64]) -> Vec<Row> {
        let longest = self.longest();
        let row = |&(extent, _): &(f64, f64)| {
            let share = extent / longest;
            let own = ((f64::from(count - 1) * share).round() + 1.0).max(2.0);
            let width = if self.separable && own == 2.0 && count > 2 { point[0].max(0.8) } else { point[0] };
            let extra = if own == 2.0 && count > 2 { -6.0 } else { point[1] };
            self.row(own, width, if count == 2 { extra + share.ln() } else { extra })
        };
        self.groups.iter().map(row).collect()
    }

    /// The last parameter sets the overhang of two Gaussians, or the end weight of three or more centres.
    fn row(&self, count: f64, log_width: f64, extra: f64) -> Row {
        let (count, width) = ((count.round() as u32).clamp(2, MAX_COUNT), log_width.exp());
        let overhang = if count == 2 && self.profile == Profile::Gaussian { width * extra.min(1.0).exp() } else { 0.0 };
        let end_weight = if count > 2 { extra.clamp(-1.0, 1.0).exp() } else { 1.0 };
        Row { count, width, overhang, end_weight, moments: [1.0; 3] }
    }

    /// Frees each group's count, and then its width if the norm allows, or else its last parameter.
    fn refine(&mut self, rows: &[Row]) -> Vec<Row> {
        let extra = |row: &Row| if row.overhang > 0.0 { (row.overhang / row.width).ln() } else { row.end_weight.ln() };
        let own = |row: &Row| [f64::from(row.count).ln(), if self.separable { row.width.ln() } else { extra(row) }];
        let start: Vec<_> = rows.iter().flat_map(own).chain([rows[0].width.ln()]).collect();
        let rows_at = |search: &Self, point: &[f64]| -> Vec<Row> {
            let row = |(own, old): (&[f64], &Row)| match search.separable {
                true => search.row(own[0].exp(), own[1], extra(old)),
                false => search.row(own[0].exp(), point[point.len() - 1], own[1]),
            };
            point.chunks_exact(2).zip(rows).map(row).collect()
        };
        let (point, _) = PACE.climb([start], |point| self.score(&mut rows_at(self, point)).0);
        rows_at(self, &point)
    }

    /// Fills in the rows' moments, roughly. Returns the score and the best amplitude.
    fn score(&mut self, rows: &mut [Row]) -> (f64, f64) {
        let mut log_norm = self.shared_norm(rows);
        for (group, (row, &(extent, times))) in rows.iter_mut().zip(&self.groups).enumerate() {
            if extent > SPARSEST * f64::from(row.count - 1) * scale(self.profile, row.width) {
                return (f64::NEG_INFINITY, 0.0);
            }
            let key = (group, row.count, [row.width, row.overhang, row.end_weight].map(f64::to_bits));
            let fresh = || (moments(self.profile, row, extent, 3.0, 6), self.own_norm(row));
            let (found, own_norm) = self.known.get(&key).copied().unwrap_or_else(fresh);
            self.known.insert(key, (found, own_norm));
            row.moments = found;
            log_norm += times * own_norm;
        }
        self.target.best(self.shape(rows, log_norm), || self.windows(rows))
    }

    fn shape(&self, rows: &[Row], log_norm: f64) -> Shape {
        let (mean, variance) = combine(rows.iter().zip(&self.groups).map(|(row, group)| (row.moments, group.1)));
        Shape { log_norm, mean, variance }
    }

    /// The widest gaps at which one, two or three centres of the longest side can be nearly optimal at once.
    fn windows(&self, rows: &[Row]) -> Vec<Window> {
        let last = &rows[rows.len() - 1];
        let axis = last.axis(self.groups[rows.len() - 1].0);
        let window = |centres: u32| {
            let radius = (f64::from(centres) * axis.spacing - 5e-3 * axis.spacing.min(1.0)) / (2.0 * axis.width);
            let gap = (1.0 - last.log_lift().exp() * self.profile.at(once(radius))).min(0.88);
            let weight = |(row, &(extent, times)): (&Row, &(f64, f64))| {
                window_weight(self.profile, row, extent, gap).powf(times)
            };
            Window { gap, luck: rows.iter().zip(&self.groups).map(weight).product() }
        };
        (1..last.count.min(4)).map(window).collect()
    }

    /// Rounds the parameters, samples finely, and adds the slack.
    fn finish(&mut self, mut rows: Vec<Row>, extents: &[f64]) -> Option<(f64, Design)> {
        let mut log_norm = 0.0;
        for (row, &(extent, times)) in rows.iter_mut().zip(&self.groups) {
            [row.width, row.overhang, row.end_weight] =
                [row.width, row.overhang, row.end_weight].map(|x| shorten(x, 5));
            row.moments = moments(self.profile, row, extent, 96.0, MAX_COUNT);
            log_norm += times * self.own_norm(row);
        }
        log_norm += self.shared_norm(&rows);
        let (tight, share) = (self.shape(&rows, log_norm), SLACK / extents.len() as f64);
        let squares: f64 = rows.iter().zip(&self.groups).map(|(row, group)| row.moments[1].powf(group.1)).product();
        for Row { moments: [mean, square, variance], .. } in &mut rows {
            *mean = shorten_fraction(*mean * (1.0 + share * ((1.0 - tight.mean) / tight.mean).min(10.0)));
            *variance = shorten(*variance + share * (*variance + *square * tight.variance / squares) / 2.0, 6);
            *square = shorten(square.max(*variance) * (1.0 + share), 6);
        }
        let Shape { mean, variance, .. } = self.shape(&rows, log_norm);
        let (mean, variance) = (shorten_fraction(mean + 2e-5 * mean.min(1.0 - mean)), shorten(variance * 1.00002, 6));
        let shape = Shape { log_norm: log_norm + super::NORM_SLACK, mean, variance };
        let (score, amplitude) = self.target.best(shape, || self.windows(&rows));
        let row_of = |extent: &f64| rows[self.groups.partition_point(|group| group.0 < *extent)];
        let centres = Centres::Grid { profile: self.profile, rows: extents.iter().map(row_of).collect() };
        score.is_finite().then(|| (score, Design { amplitude: shorten(amplitude, 6), centres, mean, variance }))
    }
}

//! Floating-point estimates of what the kernel has to bound on one axis of a grid.

use std::iter::once;

use super::design::Row;
use crate::regret::Profile;
use crate::search::climb::boundary;

/// The distance over which the profile changes much.
pub fn scale(profile: Profile, width: f64) -> f64 {
    match profile {
        Profile::Gaussian => width,
        Profile::Polynomial([_, curvature, ..]) => width / (1.0 - 2.0 * curvature).max(1.0).sqrt(),
        Profile::Bump | Profile::BumpProduct => 0.4 * width,
    }
}

/// The greatest size of the mean, second moment and variance at `density` points to a scale, among the first
/// `reach` centres. The row is symmetric, so half of it is enough.
pub fn moments(profile: Profile, row: &Row, extent: f64, density: f64, reach: u32) -> [f64; 3] {
    let axis = row.axis(extent);
    let spacing = axis.spacing.min(1.0);
    let step =
        spacing / (2.0 * (density * spacing / scale(profile, axis.width) / 2.0).clamp(density / 2.0, 500.0).ceil());
    let points = (0.5f64.min(f64::from(reach) * spacing) / step).round() as u32;
    let (lift, weights) = (row.log_lift().exp(), Vec::from_iter((0..axis.count).map(|index| axis.weight(index))));
    // Beyond this many widths a profile is well within the slack.
    let far = if profile == Profile::Gaussian { 9.0 } else { 15.0 };
    (0..=points).fold([0.0; 3], |[mean, square, variance], point| {
        let (mut gap, mut gap_square) = (0.0, 0.0);
        for (index, weight) in (0..).zip(&weights) {
            let offset = (f64::from(point) * step - axis.centre(index)) / axis.width;
            let below_peak = if offset.abs() > far { 1.0 } else { 1.0 - lift * profile.at(once(offset)) };
            gap += weight * below_peak;
            gap_square += weight * below_peak * below_peak;
        }
        [
            (1.0 - gap).abs().max(mean),
            (1.0 - 2.0 * gap + gap_square).max(square),
            (gap_square - gap * gap).max(variance),
        ]
    })
}

/// The mean and variance of a product, from its factors' moments and how often each occurs.
pub fn combine(factors: impl Iterator<Item = ([f64; 3], f64)>) -> (f64, f64) {
    let (mut log_mean, mut log_square, mut log_rest) = (0.0, 0.0, 0.0);
    for ([mean, square, variance], times) in factors {
        log_mean += times * mean.ln();
        log_square += times * square.ln();
        log_rest += times * (-variance / square).ln_1p();
    }
    (f64::exp(log_mean), -f64::exp(log_square) * f64::exp_m1(log_rest))
}

/// At least the prior's weight on the centres whose factor comes within `gap` of its peak at any one point.
pub fn window_weight(profile: Profile, row: &Row, extent: f64, gap: f64) -> f64 {
    let axis = row.axis(extent);
    let size = |r: f64| row.log_lift().exp() * profile.at(once(r)).abs();
    let reach = ((1.0 - axis.first) / axis.width).min(12.0 * scale(profile, 1.0) + row.overhang / row.width);
    let radii = (0..=48).map(|step| reach * f64::from(step) / 48.0);
    let beyond = radii.clone().find(|r| size(*r) < 1.0 - gap).unwrap_or(f64::INFINITY);
    if beyond > reach || radii.filter(|r| *r > beyond).any(|r| size(r) > size(beyond).max(0.9 * (1.0 - gap))) {
        return 1.001;
    }
    let radius = boundary(0.0, beyond, |r| size(r) > 1.0 - gap);
    // With a margin, so that the kernel need not split finely where one centre leaves and another enters.
    let margin = 2e-3 * axis.spacing.min(1.0);
    let inside = (((2.0 * radius * axis.width + margin) / axis.spacing) as u64 + 1).min(axis.count);
    let weight_from = |start: u64| (start..start + inside).map(|index| axis.weight(index)).sum::<f64>();
    1.001 * (0..=axis.count - inside).take(2).map(weight_from).fold(0.0, f64::max)
}

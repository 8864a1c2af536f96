//! `gpcert constants`.

use std::ops::RangeInclusive;
use std::time::Duration;

use clap::{Args, value_parser};
use serde_json::json;

use super::norm::positive;
use super::{Error, Format, Output, Result, Status, in_time, seconds, style};
use crate::regret::Exact;
use crate::report::constants::{Quantity, Request};
use crate::report::table::{Cell, Table};

const MOST_DIMENSIONS: u32 = 256;
const MOST_SUM_DIMENSIONS: u32 = 16;

/// A table with longer lines than this is printed as a list.
const WIDEST_TABLE: usize = 120;

const EXAMPLES: &str = "Examples:
  gpcert constants --dim 1..10
  gpcert constants --dim 2 --only h0,zeta --digits 1000
  gpcert constants --dim 1..3 --nu 5/2 --lengthscale 0.2 --zeta 1.5 --latex
  gpcert constants --dim 10 --only s1,s2,c

s1, s2 and c come to the digits that are practical, and for d > 3 only through --only.";

/// Enclose the paper's constants: h(0), zeta, c1, c2, c3, the sums of Lemma 5, and C
#[derive(Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct Constants {
    /// A dimension such as 2, or a range such as 1..10, up to 256
    #[arg(long, value_name = "D", default_value = "1..10", value_parser = dimensions)]
    dim: RangeInclusive<u32>,
    /// Significant digits to certify, up to 10,000
    #[arg(long, value_name = "N", default_value_t = 15, value_parser = value_parser!(u32).range(1..=10_000))]
    digits: u32,
    /// Only these constants
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    only: Vec<Quantity>,
    /// The Matérn kernel's smoothness, for c1, c2 and c3
    #[arg(long, requires = "lengthscale", value_parser = positive)]
    nu: Option<Exact>,
    /// The Matérn kernel's lengthscale
    #[arg(long, value_name = "L", requires = "nu", value_parser = positive)]
    lengthscale: Option<Exact>,
    /// Take c3, s1, s2 and c at this zeta, and not at the least admissible one
    #[arg(long, value_name = "Z", value_parser = positive)]
    zeta: Option<Exact>,
    /// Answer "undecided" after this long
    #[arg(long, value_name = "SECONDS", default_value = "300", value_parser = seconds)]
    timeout: Duration,
    #[command(flatten)]
    format: Format,
}

fn dimensions(text: &str) -> std::result::Result<RangeInclusive<u32>, String> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let dimension = |text: &str| {
        (text.trim().parse().ok().filter(|d| (1..=MOST_DIMENSIONS).contains(d))).ok_or_else(|| {
            format!("a dimension is a whole number from 1 to {MOST_DIMENSIONS}, and a range is like 1..10")
        })
    };
    Some(dimension(first)?..=dimension(last)?).filter(|range| !range.is_empty()).ok_or("the range is empty".into())
}

impl Constants {
    pub fn run(self, out: Output) -> Result<Status> {
        let request = self.request()?;
        let library = request.library()?;
        let constants = in_time(self.timeout, move || request.compute_in(&library).map_err(Error::undecided))?;
        let below = constants.rows.iter().filter(|row| row.admissible == Some(false)).map(|row| row.d).min();
        if let (Some(d), Some(z)) = (below, &self.zeta) {
            let warning = style::warning("note");
            out.note(format!(
                "{warning}: {z} is below the least admissible zeta for d = {d}. The theorems hold at any zeta > 0"
            ));
        }
        let table = constants.table();
        self.format.print(out, &table, || out.result(&json!({ "rows": constants.json_rows() }), || text(&table)))?;
        Ok(Status::Holds)
    }

    fn request(&self) -> Result<Request> {
        if let Some(quantity) = self.only.iter().find(|quantity| quantity.needs_matern() && self.nu.is_none()) {
            return Err(Error::bad_input(format!("{} needs --nu and --lengthscale", quantity.name())));
        }
        if self.only.iter().any(|quantity| quantity.is_sum()) && *self.dim.end() > MOST_SUM_DIMENSIONS {
            return Err(Error::bad_input(format!("s1, s2 and c are enclosed only up to d = {MOST_SUM_DIMENSIONS}")));
        }
        let (only, zeta, matern) =
            (self.only.clone(), self.zeta.clone(), self.nu.clone().zip(self.lengthscale.clone()));
        Ok(Request { only, zeta, matern, ..Request::new(self.dim.clone(), self.digits) })
    }
}

fn text(table: &Table) -> String {
    let mut body = table.text();
    if body.lines().any(|line| line.len() > WIDEST_TABLE) {
        body.clear();
        for row in &table.rows {
            body += &format!("d = {}\n", row[0].text());
            let filled = table.columns.iter().zip(row).skip(1).filter(|(_, cell)| !matches!(cell, Cell::Empty));
            body.extend(filled.map(|(column, cell)| format!("  {:4}  {}\n", column.name, cell.text())));
        }
    }
    format!("{}\n\n{body}", table.caption)
}

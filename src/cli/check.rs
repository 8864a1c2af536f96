//! `gpcert check`.

use std::fmt::Write;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use clap::Args;

use super::error::point_at;
use super::{Error, Output, Result, Status, certificate, command_line, in_time, seconds, style, within, write_file};
use crate::library::{Entry, Library};
use crate::report::items::{CheckReport, ItemReport, Verdict};
use crate::report::page;

const EXAMPLES: &str = "Examples:
  gpcert check lemmas.gp
  gpcert check lemmas.gp --only my_bound --verbose
  gpcert check lemmas.gp --html lemmas.html
  gpcert check proofs/";

/// Check proof files, which may import the built-in ones, or certificates from `bound` and `budget`
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Check {
    /// A proof file, a directory whose .gp files are checked together, or a certificate
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Check only these items, and what they use
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    only: Vec<String>,
    /// Show each item's statement, its axioms and the time that it took
    #[arg(short, long)]
    verbose: bool,
    /// Also write the results as one self-contained web page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Report what is unfinished after this long as undecided
    #[arg(long, value_name = "SECONDS", default_value = "300", value_parser = seconds)]
    timeout: Duration,
}

impl Check {
    pub fn run(self, out: Output) -> Result<Status> {
        if self.files.iter().any(|path| certificate::is_certificate(path)) {
            if self.html.is_some() || !self.only.is_empty() {
                return Err(Error::bad_input("--html and --only are for proof files, and not for certificates"));
            }
            return in_time(self.timeout, move || certificate::check(&self.files, self.verbose, out));
        }
        let (command, start) = (Arc::new(self), std::time::Instant::now());
        let loading = command.clone();
        let libraries = Arc::new(in_time(command.timeout, move || loading.load())?);
        let (checking, checked) = (command.clone(), libraries.clone());
        within(command.timeout.saturating_sub(start.elapsed()), move || {
            checked.iter().for_each(|library| library.check_all(&checking.chosen(library)));
        });
        let report = CheckReport::new(libraries.iter().map(|library| (library, command.chosen(library))));
        report.items.iter().filter_map(|item| item.diagnostic.as_ref()).for_each(point_at);
        if let Some(path) = &command.html {
            write_file(path, page::check(&libraries, &report, &command_line()))?;
        }
        out.result(&report, || command.text(&report))?;
        Ok(status(report.verdict))
    }

    fn load(&self) -> Result<Vec<Library>> {
        if self.html.as_ref().is_some_and(|path| path.extension().is_some_and(|extension| extension == "gp")) {
            return Err(Error::bad_input("--html needs a name for the page, and would overwrite this proof file"));
        }
        let libraries = self.files.iter().map(|path| Ok(Library::from_path(path)?)).collect::<Result<Vec<_>>>()?;
        match self.only.iter().find(|name| libraries.iter().all(|library| library.entry(name).is_none())) {
            Some(name) => Err(Error::bad_input(format!("--only: there is no axiom, theorem or erratum `{name}`"))),
            None => Ok(libraries),
        }
    }

    fn chosen<'a>(&self, library: &'a Library) -> Vec<&'a Entry> {
        let wanted = |entry: &&Entry| match self.only.is_empty() {
            true => library.file_of(entry).requested,
            false => self.only.iter().any(|name| **name == *entry.item.name),
        };
        library.entries().iter().filter(wanted).collect()
    }

    fn text(&self, report: &CheckReport) -> String {
        let mut text = String::new();
        for item in &report.items {
            let _ = writeln!(text, "{} {}{}", label(item.verdict), item.name, self.details(item, report));
        }
        if !report.own_axioms.is_empty() {
            let _ = writeln!(text, "\n{}", style::warning("Assumed without proof, beyond gpcert's own axioms:"));
        }
        for axiom in &report.own_axioms {
            let _ = writeln!(text, "  {} ({}): {}", axiom.name, axiom.source, axiom.statement);
        }
        format!("{text}\n{}", report.summary()).trim_start().into()
    }

    fn details(&self, item: &ItemReport, report: &CheckReport) -> String {
        let own: Vec<_> = item.axioms.iter().filter(|name| report.is_own_axiom(name)).map(String::as_str).collect();
        let mut text = String::new();
        if !own.is_empty() && item.verdict != Verdict::Assumed {
            text += &style::warning(format!(", assuming {}", own.join(", ")));
        }
        if self.verbose {
            text += &style::faint(format!("  {:.3} s", item.seconds));
            text.extend(item.statement.iter().map(|statement| format!("\n    {statement}")));
            if !item.axioms.is_empty() {
                text += &style::faint(format!("\n    axioms: {}", item.axioms.join(", ")));
            }
        }
        text
    }
}

fn label(verdict: Verdict) -> String {
    let word = format!("{:9}", verdict.word());
    match verdict {
        Verdict::Proved | Verdict::Refuted => style::good(word),
        Verdict::Assumed | Verdict::Noted | Verdict::Undecided => style::warning(word),
        Verdict::Failed => style::bad(word),
    }
}

pub(super) fn status(verdict: Verdict) -> Status {
    match verdict {
        Verdict::Failed => Status::Fails,
        Verdict::Undecided => Status::Undecided,
        _ => Status::Holds,
    }
}

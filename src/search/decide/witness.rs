//! Finds short values at which a claim fails.

use std::cell::LazyCell;
use std::collections::BTreeSet;

use rug::float::Round;

use super::bisect::Allowance;
use super::boxes::{Attempt, Region, can_enclose, cost, on_boxes};
use super::effort::Effort;
use super::isolate::isolate;
use super::numbers::{closed_forms, decimal, fraction, simplified};
use super::samples::Samples;
use super::statement::Opened;
use crate::kernel::enclose::{Compiler, compile};
use crate::kernel::{Theorem, interval::truth};
use crate::num::{Big, Budget, FAST_BITS, Fast, Fault, Interval, Tape};
use crate::term::{Op, Sort, Term, Var};

/// The most combinations of simple values that are tried.
const GRID_POINTS: usize = 2000;
/// The most that go on to exact evaluation, because hardware precision cannot clear them.
const SUSPECTS: usize = 60;
const RANDOM_POINTS: usize = 400;
/// The most equations that are solved for a variable, and the most points at which the others are then put.
const SOLVED_POINTS: usize = 12;
const FINE_BITS: u32 = 256;

/// Values for the statement's variables, and the statement's negation.
pub struct Witness {
    pub values: Vec<Term>,
    pub theorem: Theorem,
    /// The part of the claim that has no value there, if that is why it fails.
    pub undefined: Option<Term>,
}

pub struct Hunter<'a> {
    opened: &'a Opened,
    vars: Vec<Var>,
    /// The truth of the claim, then of each hypothesis, as 1 or 0.
    truths: Tape,
    fine_truths: LazyCell<Tape, Box<dyn FnOnce() -> Tape>>,
    budget: Budget,
    /// How many plain evaluations one of the claim is worth.
    cost: usize,
    /// Variables that an equation among the hypotheses fixes, each in terms of the others.
    solved: Vec<(usize, Term)>,
}

impl<'a> Hunter<'a> {
    /// `None` unless every variable is a number.
    pub fn new(opened: &'a Opened) -> Option<Self> {
        Self::on_branch(opened, |mut roots| roots.pop())
    }

    /// `choose` picks among the solutions of each equation.
    pub fn on_branch(opened: &'a Opened, choose: fn(Vec<Term>) -> Option<Term>) -> Option<Self> {
        let vars: Vec<_> = opened.vars().cloned().collect();
        let usable = opened.statement.is_closed() && can_enclose(&opened.claim);
        (usable && vars.iter().all(|var| var.sort().is_number())).then_some(())?;
        let mut solved = Vec::<(usize, Term)>::new();
        for [a, b] in opened.given.iter().filter_map(|fact| fact.statement().args_of(Op::Eq)) {
            let gap = solved.iter().fold(b - a, |gap, (at, value)| gap.replace(&[(vars[*at].term(), value.clone())]));
            let solution = |at: usize| Some((at, choose(isolate(&gap, &vars[at]))?));
            solved.extend((0..vars.len()).rev().filter(|&at| *vars[at].sort() == Sort::Real).find_map(solution));
        }
        let parts: Vec<_> = [&opened.claim].into_iter().chain(opened.hypotheses()).cloned().collect();
        let (truths, inputs) = (compile(&parts, &vars, FAST_BITS), vars.clone());
        let fine_truths = LazyCell::new(Box::new(move || compile(&parts, &inputs, FINE_BITS)) as Box<_>);
        Some(Self { opened, vars, truths, fine_truths, budget: Budget::default(), cost: cost(&opened.claim), solved })
    }

    fn at(&self, term: &Term, values: &[Term]) -> Term {
        term.replace(&self.vars.iter().map(Var::term).zip(values.iter().cloned()).collect::<Vec<_>>())
    }

    /// False if an integer variable is given a fraction.
    fn fit(&self, values: &[Term]) -> bool {
        self.vars.iter().zip(values).all(|(var, value)| var.sort().accepts(value.sort()))
    }

    /// The values, made to meet the equations.
    fn completed(&self, mut values: Vec<Term>) -> Option<Vec<Term>> {
        self.fit(&values).then_some(())?;
        for (at, solution) in self.solved.iter().rev() {
            values[*at] = simplified(self.at(solution, &values));
        }
        Some(values)
    }

    /// False if enclosures show that the claim holds, or that a hypothesis does not.
    fn is_suspect<I: Interval>(&self, truths: &Tape, values: &[Term], compiler: &mut Compiler) -> bool {
        let inputs = values.iter().map(|value| Ok(I::from_big(compiler.value(value)?.range(), truths.bits)));
        inputs.collect::<Result<Vec<_>, Fault>>().is_ok_and(|inputs| {
            let steps = truths.run(&inputs, truths.bits, &Budget::new(100_000));
            let is = |root: usize, test: fn(&I) -> bool| steps[root].as_ref().is_ok_and(test);
            let fails = |&root: &usize| is(root, I::is_zero) || steps[root] == Err(Fault::Undefined);
            !is(truths.roots[0], I::is_nonzero) && !truths.roots[1..].iter().any(fails)
        })
    }

    /// The candidates, made to meet the equations, that two tiers of enclosure do not clear.
    fn suspects(&self, candidates: impl IntoIterator<Item = Vec<Term>>) -> impl Iterator<Item = Vec<Term>> {
        let mut compiler = Compiler::new(FINE_BITS, &self.budget);
        let complete = candidates.into_iter().take(GRID_POINTS / self.cost).filter_map(|values| self.completed(values));
        complete.filter(move |values| {
            self.is_suspect::<Fast>(&self.truths, values, &mut compiler)
                && (self.cost > 1 || self.is_suspect::<Big>(&self.fine_truths, values, &mut compiler))
        })
    }

    /// The first of `candidates` that the kernel confirms.
    fn first(&self, candidates: impl IntoIterator<Item = Vec<Term>>) -> Option<Witness> {
        self.suspects(candidates).take(SUSPECTS / self.cost + 1).find_map(|values| {
            let (theorem, undefined) = self.opened.refute(&values)?;
            Some(Witness { values, theorem, undefined })
        })
    }

    /// The constants that the hypotheses set beside `var`.
    fn ends(&self, var: &Var) -> Vec<Term> {
        let relations = self.opened.given.iter().filter_map(|fact| fact.statement().as_relation());
        let pairs = relations.flat_map(|(_, a, b)| [(a, b), (b, a)]);
        let ends = pairs.filter(|(side, end)| side.as_var() == Some(var) && end.is_closed());
        ends.map(|(_, end)| simplified(end.clone())).collect()
    }

    /// Combinations of simple numbers and the ends of the ranges.
    fn simple_points(&self) -> impl Iterator<Item = Vec<Term>> {
        let simple =
            [(0, 1), (1, 1), (-1, 1), (2, 1), (1, 2), (-2, 1), (-1, 2), (3, 1), (10, 1), (1, 10), (-10, 1), (1, 4)];
        let simple = simple.map(fraction);
        let choices = |var| {
            let mut choices = simple[..3].to_vec();
            for choice in self.ends(var).iter().chain(&simple[3..]) {
                choices.extend((!choices.contains(choice)).then(|| choice.clone()));
            }
            choices
        };
        grid(self.vars.iter().map(choices).collect())
    }

    /// A witness at some small distance from a simple point at which the sides are equal.
    pub fn beside_contacts(&self) -> Option<Witness> {
        let gaps: Vec<_> =
            self.opened.claim.conjuncts().into_iter().filter_map(Term::as_relation).map(|(_, a, b)| b - a).collect();
        let mut compiler = Compiler::new(64, &self.budget);
        let mut touches = |values: &Vec<Term>| {
            gaps.iter().any(|gap| compiler.value(&self.at(gap, values)).is_ok_and(|gap| !gap.is_nonzero()))
        };
        let contacts =
            self.simple_points().take(200 / self.cost).filter_map(|values| self.completed(values)).filter(&mut touches);
        contacts.take(12).collect::<Vec<_>>().iter().find_map(|contact| {
            let at_scale = |digits: i64| {
                let moved = |value: &Term| {
                    [0, 1, -1, 2].map(|steps| value + Term::int(steps) / Term::int(10).pow(digits)).map(simplified)
                };
                grid(contact.iter().map(|value| moved(value).to_vec()).collect()).skip(1).take(16)
            };
            self.first((1..=8).chain([10, 12, 16, 24, 32]).flat_map(at_scale))
        })
    }

    /// A witness among simple points, or failing that among random ones.
    pub fn probe(&self) -> Option<Witness> {
        self.first(self.simple_points()).or_else(|| {
            self.opened.claim.conjuncts().into_iter().find_map(|claim| {
                let (op, a, b) = claim.as_relation()?;
                let inequalities =
                    self.opened.given.iter().filter(|fact| fact.statement().args_of::<2>(Op::Eq).is_none());
                let samples =
                    Samples::new(&inequalities.cloned().collect::<Vec<_>>(), claim, RANDOM_POINTS / self.cost)?;
                let fails = |gap: &Result<Fast, Fault>| {
                    gap.as_ref().map_or_else(|fault| *fault == Fault::Undefined, |gap| truth(op, gap) == Some(false))
                };
                let gaps = samples.values(&(b - a));
                (0..gaps.len()).filter(|&at| fails(&gaps[at])).take(5).find_map(|at| self.near(&samples.point(at)))
            })
        })
    }

    /// A witness with one variable at a closed form: where a divisor vanishes or a radicand is negative, where the sides
    /// meet or have crossed, or beyond any box.
    pub fn by_solving(&self, claim: &Term) -> Option<Witness> {
        let (_, a, b) = claim.as_relation()?;
        let mut zeros = vec![b - a + 1, b - a];
        claim.any(&mut |part| {
            zeros.extend(match part.as_op().filter(|_| part.stands_alone()) {
                Some((Op::Div, [_, u]) | (Op::Log, [u]) | (Op::PowInt, [u, _])) => Some(u.clone()),
                Some((Op::Sqrt | Op::Pow, [u, ..])) => Some(u + 1),
                _ => None,
            });
            false
        });
        let far = [3, 5, 8].map(|digits| Term::int(10).pow(digits).exp());
        let simple: Vec<_> = self.simple_points().filter(|values| self.fit(values)).take(SOLVED_POINTS).collect();
        let candidates = self.vars.iter().enumerate().flat_map(|(at, var)| {
            let solutions = zeros.iter().take(SOLVED_POINTS).flat_map(|zero| isolate(zero, var)).chain(far.clone());
            let beside = |solution: Term| simple.iter().map(move |values| (solution.clone(), values));
            solutions.flat_map(beside).map(move |(solution, values)| {
                [&values[..at], &[simplified(self.at(&solution, values))], &values[at + 1..]].concat()
            })
        });
        let mut seen = BTreeSet::new();
        self.first(candidates.filter(|values| seen.insert(values.clone())))
    }

    /// A witness on the surface that the equations describe, by boxes in the variables that they leave free.
    pub fn on_surface(&self, claim: &Term, allowance: Allowance, effort: &Effort) -> Option<Witness> {
        let solved = |term: &Term| {
            self.solved
                .iter()
                .fold(term.clone(), |term, (at, value)| term.replace(&[(self.vars[*at].term(), value.clone())]))
        };
        let facts = self.opened.given.iter().map(Theorem::statement).filter(|fact| fact.args_of::<2>(Op::Eq).is_none());
        let mut given: Vec<_> = facts.flat_map(|fact| Theorem::assume(solved(fact))).collect();
        for (_, value) in &self.solved {
            solved(value).any(&mut |part| {
                if part.sort().is_number() && part.stands_alone() {
                    given.extend(Theorem::assume(part.defined()).iter().flat_map(Theorem::needs));
                }
                false
            });
        }
        self.solved.first()?;
        let (_, a, b) = claim.as_relation()?;
        given.extend([a, b].into_iter().flat_map(|side| Theorem::assume(solved(side).defined())));
        let Attempt::Fails(point) = on_boxes(&given, &solved(claim), FAST_BITS, allowance, effort) else { return None };
        self.near(&point)
    }

    /// A witness among the closed forms in a box at which the search gave up.
    pub fn guess(&self, region: &Region) -> Option<Witness> {
        let choices = |var: &Var| {
            let range = self.range_in(region, var);
            let middle = decimal(range.mid().lo(), 3, Round::Nearest).filter(|middle| middle.as_rational().is_some());
            closed_forms(&range).into_iter().chain(self.ends(var)).chain(middle).collect()
        };
        self.first(grid(self.vars.iter().map(choices).collect()))
    }

    /// The range of `var`. If `region` has none, the claim does not depend on it, and any allowed value serves.
    fn range_in(&self, region: &Region, var: &Var) -> Big {
        let find = |region: &Region| region.iter().find(|(known, _)| known == var).map(|(_, range)| range.clone());
        let allowed = || Samples::new(&self.opened.given, &Term::falsity(), 1).filter(|samples| !samples.is_empty());
        find(region).or_else(|| find(&allowed()?.point(0))).unwrap_or_else(|| Big::int(0, FAST_BITS))
    }

    /// The shortest witness found near a point at which the claim fails.
    pub fn near(&self, point: &Region) -> Option<Witness> {
        let point: Vec<_> = self.vars.iter().map(|var| self.range_in(point, var).mid().lo().clone()).collect();
        let roundings = |at: usize, digits: usize| -> Vec<Term> {
            [Round::Nearest, Round::Down, Round::Up]
                .into_iter()
                .filter_map(|way| decimal(&point[at], digits, way))
                .collect()
        };
        let longest = point.iter().map(|x| x.prec() as usize / 3 + 4).max().unwrap_or(1);
        let lengths = std::iter::successors(Some(1), |n| Some(n + 1 + n / 16)).take_while(|&n| n <= longest);
        let lengths: Vec<_> = lengths.collect();
        let rounded = |&digits: &usize| {
            let all = (0..point.len()).map(|at| roundings(at, digits));
            self.first(
                grid(
                    all.map(|mut choices| {
                        choices.dedup();
                        choices
                    })
                    .collect(),
                )
                .take(27),
            )
        };
        let mut best = lengths.iter().find_map(rounded)?;
        for (at, var) in self.vars.iter().enumerate() {
            let length = |value: &Term| value.to_string().len();
            let shorter = [0, 1, -1].map(Term::int).into_iter().chain(lengths.iter().flat_map(|&n| roundings(at, n)));
            let shorter = shorter.chain(self.ends(var)).filter(|value| length(value) < length(&best.values[at]));
            let variants = shorter.map(|value| [&best.values[..at], &[value], &best.values[at + 1..]].concat());
            best = self.first(variants.collect::<Vec<_>>()).unwrap_or(best);
        }
        Some(best)
    }
}

/// Combinations of one choice from each list, those of early choices first.
fn grid(choices: Vec<Vec<Term>>) -> impl Iterator<Item = Vec<Term>> {
    let mut combinations = vec![Vec::<usize>::new()];
    for list in &choices {
        let longer =
            combinations.iter().flat_map(|start| (0..list.len()).map(move |last| [start, &[last][..]].concat()));
        combinations = longer.collect();
        combinations.sort_by_key(|indices| indices.iter().sum::<usize>());
        combinations.truncate(GRID_POINTS);
    }
    combinations
        .into_iter()
        .map(move |indices| indices.iter().zip(&choices).map(|(&i, list)| list[i].clone()).collect())
}

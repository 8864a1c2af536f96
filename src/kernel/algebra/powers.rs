//! The laws of powers, `exp`, `log` and `abs`, each under its conditions. The term being normalised is defined.

use std::sync::Arc;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Signed, Zero};

use super::{Atom, Poly, Support};
use crate::term::Term;

type Powers = Vec<(Atom, Poly)>;

/// A rational other than zero as a product of powers of -1, small primes and what is left.
fn factorised(value: &BigRational) -> Powers {
    let mut powers = Vec::from_iter(value.is_negative().then(|| (Atom::Number((-1).into()), Poly::int(1))));
    for (mut rest, sign) in [(value.numer().abs(), 1), (value.denom().clone(), -1)] {
        for prime in (2..1000u32).map(BigInt::from) {
            let mut count = 0;
            while (&rest % &prime).is_zero() {
                (rest, count) = (rest / &prime, count + 1);
            }
            powers.extend((count > 0).then(|| (Atom::Number(prime), Poly::int(sign * count))));
            if rest.is_one() {
                break;
            }
        }
        powers.extend((!rest.is_one()).then(|| (Atom::Number(rest), Poly::int(sign))));
    }
    powers
}

/// `poly` as one base to the power 1, or no base if it is 1.
fn as_base(poly: Poly) -> Option<(Atom, Poly)> {
    let single = poly.atoms().first().map(|atom| (*atom).clone()).filter(|atom| Poly::atom(atom.clone()) == poly);
    (poly != Poly::int(1)).then(|| (single.unwrap_or(Atom::Group(poly)), Poly::int(1)))
}

fn as_poly(atom: Atom) -> Poly {
    if let Atom::Group(group) = atom { group } else { Poly::atom(atom) }
}

/// Multiplies every exponent by `exponent`.
fn raised(powers: Powers, exponent: &Poly) -> Option<Poly> {
    Poly::product(powers.into_iter().map(|(atom, e)| Some((atom, e.times(exponent)?))).collect::<Option<_>>()?)
}

/// `exp(a log(x) + b) = x^a e^b`. Since `log(x)` is defined, `x > 0`.
pub(super) fn exp(argument: &Poly) -> Option<Poly> {
    let mut powers = Vec::new();
    for (monomial, c) in argument.reduced().terms() {
        let logarithm = monomial.powers().iter().find_map(|(atom, e)| match atom {
            Atom::Log(base) if e.as_natural() == Some(1) => Some(((**base).clone(), vec![(atom.clone(), e.negated())])),
            _ => None,
        });
        let (base, removed) = logarithm.unwrap_or((Atom::E, Vec::new()));
        powers.push((base, monomial.times_powers(&removed)?.scaled(c)));
    }
    Poly::product(powers)
}

impl Support<'_> {
    /// An integer power distributes over any product.
    pub(super) fn integer_power(&mut self, base: &Poly, n: &Poly) -> Option<Poly> {
        if let Some(expanded) = n.as_natural().and_then(|n| base.power(n)) {
            return Some(expanded);
        }
        let (mut powers, rest) = base.factored(&mut |atom| self.is_positive(atom))?;
        let (content, rest) = rest.primitive()?;
        let flip = self.prefers_negated(&rest);
        powers.extend(factorised(&if flip { -content } else { content }));
        powers.extend(as_base(if flip { rest.negated() } else { rest }));
        raised(powers, n)
    }

    /// Of `q` and `-q`, the base to keep is the one known not to be negative, or else the one that starts with `+`.
    fn prefers_negated(&mut self, poly: &Poly) -> bool {
        let starts_negative = poly.terms().first().is_some_and(|(_, c)| c.is_negative());
        let usual = if starts_negative { poly.negated() } else { poly.clone() };
        let mixed = poly.as_constant().is_none() && !self.is_non_negative(&usual.term());
        starts_negative != (mixed && self.is_non_negative(&usual.negated().term()))
    }

    /// Writes `poly` as powers of positive bases, other powers, and a rest.
    fn positive_part(&mut self, poly: &Poly) -> Option<(Powers, Powers, Poly)> {
        let (common, rest) = poly.factored(&mut |atom| self.is_positive(atom))?;
        let (content, rest) = rest.primitive()?;
        let (mut positive, others): (Powers, Powers) = common.into_iter().partition(|(atom, _)| self.is_positive(atom));
        positive.extend(factorised(&content));
        Some((positive, others, rest))
    }

    /// A real power distributes over positive bases, and over bases that are not negative if the rest is not.
    pub(super) fn real_power(&mut self, base: &Poly, exponent: &Poly) -> Option<Poly> {
        // A real power of zero is defined only where it is zero.
        if base.is_zero() {
            return Some(Poly::default());
        } else if exponent.as_integer().is_some() {
            return self.integer_power(base, exponent);
        }
        let (mut powers, others, rest) = self.positive_part(base)?;
        let (mut weak, mut unknown) = (Powers::new(), Powers::new());
        for (atom, e) in others {
            match e.as_integer() {
                _ if self.is_non_negative(&atom.term()) => weak.push((atom, e)),
                Some(n) if !n.bit(0) => weak.push((self.size(atom), e)),
                _ => unknown.push((atom, e)),
            }
        }
        let mut rest = Poly::product(unknown)?.times(&rest)?;
        if !weak.is_empty() && rest != Poly::int(1) && !self.is_non_negative(&rest.term()) {
            rest = Poly::product(std::mem::take(&mut weak))?.times(&rest)?;
        }
        powers.extend(weak.into_iter().chain(as_base(rest)));
        raised(powers, exponent)
    }

    /// `log` splits over positive bases. The rest is then positive too.
    pub(super) fn log(&mut self, argument: &Poly) -> Option<Poly> {
        let (mut powers, others, rest) = self.positive_part(argument)?;
        powers.extend(as_base(Poly::product(others)?.times(&rest)?));
        powers.into_iter().try_fold(Poly::default(), |sum, (atom, exponent)| {
            let logarithm = if atom == Atom::E { Poly::int(1) } else { Poly::atom(Atom::Log(Arc::new(atom))) };
            Some(sum.plus(&exponent.times(&logarithm)?))
        })
    }

    /// `abs` splits over any product, and drops from a factor of known sign.
    pub(super) fn abs(&mut self, argument: &Poly) -> Option<Poly> {
        if argument.is_zero() {
            return Some(Poly::default());
        }
        let (mut powers, others, rest) = self.positive_part(argument)?;
        let rest = if self.prefers_negated(&rest) { rest.negated() } else { rest };
        powers.extend(others.into_iter().chain(as_base(rest)).map(|(atom, exponent)| (self.size(atom), exponent)));
        Poly::product(powers)
    }

    /// A base equal to the absolute value of `atom`.
    fn size(&mut self, atom: Atom) -> Atom {
        match atom {
            Atom::Abs(_) => atom,
            _ if self.is_non_negative(&atom.term()) => atom,
            _ if self.holds(atom.term().at_most(Term::int(0))) => Atom::Group(as_poly(atom).negated()),
            _ => Atom::Abs(as_poly(atom)),
        }
    }
}

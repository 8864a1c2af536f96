//! Blocks, and the indentation that shapes them.

use super::reason::is_reason_word;
use super::term::{RELATIONS, relate};
use super::{Local, Parsed, Parser, leading_tag, span_of};
use crate::syntax::ast::{Block, Line, LineKind, Span, Tags};
use crate::syntax::lex::Token;
use crate::syntax::limits;
use crate::term::{Name, Sort};

/// Whose block it is, which decides the lines that it may have.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Owner {
    Setting,
    Axiom,
    Proof,
    Erratum,
}

impl Owner {
    fn keywords(self) -> &'static [&'static str] {
        match self {
            Self::Setting => &["for", "assume", "let"],
            Self::Axiom => &["for", "assume", "let", "show"],
            Self::Proof => &["for", "assume", "let", "have", "calc", "show"],
            Self::Erratum => &["let", "have", "calc", "refute", "repair"],
        }
    }
}

/// A block being read.
pub(super) struct Body {
    pub owner: Owner,
    pub lines: Block,
    pub repairs: Vec<Name>,
    /// The first local that belongs to this block.
    first_local: usize,
}

impl Body {
    pub fn new(owner: Owner, first_local: usize) -> Self {
        Self { owner, lines: Block::new(), repairs: Vec::new(), first_local }
    }
}

/// Cuts `tokens` before each token, but the first, for which `starts` holds of what remains.
pub(super) fn cut(tokens: &[Token], mut starts: impl FnMut(&[Token]) -> bool) -> Vec<&[Token]> {
    let mut cuts: Vec<_> = (0..tokens.len()).filter(|index| starts(&tokens[*index..]) || *index == 0).collect();
    cuts.push(tokens.len());
    cuts.windows(2).map(|pair| &tokens[pair[0]..pair[1]]).collect()
}

/// The first line of text, and the rest.
pub(super) fn first_line(tokens: &[Token]) -> (&[Token], &[Token]) {
    tokens.split_at(tokens.iter().skip(1).position(|token| token.indent.is_some()).map_or(tokens.len(), |at| at + 1))
}

fn starts_link(tokens: &[Token]) -> bool {
    match leading_tag(tokens) {
        Some((_, length)) => starts_link(&tokens[length..]),
        None => tokens.first().is_some_and(|token| RELATIONS.contains(&token.word())),
    }
}

impl<'a> Parser<'a> {
    /// Adds the lines in `tokens` to `body`, and checks that it ends as it should. `header` is the line that opens it.
    pub(super) fn block(&mut self, header: Span, tokens: &'a [Token], body: &mut Body) -> Parsed<()> {
        let indent = tokens.first().and_then(|token| token.indent);
        let mut last = "";
        for line in cut(tokens, |rest| rest[0].indent.is_some() && rest[0].indent <= indent) {
            let (keyword, span) = (line[0].word(), line[0].span.clone());
            if line[0].indent != indent {
                return self.fail(span, "this line is indented less than the first line of its block");
            } else if last == "show" || matches!(last, "refute" | "repair") && keyword != "repair" {
                return self.fail(span, format!("this line comes after `{last}`, which ends the block"));
            } else if body.lines.len() >= limits::LINES {
                return self.fail(span, format!("this block is too long: the limit is {} lines", limits::LINES));
            } else if !body.owner.keywords().contains(&keyword) {
                let wanted = format!("a line that starts with one of `{}`", body.owner.keywords().join("`, `"));
                return self.line(line, |parser| parser.unexpected(&wanted));
            }
            self.block_line(line, body)?;
            last = keyword;
        }
        let refutes = matches!(body.lines.last(), Some(Line { kind: LineKind::Refute { .. }, .. }));
        match body.owner {
            Owner::Axiom | Owner::Proof if !matches!(last, "show" | "calc") => {
                self.fail(header, "this block claims nothing: it must end with `show` or `calc`")
            }
            Owner::Erratum if !refutes && tokens.first().is_some_and(|token| token.word() != "repair") => {
                self.fail(header, "the steps of this erratum must end with `refute`")
            }
            _ => Ok(()),
        }
    }

    /// Adds a line to a block, and its name to the scope.
    pub(super) fn record(&mut self, line: Line, body: &mut Body) {
        let claim =
            || if let LineKind::Assume(hypothesis) = &line.kind { Some(hypothesis.clone()) } else { line.claim() };
        self.locals.extend(line.label.clone().and_then(|label| Some(Local::Label(label, claim()?))));
        if let LineKind::Let(name, value) = &line.kind {
            self.locals.push(Local::Value(name.clone(), value.clone()));
        }
        body.lines.push(line);
    }

    fn block_line(&mut self, tokens: &'a [Token], body: &mut Body) -> Parsed<()> {
        let (header, rest) = first_line(tokens);
        let line = match tokens[0].word() {
            "calc" => self.calc(tokens)?,
            "have" if header[header.len() - 1].word() == ":" && !starts_term(rest) => {
                let (tags, label) = self.line(header, |parser| parser.heading())?;
                let mut inner = Body::new(Owner::Proof, self.locals.len());
                self.scoped(|parser| parser.block(span_of(header), rest, &mut inner))?;
                Line { label, tags, kind: LineKind::Block(inner.lines), span: span_of(header) }
            }
            _ => return self.line(tokens, |parser| parser.simple_line(body)),
        };
        self.record(line, body);
        Ok(())
    }

    /// The keyword, any tags and any label.
    fn heading(&mut self) -> Parsed<(Tags, Option<Name>)> {
        self.at += 1;
        Ok((self.tags(), self.label()?))
    }

    fn label(&mut self) -> Parsed<Option<Name>> {
        if self.eat(":") || self.ahead(1) != ":" {
            return Ok(None);
        }
        let name = self.name()?;
        if is_reason_word(&name) {
            return self.fail(self.since(self.at - 1), format!("`{name}` is a rule, so it cannot be a label"));
        }
        self.expect(":").map(|()| Some(name))
    }

    fn simple_line(&mut self, body: &mut Body) -> Parsed<()> {
        let (keyword, whole) = (self.ahead(0), span_of(self.tokens));
        self.at += 1;
        let tags = self.tags();
        let line = |label, kind, span| Line { label, tags: tags.clone(), kind, span };
        let last = match keyword {
            "for" => {
                let variable = |parser: &mut Self| {
                    let start = parser.at;
                    let (var, hypotheses) = parser.new_variable(body.first_local)?;
                    let kinds = [LineKind::For(var)].into_iter().chain(hypotheses.into_iter().map(LineKind::Assume));
                    body.lines.extend(kinds.map(|kind| line(None, kind, parser.since(start))));
                    Ok(())
                };
                return self.separated(variable).map(drop);
            }
            "assume" => {
                let hypothesis = |parser: &mut Self| {
                    let start = parser.at;
                    let (label, hypothesis) = (parser.label()?, parser.whole_term(Some(&Sort::Prop))?);
                    parser.record(line(label, LineKind::Assume(hypothesis), parser.since(start)), body);
                    Ok(())
                };
                return self.separated(hypothesis).map(drop);
            }
            "repair" => return self.separated(Self::repair).map(|names| body.repairs.extend(names)),
            "let" => line(None, LineKind::Let(self.new_name(body.first_local)?, self.abbreviation()?), whole),
            "refute" => line(None, self.refutation()?, whole),
            _ => {
                let (label, claim) = (self.label()?, self.whole_term(Some(&Sort::Prop))?);
                if body.owner == Owner::Axiom && self.ahead(0) == "by" {
                    return self.fail(self.here(), "an axiom has no reasons");
                }
                line(label, LineKind::Claim(claim, self.reasons()?), whole)
            }
        };
        self.record(last, body);
        Ok(())
    }

    fn calc(&mut self, tokens: &'a [Token]) -> Parsed<Line> {
        let mut depth = 0;
        let parts = cut(tokens, |rest| {
            let starts = depth <= 0 && rest[0].indent.is_some() && starts_link(rest);
            depth += rest[0].bracket();
            starts
        });
        let span = span_of(parts[0]);
        if !(2..=limits::LINES).contains(&parts.len()) {
            let message = format!("a chain needs 1 to {} indented lines such as `<= t by mono`", limits::LINES);
            return self.fail(span, message);
        }
        let side = |parser: &mut Self| {
            let (start, side) = (parser.at, parser.number()?);
            parser.admit(start, &side, &[]).map(|()| side)
        };
        let ((tags, label), mut left) = self.line(parts[0], |parser| Ok((parser.heading()?, side(parser)?)))?;
        let (mut links, mut chain) = (Vec::new(), None);
        for part in &parts[1..] {
            links.push(self.line(part, |parser| {
                let tags = parser.tags();
                let Some(symbol) = parser.relation_symbol() else {
                    return parser.unexpected("a relation on the tag's line");
                };
                let right = side(parser)?;
                let link = relate(&std::mem::replace(&mut left, right.clone()), symbol, &right);
                chain = chain.take().map_or(Some(link.clone()), |chain| crate::syntax::ast::compose(&chain, &link));
                if chain.is_none() {
                    return parser.fail(span_of(part), format!("`{symbol}` does not continue the chain so far"));
                }
                Ok(Line { label: None, tags, kind: LineKind::Claim(link, parser.reasons()?), span: span_of(part) })
            })?);
        }
        Ok(Line { label, tags, kind: LineKind::Calc(links), span })
    }

    /// After `refute`. A later value, and the reasons, may use the names of earlier values.
    fn refutation(&mut self) -> Parsed<LineKind> {
        let statement = self.whole_term(Some(&Sort::Prop))?;
        let (variables, ..) = statement.open_statement();
        let (mut missing, mut witness) = (variables.clone(), Vec::new());
        if self.eat("at") {
            witness = self.separated(|parser| {
                let (var, value) = parser.assignment(&mut missing)?;
                parser.locals.push(Local::Value(var.name().into(), value.clone()));
                Ok((var, value))
            })?;
        }
        if let Some(var) = missing.first() {
            return self.fail(self.here(), format!("the witness needs a value: add `at {} = ...`", var.name()));
        }
        witness.sort_by_key(|(var, _)| variables.iter().position(|known| known == var));
        Ok(LineKind::Refute { statement, witness, reasons: self.reasons()? })
    }
}

/// Whether the lines under `have NAME:` are its claim, carried over, and not a block.
fn starts_term(tokens: &[Token]) -> bool {
    tokens.first().is_some_and(|token| !Owner::Proof.keywords().contains(&token.word()))
}

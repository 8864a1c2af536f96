use gpcert::library::{Library, LoadError};
use gpcert::syntax::ast::LineKind;

fn load(text: &str) -> Result<Library, LoadError> {
    Library::from_texts(&[("mine", text)])
}

fn statement(text: &str) -> String {
    load(text).unwrap().entry("t").unwrap().statement.as_ref().unwrap().to_string()
}

#[test]
fn a_block_states_its_last_claim_under_its_assumptions() {
    let text = "
setting outer
  for d in 1..
setting inner in outer
  let twice(x) = 2 * x
theorem (3) t in inner
  for x > 0
  assume small: x < 1,
    x != 1/2
  have side:
    for y > 0
    show y >= 0
  calc twice(x)
    (4)  < 2 by small
    (5) <= twice(d)
             + 1
";
    assert_eq!(statement(text), "forall d in 1.., forall x in (0, 1), x != 1/2 implies 2*x < 2*d + 1");
    let library = load(text).unwrap();
    let LineKind::Calc(links) = &library.entries()[0].item.block.last().unwrap().kind else { panic!("not a chain") };
    assert_eq!(links.iter().map(|link| link.tags.clone()).collect::<Vec<_>>(), [[4], [5]]);
}

#[test]
fn variables_hide_definitions() {
    assert_eq!(statement("def g(x) = x\ntheorem t\n  for g > 0\n  show g + 1 > 0"), "forall g > 0, g + 1 > 0");
}

#[test]
fn a_witness_is_put_in_the_order_of_the_variables() {
    let library =
        load("erratum t \"no\"\n  refute forall f: int -> real, forall x, f(1) < x at x = 0, f = fn k => k + x")
            .unwrap();
    let LineKind::Refute { witness, .. } = &library.entries()[0].item.block[0].kind else { panic!("no refutation") };
    assert_eq!(witness.iter().map(|(_, value)| value.to_string()).collect::<Vec<_>>(), ["fn k: int => k + 0", "0"]);
}

#[test]
fn malformed_items_are_refused() {
    for (text, cause) in [
        ("theorem t", "claims nothing"),
        ("theorem t\n  have 0 < 1", "claims nothing"),
        ("theorem t\n  show 0 < 1\n  assume false", "comes after `show`"),
        ("theorem t\n  show 0 < 1 by sorry", "unknown reason `sorry`"),
        ("theorem t\n  show 0 < 1 by t", "unknown reason `t`"),
        ("theorem t\n  show 0 < 1 by ?", "hole"),
        ("theorem t\n  calc 0\n    < 2\n    > 1", "does not continue the chain"),
        ("theorem t\n  calc 0", "a chain needs"),
        ("theorem t\n  calc 0\n    (3)\n    < 2", "a relation on the tag's line"),
        ("theorem t\n    for x\n  show x = x", "indented less"),
        ("theorem t\n  have a:\n    for x\n    show x = x\n  show x = x", "unknown name `x`"),
        ("theorem t\n  have a:\n    assume b: false\n    show false\n  show false by b", "unknown reason `b`"),
        ("theorem t\n  for x, x\n  show x = x", "introduced already"),
        ("axiom t\n  show 0 < 1", "source"),
        ("axiom t \"s\"\n  for x\n  show x = x\ntheorem u\n  show 1 = 1 by t(y = 1)", "no variable `y`"),
        ("erratum t \"s\"\n  refute forall x, x < 0", "needs a value"),
        ("erratum t \"s\"\n  assume false\n  refute 0 < 1", "expected a line that starts with"),
        ("def f(x) = f(x)", "unknown function `f`"),
        ("def exp(x) = x", "built in"),
        ("def a = 1\ndef a = 2", "already declared at mine.gp:1"),
        ("sort S\nsort S", "already declared"),
        ("  def a = 1", "first column"),
        ("import nothing_of_the_kind", "no such file"),
    ] {
        let error = load(text).err().unwrap_or_else(|| panic!("accepted: {text}")).to_string();
        assert!(error.contains(cause), "`{error}` does not mention `{cause}`");
    }
}

#[test]
fn every_bad_item_is_reported() {
    let Err(LoadError::Invalid(errors)) = load("def a = 1 +\ndef b = 2\ndef c = 2b") else { panic!("accepted") };
    assert_eq!(
        errors.iter().map(|error| error.source.position(error.span.start)).collect::<Vec<_>>(),
        [(1, 12), (3, 9)]
    );
}

#[test]
fn every_embedded_statement_prints_as_text_that_means_it() {
    let library = Library::embedded();
    for statement in library.entries().iter().filter_map(|entry| entry.statement.as_ref()) {
        assert_eq!(&library.term(&statement.to_string()).unwrap(), statement);
    }
}

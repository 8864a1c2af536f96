use std::process::Command;

use serde_json::{Value, json};

/// The exit status, standard output and standard error.
pub fn gpcert(arguments: &[&str]) -> (i32, String, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_gpcert")).args(arguments).output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

fn prove(arguments: &[&str]) -> (i32, Value) {
    let (status, text, _) = gpcert(&[&["prove", "--json"], arguments].concat());
    (status, serde_json::from_str(&text).unwrap())
}

#[test]
fn each_verdict_has_its_status() {
    let cases: [(&[&str], _, _, _); 6] = [
        (&["-x <= 0", "--for", "x in [0,1)"], 0, "proved", Value::Null),
        (&["x*y <= 1", "--for", "x >= 0", "--for", "y >= 0", "--assume", "-2 <= -x - y"], 0, "proved", Value::Null),
        (&["n^2 <= 2^n", "--for", "n in 1..10"], 1, "refuted", json!({"n": "3"})),
        (&["x/x = 1", "--for", "x in [-1,1]"], 1, "undefined", json!({"x": "0"})),
        (&["x <= 0", "--for", "x in [0,1]", "--assume", "x > 2"], 1, "vacuous", Value::Null),
        (
            &["x^y + y^x > 1", "--for", "x in (0,1)", "--for", "y in (0,1)", "--timeout", "0.2"],
            3,
            "undecided",
            Value::Null,
        ),
    ];
    for (arguments, status, verdict, witness) in cases {
        let (found, report) = prove(arguments);
        assert_eq!(
            (found, &report["verdict"], &report["witness"]),
            (status, &json!(verdict), &witness),
            "{arguments:?}"
        );
    }
}

#[test]
fn a_refutation_shows_both_sides() {
    let (_, text, _) = gpcert(&["prove", "n^2 <= 2^n", "--for", "n in 1.."]);
    assert!(text.contains("at n = 3") && text.contains("left side is about 9 and the right side about 8"), "{text}");
    assert!(gpcert(&["prove", "exp(5/2) <= 12.18249396070347343807"]).1.contains("left - right is about 1.76e-22"));
}

#[test]
fn the_definitions_of_the_proofs_are_in_scope() {
    assert_eq!(prove(&["h0(d) < 1/2", "--for", "d in 1..10"]).0, 0);
    assert_eq!(prove(&["ball_volume(d, 1) <= 5", "--for", "d in 1..5"]).1["witness"], json!({"d": "5"}));
}

#[test]
fn bad_input_names_its_cause() {
    let cases: [(&[&str], _); 4] = [
        (&["x <= 1"], "`x`"),
        (&["x + 1", "--for", "x in [0,1]"], "x + 1"),
        (&["x <= 1", "--for", "x in [0,1"], "x in [0,1"),
        (&["0 <= 1", "--timeout", "0"], "positive"),
    ];
    for (arguments, cause) in cases {
        let (status, out, error) = gpcert(&[&["prove"], arguments].concat());
        assert!(status == 2 && out.is_empty() && error.contains(cause), "{arguments:?}: {error}");
    }
}

//! The binary under a 2 GB cap on its address space. Past a stated limit it refuses; within them it answers, with no
//! panic or abort, however costly the input.
#![cfg(target_os = "linux")]

use std::process::Command;

const MEMORY_KIB: u32 = 2 << 20;
/// Far above every timeout below. It is CPU time, so a busy machine does not matter.
const CPU_SECONDS: u32 = 60;

/// Runs with `file`, if there is one, as `input.gp` and as standard input.
/// Gives the exit status and standard error, or what went wrong.
fn capped(arguments: &[&str], file: &str) -> Result<(i32, String), String> {
    let desk = tempfile::tempdir().unwrap();
    std::fs::write(desk.path().join("input.gp"), file).unwrap();
    let script = format!("ulimit -v {MEMORY_KIB} && ulimit -t {CPU_SECONDS} && exec \"$@\"");
    let mut command = Command::new("sh");
    command.current_dir(&desk).args(["-c", &script, "sh", env!("CARGO_BIN_EXE_gpcert")]).args(arguments);
    // Each thread reserves a stack, so a machine with many cores is the harder case.
    command.env("RAYON_NUM_THREADS", "16").stdin(std::fs::File::open(desk.path().join("input.gp")).unwrap());
    let output = command.output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr).into_owned();
    match output.status.code() {
        Some(status @ 0..=3) if !errors.contains("panicked") => Ok((status, errors)),
        _ => Err(format!("{}: {errors:.300}", output.status)),
    }
}

struct Case {
    arguments: Vec<String>,
    file: String,
}

fn timeout() -> String {
    std::env::var("LIMITS_TIMEOUT").unwrap_or("0.5".into())
}

fn words(line: &str) -> Case {
    Case { arguments: line.split(' ').map(String::from).collect(), file: String::new() }
}

fn timed(arguments: &[&str], file: String) -> Case {
    Case {
        arguments: arguments.iter().map(|word| word.to_string()).chain(["--timeout".into(), timeout()]).collect(),
        file,
    }
}

fn eval(expression: impl AsRef<str>) -> Case {
    timed(&["eval", expression.as_ref()], String::new())
}

fn prove(claim: impl AsRef<str>) -> Case {
    timed(&["prove", claim.as_ref(), "--for", "x > 0, y in [-1, 1], n in 0.."], String::new())
}

fn check(file: impl Into<String>) -> Case {
    timed(&["check", "input.gp"], file.into())
}

fn theorem(claim: &str) -> Case {
    check(format!("theorem t\n  for x > 0, y > 0\n  show {claim}\n"))
}

fn nested(open: &str, inside: &str, close: &str, depth: usize) -> String {
    format!("{}{inside}{}", open.repeat(depth), close.repeat(depth))
}

fn numbered(count: usize, line: impl Fn(usize) -> String) -> String {
    (1..=count).map(line).collect()
}

/// `f0` to `fN`, each of which uses the one before it twice.
fn doubling(count: usize) -> String {
    "def f0(x) = x + 1\n".to_string() + &numbered(count, |k| format!("def f{k}(x) = f{0}(x) * f{0}(x + 1)\n", k - 1))
}

fn assert_all(cases: Vec<Case>, acceptable: impl Fn(i32, &str) -> bool) {
    let fault = |Case { arguments, file }: &Case| {
        let outcome = capped(&arguments.iter().map(String::as_str).collect::<Vec<_>>(), file);
        let fine = outcome.as_ref().is_ok_and(|(status, errors)| acceptable(*status, errors));
        (!fine).then(|| format!("{:.100} {file:.100}\n  gave {:.400}", arguments.join(" "), format!("{outcome:?}")))
    };
    let faults: Vec<_> = cases.iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn past_a_limit_the_answer_is_a_short_refusal() {
    let cases = vec![
        eval(nested("(", "1", ")", 300)),
        eval(nested("exp(", "1", ")", 20_000)),
        eval(nested("-", "1", "", 100_000)),
        eval(nested("2^", "2", "", 30_000)),
        eval(nested("1+", "1", "", 60_000)),
        eval("1".repeat(20_001)),
        eval("1e20001"),
        eval("1e-99999999999999999999"),
        words("eval pi --digits 100001"),
        words("eval pi --timeout nan"),
        prove(nested("not ", "x > 0", "", 20_000)),
        prove(nested("forall t, ", "x > 0", "", 5_000)),
        words("constants --dim 0"),
        words("constants --dim 1..99999999999"),
        words("constants --dim 1 --digits 99999999"),
        words("constants --dim 1 --nu 1e99999 --lengthscale 1"),
        words("explain 99999999999999999999"),
        words("bound --kernel se --dim 101 --lengthscale 1 --rkhs-norm 1 --noise-std 1 --horizon 1"),
        words("bound --kernel se --dim 1 --lengthscale 1 --rkhs-norm 1 --noise-std 1 --horizon 1e19"),
        words("bound --kernel se --dim 1 --lengthscale 1e-9999 --rkhs-norm 1 --noise-std 1 --horizon 1"),
        words(
            "simulate --kernel se --dim 1 --lengthscale 1 --rkhs-norm 1 --noise-std 1 --horizon 9 --grid 99999999999",
        ),
        words("budget --kernel se --dim 1 --lengthscale 1 --rkhs-norm 1 --noise-std 1 --regret 1e-101"),
        words("budget --kernel matern --nu 1e7 --dim 1 --lengthscale 1 --rkhs-norm 1 --noise-std 1 --regret 0.1"),
        words("serve --kernel se --dim 1 --lengthscale 1 --rkhs-norm 1e51 --noise-std 1 --horizon 1"),
        words("norm --kernel se --dim 65 --lengthscale 1 --eps 1 --w0 1"),
        words("norm --kernel se --dim 1 --lengthscale 1 --eps 1 --w0 1 --digits 101"),
        check("#".repeat(5 << 20)),
        check(numbered(10_001, |k| format!("axiom a{k} \"\"\n  show 0 < 1\n"))),
        check(format!("theorem t\n{}  show 0 < 1\n", "  have 0 < 1\n".repeat(2_001))),
        check(doubling(60)),
        check(format!(
            "theorem t\n  for x0\n{}  show x60 = 0\n",
            numbered(60, |k| format!("  let x{k} = x{0} * x{0}\n", k - 1))
        )),
        check(format!(
            "type T0 = real\n{}const c: T60\n",
            numbered(60, |k| format!("type T{k} = T{0} -> T{0}\n", k - 1))
        )),
        check(format!(
            "def twice(f: real -> real, x) = f(f(x))\ndef big = {}(1)\n",
            nested("twice(", "fn x => x * x", ")", 40)
        )),
        check("import \"input.gp\"\n"),
    ];
    assert_all(cases, |status, errors| status == 2 && (1..10_000).contains(&errors.len()));
}

fn assert_answered(cases: Vec<Case>) {
    assert_all(cases, |status, _| status != 2);
}

#[test]
fn huge_numbers_are_answered() {
    let expressions = "10^10^10^10; 2^(2^62); (1/3)^(2^40); (-1)^(10^20000); exp(-exp(exp(100))); sin(10^(10^8)); \
        tan(2^200000); gamma(1e20000); gamma(-1e19 - 1/2); gamma(1e-20000); erfc(1e9); erf(1e-20000); floor(exp(1e8)); \
        floor(2^(10^9) / 3); 1e20000^1e20000; (1e20000 / 3)^(127/255); bump_ft(1024, 1000); bump_ft(10^30, 1); \
        bump_ft(1, 1e300); bump_decay(1024, 2048); sum(1/k, k, 1, 10^20000); sum(k, k, -2^(10^8), 2^(10^8)); \
        sum(gamma(k), k, 1, 16000); sum(sum(sum(i*j*k, i, 1, j), j, 1, k), k, 1, 16000); sum(2^2^k, k, 1, inf); \
        integral(sin(1/t), t, 0, 1); integral(floor(t), t, 0, 1e20000); integral(t^(10^30), t, 0, 1); \
        integral(integral(integral(abs(sin(r*s*t)), r, 0, 9), s, 0, 9), t, 0, 9); integral(exp(-exp(exp(t))), t, 0, inf); \
        integral(1, t, 0, 2^(10^9)); zeta(1000); s1(64, 1e-9)";
    let mut cases: Vec<_> = expressions.split(';').map(eval).collect();
    let long = [
        "gamma(pi)",
        "erfc(100)",
        "bump_ft(3, 1000)",
        "zeta(64)",
        "integral(exp(t^2), t, 0, 1)",
        "sum(1/k^3, k, 1, inf)",
    ];
    cases.extend(long.map(|expression| timed(&["eval", expression, "--digits", "100000"], String::new())));
    assert_answered(cases);
}

#[test]
fn the_largest_shapes_are_answered() {
    assert_answered(vec![
        eval(nested("sin(", "1", ")", 250)),
        eval(nested("1/3+", "1", "", 11_000)),
        eval(nested("sum(", "1", ", k, 1, 2)", 120)),
        eval(nested("integral(", "t", ", t, 0, 1)", 120)),
        eval(nested("1e20000*", "1", "", 5_000)),
        prove(nested("sin(", "x", ")", 250) + " < x"),
        prove(nested("max(x, y*", "x", ")", 120) + " <= x"),
        prove(nested("abs(y - ", "x", ")", 120) + " <= x + 120"),
        prove(nested("x^", "x", "", 120) + " >= x"),
        prove(nested("1/(x + ", "x", ")", 120) + " < 1/x"),
        prove(nested("x*y + ", "x", "", 11_000) + " > 0"),
        prove(numbered(2_000, |k| format!("(x + y + {k}) * ")) + "1 > 0"),
        prove("((x + y + n + 1)^64 + 1)^64 >= x^4096"),
        prove("x^(10^20000) + 1 >= x"),
        prove("1e20000 * x^n >= 1e-20000 * y^1000000"),
        prove("sum(x^k, k, 0, 10^9) > x"),
        theorem("((x + y + 1)^64 + x)^64 = 0"),
        theorem(&(nested("x + ", "x", "", 11_000) + " = 11001 * x")),
        theorem(&(nested("sqrt(x + y * ", "x", ")", 120) + " < x")),
        theorem(&(numbered(40, |k| format!("1 / (x + {k}*y + 1) + ")) + "1 = 0")),
        check(
            doubling(14)
                + "theorem t\n  for x > 0\n  show f14(x) = 0  by "
                + &numbered(14, |k| format!("f{k}, "))
                + "f0\n",
        ),
        check(format!("theorem t\n  for x\n{}  show 0 < 1\n", numbered(1_990, |k| format!("  have x < x + {k}\n")))),
        check(numbered(9_000, |k| {
            format!(
                "theorem t{k}\n  show 0 < {k}  by {}\n",
                if k > 1 { format!("t{}", k - 1) } else { "linear".into() }
            )
        })),
    ]);
}

#[test]
fn the_corners_of_a_problem_are_answered() {
    let unequal = numbered(100, |k| format!("0.{},", 300 + 7 * k));
    let problems = [
        "--kernel se --dim 100 --lengthscale 1e-9 --rkhs-norm 1e50 --noise-std 1e-50".into(),
        "--kernel matern --nu 1e-6 --dim 100 --lengthscale 1e-9 --rkhs-norm 1e-50 --noise-std 1e50".into(),
        "--kernel matern --nu 1e6 --dim 1 --lengthscale 1e9 --rkhs-norm 1e50 --noise-std 1e-50".into(),
        format!("--kernel se --dim 100 --lengthscale {} --rkhs-norm 1 --noise-std 0.1", unequal.trim_end_matches(',')),
    ];
    let questions =
        ["bound --horizon 1..1e18 --compare", "budget --regret 1e-100", "budget --regret 0.01 --delta 1e-100"];
    let mut lines: Vec<_> = problems
        .iter()
        .flat_map(|problem: &String| questions.map(|question| format!("{question} {problem}")))
        .collect();
    lines.push(
        "norm --kernel matern --nu 1e300 --dim 64 --lengthscale 1e-300 --eps 1e300 --w0 1e-300 --digits 100".into(),
    );
    lines.push("norm --kernel se --dim 64 --lengthscale 1e300 --eps 1e-300 --w0 1e-300 --digits 100".into());
    assert_answered(lines.iter().map(|line| words(&format!("{line} --timeout {}", timeout()))).collect());
}

#[test]
fn commands_without_a_timeout_fit_in_memory() {
    let problem = "--kernel matern --nu 3/2 --dim 2 --lengthscale 0.2 --rkhs-norm 1 --noise-std 0.1";
    let requests = [
        r#"{"op": "reset"}"#.into(),
        format!(r#"{{"op": "evaluate", "x": [{}[0,0]]}}"#, "[0,1],".repeat(1_000_000)),
        "[".repeat(17 << 20),
        nested("[", "", "]", 100_000),
    ];
    let cases = vec![
        words("audit --html audit.html"),
        Case { file: requests.join("\n"), ..words(&format!("serve {problem} --horizon 1e18")) },
        words(&format!("simulate {problem} --horizon 300 --grid 16384 --policy gp-ucb --runs 16 --measure simple")),
    ];
    assert_all(cases, |status, _| status == 0);
}

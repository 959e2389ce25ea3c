use crate::sandbox::Sandbox;

#[test]
fn every_shape_is_measured_and_the_answers_must_agree() {
    let sandbox = Sandbox::with("//- zero.rs\nfn main() { println!(\"0\") }");
    sandbox
        .xtask(&["bench", "mold", "--runs=1"])
        .expect(0, &["baseline", "÷ floor", "straggler", "geometric mean"]);
    sandbox
        .xtask(&["bench", "mold", "--against", "zero.rs"])
        .expect(1, &["mold corners: the answers differ"]);
    sandbox
        .xtask(&["bench", "--against", "zero.rs"])
        .expect(2, &["--against needs the one problem"]);
}

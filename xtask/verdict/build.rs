//! Cargo does not see by itself that the fixtures are built in.

fn main() {
    println!("cargo::rerun-if-changed=../../fixtures");
}

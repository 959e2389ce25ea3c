//! A bundle's panic, led back to the user's line.

use std::process::Command;

use super::case::write;
use crate::{bundle, process, Compiler, Form, Program};

#[test]
fn a_panic_and_a_warning_name_the_original_file_and_line() {
    let dir = tempfile::tempdir().unwrap();
    let manifest = &dir.path().join("Cargo.toml");
    write(manifest, "[package]\nname = \"rows\"\nedition = \"2021\"\n[workspace]\n");
    let main = "mod rows;\nuse std::{io, env};\nfn main() { let idle = io::stdin(); rows::at(env::args().count()); }\n";
    write(&dir.path().join("src/main.rs"), main);
    // Pruning moves the last line.
    let rows = "fn unreached() {}\n\n\nstruct Row;\n\n\n\n\
                pub fn at(row: usize) { let rows = vec![Row]; let _ = rows[row - 1];\n\
                let _ = rows[row]; }\n";
    write(&dir.path().join("src/rows.rs"), rows);

    let executable = dir.path().join("rows").with_extension(std::env::consts::EXE_EXTENSION);
    let program = Program { manifest, binary: "rows" };
    let made = bundle(program, Form::Portable, &Compiler::default(), &executable).unwrap();
    let panic = String::from_utf8(process::run(&mut Command::new(executable)).unwrap().stderr);
    let panic = made.source_map.relocate(&panic.unwrap());
    assert!(panic.contains("rows.rs:9:\n") && !panic.contains("Main.rs"), "{panic}");
    assert!(made.warnings[0].to_string().contains("main.rs:3: warning: unused variable"));

    let elsewhere = "Main.rs:0:1, Main.rs:9999:1 and Main.rs: are no places";
    assert_eq!(made.source_map.relocate(elsewhere), elsewhere);
}

//! A `main` for the judge: standard input in, the answer out.

use std::fmt::Display;
use std::io::{IsTerminal, Write};

// All that this library needs of the system. A freestanding bundle brings its own.
use std::{io::stderr, io::stdin, io::stdout, process::exit};

use crate::{InputError, Scanner};

/// Parses standard input and prints the answer, or says why the input is refused. Then exits.
///
/// ```no_run
/// gridkit::run(|scanner| scanner.numbers([("A", 0..=9), ("B", 0..=9)]), |[a, b]| a + b)
/// ```
pub fn run<I, A: Display>(
    parse: impl FnOnce(&mut Scanner) -> Result<I, InputError>,
    solve: impl FnOnce(I) -> A,
) -> ! {
    let mut scanner = Scanner::new(stdin());
    // At a terminal, waiting for the end of the input would mean waiting for Ctrl-D.
    let input = if stdin().is_terminal() { parse(&mut scanner) } else { scanner.whole(parse) };
    // The solver can use the memory of the scanner's buffer.
    drop(scanner);
    let answered = match input.map(solve) {
        Ok(answer) => writeln!(stdout(), "{answer}").is_ok(),
        Err(error) => {
            let _ = writeln!(stderr(), "error: {error}");
            false
        }
    };
    exit(if answered { 0 } else { 1 })
}

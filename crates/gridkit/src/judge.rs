use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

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
    let mut scanner = Scanner::new(io::stdin().lock());
    // At a terminal, waiting for the end of the input would mean waiting for Ctrl-D.
    let input = if io::stdin().is_terminal() { parse(&mut scanner) } else { scanner.whole(parse) };
    let answered = match input.map(solve) {
        Ok(answer) => writeln!(io::stdout(), "{answer}").is_ok(),
        Err(error) => {
            let _ = writeln!(io::stderr(), "error: {error}");
            false
        }
    };
    std::process::exit(if answered { 0 } else { 1 })
}

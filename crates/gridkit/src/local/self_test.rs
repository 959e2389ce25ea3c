//! The tests that suit every problem.

use std::fmt::Display;

use itertools::Itertools;

use super::input::Source;
use super::{Problem, Rng};

impl<I, A: Display> Problem<I, A> {
    /// For tests: panics unless the solver, the reference and the explanation agree on `text`.
    pub fn assert_agreement(&self, text: &str) {
        self.compare(self.accept(text), text);
    }

    /// For tests: makes `cases` random inputs, smallest first, and panics unless each passes
    /// `strict`, survives `clean` and gets one answer from every method. Then damages each, and
    /// panics unless the result is refused or again gets one answer.
    pub fn assert_random_cases(&self, cases: usize) {
        let random = self.random.expect("add `.random(...)` to the problem");
        for case in 0..cases {
            let mut rng = Rng::new(case as u64);
            let text = random(&mut rng, 1 + 24 * case / cases);
            let input = self.accept(&text);
            if let Some(check) = self.strict {
                assert_eq!(check(&input), Ok(()), "on this generated input:\n{text}");
            }
            if let Some(clean) = self.clean {
                assert_eq!(clean(&input), text, "`clean` and the generator write differently");
            }
            self.compare(input, &text);

            let damaged = damage(text.into_bytes(), &mut rng);
            if let Ok(input) = Source::new(&damaged[..]).parse(self.numeric, self.parse) {
                self.compare(input, &String::from_utf8_lossy(&damaged));
            };
        }
    }

    /// For snapshot tests: what the command line prints for each input, errors included.
    pub fn transcript(&self, flags: &[&str], inputs: &[&str]) -> String {
        let run = |input: &&str| {
            let output =
                self.output(lexopt::Parser::from_args(flags), Some(Source::new(input.as_bytes())));
            output.unwrap_or_else(|failure| format!("error: {failure}\n"))
        };
        inputs.iter().map(run).join("\n")
    }

    fn accept(&self, text: &str) -> I {
        let parsed = Source::new(text.as_bytes()).parse(self.numeric, self.parse);
        parsed.unwrap_or_else(|error| panic!("{error}\non this input:\n{text}"))
    }

    fn compare(&self, input: I, text: &str) {
        let reference = self.reference.expect("add `.reference(...)` to the problem");
        let expected = reference(&input).to_string();
        if let Some((explained, picture)) = self.explain.map(|explain| explain(&input)) {
            assert_eq!(explained.to_string(), expected, "the explanation is wrong on:\n{text}");
            assert!(picture.text(false).lines().count() < 100, "the picture floods on:\n{text}");
        }
        assert_eq!((self.solve)(input).to_string(), expected, "the solver is wrong on:\n{text}");
    }
}

fn damage(mut bytes: Vec<u8>, rng: &mut Rng) -> Vec<u8> {
    const PIECES: &[&str] = &[
        "",
        "0",
        "1",
        "2",
        "9",
        "-",
        " ",
        "\n",
        "\r",
        "\t",
        ",",
        "\0",
        "곰",
        "\u{FEFF}",
        "99999999999999999999",
    ];
    for _ in 0..rng.within(1..=3) {
        let start = rng.within(0..=bytes.len());
        let end = bytes.len().min(start + rng.pick(&[0, 1, 1, 2, 50]));
        let piece =
            if rng.chance(0.1) { vec![rng.within(0..=255) as u8] } else { rng.pick(PIECES).into() };
        bytes.splice(start..end, piece);
    }
    bytes
}

//! The tests that suit every problem.

use std::fmt::Display;
use std::panic::{self, AssertUnwindSafe};

use itertools::{chain, Itertools};

use super::command::Failure::{Refused, WrongCall};
use super::input::InputStream;
use super::mistake::Variant;
use super::probes::rival_pairs;
use super::{Problem, Rng};

/// The size of the last random case.
const LARGEST_SIZE: usize = 24;

impl<I, A: Display> Problem<I, A> {
    /// For tests: panics unless the solver, the reference and the explanation agree on `text`.
    pub fn assert_agreement(&self, text: &str) {
        showing_input(text.as_bytes(), || {
            let input = self.parse_text(text.as_bytes()).unwrap_or_else(|error| panic!("{error}"));
            self.compare(input, text.as_bytes());
        });
    }

    /// For tests: makes `cases` random inputs, smallest first, and panics unless each passes
    /// `strict`, survives `clean` and gets one answer from every method. Then damages each, and
    /// panics unless the parser or `strict` refuses the result, or it again gets one answer.
    /// Every failure shows its input.
    pub fn assert_random_cases(&self, cases: usize) {
        let random = self.random.expect("add `.random(...)` to the problem");
        for case in 0..cases {
            let mut rng = Rng::new(case as u64);
            let size = 1 + LARGEST_SIZE * case / cases;
            let call = || format!("in `--generate --seed {case} --size {size}`");
            let text = with_context(call, || random(&mut rng, size));
            showing_input(text.as_bytes(), || {
                let input = self.parse_legal(text.as_bytes());
                let input =
                    input.unwrap_or_else(|error| panic!("a generated input is refused: {error}"));
                if let Some(clean) = self.clean {
                    assert_eq!(clean(&input), text, "`clean` and the generator write differently");
                }
                self.compare(input, text.as_bytes());
            });

            let damaged = damage(text.into_bytes(), &mut rng);
            showing_input(&damaged, || {
                if let Ok(input) = self.parse_legal(&damaged) {
                    self.compare(input, &damaged);
                }
            });
        }
    }

    /// For tests: panics unless each known mistake differs from the right answer and from every
    /// other mistake on some probe, or else on some extreme or shape.
    pub fn assert_distinct_mistakes(&self) {
        for label in self.mistakes.iter().map(Variant::label) {
            assert!(label.split_whitespace().eq([&*label]), "the name {label:?} is not one word");
        }
        let repeated = self.mistakes.iter().map(Variant::label).duplicates().collect_vec();
        assert!(repeated.is_empty(), "several mistakes are named {repeated:?}");

        let probes = self.probes().unwrap_or_else(|error| panic!("{error}"));
        let shapes = chain(self.extremes, self.shapes);
        let mut texts =
            chain(probes, shapes.map(|(_, draw)| draw(&mut Rng::new(1), self.full_side)));
        let mut alike = rival_pairs(&self.mistakes.iter().collect_vec());
        while !alike.is_empty() {
            let Some(text) = texts.next() else { break };
            let input = self.parse_legal(text.as_bytes());
            let input = input.unwrap_or_else(|error| panic!("a shape is refused: {error}"));
            let solvers = alike.iter().flatten().copied().unique();
            let mut answers = vec![String::new(); self.mistakes.len()];
            for index in solvers.filter(|&index| index < self.mistakes.len()) {
                answers[index] = self.mistakes[index].solve(&input).to_string();
            }
            answers.push(
                self.right_answer(input, text.as_bytes()).unwrap_or_else(|error| panic!("{error}")),
            );
            alike.retain(|&[first, second]| answers[first] == answers[second]);
        }
        let label = |index| self.mistakes.get(index).map_or("the solver".into(), Variant::label);
        let alike = alike.iter().map(|pair| pair.map(label).join(" from ")).join(", or ");
        assert!(alike.is_empty(), "no input tells {alike}\nhelp: add `.examples(...)` that do");
    }

    /// For snapshot tests: what the command line prints for each input, errors included.
    pub fn transcript(&self, flags: &[&str], inputs: &[&str]) -> String {
        let run = |input: &&str| {
            let stream = InputStream::new(input.as_bytes());
            let output = self.output(lexopt::Parser::from_args(flags), Some(stream));
            output.unwrap_or_else(|(Refused(message) | WrongCall(message))| {
                format!("error: {message}\n")
            })
        };
        inputs.iter().map(run).join("\n")
    }

    fn compare(&self, input: I, text: &[u8]) {
        let expected =
            self.reference_answer(&input, text).unwrap_or_else(|error| panic!("{error}"));
        let expected = expected.expect("add `.reference(...)` to the problem").to_string();
        let assert_right = |method: &str, answer: A| {
            if let Err(detail) = self.agree(text, &answer.to_string(), &expected) {
                panic!("the {method} is wrong: it answers {answer}, and the reference {expected}{detail}");
            }
        };
        if let Some((explained, picture)) = self.explain.map(|explain| explain(&input)) {
            assert_right("explanation", explained);
            assert!(picture.text(false).lines().count() < 100, "the picture has 100 lines or more");
        }
        assert_right("solver", (self.solve)(input));
    }
}

/// Runs `test`, and adds the input to the message of any panic in it.
fn showing_input(text: &[u8], test: impl FnOnce()) {
    let context = || {
        let lines = String::from_utf8_lossy(text);
        let is_plain =
            lines.chars().all(|letter| letter.is_ascii_graphic() || " \n".contains(letter));
        if is_plain {
            format!("on this input:\n{lines}")
        } else {
            format!("on this input, written with escapes:\n{}", text.escape_ascii())
        }
    };
    with_context(context, test);
}

/// Runs `work`, and adds `context` to the message of any panic in it.
fn with_context<T>(context: impl FnOnce() -> String, work: impl FnOnce() -> T) -> T {
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|payload| {
        let formatted = payload.downcast_ref::<String>().map(String::as_str);
        let message = formatted.or(payload.downcast_ref::<&str>().copied()).unwrap_or("a panic");
        panic!("{message}\n{}", context())
    })
}

/// The input after up to three random edits.
fn damage(mut bytes: Vec<u8>, rng: &mut Rng) -> Vec<u8> {
    const PIECES: &str = "|0|1|2|9|-| |\n|\r|\t|,|\0|곰|\u{FEFF}|99999999999999999999";
    let pieces = PIECES.split('|').collect_vec();
    for _ in 0..rng.within(1..=3) {
        let start = rng.within(0..=bytes.len());
        let end = bytes.len().min(start + rng.pick(&[0, 1, 1, 2, 50]));
        let piece = if rng.chance(0.1) {
            vec![rng.within(0..=255) as u8]
        } else {
            rng.pick(&pieces).into()
        };
        bytes.splice(start..end, piece);
    }
    bytes
}

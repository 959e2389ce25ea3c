//! Carries out a problem's command line.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use itertools::Itertools;
use thiserror::Error;

use super::args::{self, Generate, Request, Solve};
use super::input::Source;
use super::{Problem, Rng};

#[derive(Debug, Error)]
pub enum Failure {
    #[error("{0}")]
    Refused(String),
    #[error("{0}")]
    WrongCall(String),
    #[error("this problem has no {0} yet\nhelp: add `.{1}(...)` to the `Problem` in its main.rs")]
    Lacks(&'static str, &'static str),
    #[error("the solver answers {0}, but the explanation finds {1}; one of them is wrong")]
    Disagreement(String, String),
    #[error("cannot write the output: {0}")]
    Output(io::Error),
}

impl<I, A: Display> Problem<I, A> {
    /// Does what the process's arguments ask.
    pub fn run(self) -> ExitCode {
        let Err(failure) =
            self.output(lexopt::Parser::from_env(), None).and_then(|text| print(&text))
        else {
            return ExitCode::SUCCESS;
        };
        let _ = writeln!(io::stderr(), "error: {failure}");
        ExitCode::from(match failure {
            Failure::WrongCall(_) | Failure::Lacks(..) => 2,
            Failure::Refused(_) | Failure::Disagreement(..) | Failure::Output(_) => 1,
        })
    }

    /// What a call prints. Tests give a `source` in place of the file or standard input.
    pub(super) fn output(
        &self,
        args: lexopt::Parser,
        source: Option<Source>,
    ) -> Result<String, Failure> {
        let name = self.name;
        let request = args::parse(args)
            .map_err(|error| Failure::WrongCall(format!("{error}\nhelp: see `{name} --help`")))?;
        match request {
            Request::Help => Ok(self.help()),
            Request::Version => Ok(format!("{name} {}\n", self.version)),
            Request::Describe => Ok(self.describe()),
            Request::Generate(request) => self.generate(request),
            Request::Solve(request) => self.answer(request, source),
        }
    }

    fn help(&self) -> String {
        let usage = format!("{}\n\nUsage: {} [FILE] [OPTIONS]", self.about, self.name);
        format!("{}\n\n{}\nShapes: {}\n", usage.trim_start(), args::OPTIONS, self.shape_names())
    }

    fn shape_names(&self) -> String {
        match self.shapes {
            [] => "none".into(),
            shapes => shapes.iter().map(|shape| shape.0).join(", "),
        }
    }

    fn describe(&self) -> String {
        let tools = [
            ("strict", self.strict.is_some()),
            ("reference", self.reference.is_some()),
            ("clean", self.clean.is_some()),
            ("explain", self.explain.is_some()),
            ("random", self.random.is_some()),
        ];
        let tools = tools.iter().filter(|tool| tool.1).map(|tool| format!("tool {}\n", tool.0));
        tools.chain(self.shapes.iter().map(|shape| format!("shape {}\n", shape.0))).collect()
    }

    fn generate(&self, request: Generate) -> Result<String, Failure> {
        let mut rng = Rng::new(request.seed.unwrap_or(1));
        let Some(name) = request.shape else {
            let random = self.random.ok_or(Failure::Lacks("random generator", "random"))?;
            return Ok(random(&mut rng, request.size.unwrap_or(10)));
        };
        let side = self.full_side as f64 * (request.scale.unwrap_or(1) as f64).sqrt();
        match self.shapes.iter().find(|shape| shape.0 == name) {
            Some((_, draw)) => Ok(draw(&mut rng, side.round() as usize)),
            None if self.shapes.is_empty() => Err(Failure::Lacks("shapes", "shapes")),
            None => Err(Failure::WrongCall(format!(
                "there is no shape {name:?}\nhelp: the shapes are {}",
                self.shape_names()
            ))),
        }
    }

    fn answer(&self, request: Solve, source: Option<Source>) -> Result<String, Failure> {
        let draws = request.explain || request.svg.is_some();
        let strict = wanted(request.strict, self.strict, "strict limits", "strict")?;
        let reference = wanted(request.reference, self.reference, "reference solver", "reference")?;
        let clean = wanted(request.clean, self.clean, "writer for its input", "clean")?;
        let explain = wanted(draws, self.explain, "explanation", "explain")?;

        let coloured = request.explain
            && source.is_none()
            && anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never;
        let source = source
            .map_or_else(|| Source::open(request.file.as_deref()), Ok)
            .map_err(Failure::WrongCall)?;
        let label = source.label();
        let input = source.parse(self.numeric, self.parse).map_err(Failure::Refused)?;
        if let Some(Err(broken)) = strict.map(|check| check(&input)) {
            return Err(Failure::Refused(format!("{label}outside the judge's rules: {broken}")));
        }
        if let Some(clean) = clean {
            return Ok(clean(&input));
        }

        let explanation = explain.map(|explain| explain(&input));
        let answer = match reference {
            Some(reference) => reference(&input).to_string(),
            None => (self.solve)(input).to_string(),
        };
        let Some((explained, picture)) = explanation else { return Ok(answer + "\n") };
        if explained.to_string() != answer {
            return Err(Failure::Disagreement(answer, explained.to_string()));
        }
        if let Some(path) = &request.svg {
            picture.save_svg(path).map_err(Failure::WrongCall)?;
        }
        Ok(if request.explain { picture.text(coloured) } else { answer + "\n" })
    }
}

/// An optional tool, if the command line asks for it.
fn wanted<T>(
    asked: bool,
    tool: Option<T>,
    what: &'static str,
    method: &'static str,
) -> Result<Option<T>, Failure> {
    asked.then(|| tool.ok_or(Failure::Lacks(what, method))).transpose()
}

fn print(text: &str) -> Result<(), Failure> {
    let mut stdout = anstream::AutoStream::always(io::stdout().lock());
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Failure::Output(error)),
        _ => Ok(()),
    }
}

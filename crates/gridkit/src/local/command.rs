//! Carries out a problem's command line.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use itertools::{chain, Itertools};
use thiserror::Error;

use super::args::{self, Generate, Request, Solve};
use super::input::InputStream;
use super::mistake::Variant;
use super::{check, Problem, Rng, Shape};

#[derive(Debug, Error)]
pub enum Failure {
    #[error("{0}")]
    Refused(String),
    #[error("{0}")]
    WrongCall(String),
    #[error("this problem has no {0} yet\nhelp: add `.{1}(...)` to the `Problem` in its main.rs")]
    Lacks(&'static str, &'static str),
    #[error("the solver answers {answer}, but the explanation finds {explained}; one of them is wrong{detail}")]
    Disagreement { answer: String, explained: String, detail: String },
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
            Failure::Refused(_) | Failure::Disagreement { .. } | Failure::Output(_) => 1,
        })
    }

    /// What a call prints. Tests give a `stream` in place of the file or standard input.
    pub(super) fn output(
        &self,
        args: lexopt::Parser,
        stream: Option<InputStream>,
    ) -> Result<String, Failure> {
        let name = self.name;
        let request = args::parse(args)
            .map_err(|error| Failure::WrongCall(format!("{error}\nhelp: see `{name} --help`")))?;
        match request {
            Request::Help => Ok(self.help()),
            Request::Version => Ok(format!("{name} {}\n", self.version)),
            Request::Describe => Ok(self.describe()),
            Request::Probes => self.print_probes(),
            Request::Generate(request) => self.generate(request),
            Request::Solve(request) => self.answer(request, stream),
        }
    }

    fn help(&self) -> String {
        let usage = format!("{}\n\nUsage: {} [FILE] [OPTIONS]", self.about, self.name);
        let shapes = names(self.shapes);
        let mut help = format!("{}\n\n{}\nShapes: {shapes}\n", usage.trim_start(), args::OPTIONS);
        if !self.extremes.is_empty() {
            help += &format!("Extremes: {}\n", names(self.extremes));
        }
        help
    }

    fn describe(&self) -> String {
        let tools = [
            ("strict", self.strict.is_some()),
            ("plain", self.plain_solution().is_some()),
            ("reference", self.reference.is_some()),
            ("clean", self.clean.is_some()),
            ("explain", self.explain.is_some()),
            ("random", self.random.is_some()),
            ("checker", self.checker.is_some()),
        ];
        let tools = tools.iter().filter(|tool| tool.1).map(|tool| format!("tool {}\n", tool.0));
        let shapes = self.shapes.iter().map(|(name, _)| format!("shape {name}\n"));
        let extremes = self.extremes.iter().map(|(name, _)| format!("extreme {name}\n"));
        let mistakes = self.mistakes.iter().map(|variant| {
            let advice = variant.mistake.advice.split_whitespace().join(" ");
            format!("mistake {} {advice}\n", variant.label())
        });
        chain!(tools, shapes, extremes, mistakes).collect()
    }

    fn print_probes(&self) -> Result<String, Failure> {
        if self.mistakes.is_empty() {
            return Err(Failure::Lacks("known mistakes", "mistakes"));
        }
        let probes = self.probes().map_err(Failure::Refused)?;
        Ok(probes.into_iter().map(|probe| probe + "\0").collect())
    }

    fn generate(&self, request: Generate) -> Result<String, Failure> {
        let mut rng = Rng::new(request.seed.unwrap_or(1));
        let Some(name) = request.shape else {
            let random = self.random.ok_or(Failure::Lacks("random generator", "random"))?;
            return Ok(random(&mut rng, request.size.unwrap_or(10)));
        };
        let (_, draw) = self.find_shape(&name)?;
        let scale = request.scale.unwrap_or(1);
        let side = self.full_side as f64 * (scale as f64).sqrt();
        let text = draw(&mut rng, side.round() as usize);
        if scale > 1 {
            self.parse_text(text.as_bytes()).map_err(|refusal| {
                let cause = refusal.lines().next().unwrap_or_default();
                Failure::WrongCall(format!(
                    "--scale {scale} makes an input that {} refuses: {cause}\n\
                     help: choose a smaller scale",
                    self.name
                ))
            })?;
        }
        Ok(text)
    }

    fn find_shape(&self, name: &str) -> Result<Shape, Failure> {
        let all = [self.shapes, self.extremes].concat();
        if all.is_empty() {
            return Err(Failure::Lacks("shapes", "shapes"));
        }
        all.iter().copied().find(|shape| shape.0 == name).ok_or_else(|| {
            let shapes = names(self.shapes);
            let mut message = format!("there is no shape {name:?}\nhelp: the shapes are {shapes}");
            if !self.extremes.is_empty() {
                message += &format!("\nhelp: the extremes are {}", names(self.extremes));
            }
            Failure::WrongCall(message)
        })
    }

    /// The variant with this label, or the first variant of the mistake with this name.
    fn find_mistake(&self, name: &str) -> Result<&Variant<I, A>, Failure> {
        if self.mistakes.is_empty() {
            return Err(Failure::Lacks("known mistakes", "mistakes"));
        }
        let mut variants = self.mistakes.iter();
        variants.find(|variant| variant.label() == name || variant.mistake.name == name).ok_or_else(
            || {
                let known =
                    self.mistakes.iter().map(|variant| variant.mistake.name).dedup().join(", ");
                Failure::WrongCall(format!(
                    "there is no mistake {name:?}\nhelp: the mistakes are {known}"
                ))
            },
        )
    }

    fn answer(&self, request: Solve, stream: Option<InputStream>) -> Result<String, Failure> {
        let draws = request.explain || request.svg.is_some();
        let strict = wanted(request.strict, self.strict, "strict limits", "strict")?;
        let plain = wanted(request.plain, self.plain_solution(), "plain solution", "plain")?;
        let reference =
            wanted(request.reference, self.reference.as_ref(), "reference solver", "reference")?;
        let by_reference = plain.is_some() || reference.is_some();
        let clean = wanted(request.clean, self.clean, "writer for its input", "clean")?;
        let explain = wanted(draws, self.explain, "explanation", "explain")?;
        let checker = wanted(request.check.is_some(), self.checker, "checker", "checker")?;
        let mistake = request.mistake.map(|name| self.find_mistake(&name)).transpose()?;

        let coloured = request.explain
            && stream.is_none()
            && anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never;
        // The plain solution and a checker each read the text for themselves.
        let mut text = Vec::new();
        let mut stream = stream
            .map_or_else(|| InputStream::open(request.file.as_deref()), Ok)
            .map_err(Failure::WrongCall)?;
        // Only the other tools need the solver's parser.
        if let Some(plain) = plain.filter(|_| !request.strict && !draws) {
            let answer = self.plain_answer(plain, stream).map_err(Failure::Refused)?;
            return Ok(format!("{answer}\n"));
        }
        if by_reference || draws && self.checker.is_some() {
            stream = stream.copy_into(&mut text);
        }
        if request.form {
            let is_rare = stream.has_rare_form(self.numeric, self.parse);
            return Ok(if is_rare { "rare\n" } else { "plain\n" }.into());
        }
        let label = stream.label();
        let input = stream.parse(self.numeric, self.parse).map_err(Failure::Refused)?;
        if let Some(Err(broken)) = strict.map(|check| check(&input)) {
            return Err(Failure::Refused(format!("{label}outside the judge's rules: {broken}")));
        }
        if let Some(clean) = clean {
            return Ok(clean(&input));
        }
        if let Some(mistake) = mistake {
            return Ok(format!("{}\n", mistake.solve(&input)));
        }
        if let Some((checker, files)) = checker.zip(request.check) {
            return check::verdict(checker, &input, &files).map_err(Failure::WrongCall);
        }

        let explanation = explain.map(|explain| explain(&input));
        let answer = if by_reference {
            self.right_answer(input, &text).map_err(Failure::Refused)?
        } else {
            (self.solve)(input).to_string()
        };
        let Some((explained, picture)) = explanation else { return Ok(answer + "\n") };
        let explained = explained.to_string();
        if let Err(detail) = self.agree(&text, &answer, &explained) {
            return Err(Failure::Disagreement { answer, explained, detail });
        }
        if let Some(path) = &request.svg {
            picture.save_svg(path).map_err(Failure::WrongCall)?;
        }
        Ok(if request.explain { picture.text(coloured) } else { answer + "\n" })
    }
}

fn names(shapes: &[Shape]) -> String {
    match shapes {
        [] => "none".into(),
        shapes => shapes.iter().map(|shape| shape.0).join(", "),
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

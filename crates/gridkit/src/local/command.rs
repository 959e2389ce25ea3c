//! Carries out a problem's command line.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use itertools::{chain, Itertools};

use super::args::{self, Args};
use super::input::InputStream;
use super::mistake::Variant;
use super::{check, Problem, Rng, Shape};

/// Why a call prints no answer, with the exit status as its kind.
pub enum Failure {
    Refused(String),
    WrongCall(String),
}

impl<I, A: Display> Problem<I, A> {
    /// Does what the process's arguments ask.
    pub fn run(self) -> ExitCode {
        let output = self.output(lexopt::Parser::from_env(), None);
        let (status, message) = match output.and_then(|text| print(&text)) {
            Ok(()) => return ExitCode::SUCCESS,
            Err(Failure::Refused(message)) => (1, message),
            Err(Failure::WrongCall(message)) => (2, message),
        };
        let _ = writeln!(io::stderr(), "error: {message}");
        ExitCode::from(status)
    }

    /// What a call prints. Tests give a `stream` in place of the file or standard input.
    pub(super) fn output(
        &self,
        args: lexopt::Parser,
        stream: Option<InputStream>,
    ) -> Result<String, Failure> {
        let name = self.name;
        let args = Args::parse(args)
            .map_err(|error| Failure::WrongCall(format!("{error}\nhelp: see `{name} --help`")))?;
        match args.flags.first().map(String::as_str) {
            Some("--help") => Ok(self.help()),
            Some("--version") => Ok(format!("{name} {}\n", self.version)),
            Some("--describe") => Ok(self.describe()),
            Some("--probes") => self.print_probes(),
            _ if args.has("--generate") => self.generate(args),
            _ => self.answer(args, stream),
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
            ("plain", self.plain.is_some()),
            ("reference", self.has_reference()),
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
            return Err(lacks("known mistakes", "mistakes"));
        }
        let probes = self.probes().map_err(Failure::Refused)?;
        Ok(probes.into_iter().map(|probe| probe + "\0").collect())
    }

    fn generate(&self, args: Args) -> Result<String, Failure> {
        let mut rng = Rng::new(args.seed.unwrap_or(1));
        let Some(name) = args.word else {
            let random = self.random.ok_or(lacks("random generator", "random"))?;
            return Ok(random(&mut rng, args.size.unwrap_or(10) as usize));
        };
        let (_, draw) = self.find_shape(&name.to_string_lossy())?;
        let scale = args.scale.unwrap_or(1);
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
            return Err(lacks("shapes", "shapes"));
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
            return Err(lacks("known mistakes", "mistakes"));
        }
        let is_it =
            |variant: &&Variant<I, A>| variant.label() == name || variant.mistake.name == name;
        self.mistakes.iter().find(is_it).ok_or_else(|| {
            let known = self.mistakes.iter().map(|variant| variant.mistake.name).dedup().join(", ");
            Failure::WrongCall(format!(
                "there is no mistake {name:?}\nhelp: the mistakes are {known}"
            ))
        })
    }

    fn answer(&self, args: Args, stream: Option<InputStream>) -> Result<String, Failure> {
        let draws = args.has("--explain") || args.svg.is_some();
        let strict = wanted(args.has("--strict"), self.strict, "strict limits", "strict")?;
        let plain = wanted(args.has("--plain"), self.plain, "plain solution", "plain")?;
        let reference = wanted(
            args.has("--reference"),
            self.has_reference().then_some(()),
            "reference solver",
            "reference",
        )?;
        let by_reference = plain.is_some() || reference.is_some();
        let clean = wanted(args.has("--clean"), self.clean, "writer for its input", "clean")?;
        let explain = wanted(draws, self.explain, "explanation", "explain")?;
        let checker = wanted(args.check.is_some(), self.checker, "checker", "checker")?;
        let mistake = args.mistake.as_ref().map(|name| self.find_mistake(name)).transpose()?;

        let coloured = args.has("--explain")
            && stream.is_none()
            && anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never;
        // The plain solution and a checker each read the text for themselves.
        let mut text = Vec::new();
        let file = args.word.as_ref().filter(|word| *word != "-").map(Path::new);
        let mut stream =
            stream.map_or_else(|| InputStream::open(file), Ok).map_err(Failure::WrongCall)?;
        // Only the other tools need the solver's parser.
        if let Some(plain) = plain.filter(|_| !args.has("--strict") && !draws) {
            let answer = self.plain_answer(plain, stream).map_err(Failure::Refused)?;
            return Ok(format!("{answer}\n"));
        }
        if by_reference || draws && self.checker.is_some() {
            stream = stream.copy_into(&mut text);
        }
        if args.has("--form") {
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
        if let Some((checker, files)) = checker.zip(args.check.as_ref()) {
            return check::verdict(checker, &input, files).map_err(Failure::WrongCall);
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
            return Err(Failure::Refused(format!("the solver answers {answer}, but the explanation finds {explained}; one of them is wrong{detail}")));
        }
        if let Some(path) = &args.svg {
            picture.save_svg(path).map_err(Failure::WrongCall)?;
        }
        Ok(if args.has("--explain") { picture.text(coloured) } else { answer + "\n" })
    }
}

fn names(shapes: &[Shape]) -> String {
    match shapes {
        [] => "none".into(),
        shapes => shapes.iter().map(|shape| shape.0).join(", "),
    }
}

fn lacks(what: &str, method: &str) -> Failure {
    let help = format!("add `.{method}(...)` to the `Problem` in its main.rs");
    Failure::WrongCall(format!("this problem has no {what} yet\nhelp: {help}"))
}

/// An optional tool, if the command line asks for it.
fn wanted<T>(asked: bool, tool: Option<T>, what: &str, method: &str) -> Result<Option<T>, Failure> {
    asked.then(|| tool.ok_or(lacks(what, method))).transpose()
}

fn print(text: &str) -> Result<(), Failure> {
    let mut stdout = anstream::AutoStream::always(io::stdout().lock());
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::Refused(format!("cannot write the output: {error}")))
        }
        _ => Ok(()),
    }
}

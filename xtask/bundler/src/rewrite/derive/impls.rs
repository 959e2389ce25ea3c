//! Writes `Display`, `Error` and `From` for one error type.
//!
//! Every name has its whole path, since the user's module may have a `Some` or a `write!` of its own.

use itertools::Itertools;
use quote::ToTokens;
use syn::{Attribute, Type};

use super::case::{variables, Case};
use super::{message, types};
use crate::text::{conditions, find_attribute, range_of, Source, Tokens};

const OPTION: &str = "::std::option::Option";
const ERROR: &str = "::std::error::Error";
const FMT: &str = "::std::fmt";

pub struct ErrorType<'a> {
    pub name: &'a syn::Ident,
    pub generics: &'a syn::Generics,
    pub attributes: &'a [Attribute],
    pub cases: Vec<Case<'a>>,
    pub source: &'a Source,
    pub tokens: &'a Tokens<'a>,
}

/// What a method does for one case.
struct Arm<'a> {
    case: &'a Case<'a>,
    expression: String,
    /// The bounds that it needs on generic fields.
    bounds: Vec<String>,
}

impl ErrorType<'_> {
    /// The attributes of this name on the type, its cases and their fields.
    pub fn attributes_named(&self, name: &str) -> impl Iterator<Item = &Attribute> {
        let of_cases = self.cases.iter().flat_map(|case| case.attributes);
        let of_fields = self.cases.iter().flat_map(|case| case.fields).flat_map(|at| &at.attrs);
        let all = self.attributes.iter().chain(of_cases).chain(of_fields);
        all.filter(move |attribute| attribute.path().is_ident(name))
    }

    /// If they cannot be written, the compiler says why, but only where the type is reached.
    pub fn impls(&self) -> String {
        self.try_impls().unwrap_or_else(|reason| {
            self.implement(ERROR, Vec::new(), &format!("::std::compile_error!({reason:?});\n"), &[])
        })
    }

    fn try_impls(&self) -> Result<String, String> {
        for field in self.cases.iter().flat_map(|case| case.fields) {
            if find_attribute(&field.attrs, "backtrace").is_some() {
                return Err("#[backtrace] needs a nightly compiler; remove it".into());
            }
            if field.ident.is_none() && find_attribute(&field.attrs, "cfg").is_some() {
                return Err("the numbers of these fields depend on the target; name them".into());
            }
        }
        let from = self.cases.iter().filter_map(|case| self.from(case));
        Ok(self.display()?.into_iter().chain([self.error()]).chain(from).join(""))
    }

    fn display(&self) -> Result<Option<String>, String> {
        // Without messages, the user implements `Display`.
        let messages: Option<Vec<usize>> =
            self.cases.iter().map(|case| self.message_of(case)).collect();
        let Some(messages) = messages else { return Ok(None) };

        let text = |&open: &usize| self.tokens.text(&(open..self.tokens.close(open) + 1));
        let read = messages.iter().map(text).flat_map(variables).map(String::from);
        let mut taken = read.chain(self.cases.iter().flat_map(Case::bindings));
        let f = match self.cases[..] {
            [] => "_",
            _ if taken.contains("f") => "the_formatter",
            _ => "f",
        };
        let arms =
            self.cases.iter().zip(messages).map(|(case, open)| self.display_arm(case, open, f));
        let arms: Vec<Arm> = arms.try_collect()?;
        let needs_trait = arms.iter().any(|arm| arm.expression.contains(".as_printable()"));
        let import =
            if needs_trait { "        use crate::derive_support::Printable as _;\n" } else { "" };
        let method = format!(
            "    fn fmt(&self, {f}: &mut {FMT}::Formatter) -> {FMT}::Result {{\n{import}{}    }}\n",
            self.dispatch(&arms)
        );
        let bounds = arms.into_iter().flat_map(|arm| arm.bounds).collect();
        Ok(Some(self.implement(&format!("{FMT}::Display"), bounds, &method, &[])))
    }

    /// `open` is the `(` of the case's message, and `f` is the formatter's name.
    fn display_arm<'c>(&self, case: &'c Case, open: usize, f: &str) -> Result<Arm<'c>, String> {
        let tokens = self.tokens;
        let bindings = case.bindings();
        if tokens.at(open + 1) == "transparent" {
            let field = case.fields.iter().exactly_one();
            let field = field.map_err(|_| "#[error(transparent)] needs exactly one field")?;
            let expression = format!("{FMT}::Display::fmt({}, {f})", bindings[0]);
            let bounds = self.bounds(&field.ty, &format!("{FMT}::Display"));
            return Ok(Arm { case, expression, bounds });
        }
        if tokens.reads(open + 1, &["fmt", "="]) {
            let function = tokens.text(&(open + 3..tokens.close(open)));
            let arguments = bindings.iter().map(String::as_str).chain([f]).join(", ");
            let expression = format!("{function}({arguments})");
            return Ok(Arm { case, expression, bounds: Vec::new() });
        }
        let message = message::read(tokens, open, case, self.name)?;
        let bounds = |(written, name)| self.bounds(written, &format!("{FMT}::{name}"));
        let bounds = message.printed.into_iter().flat_map(bounds).collect();
        Ok(Arm { case, expression: format!("::std::write!({f}, {})", message.arguments), bounds })
    }

    fn error(&self) -> String {
        let arms = self.cases.iter().filter_map(|case| self.source_arm(case)).collect_vec();
        let import = "        use crate::derive_support::Cause as _;\n";
        let method = format!(
            "    fn source(&self) -> {OPTION}<&(dyn {ERROR} + 'static)> {{\n{import}{}    }}\n",
            self.dispatch(&arms)
        );
        let method = if arms.is_empty() { "" } else { &method };
        let is_generic = self.generics.type_params().next().is_some();
        let own = is_generic.then(|| format!("Self: {FMT}::Debug + {FMT}::Display"));
        let bounds = arms.into_iter().flat_map(|arm| arm.bounds).chain(own).collect();
        self.implement(ERROR, bounds, method, &[])
    }

    fn source_arm<'c>(&self, case: &'c Case) -> Option<Arm<'c>> {
        if self.message_of(case).is_some_and(|open| self.tokens.at(open + 1) == "transparent") {
            let (field, binding) = case.fields.iter().zip(case.bindings()).next()?;
            let expression = format!("{ERROR}::source({binding}.as_dyn_cause())");
            return Some(Arm { case, expression, bounds: self.bounds(&field.ty, ERROR) });
        }
        let (field, binding) = case.source()?;
        let optional = types::inside_option(&field.ty);
        let unwrap = if optional.is_some() { ".as_ref()?" } else { "" };
        let expression = format!("{OPTION}::Some({binding}{unwrap}.as_dyn_cause())");
        let bounds = self.bounds(optional.unwrap_or(&field.ty), &format!("{ERROR} + 'static"));
        Some(Arm { case, expression, bounds })
    }

    fn from(&self, case: &Case) -> Option<String> {
        let field =
            case.fields.iter().find(|field| find_attribute(&field.attrs, "from").is_some())?;
        let optional = types::inside_option(&field.ty);
        let cause = self.text(optional.unwrap_or(&field.ty));
        let value =
            if optional.is_some() { format!("{OPTION}::Some(source)") } else { "source".into() };
        let path = &case.path;
        let error = match &field.ident {
            None => format!("{path}({value})"),
            Some(name) if *name == value => format!("{path} {{ {name} }}"),
            Some(name) => format!("{path} {{ {name}: {value} }}"),
        };
        let method = format!("    fn from(source: {cause}) -> Self {{\n        {error}\n    }}\n");
        let name = format!("::std::convert::From<{cause}>");
        Some(self.implement(&name, Vec::new(), &method, case.attributes))
    }

    /// An impl of a trait, under the type's conditions and those among `attributes`.
    fn implement(
        &self,
        name: &str,
        bounds: Vec<String>,
        body: &str,
        attributes: &[Attribute],
    ) -> String {
        let (declared, used, clause) = self.generics.split_for_impl();
        let given = clause.iter().flat_map(|clause| &clause.predicates);
        let bounds =
            given.map(|bound| self.text(bound).to_string()).chain(bounds).unique().join(", ");
        let clause = if bounds.is_empty() { bounds } else { format!(" where {bounds}") };

        let mut heading =
            conditions(self.source, self.attributes) + &conditions(self.source, attributes);
        if self.attributes_named("deprecated").next().is_some() {
            heading += "#[allow(deprecated)]\n";
        }
        let declared = declared.to_token_stream();
        let used = used.to_token_stream();
        format!("\n\n{heading}impl{declared} {name} for {}{used}{clause} {{\n{body}}}", self.name)
    }

    /// A method's body, which gives each arm's case its expression, and any other case `None`.
    fn dispatch(&self, arms: &[Arm]) -> String {
        let line = |Arm { case, expression, .. }: &Arm| {
            let conditions = conditions(self.source, case.attributes);
            format!("{conditions}            {} => {expression},\n", case.pattern(expression))
        };
        let others =
            (arms.len() < self.cases.len()).then(|| format!("            _ => {OPTION}::None,\n"));
        match arms {
            [] => "        match *self {}\n".into(),
            [Arm { case, expression, .. }] if case.path == "Self" => {
                format!("        let {} = self;\n        {expression}\n", case.pattern(expression))
            }
            _ => format!(
                "        match self {{\n{}        }}\n",
                arms.iter().map(line).chain(others).join("")
            ),
        }
    }

    /// The `(` of the case's `#[error(...)]`, or else of the whole type's.
    fn message_of(&self, case: &Case) -> Option<usize> {
        let own = find_attribute(case.attributes, "error");
        self.tokens.list_of(own.or(find_attribute(self.attributes, "error"))?)
    }

    /// A bound on a field's type, if that is generic.
    fn bounds(&self, written: &Type, bound: &str) -> Vec<String> {
        let is_generic = types::is_generic(written, self.generics);
        Vec::from_iter(is_generic.then(|| format!("{}: {bound}", self.text(written))))
    }

    fn text(&self, node: &impl ToTokens) -> &str {
        &self.source.text[range_of(node)]
    }
}

//! One variant of an error type, or a whole struct, and the pattern that takes it apart.

use itertools::Itertools;
use syn::{Attribute, Field, Fields};

use crate::text::{captures, find_attribute, Tokens};

pub struct Case<'a> {
    /// `Self` or `Self::Variant`.
    pub path: String,
    pub attributes: &'a [Attribute],
    pub fields: &'a Fields,
}

impl Case<'_> {
    /// A pattern that binds only the fields which `body` may use.
    pub fn pattern(&self, body: &str) -> String {
        let variables = variables(body);
        let is_used = |binding: &&str| variables.contains(&binding.trim_start_matches("r#"));
        let bindings = self.bindings();
        let names = bindings.iter().map(String::as_str);
        match self.fields {
            Fields::Unit => self.path.clone(),
            Fields::Unnamed(_) => {
                let mut parts = names.map(|name| if is_used(&name) { name } else { "_" });
                format!("{}({})", self.path, parts.join(", "))
            }
            Fields::Named(_) => {
                let rest = names.clone().any(|name| !is_used(&name)).then_some("..");
                format!("{} {{ {} }}", self.path, names.filter(is_used).chain(rest).join(", "))
            }
        }
    }

    /// The field that holds the error's cause, with its variable. One named `r#source` does not.
    pub fn source(&self) -> Option<(&Field, String)> {
        let fields = || self.fields.iter().zip(self.bindings());
        let has = |field: &Field, name: &str| find_attribute(&field.attrs, name).is_some();
        let marked = fields().find(|(field, _)| has(field, "source") || has(field, "from"));
        marked.or_else(|| fields().find(|(_, binding)| binding == "source"))
    }

    /// The variable for each field: its name, or `_0`, `_1` and so on.
    pub fn bindings(&self) -> Vec<String> {
        let name = |(index, field): (usize, &Field)| {
            field.ident.as_ref().map_or(format!("_{index}"), ToString::to_string)
        };
        self.fields.iter().enumerate().map(name).collect()
    }
}

/// The variables that an expression reads, those in its format strings included.
pub fn variables(expression: &str) -> Vec<&str> {
    let Ok(tokens) = Tokens::of(expression) else { return Vec::new() };
    let is_argument_name = |index: usize| {
        tokens.before(index, 1) == "," && tokens.at(index + 1) == "=" && tokens.at(index + 2) != "="
    };
    let given = tokens.all().filter(|&at| is_argument_name(at)).map(|at| tokens.at(at));
    let given = given.collect_vec();
    let read = |index: usize| match tokens.before(index, 1) {
        _ if !tokens.is_word(index) => {
            captures(tokens.at(index)).filter(|name| !given.contains(name)).collect()
        }
        "." | "::" => Vec::new(),
        _ if is_argument_name(index) => Vec::new(),
        _ => vec![tokens.at(index).trim_start_matches("r#")],
    };
    tokens.all().flat_map(read).collect()
}

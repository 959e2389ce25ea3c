//! Reads the names in a Java source that decide how it is compiled and started.

#[derive(Default, Debug, PartialEq)]
pub struct Outline {
    pub package: Option<String>,
    /// The top-level type after which `javac` wants the file named.
    pub public_class: Option<String>,
    /// The class that has `main`, written `Outer$Inner` if it is nested.
    pub main_class: Option<String>,
}

impl Outline {
    pub fn of(source: &str) -> Self {
        let tokens = tokens(source);
        let mut outline = Self::default();
        // For each open brace, the type whose body it opens, if any.
        let mut blocks: Vec<Option<&str>> = Vec::new();
        let mut declared = None;
        let mut is_public = false;
        let mut mains = Vec::new();
        for index in 0..tokens.len() {
            match tokens[index..] {
                ["package", name, ..] if blocks.is_empty() => outline.package = Some(name.into()),
                ["public", ..] => is_public = blocks.is_empty(),
                ["class" | "interface" | "enum" | "record", name, ..] if is_word(name) => {
                    declared = Some(name);
                    if is_public && blocks.is_empty() {
                        outline.public_class = Some(name.into());
                    }
                    is_public = false;
                }
                ["void", "main", "(", ..] => {
                    mains.push(blocks.iter().flatten().copied().collect::<Vec<_>>().join("$"));
                }
                ["{", ..] => blocks.push(declared.take()),
                ["}", ..] => drop(blocks.pop()),
                _ => {}
            }
        }
        // Of several, the judge would start `Main`, and an IDE the public class.
        let rank = |class: &String| (class != "Main", Some(class) != outline.public_class.as_ref());
        outline.main_class = mains.into_iter().filter(|class| !class.is_empty()).min_by_key(rank);
        outline
    }

    /// The name that `java` takes.
    pub fn qualified_main_class(&self) -> String {
        let class =
            self.main_class.as_ref().or(self.public_class.as_ref()).map_or("Main", |name| name);
        self.package.as_ref().map_or(class.into(), |package| format!("{package}.{class}"))
    }
}

/// A dot counts, so that a package's name is one word.
fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || "_$.".contains(letter)
}

fn is_word(token: &str) -> bool {
    token.starts_with(is_in_word)
}

/// The words and punctuation marks of a source, without its comments and literals.
fn tokens(mut rest: &str) -> Vec<&str> {
    const SKIPPED: [(&str, &str); 5] =
        [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
    let mut tokens = Vec::new();
    while let Some(first) = rest.chars().next() {
        if let Some((open, close)) = SKIPPED.iter().find(|(open, _)| rest.starts_with(open)) {
            let is_literal = open == close;
            rest = after(&rest[open.len()..], close, is_literal);
            continue;
        }
        let word_length = rest.find(|letter| !is_in_word(letter)).unwrap_or(rest.len());
        let (token, tail) = rest.split_at(word_length.max(first.len_utf8()));
        if !first.is_whitespace() {
            tokens.push(token);
        }
        rest = tail;
    }
    tokens
}

/// What follows the first `close`. In a literal, a backslash hides the next character.
fn after<'a>(text: &'a str, close: &str, is_literal: bool) -> &'a str {
    let mut letters = text.chars();
    loop {
        if let Some(rest) = letters.as_str().strip_prefix(close) {
            return rest;
        }
        match letters.next() {
            Some('\\') if is_literal => drop(letters.next()),
            Some(_) => {}
            None => return "",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_file_and_the_class_to_start_are_found() {
        let main = "public static void main(String[] args) {}";
        let cases = [
            (format!("public class Main {{ {main} }}"), Some("Main"), "Main"),
            (format!("package 백준.bfs; public final class 토마토 {{ {main} }}"), Some("토마토"), "백준.bfs.토마토"),
            (format!("class Point {{ public int x; }} class Solution {{ {main} }}"), None, "Solution"),
            (format!("class Test {{ {main} }} public class B {{ {main} }}"), Some("B"), "B"),
            (format!("public class A {{ public static class B {{ {main} }} }}"), Some("A"), "A$B"),
            (
                format!("// package a;\n/* public class X {{ */ class C {{ char c = '{{'; Object s = \"\\\" }}\", t = C.class; {main} }}"),
                None,
                "C",
            ),
        ];
        for (source, file, class) in cases {
            let outline = Outline::of(&source);
            assert_eq!(outline.public_class.as_deref(), file, "{source}");
            assert_eq!(outline.qualified_main_class(), class, "{source}");
        }
    }
}

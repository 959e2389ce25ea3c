//! Makes any text safe to print on a terminal.

/// The text with control and invisible characters written as escapes, such as `\t` and
/// `\u{202e}`. Letters of every script stay as they are.
pub fn escape(text: &str) -> String {
    let visible = |letter: char| match letter {
        '\'' | '"' | '\\' => letter.to_string(),
        _ => letter.escape_debug().to_string(),
    };
    text.chars().map(visible).collect()
}

#[cfg(test)]
mod tests {
    use super::escape;

    #[test]
    fn only_what_is_invisible_or_steers_the_terminal_is_escaped() {
        let readable = r#"예제 입력 é "a\b" 'c'"#;
        assert_eq!(escape(readable), readable);
        let hidden = "\u{202E}\u{200B}\u{FEFF}\u{A0}\x1B[31m\t\r\n";
        assert_eq!(escape(hidden), r"\u{202e}\u{200b}\u{feff}\u{a0}\u{1b}[31m\t\r\n");
    }
}

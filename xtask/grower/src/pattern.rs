//! Reads testlib's patterns, such as `[A-Z][a-z]{0,19}` and `push|pop`.

/// The length of a part that the pattern does not limit.
pub const UNLIMITED: i64 = i64::MAX;

/// From `least` to `most` characters, each one of `symbols`.
#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    pub symbols: Vec<u8>,
    /// Whether the pattern only says what is not allowed, as `[^ ]` does.
    pub is_vague: bool,
    pub least: i64,
    pub most: i64,
}

/// The alternatives of a pattern. One with a group, or a malformed one, has none.
pub fn parse(mut text: &[u8]) -> Vec<Vec<Part>> {
    let (mut alternatives, mut parts) = (Vec::new(), Vec::new());
    while let Some(&symbol) = text.split_off_first() {
        match symbol {
            b'|' => alternatives.push(std::mem::take(&mut parts)),
            // testlib skips a space that has no backslash.
            b' ' => {}
            _ => match part(symbol, &mut text) {
                Some(part) => parts.push(part),
                None => return Vec::new(),
            },
        }
    }
    alternatives.push(parts);
    alternatives
}

/// The place of the part that can be longest, if the pattern has no alternatives.
pub fn body(alternatives: &[Vec<Part>]) -> Option<(usize, &Part)> {
    let [parts] = alternatives else { return None };
    parts.iter().enumerate().max_by_key(|(_, part)| part.most)
}

/// The least and the greatest length of a word, or zeros if the pattern has alternatives.
pub fn lengths(text: &[u8]) -> (i64, i64) {
    let [parts] = &parse(text)[..] else { return (0, 0) };
    let total = |length: fn(&Part) -> i64| parts.iter().map(length).fold(0, i64::saturating_add);
    (total(|part| part.least), total(|part| part.most))
}

fn part(first: u8, text: &mut &[u8]) -> Option<Part> {
    let is_vague = first == b'[' && skip(b'^', text);
    let mut symbols = match first {
        b'(' => return None,
        b'[' => class(text)?,
        b'\\' => vec![*text.split_off_first()?],
        _ => vec![first],
    };
    if is_vague {
        symbols = (b'a'..=b'z').filter(|letter| !symbols.contains(letter)).collect();
    }
    let signs = [(b'?', (0, 1)), (b'*', (0, UNLIMITED)), (b'+', (1, UNLIMITED))];
    let (least, most) = match signs.iter().find(|(sign, _)| skip(*sign, text)) {
        Some(&(_, counts)) => counts,
        None if skip(b'{', text) => counts(text)?,
        None => (1, 1),
    };
    (!symbols.is_empty() && least <= most).then_some(Part { symbols, is_vague, least, most })
}

fn skip(symbol: u8, text: &mut &[u8]) -> bool {
    text.first() == Some(&symbol) && text.split_off_first().is_some()
}

fn class(text: &mut &[u8]) -> Option<Vec<u8>> {
    let mut symbols = Vec::new();
    while !skip(b']', text) {
        skip(b'\\', text);
        let first = *text.split_off_first()?;
        let is_range = text.get(1) != Some(&b']') && skip(b'-', text);
        symbols.extend(first..=if is_range { *text.split_off_first()? } else { first });
    }
    symbols.sort_unstable();
    symbols.dedup();
    Some(symbols)
}

fn counts(text: &mut &[u8]) -> Option<(i64, i64)> {
    let end = text.iter().position(|&symbol| symbol == b'}')?;
    let inside = str::from_utf8(&text.split_off(..=end)?[..end]).ok()?;
    let (least, most) = inside.split_once(',').unwrap_or((inside, inside));
    Some((least.trim().parse().ok()?, most.trim().parse().unwrap_or(UNLIMITED)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lengths_add_up_over_the_parts() {
        assert_eq!(lengths(b"[A-Z][a-z]{0,19}"), (1, 20));
        assert_eq!(lengths(b"-?[0-9]{3}"), (3, 4));
        assert_eq!(lengths(b"[1-9][0-9]*"), (1, UNLIMITED));
        assert_eq!(lengths(b"push|pop"), (0, 0));
    }

    #[test]
    fn a_class_has_ranges_escapes_and_a_last_dash() {
        assert_eq!(parse(br"[a-c\]\ -]")[0][0].symbols, b" -]abc");
        assert!(parse(b"[^]+")[0][0].is_vague);
    }

    #[test]
    fn a_group_or_a_malformed_pattern_has_no_alternatives() {
        for text in ["(ab)+", "[a-", "[]", "a{2", "a{3,1}", "\\"] {
            assert_eq!(parse(text.as_bytes()).len(), 0, "{text}");
        }
    }
}

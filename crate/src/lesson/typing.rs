//! Text as people type it.

use toml_parser::Source;
use toml_writer::ToTomlValue;

/// The plain character that a keyboard's variant stands for, or none for one that does not show.
pub fn plain(character: char) -> Option<char> {
    match character {
        '\u{200b}' | '\u{2060}' | '\u{feff}' | '\u{ad}' | '\u{200e}' | '\u{200f}' => None,
        '！'..='～' => char::from_u32(character as u32 - 0xfee0),
        '‐'..='―' | '−' => Some('-'),
        _ if character.is_whitespace() => Some(' '),
        _ => Some(character),
    }
}

/// The form in which two spellings of one word are equal.
pub fn fold(word: &str) -> String {
    word.chars().filter_map(plain).flat_map(char::to_lowercase).collect::<String>().trim().into()
}

/// The words of a move or a claim. An arrow and a leading `#` are words of their own.
pub fn words(text: &str) -> Vec<String> {
    let text: String = text.chars().filter_map(plain).collect();
    // A Chinese keyboard types 》 for >.
    let spaced = text.replace("-》", "->").replace('→', "->").replace("->", " -> ");
    let pieces = spaced.split_whitespace().flat_map(|word| match word.strip_prefix('#') {
        Some(number) => ["#", number],
        None => ["", word],
    });
    pieces.filter(|piece| !piece.is_empty()).map(String::from).collect()
}

/// The valid word that a mistyped one most resembles, if any is close.
pub fn nearest<'a>(word: &str, valid: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = fold(word).chars().take(64).collect();
    let scored = valid.map(|valid| (strsim::jaro(&word, &fold(valid)), valid));
    scored.filter(|(score, _)| *score > 0.7).max_by(|a, b| a.0.total_cmp(&b.0)).map(|best| best.1)
}

/// TOML as the parser wants it. Lines keep their numbers, and strings their text.
pub fn tidy(source: &str) -> String {
    let source = source.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let (mut tidied, mut rest) = (String::with_capacity(source.len()), source.as_str());
    while !rest.is_empty() {
        // Only these go to the lexer, which would reread a long run of other signs for each one.
        let verbatim = rest.starts_with(['"', '\'', '#', '\n']);
        let taken = match verbatim.then(|| Source::new(rest).lex().next()).flatten() {
            Some(token) => {
                tidied += &rest[..token.span().end()];
                token.span().end()
            }
            None => tidy_atom(rest, &mut tidied),
        };
        rest = &rest[taken..];
    }
    tidied
}

/// Mends what starts `rest`: a string in curly quotes, a bare word in any script, or one sign.
/// Returns the bytes that it took.
fn tidy_atom(rest: &str, tidied: &mut String) -> usize {
    let mut after = rest.chars();
    let first = after.next().unwrap_or_default();
    let closers = ['”', '“', '＂', '\n'];
    if closers.contains(&first)
        && let Some(end) = after.as_str().find(closers)
        && let (quoted, tail) = after.as_str().split_at(end)
        && !tail.starts_with('\n')
    {
        *tidied += &quoted.to_toml_value();
        return first.len_utf8() * 2 + end;
    }
    let in_word = |c: char| plain(c).is_some_and(|c| c.is_alphanumeric() || "_-".contains(c));
    let length = rest.find(|c| !in_word(c)).unwrap_or(rest.len()).max(first.len_utf8());
    let word: String = rest[..length].chars().filter_map(plain).collect();
    *tidied += &if word.is_ascii() || !in_word(first) { word } else { format!("\"{word}\"") };
    length
}

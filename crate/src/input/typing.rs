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

/// A whole number, with or without marks between its thousands.
pub fn whole(text: &str) -> Option<i64> {
    let folded = fold(text);
    let grouped = folded.split([',', ' ']).skip(1).all(|group| group.len() == 3);
    folded.replace(['_', ',', ' '], "").parse().ok().filter(|_| grouped)
}

/// A number such as `.2`, `0,2` or `20%`, respelled as digits and an exponent.
pub fn decimal(text: &str) -> Option<String> {
    let folded = fold(text).replace([',', '。'], ".");
    let (number, shift) = folded.strip_suffix('%').map_or((&*folded, 0), |it| (it.trim(), 2));
    let (mantissa, exponent) = number.split_once('e').unwrap_or((number, "0"));
    let digits = mantissa.strip_prefix(['+', '-']).unwrap_or(mantissa).replacen('.', "", 1);
    let exponent = exponent.parse::<i64>().ok()?.saturating_sub(shift);
    let valid = !digits.is_empty() && digits.bytes().all(|it| it.is_ascii_digit());
    valid.then(|| format!("{mantissa}e{exponent}"))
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

/// The length of a value such as `.2` or `20%` that starts `rest`. TOML has no such numbers.
fn loose_number(rest: &str) -> Option<usize> {
    let in_number = |c| plain(c).is_some_and(|c| c.is_ascii_digit() || " .。%".contains(c));
    let length = rest.find(|c| c == '\n' || !in_number(c)).unwrap_or(rest.len());
    let number = fold(&rest[..length]);
    let loose = number.starts_with('.') || number.contains(['%', '。']);
    (loose && decimal(&number).is_some()).then_some(length)
}

/// Mends what starts `rest`: a loose number, a string in curly quotes, a bare word in any script,
/// or one sign. Returns the bytes that it took.
fn tidy_atom(rest: &str, tidied: &mut String) -> usize {
    if let Some(value) = rest.strip_prefix(['=', '＝'])
        && let Some(length) = loose_number(value)
    {
        *tidied += &format!("= \"{}\"", fold(&value[..length]));
        return rest.len() - value.len() + length;
    }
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

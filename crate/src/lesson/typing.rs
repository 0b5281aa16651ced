//! Text as people type it.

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

/// The words of a move or a claim. An arrow and a `#` are words of their own.
pub fn words(text: &str) -> Vec<String> {
    let text: String = text.chars().filter_map(plain).collect();
    let spaced = text.replace('→', "->").replace("->", " -> ");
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

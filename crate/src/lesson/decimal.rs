//! Fractions as text. In wasm JavaScript does the work: it rounds alike, and Rust's tables would be
//! a tenth of the page's download.

/// The number that these digits stand for.
pub fn parse(digits: &str) -> Option<f64> {
    cfg_select! {
        target_family = "wasm" => Some(js_sys::parse_float(digits)),
        _ => digits.parse().ok(),
    }
}

/// The fewest digits that stand for a chance, with no exponent.
pub fn spell(chance: f64) -> String {
    cfg_select! {
        target_family = "wasm" => {
            let text = js_sys::Number::from(chance).to_string_with_radix(10);
            let text = text.map(String::from).unwrap_or_default();
            // JavaScript gives an exponent to what is below a millionth.
            let Some((digits, exponent)) = text.split_once('e') else { return text };
            let zeros = -1 - exponent.parse::<i32>().unwrap_or(-1);
            let digits = digits.chars().filter(char::is_ascii_digit);
            "0.".chars().chain((0..zeros).map(|_| '0')).chain(digits).collect()
        }
        _ => chance.to_string(),
    }
}

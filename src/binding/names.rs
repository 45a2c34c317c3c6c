//! Conversion between JavaScript's and Python's spelling of a name.

/// `engineLimit` as `engine_limit`. A capital that starts no word is kept, as in pymdp's `pA`.
pub fn to_snake_case(name: &str) -> String {
    let mut result = String::with_capacity(name.len() + 4);
    let mut characters = name.chars().peekable();
    while let Some(character) = characters.next() {
        let starts_word = character.is_ascii_uppercase()
            && characters.peek().is_some_and(char::is_ascii_lowercase);
        if starts_word && !result.is_empty() {
            result.extend(['_', character.to_ascii_lowercase()]);
        } else {
            result.push(character);
        }
    }
    result
}

/// `engine_limit` as `engineLimit`.
pub fn to_camel_case(name: &str) -> String {
    let mut words = name.split('_');
    let mut result = String::from(words.next().unwrap_or_default());
    for word in words {
        let mut characters = word.chars();
        result.extend(characters.next().map(|first| first.to_ascii_uppercase()));
        result.extend(characters);
    }
    result
}

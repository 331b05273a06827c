//! JSON is RON but for its escapes: RON has no `\u00e9` and no `\/`.

/// `text` with each JSON string that holds an escape written RON's way, on the line where it was.
pub fn json_to_ron(text: &str) -> String {
    if !text.trim_start().starts_with('{') {
        return text.to_owned();
    }
    let (mut ron, mut rest) = (String::new(), text);
    while let Some(quote) = rest.find('"') {
        let (before, from_quote) = rest.split_at(quote);
        ron += before;
        let mut strings = serde_json::Deserializer::from_str(from_quote).into_iter::<String>();
        let Some(Ok(string)) = strings.next() else {
            // Not JSON after all, so the RON reader has the last word.
            return ron + from_quote;
        };
        let (written, after) = from_quote.split_at(strings.byte_offset());
        if written.contains('\\') {
            ron += &ron::to_string(&string).expect("any string is valid RON");
        } else {
            ron += written;
        }
        rest = after;
    }
    ron + rest
}

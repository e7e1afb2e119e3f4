//! How much work a row does.

/// `full`, unless the environment variable gives another count, as it does while one tunes.
pub fn size(variable: &str, full: usize) -> usize {
    let Ok(given) = std::env::var(variable) else { return full };
    let count = given.parse().ok().filter(|&count| count > 0);
    count.unwrap_or_else(|| panic!("{variable} is {given:?}, and takes a number above 0"))
}

/// With a comma between thousands.
pub fn grouped(count: usize) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}

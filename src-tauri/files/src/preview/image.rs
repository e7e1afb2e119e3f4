//! Images, as the page is given them.

use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::source::image_type;

/// An image that is all in its address, so that showing it loads nothing. No other address decodes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct ImageUrl(
    #[serde(deserialize_with = "inline_only")]
    #[ts(type = "string")]
    String,
);

impl ImageUrl {
    /// `media_type` is such as `image/png`.
    pub fn new(media_type: &str, bytes: &[u8]) -> Self {
        Self(format!("data:{media_type};base64,{}", BASE64_STANDARD.encode(bytes)))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// The contents of `path`, if its name is an image's.
pub fn image_url(path: &Path, bytes: &[u8]) -> Option<ImageUrl> {
    image_type(path).map(|media_type| ImageUrl::new(media_type, bytes))
}

fn inline_only<'de, D: serde::Deserializer<'de>>(from: D) -> Result<String, D::Error> {
    let url = String::deserialize(from)?;
    match url.starts_with("data:image/") {
        true => Ok(url),
        false => Err(serde::de::Error::custom("an image has to come as data, not as an address")),
    }
}

//! Reading the saved run out of a link: `…#run=` and the file, deflated, in URL-safe base64.

use super::problem::MOST_BYTES;
use crate::phrase;
use crate::wording::Phrase;
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};

/// The saved run in a link.
pub fn unpack(link: &str) -> Result<String, Phrase> {
    let packed = link.trim().split(['#', '&']).find_map(|part| part.strip_prefix("run="));
    let packed = packed.ok_or_else(|| phrase!(error["no-run-in-link"]))?;
    let broken = || phrase!(error["broken-link"]);
    let bytes = BASE64_URL_SAFE_NO_PAD.decode(packed).map_err(|_| broken())?;
    match decompress_to_vec_with_limit(&bytes, MOST_BYTES) {
        Ok(text) => String::from_utf8(text).map_err(|_| broken()),
        Err(error) if error.status == TINFLStatus::HasMoreOutput => Err(phrase!(error["too-big"])),
        Err(_) => Err(broken()),
    }
}

//! Reading and writing, with errors that name the file.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use encoding_rs_io::DecodeReaderBytesBuilder;
pub use plumbing::files::{create_dir, replace};

use crate::{show, wrong_call};

/// A file's bytes. A byte-order mark is dropped, and UTF-16 that has one becomes UTF-8.
pub fn read_decoded(path: &Path) -> Result<Vec<u8>> {
    let mut decoder = DecodeReaderBytesBuilder::new();
    decoder.strip_bom(true).utf8_passthru(true);
    let mut bytes = Vec::new();
    fs::File::open(path)
        .and_then(|file| decoder.build(file).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", path.display()))?;
    Ok(bytes)
}

/// A text file in UTF-8 or, with a byte-order mark, in UTF-16.
pub fn read_text(path: &Path) -> Result<String> {
    Ok(String::from_utf8_lossy(&read_decoded(path)?).into())
}

/// An input as a judge writes it, with LF at the end of its lines where the text has CRLF.
pub fn with_plain_line_ends(text: &[u8]) -> Vec<u8> {
    if !text.contains(&b'\r') {
        return text.into();
    }
    let lines = text.split(|&byte| byte == b'\n').map(|mut line| {
        while let [start @ .., b'\r'] = line {
            line = start;
        }
        line
    });
    lines.collect::<Vec<_>>().join(&b'\n')
}

/// The names of the files in a folder, sorted, without hidden ones.
pub fn names_in(dir: &Path) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(dir).with_context(|| format!("cannot list {}", dir.display()))? {
        let entry = entry?;
        let name = entry.file_name().display().to_string();
        if !name.starts_with('.') && !entry.path().is_dir() {
            names.push(name);
        }
    }
    names.sort();
    Ok(names)
}

/// Refuses a name if anything, even a broken link, is at one of its paths.
pub fn check_free(paths: &[PathBuf]) -> Result<()> {
    if let Some(taken) = paths.iter().find(|path| path.symlink_metadata().is_ok()) {
        wrong_call!("{} exists already; choose another name", show::path(taken));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_byte_order_mark_changes_the_encoding() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let text_of = |bytes: &[u8]| {
            fs::write(&file, bytes).unwrap();
            read_text(file.path()).unwrap()
        };
        assert_eq!(text_of(b"\xFF\xFE1\x002\x00"), "12");
        assert_eq!(text_of(b"\xFE\xFF\x001\x002"), "12");
        assert_eq!(text_of(b"\xEF\xBB\xBF12"), "12");
        assert_eq!(text_of(b"1\x002\x00"), "1\x002\x00");

        fs::write(&file, b"\xEF\xBB\xBF\xBF\xB9").unwrap();
        assert_eq!(read_decoded(file.path()).unwrap(), b"\xBF\xB9");
    }
}

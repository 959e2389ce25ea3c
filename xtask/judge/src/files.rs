//! Reading, writing and hashing files.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use encoding_rs_io::DecodeReaderBytesBuilder;
use fs_err as fs;
/// A hash of a long text.
pub use seahash::hash as hash_bytes;

use crate::{show, wrong_call};

/// A hash of a small value. It is the same in every run of one build.
pub fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}

pub fn hash_file(path: &Path) -> Result<u64> {
    Ok(hash_bytes(&fs::read(path)?))
}

/// Writes a file all at once, so that nobody sees half of it.
pub fn replace(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let dir = path.parent().unwrap_or(Path::new("."));
    let mut draft = tempfile::Builder::new().make_in(dir, |path| fs::File::create_new(path))?;
    draft.write_all(contents.as_ref())?;
    Ok(fs::rename(draft.into_temp_path(), path)?)
}

/// A file's bytes. A byte-order mark is dropped, and UTF-16 that has one becomes UTF-8.
pub fn read_decoded(path: &Path) -> Result<Vec<u8>> {
    let mut decoder = DecodeReaderBytesBuilder::new();
    decoder.strip_bom(true).utf8_passthru(true);
    let mut bytes = Vec::new();
    decoder.build(fs::File::open(path)?).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// As much of a file as Linux reads to see how to start it.
pub fn start_of(path: &Path) -> Result<Vec<u8>> {
    let mut start = Vec::new();
    fs::File::open(path)?.take(256).read_to_end(&mut start)?;
    Ok(start)
}

/// A text file in UTF-8 or, with a byte-order mark, in UTF-16.
pub fn read_text(path: &Path) -> Result<String> {
    Ok(String::from_utf8_lossy(&read_decoded(path)?).into())
}

/// An input as a judge writes it: every line ends in LF, the last one too.
pub fn with_plain_line_ends(mut text: Vec<u8>) -> Vec<u8> {
    if text.contains(&b'\r') {
        // A CR is a line end of its own only in a file that has no LF.
        let ends_lines = !text.contains(&b'\n');
        text.retain(|&byte| byte != b'\r' || ends_lines);
        text.iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
    }
    if !text.is_empty() && !text.ends_with(b"\n") {
        text.push(b'\n');
    }
    text
}

/// Whether a file is hidden, or is what an editor or a merge leaves behind.
pub fn is_clutter(name: &str) -> bool {
    const BACKUPS: [&str; 7] = ["~", "#", ".bak", ".swp", ".orig", ".tmp", ":zone.identifier"];
    let name = name.to_lowercase();
    name.starts_with('.') || BACKUPS.iter().any(|ending| name.ends_with(ending))
}

/// The names of the files in a folder, sorted, without clutter.
pub fn names_in(dir: &Path) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(dir)? {
        let entry = entry?;
        let name = entry.file_name().display().to_string();
        if !is_clutter(&name) && !entry.path().is_dir() {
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
    fn every_kind_of_line_end_becomes_lf() {
        for text in ["1\n\n2", "1\r\n\r\n2\r\n", "1\r\r2\r", "1\r\r\n\r\r\n2"] {
            assert_eq!(with_plain_line_ends(text.into()), b"1\n\n2\n", "{text:?}");
        }
    }

    #[test]
    fn only_a_byte_order_mark_changes_the_encoding() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let text_of = |bytes: &[u8]| {
            fs::write(file.path(), bytes).unwrap();
            read_text(file.path()).unwrap()
        };
        assert_eq!(text_of(b"\xFF\xFE1\x002\x00"), "12");
        assert_eq!(text_of(b"\xFE\xFF\x001\x002"), "12");
        assert_eq!(text_of(b"\xEF\xBB\xBF12"), "12");
        assert_eq!(text_of(b"1\x002\x00"), "1\x002\x00");

        fs::write(file.path(), b"\xEF\xBB\xBF\xBF\xB9").unwrap();
        assert_eq!(read_decoded(file.path()).unwrap(), b"\xBF\xB9");
    }
}

//! The folder that keeps compiled programs, cases and failing inputs between runs.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::SystemTime;

use anyhow::{Context, Result};
use walkdir::WalkDir;

use crate::show::MIB;

/// When the last run ends, what was used longest ago is removed to stay below this.
const MOST_BYTES: u64 = 1024 * MIB;
/// Measuring the store takes a while, so that waits until this much has been added.
const SLACK: u64 = MOST_BYTES / 8;
/// What the smallest file takes on most disks.
const BLOCK: u64 = 4096;

const LOCK: &str = ".lock";
/// Holds the number of bytes that were added since the store was last measured.
const ADDED: &str = ".added";
const PROGRAMS: &str = "programs";
const CASES: &str = "cases";

pub struct Store {
    dir: PathBuf,
    /// Every run shares this lock, and the one that removes things has it alone.
    lock: File,
    added: AtomicU64,
}

impl Store {
    pub fn open(dir: PathBuf) -> Result<Self> {
        fs_err::create_dir_all(&dir)?;
        let mut options = fs_err::OpenOptions::new();
        let lock = options.read(true).write(true).create(true).open(dir.join(LOCK))?.into_file();
        lock.lock_shared().with_context(|| format!("cannot lock a file in {}", dir.display()))?;
        Ok(Self { dir, lock, added: AtomicU64::new(0) })
    }

    pub fn dir(&self) -> &Path {
        &self.dir
    }

    /// The folder for one program, marked as used now.
    pub(crate) fn program(&self, key: u64) -> Result<PathBuf> {
        touch(self.dir.join(PROGRAMS).join(format!("{key:016x}")))
    }

    /// The same for one problem's cases.
    pub(crate) fn cases(&self, problem: &str) -> Result<PathBuf> {
        touch(self.dir.join(CASES).join(problem))
    }

    /// Counts a new file or folder.
    pub(crate) fn count(&self, path: &Path) {
        let (_, bytes) = measure(path);
        self.count_bytes(bytes);
    }

    /// Counts a new file of this length. Gives the bytes that this run has added in all.
    pub(crate) fn count_bytes(&self, length: u64) -> u64 {
        let bytes = length.next_multiple_of(BLOCK);
        self.added.fetch_add(bytes, Relaxed) + bytes
    }

    /// Says whether it could, which it cannot while another run is under way.
    fn trim(&self, most_bytes: u64) -> bool {
        if self.lock.unlock().is_err() || self.lock.try_lock().is_err() {
            return false;
        }
        let folders = [self.dir.clone(), self.dir.join(PROGRAMS), self.dir.join(CASES)];
        let items = folders.iter().flat_map(fs::read_dir).flatten().flatten();
        let items = items.map(|entry| entry.path());
        let mut items: Vec<_> = items
            .filter(|path| path.parent() != Some(&self.dir) || is_of_a_failure(path))
            .map(|path| (measure(&path), path))
            .collect();
        items.sort_by_key(|((last_use, _), _)| Reverse(*last_use));

        let mut total = 0;
        for ((_, bytes), path) in items {
            total += bytes;
            if total > most_bytes {
                let _ = fs::remove_dir_all(&path).or_else(|_| fs::remove_file(&path));
            }
        }
        true
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        let path = self.dir.join(ADDED);
        let earlier = fs::read_to_string(&path).ok().and_then(|text| text.parse().ok());
        let added = earlier.unwrap_or(SLACK).saturating_add(*self.added.get_mut());
        let is_trimmed = added >= SLACK && self.trim(MOST_BYTES - SLACK);
        let _ = fs::write(path, if is_trimmed { 0 } else { added }.to_string());
    }
}

fn touch(dir: PathBuf) -> Result<PathBuf> {
    fs_err::create_dir_all(&dir)?;
    let _ = fs::write(dir.join("used"), "\n");
    Ok(dir)
}

/// Whether a file is a failing input, or belongs to one. Nothing else at the top is ours to remove.
fn is_of_a_failure(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default();
    ["in", "actual", "stamp", "lock"].iter().any(|known| ending == *known)
}

/// The last change to a file or in a folder, and its bytes on the disk.
fn measure(path: &Path) -> (SystemTime, u64) {
    let files = WalkDir::new(path).into_iter().flatten().flat_map(|entry| entry.metadata());
    files.fold((SystemTime::UNIX_EPOCH, 0), |(last, bytes), file| {
        let changed = file.modified().unwrap_or(last);
        (last.max(changed), bytes + file.len().next_multiple_of(BLOCK))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_oldest_goes_first_and_nothing_while_another_run_is_under_way() {
        let dir = tempfile::tempdir().unwrap();
        let open = || Store::open(dir.path().into()).unwrap();
        let store = open();
        let [old, new] = ["old.in", "new.in"].map(|name| dir.path().join(name));
        for file in [&old, &new] {
            fs::write(file, [0; 2 * BLOCK as usize]).unwrap();
        }
        let file = File::options().write(true).open(&old).unwrap();
        file.set_modified(SystemTime::UNIX_EPOCH).unwrap();

        let other = open();
        store.trim(3 * BLOCK);
        assert!(old.exists());
        drop(other);
        store.trim(3 * BLOCK);
        assert!(!old.exists() && new.exists());
    }
}

//! What the user sees while the judge works.

use std::sync::mpsc::Sender;
use std::sync::Mutex;

use indicatif::ProgressBar;
use judge::Progress;

use crate::terminal;

pub struct Waiting {
    spinner: ProgressBar,
    /// Dropping it takes back a message that has not been shown yet.
    pending: Mutex<Option<Sender<()>>>,
}

impl Waiting {
    pub fn start() -> Self {
        Self { spinner: terminal::spinner("compiling"), pending: Mutex::default() }
    }

    pub fn show(&self, progress: Progress) {
        let message = match progress {
            Progress::Trying { .. } if self.spinner.is_hidden() => return,
            Progress::Trying { label, index, count } => format!("{}/{count} {label}", index + 1),
            Progress::Explaining(verdict) => format!("{verdict}; looking for the cause"),
        };
        if self.spinner.is_hidden() {
            *self.pending.lock().expect("no holder panics") =
                Some(terminal::if_kept_waiting(message));
        } else {
            self.spinner.set_message(message);
        }
    }
}

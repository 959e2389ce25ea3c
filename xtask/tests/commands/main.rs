//! The commands, run as a user runs them, in copies of the workspace.

mod bench;
mod bundle;
mod judge;
mod new;
mod sandbox;
mod test_all;
mod verdict;

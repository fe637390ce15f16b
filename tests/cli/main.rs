//! The program as its users run it.

#[path = "../common/mod.rs"]
mod common;

#[cfg(unix)]
mod checkpoints;
mod counting;
#[cfg(unix)]
mod evidence;
mod examples;
mod generate;
mod heatmap;
mod listing;
#[cfg(target_os = "linux")]
mod manners;
mod options;
mod parts;
mod puzzles;
mod random;
mod recheck;
mod show;
mod strategies;
mod trace;
mod verify;

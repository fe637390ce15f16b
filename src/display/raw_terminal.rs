//! Sets the terminal up for an animation, and restores it afterwards.

use crate::console::output;
use anyhow::{Context, Result};
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute};

/// A guard that keeps the terminal in raw mode, on its alternate screen. Dropping the guard
/// restores the terminal.
pub struct RawTerminal(());

impl RawTerminal {
    pub fn enter() -> Result<Self> {
        let raw_terminal = Self(());
        raw_terminal.set_up().map(|()| raw_terminal)
    }

    /// Does what Ctrl-Z does outside raw mode, and returns when the job is resumed.
    #[cfg(unix)]
    pub fn suspend(&self) -> Result<()> {
        self.take_down();
        rustix::process::kill_current_process_group(rustix::process::Signal::TSTP)?;
        self.set_up()
    }

    fn set_up(&self) -> Result<()> {
        terminal::enable_raw_mode()
            .context("can't read the keyboard; pipe the trace to get its steps as lines")?;
        #[cfg(unix)]
        keep_signal_keys()?;
        output::explain(execute!(output::Stdout, EnterAlternateScreen, cursor::Hide))
    }

    fn take_down(&self) {
        if terminal::is_raw_mode_enabled().unwrap_or(true) {
            let _ = execute!(output::Stdout, cursor::Show, LeaveAlternateScreen);
            let _ = terminal::disable_raw_mode();
        }
    }
}

impl Drop for RawTerminal {
    fn drop(&mut self) {
        self.take_down();
    }
}

/// Lets Ctrl-C send its signal again. In raw mode it is only a key, but the shell and the rest of a
/// pipeline must get the signal too. Ctrl-Z stays a key, so that the terminal can be restored
/// before the job stops.
#[cfg(unix)]
fn keep_signal_keys() -> std::io::Result<()> {
    use rustix::termios::{LocalModes, OptionalActions, SpecialCodeIndex, tcgetattr, tcsetattr};
    const DISABLED: u8 =
        if cfg!(any(target_os = "linux", target_os = "android")) { 0 } else { 0xff };
    let mut modes = tcgetattr(std::io::stdout())?;
    modes.local_modes |= LocalModes::ISIG;
    modes.special_codes[SpecialCodeIndex::VSUSP] = DISABLED;
    Ok(tcsetattr(std::io::stdout(), OptionalActions::Now, &modes)?)
}

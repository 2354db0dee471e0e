//! Sets up the real terminal, reads its input, and restores it however the program ends.

use std::{
    io::{self, BufWriter, IsTerminal, Stdout},
    num::NonZeroU16,
    thread,
};

use crossterm::{
    cursor::Show,
    event::{
        self, DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
    },
    execute,
    style::Print,
    terminal::{self, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen},
};
use ratatui::{
    Terminal,
    backend::CrosstermBackend,
    buffer::{Cell, CellDiffOption, CellWidth},
};
use tokio::sync::mpsc;

use super::{
    Canvas, DisplayOptions, DrawnFrame, Input,
    alt_codes::AltCodes,
    draw_frame,
    signals::{self, HANGUP},
};
use crate::{exit_error::ExitError, text::Lang};

/// Large enough that a frame leaves in one write, and so appears all at once.
const FRAME_BYTES: usize = 64 * 1024;

#[derive(Clone, Debug)]
pub(super) enum TtyEvent {
    Input(Input),
    /// The program was stopped, and runs again.
    #[cfg_attr(windows, expect(dead_code))]
    Continued,
    /// The signal of this number ends the program.
    Ended(u8),
}

/// Fails unless both standard input and standard output are a terminal.
pub(super) fn display_options(lang: Lang) -> Result<DisplayOptions, ExitError> {
    if !(io::stdin().is_terminal() && io::stdout().is_terminal()) {
        return Err(ExitError::NoTerminal);
    }
    Ok(DisplayOptions {
        lang,
        colour: std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()),
    })
}

pub(super) struct Tty {
    terminal: Terminal<CrosstermBackend<BufWriter<Stdout>>>,
    events: mpsc::Receiver<TtyEvent>,
    display: DisplayOptions,
    drawn: DrawnFrame,
    _restorer: RestoreOnDrop,
}

impl Tty {
    pub fn take_over(display: DisplayOptions) -> io::Result<Self> {
        let (sender, events) = mpsc::channel(64);
        signals::forward(&sender)?;
        let report_panic = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report_panic(panic);
            // Exit, or after another thread's panic the main thread would draw over the shell.
            std::process::exit(101);
        }));

        let restorer = RestoreOnDrop;
        set_up()?;
        let output = BufWriter::with_capacity(FRAME_BYTES, io::stdout());
        let terminal = Terminal::new(CrosstermBackend::new(output))?;

        // On a thread, because crossterm's read never returns from a terminal that has hung up.
        thread::spawn(move || {
            let mut alt_codes = AltCodes::default();
            while let Ok(event) = event::read() {
                let input = Input::from_event(alt_codes.as_press(event)).map(TtyEvent::Input);
                if input.is_some_and(|input| sender.blocking_send(input).is_err()) {
                    return;
                }
            }
            let _ = sender.blocking_send(TtyEvent::Ended(HANGUP));
        });
        Ok(Self { terminal, events, display, drawn: DrawnFrame::default(), _restorer: restorer })
    }

    pub fn drawn(&self) -> &DrawnFrame {
        &self.drawn
    }

    /// The next input, with a click resolved to what it hit. Safe to cancel.
    pub async fn input(&mut self) -> Result<Input, ExitError> {
        match self.raw_input().await? {
            Input::Suspend => self.suspend(),
            input => Ok(self.drawn.resolve(input)),
        }
    }

    /// The caller resolves a click, and calls [`Self::suspend`] when asked. Safe to cancel.
    pub async fn raw_input(&mut self) -> Result<Input, ExitError> {
        loop {
            match self.events.recv().await.unwrap_or(TtyEvent::Ended(HANGUP)) {
                TtyEvent::Ended(signal) => return Err(ExitError::Signal(signal)),
                TtyEvent::Input(Input::Suspend) if !signals::can_suspend() => {}
                TtyEvent::Continued => return self.resume(),
                TtyEvent::Input(Input::Redraw) => {
                    self.force_repaint()?;
                    return Ok(Input::Redraw);
                }
                TtyEvent::Input(input) => {
                    if !matches!(self.drawn.resolve(input.clone()), Input::Hover(_)) {
                        return Ok(input);
                    }
                }
            }
        }
    }

    /// Gives the terminal back to the shell, and returns after `fg`.
    pub fn suspend(&mut self) -> Result<Input, ExitError> {
        restore();
        signals::stop_this_job()?;
        self.resume()
    }

    fn resume(&mut self) -> Result<Input, ExitError> {
        // After SIGSTOP the shell has changed the modes, which crossterm takes for set.
        restore();
        set_up()?;
        self.drawn = DrawnFrame::default();
        self.force_repaint()?;
        Ok(Input::Redraw)
    }

    pub fn ring_bell(&mut self) -> io::Result<()> {
        execute!(io::stdout(), Print('\x07'))
    }

    pub fn draw(&mut self, screen: impl FnOnce(&mut Canvas)) -> io::Result<()> {
        let had_mouse = self.drawn.is_clickable();
        self.terminal.draw(|frame| {
            self.drawn = draw_frame(frame, self.display, screen);
            frame.buffer_mut().content.iter_mut().for_each(pin_width);
        })?;
        // While there is nothing to click, the mouse is left free to select the room's link.
        match (had_mouse, self.drawn.is_clickable()) {
            (false, true) => execute!(io::stdout(), EnableMouseCapture),
            (true, false) => execute!(io::stdout(), DisableMouseCapture),
            _ => Ok(()),
        }
    }

    /// Makes the next frame repaint every cell, including any that a wide emoji spilt into.
    pub fn force_repaint(&mut self) -> io::Result<()> {
        let size = self.terminal.size()?;
        self.terminal.resize(size.into())
    }
}

/// A terminal may draw an emoji narrower than we count it. Its columns are erased first, and the
/// cursor is moved past them, so that nothing stale shows and what follows stays aligned.
fn pin_width(cell: &mut Cell) {
    if let Some(columns) = NonZeroU16::new(cell.cell_width()).filter(|columns| columns.get() > 1) {
        cell.set_symbol(&format!("\x1b[{columns}X{}", cell.symbol()));
        cell.set_diff_option(CellDiffOption::ForcedWidth(columns));
    }
}

struct RestoreOnDrop;

impl Drop for RestoreOnDrop {
    fn drop(&mut self) {
        restore();
    }
}

fn set_up() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    // Terminals disagree on the width of emoji. With wrapping off, that cannot scroll a screen.
    execute!(io::stdout(), EnterAlternateScreen, DisableLineWrap)?;
    // Old Windows consoles lack bracketed paste, and a paste then arrives as keys.
    let _ = execute!(io::stdout(), EnableBracketedPaste);
    Ok(())
}

/// Every step is tried, whichever others fail.
fn restore() {
    let _ = execute!(io::stdout(), DisableMouseCapture);
    let _ = execute!(io::stdout(), DisableBracketedPaste);
    let _ = execute!(io::stdout(), EnableLineWrap, LeaveAlternateScreen, Show);
    let _ = terminal::disable_raw_mode();
}

//! Runs a tunnel program so that it, and all that it starts, ends when the server does.

use std::{
    ffi::OsString,
    io,
    process::{ExitStatus, Stdio},
};

use futures_util::{
    Stream, StreamExt,
    stream::{self, BoxStream},
};
use process_wrap::tokio::{ChildWrapper, CommandWrap};
use tokio::{
    io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, BufReader},
    process::{ChildStdin, Command},
};

/// A longer line is read as several.
const LINE_BYTES: u64 = 2048;

pub(super) enum CommandLine {
    Program(&'static str, Vec<OsString>),
    Shell(String),
}

/// Dropping it ends the program.
pub(super) struct Process {
    child: Box<dyn ChildWrapper>,
    /// Nothing is written to it. On Unix, closing it is what ends the program.
    _input: Option<ChildStdin>,
}

impl Process {
    /// Also gives the lines of its standard output and its standard error.
    pub fn start(line: &CommandLine) -> io::Result<(Self, BoxStream<'static, String>)> {
        let mut command = supervised(line);
        command.command_mut().stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn()?;
        let lines = stream::select(lines(child.stdout().take()), lines(child.stderr().take()));
        Ok((Self { _input: child.stdin().take(), child }, lines.boxed()))
    }

    /// For the program itself, and not for what it left running.
    pub async fn wait(&mut self) -> io::Result<ExitStatus> {
        self.child.inner_mut().wait().await
    }
}

/// The system closes the server's end of a pipe however the server ends, by SIGKILL or with its
/// window. A shell beside the program waits for that, and then ends their process group. In a
/// session of its own, a program that asks for a password fails instead of hanging.
#[cfg(unix)]
fn supervised(line: &CommandLine) -> CommandWrap {
    const WATCH: &str = r#"exec 3<&0
        (read -r _ <&3; trap '' TERM; kill 0; sleep 3; kill -KILL 0) >/dev/null 2>&1 &
        exec "$@" 3<&-"#;
    let mut command = Command::new("/bin/sh");
    command.args(["-c", WATCH, "sh"]);
    match line {
        CommandLine::Program(program, words) => command.arg(program).args(words),
        CommandLine::Shell(line) => command.args(["/bin/sh", "-c", line]),
    };
    let mut command = CommandWrap::from(command);
    command.wrap(process_wrap::tokio::ProcessSession);
    command
}

/// Windows ends a job's processes when its last handle closes, however the server ends.
#[cfg(windows)]
fn supervised(line: &CommandLine) -> CommandWrap {
    let mut command = match line {
        CommandLine::Program(program, _) => Command::new(program),
        CommandLine::Shell(_) => Command::new("cmd"),
    };
    match line {
        CommandLine::Program(_, words) => command.args(words),
        CommandLine::Shell(line) => command.raw_arg(format!("/S /C \"{line}\"")),
    };
    let mut command = CommandWrap::from(command);
    command.wrap(process_wrap::tokio::KillOnDrop).wrap(process_wrap::tokio::JobObject);
    command
}

fn lines(pipe: Option<impl AsyncRead + Unpin>) -> impl Stream<Item = String> {
    stream::unfold(pipe.map(BufReader::new), async |reader| {
        let (mut reader, mut line) = (reader?, Vec::new());
        (&mut reader)
            .take(LINE_BYTES)
            .read_until(b'\n', &mut line)
            .await
            .ok()
            .filter(|&n| n > 0)?;
        Some((String::from_utf8_lossy(&line).trim().into(), Some(reader)))
    })
}

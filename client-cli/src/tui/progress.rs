//! Says that the server is being waited for, before there is a screen to say it on.

use std::{io, pin::pin, time::Duration};

use crossterm::{
    cursor::MoveToColumn,
    execute,
    style::Print,
    terminal::{Clear, ClearType},
};
use tokio::time::timeout;

use crate::text::Lang;

const SILENT_WAIT: Duration = Duration::from_millis(400);

/// The line is erased at the end, so that a failure stays one line.
pub async fn with_progress<T>(request: impl Future<Output = T>, lang: Lang) -> T {
    let mut request = pin!(request);
    if let Ok(answer) = timeout(SILENT_WAIT, &mut request).await {
        return answer;
    }
    let _ = execute!(io::stdout(), Print(lang.connecting()));
    let answer = request.await;
    let _ = execute!(io::stdout(), MoveToColumn(0), Clear(ClearType::CurrentLine));
    answer
}

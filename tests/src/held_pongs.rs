//! A modified client's trick: a stream that holds WebSocket Pongs back, and lets the rest pass.

use std::time::Duration;

use tokio::{
    io::{AsyncRead, AsyncWrite, AsyncWriteExt, BufReader, DuplexStream},
    sync::mpsc,
};

use crate::frames::{PONG, read_frame, read_head};

/// The WebSocket library answers Pings by itself, so the trick is played on its bytes.
pub(crate) fn hold_pongs(
    wire: impl AsyncRead + AsyncWrite + Send + 'static,
    delay: Duration,
) -> DuplexStream {
    let (near, far) = tokio::io::duplex(64 * 1024);
    tokio::spawn(async move {
        let (from_client, mut to_client) = tokio::io::split(far);
        let (mut from_server, mut to_server) = tokio::io::split(wire);
        let (released, mut to_write) = mpsc::unbounded_channel::<Vec<u8>>();
        let write = async {
            while let Some(bytes) = to_write.recv().await {
                let _ = to_server.write_all(&bytes).await;
            }
        };
        tokio::select! {
            _ = sort(BufReader::new(from_client), released, delay) => {}
            _ = tokio::io::copy(&mut from_server, &mut to_client) => {}
            () = write => {}
        }
    });
    near
}

async fn sort(
    mut from: BufReader<impl AsyncRead + Unpin>,
    released: mpsc::UnboundedSender<Vec<u8>>,
    delay: Duration,
) -> std::io::Result<()> {
    let _ = released.send(read_head(&mut from).await?);
    loop {
        let frame = read_frame(&mut from).await?;
        let released = released.clone();
        if frame[0] == PONG {
            tokio::spawn(async move {
                tokio::time::sleep(delay).await;
                released.send(frame)
            });
        } else {
            let _ = released.send(frame);
        }
    }
}

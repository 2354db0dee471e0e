//! A modified client's trick: a stream that holds WebSocket Pongs back, and lets the rest pass.

use std::time::Duration;

use tokio::{
    io::{
        AsyncBufReadExt, AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, BufReader,
        DuplexStream,
    },
    sync::mpsc,
};

const PONG: u8 = 0x8a;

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
    let mut handshake = Vec::new();
    while !handshake.ends_with(b"\r\n\r\n") && from.read_until(b'\n', &mut handshake).await? > 0 {}
    let _ = released.send(handshake);
    loop {
        let mut frame = vec![from.read_u8().await?, from.read_u8().await?];
        let length = usize::from(frame[1] & 0x7f);
        assert!(length < 126, "only short frames are understood");
        // The mask, then the payload.
        frame.resize(2 + 4 + length, 0);
        from.read_exact(&mut frame[2..]).await?;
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

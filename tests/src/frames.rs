//! Reads a WebSocket's bytes one frame at a time, for a relay that treats frames differently.

use std::io;

use tokio::io::{AsyncBufRead, AsyncBufReadExt, AsyncReadExt};

pub(crate) const PING: u8 = 0x89;
pub(crate) const PONG: u8 = 0x8a;

/// The request or the answer that opens a connection.
pub(crate) async fn read_head(from: &mut (impl AsyncBufRead + Unpin)) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    while !head.ends_with(b"\r\n\r\n") && from.read_until(b'\n', &mut head).await? > 0 {}
    Ok(head)
}

pub(crate) fn is_upgrade(head: &[u8]) -> bool {
    String::from_utf8_lossy(head).to_lowercase().contains("upgrade: websocket")
}

/// With its header.
pub(crate) async fn read_frame(from: &mut (impl AsyncBufRead + Unpin)) -> io::Result<Vec<u8>> {
    let mut frame = vec![from.read_u8().await?, from.read_u8().await?];
    let (mask, length) = (if frame[1] & 0x80 == 0 { 0 } else { 4 }, frame[1] & 0x7f);
    let length = match length {
        126 => u64::from(from.read_u16().await.inspect(|it| frame.extend(it.to_be_bytes()))?),
        127 => from.read_u64().await.inspect(|it| frame.extend(it.to_be_bytes()))?,
        short => short.into(),
    };
    from.take(mask + length).read_to_end(&mut frame).await?;
    Ok(frame)
}

/// A client's answer to a server's Ping, with a mask that changes nothing.
pub(crate) fn pong_for(ping: &[u8]) -> Vec<u8> {
    [&[PONG, ping[1] | 0x80, 0, 0, 0, 0], &ping[2..]].concat()
}

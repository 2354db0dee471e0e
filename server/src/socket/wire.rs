//! A WebSocket that keeps no write buffer between writes.
//!
//! tungstenite does the protocol. Its own buffer would stay as large as the largest message ever
//! sent, a welcome, and be a third of a player's memory.

use std::{
    future::poll_fn,
    io::{self, Read, Write},
    pin::Pin,
    task::{Context, Poll, Waker},
};

use tokio::{
    io::{AsyncRead, AsyncWriteExt, ReadBuf},
    net::TcpStream,
    time::timeout,
};
use tungstenite::{
    Error, Message,
    protocol::{
        CloseFrame, Role, WebSocketConfig, WebSocketContext,
        frame::{
            FrameHeader,
            coding::{Control, Data, OpCode},
        },
    },
};

use super::Nonce;
use crate::limits::{MESSAGE_BYTES, WRITE_TIME};

/// A client's messages are tiny. It grows for one that is not.
const READ_BUFFER: usize = 256;
/// A Ping and the reveal behind it fit.
const USUAL_WRITE: usize = 512;

/// What is sent waits for [`Wire::flush`], and so do the answers to a client's Ping and close.
pub(crate) struct Wire {
    stream: TcpStream,
    protocol: WebSocketContext,
    unsent: Vec<u8>,
}

impl Wire {
    /// `early` came in with the handshake.
    pub fn new(stream: TcpStream, early: &[u8]) -> Self {
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BUFFER)
            .max_frame_size(Some(MESSAGE_BYTES))
            .max_message_size(Some(MESSAGE_BYTES));
        let protocol =
            WebSocketContext::from_partially_read(early.into(), Role::Server, Some(config));
        Self { stream, protocol, unsent: Vec::new() }
    }

    /// Safe to cancel.
    pub async fn recv(&mut self) -> Result<Message, Error> {
        poll_fn(|context| {
            let (protocol, mut link) = self.split(context);
            match protocol.read(&mut link) {
                Err(Error::Io(error)) if error.kind() == io::ErrorKind::WouldBlock => Poll::Pending,
                read => Poll::Ready(read.inspect(|_| drop(protocol.flush(&mut link)))),
            }
        })
        .await
    }

    pub fn send(&mut self, text: &str) {
        self.push(OpCode::Data(Data::Text), text.as_bytes());
    }

    pub fn ping(&mut self, nonce: Nonce) {
        self.push(OpCode::Control(Control::Ping), &nonce);
    }

    /// Nothing may be sent after it. [`Self::recv`] fails once the client has answered.
    pub fn close(&mut self, code: u16) {
        // Closing reads nothing, so nothing will need waking.
        let mut context = Context::from_waker(Waker::noop());
        let (protocol, mut link) = self.split(&mut context);
        let _ =
            protocol.close(&mut link, Some(CloseFrame { code: code.into(), reason: "".into() }));
    }

    /// In one write, if the system takes it all.
    pub async fn flush(&mut self) -> io::Result<()> {
        if self.unsent.is_empty() {
            return Ok(());
        }
        let unsent = std::mem::take(&mut self.unsent);
        // Nearly always it does, and then no timer is needed. A failure will come again below.
        let written = self.stream.try_write(&unsent).unwrap_or(0);
        if written < unsent.len() {
            timeout(WRITE_TIME, self.stream.write_all(&unsent[written..])).await??;
        }
        Ok(())
    }

    fn push(&mut self, opcode: OpCode, payload: &[u8]) {
        let (header, length) = (FrameHeader { opcode, ..FrameHeader::default() }, payload.len());
        if self.unsent.is_empty() {
            self.unsent.reserve(USUAL_WRITE.max(header.len(length as u64) + length));
        }
        header.format(length as u64, &mut self.unsent).expect("a Vec takes any write");
        self.unsent.extend_from_slice(payload);
    }

    fn split<'a, 'b>(
        &'a mut self,
        context: &'a mut Context<'b>,
    ) -> (&'a mut WebSocketContext, Link<'a, 'b>) {
        (&mut self.protocol, Link { stream: &mut self.stream, context, unsent: &mut self.unsent })
    }
}

/// The connection as tungstenite wants it: a read that must wait says so, and a write never waits.
struct Link<'a, 'b> {
    stream: &'a mut TcpStream,
    context: &'a mut Context<'b>,
    unsent: &'a mut Vec<u8>,
}

impl Read for Link<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut buffer = ReadBuf::new(buffer);
        match Pin::new(&mut *self.stream).poll_read(self.context, &mut buffer) {
            Poll::Ready(read) => read.map(|()| buffer.filled().len()),
            Poll::Pending => Err(io::ErrorKind::WouldBlock.into()),
        }
    }
}

impl Write for Link<'_, '_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Write::write(self.unsent, bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

//! A TCP proxy that delays bytes both ways, and can stall or cut its link.

use std::{
    io,
    net::SocketAddr,
    sync::Mutex,
    time::{Duration, Instant},
};

use tokio::{
    io::{AsyncBufRead, AsyncBufReadExt, AsyncWrite, AsyncWriteExt, BufReader},
    net::{TcpListener, TcpStream},
    sync::{mpsc, watch},
    task::JoinSet,
    time::sleep_until,
};
use tokio_util::task::AbortOnDropHandle;

use crate::{
    frames::{PING, is_upgrade, pong_for, read_frame, read_head},
    links::{Lag, Radio},
};

/// The timer rounds a wait up to its next millisecond.
const TIMER_BIAS: Duration = Duration::from_millis(1);

/// Some bytes, and when they arrive.
type Packet = (Instant, Vec<u8>);

/// It stops, with all its connections, when dropped.
pub struct LagProxy {
    pub address: SocketAddr,
    stalled: watch::Sender<bool>,
    cuts: watch::Sender<()>,
    _accepting: AbortOnDropHandle<()>,
}

impl LagProxy {
    /// On a free port of the loopback interface.
    pub async fn start(to: SocketAddr, lag: Lag) -> Self {
        Self::listen(([127, 0, 0, 1], 0).into(), to, lag).await.unwrap()
    }

    pub async fn listen(on: SocketAddr, to: SocketAddr, lag: Lag) -> io::Result<Self> {
        let listener = TcpListener::bind(on).await?;
        let address = listener.local_addr()?;
        let ((stalled, stall), (cuts, mut cut)) = (watch::channel(false), watch::channel(()));
        let accepting = tokio::spawn(async move {
            let mut links = JoinSet::new();
            loop {
                tokio::select! {
                    biased;
                    Ok(()) = cut.changed() => links.abort_all(),
                    Some(_) = links.join_next() => {}
                    Ok((client, _)) = listener.accept() => {
                        links.spawn(link(client, to, lag, stall.clone()));
                    }
                }
            }
        });
        Ok(Self { address, stalled, cuts, _accepting: AbortOnDropHandle::new(accepting) })
    }

    /// Nothing gets through until [`Self::resume`], not even a close: a link that has died silently.
    pub fn stall(&self) {
        self.stalled.send_replace(true);
    }

    pub fn resume(&self) {
        self.stalled.send_replace(false);
    }

    /// Closes every connection that is open now.
    pub fn cut(&self) {
        self.cuts.send_replace(());
    }
}

async fn link(
    mut client: TcpStream,
    to: SocketAddr,
    lag: Lag,
    stall: watch::Receiver<bool>,
) -> io::Result<()> {
    let mut server = TcpStream::connect(to).await?;
    client.set_nodelay(true)?;
    server.set_nodelay(true)?;
    let ((from_client, to_client), (from_server, to_server)) = (client.split(), server.split());
    let radio = Mutex::new(Radio::new(lag, Instant::now()));
    let ((up, landing_up), (down, landing_down)) = (mpsc::channel(256), mpsc::channel(256));
    let (pongs, landing_pongs) = mpsc::channel(16);
    let read_up = async {
        let (mut from, up) = (Reader::new(from_client, lag), up);
        while let Some(bytes) = from.next().await {
            let left = radio.lock().unwrap().send(Instant::now());
            let arrives = left + lag.one_way(&mut rand::rng());
            let _ = up.send((arrives, bytes)).await;
        }
    };
    let read_down = async {
        let (mut from, down) = (Reader::new(from_server, lag), down);
        while let Some(bytes) = from.next().await {
            let is_ping = from.is_socket == Some(true) && bytes[0] == PING;
            if is_ping && lag.answers_pings {
                let _ = pongs.send(pong_for(&bytes)).await;
                continue;
            }
            let is_reveal = bytes.windows(7).any(|part| part == b"\"clues\"");
            let paint = if is_reveal { lag.paint } else { Duration::ZERO };
            let reaches_radio = Instant::now() + lag.down(bytes.len(), &mut rand::rng());
            let arrives = radio.lock().unwrap().receive(reaches_radio) + paint;
            let _ = down.send((arrives, bytes)).await;
        }
    };
    let write_up = deliver(landing_up, landing_pongs, to_server, stall.clone());
    let write_down = deliver(landing_down, mpsc::channel(1).1, to_client, stall);
    // A write that fails one way must not lose what is still on its way the other.
    let ((), (), up, down) = tokio::join!(read_up, read_down, write_up, write_down);
    up.and(down)
}

/// Gives whole frames where the link's model needs them, and otherwise whatever has come.
struct Reader<R> {
    from: BufReader<R>,
    /// `None` until the head has been read.
    is_socket: Option<bool>,
}

impl<R: tokio::io::AsyncRead + Unpin> Reader<R> {
    fn new(from: R, lag: Lag) -> Self {
        let from = BufReader::with_capacity(16 * 1024, from);
        Self { from, is_socket: (!lag.reads_frames()).then_some(false) }
    }

    async fn next(&mut self) -> Option<Vec<u8>> {
        let bytes = match self.is_socket {
            None => {
                read_head(&mut self.from).await.inspect(|it| self.is_socket = Some(is_upgrade(it)))
            }
            Some(true) => read_frame(&mut self.from).await,
            Some(false) => read_some(&mut self.from).await,
        };
        bytes.ok().filter(|bytes| !bytes.is_empty())
    }
}

async fn read_some(from: &mut (impl AsyncBufRead + Unpin)) -> io::Result<Vec<u8>> {
    let bytes = from.fill_buf().await?.to_vec();
    from.consume(bytes.len());
    Ok(bytes)
}

/// Writes each packet at its time, in order. What comes from `at_once` waits for none of them.
async fn deliver(
    mut landing: mpsc::Receiver<Packet>,
    mut at_once: mpsc::Receiver<Vec<u8>>,
    mut to: impl AsyncWrite + Unpin,
    mut stall: watch::Receiver<bool>,
) -> io::Result<()> {
    let mut next: Option<Packet> = None;
    loop {
        let landed = async {
            if next.is_none() {
                next = landing.recv().await;
            }
            let due = next.as_ref()?.0 - TIMER_BIAS;
            if due > Instant::now() {
                sleep_until(due.into()).await;
            }
            next.take().map(|(_, bytes)| bytes)
        };
        let bytes = tokio::select! {
            Some(bytes) = at_once.recv() => Some(bytes),
            bytes = landed => bytes,
        };
        let _ = stall.wait_for(|&stalled| !stalled).await.map(drop);
        match bytes {
            Some(bytes) => to.write_all(&bytes).await?,
            None => return to.shutdown().await,
        }
    }
}

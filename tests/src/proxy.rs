//! A TCP proxy that delays bytes both ways, and can stall or cut its link.

use std::{io, net::SocketAddr, time::Duration};

use rand::prelude::*;
use tokio::{
    io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt},
    net::{TcpListener, TcpStream},
    sync::{mpsc, watch},
    task::JoinSet,
    time::{Instant, sleep_until},
};
use tokio_util::task::AbortOnDropHandle;

/// The timer rounds a wait up to its next millisecond.
const TIMER_BIAS: Duration = Duration::from_millis(1);

#[derive(Clone, Copy, Debug, Default)]
pub struct Lag {
    pub round_trip: Duration,
    /// Each read's delay is off by up to this much, either way, evenly.
    pub jitter: Duration,
}

impl Lag {
    /// With 2 ms of jitter.
    pub fn of_ms(round_trip: u64) -> Self {
        Self { round_trip: Duration::from_millis(round_trip), jitter: Duration::from_millis(2) }
    }

    pub fn one_way(self, rng: &mut impl Rng) -> Duration {
        let longest = self.round_trip / 2 + self.jitter;
        longest.saturating_sub(self.jitter.mul_f64(rng.random_range(0.0..=2.0)))
    }
}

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
    let up = carry(from_client, to_server, lag, stall.clone());
    tokio::try_join!(up, carry(from_server, to_client, lag, stall)).map(drop)
}

async fn carry(
    mut from: impl AsyncRead + Unpin,
    mut to: impl AsyncWrite + Unpin,
    lag: Lag,
    mut stall: watch::Receiver<bool>,
) -> io::Result<()> {
    let (in_flight, mut landing) = mpsc::channel(256);
    let read = async move {
        let mut buffer = vec![0; 16 * 1024];
        while let Ok(count @ 1..) = from.read(&mut buffer).await {
            let due = Instant::now() + lag.one_way(&mut rand::rng()).saturating_sub(TIMER_BIAS);
            let _ = in_flight.send((due, buffer[..count].to_vec())).await;
        }
        Ok(())
    };
    let write = async move {
        loop {
            let next = landing.recv().await;
            if let Some((due, _)) = next.as_ref().filter(|(due, _)| *due > Instant::now()) {
                sleep_until(*due).await;
            }
            let _ = stall.wait_for(|&stalled| !stalled).await.map(drop);
            match next {
                Some((_, bytes)) => to.write_all(&bytes).await?,
                None => return to.shutdown().await,
            }
        }
    };
    tokio::try_join!(read, write).map(drop)
}

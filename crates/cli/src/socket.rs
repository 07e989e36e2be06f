//! A WebSocket to a server, on a thread of its own.

use std::sync::LazyLock;
use std::thread::JoinHandle;
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use linefall_protocol::SocketEvent;
use linefall_protocol::room::Token;
use tokio::sync::{mpsc, oneshot};
use tokio_tungstenite::tungstenite::{Error, Message};

/// How long a socket that is dropped may take over its last messages.
const FAREWELL: Duration = Duration::from_millis(500);

/// This program's secret, by which a room knows it again after a cut.
static TOKEN: LazyLock<Token> = LazyLock::new(|| {
    Token([(); 4].map(|()| getrandom::u32().expect("the system gives random numbers")))
});

/// It closes when it is dropped.
pub struct Socket {
    outgoing: mpsc::UnboundedSender<String>,
    /// The thread sees this go.
    _alive: oneshot::Sender<()>,
    thread: JoinHandle<()>,
}

impl Socket {
    /// Opens `url`. The last event is always [`SocketEvent::Closed`].
    pub fn open(url: String, on_event: impl Fn(SocketEvent) + Send + 'static) -> Self {
        let (outgoing, queue) = mpsc::unbounded_channel();
        let (alive, dropped) = oneshot::channel();
        let thread = std::thread::spawn(move || {
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
            let give_up = async {
                let _ = dropped.await;
                tokio::time::sleep(FAREWELL).await;
            };
            if let Ok(runtime) = runtime {
                runtime.block_on(async {
                    tokio::select! {
                        // Whatever the cause, the client's answer is to connect again.
                        _ = carry(&url, queue, &on_event) => {}
                        () = give_up => {}
                    }
                });
                runtime.shutdown_background();
            }
            on_event(SocketEvent::Closed);
        });
        Self { outgoing, _alive: alive, thread }
    }

    /// Queues `text`. If the socket has closed, its event has said so.
    pub fn send(&self, text: String) {
        let _ = self.outgoing.send(text);
    }

    /// Closes it. Join the thread before the program ends, so that its last messages leave.
    pub fn close(self) -> JoinHandle<()> {
        self.thread
    }
}

async fn carry(
    url: &str,
    mut queue: mpsc::UnboundedReceiver<String>,
    on_event: &impl Fn(SocketEvent),
) -> Result<(), Error> {
    let (mut socket, _) = tokio_tungstenite::connect_async_with_config(url, None, true).await?;
    on_event(SocketEvent::Opened(*TOKEN));
    loop {
        tokio::select! {
            queued = queue.recv() => match queued {
                Some(text) => socket.send(Message::text(text)).await?,
                None => break,
            },
            received = socket.next() => match received.transpose()? {
                Some(Message::Text(text)) => on_event(SocketEvent::Text(text.as_str().into())),
                Some(_) => {}
                None => return Ok(()),
            },
        }
    }
    socket.close(None).await?;
    // Leaving with messages unread would reset the line, and could lose those just sent.
    while socket.next().await.transpose()?.is_some() {}
    Ok(())
}

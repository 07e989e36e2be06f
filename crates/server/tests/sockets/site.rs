//! The site's files, and those that are not the site's.

use std::fs;
use std::io::{Read, Write};
use std::net::TcpStream;

use crate::TestServer;

impl TestServer {
    /// The whole response to `target`, which is sent just as it is spelled.
    async fn get(&self, target: &str) -> String {
        let address = self.address;
        let request = format!("GET {target} HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\r\n");
        let exchange = move || {
            let mut stream = TcpStream::connect(address).unwrap();
            stream.write_all(request.as_bytes()).unwrap();
            let mut response = String::new();
            stream.read_to_string(&mut response).unwrap();
            response
        };
        tokio::task::spawn_blocking(exchange).await.unwrap()
    }
}

async fn with_site() -> TestServer {
    let server = TestServer::start(|_| {}).await;
    fs::create_dir_all(server.file("site/build-1")).unwrap();
    fs::write(server.file("site/index.html"), "the page").unwrap();
    fs::write(server.file("site/build-1/game.wasm"), "the game").unwrap();
    fs::write(server.file("site/.hidden"), "private").unwrap();
    fs::write(server.file("private.txt"), "private").unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink(server.file("private.txt"), server.file("site/link.txt")).unwrap();
    server
}

#[tokio::test]
async fn files_are_served_with_their_types() {
    let server = with_site().await;
    let page = server.get("/?from=home").await;
    assert!(page.contains("text/html") && page.contains("no-cache") && page.ends_with("the page"));
    let game = server.get("/build-1/game.wasm").await;
    assert!(game.contains("application/wasm") && game.contains("immutable"), "{game}");
}

#[tokio::test]
async fn nothing_outside_the_folder_is_served() {
    let server = with_site().await;
    let absolute = format!("/{}", server.file("private.txt").display());
    let relative = ["/../private.txt", "/%2e%2e/private.txt", "/..\\private.txt", "/link.txt"];
    for target in relative.into_iter().chain(["/build-1/../../private.txt", "/.hidden", &absolute])
    {
        assert!(server.get(target).await.starts_with("HTTP/1.1 404"), "{target}");
    }
}

#[tokio::test]
async fn a_server_without_the_site_says_so_and_is_healthy() {
    let server = TestServer::start(|config| config.site = None).await;
    assert!(server.get("/").await.contains("linefall join"));
    assert!(server.get("/health").await.starts_with("HTTP/1.1 200"));
}

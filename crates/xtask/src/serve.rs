//! Serves the site's folder, and nothing else, to this computer.

use std::net::Ipv4Addr;
use std::path::Path;

use anyhow::{Result, anyhow};
use tiny_http::{Header, Response, ResponseBox, Server};

use crate::site::{BUILD_PREFIX, PAGE, files_in};
use crate::web;

#[derive(clap::Args)]
pub struct Args {
    /// The port on 127.0.0.1; 0 takes any that is free. Each port has its own saved games
    #[arg(long, default_value_t = 8137)]
    port: u16,
    #[command(flatten)]
    build: web::Options,
}

impl Args {
    pub fn run(self) -> Result<()> {
        // First, so that a taken port is not reported only after a long build.
        let server = listen(self.port)?;
        let folder = web::build(self.build)?;
        println!("Play at http://{}/ (Ctrl+C stops the server)", server.server_addr());
        serve(&server, &folder);
        Ok(())
    }
}

fn listen(port: u16) -> Result<Server> {
    Server::http((Ipv4Addr::LOCALHOST, port))
        .map_err(|error| anyhow!("cannot use port {port}: {error}; choose another with --port"))
}

fn serve(server: &Server, folder: &Path) {
    for request in server.incoming_requests() {
        let not_found = || Response::from_string("Not found").with_status_code(404).boxed();
        let response = answer(folder, request.url()).unwrap_or_else(not_found);
        // A browser may hang up at any time.
        let _ = request.respond(response);
    }
}

fn answer(folder: &Path, url: &str) -> Option<ResponseBox> {
    let name = url.split('?').next()?.strip_prefix('/')?;
    let name = if name.is_empty() { PAGE } else { name };
    // The address is looked up, never joined to a path, so it cannot lead out of the folder.
    let path = files_in(folder).ok()?.remove(name)?;
    let kind = mime_guess::from_path(&path).first_or_octet_stream();
    let keep =
        if name.starts_with(BUILD_PREFIX) { "max-age=31536000, immutable" } else { "no-cache" };
    let response = Response::from_data(fs_err::read(path).ok()?)
        .with_header(Header::from_bytes("Content-Type", kind.as_ref()).ok()?)
        .with_header(Header::from_bytes("Cache-Control", keep).ok()?);
    Some(response.boxed())
}

#[cfg(test)]
mod tests {
    use std::io::{Read, Write};
    use std::net::TcpStream;

    use super::*;

    /// A site with a file beside it, in `home`, and a way to ask its server for an address.
    fn served(home: &Path) -> impl Fn(&str) -> String + use<> {
        let folder = home.join("site");
        fs_err::create_dir_all(folder.join("build-1")).unwrap();
        fs_err::write(folder.join(PAGE), "the page").unwrap();
        fs_err::write(folder.join("build-1/game.wasm"), "the game").unwrap();
        fs_err::write(home.join("private.txt"), "private").unwrap();
        #[cfg(unix)]
        std::os::unix::fs::symlink(home.join("private.txt"), folder.join("link.txt")).unwrap();

        let server = listen(0).unwrap();
        let address = server.server_addr().to_ip().unwrap();
        std::thread::spawn(move || serve(&server, &folder));
        move |url| {
            let mut stream = TcpStream::connect(address).unwrap();
            write!(stream, "GET {url} HTTP/1.1\r\nConnection: close\r\n\r\n").unwrap();
            let mut response = String::new();
            stream.read_to_string(&mut response).unwrap();
            response
        }
    }

    #[test]
    fn files_are_served_with_their_types() {
        let home = tempfile::tempdir().unwrap();
        let get = served(home.path());
        let page = get("/?from=home");
        assert!(page.contains("text/html") && page.ends_with("the page"), "{page}");
        let game = get("/build-1/game.wasm");
        assert!(game.contains("application/wasm") && game.ends_with("the game"), "{game}");
    }

    #[test]
    fn nothing_outside_the_folder_is_served() {
        let home = tempfile::tempdir().unwrap();
        let get = served(home.path());
        let absolute = format!("/{}", home.path().join("private.txt").display());
        let relative = ["/../private.txt", "/%2e%2e/private.txt", "/..\\private.txt", "/link.txt"];
        for url in relative.into_iter().chain(["/build-1/../../private.txt", &absolute]) {
            assert!(get(url).starts_with("HTTP/1.1 404"), "{url}");
        }
    }

    #[test]
    fn a_taken_port_is_reported_with_the_remedy() {
        let first = listen(0).unwrap();
        let port = first.server_addr().to_ip().unwrap().port();
        assert!(listen(port).err().unwrap().to_string().contains("--port"));
    }
}

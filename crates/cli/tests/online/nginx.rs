//! Two servers behind a real nginx, with the manual's own configuration.

use std::io::{BufRead, BufReader};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::Arc;

use linefall_protocol::RoomCode;
use linefall_protocol::desk::{Answer, Request};
use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use rustls::{ClientConfig, ClientConnection, RootCertStore, StreamOwned};

use crate::{LOST, Running, Server, Socket, WON, bot, connect};

const CERTIFICATE: &str = "fullchain.pem";

/// The manual's configuration, with only its addresses and its certificate's folder changed.
fn configuration(folder: &Path, address: &str, servers: &[Server; 2]) -> String {
    let manual = include_str!("../../../../docs/online.md");
    let block = manual.split("```nginx").nth(1).and_then(|rest| rest.split("```").next()).unwrap();
    assert!(block.contains("listen 443 "));
    let block = block
        .replace("listen 443 ", &format!("listen {address} "))
        .replace("127.0.0.1:8137", &servers[0].address)
        .replace("127.0.0.1:8138", &servers[1].address)
        .replace("/etc/ssl/linefall", folder.to_str().unwrap());
    let folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
    let folders = folders.map(|kind| format!("{kind}_temp_path {kind};")).concat();
    format!(
        "daemon off; master_process off; pid nginx.pid; error_log stderr notice; events {{}}\n\
         http {{ access_log off; {folders} {block} }}"
    )
}

fn start_nginx(folder: &Path, address: &str, servers: &[Server; 2]) -> Running {
    let certify = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test \
                   -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE \
                   -keyout privkey.pem -out fullchain.pem";
    let mut openssl = Command::new("openssl");
    assert!(
        openssl.current_dir(folder).args(certify.split(' ')).output().unwrap().status.success()
    );
    std::fs::write(folder.join("nginx.conf"), configuration(folder, address, servers)).unwrap();

    let mut command = Command::new("nginx");
    command.args(["-e", "stderr", "-c", "nginx.conf", "-p"]).arg(folder).stderr(Stdio::piped());
    let mut nginx = Running(command.spawn().expect("nginx is installed"));
    // It names its event method once its port is open, or else says what is wrong.
    let mut line = String::new();
    BufReader::new(nginx.0.stderr.as_mut().unwrap()).read_line(&mut line).unwrap();
    assert!(line.contains("event method"), "{line}");
    nginx
}

fn through_nginx(
    folder: &Path,
    address: &str,
    room: Option<RoomCode>,
) -> Socket<StreamOwned<ClientConnection, TcpStream>> {
    let mut roots = RootCertStore::empty();
    roots.add(CertificateDer::from_pem_file(folder.join(CERTIFICATE)).unwrap()).unwrap();
    #[expect(deprecated, reason = "the program has one provider, and this builder takes it")]
    let config = ClientConfig::builder().with_root_certificates(roots).with_no_client_auth();
    let tls = ClientConnection::new(Arc::new(config), "127.0.0.1".try_into().unwrap()).unwrap();
    Socket::over(StreamOwned::new(tls, connect(address)), address, room)
}

#[test]
#[ignore = "needs nginx and openssl; .ci/run runs it"]
fn two_servers_behind_nginx_each_host_rooms_over_tls() {
    let home = tempfile::tempdir().unwrap();
    let folder = home.path();
    let servers = [(); 2].map(|()| Server::start(folder, &["--behind-proxy"]));
    let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string();
    let _nginx = start_nginx(folder, &address, &servers);

    let mut desk = through_nginx(folder, &address, None);
    desk.send(&Request::NewRoom);
    assert!(matches!(desk.next(), Answer::Room(_)));

    // Each room is on exactly one server. Keep one room of each.
    let mut rooms = [None, None];
    for code in (0..24).map(|number| RoomCode::from_random(number * 1_000_003)) {
        assert!(through_nginx(folder, &address, Some(code)).join(1, true));
        let is_on = servers.each_ref().map(|server| server.socket(Some(code)).join(1, false));
        assert_ne!(is_on[0], is_on[1]);
        rooms[usize::from(is_on[1])] = Some(code);
    }

    let mut matches = Vec::new();
    for code in rooms.map(|code| code.expect("both servers have rooms")) {
        through_nginx(folder, &address, Some(code)).host_a_race();
        let link = format!("https://{address}/{}", code.fragment());
        matches.push(["expert", "beginner"].map(|strength| {
            let mut command = bot(&folder.join(strength), &link, strength);
            Running(command.env("SSL_CERT_FILE", folder.join(CERTIFICATE)).spawn().unwrap())
        }));
    }
    for bots in matches {
        assert_eq!(bots.map(Running::finish), [WON, LOST]);
    }
}
